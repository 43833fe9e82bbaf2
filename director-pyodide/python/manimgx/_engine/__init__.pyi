"""The Rust engine, with a submodule for each part."""
