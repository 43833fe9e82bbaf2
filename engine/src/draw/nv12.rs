//! Pictures as video encoders take them.

use super::Damage;

/// BT.601's weights of red, green and blue for limited range, in 65,536ths.
pub const LUMA: [i32; 3] = [16_829, 33_039, 6_416];
pub const BLUE_DIFFERENCE: [i32; 3] = [-9_714, -19_070, 28_784];
pub const RED_DIFFERENCE: [i32; 3] = [28_784, -24_103, -4_681];

/// One block: sixteen rows of luma, then eight of chroma.
pub type Block = [[u8; 16]; 24];

/// BT.601 limited-range NV12, of the picture over black. Both planes are padded to whole blocks.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Nv12 {
    /// Bytes from one row to the next, in both planes.
    pub stride: usize,
    pub luma: Vec<u8>,
    /// Cb and Cr in turn, each the mean of 2×2 pixels.
    pub chroma: Vec<u8>,
    /// The blocks that may differ from the picture handed out before this one.
    pub damage: Damage,
}

/// One row of blocks.
pub struct Band<'a> {
    pub blocks: &'a mut [bool],
    luma: &'a mut [[u8; 16]],
    chroma: &'a mut [[u8; 16]],
}

impl Nv12 {
    /// Readies the planes for the blocks in `damage`. At a new size they hold zeros, which limited
    /// range never does, so every block will count as changed.
    pub(super) fn begin(&mut self, damage: Damage) {
        if damage.size() != self.damage.size() {
            self.stride = 16 * damage.columns();
            self.luma = vec![0; 256 * damage.blocks().len()];
            self.chroma = vec![0; 128 * damage.blocks().len()];
        }
        self.damage = damage;
    }

    /// Becomes a copy of the picture that was handed out after the one this holds.
    pub fn follow(&mut self, next: &Self) {
        self.begin(next.damage.clone());
        for (band, blocks) in next.damage.rows().enumerate() {
            let Some((first, last)) = blocks.iter().position(|&set| set).zip(blocks.iter().rposition(|&set| set))
            else {
                continue;
            };
            for (own, other, height) in [(&mut self.luma, &next.luma, 16), (&mut self.chroma, &next.chroma, 8)] {
                for start in (band * height..(band + 1) * height).map(|y| y * next.stride) {
                    let span = start + 16 * first..start + 16 * (last + 1);
                    own[span.clone()].copy_from_slice(&other[span]);
                }
            }
        }
    }

    pub(super) fn bands(&mut self) -> impl Iterator<Item = Band<'_>> {
        let luma = self.luma.as_chunks_mut().0.chunks_mut(self.stride);
        let chroma = self.chroma.as_chunks_mut().0.chunks_mut(self.stride / 2);
        self.damage.rows_mut().zip(luma.zip(chroma)).map(|(blocks, (luma, chroma))| Band { blocks, luma, chroma })
    }
}

impl Band<'_> {
    /// Puts a block in place, and leaves it damaged only if that changes something.
    #[inline(always)]
    pub fn store(&mut self, index: usize, block: &Block) {
        let (columns, mut changed) = (self.blocks.len(), false);
        for (y, new) in block.iter().enumerate() {
            let old =
                if y < 16 { &mut self.luma[y * columns + index] } else { &mut self.chroma[(y - 16) * columns + index] };
            changed |= std::mem::replace(old, *new) != *new;
        }
        self.blocks[index] = changed;
    }
}
