//! What the fuzzer and the seeded test both ask of some markup.

use std::cell::RefCell;

use super::Markup;
use crate::text::{self, Fonts, Look, Page};

thread_local!(static FONTS: RefCell<Fonts> = RefCell::new(Fonts::for_player()));

/// Reads any text as markup and sets it, with its rules, in the faces that need no file. Says whether it was accepted.
///
/// # Panics
/// If a character has no letter, a range lies outside the text, or a point is not finite.
pub fn set(source: &str) -> bool {
    let Ok(mut markup) = Markup::read(source, &Look::default()) else { return false };
    let Ok(()) = markup.resolve_fonts(|font| Ok::<_, std::convert::Infallible>(vec![font.into()]));
    let page = Page { width: Some(12.0), justify: source.len().is_multiple_of(2), ..Page::default() };
    let layout = FONTS.with_borrow_mut(|fonts| text::set(fonts, &markup.spans(), &page));
    let mut figures: Vec<_> = layout.letters(true).into_iter().map(|letter| letter.figure).collect();
    assert_eq!(figures.len(), markup.length);
    assert!(markup.washes.iter().all(|wash| wash.characters.end <= markup.length));
    for stretch in markup.stretches() {
        assert!(stretch.characters.end <= markup.length);
        figures.extend(stretch.rule.into_iter().flat_map(|rule| layout.rule(stretch.characters.clone(), rule)));
    }
    assert!(figures.iter().all(|figure| figure.loose_bounds().size().is_finite()));
    true
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn mutated_markup_is_set_or_refused() {
        let seeds: Vec<&str> = include_str!("../../../fuzz/markup.txt").lines().collect();
        assert!(seeds.iter().all(|seed| set(seed)));
        let pieces: Vec<&str> = "<|>|&|'|-|0|1e30|%|\n|\t|\u{301}|א|<b>|</b>|&#0;|<!--".split('|').collect();
        let (mut random, mut accepted) = (fastrand::Rng::with_seed(6), 0);
        for _ in 0..5000 {
            let mut source = seeds[random.usize(..seeds.len())].to_owned();
            for _ in 0..random.usize(1..3) {
                let start = source.floor_char_boundary(random.usize(..=source.len()));
                let end = source.floor_char_boundary(start + random.usize(..2));
                let piece = if random.u8(..4) == 0 { &seeds } else { &pieces };
                source.replace_range(start..end, piece[random.usize(..piece.len())]);
            }
            accepted += usize::from(set(&source));
        }
        assert!((200..4800).contains(&accepted), "{accepted}");
    }

    #[test]
    fn what_is_over_a_limit_is_refused_by_name() {
        for (source, limit) in [
            ("x".repeat(1_000_001), "1000000 characters"),
            ("<b>".repeat(50_000) + &"</b>".repeat(50_000), "100 nested tags"),
            (format!("<span lang='{}'/>", "x".repeat(300)), "256 characters"),
            ("<span size='1e6%'>".repeat(2) + &"</span>".repeat(2), "1000000 units"),
            ("<span font_features='smcp'>".repeat(65) + &"</span>".repeat(65), "64 font features"),
        ] {
            assert!(Markup::read(&source, &Look::default()).unwrap_err().0.contains(limit), "{limit}");
        }
    }
}
