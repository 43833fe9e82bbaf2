//! Which face sets a character.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use rustybuzz::ttf_parser::{self, name_id};
use rustybuzz::{Face, Variation};

use super::Look;
use super::font::{Font, WEIGHT_AXIS};

const INDEX: &str = include_str!("../../../fonts/index.tsv");
const EMOJI: &str = "Noto Emoji";
pub const PLAYER_MONO: &str = "Noto Sans Mono";

#[derive(Debug, thiserror::Error)]
pub enum NotAFont {
    #[error("it is not a TrueType or OpenType font")]
    Unknown,
    #[error("it is a WOFF file, packed for the web: use the TrueType or OpenType file of the font")]
    Woff,
    #[error("its glyphs are bitmaps, and only outlines can be drawn")]
    Bitmaps,
}

impl NotAFont {
    /// Why these bytes gave no face.
    fn of(bytes: &[u8]) -> Self {
        match Face::from_slice(bytes, 0) {
            Some(face) if !has_outlines(&face) => Self::Bitmaps,
            _ if bytes.starts_with(b"wOF") => Self::Woff,
            _ => Self::Unknown,
        }
    }
}

fn has_outlines(face: &ttf_parser::Face) -> bool {
    let tables = face.tables();
    tables.glyf.is_some() || tables.cff.is_some() || tables.cff2.is_some()
}

enum Data {
    /// A bundled file that the host has not supplied, and the characters that it may have.
    Awaited(&'static str, Vec<RangeInclusive<u32>>),
    Read(Box<Face<'static>>),
    Unavailable,
}

struct Entry {
    /// A face goes by its typographic family first, and often by a narrower one too.
    names: Vec<String>,
    weights: RangeInclusive<u16>,
    italic: bool,
    stretch: u16,
    /// Only bundled faces stand in for others, so that a film looks the same on every machine.
    stands_in: bool,
    data: Data,
}

impl Entry {
    fn bundled(row: &'static str) -> Option<Self> {
        let mut cells = row.split('\t');
        let (file, family, weight) = (cells.next()?, cells.next()?, cells.next()?.parse().ok()?);
        let italic = cells.next()? == "italic";
        let code = |hex| u32::from_str_radix(hex, 16).ok();
        let range =
            |text: &'static str| text.split_once('-').and_then(|(first, last)| Some(code(first)?..=code(last)?));
        let data = Data::Awaited(file, cells.next()?.split(' ').filter_map(range).collect());
        Some(Self { names: vec![family.into()], weights: weight..=weight, italic, stretch: 100, stands_in: true, data })
    }

    fn read(face: Face<'static>, names: Vec<String>, stands_in: bool) -> Self {
        let axis = face.variation_axes().into_iter().find(|axis| axis.tag == WEIGHT_AXIS);
        let weight = face.weight().to_number();
        Self {
            names,
            weights: axis.map_or(weight..=weight, |axis| axis.min_value as u16..=axis.max_value as u16),
            italic: face.is_italic() || face.is_oblique(),
            stretch: [50, 62, 75, 87, 100, 112, 125, 150, 200][usize::from(face.width().to_number() - 1)],
            stands_in,
            data: Data::Read(Box::new(face)),
        }
    }

    fn is_named(&self, family: &str) -> bool {
        self.names.iter().any(|name| name.eq_ignore_ascii_case(family))
    }

    fn weight_nearest(&self, weight: u16) -> u16 {
        weight.max(*self.weights.start()).min(*self.weights.end())
    }

    /// Less is better. Between two weights equally near, the one farther from regular wins.
    fn distance(&self, look: &Look) -> impl Ord + use<> {
        let weight = self.weight_nearest(look.weight);
        let toward_regular = (weight > look.weight) != (look.weight > 500);
        (self.stretch.abs_diff(look.stretch), self.italic != look.italic, weight.abs_diff(look.weight), toward_regular)
    }
}

/// A font of a [`Fonts`], as a look uses it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Choice {
    font: usize,
    /// Whether to lean it, for want of an italic face.
    pub slanted: bool,
}

/// The faces that text may be set in. Their bytes are kept for good, so a process needs only one.
pub struct Fonts {
    entries: Vec<Entry>,
    /// Each with its entry and weight.
    fonts: Vec<(usize, u16, Font)>,
}

impl Default for Fonts {
    fn default() -> Self {
        Self { entries: INDEX.lines().filter_map(Entry::bundled).collect(), fonts: Vec::new() }
    }
}

impl Fonts {
    /// Sets Latin-1, and ASCII in [`Look::player_mono`], without wanting any file.
    pub fn for_player() -> Self {
        let embedded: [(&[u8], _, _); 2] = [
            (include_bytes!("../../../fonts/player/sans.ttf"), "Noto Sans", true),
            (include_bytes!("../../../fonts/player/mono.ttf"), PLAYER_MONO, false),
        ];
        let read = |(bytes, family, stands_in): (_, &str, _)| {
            Some(Entry::read(Face::from_slice(bytes, 0)?, vec![family.into()], stands_in))
        };
        let mut fonts = Self::default();
        fonts.entries.splice(..0, embedded.into_iter().filter_map(read));
        fonts
    }

