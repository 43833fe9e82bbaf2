//! Draws the damaged blocks of one band.

use std::ops::Range;

use fearless_simd::{i32x4, prelude::*, u8x16, u32x4, u32x16};

use super::blend::{self, Cell, Edges};
use super::cover::{self, Steps, Sums};
use super::{ink, nv12};
use crate::draw::drawing::Piece;
use crate::draw::ink::Ink;
use crate::draw::outline::Segment;

/// One band of the picture, and what to draw in it.
pub struct Job<'a> {
    pub pieces: Vec<(&'a Piece, &'a [Segment])>,
    /// Which blocks to draw; afterwards, which of them changed.
    pub blocks: &'a mut [bool],
    pub pixels: &'a mut [u32],
    pub width: usize,
    pub clear: u32,
    /// Laid out as `pixels`, and shown in place of `clear`.
    pub ground: Option<&'a [u32]>,
}

/// Four rows of `stride` cells. Between pieces, `sums` and `marks` are all zero.
#[derive(Default)]
pub struct Band {
    stride: usize,
    steps: Steps,
    sums: Vec<Sums>,
    marks: Vec<u8>,
    cells: Vec<Cell>,
    edges: Vec<Edges>,
    /// Whether each of `edges` holds anything.
    known: Vec<bool>,
    /// Whether each block's cells have been cleared and painted. The others show the background.
    begun: Vec<bool>,
    changed: Vec<bool>,
}

impl Band {
    #[inline(always)]
    pub fn draw<S: Simd>(&mut self, simd: S, job: &mut Job) {
        self.prepare(job.blocks.len());
        for &(piece, segments) in &job.pieces {
            self.steps.add(simd, segments, &mut self.sums, &mut self.marks, self.stride);
            for row in 0..4 {
                self.sweep(simd, piece, row, job);
            }
        }
        for row in 0..4 {
            for block in 0..job.blocks.len() {
                self.changed[block] |= job.blocks[block] && self.hand_over(simd, row, block, job);
            }
        }
        job.blocks.copy_from_slice(&self.changed);
    }

    fn prepare(&mut self, blocks: usize) {
        // Segments on the right side fall in one more cell, and marks are read sixteen at a time.
        self.stride = self.stride.max(4 * blocks + 17);
        self.sums.resize(4 * self.stride, Sums::default());
        self.marks.resize(4 * self.stride, 0);
        self.cells.resize(4 * self.stride, Cell::default());
        self.edges.resize(4 * self.stride, Edges::default());
        self.known.resize(4 * self.stride, false);
        self.begun.clear();
        self.begun.resize(blocks, false);
        self.changed.clone_from(&self.begun);
    }

    /// Paints one row of a piece's cells, from left to right.
    #[inline(always)]
    fn sweep<S: Simd>(&mut self, simd: S, piece: &Piece, row: usize, job: &Job) {
        let (start, top) = (row * self.stride, usize::from(piece.band) * 16 + row * 4);
        let (mut carry, mut next) = (i32x4::splat(simd, 0), 0);
        let (mut first, last) = (usize::from(piece.columns.start) / 4, usize::from(piece.columns.end) / 4);
        while first <= last {
            let mut marks = u8x16::from_slice(simd, &self.marks[start + first..][..16]).simd_gt(0).to_bitmask();
            while marks != 0 {
                let column = first + marks.trailing_zeros() as usize;
                marks &= marks - 1;
                if column > next && !carry.simd_eq(0).all_true() {
                    self.run(piece, row, next..column, carry, job);
                }
                let cell = start + column;
                (next, self.marks[cell]) = (column + 1, 0);
                let coverage = self.sums[cell].take(simd, &mut carry);
                if self.begin(simd, column / 4, job) {
                    let colors = ink::colors(simd, &piece.ink, column * 4, top);
                    let known = std::mem::replace(&mut self.known[cell], true);
                    self.edges[cell].paint(known, &mut self.cells[cell], colors, coverage, piece.is_fill);
                }
            }
            first += 16;
        }
    }

