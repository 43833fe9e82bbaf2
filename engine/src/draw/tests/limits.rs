//! Geometry that no sane scene has.

use glam::{DVec2, UVec2};

use super::harness::*;
use crate::draw::{Error, Renderer};
use crate::frame::{Frame, Look};
use crate::geometry::{Figure, Shape, Topology};
use crate::paint::{Cap, Joint, Paint, Style};

const ODD: [f64; 12] = [0.0, 1e-300, 1e-12, 3.0, 50.0, -50.0, 1e7, -1e15, 1e90, f64::MAX, f64::INFINITY, f64::NAN];

#[test]
fn odd_numbers_are_drawn_or_refused() {
    let (mut random, mut renderer) = (fastrand::Rng::with_seed(8), Renderer::cpu());
    for _ in 0..400 {
        let mut odd = |usual: f64| if random.u8(..5) == 0 { ODD[random.usize(..ODD.len())] } else { usual };
        let points = [10.0, 90.0, 30.0, 70.0].map(|x| point([odd(x), odd(x * x % 73.0)]));
        let (width, center) = (odd(3.0), point([odd(50.0), odd(37.0)]));
        let style = Style { fill: Paint::new(&[RED, BLUE.with_alpha(odd(1.0))]), cap: Cap::Round, ..pen(width, RED) };
        let looks = [Topology::Path, Topology::Dots, Topology::Picture]
            .map(|topology| Look::new(Figure::new(Shape::new(topology, points)), style.clone()));
        let mut odd_frame = frame(looks);
        (odd_frame.camera.center, odd_frame.camera.size) = (center, SIZE.as_dvec2() * odd(1.0));
        assert!(matches!(renderer.draw(&odd_frame, SIZE), Ok(_) | Err(Error::Overdrawn)));
    }
    let square = frame([filled(rectangle([10.0, 10.0], [20.0, 20.0]), RED)]);
    Shot::of(&mut renderer, &square, SIZE).assert_area(100.0, 0.0);
}

#[track_caller]
fn assert_refused(renderer: &mut Renderer, heavy: &Frame, size: UVec2) {
    assert_eq!(renderer.draw(heavy, size), Err(Error::Overdrawn));
    Shot::of(renderer, &frame([filled(rectangle([10.0, 10.0], [20.0, 20.0]), RED)]), SIZE).assert_area(100.0, 0.0);
}

#[test]
fn a_frame_of_too_much_paint_is_refused_and_the_next_is_drawn() {
    let veil = filled(rectangle([-1.0, -1.0], [102.0, 76.0]), RED.with_alpha(0.5));
    for mut renderer in renderers() {
        assert_refused(&mut renderer, &frame(vec![veil.clone(); 2000]), UVec2::new(8192, 4096));
    }
}

#[test]
fn one_stroke_of_too_many_corners_is_refused() {
    let zigzag: Vec<_> = (0..3000).map(|step| [f64::from(step % 2) * 100.0, f64::from(step) / 50.0]).collect();
    let look = path(polyline(&zigzag), Style { joint: Joint::Round, ..pen(1e7, RED) });
    assert_refused(&mut Renderer::cpu(), &frame([look]), SIZE);
}

#[test]
fn a_curve_under_a_camera_stretched_beyond_sense_is_not_seen() {
    let mut frame = frame([filled([[0.0, 0.0], [100.0, 0.0], [100.0, 0.0], [0.0, 0.0]].map(point).into(), RED)]);
    (frame.camera.center.y, frame.camera.size) = (0.0, DVec2::new(101.0, 1e-30));
    Shot::of(&mut Renderer::cpu(), &frame, SIZE).assert_area(0.0, 0.0);
}
