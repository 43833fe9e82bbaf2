// Runs the chosen rows on the chosen scenes, the entrants in turn, and writes the results as it goes.

import { cpus, totalmem } from "node:os";
import { basename, join, resolve } from "node:path";
import { dist, Failure, filesIn, output, pythonSource, select, write } from "../../scripts/lib/shell.mjs";
import { LIVE_ROWS } from "./live.mjs";
import { NATIVE_ROWS } from "./native.mjs";
import { PLAYER_ROWS } from "./player.mjs";
import { medians, table } from "./report.mjs";

const ROWS = { ...NATIVE_ROWS, ...PLAYER_ROWS, ...LIVE_ROWS };
const PEERS = ["ce", "published"];
const folder = join(import.meta.dirname, "scenes");
const files = filesIn(folder).filter((file) => file.endsWith(".py") && !file.includes("/"));
const SCENES = Object.fromEntries(files.map((file) => [basename(file, ".py"), join(folder, file)]));

async function measure(entrants, [scene, file], options) {
  const results = entrants.map(([entrant]) => ({ scene, entrant, runs: [] }));
  for (let round = 0; round < options.repeat; round++) {
    for (const [index, [entrant, once]] of entrants.entries()) {
      const result = results[index];
      if (result.failure) continue;
      try {
        result.runs.push(await once(file, { first: round === 0, options }));
        console.log(`  ${scene}, ${entrant}: ${JSON.stringify(result.runs.at(-1))}`);
      } catch (error) {
        result.failure = error.message.split("\n").slice(-8).join("\n");
        console.error(`  ${scene}, ${entrant} failed: ${result.failure}`);
      }
    }
  }
  return results.map((result) => ({ ...result, median: medians(result.runs) }));
}

export async function bench(options) {
  const [rows, scenes] = [select(ROWS, options.rows, "row"), select(SCENES, options.scenes, "scene")];
  // An installed package comes with its bytecode.
  output("python", ["-m", "compileall", "-q", pythonSource]);
  const machine = `${cpus().length} cores of ${cpus()[0].model}, ${Math.round(totalmem() / 2 ** 30)} GiB`;
  const report = { machine, options, rows: {} };
  const tables = {};
  const out = resolve(options.out ?? join(dist, "bench"));
  for (const [name, row] of rows) {
    const ours = Object.keys(row.entrants).filter((entrant) => !PEERS.includes(entrant));
    const asked = options.who.length > 0 ? options.who : [...ours, ...(row.against ?? [])];
    const names = Object.keys(row.entrants).filter((entrant) => asked.includes(entrant));
    if (names.length === 0) continue;
    console.log(`▸ ${row.title}`);
    const entrants = [];
    for (const entrant of names) entrants.push([entrant, await row.entrants[entrant](options)]);
    const pairs =
      row.ratios ?? names.filter((peer) => !ours.includes(peer)).flatMap((peer) => ours.map((us) => [peer, us]));
    const ratios = pairs.filter((pair) => pair.every((entrant) => names.includes(entrant)));
    report.rows[name] = [];
    for (const scene of scenes.filter(([, file]) => row.applies?.(file) ?? true)) {
      report.rows[name].push(...(await measure(entrants, scene, options)));
      tables[name] = table(row.title, report.rows[name], ratios);
      write(`${out}.json`, JSON.stringify(report, null, 2));
      write(`${out}.md`, [`Medians of ${options.repeat}, on ${machine}.\n`, ...Object.values(tables)].join("\n"));
    }
  }
  console.log(`\n${Object.values(tables).join("\n")}\nWritten to ${out}.md and ${out}.json`);
  const results = Object.values(report.rows).flat();
  if (results.some(({ entrant, failure }) => failure && !PEERS.includes(entrant)))
    throw new Failure("A run of ours failed.");
}
