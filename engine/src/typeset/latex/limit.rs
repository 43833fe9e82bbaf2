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
pub const COLUMNS: usize = 200;
