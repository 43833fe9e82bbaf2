// The canvas: its size in the screen's own pixels, its renderer, and drawing when a picture is due.

import type { Engine } from "../pkg/engine.js";
import type { Shadow } from "./shadow.ts";
import { findGpu, gpuLossListeners, hasGpu } from "./shared.ts";
import { now } from "./status.ts";

export type RendererChoice = "auto" | "cpu" | "gpu";

/** A playing film reports its time this often, in seconds, even if nothing is drawn. */
const HEARTBEAT = 0.25;

export class Screen {
  renderer: "cpu" | "gpu" = "cpu";
  /** Pixels of the canvas in a CSS pixel. */
  density = 1;
  framesDrawn = 0;
  /** What the last frame cost this thread. */
  frameSeconds = 0;
  #choice: RendererChoice = "cpu";
  #inView = true;
  #hasArea = false;
  #refresh = 1 / 60;
  #lastFrame = 0;
  #request = 0;
  #timer?: ReturnType<typeof setTimeout>;

  /** `update` is called whenever time has passed or a picture was drawn. */
  constructor(
    private readonly engine: Engine,
    private readonly shadow: Shadow,
    private readonly signal: AbortSignal,
    private readonly update: () => void,
    private readonly crash: (error: unknown) => void,
  ) {
    const { frame } = shadow;
    this.#attach("cpu");
    this.#resize(frame.clientWidth, frame.clientHeight);
    const sizes = new ResizeObserver(([entry]) => {
      if (entry) this.#resize(entry.contentRect.width, entry.contentRect.height, entry.devicePixelContentBoxSize?.[0]);
      this.drawIfDue();
      update();
    });
    const exact = "devicePixelContentBoxSize" in ResizeObserverEntry.prototype;
    sizes.observe(frame, { box: exact ? "device-pixel-content-box" : "content-box" });
    const views = new IntersectionObserver((entries) => {
      this.#inView = entries.at(-1)?.isIntersecting ?? true;
      update();
    });
    views.observe(frame);
    document.addEventListener("visibilitychange", update, { signal });
    gpuLossListeners.add(this.#recover);
    signal.addEventListener("abort", () => {
      sizes.disconnect();
      views.disconnect();
      gpuLossListeners.delete(this.#recover);
      cancelAnimationFrame(this.#request);
      clearTimeout(this.#timer);
      shadow.renewCanvas();
    });
  }

  get visible(): boolean {
    return this.#inView && this.#hasArea && !document.hidden;
  }

  /** The CPU draws until a device is ready, so that no picture waits for one. */
  choose(choice: RendererChoice): void {
    this.#choice = choice;
    this.#settle();
    if (choice === "cpu" || this.renderer === "gpu") return;
    void findGpu(choice === "auto").then((found) => {
      if (choice === "gpu" && !found) console.warn("manimgx-player: WebGPU is not available, so the CPU draws.");
      if (!this.signal.aborted) this.#settle();
    });
  }

  #settle(): void {
    const renderer = this.#choice !== "cpu" && hasGpu(this.#choice === "auto") ? "gpu" : "cpu";
    if (renderer === this.renderer) return;
    this.#attach(renderer);
    // The new canvas is blank, and must not be seen so.
    if (this.framesDrawn > 0) {
      this.drawIfDue();
      this.update();
    }
  }

  /** Asks for the next frame or sets a timer, whichever the engine's next picture needs. */
  schedule(playing: boolean): void {
    clearTimeout(this.#timer);
    const due = this.visible ? this.engine.wake(now()) : undefined;
    const wait = (due ?? Number.POSITIVE_INFINITY) - now() - 2 * this.#refresh;
    if (wait <= 0) this.#request ||= requestAnimationFrame(this.#frame);
    else if (playing || due) this.#timer = setTimeout(this.update, 1000 * Math.min(wait, playing ? HEARTBEAT : wait));
  }

  /** Draws without waiting for a refresh, where the canvas would otherwise be seen blank or stretched. */
  drawIfDue(): void {
    if (this.visible && this.engine.wake(now()) !== undefined) this.#draw(0);
  }

  readonly #frame = (milliseconds: number): void => {
    const began = milliseconds / 1000;
    // The shortest gap between frames, slowly forgotten, as the window may move to another screen.
    this.#refresh = Math.max(1 / 500, Math.min(began - this.#lastFrame, this.#refresh * 1.002, 1 / 30));
    this.#lastFrame = began;
    this.#request = 0;
    if (this.visible) this.#draw(Math.max(0, began + this.#refresh - now()));
    this.update();
  };

  #draw(lead: number): void {
    const began = now();
    try {
      this.engine.draw(began, lead);
    } catch (error) {
      const isFatal = this.renderer === "cpu" || error instanceof WebAssembly.RuntimeError;
      if (isFatal) this.crash(error);
      else {
        this.#attach("cpu");
        this.#draw(lead);
      }
      return;
    }
    this.framesDrawn += 1;
    this.frameSeconds = now() - began;
    this.engine.recordFrameTime(this.frameSeconds);
  }

  readonly #recover = (): void => this.choose(this.#choice);

  #attach(renderer: "cpu" | "gpu"): void {
    try {
      this.engine.attach(this.shadow.renewCanvas(), renderer === "gpu");
      this.renderer = renderer;
    } catch (error) {
      if (renderer === "cpu") throw error;
      this.#attach("cpu");
    }
  }

  #resize(width: number, height: number, exact?: ResizeObserverSize): void {
    this.#hasArea = width > 0 && height > 0;
    this.density = devicePixelRatio;
    // Under an emulated density the exact size is that of the real screen, and no use.
    const pixels = (length: number, snapped = 0) =>
      Math.abs(snapped - length * this.density) <= 1 ? snapped : Math.round(length * this.density);
    if (this.#hasArea)
      this.engine.resize(pixels(width, exact?.inlineSize), pixels(height, exact?.blockSize), this.density);
  }
}
