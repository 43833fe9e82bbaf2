//! Links x264 and its shim into a native engine. `x264/` has the recipe.

#[cfg(feature = "x264")]
mod x264;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    #[cfg(feature = "x264")]
    if let Err(error) = x264::link() {
        println!("cargo::error=x264 cannot be built.");
        error.to_string().lines().for_each(|line| println!("cargo::error={line}"));
    }
}
