use fearless_simd::{Level, Simd};

use super::*;
use crate::draw::space::cpu::Ground;
use crate::draw::space::scene::Scene;
use crate::draw::tests::harness::{BLUE, RED, distance, pen, renderers};
use crate::draw::{Damage, Layer, Rect};
use crate::paint::{Image, Paint, Resampling, Texture};
use crate::space::{Anchor, Light, Source};

#[test]
fn sheets_that_cross_each_hide_half_of_the_other() {
    for (first, second) in [(false, false), (false, true), (true, false), (true, true)] {
        // They meet halfway across a column of pixels.
        let rising = sheet(corners(4.0, |x, _| x - 0.05), RED, first);
        let frame = view(plan(), [rising, sheet(corners(4.0, |x, _| 0.05 - x), BLUE, second)]);
        let expected =
            [([2.0, 1.0, 0.0], [255, 0, 0]), ([-2.0, 1.0, 0.0], [0, 0, 255]), ([0.05, 1.0, 0.0], [128, 0, 128])];
        assert_shows(&frame, &expected);
    }
}

#[test]
fn balls_that_cut_each_other_meet_in_the_plane_between_them() {
    let frame = view(plan(), [ball([-1.0, 0.0, 0.0], 3.0, RED), ball([1.0, 0.0, 0.0], 3.0, BLUE)]);
    // The red disk, less the segment beyond x = 0.
    let segment = 900.0 * libm::acos(1.0 / 3.0) - 10.0 * 800f64.sqrt();
    shots(&frame).iter().for_each(|shot| shot.assert_area(900.0 * std::f64::consts::PI - segment, 25.0));
}

#[test]
fn twenty_veils_blend_by_depth_in_whatever_order_they_come() {
    let mut random = fastrand::Rng::with_seed(5);
    let colors: Vec<_> = (0..20).map(|_| DVec3::from([(); 3].map(|()| f64::from(random.u8(..)) / 255.0))).collect();
    let expected = colors.iter().fold(DVec3::ZERO, |under, &color| under.lerp(color, 0.2));
    let veil = |(level, &rgb): (u8, _)| {
        sheet(corners(4.0, |x, _| 0.1 * (f64::from(level) + x)), Color { rgb, alpha: 0.2 }, level % 3 != 0)
    };
    let mut veils: Vec<_> = (0..).zip(&colors).map(veil).collect();
    for _ in 0..3 {
        random.shuffle(&mut veils);
        assert_shows(
            &view(oblique(-1.0), veils.clone()),
            &[([0.0, 0.0, 1.0], (expected * 255.0).round().to_array().map(|level| level as u8))],
        );
    }
}

#[test]
fn triangles_leave_no_seam_and_no_overlap() {
    let veil = lattice(17, 1, Style::filled(RED.with_alpha(0.4)), |u, v| {
        DVec3::new(40.0 * u - 20.0, 40.0 * v - 20.0, libm::sin(30.0 * u * v) / 4.0)
    });
    for shot in shots(&view(Lens { gamma: 0.3, ..Lens::default() }, [veil])) {
        assert!(shot.pixels.iter().all(|&pixel| pixel == [102, 0, 0, 255]), "{}", shot.back_end);
    }
}

#[test]
fn a_rod_is_hidden_where_it_is_under_a_slab() {
    let rod = polyline(&[DVec3::new(-3.0, 0.0, -1.0), DVec3::new(3.0, 0.0, 1.0)], pen(0.2, RED));
    let frame = view(Lens::default(), [sheet(corners(2.0, |_, _| 0.0), BLUE, false), rod]);
    assert_shows(
        &frame,
        &[([-1.0, 0.0, 0.0], [0, 0, 255]), ([1.0, 0.0, 0.0], [255, 0, 0]), ([-2.5, 0.0, 0.0], [255, 0, 0])],
    );
}

#[test]
fn paths_in_one_plane_keep_the_order_they_were_added_in() {
    let slope = |offset: f64| move |x: f64, y: f64| 0.3 * x + 0.2 * y + offset;
    let line = polyline(&[DVec3::new(-3.5, 0.0, -1.05), DVec3::new(3.5, 0.0, 1.05)], pen(0.6, GREEN));
    let looks = [sheet(corners(4.0, slope(1e-4)), BLUE, false), line, sheet(corners(1.0, slope(-1e-4)), RED, false)];
    for theta in [-1.0, -2.0, -2.6] {
        let expected = [([0.0; 3], [255, 0, 0]), ([2.5, 0.0, 0.75], [0, 255, 0]), ([0.0, 3.0, 0.6], [0, 0, 255])];
        assert_shows(&view(oblique(theta), looks.clone()), &expected);
    }
}

