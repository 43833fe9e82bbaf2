// What the player's tests share: a site with the films of films.py, and ways to watch a player.

import assert from "node:assert/strict";
import { join } from "node:path";
import { after } from "node:test";
import { output, pythonSource } from "../../scripts/lib/shell.mjs";
import { beforeWorkers, launch, pixels, site } from "./harness.mjs";

const EVENTS = `loadstart loadedmetadata loadeddata canplay canplaythrough play playing waiting pause ended seeking
  seeked volumechange ratechange durationchange emptied error sectionchange takechange`.split(/\s+/);

export async function filmSite(routes, options) {
  const served = await site(routes, options);
  output("python", [join(import.meta.dirname, "films.py"), served.folder], { env: { PYTHONPATH: pythonSource } });
  after(served.close);
  return served;
}

/** Runs in the page: `heard` lists the players' events, and `next(name)` waits for one. */
function listen(names) {
  window.heard = [];
  for (const name of names)
    addEventListener(name, (event) => event.target.localName === "manimgx-player" && heard.push(name), true);
  window.next = (name) => new Promise((resolve) => addEventListener(name, resolve, { capture: true, once: true }));
  Object.defineProperty(window, "player", { get: () => document.querySelector("manimgx-player") });
}

/** A browser whose `open(body)` gives a page that fails the test if it throws. */
export async function stage(served, options) {
  const browser = await launch(options);
  const open = async (t, body, { ready = true, before, inWorkers, ...context } = {}) => {
    const page = await browser.newPage({ viewport: { width: 800, height: 600 }, ...context });
    const thrown = [];
    page.on("pageerror", (error) => thrown.push(error));
    t.after(async () => {
      await page.close();
      assert.deepEqual(thrown, []);
    });
    await page.addInitScript(listen, EVENTS);
    if (before) await page.addInitScript(before);
    if (inWorkers) await beforeWorkers(page, inWorkers);
    await page.goto(served.page(body));
    if (ready) await page.waitForFunction(() => heard.includes("canplaythrough"));
    return page;
  };
  return { open, close: () => browser.close() };
}

export const shot = (page) => pixels(page.locator("manimgx-player").first());

export function seek(page, seconds) {
  return page.evaluate(async (time) => {
    player.currentTime = time;
    await next("seeked");
  }, seconds);
}

/** The time that a picture of clock.take shows, read off its red dot. */
export function timeShown({ width, height, data }) {
  const row = Math.floor(height / 2) * width;
  const red = [...Array(width).keys()].filter((x) => data[4 * (row + x)] > 200 && data[4 * (row + x) + 1] < 60);
  const x = (((red[0] + red.at(-1) + 1) / 2 / width - 0.5) * 128) / 9;
  return (x + 4) / 2;
}

export function near(actual, expected, tolerance = 0.03) {
  assert.ok(Math.abs(actual - expected) <= tolerance, `${actual} is not within ${tolerance} of ${expected}`);
}
