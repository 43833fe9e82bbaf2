//! Typst source in the making, and the way back from what it draws to the LaTeX behind it.
//!
//! An author's characters are only ever written as `\u{…}` escapes, so nothing they type is Typst code.
//! Every escape, and every call that draws, has a mark. Typst says which piece of its source each
//! glyph came from, and the mark there says where in the LaTeX it stood and when TeX would ship it out.

use std::fmt::{Display, Write};
use std::sync::Arc;

use glam::DAffine2;
use rustc_hash::FxHashMap;
use typst::syntax::{Source, Span, SyntaxKind, SyntaxNode};

use super::token::Place;
use crate::geometry::Shape;
use crate::typeset::{Ink, Rgba};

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

    pub fn mark_count(&self) -> usize {
        self.marks.len()
    }

    /// Gives the ink that this code drew its places, colours and order, and turns lines into rules.
    pub fn arrange(&self, source: &Source, ink: Vec<Ink>, square: &Arc<Shape>) -> Vec<Ink> {
        let by_offset = self.marks.iter().enumerate().map(|(rank, (offset, _))| (*offset, rank)).collect();
        let mut ranks = FxHashMap::default();
        rank_spans(source.root(), 0, &by_offset, &mut ranks);
        let mut ranked: Vec<(usize, Ink)> = Vec::with_capacity(ink.len());
        for mut ink in ink {
            let before = ranked.last().map_or(0, |(rank, _)| *rank);
            let rank = ranks.get(&ink.span).copied().unwrap_or(before);
            let Some((_, mark)) = self.marks.get(rank) else { continue };
            (ink.place, ink.fill) = (mark.place.start..mark.place.end, Some(mark.color));
            if let Some((_, thickness)) = ink.stroke.take() {
                let along = ink.outline.points()[3].truncate();
                let across = -along.perp().normalize_or_zero() * mark.thickness.unwrap_or(thickness);
                if across.length_squared() == 0.0 {
                    continue;
                }
                ink.matrix *= DAffine2::from_cols(along, across, glam::DVec2::ZERO);
                ink.outline = square.clone();
            }
            ranked.push((rank, ink));
        }
        ranked.sort_by_key(|(rank, _)| *rank);
        ranked.into_iter().map(|(_, ink)| ink).collect()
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

fn rank_spans(
    node: &SyntaxNode,
    mut at: usize,
    by_offset: &FxHashMap<usize, usize>,
    ranks: &mut FxHashMap<Span, usize>,
) {
    if matches!(node.kind(), SyntaxKind::Escape | SyntaxKind::FuncCall) {
        ranks.extend(by_offset.get(&at).map(|rank| (node.span(), *rank)));
    }
    for child in node.children() {
        rank_spans(child, at, by_offset, ranks);
        at += child.len();
    }
}
