// Sound that follows the engine's clock. A worker mixes it a little ahead, with the code that makes a video's.

import type { Engine } from "../pkg/engine.js";
import { type MixerOrder, type MixerReport, messageOf } from "../worker/protocol.ts";
import { type Hand, hire } from "./hiring.ts";
import type { Status } from "./status.ts";

/** Sound is mixed this many seconds ahead, which outlasts a hidden tab's slow timers. */
const HORIZON = 3;
/** The seconds in a block: few at first, for a quick start, and then as many as are mixed already. */
const BLOCK = { least: 0.05, most: 0.5 };
/** A context that has not started after this many milliseconds is being held back by the browser. */
const PATIENCE = 300;

let mixerModule: Promise<WebAssembly.Module> | undefined;
let shared: AudioContext | undefined;

/** Whether the browser's autoplay rules let this page make a sound. */
export async function maySound(): Promise<boolean> {
  shared ??= new AudioContext();
  const patience = new Promise((resolve) => setTimeout(resolve, PATIENCE));
  await Promise.race([shared.resume(), patience]);
  return shared.state === "running" || navigator.userActivation?.hasBeenActive === true;
}

/** The context's time for the sound that is leaving the speakers at the page's `time`. */
function heardAt(context: AudioContext, time: number): number {
  const { contextTime, performanceTime } = context.getOutputTimestamp();
  return contextTime && performanceTime ? contextTime + time - performanceTime / 1000 : context.currentTime;
}

const warn = (why: string) => console.warn(`manimgx-player: a sound is left out, as ${why}.`);

/** One stretch of playing, during which the film's time and the context's keep in step. */
interface Run {
  context: AudioContext;
  film: number;
  heard: number;
  pace: number;
  seeks: number;
  output: GainNode;
  /** The context's first sample that has not been asked for. */
  next: number;
}

const filmTime = (run: Run, heard: number) => run.film + (heard - run.heard) * run.pace;

/** A worker and what it has been told of one take. */
interface Track {
  hand: Promise<Hand | undefined>;
  port?: MessagePort;
  takes: number;
  sounds: number;
  files: Map<number, number>;
  /** The block that is being mixed. */
  asked?: { run: Run; first: number };
}

export class Speaker {
  #track?: Track;
  #run?: Run;
  #asking = false;

  /** `blocked` is called if the browser will not let the film be heard. */
  constructor(
    private readonly engine: Engine,
    private readonly fetchAsset: (name: string) => Promise<ArrayBuffer>,
    private readonly update: () => void,
    private readonly blocked: () => void,
  ) {}

  follow(status: Status, time: number): void {
    const { muted, volume } = status.settings;
    const audible = status.sounds > 0 && !muted && volume > 0;
    if (this.#track?.takes !== status.takes) this.close();
    if (audible) this.#tell(status);
    const pace = audible ? this.engine.pace() : 0;
    if (pace === 0 || shared?.state !== "running") {
      this.#stop();
      if (pace > 0) void this.#ask();
      return;
    }
    const [heard, last] = [heardAt(shared, time), this.#run];
    const lost = last && this.engine.hasLostClock(filmTime(last, heard), time);
    if (lost || last?.pace !== pace || last.seeks !== status.seeks) this.#stop();
    if (!this.#run) {
      const output = new GainNode(shared);
      output.connect(shared.destination);
      this.#run = { context: shared, film: status.time, heard, pace, seeks: status.seeks, output, next: 0 };
    }
    this.#run.output.gain.value = volume;
    this.#mixAhead();
  }

  close(): void {
    this.#stop();
    this.#track?.port?.close();
    void this.#track?.hand.then((hand) => hand?.dismiss());
    this.#track = undefined;
  }

  #stop(): void {
    this.#run?.output.disconnect();
    this.#run = undefined;
  }

  /** Hires a mixer for the take, and hands it each sound that has arrived. */
  #tell({ takes, sounds }: Status): void {
    this.#track ??= { hand: this.#hire(), takes, sounds: 0, files: new Map() };
    const track = this.#track;
    for (; track.port && track.sounds < sounds; track.sounds += 1) {
      const [start = 0, gain = 0, identity = 0] = this.engine.sound(track.sounds);
      const file = track.files.get(identity) ?? track.files.size;
      const bytes = file === track.files.size ? this.engine.soundFile(track.sounds) : undefined;
      track.files.set(identity, file);
      track.port.postMessage({ sound: [start, gain, file, bytes] } satisfies MixerOrder, bytes ? [bytes.buffer] : []);
      const run = this.#run;
      if (run && start < filmTime(run, run.next / run.context.sampleRate)) this.#stop();
    }
  }

  #hire(): Promise<Hand | undefined> {
    mixerModule ??= this.fetchAsset("mixer_bg.wasm").then((bytes) => WebAssembly.compile(bytes));
    const hand = hire("mixer", mixerModule).catch((error) => {
      mixerModule = undefined;
      warn(`the mixer could not be loaded: ${messageOf(error)}`);
      return undefined;
    });
    void hand.then((hired) => {
      const track = this.#track;
      if (!hired || track?.hand !== hand) return;
      track.port = hired.open();
      track.port.onmessage = ({ data }: MessageEvent<MixerReport>) => this.#hear(track, data);
      this.update();
    });
    return hand;
  }

  #mixAhead(): void {
    const [track, run] = [this.#track, this.#run];
    if (!track?.port || track.asked || !run) return;
    const { currentTime, sampleRate } = run.context;
    const first = Math.max(run.next, Math.ceil(currentTime * sampleRate));
    const ahead = first / sampleRate - currentTime;
    if (ahead > HORIZON) return;
    const count = Math.round(sampleRate * Math.min(Math.max(ahead, BLOCK.least), BLOCK.most));
    [track.asked, run.next] = [{ run, first }, first + count];
    const from = filmTime(run, first / sampleRate);
    track.port.postMessage({ block: [from, run.pace / sampleRate, count] } satisfies MixerOrder);
  }

  #hear(track: Track, report: MixerReport): void {
    if ("refusal" in report) warn(report.refusal);
    else if ("crash" in report) {
      console.warn("manimgx-player: the film is silent from here, as its sound is over the limit of 1 GiB of memory.");
      void track.hand.then((hand) => hand?.dismiss());
    } else {
      const { asked } = track;
      track.asked = undefined;
      if (asked && asked.run === this.#run) sound(asked.run, asked.first, report.block);
      this.#mixAhead();
    }
  }

  async #ask(): Promise<void> {
    if (this.#asking) return;
    this.#asking = true;
    const allowed = await maySound();
    this.#asking = false;
    if (!allowed) this.blocked();
    else if (shared?.state === "running") this.update();
  }
}

/** Plays a block from the context's sample `first`, or as much of it as is not too late. */
function sound({ context, output }: Run, first: number, block: Float32Array<ArrayBuffer>): void {
  const [length, { currentTime, sampleRate }] = [block.length / 2, context];
  const buffer = new AudioBuffer({ length, numberOfChannels: 2, sampleRate });
  for (const side of [0, 1]) buffer.copyToChannel(block.subarray(side * length, (side + 1) * length), side);
  const voice = new AudioBufferSourceNode(context, { buffer });
  voice.connect(output);
  const due = first / sampleRate;
  voice.start(Math.max(due, currentTime), Math.max(0, currentTime - due));
}
