// JupyterLite for the example site, with Pyodide and every wheel that it needs served from beside it.
//
// Only the last step depends on our own code: it lists the wheels in Pyodide's lock file, where `%pip` finds them.

import { createHash } from "node:crypto";
import { cpSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { unzipSync } from "fflate";
import { dependencyWheels, downloadWheels } from "./python-layers.mjs";
import { npmPackage, pins } from "./setup.mjs";
import { cached, contentsOf, digest, dist, filesBeneath, output, readJson, root, write } from "./shell.mjs";

const KERNEL = `asttokens==3.0.2 comm==0.2.3 executing==2.3.0 ipython==9.19.1 ipython-pygments-lexers==1.2.0
  jedi==0.20.2 matplotlib-inline==0.2.2 parso==0.8.8 prompt-toolkit==3.0.53 pure-eval==0.2.4 stack-data==0.6.3
  traitlets==5.16.1 wcwidth==0.9.7`.split(/\s+/);
const INTERPRETER = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip"];

const SETTINGS = {
  "jupyter-lite-schema-version": 0,
  "jupyter-config-data": {
    litePluginSettings: {
      "@jupyterlite/pyodide-kernel-extension:kernel": {
        pyodideUrl: "./static/pyodide/pyodide.mjs",
        disablePyPIFallback: true,
        loadPyodideOptions: { packages: ["manimgx-magic"] },
      },
    },
  },
};

/** JupyterLite with the site's notebooks. */
function application() {
  const notebooks = join(root, "examples-site/notebooks");
  const contents = contentsOf(filesBeneath("examples-site/notebooks"));
  const versions = pins().pip.filter((spec) => spec.startsWith("jupyter"));
  return cached("lite", digest(readFileSync(import.meta.filename), ...versions, ...contents), (folder) => {
    write(join(folder, "jupyter-lite.json"), JSON.stringify(SETTINGS));
    // The site links to the view of one notebook, since Lab does not fit a phone.
    const apps = ["lab", "notebooks", "tree"].flatMap((app) => ["--apps", app]);
    const options = ["--contents", notebooks, ...apps, "--no-sourcemaps", "--no-unused-shared-packages"];
    output("jupyter-lite", ["build", "--output-dir", "site", ...options], { cwd: folder });
  });
}

/** A wheel as the lock file describes it. */
function lockEntry(wheel) {
  const bytes = readFileSync(wheel);
  const [about] = Object.values(unzipSync(bytes, { filter: ({ name }) => /^[^/]+\.dist-info\/METADATA$/.test(name) }));
  const normal = (name) => name.toLowerCase().replaceAll("_", "-");
  const [name, version] = basename(wheel).split("-");
  // What has a condition is an extra, or is for another platform.
  const required = new TextDecoder().decode(about).matchAll(/^Requires-Dist: ([\w-]+)[^;\n]*$/gm);
  return {
    name: normal(name),
    version,
    file_name: basename(wheel),
    sha256: createHash("sha256").update(bytes).digest("hex"),
    depends: [...required].map(([, other]) => normal(other)),
    imports: [],
    install_dir: "site",
    package_type: "package",
    unvendored_tests: false,
  };
}

/** Writes JupyterLite into the folder `into`. Our wheels for Pyodide must have been built. */
export async function buildLite(into) {
  rmSync(into, { recursive: true, force: true });
  cpSync(join(await application(), "site"), into, { recursive: true });
  const wheelsIn = (folder) =>
    readdirSync(folder)
      .filter((file) => /(any|wasm32)\.whl$/.test(file))
      .map((file) => join(folder, file));
  const wheels = [await downloadWheels(KERNEL), await dependencyWheels(), dist].flatMap(wheelsIn);
  const [from, to] = [npmPackage("pyodide"), join(into, "static/pyodide")];
  for (const file of [...INTERPRETER.map((name) => join(from, name)), ...wheels])
    cpSync(file, join(to, basename(file)));
  const packages = Object.fromEntries(wheels.map(lockEntry).map((entry) => [entry.name, entry]));
  const { info } = readJson(join(from, "pyodide-lock.json"));
  write(join(to, "pyodide-lock.json"), JSON.stringify({ info, packages }));
}
