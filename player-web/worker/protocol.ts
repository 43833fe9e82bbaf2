// What passes between a player and the workers that draw its pictures and mix its sound.

import type { Notice } from "../element/status.ts";

export type RendererName = "cpu" | "gpu";
export type RendererChoice = RendererName | "auto";

/** The calls that an engine and its twin both get. */
export type Call =
  | ["beginTake"]
  | ["feed", now: number, bytes: Uint8Array]
  | ["finishTake", now: number]
  | ["tell", now: number, notice: Notice]
  | ["addFont", name: string, file: Uint8Array];

export type PainterOrder =
  /** `changes` counts the stances that need a new picture, and `now` is the page's time. */
  | { stance: Uint8Array; changes: number; visible: boolean; now: number }
  | { stance: Uint8Array; call: Call }
  | { choice: RendererChoice }
  | { canvas: OffscreenCanvas }
  | { close: true };

export interface Drawn {
  /** As in the stance that was drawn. */
  changes: number;
  /** How many canvases the painter had been given. */
  canvases: number;
  frames: number;
  renderer: RendererName;
  seconds: number;
  /** Of a worker's module. In the page it is the engine's own, and this is 0. */
  memoryBytes: number;
  sighting: Uint8Array;
}

export type PainterReport = { drawn: Drawn } | { wants: "canvas" } | { crash: string };

export type MixerOrder =
  | { sound: [start: number, gain: number, file: number, bytes?: Uint8Array] }
  | { block: [from: number, step: number, count: number] };

/** A block comes as the left side, and then the right. */
export type MixerReport = { block: Float32Array<ArrayBuffer> } | { refusal: string } | { crash: string };

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
