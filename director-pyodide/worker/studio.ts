// Runs jobs in a Pyodide that a host has started: a page's worker, or Node.

import type { PyodideAPI, PyodideConfig } from "pyodide";
import { Files, type ReadNow } from "./files.ts";
import type { Fault, Job, Layer, Report } from "./protocol.ts";

export const INTERPRETER = { module: "python/pyodide.asm.wasm", library: "python/library.zip" };
export const MANIFEST = "python/layers.json";

/** Pyodide's own list of packages stays empty, since its packages are on a CDN. */
export const SETTINGS = {
  lockFileContents: JSON.stringify({
    info: { abi_version: "2026_0", arch: "wasm32", platform: "emscripten_5_0_3", python: "3.14.2" },
    packages: {},
  }),
  env: { PYTHONDONTWRITEBYTECODE: "1" },
} satisfies PyodideConfig;

const SITE = "/site";
/** Characters that one run may print. A loop that prints for ever would otherwise bury the page. */
const MOST_PRINTED = 200_000;

export interface Host {
  layer(layer: Layer): Uint8Array;
  read: ReadNow;
  tell(...report: Report): void;
}

export interface Control {
  cancelled: boolean;
  /** Lets the host read its messages, if it is time to. */
  pause(): Promise<void> | undefined;
}

export class Studio {
  readonly #python: PyodideAPI;
  readonly #host: Host;
  readonly #files: Files;
  #printed = 0;

  constructor(python: PyodideAPI, layers: Layer[], host: Host) {
    this.#python = python;
    this.#host = host;
    this.#files = new Files(python.FS, (text) => this.#print(text));
    for (const layer of layers) this.#files.announce(layer, () => host.layer(layer));
    const stream = (decoder = new TextDecoder()) => ({
      write: (bytes: Uint8Array) => {
        this.#print(decoder.decode(bytes, { stream: true }));
        return bytes.length;
      },
    });
    python.setStdout(stream());
    python.setStderr(stream());
    python.setStdin({ error: true });
    python.runPython("import importlib; importlib.invalidate_caches(); import numpy");
  }

  /** Runs a job, and tells the host all of it but `done`. Throws only if the interpreter broke. */
  async run(job: Job, control: Control): Promise<void> {
    const { tell, read } = this.#host;
    const { install, direct } = this.#python.pyimport("manimgx.browser");
    this.#printed = 0;
    if (job.packages?.length) {
      tell("progress", "Installing packages", null);
      const wanted = job.packages.map((name) => (name.endsWith(".whl") ? new URL(name, job.url).href : name));
      const failure: string | undefined = await install(wanted);
      if (failure) return tell("error", { message: failure });
    }
    if (control.cancelled) return;
    // A blob or a srcdoc frame has no folder beside it.
    const placed = URL.canParse("/", job.url);
    const url = new URL(placed ? job.url : "file:///");
    const folder = this.#files.mirror(SITE, url, placed ? read : () => undefined);
    const name = url.pathname.match(/[^/]+\.py$/i)?.[0];
    const page = {
      bytes: (bytes: Uint8Array) => tell("bytes", bytes),
      scenes: (names: string[], chosen: string) => tell("scenes", names, chosen),
      error: (fault: string) => tell("error", JSON.parse(fault) as Fault),
      control,
    };
    tell("running");
    const details = [
      job.source,
      folder,
      name && decodeURIComponent(name),
      job.scene,
      JSON.stringify(job.parameters ?? {}),
    ];
    // With stack switching a scene can pause to hear that it was cancelled.
    if ("promising" in WebAssembly) await direct.callPromising(...details, page);
    else direct(...details, page);
    this.#files.remove(SITE);
  }

  #print(text: string): void {
    if (this.#printed > MOST_PRINTED) return;
    const room = MOST_PRINTED - this.#printed;
    this.#printed += text.length;
    const notice = `\n[A scene may print ${MOST_PRINTED} characters. The rest is left out.]\n`;
    this.#host.tell("print", text.length > room ? text.slice(0, room) + notice : text);
  }
}
