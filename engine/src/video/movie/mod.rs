//! MP4 and QuickTime files. The header comes first, so a player can start before the file has
//! arrived, and the tracks follow it interleaved by the half second.

mod track;

use std::io::{Read, Seek, Write};

use mp4_atom::{self as atom, Atom, Codec, Encode, FourCC};

use self::track::{Track, interleave, trak};
use super::{Error, Packet, Plan, Sample, Spool, aac};
use crate::sound::{Mix, RATE};
use crate::take::{Note, Take};

/// A film's pictures, coded.
pub struct Pictures {
    pub codec: Codec,
    /// In decoding order.
    pub samples: Vec<Sample>,
}

/// What every kind of picture's sample entry begins with.
fn visual(plan: &Plan, depth: u16) -> atom::Visual {
    let (width, height) = (plan.size.x as u16, plan.size.y as u16);
    atom::Visual { data_reference_index: 1, width, height, depth, ..Default::default() }
}

/// The sample entry for QuickTime Animation. mp4-atom has none, but JPEG's differs only in its
/// name, which [`write`] puts right.
pub fn animation(plan: &Plan) -> Codec {
    Codec::Jpeg(atom::Jpeg { visual: visual(plan, 32), ..Default::default() })
}

/// The sample entry for H.264. `headers` is a configuration record, as WebCodecs gives, or
/// parameter sets, as x264 does.
pub fn h264(plan: &Plan, mut headers: &[u8]) -> Result<Codec, Error> {
    // A record starts with its version, and parameter sets with the top byte of a length.
    let is_record = headers.first() == Some(&1);
    let avcc = if is_record { atom::Avcc::decode_body(&mut headers).map_err(Error::encoder)? } else { avcc(headers)? };
    let colr = atom::Colr::Nclx {
        colour_primaries: 1,
        transfer_characteristics: 13,
        matrix_coefficients: 6,
        full_range_flag: false,
    };
    Ok(Codec::Avc1(atom::Avc1 { visual: visual(plan, 24), avcc, colr: Some(colr), ..Default::default() }))
}

/// The configuration record for a sequence and a picture parameter set, each after its 4-byte length.
fn avcc(headers: &[u8]) -> Result<atom::Avcc, Error> {
    let split = || {
        let (length, rest) = headers.split_first_chunk()?;
        let (sequence, rest) = rest.split_at_checked(u32::from_be_bytes(*length) as usize)?;
        Some((sequence, rest.get(4..)?))
    };
    let (sequence, picture) = split().ok_or_else(|| Error::encoder("the parameter sets are cut short"))?;
    let mut avcc = atom::Avcc::new(sequence, picture).map_err(Error::encoder)?;
    // The High profiles, and only they, also state the chroma format and the depth.
    avcc.ext = (avcc.avc_profile_indication >= 100).then(|| atom::AvccExt {
        chroma_format: 1,
        bit_depth_luma: 8,
        bit_depth_chroma: 8,
        sequence_parameter_sets_ext: Vec::new(),
    });
    Ok(avcc)
}

/// Writes the pictures with the film's sound and chapters. `proceed` can stop it with an error.
pub fn write<F: Read + Write + Seek>(
    (plan, take): (&Plan, &Take),
    pictures: Pictures,
    quicktime: bool,
    spool: &mut Spool<F>,
    out: &mut impl Write,
    proceed: impl Fn() -> Result<(), Error>,
) -> Result<(), Error> {
    let (timescale, per_frame) = plan.rate();
    let frames = plan.length(take)?.ok_or(crate::take::Error::CutShort)?;
    let duration = frames * u64::from(per_frame);
    let Pictures { codec, mut samples } = pictures;
    samples.iter_mut().for_each(|sample| sample.time *= u64::from(per_frame));
    let mut tracks = vec![Track { kind: b"vide", codec, timescale, samples, end: duration, priming: 0 }];
    if !take.sounds().is_empty() {
        tracks.push(sound(plan, take, frames, spool, &proceed)?);
    }
    let chapters = chapters(plan, take, frames);
    if !chapters.is_empty() {
        tracks.push(chapter_track(&chapters, plan, frames, spool)?);
    }

    let chunks = interleave(&tracks);
    let brands: &[&[u8; 4]] = if quicktime { &[b"qt  "] } else { &[b"isom", b"iso2", b"avc1", b"mp41"] };
    let compatible_brands: Vec<FourCC> = brands.iter().map(|&brand| brand.into()).collect();
    let ftyp = atom::Ftyp { major_brand: compatible_brands[0], minor_version: 512, compatible_brands };
    let header = |data_start: u64| {
        let mvhd = atom::Mvhd {
            timescale,
            duration,
            rate: 1.into(),
            volume: 1.into(),
            next_track_id: tracks.len() as u32 + 1,
            ..Default::default()
        };
        let trak = (0..tracks.len()).map(|index| trak(&tracks, index, &chunks, data_start, (&mvhd, plan.size)));
        let trak = trak.collect::<Result<_, Error>>()?;
        // This list has room for 255; the chapter track has them all.
        let chpl = atom::Chpl { entries: chapters.iter().take(255).cloned().collect() };
        let udta = (!chapters.is_empty()).then(|| atom::Udta { chpl: Some(chpl), ..Default::default() });
        let mut bytes = Vec::new();
        ftyp.encode(&mut bytes).map_err(Error::encoder)?;
        atom::Moov { mvhd, trak, udta, ..Default::default() }.encode(&mut bytes).map_err(Error::encoder)?;
        if matches!(tracks[0].codec, Codec::Jpeg(_))
            && let Some(name) = bytes.windows(4).position(|name| name == b"jpeg")
        {
            bytes[name..name + 4].copy_from_slice(b"rle ");
        }
        let size: u64 = tracks.iter().flat_map(|track| &track.samples).map(|sample| u64::from(sample.size)).sum();
        bytes.extend([&1u32.to_be_bytes()[..], b"mdat", &(size + 16).to_be_bytes()].concat());
        Ok::<_, Error>(bytes)
    };
    // Offsets are 64 bits wide whatever they are, so the header's size does not depend on them.
    out.write_all(&header(header(0)?.len() as u64)?)?;
    for chunk in &chunks {
        proceed()?;
        for sample in chunk.samples {
            out.write_all(&spool.get(sample)?)?;
        }
    }
    Ok(out.flush()?)
}

