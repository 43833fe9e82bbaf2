//! What TeX keeps from one token to the next within a group: the font, the style and the colour.

use super::code::{Code, Mark, points};
use super::token::Place;
use crate::typeset::Rgba;

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Style {
    Display,
    Text,
    Script,
    ScriptScript,
}

impl Style {
    /// By TeX's numbering, from 0 for display.
    pub fn numbered(number: &str) -> Option<Self> {
        [Self::Display, Self::Text, Self::Script, Self::ScriptScript].get(number.parse::<usize>().ok()?).copied()
    }
}

/// The text sizes of LaTeX, each with its script and scriptscript size.
const SIZES: [[f64; 3]; 9] = [
    [7.0, 5.0, 5.0],
    [9.0, 6.0, 5.0],
    [10.0, 7.0, 5.0],
    [12.0, 8.0, 6.0],
    [14.4, 10.0, 7.0],
    [17.28, 12.0, 10.0],
    [20.74, 14.4, 12.0],
    [24.88, 20.74, 17.28],
    [f64::INFINITY, 0.0, 0.0],
];

/// All that decides how mathematics looks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Look {
    pub style: Style,
    /// Whether superscripts are kept low, as they are under a bar.
    pub cramped: bool,
    pub bold: bool,
    /// The size of the text around it, in points.
    pub text_size: f64,
}

impl Look {
    pub fn size(self) -> f64 {
        let step = (self.style as usize).saturating_sub(1);
        match SIZES.iter().find(|sizes| self.text_size <= sizes[0]) {
            Some(sizes) if step > 0 && sizes[step] > 0.0 => sizes[step].min(self.text_size),
            _ => self.text_size * [1.0, 0.7, 0.5][step],
        }
    }

    /// An eighteenth of the em of TeX's symbol font, which is wider in small sizes.
    pub fn mu(self) -> f64 {
        self.size() / 18.0 * [1.0, 1.0, 1.1706, 1.4722][self.design() as usize]
    }

    /// The style whose face, at 10 points of text, is nearest in size.
    fn design(self) -> Style {
        match self.size() {
            ..6.0 => Style::ScriptScript,
            ..8.5 => Style::Script,
            _ if self.style == Style::Display => Style::Display,
            _ => Style::Text,
        }
    }

    pub fn superscript(self) -> Self {
        Self { style: if self.style >= Style::Script { Style::ScriptScript } else { Style::Script }, ..self }
    }

    pub fn numerator(self) -> Self {
        if self.style == Style::Display { Self { style: Style::Text, ..self } } else { self.superscript() }
    }

    pub fn cramp(self) -> Self {
        Self { cramped: true, ..self }
    }

    /// The name of the face; `both` asks for the one that sets a subscript under a superscript.
    pub fn face(self, both: bool) -> Code {
        Code::raw(format_args!("\"{}{}\"", ["d", "t", "s", "x"][self.design() as usize], 1 + u8::from(both)))
    }

    pub fn apply(self, code: Code) -> Code {
        let settings = format!("{},{},{},{}", points(self.size()), self.style as u8, self.cramped, self.bold);
        Code::call("look", [self.face(false), Code::raw(settings), code.content()])
    }
}

