//! A film as bytes: a [`Writer`] stores moments, and a [`Take`] gives back frames.
//!
//! Each layer has one file, with its writing beside its reading:
//!
//! ```text
//! chunk ─ column ─ cast ─ pose ─ look ─┬─ shape ─ outline
//!                                      └─ style
//! ```
//!
//! What lasts is an `asset`, stored once. What changes with each frame is rounded to a `grid`, as
//! finely as `precision` asks, and followed by a `track`. docs/take-format.md gives the bytes.

mod asset;
mod cast;
mod check;
mod chunk;
mod column;
mod error;
#[cfg(any(test, feature = "fuzz"))]
pub mod fuzz;
mod grid;
mod limit;
mod look;
mod note;
mod outline;
mod pixels;
mod pose;
mod precision;
mod reader;
mod reel;
pub mod sample;
mod shape;
mod style;
#[cfg(test)]
mod tests;
mod track;
mod writer;

pub use error::Error;
pub use limit::Limit;
pub use note::{Ending, Failure, Header, Note, Sound};
pub use reader::Take;
pub use writer::Writer;
