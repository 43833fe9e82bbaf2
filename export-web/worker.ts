// Makes one MP4. The page ends the worker afterwards, or to cancel, and that frees all it holds.

import { messageOf } from "../player-web/worker/protocol.ts";
import type { Encoder } from "./encoder.ts";
import init, { Video } from "./pkg/export.js";
import type { Job, News } from "./protocol.ts";
import { openWebCodecs } from "./webcodecs.ts";
import { openX264 } from "./x264.ts";

/** The share of the progress that is left for the sound and for writing the file. */
const WRITING = 0.02;

const tell = (news: News) => postMessage(news);

async function load(address: string): Promise<ArrayBuffer> {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${address} could not be loaded (HTTP ${response.status}).`);
  return response.arrayBuffer();
}

async function encode(video: Video, encoder: Encoder): Promise<Blob> {
  const collect = () => {
    for (const { bytes, frame, key } of encoder.samples.splice(0)) video.add(bytes, frame, key);
  };
  let told = 0;
  for (let share = video.step(encoder); share !== undefined; share = video.step(encoder)) {
    await encoder.ready();
    collect();
    if (share - told < 0.005) continue;
    told = share;
    tell({ share: share * (1 - WRITING) });
  }
  const headers = await encoder.finish();
  collect();
  return new Blob([video.finish(headers) as Uint8Array<ArrayBuffer>], { type: "video/mp4" });
}

async function make({ take, options, addresses }: Job): Promise<Blob> {
  const { encoder = "auto", preset, crf } = options;
  const forX264 = preset !== undefined || crf !== undefined;
  if (!["auto", "x264", "webcodecs"].includes(encoder)) throw new Error(`There is no encoder "${encoder}".`);
  if (encoder === "webcodecs" && forX264) throw new Error("Only x264 has a preset and a CRF.");
  await init({ module_or_path: await load(addresses.engine) });
  let video = new Video(take, options);
  if (encoder === "webcodecs") {
    const own = await openWebCodecs(video, false);
    if (!own) throw new Error(`This browser cannot encode H.264 at ${video.width}×${video.height}.`);
    return encode(video, own);
  }
  const hardware = encoder === "auto" && !forX264 && (await openWebCodecs(video, true));
  if (hardware) {
    try {
      return await encode(video, hardware);
    } catch (error) {
      // Hardware that says it can may yet be busy, or be taken back.
      if (!(error instanceof DOMException)) throw error;
      video = new Video(take, options);
    }
  }
  return encode(video, await openX264(await load(addresses.x264), video));
}

self.onmessage = ({ data }: MessageEvent<Job>) =>
  make(data).then(
    (file) => tell({ file }),
    (error) => tell({ error: messageOf(error) }),
  );
