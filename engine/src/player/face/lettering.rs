//! The face's text: each line is set once, as one shape, and kept while it is in use.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use unicode_segmentation::UnicodeSegmentation;

use crate::geometry::{Shape, Topology};
use crate::text::{self, Fonts, Look};

/// No screen shows more of one text, and a take's texts may be as long as it likes.
const MOST_CHARACTERS: usize = 1500;
const MOST_LINES_KEPT: usize = 400;

thread_local! {
    /// Players share the fonts. With them, the files that have been supplied.
    static FONTS: RefCell<(Fonts, Vec<String>)> = RefCell::new((Fonts::for_player(), Vec::new()));
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Typeface {
    Sans,
    Mono,
}

/// Lengths are in ems, with y upwards from the baseline.
#[derive(Clone)]
pub struct Line {
    pub shape: Arc<Shape>,
    pub width: f64,
    /// How far the line has come after each character.
    advances: Arc<[f64]>,
}

#[derive(Default)]
pub struct Lettering {
    lines: RefCell<[FxHashMap<String, Line>; 2]>,
    wanted: RefCell<BTreeSet<&'static str>>,
    asked: Vec<&'static str>,
}

impl Lettering {
    pub fn add_font(&mut self, name: &str, file: Vec<u8>) {
        FONTS.with_borrow_mut(|(fonts, supplied)| {
            if !supplied.iter().any(|other| other == name) {
                supplied.push(name.into());
                // A file that is no font leaves its characters as boxes, which is all the viewer needs to know.
                _ = fonts.supply(name, file.leak());
            }
        });
        self.lines.take();
    }

    /// Each file is named once.
    pub fn drain_wanted_fonts(&mut self) -> Vec<String> {
        let fresh: Vec<_> = self.wanted.take().into_iter().filter(|name| !self.asked.contains(name)).collect();
        self.asked.extend(&fresh);
        fresh.into_iter().map(String::from).collect()
    }

    pub fn line(&self, text: &str, typeface: Typeface) -> Line {
        let (text, lines) = (start_of(text, MOST_CHARACTERS), &mut self.lines.borrow_mut()[typeface as usize]);
        if let Some(line) = lines.get(text) {
            return line.clone();
        }
        let look = if typeface == Typeface::Mono { Look::player_mono() } else { Look::default() };
        let flat = text.replace(['\n', '\r', '\u{2028}', '\u{2029}'], " ");
        let layout = FONTS.with_borrow_mut(|(fonts, _)| text::line(fonts, &flat, &look));
        let points: Vec<_> = layout.glyphs.iter().flat_map(|glyph| glyph.figure.base.points()).collect();
        let advances = layout.extents.iter().scan(0.0, |sum, extent| {
            *sum += extent.as_ref().map_or(0.0, |extent| extent.end - extent.start);
            Some(*sum)
        });
        let line =
            Line { shape: Shape::new(Topology::Path, points), width: layout.width, advances: advances.collect() };
        self.wanted.borrow_mut().extend(layout.wanted);
        if lines.len() >= MOST_LINES_KEPT {
            lines.clear();
        }
        lines.insert(text.into(), line.clone());
        line
    }

    pub fn width(&self, text: &str) -> f64 {
        self.line(text, Typeface::Sans).width
    }

    /// The line, ending in an ellipsis if it is wider than `width`.
    pub fn fit(&self, text: &str, typeface: Typeface, width: f64) -> Line {
        let whole = self.line(text, typeface);
        if whole.width <= width {
            return whole;
        }
        let kept = whole.advances.partition_point(|&advance| advance <= width - self.width("…"));
        self.line(&format!("{}…", start_of(text, kept).trim_end()), typeface)
    }

    /// Breaks after spaces, and within a word only if it fills a line. The last line holds all that is left.
    pub fn wrap(&self, text: &str, width: f64, most_lines: usize) -> Vec<String> {
        let mut lines = Vec::new();
        for mut rest in start_of(text.trim(), MOST_CHARACTERS).lines() {
            loop {
                let fits = self.line(rest, Typeface::Sans).advances.partition_point(|&advance| advance <= width);
                let room = start_of(rest, fits).len();
                if room == rest.len() || lines.len() + 1 >= most_lines {
                    break;
                }
                let breaks = || rest.grapheme_indices(true).skip(1).take_while(|(index, _)| *index <= room);
                let Some((end, _)) = breaks().filter(|(_, letter)| *letter == " ").last().or_else(|| breaks().last())
                else {
                    break;
                };
                lines.push(rest[..end].to_owned());
                rest = rest[end..].trim_start();
            }
            if lines.len() == most_lines {
                lines[most_lines - 1].push_str(" …");
                break;
            }
            lines.push(rest.to_owned());
        }
        lines
    }
}

fn start_of(text: &str, characters: usize) -> &str {
    text.char_indices().nth(characters).map_or(text, |(end, _)| &text[..end])
}
