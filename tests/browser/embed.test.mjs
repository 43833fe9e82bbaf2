// Films in other people's pages: Sphinx, MkDocs, an exported notebook and JupyterLite, from the wheels.

import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { nativeWheel } from "../../scripts/lib/packages.mjs";
import { output, tools } from "../../scripts/lib/shell.mjs";
import { site } from "../../scripts/lib/site.mjs";
import { launch, pictureAt, pixels, recorded, scratch, serve, snippets, squareScene, writeFiles } from "./harness.mjs";

const MARKUP = `</script><b id="loose">*é*</b>`;
const SCENE = `${squareScene("PURE_BLUE")}        self.next_section('${MARKUP}')
        self.add_subcaption('${MARKUP} Привет')
        self.wait()
`;

const manual = (language) => snippets("docs/notebooks-and-docs-sites.md", language);
const [MAGIC, INSTALL, CONF] = manual("python");

// An environment that sees the build tools' Sphinx, MkDocs and Jupyter.
const environment = scratch();
const python = (cwd, ...command) =>
  output(join(environment, "bin/python"), ["-m", ...command], { cwd, env: { PYTHONPATH: "" } });

let browser;
before(async () => {
  output("python", ["-m", "venv", "--system-site-packages", "--without-pip", environment]);
  python(environment, "pip", "install", "--no-index", nativeWheel());
  const templates = "share/jupyter/nbconvert";
  cpSync(join(tools, templates), join(environment, templates), { recursive: true });
  browser = await launch();
});
after(() => browser.close());

/** A folder with these files, in which a Python module has been run. */
function built(files, ...command) {
  const folder = scratch();
  writeFiles(folder, files);
  python(folder, ...command);
  return folder;
}

/** Opens a page of a site that is served below the root, as a project's pages often are. */
async function open(t, folder, path) {
  const server = await serve({ "/project/": folder });
  const page = await browser.newPage({ viewport: { width: 1200, height: 1000 } });
  t.after(() => page.close().then(server.close));
  const outside = [];
  page.context().on("request", (request) => {
    if (/^https?:/.test(request.url()) && !request.url().startsWith(server.url)) outside.push(request.url());
  });
  await page.goto(`${server.url}/project/${path}`);
  return { page, server, outside };
}

async function assertShows(player, colour) {
  await player.scrollIntoViewIfNeeded();
  const picture = await pictureAt(player, 0.75);
  assert.deepEqual([picture.at(0.42, 0.3), picture.at(0.1, 0.3)], [colour, [0, 0, 0]]);
}

/** The manual's example ends with a red circle of radius 1. */
async function assertShowsCircle(player) {
  await player.scrollIntoViewIfNeeded();
  const { at } = await pictureAt(player, 1);
  const near = Array.from({ length: 40 }, (_, step) => at(0.55 + step / 1000, 0.5));
  assert.ok(near.some(([red, green]) => red > 100 && red > 2 * green));
}

async function assertDocsPage({ page, server, outside }) {
  const player = page.locator("manimgx-player").first();
  await assertShows(player, [0, 0, 255]);
  assert.equal(await player.getAttribute("alt"), MARKUP);
  assert.equal(await page.locator("#loose").count(), 0);
  assert.ok((await page.locator("pre").first().textContent()).includes(MARKUP));
  const answered = (ending) => server.requests.find(({ path }) => path.endsWith(ending))?.status;
  while (!answered(".ttf")) await page.waitForTimeout(50);
  assert.deepEqual([".png", ".take", ".ttf"].map(answered), [200, 200, 200]);
  await assertShowsCircle(page.locator("manimgx-player").last());
  assert.deepEqual(outside, []);
}

test("a Sphinx site plays a directive's film", { timeout: 120_000 }, async (t) => {
  const files = {
    "conf.py": CONF,
    "index.rst": "Home\n====\n\n.. toctree::\n\n   guide/page\n",
    "guide/page.rst": `Page\n====\n\n.. manim:: Swatch\n   :alt: ${MARKUP}\n\n${SCENE.replace(/^/gm, "   ")}\n${manual("rst")}`,
  };
  await assertDocsPage(await open(t, join(built(files, "sphinx", "-W", ".", "site"), "site"), "guide/page.html"));
});

