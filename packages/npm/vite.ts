// A Vite plugin: `import film from "./scene.py"` gives the address of the scene's take.

import { createHash } from "node:crypto";
import { once } from "node:events";
import { basename } from "node:path";
import { Worker } from "node:worker_threads";
import type { Plugin } from "vite";
import type { Recording, Request } from "../../director-pyodide/worker/node.ts";

export interface Options {
  /** The seconds for which one scene may run. The default is 300. */
  timeout?: number;
}

const digest = (content: string | Uint8Array) => createHash("sha256").update(content).digest("hex").slice(0, 12);

/** Records one scene at a time on a thread, which can be ended when a scene will not end. */
function recorder(timeout: number): (request: Request) => Promise<Recording> {
  let worker: Worker | undefined;
  let last: Promise<unknown> = Promise.resolve();
  const record = async (request: Request) => {
    worker ??= new Worker(new URL("./node.js", import.meta.url), { workerData: "manimgx", execArgv: [] });
    worker.ref();
    worker.postMessage(request);
    const signal = AbortSignal.timeout(timeout * 1000);
    try {
      const [recording] = await once(worker, "message", { signal });
      worker.unref();
      return recording as Recording;
    } catch (error) {
      await worker.terminate();
      worker = undefined;
      throw signal.aborted ? new Error(`${request.file} was still running after ${timeout} seconds.`) : error;
    }
  };
  return (request) => {
    const recording = last.then(() => record(request));
    last = recording.catch(() => undefined);
    return recording;
  };
}

/** Runs in the page after a save: gives the new take to each player of the old one, at the same moment. */
const SWAP = `
import.meta.hot?.accept((module) => {
  if (!module) return;
  const [film] = module.default.split("?");
  for (const player of document.querySelectorAll("manimgx-player")) {
    if (!player.getAttribute("src")?.startsWith(film)) continue;
    const { currentTime, paused } = player;
    player.src = module.default;
    player.currentTime = currentTime;
    if (!paused) player.play();
  }
});`;

/** Add `?scene=Name` to an import to choose among a file's scenes; any other part of the query sets a parameter. */
export default function manimgx({ timeout = 300 }: Options = {}): Plugin {
  const record = recorder(timeout);
  const served = new Map<string, Uint8Array>();
  return {
    name: "manimgx",
    enforce: "pre",

    configureServer(server) {
      server.middlewares.use((request, response, next) => {
        const take = served.get(request.url?.split("?")[0] ?? "");
        if (!take) return next();
        response.writeHead(200, { "content-type": "application/octet-stream", "cache-control": "no-store" }).end(take);
      });
    },

    async load(id) {
      const [, file, search] = id.match(/^([^?]+\.py)(\?.*)?$/i) ?? [];
      const { scene, ...parameters } = Object.fromEntries(new URLSearchParams(search));
      if (!file || "raw" in parameters || "url" in parameters) return undefined;
      const { take, dependencies, printed, fault } = await record({ file, scene, parameters });
      for (const dependency of [file, ...dependencies]) this.addWatchFile(dependency);
      if (printed) this.environment.logger.info(printed.trimEnd());
      if (fault) {
        const loc = fault.line ? { file: fault.file, line: fault.line, column: 0 } : undefined;
        this.error({ message: fault.message, id: file, loc, stack: "" });
      }
      if (this.environment.mode === "build") {
        const name = `${scene ?? basename(file).slice(0, -".py".length)}.take`;
        return `export default import.meta.ROLLUP_FILE_URL_${this.emitFile({ type: "asset", name, source: take })};`;
      }
      const address = `${this.environment.config.base}@manimgx/${digest(id)}.take`;
      served.set(address, take);
      return `export default ${JSON.stringify(`${address}?${digest(take)}`)};${SWAP}`;
    },
  };
}
