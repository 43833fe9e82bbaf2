// x264, as a WebAssembly module of its own with the shim of engine/x264/ for an interface.

import type { Encoder, Sample } from "./encoder.ts";
import type { Video } from "./pkg/export.js";

interface Shim {
  memory: WebAssembly.Memory;
  _initialize(): void;
  malloc(size: number): number;
  shim_open(width: number, height: number, preset: number, options: number): number;
  shim_headers(shim: number): number;
  shim_push(
    shim: number,
    luma: number,
    chroma: number,
    stride: number,
    changed: number,
    frame: number,
    anchor: number,
  ): number;
  shim_flush(shim: number): number;
  shim_bytes(shim: number): number;
  shim_frame(shim: number): number;
  shim_is_key(shim: number): number;
}

const NOT_SUPPORTED = 52;

export async function openX264(module: ArrayBuffer, video: Video): Promise<Encoder> {
  const compiled = await WebAssembly.compile(module);
  // x264's C library asks for files and a clock, and x264 does without both.
  const imports: Record<string, WebAssembly.ModuleImports> = {};
  for (const { module, name } of WebAssembly.Module.imports(compiled)) {
    imports[module] = { ...imports[module], [name]: () => NOT_SUPPORTED };
  }
  const x264 = (await WebAssembly.instantiate(compiled, imports)).exports as unknown as Shim;
  x264._initialize();

  const checked = (result: number, least: number) => {
    if (result < least) throw new Error("x264 ran out of memory. Export at a smaller size.");
    return result;
  };
  const places = new Map<string, number>();
  /** Copies bytes to their place in x264's memory. What goes under one name is always as long. */
  const lend = (name: string, bytes: Uint8Array) => {
    const place = places.get(name) ?? checked(x264.malloc(bytes.length), 1);
    places.set(name, place);
    new Uint8Array(x264.memory.buffer).set(bytes, place);
    return place;
  };
  const [preset, options] = video.x264Settings().map((text) => lend(text, new TextEncoder().encode(text)));
  const shim = checked(x264.shim_open(video.width, video.height, preset ?? 0, options ?? 0), 1);

  const bytes = (size: number) => new Uint8Array(x264.memory.buffer, x264.shim_bytes(shim), size).slice();
  const headers = bytes(checked(x264.shim_headers(shim), 1));
  const samples: Sample[] = [];
  const collect = (size: number) =>
    checked(size, 0) &&
    samples.push({ bytes: bytes(size), frame: x264.shim_frame(shim), key: !!x264.shim_is_key(shim) });
  return {
    samples,
    encode(luma, chroma, stride, changed, frame, anchor) {
      collect(
        x264.shim_push(shim, lend("luma", luma), lend("chroma", chroma), stride, lend("mask", changed), frame, +anchor),
      );
    },
    ready: async () => {},
    async finish() {
      while (collect(x264.shim_flush(shim)));
      return headers;
    },
  };
}
