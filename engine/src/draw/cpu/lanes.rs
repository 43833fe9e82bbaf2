//! Arithmetic on the sixteen pixels of a cell, column by column. NaN goes the same way on every machine.

#[cfg(target_feature = "simd128")]
use std::arch::wasm32::{self, v128};

use fearless_simd::{f32x16, i32x16, prelude::*, u32x16};
use glam::Vec3;

pub type Lanes<S> = f32x16<S>;

const COLUMNS: [f32; 16] = [0.5, 0.5, 0.5, 0.5, 1.5, 1.5, 1.5, 1.5, 2.5, 2.5, 2.5, 2.5, 3.5, 3.5, 3.5, 3.5];
const ROWS: [f32; 16] = [0.5, 1.5, 2.5, 3.5, 0.5, 1.5, 2.5, 3.5, 0.5, 1.5, 2.5, 3.5, 0.5, 1.5, 2.5, 3.5];

#[inline(always)]
pub fn splat<S: Simd>(simd: S, value: f32) -> Lanes<S> {
    f32x16::splat(simd, value)
}

/// The centres of the pixels of the cell with this corner.
#[inline(always)]
pub fn centers<S: Simd>(simd: S, left: f32, top: f32) -> [Lanes<S>; 2] {
    [f32x16::load_array(simd, COLUMNS) + left, f32x16::load_array(simd, ROWS) + top]
}

/// `plane` is the factors of x, y and 1.
#[inline(always)]
pub fn along<S: Simd>(plane: Vec3, [x, y]: [Lanes<S>; 2]) -> Lanes<S> {
    x * plane.x + y * plane.y + plane.z
}

/// `b` if either is NaN.
#[inline(always)]
pub fn most<S: Simd>(a: Lanes<S>, b: Lanes<S>) -> Lanes<S> {
    #[cfg(target_feature = "simd128")]
    return by_quarters(a, b, |a, b| wasm32::f32x4_pmax(b, a));
    #[cfg(not(target_feature = "simd128"))]
    a.simd_gt(b).select(a, b)
}

/// `b` if either is NaN.
#[inline(always)]
pub fn least<S: Simd>(a: Lanes<S>, b: Lanes<S>) -> Lanes<S> {
    #[cfg(target_feature = "simd128")]
    return by_quarters(a, b, |a, b| wasm32::f32x4_pmin(b, a));
    #[cfg(not(target_feature = "simd128"))]
    a.simd_lt(b).select(a, b)
}

/// In WebAssembly a comparison and a choice are four instructions of the machine, where one has the same rule.
#[cfg(target_feature = "simd128")]
#[inline(always)]
fn by_quarters<S: Simd>(a: Lanes<S>, b: Lanes<S>, pick: impl Fn(v128, v128) -> v128) -> Lanes<S> {
    use fearless_simd::{f32x4, f32x8};
    let quarter = |a: f32x4<S>, b: f32x4<S>| -> f32x4<S> { pick(a.into(), b.into()).simd_into(a.token()) };
    let half = |a: f32x8<S>, b: f32x8<S>| quarter(a.split().0, b.split().0).combine(quarter(a.split().1, b.split().1));
    half(a.split().0, b.split().0).combine(half(a.split().1, b.split().1))
}

/// NaN becomes `low`.
#[inline(always)]
pub fn within<S: Simd>(value: Lanes<S>, low: f32, high: f32) -> Lanes<S> {
    least(most(value, splat(value.token(), low)), splat(value.token(), high))
}

#[inline(always)]
pub fn gather<S: Simd>(words: &[u32], places: i32x16<S>) -> u32x16<S> {
    let mut gathered = [0; 16];
    for (word, place) in gathered.iter_mut().zip(places.to_array()) {
        *word = words[place as usize];
    }
    u32x16::load_array(places.token(), gathered)
}