/// Which letters `x` stands for in mathematics.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Alphabet {
    /// Those that follow this capital A in Unicode.
    From(char),
    /// Those of a text font.
    Text(Font),
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Family {
    #[default]
    Roman,
    Sans,
    Typewriter,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Posture {
    #[default]
    Upright,
    Italic,
    Slanted,
    SmallCaps,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Font {
    pub family: Family,
    pub bold: bool,
    pub posture: Posture,
}

impl Font {
    pub fn apply(self, size: f64, code: Code) -> Code {
        let leans = matches!(self.posture, Posture::Italic | Posture::Slanted);
        let (name, designs): (_, &[u8]) = match (self.family, self.bold, self.posture) {
            (Family::Typewriter, ..) => ("tt", &[10]),
            (Family::Sans, true, _) => ("ssbx", &[10]),
            (Family::Sans, ..) => (if leans { "ssi" } else { "ss" }, &[10]),
            (_, true, _) if leans => ("bxti", &[10]),
            (_, true, _) => ("bx", &[7, 10, 12]),
            (_, _, Posture::Upright) => ("r", &[5, 6, 7, 8, 9, 10, 12, 17]),
            (_, _, Posture::Italic) => ("ti", &[7, 10, 12]),
            (_, _, Posture::Slanted) => ("sl", &[10]),
            (_, _, Posture::SmallCaps) => ("csc", &[10]),
        };
        let distance = |design: &&u8| (f64::from(**design) - size).abs();
        let design = designs.iter().min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(&10);
        let settings = format!("\"{name}{design}\",{},{},{leans}", points(size), self.bold);
        Code::call("words", [Code::raw(settings), code.content()])
    }
}

#[derive(Clone, Copy, Debug)]
pub struct State {
    pub in_math: bool,
    pub look: Look,
    pub alphabet: Alphabet,
    pub font: Font,
    pub ligatures: bool,
    pub color: Rgba,
    /// How many boxes around this have to be measured.
    pub boxes: u8,
}

pub const BLACK: Rgba = [0, 0, 0, 255];
pub const ITALIC: Alphabet = Alphabet::From('𝐴');

impl Default for State {
    fn default() -> Self {
        let look = Look { style: Style::Text, cramped: false, bold: false, text_size: 10.0 };
        Self { in_math: false, look, alphabet: ITALIC, font: Font::default(), ligatures: true, color: BLACK, boxes: 0 }
    }
}

impl State {
    pub fn with(self, look: Look) -> Self {
        Self { look, ..self }
    }

    pub fn mark(self, place: Place) -> Mark {
        Mark { place, color: self.color, thickness: None }
    }

    /// The state in which a formula begins.
    pub fn math(self, style: Style) -> Self {
        Self { in_math: true, alphabet: ITALIC, look: Look { style, cramped: false, ..self.look }, ..self }
    }

    /// The state in which text in a formula begins: at the size of the formula there.
    pub fn text(self) -> Self {
        Self { in_math: false, look: Look { style: Style::Text, text_size: self.look.size(), ..self.look }, ..self }
    }

    /// Carries out `\@set{key}{value}`. `None` if the value is not one that the key takes.
    pub fn set(&mut self, key: &str, value: &str) -> Option<()> {
        let font = &mut self.font;
        match (key, value) {
            ("style", _) => (self.look.style, self.look.cramped) = (Style::numbered(value)?, false),
            // As in LaTeX, a formula keeps the size in which it began.
            ("size", _) if self.in_math => {}
            ("size", _) => {
                let size = value.trim().trim_end_matches("pt").parse().ok();
                self.look.text_size = size.filter(|size| (0.1..=2048.0).contains(size))?;
            }
            ("ligatures", _) => self.ligatures = value == "on",
            ("boldmath", _) => self.look.bold = value == "on",
            ("alphabet", _) if !value.is_ascii() => self.alphabet = Alphabet::From(value.chars().next()?),
            ("alphabet", _) => {
                let mut plain = Self::default();
                value.split(' ').try_for_each(|word| plain.set("font", word))?;
                self.alphabet = Alphabet::Text(plain.font);
            }
            ("font", "rm") => font.family = Family::Roman,
            ("font", "sf") => font.family = Family::Sans,
            ("font", "tt") => font.family = Family::Typewriter,
            ("font", "bf" | "md") => font.bold = value == "bf",
            ("font", "em") if font.posture == Posture::Italic => font.posture = Posture::Upright,
            ("font", "it" | "em") => font.posture = Posture::Italic,
            ("font", "sl") => font.posture = Posture::Slanted,
            ("font", "sc") => font.posture = Posture::SmallCaps,
            ("font", "up") => font.posture = Posture::Upright,
            _ => return None,
        }
        Some(())
    }
}
