//! Characters are given a font, a script and a direction; runs that share all three are shaped.

use std::ops::Range;

use glam::{DAffine3, DVec3};
use rustybuzz::ttf_parser::Tag;
use rustybuzz::{BufferClusterLevel, Direction, Feature, UnicodeBuffer};
use unicode_bidi::{Level, ParagraphBidiInfo};
use unicode_script::{Script, UnicodeScript};
use unicode_segmentation::UnicodeSegmentation;

use super::library::Choice;
use super::outline::EMBOLDENING;
use super::{Fonts, Glyph, Layout, Look};
use crate::geometry::Figure;

/// The lean of a face that has no italic, as fontconfig has it.
const SLANT: f64 = 0.2;
/// How many characters beside a run can change how its letters join.
const CONTEXT: usize = 5;

/// What a run's characters have in common.
#[derive(Clone, Copy, PartialEq)]
pub struct Setting {
    pub span: usize,
    /// `None` while its file is wanted.
    pub font: Option<Choice>,
    pub script: Script,
    pub level: Level,
}

pub struct Shaper<'a> {
    pub fonts: &'a mut Fonts,
    pub looks: Vec<&'a Look>,
    pub characters: Vec<char>,
    pub settings: Vec<Setting>,
    pub layout: Layout,
}

/// Controls, joiners, direction marks and variation selectors need no glyph.
fn is_invisible(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{ad}' | '\u{34f}' | '\u{61c}' | '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}')
        || matches!(character, '\u{2060}'..='\u{206f}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}' | '\u{e0000}'..='\u{e0fff}')
}

fn own_script(character: char) -> Option<Script> {
    Some(character.script()).filter(|script| !matches!(script, Script::Common | Script::Inherited | Script::Unknown))
}

