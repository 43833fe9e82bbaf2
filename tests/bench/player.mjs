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

/** Runs in the page. The rate counts the page's refreshes, since a picture that is held is not drawn again. */
async function measure(longest) {
  const player = document.querySelector("manimgx-player");
  const next = (name) => new Promise((resolve) => player.addEventListener(name, resolve, { once: true }));
  const first = await firstFrame;
  if (player.readyState < 4) await next("canplaythrough");
  await player.play();
  const [began, draws] = [await new Promise(requestAnimationFrame), []];
  let [last, refreshes, drawn] = [began, 0, player.stats.framesDrawn];
  while (!player.ended && player.currentTime < longest) {
    last = await new Promise(requestAnimationFrame);
    refreshes += 1;
    const { framesDrawn, frameMilliseconds } = player.stats;
    if (framesDrawn > drawn) draws.push(frameMilliseconds);
    drawn = framesDrawn;
  }
  player.pause();
  const seeks = [];
  for (const share of [0.1, 0.9, 0.3, 0.7, 0.5, 0.2, 0.8, 0.4, 0.6]) {
    const asked = performance.now();
    player.currentTime = share * player.duration;
    await next("seeked");
    seeks.push(performance.now() - asked);
  }
  return { firstFrame: first, fps: (1000 * refreshes) / (last - began), draws, seeks };
}

function playing(width, renderer) {
  return async (scene) => {
    const [browser, server] = await Promise.all([launch({ webgpu: renderer === "gpu" }), site()]);
    try {
      manimgx("render", scene, "-o", join(server.folder, "film.take"));
      const page = await browser.newPage({ viewport: { width, height: (width * 9) / 16 } });
      await page.addInitScript(timeFirstFrame);
      const player = `<manimgx-player src="film.take" renderer="${renderer}" controls></manimgx-player>`;
      await page.goto(server.page(`<style>body { margin: 0 }</style>${player}`));
      const { draws, seeks, ...figures } = await page.evaluate(measure, LONGEST);
      return { ...figures, draw: median(draws), seek: median(seeks) };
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
    title: "A take in Chromium. On the GPU's rows, with a software adapter, only the page's time for a frame counts",
    entrants: {
      "ours-1080p": () => playing(1920, "cpu"),
      "ours-720p": () => playing(1280, "cpu"),
      gpu: () => playing(640, "gpu"),
    },
  },
  window: {
    title: "A save on screen in the playing window, under Xvfb",
    applies: (file) => /(explainer|warp)\.py$/.test(file),
    entrants: { ours: () => saving },
  },
};
