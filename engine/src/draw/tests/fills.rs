use std::f64::consts::{PI, TAU};

use glam::{DVec2, DVec3};

use super::harness::*;
use crate::frame::Look;
use crate::geometry::{Figure, Portion, Shape, Topology};
use crate::paint::{Color, Paint, Style};

/// The area of a convex polygon within a pixel, by clipping it to each side in turn.
fn area_in_pixel(corners: &[[f64; 2]], x: u32, y: u32) -> f64 {
    let mut polygon: Vec<_> = corners.iter().map(|&at| DVec2::from(at) - DVec2::new(x.into(), y.into())).collect();
    for (normal, limit) in [(DVec2::X, 1.0), (DVec2::Y, 1.0), (DVec2::NEG_X, 0.0), (DVec2::NEG_Y, 0.0)] {
        let old = std::mem::take(&mut polygon);
        for (&a, &b) in old.iter().zip(old.iter().cycle().skip(1)) {
            let (over_a, over_b) = (a.dot(normal) - limit, b.dot(normal) - limit);
            polygon.extend((over_a <= 0.0).then_some(a));
            polygon.extend((over_a * over_b < 0.0).then(|| a.lerp(b, over_a / (over_a - over_b))));
        }
    }
    polygon.iter().zip(polygon.iter().cycle().skip(1)).map(|(a, b)| a.perp_dot(*b)).sum::<f64>().abs() / 2.0
}

#[test]
fn each_pixel_holds_the_area_of_a_triangle_within_it() {
    let mut random = fastrand::Rng::with_seed(1);
    for round in 0..24 {
        // Some reach beyond the picture, and some have corners on whole pixels.
        let mut place = |side: f64| {
            let at = (random.f64() * 1.6 - 0.3) * side;
            if round % 3 == 0 { (at / 8.0).round() * 8.0 } else { at }
        };
        let corners = [(); 3].map(|()| [place(101.0), place(75.0)]);
        for shot in shots(&frame([filled(polyline(&corners), RED)])) {
            for (x, y) in (0..SIZE.y).flat_map(|y| (0..SIZE.x).map(move |x| (x, y))) {
                let (found, exact) = (f64::from(shot.at(x, y)[0]), 255.0 * area_in_pixel(&corners, x, y));
                assert!(
                    (found - exact).abs() < 0.75,
                    "{}: {corners:?} at {x}, {y}: {found} for {exact}",
                    shot.back_end
                );
            }
        }
    }
}

#[test]
fn a_circle_strays_by_under_a_thirty_second_of_a_pixel() {
    for radius in [1.5, 5.4, 33.0] {
        for shot in shots(&frame([filled(arc([50.3, 37.1], radius, 1.0), RED)])) {
            shot.assert_area(PI * radius * radius, TAU * radius / 32.0 * (2.0 / 3.0));
        }
    }
}

#[test]
fn winding_decides_between_a_hole_and_an_overlap() {
    let (outer, inner) = (rectangle([10.0, 10.0], [60.0, 60.0]), rectangle([20.0, 20.0], [40.0, 40.0]));
    let reversed: Vec<_> = inner.iter().rev().copied().collect();
    for (inner, area) in [(inner, 2500.0), (reversed, 2100.0)] {
        for shot in shots(&frame([filled([outer.clone(), inner].concat(), RED)])) {
            shot.assert_area(area, 0.0);
        }
    }
}

#[test]
fn a_clear_background_gives_premultiplied_pixels() {
    let mut frame = frame([filled(rectangle([10.5, 10.0], [60.0, 60.0]), RED.with_alpha(0.5))]);
    frame.camera.background = Color::WHITE.with_alpha(0.0);
    for shot in shots(&frame) {
        shot.assert_at(5, 5, [0; 4], 0);
        shot.assert_at(20, 20, [128, 0, 0, 128], 0);
        shot.assert_at(10, 20, [64, 0, 0, 64], 0);
    }
}

#[track_caller]
fn assert_no_seam(looks: Vec<Look>, along_edges: u8, at_corners: u8) {
    for shot in shots(&frame(looks)) {
        let mut gaps: Vec<_> =
            (20..55).flat_map(|y| (30..70).map(move |x| (x, y))).map(|(x, y)| 255 - shot.at(x, y)[0]).collect();
        gaps.sort_unstable();
        let (most, all) = (gaps[gaps.len() * 99 / 100], gaps[gaps.len() - 1]);
        assert!(most <= along_edges && all <= at_corners, "{}: gaps of {most} and {all}", shot.back_end);
    }
}

#[test]
fn the_cells_of_a_grid_show_no_seam() {
    for angle in [0.0, 0.3, 0.8] {
        let at = |x: i32, y: i32| -> [f64; 2] {
            (DVec2::from_angle(angle).rotate(DVec2::new(x.into(), y.into()) * 7.37) + DVec2::new(50.2, 37.4)).into()
        };
        let cell = |(x, y)| filled(polyline(&[at(x, y), at(x + 1, y), at(x + 1, y + 1), at(x, y + 1)]), RED);
        assert_no_seam((-5..5).flat_map(|y| (-5..5).map(move |x| (x, y))).map(cell).collect(), 1, 6);
    }
}

