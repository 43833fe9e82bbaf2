// The Python package, installed into an empty environment, far from the checkout.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { nativeWheel } from "../../scripts/lib/packages.mjs";
import { output, root, which, write } from "../../scripts/lib/shell.mjs";
import { decode, launch, pictureAt, scratch, squareScene } from "../browser/harness.mjs";
import { gitUrl } from "./repository.mjs";

async function installAndRender(what) {
  const folder = scratch();
  const use = (program, ...args) =>
    output(join(folder, "env/bin", program), args, { cwd: folder, env: { PYTHONPATH: "" } });
  output("python", ["-m", "venv", join(folder, "env")]);
  use("pip", "install", what);
  const words = 'self.add(Text("Ab").to_edge(LEFT), MathTex("x^2").to_edge(RIGHT))\n        self.wait()';
  write(join(folder, "scene.py"), squareScene("PURE_RED").replace("self.wait()", words));
  for (const film of ["film.mp4", "film.png"]) use("manimgx", "render", "scene.py", "-o", film, "-r", "640x360");
  use("manimgx", "render", "scene.py", "-o", "film.html");
  assert.equal(use("python", "-c", "from manim import *; print(Scene.__module__[:7])"), "manimgx\n");

  const length = ["-v", "error", "-show_entries", "format=duration", "-of", "csv=p=0", join(folder, "film.mp4")];
  assert.ok(Math.abs(Number(output("ffprobe", length)) - 1) < 0.05);
  const { at, data, width } = decode(readFileSync(join(folder, "film.png")));
  assert.deepEqual(at(0.5, 0.5), [255, 0, 0]);
  const inked = (from, to) =>
    data.some(
      (level, index) => index % 4 === 1 && level > 128 && (index >> 2) % width >= from && (index >> 2) % width < to,
    );
  assert.ok(inked(0, 100) && inked(540, 640), "the text and the formula are drawn");

  const browser = await launch();
  try {
    const page = await browser.newPage();
    await page.goto(pathToFileURL(join(folder, "film.html")).href);
    assert.deepEqual((await pictureAt(page.locator("manimgx-player"), 0.5)).at(0.42, 0.35), [255, 0, 0]);
  } finally {
    await browser.close();
  }
}

test("the wheel renders a video, a picture and a page", () => installAndRender(nativeWheel()));

test("a git URL builds, and does the same", () => installAndRender(gitUrl()));

test("a build that lacks a tool names it", () => {
  const python = which("python");
  const options = { env: { PATH: scratch(), PYTHONPATH: join(root, "scripts") } };
  const build = () => output(python, ["-B", "-c", "import backend; backend.build_wheel('.')"], options);
  assert.throws(build, /needs on PATH: Node 20.*a conda client/);
});
