#!/usr/bin/env node
// The linker for Pyodide's target. rustc calls it as it would emcc; a module of pure Rust needs
// none of emcc's work, so its objects go straight to rust-lld as a position-independent side module.

import { execFileSync } from "node:child_process";
import { join } from "node:path";

const given = process.argv.slice(2);
const libraries = execFileSync("rustc", ["--print", "target-libdir"], { encoding: "utf8" }).trim();

execFileSync(
  join(libraries, "../bin/rust-lld"),
  [
    ...["-flavor", "wasm", "-o", given[given.indexOf("-o") + 1]],
    ...given.filter((argument) => /\.(o|rlib|a)$/.test(argument)),
    "-shared",
    "-Bsymbolic",
    "--experimental-pic",
    "--unresolved-symbols=import-dynamic",
    "--import-memory",
    "--no-shlib-sigcheck",
    "--no-export-dynamic",
    "--strip-all",
    "--export=PyInit__engine",
    "--export=__wasm_call_ctors",
    "--export-if-defined=__wasm_apply_data_relocs",
  ],
  { stdio: "inherit" },
);
