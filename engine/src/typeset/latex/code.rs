//! Typst source in the making, with marks that lead from what it draws back to the LaTeX behind it.
//!
//! An author's characters are only ever written as `\u{…}` escapes, so nothing they type is Typst code.
//! Every escape, and every call that draws, has a mark. Typst says which piece of its source each
//! glyph came from, and the mark there says where in the LaTeX it stood and when TeX would ship it out.

use std::fmt::{Display, Write};

use super::token::Place;
use crate::typeset::Rgba;

// Private characters of our faces. They agree with `fonts/tex/make.py`.
pub const SPACE: char = '\u{E020}';
pub const SENTENCE_SPACE: char = '\u{E021}';
pub const ITALIC_CORRECTION: char = '\u{E022}';
pub const BREAKABLE_SENTENCE_SPACE: char = '\u{2002}';
/// Added to a delimiter's code, this gives the form of it that stretches.
pub const STRETCHY: u32 = 0xF0000;

#[derive(Clone, Copy, Debug)]
pub struct Mark {
    pub place: Place,
    pub color: Rgba,
    /// For a fraction's rule, a thickness other than the font's.
    pub thickness: Option<f64>,
}

/// Typst markup.
#[derive(Clone, Debug, Default)]
pub struct Code {
    text: String,
    /// Each with its offset in the text, in TeX's order.
    marks: Vec<(usize, Mark)>,
}

impl Code {
    pub fn raw(text: impl Display) -> Self {
        Self { text: text.to_string(), marks: Vec::new() }
    }

    pub fn glyph(character: char, mark: Mark) -> Self {
        Self::raw(format_args!("\\u{{{:x}}}", u32::from(character))).marked(0, mark)
    }

    /// A horizontal space, in points.
    pub fn kern(width: f64) -> Self {
        if width == 0.0 { Self::raw("#z") } else { Self::raw(format_args!("#h({})", points(width))) }
    }

    /// A line for the scope to size and place, which it cannot make itself without losing the mark.
    pub fn line(mark: Mark) -> Self {
        Self::call("line", []).marked(0, mark)
    }

    pub fn call(function: &str, arguments: impl IntoIterator<Item = Self>) -> Self {
        Self::raw(format_args!("#{function}")).then(Self::array(arguments))
    }

    pub fn array(items: impl IntoIterator<Item = Self>) -> Self {
        items.into_iter().fold(Self::raw("("), |code, item| code.then(item).and(",")).and(")")
    }

    /// This markup as an argument.
    pub fn content(self) -> Self {
        Self::raw("[").then(self).and("]")
    }

    /// Marks what this call or escape itself draws, as coming after the first `earlier` marks in it.
    pub fn marked(mut self, earlier: usize, mark: Mark) -> Self {
        self.marks.insert(earlier, (usize::from(self.text.starts_with('#')), mark));
        self
    }

    pub fn then(mut self, next: Self) -> Self {
        self.push(next);
        self
    }

    pub fn push(&mut self, next: Self) {
        let shift = self.text.len();
        self.marks.extend(next.marks.into_iter().map(|(offset, mark)| (offset + shift, mark)));
        self.text += &next.text;
    }

    pub fn and(mut self, text: impl Display) -> Self {
        write!(self.text, "{text}").expect("a string takes any text");
        self
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn marks(&self) -> &[(usize, Mark)] {
        &self.marks
    }
}

impl FromIterator<Code> for Code {
    fn from_iter<I: IntoIterator<Item = Code>>(pieces: I) -> Self {
        pieces.into_iter().fold(Self::default(), Self::then)
    }
}

pub fn points(length: f64) -> String {
    format!("{length:.4}pt")
}
