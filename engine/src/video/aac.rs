//! A film's sound as AAC.
//!
//! The encoder holds all that it is given, so it is given a few seconds at a time. Each stretch is
//! coded with a margin on both sides, which is then dropped: neighbours have then seen the same
//! samples around their joint, and choose windows that fit each other.

use rusty_aac::{AacEncoder, AacEncoderConfig};

use super::{Error, Packet};
use crate::sound::{Mix, RATE};

/// Samples in a packet. The first packet only primes the decoder: an edit list must skip it.
pub const PACKET: u64 = 1024;
pub const BITRATE: u32 = 192_000;
const STRETCH: u64 = 512;
const MARGIN: u64 = 16;

/// Codes `count` samples of the mix, from sample `first` on.
pub fn encode(
    mix: &mut Mix,
    first: u64,
    count: u64,
    mut emit: impl FnMut(Packet) -> Result<(), Error>,
) -> Result<(), Error> {
    let packets = count.div_ceil(PACKET) + 1;
    let mut samples: Vec<[f32; 2]> = Vec::new();
    let mut held_from = 0;
    for start in (0..packets).step_by(STRETCH as usize) {
        let (from, end) = (start.saturating_sub(MARGIN), (start + STRETCH).min(packets));
        samples.drain(..((from - held_from) * PACKET) as usize);
        held_from = from;
        let held = samples.len();
        samples.resize(((end + MARGIN - from) * PACKET) as usize, [0.0; 2]);
        mix.write(first + from * PACKET + held as u64, &mut samples[held..]);

        let mut encoder = AacEncoder::new(AacEncoderConfig { bitrate_bps: BITRATE, ..AacEncoderConfig::default() });
        encoder.push_pcm(samples.as_flattened(), 2, RATE).map_err(Error::encoder)?;
        encoder.finish();
        for index in from..end {
            let bytes = encoder.next_packet().map_err(Error::encoder)?.data;
            if index >= start {
                emit(Packet { time: index * PACKET, key: true, bytes })?;
            }
        }
    }
    Ok(())
}
