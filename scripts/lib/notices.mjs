// What others' licences ask of the packages: their notices, and the complete source for x264's GPL.

import { readdirSync, readFileSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { cargo } from "./rust.mjs";
import { npmPackage } from "./setup.mjs";
import { dist, output, pythonSource, readJson, root, run, write } from "./shell.mjs";

const { version } = readJson(join(root, "package.json"));

const PREFACE = `manimgx's own code is under the MIT licence. Its packages also hold the work of others.

x264 (https://www.videolan.org/developers/x264.html) is under the GNU General Public License, version 2
or later (https://www.gnu.org/licenses/old-licenses/gpl-2.0.txt). It is linked into the native wheel, which
may therefore be passed on only under that licence. In the npm package it is one file, assets/x264.wasm.
In manimgx's repository, \`npm run build -- source\` gathers the complete source of both.

The npm package holds Pyodide (https://pyodide.org) under the Mozilla Public License 2.0
(https://mozilla.org/MPL/2.0/), and with it CPython, under the Python Software Foundation's licence
(https://docs.python.org/3/license.html). The licences of its Python packages and fonts are beside this file.

The libraries below are used on one platform or more.`;

function licenceTexts(folder) {
  return readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isFile() && /^(LICEN[CS]E|COPYING|NOTICE|COPYRIGHT)/i.test(entry.name))
    .map((entry) => readFileSync(join(folder, entry.name), "utf8").trim());
}

/** Lists every library with its licence, then each distinct text once, with the libraries that it covers. */
export function buildNotices(web) {
  const { packages } = JSON.parse(output("cargo", ["metadata", "--locked", "--format-version", "1"]));
  const crates = packages.filter(({ source }) => source).map((crate) => [crate, dirname(crate.manifest_path)]);
  const libraries = [...crates, [readJson(join(npmPackage("fflate"), "package.json")), npmPackage("fflate")]];
  const users = new Map();
  for (const [{ name }, folder] of libraries) {
    for (const text of licenceTexts(folder)) users.set(text, new Set(users.get(text)).add(name));
  }
  const list = libraries.map(([{ name, version, license }]) => `${name} ${version}: ${license}`).join("\n");
  const texts = [...users].map(([text, names]) => `${"=".repeat(80)}\n${[...names].join(", ")}\n\n${text}`);
  for (const folder of [join(web, "licences"), join(pythonSource, "manimgx/web")]) {
    write(join(folder, "NOTICES.txt"), `${[PREFACE, list, ...texts].join("\n\n")}\n`);
  }
}

/** The last commit, with every crate and archive that it is built from, set up to build offline. */
export function buildSource() {
  const name = `manimgx-${version}-source`;
  const stage = join(dist, name);
  rmSync(stage, { recursive: true, force: true });
  run("tar", ["-x", "-C", dist], {
    input: run("git", ["archive", `--prefix=${name}/`, "HEAD"], { stdio: "pipe", encoding: "buffer" }),
    stdio: "pipe",
  });
  const crates = output("cargo", ["vendor", "--locked", "vendor"], { cwd: stage });
  write(
    join(stage, ".cargo/config.toml"),
    `${crates}\n[env]\nMANIMGX_SOURCES = { value = "sources", relative = true }\n`,
  );
  const env = { MANIMGX_SOURCES: join(stage, "sources") };
  cargo(["check", "--locked", "--release", "-p", "manimgx-engine"], { env });
  run("tar", ["-czf", `${name}.tar.gz`, name], { cwd: dist });
  rmSync(stage, { recursive: true });
}
