// What passes between a page and its export worker.

/** What to make of a film. What is left out is as the film has it. */
export interface VideoOptions {
  /** In pixels. Given only one side, the other keeps the film's proportions. */
  width?: number;
  height?: number;
  fps?: number;
  /** In seconds. `end` is the first instant left out. */
  start?: number;
  end?: number;
  /** `auto` takes the browser's encoder if it is in hardware, and x264 if not. */
  encoder?: "auto" | "x264" | "webcodecs";
  /** One of x264's, from `ultrafast` to `placebo`. */
  preset?: string;
  /** x264's quality, from 0 (lossless) to 51. */
  crf?: number;
}

export interface Job {
  take: Uint8Array;
  options: VideoOptions;
  addresses: { engine: string; x264: string };
}

export type News = { share: number } | { file: Blob } | { error: string };
