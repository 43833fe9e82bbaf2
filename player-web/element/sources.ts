// Where takes come from: a download, or Python run in a worker.

import { direct, type Job } from "../../director-pyodide/worker/client.ts";
import type { Intake } from "./intake.ts";
import { ERROR } from "./status.ts";

const BROKE_OFF = { message: "The download broke off before its end." };

const pathOf = (address: string): string => address.split(/[?#]/, 1)[0] ?? "";

export const isPython = (address: string): boolean => /\.py$/i.test(pathOf(address));

/** Undefined if it was cut off or failed, which `intake` has then been told. */
async function request(address: string, signal: AbortSignal, intake: Intake): Promise<Response | undefined> {
  const response = await fetch(address, { signal }).catch(() => undefined);
  if (signal.aborted) return;
  if (response?.ok) return response;
  const name = (address.startsWith("http") && pathOf(address).split("/").at(-1)) || "the film";
  const cause = response ? `the server answered ${response.status}` : "it is out of reach, or not open to this site";
  intake.fail({ message: `Could not load ${name}: ${cause}.` }, ERROR.notSupported);
}

export async function downloadText(address: string, signal: AbortSignal, intake: Intake): Promise<string | undefined> {
  const response = await request(address, signal, intake);
  const text = await response?.text().catch(() => undefined);
  if (signal.aborted) return;
  if (response && text === undefined) intake.fail(BROKE_OFF, ERROR.network);
  return text;
}

/** Hands on each piece as it comes, so that a film plays while it downloads. */
export async function download(address: string, signal: AbortSignal, intake: Intake): Promise<void> {
  const response = await request(address, signal, intake);
  const reader = response && (response.body ?? new Blob().stream()).getReader();
  while (reader) {
    const piece = await reader.read().catch(() => undefined);
    if (signal.aborted) return;
    if (!piece) return intake.fail(BROKE_OFF, ERROR.network);
    if (piece.done) return intake.finish();
    intake.feed(piece.value);
  }
}

export function record(job: Job, signal: AbortSignal, intake: Intake, print: (text: string) => void): void {
  let [loading, failed] = [false, false];
  const loaded = () => {
    if (loading) intake.tell({ progress: null });
    loading = false;
  };
  const run = direct(job, {
    progress(label, share) {
      loading = true;
      intake.tell({ progress: { label, share } });
    },
    scenes: (names, chosen) => intake.tell({ scenes: { names, chosen } }),
    bytes(bytes) {
      loaded();
      intake.feed(bytes);
    },
    print,
    error({ message, file, line, source }) {
      failed = true;
      intake.fail({ message, file, line, source_line: source }, ERROR.decode);
    },
    done() {
      loaded();
      if (!failed) intake.finish();
    },
  });
  signal.addEventListener("abort", () => {
    run.cancel();
    loaded();
  });
}
