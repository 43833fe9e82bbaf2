// The page's engine. It has the viewer's input and the clock, and passes on to its twin what that needs to draw.

import { Engine } from "../pkg/engine.js";
import type { Call, PainterOrder } from "../worker/protocol.ts";
import type { Notice } from "./status.ts";

export class Leader extends Engine {
  constructor(readonly twin: MessagePort) {
    super();
  }

  order(order: PainterOrder, transfer: Transferable[] = []): void {
    this.twin.postMessage(order, transfer);
  }

  override beginTake(): void {
    this.#share("beginTake");
    super.beginTake();
  }

  override feed(now: number, bytes: Uint8Array): number | undefined {
    // A view would take all of its buffer along.
    this.#share("feed", now, bytes.length < bytes.buffer.byteLength ? bytes.slice() : bytes);
    return super.feed(now, bytes);
  }

  override finishTake(now: number): number | undefined {
    this.#share("finishTake", now);
    return super.finishTake(now);
  }

  override tell(now: number, notice: Notice): void {
    super.tell(now, notice);
    this.#share("tell", now, notice);
  }

  override addFont(name: string, file: Uint8Array): void {
    this.#share("addFont", name, file);
    super.addFont(name, file);
  }

  #share(...call: Call): void {
    this.order({ stance: this.stance(), call });
  }
}
