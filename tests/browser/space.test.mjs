// 3D in a page, held to the native reference.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { decode, manimgx, site } from "./harness.mjs";
import { seek, shot, stage } from "./player-kit.mjs";

const SCENE = `
from manim import *
from manimgx.three_d import AmbientLight, Mesh, SunLight, set_material

class Depth(ThreeDScene):
    def construct(self):
        corners, uvs = [[-5, -5, -1], [5, -5, -1], [5, 5, -1], [-5, 5, -1]], [[0, 0], [1, 0], [1, 1], [0, 1]]
        tiles = np.random.default_rng(1).integers(90, 255, (5, 5, 3), dtype=np.uint8)
        self.add(Mesh(corners, [[0, 1, 2], [0, 2, 3]], texture=tiles, uvs=uvs), ThreeDAxes(), Cube(stroke_width=2))
        self.add(Torus(2, 0.5).set_opacity(0.4), Sphere(2 * LEFT + OUT), PointCloudDot(2 * OUT, radius=1))
        self.add(ParametricFunction(lambda t: [3 * np.cos(t), 3 * np.sin(t), t / 5], (0, 10), color=YELLOW))
        self.move_camera(phi=1.1, theta=-1)
        self.camera.set_fog(0, 8)
        self.add(SunLight(shadows=True), AmbientLight(), set_material(Sphere(3 * RIGHT), metallic=0.8, roughness=0.3))
        self.wait()
`;

const served = await site();
after(served.close);
const [source, take, still] = ["depth.py", "depth.take", "depth.png"].map((name) => join(served.folder, name));
writeFileSync(source, SCENE);
manimgx("render", source, "-o", take);

/** For a moment with Manim's shading and one with lamps: the page's pixels and the reference's. */
async function pictures(t, renderer, width) {
  const { open, close } = await stage(served, { webgpu: renderer === "gpu" });
  const size = `${width}x${(width * 9) / 16}`;
  const attributes = `src="depth.take" width="${width}" renderer="${renderer}"`;
  const page = await open(t, `<manimgx-player ${attributes}></manimgx-player>`);
  t.after(close);
  const pairs = [];
  for (const time of [0.7, 1.5]) {
    manimgx("render", take, "-o", still, "-r", size, "--at", String(time), "--renderer", "cpu");
    await seek(page, time);
    pairs.push([(await shot(page)).data, decode(readFileSync(still)).data]);
  }
  assert.equal(await page.evaluate(() => player.stats.renderer), renderer);
  return pairs;
}

test("3D frames are the same bytes in WebAssembly as natively", async (t) => {
  for (const [found, expected] of await pictures(t, "cpu", 640)) assert.ok(found.equals(expected));
});

test("WebGPU draws 99% of a 3D frame's pixels within a level of the reference", async (t) => {
  // The picture is small because a software adapter runs a thread for each sample.
  for (const [found, expected] of await pictures(t, "gpu", 160)) {
    const strays = new Set();
    for (const [index, level] of found.entries()) if (Math.abs(level - expected[index]) > 1) strays.add(index >> 2);
    t.diagnostic(`${strays.size} pixels differ`);
    assert.ok(strays.size <= 0.01 * 160 * 90);
  }
});
