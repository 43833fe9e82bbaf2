//! Where in the picture a triangle or a dot may have pixels.

use glam::{DVec3, UVec2, Vec2, Vec3, Vec3Swizzles};

use super::eye::NEAR;
use super::lighting::Lighting;
use super::solid::{Item, Solid, apply};
use crate::draw::Rect;

#[derive(Clone, Copy, Default)]
pub struct Vertex {
    /// Its pixel times its weight, and its weight.
    pub place: Vec3,
    pub z: f32,
    /// How much Manim's shading lightens it.
    pub light: f32,
}

/// `numbers` are those of one of a model's vertices.
#[inline]
pub fn project(numbers: &[f32], item: &Item, lighting: &Lighting) -> Vertex {
    let point = apply(&item.to_view, Vec3::from_slice(numbers));
    let (weight, mut light) = (1.0 - point.z * lighting.inverse_focal, 0.0);
    if item.has(Item::SHADED) {
        let (normal, way) = (apply(&item.normals, Vec3::from_slice(&numbers[3..])), lighting.light_source - point);
        let cosine = normal.dot(way) / (normal.length_squared() * way.length_squared() + 1e-30).sqrt();
        light = cosine * cosine * cosine * if cosine < 0.0 { 0.25 } else { 0.5 };
    }
    Vertex { place: (point.xy() * lighting.scale + lighting.middle * weight).extend(weight), z: point.z, light }
}

/// The first and the last pixel of the box around one of a solid's parts, cut to `area`.
#[inline(always)]
pub fn pixels(solid: &Solid, index: u32, area: Rect, place: impl Fn(u32) -> Vec3) -> Option<[UVec2; 2]> {
    let (low, high) = (area.min.as_vec2(), area.max.as_vec2() - 0.01);
    let [min, max] = if solid.item.has(Item::DOTS) {
        let (place, reach) = (place(index), solid.item.radius.max(0.5) + 0.5);
        (place.z >= NEAR as f32).then(|| [place.xy() / place.z - reach, place.xy() / place.z + reach])?
    } else {
        let [a, b, c] = solid.model.triangle(index as usize);
        extent([place(a), place(b), place(c)], high)?
    };
    (min.cmple(high).all() && max.cmpge(low).all()).then(|| [min.max(low).as_uvec2(), max.min(high).as_uvec2()])
}

/// The box around a triangle's pixels, if it may have any between the origin and `corner`. One that
/// crosses the near plane may reach anywhere.
#[inline(always)]
pub fn extent([a, b, c]: [Vec3; 3], corner: Vec2) -> Option<[Vec2; 2]> {
    if !(a + b + c).is_finite() {
        return None;
    }
    if a.z.min(b.z).min(c.z) >= NEAR as f32 {
        let (a, b, c) = (a.xy() / a.z, b.xy() / b.z, c.xy() / c.z);
        return Some([a.min(b).min(c), a.max(b).max(c)]);
    }
    let beyond = |place: Vec3| place.xy() - corner * place.z;
    let (most, least) = (a.max(b).max(c), beyond(a).min(beyond(b)).min(beyond(c)));
    (most.z >= NEAR as f32 && most.xy().min_element() >= 0.0 && least.max_element() <= 0.0)
        .then_some([Vec2::ZERO, corner])
}

/// A triangle's sides, each as the factors of x, y and 1 that give a number above zero inside it.
/// They keep a long thin triangle out of the many tiles that only its box reaches.
pub struct Sides([DVec3; 3]);

impl Sides {
    pub fn new(places: [Vec3; 3]) -> Self {
        let [a, b, c] = places.map(|place| place.as_dvec3());
        let sign = 1f64.copysign(a.cross(b).dot(c));
        Self([b.cross(c), c.cross(a), a.cross(b)].map(|side| side * sign))
    }

    /// The first and the last of `columns` that come within a pixel of the triangle in `rows`.
    pub fn narrow(&self, columns: [u32; 2], rows: [u32; 2]) -> [u32; 2] {
        let ([mut left, mut right], [top, bottom]) = (columns.map(f64::from), rows.map(f64::from));
        for side in self.0 {
            let best = (side.y * (top - 1.0)).max(side.y * (bottom + 2.0)) + side.z;
            if side.x > 0.0 {
                left = left.max(-best / side.x - 1.0);
            } else if side.x < 0.0 {
                right = right.min(-best / side.x + 1.0);
            }
        }
        [left as u32, right as u32]
    }
}
