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
/** Limits on a take's sound: the samples that a player holds decoded (2 GiB), and the sounds under way at once. */
const MOST_SAMPLES = 2 ** 29;
const MOST_VOICES = 1024;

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
  asked?: boolean;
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
  started: Set<Cue>;
  voices: Set<AudioBufferSourceNode>;
}

export class Speaker {
  #cues: Cue[] = [];
  readonly #clips = new Map<number, Clip>();
  /** Files are decoded one after another, so that the limit is met before the memory is spent. */
  #decoded = Promise.resolve(0);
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
      if (!clip.asked && isNear && (pace > 0 || clip.bytes < SMALL_FILE)) this.#decode(clip);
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
      this.#run = {
        film: status.time,
        heard,
        pace,
        seeks: status.seeks,
        output,
        started: new Set(),
        voices: new Set(),
      };
    }
    this.#run.output.gain.value = volume;
    for (const cue of this.#cues) if (cue.start < status.time + HORIZON * pace) this.#start(shared, this.#run, cue);
  }

  stop(): void {
    for (const voice of this.#run?.voices ?? []) voice.stop();
    this.#run?.output.disconnect();
    this.#run = undefined;
  }

  #start(context: AudioContext, run: Run, cue: Cue): void {
    const { buffer } = cue.clip;
    if (!buffer || run.started.has(cue) || run.voices.size >= MOST_VOICES) return;
    run.started.add(cue);
    const due = run.heard + (cue.start - run.film) / run.pace;
    const when = Math.max(due, context.currentTime);
    const offset = (when - due) * run.pace;
    if (offset >= buffer.duration) return;
    const voice = new AudioBufferSourceNode(context, { buffer, playbackRate: run.pace });
    const gain = cue.gain * (buffer.numberOfChannels === 6 ? SURROUND_GAIN : 1);
    voice.connect(new GainNode(context, { gain, channelCount: 2, channelCountMode: "explicit" })).connect(run.output);
    voice.onended = () => run.voices.delete(voice);
    run.voices.add(voice);
    voice.start(when, offset);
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
      this.#decoded = Promise.resolve(0);
    }
    for (let index = this.#cues.length; index < status.sounds; index += 1) {
      const [start = 0, gain = 0, file = 0, bytes = 0] = this.engine.sound(index);
      const clip = this.#clips.get(file) ?? { index, bytes };
      this.#clips.set(file, clip);
      this.#cues.push({ start, gain: Math.min(gain, 1e6) || 0, clip });
    }
  }

  #decode(clip: Clip): void {
    clip.asked = true;
    const file = this.engine.soundFile(clip.index).buffer as ArrayBuffer;
    this.#decoded = this.#decoded.then(async (held) => {
      if (held > MOST_SAMPLES) return held;
      const buffer = await new OfflineAudioContext(2, 1, 48_000).decodeAudioData(file).catch(() => undefined);
      const total = held + (buffer ? buffer.length * buffer.numberOfChannels : 0);
      if (!buffer) console.warn("manimgx-player: this browser cannot decode one of the film's sounds.");
      else if (total > MOST_SAMPLES) console.warn("manimgx-player: sounds past the limit of 2 GiB are left out.");
      else {
        clip.buffer = buffer;
        this.update();
      }
      return total;
    });
  }
}
