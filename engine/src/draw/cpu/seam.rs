//! How two shapes that each cover part of a pixel lie to one another.
//!
//! Plain blending assumes that they overlap by the product of their areas. Along an edge that two
//! shapes share that is wrong: it lets through what lies under both. So a pixel remembers its
//! covered part as an area and a normal, the sum of the edges that cut it. Opposed normals mean
//! that the parts lie apart as far as their areas allow, equal ones that the smaller lies within
//! the larger, and crossed ones that plain blending is right.
//!
//! Two fills are given the benefit of the doubt, since they may be cells of a grid or faces of a
//! mesh, and a gap shows more than an excess. They lie apart if their normals are opposed at all,
//! or if they differ and one has a corner: an area that no straight cut with its normal would leave.

use fearless_simd::{f32x16, mask32x16, prelude::*};

#[derive(Clone, Copy)]
pub struct Region<S: Simd> {
    pub area: f32x16<S>,
    pub normal: [f32x16<S>; 2],
    pub is_fill: mask32x16<S>,
}

pub struct Meeting<S: Simd> {
    /// The area in common, over the product of the two areas.
    pub overlap: f32x16<S>,
    /// Of the union.
    pub area: f32x16<S>,
    pub normal: [f32x16<S>; 2],
}

#[inline(always)]
pub fn meet<S: Simd>(old: Region<S>, new: Region<S>) -> Meeting<S> {
    let ([old_x, old_y], [new_x, new_y], a, b) = (old.normal, new.normal, old.area, new.area);
    let (zero, one) = (f32x16::splat(a.token(), 0.0), f32x16::splat(a.token(), 1.0));
    let cosine = (old_x * new_x + old_y * new_y) * (one / (span(old) * span(new)).sqrt());
    // From -1, apart, to 1, nested.
    let mut lean = (cosine * 1.125).max(-1.0).min(1.0);
    let fills = old.is_fill & new.is_fill;
    if fills.any_true() {
        let unlike = ((old_x - new_x).abs() + (old_y - new_y).abs() + (a - b).abs()) * 16.0;
        let cornered = bend(old).max(bend(new)).max(0.0).min(1.0) * unlike.min(1.0);
        let tiled = lean.min(cosine * 8.0).max(-1.0);
        lean = fills.select(tiled - (tiled + 1.0) * cornered, lean);
    }
    let (apart, nested, product) = ((-lean).max(0.0), lean.max(0.0), a * b);
    let common = product + ((a + b - 1.0).max(0.0) - product) * apart + (a.min(b) - product) * nested;
    // How much of each one's edge the other leaves in sight.
    let larger = b.simd_gt(a).select(one, zero);
    let old_kept = one - b + b * apart - (larger - b) * nested;
    let new_kept = one - a + a * apart - (one - larger - a) * nested;
    Meeting {
        overlap: common * (one / product),
        area: a + b - common,
        normal: [old_x * old_kept + new_x * new_kept, old_y * old_kept + new_y * new_kept],
    }
}

#[inline(always)]
fn lesser<S: Simd>(region: Region<S>) -> f32x16<S> {
    region.area.min(-region.area + 1.0)
}

/// The square of the length that a normal is judged by. It leaves a hairline without a direction.
#[inline(always)]
fn span<S: Simd>(region: Region<S>) -> f32x16<S> {
    let [x, y] = region.normal;
    (x * x + y * y).max(lesser(region) * 2.0)
}

/// How surely a part has a corner, where 1 is sure.
#[inline(always)]
fn bend<S: Simd>(region: Region<S>) -> f32x16<S> {
    let ([x, y], lesser) = (region.normal, lesser(region));
    let excess = ((lesser - (x * y).abs() * 0.5).abs() - 0.004) / (lesser * 0.0625 + 0.0005);
    // An edge that crosses the whole pixel can leave any area.
    excess.min((-x.abs().max(y.abs()) + 0.998) * 256.0)
}
