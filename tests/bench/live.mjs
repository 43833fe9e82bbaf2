// Live Python in Chromium: how soon a scene's first frame shows, and how soon an edit does.

import { readFileSync } from "node:fs";
import { launch, site } from "../browser/harness.mjs";
import { median } from "./report.mjs";

/** Runs in the page. The worker reports that it is starting manimgx once Pyodide and numpy are ready. */
async function measure(source) {
  let ready;
  globalThis.Worker = class extends Worker {
    constructor(...details) {
      super(...details);
      this.addEventListener("message", ({ data }) => {
        if (data[1] === "Starting manimgx") ready = performance.now();
      });
    }
  };
  const player = document.querySelector("manimgx-player");
  const next = (name) =>
    new Promise((resolve, reject) => {
      player.addEventListener(name, () => resolve(performance.now()), { once: true });
      player.addEventListener("error", ({ message }) => reject(new Error(message)));
    });
  const show = async (text) => {
    const [shown, whole, begun] = [next("takechange"), next("canplaythrough"), performance.now()];
    player.source = text;
    await whole;
    return { begun, shown: await shown };
  };
  const first = await show(source);
  const sought = next("seeked");
  player.currentTime = player.duration / 2;
  await sought;
  const edits = [];
  for (const edit of [1, 2, 3]) {
    const { begun, shown } = await show(`${source}\n# ${edit}\n`);
    edits.push(shown - begun);
  }
  return { start: ready - first.begun, firstFrame: first.shown - ready, edits };
}

async function live(scene) {
  const [browser, server] = await Promise.all([launch(), site()]);
  try {
    const page = await browser.newPage();
    await page.goto(server.page('<manimgx-player width="1280"></manimgx-player>'));
    const { edits, ...figures } = await page.evaluate(measure, readFileSync(scene, "utf8"));
    return { ...figures, edit: median(edits) };
  } finally {
    await browser.close();
    server.close();
  }
}

export const LIVE_ROWS = {
  live: {
    title: "Live Python: the first frame after Pyodide and numpy are ready, and an edit shown halfway through",
    entrants: { ours: () => live },
  },
};
