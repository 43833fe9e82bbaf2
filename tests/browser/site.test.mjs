// The example site, as `npm start` serves it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";
import { deflateRawSync } from "node:zlib";
import axe from "axe-core";
import { site } from "../../scripts/lib/site.mjs";
import { decode, launch, manimgx, pictureAt, recorded, root, scratch, serve, squareScene } from "./harness.mjs";

let server;
before(async () => {
  server = await serve({ "/": site });
});
after(() => server.close());

/** The share of pixels in which two pictures are more than `levels` apart. */
function apart(a, b, levels) {
  let count = 0;
  for (let at = 0; at < a.data.length; at += 4) {
    if ([0, 1, 2].some((channel) => Math.abs(a.data[at + channel] - b.data[at + channel]) > levels)) count++;
  }
  return (4 * count) / a.data.length;
}

const references = new Map();

/** A benchmark's last frame, from the command line. */
function reference(name) {
  if (!references.has(name)) {
    const [scene, picture] = [join(root, `tests/bench/scenes/${name}.py`), join(scratch(), "end.png")];
    manimgx("render", scene, "-o", picture, "-r", "480x270", "--at", "end", "--renderer", "cpu");
    references.set(name, decode(readFileSync(picture)));
  }
  return references.get(name);
}

for (const renderer of ["cpu", "gpu"]) {
  test(`warp and swarm play from a take and from source, on the ${renderer}`, async (t) => {
    const browser = await launch({ webgpu: renderer === "gpu" });
    t.after(() => browser.close());
    const page = await browser.newPage();
    await page.goto(`${server.url}/gallery.html`);
    await page.addStyleTag({ content: ".card:not(#warp, #swarm) { display: none }" });
    for (const name of ["warp", "swarm"]) {
      const player = page.locator(`#${name} manimgx-player`);
      await player.evaluate((element, renderer) => {
        Object.assign(element, { renderer, controls: false });
        element.style = "position: fixed; top: 0; left: 0; z-index: 1; width: 480px; border-radius: 0";
      }, renderer);
      const check = async (origin) => {
        const drawsWith = ([element, name]) => element.stats?.renderer === name;
        await page.waitForFunction(drawsWith, [await player.elementHandle(), renderer]);
        const picture = await pictureAt(player, 1);
        assert.equal(await player.evaluate((element) => element.stats.renderer), renderer);
        assert.ok(apart(picture, { data: new Uint8Array(picture.data.length) }, 32) > 0.02, `${name} is not blank`);
        assert.ok(apart(picture, reference(name), 2) < 0.002, `${name} from ${origin} is as the command line draws it`);
      };
      await check("its take");
      const changed = player.evaluate(
        (element) => new Promise((shown) => element.addEventListener("takechange", () => shown())),
      );
      await page.locator(`#${name} .live`).dispatchEvent("click");
      await changed;
      await check("source");
      await player.evaluate((element) => element.remove());
    }
  });
}

describe("the pages", () => {
  let browser;
  before(async () => {
    browser = await launch();
  });
  after(() => browser.close());

  test("fit a phone, and axe finds nothing", async () => {
    const page = await browser.newPage({ viewport: { width: 360, height: 740 }, reducedMotion: "reduce" });
    for (const name of ["index", "gallery", "playground", "renderers"]) {
      await page.goto(`${server.url}/${name}.html`);
      await recorded(page.locator("manimgx-player").first());
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360, name);
      const rows = await page.$$eval("nav a", (links) => new Set(links.map((link) => link.offsetTop)).size);
      assert.equal(rows, 1, "the links to the pages share a row");
      await page.evaluate(axe.source);
      const { violations } = await page.evaluate(() => globalThis.axe.run());
      assert.deepEqual(
        violations.map(({ id, nodes }) => `${name}: ${id} at ${nodes[0].target}`),
        [],
      );
    }
    await page.close();
  });

  test("the playground runs what is typed, marks an error, and shares a link that waits to be run", async () => {
    const page = await browser.newPage();
    await page.goto(`${server.url}/playground.html`);
    const player = page.locator("manimgx-player");
    const type = async (source) => {
      await page.locator(".cm-content").click();
      await page.keyboard.press("ControlOrMeta+a");
      await page.keyboard.insertText(source);
    };
    await type(squareScene("MAUVISH"));
    assert.match((await page.locator(".cm-lintRange-error").first().locator("..").textContent()) ?? "", /MAUVISH/);
    await type(squareScene("PURE_BLUE", { before: 'print("<b>é</b>")' }));
    await page.getByRole("log").getByText("<b>é</b>").waitFor();
    await page.getByRole("button", { name: "Copy link" }).click();
    const link = page.url();

    await page.goto("about:blank");
    await page.goto(link);
    await page.getByText("Read it, then press Run").waitFor();
    assert.equal(await player.evaluate((element) => element.source), "");
    await page.getByRole("button", { name: "Run", exact: true }).click();
    assert.deepEqual((await pictureAt(player, 0.5)).at(0.42, 0.35), [0, 0, 255]);

    await page.goto(
      `${server.url}/playground.html#code=${deflateRawSync(Buffer.alloc(5e6, "#")).toString("base64url")}`,
    );
    await page.getByText("more than a megabyte").waitFor();
    await page.close();
  });
});
