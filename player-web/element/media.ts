// The half of the element that speaks HTMLMediaElement. It answers from the engine's last status,
// so it works before the engine has loaded and after it has been freed.

import { memoryBytes } from "../pkg/engine.js";
import { isRunning, later, MediaEvents, timeRanges } from "./events.ts";
import type { Change, Projector } from "./projector.ts";
import { maySound } from "./speaker.ts";
import { EMPTY, type Failure, now, type Settings, type Status } from "./status.ts";

/** A `MediaError`, and for a scene that failed, the place in its source. */
export interface PlayerError {
  code: number;
  message: string;
  file?: string;
  line?: number;
  source?: string;
}

export interface Statistics {
  renderer: "cpu" | "gpu";
  framesDrawn: number;
  /** What the last frame cost the worker that drew it. */
  frameMilliseconds: number;
  /** Whether the picture has caught up with all that the player was told. */
  upToDate: boolean;
  /** The engine's memory, which all of the page's players share. */
  memoryBytes: number;
}

const Base = (globalThis.HTMLElement ?? class {}) as typeof HTMLElement;

function finite(value: number, name: string): number {
  if (!Number.isFinite(Number(value))) throw new TypeError(`${name} must be a finite number.`);
  return Number(value);
}

function describe({ message, file, line, source_line }: Failure, code: number): PlayerError {
  return { code, message, file: file ?? undefined, line: line ?? undefined, source: source_line ?? undefined };
}

export abstract class MediaElement extends Base {
  /** @private */
  protected status: Status = EMPTY;
  /** @private */
  protected projector?: Projector;
  #error: PlayerError | null = null;
  #events = new MediaEvents();
  #plays: { resolve(): void; reject(reason: unknown): void }[] = [];
  #furthest: number | null = null;

  /** What kind of error a failure would be. @private */
  protected abstract readonly errorCode: number;

  /** Starts loading, even if that was put off. @private */
  protected abstract need(): void;

  get currentTime(): number {
    return this.projector && isRunning(this.status) ? this.projector.engine.time(now()) : this.status.time;
  }
  set currentTime(seconds: number) {
    const time = Math.max(0, finite(seconds, "currentTime"));
    this.order({ time }, (engine, at) => engine.seek(at, time));
  }

  /** In seconds. It grows while the take arrives. */
  get duration(): number {
    return this.status.size ? this.status.duration : Number.NaN;
  }

  get paused(): boolean {
    return this.status.paused;
  }

  get ended(): boolean {
    return this.status.ended;
  }

  get seeking(): boolean {
    return this.#events.seeking;
  }

  get buffered(): TimeRanges {
    return timeRanges(this.status.size && this.status.duration);
  }

  get seekable(): TimeRanges {
    return this.buffered;
  }

