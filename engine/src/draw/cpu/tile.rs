//! Draws the damaged blocks of one band.

use std::ops::Range;

use fearless_simd::{i32x4, prelude::*, u8x16, u32x4, u32x16};

use super::blend::{self, Cell, Edges};
use super::cover::{self, Sums};
use super::ink;
use crate::draw::drawing::{Drawing, Piece};
use crate::draw::ink::Ink;

/// Four rows of `stride` cells. Between pieces, `sums` and `marks` are all zero.
#[derive(Default)]
pub struct Band {
    stride: usize,
    sums: Vec<Sums>,
    marks: Vec<u8>,
    cells: Vec<Cell>,
    edges: Vec<Edges>,
    /// Whether each of `edges` holds anything.
    known: Vec<bool>,
    /// Whether each block's cells have been cleared and painted. The others show the background.
    begun: Vec<bool>,
    clear: u32,
}

impl Band {
    #[inline(always)]
    pub fn draw<S: Simd>(
        &mut self,
        simd: S,
        pieces: &[(&Drawing, &Piece)],
        clear: u32,
        blocks: &mut [bool],
        pixels: &mut [u32],
        width: usize,
    ) {
        self.prepare(blocks.len(), clear);
        for (drawing, piece) in pieces {
            for segment in drawing.segments(piece) {
                cover::add(segment, &mut self.sums, &mut self.marks, self.stride);
            }
            for row in 0..4 {
                self.sweep(simd, piece, row, blocks);
            }
        }
        for (block, damaged) in blocks.iter_mut().enumerate() {
            *damaged = *damaged && self.hand_over(simd, block, pixels, width);
        }
    }

    fn prepare(&mut self, blocks: usize, clear: u32) {
        // Segments on the right side fall in one more cell, and marks are read sixteen at a time.
        self.stride = self.stride.max(4 * blocks + 17);
        self.sums.resize(4 * self.stride, Sums::default());
        self.marks.resize(4 * self.stride, 0);
        self.cells.resize(4 * self.stride, Cell::default());
        self.edges.resize(4 * self.stride, Edges::default());
        self.known.resize(4 * self.stride, false);
        self.begun.clear();
        self.begun.resize(blocks, false);
        self.clear = clear;
    }

    /// Paints one row of a piece's cells, from left to right.
    #[inline(always)]
    fn sweep<S: Simd>(&mut self, simd: S, piece: &Piece, row: usize, blocks: &[bool]) {
        let (start, top) = (row * self.stride, usize::from(piece.band) * 16 + row * 4);
        let (mut carry, mut next) = (i32x4::splat(simd, 0), 0);
        let (mut first, last) = (usize::from(piece.columns.start) / 4, usize::from(piece.columns.end) / 4);
        while first <= last {
            let mut marks = u8x16::from_slice(simd, &self.marks[start + first..][..16]).simd_gt(0).to_bitmask();
            while marks != 0 {
                let column = first + marks.trailing_zeros() as usize;
                marks &= marks - 1;
                if column > next && !carry.simd_eq(0).all_true() {
                    self.run(piece, row, next..column, carry, blocks);
                }
                let cell = start + column;
                (next, self.marks[cell]) = (column + 1, 0);
                let coverage = self.sums[cell].take(simd, &mut carry);
                if self.begin(simd, column / 4, blocks) {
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
    fn run<S: Simd>(&mut self, piece: &Piece, row: usize, columns: Range<usize>, carry: i32x4<S>, blocks: &[bool]) {
        let (simd, level) = (carry.token(), cover::between(carry));
        let full = level.simd_eq(255).all_true();
        let opaque = full && matches!(piece.ink, Ink::Solid(color) if color >> 24 == 255);
        for column in columns {
            if self.begin(simd, column / 4, blocks) {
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
    fn begin<S: Simd>(&mut self, simd: S, block: usize, blocks: &[bool]) -> bool {
        if self.begun.get(block) == Some(&true) {
            return true;
        }
        if blocks.get(block) != Some(&true) {
            return false;
        }
        self.begun[block] = true;
        for row in 0..4 {
            let first = row * self.stride + block * 4;
            self.known[first..first + 4].fill(false);
            for cell in &mut self.cells[first..first + 4] {
                u32x16::splat(simd, self.clear).store_array(&mut cell.0);
            }
        }
        true
    }

    /// Writes a block into the band's rows of the picture. Returns whether that changed them.
    #[inline(always)]
    fn hand_over<S: Simd>(&self, simd: S, block: usize, pixels: &mut [u32], width: usize) -> bool {
        let (left, mut difference) = (block * 16, u32x16::splat(simd, 0));
        let mut rows = [u32x16::splat(simd, self.clear); 4];
        for row in 0..4 {
            if self.begun[block] {
                let cells = &self.cells[row * self.stride + block * 4..][..4];
                let (a, b) =
                    (u32x4::load_four_interleaved(simd, &cells[0].0), u32x4::load_four_interleaved(simd, &cells[1].0));
                let (c, d) =
                    (u32x4::load_four_interleaved(simd, &cells[2].0), u32x4::load_four_interleaved(simd, &cells[3].0));
                for y in 0..4 {
                    rows[y] = a[y].combine(b[y]).combine(c[y].combine(d[y]));
                }
            }
            for (y, &new) in rows.iter().enumerate() {
                let start = (row * 4 + y) * width;
                let Some(old) = pixels.get_mut(start + left..start + width) else { break };
                if let Some(old) = old.first_chunk_mut() {
                    difference |= new ^ u32x16::load_array(simd, *old);
                    new.store_array(old);
                } else {
                    difference |= u32::from(replace(old, new.to_array()));
                }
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
