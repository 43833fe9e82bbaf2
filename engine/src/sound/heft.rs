//! How much memory a file asks of its decoder, which a few bytes can make gigabytes.

use symphonia::core::audio::Channels;
use symphonia::core::codecs::audio::AudioCodecParameters;
use symphonia::core::codecs::audio::well_known::{CODEC_ID_FLAC, CODEC_ID_VORBIS};

/// What one ordinary sound may take. A file that needs more counts as several, towards those heard at once.
const ORDINARY_BYTES: u64 = 1 << 20;
const CHANNEL_BYTES: u64 = 1 << 16;
/// A FLAC block's sample is held decoded, interleaved and as stereo.
const SAMPLE_BYTES: u64 = 16;
const CODEBOOK_SYNC: u64 = 0x56_4342;

/// In ordinary sounds.
pub fn of(parameters: &AudioCodecParameters) -> usize {
    let channels = parameters.channels.as_ref().map_or(1, Channels::count) as u64;
    let setup = parameters.extra_data.as_deref().unwrap_or_default();
    let tables = match (parameters.codec, setup) {
        // Too long to be worth reading.
        _ if setup.len() as u64 > ORDINARY_BYTES => return usize::MAX,
        (CODEC_ID_VORBIS, _) => vorbis_codebooks(setup),
        (CODEC_ID_FLAC, &[_, _, high, low, ..]) => u64::from(u16::from_be_bytes([high, low])) * channels * SAMPLE_BYTES,
        _ => 0,
    };
    (tables + channels * CHANNEL_BYTES).div_ceil(ORDINARY_BYTES).try_into().unwrap_or(usize::MAX)
}

/// Each codebook begins, at any bit, with its sync, dimensions and entries (Vorbis I, section 3.2.1). Looking for
/// those can only overstate the tables, and spares a parser. Symphonia refuses what is past these two bounds.
fn vorbis_codebooks(setup: &[u8]) -> u64 {
    let bits = setup.iter().flat_map(|&byte| (0..8).map(move |bit| u64::from(byte >> bit & 1)));
    let heads = bits.scan(0, |window: &mut u64, bit| {
        *window = *window >> 1 | bit << 63;
        Some((*window & 0xff_ffff, *window >> 24 & 0xffff, *window >> 40))
    });
    heads
        .filter(|&(sync, dimensions, entries)| sync == CODEBOOK_SYNC && dimensions <= 32 && entries <= 1 << 17)
        .map(|(_, dimensions, entries)| entries * (4 * dimensions + 8))
        .sum()
}

#[test]
fn codebooks_are_found_at_any_bit() {
    let head = u128::from(CODEBOOK_SYNC | 32 << 24 | 100_000 << 40);
    let setup: Vec<u8> = (0..8).flat_map(|shift| (head << shift).to_le_bytes()).collect();
    assert_eq!(vorbis_codebooks(&setup), 8 * 100_000 * 136);
    let mut parameters = AudioCodecParameters::new();
    parameters.for_codec(CODEC_ID_VORBIS).with_extra_data(setup.into());
    assert_eq!(of(&parameters), 104);
}
