//! Paragraphs are broken into lines, and the lines stacked.

use std::collections::BTreeSet;
use std::ops::Range;

use unicode_script::Script;

use super::font::Metrics;
use super::shaping::Shaper;
use super::{Fonts, Look};
use crate::geometry::Figure;

#[derive(Clone, Debug)]
pub struct Page {
    /// From one baseline to the next. Without it, lines are as tall as their fonts ask.
    pub line_pitch: Option<f64>,
    /// Longer lines are broken between words.
    pub width: Option<f64>,
    /// Whether broken lines are stretched to `width`.
    pub justify: bool,
    /// The distance between tab stops, in spaces.
    pub tab_stop: f64,
}

impl Default for Page {
    fn default() -> Self {
        Self { line_pitch: None, width: None, justify: false, tab_stop: 8.0 }
    }
}

#[derive(Clone, Debug)]
pub struct Glyph {
    /// Its shape is in ems, and shared by every use of the glyph.
    pub figure: Figure,
    /// The first of the characters that it draws.
    pub character: usize,
}

#[derive(Clone, Debug)]
pub(super) struct Line {
    pub characters: Range<usize>,
    pub baseline: f64,
}

/// A character's font, as its look scales and raises it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Body {
    pub metrics: Metrics,
    pub size: f64,
    pub rise: f64,
}

impl Body {
    pub fn height(&self, ems: f64) -> f64 {
        self.rise + ems * self.size
    }
}

#[derive(Debug, Default)]
pub struct Layout {
    /// In reading order.
    pub glyphs: Vec<Glyph>,
    /// The advance of the widest line.
    pub width: f64,
    /// Files of `fonts/` to [`Fonts::supply`] before setting the text again. Until then, their characters are left out.
    pub wanted: BTreeSet<&'static str>,
    /// Characters that no font has, which are drawn as boxes.
    pub missing: BTreeSet<char>,
    /// Where each character starts and ends along its line; `None` within a ligature.
    pub extents: Vec<Option<Range<f64>>>,
    pub(super) characters: Vec<char>,
    pub(super) bodies: Vec<Body>,
    pub(super) lines: Vec<Line>,
}

/// Sets spans of text, one after the other. The first baseline is y = 0, and y is up.
pub fn set(fonts: &mut Fonts, spans: &[(&str, &Look)], page: &Page) -> Layout {
    let mut shaper = Shaper::new(fonts, spans);
    let count = shaper.characters.len();
    shaper.layout.extents = vec![None; count];
    for setting in &shaper.settings {
        let metrics = setting.font.map(|choice| shaper.fonts.font(choice).metrics).unwrap_or_default();
        let look = shaper.looks[setting.span];
        shaper.layout.bodies.push(Body { metrics, size: look.size, rise: look.rise });
    }
    let mut rows = Vec::new();
    let mut start = 0;
    while start < count {
        let length = shaper.characters[start..].iter().position(|c| matches!(c, '\n' | '\u{2028}' | '\u{2029}'));
        let end = length.map_or(count, |length| start + length);
        set_paragraph(&mut shaper, start..end, page, &mut rows);
        start = end + 1;
    }
    let mut layout = Layout { characters: shaper.characters, ..shaper.layout };
    layout.stack(rows, page);
    layout.glyphs.sort_by_key(|glyph| glyph.character);
    layout
}

/// A line that is shaped but not yet in its place.
struct Row {
    characters: Range<usize>,
    glyphs: Range<usize>,
    width: f64,
    from_right: bool,
}

fn set_paragraph(shaper: &mut Shaper, paragraph: Range<usize>, page: &Page, rows: &mut Vec<Row>) {
    let from_right = shaper.direct(paragraph.clone());
    let shape = |shaper: &mut Shaper, characters: Range<usize>, slack: f64| {
        let first = shaper.layout.glyphs.len();
        let width = shaper.shape_line(characters.clone(), page.tab_stop, slack);
        Row { characters, glyphs: first..shaper.layout.glyphs.len(), width, from_right }
    };
    let whole = shape(shaper, paragraph.clone(), 0.0);
    let Some(limit) = page.width.filter(|&limit| whole.width > limit) else { return rows.push(whole) };
    shaper.layout.glyphs.truncate(whole.glyphs.start);
    let lines = break_lines(shaper, paragraph, limit);
    for (index, line) in lines.iter().enumerate() {
        let spaces = shaper.characters[line.clone()].iter().filter(|&&c| c == ' ').count();
        let stretched = page.justify && index + 1 < lines.len() && spaces > 0;
        let slack = if stretched { (limit - shaper.layout.advance(line.clone())) / spaces as f64 } else { 0.0 };
        rows.push(shape(shaper, line.clone(), slack));
    }
}

/// Fills each line in turn. The spaces at a break belong to neither line.
fn break_lines(shaper: &Shaper, paragraph: Range<usize>, limit: f64) -> Vec<Range<usize>> {
    let characters = &shaper.characters;
    let may_start_line = |index: usize| {
        let unspaced = matches!(shaper.settings[index].script, Script::Han | Script::Hiragana | Script::Katakana);
        let after_gap = matches!(characters[index - 1], ' ' | '\t' | '-' | '–' | '—' | '\u{200b}');
        characters[index] != ' ' && (after_gap || (unspaced && characters[index].is_alphabetic()))
    };
    let without_end_spaces = |range: Range<usize>| {
        range.start..range.clone().rfind(|&i| characters[i] != ' ').map_or(range.start, |i| i + 1)
    };
    let (mut lines, mut line, mut filled) = (Vec::new(), paragraph.start..paragraph.start, 0.0);
    for end in (paragraph.start + 1..paragraph.end).filter(|&index| may_start_line(index)).chain([paragraph.end]) {
        let word = line.end..end;
        if !line.is_empty() && filled + shaper.layout.advance(without_end_spaces(word.clone())) > limit {
            lines.push(without_end_spaces(line));
            (line, filled) = (word.clone(), 0.0);
        }
        line.end = end;
        filled += shaper.layout.advance(word);
    }
    lines.push(line);
    lines
}

impl Layout {
    fn advance(&self, characters: Range<usize>) -> f64 {
        self.extents[characters].iter().flatten().map(|extent| extent.end - extent.start).sum()
    }

    fn stack(&mut self, rows: Vec<Row>, page: &Page) {
        self.width = rows.iter().map(|row| row.width).fold(0.0, f64::max);
        let mut above: Option<(f64, f64)> = None;
        for row in rows {
            // An empty line is as tall as the character that ends it.
            let bodies = &self.bodies[row.characters.start..row.characters.end.max(row.characters.start + 1)];
            let ascent = bodies.iter().map(|body| body.height(body.metrics.ascent)).fold(0.0, f64::max);
            let descent = bodies.iter().map(|body| body.height(body.metrics.descent)).fold(0.0, f64::min);
            let baseline =
                above.map_or(0.0, |(baseline, descent)| baseline - page.line_pitch.unwrap_or(ascent - descent));
            let indent = if row.from_right { self.width - row.width } else { 0.0 };
            for glyph in &mut self.glyphs[row.glyphs] {
                glyph.figure.base.matrix.translation += glam::DVec3::new(indent, baseline, 0.0);
            }
            for extent in self.extents[row.characters.clone()].iter_mut().flatten() {
                *extent = extent.start + indent..extent.end + indent;
            }
            self.lines.push(Line { characters: row.characters, baseline });
            above = Some((baseline, descent));
        }
    }
}
