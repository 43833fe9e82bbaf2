// A preview on a virtual X display, whose pixels can be read from a file.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { output, pythonSource } from "../../scripts/lib/shell.mjs";
import { scratch } from "./harness.mjs";

const PATIENCE = 30_000;

export async function stop(child) {
  if (child.kill("SIGINT")) await once(child, "exit");
}

export function startPreview(args, env = {}) {
  const options = { env: { ...process.env, PYTHONPATH: pythonSource, ...env }, stdio: ["ignore", "pipe", "ignore"] };
  return spawn("python", ["-m", "manimgx", "preview", ...args], options);
}

export async function startDisplay(width, height) {
  const folder = scratch();
  const args = [
    "-displayfd",
    "1",
    "-nolisten",
    "tcp",
    "-nocursor",
    "-screen",
    "0",
    `${width}x${height}x24`,
    "-fbdir",
    folder,
  ];
  const server = spawn("Xvfb", args, { stdio: ["ignore", "pipe", "ignore"] });
  const env = { DISPLAY: `:${Number(await once(server.stdout, "data"))}`, WAYLAND_DISPLAY: "" };
  /** Whether the screen's BGRA bytes came to pass `check`. */
  const until = async (check) => {
    for (const deadline = Date.now() + PATIENCE; Date.now() < deadline; await setTimeout(4)) {
      if (check(readFileSync(join(folder, "Xvfb_screen0")).subarray(-4 * width * height))) return true;
    }
    return false;
  };
  return { env, until, xdotool: (...words) => output("xdotool", words, { env }), close: () => stop(server) };
}
