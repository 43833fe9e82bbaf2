use std::sync::Arc;

use super::*;
use crate::geometry::Bounds;

/// Sets text as a host does, and returns the files that it had to supply too.
fn set_fully(spans: &[(&str, &Look)], page: &Page) -> (Layout, Vec<&'static str>) {
    let (mut fonts, mut supplied) = (Fonts::default(), Vec::new());
    loop {
        let layout = set(&mut fonts, spans, page);
        if layout.wanted.is_empty() {
            return (layout, supplied);
        }
        for file in layout.wanted {
            let bytes = std::fs::read(format!("{}/../fonts/{file}", env!("CARGO_MANIFEST_DIR"))).unwrap();
            fonts.supply(file, bytes.leak()).unwrap();
            supplied.push(file);
        }
    }
}

fn plain(text: &str) -> Layout {
    set_fully(&[(text, &Look::default())], &Page::default()).0
}

fn bounds(glyph: &Glyph) -> Bounds {
    glyph.figure.loose_bounds()
}

#[test]
fn the_players_face_needs_no_file_and_agrees_with_the_full_one() {
    let text = "AVé 0:12 × 2…";
    let small = line(&mut Fonts::for_player(), text, &Look::default());
    assert!(small.wanted.is_empty() && small.missing.is_empty());
    let figures = |layout: Layout| layout.glyphs.into_iter().map(|glyph| glyph.figure).collect::<Vec<_>>();
    assert_eq!(figures(small), figures(plain(text)));
    assert!((line(&mut Fonts::for_player(), "iW", &Look::player_mono()).width - 1.2).abs() < 1e-9);
}

#[test]
fn a_glyph_is_one_shape_wherever_it_stands() {
    let layout = plain("l l");
    assert!(Arc::ptr_eq(&layout.glyphs[0].figure.base.shape, &layout.glyphs[1].figure.base.shape));
    assert!((layout.width - (0.258 + 0.260 + 0.258)).abs() < 1e-9);
}

#[test]
fn each_script_wants_only_its_own_file() {
    for (text, file) in [
        ("مثلث", "NotoSansArabic-Regular.ttf"),
        ("משולש", "NotoSansHebrew-Regular.ttf"),
        ("ไทย", "NotoSansThai-Regular.ttf"),
        ("日本へ", "NotoSansCJK-Everyday.otf"),
        ("한글", "NotoSansCJK-Hangul.otf"),
        ("👍", "NotoEmoji-Regular.ttf"),
    ] {
        let (layout, supplied) = set_fully(&[(text, &Look::default())], &Page::default());
        assert_eq!((supplied, layout.missing.len()), (vec![file], 0), "{text}");
    }
}

#[test]
fn a_file_that_cannot_be_had_is_not_wanted_again() {
    let mut fonts = Fonts::for_player();
    let file = line(&mut fonts, "ש", &Look::default()).wanted.pop_first().unwrap();
    assert!(fonts.supply(file, &[]).is_err());
    assert!(!line(&mut fonts, "ש", &Look::default()).wanted.contains(file));
}

#[test]
fn mixed_directions_keep_reading_order() {
    let x: Vec<f64> = plain("ab אב cd").glyphs.iter().map(|glyph| bounds(glyph).center().x).collect();
    assert!([x[0], x[1], x[3], x[2], x[4], x[5]].is_sorted());
}

#[test]
fn arabic_joins_across_a_change_of_look() {
    let (look, risen) = (Look::default(), Look { rise: 0.1, ..Look::default() });
    let split = set_fully(&[("مث", &look), ("لث", &risen)], &Page::default()).0;
    let keys = |layout: &Layout| layout.glyphs.iter().map(|glyph| glyph.figure.base.shape.key()).collect::<Vec<_>>();
    assert_eq!(keys(&split), keys(&plain("مثلث")));
    assert_ne!(keys(&split)[0], keys(&plain("م"))[0]);
}

#[test]
fn every_character_has_one_letter_whatever_the_glyphs() {
    let alphabet: Vec<char> = "fi e\u{301}لاَक्षिน้ำ👩\u{200d}🚀\u{fe0f}\n\r\t\u{202e}\u{0}\u{10ffff}".chars().collect();
    let mut random = fastrand::Rng::with_seed(3);
    let lines = (0..200).map(|_| (0..random.usize(..12)).map(|_| alphabet[random.usize(..alphabet.len())]).collect());
    let text = lines.collect::<Vec<String>>().join("\n");
    let layout = set_fully(&[(&text, &Look::default())], &Page { width: Some(2.0), ..Page::default() }).0;
    assert_eq!(layout.letters(true).len(), text.chars().count());
    let inked = |figures: Vec<crate::geometry::Figure>| {
        figures.iter().map(|f| f.points().len()).filter(|&n| n > 4).sum::<usize>()
    };
    let letters = layout.letters(false).into_iter().map(|letter| letter.figure).collect();
    let glyphs = layout.glyphs.iter().filter(|glyph| !layout.characters[glyph.character].is_whitespace());
    assert_eq!(inked(letters), inked(glyphs.map(|glyph| glyph.figure.clone()).collect()));
}

#[test]
fn a_character_that_no_font_has_is_named_and_boxed() {
    let layout = plain("a\u{13000}");
    assert_eq!((layout.glyphs.len(), Vec::from_iter(layout.missing)), (2, vec!['\u{13000}']));
}

#[test]
fn a_face_with_no_bold_is_thickened_whichever_way_it_winds() {
    for text in ["一", "∎"] {
        let bold = set_fully(&[(text, &Look { weight: 700, ..Look::default() })], &Page::default()).0;
        let growth = bounds(&bold.glyphs[0]).size() - bounds(&plain(text).glyphs[0]).size();
        assert!((growth.y - outline::EMBOLDENING).abs() < 1e-3, "{text} grew by {growth}");
    }
}

#[test]
fn justified_lines_fill_the_page_but_the_last() {
    let page = Page { width: Some(2.0), justify: true, ..Page::default() };
    let layout = set_fully(&[("ll ll ll l", &Look::default())], &page).0;
    assert_eq!(layout.lines.iter().map(|line| line.characters.clone()).collect::<Vec<_>>(), [0..5, 6..10]);
    assert!((layout.extents[4].clone().unwrap().end - 2.0).abs() < 1e-9);
    assert!((layout.extents[9].clone().unwrap().end - 1.034).abs() < 1e-9);
    assert!((layout.lines[1].baseline + 1.362).abs() < 1e-9);
}
