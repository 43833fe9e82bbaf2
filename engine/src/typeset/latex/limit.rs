//! The most that a document may ask for. With these, time and memory are bounded whatever it says.

/// Characters in a document, and tokens that it expands to.
pub const LENGTH: usize = 100_000;
/// Characters in the name of a command or an environment, and tokens in the pattern of a `\def`.
pub const NAME: usize = 100;
/// Tokens that all expansions together make or look through.
pub const WORK: usize = 1_000_000;
/// Groups open at once, and environments.
pub const DEPTH: usize = 100;
/// Typst lays out what it measures twice, so the cost doubles with each such box around another.
pub const BOXES: u8 = 8;
/// Columns of a table, with the rules and insertions between them.
pub const COLUMNS: usize = 600;
/// What Typst is asked to lay out, counted in letters: each takes it some 30 µs and a kilobyte or two.
pub const LAYOUT: usize = 500_000;

/// What each thing counts towards [`LAYOUT`], before the boxes around it double that.
pub mod cost {
    /// A box that is measured, or a table's cell.
    pub const BOX: usize = 20;
    /// A delimiter or a root, which may be built of a thousand pieces.
    pub const STRETCHY: usize = 200;
    /// An arrow, each of whose bars is a box.
    pub const ARROW: usize = 2000;
}
