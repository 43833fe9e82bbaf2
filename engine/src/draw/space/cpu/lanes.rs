//! Colours, vectors and samples, for the sixteen pixels of a cell.

use fearless_simd::prelude::*;
use glam::Vec3;

use crate::draw::cpu::lanes::{Lanes, splat};

/// Red, green, blue and alpha, each from 0 to 1.
pub type Colors<S> = [Lanes<S>; 4];

/// Where a pixel's four samples lie from its centre. `tile.wgsl` has the same.
pub const SAMPLES: [[f32; 2]; 4] = [[-0.125, -0.375], [0.375, -0.125], [-0.375, 0.125], [0.125, 0.375]];

/// Sets bit 16 × sample + lane where a linear function is above zero. It is given by its values at
/// the pixels' centres, and its slopes.
#[inline(always)]
pub fn above<S: Simd>(difference: Lanes<S>, slopes: [f32; 2], or_equal: bool) -> u64 {
    let mut mask = 0;
    for (sample, [x, y]) in SAMPLES.into_iter().enumerate() {
        let bar = -(slopes[0] * x + slopes[1] * y);
        mask |= if or_equal { difference.simd_ge(bar) } else { difference.simd_gt(bar) }.to_bitmask() << (16 * sample);
    }
    mask
}

#[derive(Clone, Copy)]
pub struct Vector<S: Simd>(pub [Lanes<S>; 3]);

impl<S: Simd> Vector<S> {
    #[inline(always)]
    pub fn splat(simd: S, vector: Vec3) -> Self {
        Self([splat(simd, vector.x), splat(simd, vector.y), splat(simd, vector.z)])
    }

    #[inline(always)]
    pub fn dot(self, Self([x, y, z]): Self) -> Lanes<S> {
        self.0[0] * x + self.0[1] * y + self.0[2] * z
    }

    #[inline(always)]
    pub fn plus(self, Self([x, y, z]): Self, times: Lanes<S>) -> Self {
        Self([self.0[0] + x * times, self.0[1] + y * times, self.0[2] + z * times])
    }

    #[inline(always)]
    pub fn unit(self) -> Self {
        let scale = splat(self.0[0].token(), 1.0) / (self.dot(self) + 1e-30).sqrt();
        Self([self.0[0] * scale, self.0[1] * scale, self.0[2] * scale])
    }
}
