//! Films for the tests: parts, and seeded films that use every feature.

use std::f64::consts::TAU;
use std::sync::Arc;

use fastrand::Rng;
use glam::{DAffine3, DVec2, DVec3};

use crate::frame::Look;
use crate::geometry::{Figure, Placed, Portion, Shape, Topology, cubic};
use crate::moment::{Actor, Moment, Pose, Rig};
use crate::paint::{Color, Image, Paint, Resampling, Style, Texture};
use crate::space::Mesh;
use crate::take::sample;
use crate::time::Time;
use crate::tween::{Motion, Step, Timing, Tween};

pub fn toward(angle: f64) -> DVec3 {
    DVec3::new(libm::cos(angle), libm::sin(angle), 0.0)
}

pub fn circle(radius: f64) -> Arc<Shape> {
    let handle = 4.0 / 3.0 * libm::tan(TAU / 32.0);
    let curve = |index| {
        let [from, to] = [index, index + 1].map(|index: i32| toward(f64::from(index) * TAU / 8.0) * radius);
        [from, from + DVec3::Z.cross(from) * handle, to - DVec3::Z.cross(to) * handle, to]
    };
    Shape::new(Topology::Path, (0..8).flat_map(curve).collect::<Vec<_>>())
}

pub fn white(shape: Arc<Shape>) -> Look {
    Look::new(Figure::new(shape), Style::filled(Color::WHITE))
}

pub fn moved(look: &Look, matrix: DAffine3) -> Look {
    let mut look = look.clone();
    look.figure.transform(&matrix);
    look
}

/// Frame `index` of a play that Python watches.
pub fn stepped(index: u32, looks: impl IntoIterator<Item = Look>) -> Moment {
    Moment { stepped: true, ..sample::moment(f64::from(index) / 60.0, looks.into_iter().map(Pose::Still)) }
}

pub fn view(center: DVec2, height: f64) -> Look {
    sample::rectangle(center, DVec2::new(16.0 / 9.0, 1.0) * height, Color::CLEAR)
}

/// Joins a square of `side` × `side` points.
pub fn grid_mesh(side: u32) -> Topology {
    let corners = (0..side * (side - 1)).filter(|index| index % side != side - 1);
    let triangles = corners.flat_map(|at| [[at, at + 1, at + side], [at + 1, at + side + 1, at + side]]).collect();
    Topology::Mesh(Arc::new(Mesh { triangles, ..Mesh::default() }))
}

fn point(random: &mut Rng) -> DVec3 {
    DVec3::new(random.f64(), random.f64(), if random.u8(..8) == 0 { random.f64() } else { 0.5 }) * 6.0 - 3.0
}

fn path(random: &mut Rng, curves: usize) -> Vec<DVec3> {
    let mut start = point(random);
    let mut end = start;
    let curve = |_| {
        if random.u8(..6) == 0 {
            start = point(random);
            end = start;
        }
        let from = end + [0.0, 1e-15, 8e-7][random.usize(..3)];
        end = if random.u8(..5) == 0 { start + 1e-15 } else { point(random) };
        match random.u8(..5) {
            0 => cubic::line(from, end),
            1 => {
                end = from;
                [from; 4]
            }
            _ => [from, point(random), point(random), end],
        }
    };
    (0..curves).flat_map(curve).collect()
}

fn matrix(random: &mut Rng) -> DAffine3 {
    let scale = DVec3::new(1.0, 0.5 + random.f64(), 1.0) * [1.0, 0.001, 300.0][random.usize(..3)];
    DAffine3::from_translation(point(random)) * DAffine3::from_rotation_z(random.f64()) * DAffine3::from_scale(scale)
}

fn style(random: &mut Rng) -> Arc<Style> {
    let mut level = || f64::from(random.u8(40..)) / 255.0;
    let stops: Vec<_> = (0..4).map(|_| Color::new(level(), level(), level(), level())).collect();
    let mut style = Style { fill: Paint::new(&stops[..random.usize(1..4)]), ..Style::default() };
    style.stroke.width = f64::from(random.u8(..2)) * random.f64();
    Arc::new(style)
}

fn look(random: &mut Rng) -> Look {
    let count = random.usize(..12);
    let mut points = |count| (0..count).map(|_| point(random)).collect::<Vec<_>>();
    let image = |seed| Image::new(3, 2, (0..24_u8).map(|byte| byte.wrapping_mul(seed)).collect::<Vec<_>>()).unwrap();
    let (shape, texture) = match count {
        1 => (Shape::new(Topology::Dots, points(21)), None),
        2 => (Shape::new(Topology::Picture, points(4)), Some(Texture::Image(image(random.u8(..3)), Resampling::Cubic))),
        3 => (Shape::new(Topology::Picture, points(4)), Some(Texture::Inset(0))),
        4 => (Shape::new(grid_mesh(3), points(9)), None),
        5 => (Shape::new(Topology::Path, points(6)), None),
        6 => (circle(1.0), None),
        _ => (Shape::new(Topology::Path, path(random, count)), None),
    };
    Look { figure: Figure::placed(shape, matrix(random)), style: style(random), texture }
}

