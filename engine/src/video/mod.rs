//! A take becomes a file: a video, a GIF, a still.
//!
//! A [`Plan`] says which frames can differ from the one before, so only those are drawn. The
//! renderer says which blocks of them changed, so only those are converted and analysed. Coded
//! pictures wait in a [`Spool`] until their number is known and a header can go before them.
//! Natively, [`Export`] codes stretches of the film side by side while it is still being recorded.
//! A page drives the same plan, pacer and movie writer around an encoder of its own.

mod aac;
#[cfg(feature = "x264")]
mod export;
#[cfg(feature = "x264")]
mod feed;
#[cfg(feature = "x264")]
mod format;
pub mod h264;
pub mod movie;
mod plan;
#[cfg(feature = "x264")]
mod room;
mod spool;
#[cfg(feature = "x264")]
mod svg;
#[cfg(test)]
mod tests;

#[cfg(feature = "x264")]
pub use export::{Export, Report};
#[cfg(feature = "x264")]
pub use format::{Format, png, write_straight};
pub use plan::{Cut, Plan, Shot};
pub use spool::{Packet, Sample, Spool};
#[cfg(feature = "x264")]
pub use svg::svg;

use crate::{draw, sound, take};

/// Why a film cannot be exported.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Take(#[from] take::Error),
    #[error(transparent)]
    Draw(#[from] draw::Error),
    #[error("A sound of this film cannot be read: {0}.")]
    Sound(#[from] sound::SoundError),
    #[error(transparent)]
    Io(#[from] std::io::Error),
    /// What was asked for cannot be done. The text is a whole sentence.
    #[error("{0}")]
    Refused(String),
    #[error("Encoding failed: {0}.")]
    Encoder(String),
    #[error("The export was cancelled.")]
    Cancelled,
}

impl Error {
    fn encoder(cause: impl std::fmt::Display) -> Self {
        Self::Encoder(cause.to_string())
    }
}
