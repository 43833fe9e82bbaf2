//! What comes back is what went in, to within the rounding allowed.

use std::sync::Arc;

use glam::{DAffine3, DVec2, DVec3};

use super::films::{circle, medley, moved, stepped, view, white};
use super::{record, round_trip, tolerance};
use crate::geometry::{Portion, Shape, Topology, cubic};
use crate::moment::Pose;
use crate::paint::Color;
use crate::take::{Take, sample};
use crate::time::Time;

fn quarters() -> impl Iterator<Item = f64> {
    (0..=8).map(|index| f64::from(index) / 4.0)
}

#[test]
fn random_films_come_back_in_order_and_out_of_it() {
    for seed in 0..60 {
        let mut random = fastrand::Rng::with_seed(seed);
        let times = (0..160).map(|index| f64::from(index) / 120.0).chain((0..5).map(|_| random.f64() * 1.4));
        round_trip(&medley(seed, 80), 1.4, times);
    }
}

#[test]
fn a_still_shape_is_refined_for_a_later_deep_zoom() {
    let disc = Pose::Still(moved(&white(circle(1.234_567)), DAffine3::from_translation(DVec3::splat(0.123_456_789))));
    let mut zoom = sample::moment(1.0, [disc.clone()]);
    zoom.camera.frame = sample::glide(view(DVec2::ZERO, 8.0), view(DVec2::X, 1e-7), 1.0, 2.0);
    round_trip(&[sample::moment(0.0, [disc]), zoom], 2.0, quarters());
}

#[test]
fn a_speck_that_grows_stays_true_and_stays_one_shape() {
    let speck = white(circle(1.234_567e-5));
    let growth = sample::glide(speck.clone(), moved(&speck, DAffine3::from_scale(DVec3::splat(3e5))), 1.0, 2.0);
    let bytes =
        round_trip(&[sample::moment(0.0, [Pose::Still(speck)]), sample::moment(1.0, [growth])], 2.0, quarters());
    let midway = Take::read(&bytes).unwrap().frame_at(Time::from_seconds(1.5)).unwrap();
    assert!(midway.objects[0].look.figure.morph.is_none());
}

#[test]
fn numbers_that_are_not_finite_survive() {
    for odd in [f64::NAN, f64::INFINITY, f64::NEG_INFINITY, 1e300] {
        let look = |index: u32| {
            let points = [DVec3::X * f64::from(index), DVec3::splat(odd), DVec3::Y, DVec3::ONE];
            let mut look = white(Shape::new(Topology::Path, points));
            look.figure.base.matrix.translation = DVec3::new(odd, f64::from(index), 0.0);
            look
        };
        let mut moments: Vec<_> = (0..5).map(|index| stepped(index, [look(index), white(circle(1.0))])).collect();
        moments[2].camera.frame = Pose::Still(view(DVec2::ZERO, odd));
        let mut take = Take::read(&record(&moments, 1.0)).unwrap();
        for (index, moment) in (0..).zip(&moments) {
            let frame = take.frame_at(moment.time).unwrap();
            let text = |placed: &crate::geometry::Placed| format!("{:?}", (placed.shape.points(), placed.matrix));
            assert_eq!(text(&frame.objects[0].look.figure.base), text(&look(index).figure.base));
        }
    }
}

#[test]
fn hex_colours_and_round_numbers_are_exact() {
    let color = Color::new(88.0 / 255.0, 196.0 / 255.0, 221.0 / 255.0, 0.5);
    let moments =
        [sample::moment(0.0, [Pose::Still(sample::rectangle(DVec2::new(1.5, -2.0), DVec2::ONE * 2.0, color))])];
    assert_eq!(
        Take::read(&record(&moments, 1.0)).unwrap().frame_at(Time::ZERO).unwrap(),
        moments[0].frame_at(Time::ZERO)
    );
}

#[test]
fn what_does_not_change_keeps_its_address() {
    let disc = white(circle(1.0));
    let frame = |index| stepped(index, [moved(&disc, DAffine3::from_translation(DVec3::X * f64::from(index)))]);
    let mut take = Take::read(&record(&(0..300).map(frame).collect::<Vec<_>>(), 5.0)).unwrap();
    let [early, late] = [4.0, 0.5].map(|time| take.frame_at(Time::from_seconds(time)).unwrap().objects.remove(0).look);
    assert!(Arc::ptr_eq(&early.figure.base.shape, &late.figure.base.shape) && Arc::ptr_eq(&early.style, &late.style));
}

#[test]
fn a_stretch_that_slides_keeps_its_ends_and_comes_to_rest_exactly() {
    let ring = white(circle(3.0));
    let frame = |index: u32| {
        let (mut look, head) =
            (moved(&ring, DAffine3::from_translation(DVec3::X * f64::from(index / 50))), index.min(80));
        look.figure.shown = Portion { start: libm::sin(f64::from(head) / 99.0) / 2.0, end: f64::from(head) / 81.0 };
        stepped(index, [look])
    };
    let moments: Vec<_> = (0..=100).map(frame).collect();
    let mut take = Take::read(&record(&moments, 2.0)).unwrap();
    for moment in moments.iter().chain(moments.iter().rev()) {
        let frames = [take.frame_at(moment.time).unwrap(), moment.frame_at(moment.time)];
        let [found, wanted] = frames.each_ref().map(|frame| frame.objects[0].look.figure.points());
        for (found, wanted) in [(found.first(), wanted.first()), (found.last(), wanted.last())] {
            assert!(found.unwrap().distance(*wanted.unwrap()) < tolerance(&frames[1].camera));
        }
    }
    let [found, wanted] = [take.frame_at(moments[100].time).unwrap(), moments[100].frame_at(Time::ZERO)];
    assert_eq!(found.objects[0].look.figure.shown, wanted.objects[0].look.figure.shown);
}

#[test]
fn a_trail_that_grows_from_a_hair_away_stays_joined() {
    let place = |index: u32| DVec3::new(f64::from(index) / 77.0, 0.012_345_6, 0.0);
    let trail: Vec<_> = (0..12)
        .flat_map(|index| cubic::line(place(index) + if index < 9 { 0.0 } else { 8e-7 }, place(index + 1)))
        .collect();
    let frame = |index: u32| stepped(index, [white(Shape::new(Topology::Path, &trail[..4 * index as usize]))]);
    round_trip(&(0..12).map(frame).collect::<Vec<_>>(), 1.0, (0..12).map(|index| f64::from(index) / 60.0));
}
