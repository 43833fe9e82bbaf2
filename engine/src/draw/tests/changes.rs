use glam::{DAffine3, DVec2, DVec3, UVec2};

use super::harness::*;
use crate::draw::{BLOCK, Choice, Error, Layer, Rect, Renderer};
use crate::frame::{Camera, Frame, Object};
use crate::paint::{Color, Texture};

#[test]
fn a_frame_redrawn_in_part_equals_one_drawn_whole() {
    for (choice, mut renderer) in [Choice::Cpu, Choice::Gpu].into_iter().zip(renderers()) {
        let (mut random, mut frame, mut size) = (fastrand::Rng::with_seed(3), any_frame(3, 12), SIZE * 2);
        frame.insets.push(Camera {
            center: point([30.0, 30.0]),
            size: DVec2::splat(30.0),
            background: BLUE,
            lens: None,
        });
        let display = picture([[70.5, 5.0], [95.0, 5.0], [70.5, 30.0], [95.0, 30.0]], Texture::Inset(0));
        frame.objects.push(Object { id: 99, look: display });
        let mut before = Shot::of(&mut renderer, &frame, size);
        for id in 100..160 {
            let (one, other) = (random.usize(..frame.objects.len()), random.usize(..frame.objects.len()));
            match random.u8(..12) {
                0 | 1 => frame.objects.insert(one, Object { id, look: any_look(&mut random) }),
                2 => drop(frame.objects.remove(one)),
                3 | 4 => frame.objects.swap(one, other),
                5 => frame.objects[one].id = frame.objects[other].id,
                6 => frame.camera.center.x += 0.7,
                7 => frame.camera.background = Color::new(random.f64(), 0.2, 0.2, random.f64()),
                8 => size += 1,
                _ => frame.objects[one].look.figure.transform(&DAffine3::from_translation(DVec3::new(3.3, -1.1, 0.0))),
            }
            let damage = renderer.draw(&frame, size).unwrap().clone();
            let after = Shot::of(&mut renderer, &frame, size);
            assert!(
                after.pixels == Shot::of(&mut Renderer::new(choice).unwrap(), &frame, size).pixels,
                "{choice:?} {id}"
            );
            for (x, y) in (0..size.y).flat_map(|y| (0..size.x).map(move |x| (x, y))) {
                let damaged = damage.blocks()[(y / BLOCK) as usize * damage.columns() + (x / BLOCK) as usize];
                assert!(damaged || after.at(x, y) == before.at(x, y), "{choice:?} {id}");
            }
            before = after;
        }
    }
}

#[test]
fn only_footprints_are_damaged() {
    let square = |x: f64, y: f64, color| filled(rectangle([x, y], [x + 8.0, y + 8.0]), color);
    for mut renderer in renderers() {
        let mut damaged = |frame: &Frame| renderer.draw(frame, SIZE).unwrap().count();
        let mut frame =
            frame([square(2.0, 2.0, RED), square(36.0, 36.0, RED), square(68.0, 4.0, RED), square(6.0, 6.0, BLUE)]);
        assert_eq!(damaged(&frame), 7 * 5);
        assert_eq!(damaged(&frame), 0);
        frame.objects.rotate_right(1);
        assert_eq!(damaged(&frame), 1);
        frame.objects[2].look = square(52.0, 52.0, RED);
        assert_eq!(damaged(&frame), 2);
        frame.objects.remove(1);
        assert_eq!(damaged(&frame), 1);
        frame.objects.insert(0, Object { id: 9, look: square(28.0, 20.0, RED) });
        assert_eq!(damaged(&frame), 2);
    }
}

#[test]
fn a_path_that_grows_is_redrawn_only_at_its_end() {
    let corner = |step: i32| [if step % 2 == 0 { 4.0 } else { 12.0 }, 2.0 + 0.7 * f64::from(step)];
    let zigzag = |steps| frame([path(polyline(&(0..steps).map(corner).collect::<Vec<_>>()), pen(0.5, RED))]);
    for (choice, mut renderer) in [Choice::Cpu, Choice::Gpu].into_iter().zip(renderers()) {
        renderer.draw(&zigzag(96), SIZE).unwrap();
        for (steps, blocks) in [(97, 1), (100, 1), (75, 2)] {
            assert_eq!(renderer.draw(&zigzag(steps), SIZE).unwrap().count(), blocks);
            let whole = Shot::of(&mut Renderer::new(choice).unwrap(), &zigzag(steps), SIZE);
            assert!(Shot::of(&mut renderer, &zigzag(steps), SIZE).pixels == whole.pixels);
        }
    }
}

#[test]
fn layers_are_cut_to_their_areas_and_laid_in_order() {
    let mut film = frame([filled(rectangle([-50.0, 0.0], [50.5, 200.0]), RED)]);
    film.camera.background = BLUE;
    let mut face = frame([filled(rectangle([0.0, 30.0], [101.0, 40.0]), Color::BLACK.with_alpha(0.5))]);
    face.camera.background = Color::CLEAR;
    let area = Rect { min: UVec2::new(10, 5), max: UVec2::new(90, 500) };
    let layers = [Layer { frame: &film, area }, Layer { frame: &face, area: Rect::of_size(SIZE) }];
    for mut renderer in renderers() {
        let mut row = |layers: &[Layer]| {
            renderer.draw_layers(layers, SIZE).unwrap();
            [9, 10, 49, 50, 89, 90].map(|x| renderer.pixels().unwrap().as_chunks::<4>().0[35 * 101 + x])
        };
        let (shade, red, blue) = ([0, 0, 0, 128], [127, 0, 0, 255], [0, 0, 127, 255]);
        assert_eq!(row(&layers), [shade, red, red, blue, blue, shade]);
        assert_eq!(row(&layers[..1])[..2], [[0; 4], [255, 0, 0, 255]]);
        assert_eq!(row(&[]), [[0; 4]; 6]);
    }
}

#[test]
fn a_camera_that_sees_nothing_shows_its_background() {
    for size in [0.0, f64::NAN, f64::INFINITY] {
        let mut frame = any_frame(4, 10);
        frame.camera.size = DVec2::splat(size);
        shots(&frame).iter().for_each(|shot| shot.assert_area(0.0, 0.0));
    }
}

#[test]
fn the_largest_sides_are_drawn_and_larger_refused() {
    let frame = frame([filled(rectangle([-1.0, -1.0], [102.0, 76.0]), RED)]);
    for size in [UVec2::new(8192, 1), UVec2::new(1, 8192)] {
        shots_within(&frame, size, 0.0).iter().for_each(|shot| shot.assert_area(8192.0, 0.0));
    }
    for size in [UVec2::new(0, 10), UVec2::new(10, 8193)] {
        assert_eq!(Renderer::cpu().draw(&frame, size), Err(Error::Size(size)));
    }
}
