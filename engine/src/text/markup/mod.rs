//! Pango's markup, and the `<gradient>` and `<color>` tags that Manim adds to it.
//!
//! roxmltree reads the XML. Names of fonts and colours are handed on as they were written, since only
//! the host knows them.

mod attribute;
#[cfg(any(test, feature = "fuzz"))]
pub mod fuzz;
mod stretch;
pub mod words;

use std::collections::BTreeSet;
use std::ops::Range;

use roxmltree::{Document, Node};
pub use stretch::Stretch;

use self::attribute::Setting;
use super::Look;

/// The most characters in a source, tags open at once, and characters in an attribute's value.
const LONGEST: usize = 1_000_000;
const DEEPEST: usize = 100;
const LONGEST_VALUE: usize = 256;

/// Each tag, as the attributes that it stands for.
const TAGS: [(&str, &[(&str, &str)]); 11] = [
    ("markup", &[]),
    ("span", &[]),
    ("b", &[("weight", "bold")]),
    ("i", &[("style", "italic")]),
    ("u", &[("underline", "single")]),
    ("s", &[("strikethrough", "true")]),
    ("tt", &[("font_family", "monospace")]),
    ("big", &[("size", "larger")]),
    ("small", &[("size", "smaller")]),
    ("sub", &[("baseline_shift", "subscript"), ("font_scale", "subscript")]),
    ("sup", &[("baseline_shift", "superscript"), ("font_scale", "superscript")]),
];

/// Why some markup cannot be read, in whole sentences.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct MarkupError(pub String);

/// The characters under one of Manim's own tags, and the colours that they run through.
#[derive(Clone, Debug, PartialEq)]
pub struct Wash {
    pub characters: Range<usize>,
    pub colors: Vec<String>,
}

#[derive(Debug, Default)]
pub struct Markup {
    spans: Vec<(String, Setting)>,
    /// An inner tag's comes after those around it.
    pub washes: Vec<Wash>,
    pub warnings: BTreeSet<String>,
    length: usize,
}

impl Markup {
    /// `base` is the look of text that no tag changes.
    pub fn read(source: &str, base: &Look) -> Result<Self, MarkupError> {
        if source.chars().count() > LONGEST {
            return Err(MarkupError(format!("The markup is over the limit of {LONGEST} characters.")));
        }
        // The line break, inside the tag, keeps the columns of errors as the author has them.
        let wrapped = format!("<markup\n>{source}</markup>");
        let document = Document::parse(&wrapped).map_err(|error| unreadable(&error))?;
        let mut markup = Self::default();
        markup.add(document.root_element(), &Setting::new(base.clone()), base, 0)?;
        Ok(markup)
    }

    pub fn spans(&self) -> Vec<(&str, &Look)> {
        self.spans.iter().map(|(text, setting)| (text.as_str(), &setting.look)).collect()
    }

    /// Gives each font that a tag names the families that `find` has for it.
    pub fn resolve_fonts<E>(&mut self, mut find: impl FnMut(&str) -> Result<Vec<String>, E>) -> Result<(), E> {
        for (_, setting) in &mut self.spans {
            if let Some(font) = &setting.font {
                setting.look.families = find(font)?;
            }
        }
        Ok(())
    }

    fn add(&mut self, parent: Node, setting: &Setting, base: &Look, depth: usize) -> Result<(), MarkupError> {
        if depth > DEEPEST {
            return Err(MarkupError(format!("The markup is over the limit of {DEEPEST} nested tags.")));
        }
        for node in parent.children() {
            let tag = node.tag_name().name();
            if let Some(text) = node.text().filter(|_| node.is_text()) {
                self.length += text.chars().count();
                self.spans.push((text.into(), setting.clone()));
            } else if matches!(tag, "gradient" | "color") {
                let (index, colors) = (self.washes.len(), self.wash_colors(node)?);
                self.washes.push(Wash { characters: self.length..self.length, colors });
                self.add(node, setting, base, depth + 1)?;
                self.washes[index].characters.end = self.length;
            } else if node.is_element() {
                let inner = self.changed(setting.clone(), node, base)?;
                self.add(node, &inner, base, depth + 1)?;
            }
        }
        Ok(())
    }

    fn changed(&mut self, mut setting: Setting, node: Node, base: &Look) -> Result<Setting, MarkupError> {
        let tag = node.tag_name().name();
        let Some((_, implied)) = TAGS.iter().find(|(name, _)| *name == tag) else {
            let known = TAGS.map(|(name, _)| name).join(", ");
            return Err(MarkupError(format!("Markup has no tag <{tag}>. Choose from {known}, gradient, color.")));
        };
        let written = node.attributes().map(|attribute| (attribute.name(), attribute.value()));
        for (name, value) in implied.iter().copied().chain(written) {
            if value.chars().count() > LONGEST_VALUE {
                return Err(MarkupError(format!(
                    "In <{tag}>, {name} is over the limit of {LONGEST_VALUE} characters."
                )));
            }
            let blame = |cause| MarkupError(format!("In <{tag} {name}=\"{value}\">: {cause}"));
            if !setting.change(name, value, base).map_err(blame)? {
                self.warnings.insert(format!("The markup attribute {name} is not supported, and has no effect."));
            }
        }
        Ok(setting)
    }

    fn wash_colors(&mut self, node: Node) -> Result<Vec<String>, MarkupError> {
        let tag = node.tag_name().name();
        if node.has_attribute("offset") {
            let reason = "ligatures and underlines do not shift its letters";
            self.warnings.insert(format!("The offset of <{tag}> has no effect: {reason}."));
        }
        let names: &[&str] = if tag == "color" { &["col"] } else { &["from", "to"] };
        let colors: Vec<String> = names.iter().filter_map(|&name| node.attribute(name)).map(String::from).collect();
        let given = node.attributes().filter(|attribute| attribute.name() != "offset").count();
        if colors.len() != names.len() || given != names.len() {
            return Err(MarkupError(format!("<{tag}> takes {}, and nothing else.", names.join(" and "))));
        }
        Ok(colors)
    }
}

fn unreadable(error: &roxmltree::Error) -> MarkupError {
    let (at, text) = (error.pos(), error.to_string());
    let cause = match error {
        roxmltree::Error::UnexpectedCloseTag(open, ..) if open == "markup" => "this closes no tag".into(),
        roxmltree::Error::UnexpectedCloseTag(open, ..) => format!("<{open}> is not closed"),
        _ => text.replace(&format!(" at {at}"), ""),
    };
    let place = match at.row {
        0 | 1 => String::new(),
        2 => format!(" at line 1, column {}", at.col.saturating_sub(1)),
        row => format!(" at line {}, column {}", row - 1, at.col),
    };
    MarkupError(format!(
        "The markup cannot be read{place}: {cause}. Close every tag, and write & as &amp; and < as &lt;."
    ))
}
