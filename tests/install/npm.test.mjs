// The npm package, installed into empty projects: with no bundler, under Vite and under webpack.

import assert from "node:assert/strict";
import { existsSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { promisify } from "node:util";
import * as vite from "vite";
import webpack from "webpack";
import { tarball } from "../../scripts/lib/packages.mjs";
import { npmPackage } from "../../scripts/lib/setup.mjs";
import { filesIn, output, readJson, write } from "../../scripts/lib/shell.mjs";
import {
  launch,
  pictureAt,
  pixels,
  recorded,
  scratch,
  serve,
  snippets,
  squareScene,
  writeFiles,
} from "../browser/harness.mjs";
import { gitUrl } from "./repository.mjs";

const [RED, GREEN, BLUE] = [
  [255, 0, 0],
  [0, 255, 0],
  [0, 0, 255],
];
const [, VITE_CONFIG, APP] = snippets("packages/npm/README.md", "js");
const PACKAGE = "node_modules/@manimgx/player";
// Its text needs a font, which a bundler must have copied too.
const LIVE = `<manimgx-player id="live" width="320"><script type="text/python">
${squareScene("PURE_RED", { before: 'assert Text("a").width > 0' })}</script></manimgx-player>`;

let browser, project;

function install(what) {
  const folder = scratch();
  write(join(folder, "package.json"), '{ "type": "module" }');
  output("npm", ["install", what], { cwd: folder });
  return folder;
}

before(async () => {
  browser = await launch();
  project = install(tarball);
});
after(() => browser.close());

async function open(t, url) {
  const page = await browser.newPage();
  t.after(() => page.close());
  await page.goto(url);
  return page;
}

async function openFolder(t, folder, path) {
  const server = await serve({ "/": folder });
  t.after(server.close);
  return open(t, server.url + path);
}

const centre = async (page, id) => (await pictureAt(page.locator(`#${id}`), 0.5)).at(0.5, 0.5);

async function playsFromScriptTag(t, folder) {
  writeFiles(folder, { "plain.html": `<script type="module" src="${PACKAGE}/dist/web/player.js"></script>${LIVE}` });
  assert.deepEqual(await centre(await openFolder(t, folder, "/plain.html"), "live"), RED);
}

/** Vite's settings for a project, as the README has it, that shows a recorded scene beside a live one. */
function viteProject(ink, more = "") {
  writeFiles(project, {
    "vite.config.js": VITE_CONFIG,
    "index.html": `<script type="module" src="app.js"></script><manimgx-player id="take" width="320"></manimgx-player>${LIVE}${more}`,
    "app.js": `import "@manimgx/player";\n${APP}`,
    "scene.py": squareScene("INK", { before: "from inks import INK" }),
    "inks.py": `INK = ${ink}`,
  });
  return { root: project, logLevel: "silent", server: { host: "127.0.0.1", port: 0 } };
}

test("the tarball plays Python from a script tag", (t) => playsFromScriptTag(t, project));

test("it imports on a server, and describes its element", () => {
  output("node", ["--input-type=module", "-e", 'import "@manimgx/player"; import "@manimgx/player/vite"'], {
    cwd: project,
  });
  const { customElements } = readJson(join(project, PACKAGE, "package.json"));
  const [element] = readJson(join(project, PACKAGE, customElements)).modules[0].declarations;
  assert.equal(element.tagName, "manimgx-player");
  assert.ok(element.attributes.some(({ name }) => name === "packages"));
  assert.ok(existsSync(join(project, PACKAGE, "dist/web/licences/NOTICES.txt")));
});

test("its types check a script and JSX", () => {
  symlinkSync(join(npmPackage("@types/react"), ".."), join(project, "node_modules/@types"));
  const compilerOptions = { strict: true, noEmit: true, jsx: "preserve", module: "preserve", lib: ["esnext", "dom"] };
  const types = ["@manimgx/player/jsx", "@manimgx/player/scenes"];
  writeFiles(project, {
    "tsconfig.json": JSON.stringify({ compilerOptions: { ...compilerOptions, types }, files: ["typed.tsx"] }),
    "typed.tsx": `import "@manimgx/player";
      import film from "./film.py";
      export const time: number = document.createElement("manimgx-player").currentTime;
      export const good = <manimgx-player src={film} renderer="cpu" controls />;
      // @ts-expect-error
      export const bad = <manimgx-player renderer="abacus" />;`,
  });
  assert.equal(output(join(npmPackage("typescript"), "../.bin/tsc"), [], { cwd: project }), "");
});

test("Vite builds a recorded scene, a live one, and the manual's pages", async (t) => {
  const manual = ["README.md", "packages/npm/README.md", "docs/element.md"].flatMap((page) => snippets(page, "html"));
  await vite.build(viteProject('"#00ff00"', manual.join("")));
  const built = join(project, "dist");
  const take = filesIn(built).find((file) => file.endsWith(".take"));
  for (const [, name] of manual.join("").matchAll(/src="(\w+\.(take|py))"/g)) {
    write(join(built, name), name.endsWith(".py") ? squareScene("RED") : readFileSync(join(built, take)));
  }
  const page = await openFolder(t, built, "/");
  assert.deepEqual([await centre(page, "take"), await centre(page, "live")], [GREEN, RED]);
  const players = await page.locator("manimgx-player").all();
  assert.ok(players.length > 2 + manual.length);
  for (const player of players) await recorded(player);
});

test("a scene that fails stops Vite's build with its line", async () => {
  await assert.rejects(vite.build(viteProject("1 / 0")), /inks\.py.*1.*ZeroDivisionError/s);
});

test("Vite's server swaps a take when a file that it read is saved, and keeps the place", async (t) => {
  const server = await (await vite.createServer(viteProject('"#00ff00"'))).listen();
  t.after(() => server.close());
  const page = await open(t, server.resolvedUrls.local[0]);
  assert.deepEqual([await centre(page, "take"), await centre(page, "live")], [GREEN, RED]);
  const player = page.locator("#take");
  const swapped = player.evaluate(
    (element) => new Promise((done) => element.addEventListener("canplaythrough", () => done())),
  );
  writeFiles(project, { "inks.py": 'INK = "#0000ff"' });
  await swapped;
  assert.deepEqual((await pixels(player)).at(0.5, 0.5), BLUE);
  assert.equal(await player.evaluate((element) => element.currentTime), 0.5);
});

test("webpack bundles it with no configuration", async (t) => {
  writeFiles(project, { "src/index.js": 'import "@manimgx/player";' });
  const path = join(project, "packed");
  const { errors } = (await promisify(webpack)({ mode: "production", context: project, output: { path } })).toJson();
  assert.deepEqual(errors, []);
  writeFiles(path, { "index.html": `<script src="main.js" defer></script>${LIVE}` });
  assert.deepEqual(await centre(await openFolder(t, path, "/"), "live"), RED);
});

test("a git URL builds, and plays Python", (t) => playsFromScriptTag(t, install(gitUrl())));
