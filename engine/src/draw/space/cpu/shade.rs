//! The premultiplied colours of triangles and dots in a cell, before lamps and fog.

use fearless_simd::{i32x16, prelude::*, u32x16};
use glam::Vec2;

use super::lanes::Colors;
use super::triangle::{LEVEL, Triangle, shares};
use crate::draw::cpu::blend::{channel, whole};
use crate::draw::cpu::lanes::{Lanes, along, gather, splat, within};
use crate::draw::space::solid::{Item, Solid};

#[inline(always)]
pub fn unpack<S: Simd>(colors: u32x16<S>) -> Colors<S> {
    [channel(colors, 0) * LEVEL, channel(colors, 1) * LEVEL, channel(colors, 2) * LEVEL, channel(colors, 3) * LEVEL]
}

/// A dot narrower than a pixel is drawn a pixel wide, and fainter.
#[inline(always)]
pub fn dot<S: Simd>(center: Vec2, radius: f32, color: [f32; 4], [x, y]: [Lanes<S>; 2]) -> Colors<S> {
    let (x, y) = (x - center.x, y - center.y);
    let inside = within(-(x * x + y * y).sqrt() + (radius.max(0.5) + 0.5), 0.0, 1.0);
    let alpha = inside * (color[3] * (3.0 * radius * radius).min(1.0));
    [alpha * color[0], alpha * color[1], alpha * color[2], alpha]
}

#[inline(always)]
pub fn triangle<S: Simd>(triangle: &Triangle, solid: &Solid, centers: [Lanes<S>; 2]) -> Colors<S> {
    let (simd, [red, green, blue, alpha]) = (centers[0].token(), triangle.fill);
    let mut colors = [splat(simd, red), splat(simd, green), splat(simd, blue), splat(simd, alpha)];
    let varies = solid.texture.is_some() || solid.item.has(Item::BY_VERTEX);
    if varies {
        colors = varying(triangle, solid, centers);
    }
    let per_sum = splat(simd, 1.0) / along(triangle.sum, centers);
    let light = within(along(triangle.light, centers) * per_sum, triangle.light_range[0], triangle.light_range[1]);
    let (mut stroke, mut has_own_hue) = (splat(simd, 0.0), false);
    if solid.item.has(Item::RULED) {
        let mut lines = [light; 2];
        for (line, rule) in lines.iter_mut().zip(&triangle.rules) {
            // Adding and taking away 1.5 × 2²³ rounds to a whole number.
            let place = along(rule.place, centers) * per_sum;
            let distance = (place - ((place + 12_582_912.0) - 12_582_912.0)).abs();
            *line = within(distance * -rule.rate + rule.peak, rule.range[0], rule.range[1]);
        }
        stroke = (lines[0] + lines[1] - lines[0] * lines[1]) * triangle.stroke[3];
        has_own_hue = varies || triangle.has_two_hues;
    }
    let fill = colors[3] - colors[3] * stroke;
    let alpha = fill + stroke;
    let [red, green, blue] = [colors[0] + light, colors[1] + light, colors[2] + light];
    let [red, green, blue] = [within(red, 0.0, 1.0), within(green, 0.0, 1.0), within(blue, 0.0, 1.0)];
    if !has_own_hue {
        return [red * alpha, green * alpha, blue * alpha, alpha];
    }
    colors = [red * fill, green * fill, blue * fill, alpha];
    for (color, own) in colors[..3].iter_mut().zip(triangle.stroke) {
        *color += within(light + own, 0.0, 1.0) * stroke;
    }
    colors
}

/// The vertices' shares in each pixel, or in the triangle's nearest part where its centre lies outside.
#[inline(always)]
pub fn weights<S: Simd>(triangle: &Triangle, centers: [Lanes<S>; 2]) -> [Lanes<S>; 3] {
    let mut weights = [centers[0]; 3];
    for (weight, edge) in weights.iter_mut().zip(triangle.edges) {
        *weight = within(along(edge, centers), 1e-20, 1e30);
    }
    let per_sum = splat(centers[0].token(), 1.0) / (weights[0] + weights[1] + weights[2]);
    [weights[0] * per_sum, weights[1] * per_sum, weights[2] * per_sum]
}

/// The fill of a triangle that has colours at its vertices, or a texture. It is not premultiplied.
#[inline(never)]
fn varying<S: Simd>(triangle: &Triangle, solid: &Solid, centers: [Lanes<S>; 2]) -> Colors<S> {
    let simd = centers[0].token();
    simd.vectorize(
        #[inline(always)]
        || {
            let (mut colors, mut place) = ([splat(simd, 0.0); 4], [splat(simd, 0.0); 2]);
            let table = solid.fills.as_ref().filter(|_| solid.item.has(Item::BY_VERTEX));
            for (weight, corner) in weights(triangle, centers).into_iter().zip(triangle.corners) {
                let own = table.map_or(triangle.fill, |table| shares(table.colors[corner as usize]));
                for channel in 0..4 {
                    colors[channel] += weight * own[channel];
                }
                for (place, own) in place.iter_mut().zip(solid.model.uv(corner).to_array()) {
                    *place += weight * own;
                }
            }
            if let Some(texture) = &solid.texture {
                let texel = sample(&texture.colors, &solid.item, place);
                let per_alpha = splat(simd, 1.0) / within(texel[3], 1e-6, 1.0);
                for channel in 0..3 {
                    colors[channel] *= texel[channel] * per_alpha;
                }
                colors[3] *= texel[3];
            }
            colors
        },
    )
}

/// A texture repeats, but is not blended across its sides.
#[inline(always)]
fn sample<S: Simd>(texels: &[u32], item: &Item, place: [Lanes<S>; 2]) -> Colors<S> {
    let (simd, size) = (place[0].token(), item.texture_size);
    let (mut first, mut share) = ([i32x16::splat(simd, 0); 2], place);
    for axis in 0..2 {
        let repeated = place[axis] - (place[axis] * 0.999_99).trunc()
            + place[axis].simd_lt(0.0).select(splat(simd, 1.0), splat(simd, 0.0));
        let texel = within(repeated * size[axis] as f32 - 0.5, 0.0, (size[axis] - 1) as f32);
        let texel = if item.has(Item::NEAREST) { (texel + 0.5).floor() } else { texel };
        (first[axis], share[axis]) = (whole(texel.floor()), texel - texel.floor());
    }
    let mut sum = [splat(simd, 0.0); 4];
    for (across, down) in [(0, 0), (1, 0), (0, 1), (1, 1)] {
        let index = (first[1] + down).min(size[1] - 1) * size[0] + (first[0] + across).min(size[0] - 1);
        let weight = (share[0] - (1 - across) as f32).abs() * (share[1] - (1 - down) as f32).abs();
        for (sum, channel) in sum.iter_mut().zip(unpack(gather(texels, index))) {
            *sum += channel * weight;
        }
    }
    sum
}
