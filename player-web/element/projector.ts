// Everything that a player holds while it is in a page with a film. Aborting `signal` frees it all.

import { assetUrl } from "../../director-pyodide/worker/assets.ts";
import type { Engine } from "../pkg/engine.js";
import { Controls } from "./controls.ts";
import type { Hand } from "./hiring.ts";
import { Leader } from "./leader.ts";
import { Screen } from "./screen.ts";
import type { Shadow } from "./shadow.ts";
import { Speaker } from "./speaker.ts";
import { now, type Request, type Status } from "./status.ts";

/** While a film plays, its accessible controls are brought up to date this often, in seconds. */
const CONTROLS_PERIOD = 0.25;
const AWAITED = ["seeks", "takes", "paused"] as const;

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
  readonly engine: Leader;
  readonly screen: Screen;
  readonly #speaker: Speaker;
  readonly #controls: Controls;
  #last?: Status;
  #controlsDue = 0;
  /** The change with which the last seek, take or pause is on screen. */
  #awaited = 0;
  readonly #fonts = new Set<string>();
  #crashed = false;

  constructor(
    painter: Hand,
    private readonly shadow: Shadow,
    private readonly signal: AbortSignal,
    private readonly owner: Owner,
  ) {
    const engine = new Leader(painter.open());
    this.engine = engine;
    const passTime = () => this.#update(false);
    this.screen = new Screen(engine, shadow, signal, passTime, (message) => owner.crash(message));
    this.#controls = new Controls(engine, shadow, signal, () => this.update());
    this.#speaker = new Speaker(
      engine,
      (name) => this.#fetch(name),
      passTime,
      () => signal.aborted || owner.mute(),
    );
    const applyTheme = () => engine.setTheme(...shadow.colors());
    shadow.theme.addEventListener("transitionend", () => this.change(applyTheme), { signal });
    applyTheme();
    signal.addEventListener("abort", () => {
      this.#speaker.close();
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
      this.#crashed = true;
      this.owner.crash(error);
    }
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
    screen.follow(!status.paused);
    if (AWAITED.some((name) => status[name] !== last?.[name])) this.#awaited = screen.changes;
    if (changed || status.paused || time > this.#controlsDue) {
      this.#controls.refresh();
      this.#controlsDue = time + CONTROLS_PERIOD;
    }
    this.#speaker.follow(status, time);
    this.owner.hear(status, !screen.visible || screen.shows(this.#awaited));
    for (const request of (this.signal.aborted ? [] : engine.drainRequests()) as Request[]) {
      if ("font" in request) void this.#fetchFont(request.font);
      else this.owner.serve(request);
    }
  }

  async #fetch(asset: string): Promise<ArrayBuffer> {
    return (await fetch(this.shadow.ownAsset(asset) ?? assetUrl(asset))).arrayBuffer();
  }

  /** The engine and its twin may both ask. */
  async #fetchFont(name: string): Promise<void> {
    if (this.#fonts.has(name)) return;
    this.#fonts.add(name);
    const file = await this.#fetch(`fonts/${name}`).catch(() => new ArrayBuffer(0));
    this.change((engine) => engine.addFont(name, new Uint8Array(file)));
  }
}
