//! Draws the damaged blocks of one band.
//!
//! Most pieces are a few cells wide. Alone, one fills no vector, and each stage would wait for the
//! stores of the stage before. So pieces are moved side by side, and covered as a group.

use std::ops::Range;

use fearless_simd::{i32x4, prelude::*, u8x64, u32x4, u32x16};

use super::blend::{self, Cell, Edges};
use super::cover::{self, Outline, Steps, Sums};
use super::{ink, nv12};
use crate::draw::drawing::Piece;
use crate::draw::ink::Ink;
use crate::draw::outline::Segment;
use crate::draw::prefetch::{prefetch, prefetch_all, prefetch_line};

/// A group is closed once it is this many cells wide, so that its sums stay in the nearest cache.
const GROUP: usize = 24;

/// One band of the picture, and what to draw in it.
pub struct Job<'a> {
    pub pieces: Vec<(&'a Piece, &'a [Segment])>,
    /// The index of each piece that hides those before it, and the blocks in which it does.
    pub hidden: Vec<(u32, Range<usize>)>,
    /// Which blocks to draw; afterwards, which of them changed.
    pub blocks: &'a mut [bool],
    pub pixels: &'a mut [u32],
    pub width: usize,
    pub clear: u32,
    /// Laid out as `pixels`, and shown in place of `clear`.
    pub ground: Option<&'a [u32]>,
}

/// A band as four rows of `stride` cells.
#[derive(Default)]
pub struct Band {
    stride: usize,
    steps: Steps,
    /// These two span the group in hand, column by column. Between groups they are zero.
    sums: Vec<Sums>,
    marks: Vec<u8>,
    cells: Vec<Cell>,
    edges: Vec<Edges>,
    /// Whether each of `edges` holds anything.
    known: Vec<bool>,
    /// For each block, the first piece that can show in it.
    firsts: Vec<u32>,
    /// Whether each block's cells have been cleared and painted. The others show the background.
    begun: Vec<bool>,
    changed: Vec<bool>,
}

impl Band {
    #[inline(always)]
    pub fn draw<S: Simd>(&mut self, simd: S, job: &mut Job) {
        self.prepare(job);
        let mut pieces = (0..).zip(&job.pieces);
        let (mut indices, mut outlines) = ([0; GROUP], [Outline::default(); GROUP]);
        // The old pixels, which are compared at the end, are fetched a little at a time meanwhile.
        let (mut unfetched, pace) = (0..job.blocks.len(), job.blocks.len().div_ceil(job.pieces.len().max(1)).min(6));
        loop {
            let (mut count, mut width) = (0, 0);
            while width < GROUP
                && let Some((index, &(piece, segments))) = pieces.next()
            {
                if self.firsts[piece.blocks()].iter().any(|&first| first <= index) {
                    let cells = piece.cells();
                    (indices[count], outlines[count]) =
                        (index, Outline { segments, shift: width as i32 - cells.start as i32 });
                    (count, width) = (count + 1, width + cells.len());
                }
            }
            if count == 0 {
                break;
            }
            self.steps.add(simd, &mut outlines[..count], &mut self.sums, &mut self.marks);
            let mut place = 0;
            for &index in &indices[..count] {
                let piece = job.pieces[index as usize].0;
                if let Some(&(later, segments)) = job.pieces.get(index as usize + GROUP) {
                    prefetch_all(later);
                    prefetch(segments);
                }
                for block in unfetched.by_ref().take(pace).filter(|&block| job.blocks[block]) {
                    (0..16).for_each(|y| prefetch_line(job.pixels.as_ptr().wrapping_add(y * job.width + 16 * block)));
                }
                self.paint(simd, index, piece, place, job);
                place += piece.cells().len();
            }
            self.marks[..4 * width].fill(0);
        }
        for row in 0..4 {
            for block in 0..job.blocks.len() {
                self.changed[block] |= job.blocks[block] && self.hand_over(simd, row, block, job);
            }
        }
        job.blocks.copy_from_slice(&self.changed);
    }

