//! A triangle as one tile sees it.
//!
//! Its edges are cross products of homogeneous vertices, so one that passes behind the eye needs no
//! cutting. Two triangles find a shared edge as exact opposites, so no sample is missed or met twice.

use fearless_simd::{f32x16, prelude::*};
use glam::{UVec2, Vec2, Vec3, Vec3Swizzles};

use super::lanes::SAMPLES;
use crate::draw::cpu::lanes::{Lanes, centers, splat};
use crate::draw::space::eye::NEAR;
use crate::draw::space::footprint::Vertex;
use crate::draw::space::solid::{Item, Solid};

/// Each `Vec3` here is a plane: the factors of x, y and 1, in pixels from the tile's corner.
#[derive(Clone, Copy, Default)]
pub struct Triangle {
    /// Each is above zero inside. Over their sum, they are the vertices' shares.
    pub edges: [Vec3; 3],
    pub sum: Vec3,
    /// Over `sum`, this is the lightening, which stays within `light_range`.
    pub light: Vec3,
    pub light_range: [f32; 2],
    pub rules: [Rule; 2],
    /// Not premultiplied.
    pub fill: [f32; 4],
    pub stroke: [f32; 4],
    pub has_two_hues: bool,
    pub corners: [u32; 3],
    pub is_front: bool,
}

/// The lines between a lattice's faces, across one axis. At a distance of d faces from the nearest,
/// they cover `peak − d × rate` of a pixel, kept within `range`.
#[derive(Clone, Copy, Default)]
pub struct Rule {
    /// Over the triangle's `sum`, this counts faces.
    pub place: Vec3,
    pub peak: f32,
    pub rate: f32,
    pub range: [f32; 2],
}

/// Times 255, it rounds to exactly 1.
pub const LEVEL: f32 = 1.0 / 255.0;

#[inline(always)]
pub fn shares(color: u32) -> [f32; 4] {
    let [red, green, blue, alpha] = color.to_le_bytes();
    [f32::from(red) * LEVEL, f32::from(green) * LEVEL, f32::from(blue) * LEVEL, f32::from(alpha) * LEVEL]
}

#[inline(always)]
fn blend(edges: &[Vec3; 3], values: Vec3) -> Vec3 {
    edges[0] * values.x + edges[1] * values.y + edges[2] * values.z
}

impl Triangle {
    /// `places` are its vertices', from the tile's corner. Also gives its depths. `None` if it is edge-on.
    #[inline(always)]
    pub fn new([a, b, c]: [Vec3; 3], z: Vec3, corners: [u32; 3]) -> Option<(Self, Vec3)> {
        let sum = (b - a).cross(c - a);
        let volume = sum.dot(a);
        if !volume.is_normal() {
            return None;
        }
        let sign = 1f32.copysign(volume);
        let edges = [b.cross(c) * sign, c.cross(a) * sign, a.cross(b) * sign];
        // Measured from one vertex's depth, a sliver's differences stay small and so do their errors.
        let base = z.x / a.z.max(NEAR as f32);
        let depths = blend(&edges, z - Vec3::new(a.z, b.z, c.z) * base) / volume.abs() + Vec3::Z * base;
        Some((Self { edges, sum: sum * sign, corners, is_front: volume < 0.0, ..Self::default() }, depths))
    }

    /// Among the cells from `from` up to `to`, a bit for each that it may touch, and for each that it fills.
    #[inline(always)]
    pub fn cells<S: Simd>(&self, simd: S, [from, to]: [UVec2; 2]) -> [u64; 2] {
        const MIDDLES: [f32; 16] = [2., 6., 10., 14., 18., 22., 26., 30., 34., 38., 42., 46., 50., 54., 58., 62.];
        let (x, mut touched, mut filled) = (f32x16::load_array(simd, MIDDLES), 0, 0);
        let columns = ((1 << to.x) - 1) & !((1 << from.x.min(16)) - 1);
        for row in from.y..to.y {
            let (mut some, mut all) = (x.simd_gt(0.0), x.simd_gt(0.0));
            for edge in self.edges {
                let (value, at_row) = (x * edge.x, edge.y * (4 * row + 2) as f32 + edge.z);
                let reach = 2.0 * (edge.x.abs() + edge.y.abs());
                (some, all) = (some & value.simd_ge(-reach - at_row), all & value.simd_gt(reach - at_row));
            }
            touched |= (some.to_bitmask() & columns) << (16 * row);
            filled |= all.to_bitmask() << (16 * row);
        }
        [touched, filled]
    }