fn bent(shape: &Shape) -> Arc<Shape> {
    let bend = |point: &DVec3| *point + toward(point.y) * 0.01;
    Shape::new(shape.topology().clone(), shape.points().iter().map(bend).collect::<Vec<_>>())
}

/// One of the things that may happen to a look between two frames.
fn changed(old: &Look, kind: u8, random: &mut Rng) -> Look {
    let mut new = old.clone();
    let base = &mut new.figure.base;
    match kind {
        0 => base.matrix.translation += DVec3::X * 0.013,
        1 => base.matrix = DAffine3::from_rotation_z(0.02) * DAffine3::from_scale(DVec3::splat(1.05)) * base.matrix,
        2 => base.shape = bent(&base.shape),
        3 => new.style = style(random),
        4 if *base.shape.topology() == Topology::Path && old.figure.morph.is_none() => {
            let kept = base.shape.points().get(4 * random.usize(..2)..).unwrap_or_default();
            let added = cubic::line(kept.last().copied().unwrap_or_default(), point(random));
            base.shape = Shape::new(Topology::Path, [kept, &added].concat());
        }
        5 => new.figure.morph = random.bool().then(|| Placed { shape: bent(&base.shape), matrix: matrix(random) }),
        6 => new.figure.shown = Portion { start: 0.0, end: random.f64() },
        7 => new = look(random),
        _ => {}
    }
    new
}

fn tween(from: &Look, start: Time, random: &mut Rng) -> Pose {
    let from = Look { figure: Figure { morph: None, shown: Portion::WHOLE, ..from.figure.clone() }, ..from.clone() };
    let to = moved(&changed(&from, random.u8(..4), random), matrix(random));
    let motions = [
        Motion::Straight,
        Motion::Arc { angle: 6.2 * random.f64() + 0.01, axis: DVec3::Z },
        Motion::Turn { angle: 2.0, axis: DVec3::X, about: point(random) },
        Motion::Reveal { stretch: Some(0.3) },
        Motion::Outline,
    ];
    let steps =
        [Step::Window { start: 0.1, end: 0.9 }, Step::Smooth, Step::Table([[0.0, 0.0], [0.6, 1.1], [1.0, 1.0]].into())];
    let timing = Timing { start, duration: Time::from_seconds(0.1), steps: steps[..random.usize(..4)].to_vec() };
    Pose::Moving(Arc::new(Tween { from, to, motion: motions[random.usize(..5)], timing }))
}

/// `count` moments, a frame apart.
pub fn medley(seed: u64, count: u32) -> Vec<Moment> {
    let random = &mut Rng::with_seed(seed);
    let mut moment = sample::moment(0.0, []);
    moment.insets.push(Rig { frame: Pose::Still(view(DVec2::ONE, 2.0)), ..moment.camera.clone() });
    let mut next_id = 0;
    let next = |index: u32| {
        moment.time = Time::of_frame(index.into(), 60.0);
        moment.stepped = random.u8(..6) > 0;
        for actor in &mut moment.actors {
            // Each actor has a habit, so that tracks get long.
            let kind = if random.u8(..5) > 0 { (actor.id % 10) as u8 } else { random.u8(..12) };
            let now = match &actor.pose {
                Pose::Moving(_) if random.bool() => continue,
                Pose::Moving(tween) => if random.bool() { &tween.from } else { &tween.to }.clone(),
                Pose::Still(look) => look.clone(),
            };
            let now = if now.figure.base.matrix.matrix3.x_axis.length() > 1e4 { look(random) } else { now };
            actor.pose =
                if kind == 9 { tween(&now, moment.time, random) } else { Pose::Still(changed(&now, kind, random)) };
        }
        let (count, actors) = (moment.actors.len(), &mut moment.actors);
        next_id += 1;
        match random.u8(..12) {
            _ if count < 10 => {
                actors.insert(random.usize(..=count), Actor { id: next_id, pose: Pose::Still(look(random)) })
            }
            0 => drop(actors.remove(random.usize(..count))),
            1 => actors.swap(0, random.usize(..count)),
            2 => actors[random.usize(..count)].id = next_id,
            3 => moment.camera.frame = Pose::Still(view(DVec2::X, [8.0, 0.3, 1e-4, 90.0][random.usize(..4)])),
            4 => moment.camera.background = Color::new(random.f64(), 0.0, 0.0, 1.0),
            5 => actors[0].pose = actors[1].pose.clone(),
            _ => {}
        }
        moment.clone()
    };
    (0..count).map(next).collect()
}
