use std::f64::consts::{PI, TAU};

use glam::{DVec2, DVec3};

use super::harness::*;
use crate::geometry::{Portion, cubic};
use crate::paint::{Cap, Color, Joint, Paint, Style};

#[track_caller]
fn assert_area(points: Vec<DVec3>, style: Style, area: f64, within: f64) {
    shots(&frame([path(points, style)])).iter().for_each(|shot| shot.assert_area(area, within));
}

#[test]
fn caps_add_their_areas() {
    for (cap, added) in [(Cap::Butt, 0.0), (Cap::Square, 100.0), (Cap::Round, PI * 25.0)] {
        assert_area(polyline(&[[20.2, 15.1], [60.2, 45.1]]), Style { cap, ..pen(10.0, RED) }, 500.0 + added, 0.4);
    }
}

#[test]
fn joints_add_their_areas() {
    for (joint, corner) in [(Joint::Miter, 25.0), (Joint::Bevel, 12.5), (Joint::Round, PI * 25.0 / 4.0)] {
        let style = Style { joint, ..pen(10.0, RED) };
        assert_area(polyline(&[[20.2, 15.3], [60.2, 15.3], [60.2, 55.3]]), style.clone(), 775.0 + corner, 0.4);
        assert_area(rectangle([20.2, 15.3], [60.2, 55.3]), style, 1500.0 + 4.0 * corner, 0.8);
    }
}

#[test]
fn a_miter_of_over_ten_widths_is_bevelled() {
    for (rise, pointed) in [(4.2, true), (3.8, false)] {
        let look = path(polyline(&[[10.0, 37.5 - rise], [50.0, 37.5], [10.0, 37.5 + rise]]), pen(4.0, RED));
        shots(&frame([look])).iter().for_each(|shot| assert_eq!(shot.at(55, 37)[0], if pointed { 255 } else { 0 }));
    }
}

#[test]
fn a_curve_is_stroked_along_its_normals() {
    assert_area(arc([50.0, 37.0], 25.0, 1.0), pen(7.0, RED), TAU * 25.0 * 7.0, 2.0);
    assert_area(arc([50.0, 37.0], 20.0, 0.3), pen(24.0, RED), 0.3 * TAU * 20.0 * 24.0, 1.5);
    assert_area(arc([50.0, 37.0], 25.0, 1.0), pen(0.2, RED), TAU * 25.0 * 0.2, 0.2);
}

#[test]
fn a_pen_wider_than_its_shape_leaves_no_hole() {
    assert_area(arc([50.0, 37.0], 3.0, 1.0), pen(40.0, RED), PI * 23.0 * 23.0, 3.0);
    assert_area(rectangle([48.0, 35.0], [52.0, 39.0]), pen(30.0, RED), 34.0 * 34.0, 0.1);
}

#[test]
fn a_stroke_that_crosses_itself_is_blended_once() {
    let points = polyline(&[[10.0, 30.0], [80.0, 30.0], [80.0, 60.0], [40.0, 60.0], [40.0, 10.0]]);
    for shot in shots(&frame([path(points, pen(8.0, RED.with_alpha(0.5)))])) {
        assert_eq!(shot.pixels.iter().map(|pixel| pixel[0]).max(), Some(128));
        shot.assert_area((190.0 * 8.0 - 64.0) * 128.0 / 255.0, 0.01);
    }
}

