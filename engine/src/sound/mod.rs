//! A film's sound. A take holds the encoded files, and they are decoded as they are heard, so a
//! long narration costs no more memory than a beep.
#![cfg(feature = "sound")]

mod decoder;
mod downmix;
mod heft;
mod mix;
mod priming;
mod resample;
#[cfg(test)]
pub(crate) mod tests;

use std::sync::Arc;

use decoder::Decoder;
pub use mix::Mix;

/// Samples in a second of a [`Mix`].
pub const RATE: u32 = 48_000;
/// Over all the channels of a film's files: six hours of stereo.
const MOST_SAMPLES: u64 = 1 << 31;
const MOST_AT_ONCE: usize = 1024;
/// The most that one file may count towards those.
const MOST_HEFT: usize = 64;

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
    #[error("its sound is stored in a rare way: save it as WAV, FLAC, MP3, Opus, or AAC of one or two channels")]
    Codec,
    #[error("it is over the limit of {MOST_SAMPLES} samples in all of a film's sound files")]
    TooLong,
    #[error("it is over the limit of {MOST_AT_ONCE} sounds at once")]
    TooMany,
    #[error("it is over the limit of {MOST_HEFT} MiB for one sound's decoder")]
    TooHeavy,
}

/// How long a sound file lasts. Decodes all of it, so a file that passes can be played.
pub fn seconds(file: Arc<[u8]>) -> Result<f64, SoundError> {
    measure(file, &mut 0)
}

/// As [`seconds`], and adds the samples of all its channels to those `spent`.
fn measure(file: Arc<[u8]>, spent: &mut u64) -> Result<f64, SoundError> {
    // A few bytes can stand for hours of silence. What the packets say of themselves is quick to add up, but may lie.
    if spent.saturating_add(Decoder::open(file.clone())?.stated_samples()) > MOST_SAMPLES {
        return Err(SoundError::TooLong);
    }
    let mut decoder = Decoder::open(file)?;
    let (mut block, mut count) = (Vec::new(), 0);
    while decoder.read(&mut block)? {
        count += block.len() as u64;
        block.clear();
        *spent += decoder.packet_samples();
        if *spent > MOST_SAMPLES {
            return Err(SoundError::TooLong);
        }
    }
    Ok(count as f64 / f64::from(decoder.rate()))
}
