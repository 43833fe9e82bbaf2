// Sound that follows the engine's clock. The browser decodes it, so a page downloads no decoder.

import type { Engine } from "../pkg/engine.js";
import type { Status } from "./status.ts";

/** Sounds are started this many seconds ahead, which outlasts a hidden tab's slow timers. */
const HORIZON = 3;
/** A context that has not started after this many milliseconds is being held back by the browser. */
const PATIENCE = 300;
/** Web Audio adds three of a 5.1 sound's channels for each side, which could clip. */
const SURROUND_GAIN = 1 / (1 + Math.SQRT2);
/** A larger file is decoded only once it is to be heard: a narration takes 23 MB a minute. */
const SMALL_FILE = 200_000;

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

interface Clip {
  /** Of the first sound with this file. */
  index: number;
  bytes: number;
  decoding?: boolean;
  buffer?: AudioBuffer;
}

interface Cue {
  start: number;
  gain: number;
  clip: Clip;
}

/** One stretch of playing, during which the film's time and the context's keep in step. */
interface Run {
  film: number;
  heard: number;
  pace: number;
  seeks: number;
  output: GainNode;
  started: Map<Cue, AudioBufferSourceNode | undefined>;
}

export class Speaker {
  #cues: Cue[] = [];
  readonly #clips = new Map<number, Clip>();
  #takes = 0;
  #run?: Run;
  #asking = false;

  /** `blocked` is called if the browser will not let the film be heard. */
  constructor(
    private readonly engine: Engine,
    private readonly update: () => void,
    private readonly blocked: () => void,
  ) {}

  follow(status: Status, time: number): void {
    this.#read(status);
    const { muted, volume } = status.settings;
    const pace = this.#cues.length > 0 && !muted && volume > 0 ? this.engine.pace() : 0;
    for (const { start, clip } of this.#cues) {
      const isNear = start < status.time + 2 * HORIZON * Math.max(pace, 1);
      if (!clip.decoding && isNear && (pace > 0 || clip.bytes < SMALL_FILE)) this.#decode(clip);
    }
    if (pace === 0 || shared?.state !== "running") {
      this.stop();
      if (pace > 0) void this.#ask();
      return;
    }
    const heard = heardAt(shared, time);
    const last = this.#run;
    const lost = last && this.engine.hasLostClock(last.film + (heard - last.heard) * pace, time);
    if (lost || last?.pace !== pace || last.seeks !== status.seeks) this.stop();
    if (!this.#run) {
      const output = new GainNode(shared);
      output.connect(shared.destination);
      this.#run = { film: status.time, heard, pace, seeks: status.seeks, output, started: new Map() };
    }
    this.#run.output.gain.value = volume;
    for (const cue of this.#cues) if (cue.start < status.time + HORIZON * pace) this.#start(shared, this.#run, cue);
  }

  stop(): void {
    for (const source of this.#run?.started.values() ?? []) source?.stop();
    this.#run?.output.disconnect();
    this.#run = undefined;
  }

  #start(context: AudioContext, run: Run, cue: Cue): void {
    const { buffer } = cue.clip;
    if (!buffer || run.started.has(cue)) return;
    const due = run.heard + (cue.start - run.film) / run.pace;
    const when = Math.max(due, context.currentTime);
    const offset = (when - due) * run.pace;
    let source: AudioBufferSourceNode | undefined;
    if (offset < buffer.duration) {
      source = new AudioBufferSourceNode(context, { buffer, playbackRate: run.pace });
      const gain = cue.gain * (buffer.numberOfChannels === 6 ? SURROUND_GAIN : 1);
      source
        .connect(new GainNode(context, { gain, channelCount: 2, channelCountMode: "explicit" }))
        .connect(run.output);
      source.start(when, offset);
    }
    run.started.set(cue, source);
  }

  async #ask(): Promise<void> {
    if (this.#asking) return;
    this.#asking = true;
    const allowed = await maySound();
    this.#asking = false;
    if (!allowed) this.blocked();
    else if (shared?.state === "running") this.update();
  }

  #read(status: Status): void {
    if (status.takes !== this.#takes) {
      this.stop();
      this.#takes = status.takes;
      this.#cues = [];
      this.#clips.clear();
    }
    for (let index = this.#cues.length; index < status.sounds; index += 1) {
      const [start = 0, gain = 0, file = 0, bytes = 0] = this.engine.sound(index);
      const clip = this.#clips.get(file) ?? { index, bytes };
      this.#clips.set(file, clip);
      this.#cues.push({ start, gain: Math.min(gain, 1e6) || 0, clip });
    }
  }

  #decode(clip: Clip): void {
    clip.decoding = true;
    const file = this.engine.soundFile(clip.index).buffer as ArrayBuffer;
    new OfflineAudioContext(2, 1, 48_000).decodeAudioData(file).then(
      (buffer) => {
        clip.buffer = buffer;
        this.update();
      },
      () => console.warn("manimgx-player: this browser cannot decode one of the film's sounds."),
    );
  }
}
