// HTMLMediaElement's events, read off the changes from one status to the next.

import type { Status } from "./status.ts";

/** `timeupdate` fires this often while a film plays, in milliseconds. */
const TIME_UPDATE_PERIOD = 200;

const tasks: (() => void)[] = [];
let channel: MessageChannel | undefined;

/** Runs each in a task of its own, in order, as a browser fires media events. Timers would stall in a hidden tab. */
export function later(task: () => void): void {
  if (!channel) {
    channel = new MessageChannel();
    channel.port1.onmessage = () => tasks.shift()?.();
  }
  tasks.push(task);
  channel.port2.postMessage(null);
}

export const isRunning = (status: Status): boolean => !status.paused && !status.waiting && status.size !== null;

export class MediaEvents {
  seeking = false;
  #timeUpdated = 0;
  /** From a take's arrival until its first picture, events wait here. */
  #held?: string[];

  /** `shown` is whether the picture on screen is that of `next`. */
  between(last: Status, next: Status, shown: boolean): string[] {
    const [was, is] = [last.settings, next.settings];
    const resized = next.size !== null && String(next.size) !== String(last.size);
    const loaded = next.size !== null && last.size === null;
    const grew = next.size !== null && (loaded || next.duration !== last.duration);
    const sought = next.seeks !== last.seeks && next.size !== null && !loaded;
    const arrived = (this.seeking || sought) && shown && next.time <= next.duration;
    const stopped = next.paused && !last.paused;
    const ticked = isRunning(next) && performance.now() - this.#timeUpdated >= TIME_UPDATE_PERIOD;
    this.seeking = (this.seeking || sought) && !arrived;
    if (ticked) this.#timeUpdated = performance.now();
    const events = {
      volumechange: is.volume !== was.volume || is.muted !== was.muted,
      ratechange: is.rate !== was.rate,
      progress: grew,
      durationchange: grew,
      resize: resized,
      loadedmetadata: loaded,
      loadeddata: loaded,
      canplay: loaded,
      takechange: next.takes > last.takes,
      canplaythrough: next.complete && (!last.complete || next.takes > last.takes),
      seeking: sought,
      play: !next.paused && last.paused,
      waiting: !next.paused && !isRunning(next) && (last.paused || isRunning(last)),
      playing: isRunning(next) && !isRunning(last),
      timeupdate: ticked || arrived || stopped,
      seeked: arrived,
      pause: stopped,
      ended: next.ended && !loaded && (!last.ended || stopped),
      sectionchange: next.section !== last.section,
    };
    const names = [...(this.#held ?? []), ...Object.entries(events).flatMap(([name, fires]) => (fires ? [name] : []))];
    const waits = (events.takechange || this.#held) && !shown && next.size !== null;
    this.#held = waits ? names : undefined;
    return waits ? [] : names;
  }
}

export function timeRanges(end: number | null): TimeRanges {
  const edge = (value: number) => (index: number) => {
    if (end === null || index !== 0) throw new DOMException(`There is no range ${index}.`, "IndexSizeError");
    return value;
  };
  return { length: end === null ? 0 : 1, start: edge(0), end: edge(end ?? 0) };
}
