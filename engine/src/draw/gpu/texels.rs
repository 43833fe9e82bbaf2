//! The images on a device, one after another in a buffer that is emptied when it is full.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Gpu, UPLOADED};
use crate::draw::picture::Texels;

#[derive(Default)]
pub struct Resident {
    buffer: Option<wgpu::Buffer>,
    /// Where each starts, by its address. Keeping it alive keeps the address its own.
    places: FxHashMap<usize, (Arc<Texels>, u32)>,
    used: usize,
}

fn address(texels: &Arc<Texels>) -> usize {
    Arc::as_ptr(texels).addr()
}

impl Resident {
    pub fn buffer(&mut self, gpu: &Gpu) -> &wgpu::Buffer {
        gpu.reserve(&mut self.buffer, 0, UPLOADED)
    }

    /// Makes room for all that a frame shows, as far as one buffer can. Returns whether it can.
    pub fn prepare<'a>(&mut self, gpu: &Gpu, shown: impl Iterator<Item = &'a Arc<Texels>>) -> bool {
        let shown: FxHashMap<_, _> = shown.map(|texels| (address(texels), texels.colors.len())).collect();
        let missing = shown.iter().filter(|(address, _)| !self.places.contains_key(address));
        if missing.map(|(_, words)| words).sum::<usize>() > self.room() {
            self.evict();
            let words = shown.values().sum::<usize>();
            gpu.reserve(&mut self.buffer, (words + words / 4).min(gpu.most_words), UPLOADED);
            return words <= self.room();
        }
        true
    }

    pub fn has_room_for(&self, texels: &Arc<Texels>) -> bool {
        self.places.contains_key(&address(texels)) || texels.colors.len() <= self.room()
    }

    /// Returns where the texels start. If there is no room, they replace all the others.
    pub fn upload(&mut self, gpu: &Gpu, texels: &Arc<Texels>) -> u32 {
        if let Some((_, first)) = self.places.get(&address(texels)) {
            return *first;
        }
        if texels.colors.len() > self.room() {
            self.evict();
        }
        let first = self.used as u32;
        gpu.queue().write_buffer(self.buffer(gpu), 4 * u64::from(first), bytemuck::cast_slice(&texels.colors));
        self.places.insert(address(texels), (texels.clone(), first));
        self.used += texels.colors.len();
        first
    }

    fn room(&self) -> usize {
        self.buffer.as_ref().map_or(0, |buffer| buffer.size() as usize / 4) - self.used
    }

    fn evict(&mut self) {
        self.places.clear();
        self.used = 0;
    }
}
