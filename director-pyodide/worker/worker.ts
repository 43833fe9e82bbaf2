// The director's worker: downloads and starts Python, then runs the page's jobs one at a time.

import { loadPyodide } from "pyodide";
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import type { Job, Layer, Manifest, Order, Report } from "./protocol.ts";
import { type Control, INTERPRETER, MANIFEST, SETTINGS, Studio } from "./studio.ts";

/** Milliseconds between a running scene's looks at its messages. */
const PAUSE_EVERY = 25;
/** Source that plainly needs Typst, which can then come down beside Python. */
const FORMULA = /\b(MathTex|Tex|MathTypst|Typst)\(/;

function tell(...report: Report): void {
  postMessage(report, { transfer: report[0] === "bytes" ? [report[1].buffer] : [] });
}

const mismatch = (url: string) => new Error(`${url} is not the file that this version of manimgx came with`);

/** Many servers answer any address with their front page, which is no file of a scene's. */
function readNow(url: URL): Uint8Array | undefined {
  const request = new XMLHttpRequest();
  request.open("GET", url, false);
  request.responseType = "arraybuffer";
  request.send();
  if (request.status >= 500) throw new Error(`${url} answered ${request.status}.`);
  const page = request.getResponseHeader("content-type")?.startsWith("text/html") && !/\.html?$/i.test(url.pathname);
  return request.status === 200 && !page ? new Uint8Array(request.response) : undefined;
}

/** Downloads assets side by side, and reports how much of their `sizes` has come. */
async function download(sizes: Record<string, number>, assets: Record<string, string>) {
  const total = Object.values(sizes).reduce((sum, size) => sum + size, 0);
  let [loaded, told] = [0, 0];
  const one = async ([name, size]: [string, number]) => {
    const response = await fetch(assets[name] as string);
    if (!response.ok || !response.body) throw new Error(`${response.url} answered ${response.status}`);
    const bytes = new Uint8Array(size);
    const reader = response.body.getReader();
    let filled = 0;
    const read = () =>
      reader.read().catch(() => Promise.reject(new Error(`the download of ${response.url} broke off`)));
    for (let piece = await read(); !piece.done; piece = await read()) {
      if (filled + piece.value.length <= size) bytes.set(piece.value, filled);
      filled += piece.value.length;
      loaded += piece.value.length;
      if (loaded - told < total / 100) continue;
      told = loaded;
      tell("progress", "Loading Python", Math.min(loaded / total, 1));
    }
    if (filled !== size) throw mismatch(response.url);
    return [name, bytes] as const;
  };
  return new Map(await Promise.all(Object.entries(sizes).map(one)));
}

/** Pyodide fetches its files by fixed names, which bundlers change; and it waits for ever if one fails. */
async function startPyodide(downloaded: Map<string, Uint8Array<ArrayBuffer>>) {
  const realFetch = fetch;
  globalThis.fetch = async (url) => {
    const name = String(url).endsWith(".wasm") ? INTERPRETER.module : INTERPRETER.library;
    const response = new Response(downloaded.get(name), { headers: { "content-type": "application/wasm" } });
    downloaded.delete(name);
    return response;
  };
  try {
    return await loadPyodide({ ...SETTINGS, createPyodideModule, indexURL: new URL(".", import.meta.url).href });
  } finally {
    globalThis.fetch = realFetch;
  }
}

/** Python remembers a font or a module that it could not read as missing, so only a new worker would try again. */
let lostLayer: string | undefined;

async function openStudio(first: Job, assets: Record<string, string>): Promise<Studio> {
  tell("progress", "Loading Python", 0);
  const response = await fetch(assets[MANIFEST] as string);
  if (!response.ok) throw new Error(`${response.url} answered ${response.status}`);
  const { interpreter, layers }: Manifest = await response.json();
  const early = layers.filter(({ eager, label }) => eager || (label === "Typst" && FORMULA.test(first.source)));
  const sizes = Object.fromEntries(early.map(({ asset, size }) => [asset, size]));
  const downloaded = await download({ ...interpreter, ...sizes }, assets);
  tell("progress", "Starting Python", null);
  const layer = ({ asset, label, size }: Layer) => {
    const ready = downloaded.get(asset);
    downloaded.delete(asset);
    if (ready) return ready;
    tell("progress", `Loading ${label}`, null);
    try {
      const bytes = readNow(new URL(assets[asset] as string));
      if (!bytes) throw new Error(`${assets[asset]} was not found.`);
      if (bytes.length !== size) throw mismatch(assets[asset] as string);
      return bytes;
    } catch (error) {
      lostLayer ??= `${label} could not be loaded`;
      throw error;
    } finally {
      tell("running");
    }
  };
  const studio = new Studio(await startPyodide(downloaded), layers, { layer, read: readNow, tell });
  tell("progress", "Starting manimgx", null);
  return studio;
}

let lastPause = 0;
const control: Control = {
  cancelled: false,
  pause() {
    if (performance.now() - lastPause < PAUSE_EVERY) return undefined;
    lastPause = performance.now();
    // A message to itself queues behind the page's, and is not delayed as a timer would be.
    return new Promise((resume) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => resume(port1.close());
      port2.postMessage(null);
    });
  },
};

let studio: Studio | undefined;

addEventListener("message", async ({ data: order }: MessageEvent<Order>) => {
  control.cancelled = order === "cancel";
  if (order === "cancel") return;
  try {
    studio ??= await openStudio(order.job, order.assets);
    await studio.run(order.job, control);
    if (lostLayer) throw new Error(lostLayer);
    tell("done");
  } catch (error) {
    tell("broken", `Python ${studio ? "stopped" : "could not start"}: ${(error as Error).message}.`);
  }
});
