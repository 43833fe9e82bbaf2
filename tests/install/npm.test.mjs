// The npm package, installed into empty projects: with no bundler, under Vite and under webpack.

import assert from "node:assert/strict";
import { existsSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import * as vite from "vite";
import webpack from "webpack";
import { tarball } from "../../scripts/lib/packages.mjs";
import { npmPackage } from "../../scripts/lib/setup.mjs";
import { output, readJson, write } from "../../scripts/lib/shell.mjs";
import { launch, pictureAt, pixels, scratch, serve, squareScene } from "../browser/harness.mjs";
import { gitUrl } from "./repository.mjs";

const [RED, GREEN, BLUE] = [
  [255, 0, 0],
  [0, 255, 0],
  [0, 0, 255],
];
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

const files = (folder, contents) => {
  for (const [path, content] of Object.entries(contents)) write(join(folder, path), content);
};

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
  files(folder, { "plain.html": `<script type="module" src="${PACKAGE}/dist/web/player.js"></script>${LIVE}` });
  assert.deepEqual(await centre(await openFolder(t, folder, "/plain.html"), "live"), RED);
}

/** Vite's settings for a project that shows a recorded scene beside a live one. */
async function viteProject(ink) {
  files(project, {
    "index.html": `<script type="module" src="app.js"></script><manimgx-player id="take" width="320"></manimgx-player>${LIVE}`,
    "app.js": 'import "@manimgx/player"; import film from "./film.py"; document.querySelector("#take").src = film;',
    "film.py": squareScene("INK", { before: "from inks import INK" }),
    "inks.py": `INK = ${ink}`,
  });
  const { default: manimgx } = await import(pathToFileURL(join(project, PACKAGE, "dist/web/vite.js")));
  return { root: project, logLevel: "silent", plugins: [manimgx()], server: { host: "127.0.0.1", port: 0 } };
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
  files(project, {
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

test("Vite builds a recorded scene and a live one", async (t) => {
  await vite.build(await viteProject('"#00ff00"'));
  const page = await openFolder(t, join(project, "dist"), "/");
  assert.deepEqual([await centre(page, "take"), await centre(page, "live")], [GREEN, RED]);
});

test("a scene that fails stops Vite's build with its line", async () => {
  await assert.rejects(vite.build(await viteProject("1 / 0")), /inks\.py.*1.*ZeroDivisionError/s);
});

test("Vite's server swaps a take when a file that it read is saved, and keeps the place", async (t) => {
  const server = await (await vite.createServer(await viteProject('"#00ff00"'))).listen();
  t.after(() => server.close());
  const page = await open(t, server.resolvedUrls.local[0]);
  assert.deepEqual([await centre(page, "take"), await centre(page, "live")], [GREEN, RED]);
  const player = page.locator("#take");
  const swapped = player.evaluate(
    (element) => new Promise((done) => element.addEventListener("canplaythrough", () => done())),
  );
  files(project, { "inks.py": 'INK = "#0000ff"' });
  await swapped;
  assert.deepEqual((await pixels(player)).at(0.5, 0.5), BLUE);
  assert.equal(await player.evaluate((element) => element.currentTime), 0.5);
});

test("webpack bundles it with no configuration", async (t) => {
  files(project, { "src/index.js": 'import "@manimgx/player";' });
  const path = join(project, "packed");
  const { errors } = (await promisify(webpack)({ mode: "production", context: project, output: { path } })).toJson();
  assert.deepEqual(errors, []);
  files(path, { "index.html": `<script src="main.js" defer></script>${LIVE}` });
  assert.deepEqual(await centre(await openFolder(t, path, "/"), "live"), RED);
});

test("a git URL builds, and plays Python", (t) => playsFromScriptTag(t, install(gitUrl())));
