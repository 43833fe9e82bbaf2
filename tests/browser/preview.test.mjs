// `manimgx preview`: the window shows what a page shows, and --web follows saves.

import assert from "node:assert/strict";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { which } from "../../scripts/lib/shell.mjs";
import { startDisplay, startPreview, stop } from "./display.mjs";
import { filmSite, seek, shot, stage } from "./player-kit.mjs";

const served = await filmSite();
const { open, close } = await stage(served);
after(close);

test("the window's picture is the page's, face and all", { skip: !which("Xvfb") }, async (t) => {
  const display = await startDisplay(640, 360);
  const flags = ["-r", "640x360", "--renderer", "cpu"];
  const preview = startPreview([join(served.folder, "medley.take"), ...flags], display.env);
  t.after(() => stop(preview).then(display.close));
  const page = await open(t, '<manimgx-player src="medley.take" width="640" controls></manimgx-player>');
  await seek(page, 1);
  // Under the mouse, the window's controls stay up.
  await page.mouse.move(8 + 300, 8 + 345);
  await display.until((picture) => picture.some(Boolean));
  display.xdotool("mousemove", "300", "345");
  const { data } = await shot(page);
  const isSame = (bgra) => bgra.every((byte, index) => index % 4 === 3 || byte === data[index + 2 - 2 * (index % 4)]);
  assert.ok(await display.until(isSame));
});

test("--web shows each save, its errors and its scenes", async (t) => {
  const file = join(served.folder, "scene.py");
  const scene = (name, color) =>
    `class ${name}(Scene):\n def construct(self):\n  self.camera.background_color = ${color}\n  self.wait()\n`;
  const save = (color) => writeFileSync(file, `from manimgx import *\n${scene("A", color)}${scene("B", "'#0000FF'")}`);
  save("'#FF0000'");
  const preview = startPreview([file, "--web"]);
  t.after(() => stop(preview));
  const page = await open(t, "", { ready: false });
  await page.goto(/http\S+/.exec(await once(preview.stdout, "data"))[0]);
  const shows = async (count, color) => {
    await page.waitForFunction((takes) => heard.filter((name) => name === "takechange").length >= takes, count);
    assert.deepEqual((await shot(page)).at(0.5, 0.2), color);
  };
  await shows(1, [255, 0, 0]);
  save("'#00FF00'");
  await shows(2, [0, 255, 0]);
  await page.keyboard.press("n");
  await shows(3, [0, 0, 255]);
  save("(");
  await page.getByRole("alert").filter({ hasText: "SyntaxError" }).waitFor({ state: "attached" });
});
