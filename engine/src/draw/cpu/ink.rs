//! The colours of an ink in the pixels of one cell.

use fearless_simd::{f32x16, i32x16, prelude::*, u32x4, u32x16};

use super::blend::{byte, channel, whole};
use super::lanes::{along, centers, gather, within};
use crate::draw::ink::Ink;
use crate::draw::picture::Picture;

/// `left` and `top` are the cell's place in the picture.
#[inline(always)]
pub fn colors<S: Simd>(simd: S, ink: &Ink, left: usize, top: usize) -> u32x16<S> {
    match ink {
        Ink::Solid(color) => u32x16::splat(simd, *color),
        _ => u32x16::load_array(simd, varying(simd, ink, left, top)),
    }
}

#[inline(never)]
fn varying<S: Simd>(simd: S, ink: &Ink, left: usize, top: usize) -> [u32; 16] {
    simd.vectorize(
        #[inline(always)]
        || {
            let at = centers(simd, left as f32, top as f32);
            match ink {
                Ink::Solid(color) => [*color; 16],
                Ink::Ramp(ramp) => {
                    let place = within(along(ramp.axis, at), 0.0, (ramp.colors.len() - 1) as f32);
                    gather(&ramp.colors, whole(place.floor())).to_array()
                }
                Ink::Picture(picture) => sample(picture, at).to_array(),
            }
        },
    )
}

/// The colour at each place and the three after it, for one load a lane.
#[inline(always)]
fn gather_fours<S: Simd>(colors: &[u32], places: i32x16<S>) -> [u32x16<S>; 4] {
    let (simd, places) = (places.token(), places.to_array());
    let mut quarters = [[u32x4::splat(simd, 0); 4]; 4];
    for (quarter, places) in quarters.iter_mut().zip(places.as_chunks::<4>().0) {
        for (four, &place) in quarter.iter_mut().zip(places) {
            *four = u32x4::from_slice(simd, &colors[place as u32 as usize..place as u32 as usize + 4]);
        }
        let (even, odd) = (quarter[0].interleave(quarter[2]), quarter[1].interleave(quarter[3]));
        ((quarter[0], quarter[1]), (quarter[2], quarter[3])) = (even.0.interleave(odd.0), even.1.interleave(odd.1));
    }
    let ([a, b, c, d], mut columns) = (quarters, [u32x16::splat(simd, 0); 4]);
    for (index, column) in columns.iter_mut().enumerate() {
        *column = a[index].combine(b[index]).combine(c[index].combine(d[index]));
    }
    columns
}

/// The texels that pixels read along one axis.
struct Taps<S: Simd> {
    first: i32x16<S>,
    count: usize,
    weights: [f32x16<S>; 4],
}

#[inline(always)]
fn taps<S: Simd>(center: f32x16<S>, footprint: f32, size: u32) -> Taps<S> {
    let center = within(center, -1.0, size.min(1 << 21) as f32 + 1.0);
    if footprint == 0.0 {
        let second = (center - 0.5).floor();
        let t = center - 0.5 - second;
        let weights =
            [((-t + 2.0) * t - 1.0) * t, (t - 2.0) * t * t + 1.0, ((-t + 1.0) * t + 1.0) * t, (t - 1.0) * t * t];
        return Taps { first: whole(second) - 1, count: 4, weights };
    }
    let low = center - footprint * 0.5;
    let first = low.floor();
    let (mut weights, mut before) = ([low; 4], f32x16::splat(low.token(), 0.0));
    for (tap, weight) in weights.iter_mut().enumerate() {
        let share = within((first - low + (tap + 1) as f32) * footprint.recip(), 0.0, 1.0);
        (*weight, before) = (share - before, share);
    }
    Taps { first: whole(first), count: 2 + usize::from(footprint > 1.0) + usize::from(footprint > 2.0), weights }
}

#[inline(always)]
fn sample<S: Simd>(picture: &Picture, at: [f32x16<S>; 2]) -> u32x16<S> {
    let (simd, map, size) = (at[0].token(), picture.to_texels, picture.texels.size);
    let depth = along(map.row(2), at);
    let across = taps(along(map.row(0), at) / depth, picture.footprint.x, size.x);
    let down = taps(along(map.row(1), at) / depth, picture.footprint.y, size.y);
    let mut sums = [f32x16::splat(simd, 0.0); 4];
    let inland = (across.first.simd_ge(0) & across.first.simd_le(size.x as i32 - 4)).all_true();
    for row in 0..down.count {
        let start = (down.first + row as i32).max(0).min(size.y as i32 - 1) * size.x as i32;
        let mut texels = [u32x16::splat(simd, 0); 4];
        if inland {
            texels = gather_fours(&picture.texels.colors, start + across.first);
        } else {
            for (column, texels) in (0..).zip(&mut texels[..across.count]) {
                *texels = gather(&picture.texels.colors, start + (across.first + column).max(0).min(size.x as i32 - 1));
            }
        }
        for (&texels, &weight) in texels.iter().zip(&across.weights).take(across.count) {
            let weight = weight * down.weights[row];
            for (index, sum) in sums.iter_mut().enumerate() {
                *sum += channel(texels, index as u32) * weight;
            }
        }
    }
    // The cubic overshoots, and a premultiplied colour must not outgrow its alpha.
    let (alpha, mut colors) = (within(sums[3], 0.0, 255.0), u32x16::splat(simd, 0));
    for (index, tint) in picture.tint.to_le_bytes().into_iter().enumerate() {
        let level = sums[index].simd_lt(alpha).select(sums[index], alpha);
        colors |= byte(level * (f32::from(tint) / 255.0)) << (8 * index as u32);
    }
    colors
}
