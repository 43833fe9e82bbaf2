// npm run bench [-- OPTION...]

import { parseArgs } from "node:util";
import { setUpBuild, setUpTests } from "./lib/setup.mjs";
import { Failure, main } from "./lib/shell.mjs";

const USAGE = `npm run bench -- [OPTION...]

  --rows A,B       mp4, take, pyodide, frame, growth, player, window, live (all)
  --scenes A,B     names of files in tests/bench/scenes (all)
  --who A,B        ours, ours-medium, ce, published, ... (all of ours, and each row's usual peer)
  --repeat N       runs to take the median of (3)
  --renderer NAME  ours: auto, cpu or gpu (auto)
  --out PATH       where to write PATH.md and PATH.json (dist/bench)
  --no-ssim        leave out SSIM, which renders each film once more, losslessly
  --no-build       measure what was last built`;

function readOptions() {
  const text = (fallback) => ({ type: "string", default: fallback });
  const flag = { type: "boolean" };
  const options = {
    ...{ rows: text(""), scenes: text(""), who: text(""), repeat: text("3"), renderer: text("auto") },
    ...{ out: text(), "no-ssim": flag, "no-build": flag, help: flag },
  };
  try {
    const { rows, scenes, who, repeat, "no-ssim": noSsim, ...rest } = parseArgs({ options }).values;
    if (!/^[1-9]\d*$/.test(repeat)) throw new Error("--repeat takes a whole number, from 1.");
    const list = (names) => names.split(",").filter(Boolean);
    return { ...rest, rows: list(rows), scenes: list(scenes), who: list(who), repeat: Number(repeat), ssim: !noSsim };
  } catch (error) {
    throw new Failure(`${error.message}\n\n${USAGE}`);
  }
}

await main(async () => {
  const options = readOptions();
  if (options.help) return console.log(USAGE);
  await setUpBuild();
  await setUpTests();
  const { build, WEB } = await import("./lib/steps.mjs");
  if (!options["no-build"]) await build([...WEB, "carried", "wheel"]);
  const { bench } = await import("../tests/bench/run.mjs");
  await bench(options);
});
