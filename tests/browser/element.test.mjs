// The element as a page's author meets it.

import assert from "node:assert/strict";
import { EventEmitter, once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { buildSync } from "esbuild";
import { brotliSize, decode, manimgx, root, web } from "./harness.mjs";
import { filmSite, near, seek, shot, stage, timeShown } from "./player-kit.mjs";

let stream;
const held = new EventEmitter();
const served = await filmSite({
  "/held": (_, response) => held.emit("request", () => response.end()),
  "/stream.take": (_, response) => {
    stream = response;
    response.writeHead(200, { "Content-Length": take.length }).write(take.subarray(0, -1));
  },
});
const take = readFileSync(join(served.folder, "clock.take"));
const { open, close } = await stage(served);
after(close);
const tag = (attributes) => `<manimgx-player ${attributes}></manimgx-player>`;
const clock = (attributes = "") => tag(`src="clock.take" width="640" ${attributes}`);

test("a page with a take loads at most 600 KB with brotli, and no Python", async (t) => {
  served.requests.length = 0;
  await open(t, clock("controls"));
  const loaded = served.requests.filter(({ path }) => path.startsWith("/web/")).map(({ path }) => path.slice(5));
  assert.deepEqual(loaded.sort(), ["engine_bg.wasm", "player.js", "worker.js"]);
  const size = loaded.reduce((sum, file) => sum + brotliSize(join(web, file)), 0);
  t.diagnostic(`${size} bytes`);
  assert.ok(size <= 600_000, `${size} bytes`);
});

test("the CPU's frames are the same bytes in WebAssembly as natively", async (t) => {
  const page = await open(t, tag('src="medley.take" width="640" renderer="cpu"'));
  for (const time of ["0.35", "0.7"]) {
    const still = join(served.folder, "medley.png");
    manimgx(
      "render",
      join(served.folder, "medley.take"),
      "-o",
      still,
      "-r",
      "640x360",
      "--at",
      time,
      "--renderer",
      "cpu",
    );
    await seek(page, Number(time));
    assert.ok((await shot(page)).data.equals(decode(readFileSync(still)).data), `at ${time} s`);
  }
});

test("it can be imported on a server", async () => {
  assert.equal(typeof (await import(pathToFileURL(join(web, "player.js")))).ManimgxPlayer, "function");
});

test("it needs only 'self' and 'wasm-unsafe-eval'", async (t) => {
  const strict = await filmSite(
    {},
    { headers: { "Content-Security-Policy": "default-src 'self' 'wasm-unsafe-eval'" } },
  );
  const before = () =>
    addEventListener("securitypolicyviolation", (event) => heard.push(`violation ${event.blockedURI}`));
  const page = await open(t, "", { ready: false, before });
  await page.goto(strict.page(clock("controls")));
  await page.getByRole("button", { name: "More" }).click();
  await seek(page, 1);
  near(timeShown(await shot(page)), 1);
  assert.doesNotMatch(await page.evaluate(() => heard.join()), /violation/);
});

test("the page goes on while a frame takes long", async (t) => {
  const page = await open(t, clock());
  await page.workers()[0].evaluate(() => {
    const { putImageData } = OffscreenCanvasRenderingContext2D.prototype;
    OffscreenCanvasRenderingContext2D.prototype.putImageData = function (...details) {
      // Blocks until the test answers.
      const request = new XMLHttpRequest();
      request.open("GET", "/held", false);
      request.send();
      putImageData.apply(this, details);
    };
  });
  const [[release]] = await Promise.all([
    once(held, "request"),
    page.evaluate(() => Reflect.set(player, "currentTime", 1)),
  ]);
  const stalled = await page.evaluate(() => {
    player.currentTime = 3;
    return [player.currentTime, player.seeking, player.stats.upToDate];
  });
  assert.deepEqual(stalled, [3, true, false]);
  held.on("request", (answer) => answer());
  release();
  near(timeShown(await shot(page)), 3);
});

test("a worker that fails says so in plain text", async (t) => {
  const page = await open(t, clock());
  await page.workers()[0].evaluate(() => {
    OffscreenCanvasRenderingContext2D.prototype.putImageData = () => {
      throw new Error("No memory");
    };
  });
  await page.evaluate(() => player.play().catch(() => undefined));
  await page.locator(".plain", { hasText: "could not run: No memory" }).waitFor();
});

test("where a page may have no worker, it draws by itself", async (t) => {
  const policy = "default-src 'self' 'wasm-unsafe-eval'; worker-src 'none'";
  const strict = await filmSite({}, { headers: { "Content-Security-Policy": policy } });
  const page = await open(t, "", { ready: false });
  await page.goto(strict.page(clock()));
  await page.getByRole("img").waitFor();
  await page.evaluate(() => heard.includes("canplaythrough") || next("canplaythrough").then(() => 0));
  await seek(page, 1);
  near(timeShown(await shot(page)), 1);
  assert.deepEqual(page.workers(), []);
});

test("a take past 512 MiB is refused by name", async (t) => {
  const page = await open(t, tag('width="640"'), { ready: false });
  const message = await page.evaluate(async (padding) => {
    const bytes = new Uint8Array(await (await fetch("clock.take")).arrayBuffer());
    player.feed(bytes.subarray(0, -1));
    await next("loadeddata");
    player.feed(new Uint8Array(padding));
    return player.error.message;
  }, 2 ** 29);
  assert.match(message, /536,?870,?912 bytes that a page can play/);
});

test("it is sized like a video, before its film and after", async (t) => {
  const tags = [tag('width="400" height="400"'), tag('style="height: 90px"'), tag(""), tag('width="2000"')];
  const page = await open(t, tags.join(""), { ready: false });
  const sizes = () =>
    page.$$eval("manimgx-player", (all) => all.map((each) => `${each.clientWidth}x${each.clientHeight}`));
  const expected = ["400x400", "160x90", "784x441", "784x441"];
  assert.deepEqual(await sizes(), expected);
  await page.$$eval("manimgx-player", (all) => all.map((each) => each.setAttribute("src", "clock.take")));
  await page.waitForFunction(() => heard.filter((name) => name === "canplaythrough").length === 4);
  assert.deepEqual(await sizes(), expected);
  assert.deepEqual((await shot(page)).at(0.5, 0.1), [255, 255, 255], "the film is not stretched");
});

test("a 404, another kind of file and a newer take each say so", async (t) => {
  writeFileSync(join(served.folder, "text.take"), "<!doctype html><p>Hello");
  writeFileSync(join(served.folder, "empty.take"), "");
  const newer = Buffer.from(take);
  newer[8] = 99;
  writeFileSync(join(served.folder, "newer.take"), newer);
  const page = await open(t, tag("controls"), { ready: false });
  const cases = { missing: /404/, text: /not a manimgx take/, empty: /not a manimgx take/, newer: /newer/ };
  for (const [name, message] of Object.entries(cases)) {
    const outcome = await page.evaluate(async (src) => {
      player.src = src;
      const [refusal] = await Promise.all([player.play().catch((error) => error.name), next("error")]);
      return [refusal, player.error.code];
    }, `${name}.take`);
    assert.deepEqual(outcome, ["NotSupportedError", 4]);
    assert.match(await page.getByRole("alert").textContent(), message);
    assert.ok(
      (await shot(page)).data.some((byte, index) => index % 4 === 0 && byte > 200),
      "the message is drawn",
    );
  }
});

test("an engine that cannot be loaded says so in plain text", async (t) => {
  const page = await open(t, "", { ready: false });
  await page.route("**/*.wasm", (route) => route.abort());
  await page.goto(served.page(clock()));
  await page.locator(".plain", { hasText: "could not run" }).waitFor();
  assert.equal(await page.evaluate(() => player.play().catch((error) => error.name)), "NotSupportedError");
});

test("it plays while it downloads, and keeps what came if the download breaks off", async (t) => {
  const page = await open(t, tag('src="stream.take" width="640"'), { ready: false });
  await page.evaluate(() => player.play());
  assert.equal(await page.evaluate(() => player.readyState), 3);
  stream.destroy();
  await page.waitForFunction(() => heard.includes("error"));
  assert.equal(await page.evaluate(() => player.error.code), 2);
  assert.ok(await page.evaluate(() => player.buffered.end(0) >= 3));
});

test("fed bytes play, keep the place, and survive a removal", async (t) => {
  const page = await open(t, tag('width="640"'), { ready: false });
  await page.evaluate(async () => {
    const bytes = new Uint8Array(await (await fetch("clock.take")).arrayBuffer());
    const element = player;
    element.currentTime = 1.5;
    for (let at = 0; at < bytes.length; at += 7) element.feed(bytes.subarray(at, at + 7));
    await next("canplaythrough");
    element.feed(bytes);
    await next("takechange");
    element.remove();
    await new Promise(setTimeout);
    document.body.append(element);
    await next("canplaythrough");
  });
  near(timeShown(await shot(page)), 1.5);
});

test("a poster shows until the film is played", async (t) => {
  const poster =
    "data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 16 9'><path fill='lime' d='M0 0h16v9H0'/></svg>";
  const page = await open(t, clock(`poster="${poster}"`));
  assert.deepEqual((await shot(page)).at(0.5, 0.1), [0, 255, 0]);
  await page.evaluate(() => player.play());
  assert.deepEqual((await shot(page)).at(0.5, 0.1), [0x10, 0x20, 0x40]);
});

test("a lazy player loads when it is near, and one out of sight draws nothing", async (t) => {
  served.requests.length = 0;
  const page = await open(t, `<div style="height: 3000px"></div>${clock('loading="lazy" autoplay loop')}`, {
    ready: false,
  });
  await page.waitForTimeout(200);
  assert.deepEqual(
    served.requests.filter(({ path }) => /wasm|take/.test(path)),
    [],
  );
  await page.evaluate(() => player.scrollIntoView());
  await page.waitForFunction(() => player.stats?.framesDrawn > 3);
  await page.evaluate(() => scrollTo(0, 0));
  await page.waitForTimeout(600);
  const drawn = await page.evaluate(() => player.stats.framesDrawn);
  await page.evaluate(() =>
    next("timeupdate")
      .then(() => next("timeupdate"))
      .then(() => 0),
  );
  assert.equal(await page.evaluate(() => player.stats.framesDrawn), drawn);
});

test("in a hidden tab the film ends on time without being drawn", async (t) => {
  const page = await open(t, clock());
  const drawn = await page.evaluate(async () => {
    Object.defineProperty(document, "hidden", { value: true, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
    const before = player.stats.framesDrawn;
    player.currentTime = 3.7;
    await Promise.all([player.play(), next("ended")]);
    const drawn = player.stats.framesDrawn - before;
    delete document.hidden;
    document.dispatchEvent(new Event("visibilitychange"));
    return drawn;
  });
  assert.equal(drawn, 0);
  near(timeShown(await shot(page)), 4);
});

/** Runs in the page and its worker: clocks stand until the page moves its own, and a frame comes when it is asked for. */
function simulateTime() {
  self.time = 0;
  performance.now = () => time;
  if (self.document) return;
  const soon = setTimeout;
  self.setTimeout = (callback) => soon(callback);
  // One frame for each word from the page, since a standing clock would otherwise be drawn without end.
  let asked;
  self.requestAnimationFrame = (callback) => {
    asked = callback;
    return 1;
  };
  addEventListener("message", ({ ports: [port] }) =>
    port?.addEventListener("message", ({ data }) => {
      if (data.now === self.heard) return;
      self.heard = data.now;
      setTimeout(() => asked?.(time));
    }),
  );
}

test("an hour of looping leaves memory flat", async (t) => {
  const film = tag('src="restless.take" width="160" controls loop');
  const page = await open(t, film, { ready: false, before: simulateTime, inWorkers: simulateTime });
  const session = await page.context().newCDPSession(page);
  await page.evaluate(() => player.play());
  const play = async (minutes) => {
    const stats = await page.evaluate(async (steps) => {
      for (let step = 0; step < steps; step += 1) {
        const { framesDrawn } = player.stats;
        // Not a divisor of the film's length, so that each lap shows other frames.
        time += 300;
        document.dispatchEvent(new Event("visibilitychange"));
        while (player.stats.framesDrawn === framesDrawn) await scheduler.postTask(() => {}, { priority: "background" });
      }
      return player.stats;
    }, minutes * 200);
    await session.send("HeapProfiler.collectGarbage");
    return {
      ...stats,
      ...(await session.send("Memory.getDOMCounters")),
      ...(await session.send("Runtime.getHeapUsage")),
    };
  };
  const [early, late] = [await play(10), await play(50)];
  assert.ok(late.framesDrawn >= 12_000, `${late.framesDrawn} frames`);
  near(await page.evaluate(() => player.currentTime), 3600 % 7);
  for (const count of ["memoryBytes", "nodes", "jsEventListeners", "usedSize"]) {
    assert.ok(late[count] <= 1.1 * early[count], `${count} grew from ${early[count]} to ${late[count]}`);
  }
});

test("autoplay gives way to reduced motion", async (t) => {
  const page = await open(t, clock("autoplay"), { reducedMotion: "reduce" });
  assert.equal(await page.evaluate(() => player.paused), true);
});

test("slides stop at each section", async (t) => {
  const page = await open(t, clock("slides"));
  await page.evaluate(() => Object.assign(player, { playbackRate: 8 }).focus());
  await page.keyboard.press("ArrowRight");
  await page.waitForFunction(() => heard.includes("pause"));
  assert.equal(await page.evaluate(() => player.currentTime), 1);
});

test("orbit pans and zooms, never traps a scroll, and a double click gives the camera back", async (t) => {
  const page = await open(t, `${clock("orbit")}<div style="height: 3000px"></div>`);
  await page.mouse.move(300, 100);
  await page.mouse.down();
  await page.mouse.move(390, 100, { steps: 3 });
  await page.mouse.up();
  near(timeShown(await shot(page)), 1);
  await page.mouse.dblclick(300, 100);
  near(timeShown(await shot(page)), 0);
  await page.mouse.wheel(0, 50);
  await page.waitForFunction(() => scrollY === 50);
});

test("custom properties colour the face", async (t) => {
  const page = await open(t, clock("controls"));
  await page.evaluate(() => document.body.style.setProperty("--manimgx-panel", "oklab(1 0 0)"));
  await page.waitForTimeout(150);
  assert.deepEqual((await shot(page)).at(0.5, 1 - 16 / 360), [255, 255, 255]);
});

test("axe finds no violation, the keyboard works the menu, and captions reach screen readers", async (t) => {
  const page = await open(t, `<h1>A film</h1>${clock('controls alt="A dot moves right"')}`);
  await seek(page, 2.5);
  assert.equal(await page.locator("[aria-live]").textContent(), "<b>Past</b> the middle");
  await page.getByRole("button", { name: "More" }).press("Enter");
  await page.evaluate(readFileSync(createRequire(import.meta.url).resolve("axe-core"), "utf8"));
  assert.deepEqual(await page.evaluate(async () => (await axe.run()).violations), []);
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  assert.equal(await page.evaluate(() => player.loop), true);
  assert.equal(await page.evaluate(() => player.shadowRoot.activeElement.ariaLabel), "More");
  await page.getByRole("slider", { name: "Seek" }).fill("1");
  assert.equal(await page.evaluate(() => player.currentTime), 1);
});

test("media-chrome's controls drive it", async (t) => {
  const stdin = { contents: 'import "media-chrome"', resolveDir: root };
  buildSync({ stdin, bundle: true, format: "esm", outfile: join(served.folder, "media-chrome.js") });
  const bar =
    "<media-play-button></media-play-button><media-mute-button></media-mute-button><media-time-range></media-time-range>";
  const controller = `<media-controller autohide="-1">${clock('slot="media"')}<media-control-bar>${bar}</media-control-bar></media-controller>`;
  const page = await open(t, `<script type="module" src="media-chrome.js"></script>${controller}`);
  await page.locator("media-time-range[mediaduration='4']").click();
  await page.locator("media-mute-button").click();
  near(timeShown(await shot(page)), 2, 0.1);
  await page.locator("media-play-button").click();
  await page.locator("media-play-button:not([mediapaused])").waitFor();
  assert.equal(await page.evaluate(() => player.muted), true);
});

test("thirty players work, and memory is flat after adding and removing them 20 times", async (t) => {
  const page = await open(t, "<style>manimgx-player { float: left }</style>", { ready: false });
  const round = () =>
    page.evaluate(async () => {
      const main = document.querySelector("main");
      const old = [...main.querySelectorAll("manimgx-player")];
      for (const each of old) each.remove();
      const made = Array.from({ length: 30 }, () => document.createElement("manimgx-player"));
      main.append(...made.map((each) => Object.assign(each, { src: "clock.take", width: 128, controls: true })));
      const loaded = (each) => new Promise((resolve) => each.addEventListener("loadeddata", resolve));
      await Promise.all(made.flatMap((each) => [each.play(), loaded(each)]));
      return { drew: made.filter((each) => each.stats.framesDrawn > 0).length, engine: made[0].stats.memoryBytes };
    });
  const session = await page.context().newCDPSession(page);
  const measure = async (rounds) => {
    let last;
    for (let count = 0; count < rounds; count += 1) last = await round();
    await page.waitForTimeout(50);
    for (const _ of [1, 2]) await session.send("HeapProfiler.collectGarbage");
    return {
      ...last,
      ...(await session.send("Memory.getDOMCounters")),
      ...(await session.send("Runtime.getHeapUsage")),
    };
  };
  // The heap holds compiled code too, which grows through the first rounds.
  const [early, late] = [await measure(20), await measure(20)];
  assert.equal(late.drew, 30);
  for (const count of ["engine", "nodes", "jsEventListeners", "usedSize"]) {
    assert.ok(late[count] <= 1.25 * early[count], `${count} grew from ${early[count]} to ${late[count]}`);
  }
});
