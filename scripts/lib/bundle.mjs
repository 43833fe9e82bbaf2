// The package's JavaScript: the element, the workers and the Vite plugin, with their types.

import { cpSync, rmSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { filesIn, pythonSource, root, run } from "./shell.mjs";

/** Each is bundled whole into assets/, where `startWorker` finds it by its name. */
const WORKERS = { director: "director-pyodide/worker/worker.ts", export: "export-web/worker.ts" };

const COMMON = { absWorkingDir: root, bundle: true, format: "esm", target: "es2022", minify: true, logLevel: "error" };

/** Answers the imports that match `filter` with a module of the given text. */
function virtual(filter, contents) {
  const namespace = filter.source;
  const setup = (bundler) => {
    bundler.onResolve({ filter }, ({ path }) => ({ path, namespace }));
    bundler.onLoad({ filter, namespace }, () => ({ contents }));
  };
  return { name: namespace, setup };
}

/** A user's bundler copies a file only if it sees the file's address spelled out. */
function assetTable(web) {
  const entry = (name) =>
    `${JSON.stringify(name)}: () => new URL(${JSON.stringify(`./assets/${name}`)}, import.meta.url)`;
  return virtual(/^manimgx:assets$/, `export default {${filesIn(join(web, "assets")).map(entry).join(",")}};`);
}

export async function buildScripts(web) {
  cpSync(join(root, "player-web/pkg/engine_bg.wasm"), join(web, "engine_bg.wasm"));
  const notInPages = virtual(/^(node:|ws$)/, "module.exports = {};");
  await build({ ...COMMON, entryPoints: WORKERS, outdir: join(web, "assets"), plugins: [notInPages] });
  const entryPoints = { player: "packages/npm/index.ts" };
  await build({ ...COMMON, entryPoints, outdir: web, plugins: [assetTable(web)] });
  // The pages that Python writes play takes with these two.
  for (const file of ["player.js", "engine_bg.wasm"]) cpSync(join(web, file), join(pythonSource, "manimgx/web", file));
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
  for (const file of ["player-web/pkg/engine.d.ts", "packages/npm/jsx.d.ts", "packages/npm/scenes.d.ts"]) {
    cpSync(join(root, file), join(types, file));
  }
  run("cem", ["analyze", "--quiet", "--config", "packages/npm/manifest.config.mjs"]);
}
