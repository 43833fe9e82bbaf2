//! A track's tables: where each sample lies, and when it is decoded and shown.

use glam::UVec2;
use mp4_atom::{self as atom, Codec};

use crate::video::{Error, Sample};

/// Times count ticks of `timescale`.
pub struct Track {
    pub kind: &'static [u8; 4],
    pub codec: Codec,
    pub timescale: u32,
    pub samples: Vec<Sample>,
    pub end: u64,
    /// How much of the start is decoded but not played.
    pub priming: u64,
}

/// Samples of one track that lie together in the file.
pub struct Chunk<'a> {
    track: usize,
    pub samples: &'a [Sample],
    offset: u64,
}

pub fn interleave(tracks: &[Track]) -> Vec<Chunk<'_>> {
    let mut chunks = Vec::new();
    for (index, track) in tracks.iter().enumerate() {
        let half_second = |sample: &Sample| 2 * sample.time / u64::from(track.timescale);
        let mut latest = 0;
        // A B frame can fall in an earlier half second than the sample before it.
        for samples in track.samples.chunk_by(|before, after| half_second(after) <= half_second(before)) {
            latest = half_second(&samples[0]).max(latest);
            chunks.push((latest, Chunk { track: index, samples, offset: 0 }));
        }
    }
    chunks.sort_by_key(|(when, _)| *when);
    let mut offset = 0;
    let mut chunks: Vec<Chunk> = chunks.into_iter().map(|(_, chunk)| chunk).collect();
    for chunk in &mut chunks {
        chunk.offset = offset;
        offset += chunk.samples.iter().map(|sample| u64::from(sample.size)).sum::<u64>();
    }
    chunks
}

/// Each value with the number of times that it comes in a row.
fn runs(values: &[u64]) -> impl Iterator<Item = (u32, u64)> {
    values.chunk_by(PartialEq::eq).map(|run| (run.len() as u32, run[0]))
}

/// The tables of when each sample is decoded and shown, and how far showing lags.
fn timing(track: &Track) -> Result<(atom::Stts, Option<atom::Ctts>, u64), Error> {
    // Samples are decoded at the instants that samples are shown, taken in order.
    let mut decoded: Vec<u64> = track.samples.iter().map(|sample| sample.time).collect();
    decoded.sort_unstable();
    let pairs = || track.samples.iter().zip(&decoded);
    let lag = pairs().map(|(sample, decoded)| decoded.saturating_sub(sample.time)).max().unwrap_or(0);
    let offsets: Vec<u64> = pairs().map(|(sample, decoded)| sample.time + lag - decoded).collect();
    let offsets = runs(&offsets).map(|(sample_count, by)| atom::CttsEntry { sample_count, sample_offset: by as i64 });
    let ctts = (lag > 0).then(|| atom::Ctts { entries: offsets.collect() });

    decoded.push(track.end);
    let lengths: Vec<u64> = decoded.windows(2).map(|pair| pair[1].saturating_sub(pair[0])).collect();
    let entries = runs(&lengths).map(|(sample_count, length)| {
        let too_long = |_| Error::Refused("A picture is held for longer than an MP4 can say.".into());
        Ok(atom::SttsEntry { sample_count, sample_delta: length.try_into().map_err(too_long)? })
    });
    Ok((atom::Stts { entries: entries.collect::<Result<_, Error>>()? }, ctts, lag))
}

/// The description of one track, in a file whose samples begin at `data_start`.
pub fn trak(
    tracks: &[Track],
    index: usize,
    chunks: &[Chunk],
    data_start: u64,
    (movie, size): (&atom::Mvhd, UVec2),
) -> Result<atom::Trak, Error> {
    let track = &tracks[index];
    let (video, sound, text) = (track.kind == b"vide", track.kind == b"soun", track.kind == b"text");
    let (stts, ctts, lag) = timing(track)?;
    let own = || chunks.iter().filter(|chunk| chunk.track == index);
    let mut stsc: Vec<atom::StscEntry> = (1..)
        .zip(own().map(|chunk| chunk.samples.len() as u32))
        .map(|(first_chunk, count)| atom::StscEntry {
            first_chunk,
            samples_per_chunk: count,
            sample_description_index: 1,
        })
        .collect();
    stsc.dedup_by_key(|entry| entry.samples_per_chunk);
    let keys = (1..).zip(&track.samples).filter(|(_, sample)| sample.key).map(|(number, _)| number);
    let sizes = track.samples.iter().map(|sample| sample.size).collect();
    let stbl = atom::Stbl {
        stsd: atom::Stsd { codecs: vec![track.codec.clone()] },
        stts,
        ctts,
        stss: video.then(|| atom::Stss { entries: keys.collect() }),
        stsc: atom::Stsc { entries: stsc },
        stsz: atom::Stsz { samples: atom::StszSamples::Different { sizes } },
        co64: Some(atom::Co64 { entries: own().map(|chunk| data_start + chunk.offset).collect() }),
        stco: None,
        ..Default::default()
    };
    let here = atom::DrefEntry::Url(atom::Url { location: String::new() });
    let minf = atom::Minf {
        vmhd: video.then(Default::default),
        smhd: sound.then(Default::default),
        nmhd: text.then_some(atom::Nmhd {}),
        dinf: atom::Dinf { dref: atom::Dref { entries: vec![here] } },
        stbl,
        ..Default::default()
    };
    let mdhd =
        atom::Mdhd { timescale: track.timescale, duration: track.end, language: "und".into(), ..Default::default() };
    let [width, height] = if video { size.to_array().map(|side| side as u16) } else { [0, 0] };
    let tkhd = atom::Tkhd {
        track_id: index as u32 + 1,
        duration: movie.duration,
        enabled: !text,
        in_movie: true,
        volume: u8::from(sound).into(),
        width: width.into(),
        height: height.into(),
        ..Default::default()
    };
    let media_time = Some(lag + track.priming);
    let edit = atom::ElstEntry { segment_duration: movie.duration, media_time, media_rate: 1.into() };
    let chapters = tracks.iter().position(|track| track.kind == b"text").filter(|_| video).map(|text| {
        let reference =
            atom::TrackReferenceTypeBox { reference_type: b"chap".into(), track_ids: vec![text as u32 + 1] };
        atom::Tref { track_reference_type_boxes: vec![reference] }
    });
    Ok(atom::Trak {
        tkhd,
        edts: Some(atom::Edts { elst: Some(atom::Elst { entries: vec![edit] }) }),
        mdia: atom::Mdia { mdhd, hdlr: atom::Hdlr { handler: track.kind.into(), name: "manimgx".into() }, minf },
        tref: chapters,
        ..Default::default()
    })
}
