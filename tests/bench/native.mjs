// The rows that run as processes. Every run is a fresh process, in an empty folder with empty caches.

import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { filesIn, output, pythonSource, tools } from "../../scripts/lib/shell.mjs";
import { copyScene, manimCe, published, publishedWheels } from "./peers.mjs";

const here = (file) => join(import.meta.dirname, file);
const python = join(tools, "bin/python");
const OURS = { python, module: "manim", path: pythonSource };
const publishedPeer = async () => ({ python: join(await published(), "python"), module: "manimgx", path: "" });

/** Calls `work` with a copy of the scene, its folder, and a way to run a program there that prints JSON last. */
function afresh(scene, { module, path, scale }, work) {
  const folder = mkdtempSync(join(tmpdir(), "manimgx-bench-"));
  const env = { PYTHONPATH: path, XDG_CACHE_HOME: join(folder, "cache"), MANIMGX_CACHE: join(folder, "cache") };
  const figures = (program, ...args) =>
    JSON.parse(output(program, args, { cwd: folder, env }).trim().split("\n").at(-1));
  try {
    return work(copyScene(scene, folder, { module, scale }), figures, folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** How like its own frames a video is, where `lossless` holds those frames. */
function ssim(video, lossless) {
  const filter = "[0]fps=60[a];[1]fps=60[b];[a][b]ssim";
  const args = ["-nostats", "-i", video, "-i", lossless, "-lavfi", filter, "-f", "null", "-"];
  return Number(spawnSync("ffmpeg", args, { encoding: "utf8" }).stderr.match(/All:([\d.]+)/)[1]);
}

/** `command(scene, folder)` writes one MP4 beneath the folder; with `lossless` added, it loses nothing. */
function toVideo(who, command, { extra = [], lossless, scale }) {
  return (scene, { first, options }) =>
    afresh(scene, { ...who, scale }, (copy, figures, folder) => {
      const render = (name, more) => {
        const place = join(folder, name);
        mkdirSync(place);
        const cost = figures(python, here("launch.py"), ...command(copy, place), ...more);
        const video = filesIn(place).find((file) => file.endsWith(".mp4") && !file.includes("partial"));
        return { cost, video: join(place, video) };
      };
      const { cost, video } = render("timed", extra);
      const likeness =
        first && options.ssim && lossless ? { ssim: ssim(video, render("lossless", lossless).video) } : {};
      return { ...cost, bytes: statSync(video).size, ...likeness };
    });
}

const LOSSLESS = ["--preset", "ultrafast", "--crf", "0"];
// A large picture's fixed cost would hide the costs that grow.
const SMALL = ["-r", "854x480"];
const render =
  (program, ...more) =>
  (scene, folder) => [...program, "render", scene, "-o", join(folder, "film.mp4"), ...more];
const ourRender = ({ renderer }) => render([python, "-m", "manimgx"], "--renderer", renderer);

const probe =
  (row, name, who, ...more) =>
  (scene) =>
    afresh(scene, who, (copy, figures) => figures(who.python, here("probe.py"), row, name, copy, ...more));

const inPyodide = (module, wheels) => (scene) =>
  afresh(scene, { module, path: "" }, (copy, figures) => ({
    seconds: figures("node", here("pyodide.mjs"), copy, ...wheels).seconds,
  }));

/** Each row's entrants are made only when asked for, since a peer may first have to be installed. */
export const NATIVE_ROWS = {
  mp4: {
    title: "Launch to MP4, 1920×1080 at 60 fps",
    against: ["ce"],
    entrants: {
      ours: (options) => toVideo(OURS, ourRender(options), { lossless: LOSSLESS }),
      "ours-medium": (options) =>
        toVideo(OURS, ourRender(options), { extra: ["--preset", "medium", "--crf", "23"], lossless: LOSSLESS }),
      async ce() {
        const manim = [join(await manimCe(), "manim"), "render", "-qh", "--disable_caching", "--progress_bar", "none"];
        const lossless = ["--encoder-option", "crf=0", "--encoder-option", "preset=ultrafast"];
        return toVideo({ path: "" }, (scene, folder) => [...manim, "--media_dir", folder, scene], { lossless });
      },
      published: async () =>
        toVideo(await publishedPeer(), render([join(await published(), "manimgx")]), { lossless: LOSSLESS }),
    },
  },
  take: {
    title: "Scene to take, natively",
    against: ["published"],
    entrants: {
      ours: () => probe("take", "ours", OURS),
      published: async () => probe("take", "published", await publishedPeer()),
    },
  },
  pyodide: {
    title: "Scene to take, in Pyodide under Node",
    against: ["published"],
    entrants: {
      ours: () => inPyodide("manim", []),
      published: async () => inPyodide("manimgx", await publishedWheels()),
    },
  },
  frame: {
    title: "A 1920×1080 frame, read back: the median of 30 across the film",
    against: ["published"],
    entrants: {
      ours: ({ renderer }) => probe("frame", "ours", OURS, renderer),
      published: async () => probe("frame", "published", await publishedPeer()),
    },
  },
  growth: {
    title: "Launch to MP4 at 854×480, and scene to take, at a scene's own size and at ten times that",
    applies: (scene) => readFileSync(scene, "utf8").includes("SCALE = 1"),
    entrants: {
      ours: (options) => toVideo(OURS, ourRender(options), { extra: SMALL }),
      "ours-tenfold": (options) => toVideo(OURS, ourRender(options), { extra: SMALL, scale: 10 }),
      take: () => probe("take", "ours", OURS),
      "take-tenfold": () => probe("take", "ours", { ...OURS, scale: 10 }),
    },
    ratios: [
      ["ours-tenfold", "ours"],
      ["take-tenfold", "take"],
    ],
  },
};
