// npm run build [-- STEP...]

import { setUpBuild } from "./lib/setup.mjs";
import { main } from "./lib/shell.mjs";

await main(async () => {
  await setUpBuild();
  // Imported only now, since set-up installs what it imports.
  const { build, PACKAGES } = await import("./lib/steps.mjs");
  await build(process.argv.length > 2 ? process.argv.slice(2) : PACKAGES);
});
