//! LaTeX becomes Typst source.
//!
//! ```text
//! characters ─▶ token ─▶ expand ─▶ tree (mitex) ─▶ text · math · table ─▶ code
//! ```
//!
//! Nearly every command is a macro in `commands.txt`, over a few primitives, as in TeX itself. Each
//! token remembers its place in the source, and each glyph its token, so a part of a formula is a
//! range of characters and need not be balanced. We decide what TeX would (styles, spaces between
//! atoms, the order of glyphs) and leave to Typst what its fonts know: scripts, fractions, roots,
//! accents, delimiters and paragraphs. Boxes that it has no element for are built in `scope.typ`.

mod code;
mod define;
mod expand;
#[cfg(any(test, feature = "fuzz"))]
pub mod fuzz;
mod limit;
mod math;
mod spacing;
mod spec;
mod state;
mod table;
mod text;
mod token;
mod tree;
mod units;
mod value;
mod writer;

use std::sync::LazyLock;

pub use code::Code;

use super::Fault;

pub const SCOPE: &str = include_str!("scope.typ");

static SPEC: LazyLock<spec::Spec> = LazyLock::new(spec::Spec::read);

/// The translation, and warnings about what could not be honoured.
pub fn translate(document: &str, cuts: &[usize]) -> Result<(Code, Vec<String>), Fault> {
    let (tokens, warnings) = expand::expand(&SPEC, token::read(document, false)?)?;
    let nodes = tree::parse(&SPEC, &tokens)?;
    Ok((writer::Writer::new(&SPEC, cuts).document(&nodes)?, warnings))
}

/// The names of the commands that authors may use, and of the environments, as `begin:name`.
pub fn commands() -> Vec<String> {
    SPEC.public_names()
}
