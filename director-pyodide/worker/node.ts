// The director under Node, for build tools: Pyodide from the package's own files, and no Python to install.

import { readFileSync, statSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { parentPort, workerData } from "node:worker_threads";
import { loadPyodide } from "pyodide";
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import type { Fault, Job, Manifest, Report } from "./protocol.ts";
import { type Host, INTERPRETER, MANIFEST, SETTINGS, Studio } from "./studio.ts";

export type Request = { file: string } & Pick<Job, "scene" | "parameters">;

export interface Recording {
  take: Uint8Array;
  /** Every file beside the scene that it read. */
  dependencies: string[];
  printed: string;
  /** With an absolute `file`. */
  fault?: Fault;
}

const asset = (name: string) => fileURLToPath(new URL(`assets/${name}`, import.meta.url));

let studio: Studio | undefined;
let reports: Report[] = [];
let dependencies: string[] = [];

const host: Host = {
  layer: (layer) => readFileSync(asset(layer.asset)),
  read(url) {
    if (!statSync(url, { throwIfNoEntry: false })?.isFile()) return undefined;
    dependencies.push(fileURLToPath(url));
    return new Uint8Array(readFileSync(url));
  },
  tell: (...report) => void reports.push(report),
};

export async function openStudio(): Promise<Studio> {
  if (studio) return studio;
  const { layers }: Manifest = JSON.parse(await readFile(asset(MANIFEST), "utf8"));
  const files = { indexURL: dirname(asset(INTERPRETER.module)), stdLibURL: asset(INTERPRETER.library) };
  studio = new Studio(await loadPyodide({ ...SETTINGS, ...files, createPyodideModule }), layers, host);
  return studio;
}

/** Records a scene of a file. Calls must not overlap. */
export async function record({ file, ...options }: Request): Promise<Recording> {
  const job = { ...options, source: await readFile(file, "utf8"), url: pathToFileURL(file).href };
  [reports, dependencies] = [[], []];
  await (await openStudio()).run(job, { cancelled: false, pause: () => undefined });
  const fault = reports.find((report) => report[0] === "error")?.[1];
  return {
    take: Buffer.concat(reports.flatMap((report) => (report[0] === "bytes" ? [report[1]] : []))),
    printed: reports.flatMap((report) => (report[0] === "print" ? [report[1]] : [])).join(""),
    dependencies,
    fault: fault && { ...fault, file: resolve(dirname(file), fault.file ?? file) },
  };
}

if (workerData === "manimgx")
  parentPort?.on("message", async (request) => parentPort?.postMessage(await record(request)));