#[test]
fn slices_and_slivers_show_no_seam() {
    let rim = |index: i32| (DVec2::from_angle(TAU * f64::from(index) / 7.0) * 90.0 + DVec2::new(50.0, 37.0)).into();
    assert_no_seam((0..7).map(|i| filled(polyline(&[[50.3, 37.6], rim(i), rim(i + 1)]), RED)).collect(), 1, 6);
    let bar = |i: i32| filled(rectangle([f64::from(i) * 1.3, 5.0], [f64::from(i + 1) * 1.3, 70.0]), RED);
    assert_no_seam((0..70).map(bar).collect(), 1, 1);
}

#[test]
fn a_shape_hides_its_own_copy_up_to_the_edge() {
    let disk = || arc([50.3, 37.1], 20.0, 1.0);
    for shot in shots(&frame([filled(disk(), RED), filled(disk(), BLUE)])) {
        assert!(shot.pixels.iter().all(|pixel| pixel[0] <= 1), "{}", shot.back_end);
    }
}

#[test]
fn edges_that_cross_blend_by_their_areas() {
    let bars = [rectangle([10.5, 5.0], [30.0, 70.0]), rectangle([5.0, 20.5], [90.0, 40.0])];
    for shot in shots(&frame(bars.map(|bar| filled(bar, RED)))) {
        shot.assert_at(10, 20, [191, 0, 0, 255], 1);
    }
}

#[test]
fn a_gradient_mixes_in_oklab() {
    let stops = [RED, BLUE, Color::WHITE.with_alpha(0.0)];
    let style = Style { fill: Paint::new(&stops), gradient_direction: DVec3::X, ..Style::default() };
    for shot in shots(&frame([path(rectangle([0.0, 0.0], [100.0, 70.0]), style)])) {
        for x in 0..100 {
            let (span, t) = (x as usize / 50, (f64::from(x % 50) + 0.5) / 50.0);
            let color = stops[span].mix(stops[span + 1], t);
            shot.assert_at(
                x,
                30,
                (color.rgb * color.alpha * 255.0).round().extend(255.0).to_array().map(|c| c as u8),
                1,
            );
        }
    }
}

#[test]
fn dots_are_disks_in_their_own_colours() {
    let places = [[20.0, 20.0], [50.2, 30.7], [80.0, 50.0], [30.0, 60.0]].map(point);
    let mut figure = Figure::new(Shape::new(Topology::Dots, places));
    figure.shown = Portion { start: 0.25, end: 0.75 };
    let style = Style { fill: Paint::new(&[RED, RED, BLUE, RED]), ..pen(9.0, Color::WHITE) };
    for shot in shots(&frame([Look::new(figure, style)])) {
        shot.assert_area(PI * 4.5 * 4.5, 0.05);
        shot.assert_at(80, 50, [0, 0, 255, 255], 0);
    }
}

#[test]
fn a_deep_zoom_keeps_the_edge_in_place() {
    for zoom in [1e6, 1e9] {
        let mut frame = frame([filled(arc([0.0, 0.0], 1.0, 1.0), RED)]);
        frame.camera.center = DVec3::X;
        frame.camera.size /= zoom;
        for shot in shots(&frame) {
            shot.assert_area(50.5 * 75.0, 75.0 / 32.0);
        }
    }
}

#[test]
fn far_and_broken_points_leave_the_rest_alone() {
    let far = polyline(&[[10.0, 10.0], [1e18, 10.0], [1e18, 20.0], [10.0, 20.0]]);
    let broken = [f64::NAN, f64::INFINITY, 1e300].map(|bad| polyline(&[[50.0, 50.0], [bad, 60.0], [60.0, -bad]]));
    let looks = broken.into_iter().map(|points| path(points, Style { fill: Paint::Solid(RED), ..pen(3.0, RED) }));
    for shot in shots(&frame(looks.chain([filled(far, RED)]))) {
        shot.assert_area(910.0, 0.0);
    }
}

#[test]
fn only_what_is_covered_whole_is_left_out() {
    let ring = [rectangle([0.0, 0.0], [101.0, 75.0]), rectangle([96.0, 20.0], [16.0, 28.0])].concat();
    let ends_in_a_band = rectangle([0.0, 0.0], [101.0, 72.0]);
    let ends_in_a_block = rectangle([0.0, 0.0], [95.5, 75.0]);
    for (cover, area) in [(ring, 640.0), (ends_in_a_band, 303.0), (ends_in_a_block, 412.5)] {
        for shot in shots(&frame([filled(rectangle([0.0, 0.0], [101.0, 75.0]), RED), filled(cover, BLUE)])) {
            shot.assert_area(area, 0.2);
        }
    }
}
