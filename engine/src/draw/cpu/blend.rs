//! Lays ink on a cell, by its coverage. Colours are premultiplied and gamma-encoded.

use fearless_simd::{f32x16, i32x16, prelude::*, u16x32, u32x16};

use super::cover::Coverage;
use super::seam::{self, Region};
use crate::draw::drawing::Piece;

/// 4×4 pixels, column by column.
#[repr(C, align(64))]
#[derive(Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Cell(pub [u32; 16]);

/// For the pixels of a cell that shapes have covered in part: which part, and what the rest shows.
#[repr(align(64))]
#[derive(Clone, Copy, Default)]
pub struct Edges {
    /// From 1 to 254, plus [`FILL`]; or zero.
    level: [i32; 16],
    normal: [i32; 16],
    rest: [u32; 16],
}

/// Marks the level of a part that fills alone have made.
const FILL: i32 = 256;

/// `ink` over `under`, at coverage `level`, rounded once.
#[inline(always)]
pub fn over<S: Simd>(ink: u32x16<S>, level: i32x16<S>, under: u32x16<S>) -> u32x16<S> {
    mix(ink, false, level, under)
}

/// To know that the ink is opaque only saves time.
#[inline(always)]
fn mix<S: Simd>(ink: u32x16<S>, is_opaque: bool, level: i32x16<S>, under: u32x16<S>) -> u32x16<S> {
    let level: u16x32<S> = (level | (level << 16)).bitcast();
    let alpha: u16x32<S> = ((ink >> 24) | (ink >> 24 << 16)).bitcast();
    let kept = if is_opaque { level } else { by_255(alpha * level) } ^ 255;
    let (ink, under): (u16x32<S>, u16x32<S>) = (ink.bitcast(), under.bitcast());
    let even = by_255((ink & 255) * level + (under & 255) * kept);
    let odd = by_255((ink >> 8) * level + (under >> 8) * kept);
    (even | (odd << 8)).bitcast()
}

#[inline(always)]
fn by_255<S: Simd>(product: u16x32<S>) -> u16x32<S> {
    let product = product + 128;
    (product + (product >> 8)) >> 8
}

#[inline(always)]
pub fn channel<S: Simd>(colors: u32x16<S>, index: u32) -> f32x16<S> {
    ((colors >> (8 * index)) & 255).bitcast::<i32x16<S>>().to_float()
}

/// The nearest byte. Adding 2²³ leaves it in the low bits.
#[inline(always)]
pub fn byte<S: Simd>(level: f32x16<S>) -> u32x16<S> {
    (whole(level).max(0).min(255)).bitcast()
}

/// The nearest whole number, for values up to 2²² in size.
#[inline(always)]
pub fn whole<S: Simd>(value: f32x16<S>) -> i32x16<S> {
    const SHIFT: f32 = 1.5 * (1 << 23) as f32;
    (value + SHIFT).bitcast::<i32x16<S>>() - SHIFT.to_bits() as i32
}

impl Edges {
    /// Forgets the edges in pixels that are now covered whole. Returns whether any are left.
    #[inline(always)]
    pub fn bury<S: Simd>(&mut self, simd: S, level: i32x16<S>) -> bool {
        let left = level.simd_eq(0).select(i32x16::load_array(simd, self.level), i32x16::splat(simd, 0));
        left.store_array(&mut self.level);
        left.simd_gt(0).any_true()
    }

    /// Paints a cell that segments cross. `known` says whether `self` holds anything.
    #[inline(always)]
    pub fn paint<S: Simd>(&mut self, known: bool, cell: &mut Cell, ink: u32x16<S>, new: Coverage<S>, piece: &Piece) {
        let simd = ink.token();
        let under = u32x16::load_array(simd, cell.0);
        let mut color = mix(ink, piece.ink.is_opaque(), new.level, under);
        let partial = new.level.simd_gt(0) & new.level.simd_lt(255);
        let mut level = partial.select(new.level | (i32::from(piece.is_fill) * FILL), i32x16::splat(simd, 0));
        let (mut normal, mut rest) = (new.normal, under);
        if known {
            let (old_level, old_normal) = (i32x16::load_array(simd, self.level), i32x16::load_array(simd, self.normal));
            let shared = partial & old_level.simd_gt(0);
            let (missed, old_rest) = (new.level.simd_eq(0), u32x16::load_array(simd, self.rest));
            if shared.any_true() {
                let (old, new) = (region(old_level, old_normal), region(level, normal));
                let meeting = seam::meet(old, new);
                let hides = channel(ink, 3) * (1.0 / 255.0);
                let mut exact = u32x16::splat(simd, 0);
                for index in 0..4 {
                    let (before, rest) = (channel(under, index), channel(old_rest, index));
                    let hidden = rest + (before - rest) * meeting.overlap;
                    exact |= byte(before + (channel(ink, index) - hidden * hides) * new.area) << (8 * index);
                }
                color = shared.select(exact, color);
                let united = whole(meeting.area * 255.0);
                let united = united.simd_lt(255).select(united | (level & old_level & FILL), i32x16::splat(simd, 0));
                level = shared.select(united, level);
                let [x, y] = meeting.normal;
                normal = shared.select(whole(x * UNIT) + (whole(y * UNIT) << 16), normal);
            }
            level = missed.select(old_level, level);
            normal = missed.select(old_normal, normal);
            rest = (missed | shared).select(old_rest, rest);
        }
        color.store_array(&mut cell.0);
        level.store_array(&mut self.level);
        normal.store_array(&mut self.normal);
        rest.store_array(&mut self.rest);
    }
}

const UNIT: f32 = crate::draw::outline::ONE as f32;

#[inline(always)]
fn region<S: Simd>(level: i32x16<S>, normal: i32x16<S>) -> Region<S> {
    let (x, y) = ((normal << 16) >> 16, (normal + 0x8000) >> 16);
    Region {
        area: (level & 255).max(1).to_float::<f32x16<S>>() * (1.0 / 255.0),
        normal: [x.to_float::<f32x16<S>>() * (1.0 / UNIT), y.to_float::<f32x16<S>>() * (1.0 / UNIT)],
        is_fill: level.simd_ge(FILL),
    }
}