fn sound<F: Read + Write + Seek>(
    plan: &Plan,
    take: &Take,
    frames: u64,
    spool: &mut Spool<F>,
    proceed: impl Fn() -> Result<(), Error>,
) -> Result<Track, Error> {
    let sample_at = |frame| (plan.time(frame).seconds() * f64::from(RATE)).round() as u64;
    let (first, count) = (sample_at(0), sample_at(frames) - sample_at(0));
    let mut samples = Vec::new();
    aac::encode(&mut Mix::of(take.sounds())?, first, count, |packet| {
        samples.push(spool.put(&packet)?);
        proceed()
    })?;
    let raw = rusty_aac::audio_specific_config_bytes(RATE, 2);
    let dec_config = atom::esds::DecoderConfig {
        object_type_indication: 0x40,
        stream_type: 5,
        max_bitrate: aac::BITRATE,
        avg_bitrate: aac::BITRATE,
        dec_specific: Some(atom::esds::DecoderSpecific { profile: 2, freq_index: 3, chan_conf: 2, raw }),
        ..Default::default()
    };
    let esds = atom::Esds { es_desc: atom::esds::EsDescriptor { es_id: 2, dec_config, ..Default::default() } };
    let audio =
        atom::Audio { data_reference_index: 1, channel_count: 2, sample_size: 16, sample_rate: (RATE as u16).into() };
    let codec = Codec::Mp4a(atom::Mp4a { audio, esds, btrt: None, taic: None });
    Ok(Track { kind: b"soun", codec, timescale: RATE, samples, end: count + aac::PACKET, priming: aac::PACKET })
}

/// Chapters count time in tenths of a microsecond.
const CHAPTER_TICKS: u32 = 10_000_000;

/// The sections that the video shows. The first chapter starts with it.
fn chapters(plan: &Plan, take: &Take, frames: u64) -> Vec<atom::ChplEntry> {
    let mut chapters: Vec<atom::ChplEntry> = Vec::new();
    for note in take.notes() {
        let Note::Section { start, name } = note else { continue };
        if *start >= plan.time(frames).min(take.duration()) {
            continue;
        }
        let start = ((*start - plan.time(0)).seconds() * 1000.0).round() as u64 * u64::from(CHAPTER_TICKS / 1000);
        chapters.retain(|chapter| chapter.start < start);
        if chapters.is_empty() && start > 0 {
            chapters.push(atom::ChplEntry { start: 0, title: "Start".into() });
        }
        chapters.push(atom::ChplEntry { start, title: name[..name.floor_char_boundary(255)].into() });
    }
    chapters
}

/// Apple's players read chapters only from a text track.
fn chapter_track<F: Read + Write + Seek>(
    chapters: &[atom::ChplEntry],
    plan: &Plan,
    frames: u64,
    spool: &mut Spool<F>,
) -> Result<Track, Error> {
    let samples = chapters.iter().map(|chapter| {
        let bytes = [&(chapter.title.len() as u16).to_be_bytes(), chapter.title.as_bytes()].concat();
        spool.put(&Packet { time: chapter.start / u64::from(CHAPTER_TICKS / 1000), key: true, bytes })
    });
    let samples = samples.collect::<Result<_, _>>()?;
    let codec = Codec::Tx3g(atom::Tx3g { data_reference_index: 1, ..Default::default() });
    let end = (frames as f64 / plan.fps * 1000.0).ceil() as u64;
    Ok(Track { kind: b"text", codec, timescale: 1000, samples, end, priming: 0 })
}
