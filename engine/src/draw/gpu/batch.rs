//! Pieces binned to blocks, as the words that `tile.wgsl` reads.
//!
//! | Part | Words |
//! | --- | --- |
//! | header | the background, what a block starts from, the number of blocks, where they are |
//! | piece | segments × 8 + is a fill × 4 + the kind of ink; its colour or record; the segments |
//! | piece with no segments | the same two words; its first column of pixels; its coverage, from `cover::tabulate` |
//! | ramp | its axis, the number of colours, the colours |
//! | picture | its map by rows, footprint, size, tint, and first texel |
//! | block | its column and row; where its list of pieces starts and ends |

use std::ops::Range;
use std::sync::Arc;

use crate::draw::cpu::cover;
use crate::draw::drawing::Piece;
use crate::draw::ink::Ink;
use crate::draw::outline::Segment;
use crate::draw::{BLOCK, Damage};

const HEADER: usize = 4;
/// A piece takes a turn for each segment, and at most this many more for its ink.
const INK_TURNS: u32 = 20;

#[derive(Clone, Copy)]
pub enum Start {
    Color = 0,
    Ground = 1,
    /// What the batch before left.
    Picture = 2,
}

#[derive(Default)]
pub struct Batch {
    words: Vec<u32>,
    /// Where each piece is, and the blocks that it spans.
    spans: Vec<(u32, Range<u32>)>,
    spanned: usize,
    /// The last ink with a record, and where that is: a shape's pieces come one after another.
    recorded: Option<(usize, u32)>,
    /// For each block, the place of the first piece that can show in it.
    firsts: Vec<u32>,
    cursors: Vec<u32>,
    /// For each band, at most how many turns the kernel's loops take in one of its blocks.
    turns: Vec<u32>,
    /// A piece cannot be split, since its windings must be summed before it is painted. So one with
    /// more segments than this is covered by the processor, and only painted by the device.
    most_segments: usize,
}

impl Batch {
    /// For a device that takes this many words in a buffer, and this many turns in a block.
    pub fn new(most_words: usize, most_turns: u32) -> Self {
        Self { most_segments: (most_words / 6).min(most_turns as usize / 2), ..Self::default() }
    }

    /// How many segments the kernel is given of a piece: all or none.
    fn segments_sent(&self, piece: &Piece) -> usize {
        if piece.segments.len() > self.most_segments { 0 } else { piece.segments.len() }
    }

    pub fn clear(&mut self, damage: &Damage) {
        self.firsts.clear();
        self.firsts.extend(damage.blocks().iter().map(|&damaged| if damaged { 0 } else { u32::MAX }));
        self.words.clear();
        self.words.resize(HEADER, 0);
        self.spans.clear();
        self.turns.clear();
        self.turns.resize(damage.rows().count(), 0);
        (self.spanned, self.recorded) = (0, None);
    }

    pub fn is_empty(&self) -> bool {
        self.spans.is_empty()
    }

    /// At most how many words the batch would have with one more piece.
    pub fn words_with(&self, piece: &Piece, damage: &Damage) -> usize {
        let record = if let Ink::Ramp(ramp) = &piece.ink { ramp.colors.len() } else { 0 } + 17;
        let shape = match self.segments_sent(piece) {
            0 => 1 + 2 * (BLOCK * BLOCK) as usize * piece.blocks().len(),
            count => 3 * count,
        };
        self.words.len() + self.spanned + 3 * damage.blocks().len() + shape + piece.blocks().len() + record
    }

    pub fn turns_with(&self, piece: &Piece) -> u32 {
        self.turns[usize::from(piece.band)] + self.segments_sent(piece) as u32 + INK_TURNS
    }

    /// `first_texel` is where a picture's texels start in their buffer.
    pub fn add(&mut self, piece: &Piece, segments: &[Segment], first_texel: u32, damage: &Damage) {
        let (kind, ink) = match &piece.ink {
            Ink::Solid(color) => (0, *color),
            Ink::Ramp(ramp) => (
                1,
                self.record(ramp, |words| {
                    words.extend(ramp.axis.to_array().map(f32::to_bits));
                    words.push(ramp.colors.len() as u32);
                    words.extend_from_slice(&ramp.colors);
                }),
            ),
            Ink::Picture(picture) => (
                2,
                self.record(picture, |words| {
                    words.extend(picture.to_texels.transpose().to_cols_array().map(f32::to_bits));
                    words.extend(picture.footprint.to_array().map(f32::to_bits));
                    words.extend([picture.texels.size.x, picture.texels.size.y, picture.tint, first_texel]);
                }),
            ),
        };
        let (first, blocks, place) =
            (usize::from(piece.band) * damage.columns(), piece.blocks(), self.words.len() as u32);
        self.firsts[first..][piece.hides(damage.size().y)].iter_mut().for_each(|first| *first = place.max(*first));
        self.spanned += blocks.len();
        self.turns[usize::from(piece.band)] = self.turns_with(piece);
        self.spans.push((place, (first + blocks.start) as u32..(first + blocks.end) as u32));
        let count = self.segments_sent(piece) as u32;
        self.words.extend([count << 3 | u32::from(piece.is_fill) << 2 | kind, ink]);
        if count > 0 {
            self.words.extend_from_slice(bytemuck::cast_slice(segments));
        } else {
            self.words.push(blocks.start as u32 * BLOCK);
            cover::tabulate(segments, blocks, &mut self.words);
        }
    }

    fn record<T>(&mut self, ink: &Arc<T>, write: impl FnOnce(&mut Vec<u32>)) -> u32 {
        let address = Arc::as_ptr(ink).addr();
        if let Some((_, place)) = self.recorded.filter(|(last, _)| *last == address) {
            return place;
        }
        let place = self.words.len() as u32;
        write(&mut self.words);
        self.recorded = Some((address, place));
        place
    }

    /// Lists each damaged block's pieces, by a counting sort. Returns the words and how many blocks there are.
    pub fn finish(&mut self, damage: &Damage, clear: u32, start: Start) -> (&[u32], usize) {
        let (blocks, count, columns) = (damage.blocks(), damage.count(), damage.columns());
        self.cursors.clear();
        self.cursors.resize(blocks.len(), 0);
        for (piece, span) in &self.spans {
            let span = span.start as usize..span.end as usize;
            for (pieces, first) in self.cursors[span.clone()].iter_mut().zip(&self.firsts[span]) {
                *pieces += u32::from(first <= piece);
            }
        }
        let table = self.words.len();
        self.words[..HEADER].copy_from_slice(&[clear, start as u32, count as u32, table as u32]);
        let mut next = (table + 3 * count) as u32;
        for (row, (blocks, cursors)) in damage.rows().zip(self.cursors.chunks_mut(columns)).enumerate() {
            for (column, cursor) in cursors.iter_mut().enumerate().filter(|(column, _)| blocks[*column]) {
                let pieces = std::mem::replace(cursor, next);
                self.words.extend([(row << 16 | column) as u32, next, next + pieces]);
                next += pieces;
            }
        }
        self.words.resize(next as usize, 0);
        for (piece, span) in &self.spans {
            for block in span.clone().map(|block| block as usize).filter(|&block| self.firsts[block] <= *piece) {
                self.words[self.cursors[block] as usize] = *piece;
                self.cursors[block] += 1;
            }
        }
        (&self.words, count)
    }
}
