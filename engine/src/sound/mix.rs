//! Adds up a film's sounds. Only those being heard have a decoder open.

use rustc_hash::FxHashMap;

use super::decoder::Decoder;
use super::{RATE, SoundError, Stereo, resample};
use crate::take::Sound;
use crate::time::Time;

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
    /// `first` and `stride` count the mix's samples.
    fn add_to(&mut self, block: &mut [Stereo], first: f64, stride: f64) -> Option<()> {
        let first = first - (self.sound.start.seconds() * f64::from(RATE)).round();
        let length = self.seconds * f64::from(RATE);
        let last = first + stride * block.len() as f64;
        let open = self.voice.take();
        if last <= 0.0 || first >= length {
            return None;
        }
        let needed_from = |voice: &Voice| {
            let scale = f64::from(voice.decoder.rate()) / f64::from(RATE);
            (first * scale - resample::reach(stride * scale)) as u64
        };
        let voice = match open.filter(|voice| voice.first <= needed_from(voice)) {
            Some(voice) => voice,
            None => Voice { decoder: Decoder::open(self.sound.file.clone()).ok()?, first: 0, samples: Vec::new() },
        };
        let voice = self.voice.insert(voice);
        let scale = f64::from(voice.decoder.rate()) / f64::from(RATE);
        voice.cover(needed_from(voice), (last * scale + resample::reach(stride * scale)) as u64);
        let gain = self.sound.gain as f32;
        for (index, sum) in block.iter_mut().enumerate() {
            let place = first + stride * index as f64;
            if (0.0..length).contains(&place) {
                let place = place * scale - voice.first as f64;
                let [left, right] = resample::sample_at(&voice.samples, place, stride * scale);
                *sum = [sum[0] + left * gain, sum[1] + right * gain];
            }
        }
        Some(())
    }
}

/// A film's sound track, at [`RATE`].
#[derive(Default)]
pub struct Mix {
    cues: Vec<Cue>,
    /// By the file's address, which its cue keeps alive.
    lengths: FxHashMap<usize, f64>,
}

impl Mix {
    pub fn of(sounds: &[Sound]) -> Result<Self, SoundError> {
        let mut mix = Self::default();
        sounds.iter().try_for_each(|sound| mix.add(sound.clone()))?;
        Ok(mix)
    }

    pub fn add(&mut self, sound: Sound) -> Result<(), SoundError> {
        let address = sound.file.as_ptr() as usize;
        let seconds = match self.lengths.get(&address) {
            Some(&seconds) => seconds,
            None => super::seconds(sound.file.clone())?,
        };
        self.lengths.insert(address, seconds);
        self.cues.push(Cue { sound, seconds, voice: None });
        Ok(())
    }

    pub fn is_empty(&self) -> bool {
        self.cues.is_empty()
    }

    /// When the last sound ends.
    pub fn end(&self) -> Time {
        self.cues.iter().map(|cue| cue.sound.start + Time::from_seconds(cue.seconds)).max().unwrap_or_default()
    }

    /// Fills `block` from sample `first` on. Going forwards is cheap; going back decodes again.
    pub fn write(&mut self, first: u64, block: &mut [Stereo]) {
        self.write_at_pace(first as f64, 1.0, block);
    }

    /// As [`Mix::write`], moving on by `stride` samples for each one written.
    pub fn write_at_pace(&mut self, first: f64, stride: f64, block: &mut [Stereo]) {
        block.fill([0.0; 2]);
        for cue in &mut self.cues {
            cue.add_to(block, first, stride);
        }
        block.as_flattened_mut().iter_mut().for_each(|sample| *sample = sample.clamp(-1.0, 1.0));
    }
}
