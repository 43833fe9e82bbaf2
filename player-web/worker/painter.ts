// Draws one player's pictures as they fall due, with a twin of its engine.

import type { Status } from "../element/status.ts";
import { afterGpu, Engine, memoryBytes } from "../pkg/engine.js";
import { findGpu, gpuLossListeners, hasGpu } from "./gpu.ts";
import {
  type Drawn,
  messageOf,
  type PainterOrder,
  type PainterReport,
  type RendererChoice,
  type RendererName,
} from "./protocol.ts";

/** In milliseconds. */
const QUIET_PERIOD = 240;

const ownTime = () => performance.now() / 1000;

export class Painter {
  readonly #engine = new Engine();
  #choice?: RendererChoice;
  /** Absent while there is no canvas to draw on. */
  #renderer?: RendererName;
  #gpuFailed = false;
  #awaitsCanvas = false;
  #canvases = 0;
  #changes = 0;
  #visible = false;
  #closed = false;
  /** The page's time less this thread's. A message can only be late, so the most that one has shown is the nearest. */
  #offset = Number.NEGATIVE_INFINITY;
  #refresh = 1 / 60;
  #lastFrame = 0;
  #request = 0;
  #timer?: ReturnType<typeof setTimeout>;
  #frames = 0;
  #gist = "";
  #untold?: Omit<Drawn, "memoryBytes" | "sighting">;
  #reminder?: ReturnType<typeof setTimeout>;

  constructor(private readonly port: MessagePort) {
    port.onmessage = ({ data }: MessageEvent<PainterOrder>) => this.#run(() => this.#obey(data));
    gpuLossListeners.add(this.#recover);
  }

  #report(news: PainterReport): void {
    this.port.postMessage(news);
  }

  #run(work: () => void): void {
    try {
      if (!this.#closed) work();
      if (!this.#closed) this.#schedule();
    } catch (error) {
      // A call that never returned still holds the engine, which then cannot be freed.
      this.#report({ crash: messageOf(error) });
      this.#close();
    }
  }

  #obey(order: PainterOrder): void {
    const engine = this.#engine;
    if ("stance" in order) engine.adopt(order.stance);
    if ("changes" in order) {
      if (order.changes !== this.#changes) engine.redraw();
      [this.#changes, this.#visible] = [order.changes, order.visible];
      this.#offset = Math.max(this.#offset, order.now - ownTime());
    } else if ("call" in order) Reflect.apply(engine[order.call[0]], engine, order.call.slice(1));
    else if ("choice" in order) void this.#choose(order.choice);
    else if ("canvas" in order) this.#attach(order.canvas);
    else {
      this.#close();
      engine.free();
    }
  }

  #close(): void {
    this.#closed = true;
    this.port.close();
    gpuLossListeners.delete(this.#recover);
    cancelAnimationFrame(this.#request);
    clearTimeout(this.#timer);
  }

  /** The CPU draws until a device is ready, so that no picture waits for one, unless the GPU was asked for at once. */
  async #choose(choice: RendererChoice): Promise<void> {
    const waits = choice === "gpu" && this.#canvases === 0;
    [this.#choice, this.#gpuFailed] = [choice, false];
    if (!waits) this.#settle();
    if (choice === "cpu") return;
    if (!(await findGpu(choice === "auto")) && choice === "gpu") {
      console.warn("manimgx-player: WebGPU is not available, so the CPU draws.");
    }
    this.#settle();
  }

  get #wanted(): RendererName {
    return this.#choice !== "cpu" && !this.#gpuFailed && hasGpu(this.#choice === "auto") ? "gpu" : "cpu";
  }

  /** A canvas keeps its first kind of context, so each renderer needs a new one. */
  #settle(): void {
    if (this.#wanted === this.#renderer || this.#awaitsCanvas) return;
    this.#awaitsCanvas = true;
    this.#report({ wants: "canvas" });
  }

  #attach(canvas: OffscreenCanvas): void {
    [this.#awaitsCanvas, this.#renderer] = [false, this.#wanted];
    this.#canvases += 1;
    this.#try(() => this.#engine.attach(canvas, this.#renderer === "gpu"));
  }

  /** What the GPU cannot do is left to the CPU. */
  #try(work: () => void): boolean {
    try {
      work();
      return true;
    } catch (error) {
      if (this.#renderer === "cpu" || error instanceof WebAssembly.RuntimeError) throw error;
      [this.#renderer, this.#gpuFailed] = [undefined, true];
      this.#settle();
      return false;
    }
  }

  readonly #recover = (): void => {
    if (this.#renderer === "gpu") this.#renderer = undefined;
    if (this.#choice) void this.#choose(this.#choice);
  };

  /** Asks for the next frame or sets a timer, whichever the next picture needs. */
  #schedule(): void {
    clearTimeout(this.#timer);
    if (this.#request || !this.#visible || !this.#renderer) return;
    const now = ownTime() + this.#offset;
    const wait = (this.#engine.wake(now) ?? Number.POSITIVE_INFINITY) - now - 2 * this.#refresh;
    if (wait <= 0) this.#request = requestAnimationFrame((began) => this.#run(() => this.#frame(began / 1000)));
    else if (Number.isFinite(wait)) this.#timer = setTimeout(() => this.#run(() => {}), 1000 * Math.min(wait, 60));
  }

  #frame(began: number): void {
    // The shortest gap between frames, slowly forgotten, as the window may move to another screen.
    this.#refresh = Math.max(1 / 500, Math.min(began - this.#lastFrame, this.#refresh * 1.002, 1 / 30));
    [this.#lastFrame, this.#request] = [began, 0];
    const [engine, renderer, start] = [this.#engine, this.#renderer, ownTime()];
    const lead = Math.max(0, began + this.#refresh - start);
    if (!this.#visible || !renderer || !this.#try(() => engine.draw(start + this.#offset, lead))) return;
    const seconds = ownTime() - start;
    engine.recordFrameTime(seconds);
    this.#frames += 1;
    this.#mention({ changes: this.#changes, canvases: this.#canvases, frames: this.#frames, renderer, seconds });
  }

  /** A frame that brings the page nothing to announce is told of only now and then. */
  #mention(drawn: Omit<Drawn, "memoryBytes" | "sighting">): void {
    const { time, ...status }: Status = this.#engine.status(ownTime() + this.#offset);
    const [gist, last] = [JSON.stringify([drawn.changes, drawn.canvases, status]), this.#untold];
    this.#untold = drawn;
    if (gist === this.#gist && last) return;
    clearTimeout(this.#reminder);
    // Even with no delay, the page hears only after this task has put the picture on the screen.
    this.#reminder = setTimeout(() => this.#run(() => this.#tell()), gist === this.#gist ? QUIET_PERIOD : 0);
    this.#gist = gist;
  }

  #tell(): void {
    if (!this.#untold) return;
    const memory = "document" in globalThis ? 0 : memoryBytes();
    const drawn = { ...this.#untold, memoryBytes: memory, sighting: this.#engine.sighting() };
    this.#untold = undefined;
    // A device is still at work then, and on its first frame compiles its shaders, while the old canvas must stay.
    afterGpu(() => this.#report({ drawn }));
  }
}
