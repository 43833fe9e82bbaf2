// The Python package, installed into an empty environment, far from the checkout.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { nativeWheel } from "../../scripts/lib/packages.mjs";
import { output, write } from "../../scripts/lib/shell.mjs";
import { decode, scratch, squareScene } from "../browser/harness.mjs";
import { gitUrl } from "./repository.mjs";

function installAndRender(...what) {
  const folder = scratch();
  const use = (program, ...args) =>
    output(join(folder, "env/bin", program), args, { cwd: folder, env: { PYTHONPATH: "" } });
  output("python", ["-m", "venv", join(folder, "env")]);
  use("pip", "install", ...what);
  const words = 'self.add(Text("Ab").to_edge(LEFT), MathTex("x^2").to_edge(RIGHT))\n        self.wait()';
  write(join(folder, "scene.py"), squareScene("PURE_RED").replace("self.wait()", words));
  for (const film of ["film.mp4", "film.png"]) use("manimgx", "render", "scene.py", "-o", film, "-r", "640x360");

  const length = ["-v", "error", "-show_entries", "format=duration", "-of", "csv=p=0", join(folder, "film.mp4")];
  assert.ok(Math.abs(Number(output("ffprobe", length)) - 1) < 0.05);
  const { at, data, width } = decode(readFileSync(join(folder, "film.png")));
  assert.deepEqual(at(0.5, 0.5), [255, 0, 0]);
  const inked = (from, to) =>
    data.some(
      (level, index) => index % 4 === 1 && level > 128 && (index >> 2) % width >= from && (index >> 2) % width < to,
    );
  assert.ok(inked(0, 100) && inked(540, 640), "the text and the formula are drawn");
}

test("the wheel renders a scene", () => installAndRender(nativeWheel()));

test("a git URL builds, and renders a scene", () => {
  // Unoptimised, our own crates compile in a fraction of the time, and it is the packaging that is tested.
  const quick = ["manimgx-engine", "manimgx-director"].map(
    (crate) => `--config profile.release.package.${crate}.opt-level=0`,
  );
  installAndRender(gitUrl(), `--config-settings=build-args=${quick.join(" ")}`);
});
