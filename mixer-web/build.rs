//! Caps the module's memory, so that no file, whatever its reader makes of it, can take more of a tab.

fn main() {
    if std::env::var("CARGO_CFG_TARGET_FAMILY").is_ok_and(|family| family == "wasm") {
        println!("cargo::rustc-link-arg=--max-memory={}", 1 << 30);
    }
}
