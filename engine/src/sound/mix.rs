//! Adds up a film's sounds. Only those being heard have a decoder open.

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
    /// Moves the stretch forwards to cover these samples, as far as the file has them.
    fn cover(&mut self, from: u64, to: u64) {
        loop {
            let behind = from.saturating_sub(self.first).min(self.samples.len() as u64);
            self.samples.drain(..behind as usize);
            self.first += behind;
            if self.first + self.samples.len() as u64 > to || self.decoder.read(&mut self.samples) != Ok(true) {
                return;
            }
        }
    }
}

struct Cue {
    sound: Sound,
    seconds: f64,
    voice: Option<Voice>,
}

impl Cue {
    fn end(&self) -> Time {
        self.sound.start + Time::from_seconds(self.seconds)
    }

    /// `first` and `stride` count the mix's samples. The voice is kept only if the sound goes on past the block.
    fn add_to(&mut self, block: &mut [Stereo], first: f64, stride: f64) -> Option<()> {
        let first = first - (self.sound.start.seconds() * f64::from(RATE)).round();
        let length = self.seconds * f64::from(RATE);
        let index_of = |place: f64| (((place - first) / stride).ceil() as usize).min(block.len());
        let (start, end) = (index_of(0.0), index_of(length));
        let open = self.voice.take();
        if start >= end {
            return None;
        }
        let scale_of = |voice: &Voice| f64::from(voice.decoder.rate()) / f64::from(RATE);
        let place_of = |index: usize, scale: f64| (first + stride * index as f64) * scale;
        let needed_from = |index, scale: f64| (place_of(index, scale) - resample::reach(stride * scale)) as u64;
        let mut voice = match open.filter(|voice| voice.first <= needed_from(start, scale_of(voice))) {
            Some(voice) => voice,
            None => Voice { decoder: Decoder::open(self.sound.file.clone()).ok()?, first: 0, samples: Vec::new() },
        };
        let (scale, gain) = (scale_of(&voice), self.sound.gain.clamp(-1e9, 1e9) as f32);
        for (from, piece) in (start..).step_by(PIECE).zip(block[start..end].chunks_mut(PIECE)) {
            let needed_to = place_of(from + piece.len(), scale) + resample::reach(stride * scale);
            voice.cover(needed_from(from, scale), needed_to as u64);
            for (index, sum) in (from..).zip(piece) {
                let place = place_of(index, scale) - voice.first as f64;
                let [left, right] = resample::sample_at(&voice.samples, place, stride * scale);
                *sum = [sum[0] + left * gain, sum[1] + right * gain];
            }
        }
        self.voice = (end == block.len()).then_some(voice);
        Some(())
    }
}

/// A file's length in seconds. Holding the file keeps its address its own.
type Measured = (Arc<[u8]>, Result<f64, SoundError>);

/// A film's sound track, at [`RATE`].
#[derive(Default)]
pub struct Mix {
    cues: Vec<Cue>,
    /// By the file's address.
    lengths: FxHashMap<usize, Measured>,
    /// How many samples those files hold.
    samples: u64,
}

impl Mix {
    pub fn of(sounds: &[Sound]) -> Result<Self, SoundError> {
        let mut mix = Self::default();
        sounds.iter().try_for_each(|sound| mix.add(sound.clone()))?;
        let edges = mix.cues.iter().flat_map(|cue| [(cue.sound.start, 1), (cue.end(), -1)]);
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

    /// Of sounds added one by one, any over the limit at once are not heard.
    pub fn add(&mut self, sound: Sound) -> Result<(), SoundError> {
        let measure = || (sound.file.clone(), super::measure(sound.file.clone(), &mut self.samples));
        let seconds = self.lengths.entry(sound.file.as_ptr().addr()).or_insert_with(measure).1.clone()?;
        self.cues.push(Cue { sound, seconds, voice: None });
        Ok(())
    }

    pub fn is_empty(&self) -> bool {
        self.cues.is_empty()
    }

    /// When the last sound ends.
    pub fn end(&self) -> Time {
        self.cues.iter().map(Cue::end).max().unwrap_or_default()
    }

    /// Fills `block` from sample `first` on. Going forwards is cheap; going back decodes again.
    pub fn write(&mut self, first: u64, block: &mut [Stereo]) {
        self.write_at_pace(first as f64, 1.0, block);
    }

    /// As [`Mix::write`], moving on by `stride` samples for each one written.
    pub fn write_at_pace(&mut self, first: f64, stride: f64, block: &mut [Stereo]) {
        block.fill([0.0; 2]);
        let mut voices = 0;
        for cue in &mut self.cues {
            if voices > MOST_AT_ONCE {
                cue.voice = None;
            } else {
                cue.add_to(block, first, stride);
                voices += usize::from(cue.voice.is_some());
            }
        }
        block.as_flattened_mut().iter_mut().for_each(|sample| *sample = sample.clamp(-1.0, 1.0));
    }
}
