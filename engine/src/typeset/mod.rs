//! Formulas become glyph outlines.
//!
//! Typst lays everything out. LaTeX is first translated to Typst source (see [`latex`]); what Typst
//! makes of a source is read off its frames as ink: shared outlines under matrices.

#[cfg(feature = "typeset")]
mod arrange;
#[cfg(feature = "typeset")]
mod ink;
pub mod latex;
#[cfg(all(test, feature = "typeset"))]
mod tests;
#[cfg(feature = "typeset")]
mod typesetter;
#[cfg(feature = "typeset")]
mod world;

use std::ops::Range;

#[cfg(feature = "typeset")]
pub use self::{
    ink::{Ink, Layout},
    typesetter::Typesetter,
};

/// sRGB and opacity.
pub type Rgba = [u8; 4];

/// Why a source cannot be typeset.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{message}")]
pub struct Fault {
    pub message: String,
    /// The characters (not bytes) of the source that are at fault, where known.
    pub place: Option<Range<usize>>,
}
