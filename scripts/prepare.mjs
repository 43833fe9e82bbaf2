// Builds the package for a project that installs it from a git URL.

import { realpathSync } from "node:fs";
import { setUpBuild } from "./lib/setup.mjs";
import { main, root } from "./lib/shell.mjs";

// npm also runs this after `npm install` in a checkout, which should build nothing.
if (realpathSync(process.env.INIT_CWD ?? root) !== root) {
  await main(async () => {
    await setUpBuild();
    const { build, WEB } = await import("./lib/steps.mjs");
    await build(WEB);
  });
}
