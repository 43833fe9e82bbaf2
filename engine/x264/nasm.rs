//! The assembler that x264's x86 code is written for: the machine's, or else one built from source.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use super::source::{Result, Source, cached, run};

pub const NASM: Source = Source {
    name: "nasm-2.16.03",
    url: "https://www.nasm.us/pub/nasm/releasebuilds/2.16.03/nasm-2.16.03.tar.xz",
    debian: ("nasm", "trixie"),
    parts: &["."],
    sha256: "b12a4bdc1df67107f7c75643e811c2bd297cd51016724ecb91aa5bf112d33f53",
};

pub fn program() -> Result<PathBuf> {
    if run(Command::new("nasm").arg("-v")).is_ok() {
        return Ok("nasm".into());
    }
    let built = cached(&format!("{}-{}", NASM.name, std::env::var("HOST")?), |folder| {
        let tree = NASM.unpack(&folder.join("source"))?;
        // It runs once, so the quickest compile wins. Without Perl, the generated files stay as shipped.
        run(Command::new("sh").args(["configure", "CFLAGS=-O0 -std=gnu17"]).current_dir(&tree))?;
        run(Command::new("make").args(["-j4", "PERL=false", "nasm"]).current_dir(&tree))?;
        fs::rename(tree.join("nasm"), folder.join("nasm"))?;
        Ok(fs::remove_dir_all(folder.join("source"))?)
    });
    built.map(|folder| folder.join("nasm")).map_err(|error| {
        let advice = "Install NASM 2.13 or later, or set MANIMGX_X264_PLAIN=1 for an encoder several times slower.";
        format!("It needs NASM, which is not on PATH and could not be built: {error}\n{advice}").into()
    })
}
