// What `npm run build` leaves in dist/: the npm tarball, the native wheel and Pyodide's wheels.

import { createHash } from "node:crypto";
import { cpSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { unzipSync } from "fflate";
import { fontFiles, fontLicences, PYODIDE, packageFiles, zip } from "./python-layers.mjs";
import { claimBuildFolder, compiled, pyodideModule } from "./rust.mjs";
import { contentsOf, dist, filesBeneath, output, pythonSource, readJson, root, run, write } from "./shell.mjs";

const { scripts, devDependencies, ...manifest } = readJson(join(root, "package.json"));

const CARRIED = "director-pyodide/python/manimgx/web";
/** What a wheel installs beside the package, laid out as its `.data` folder. */
const BESIDE = "director-pyodide/wheel";
const IPYTHON_STARTUP = "data/etc/ipython/startup/50-manimgx.py";

export const tarball = join(dist, `manimgx-player-${manifest.version}.tgz`);

const nativeWheels = () => readdirSync(dist).filter((file) => file.endsWith(".whl") && !file.includes("emscripten"));
export const nativeWheel = () => join(dist, nativeWheels()[0]);

/** The root's manifest is the package's, so that a git URL installs; the tarball differs only in its README. */
export function buildTarball() {
  const stage = join(dist, "stage");
  rmSync(stage, { recursive: true, force: true });
  write(join(stage, "package.json"), JSON.stringify(manifest, null, 2));
  cpSync(join(dist, "web"), join(stage, "dist/web"), { recursive: true });
  cpSync(join(root, "packages/npm/README.md"), join(stage, "README.md"));
  cpSync(join(root, "LICENSE"), join(stage, "LICENSE"));
  output("npm", ["pack", "--pack-destination", dist], { cwd: stage });
  rmSync(stage, { recursive: true });
}

/** Also puts the wheel's extension among the Python sources, so that they run in place. */
export async function buildNativeWheel() {
  const extension = "manimgx/_engine.abi3.so";
  for (const stale of [join(pythonSource, extension), ...nativeWheels().map((file) => join(dist, file))]) {
    rmSync(stale, { force: true });
  }
  const packed = ["pyproject.toml", "LICENSE", ...filesBeneath(CARRIED, BESIDE)];
  const details = [process.env.MANIMGX_X264_PLAIN ?? "", ...packageFiles().flat(), ...contentsOf(packed)];
  const built = await compiled("wheel", ["director-pyodide"], details, (folder) => {
    claimBuildFolder();
    run("maturin", ["build", "--release", "--out", folder], { env: { MATURIN_NO_MISSING_BUILD_BACKEND_WARNING: "1" } });
  });
  cpSync(built, dist, { recursive: true });
  const files = unzipSync(readFileSync(nativeWheel()), { filter: ({ name }) => name === extension });
  write(join(pythonSource, extension), files[extension]);
}

/** A file of `contents` whose path begins with `.data/` is installed outside the packages' folder. */
function pyodideWheel(name, requires, contents) {
  const stem = `${name.replace("-", "_")}-${manifest.version}`;
  const tag = `cp${PYODIDE.python.replace(".", "")}-abi3-${PYODIDE.platform}`;
  const lines = (...text) => Buffer.from(`${text.join("\n")}\n`);
  const about = ["Metadata-Version: 2.4", `Name: ${name}`, `Version: ${manifest.version}`, "License-Expression: MIT"];
  const files = [
    ...contents.map(([path, bytes]) => [path.replace(/^\.data/, `${stem}.data`), bytes]),
    [`${stem}.dist-info/licenses/LICENSE`, readFileSync(join(root, "LICENSE"))],
    [`${stem}.dist-info/METADATA`, lines(...about, ...requires.map((spec) => `Requires-Dist: ${spec}`))],
    [`${stem}.dist-info/WHEEL`, lines("Wheel-Version: 1.0", "Root-Is-Purelib: false", `Tag: ${tag}`)],
  ];
  const entry = ([path, bytes]) =>
    `${path},sha256=${createHash("sha256").update(bytes).digest("base64url")},${bytes.length}`;
  const record = `${stem}.dist-info/RECORD`;
  write(join(dist, `${stem}-${tag}.whl`), zip([...files, [record, lines(...files.map(entry), `${record},,`)]]));
}

export function buildPyodideWheels() {
  const [, dependencies] = readFileSync(join(root, "pyproject.toml"), "utf8").match(/^dependencies = (\[.*\])$/m);
  const font = (path) => [`manimgx/fonts/${path}`, readFileSync(join(root, "fonts", path))];
  const player = (file) => [`manimgx/web/${file}`, readFileSync(join(root, CARRIED, file))];
  pyodideWheel("manimgx-director", JSON.parse(dependencies), [
    ...packageFiles(),
    ...[...fontFiles(), ...fontLicences()].map(font),
    ...readdirSync(join(root, CARRIED)).map(player),
    ["manim.py", readFileSync(join(root, BESIDE, "platlib/manim.py"))],
    ["manimgx/_engine.abi3.so", readFileSync(pyodideModule("director"))],
  ]);
  pyodideWheel("manimgx-typeset", [], [["manimgx_typeset/_engine.abi3.so", readFileSync(pyodideModule("typeset"))]]);
  // A wheel of its own, since a kernel in a browser is new at each visit and must have it before it starts.
  pyodideWheel("manimgx-magic", [], [[`.data/${IPYTHON_STARTUP}`, readFileSync(join(root, BESIDE, IPYTHON_STARTUP))]]);
}
