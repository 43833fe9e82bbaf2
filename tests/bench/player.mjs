// Recorded takes in Chromium: the first frame, the frame rate, a frame's cost and a seek's. And a save in the window.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { startDisplay, startPreview, stop } from "../browser/display.mjs";
import { launch, manimgx, scratch, site } from "../browser/harness.mjs";
import { median } from "./report.mjs";

/** The longest that a film is played for, in seconds. */
const LONGEST = 20;

/** Runs in the page before the player does. The first frame is drawn before `loadeddata`, and seen a refresh later. */
function timeFirstFrame() {
  window.firstFrame = new Promise((resolve, reject) => {
    addEventListener("loadeddata", () => requestAnimationFrame(() => resolve(performance.now())), true);
    addEventListener("error", ({ message }) => reject(new Error(message)), true);
  });
}

/**
 * Runs in the page before the player does. A software adapter would take the machine, and hold the film to a frame or
 * two a second. So the page does all of a frame's work, but the adapter is not handed the finished commands, nor
 * asked to show the canvas. It passes for hardware, since the engine keeps deep 3D scenes from a software adapter.
 */
function idleTheAdapter() {
  Object.defineProperty(GPUAdapterInfo.prototype, "isFallbackAdapter", { value: false });
  const { submit } = GPUQueue.prototype;
  GPUQueue.prototype.submit = function () {
    submit.call(this, []);
  };
}

/** Runs in the page. The rate counts the page's refreshes, since a picture that is held is not drawn again. */
async function play(longest) {
  const player = document.querySelector("manimgx-player");
  const first = await firstFrame;
  if (player.readyState < 4) await new Promise((resolve) => player.addEventListener("canplaythrough", resolve));
  await player.play();
  const began = await new Promise(requestAnimationFrame);
  let [last, refreshes] = [began, 0];
  while (!player.ended && player.currentTime < longest) {
    last = await new Promise(requestAnimationFrame);
    refreshes += 1;
  }
  player.pause();
  return { firstFrame: first, fps: (1000 * refreshes) / (last - began), drawnBy: player.stats.renderer };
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

/** The processor time of each of the player's refreshes, from Chromium's trace: its drawing, controls and events. */
function frameCosts(trace) {
  const { traceEvents } = JSON.parse(trace);
  const calls = traceEvents.filter(
    ({ name, args }) => name === "FunctionCall" && args.data?.url?.endsWith("player.js"),
  );
  const holds = ({ ts, dur, tid }) => calls.some((call) => call.tid === tid && call.ts >= ts && call.ts <= ts + dur);
  return traceEvents
    .filter((event) => event.name === "FireAnimationFrame" && holds(event))
    .map(({ tdur }) => tdur / 1000);
}

function playing(width, renderer) {
  return async (scene) => {
    const [browser, server] = await Promise.all([launch({ webgpu: renderer === "gpu" }), site()]);
    try {
      manimgx("render", scene, "-o", join(server.folder, "film.take"));
      const page = await browser.newPage({ viewport: { width, height: (width * 9) / 16 } });
      await page.addInitScript(timeFirstFrame);
      if (renderer === "gpu") await page.addInitScript(idleTheAdapter);
      const player = `<manimgx-player src="film.take" renderer="${renderer}" controls></manimgx-player>`;
      const style = `body { margin: 0 } ${renderer === "gpu" ? "::part(canvas) { visibility: hidden }" : ""}`;
      await page.goto(server.page(`<style>${style}</style>${player}`));
      // Tracing would slow the page's start.
      await page.evaluate("firstFrame");
      await browser.startTracing(page, { categories: ["devtools.timeline"] });
      const { drawnBy, ...figures } = await page.evaluate(play, LONGEST);
      const draw = median(frameCosts(await browser.stopTracing()));
      if (drawnBy !== renderer) throw new Error(`The ${drawnBy} drew the film.`);
      return renderer === "gpu" ? { draw } : { ...figures, draw, seek: median(await page.evaluate(seekAbout)) };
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
    title: "A take in Chromium. The GPU's rows, at 1080p, have the page's time for a frame and leave out the adapter's",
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
