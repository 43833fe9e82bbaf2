// Where things are, and how the scripts run a program and report a step.

import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { homedir } from "node:os";
import { delimiter, dirname, join, relative, resolve } from "node:path";

const [major, minor] = process.versions.node.split(".").map(Number);
if (major < 20 || (major === 20 && minor < 19)) {
  console.error(`✗ manimgx needs Node 20.19 or later, and this is ${process.version}.`);
  process.exit(1);
}

export const root = resolve(import.meta.dirname, "../..");
export const dist = join(root, "dist");
export const cache = process.env.MANIMGX_CACHE ?? join(homedir(), ".cache/manimgx");
export const tools = join(cache, "env");
export const pythonSource = join(root, "director-pyodide/python");

/** Puts a folder first on PATH, unless the user has already given it a place there. */
export function addToPath(folder) {
  if (!process.env.PATH.split(delimiter).includes(folder)) process.env.PATH = folder + delimiter + process.env.PATH;
}

addToPath(join(tools, "bin"));
process.env.PKG_CONFIG_PATH = join(tools, "lib/pkgconfig");
process.env.PYO3_PYTHON = join(tools, "bin/python");
process.env.CARGO_BUILD_BUILD_DIR = join(cache, "build");
process.env.CARGO_TARGET_DIR ??= join(cache, "target");

/** The path of a program on PATH, if it is there. */
export function which(program) {
  return process.env.PATH.split(delimiter)
    .map((folder) => join(folder, program))
    .find(existsSync);
}

/** A failure whose message says all that the user needs. */
export class Failure extends Error {}

/** Runs a program in the repository's root, showing its output. `env` adds to the environment. */
export function run(program, args, { env, ...options } = {}) {
  const settings = { cwd: root, stdio: "inherit", encoding: "utf8", maxBuffer: 1 << 30, ...options };
  const result = spawnSync(program, args, { ...settings, env: { ...process.env, ...env } });
  if (result.status === 0) return result.stdout;
  const cause = result.error?.message ?? result.signal ?? `exit status ${result.status}`;
  throw new Failure(`${[program, ...args].join(" ")}: ${cause}\n${result.stderr ?? ""}`.trim());
}

/** Runs a program and returns what it printed. */
export function output(program, args, options) {
  return run(program, args, { stdio: "pipe", ...options });
}

export async function step(title, work) {
  const start = performance.now();
  console.log(`▸ ${title}`);
  await work();
  console.log(`✓ ${title} (${((performance.now() - start) / 1000).toFixed(1)} s)`);
}

/** Runs a script's work, and ends a foreseen failure with its message alone. */
export async function main(work) {
  try {
    await work();
  } catch (error) {
    console.error(error instanceof Failure ? `✗ ${error.message}` : error);
    process.exit(1);
  }
}

/** The entries of `table` that `names` ask for, in the table's order; all of them if there are no names. */
export function select(table, names, noun) {
  const unknown = names.find((name) => !Object.hasOwn(table, name));
  if (unknown) throw new Failure(`There is no ${noun} "${unknown}". Choose from: ${Object.keys(table).join(", ")}.`);
  return Object.entries(table).filter(([name]) => names.length === 0 || names.includes(name));
}

/** The files beneath a folder, as sorted paths relative to it. */
export function filesIn(folder) {
  if (!existsSync(folder)) return [];
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => !entry.isDirectory())
    .map((entry) => relative(folder, join(entry.parentPath, entry.name)))
    .sort();
}

export function write(path, contents) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, contents);
}

export function readJson(path) {
  return JSON.parse(readFileSync(path, "utf8"));
}

/** The name and the contents of each of `files`, which are relative to the repository's root. */
export function contentsOf(files) {
  return files.flatMap((file) => [file, readFileSync(join(root, file))]);
}

/** The files beneath some of the repository's folders, relative to its root, less what tools leave there. */
export function filesBeneath(...folders) {
  const files = folders.flatMap((folder) => filesIn(join(root, folder)).map((file) => join(folder, file)));
  return files.filter((file) => !/node_modules|__pycache__/.test(file));
}

/** A short name for some strings and bytes. */
export function digest(...parts) {
  const hash = createHash("sha256");
  for (const part of parts) hash.update(part).update("\0");
  return hash.digest("hex").slice(0, 16);
}

/** How many products of one name the cache keeps: those used last. */
const KEPT = 8;

/** A folder of the cache, which `make` fills the first time that `key` is asked for. */
export async function cached(name, key, make) {
  const shelf = join(cache, "made", name);
  const folder = join(shelf, key);
  if (!existsSync(folder)) {
    const draft = `${folder}.${process.pid}`;
    mkdirSync(draft, { recursive: true });
    try {
      await make(draft);
      renameSync(draft, folder);
    } catch (error) {
      // Another build that shares the cache may have finished first.
      if (!existsSync(folder)) throw error;
    } finally {
      rmSync(draft, { recursive: true, force: true });
    }
  }
  utimesSync(folder, new Date(), new Date());
  const used = (key) => statSync(join(shelf, key), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  const byUse = readdirSync(shelf).sort((a, b) => used(b) - used(a));
  for (const old of byUse.slice(KEPT)) rmSync(join(shelf, old), { recursive: true, force: true });
  return folder;
}
