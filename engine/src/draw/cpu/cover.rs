//! The exact area of a shape in each pixel of a band.
//!
//! A segment adds to each pixel that it crosses the area between itself and the pixel's right side,
//! and its height to every pixel further right. Summed over a closed outline, that is the winding
//! number averaged over the pixel.

use fearless_simd::{f32x16, i32x4, i32x8, i32x16, prelude::*};

use super::blend::whole;
use crate::draw::MAX_SIDE;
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

/// A piece's segments, and by how many columns of cells to move them.
#[derive(Clone, Copy, Default)]
pub struct Outline<'a> {
    pub segments: &'a [Segment],
    pub shift: i32,
}

/// Steps are worked off once there are this many, so that they stay in the nearest cache.
const BATCH: usize = 512;
/// A batch, one more segment as long as any can be, and a vector's overhang.
const ROOM: usize = BATCH + MAX_SIDE as usize + 64;

/// Segments written out as one *step* for each pixel that they cross, in four columns: first both
/// x, both y and the step's number along its segment; then the pixel, and what to add to its sums.
pub struct Steps {
    columns: Box<[[i32; ROOM]; 4]>,
}

impl Default for Steps {
    fn default() -> Self {
        Self { columns: Box::new([[0; ROOM]; 4]) }
    }
}

impl Steps {
    /// Adds segments to columns of four cells, and marks the cells that they cross.
    #[inline(never)]
    pub fn add<S: Simd>(&mut self, simd: S, outlines: &mut [Outline], cells: &mut [Sums], marks: &mut [u8]) {
        simd.vectorize(
            #[inline(always)]
            || self.add_in_batches(simd, outlines, cells, marks),
        );
    }

    #[inline(always)]
    fn add_in_batches<S: Simd>(&mut self, simd: S, mut outlines: &mut [Outline], cells: &mut [Sums], marks: &mut [u8]) {
        let marks = &mut marks[..cells.len()];
        while !outlines.is_empty() {
            let mut count = 0;
            while count < BATCH
                && let Some(outline) = outlines.first_mut()
            {
                count = self.write_out(simd, outline, count);
                if outline.segments.is_empty() {
                    outlines = &mut outlines[1..];
                }
            }
            self.measure(simd, count);
            let [pixels, areas, heights, normals] = &*self.columns;
            for step in 0..count.min(ROOM) {
                let (cell, lane) = (pixels[step] as u32 as usize >> 4, pixels[step] as usize & 15);
                let sums = &mut cells[cell];
                sums.area[lane] = sums.area[lane].wrapping_add(areas[step]);
                sums.height[lane] = sums.height[lane].wrapping_add(heights[step]);
                sums.normal[lane] = sums.normal[lane].wrapping_add(normals[step]);
                marks[cell] = 1;
            }
        }
    }

    /// Takes segments until there is a batch of steps, of which there are `count`. Returns how many.
    #[inline(always)]
    fn write_out<S: Simd>(&mut self, simd: S, outline: &mut Outline, mut count: usize) -> usize {
        let lines_between = |[a, b]: [i32; 2]| (((a.max(b) - 1) >> SHIFT) - (a.min(b) >> SHIFT)).max(0) as usize;
        let (mut segments, shift) = (outline.segments.iter(), outline.shift * 4 * ONE);
        while count < BATCH
            && let Some(&Segment { x, y }) = segments.next()
        {
            let x = [x[0] + shift, x[1] + shift];
            let end = count + 1 + lines_between(x) + lines_between([y[0].into(), y[1].into()]);
            let mut numbers = i32x8::load_array(simd, [0, 1, 2, 3, 4, 5, 6, 7]);
            // Whole vectors are stored, and the next segment overwrites the excess.
            while count < end {
                let [from, to, rows, number] = &mut *self.columns;
                i32x8::splat(simd, x[0]).store_slice(&mut from[count..count + 8]);
                i32x8::splat(simd, x[1]).store_slice(&mut to[count..count + 8]);
                i32x8::splat(simd, i32::from(y[0]) | i32::from(y[1]) << 16).store_slice(&mut rows[count..count + 8]);
                numbers.store_slice(&mut number[count..count + 8]);
                (count, numbers) = (count + 8, numbers + 8);
            }
            count = end;
        }
        outline.segments = segments.as_slice();
        count
    }