impl<'a> Shaper<'a> {
    pub fn new(fonts: &'a mut Fonts, spans: &[(&str, &'a Look)]) -> Self {
        let looks = spans.iter().map(|&(_, look)| look).collect();
        let mut shaper = Self { fonts, looks, characters: vec![], settings: vec![], layout: Layout::default() };
        let mut script = spans.iter().flat_map(|(text, _)| text.chars()).find_map(own_script).unwrap_or(Script::Latin);
        for (span, &(text, look)) in spans.iter().enumerate() {
            let candidates = shaper.fonts.candidates(look);
            let mut word_font = None;
            for cluster in text.graphemes(true) {
                let own = cluster.chars().find_map(own_script);
                // A space stays in the font of the word before it, and so in its run.
                let kept =
                    word_font.filter(|&font| cluster == " " && shaper.fonts.font(font).face.glyph_index(' ').is_some());
                let font = kept.or_else(|| shaper.font_for(cluster, &candidates, look));
                word_font = font.filter(|_| own.is_some());
                script = own.unwrap_or(script);
                shaper.characters.extend(cluster.chars());
                shaper.settings.resize(shaper.characters.len(), Setting { span, font, script, level: Level::ltr() });
            }
        }
        shaper
    }

    fn font_for(&mut self, cluster: &str, candidates: &[usize], look: &Look) -> Option<Choice> {
        let mut needed: Vec<char> = cluster.chars().filter(|&c| !is_invisible(c)).collect();
        if needed.is_empty() {
            needed.push(' ');
        }
        let as_emoji = cluster.contains('\u{fe0f}');
        // Failing the whole cluster, its base; failing that, any font's box for a missing glyph.
        for characters in [&needed[..], &needed[..1], &[' ']] {
            match self.fonts.choose(candidates, look, characters, as_emoji) {
                Ok(None) => {}
                Ok(font) => return font,
                Err(file) => {
                    self.layout.wanted.insert(file);
                    break;
                }
            }
        }
        None
    }

    /// Settles the directions within a paragraph, and tells whether it reads from the right.
    pub fn direct(&mut self, paragraph: Range<usize>) -> bool {
        if self.characters[paragraph.clone()].iter().all(|&c| c < '\u{590}') {
            return false;
        }
        let text: String = self.characters[paragraph.clone()].iter().collect();
        let bidi = ParagraphBidiInfo::new(&text, None);
        for (setting, level) in self.settings[paragraph].iter_mut().zip(bidi.reordered_levels_per_char(0..text.len())) {
            setting.level = level;
        }
        bidi.paragraph_level.is_rtl()
    }

    /// Adds a line's glyphs from x = 0 on the baseline y = 0, each space wider by `slack`, and returns its width.
    pub fn shape_line(&mut self, line: Range<usize>, tab_stop: f64, slack: f64) -> f64 {
        let mut runs: Vec<Range<usize>> = Vec::new();
        for index in line.clone() {
            match runs.last_mut() {
                Some(run) if self.settings[run.start] == self.settings[index] => run.end += 1,
                _ => runs.push(index..index + 1),
            }
            self.layout.extents[index] = None;
        }
        let levels: Vec<Level> = runs.iter().map(|run| self.settings[run.start].level).collect();
        let order = ParagraphBidiInfo::reorder_visual(&levels);
        order.into_iter().fold(0.0, |x, index| self.shape_run(runs[index].clone(), &line, x, tab_stop, slack))
    }

    fn shape_run(&mut self, run: Range<usize>, line: &Range<usize>, mut x: f64, tab_stop: f64, slack: f64) -> f64 {
        let Setting { span, font: Some(choice), script, level } = self.settings[run.start] else { return x };
        let look = self.looks[span];
        let buffer = self.buffer(&run, line);
        // Optional ligatures would merge letters that scenes colour and move one by one.
        let optional = [b"liga", b"clig"].map(|tag| Feature::new(Tag::from_bytes(tag), 0, ..));
        let alphabetic = matches!(script, Script::Latin | Script::Greek | Script::Cyrillic);
        let features = optional.iter().filter(|_| alphabetic).chain(&look.features).copied().collect();
        let font = self.fonts.font(choice);
        let shaped = font.shape(buffer, features);
        let unit = look.size / f64::from(font.face.units_per_em());
        let growth = if font.emboldened { EMBOLDENING * look.size } else { 0.0 };
        let lean = if choice.slanted { SLANT } else { 0.0 };
        let first_glyph = self.layout.glyphs.len();
        for (info, position) in shaped.glyph_infos().iter().zip(shaped.glyph_positions()) {
            let index = info.cluster as usize;
            let character = self.characters[index];
            let natural = f64::from(position.x_advance) * unit;
            let advance = match character {
                '\t' if natural * tab_stop > 0.0 => {
                    ((x / (natural * tab_stop) + 1e-6).floor() + 1.0) * natural * tab_stop - x
                }
                _ if natural == 0.0 => 0.0,
                ' ' => natural + growth + look.letter_spacing + slack,
                _ => natural + growth + look.letter_spacing,
            };
            if info.glyph_id == 0 {
                self.layout.missing.insert(character);
            }
            if let Some(shape) = font.outline(info.glyph_id as u16) {
                let offset = DVec3::new(position.x_offset.into(), position.y_offset.into(), 0.0) * unit;
                let origin = offset + DVec3::new(x + look.letter_spacing / 2.0, look.rise, 0.0);
                let up = DVec3::new(lean, 1.0, 0.0) * look.size;
                let matrix = DAffine3::from_cols(DVec3::X * look.size, up, DVec3::Z * look.size, origin);
                self.layout.glyphs.push(Glyph { figure: Figure::placed(shape, matrix), character: index });
            }
            self.layout.extents[index].get_or_insert(x..x).end = x + advance;
            x += advance;
        }
        if level.is_rtl() {
            self.layout.glyphs[first_glyph..].reverse();
        }
        x
    }

    fn buffer(&self, run: &Range<usize>, line: &Range<usize>) -> UnicodeBuffer {
        let Setting { span, script, level, .. } = self.settings[run.start];
        let text = |range: Range<usize>| self.characters[range].iter().collect::<String>();
        let mut buffer = UnicodeBuffer::new();
        buffer.set_pre_context(&text(run.start.saturating_sub(CONTEXT).max(line.start)..run.start));
        for index in run.clone() {
            match self.characters[index] {
                '\t' => buffer.add(' ', index as u32),
                character if character.is_control() => {}
                character => buffer.add(character, index as u32),
            }
        }
        buffer.set_post_context(&text(run.end..(run.end + CONTEXT).min(line.end)));
        buffer.set_direction(if level.is_rtl() { Direction::RightToLeft } else { Direction::LeftToRight });
        let script = rustybuzz::Script::from_iso15924_tag(Tag(script.as_iso15924_tag()));
        buffer.set_script(script.unwrap_or(rustybuzz::script::LATIN));
        if let Some(language) = self.looks[span].language.as_ref().and_then(|tag| tag.parse().ok()) {
            buffer.set_language(language);
        }
        // A mark keeps its own character, so that it can have its own colour.
        buffer.set_cluster_level(BufferClusterLevel::MonotoneCharacters);
        buffer
    }
}
