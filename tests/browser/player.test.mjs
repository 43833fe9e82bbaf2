// The player as a viewer meets it, with WebGPU and without.

import assert from "node:assert/strict";
import { after, describe, test } from "node:test";
import { filmSite, near, seek, shot, stage, timeShown } from "./player-kit.mjs";

const served = await filmSite();

/** Runs in the worker: `devices` lists each that is opened. */
function listDevices() {
  const request = GPUAdapter.prototype.requestDevice;
  self.devices = [];
  GPUAdapter.prototype.requestDevice = async function (...details) {
    devices.push(await request.apply(this, details));
    return devices.at(-1);
  };
}

/** Waits until the worker has opened `count` devices, and the player has drawn with `renderer`. */
async function recovery(page, count, renderer) {
  while ((await page.workers()[0].evaluate(() => devices.length)) < count) await page.waitForTimeout(20);
  await page.waitForFunction((name) => player.stats.renderer === name && player.stats.upToDate, renderer);
}

for (const renderer of ["cpu", "gpu"]) {
  describe(`on the ${renderer}`, async () => {
    const { open, close } = await stage(served, { webgpu: renderer === "gpu" });
    after(close);
    const choice = renderer === "gpu" ? 'renderer="gpu"' : "";
    const clock = (attributes = "") =>
      `<manimgx-player src="clock.take" width="640" ${choice} ${attributes}></manimgx-player>`;

    test("shows the moment sought, in the screen's own pixels", async (t) => {
      const page = await open(t, clock(), { deviceScaleFactor: 2 });
      assert.equal(await page.evaluate(() => player.stats.renderer), renderer);
      await page.waitForFunction(() => player.shadowRoot.querySelector("canvas").width === 1280);
      for (const time of [3.5, 0.5]) {
        await seek(page, time);
        const picture = await shot(page);
        near(timeShown(picture), time);
        assert.deepEqual(picture.at(0.5, 0.1), [0x10, 0x20, 0x40]);
      }
    });

    test("plays to the end with a video's events, and then draws nothing", async (t) => {
      const page = await open(t, clock());
      await seek(page, 3.5);
      const heard = await page.evaluate(async () => {
        await Promise.all([player.play(), next("ended")]);
        return heard.filter((name) => !/^(take|section)change$/.test(name)).join(" ");
      });
      const loading = "loadstart durationchange loadedmetadata loadeddata canplay canplaythrough";
      assert.equal(heard, `${loading} seeking seeked play playing pause ended`);
      near(timeShown(await shot(page)), 4);
      const drawn = await page.evaluate(() => player.stats.framesDrawn);
      await page.waitForTimeout(200);
      assert.equal(await page.evaluate(() => player.stats.framesDrawn), drawn);
    });

    test("takes keys, a pointer and a finger", async (t) => {
      const page = await open(t, clock("controls"), { hasTouch: true });
      await page.keyboard.press("Tab");
      await page.keyboard.press("5");
      await page.keyboard.press("]");
      near(timeShown(await shot(page)), 3);
      const { x, y, width, height } = await page.getByRole("slider", { name: "Seek" }).boundingBox();
      await page.mouse.move(x + width / 2, y + height / 2);
      await page.mouse.down();
      await page.mouse.move(x + 8 + (width - 16) / 4, y - 100);
      await page.mouse.up();
      near(timeShown(await shot(page)), 1);
      await page.evaluate(() => Object.assign(player, { playbackRate: 0.1 }));
      await page.getByRole("button", { name: "Play", exact: true }).tap();
      await page.getByRole("button", { name: "Pause" }).click();
      await page.waitForFunction(() => heard.includes("pause"));
      assert.deepEqual(await page.evaluate(() => heard.filter((name) => /^(play|pause)$/.test(name))), [
        "play",
        "pause",
      ]);
    });

    test("lets the page show through a transparent film", async (t) => {
      const page = await open(t, `<style>body { background: #0c0 }</style>${clock("transparent")}`);
      const picture = await shot(page);
      assert.deepEqual(picture.at(0.5, 0.1), [0, 0xcc, 0]);
      near(timeShown(picture), 0);
    });

    if (renderer === "cpu") return;

    test("comes back from a lost device, paused or playing, and at last on the CPU", async (t) => {
      const page = await open(t, clock() + clock(), { inWorkers: listDevices });
      const [worker] = page.workers();
      await seek(page, 1);
      assert.equal(await worker.evaluate(() => devices.length), 1, "players share a device");
      await worker.evaluate(() => devices[0].destroy());
      await recovery(page, 2, "gpu");
      near(timeShown(await shot(page)), 1);
      await page.evaluate(() => player.play());
      await worker.evaluate(() => devices[1].destroy());
      await recovery(page, 3, "gpu");
      await worker.evaluate(() => devices[2].destroy());
      await recovery(page, 3, "cpu");
      const time = await page.evaluate(() => {
        player.pause();
        return player.currentTime;
      });
      near(timeShown(await shot(page)), time);
    });

    test("a frame whose device is lost while it is drawn is drawn again", async (t) => {
      const page = await open(t, clock(), { inWorkers: listDevices });
      await page.workers()[0].evaluate(() => {
        const { finish } = GPUCommandEncoder.prototype;
        GPUCommandEncoder.prototype.finish = function () {
          devices[0].destroy();
          return finish.call(this);
        };
      });
      await seek(page, 3);
      await recovery(page, 2, "gpu");
      near(timeShown(await shot(page)), 3);
      assert.equal(await page.evaluate(() => player.error), null);
    });

    test("auto never takes a software adapter", async (t) => {
      const page = await open(t, '<manimgx-player src="clock.take"></manimgx-player>');
      await page.waitForTimeout(300);
      assert.equal(await page.evaluate(() => player.stats.renderer), "cpu");
    });
  });
}
