// The page's mixer by itself, on files as ffmpeg writes them.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { initSync, Mixer } from "../../mixer-web/pkg/mixer.js";
import { output } from "../../scripts/lib/shell.mjs";
import { scratch, web } from "./harness.mjs";

const { memory } = initSync({ module: readFileSync(join(web, "assets/mixer_bg.wasm")) });
const [RATE, folder] = [48_000, scratch()];

function encoded(name, source, ...options) {
  output("ffmpeg", ["-v", "error", "-f", "lavfi", "-i", source, ...options, join(folder, name)]);
  return readFileSync(join(folder, name));
}

function mixerOf(file, count = 1) {
  const mixer = new Mixer();
  for (let index = 0; index < count; index += 1) assert.equal(mixer.add(0, 1, 0, index ? undefined : file), undefined);
  return mixer;
}

/** A rising tone, so that no two places sound alike. */
const chirp = (t) => 0.5 * Math.sin(2 * Math.PI * (200 + 20 * t) * t);

for (const ending of ["wav", "aiff", "flac", "mp3", "ogg", "opus", "m4a", "webm"]) {
  test(`a jump into a .${ending} lands on the sample`, () => {
    const file = encoded(`chirp.${ending}`, "aevalsrc='0.5*sin(2*PI*(200+20*t)*t)':d=12:s=44100");
    const [mixer, whole] = [mixerOf(file), mixerOf(file).write(0, 1 / RATE, 10 * RATE)];
    for (const from of [9, 0.5, 5]) {
      const left = mixer.write(from, 1 / RATE, 4800).subarray(0, 4800);
      const error = (expected) => Math.hypot(...left.map((sample, at) => sample - expected(from * RATE + at))) / 70;
      // A sample's slip would be 0.01 at the least, and a codec's own noise can be more.
      const [slip, noise] = [error((at) => whole[at]), error((at) => chirp(at / RATE))];
      assert.ok(slip < 0.005 && noise < 0.06, `${slip} and ${noise} at ${from} s`);
    }
    assert.ok(mixer.write(13, 1 / RATE, 100).every((sample) => sample === 0));
    mixer.free();
  });
}

test("hours of sound in a small file, and more sounds than may be heard, take little memory", () => {
  const hours = encoded("hours.flac", "aevalsrc=0.0001:d=20000:s=1000:n=65535", "-frame_size", "65535");
  const [alone, crowd] = [mixerOf(hours), mixerOf(encoded("dc.wav", "aevalsrc=0.0005:d=1:s=48000"), 5000)];
  assert.ok(alone.write(19_000, 1 / RATE, 100)[0] > 0.00005);
  const voices = crowd.write(0.5, 1 / RATE, 100)[0] / (16 / 32768);
  assert.ok(Math.abs(voices - 1024) < 2, `${voices} voices`);
  assert.ok(memory.buffer.byteLength < 200e6, `${memory.buffer.byteLength} bytes`);
  assert.throws(() => memory.grow(2 ** 14), RangeError, "the module may not pass 1 GiB");
});

test("a file that is no sound is refused once", () => {
  const mixer = new Mixer();
  assert.match(mixer.add(0, 1, 0, new Uint8Array(100)), /not a WAV/);
  assert.equal(mixer.add(1, 1, 0), undefined);
});
