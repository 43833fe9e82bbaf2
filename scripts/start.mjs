// npm start: builds the example site and serves it, on PORT or else 8000 or else any free port.

import { setUpBuild } from "./lib/setup.mjs";
import { Failure, main } from "./lib/shell.mjs";

await main(async () => {
  await setUpBuild();
  const { build, SITE } = await import("./lib/steps.mjs");
  await build(SITE);
  const [{ serve }, { site }] = await Promise.all([import("./lib/serve.mjs"), import("./lib/site.mjs")]);
  const listen = (port) => serve({ "/": site }, { port });
  const { PORT } = process.env;
  const { url } = await listen(Number(PORT ?? 8000)).catch((error) => {
    if (PORT) throw new Failure(`Cannot serve on port ${PORT}: ${error.message}`);
    return listen(0);
  });
  console.log(`\nThe example site is at ${url}/ (Ctrl-C stops it)`);
});