    /// Finds each step's pixel and what it adds there.
    ///
    /// Mirrored to run right and down, a segment meets one pixel of each anti-diagonal, so step k
    /// needs nothing from the walk before it. A step starts exactly where the last one ended and
    /// changes rows only on their boundary, so however floats round, each row's heights add up.
    #[inline(always)]
    fn measure<S: Simd>(&mut self, simd: S, count: usize) {
        let (zero, mut last_x, mut last_y) = (i32x16::splat(simd, 0), 0, 0);
        let [from, to, rows, numbers] = &mut *self.columns;
        for at in (0..count).step_by(16) {
            let (from, to) = (&mut from[at..at + 16], &mut to[at..at + 16]);
            let (rows, numbers) = (&mut rows[at..at + 16], &mut numbers[at..at + 16]);
            let (both, step) = (i32x16::from_slice(simd, rows), i32x16::from_slice(simd, numbers));
            let x = Axis::new(i32x16::from_slice(simd, from), i32x16::from_slice(simd, to));
            let y = Axis::new(both & 0xffff, (both >> 16) & 0xffff);
            let (dx, dy) = (float(x.end - x.start), float(y.end - y.start));

            // The row in which the segment meets this step's diagonal, and the next, in 2⁻²² pixels.
            let fall = dy / float((x.end - x.start + y.end - y.start).max(1));
            let per_step = whole(fall * (1 << 22) as f32);
            let first =
                (y.start << (22 - SHIFT)) + whole(float(-x.start - y.start + ONE) * fall * (1 << (22 - SHIFT)) as f32);
            let depth = first + step * per_step;
            let row = (depth >> 22).max(step - x.last).max(0).min(step.min(y.last));
            let next_row = ((depth + per_step) >> 22).max(step - x.last + 1).min(y.last);
            let (column, down) = (step - row, next_row.simd_gt(row));

            // It leaves by the bottom or by the right side, so much short of the far corner.
            let (right, bottom) = ((column + 1) << SHIFT, (row + 1) << SHIFT);
            let lead = float(right - x.start) * dy - float(bottom - y.start) * dx;
            let short = whole(lead / down.select(dy, -dx)).max(0).min(ONE);
            let is_last = step.simd_eq(x.last + y.last);
            let to_x = is_last.select(x.end, right - down.select(short, zero));
            let to_y = is_last.select(y.end, bottom - down.select(zero, short));
            let from_x = step.simd_eq(0).select(x.start, to_x.shift_elements_right::<1>(last_x));
            let from_y = step.simd_eq(0).select(y.start, to_y.shift_elements_right::<1>(last_y));
            (last_x, last_y) = (to_x[15], to_y[15]);

            let height = y.mirror(to_y - from_y);
            let twice_width = x.mirror(right + right - from_x - to_x) + (x.flip & (2 * ONE));
            // An edge that lies between two columns cuts neither.
            let cut = x.end.simd_eq(0).select(zero, height);
            let (column, row) = ((x.first + column) ^ x.flip, (y.first + row) ^ y.flip);
            (((column >> 2) << 6) + ((row >> 2) << 4) + ((column & 3) << 2) + (row & 3)).store_slice(from);
            ((height * twice_width) >> (2 * SHIFT + 1 - FULL_SHIFT)).store_slice(to);
            height.store_slice(rows);
            (cut - (x.mirror(to_x - from_x) << 16)).store_slice(numbers);
        }
    }
}

/// Segments along one axis, mirrored so that they rise, and measured from their first pixel.
#[derive(Clone, Copy)]
struct Axis<S: Simd> {
    /// All ones where mirrored.
    flip: i32x16<S>,
    first: i32x16<S>,
    /// How many more pixels they reach.
    last: i32x16<S>,
    start: i32x16<S>,
    end: i32x16<S>,
}

impl<S: Simd> Axis<S> {
    #[inline(always)]
    fn new(from: i32x16<S>, to: i32x16<S>) -> Self {
        let flip = (to - from) >> 31;
        let from_edge = (from ^ flip) - flip;
        let start = from_edge & (ONE - 1);
        let end = start + (to - from).abs();
        Self { flip, first: from_edge >> SHIFT, last: ((end - 1) >> SHIFT).max(0), start, end }
    }

    #[inline(always)]
    fn mirror(self, length: i32x16<S>) -> i32x16<S> {
        (length ^ self.flip) - self.flip
    }
}

#[inline(always)]
fn float<S: Simd>(value: i32x16<S>) -> f32x16<S> {
    value.to_float()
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

/// Appends the coverage of every pixel in the blocks that segments span: column by column of cells,
/// and for each cell sixteen levels and then sixteen normals.
#[cfg(feature = "gpu")]
pub fn tabulate(segments: &[Segment], blocks: std::ops::Range<usize>, table: &mut Vec<u32>) {
    // Segments on the right side fall in one more column.
    let count = 16 * blocks.len();
    let (mut cells, mut marks) = (vec![Sums::default(); count + 4], vec![0; count + 4]);
    let outline = Outline { segments, shift: -4 * blocks.start as i32 };
    fearless_simd::dispatch!(fearless_simd::Level::new(), simd => {
        Steps::default().add(simd, &mut [outline], &mut cells, &mut marks);
        let mut carries = [i32x4::splat(simd, 0); 4];
        for (index, cell) in cells[..count].iter_mut().enumerate() {
            let Coverage { level, normal } = cell.take(simd, &mut carries[index % 4]);
            table.extend_from_slice(bytemuck::cast_slice(&[level.to_array(), normal.to_array()]));
        }
    });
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
