//! Films cut into cells of 4×4 pixels, one band at a time, by the 2D renderer's exact coverage.

use std::cell::RefCell;
use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use fearless_simd::{Level, dispatch, f32x16, i32x4, i32x16, prelude::*, u8x64, u32x16};
use glam::{Vec2, Vec3, Vec3Swizzles};

use super::film::Film;
use super::recycle;
use super::scene::Scene;
use crate::draw::budget::{Budget, Meter};
use crate::draw::cpu::cover::{self, Outline, Steps, Sums};
use crate::draw::cpu::lanes::{centers, least, most, splat, within};
use crate::draw::cpu::{blend, ink};
use crate::draw::drawing::Piece;
use crate::draw::ink::Ink;

/// No patch crosses a multiple of this many cells.
pub const SPAN: usize = 16;
/// The most cells in one band, which with their patches take some 400 MB.
const MOST_CELLS: usize = 1 << 22;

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

/// A band's cells, column by column. Between pieces, `sums` and `marks` are all zero.
#[derive(Default)]
struct Cutter {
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
    pub fn cut(&mut self, level: Level, pieces: &[(u32, &Piece)], scene: &Scene, budget: &Budget) {
        recycle(&mut self.patches);
        recycle(&mut self.cells);
        CUTTER.with_borrow_mut(|cutter| {
            let (cells, mut meter) = (4 * (scene.size.x as usize / 4 + 2 + SPAN), budget.meter());
            cutter.sums.resize(cells, Sums::default());
            cutter.marks.resize(cells, 0);
            cutter.ribbons.resize(cells, Default::default());
            cutter.stamps.resize(cells, 0);
            for &(number, piece) in pieces {
                let (film, before) = (&scene.films[number as usize], self.patches.len());
                dispatch!(level, simd => cutter.cut(simd, piece, number, film, self, &mut meter));
                if self.cells.len() > MOST_CELLS {
                    meter.exhaust();
                }
                if !meter.spend(self.patches[before..].iter().map(|patch| u64::from(patch.count)).sum()) {
                    return;
                }
            }
        });
    }

    /// At most how many cells a piece makes.
    #[cfg(feature = "gpu")]
    pub fn most_cells(piece: &Piece) -> usize {
        4 * piece.cells().len() * if piece.is_fill { 1 } else { 2 }
    }

    /// Adds a patch, or lengthens the one before if that shows the same, as it may in a gentle gradient.
    #[inline(always)]
    fn add(&mut self, patch: Patch, colors: [u32; 16]) {
        let continues = |last: &&mut Patch| {
            (last.film, last.row, last.column + last.count, last.cell % 2) == (patch.film, patch.row, patch.column, 0)
                && !patch.column.is_multiple_of(SPAN as u32)
        };
        match self
            .patches
            .last_mut()
            .filter(continues)
            .filter(|_| patch.cell == 0 && self.cells.last() == Some(&colors))
        {
            Some(last) => last.count += patch.count,
            None => {
                self.patches.push(Patch { cell: 2 * self.cells.len() as u32 + patch.cell, ..patch });
                self.cells.push(colors);
            }
        }
    }
}

impl Cutter {
    #[inline(always)]
    fn cut<S: Simd>(&mut self, simd: S, piece: &Piece, number: u32, film: &Film, out: &mut Patches, meter: &mut Meter) {
        let outline = Outline { segments: film.drawing.segments(piece), shift: 0 };
        self.steps.add(simd, &mut [outline], &mut self.sums, &mut self.marks);
        let (columns, is_ribbon) = (piece.cells(), !piece.is_fill && !film.spine.is_empty());
        let mut fallback = 0.0;
        if is_ribbon {
            fallback = self.lay_spine(simd, film, f32::from(piece.band) * 16.0, &columns, meter);
        }
        let repeats = !is_ribbon && matches!(piece.ink, Ink::Solid(_));
        for row in 0..4 {
            let top = usize::from(piece.band) * 4 + row;
            let (mut carry, mut column) = (i32x4::splat(simd, 0), columns.start);
            while column < columns.end {
                let cell = 4 * column + row;
                let (level, count) = if std::mem::take(&mut self.marks[cell]) != 0 {
                    (self.sums[cell].take(simd, &mut carry).level, 1)
                } else {
                    let marks = u8x64::from_slice(simd, &self.marks[cell..][..64]).simd_eq(1).to_bitmask();
                    let run = ((marks & 0x1111_1111_1111_1111).trailing_zeros() as usize / 4).min(SPAN - column % SPAN);
                    (cover::between(carry), if repeats || carry.simd_eq(0).all_true() { run } else { 1 })
                };
                if !level.simd_eq(i32x16::splat(simd, 0)).all_true() {
                    let colors = ink::colors(simd, &piece.ink, column * 4, top * 4);
                    let patch = Patch {
                        depths: film.depths,
                        film: number,
                        column: column as u32,
                        row: top as u32,
                        count: count as u32,
                        cell: is_ribbon.into(),
                    };
                    out.add(patch, blend::over(colors, level, u32x16::splat(simd, 0)).to_array());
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
    fn lay_spine<S: Simd>(&mut self, simd: S, film: &Film, top: f32, columns: &Range<usize>, meter: &mut Meter) -> f32 {
        self.stamp += 1;
        meter.spend(film.spine.len() as u64 / 16);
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
                let reached = left.max(columns.start)..right + 1;
                if !meter.spend(1 + reached.len() as u64 / 4) {
                    return fallback;
                }
                for column in reached {
                    let [x, y] = centers(simd, 4.0 * column as f32 - from.x, y - from.y);
                    let share = within(x * per_length.x + y * per_length.y, 0.0, 1.0);
                    let (x, y) = (x - share * way.x, y - share * way.y);
                    let mut gap = most(x * x + y * y - reach * reach, splat(simd, 0.0));
                    let (mut depth, cell) = (share * way.z + from.z, 4 * column + row);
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
