//! Pictures as video encoders take them.

use super::Damage;

/// BT.709 limited-range NV12, of the picture over black. Both planes are padded to whole blocks.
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
