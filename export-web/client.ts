// A take becomes an MP4, in a worker. Nothing of the export is loaded until it is asked for.

import { assetUrl, startWorker } from "../director-pyodide/worker/assets.ts";
import type { Job, News, VideoOptions } from "./protocol.ts";

export interface ExportOptions extends VideoOptions {
  /** Cancels the export, which then rejects with the signal's reason. */
  signal?: AbortSignal;
  /** Is told the share done, from 0 to 1. */
  onProgress?: (share: number) => void;
}

/** The MP4 of a whole take, with its sound and chapters. */
export async function exportFilm(take: Uint8Array, options: ExportOptions = {}): Promise<Blob> {
  const { signal, onProgress, ...video } = options;
  signal?.throwIfAborted();
  const worker = startWorker(assetUrl("export.js"));
  const over = new AbortController();
  try {
    const file = await new Promise<Blob>((resolve, reject) => {
      signal?.addEventListener("abort", () => reject(signal.reason), { signal: over.signal });
      worker.onerror = (event) => reject(new Error(event.message || "The export's worker could not be loaded."));
      worker.onmessage = ({ data }: MessageEvent<News>) => {
        if ("share" in data) onProgress?.(data.share);
        else if ("file" in data) resolve(data.file);
        else reject(new Error(data.error));
      };
      const addresses = { engine: assetUrl("export_bg.wasm"), x264: assetUrl("x264.wasm") };
      worker.postMessage({ take, options: video, addresses } satisfies Job);
    });
    onProgress?.(1);
    return file;
  } finally {
    over.abort();
    worker.terminate();
  }
}
