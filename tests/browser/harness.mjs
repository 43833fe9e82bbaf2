// What the browser tests share: a server for the built package, Chromium, and a way to read pixels.

import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { brotliCompressSync, constants } from "node:zlib";
import { chromium } from "playwright-core";
import { PNG } from "pngjs";
import { serve } from "../../scripts/lib/serve.mjs";
import { findChromium } from "../../scripts/lib/setup.mjs";
import { dist, output, pythonSource, root, write } from "../../scripts/lib/shell.mjs";

export { root, serve };

export const web = join(dist, "web");

const QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"];
// With fewer of these there is an adapter, but its canvases stay blank.
const WEBGPU = [
  "--enable-unsafe-webgpu",
  "--enable-features=Vulkan",
  "--use-vulkan=swiftshader",
  "--use-angle=swiftshader",
];

/** Chromium with a software WebGPU adapter or with none. It can reach no host but this one. */
export async function launchOptions({ webgpu = false, args = [] } = {}) {
  const offline = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost";
  return { executablePath: await findChromium(), args: [...QUIET, offline, ...(webgpu ? WEBGPU : []), ...args] };
}

export async function launch(options) {
  return chromium.launch(await launchOptions(options));
}

/** An empty folder that goes when the process ends. */
export function scratch() {
  const folder = mkdtempSync(join(tmpdir(), "manimgx-"));
  process.once("exit", () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Writes files into a folder, from a map of their paths to their contents. */
export function writeFiles(folder, files) {
  for (const [path, contents] of Object.entries(files)) write(join(folder, path), contents);
}

/** The code blocks in one language on a page of the manual. */
export function snippets(page, language) {
  const blocks = readFileSync(join(root, page), "utf8").matchAll(/^(`{3,})(\w+)\n(.*?)^\1$/gms);
  return [...blocks].filter((block) => block[2] === language).map((block) => block[3]);
}

/**
 * A site with the built package under /web/ and a scratch `folder` at its root.
 * `page(body)` writes a page that loads the package, and returns its address.
 */
export async function site(routes = {}, options = {}) {
  const folder = scratch();
  const server = await serve({ "/": folder, "/web/": web, ...routes }, options);
  let count = 0;
  const page = (body) => {
    const name = `page-${count++}.html`;
    const head = '<meta charset="utf-8"><title>Test</title><script type="module" src="/web/player.js"></script>';
    writeFileSync(join(folder, name), `<!doctype html><html lang="en">${head}<main>${body}</main></html>`);
    return `${server.url}/${name}`;
  };
  return { ...server, folder, page };
}

/** Answers a request with the start of a longer file, and then drops the connection. */
export function breakOff(response, bytes) {
  response
    .writeHead(200, { "content-length": 2 * bytes.length })
    .write(bytes, () => setTimeout(() => response.destroy(), 100));
}

/** Runs the command line of this checkout, and returns what it printed. */
export function manimgx(...args) {
  return output("python", ["-m", "manimgx", ...args], { env: { PYTHONPATH: pythonSource } });
}

/** A PNG's `width`, `height` and RGBA `data`, with `at(x, y)` for the colour at a share of each. */
export function decode(bytes) {
  const { width, height, data } = PNG.sync.read(bytes);
  const at = (x, y) => {
    const start = 4 * (Math.floor(y * height) * width + Math.floor(x * width));
    return [...data.subarray(start, start + 3)];
  };
  return { width, height, data, at };
}

/** Has `script` run in each worker of a page's players, before the worker's own. */
export function beforeWorkers(page, script) {
  const body = `(${script})();${readFileSync(join(web, "worker.js"), "utf8")}`;
  return page.route("**/worker.js", (route) => route.fulfill({ contentType: "text/javascript", body }));
}

/** What a player shows on the screen, once its picture has caught up. */
export async function pixels(locator) {
  await locator.evaluate(async (player) => {
    player.scrollIntoViewIfNeeded();
    do await new Promise((resume) => setTimeout(resume, 10));
    while (player.stats?.upToDate === false);
  });
  return decode(await locator.screenshot());
}

/** A file's size with brotli. A lower `quality` is far quicker, and overstates it. */
export function brotliSize(path, quality = 11) {
  const bytes = readFileSync(path);
  const params = { [constants.BROTLI_PARAM_QUALITY]: quality, [constants.BROTLI_PARAM_LGWIN]: 24 };
  return brotliCompressSync(bytes, { params }).length;
}

/** Waits until a player holds its whole film, and rejects with the player's error if it fails. */
export function recorded(player) {
  return player.evaluate(async (element) => {
    const deadline = performance.now() + 120_000;
    // The player is complete once it is no longer using the network.
    while (!element.error && !(element.networkState === 1 && element.duration > 0)) {
      if (performance.now() > deadline) throw new Error("The film never arrived.");
      await new Promise((resume) => setTimeout(resume, 20));
    }
    if (element.error) throw new Error(element.error.message);
  });
}

/** What a player shows at a share of its film. */
export async function pictureAt(player, share) {
  await recorded(player);
  await player.evaluate((element, share) => {
    element.pause();
    element.currentTime = share * element.duration;
    return new Promise((shown) => element.addEventListener("seeked", () => shown(), { once: true }));
  }, share);
  return pixels(player);
}

/** The source of a scene that shows, for a second, a square of side 4 in the colour that `colour` evaluates to. */
export function squareScene(colour, { before = "", name = "Swatch" } = {}) {
  return `from manim import *
${before}
class ${name}(Scene):
    def construct(self):
        self.add(Square(4, color=${colour}, fill_opacity=1))
        self.wait()
`;
}