#[test]
fn a_curve_on_a_ball_keeps_its_width_and_its_far_side_is_hidden() {
    let ring = |from: f64, to: f64| {
        let point = |step: i32| (DVec2::from_angle(from + (to - from) * f64::from(step) / 64.0) * 4.0).extend(0.0);
        polyline(&(0..=64).map(point).collect::<Vec<_>>(), pen(0.2, RED))
    };
    for theta in [0.0, 0.13, 0.31] {
        let area = |looks: Vec<Look>| shots(&view(oblique(theta), looks)).map(|shot| shot.area());
        let (alone, on_ball) = (area(vec![ring(-0.9, 1.2)]), area(vec![ring(-0.9, 1.2), ball([0.0; 3], 4.0, BLUE)]));
        assert!((0..2).all(|end| (alone[end] - on_ball[end]).abs() < 1.0), "{alone:?} {on_ball:?}");
        assert_eq!(area(vec![ball([0.0; 3], 4.0, BLUE), ring(2.4, 4.0)]), [0.0; 2]);
    }
}

#[test]
fn paths_that_face_the_eye_are_as_sharp_as_in_2d() {
    let center = DVec3::new(0.7, 0.4, 0.0);
    let blot = |anchor| {
        restyled(harness::filled(harness::arc([center.x, -center.y], 3.1, 1.0), RED), |style| {
            style.finish.anchor = anchor
        })
    };
    let mut flat = view(plan(), [blot(Anchor::Scene)]);
    flat.camera.lens = None;
    let [expected, _] = shots(&flat);
    // The lens of the last looks at the point that makes the blot's centre fall where it does in 2D.
    let aside = center - oblique(0.5).to_view().matrix3.transpose() * center;
    for (lens, anchor) in [
        (Lens::default(), Anchor::Scene),
        (oblique(1.0), Anchor::Frame),
        (Lens { center: aside, ..oblique(0.5) }, Anchor::Group(3)),
    ] {
        for shot in shots(&view(lens, [blot(anchor)])) {
            assert!(shot.pixels.iter().zip(&expected.pixels).all(|(a, b)| distance(*a, *b) <= 1), "{anchor:?}");
        }
    }
}

#[test]
fn a_floor_that_passes_behind_the_eye_ends_at_the_horizon() {
    let white = Texture::Image(Image::new(1, 1, [255; 4]).unwrap(), Resampling::Linear);
    let [a, b, c, d, _] = corners(2000.0, |_, _| -1.0);
    let picture = Look::new(Figure::new(Shape::new(Topology::Picture, [d, c, a, b])), Style::filled(RED));
    let floors = [false, true].map(|as_mesh| sheet([a, b, c, d, a], RED, as_mesh));
    for floor in floors.into_iter().chain([Look { texture: Some(white), ..picture }]) {
        for shot in
            shots(&view(Lens { phi: std::f64::consts::FRAC_PI_2, focal_distance: 5.0, ..oblique(0.4) }, [floor]))
        {
            shot.assert_area(150.0 * 55.0, 40.0);
            shot.assert_at(3, 108, [255, 0, 0, 255], 0);
        }
    }
}

#[test]
fn dots_face_the_eye_and_share_the_depth() {
    let style = Style { fill: Paint::new(&[RED, GREEN]), ..pen(1.0, RED) };
    let dots = Look::new(
        Figure::new(Shape::new(Topology::Dots, [DVec3::new(0.0, 1.0, 1.0), DVec3::new(1.0, 0.0, -1.0)])),
        style,
    );
    let frame = view(oblique(0.3), [dots, sheet(corners(4.0, |_, _| 0.0), BLUE, true)]);
    assert_shows(&frame, &[([1.0, 0.0, -1.0], [0, 0, 255])]);
    shots(&frame).iter().for_each(|shot| shot.assert_area(25.0 * std::f64::consts::PI, 1.0));
}

#[test]
fn a_lattice_is_ruled_between_its_faces_and_has_holes_for_nan() {
    let flat = |u: f64, v: f64| DVec3::new(8.0 * u - 4.0, 8.0 * v - 4.0, 0.0);
    let style = Style { fill: Paint::new(&[BLUE, GREEN, GREEN, BLUE]), ..pen(0.2, RED) };
    let expected = [
        ([-2.0, -2.0, 0.0], [0, 0, 255]),
        ([-2.0, 2.0, 0.0], [0, 255, 0]),
        ([0.05, 2.0, 0.0], [255, 0, 0]),
        ([0.15, 2.0, 0.0], [0, 0, 255]),
    ];
    assert_shows(&view(plan(), [lattice(2, 4, style, flat)]), &expected);
    let torn = lattice(8, 1, Style::filled(RED), |u, v| if (u, v) == (0.5, 0.5) { DVec3::NAN } else { flat(u, v) });
    shots(&view(plan(), [torn])).iter().for_each(|shot| shot.assert_area(6400.0 - 300.0, 2.0));
}

