use glam::{DVec2, UVec2};

use super::harness::*;
use crate::frame::{Camera, Look};
use crate::paint::{Color, Image, Paint, Resampling, Style, Texture};

const ALL: [Resampling; 3] = [Resampling::Nearest, Resampling::Linear, Resampling::Cubic];

/// An opaque image with these levels of red.
fn reds(width: u32, height: u32, red: impl Fn(u32, u32) -> u8, resampling: Resampling) -> Texture {
    let bytes: Vec<_> = (0..width * height).flat_map(|i| [red(i % width, i / width), 0, 0, 255]).collect();
    Texture::Image(Image::new(width, height, bytes).unwrap(), resampling)
}

fn upright([left, top]: [f64; 2], [right, bottom]: [f64; 2], texture: Texture) -> Look {
    picture([[left, top], [right, top], [left, bottom], [right, bottom]], texture)
}

#[test]
fn an_image_at_its_own_size_is_copied() {
    let red = |x: u32, y: u32| (x * 37 + y * 101) as u8;
    for resampling in ALL {
        for shot in shots(&frame([upright([10.0, 20.0], [50.0, 50.0], reds(40, 30, red, resampling))])) {
            (0..1200).for_each(|i| shot.assert_at(10 + i % 40, 20 + i / 40, [red(i % 40, i / 40), 0, 0, 255], 0));
        }
    }
}

#[test]
fn each_resampling_has_its_own_curve() {
    // Pixel 42 is a quarter of the way from the second texel's centre to the third's.
    for (resampling, red) in ALL.into_iter().zip([0, 50, 59]) {
        let texture = reds(4, 1, |x, _| if x == 2 { 200 } else { 0 }, resampling);
        for shot in shots(&frame([upright([7.5, 10.0], [87.5, 60.0], texture)])) {
            shot.assert_at(42, 30, [red, 0, 0, 255], 0);
        }
    }
}

#[test]
fn a_shrunken_image_is_averaged() {
    for resampling in ALL {
        let texture = reds(1000, 301, |x, y| if (x + y) % 2 == 0 { 0 } else { 200 }, resampling);
        for shot in shots(&frame([upright([10.0, 10.0], [47.0, 70.0], texture)])) {
            (0..37 * 60).for_each(|i| shot.assert_at(10 + i % 37, 10 + i / 37, [100, 0, 0, 255], 1));
        }
    }
}

#[test]
fn a_clear_texel_lends_no_colour_and_the_fill_multiplies() {
    let image = Image::new(2, 1, [255, 0, 0, 255, 0, 255, 0, 0]).unwrap();
    let mut look = upright([10.5, 10.0], [90.5, 60.0], Texture::Image(image, Resampling::Linear));
    look.style = Style { fill: Paint::Solid(Color::WHITE.with_alpha(0.25)), ..Style::default() }.into();
    for shot in shots(&frame([filled(rectangle([0.0, 0.0], [101.0, 75.0]), BLUE), look])) {
        shot.assert_at(15, 30, [64, 0, 191, 255], 0);
        shot.assert_at(50, 30, [32, 0, 223, 255], 0);
        shot.assert_at(85, 30, [0, 0, 255, 255], 0);
    }
}

#[test]
fn a_picture_follows_its_corners_in_perspective() {
    let texture = reds(2, 2, |x, y| (60 + 120 * y + 60 * x) as u8, Resampling::Nearest);
    // The diagonals, and so the texels, meet at (50, 25).
    for shot in shots(&frame([picture([[40.0, 10.0], [60.0, 10.0], [20.0, 70.0], [80.0, 70.0]], texture)])) {
        for (x, y, red) in [(47, 22, 60), (52, 22, 120), (47, 27, 180), (52, 27, 240), (30, 15, 0)] {
            shot.assert_at(x, y, [red, 0, 0, 255], 0);
        }
    }
}

#[test]
fn an_inset_shows_its_camera_sharply_but_not_itself() {
    let display = upright([50.25, 10.25], [90.25, 50.25], Texture::Inset(0));
    let mut frame = frame([filled(rectangle([10.0, 10.0], [12.0, 12.0]), RED), display]);
    frame.insets.push(Camera { center: point([11.0, 11.0]), size: DVec2::splat(4.0), background: BLUE, lens: None });
    for shot in shots(&frame) {
        shot.assert_area(4.0 + 400.0, 0.1);
        for (x, pixel) in [(59, [0, 0, 255, 255]), (60, [191, 0, 64, 255]), (61, [255, 0, 0, 255])] {
            shot.assert_at(x, 30, pixel, 0);
        }
    }
    frame.insets[0].center = point([70.0, 30.0]);
    shots(&frame).iter().for_each(|shot| shot.assert_area(4.0, 0.0));
}

#[test]
fn a_turned_inset_turns_what_it_shows() {
    let display = picture([[90.0, 10.0], [90.0, 50.0], [50.0, 10.0], [50.0, 50.0]], Texture::Inset(0));
    let mut frame = frame([filled(rectangle([9.0, 9.0], [11.0, 11.0]), RED), display]);
    frame.insets.push(Camera { center: point([11.0, 11.0]), size: DVec2::splat(4.0), background: BLUE, lens: None });
    for shot in shots_within(&frame, UVec2::new(202, 150), 0.001) {
        shot.assert_at(160, 40, [255, 0, 0, 255], 0);
        shot.assert_at(120, 40, [0, 0, 255, 255], 0);
    }
}
