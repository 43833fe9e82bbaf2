//! Films cut into cells of 4×4 pixels, one band at a time, by the 2D renderer's exact coverage.

use std::cell::RefCell;
use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use fearless_simd::{Level, dispatch, f32x16, i32x4, i32x16, prelude::*, u32x16};
use glam::{Vec2, Vec3, Vec3Swizzles};

use super::cpu::lanes::{centers, least, most, splat, within};
use super::film::Film;
use crate::draw::cpu::cover::{self, Steps, Sums};
use crate::draw::cpu::{blend, ink};
use crate::draw::drawing::Piece;
use crate::draw::ink::Ink;

/// No patch crosses a multiple of this many cells.
pub const SPAN: usize = 16;

/// Cells side by side that show the same. `scene.wgsl` has the same layout.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Patch {
    /// The factors of a pixel's x, y and 1 that give its depth.
    pub depths: Vec3,
    /// Its film's number.
    pub film: u32,
    /// In cells.
    pub column: u32,
    pub row: u32,
    pub count: u32,
    /// Twice the number of the cell that holds its premultiplied colours. One more if it is of a
    /// ribbon, whose pixels' depths are in the next cell.
    pub cell: u32,
}

/// The patches of one band, from back to front.
#[derive(Default)]
pub struct Patches {
    pub patches: Vec<Patch>,
    /// Column by column.
    pub cells: Vec<[u32; 16]>,
}

/// Four rows of `stride` cells. Between pieces, `sums` and `marks` are all zero.
#[derive(Default)]
struct Cutter {
    stride: usize,
    steps: Steps,
    sums: Vec<Sums>,
    marks: Vec<u8>,
    /// For each pixel, how far beyond the pen's reach the nearest chord is, and its depth there.
    ribbons: Vec<[[f32; 16]; 2]>,
    /// The piece that each of `ribbons` was last written for.
    stamps: Vec<u64>,
    stamp: u64,
}

thread_local!(static CUTTER: RefCell<Cutter> = RefCell::default());

impl Patches {
    /// `pieces` are those of one band, each with its film's number.
    pub fn cut(&mut self, level: Level, pieces: &[(u32, &Piece)], films: &[Film], width: u32) {
        self.patches.clear();
        self.cells.clear();
        CUTTER.with_borrow_mut(|cutter| {
            cutter.stride = cutter.stride.max((width as usize / 4 + 21).next_power_of_two());
            cutter.sums.resize(4 * cutter.stride, Sums::default());
            cutter.marks.resize(4 * cutter.stride, 0);
            cutter.ribbons.resize(4 * cutter.stride, Default::default());
            cutter.stamps.resize(4 * cutter.stride, 0);
            for &(number, piece) in pieces {
                dispatch!(level, simd => cutter.cut(simd, piece, number, &films[number as usize], self));
            }
        });
    }
}

impl Cutter {
    #[inline(always)]
    fn cut<S: Simd>(&mut self, simd: S, piece: &Piece, number: u32, film: &Film, out: &mut Patches) {
        self.steps.add(simd, film.drawing.segments(piece), &mut self.sums, &mut self.marks, 0, self.stride.ilog2());
        let columns = usize::from(piece.columns.start) / 4..usize::from(piece.columns.end) / 4 + 1;
        let is_ribbon = !piece.is_fill && !film.spine.is_empty();
        let mut fallback = 0.0;
        if is_ribbon {
            fallback = self.lay_spine(simd, film, f32::from(piece.band) * 16.0, &columns);
        }
        let repeats = !is_ribbon && matches!(piece.ink, Ink::Solid(_));
        for row in 0..4 {
            let (start, top) = (row * self.stride, usize::from(piece.band) * 4 + row);
            let (mut carry, mut column) = (i32x4::splat(simd, 0), columns.start);
            while column < columns.end {
                let cell = start + column;
                let (level, count) = if std::mem::take(&mut self.marks[cell]) != 0 {
                    (self.sums[cell].take(simd, &mut carry).level, 1)
                } else {
                    let marks = fearless_simd::u8x16::from_slice(simd, &self.marks[cell..][..16]);
                    let run = (marks.simd_gt(0).to_bitmask().trailing_zeros() as usize).min(SPAN - column % SPAN);
                    (cover::between(carry), if repeats || carry.simd_eq(0).all_true() { run } else { 1 })
                };
                if !level.simd_eq(i32x16::splat(simd, 0)).all_true() {
                    let colors = ink::colors(simd, &piece.ink, column * 4, top * 4);
                    out.patches.push(Patch {
                        depths: film.depths,
                        film: number,
                        column: column as u32,
                        row: top as u32,
                        count: count as u32,
                        cell: 2 * out.cells.len() as u32 + u32::from(is_ribbon),
                    });
                    out.cells.push(blend::over(colors, level, u32x16::splat(simd, 0)).to_array());
                    if is_ribbon {
                        let known = self.stamps[cell] == self.stamp;
                        out.cells.push(bytemuck::cast(if known { self.ribbons[cell][1] } else { [fallback; 16] }));
                    }
                }
                column += count;
            }
        }
    }

    /// Finds the depths near the spine. Returns one for the tips of miters, which may lie further out.
    #[inline(always)]
    fn lay_spine<S: Simd>(&mut self, simd: S, film: &Film, top: f32, columns: &Range<usize>) -> f32 {
        self.stamp += 1;
        let reach = film.item.radius + 0.75;
        let (margin, mut fallback) = (1.5 * reach, film.spine[0][0].z);
        for &[from, to] in &film.spine {
            if from.y.min(to.y) > top + 16.0 + margin || from.y.max(to.y) < top - margin {
                continue;
            }
            let way = to - from;
            let per_length = way.xy() / way.xy().length_squared().max(1e-12);
            fallback = from.z;
            for row in 0..4 {
                let y = top + 4.0 * row as f32;
                let ends = (Vec2::new(y - margin, y + 4.0 + margin) - from.y) / way.y.abs().max(1e-6).copysign(way.y);
                let (first, last) = (ends.min_element().max(0.0), ends.max_element().min(1.0));
                if first > last {
                    continue;
                }
                let across = Vec2::new(first, last) * way.x + from.x;
                let left = ((across.min_element() - margin) / 4.0) as usize;
                let right = (((across.max_element() + margin) / 4.0) as usize).min(columns.end - 1);
                for column in left.max(columns.start)..right + 1 {
                    let [x, y] = centers(simd, 4.0 * column as f32 - from.x, y - from.y);
                    let share = within(x * per_length.x + y * per_length.y, 0.0, 1.0);
                    let (x, y) = (x - share * way.x, y - share * way.y);
                    let mut gap = most(x * x + y * y - reach * reach, splat(simd, 0.0));
                    let (mut depth, cell) = (share * way.z + from.z, row * self.stride + column);
                    if std::mem::replace(&mut self.stamps[cell], self.stamp) == self.stamp {
                        let [old_gap, old] = &self.ribbons[cell];
                        let (old_gap, old) = (f32x16::load_array(simd, *old_gap), f32x16::load_array(simd, *old));
                        depth = gap.simd_lt(old_gap).select(depth, gap.simd_eq(old_gap).select(most(depth, old), old));
                        gap = least(gap, old_gap);
                    }
                    self.ribbons[cell] = [gap.to_array(), depth.to_array()];
                }
            }
        }
        fallback
    }
}
