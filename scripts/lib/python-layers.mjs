// Python for the page: Pyodide, its library, numpy and manimgx, cut into layers that load on demand.
//
// All of it ships as bytecode, since compiling the source would take most of the start-up.

import { cpSync, existsSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { unzipSync, zipSync } from "fflate";
import { loadPyodide } from "pyodide";
import { pyodideModule } from "./rust.mjs";
import { npmPackage, pins } from "./setup.mjs";
import { cached, digest, Failure, filesIn, pythonSource, readJson, root, run, write } from "./shell.mjs";

export const PYODIDE = { python: "3.14", platform: "pyemscripten_2026_0_wasm32" };

const LIBRARY = `lib/python${PYODIDE.python.replace(".", "")}.zip`;
const PACKAGES = `lib/python${PYODIDE.python}/site-packages`;
const UNUSED = /(^|\/)(tests|f2py|_pyinstaller|conftest\.py)(\/|$)|(_tests|\/_simd)\..*so$|\.(pyi|pxd|h|a|c|pc|ini)$/;
/** What numpy imports only when it is asked for. */
const NUMPY_LATER = /^numpy\/((fft|ma|polynomial|testing|ctypeslib)\/|linalg\/lapack_lite|lib\/recfunctions)/;
/** These, and all that they import, are there from the start; the rest of the library is a layer. */
const COMMON =
  `__future__ annotationlib ast base64 bisect colorsys configparser contextvars copy csv ctypes dataclasses datetime
  decimal difflib fractions hashlib heapq html importlib.metadata inspect json linecache logging numbers pathlib pickle
  platform pyodide.ffi random secrets statistics string struct sysconfig tempfile textwrap threading tokenize traceback
  typing urllib.parse uuid warnings weakref xml.etree.ElementTree _py_warnings _colorize _ast_unparse _strptime
  _sysconfigdata__emscripten_wasm32-emscripten`.split(/\s+/);

const BYTECODE = `
import importlib.util, marshal
from pyodide.ffi import to_js

def bytecode(source, path):
    # Docstrings and assertions go, except from the two that read their own docstrings.
    lean = not any(name in path for name in ("numpy", "pyodide"))
    code = compile(source.to_bytes(), path, "exec", dont_inherit=True, optimize=2 if lean else 0)
    return to_js(importlib.util.MAGIC_NUMBER + bytes(12) + marshal.dumps(code))

bytecode`;

let interpreter;
const python = () => (interpreter ??= loadPyodide());

/** `files` with bytecode for each Python source. Tracebacks will place them in `folder`. */
async function compiled(files, folder) {
  const bytecode = (await python()).runPython(BYTECODE);
  return files.map(([path, bytes]) =>
    path.endsWith(".py") ? [`${path}c`, bytecode(new Uint8Array(bytes), `/${folder}/${path}`)] : [path, bytes],
  );
}

export function zip(files) {
  return zipSync(Object.fromEntries(files), { level: 9, mtime: new Date(2000, 0) });
}

const unzip = (path) => Object.entries(unzipSync(readFileSync(path))).filter(([name]) => !name.endsWith("/"));

function split(files, test) {
  return [files.filter(([path]) => test(path)), files.filter(([path]) => !test(path))];
}

/** Writes `files` as one zip beneath `assets`, and describes it as a `Layer`. */
async function zipLayer(assets, name, label, files, { eager = false } = {}) {
  const placed = (await compiled(files, PACKAGES)).map(([path, bytes]) => [`${PACKAGES}/${path}`, bytes]);
  const [asset, bytes] = [`python/${name}.zip`, zip(placed)];
  write(join(assets, asset), bytes);
  const sizes = Object.fromEntries(placed.map(([path, bytes]) => [path, bytes.length]));
  return { asset, size: bytes.length, label, eager, files: sizes };
}

/** One file as it is, for the server to compress: brotli does far better on these than a zip does. */
function fileLayer(assets, asset, label, bytes, path, eager = false) {
  write(join(assets, asset), bytes);
  return { asset, size: bytes.length, label, eager, files: { [`${PACKAGES}/${path}`]: bytes.length } };
}

/** A folder with the wheels for Pyodide that `specs` name. */
export function downloadWheels(specs) {
  const target = ["--python-version", PYODIDE.python, "--platform", PYODIDE.platform, "--only-binary=:all:"];
  return cached("pyodide-wheels", digest(...specs, ...target), (folder) =>
    run("python", ["-m", "pip", "download", "-q", "--no-deps", ...target, "-d", folder, ...specs]),
  );
}

/** The wheels of manimgx's dependencies, and of micropip. */
export function dependencyWheels() {
  return downloadWheels([...pins().pip.filter((spec) => /^(numpy|networkx|pygments)=/.test(spec)), "micropip==0.11.1"]);
}

async function libraryLayers(assets) {
  const startup = (await python()).runPython(`
import importlib, sys
for name in ${JSON.stringify(COMMON)}:
    importlib.import_module(name)
" ".join({name.partition(".")[0] for name in sys.modules})`);
  const files = unzip(join(npmPackage("pyodide"), "python_stdlib.zip"));
  const [first, rest] = split(files, (path) => startup.split(" ").includes(path.split(/[/.]/)[0]));
  write(join(assets, "python/library.zip"), zip(await compiled(first, LIBRARY)));
  cpSync(join(npmPackage("pyodide"), "pyodide.asm.wasm"), join(assets, "python/pyodide.asm.wasm"));
  return [await zipLayer(assets, "library-rest", "Python's library", rest)];
}

async function dependencyLayers(assets, wheels) {
  const contents = (name) => {
    const wheel = readdirSync(wheels).find((file) => file.toLowerCase().startsWith(`${name}-`));
    const files = unzip(join(wheels, wheel)).filter(([path]) => !UNUSED.test(path));
    const [about, code] = split(files, (path) => path.includes(".dist-info/"));
    const licences = about.filter(([path]) => /LICEN[CS]E/.test(path)).map(([, text]) => text);
    write(join(assets, `../licences/${name}.txt`), Buffer.concat(licences));
    // A name and a version are all that micropip needs to see that a package is there.
    const [path, text] = about.find(([path]) => path.endsWith("/METADATA"));
    return { code, metadata: [path, Buffer.from(`${Buffer.from(text).toString().split("\n", 3).join("\n")}\n`)] };
  };
  const [numpy, networkx, pygments, micropip] = ["numpy", "networkx", "pygments", "micropip"].map(contents);
  const [random, notRandom] = split(numpy.code, (path) => path.startsWith("numpy/random/"));
  const [later, first] = split(notRandom, (path) => NUMPY_LATER.test(path));
  const [modules, core] = split(first, (path) => path.endsWith(".so"));
  const metadata = [numpy, networkx, pygments, micropip].map((wheel) => wheel.metadata);
  return [
    await zipLayer(assets, "numpy", "numpy", [...core, ...metadata], { eager: true }),
    ...modules.map(([path, bytes]) =>
      fileLayer(assets, `python/numpy${basename(path).split(".")[0]}.wasm`, "numpy", bytes, path, true),
    ),
    await zipLayer(assets, "numpy-random", "numpy", random),
    await zipLayer(assets, "numpy-rest", "numpy", later),
    await zipLayer(assets, "networkx", "networkx", networkx.code),
    await zipLayer(assets, "pygments", "Pygments", pygments.code),
    await zipLayer(assets, "micropip", "micropip", micropip.code),
  ];
}

/** The package's own files, less its fonts and its extension. */
export function packageFiles() {
  return filesIn(pythonSource)
    .filter((path) => !/__pycache__|\.so$|^manimgx\/(fonts|web)(\/|$)/.test(path))
    .map((path) => [path, readFileSync(join(pythonSource, path))]);
}

export const fontFiles = () => filesIn(join(root, "fonts")).filter((path) => /\.(ttf|otf|ttc)$/.test(path));
export const fontLicences = () => filesIn(join(root, "fonts")).filter((path) => /LICEN[CS]E|OFL|GUST/i.test(path));

async function ownLayers(assets) {
  if (!existsSync(pyodideModule("director"))) throw new Failure("Build the steps `director` and `typeset` first.");
  const sources = packageFiles().filter(([path]) => !UNUSED.test(path));
  // A plugin that requires Manim must find it installed: those names on PyPI are other programs.
  for (const [name, version] of Object.entries({
    manim: "0.22.0",
    manimgx: readJson(join(root, "package.json")).version,
  })) {
    sources.push([`${name}-${version}.dist-info/METADATA`, Buffer.from(`Name: ${name}\nVersion: ${version}\n`)]);
  }
  for (const path of fontLicences()) cpSync(join(root, "fonts", path), join(assets, "../licences/fonts", path));
  return [
    await zipLayer(assets, "manimgx", "manimgx", sources, { eager: true }),
    fileLayer(
      assets,
      "python/director.wasm",
      "manimgx",
      readFileSync(pyodideModule("director")),
      "manimgx/_engine.abi3.so",
      true,
    ),
    fileLayer(
      assets,
      "python/typeset.wasm",
      "Typst",
      readFileSync(pyodideModule("typeset")),
      "manimgx_typeset/_engine.abi3.so",
    ),
    ...fontFiles().map((path) =>
      fileLayer(
        assets,
        `fonts/${path}`,
        basename(path),
        readFileSync(join(root, "fonts", path)),
        `manimgx/fonts/${path}`,
      ),
    ),
  ];
}

/** Writes the layers and their manifest into the package's folder, `web`. */
export async function buildPythonLayers(web) {
  const wheels = await dependencyWheels();
  const { version } = readJson(join(npmPackage("pyodide"), "package.json"));
  const others = await cached("python", digest(wheels, version, readFileSync(import.meta.filename)), async (folder) => {
    const assets = join(folder, "web/assets");
    const layers = [...(await libraryLayers(assets)), ...(await dependencyLayers(assets, wheels))];
    write(join(folder, "layers.json"), JSON.stringify(layers));
  });
  const assets = join(web, "assets");
  for (const folder of ["python", "fonts"]) rmSync(join(assets, folder), { recursive: true, force: true });
  cpSync(join(others, "web"), web, { recursive: true });
  const sized = (name) => [name, statSync(join(assets, name)).size];
  const manifest = {
    interpreter: Object.fromEntries(["python/pyodide.asm.wasm", "python/library.zip"].map(sized)),
    layers: [...readJson(join(others, "layers.json")), ...(await ownLayers(assets))],
  };
  write(join(assets, "python/layers.json"), JSON.stringify(manifest));
}
