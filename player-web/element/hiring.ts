// Starts the workers that keep drawing and sound off the page's thread. Where a page may have none, it does their work.

import { startWorker } from "../../director-pyodide/worker/assets.ts";
import instantiate, { compiledModule } from "../pkg/engine.js";
import { type Request, ROLES, type Role } from "../worker/roles.ts";

export interface Hand {
  /** A port on which it serves one player. */
  open(): MessagePort;
  dismiss(): void;
}

async function startHand(role: Role, loading: Promise<WebAssembly.Module>): Promise<Worker> {
  // A module worker cannot start in a page that was opened from a file.
  const worker = startWorker(new URL("./worker.js", import.meta.url).href, "classic");
  const isAble = new Promise<boolean>((resolve) => {
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = () => resolve(false);
  });
  try {
    worker.postMessage({ role, module: await loading } satisfies Request);
    if (await isAble) return worker;
    throw new Error("The worker cannot run.");
  } catch (error) {
    worker.terminate();
    throw error;
  }
}

export async function hire(role: Role, loading: Promise<WebAssembly.Module>): Promise<Hand> {
  const worker = await startHand(role, loading).catch(() => undefined);
  if (!worker) await ROLES[role].load({ module_or_path: await loading });
  const open = () => {
    const { port1, port2: port } = new MessageChannel();
    if (worker) worker.postMessage({ role, port } satisfies Request, [port]);
    else ROLES[role].serve(port);
    return port1;
  };
  return { open, dismiss: () => worker?.terminate() };
}

let painter: Promise<Hand> | undefined;

/** Loads the engine, and gives the one worker that draws for all of the page's players. */
export function loadEngine(): Promise<Hand> {
  const load = () => instantiate({ module_or_path: new URL("./engine_bg.wasm", import.meta.url) }).then(compiledModule);
  painter ??= hire("painter", load()).catch((error) => {
    painter = undefined;
    throw error;
  });
  return painter;
}
