// The face's "Save as MP4": exports the film, shows how far it is, and hands the browser the file.

import { create } from "./shadow.ts";
import type { Notice } from "./status.ts";

const MESSAGE_MILLISECONDS = 5000;
/** How long the browser has to read the file. */
const DOWNLOAD_MILLISECONDS = 60_000;

export async function save(
  name: string,
  makeVideo: (onProgress: (share: number) => void) => Promise<Blob>,
  signal: AbortSignal,
  tell: (notice: Notice) => void,
): Promise<void> {
  const show = (share: number) => tell({ progress: { label: "Making the video", share } });
  show(0);
  try {
    const href = URL.createObjectURL(await makeVideo(show));
    create("a", { href, download: `${name}.mp4` }).click();
    setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MILLISECONDS);
  } catch (error) {
    if (!signal.aborted) {
      tell({ progress: { label: (error as Error).message, share: null } });
      await new Promise((resolve) => setTimeout(resolve, MESSAGE_MILLISECONDS));
    }
  }
  tell({ progress: null });
}
