// npm test [-- STEP...]. Steps that are named run alone, on what was last built.

import { cpSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { cargo, PLAYER_TARGET } from "./lib/rust.mjs";
import { setUpBuild, setUpTests } from "./lib/setup.mjs";
import { Failure, filesIn, main, pythonSource, root, run, select, step } from "./lib/shell.mjs";

function nodeTests(folder) {
  const files = filesIn(join(root, folder)).filter((file) => file.endsWith(".test.mjs"));
  run("node", ["--test", "--test-concurrency=1", "--test-reporter=spec", ...files.map((file) => join(folder, file))]);
}

// The engine's unit tests take longer to optimise than to run. The other steps test the optimised build.
const QUICK = ["--config", "profile.release.package.manimgx-engine.opt-level=1"];

const STEPS = {
  async build() {
    const { build, PACKAGES, SITE } = await import("./lib/steps.mjs");
    await build([...PACKAGES, ...SITE]);
  },
  format() {
    run("cargo", ["fmt", "--all", "--check"]);
    run("cargo", ["fmt", "--check", "--manifest-path", "engine/fuzz/Cargo.toml"]);
    run("ruff", ["format", "--check"]);
  },
  ruff: () => run("ruff", ["check"]),
  biome: () => run("biome", ["ci", "--error-on-warnings"]),
  tsc: () => run("tsc", []),
  mypy: () => run("mypy", []),
  clippy() {
    const strictly = ["--locked", "--", "-D", "warnings"];
    cargo(["clippy", "--release", "--workspace", "--all-targets", ...strictly]);
    cargo(["clippy", "--manifest-path", "player-web/Cargo.toml", ...PLAYER_TARGET.args, ...strictly], {
      env: PLAYER_TARGET.env,
    });
    // The fuzzer is a workspace of its own, which takes its versions from ours.
    cpSync(join(root, "Cargo.lock"), join(root, "engine/fuzz/Cargo.lock"));
    const fuzzer = ["--manifest-path", "engine/fuzz/Cargo.toml", "--no-default-features"];
    cargo(["clippy", "--release", ...fuzzer, "--", "-D", "warnings"]);
  },
  rust: () => cargo(["test", "--locked", "--release", "--quiet", "-p", "manimgx-engine", "--lib", ...QUICK]),
  python() {
    const workers = String(Math.min(availableParallelism(), 8));
    run("pytest", ["-q", "-n", workers], { env: { PYTHONPATH: pythonSource } });
  },
  browser: () => nodeTests("tests/browser"),
  install: () => nodeTests("tests/install"),
};

await main(async () => {
  const steps = select(STEPS, process.argv.slice(2), "step");
  await setUpBuild();
  await setUpTests();
  const failed = [];
  for (const [name, work] of steps) {
    try {
      await step(name, work);
    } catch (error) {
      if (name === "build" || !(error instanceof Failure)) throw error;
      console.error(`✗ ${name}: ${error.message}`);
      failed.push(name);
    }
  }
  if (failed.length > 0)
    throw new Failure(`Failed: ${failed.join(", ")}. Repeat with: npm test -- ${failed.join(" ")}`);
});
