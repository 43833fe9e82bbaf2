// node pyodide.mjs SCENE.py [FOLDER...]: records a scene in Pyodide, and prints the time as JSON.
// With folders of wheels it is the published manimgx that records, and otherwise our npm package.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { loadPyodide } from "pyodide";
import { dist, filesIn } from "../../scripts/lib/shell.mjs";

const [file, ...wheels] = process.argv.slice(2);

async function ours() {
  const { record } = await import(join(dist, "web/node.js"));
  // Imports are left out. The published module holds Typst, so ours is loaded beforehand too.
  writeFileSync(`${file}.imports.py`, "import manimgx, manimgx_typeset._engine, numpy.random");
  await record({ file: `${file}.imports.py` });
  const start = performance.now();
  const { fault } = await record({ file });
  if (fault) throw new Error(fault.message);
  console.log(JSON.stringify({ seconds: (performance.now() - start) / 1000 }));
}

async function published() {
  const python = await loadPyodide();
  const extractDir = python.runPython("import site; site.getsitepackages()[0]");
  for (const wheel of wheels.flatMap((folder) => filesIn(folder).map((name) => join(folder, name)))) {
    python.unpackArchive(new Uint8Array(readFileSync(wheel)), "zip", { extractDir });
  }
  python.FS.writeFile("scene.py", readFileSync(file, "utf8"));
  python.FS.writeFile("probe.py", readFileSync(join(import.meta.dirname, "probe.py"), "utf8"));
  // PyPI has no pillow for Pyodide. A stand-in lets it import; scenes with pictures are not comparable.
  python.runPython(`
import sys, types, numpy.random, probe
for name in ("PIL", "PIL.Image"):
    sys.modules[name] = types.ModuleType(name)
sys.modules["PIL"].Image = sys.modules["PIL.Image"]
sys.modules["PIL.Image"].Image = type("Image", (), {})
probe.main("take", "published", "scene.py")`);
}

await (wheels.length > 0 ? published() : ours()).catch((error) => {
  console.error(error.message);
  process.exitCode = 1;
});
