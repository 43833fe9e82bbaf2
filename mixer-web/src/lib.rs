//! The engine's sound for a page, which loads it only for a film that has any.

use std::sync::Arc;

use manimgx_engine::sound::{Mix, RATE};
use manimgx_engine::take::Sound;
use manimgx_engine::time::Time;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
#[derive(Default)]
pub struct Mixer {
    mix: Mix,
    /// Empty for one that cannot be decoded.
    files: Vec<Arc<[u8]>>,
}

#[wasm_bindgen]
impl Mixer {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Files are numbered from 0, and `bytes` come with a file's first sound. Says why if the file cannot be played.
    pub fn add(&mut self, start: f64, gain: f64, file: usize, bytes: Option<Vec<u8>>) -> Option<String> {
        self.files.extend(bytes.map(Arc::from));
        let file = self.files.get_mut(file).filter(|file| !file.is_empty())?;
        let error = self.mix.add(Sound { start: Time::from_seconds(start), gain, file: file.clone() }).err()?;
        *file = Arc::default();
        Some(error.to_string())
    }

    /// `count` samples from the film's second `from`, each `step` seconds of it after the last: the left, then the right.
    pub fn write(&mut self, from: f64, step: f64, count: usize) -> Vec<f32> {
        // Rounding errors would cost a film at its own pace the shortcut for whole samples.
        let samples = |seconds: f64| (seconds * f64::from(RATE) * 1e9).round() / 1e9;
        let (first, stride, mut block) = (samples(from), samples(step), vec![[0.0; 2]; count]);
        self.mix.write_at_pace(if stride == 1.0 { first.round() } else { first }, stride, &mut block);
        [0, 1].iter().flat_map(|&side| block.iter().map(move |sample| sample[side])).collect()
    }
}
