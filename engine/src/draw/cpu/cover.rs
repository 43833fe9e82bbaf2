//! The exact area of a shape in each pixel of a band.
//!
//! A segment adds to each pixel that it crosses the area between itself and the pixel's right side,
//! and its height to every pixel further right. Summed over a closed outline, that is the winding
//! number averaged over the pixel.

use fearless_simd::{i32x4, i32x16, prelude::*};

use crate::draw::outline::{ONE, Segment};

const SHIFT: u32 = ONE.ilog2();
/// A whole pixel's area, which leaves an `i32` room for 16,384 windings.
const FULL_SHIFT: u32 = 17;

/// 4×4 pixels, column by column.
#[repr(align(64))]
#[derive(Clone, Copy, Default)]
pub struct Sums {
    area: [i32; 16],
    height: [i32; 16],
    /// The sum of the segments within the pixel, turned to point into a shape of positive winding:
    /// x in the low half, y in the high one.
    normal: [i32; 16],
}

/// Coverage from 0 to 255, and the normals that point into it.
#[derive(Clone, Copy)]
pub struct Coverage<S: Simd> {
    pub level: i32x16<S>,
    pub normal: i32x16<S>,
}

/// Adds a segment to four rows of `stride` cells, and marks the cells that it crosses.
///
/// The segment is mirrored so that it runs right and down. `lead` is the cross product that says
/// on which side it passes the pixel's far corner. It is exact, so the walk cannot miss its end.
#[inline(always)]
pub fn add(segment: &Segment, cells: &mut [Sums], marks: &mut [u8], stride: usize) {
    let marks = &mut marks[..cells.len()];
    let ([x0, x1], [y0, y1]) = (segment.x, segment.y.map(i32::from));
    let (flip_x, flip_y) = ((x1 - x0) >> 31, (y1 - y0) >> 31);
    let (sign_x, sign_y) = (flip_x | 1, flip_y | 1);
    let (x0, x1, y0, y1) = (x0 * sign_x, x1 * sign_x, y0 * sign_y, y1 * sign_y);
    let (mut column, mut row) = (x0 >> SHIFT, y0 >> SHIFT);
    let (last_column, last_row) = (column.max((x1 - 1) >> SHIFT), row.max((y1 - 1) >> SHIFT));
    let (mut x, mut y) = (x0 & (ONE - 1), y0 & (ONE - 1));
    let (dx, dy) = (i64::from(x1 - x0), i64::from(y1 - y0));
    // An edge that lies between two columns cuts neither.
    let cuts = -i32::from((x1 != x0) | (x != 0));
    let (whole, per_dx) = (2 * ONE & !flip_x, -sign_x << 16);

    let mut deposit = |column: i32, row: i32, [x, y]: [i32; 2], [to_x, to_y]: [i32; 2]| {
        let (column, row) = ((column ^ flip_x) as usize, (row ^ flip_y) as usize);
        let (cell, lane) = ((row >> 2) * stride + (column >> 2), (column & 3) << 2 | row & 3);
        let (sums, height) = (&mut cells[cell], (to_y - y) * sign_y);
        let area = (height * (whole - (x + to_x) * sign_x)) >> (2 * SHIFT + 1 - FULL_SHIFT);
        sums.area[lane] = sums.area[lane].wrapping_add(area);
        sums.height[lane] = sums.height[lane].wrapping_add(height);
        sums.normal[lane] = sums.normal[lane].wrapping_add((height & cuts) + (to_x - x) * per_dx);
        marks[cell] = 1;
    };
    let mut lead = i64::from(ONE - x) * dy - i64::from(ONE - y) * dx;
    let reciprocal = |length: i64| (1 << 48) / length.max(1);
    let (over_dx, over_dy) = (reciprocal(dx), reciprocal(dy));
    for _ in 0..(last_column - column) + (last_row - row) {
        // All ones if the segment leaves by the right side, zero if by the bottom.
        let right = lead >> 63;
        let short = ((lead * (-over_dx & right | over_dy & !right)) >> 48) as i32;
        let (to_x, to_y) = (ONE - (short & !right as i32), ONE - (short & right as i32));
        deposit(column, row, [x, y], [to_x, to_y]);
        (x, y) = (to_x & !right as i32, to_y & right as i32);
        (column, row) = (column - right as i32, row + 1 + right as i32);
        lead += (((dx + dy) & right) - dx) << SHIFT;
    }
    deposit(column, row, [x, y], [x1 - (column << SHIFT), y1 - (row << SHIFT)]);
}

impl Sums {
    /// Empties the cell. `carry` holds each row's height so far, and gains this cell's.
    #[inline(always)]
    pub fn take<S: Simd>(&mut self, simd: S, carry: &mut i32x4<S>) -> Coverage<S> {
        let first = *carry;
        let second = first + i32x4::from_slice(simd, &self.height[..4]);
        let third = second + i32x4::from_slice(simd, &self.height[4..8]);
        let fourth = third + i32x4::from_slice(simd, &self.height[8..12]);
        *carry = fourth + i32x4::from_slice(simd, &self.height[12..]);
        let before = first.combine(second).combine(third.combine(fourth));
        let winding = (before << (FULL_SHIFT - SHIFT)) + i32x16::load_array(simd, self.area);
        let (sign, normal) = (winding >> 31, i32x16::load_array(simd, self.normal));
        for plane in [&mut self.area, &mut self.height, &mut self.normal] {
            i32x16::splat(simd, 0).store_array(plane);
        }
        Coverage { level: level(winding), normal: (normal ^ sign) - sign }
    }
}

/// The coverage of cells that no segment crosses.
#[inline(always)]
pub fn between<S: Simd>(carry: i32x4<S>) -> i32x16<S> {
    level(i32x16::block_splat(carry << (FULL_SHIFT - SHIFT)))
}

#[inline(always)]
fn level<S: Simd>(winding: i32x16<S>) -> i32x16<S> {
    let area = winding.abs().min(1 << FULL_SHIFT);
    ((area << 8) - area + (1 << (FULL_SHIFT - 1))) >> FULL_SHIFT
}
