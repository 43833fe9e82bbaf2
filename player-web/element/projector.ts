// Everything that a player holds while it is in a page with a film. Aborting `signal` frees it all.

import { assetUrl } from "../../director-pyodide/worker/assets.ts";
import { Engine } from "../pkg/engine.js";
import { Controls } from "./controls.ts";
import { Screen } from "./screen.ts";
import type { Shadow } from "./shadow.ts";
import { Speaker } from "./speaker.ts";
import { now, type Request, type Status } from "./status.ts";

/** While a film plays, its accessible controls are brought up to date this often, in seconds. */
const CONTROLS_PERIOD = 0.25;

export type Change = (engine: Engine, time: number) => void;

export interface Owner {
  /** `shown` is whether the picture on screen is that of the status. */
  hear(status: Status, shown: boolean): void;
  serve(request: Exclude<Request, { font: string }>): void;
  mute(): void;
  /** The engine has thrown, and cannot be trusted again. */
  crash(error: unknown): void;
}

export class Projector {
  readonly engine = new Engine();
  readonly screen: Screen;
  readonly #speaker: Speaker;
  readonly #controls: Controls;
  #last?: Status;
  #controlsDue = 0;
  #framesAtSeek = 0;
  #crashed = false;

  constructor(
    private readonly shadow: Shadow,
    private readonly signal: AbortSignal,
    private readonly owner: Owner,
  ) {
    const { engine } = this;
    const passTime = () => this.#update(false);
    this.screen = new Screen(engine, shadow, signal, passTime, (error) => this.#crash(error));
    this.#controls = new Controls(engine, shadow, signal, () => this.update());
    this.#speaker = new Speaker(engine, passTime, () => signal.aborted || owner.mute());
    const applyTheme = () => engine.setTheme(...shadow.colors());
    shadow.theme.addEventListener("transitionend", () => this.change(applyTheme), { signal });
    applyTheme();
    signal.addEventListener("abort", () => {
      this.#speaker.stop();
      // A call that never returned still holds the engine, which then cannot be freed.
      if (!this.#crashed) engine.free();
    });
  }

  change(change: Change): void {
    if (this.signal.aborted) return;
    try {
      change(this.engine, now());
      this.update();
    } catch (error) {
      if (!(error instanceof WebAssembly.RuntimeError)) throw error;
      this.#crash(error);
    }
  }

  #crash(error: unknown): void {
    this.#crashed = true;
    this.owner.crash(error);
  }

  update(): void {
    this.#update(true);
  }

  #update(changed: boolean): void {
    if (this.signal.aborted) return;
    const { engine, screen } = this;
    const time = now();
    const status: Status = engine.status(time);
    const last = this.#last;
    this.#last = status;
    if (status.size && !last?.size) screen.drawIfDue();
    if (this.signal.aborted) return;
    if (status.seeks !== last?.seeks) this.#framesAtSeek = screen.framesDrawn;
    if (changed || status.paused || time > this.#controlsDue) {
      this.#controls.refresh();
      this.#controlsDue = time + CONTROLS_PERIOD;
    }
    this.#speaker.follow(status, time);
    screen.schedule(!status.paused);
    this.owner.hear(status, !screen.visible || screen.framesDrawn > this.#framesAtSeek);
    for (const request of (this.signal.aborted ? [] : engine.drainRequests()) as Request[]) {
      if ("font" in request) void this.#fetchFont(request.font);
      else this.owner.serve(request);
    }
  }

  async #fetchFont(name: string): Promise<void> {
    const read = async () => (await fetch(this.shadow.ownFont(name) ?? assetUrl(`fonts/${name}`))).arrayBuffer();
    const file = await read().catch(() => new ArrayBuffer(0));
    this.change((engine) => engine.addFont(name, new Uint8Array(file)));
  }
}
