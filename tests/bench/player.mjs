// Recorded takes in Chromium: the first frame, the frame rate, a frame's cost and a seek's. And a save in the window.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { startDisplay, startPreview, stop } from "../browser/display.mjs";
import { beforeWorkers, launch, manimgx, scratch, site } from "../browser/harness.mjs";
import { median } from "./report.mjs";

/** The longest that a film is played for, in seconds. */
const LONGEST = 20;

const sum = (values) => values.reduce((total, value) => total + value, 0);

/** Runs in the page before the player does. The first frame is drawn before `loadeddata`, and seen a refresh later. */
function timeFirstFrame() {
  window.firstFrame = new Promise((resolve, reject) => {
    addEventListener("loadeddata", () => requestAnimationFrame(() => resolve(performance.now())), true);
    addEventListener("error", ({ message }) => reject(new Error(message)), true);
  });
}

/**
 * Runs in the worker before the player does. A software adapter would take the machine, and hold the film to a frame or
 * two a second. So the worker does all of a frame's work, but the adapter is not handed the finished commands, nor
 * asked to show the canvas. It passes for hardware, since the engine keeps deep 3D scenes from a software adapter.
 */
function idleTheAdapter() {
  Object.defineProperty(GPUAdapterInfo.prototype, "isFallbackAdapter", { value: false });
  const { submit } = GPUQueue.prototype;
  GPUQueue.prototype.submit = function () {
    submit.call(this, []);
  };
}

/** Runs in the page. */
async function play(longest) {
  const player = document.querySelector("manimgx-player");
  const first = await firstFrame;
  if (player.readyState < 4) await new Promise((resolve) => player.addEventListener("canplaythrough", resolve));
  await player.play();
  while (!player.ended && player.currentTime < longest) await new Promise((resolve) => setTimeout(resolve, 250));
  player.pause();
  return { firstFrame: first, drawnBy: player.stats.renderer };
}

/** Runs in the page. */
async function seekAbout() {
  const [player, seeks] = [document.querySelector("manimgx-player"), []];
  for (const share of [0.1, 0.9, 0.3, 0.7, 0.5, 0.2, 0.8, 0.4, 0.6]) {
    const asked = performance.now();
    player.currentTime = share * player.duration;
    await new Promise((resolve) => player.addEventListener("seeked", resolve, { once: true }));
    seeks.push(performance.now() - asked);
  }
  return seeks;
}

/**
 * From Chromium's trace: the processor time of all tasks of each thread, from one frame to the next, and the rate.
 * A picture that is held is not drawn again, so only frames that ask at once for another are counted.
 */
function frameCosts(trace) {
  const events = JSON.parse(trace).traceEvents.sort((a, b) => a.ts - b.ts);
  const named = (wanted) => events.filter(({ name }) => name === wanted);
  const threadOf = (file) => named("FunctionCall").find(({ args }) => args.data?.url?.endsWith(file)).tid;
  const [page, worker] = ["player.js", "worker.js"].map(threadOf);
  const on = (thread, name) => named(name).filter(({ tid }) => tid === thread);
  const between = (list, from, to) => list.filter(({ ts }) => ts >= from && ts < to);
  const [frames, requests] = [on(worker, "FireAnimationFrame"), on(worker, "RequestAnimationFrame")];
  const spans = frames
    .slice(0, -1)
    .flatMap(({ ts, dur }, index) => (between(requests, ts, ts + dur).length ? [[ts, frames[index + 1].ts]] : []));
  const costs = (thread) => {
    const tasks = on(thread, "RunTask");
    return spans.map((span) => sum(between(tasks, ...span).map(({ tdur = 0 }) => tdur)) / 1000);
  };
  const fps = (1e6 * spans.length) / sum(spans.map(([from, to]) => to - from));
  return { fps, draw: median(costs(page)), meanDraw: sum(costs(page)) / spans.length, paint: median(costs(worker)) };
}

function playing(width, renderer) {
  return async (scene) => {
    const [browser, server] = await Promise.all([launch({ webgpu: renderer === "gpu" }), site()]);
    try {
      manimgx("render", scene, "-o", join(server.folder, "film.take"));
      const page = await browser.newPage({ viewport: { width, height: (width * 9) / 16 } });
      await page.addInitScript(timeFirstFrame);
      if (renderer === "gpu") await beforeWorkers(page, idleTheAdapter);
      const player = `<manimgx-player src="film.take" renderer="${renderer}" controls></manimgx-player>`;
      const style = `body { margin: 0 } ${renderer === "gpu" ? "::part(canvas) { visibility: hidden }" : ""}`;
      await page.goto(server.page(`<style>${style}</style>${player}`));
      // Tracing would slow the page's start.
      await page.evaluate("firstFrame");
      await browser.startTracing(page, { categories: ["devtools.timeline", "disabled-by-default-devtools.timeline"] });
      const { drawnBy, ...figures } = await page.evaluate(play, LONGEST);
      const { fps, ...costs } = frameCosts(await browser.stopTracing());
      if (drawnBy !== renderer) throw new Error(`The ${drawnBy} drew the film.`);
      return renderer === "gpu" ? costs : { ...figures, ...costs, fps, seek: median(await page.evaluate(seekAbout)) };
    } finally {
      await browser.close();
      server.close();
    }
  };
}

/** Each save gives the scene another background, which is looked for in the display's corner. */
async function saving(scene) {
  const file = join(scratch(), "scene.py");
  const save = (level) => {
    const background = `from manim import config\nconfig.background_color = "#0000${level.toString(16)}"`;
    writeFileSync(file, `${readFileSync(scene, "utf8")}\n${background}\n`);
  };
  const display = await startDisplay(1280, 720);
  save(0x20);
  const preview = startPreview([file], display.env);
  try {
    const edits = [];
    for (const level of [0x20, 0x30, 0x40, 0x50]) {
      const saved = performance.now();
      if (level > 0x20) save(level);
      if (!(await display.until((bgra) => bgra[0] === level))) throw new Error("The save was not shown.");
      edits.push(performance.now() - saved);
      await setTimeout(1000);
    }
    return { edit: median(edits.slice(1)) };
  } finally {
    await stop(preview);
    await display.close();
  }
}

export const PLAYER_ROWS = {
  player: {
    title: "A take in Chromium. The GPU's rows, at 1080p, leave out the adapter's time",
    entrants: {
      "ours-1080p": () => playing(1920, "cpu"),
      "ours-720p": () => playing(1280, "cpu"),
      gpu: () => playing(1920, "gpu"),
    },
  },
  window: {
    title: "A save on screen in the playing window, under Xvfb",
    applies: (file) => /(explainer|warp)\.py$/.test(file),
    entrants: { ours: () => saving },
  },
};
