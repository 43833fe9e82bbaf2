// Installs what is missing, and touches nothing that is there already.

import { existsSync, readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { addToPath, cache, Failure, readJson, root, run, step, tools, which } from "./shell.mjs";

const list = (folder) => (existsSync(folder) ? readdirSync(folder) : []);
const linux = process.platform === "linux";

/** The folder of one of the repository's npm dependencies, if it is installed. */
export function npmPackage(name) {
  const folders = createRequire(join(root, "package.json")).resolve.paths("package") ?? [];
  return folders.map((folder) => join(folder, name)).find((folder) => existsSync(join(folder, "package.json")));
}

/** Makes the conda environment at `prefix` hold `specs`, each `name` or `name=version`. */
export async function condaInstall(prefix, specs) {
  const installed = list(join(prefix, "conda-meta")).map((file) => file.replace(/-([^-]+)-[^-]+$/, "=$1"));
  const missing = specs.filter((spec) => !installed.some((have) => have === spec || have.startsWith(`${spec}=`)));
  if (missing.length === 0) return;
  const client = ["micromamba", "mamba", "conda"].find(which);
  if (!client) throw new Failure("Set-up needs a conda client on PATH: micromamba, mamba or conda.");
  const verb = installed.length > 0 ? "install" : "create";
  await step(`Install ${missing.join(", ")}`, () =>
    run(client, [verb, "--yes", "--quiet", "--prefix", prefix, "--override-channels", "-c", "conda-forge", ...specs]),
  );
}

/** Makes the Python environment at `prefix` hold `specs`, each `name==version`. */
export async function pipInstall(prefix, specs) {
  const installed = list(join(prefix, "lib"))
    .flatMap((python) => (python.startsWith("python3") ? list(join(prefix, "lib", python, "site-packages")) : []))
    .map((folder) => folder.toLowerCase());
  const record = (spec) => `${spec.replaceAll("-", "_").replace("==", "-")}.dist-info`;
  const missing = specs.filter((spec) => !installed.includes(record(spec)));
  if (missing.length === 0) return;
  await step(`Install ${missing.join(", ")}`, () =>
    run(join(prefix, "bin/python"), ["-I", "-m", "pip", "install", "-q", "--root-user-action=ignore", ...specs]),
  );
}

/** Installs Debian packages where that needs no password, and says whether it could. */
export async function aptInstall(packages) {
  if (!which("apt-get") || process.getuid() !== 0) return false;
  await step(`Install ${packages.join(", ")}`, () => {
    const env = { DEBIAN_FRONTEND: "noninteractive" };
    run("apt-get", ["update", "-qq"], { env });
    run("apt-get", ["install", "-y", "-qq", "--no-install-recommends", ...packages], { env });
  });
  return true;
}

/** What environment.yml pins, for conda and for pip. */
export function pins() {
  const specs = readFileSync(join(root, "environment.yml"), "utf8").match(/(?<=- )\S+=\S+/g);
  return { conda: specs.filter((spec) => !spec.includes("==")), pip: specs.filter((spec) => spec.includes("==")) };
}

async function installNodeModules() {
  const wanted = Object.entries(readJson(join(root, "package.json")).devDependencies);
  const has = ([name, version]) =>
    npmPackage(name) && readJson(join(npmPackage(name), "package.json")).version === version;
  if (!wanted.every(has)) await step("Install npm packages", () => run("npm", ["ci", "--ignore-scripts"]));
  addToPath(join(npmPackage("typescript"), "../.bin"));
}

/** The generator must be the very version of the crate that Cargo.lock names. */
async function installWasmBindgen() {
  const [, version] = readFileSync(join(root, "Cargo.lock"), "utf8").match(/"wasm-bindgen"\s+version = "(.+)"/);
  const installed = join(tools, ".crates.toml");
  if (existsSync(installed) && readFileSync(installed, "utf8").includes(`wasm-bindgen-cli ${version} `)) return;
  const args = ["install", "wasm-bindgen-cli", "--version", version, "--locked", "--bin", "wasm-bindgen"];
  const env = { CARGO_PROFILE_RELEASE_OPT_LEVEL: "0", CARGO_BUILD_BUILD_DIR: join(cache, "build/wasm-bindgen") };
  await step("Build wasm-bindgen", () => run("cargo", [...args, "--root", tools], { env }));
}

export async function setUpBuild() {
  await installNodeModules();
  await condaInstall(tools, pins().conda);
  await pipInstall(tools, pins().pip);
  await installWasmBindgen();
}

/** The browser that tests drive, if there is one. */
export async function findChromium() {
  const { chromium } = await import("playwright-core");
  const onPath = ["chromium", "chromium-browser", "google-chrome"].map(which);
  return [process.env.MANIMGX_CHROMIUM, ...onPath, chromium.executablePath()].find((path) => path && existsSync(path));
}

/** A browser, ffmpeg, a software Vulkan adapter and a screen: the system's where it has them, else conda's. */
export async function setUpTests() {
  const extras = join(cache, "test-tools");
  process.env.PATH += `:${join(extras, "bin")}`;
  const drivers = (prefix) => join(prefix, "share/vulkan/icd.d");
  const lavapipe = (prefix) => list(drivers(prefix)).find((file) => file.startsWith("lvp_"));
  const needs = [
    { met: await findChromium(), apt: ["chromium"] },
    { met: which("ffprobe"), apt: ["ffmpeg"], conda: ["ffmpeg"] },
    { met: !linux || lavapipe("/usr"), apt: ["mesa-vulkan-drivers"], conda: ["mesa-lavapipe", "libvulkan-loader"] },
    { met: !linux || (which("Xvfb") && which("xdotool")), apt: ["xvfb", "xauth", "xdotool", "libxkbcommon-x11-0"] },
  ].filter((need) => !need.met);
  const done = needs.length === 0 || (await aptInstall(needs.flatMap((need) => need.apt)));
  await condaInstall(extras, ["firefox", "geckodriver", ...(done ? [] : needs.flatMap((need) => need.conda ?? []))]);
  if (!(await findChromium())) await step("Install Chromium", () => run("playwright-core", ["install", "chromium"]));
  if (lavapipe(extras)) {
    process.env.VK_ADD_DRIVER_FILES = join(drivers(extras), lavapipe(extras));
    process.env.LD_LIBRARY_PATH = [process.env.LD_LIBRARY_PATH, join(extras, "lib")].filter(Boolean).join(":");
  }
  if (linux && !which("Xvfb")) console.log("The window's tests need Xvfb and xdotool, from the system's packages.");
}