/// See-through sheets that are made anew for each frame, among things of every other kind.
fn churn(phase: f64) -> Frame {
    let veil = |level: i32| {
        let style =
            Style { fill: Paint::new(&[BLUE.with_alpha(0.15), GREEN.with_alpha(0.15)]), ..pen(0.05, Color::WHITE) };
        let wave = |u: f64, v: f64| {
            DVec3::new(
                6.0 * u - 3.0,
                6.0 * v - 3.0,
                f64::from(level) / 10.0 + libm::sin(6.0 * u + f64::from(level) + phase) / 4.0,
            )
        };
        restyled(lattice(4, 2, style, wave), |style| style.finish.shaded = true)
    };
    let others =
        [ball([4.0 - phase, 0.0, 0.0], 1.5, RED), polyline(&corners(3.5, |x, y| x * y / 9.0), pen(0.3, GREEN))];
    view(Lens { phi: 0.44, ..Lens::default() }, (0..12).map(veil).chain(others))
}

#[test]
fn a_frame_in_a_film_equals_the_same_frame_drawn_alone() {
    let mut kept = renderers();
    for phase in [0.0, 0.7, 0.7, 2.0, 8.0] {
        for (renderer, alone) in kept.iter_mut().zip(shots(&churn(phase))) {
            assert!(Shot::of(renderer, &churn(phase), SIZE).pixels == alone.pixels, "{}", alone.back_end);
            assert_ne!(alone.at(75, 55), [0, 0, 0, 255]);
        }
    }
}

#[test]
fn the_bytes_are_the_same_at_every_simd_level_and_on_any_threads() {
    let best = Level::new();
    let mut levels = vec![best, Level::baseline()];
    #[cfg(target_arch = "x86_64")]
    levels.extend([best.as_sse4_2().map(Simd::level), best.as_avx2().map(Simd::level)].into_iter().flatten());
    let sun =
        Light { source: Source::Sun { direction: DVec3::NEG_ONE, shadows: true }, color: DVec3::ONE, intensity: 1.0 };
    for lights in [vec![], vec![sun]] {
        let mut frame = churn(1.0);
        frame.camera.lens = Some(Lens { lights, ..oblique(0.3) });
        frame.objects[12].look = restyled(ball([2.0, 0.0, 2.0], 1.5, RED), |style| style.finish.shaded = true);
        let drawn = levels.iter().zip([true, false, true, false]).map(|(&level, threaded)| {
            let (area, budget) = (Rect::of_size(SIZE * 3), Default::default());
            let mut scene = Scene::blank(&frame, area, SIZE * 3, 0);
            scene.fill(&frame, area, &mut Default::default(), &budget, threaded).unwrap();
            let mut ground = Ground::default();
            ground.draw(level, &scene, &mut Damage::new(SIZE * 3, false), &budget, threaded);
            ground.pixels
        });
        assert!(drawn.collect::<Vec<_>>().windows(2).all(|pair| pair[0] == pair[1]));
    }
}

#[test]
fn a_view_is_cut_to_its_area() {
    let (frame, area) = (
        view(plan(), [sheet(corners(50.0, |_, _| 0.0), RED, true)]),
        Rect { min: UVec2::new(7, 21), max: UVec2::new(131, 90) },
    );
    for mut renderer in renderers() {
        renderer.draw_layers(&[Layer { frame: &frame, area }], SIZE).unwrap();
        let pixels = renderer.pixels().unwrap().as_chunks::<4>().0;
        assert_eq!(pixels.iter().filter(|pixel| **pixel == [255, 0, 0, 255]).count(), 124 * 69);
        assert_eq!(pixels.iter().filter(|pixel| **pixel == [0; 4]).count(), 150 * 110 - 124 * 69);
    }
}

#[test]
fn no_number_makes_it_panic() {
    let (mut random, mut renderers) = (fastrand::Rng::with_seed(3), renderers());
    for round in 0..60 {
        let mut number = || match random.u8(..24) {
            0 => [f64::NAN, f64::INFINITY, -1e300, 1e30, 1e-30, 0.0][random.usize(..6)],
            _ => 30.0 * random.f64() - 15.0,
        };
        let lens = Lens { phi: number(), focal_distance: number().abs(), zoom: number() / 10.0, ..oblique(number()) };
        let looks = [0, 1, 2, 3].map(|kind| {
            let (points, style) = ([(); 5].map(|()| DVec3::new(number(), number(), number())), pen(number(), GREEN));
            let look = if kind < 3 {
                sheet(points, RED, kind == 0)
            } else {
                Look::new(Figure::new(Shape::new(Topology::Dots, points)), Style::filled(RED))
            };
            restyled(look, |own| (own.stroke, own.finish.shaded) = (style.stroke, true))
        });
        let sun = Source::Sun { direction: DVec3::new(number(), number(), number()), shadows: true };
        let lights = vec![Light { source: sun, color: DVec3::ONE, intensity: number() }; round % 2];
        let frame = view(Lens { lights, ..lens }, looks);
        renderers.iter_mut().for_each(|renderer| assert_eq!(Shot::of(renderer, &frame, SIZE).pixels.len(), 150 * 110));
    }
}
