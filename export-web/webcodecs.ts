// The browser's own H.264 encoder.

import type { Encoder, Sample } from "./encoder.ts";
import type { Video } from "./pkg/export.js";

/** H.264's levels: the number, and the most macroblocks in a second and in a frame. */
const LEVELS = [
  [31, 108_000, 3600],
  [40, 245_760, 8192],
  [42, 522_240, 8704],
  [51, 983_040, 36_864],
  [52, 2_073_600, 36_864],
  [62, 16_711_680, 139_264],
] as const;
const BITS_A_PIXEL = 0.15;
const SECONDS_BETWEEN_KEYS = 4;
const MOST_WAITING = 4;
const COLOURS = { primaries: "bt709", matrix: "smpte170m", transfer: "iec61966-2-1", fullRange: false } as const;

/** An encoder for this video, if the browser has one. */
export async function openWebCodecs(video: Video, hardwareOnly: boolean): Promise<Encoder | undefined> {
  if (typeof VideoEncoder === "undefined") return undefined;
  const { width, height, fps } = video;
  const blocks = Math.ceil(width / 16) * Math.ceil(height / 16);
  const [level] = LEVELS.find(([, rate, size]) => blocks * fps <= rate && blocks <= size) ?? [62];
  for (const profile of ["6400", "4d00", "4200"]) {
    const config: VideoEncoderConfig = {
      codec: `avc1.${profile}${level.toString(16)}`,
      width,
      height,
      framerate: fps,
      bitrate: Math.ceil(width * height * fps * BITS_A_PIXEL),
      hardwareAcceleration: hardwareOnly ? "prefer-hardware" : "no-preference",
      avc: { format: "avc" },
    };
    if ((await VideoEncoder.isConfigSupported(config)).supported) return open(config, fps);
  }
  return undefined;
}

function open(config: VideoEncoderConfig, fps: number): Encoder {
  const samples: Sample[] = [];
  let headers: Uint8Array = new Uint8Array();
  let failure: Error | undefined;
  let wake = () => {};
  let nextKey = 0;
  const encoder = new VideoEncoder({
    output(chunk, metadata) {
      const record = metadata?.decoderConfig?.description;
      if (ArrayBuffer.isView(record)) headers = new Uint8Array(record.buffer, record.byteOffset, record.byteLength);
      else if (record) headers = new Uint8Array(record);
      const bytes = new Uint8Array(chunk.byteLength);
      chunk.copyTo(bytes);
      samples.push({ bytes, frame: Math.round((chunk.timestamp * fps) / 1e6), key: chunk.type === "key" });
    },
    error(error) {
      failure = error;
      wake();
    },
  });
  encoder.ondequeue = () => wake();
  encoder.configure(config);
  return {
    samples,
    encode(luma, chroma, stride, _changed, frame) {
      const planes = new Uint8Array(luma.length + chroma.length);
      planes.set(luma);
      planes.set(chroma, luma.length);
      const picture = new VideoFrame(planes, {
        format: "NV12",
        codedWidth: config.width,
        codedHeight: config.height,
        layout: [0, luma.length].map((offset) => ({ offset, stride })),
        timestamp: Math.round((frame * 1e6) / fps),
        duration: Math.round(1e6 / fps),
        colorSpace: COLOURS,
      });
      const keyFrame = frame >= nextKey;
      if (keyFrame) nextKey = frame + SECONDS_BETWEEN_KEYS * fps;
      try {
        encoder.encode(picture, { keyFrame });
      } finally {
        picture.close();
      }
    },
    async ready() {
      while (!failure && encoder.encodeQueueSize > MOST_WAITING) {
        await new Promise<void>((resolve) => {
          wake = resolve;
        });
      }
      if (failure) throw failure;
    },
    async finish() {
      await encoder.flush();
      encoder.close();
      return headers;
    },
  };
}
