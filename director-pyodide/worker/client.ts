// The page's side of the director.
//
// Python is heavy, so a page's scenes queue for one worker, and another starts only when a scene
// keeps them waiting. Nothing interrupts a worker's Python from outside, so a scene that will not
// stop costs its worker, which holds nothing of any other scene.

import { assetUrl, assetUrls, startWorker } from "./assets.ts";
import type { Job, Listener, Order, Report } from "./protocol.ts";

export type { Fault, Job, Listener } from "./protocol.ts";

const MOST_WORKERS = 3;

/** In seconds. */
const LIMITS = {
  /** A scene that runs longer than this makes the waiting ones start another worker. */
  turn: 2,
  /** A cancelled scene has this long to stop. */
  grace: 1.5,
  /** The longest that a scene may go without recording anything. */
  silence: 30,
  whole: 300,
};

interface Run {
  job: Job;
  /** Absent once the run is cancelled. */
  listener?: Listener;
}

const waiting: Run[] = [];
const directors = new Set<Director>();

class Director {
  run?: Run;
  /** Whether its run has outlasted its turn. */
  slow = false;
  #loading = true;
  readonly #timers = new Map<keyof typeof LIMITS, ReturnType<typeof setTimeout>>();
  readonly #worker = startWorker(assetUrl("director.js"));

  constructor() {
    this.#worker.onmessage = ({ data }: MessageEvent<Report>) => this.#hear(data);
    this.#worker.onerror = (event) => this.#abandon(`Python could not start: ${event.message ?? "no worker loaded"}.`);
    directors.add(this);
  }

  start(run: Run): void {
    this.run = run;
    this.#loading = true;
    this.#worker.postMessage({ job: run.job, assets: assetUrls() } satisfies Order);
  }

  cancel(): void {
    this.#worker.postMessage("cancel" satisfies Order);
    this.#watch();
  }

  retire(): void {
    this.#worker.onmessage = null;
    this.#worker.terminate();
    directors.delete(this);
  }

  #hear(report: Report): void {
    if (report[0] === "broken") this.#abandon(report[1]);
    else if (report[0] === "done") this.#finish();
    else {
      if (report[0] === "progress" || report[0] === "running") this.#loading = report[0] === "progress";
      if (report[0] !== "print") this.#watch();
      const [kind, ...details] = report;
      if (kind !== "running" && this.run?.listener) Reflect.apply(this.run.listener[kind], this.run.listener, details);
    }
  }

  /** Sets the clocks after a sign of life. They stand still during a download. */
  #watch(): void {
    this.#clear(...(this.#loading ? (["silence", "grace"] as const) : (["silence"] as const)));
    if (this.#loading || !this.run) return;
    const { silence, whole, turn, grace } = LIMITS;
    const { timeout } = this.run.job;
    const stop = (why: string) => () => this.#abandon(`The scene was stopped: ${why}. Does it have an endless loop?`);
    if (!timeout) this.#after("silence", silence, stop(`it recorded nothing for ${silence} seconds`));
    this.#after("whole", timeout || whole, stop(`it was still running after ${timeout || whole} seconds`));
    if (!this.run.listener) this.#after("grace", grace, stop("it was cancelled"));
    this.#after("turn", turn, () => {
      this.slow = true;
      dispatch();
    });
  }

  #after(limit: keyof typeof LIMITS, seconds: number, then: () => void): void {
    if (!this.#timers.has(limit)) this.#timers.set(limit, setTimeout(then, Math.min(seconds * 1000, 2 ** 31 - 1)));
  }

  #clear(...limits: (keyof typeof LIMITS)[]): void {
    for (const limit of limits) {
      clearTimeout(this.#timers.get(limit));
      this.#timers.delete(limit);
    }
  }

  #abandon(message: string): void {
    this.retire();
    this.run?.listener?.error({ message });
    this.#finish();
  }

  #finish(): void {
    const listener = this.run?.listener;
    this.#clear(...this.#timers.keys());
    this.run = undefined;
    this.slow = false;
    dispatch();
    listener?.done();
  }
}

function dispatch(): void {
  const idle = () => [...directors].filter((director) => !director.run);
  const mayGrow = () => directors.size < MOST_WORKERS && [...directors].every((director) => director.slow);
  while (waiting.length > 0 && (idle().length > 0 || mayGrow())) {
    const run = waiting.shift() as Run;
    try {
      (idle()[0] ?? new Director()).start(run);
    } catch (error) {
      for (const director of directors) if (director.run === run) director.run = undefined;
      run.listener?.error({ message: `Python could not start: ${(error as Error).message}` });
      run.listener?.done();
    }
  }
  for (const spare of idle().slice(1)) spare.retire();
}

/** Runs a scene in Pyodide, and tells `listener` its take as it is recorded. After `cancel` it hears nothing. */
export function direct(job: Job, listener: Listener): { cancel(): void } {
  const run: Run = { job, listener };
  waiting.push(run);
  // Later, so that the script that imported the element can first say where the assets are.
  if (directors.size === 0) setTimeout(dispatch);
  else dispatch();
  return {
    cancel() {
      run.listener = undefined;
      if (waiting.includes(run)) waiting.splice(waiting.indexOf(run), 1);
      for (const director of directors) if (director.run === run) director.cancel();
    },
  };
}
