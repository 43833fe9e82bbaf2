// MP4s made in a page and by the command line, and what Chromium and ffmpeg make of them.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { output } from "../../scripts/lib/shell.mjs";
import { decode, launch, manimgx, pictureAt, pixels, recorded, site } from "./harness.mjs";

const BACKGROUND = [0x2a, 0x9d, 0x4b];
const SQUARE = [0xd1, 0x34, 0x5b];
const SCENES = `from manim import *
import wave

class Beeps(Scene):
    def construct(self):
        path = __file__ + ".wav"
        with wave.open(path, "wb") as out:
            out.setparams((1, 2, 48000, 0, "NONE", ""))
            out.writeframes((12000 * np.sin(TAU * 660 * np.arange(9600) / 48000)).astype("<i2").tobytes())
        self.camera.background_color = "#2A9D4B"
        self.add(Square(4, stroke_width=0).set_fill("#D1345B", 1))
        self.play(Dot(5 * LEFT).animate.shift(2 * UP))
        for gap in (1.8, 0.4):
            self.add_sound(path)
            self.wait(0.2 + gap)

class Shapes(Scene):
    def construct(self):
        self.camera.background_color = "#202040"
        self.add(Square(3, stroke_width=0).set_fill([BLUE, YELLOW, RED], 1).set_x(-4))
        self.add(Circle(1.5, color=GREEN, stroke_width=12).set_fill(RED, 0.5).set_stroke(WHITE, 30, background=True))
        self.add(Triangle(stroke_width=20, stroke_opacity=0.5).shift(4 * RIGHT), Arc(3, cap_style=CapStyleType.ROUND))
`;

let browser;
let server;
const at = (name) => join(server.folder, name);
const render = (...args) => manimgx("render", at("scenes.py"), ...args);

before(async () => {
  [browser, server] = await Promise.all([launch(), site()]);
  writeFileSync(at("scenes.py"), SCENES);
  render("Beeps", "-o", at("beeps.take"));
});
after(() => Promise.all([browser.close(), server.close()]));

async function open(t, body) {
  const page = await browser.newPage();
  t.after(() => page.close());
  await page.goto(server.page(body));
  return page;
}

async function openPlayer(t) {
  const player = (await open(t, '<manimgx-player src="beeps.take" width="320"></manimgx-player>')).locator(
    "manimgx-player",
  );
  await recorded(player);
  return player;
}

async function exported(player, name, options) {
  const address = await player.evaluate(async (element, options) => {
    const reader = new FileReader();
    reader.readAsDataURL(await element.export(options));
    return new Promise((resolve) => reader.addEventListener("load", () => resolve(reader.result)));
  }, options);
  writeFileSync(at(name), Buffer.from(address.replace("data:video/mp4;base64,", ""), "base64"));
}

function assertNear(found, expected, most) {
  const near = expected.every((value, index) => Math.abs(found[index] - value) <= most);
  assert.ok(near, `${found} is not within ${most} of ${expected}`);
}

async function assertMatchesPage(t, name) {
  const video = (await open(t, `<video src="${name}" width="320"></video>`)).locator("video");
  const duration = await video.evaluate((element) => {
    element.currentTime = 2.5;
    return new Promise((resolve) => element.addEventListener("seeked", () => resolve(element.duration)));
  });
  assertNear([duration], [3.6], 0.04);
  const picture = await pixels(video);
  assertNear(picture.at(0.95, 0.1), BACKGROUND, 3);
  assertNear(picture.at(0.5, 0.5), SQUARE, 3);
}

const ffmpeg = (...args) => output("ffmpeg", ["-v", "error", "-xerror", ...args], { encoding: "buffer" });

function assertBeeps(name) {
  const bytes = ffmpeg("-i", at(name), "-map", "0:a", "-ac", "1", "-f", "s8", "-");
  const loud = [...new Int8Array(bytes).entries()].filter(([, level]) => Math.abs(level) > 12).map(([n]) => n / 48000);
  assertNear(
    [loud[0], loud.findLast((time) => time < 2), loud.find((time) => time > 2), loud.at(-1)],
    [1, 1.2, 3, 3.2],
    0.002,
  );
}

/** The worst frame's PSNR against the lossless native video. */
function worstPsnr(name) {
  render("Beeps", "-o", at("lossless.mp4"), "-r", "854x480", "--fps", "30", "--crf", "0");
  const filter = "[0]fps=30[a];[1]fps=30[b];[a][b]psnr=stats_file=-";
  const lines = String(ffmpeg("-i", at(name), "-i", at("lossless.mp4"), "-lavfi", filter, "-an", "-f", "null", "-"));
  const frames = [...lines.matchAll(/psnr_y:(\S+)/g)].map(([, value]) => Number.parseFloat(value) || Infinity);
  assert.equal(frames.length, 109);
  return Math.min(...frames);
}

