// The player's sound, heard through a tap on what it sends to the speakers.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { filmSite, near, stage } from "./player-kit.mjs";

const served = await filmSite();
const beeps = (attributes = "") => `<manimgx-player src="beeps.take" width="160" ${attributes}></manimgx-player>`;

// Posts the context's time at which each sound starts and ends.
const TAP = `registerProcessor("tap", class extends AudioWorkletProcessor {
  last = null;
  process([[samples = new Float32Array(128)]]) {
    samples.forEach((sample, index) => {
      const time = currentTime + index / sampleRate;
      if (Math.abs(sample) > 0.05) {
        if (this.last === null) this.port.postMessage(time);
        this.last = time;
      } else if (this.last !== null && time - this.last > 0.01) {
        this.port.postMessage(this.last);
        this.last = null;
      }
    });
    return true;
  }
});`;
writeFileSync(join(served.folder, "tap.js"), TAP);

/** Runs in the page: `edges` gets the film's time at which each start and end of a sound was heard. */
function tap() {
  window.edges = [];
  const context = new AudioContext({ latencyHint: "playback" });
  window.AudioContext = new Proxy(AudioContext, { construct: () => context });
  window.tapped = context.audioWorklet.addModule("/tap.js").then(() => {
    const node = new AudioWorkletNode(context, "tap");
    node.connect(context.destination);
    Object.defineProperty(context, "destination", { value: node });
    node.port.onmessage = ({ data }) => {
      const { contextTime, performanceTime } = context.getOutputTimestamp();
      const heardIn = data - contextTime + (performanceTime - performance.now()) / 1000;
      edges.push(player.currentTime + heardIn);
    };
  });
}

test("beeps are heard with their moments, also after a seek", async (t) => {
  const { open, close } = await stage(served, { args: ["--autoplay-policy=no-user-gesture-required"] });
  const page = await open(t, beeps(), { before: tap });
  t.after(close);
  const edges = await page.evaluate(async () => {
    await tapped;
    player.currentTime = 0.4;
    await player.play();
    while (edges.length < 2 && !player.ended) await next("timeupdate");
    player.currentTime = 2.7;
    await next("ended");
    return edges;
  });
  assert.equal(edges.length, 4, `${edges}`);
  for (const [index, time] of [1, 1.2, 3, 3.2].entries()) near(edges[index], time, 0.02);
});

test("where autoplay may not sound, it plays muted, and play() is refused", async (t) => {
  const { open, close } = await stage(served, { args: ["--autoplay-policy=document-user-activation-required"] });
  // Playwright's own calls count as the viewer's gestures, so the page reports by itself.
  const script = `<script type="module">
    const [plain, auto] = document.querySelectorAll("manimgx-player");
    await new Promise((resolve) => auto.addEventListener("playing", resolve));
    console.log(auto.muted, await plain.play().then(() => "played", (error) => error.name));
  </script>`;
  const page = await open(t, "", { ready: false });
  t.after(close);
  const [message] = await Promise.all([
    page.waitForEvent("console", (message) => message.type() === "log"),
    page.goto(served.page(beeps() + beeps("autoplay") + script)),
  ]);
  assert.equal(message.text(), "true NotAllowedError");
});
