//! Estimates how long the tile kernel would take, from a sample of the parts.
//!
//! A tile visits each of its parts once for every few layers that light gets through, and all of a
//! tile is one workgroup's job. So thousands of veils, or a million dots shrunk to a spot, would keep
//! a device busy until its driver resets it. The processor sorts instead, and can be stopped.

use std::ops::Range;

use glam::{UVec2, Vec3};

use crate::draw::BLOCK;
use crate::draw::space::footprint;
use crate::draw::space::patch::Patch;
use crate::draw::space::scene::Scene;
use crate::draw::space::solid::{Item, Solid};

/// One in this many of a solid's parts is sampled, but never fewer than `FEWEST`.
const STRIDE: u32 = 256;
const FEWEST: u32 = 16;
/// As in `tile.wgsl`.
const KEPT: f32 = 8.0;
/// The most visits in one block, and in all.
const MOST_IN_BLOCK: f32 = (1 << 21) as f32;
const MOST: f32 = (1 << 26) as f32;

pub struct Survey {
    columns: usize,
    /// For each block: its parts, its see-through layers, and the sum of one over their opacities.
    loads: Vec<Vec3>,
    visits: f32,
}

impl Survey {
    /// Takes in the solids. `None` if they are plainly too much.
    pub fn new(scene: &Scene) -> Option<Self> {
        let blocks = (scene.size + BLOCK - 1) / BLOCK;
        let loads = vec![Vec3::ZERO; blocks.element_product() as usize];
        let (mut survey, mut reached) = (Self { columns: blocks.x as usize, loads, visits: 0.0 }, 0.0);
        for solid in &scene.solids {
            let samples = (solid.count / STRIDE).max(FEWEST).min(solid.count);
            let weight = f64::from(solid.count) / f64::from(samples);
            for sample in 0..samples {
                // Even steps could fall in with a lattice's rows.
                let jitter = f64::from(sample.wrapping_mul(0x9e37_79b9) >> 16) / 65_536.0;
                let index = solid.item.first + (((f64::from(sample) + jitter) * weight) as u32).min(solid.count - 1);
                let place = |corner| footprint::project(solid.model.vertex(corner), &solid.item, &scene.lighting).place;
                if let Some(pixels) = footprint::pixels(solid, index, scene.area, place) {
                    reached += survey.add(pixels, weight as f32, thinness(solid, index));
                }
                if reached > MOST {
                    return None;
                }
            }
        }
        Some(survey)
    }

    /// Takes in the patches of some bands, and says whether those bands may be drawn too.
    pub fn allows(&mut self, bands: Range<usize>, patches: &[Patch]) -> bool {
        for patch in patches {
            let first = 4 * UVec2::new(patch.column, patch.row);
            let last =
                (first + UVec2::new(4 * patch.count, 4) - 1).min(UVec2::new(self.columns as u32 * BLOCK - 1, !0));
            self.add([first, last], 1.0, Some(255.0));
        }
        self.loads[bands.start * self.columns..bands.end * self.columns].iter().all(|load| {
            let [parts, layers, thinness] = load.to_array();
            // Light is spent after about eight layers' worth of opacity.
            self.visits += parts * (1.0 + layers.min(8.0 * thinness / layers.max(1e-6)) / KEPT);
            parts * (1.0 + layers / KEPT) <= MOST_IN_BLOCK && self.visits <= MOST
        })
    }

    /// Adds `weight` parts that reach from one pixel to another. Gives how many parts blocks gained.
    fn add(&mut self, [first, last]: [UVec2; 2], weight: f32, thinness: Option<f32>) -> f32 {
        let (from, to) = (first / BLOCK, last / BLOCK + 1);
        let count = (to - from).element_product() as f32;
        let share = (last + 1 - first).element_product() as f32 / (count * (BLOCK * BLOCK) as f32);
        let load = weight * thinness.map_or(Vec3::X, |thinness| Vec3::new(1.0, share, share * thinness));
        for row in self.loads[from.y as usize * self.columns..to.y as usize * self.columns].chunks_mut(self.columns) {
            row[from.x as usize..to.x as usize].iter_mut().for_each(|sum| *sum += load);
        }
        count * weight
    }
}

/// One over a part's opacity, or `None` if it hides what is behind it.
fn thinness(solid: &Solid, index: u32) -> Option<f32> {
    let alpha = solid.fill(index) >> 24;
    // A dot has a soft rim, and a texture may have holes.
    let is_soft = solid.item.has(Item::DOTS) || solid.texture.is_some();
    (is_soft || alpha < 255).then(|| if is_soft { 510.0 } else { 255.0 } / alpha.max(1) as f32)
}