    fn prepare(&mut self, job: &Job) {
        self.stride = self.stride.max(4 * job.blocks.len());
        let widest = 4 * (GROUP + self.stride + 1);
        self.sums.resize(widest, Sums::default());
        // They are read 64 at a time.
        self.marks.resize(widest + 64, 0);
        self.cells.resize(4 * self.stride, Cell::default());
        self.edges.resize(4 * self.stride, Edges::default());
        self.known.resize(4 * self.stride, false);
        self.begun.clear();
        self.begun.resize(job.blocks.len(), false);
        self.changed.clone_from(&self.begun);
        self.firsts.clear();
        self.firsts.extend(job.blocks.iter().chain(&[false]).map(|&damaged| if damaged { 0 } else { u32::MAX }));
        for (index, blocks) in &job.hidden {
            self.firsts[blocks.clone()].iter_mut().for_each(|first| *first = (*first).max(*index));
        }
    }

    /// Paints a piece whose sums start at column `place` of its group.
    #[inline(always)]
    fn paint<S: Simd>(&mut self, simd: S, index: u32, piece: &Piece, place: usize, job: &Job) {
        let cells = piece.cells();
        // For each row, the height of the segments so far, and the first column not yet painted.
        let (mut carries, mut nexts) = ([i32x4::splat(simd, 0); 4], [0; 4]);
        for first in (0..4 * cells.len()).step_by(64) {
            let marks = u8x64::from_slice(simd, &self.marks[4 * place + first..][..64]);
            let mut marked = marks.simd_eq(1).to_bitmask() & (u64::MAX >> (first + 64).saturating_sub(4 * cells.len()));
            while marked != 0 {
                let mark = first + marked.trailing_zeros() as usize;
                marked &= marked - 1;
                let (row, column) = (mark % 4, cells.start + mark / 4);
                let (carry, next) = (&mut carries[row], std::mem::replace(&mut nexts[row], column + 1));
                if (column > next) & !carry.simd_eq(0).all_true() {
                    self.run(index, piece, row, next..column, *carry, job);
                }
                let coverage = self.sums[4 * place + mark].take(simd, carry);
                if self.begin(simd, index, column / 4, job) {
                    let cell = row * self.stride + column;
                    let colors = ink::colors(simd, &piece.ink, column * 4, usize::from(piece.band) * 16 + row * 4);
                    let known = std::mem::replace(&mut self.known[cell], true);
                    self.edges[cell].paint(known, &mut self.cells[cell], colors, coverage, piece);
                }
            }
        }
    }

    /// Paints cells that no segment crosses.
    #[inline(always)]
    fn run<S: Simd>(
        &mut self,
        index: u32,
        piece: &Piece,
        row: usize,
        columns: Range<usize>,
        carry: i32x4<S>,
        job: &Job,
    ) {
        let (simd, level) = (carry.token(), cover::between(carry));
        let (full, start) = (level.simd_eq(255).all_true(), row * self.stride);
        let blocks = columns.start / 4..columns.end.div_ceil(4);
        let mut block = blocks.start;
        while block < blocks.end {
            let first = block;
            while block < blocks.end && self.begin(simd, index, block, job) {
                block += 1;
            }
            let shown = columns.start.max(first * 4)..columns.end.min(block * 4);
            block += self.firsts[block..blocks.end].iter().take_while(|&&first| first > index).count();
            let Some(cells) = self.cells.get_mut(start + shown.start..start + shown.end) else { continue };
            match piece.ink {
                Ink::Solid(color) if full && piece.ink.is_opaque() => {
                    for cell in cells {
                        u32x16::splat(simd, color).store_array(&mut cell.0);
                    }
                }
                Ink::Solid(color) => {
                    for cell in cells {
                        blend::over(u32x16::splat(simd, color), level, u32x16::load_array(simd, cell.0))
                            .store_array(&mut cell.0);
                    }
                }
                _ => {
                    for (cell, column) in cells.iter_mut().zip(shown.clone()) {
                        let colors = ink::colors(simd, &piece.ink, column * 4, usize::from(piece.band) * 16 + row * 4);
                        blend::over(colors, level, u32x16::load_array(simd, cell.0)).store_array(&mut cell.0);
                    }
                }
            }
            if full {
                self.known[start + shown.start..start + shown.end].fill(false);
            } else {
                for cell in start + shown.start..start + shown.end {
                    self.known[cell] = self.known[cell] && self.edges[cell].bury(simd, level);
                }
            }
        }
    }

    /// Whether the piece of this index shows in a block. The first time, the block is cleared.
    #[inline(always)]
    fn begin<S: Simd>(&mut self, simd: S, index: u32, block: usize, job: &Job) -> bool {
        if self.firsts[block] > index {
            return false;
        }
        if self.begun[block] {
            return true;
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
