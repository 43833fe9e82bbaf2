//! What each attribute does to the text under its tag.

use std::sync::Arc;

use super::words::{self, SLANTS, STRETCHES, WEIGHTS, find, meaning};
use crate::text::{Look, Rule};

/// Scene units for each of Pango's points of font size, and for each of its 1024ths of rise or spacing.
const POINT: f64 = 1.0 / 15.0;
const STEP: f64 = 0.05 / 1024.0;
/// The largest size, rise or spacing, in scene units.
const LARGEST: f64 = 1e6;
const MOST_FEATURES: usize = 64;

/// In steps of a fifth from the text's own size.
const SIZES: &[(&str, f64)] = &[
    ("xxsmall", -3.),
    ("xsmall", -2.),
    ("small", -1.),
    ("medium", 0.),
    ("large", 1.),
    ("xlarge", 2.),
    ("xxlarge", 3.),
];
const SCALES: &[(&str, f64)] = &[("none", 1.0), ("superscript", 0.6), ("subscript", 0.6), ("smallcaps", 0.8)];
const RISES: &[(&str, f64)] = &[("none", 0.0), ("superscript", 0.35), ("subscript", -0.075)];
const VARIANTS: &[(&str, &str)] = &[("normal", ""), ("smallcaps", "smcp"), ("allsmallcaps", "smcp,c2sc")];
const SWITCH: &[(&str, bool)] = &[("true", true), ("false", false), ("single", true), ("none", false)];
const UNDERLINES: &[(&str, Option<Rule>)] = &[
    ("none", None),
    ("single", Some(Rule::Underline)),
    ("double", Some(Rule::DoubleUnderline)),
    ("low", Some(Rule::LowUnderline)),
    ("error", Some(Rule::WavyUnderline)),
];

/// A colour as it was written, if it was.
pub type ColorName = Option<Arc<str>>;

/// A line under, over or through the text.
#[derive(Clone, Debug, Default)]
pub struct Line {
    pub rule: Option<Rule>,
    pub color: ColorName,
}

/// How a span is set and painted.
#[derive(Clone, Debug, Default)]
pub struct Setting {
    pub look: Look,
    /// The font that a tag has named.
    pub font: Option<Arc<str>>,
    pub color: ColorName,
    pub alpha: Option<f64>,
    pub background: ColorName,
    pub background_alpha: Option<f64>,
    /// Under, over and through.
    pub lines: [Line; 3],
}

impl Setting {
    pub fn new(look: Look) -> Self {
        Self { look, ..Self::default() }
    }

    /// Gives `false` for an attribute that Pango has and we do not.
    pub fn change(&mut self, name: &str, value: &str, base: &Look) -> Result<bool, String> {
        let (look, [under, over, through]) = (&mut self.look, &mut self.lines);
        let switch = |rule| meaning(value, SWITCH, &format!("value for {name}")).map(|on| on.then_some(rule));
        match name.replace('-', "_").as_str() {
            "font" | "font_desc" => self.describe(value)?,
            "font_family" | "face" => self.font = Some(value.into()),
            "size" | "font_size" => look.size = size(value, look.size, base.size)?,
            "style" | "font_style" => look.italic = words::is_italic(value)?,
            "weight" | "font_weight" => look.weight = words::weight(value)?,
            "stretch" | "font_stretch" => look.stretch = meaning(value, STRETCHES, "font stretch")?,
            "variant" | "font_variant" => add_features(look, meaning(value, VARIANTS, "font variant")?)?,
            "font_features" => add_features(look, value)?,
            "font_scale" => look.size *= meaning(value, SCALES, "font scale")?,
            "baseline_shift" => {
                look.rise += match find(value, RISES) {
                    Some(ems) => ems * look.size,
                    None => steps(value)? * STEP,
                }
            }
            "rise" => look.rise = steps(value)? * STEP,
            "letter_spacing" => look.letter_spacing = steps(value)? * STEP,
            "lang" => look.language = Some(language(value)?),
            "color" | "fgcolor" | "foreground" => self.color = Some(value.into()),
            "alpha" | "fgalpha" => self.alpha = Some(opacity(value)?),
            "background" | "bgcolor" => self.background = Some(value.into()),
            "background_alpha" | "bgalpha" => self.background_alpha = Some(opacity(value)?),
            "underline" => under.rule = meaning(value, UNDERLINES, "kind of underline")?,
            "overline" => over.rule = switch(Rule::Overline)?,
            "strikethrough" => through.rule = switch(Rule::Strikethrough)?,
            "underline_color" => under.color = Some(value.into()),
            "overline_color" => over.color = Some(value.into()),
            "strikethrough_color" => through.color = Some(value.into()),
            "allow_breaks" | "fallback" | "gravity" | "gravity_hint" | "insert_hyphens" | "line_height" | "segment"
            | "show" | "text_transform" => return Ok(false),
            _ => return Err("there is no such attribute.".into()),
        }
        let Look { size, rise, letter_spacing, .. } = self.look;
        if size < 0.0 {
            return Err("a size cannot be below zero.".into());
        }
        let fits = [size, rise, letter_spacing].iter().all(|length| length.abs() <= LARGEST);
        if fits { Ok(true) } else { Err(format!("this is over the limit of {LARGEST} units.")) }
    }

