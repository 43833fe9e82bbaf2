//! Links x264 and its shim into a native engine. `x264/` has the recipe.

#[cfg(feature = "x264")]
mod x264;

fn main() {
    println!("cargo::rerun-if-changed=x264");
    #[cfg(feature = "x264")]
    x264::source::report(link());
}

#[cfg(feature = "x264")]
fn link() -> x264::source::Result<()> {
    use std::{env, fs, path::Path};
    use x264::{Assembly, Target};

    let os = env::var("CARGO_CFG_TARGET_OS")?;
    let assembly = match env::var("CARGO_CFG_TARGET_ARCH")?.as_str() {
        _ if x264::source::setting("MANIMGX_X264_PLAIN").is_some() => Assembly::None,
        "x86_64" => Assembly::X86,
        "aarch64" if os != "windows" => Assembly::Arm,
        _ => Assembly::None,
    };
    if assembly == Assembly::None {
        println!("cargo::warning=x264 is built without assembly, so videos take several times longer to encode");
    }
    let library = Target { compiler: cc::Build::new(), os, assembly }.library()?;
    cc::Build::new().include(&library).file("x264/shim.c").try_compile("manimgx_shim")?;
    let name = if env::var("CARGO_CFG_TARGET_ENV")? == "msvc" { "manimgx_x264.lib" } else { "libmanimgx_x264.a" };
    fs::copy(library.join("libx264.a"), Path::new(&env::var("OUT_DIR")?).join(name))?;
    println!("cargo::rustc-link-lib=static=manimgx_x264");
    Ok(())
}
