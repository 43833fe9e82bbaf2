//! Given `MANIMGX_X264_WASM`, writes there x264 and its shim as a WebAssembly module of their own,
//! built by the `emcc` on PATH. x264 is GPL, so this crate never links it.

#[path = "../engine/x264/mod.rs"]
#[expect(dead_code, reason = "the recipe also serves processors that have assembly")]
mod x264;

use std::ffi::OsStr;
use std::process::Command;

use x264::source::{Result, report, run, setting};

const EXPORTS: &str = "_malloc,_shim_open,_shim_headers,_shim_push,_shim_flush,_shim_bytes,_shim_frame,_shim_is_key";

fn main() {
    println!("cargo::rerun-if-changed=../engine/x264");
    report(setting("MANIMGX_X264_WASM").map_or(Ok(()), |module| build(&module)));
}

fn build(module: &OsStr) -> Result<()> {
    let mut compiler = cc::Build::new();
    compiler.target("wasm32-unknown-emscripten").compiler("emcc").archiver("emar");
    compiler.no_default_flags(true).inherit_rustflags(false).flags(["-O3", "-msimd128"]);
    let library = x264::Target { compiler, os: "emscripten".into(), assembly: x264::Assembly::None }.library()?;
    let mut link = Command::new("emcc");
    link.args(["-O3", "-msimd128", "../engine/x264/shim.c", "-I"]).arg(&library).arg(library.join("libx264.a"));
    link.args(["--no-entry", "-sSTANDALONE_WASM", "-sALLOW_MEMORY_GROWTH", "-sSTACK_SIZE=1MB"]);
    run(link.arg(format!("-sEXPORTED_FUNCTIONS={EXPORTS}")).arg("-o").arg(module)).map(drop)
}