for (const size of ["854x480", "1920x1080"]) {
  test(`a native video at ${size} has the page's colours`, async (t) => {
    manimgx("render", at("beeps.take"), "-o", at(`${size}.mp4`), "-r", size, "--fps", "30");
    await assertMatchesPage(t, `${size}.mp4`);
  });
}

for (const encoder of ["x264", "webcodecs"]) {
  test(`a page exports with ${encoder}: frames, colours and sound`, async (t) => {
    await exported(await openPlayer(t), `${encoder}.mp4`, { encoder, width: 854, fps: 30 });
    await assertMatchesPage(t, `${encoder}.mp4`);
    assertBeeps(`${encoder}.mp4`);
    assert.ok(worstPsnr(`${encoder}.mp4`) > 40);
  });
}

test("an export loads on demand, tells its progress and can be cancelled", async (t) => {
  server.requests.length = 0;
  const player = await openPlayer(t);
  const asked = () => JSON.stringify(server.requests);
  assert.doesNotMatch(asked(), /export|x264/);
  const outcome = await player.evaluate(async (element) => {
    const shares = [];
    await element.export({ height: 90, onProgress: (share) => shares.push(share) });
    const stop = new AbortController();
    const failures = [{ signal: stop.signal, onProgress: () => stop.abort() }, { preset: "quick" }];
    return { shares, errors: await Promise.all(failures.map((options) => element.export(options).catch(String))) };
  });
  assert.match(asked(), /x264\.wasm/);
  assert.ok(outcome.shares.length > 10 && outcome.shares.at(-1) === 1);
  assert.deepEqual(
    outcome.shares,
    outcome.shares.toSorted((a, b) => a - b),
  );
  assert.match(outcome.errors[0], /AbortError/);
  assert.match(outcome.errors[1], /no preset "quick"/);
});

test("Chromium draws an SVG still as the renderer does", async (t) => {
  for (const name of ["still.svg", "still.png"]) render("Shapes", "-o", at(name), "-r", "640x360");
  const drawn = await pixels((await open(t, '<img src="still.svg" alt="">')).locator("img"));
  const truth = decode(readFileSync(at("still.png")));
  const errors = truth.data.map((level, index) => Math.abs(level - drawn.data[index]));
  // The two smooth their edges differently.
  assert.ok(errors.filter((error) => error > 3).length < errors.length / 100);
  assert.ok(errors.every((error) => error < 100));
});

test("an .html file plays from the disk, with workers to draw and to mix its sound", async (t) => {
  render("Beeps", "-o", at("a film.html"));
  const page = await browser.newPage();
  t.after(() => page.close());
  await page.goto(pathToFileURL(at("a film.html")).href);
  await recorded(page.locator("manimgx-player"));
  const picture = await pictureAt(page.locator("manimgx-player"), 0.5);
  assertNear(picture.at(0.4, 0.35), SQUARE, 1);
  await page.evaluate(
    () =>
      new Promise((heard) => {
        AudioBufferSourceNode.prototype.start = function () {
          if (this.buffer.getChannelData(0).some((sample) => sample > 0.05)) heard();
        };
        Object.assign(document.querySelector("manimgx-player"), { currentTime: 0 }).play();
      }),
  );
  assert.equal(page.workers().length, 2);
});

test("a presentation keeps markup as text, holds its captions' fonts, and takes keys at once", async (t) => {
  const markup = '</script><b id="loose">';
  const talk = (word) => `from manim import *
class Talk(Scene):
    def construct(self):
        self.add_subcaption("${word}", duration=2)
        self.wait()
        self.next_section('${markup}')
        self.add_subcaption('${markup}')
        self.wait()
Talk.__name__ = '${markup}'`;
  const page = await browser.newPage();
  t.after(() => page.close());
  const pictures = [];
  // Without their font, two words of one length would be the same row of boxes.
  for (const word of ["שלום", "עולם"]) {
    writeFileSync(at("talk.py"), talk(word));
    manimgx("render", at("talk.py"), "-o", at("talk.html"), "--slides");
    await page.goto(pathToFileURL(at("talk.html")).href);
    await recorded(page.locator("manimgx-player"));
    await page.keyboard.press("ArrowRight");
    await page.waitForFunction(() => document.querySelector("manimgx-player").currentTime === 1);
    const { data } = await pixels(page.locator("manimgx-player"));
    pictures.push(data.filter((level, index) => index % 4 === 0 && level > 250).length);
  }
  assert.notEqual(pictures[0], pictures[1]);
  assert.deepEqual([await page.title(), await page.locator("#loose").count()], [markup, 0]);
});
