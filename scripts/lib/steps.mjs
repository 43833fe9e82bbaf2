// The build, as named steps in the order that they depend on one another.

import { join } from "node:path";
import { buildCarriedPlayer, buildScripts, buildTypes } from "./bundle.mjs";
import { buildExport } from "./export.mjs";
import { buildLite } from "./lite.mjs";
import { buildNotices, buildSource } from "./notices.mjs";
import { buildNativeWheel, buildPyodideWheels, buildTarball } from "./packages.mjs";
import { buildPythonLayers } from "./python-layers.mjs";
import { buildPlayer, buildPyodideModule } from "./rust.mjs";
import { dist, pythonSource, run, select, step } from "./shell.mjs";
import { buildSite, site } from "./site.mjs";

const web = join(dist, "web");

const buildReference = () =>
  run("python", ["scripts/reference.py", "docs/reference"], { env: { PYTHONPATH: pythonSource } });

const STEPS = {
  player: ["Compile the player", buildPlayer],
  export: ["Compile the video encoder for the page", () => buildExport(web)],
  director: ["Compile the director for Pyodide", () => buildPyodideModule("director")],
  typeset: ["Compile Typst for Pyodide", () => buildPyodideModule("typeset")],
  python: ["Pack Python for the page", () => buildPythonLayers(web)],
  scripts: ["Bundle the JavaScript", () => buildScripts(web)],
  carried: ["Bundle the player that the wheels carry", buildCarriedPlayer],
  types: ["Write the types", () => buildTypes(web)],
  notices: ["Gather others' licences", () => buildNotices(web)],
  tarball: ["Pack the npm tarball", buildTarball],
  "pyodide-wheels": ["Pack the wheels for Pyodide", buildPyodideWheels],
  wheel: ["Compile the native wheel", buildNativeWheel],
  site: ["Build the example site", buildSite],
  lite: ["Add JupyterLite to the site", () => buildLite(join(site, "lite"))],
  reference: ["Write the reference of the Python API", buildReference],
  source: ["Gather the complete source", buildSource],
};

/** The steps that make dist/web, the npm package's contents. */
export const WEB = ["player", "export", "director", "typeset", "python", "scripts", "types", "notices"];

export const PACKAGES = [...WEB, "carried", "tarball", "pyodide-wheels", "wheel"];
export const SITE = [...WEB, "carried", "tarball", "pyodide-wheels", "site", "lite"];

export async function build(names) {
  for (const [, [title, work]] of select(STEPS, names, "step")) await step(title, work);
}
