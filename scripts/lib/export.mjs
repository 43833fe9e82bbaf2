// The browser's export: its Rust, and x264 as a module of its own.

import { cpSync } from "node:fs";
import { delimiter, join } from "node:path";
import { bind, cargo, PLAYER_TARGET, sourcesOf } from "./rust.mjs";
import { condaInstall } from "./setup.mjs";
import { cache, cached, digest, root, tools } from "./shell.mjs";

const EMSCRIPTEN = "emscripten=4.0.9";

/** Writes export-web/pkg, and the two modules to the package's assets. */
export async function buildExport(web) {
  const built = await cached("export", digest(EMSCRIPTEN, ...sourcesOf("export-web")), async (folder) => {
    // It brings a Python and a Node of its own, and a Binaryen that is too old for it.
    const emscripten = join(cache, "emscripten");
    await condaInstall(emscripten, [EMSCRIPTEN]);
    const env = {
      ...PLAYER_TARGET.env,
      PATH: process.env.PATH + delimiter + join(emscripten, "bin"),
      EM_BINARYEN_ROOT: tools,
      MANIMGX_X264_WASM: join(folder, "x264.wasm"),
    };
    cargo(["build", "--locked", "--manifest-path", "export-web/Cargo.toml", ...PLAYER_TARGET.args], { env });
    const product = join(process.env.CARGO_TARGET_DIR, "wasm32-unknown-unknown/web/manimgx_export.wasm");
    cpSync(product, join(folder, "export.wasm"));
  });
  const bound = join(root, "export-web/pkg");
  await bind(join(built, "export.wasm"), "export", bound);
  cpSync(join(bound, "export_bg.wasm"), join(web, "assets/export_bg.wasm"));
  cpSync(join(built, "x264.wasm"), join(web, "assets/x264.wasm"));
}
