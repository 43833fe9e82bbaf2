//! Puts a cell's layers in order from near to far, exactly, for each of its samples.
//!
//! Sorting by the depth at the cell's middle is nearly always right already. Each layer is then
//! checked against those before it that may be further somewhere, and where two cross, the samples
//! in which it is the nearer are split off into a layer of their own.

use fearless_simd::{f32x16, prelude::*};
use glam::Vec3;

use super::lanes::above;
use crate::draw::budget::Meter;
use crate::draw::cpu::lanes::{Lanes, along};

/// What splitting a layer costs of the budget, by its bytes.
const SPLIT_STEPS: u64 = 6;

#[derive(Clone, Copy, Default)]
pub struct Layer {
    /// Bit 16 × sample + lane.
    pub mask: u64,
    /// What it is of. The later wins a tie.
    pub part: u32,
    pub depth: f32,
    /// The least and the greatest of its depths. Once it is in order, the least of all up to it.
    pub range: [f32; 2],
}

/// A part's depths within a tile.
#[derive(Clone, Copy, PartialEq)]
pub enum Depths {
    Plane(Vec3),
    /// The number of the cell that holds each pixel's.
    Cell(u32),
}

impl Depths {
    /// At the pixels' centres, and the slopes there.
    #[inline(always)]
    pub fn at<S: Simd>(self, centers: [Lanes<S>; 2], cells: &[[u32; 16]]) -> (Lanes<S>, [f32; 2]) {
        match self {
            Self::Plane(plane) => (along(plane, centers), [plane.x, plane.y]),
            Self::Cell(cell) => {
                (f32x16::load_array(centers[0].token(), bytemuck::cast(cells[cell as usize])), [0.0; 2])
            }
        }
    }
}

#[derive(Default)]
pub struct Order {
    keys: Vec<u64>,
    pub layers: Vec<Layer>,
}

/// What is needed to compare two layers sample by sample.
pub struct Judge<'a, S: Simd> {
    pub depths: &'a [Depths],
    /// Whether each part is opaque.
    pub hides: &'a [bool],
    pub cells: &'a [[u32; 16]],
    pub centers: [Lanes<S>; 2],
}

impl<S: Simd> Judge<'_, S> {
    /// The samples in which `layer` is in front of `other`.
    #[inline(always)]
    fn in_front(&self, layer: &Layer, other: &Layer) -> u64 {
        let (own, others) = (self.depths[layer.part as usize], self.depths[other.part as usize]);
        if own == others {
            return if layer.part > other.part { u64::MAX } else { 0 };
        }
        let ((own, [x, y]), (others, slopes)) = (own.at(self.centers, self.cells), others.at(self.centers, self.cells));
        above(own - others, [x - slopes[0], y - slopes[1]], layer.part > other.part)
    }
}

impl Order {
    /// `found` is in the order of its parts. Layers that all cross cost by the square of their number.
    #[inline(always)]
    pub fn arrange<S: Simd>(&mut self, found: &[Layer], judge: &Judge<S>, meter: &mut Meter) {
        self.sort(found);
        self.layers.clear();
        // The samples that the nearest opaque layers cover, and the least of those layers' depths.
        let (mut hidden, mut floor) = (0, f32::INFINITY);
        for &key in &self.keys {
            let mut layer = found[!key as u32 as usize];
            if layer.mask & !hidden == 0 {
                if layer.range[1] < floor {
                    continue;
                }
            } else if judge.hides[layer.part as usize] {
                (hidden, floor) = (hidden | layer.mask, if layer.range[0] < floor { layer.range[0] } else { floor });
            }
            let (mut unsettled, mut start) = (layer.mask, self.layers.len());
            let (count, mut walked) = (start, 0);
            for (index, other) in self.layers.iter().enumerate().rev() {
                if other.range[0] > layer.range[1] || unsettled == 0 {
                    break;
                }
                walked += 1;
                if unsettled & other.mask != 0 {
                    let in_front = judge.in_front(&layer, other) & unsettled & other.mask;
                    start = if in_front != 0 { index } else { start };
                    unsettled &= in_front | !other.mask;
                }
            }
            let mut index = start;
            while index < self.layers.len() && layer.mask != 0 {
                let other = self.layers[index];
                let mask = layer.mask & other.mask & judge.in_front(&layer, &other);
                if mask != 0 {
                    self.layers.insert(index, Layer { mask, ..layer });
                    (layer.mask, index) = (layer.mask & !mask, index + 1);
                }
                index += 1;
            }
            if layer.mask != 0 {
                self.layers.push(layer);
            }
            for index in start.max(1)..self.layers.len() {
                let before = self.layers[index - 1].range[0];
                let own = &mut self.layers[index].range[0];
                *own = if before < *own { before } else { *own };
            }
            // The usual few comparisons were paid for with the layer.
            let splits = self.layers.len().saturating_sub(count + 1) as u64;
            if walked > 3 && !meter.spend(walked / 4 + SPLIT_STEPS * splits) {
                return;
            }
        }
    }

    #[inline(never)]
    fn sort(&mut self, found: &[Layer]) {
        let key = |(index, layer): (u64, &Layer)| {
            let bits = layer.depth.to_bits();
            !(u64::from(bits ^ ((bits as i32 >> 31) as u32 | 1 << 31)) << 32 | index)
        };
        self.keys.clear();
        self.keys.extend((0..).zip(found).map(key));
        self.keys.sort_unstable();
    }
}
