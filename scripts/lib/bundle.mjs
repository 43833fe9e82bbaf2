// The package's JavaScript: the element, the workers and the Vite plugin, with their types.

import { cpSync, rmSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { fontFiles } from "./python-layers.mjs";
import { filesIn, pythonSource, root, run } from "./shell.mjs";

/** Each is bundled whole into assets/. */
const WORKERS = { director: "director-pyodide/worker/worker.ts", export: "export-web/worker.ts" };

const COMMON = { absWorkingDir: root, bundle: true, format: "esm", target: "es2022", minify: true, logLevel: "error" };

const MIXER = "mixer_bg.wasm";
const copyMixer = (folder) => cpSync(join(root, "mixer-web/pkg", MIXER), join(folder, MIXER));

/** Answers the imports that match `filter` with a module of the given text. */
function virtual(filter, contents) {
  const namespace = filter.source;
  const setup = (bundler) => {
    bundler.onResolve({ filter }, ({ path }) => ({ path, namespace }));
    bundler.onLoad({ filter, namespace }, () => ({ contents }));
  };
  return { name: namespace, setup };
}

/** Writes the element and its engine into `folder`, for which `assets` names the files that load on demand. */
async function buildElement(folder, assets) {
  // A user's bundler copies a file only if it sees the file's address spelled out.
  const entry = (name) =>
    `${JSON.stringify(name)}: () => new URL(${JSON.stringify(`./assets/${name}`)}, import.meta.url)`;
  const table = virtual(/^manimgx:assets$/, `export default {${assets.map(entry).join(",")}};`);
  cpSync(join(root, "player-web/pkg/engine_bg.wasm"), join(folder, "engine_bg.wasm"));
  const worker = { entryPoints: { worker: "player-web/worker/main.ts" }, format: "iife" };
  await build({ ...COMMON, ...worker, outdir: folder });
  await build({ ...COMMON, entryPoints: { player: "packages/npm/index.ts" }, outdir: folder, plugins: [table] });
}

/** The pages that Python writes play takes and run no source, so their assets are the mixer and fonts. */
export function buildCarriedPlayer() {
  const folder = join(pythonSource, "manimgx/web");
  copyMixer(folder);
  return buildElement(folder, [MIXER, ...fontFiles().map((path) => `fonts/${path}`)]);
}

export async function buildScripts(web) {
  const notInPages = virtual(/^(node:|ws$)/, "module.exports = {};");
  await build({ ...COMMON, entryPoints: WORKERS, outdir: join(web, "assets"), plugins: [notInPages] });
  copyMixer(join(web, "assets"));
  await buildElement(web, filesIn(join(web, "assets")));
  await build({
    ...COMMON,
    entryPoints: { vite: "packages/npm/vite.ts", node: "director-pyodide/worker/node.ts" },
    outdir: web,
    platform: "node",
    plugins: [virtual(/^ws$/, "module.exports = {};")],
  });
}

export function buildTypes(web) {
  const types = join(web, "types");
  rmSync(types, { recursive: true, force: true });
  run("tsc", ["--noEmit", "false", "--noCheck", "--declaration", "--emitDeclarationOnly", "--outDir", types]);
  for (const file of [
    "player-web/pkg/engine.d.ts",
    "mixer-web/pkg/mixer.d.ts",
    "packages/npm/jsx.d.ts",
    "packages/npm/scenes.d.ts",
  ]) {
    cpSync(join(root, file), join(types, file));
  }
  run("cem", ["analyze", "--quiet", "--config", "packages/npm/manifest.config.mjs"]);
}
