//! Which parts of a picture may differ from the one before.

use glam::UVec2;

use super::drawing::{Drawing, Piece};

/// The side of a block in pixels: a tile of both back ends, and a macroblock of H.264.
pub const BLOCK: u32 = 16;

/// A rectangle of pixels, y downwards. `max` is the first pixel outside.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rect {
    pub min: UVec2,
    pub max: UVec2,
}

impl Rect {
    pub fn of_size(size: UVec2) -> Self {
        Self { min: UVec2::ZERO, max: size }
    }

    pub fn size(self) -> UVec2 {
        self.max.saturating_sub(self.min)
    }

    pub fn is_empty(self) -> bool {
        self.min.x >= self.max.x || self.min.y >= self.max.y
    }

    pub fn intersection(self, other: Self) -> Self {
        Self { min: self.min.max(other.min), max: self.max.min(other.max) }
    }

    /// The blocks that hold these pixels.
    pub fn blocks(self) -> Self {
        if self.is_empty() {
            Self::default()
        } else {
            Self { min: self.min / BLOCK, max: (self.max + BLOCK - 1) / BLOCK }
        }
    }
}

/// A mask of a picture's blocks. Those that are not set hold the same bytes as before.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Damage {
    size: UVec2,
    blocks: Vec<bool>,
}

impl Damage {
    /// A mask for a picture of `size` pixels, with every block set or none.
    pub fn new(size: UVec2, set: bool) -> Self {
        Self { size, blocks: vec![set; Rect::of_size(size).blocks().max.element_product() as usize] }
    }

    /// The picture's size in pixels.
    pub fn size(&self) -> UVec2 {
        self.size
    }

    pub fn columns(&self) -> usize {
        self.size.x.div_ceil(BLOCK) as usize
    }

    /// Row by row, from the top.
    pub fn blocks(&self) -> &[bool] {
        &self.blocks
    }

    pub fn rows(&self) -> impl Iterator<Item = &[bool]> {
        self.blocks.chunks(self.columns().max(1))
    }

    pub(super) fn rows_mut(&mut self) -> impl Iterator<Item = &mut [bool]> {
        let columns = self.columns().max(1);
        self.blocks.chunks_mut(columns)
    }

    /// Sets the blocks that a drawing spans.
    pub(super) fn add(&mut self, drawing: &Drawing) {
        drawing.pieces.iter().for_each(|piece| self.add_piece(piece));
    }

    /// Sets the blocks of the pieces that two drawings do not share.
    pub(super) fn add_difference(&mut self, old: &Drawing, new: &Drawing) {
        for index in (0..old.pieces.len().max(new.pieces.len())).filter(|&index| !old.shares_piece(new, index)) {
            old.pieces.get(index).into_iter().chain(new.pieces.get(index)).for_each(|piece| self.add_piece(piece));
        }
    }

    #[inline(always)]
    fn add_piece(&mut self, piece: &Piece) {
        let first = usize::from(piece.band) * self.columns();
        // Most pieces span a block or two, which is not worth a call to `memset`.
        match &mut self.blocks[first..][piece.blocks()] {
            [only] => *only = true,
            [left, right] => (*left, *right) = (true, true),
            blocks => blocks.fill(true),
        }
    }

    /// Sets the blocks that `later` sets; or all of them, if the picture has changed its size.
    pub(super) fn merge(&mut self, later: &Self) {
        if self.size == later.size {
            self.blocks.iter_mut().zip(&later.blocks).for_each(|(block, later)| *block |= later);
        } else {
            *self = Self::new(later.size, true);
        }
    }

    /// Returns the mask and leaves one with no block set.
    pub(super) fn take(&mut self) -> Self {
        std::mem::replace(self, Self::new(self.size, false))
    }

    /// How many blocks are set.
    pub fn count(&self) -> usize {
        self.blocks.iter().filter(|&&set| set).count()
    }

    pub fn is_empty(&self) -> bool {
        !self.blocks.contains(&true)
    }

    /// The smallest rectangle of pixels that holds all the damage.
    pub fn bounds(&self) -> Option<Rect> {
        let mut bounds = Rect { min: UVec2::MAX, max: UVec2::ZERO };
        for (y, row) in self.rows().enumerate() {
            if let (Some(first), Some(last)) = (row.iter().position(|&set| set), row.iter().rposition(|&set| set)) {
                bounds.min = bounds.min.min(UVec2::new(first as u32, y as u32) * BLOCK);
                bounds.max = bounds.max.max(UVec2::new(last as u32 + 1, y as u32 + 1) * BLOCK).min(self.size);
            }
        }
        (!bounds.is_empty()).then_some(bounds)
    }
}
