// The programs that we measure against, each in an environment of its own.

import { existsSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { dependencyWheels, downloadWheels } from "../../scripts/lib/python-layers.mjs";
import { aptInstall, pipInstall } from "../../scripts/lib/setup.mjs";
import { cache, run, tools, which, write } from "../../scripts/lib/shell.mjs";

const CE_NEEDS = ["libcairo2-dev", "libpango1.0-dev"];
const TEX = ["texlive-latex-extra", "texlive-science", "cm-super-minimal", "dvisvgm"];

async function environment(name, specs) {
  const prefix = join(cache, "peers", name);
  if (!existsSync(join(prefix, "pyvenv.cfg"))) run(join(tools, "bin/python"), ["-m", "venv", prefix]);
  await pipInstall(prefix, specs);
  return join(prefix, "bin");
}

/** The folder of Manim CE's programs. */
export async function manimCe() {
  const compiled = existsSync(join(cache, "peers/ce/bin/manim"));
  const missing = [...(compiled ? [] : CE_NEEDS), ...(which("latex") && which("dvisvgm") ? [] : TEX)];
  if (missing.length > 0 && !(await aptInstall(missing))) console.log(`Manim CE needs ${missing.join(", ")}.`);
  // Its bindings to Cairo and Pango are compiled against the system's libraries.
  const ours = process.env.PKG_CONFIG_PATH;
  if (!compiled && existsSync("/usr/bin/pkg-config")) {
    process.env.PKG_CONFIG_PATH = run("/usr/bin/pkg-config", ["--variable=pc_path", "pkg-config"], {
      stdio: "pipe",
    }).trim();
  }
  const programs = await environment("ce", ["manim==0.22.0", "pillow==11.3.0"]);
  process.env.PKG_CONFIG_PATH = ours;
  return programs;
}

/** The folder of the published manimgx's programs. */
export const published = () => environment("published", ["manimgx==0.1.1"]);

/** The folders of wheels with which the published manimgx runs in Pyodide. */
export async function publishedWheels() {
  const specs = ["manimgx==0.1.1", "manimgx-fonts==2026.9.26.post1", "isosurfaces==0.1.2", "svgelements==1.9.6"];
  return [await dependencyWheels(), await downloadWheels([...specs, "typing-extensions==4.16.0"])];
}

/** A copy of a scene in `folder`, `scale` times its size, that imports `module`. */
export function copyScene(scene, folder, { module = "manim", scale = 1 } = {}) {
  const source = readFileSync(scene, "utf8").replace("from manim import", `from ${module} import`);
  const copy = join(folder, basename(scene));
  write(copy, source.replace("SCALE = 1", `SCALE = ${scale}`));
  return copy;
}
