//! Estimates how long the tile kernel would take, from a sample of the parts.
//!
//! A tile visits each of its parts once for every few layers that light gets through, and all of a
//! tile is one workgroup's job. So thousands of veils, or a million dots shrunk to a spot, would keep
//! a device busy until its driver resets it. The processor sorts instead, and can be stopped.

use glam::Vec3;

use crate::draw::space::footprint;
use crate::draw::space::patch::Patch;
use crate::draw::space::scene::Scene;
use crate::draw::space::solid::{Item, Solid};
use crate::draw::{BLOCK, threads};

/// One in this many of a solid's parts is sampled, but never fewer than `FEWEST`.
const STRIDE: u32 = 256;
const FEWEST: u32 = 16;
/// Each sample of a large solid misses the cache, so they are shared out among threads in runs of this many.
const RUN: usize = 256;
/// As in `tile.wgsl`. A visit takes about as many turns of the kernel's loops.
const KEPT: f32 = 8.0;
/// In a whole picture.
pub const MOST_VISITS: f32 = (1 << 26) as f32;

/// For each block of a band: its parts, its see-through layers, and the sum of one over their opacities.
pub struct Loads(Vec<Vec3>);

/// The loads that the solids put on each band. `None` if they are plainly too much.
pub fn of_solids(scene: &Scene, threaded: bool) -> Option<Vec<Loads>> {
    let mut samples = Vec::new();
    for solid in &scene.solids {
        let count = (solid.count / STRIDE).max(FEWEST).min(solid.count);
        let weight = f64::from(solid.count) / f64::from(count);
        samples.extend((0..count).map(|sample| {
            // Even steps could fall in with a lattice's rows.
            let jitter = f64::from(sample.wrapping_mul(0x9e37_79b9) >> 16) / 65_536.0;
            let index = solid.item.first + (((f64::from(sample) + jitter) * weight) as u32).min(solid.count - 1);
            (solid, index, weight as f32, None)
        }));
    }
    let threaded = threaded && samples.len() > 4 * RUN;
    threads::for_each(&mut samples.chunks_mut(RUN).collect::<Vec<_>>(), threaded, |run| {
        for (solid, index, _, seen) in run.iter_mut() {
            let place = |corner| footprint::project(solid.model.vertex(corner), &solid.item, &scene.lighting).place;
            *seen = footprint::pixels(solid, *index, scene.area, place).map(|ends| (ends, thinness(solid, *index)));
        }
    });
    let blocks = (scene.size + BLOCK - 1) / BLOCK;
    let mut bands: Vec<_> = (0..blocks.y).map(|_| Loads(vec![Vec3::ZERO; blocks.x as usize])).collect();
    let mut visits = 0.0;
    for (_, _, weight, seen) in samples {
        let Some(([first, last], thinness)) = seen else { continue };
        let (from, to) = (first / BLOCK, last / BLOCK + 1);
        let count = (to - from).element_product() as f32;
        let share = (last + 1 - first).element_product() as f32 / (count * (BLOCK * BLOCK) as f32);
        let load = weight * thinness.map_or(Vec3::X, |thinness| Vec3::new(1.0, share, share * thinness));
        bands[from.y as usize..to.y as usize].iter_mut().for_each(|band| band.add([from.x, to.x], load));
        visits += count * weight;
        if visits > MOST_VISITS {
            return None;
        }
    }
    Some(bands)
}

impl Loads {
    fn add(&mut self, [from, to]: [u32; 2], load: Vec3) {
        self.0.iter_mut().take(to as usize).skip(from as usize).for_each(|sum| *sum += load);
    }

    /// The band's visits with its patches too. Infinite if one block could take over `most_turns`.
    pub fn visits(&mut self, patches: &[Patch], most_turns: u32) -> f32 {
        for patch in patches {
            let [from, to] = [patch.column / 4, (patch.column + patch.count).div_ceil(4)];
            let share = patch.count as f32 / (16 * (to - from)) as f32;
            self.add([from, to], Vec3::new(1.0, share, share * 255.0));
        }
        let in_block = |load: &Vec3| {
            let [parts, layers, thinness] = load.to_array();
            // Light is usually spent after about eight layers' worth of opacity.
            let lit = layers.min(8.0 * thinness / layers.max(1e-6));
            if parts * (KEPT + layers) > most_turns as f32 { f32::INFINITY } else { parts * (1.0 + lit / KEPT) }
        };
        self.0.iter().map(in_block).sum()
    }
}

/// One over a part's opacity, or `None` if it hides what is behind it.
fn thinness(solid: &Solid, index: u32) -> Option<f32> {
    let alpha = solid.fill(index) >> 24;
    // A dot has a soft rim, and a texture may have holes.
    let is_soft = solid.item.has(Item::DOTS) || solid.texture.is_some();
    (is_soft || alpha < 255).then(|| if is_soft { 510.0 } else { 255.0 } / alpha.max(1) as f32)
}