#[test]
fn a_round_pen_covers_what_is_near_any_path() {
    let mut random = fastrand::Rng::with_seed(2);
    for round in 0..40 {
        let spread = [70.0, 12.0][round % 2];
        let mut place = || point([50.0 + (random.f64() - 0.5) * spread, 37.0 + (random.f64() - 0.5) * spread]);
        let [a, b, c, d, e, f] = [(); 6].map(|()| place());
        // A curve of any form, one with a handle on its anchor, and one with a cusp.
        let points = vec![a, b, c, d, d, d, e, f, f, a, b + f - a + (a - b) * 2.0, b];
        let near: Vec<_> = cubic::curves(&points)
            .iter()
            .flat_map(|curve| (0..=200).map(|i| cubic::point_at(curve, f64::from(i) / 200.0)))
            .collect();
        let radius = [1.5, 4.0, 11.0][round % 3];
        let style = Style { cap: Cap::Round, joint: Joint::Round, ..pen(2.0 * radius, RED) };
        let shots = shots(&frame([path(points, style)]));
        for (x, y) in (0..SIZE.y).step_by(2).flat_map(|y| (0..SIZE.x).map(move |x| (x, y))) {
            let center = point((DVec2::new(x.into(), y.into()) + 0.5).into());
            let gap = near.iter().map(|at| at.distance_squared(center)).fold(f64::MAX, f64::min).sqrt() - radius;
            if gap.abs() > 0.9 {
                shots.iter().for_each(|shot| shot.assert_at(x, y, [if gap < 0.0 { 255 } else { 0 }, 0, 0, 255], 0));
            }
        }
    }
}

#[test]
fn a_path_of_no_length_is_a_dot_only_with_round_caps() {
    for (cap, area) in [(Cap::Butt, 0.0), (Cap::Square, 0.0), (Cap::Round, PI * 25.0)] {
        assert_area(vec![point([40.0, 40.0]); 8], Style { cap, ..pen(10.0, RED) }, area, 0.4);
    }
}

#[test]
fn a_portion_ends_in_a_cap() {
    let mut look = path(rectangle([20.0, 20.0], [60.0, 60.0]), pen(4.0, RED));
    look.figure.shown = Portion { start: 0.125, end: 0.5 };
    shots(&frame([look])).iter().for_each(|shot| shot.assert_area(240.0, 0.0));
}

#[test]
fn the_back_stroke_lies_under_the_fill_and_the_stroke_over_it() {
    let style = Style { back_stroke: pen(12.0, BLUE).stroke, fill: Paint::Solid(RED), ..pen(4.0, Color::WHITE) };
    for shot in shots(&frame([path(rectangle([20.0, 20.0], [60.0, 60.0]), style)])) {
        shot.assert_at(15, 40, [0, 0, 255, 255], 0);
        shot.assert_at(21, 40, [255; 4], 0);
        shot.assert_at(24, 40, [255, 0, 0, 255], 0);
    }
}

#[test]
fn a_stretched_camera_stretches_the_pen() {
    let mut frame = frame([path(arc([50.0, 37.0], 20.0, 1.0), pen(6.0, RED))]);
    frame.camera.size.y *= 2.0;
    shots(&frame).iter().for_each(|shot| shot.assert_area(TAU * 20.0 * 3.0, 0.6));
}

#[test]
fn a_deep_zoom_finds_the_side_of_a_stroke() {
    let mut frame = frame([path(arc([0.0, 0.0], 1.0, 1.0), pen(0.04, RED))]);
    frame.camera.center = DVec3::X * 1.02;
    frame.camera.size /= 1e8;
    shots(&frame).iter().for_each(|shot| shot.assert_area(50.5 * 75.0, 75.0 / 32.0));
}

#[test]
fn an_enormous_pen_covers_the_view_up_to_its_edge() {
    assert_area(arc([50.0, 37.0], 1e5, 1.0), pen(6e6, RED), 101.0 * 75.0, 0.0);
    assert_area(arc([50.0 - 1e5, 37.0], 10.0, 1.0), pen(2e5 - 20.0, RED), 50.0 * 75.0, 75.0 / 32.0);
}

#[test]
fn a_cusp_is_round_whatever_the_joint() {
    for size in [30.0, 3000.0] {
        let (low, high) = (30.0 + 0.75 * size, 30.0 - 0.25 * size);
        let points = [[50.0 - size, low], [50.0 + size, high], [50.0 - size, high], [50.0 + size, low]].map(point);
        for shot in shots(&frame([path(points.into(), pen(20.0, RED))])) {
            shot.assert_at(50, 21, [255, 0, 0, 255], 0);
            shot.assert_at(50, 19, [0, 0, 0, 255], 0);
        }
    }
}