    /// Reads a description such as "Serif Bold Italic 12", from its end.
    fn describe(&mut self, description: &str) -> Result<(), String> {
        let mut words: Vec<&str> = description.split_whitespace().collect();
        let is_size = |word: &mut &str| {
            let digits = word.strip_suffix("px").unwrap_or(word);
            !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.')
        };
        if let Some(size) = words.pop_if(is_size) {
            self.look.size =
                POINT * size.strip_suffix("px").map_or_else(|| number(size), |px| Ok(0.75 * number(px)?))?;
        }
        while let Some(word) = words.last() {
            match (find(word, WEIGHTS), find(word, SLANTS), find(word, STRETCHES)) {
                (Some(weight), ..) => self.look.weight = weight,
                (_, Some(italic), _) => self.look.italic = italic,
                (.., Some(stretch)) => self.look.stretch = stretch,
                _ => {
                    self.font = Some(words.join(" ").into());
                    break;
                }
            }
            words.pop();
        }
        Ok(())
    }
}

fn number(written: &str) -> Result<f64, String> {
    let number = written.trim().parse().ok().filter(|number: &f64| number.is_finite());
    number.ok_or_else(|| format!("'{written}' is not a number."))
}

/// In 1024ths of a point.
fn steps(length: &str) -> Result<f64, String> {
    length.strip_suffix("pt").map_or_else(|| number(length), |points| Ok(1024.0 * number(points)?))
}

fn opacity(written: &str) -> Result<f64, String> {
    let (amount, whole) = written.strip_suffix('%').map_or((written, 65535.0), |percent| (percent, 100.0));
    let share = Some(number(amount)? / whole).filter(|share| (0.0..=1.0).contains(share));
    share.ok_or_else(|| "an opacity is from 0 to 65535, or from 0% to 100%.".into())
}

fn size(written: &str, present: f64, base: f64) -> Result<f64, String> {
    Ok(match (written, find(written, SIZES), written.strip_suffix('%')) {
        ("larger", ..) => present * 1.2,
        ("smaller", ..) => present / 1.2,
        (_, Some(step), _) => base * libm::pow(1.2, step),
        (.., Some(percent)) => present * number(percent)? / 100.0,
        _ => steps(written)? / 1024.0 * POINT,
    })
}

fn language(tag: &str) -> Result<String, String> {
    let is_tag = tag.bytes().all(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'_'));
    is_tag.then(|| tag.into()).ok_or_else(|| format!("'{tag}' is not a language's tag, such as 'pt-BR'."))
}

fn add_features(look: &mut Look, list: &str) -> Result<(), String> {
    for name in list.split(',').map(str::trim).filter(|name| !name.is_empty()) {
        // Ranges of characters are HarfBuzz's addition, and a span already says where a feature holds.
        let feature = Some(name).filter(|name| !name.contains('[')).and_then(|name| name.parse().ok());
        look.features.push(feature.ok_or_else(|| format!("'{name}' is not a font feature, such as 'smcp=1'."))?);
    }
    let fits = look.features.len() <= MOST_FEATURES;
    if fits { Ok(()) } else { Err(format!("this is over the limit of {MOST_FEATURES} font features.")) }
}
