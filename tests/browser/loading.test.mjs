// What a page with Python source downloads, and from where.

import assert from "node:assert/strict";
import { readFileSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { test } from "node:test";
import { chromium } from "playwright-core";
import { cached, digest, readJson, write } from "../../scripts/lib/shell.mjs";
import {
  breakOff,
  brotliSize,
  launch,
  launchOptions,
  pictureAt,
  recorded,
  scratch,
  serve,
  site,
  snippets,
  squareScene,
  web,
} from "./harness.mjs";

const player = (source) => `<manimgx-player width="320"><script type="text/python">${source}</script></manimgx-player>`;
const showing = (mobject) => squareScene("RED").replace(/Square\(.*\)\)/, `${mobject})`);

/** Compressing Pyodide takes half a minute, so a file's size is kept by its content. */
async function compressed(file, quality) {
  const measure = (folder) => write(join(folder, "size"), String(brotliSize(file, quality)));
  const key = digest(readFileSync(file), String(quality));
  return readJson(join(await cached(`brotli-${basename(file)}`, key, measure), "size"));
}

/** A bound on the megabytes of `files`. Brotli's slow setting tightens it, small files first, while over `budget`. */
async function weigh(files, budget) {
  let total = 0;
  for (const file of files) total += await compressed(file, 9);
  for (const file of files.toSorted((a, b) => statSync(a).size - statSync(b).size)) {
    if (total > budget * 1e6) total += (await compressed(file, 11)) - (await compressed(file, 9));
  }
  return total / 1e6;
}

test("a cold page loads at most 12 MB, or 19 MB with formulas, and a second visit nothing", async (t) => {
  // A profile on disk, since a private one keeps no large file in its cache.
  const [browser, server] = [await chromium.launchPersistentContext(scratch(), await launchOptions()), await site()];
  t.after(() => browser.close().then(server.close));
  const page = await browser.newPage();
  const visit = async (source) => {
    server.requests.length = 0;
    await page.goto(server.page(player(source)));
    await recorded(page.locator("manimgx-player"));
    const sent = server.requests.filter(({ path, status }) => status === 200 && path.startsWith("/web/"));
    return sent.map(({ path }) => join(web, path.slice("/web/".length)));
  };
  const first = await visit(showing('Text("Hello").shift(np.random.rand() * UP)'));
  const further = await visit(showing('MathTex(r"\\frac{a}{b}")'));
  const [plain, formulas] = [await weigh(first, 12), await weigh([...first, ...further], 19)];
  t.diagnostic(`${plain.toFixed(2)} MB, and ${formulas.toFixed(2)} MB with formulas`);
  assert.ok(plain <= 12 && formulas <= 19, `${plain} MB and ${formulas} MB`);
  assert.deepEqual(await visit(showing('VGroup(Text("Again"), MathTex("x^2"))')), []);
});

test("one setting moves the assets to another origin", async (t) => {
  const [browser, server] = [await launch(), await site()];
  const elsewhere = await serve({ "/copy/": join(web, "assets") }, { headers: { "access-control-allow-origin": "*" } });
  t.after(() => browser.close().then(server.close).then(elsewhere.close));
  const script = snippets("packages/npm/README.md", "js")[0]
    .replace("@manimgx/player", "/web/player.js")
    .replace(/https:[^"]+/, `${elsewhere.url}/copy`);
  write(
    join(server.folder, "moved.html"),
    `${player(squareScene("PURE_RED"))}<script type="module">${script}</script>`,
  );
  const page = await browser.newPage();
  await page.goto(`${server.url}/moved.html`);
  assert.deepEqual((await pictureAt(page.locator("manimgx-player"), 0.5)).at(0.5, 0.5), [255, 0, 0]);
  assert.deepEqual(
    server.requests.filter(({ path }) => path.includes("/assets/")),
    [],
  );
});

test("an asset that is missing, cut short or broken off is named", async (t) => {
  const half = readFileSync(join(web, "assets/python/numpy.zip")).subarray(0, 1e5);
  const answers = [
    [(_, response) => response.writeHead(404).end(), /numpy\.zip answered 404/],
    [(_, response) => response.end(half), /numpy\.zip is not the file/],
    [(_, response) => breakOff(response, half), /numpy\.zip broke off/],
  ];
  const browser = await launch();
  t.after(() => browser.close());
  for (const [answer, message] of answers) {
    const [server, page] = [await site({ "/web/assets/python/numpy.zip": answer }), await browser.newPage()];
    t.after(server.close);
    await page.goto(server.page(player(squareScene("RED"))));
    await assert.rejects(recorded(page.locator("manimgx-player")), message);
  }
});
