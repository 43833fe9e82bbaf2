//! Pango's words for the kinds of a font. Case and hyphens make no difference.

type Words<T> = [(&'static str, T)];

pub(super) const WEIGHTS: &Words<u16> = &[
    ("thin", 100),
    ("ultralight", 200),
    ("extralight", 200),
    ("light", 300),
    ("semilight", 350),
    ("book", 380),
    ("normal", 400),
    ("regular", 400),
    ("medium", 500),
    ("semibold", 600),
    ("bold", 700),
    ("ultrabold", 800),
    ("extrabold", 800),
    ("heavy", 900),
    ("black", 900),
    ("ultraheavy", 1000),
];
pub(super) const SLANTS: &Words<bool> = &[("normal", false), ("italic", true), ("oblique", true)];
pub(super) const STRETCHES: &Words<u16> = &[
    ("ultracondensed", 50),
    ("extracondensed", 62),
    ("condensed", 75),
    ("semicondensed", 87),
    ("normal", 100),
    ("semiexpanded", 112),
    ("expanded", 125),
    ("extraexpanded", 150),
    ("ultraexpanded", 200),
];

pub(super) fn find<T: Copy>(word: &str, words: &Words<T>) -> Option<T> {
    let word = word.to_ascii_lowercase().replace('-', "");
    words.iter().find(|(known, _)| *known == word).map(|&(_, meaning)| meaning)
}

pub(super) fn meaning<T: Copy>(word: &str, words: &Words<T>, what: &str) -> Result<T, String> {
    find(word, words).ok_or_else(|| {
        let known: Vec<&str> = words.iter().map(|&(known, _)| known).collect();
        format!("'{word}' is not a {what}. Choose from {}.", known.join(", "))
    })
}

/// A word, or a number up to 1000.
pub fn weight(word: &str) -> Result<u16, String> {
    word.parse().map(|weight: u16| weight.min(1000)).or_else(|_| meaning(word, WEIGHTS, "font weight"))
}

pub fn is_italic(slant: &str) -> Result<bool, String> {
    meaning(slant, SLANTS, "font slant")
}
