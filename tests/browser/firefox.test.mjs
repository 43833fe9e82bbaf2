// A smoke test in Firefox. The page checks itself and posts what it saw, so no driver is needed.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { test } from "node:test";
import { scratch } from "./harness.mjs";
import { filmSite } from "./player-kit.mjs";

/** Every address but loopback, which is never proxied, goes to the test's own server. */
const offline = (port) => ({
  "network.proxy.type": 1,
  "network.proxy.http": "127.0.0.1",
  "network.proxy.http_port": port,
  "network.proxy.ssl": "127.0.0.1",
  "network.proxy.ssl_port": port,
  "network.proxy.failover_direct": false,
  "network.proxy.allow_bypass": false,
  "network.dns.disabled": true,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "datareporting.policy.dataSubmissionEnabled": false,
  "termsofuse.bypassNotification": true,
});

async function watch() {
  const player = document.querySelector("manimgx-player");
  const next = (name) => new Promise((resolve) => player.addEventListener(name, resolve));
  await customElements.whenDefined("manimgx-player");
  await player.play();
  player.pause();
  player.currentTime = 2;
  await next("seeked");
  // The page's own copy of a worker's canvas follows the screen by a refresh.
  await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
  const context = new OffscreenCanvas(64, 36).getContext("2d");
  context.drawImage(player.shadowRoot.querySelector("canvas"), 0, 0, 64, 36);
  const at = (x, y) => [...context.getImageData(x, y, 1, 1).data];
  return { dot: at(32, 18), background: at(5, 5), play: player.shadowRoot.querySelector("button").ariaLabel };
}

test("a take plays and seeks in Firefox", { timeout: 120_000 }, async (t) => {
  let report;
  const reported = new Promise((resolve) => {
    report = resolve;
  });
  const served = await filmSite({
    "/report": (request, response) =>
      json(request)
        .then(report)
        .then(() => response.end()),
  });
  const address = served.page(`<manimgx-player src="clock.take" width="640" controls></manimgx-player>
    <script type="module">fetch("/report", { method: "POST", body: JSON.stringify(await (${watch})().catch(String)) })</script>`);
  const profile = scratch();
  const settings = Object.entries(offline(Number(new URL(served.url).port)));
  writeFileSync(
    join(profile, "user.js"),
    settings.map((pair) => `user_pref(${JSON.stringify(pair).slice(1, -1)});`).join("\n"),
  );
  const firefox = spawn("firefox", ["--headless", "--no-remote", "--profile", profile, address], { detached: true });
  for (const stream of [firefox.stdout, firefox.stderr]) stream.resume();
  // Its streams close only when its children, which write to the profile, have gone too.
  const gone = once(firefox, "close");
  // `firefox` may be a script that starts the browser, so the signal goes to its whole group.
  t.after(() => firefox.exitCode === null && process.kill(-firefox.pid, "SIGKILL") && gone);
  const seen = await Promise.race([reported, gone]);
  assert.deepEqual(seen, { dot: [255, 0, 0, 255], background: [0x10, 0x20, 0x40, 255], play: "Play" });
});
