//! Films like the benchmarks', and the bytes that they may take.

use std::f64::consts::TAU;
use std::sync::Arc;

use glam::{DAffine3, DVec2, DVec3};

use super::films::{circle, grid_mesh, moved, stepped, toward, view, white};
use super::{assert_alike, round_trip};
use crate::frame::Look;
use crate::geometry::{Figure, Shape, Topology, cubic};
use crate::moment::Moment;
use crate::paint::{Color, Paint, Style};
use crate::take::{Header, Take, sample};

/// Records the frames one by one, checks some, and holds the take to a size.
fn assert_within(most: usize, frames: u32, frame: impl Fn(u32) -> Moment) {
    let bytes = sample::record(Header::default(), (0..frames).map(&frame), f64::from(frames) / 60.0).unwrap();
    let mut take = Take::read(&bytes).unwrap();
    for moment in [frames - 1, 0, frames / 2, frames / 2 + 1].map(frame) {
        assert_alike(&take.frame_at(moment.time).unwrap(), &moment.frame_at(moment.time));
    }
    println!("{} bytes", bytes.len());
    assert!(bytes.len() < most);
}

#[test]
fn two_thousand_dots_on_ellipses() {
    let mut random = fastrand::Rng::with_seed(7);
    let dot = circle(0.04);
    let orbit = |_| {
        let radius = 0.4 + 3.4 * random.f64();
        let style = Style::filled(Color::new(1.0 - radius / 5.0, 0.8, radius / 4.0, 1.0));
        (Look::new(Figure::new(dot.clone()), style), radius, TAU * random.f64())
    };
    let orbits: Vec<_> = (0..2000).map(orbit).collect();
    assert_within(600_000, 300, |index| {
        let place = |(look, radius, phase): &(Look, f64, f64)| {
            let mut look = look.clone();
            look.figure.base.matrix.translation =
                toward(phase + f64::from(index) / 37.5 / radius) * DVec3::new(1.7, 1.0, 0.0) * *radius;
            look
        };
        stepped(index, orbits.iter().map(place))
    });
}

fn ripple(index: u32) -> Vec<DVec3> {
    let phase = 2.0 * TAU * f64::from(index) / 300.0;
    let point = |at: u32| {
        let [u, v] = [at / 49, at % 49].map(|step| f64::from(step) * 7.0 / 48.0 - 3.5);
        DVec3::new(u, v, 0.5 * libm::cos(2.5 * libm::hypot(u - 1.0, v) - phase) + 0.2 * libm::sin(v + phase))
    };
    (0..49 * 49).map(point).collect()
}

#[test]
fn a_surface_rebuilt_as_a_mesh() {
    assert_within(400_000, 300, |index| stepped(index, [white(Shape::new(grid_mesh(49), ripple(index)))]));
}

#[test]
fn a_surface_rebuilt_as_small_paths_with_new_ids() {
    assert_within(1_600_000, 300, |index| {
        let points = ripple(index);
        let corners = (0..48 * 49).filter(|at| at % 49 != 48);
        let face = |at: usize| white(sample::polygon(&[at, at + 1, at + 50, at + 49].map(|at| points[at])));
        let mut moment = stepped(index, corners.map(face));
        moment.actors.iter_mut().for_each(|actor| actor.id += index * 2305);
        moment
    });
}

#[test]
fn a_trail_costs_its_growth() {
    let place = |index: u32| toward(f64::from(index) / 20.0) * (1.0 + f64::from(index) / 400.0);
    let trail: Vec<_> = (0..700).flat_map(|index| cubic::line(place(index), place(index + 1))).collect();
    for longest in [usize::MAX, 400] {
        assert_within(12_000, 600, |index| {
            let end = 4 * index as usize;
            stepped(index, [white(Shape::new(Topology::Path, &trail[end.saturating_sub(longest)..end]))])
        });
    }
}

#[test]
fn a_thousand_colours_that_change_with_each_frame() {
    let cloud = Shape::new(Topology::Dots, (0..1000).map(|at| toward(at.into())).collect::<Vec<_>>());
    assert_within(130_000, 120, |index| {
        let color = |at: u32| Color { rgb: toward(f64::from(at) + f64::from(index) / 40.0) * 0.5 + 0.5, alpha: 1.0 };
        let style = Style { fill: Paint::Stops((0..1000).map(color).collect()), ..Style::default() };
        stepped(index, [Look::new(Figure::new(cloud.clone()), style)])
    });
}

#[test]
fn a_shape_that_many_share_is_stored_once_a_frame() {
    assert_within(20_000, 60, |index| {
        let disc = white(circle(1.0 + f64::from(index) / 77.0));
        stepped(index, (0..200).map(|at| moved(&disc, DAffine3::from_translation(DVec3::X * f64::from(at)))))
    });
}

#[test]
fn a_bent_plane_under_a_moving_camera() {
    let line = |index: u32, map: fn(DVec3) -> DVec3| {
        let point = |along: u32| DVec3::new(f64::from(along) * 0.16 - 4.0, f64::from(index / 2) / 4.0 - 4.0, 0.0);
        let turned = |point: DVec3| map(if index.is_multiple_of(2) { point } else { DVec3::Z.cross(point) });
        let points = (0..50).flat_map(|along| cubic::line(point(along), point(along + 1))).map(turned);
        Look { style: Arc::default(), ..white(Shape::new(Topology::Path, points.collect::<Vec<_>>())) }
    };
    let square = |z: DVec3| DVec3::new(z.x * z.x - z.y * z.y, 2.0 * z.x * z.y, 0.0) / 4.0;
    let bend =
        sample::moment(0.0, (0..66).map(|index| sample::glide(line(index, |z| z), line(index, square), 0.0, 3.0)));
    let mut zoom = Moment { time: crate::time::Time::from_seconds(3.0), ..bend.clone() };
    zoom.camera.frame = sample::glide(view(DVec2::ZERO, 8.0), view(DVec2::X, 3.2), 3.0, 6.0);
    let bytes = round_trip(&[bend, zoom], 6.0, [1.0, 4.0, 6.0]);
    println!("{} bytes", bytes.len());
    assert!(bytes.len() < 30_000);
}
