// The way in for takes. What arrives before the engine has loaded waits here, in order.

import type { Change, Projector } from "./projector.ts";
import { ERROR, type Failure, type Notice } from "./status.ts";

export class Intake {
  /** The bytes of the newest take, for export, and to bring back a fed film after a removal. */
  take: Uint8Array[] = [];
  /** Whether they came through the element's `feed`. */
  fed = false;
  /** What kind of error the take's failure is, should it fail. */
  errorCode: number = ERROR.decode;
  scenes = { names: [] as string[], chosen: "" };
  #pending: Change[] = [];
  #projector?: Projector;
  #reading?: AbortController;

  get hasPending(): boolean {
    return this.#pending.length > 0;
  }

  /** Gives the changes that were waiting. */
  connect(projector: Projector): Change[] {
    this.#projector = projector;
    return this.#pending.splice(0);
  }

  /** Stops reading. A fed take is kept for the next engine, since it cannot be fetched again. */
  disconnect(): void {
    this.#reading?.abort();
    this.#projector = undefined;
    if (!this.fed) this.take = [];
    this.#pending = this.take.map((bytes) => (engine, time) => engine.feed(time, bytes));
  }

  /** Starts a newer take. The signal ends when the take is no longer wanted. */
  begin(): AbortSignal {
    this.#reading?.abort();
    this.#reading = new AbortController();
    this.take = [];
    this.errorCode = ERROR.decode;
    this.#change((engine) => engine.beginTake());
    return this.#reading.signal;
  }

  feed(bytes: Uint8Array): void {
    this.take.push(bytes);
    this.#read((engine, time) => engine.feed(time, bytes));
  }

  finish(): void {
    this.#read((engine, time) => engine.finishTake(time));
  }

  tell(notice: Notice): void {
    if ("scenes" in notice) this.scenes = notice.scenes;
    this.#change((engine, time) => engine.tell(time, notice));
  }

  fail(failure: Failure, code: number): void {
    this.#change((engine, time) => {
      this.errorCode = code;
      engine.finishTake(time);
      engine.tell(time, { failure });
    });
  }

  #change(change: Change): void {
    if (this.#projector) this.#projector.change(change);
    else this.#pending.push(change);
  }

  /** Stops a download or a scene whose take cannot be read. */
  #read(read: (...details: Parameters<Change>) => number | undefined): void {
    const reading = this.#reading;
    this.#change((engine, time) => {
      const code = read(engine, time);
      if (code === undefined) return;
      this.errorCode = code;
      queueMicrotask(() => reading?.abort());
    });
  }
}
