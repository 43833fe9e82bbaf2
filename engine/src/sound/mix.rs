//! Adds up a film's sounds. Only those being heard have a decoder open.

use std::collections::hash_map::Entry;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::decoder::Decoder;
use super::{MOST_AT_ONCE, RATE, SoundError, Stereo, resample};
use crate::take::Sound;
use crate::time::Time;

/// A sound is added to this many samples of the mix at a time, so that little of it is ever held.
const PIECE: usize = 4096;

/// A decoder, and the stretch of its samples around the place being heard.
struct Voice {
    decoder: Decoder,
    first: u64,
    samples: Vec<Stereo>,
}

impl Voice {
    /// Moves the stretch forwards to cover these samples. If the file ends first, gives how many it has.
    fn cover(&mut self, from: u64, to: u64, may_jump: bool) -> Option<u64> {
        loop {
            let behind = from.saturating_sub(self.first).min(self.samples.len() as u64);
            self.samples.drain(..behind as usize);
            self.first += behind;
            if may_jump && self.samples.is_empty() {
                self.first += self.decoder.jump(from.saturating_sub(self.first));
            }
            let end = self.first + self.samples.len() as u64;
            if end > to {
                return None;
            }
            if self.decoder.read(&mut self.samples) != Ok(true) {
                return Some(end);
            }
        }
    }
}

struct File {
    bytes: Arc<[u8]>,
    heft: usize,
    /// Infinite until its end has been met.
    seconds: f64,
    /// A file that has been decoded whole is never jumped in, so it gives the same samples from any start.
    is_measured: bool,
}

struct Cue {
    start: Time,
    gain: f32,
    /// Among the mix's files.
    file: usize,
    voice: Option<Voice>,
}

impl Cue {
    /// `first` and `stride` count the mix's samples. The voice is kept only if the sound goes on past the block.
    fn add_to(&mut self, block: &mut [Stereo], file: &mut File, first: f64, stride: f64) -> Option<()> {
        let first = first - (self.start.seconds() * f64::from(RATE)).round();
        let count = block.len();
        let index_of = |seconds: f64| (((seconds * f64::from(RATE) - first) / stride).ceil() as usize).min(count);
        let (start, open) = (index_of(0.0), self.voice.take());
        if start >= index_of(file.seconds) {
            return None;
        }
        let scale_of = |voice: &Voice| f64::from(voice.decoder.rate()) / f64::from(RATE);
        let place_of = |index: usize, scale: f64| (first + stride * index as f64) * scale;
        let needed_from = |index, scale: f64| (place_of(index, scale) - resample::reach(stride * scale)) as u64;
        let mut voice = match open.filter(|voice| voice.first <= needed_from(start, scale_of(voice))) {
            Some(voice) => voice,
            None => Voice { decoder: Decoder::open(file.bytes.clone()).ok()?, first: 0, samples: Vec::new() },
        };
        let scale = scale_of(&voice);
        for (from, piece) in (start..).step_by(PIECE).zip(block[start..].chunks_mut(PIECE)) {
            let needed_to = place_of(from + piece.len(), scale) + resample::reach(stride * scale);
            if let Some(length) = voice.cover(needed_from(from, scale), needed_to as u64, !file.is_measured) {
                file.seconds = file.seconds.min(length as f64 / f64::from(voice.decoder.rate()));
            }
            for (index, sum) in (from..index_of(file.seconds)).zip(piece) {
                let place = place_of(index, scale) - voice.first as f64;
                let [left, right] = resample::sample_at(&voice.samples, place, stride * scale);
                *sum = [sum[0] + left * self.gain, sum[1] + right * self.gain];
            }
        }
        self.voice = (index_of(file.seconds) == count).then_some(voice);
        Some(())
    }
}

/// A film's sound track, at [`RATE`].
#[derive(Default)]
pub struct Mix {
    cues: Vec<Cue>,
    files: Vec<File>,
    /// By the file's address, which holding the file keeps its own.
    indices: FxHashMap<usize, usize>,
}

impl Mix {
    /// Decodes each file whole, so that all of the track is known to be heard.
    pub fn of(sounds: &[Sound]) -> Result<Self, SoundError> {
        let (mut mix, mut samples) = (Self::default(), 0);
        sounds.iter().try_for_each(|sound| mix.add(sound.clone()))?;
        for file in &mut mix.files {
            (file.seconds, file.is_measured) = (super::measure(file.bytes.clone(), &mut samples)?, true);
        }
        let edges = mix.cues.iter().flat_map(|cue| {
            let heft = mix.files[cue.file].heft as isize;
            [(cue.start, heft), (mix.end_of(cue), -heft)]
        });
        let mut edges: Vec<(Time, isize)> = edges.collect();
        edges.sort_unstable();
        let mut heard = 0;
        for (_, change) in edges {
            heard += change;
            if heard > MOST_AT_ONCE as isize {
                return Err(SoundError::TooMany);
            }
        }
        Ok(mix)
    }

    /// For a player, which cannot wait: nothing is decoded before it is heard, and sounds over the limit are not heard.
    pub fn add(&mut self, Sound { start, gain, file: bytes }: Sound) -> Result<(), SoundError> {
        let file = match self.indices.entry(bytes.as_ptr().addr()) {
            Entry::Occupied(known) => *known.get(),
            Entry::Vacant(new) => {
                let heft = Decoder::open(bytes.clone())?.heft();
                self.files.push(File { bytes, heft, seconds: f64::INFINITY, is_measured: false });
                *new.insert(self.files.len() - 1)
            }
        };
        self.cues.push(Cue { start, gain: gain.clamp(-1e9, 1e9) as f32, file, voice: None });
        Ok(())
    }

    fn end_of(&self, cue: &Cue) -> Time {
        cue.start + Time::from_seconds(self.files[cue.file].seconds)
    }

    /// Fills `block` from sample `first` on. Going forwards is cheap; going back decodes again.
    pub fn write(&mut self, first: u64, block: &mut [Stereo]) {
        self.write_at_pace(first as f64, 1.0, block);
    }

    /// As [`Mix::write`], moving on by `stride` samples for each one written.
    pub fn write_at_pace(&mut self, first: f64, stride: f64, block: &mut [Stereo]) {
        block.fill([0.0; 2]);
        let mut heard = 0;
        for cue in &mut self.cues {
            let file = &mut self.files[cue.file];
            if heard > MOST_AT_ONCE {
                cue.voice = None;
            } else {
                cue.add_to(block, file, first, stride);
                heard += if cue.voice.is_some() { file.heft } else { 0 };
            }
        }
        block.as_flattened_mut().iter_mut().for_each(|sample| *sample = sample.clamp(-1.0, 1.0));
    }
}
