// The one GPU device that all of a page's players share.

import { openGpu } from "../pkg/engine.js";

/** After this many lost devices the page stays on the CPU. */
const MOST_LOSSES = 3;

let opening: Promise<unknown> = Promise.resolve();
/** The device, if one is open. */
let device: "hardware" | "software" | undefined;
/** The kinds of request that the browser has turned down. */
const refused = new Set<boolean>();
let losses = 0;

export const gpuLossListeners = new Set<() => void>();

function lose(): void {
  device = undefined;
  losses += 1;
  for (const listener of gpuLossListeners) listener();
}

/** Whether there is a device to draw on. A software one is slower than our own CPU renderer. */
export const hasGpu = (hardwareOnly: boolean): boolean => device === "hardware" || (!!device && !hardwareOnly);

/** Opens a device if there is none. */
export function findGpu(hardwareOnly: boolean): Promise<boolean> {
  const found = opening.then(async () => {
    if (!device && "gpu" in navigator && losses < MOST_LOSSES && !refused.has(hardwareOnly)) {
      const isHardware = await openGpu(hardwareOnly, lose).catch(() => undefined);
      if (isHardware === undefined) refused.add(hardwareOnly);
      else device = isHardware ? "hardware" : "software";
    }
    return hasGpu(hardwareOnly);
  });
  opening = found;
  return found;
}
