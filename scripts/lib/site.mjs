// The example site, built as a user's project would be: by Vite, on the packed package.

import { existsSync, mkdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { tarball } from "./packages.mjs";
import { contentsOf, digest, dist, filesBeneath, root, run, write } from "./shell.mjs";

export const site = join(dist, "site");

export function buildSite() {
  const source = join(root, "examples-site");
  const inputs = contentsOf(filesBeneath("examples-site", "tests/bench/scenes"));
  const [key, stamp] = [digest(readFileSync(tarball), ...inputs), join(site, ".sources")];
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === key) return;
  const installed = join(source, "node_modules/@manimgx/player");
  rmSync(installed, { recursive: true, force: true });
  mkdirSync(installed, { recursive: true });
  run("tar", ["-xzf", tarball, "-C", installed, "--strip-components=1"]);
  run("vite", ["build", "--outDir", site, "--emptyOutDir", "--logLevel", "warn"], { cwd: source });
  write(stamp, key);
}