    /// Finds what shading needs. `middle` is its centroid's pixel.
    #[inline(always)]
    pub fn dress(&mut self, solid: &Solid, index: u32, vertices: [Vertex; 3], middle: Vec2) {
        let (item, face) = (&solid.item, (index / solid.item.per_face) as usize);
        self.fill = shares(solid.fill(index));
        let light = Vec3::new(vertices[0].light, vertices[1].light, vertices[2].light);
        self.light = blend(&self.edges, light - light.x) + self.sum * light.x;
        self.light_range = [light.min_element(), light.max_element()];
        if item.has(Item::RULED) {
            self.stroke = shares(solid.strokes.as_ref().map_or(item.stroke, |table| table.colors[face]));
            self.has_two_hues = (0..3).any(|channel| self.fill[channel] != self.stroke[channel]);
            let [a, b, c] = self.corners;
            let [a, b, c] = [solid.model.uv(a), solid.model.uv(b), solid.model.uv(c)];
            for axis in 0..2 {
                let offsets = Vec3::new(a[axis], b[axis], c[axis]) - a[axis];
                let place = blend(&self.edges, offsets);
                let slope = (place - self.sum * (offsets.element_sum() / 3.0)).xy() / self.sum.dot(middle.extend(1.0));
                let pixel = slope.length_squared().sqrt().max(1e-6);
                let width = (2.0 * item.radius * pixel).min(1.0);
                // Lines closer together than a pixel blur into an even tone.
                let tone = width * (2.0 * (width + pixel) - 2.0).clamp(0.0, 1.0);
                self.rules[axis] = Rule {
                    place: place + self.sum * (a[axis] - (a[axis] as i32) as f32),
                    peak: (width + pixel) / (2.0 * pixel),
                    rate: pixel.recip(),
                    range: [tone, (width / pixel).min(1.0).max(tone)],
                };
            }
        }
    }
}

/// A triangle's edges, and their values at the samples of the tile's first cell less their constants.
pub struct Samples<S: Simd> {
    edges: [Vec3; 3],
    values: [[Lanes<S>; 4]; 3],
    /// 1 for an edge that owns the samples which lie exactly on it.
    owns: [u32; 3],
}

impl<S: Simd> Samples<S> {
    #[inline(always)]
    pub fn new(simd: S, triangle: &Triangle) -> Self {
        let (first, mut values, mut owns) = (centers(simd, 0.0, 0.0), [[splat(simd, 0.0); 4]; 3], [0; 3]);
        for (index, edge) in triangle.edges.into_iter().enumerate() {
            for (sample, [x, y]) in SAMPLES.into_iter().enumerate() {
                values[index][sample] = (first[0] + x) * edge.x + (first[1] + y) * edge.y;
            }
            owns[index] = u32::from((edge.x > 0.0) | ((edge.x == 0.0) & (edge.y > 0.0)));
        }
        Self { edges: triangle.edges, values, owns }
    }

    /// Bit 16 × sample + lane, for each sample of a cell that is inside.
    #[inline(always)]
    pub fn inside(&self, column: u32, row: u32) -> u64 {
        let (mut bars, mut mask) = ([0.0; 3], 0);
        for ((bar, edge), owns) in bars.iter_mut().zip(self.edges).zip(self.owns) {
            // To be above the next float down is to be at least this one. Adding zero makes any zero -0.
            let bits = (-(edge.x * (4 * column) as f32 + (edge.y * (4 * row) as f32 + edge.z) + 0.0)).to_bits();
            *bar = f32::from_bits(if bits >> 31 == 1 { bits.wrapping_add(owns) } else { bits.wrapping_sub(owns) });
        }
        for sample in 0..4 {
            let [a, b, c] = &self.values;
            let inside = a[sample].simd_gt(bars[0]) & b[sample].simd_gt(bars[1]) & c[sample].simd_gt(bars[2]);
            mask |= inside.to_bitmask() << (16 * sample);
        }
        mask
    }
}
