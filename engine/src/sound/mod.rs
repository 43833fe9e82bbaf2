//! A film's sound. A take holds the encoded files, and they are decoded as they are heard, so a
//! long narration costs no more memory than a beep.
#![cfg(feature = "sound")]

mod decoder;
mod downmix;
mod mix;
mod priming;
mod resample;
#[cfg(test)]
pub(crate) mod tests;

use std::sync::Arc;

pub use mix::Mix;

/// Samples in a second of a [`Mix`].
pub const RATE: u32 = 48_000;

/// One sample of each side: left, then right.
pub type Stereo = [f32; 2];

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SoundError {
    #[error("it is not a WAV, AIFF, MP3, FLAC, Vorbis, Opus or AAC sound")]
    Unknown,
    #[error("its sound is damaged: {0}")]
    Damaged(String),
    #[error("its rate of {0} samples a second is not between 1,000 and 768,000")]
    Rate(u32),
}

/// How long a sound file lasts. Decodes all of it, so a file that passes can be played.
pub fn seconds(file: Arc<[u8]>) -> Result<f64, SoundError> {
    let mut decoder = decoder::Decoder::open(file)?;
    let (mut block, mut count) = (Vec::new(), 0);
    while decoder.read(&mut block)? {
        count += block.len() as u64;
        block.clear();
    }
    Ok(count as f64 / f64::from(decoder.rate()))
}
