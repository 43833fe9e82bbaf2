// Where takes come from: a download, or Python run in a worker.

import { direct, type Job } from "../../director-pyodide/worker/client.ts";
import { ERROR } from "./media.ts";
import type { Failure, Notice } from "./status.ts";

export interface Inlet {
  feed(bytes: Uint8Array): void;
  finish(): void;
  tell(notice: Notice): void;
  fail(failure: Failure, code: number): void;
  print(text: string): void;
}

export const isPython = (url: URL): boolean => /\.py$/i.test(url.pathname);

/** Undefined if it failed, which `inlet` has then been told. */
export async function request(url: URL, signal: AbortSignal, inlet: Inlet): Promise<Response | undefined> {
  const response = await fetch(url, { signal }).catch(() => undefined);
  if (response?.ok || signal.aborted) return signal.aborted ? undefined : response;
  const name = url.protocol.startsWith("http") ? url.pathname.split("/").at(-1) || url.href : "the film";
  const cause = response ? `the server answered ${response.status}` : "it is out of reach, or not open to this site";
  inlet.fail({ message: `Could not load ${name}: ${cause}.` }, ERROR.notSupported);
}

/** Hands on each piece as it comes, so that a film plays while it downloads. */
export async function download(response: Response, signal: AbortSignal, inlet: Inlet): Promise<void> {
  const reader = response.body?.getReader();
  let brokeOff = false;
  while (reader && !signal.aborted) {
    const piece = await reader.read().catch(() => undefined);
    brokeOff = !piece;
    if (!piece?.value || signal.aborted) break;
    inlet.feed(piece.value);
  }
  if (signal.aborted) return;
  if (brokeOff) inlet.fail({ message: "The download broke off before the film's end." }, ERROR.network);
  else inlet.finish();
}

export function record(job: Job, signal: AbortSignal, inlet: Inlet): void {
  let [loading, failed] = [false, false];
  const loaded = () => {
    if (loading) inlet.tell({ progress: null });
    loading = false;
  };
  const run = direct(job, {
    progress(label, share) {
      loading = true;
      inlet.tell({ progress: { label, share } });
    },
    scenes: (names, chosen) => inlet.tell({ scenes: { names, chosen } }),
    bytes(bytes) {
      loaded();
      inlet.feed(bytes);
    },
    print: (text) => inlet.print(text),
    error({ message, file, line, source }) {
      failed = true;
      inlet.fail({ message, file, line, source_line: source }, ERROR.decode);
    },
    done() {
      loaded();
      if (!failed) inlet.finish();
    },
  });
  signal.addEventListener("abort", () => {
    run.cancel();
    loaded();
  });
}
