//! A triangle as one tile sees it.
//!
//! Its edges are cross products of homogeneous vertices, so one that passes behind the eye needs no
//! cutting. Two triangles find a shared edge as exact opposites, so no sample is missed or met twice.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::Vertex;
use crate::draw::space::eye::NEAR;
use crate::draw::space::model::VERTEX;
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

#[inline(always)]
pub fn shares(color: u32) -> [f32; 4] {
    let [red, green, blue, alpha] = color.to_le_bytes();
    [f32::from(red) / 255.0, f32::from(green) / 255.0, f32::from(blue) / 255.0, f32::from(alpha) / 255.0]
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

    /// Finds what shading needs. `middle` is its centroid's pixel.
    #[inline(always)]
    pub fn dress(&mut self, solid: &Solid, index: u32, vertices: [Vertex; 3], middle: Vec2) {
        let (item, face) = (&solid.item, (index / solid.item.per_face) as usize);
        let table = solid.fills.as_ref().filter(|_| !item.has(Item::BY_VERTEX));
        self.fill = shares(table.map_or(item.fill, |table| table.colors[face]));
        let light = Vec3::new(vertices[0].light, vertices[1].light, vertices[2].light);
        self.light = blend(&self.edges, light - light.x) + self.sum * light.x;
        self.light_range = [light.min_element(), light.max_element()];
        if item.has(Item::RULED) {
            self.stroke = shares(solid.strokes.as_ref().map_or(item.stroke, |table| table.colors[face]));
            let (numbers, [a, b, c]) = (solid.model.numbers(), self.corners);
            for axis in 0..2 {
                let at = |corner: u32| numbers[corner as usize * VERTEX + 6 + axis];
                let offsets = Vec3::new(at(a), at(b), at(c)) - at(a);
                let place = blend(&self.edges, offsets);
                let slope = (place - self.sum * (offsets.element_sum() / 3.0)).xy() / self.sum.dot(middle.extend(1.0));
                let pixel = slope.length().max(1e-6);
                let width = (2.0 * item.radius * pixel).min(1.0);
                // Lines closer together than a pixel blur into an even tone.
                let tone = width * (2.0 * (width + pixel) - 2.0).max(0.0).min(1.0);
                self.rules[axis] = Rule {
                    place: place + self.sum * (at(a) - (at(a) as i32) as f32),
                    peak: (width + pixel) / (2.0 * pixel),
                    rate: pixel.recip(),
                    range: [tone, (width / pixel).min(1.0).max(tone)],
                };
            }
        }
    }
}