  /** One range, up to the furthest time played. */
  get played(): TimeRanges {
    return timeRanges(this.#furthest);
  }

  get readyState(): number {
    const { size, complete, time, duration } = this.status;
    return !size ? 0 : complete ? 4 : time < duration ? 3 : 2;
  }

  get error(): PlayerError | null {
    return this.#error;
  }

  get videoWidth(): number {
    return this.status.size?.[0] ?? 0;
  }

  get videoHeight(): number {
    return this.status.size?.[1] ?? 0;
  }

  get volume(): number {
    return this.status.settings.volume;
  }
  set volume(value: number) {
    const volume = finite(value, "volume");
    if (volume < 0 || volume > 1) throw new DOMException("volume must be from 0 to 1.", "IndexSizeError");
    this.configure({ volume });
  }

  get muted(): boolean {
    return this.status.settings.muted;
  }
  set muted(muted: boolean) {
    this.configure({ muted: Boolean(muted) });
  }

  get playbackRate(): number {
    return this.status.settings.rate;
  }
  set playbackRate(value: number) {
    const rate = finite(value, "playbackRate");
    if (rate < 0 || rate > 16) throw new DOMException("playbackRate must be from 0 to 16.", "NotSupportedError");
    this.configure({ rate });
  }

  /** Whether captions are drawn. */
  get captions(): boolean {
    return this.status.settings.captions;
  }
  set captions(captions: boolean) {
    this.configure({ captions: Boolean(captions) });
  }

  /** The index of the section on screen, from 0. */
  get section(): number {
    return this.status.section;
  }

  /** What is drawing and what it costs, or null before anything is. */
  get stats(): Statistics | null {
    if (!this.projector) return null;
    const { screen } = this.projector;
    return {
      renderer: screen.drawn?.renderer ?? "cpu",
      framesDrawn: screen.drawn?.frames ?? 0,
      frameMilliseconds: 1000 * (screen.drawn?.seconds ?? 0),
      upToDate: screen.shows(screen.changes),
      memoryBytes: memoryBytes() + (screen.drawn?.memoryBytes ?? 0),
    };
  }

  /** Resolves once the film runs. Rejects if it cannot be loaded, is paused first, or may not make a sound. */
  async play(): Promise<void> {
    const { sounds, settings, size } = this.status;
    if (this.#error && !size) throw new DOMException(this.#error.message, "NotSupportedError");
    const audible = sounds > 0 && !settings.muted && settings.volume > 0;
    if (audible && !navigator.userActivation?.hasBeenActive && !(await maySound())) {
      throw new DOMException("A film with sound plays only muted until the viewer has acted.", "NotAllowedError");
    }
    const running = new Promise<void>((resolve, reject) => this.#plays.push({ resolve, reject }));
    this.publish(
      { ...this.status, paused: false, waiting: this.paused || this.status.waiting, ended: false },
      false,
      true,
    );
    this.projector?.change((engine, time) => engine.play(time));
    this.need();
    return running;
  }

  pause(): void {
    this.order({ paused: true, waiting: false }, (engine, time) => engine.pause(time));
  }

  /** Autoplay: muted, if the browser would not let the film be heard. @private */
  protected playUnasked(): void {
    this.play().catch((refusal: DOMException) => {
      if (refusal.name !== "NotAllowedError") return;
      this.muted = true;
      this.playUnasked();
    });
  }

  /** @private */
  protected configure(change: Partial<Settings>): void {
    const settings = { ...this.status.settings, ...change };
    this.order({ settings }, (engine, time) => engine.configure(time, settings));
  }

  /** Has the engine do something, or remembers its effect until there is an engine. @private */
  protected order(effect: Partial<Status>, change: Change): void {
    if (this.projector) this.projector.change(change);
    else this.publish({ ...this.status, ...effect }, false);
  }

  /** @private */
  protected fire(event: string | Event): void {
    later(() => this.dispatchEvent(typeof event === "string" ? new Event(event) : event));
  }

  /** @private */
  protected forget(): void {
    this.#settle(new DOMException("The film was unloaded before it played.", "AbortError"));
    this.status = { ...EMPTY, settings: this.status.settings };
    this.#events = new MediaEvents();
    this.#error = this.#furthest = null;
  }

  /** `provisional` is a guess that the engine is about to confirm, so no `waiting` is made of it. @private */
  protected publish(next: Status, shown: boolean, provisional = false): void {
    const last = this.status;
    this.status = next;
    for (const name of this.#events.between(last, next, shown)) {
      if (!(provisional && name === "waiting" && next.size)) this.fire(name);
    }
    if (isRunning(last) || isRunning(next)) this.#furthest = Math.max(this.#furthest ?? 0, next.time);
    this.#error = next.failure && describe(next.failure, this.errorCode);
    if (this.#error && next.failures !== last.failures) {
      const { message, file, line } = this.#error;
      this.fire(new ErrorEvent("error", { message, filename: file, lineno: line, error: this.#error }));
      if (!next.size) this.#settle(new DOMException(message, "NotSupportedError"));
    }
    if (isRunning(next) || next.ended) this.#settle();
    else if (next.paused) this.#settle(new DOMException("The film was paused before it played.", "AbortError"));
  }

  #settle(refusal?: DOMException): void {
    for (const { resolve, reject } of this.#plays.splice(0)) later(() => (refusal ? reject(refusal) : resolve()));
  }
}