    /// Answers a [`super::Layout::wanted`] file. One that is not a font, such as no bytes at all,
    /// is an error and is not wanted again.
    pub fn supply(&mut self, file: &str, bytes: &'static [u8]) -> Result<(), NotAFont> {
        let face = Face::from_slice(bytes, 0);
        let outcome = if face.is_some() { Ok(()) } else { Err(NotAFont::Unknown) };
        let awaits = |entry: &&mut Entry| matches!(entry.data, Data::Awaited(name, _) if name == file);
        if let Some(entry) = self.entries.iter_mut().find(awaits) {
            entry.data = face.map_or(Data::Unavailable, |face| Data::Read(Box::new(face)));
        }
        outcome
    }

    /// Adds the faces of a font file, for looks that name their family.
    pub fn register(&mut self, bytes: &'static [u8]) -> Result<(), NotAFont> {
        let count = ttf_parser::fonts_in_collection(bytes).unwrap_or(1);
        let before = self.entries.len();
        for face in (0..count).map_while(|index| Face::from_slice(bytes, index)).filter(|face| has_outlines(face)) {
            let named = |id| face.names().into_iter().filter(move |name| name.name_id == id);
            let names = named(name_id::TYPOGRAPHIC_FAMILY).chain(named(name_id::FAMILY));
            let names = names.filter_map(|name| name.to_string()).collect();
            self.entries.push(Entry::read(face, names, false));
        }
        if self.entries.len() > before { Ok(()) } else { Err(NotAFont::of(bytes)) }
    }

    pub fn has_family(&self, family: &str) -> bool {
        self.entries.iter().any(|entry| entry.is_named(family))
    }

    pub fn families(&self) -> BTreeSet<&str> {
        self.entries.iter().filter_map(|entry| Some(entry.names.first()?.as_str())).collect()
    }

    /// The entries to try for a look, best first.
    pub(super) fn candidates(&self, look: &Look) -> Vec<usize> {
        let mut ranked = Vec::new();
        let mut family_start = 0;
        for (index, entry) in self.entries.iter().enumerate() {
            if self.entries[family_start].names != entry.names {
                // The player's embedded face comes apart from the rest of its family.
                family_start = self.entries.iter().position(|other| other.names == entry.names).unwrap_or(index);
            }
            let named = look.families.iter().position(|family| entry.is_named(family));
            if let Some(rank) = named.or(entry.stands_in.then_some(look.families.len() + family_start)) {
                // A registered face takes the place of a bundled one of the same name.
                ranked.push((rank, entry.distance(look), entry.stands_in, index));
            }
        }
        ranked.sort_unstable();
        ranked.into_iter().map(|(.., index)| index).collect()
    }

    /// The first candidate that has all of `characters`, or the file to supply before that can be told.
    pub(super) fn choose(
        &mut self,
        candidates: &[usize],
        look: &Look,
        characters: &[char],
        as_emoji: bool,
    ) -> Result<Option<Choice>, &'static str> {
        let emoji = candidates.iter().filter(|&&index| self.entries[index].is_named(EMOJI));
        for &index in emoji.take(as_emoji.into()).chain(candidates) {
            match &self.entries[index].data {
                Data::Read(face) if characters.iter().all(|&c| face.glyph_index(c).is_some()) => {
                    let entry = &self.entries[index];
                    let weight = entry.weight_nearest(look.weight);
                    let emboldened = look.weight >= 600 && weight <= 500;
                    let same = |known: &(usize, u16, Font)| {
                        (known.0, known.1, known.2.emboldened) == (index, weight, emboldened)
                    };
                    let font = self.fonts.iter().position(same).unwrap_or_else(|| {
                        let mut face = Face::clone(face);
                        face.set_variations(&[Variation { tag: WEIGHT_AXIS, value: weight.into() }]);
                        self.fonts.push((index, weight, Font::new(face, emboldened)));
                        self.fonts.len() - 1
                    });
                    return Ok(Some(Choice { font, slanted: look.italic && !entry.italic }));
                }
                Data::Awaited(file, ranges)
                    if characters.iter().all(|&c| ranges.iter().any(|range| range.contains(&c.into()))) =>
                {
                    return Err(file);
                }
                _ => {}
            }
        }
        Ok(None)
    }

    pub(super) fn font(&mut self, choice: Choice) -> &mut Font {
        &mut self.fonts[choice.font].2
    }
}
