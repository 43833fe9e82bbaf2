// Live Python in Chromium: how soon a scene's first frame shows, and how soon an edit or a slider's move does.

import { readFileSync } from "node:fs";
import { launch, site } from "../browser/harness.mjs";
import { median } from "./report.mjs";

/** Runs in the page. The worker reports that it is starting manimgx once Pyodide and numpy are ready. */
async function measure([source, withSlider]) {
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
  // The take is drawn before `takechange`, and seen by the next refresh.
  const drawn = () => new Promise((resolve) => requestAnimationFrame(() => resolve(performance.now())));
  const show = async (change) => {
    const [shown, whole, begun] = [next("takechange").then(drawn), next("canplaythrough"), performance.now()];
    change();
    await whole;
    return { begun, shown: await shown };
  };
  const lag = async (change) => show(change).then(({ begun, shown }) => shown - begun);
  const write = (text) => () => Object.assign(player, { source: text });
  const first = await show(write(source));
  const sought = next("seeked");
  player.currentTime = player.duration / 2;
  await sought;
  const [edits, slides, pictures] = [[], [], new Set()];
  for (const edit of [1, 2, 3]) edits.push(await lag(write(`${source}\n# ${edit}\n`)));
  await show(write(withSlider));
  const slider = player.shadowRoot.querySelector("details input");
  for (const value of [10, 20, 30, 40, 50]) {
    slides.push(await lag(() => Object.assign(slider, { value }).dispatchEvent(new Event("input"))));
    const picture = player.shadowRoot.querySelector("canvas").toDataURL();
    if (pictures.size === pictures.add(picture).size) throw new Error("The slider's move was not shown.");
  }
  return { start: ready - first.begun, firstFrame: first.shown - ready, edits, slides };
}

/** The scene with a parameter for its background, so that each move changes every pixel. */
function addSlider(source) {
  const construct = /^ {4}def construct\(self\):$/m;
  const paint = "        self.camera.background_color = ManimColor((0, 0, self.shade))";
  const declared = source.replace(construct, `    shade = Number(0, min=0, max=255, step=1)\n\n$&\n${paint}`);
  return `from manimgx.parameters import Number\n${declared}`;
}

async function live(scene) {
  const [browser, server] = await Promise.all([launch(), site()]);
  try {
    const page = await browser.newPage();
    await page.goto(server.page('<manimgx-player width="1280" controls></manimgx-player>'));
    const source = readFileSync(scene, "utf8");
    const { edits, slides, ...figures } = await page.evaluate(measure, [source, addSlider(source)]);
    return { ...figures, edit: median(edits), slider: median(slides) };
  } finally {
    await browser.close();
    server.close();
  }
}

export const LIVE_ROWS = {
  live: {
    title: "Live Python: the first frame after Pyodide and numpy are ready, then an edit and a slider, halfway through",
    entrants: { ours: () => live },
  },
};
