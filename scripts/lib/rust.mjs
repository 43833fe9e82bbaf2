// The engine's builds for WebAssembly: the page's player and Pyodide's two modules.

import { cpSync, existsSync, mkdirSync, readFileSync, rmSync, utimesSync } from "node:fs";
import { join } from "node:path";
import {
  addToPath,
  cache,
  cached,
  contentsOf,
  digest,
  dist,
  filesBeneath,
  root,
  run,
  tools,
  which,
  write,
} from "./shell.mjs";

const CRATES = JSON.parse(readFileSync(join(root, "Cargo.toml"), "utf8").match(/^members = (\[.*\])$/m)[1]);
const target = (...path) => join(process.env.CARGO_TARGET_DIR, ...path);

/** Where Cargo links our libraries. Their names hold no hash, so each is whichever build of it came last. */
const LINKED = [
  "release/deps/lib_engine.so",
  "release/deps/lib_engine.dylib",
  "pyodide/wasm32-unknown-emscripten/pyodide/deps/_engine.wasm",
];

/** Checkouts share one build folder, where Cargo tells their crates apart by nothing but the age of their files. */
export function claimBuildFolder() {
  if (!pinnedCargo()) return;
  for (const library of LINKED) rmSync(join(cache, "build", library), { force: true });
  const owner = join(cache, "build/checkout");
  if (existsSync(owner) && readFileSync(owner, "utf8") === root) return;
  const now = new Date();
  for (const crate of CRATES) utimesSync(join(root, crate, "src/lib.rs"), now, now);
  write(owner, root);
}

const pinnedCargo = () => which("cargo") === join(tools, "bin/cargo");

export function cargo(args, options) {
  claimBuildFolder();
  return run("cargo", args, options);
}

/** All that a build of `crates` depends on: which cargo runs, and the name and contents of each file. */
export function sourcesOf(...crates) {
  const manifests = ["", "engine", ...crates].flatMap((folder) => [
    join(folder, "Cargo.toml"),
    join(folder, "build.rs"),
  ]);
  const settings = [...manifests, "Cargo.lock", "environment.yml", "scripts/link-pyodide.mjs"];
  const code = filesBeneath("engine/src", "engine/x264", ...crates.map((crate) => `${crate}/src`), "fonts");
  return [which("cargo"), ...contentsOf([...code, ...settings.filter((file) => existsSync(join(root, file)))])];
}

/**
 * A folder that `compile` has filled. It is kept by the content of the crates' sources and by `details`, so a fresh
 * clone compiles nothing that another has; but only if the pinned cargo runs, since another may have settings of its own.
 */
export function compiled(name, crates, details, compile) {
  if (pinnedCargo()) return cached(name, digest(...details, ...sourcesOf(...crates)), compile);
  const folder = join(dist, "compiled", name);
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  compile(folder);
  return folder;
}

/** Builds a crate and returns the path of its `product`. */
async function build(crate, product, args, env) {
  const folder = await compiled(crate, [crate], [JSON.stringify([args, env])], (folder) => {
    cargo(["build", "--locked", "--manifest-path", `${crate}/Cargo.toml`, ...args], { env });
    cpSync(target(product), join(folder, "product"));
  });
  return join(folder, "product");
}

export const PLAYER_TARGET = {
  args: ["--target", "wasm32-unknown-unknown", "--profile", "web"],
  env: { CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS: "-Ctarget-feature=+simd128" },
};

/** Writes a wasm-bindgen module to the folder `into`, optimised, with its JavaScript and its types. */
export async function bind(module, name, into) {
  const features = ["simd", "bulk-memory", "nontrapping-float-to-int", "sign-ext", "reference-types", "multivalue"];
  const optimise = ["-O2", "--strip-debug", "--strip-producers", ...features.map((name) => `--enable-${name}`)];
  // A user's bundler would look for the module at its default address.
  const glue = ["--target", "web", "--omit-default-module-path"];
  const bound = await cached(`bound-${name}`, digest(readFileSync(module), ...glue, ...optimise), (folder) => {
    run("wasm-bindgen", [module, ...glue, "--out-name", name, "--out-dir", folder]);
    run("wasm-opt", [...optimise, `${name}_bg.wasm`, "-o", `${name}_bg.wasm`], { cwd: folder });
  });
  cpSync(bound, into, { recursive: true });
}

/** The player and its mixer are built together, so that they share one compilation of the engine. */
export async function buildPlayer() {
  const { args, env } = PLAYER_TARGET;
  const built = await compiled("player-web", ["player-web", "mixer-web"], [JSON.stringify([args, env])], (folder) => {
    cargo(["build", "--locked", "-p", "manimgx-player", "-p", "manimgx-mixer", ...args], { env });
    for (const name of ["player", "mixer"]) {
      cpSync(target(`wasm32-unknown-unknown/web/manimgx_${name}.wasm`), join(folder, name));
    }
  });
  await bind(join(built, "player"), "engine", join(root, "player-web/pkg"));
  await bind(join(built, "mixer"), "mixer", join(root, "mixer-web/pkg"));
}

export const pyodideModule = (part) => join(dist, "pyodide", `${part}.wasm`);

/**
 * Builds the binding for Pyodide with one feature, `director` or `typeset`. It needs a standard
 * library of its own, which takes RUSTC_BOOTSTRAP; that rebuilds the macro crates and all that uses
 * them, so this build keeps to a folder of its own.
 */
export async function buildPyodideModule(part) {
  addToPath(join(root, "scripts"));
  const triple = "wasm32-unknown-emscripten";
  const args = [
    ...["--no-default-features", "--features", part, "--target", triple, "--profile", "pyodide"],
    ...["-Zbuild-std=std,panic_unwind", "--config", `build.build-dir=${JSON.stringify(join(cache, "build/pyodide"))}`],
  ];
  const env = {
    RUSTC_BOOTSTRAP: "1",
    PYO3_CROSS_PYTHON_VERSION: "3.14",
    CARGO_TARGET_WASM32_UNKNOWN_EMSCRIPTEN_LINKER: "link-pyodide.mjs",
    CARGO_TARGET_WASM32_UNKNOWN_EMSCRIPTEN_RUSTFLAGS:
      "-Csymbol-mangling-version=v0 -Crelocation-model=pic -Ctarget-feature=+simd128",
  };
  cpSync(await build("director-pyodide", `${triple}/pyodide/_engine.wasm`, args, env), pyodideModule(part));
}