test("a MkDocs site plays a block's film", { timeout: 120_000 }, async (t) => {
  const files = {
    "mkdocs.yml": `site_name: Test\ntheme: {name: mkdocs, highlightjs: false}\n${manual("yaml")}`,
    "docs/guide/page.md": `# Page\n\n\`\`\`manim alt='${MARKUP}'\n${SCENE}\`\`\`\n\n${manual("markdown")}`,
  };
  await assertDocsPage(await open(t, join(built(files, "mkdocs", "build", "--strict"), "site"), "guide/page/"));
});

test("a notebook exported to HTML plays without a kernel", { timeout: 120_000 }, async (t) => {
  const sources = [MAGIC, `%%manim -ql -v WARNING Swatch\n${SCENE}`, `${squareScene("PURE_RED")}Swatch()`];
  const cell = { cell_type: "code", metadata: {}, outputs: [], execution_count: null };
  const cells = sources.map((source) => ({ ...cell, source }));
  const files = { "book.ipynb": JSON.stringify({ cells, metadata: {}, nbformat: 4, nbformat_minor: 4 }) };
  const { page } = await open(t, built(files, "nbconvert", "--execute", "--to", "html", "book.ipynb"), "book.html");
  await assertShowsCircle(page.locator("manimgx-player").first());
  await assertShows(page.locator("manimgx-player").nth(1), [0, 0, 255]);
  await assertShows(page.locator("manimgx-player").last(), [255, 0, 0]);
  assert.equal(await page.locator("#loose").count(), 0);
});

/** Types a new cell at a notebook's end and runs it. Gives its output. */
async function run(page, source) {
  await page.locator(".jp-Notebook-footer").click();
  await page.locator(".jp-CodeCell .cm-content").last().click();
  await page.keyboard.insertText(source);
  await page.keyboard.press("Control+Enter");
  return page.locator(".jp-CodeCell .jp-OutputArea").last();
}

test("JupyterLite runs the site's notebook, and a cell that is typed", { timeout: 240_000 }, async (t) => {
  const { page, outside } = await open(t, site, "lite/lab/index.html?path=manim.ipynb");
  page.setDefaultTimeout(120_000);
  await page.getByText("Python (Pyodide) | Idle").waitFor();
  assert.equal((await page.locator(".jp-CodeCell .cm-content").first().innerText()).trim(), INSTALL.trim());
  await page.getByRole("menuitem", { name: "Run", exact: true }).click();
  await page.getByText("Run All Cells", { exact: true }).click();
  const players = page.locator("manimgx-player");
  await players.nth(1).waitFor({ state: "attached" });
  for (const player of await players.all()) await recorded(player);

  await assertShows((await run(page, `%%manim -qm Swatch\n${SCENE}`)).locator("manimgx-player"), [0, 0, 255]);
  await (await run(page, `%%manim\n${squareScene("MAUVISH")}`)).getByText(/line 6: NameError/).waitFor();

  const fade = `${squareScene("PURE_BLUE")}        self.play(FadeToColor(self.mobjects[0], PURE_RED))`;
  const still = (await run(page, `%%manim -s\n${fade}`)).locator("manimgx-player");
  await still.scrollIntoViewIfNeeded();
  while ((await pixels(still)).at(0.5, 0.5).join() !== "255,0,0") await page.waitForTimeout(100);
  assert.equal(await page.locator("#loose").count(), 0);
  assert.deepEqual(outside, []);
});

test("in JupyterLite on a phone, `from manim import *` loads manimgx too", { timeout: 240_000 }, async (t) => {
  const { page, outside } = await open(t, site, "lite/notebooks/index.html?path=manim.ipynb");
  page.setDefaultTimeout(120_000);
  await page.locator('.jp-Notebook-ExecutionIndicator[data-status="idle"]').waitFor({ state: "attached" });
  await page.setViewportSize({ width: 360, height: 740 });
  const output = await run(page, `${INSTALL}${squareScene("PURE_BLUE")}Swatch()`);
  await assertShows(output.locator("manimgx-player"), [0, 0, 255]);
  assert.deepEqual(outside, []);
});
