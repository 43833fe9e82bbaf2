// The canvas: its size in the screen's own pixels, whether it is seen, and what the painter has drawn on it.

import type { Drawn, PainterReport, RendererChoice } from "../worker/protocol.ts";
import type { Leader } from "./leader.ts";
import type { Shadow } from "./shadow.ts";
import { now } from "./status.ts";

/** A playing film reports its time this often, in milliseconds, even if nothing is drawn. */
const HEARTBEAT = 250;

export class Screen {
  /** How often something other than time has changed the picture. */
  changes = 0;
  drawn?: Drawn;
  #canvases = 0;
  #inView = true;
  #hasArea = false;
  #timer?: ReturnType<typeof setTimeout>;

  /** `update` is called whenever time has passed or a picture was drawn. */
  constructor(
    private readonly engine: Leader,
    private readonly shadow: Shadow,
    signal: AbortSignal,
    private readonly update: () => void,
    private readonly crash: (message: string) => void,
  ) {
    const { frame } = shadow;
    engine.twin.onmessage = ({ data }: MessageEvent<PainterReport>) => this.#hear(data);
    this.#resize(frame.clientWidth, frame.clientHeight);
    const sizes = new ResizeObserver(([entry]) => {
      if (entry) this.#resize(entry.contentRect.width, entry.contentRect.height, entry.devicePixelContentBoxSize?.[0]);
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
    signal.addEventListener("abort", () => {
      sizes.disconnect();
      views.disconnect();
      clearTimeout(this.#timer);
      engine.order({ close: true });
      engine.twin.close();
      engine.twin.onmessage = null;
      shadow.addCanvas();
      shadow.dropOldCanvases();
    });
  }

  get visible(): boolean {
    return this.#inView && this.#hasArea && !document.hidden;
  }

  /** Whether the picture has this many of the changes. */
  shows(changes: number): boolean {
    return this.drawn !== undefined && this.drawn.changes >= changes && this.drawn.canvases === this.#canvases;
  }

  choose(choice: RendererChoice): void {
    this.engine.order({ choice });
  }

  /** Tells the painter how the engine stands. */
  follow(playing: boolean): void {
    const { engine, visible } = this;
    if (engine.takeChange()) this.changes += 1;
    engine.order({ stance: engine.stance(), changes: this.changes, visible, now: now() });
    clearTimeout(this.#timer);
    if (playing) this.#timer = setTimeout(this.update, HEARTBEAT);
  }

  #hear(report: PainterReport): void {
    if ("crash" in report) this.crash(report.crash);
    else if ("wants" in report) {
      const canvas = this.shadow.addCanvas().transferControlToOffscreen();
      this.#canvases += 1;
      this.engine.order({ canvas }, [canvas]);
    } else {
      const { drawn } = report;
      if (drawn.canvases === this.#canvases && drawn.canvases !== this.drawn?.canvases) this.shadow.dropOldCanvases();
      this.drawn = drawn;
      this.engine.hear(now(), drawn.sighting);
      this.update();
    }
  }

  #resize(width: number, height: number, exact?: ResizeObserverSize): void {
    this.#hasArea = width > 0 && height > 0;
    const density = devicePixelRatio;
    // Under an emulated density the exact size is that of the real screen, and no use.
    const pixels = (length: number, snapped = 0) =>
      Math.abs(snapped - length * density) <= 1 ? snapped : Math.round(length * density);
    if (this.#hasArea) this.engine.resize(pixels(width, exact?.inlineSize), pixels(height, exact?.blockSize), density);
  }
}
