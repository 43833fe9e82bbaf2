// The parts of the face that call on something else: Python, the encoder, the fonts and the 3D camera.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { manimgx } from "./harness.mjs";
import { filmSite, near, seek, shot, stage, timeShown } from "./player-kit.mjs";

const served = await filmSite();
const { open, close } = await stage(served);
after(close);

/** Records a scene, and gives the tag that plays it. */
function recorded(base, lines, attributes = "") {
  const [scene, take] = ["film.py", "film.take"].map((name) => join(served.folder, name));
  writeFileSync(scene, `from manimgx import *\nclass Film(${base}):\n def construct(self):\n  ${lines.join("\n  ")}\n`);
  manimgx("render", scene, "-o", take);
  return `<manimgx-player src="film.take" width="640" ${attributes}></manimgx-player>`;
}

test("a scene's parameters get a form, and a change keeps the place", async (t) => {
  const source = `
    from manimgx import *
    from manimgx.parameters import Number

    class Place(Scene):
        across = Number(-4, min=-4, max=4)

        def construct(self):
            self.add(Dot(self.across * RIGHT, radius=0.4, color="#FF0000"))
            self.wait(2)`;
  const page = await open(
    t,
    `<manimgx-player width="640" controls><script type="text/python">${source}</script></manimgx-player>`,
  );
  await seek(page, 1.5);
  await page.getByRole("slider", { name: /across/i }).fill("2");
  await page.waitForFunction(() => heard.filter((name) => name === "takechange").length === 2);
  near(timeShown(await shot(page)), 3);
  assert.deepEqual(await page.evaluate(() => [player.currentTime, player.parameters]), [1.5, { across: 2 }]);
});

test("the menu saves an MP4", async (t) => {
  const page = await open(t, recorded("Scene", ["self.add(Square())", "self.wait(0.1)"], "controls"));
  await page.getByRole("button", { name: "More" }).click();
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("menuitem", { name: /MP4/ }).click(),
  ]);
  assert.equal(download.suggestedFilename(), "film.mp4");
  assert.equal(readFileSync(await download.path()).toString("latin1", 4, 8), "ftyp");
});

test("a caption in another script fetches its font, and no other", async (t) => {
  served.requests.length = 0;
  const page = await open(t, recorded("Scene", ['self.add_subcaption("שלום עולם", 1)', "self.wait()"]));
  while (!(await shot(page)).data.some((byte, index) => index % 4 === 0 && byte > 200)) await page.waitForTimeout(50);
  assert.match(
    served.requests.flatMap(({ path }) => (path.includes("fonts") ? [path] : [])).join(),
    /^[^,]*Hebrew[^,]*$/,
  );
});

test("a drag orbits a recorded 3D film, which follows the hand", async (t) => {
  const lines = [
    "self.set_camera_orientation(phi=90 * DEGREES, theta=-90 * DEGREES)",
    'self.add(Dot3D(3 * DOWN, 0.4, "#FF0000"))',
    "self.wait()",
  ];
  const page = await open(t, recorded("ThreeDScene", lines, "orbit"));
  near(timeShown(await shot(page)), 2, 0.1);
  // A third of the width is a quarter turn, which brings the dot from the front to x = 3.
  await page.mouse.move(100, 100);
  await page.mouse.down();
  await page.mouse.move(100 + 640 / 3, 100, { steps: 3 });
  await page.mouse.up();
  near(timeShown(await shot(page)), 3.5, 0.1);
});
