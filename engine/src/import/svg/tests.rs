use super::*;
use crate::geometry::cubic;
use crate::paint::{Color, Paint};

fn drawing(body: &str) -> Drawing {
    let file =
        format!(r#"<svg xmlns="http://www.w3.org/2000/svg" width="4cm" height="4cm" viewBox="0 0 8 8">{body}</svg>"#);
    read(&file, &[]).unwrap()
}

fn area(body: &str) -> f64 {
    curves::region(&drawing(body).parts[0].0.points()).area().abs()
}

#[test]
fn a_close_returns_to_its_own_subpath() {
    assert_eq!(area(r#"<path d="M0 0 H8 V8 H0 V0 M2 2 V6 H6 V2 Z"/>"#), 48.0);
}

#[test]
fn an_even_odd_hole_is_a_hole_whichever_way_it_winds() {
    assert_eq!(area(r#"<path fill-rule="evenodd" d="M0 0 H8 V8 H0 Z M2 2 H6 V6 H2 Z"/>"#), 48.0);
    assert_eq!(area(r#"<path fill-rule="evenodd" d="M0 0 H8 V8 H0 Z M2 2 V6 H6 V2 Z"/>"#), 48.0);
}

#[test]
fn clips_cut_fills_and_strokes() {
    let clipped = |shape| {
        format!(r#"<clipPath id="c"><rect width="2" height="3"/></clipPath><g clip-path="url(#c)">{shape}</g>"#)
    };
    assert!((area(&clipped(r#"<rect x="1" y="1" width="5" height="5"/>"#)) - 2.0).abs() < 1e-6);
    let line = drawing(&clipped(r#"<path d="M-4 0 H7" fill="none" stroke="red"/>"#)).parts[0].0.points();
    assert!(line[0].x.abs() < 1e-3 && (line[3].x - 2.0).abs() < 1e-3 && line.len() == 4);
}

#[test]
fn dashes_become_subpaths() {
    let dashed = drawing(r#"<path d="M0 0 H8" fill="none" stroke="red" stroke-dasharray="2 1"/>"#);
    assert_eq!(cubic::subpaths(&dashed.parts[0].0.points()).count(), 3);
}

#[test]
fn groups_pass_on_transform_opacity_and_name() {
    let Drawing { parts, named, .. } = drawing(
        r##"<defs><path id="p" d="M0 0 L1 1"/></defs>
        <g id="g" opacity=".5" transform="scale(2)" stroke="#f00"><use href="#p" x="1"/><use href="#p"/></g>"##,
    );
    assert_eq!(parts[0].0.points()[3], DVec3::new(4.0, -2.0, 0.0));
    assert_eq!(parts[0].0.base.shape.key(), parts[1].0.base.shape.key());
    assert_eq!(
        (&parts[0].1.stroke.paint, parts[0].1.stroke.width),
        (&Paint::Solid(Color::new(1.0, 0.0, 0.0, 0.5)), 2.0)
    );
    assert_eq!(named, [("g".into(), 0..2)]);
}

#[test]
fn a_gradient_runs_the_way_the_file_says() {
    let Drawing { parts, .. } = drawing(
        r##"<linearGradient id="g" x2="0" y2="1"><stop offset=".5" stop-color="#fff"/><stop offset="1"/></linearGradient>
        <rect width="8" height="2" fill="url(#g)"/>"##,
    );
    assert!(parts[0].1.gradient_direction.abs_diff_eq(DVec3::NEG_Y, 1e-9));
    let reds = [0, 8, 12, 16].map(|index| (parts[0].1.fill.stops()[index].rgb.x * 100.0).round());
    assert_eq!(reds, [100.0, 100.0, 50.0, 0.0]);
}

#[test]
fn what_is_left_out_is_named() {
    let drawing = drawing(r#"<text>a</text><image href="beside.svg" width="1" height="1"/>"#);
    assert_eq!((drawing.parts.len(), drawing.lost.len()), (0, 2));
}

#[test]
fn defaults_yield_to_the_file() {
    let defaults = [("fill".into(), "#fff".into())];
    let fill = |file: &str| read(file, &defaults).unwrap().parts[0].1.fill.stops()[0];
    assert_eq!(fill("\u{feff}<svg><circle r='1'/></svg>"), Color::WHITE);
    assert_eq!(fill("<svg fill='black'><circle r='1'/></svg>"), Color::BLACK);
}

#[test]
fn what_is_not_an_svg_is_refused() {
    assert!(matches!(read("<html/>", &[]), Err(SvgError::NotSvg(_))));
    assert!(matches!(read("<svg><g></svg>", &[]), Err(SvgError::Xml(_))));
}

#[test]
fn a_small_file_cannot_ask_for_much() {
    let refusal = |body: &str| read(&format!("<svg>{body}</svg>"), &[]).unwrap_err();
    assert!(matches!(refusal(&("<g>".repeat(100_000) + &"</g>".repeat(100_000))), SvgError::TooDeep));
    let chain = |link: &dyn Fn(u32) -> String, count| (0..count).rev().map(link).collect::<String>();
    let clip = |at| format!("<clipPath id='c{at}' clip-path='url(#c{})'/>", at + 1);
    assert!(matches!(refusal(&chain(&clip, 300)), SvgError::TooDeep));
    let twice = |at| format!("<g id='g{at}'><use href='#g{0}'/><use href='#g{0}'/></g>", at + 1);
    assert!(matches!(refusal(&chain(&twice, 40)), SvgError::TooMany));
    let marked =
        |at| format!("<marker id='m{at}'><path d='M0 0h1v1h1v1' style='marker-mid:url(#m{})'/></marker>", at + 1);
    assert!(matches!(refusal(&chain(&marked, 40)), SvgError::TooMany));
    let long = format!("<path id='p' d='M0 0{}'/>", "h1v1".repeat(25_000));
    assert!(matches!(refusal(&(long + &"<use href='#p'/>".repeat(1000))), SvgError::TooLong));
    let entity = format!("<!DOCTYPE svg [<!ENTITY e '{}'>]><svg>{}</svg>", "e".repeat(100_000), "&e;".repeat(1000));
    assert!(matches!(read(&entity, &[]), Err(SvgError::TooLong)));
}

#[test]
fn markers_count_however_they_are_set() {
    let path = format!("<path id='p' class='c' d='M0 0{}'/>", "h1v1".repeat(500));
    let marker = format!("<marker id='m'>{}</marker>", "<circle r='1'/>".repeat(1000));
    for setting in [
        format!("<style>g > .c {{ marker: url( '#m' ) }}</style><g>{path}</g>"),
        format!("<g style='/* ; */ marker-mid: url(\"#m\")'>{path}</g>"),
        format!("<defs>{path}</defs><use marker-mid='url(#m)' href='#p'/>"),
        format!("<g marker-mid='url(#m)'><marker id='n'>{path}</marker></g><path d='M0 0h1' marker-end='url(#n)'/>"),
    ] {
        assert!(matches!(read(&format!("<svg>{marker}{setting}</svg>"), &[]), Err(SvgError::TooMany)), "{setting:.50}");
    }
    assert_eq!(drawing(&format!("<style>.other {{ marker: url(#m) }}</style>{marker}{path}")).parts.len(), 1);
}

#[test]
fn an_element_that_uses_itself_is_drawn_once() {
    assert_eq!(drawing(r##"<g id="g"><circle r="1"/><use href="#g"/></g>"##).parts.len(), 1);
}
