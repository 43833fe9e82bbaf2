//! Text becomes glyph outlines.
//!
//! [`Fonts`] knows the faces in `fonts/` by an index, but reads no file: setting text names the
//! files that it would have used ([`Layout::wanted`]), and the host supplies them and sets it again.
//! So a page fetches a face only when a character needs it, and may take its time.
//!
//! Characters are counted as Python counts them, by code point. Colour is no concern of this
//! module: each glyph knows its character, so painting a part never changes how a word is shaped.

mod font;
mod layout;
mod letters;
mod library;
#[cfg(feature = "markup")]
pub mod markup;
mod outline;
mod rules;
mod shaping;
#[cfg(feature = "system-fonts")]
pub mod system;
#[cfg(test)]
mod tests;

pub use layout::{Glyph, Layout, Page, set};
pub use letters::Letter;
pub use library::{Fonts, NotAFont};
pub use outline::trace;
pub use rules::Rule;
pub use rustybuzz::Feature;
#[cfg(feature = "system-fonts")]
pub use system::read_installed;

/// Reads an installed font for the rest of the process.
#[cfg(not(feature = "system-fonts"))]
pub fn read_installed(file: &std::path::Path) -> std::io::Result<&'static [u8]> {
    Ok(std::fs::read(file)?.leak())
}

/// How a stretch of text is set. Lengths are in the units of the result.
#[derive(Clone, Debug, PartialEq)]
pub struct Look {
    /// Tried in order, before the bundled faces.
    pub families: Vec<String>,
    /// From 100 to 1000, where 400 is regular and 700 bold.
    pub weight: u16,
    pub italic: bool,
    /// In percent of the normal width.
    pub stretch: u16,
    /// The em.
    pub size: f64,
    /// How far the baseline is raised.
    pub rise: f64,
    pub letter_spacing: f64,
    pub features: Vec<Feature>,
    /// A BCP 47 tag, which selects a font's local forms.
    pub language: Option<String>,
}

impl Default for Look {
    fn default() -> Self {
        Self {
            families: Vec::new(),
            weight: 400,
            italic: false,
            stretch: 100,
            size: 1.0,
            rise: 0.0,
            letter_spacing: 0.0,
            features: Vec::new(),
            language: None,
        }
    }
}

impl Look {
    /// The monospaced face of [`Fonts::for_player`].
    pub fn player_mono() -> Self {
        Self { families: vec![library::PLAYER_MONO.into()], ..Self::default() }
    }
}

/// Sets text in one look. The first baseline starts at the origin, and y is up.
pub fn line(fonts: &mut Fonts, text: &str, look: &Look) -> Layout {
    set(fonts, &[(text, look)], &Page::default())
}
