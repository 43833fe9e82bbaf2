//! Formulas become glyph outlines.
//!
//! Typst lays everything out. LaTeX is first translated to Typst source (see [`latex`]); what Typst
//! makes of a source is read off its frames as [`Ink`]: shared outlines under matrices.

mod ink;
mod latex;
#[cfg(test)]
mod tests;
mod world;

use std::collections::BTreeSet;
use std::ops::Range;
use std::path::Path;

use thiserror::Error;

pub use ink::{Ink, Rgba};

/// A source, typeset. Lengths are in points, and y points up.
#[derive(Debug, Default)]
pub struct Layout {
    /// Glyphs and rules: for LaTeX in the order that TeX ships them out, for Typst in its own.
    pub ink: Vec<Ink>,
    /// Every label in a Typst source, even one on something without ink.
    pub labels: BTreeSet<String>,
    /// Characters that no font has. They leave no ink; add a font and try again.
    pub missing: BTreeSet<char>,
    pub warnings: Vec<String>,
}

/// Why a source cannot be typeset.
#[derive(Clone, Debug, Error)]
#[error("{message}")]
pub struct Fault {
    pub message: String,
    /// The characters (not bytes) of the source that are at fault, where known.
    pub place: Option<Range<usize>>,
}

/// Holds fonts and outlines from one source to the next.
pub struct Typesetter {
    press: world::Press,
    outlines: ink::Outlines,
    spec: latex::Spec,
    scope: typst::syntax::Source,
}

impl Default for Typesetter {
    fn default() -> Self {
        Self {
            press: world::Press::default(),
            outlines: ink::Outlines::default(),
            spec: latex::Spec::read(),
            scope: world::source("/scope.typ", latex::SCOPE.into()),
        }
    }
}

impl Typesetter {
    /// Adds the faces in a font file, and says how many there were. LaTeX needs `fonts/tex/formula.ttc`.
    pub fn add_font(&mut self, file: Vec<u8>) -> usize {
        self.press.add_font(file)
    }

    /// Typesets a LaTeX document. No ligature forms across the characters at `cuts`.
    pub fn latex(&mut self, document: &str, cuts: &[usize]) -> Result<Layout, Fault> {
        let (code, warnings) = latex::translate(&self.spec, document, cuts)?;
        let main = world::source("/formula.typ", code.text().into());
        // A place in the translation would mean nothing to the author.
        let placeless = |fault| Fault { place: None, ..fault };
        let (pages, _) = self.press.compile(&main, world::Files::Scope(&self.scope)).map_err(placeless)?;
        let mut layout = ink::read(&pages, &mut self.outlines);
        layout.ink = code.arrange(&main, layout.ink, self.outlines.square());
        layout.warnings = warnings;
        Ok(layout)
    }

    /// Typesets a Typst document, which may read the files in `folder` and no others.
    pub fn typst(&mut self, document: &str, folder: &Path) -> Result<Layout, Fault> {
        let main = world::source("/<source>", document.into());
        let (pages, warnings) = self.press.compile(&main, world::Files::Folder(folder))?;
        let mut layout = ink::read(&pages, &mut self.outlines);
        layout.warnings.extend(warnings);
        Ok(layout)
    }

    /// The names of the LaTeX commands that authors may use, and of the environments, as `begin:name`.
    pub fn commands(&self) -> Vec<String> {
        self.spec.public_names()
    }
}