    /// Paints cells that no segment crosses.
    #[inline(always)]
    fn run<S: Simd>(&mut self, piece: &Piece, row: usize, columns: Range<usize>, carry: i32x4<S>, job: &Job) {
        let (simd, level) = (carry.token(), cover::between(carry));
        let full = level.simd_eq(255).all_true();
        let opaque = full && matches!(piece.ink, Ink::Solid(color) if color >> 24 == 255);
        for column in columns {
            if self.begin(simd, column / 4, job) {
                let cell = row * self.stride + column;
                let mut colors = ink::colors(simd, &piece.ink, column * 4, usize::from(piece.band) * 16 + row * 4);
                if !opaque {
                    colors = blend::over(colors, level, u32x16::load_array(simd, self.cells[cell].0));
                }
                colors.store_array(&mut self.cells[cell].0);
                self.known[cell] = !full && self.known[cell] && self.edges[cell].bury(simd, level);
            }
        }
    }

    /// Whether a block is to be painted. The first time, it is cleared.
    #[inline(always)]
    fn begin<S: Simd>(&mut self, simd: S, block: usize, job: &Job) -> bool {
        if self.begun.get(block) == Some(&true) {
            return true;
        }
        if job.blocks.get(block) != Some(&true) {
            return false;
        }
        self.begun[block] = true;
        for row in 0..4 {
            let first = row * self.stride + block * 4;
            self.known[first..first + 4].fill(false);
            for cell in &mut self.cells[first..first + 4] {
                u32x16::splat(simd, job.clear).store_array(&mut cell.0);
            }
        }
        if let Some(ground) = job.ground {
            self.lay(ground, block, job.width);
        }
        true
    }

    #[inline(never)]
    fn lay(&mut self, ground: &[u32], block: usize, width: usize) {
        for (y, row) in ground.chunks(width).enumerate() {
            for (x, &color) in row[block * 16..].iter().take(16).enumerate() {
                self.cells[y / 4 * self.stride + block * 4 + x / 4].0[x % 4 * 4 + y % 4] = color;
            }
        }
    }

    /// Writes one row of a block's cells into the picture. Returns whether that changed it.
    #[inline(always)]
    fn hand_over<S: Simd>(&self, simd: S, row: usize, block: usize, job: &mut Job) -> bool {
        let (mut lines, mut difference) = ([u32x16::splat(simd, job.clear); 4], u32x16::splat(simd, 0));
        if self.begun[block] {
            let cells = &self.cells[row * self.stride + block * 4..][..4];
            let (a, b) =
                (u32x4::load_four_interleaved(simd, &cells[0].0), u32x4::load_four_interleaved(simd, &cells[1].0));
            let (c, d) =
                (u32x4::load_four_interleaved(simd, &cells[2].0), u32x4::load_four_interleaved(simd, &cells[3].0));
            for y in 0..4 {
                lines[y] = a[y].combine(b[y]).combine(c[y].combine(d[y]));
            }
        }
        let ground = job.ground.filter(|_| !self.begun[block]);
        for (y, line) in lines.into_iter().enumerate() {
            let span = (row * 4 + y) * job.width + block * 16..(row * 4 + y + 1) * job.width;
            let Some(old) = job.pixels.get_mut(span.clone()) else { break };
            let new = if let Some(ground) = ground { nv12::load(simd, &ground[span]) } else { line };
            if let Some(old) = old.first_chunk_mut() {
                difference |= new ^ u32x16::load_array(simd, *old);
                new.store_array(old);
            } else {
                difference |= u32::from(replace(old, new.to_array()));
            }
        }
        !difference.simd_eq(0).all_true()
    }
}

/// For a block that the picture's right side cuts short. Returns whether anything changed.
#[inline(never)]
fn replace(old: &mut [u32], new: [u32; 16]) -> bool {
    let changed = *old != new[..old.len()];
    old.copy_from_slice(&new[..old.len()]);
    changed
}
