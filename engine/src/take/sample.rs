//! Small films made without a scene, for tests and benchmarks.

use std::sync::Arc;

use glam::{DAffine3, DVec2, DVec3};

use super::{Error, Header, Writer};
use crate::frame::Look;
use crate::geometry::{Figure, Shape, Topology, cubic};
use crate::moment::{Actor, Moment, Pose, Rig};
use crate::paint::{Color, Style};
use crate::time::Time;
use crate::tween::{Motion, Timing, Tween};

/// A closed path of straight sides.
pub fn polygon(corners: &[DVec3]) -> Arc<Shape> {
    let sides = corners.iter().zip(corners.iter().cycle().skip(1));
    Shape::new(Topology::Path, sides.flat_map(|(&from, &to)| cubic::line(from, to)).collect::<Vec<_>>())
}

pub fn rectangle(center: DVec2, size: DVec2, color: Color) -> Look {
    let corners = [(0.5, 0.5), (-0.5, 0.5), (-0.5, -0.5), (0.5, -0.5)].map(|(x, y)| DVec3::new(x, y, 0.0));
    let matrix = DAffine3::from_translation(center.extend(0.0)) * DAffine3::from_scale(size.extend(1.0));
    Look::new(Figure::placed(polygon(&corners), matrix), Style::filled(color))
}

/// An even change from one look to another, between two times in seconds.
pub fn glide(from: Look, to: Look, start: f64, end: f64) -> Pose {
    let start = Time::from_seconds(start);
    let timing = Timing { start, duration: Time::from_seconds(end) - start, steps: Vec::new() };
    Pose::Moving(Arc::new(Tween { from, to, motion: Motion::Straight, timing }))
}

/// The poses on black, under Manim's default camera.
pub fn moment(seconds: f64, poses: impl IntoIterator<Item = Pose>) -> Moment {
    let frame = Pose::Still(rectangle(DVec2::ZERO, DVec2::new(128.0 / 9.0, 8.0), Color::CLEAR));
    Moment {
        time: Time::from_seconds(seconds),
        stepped: false,
        camera: Rig { frame, background: Color::BLACK, lens: None },
        insets: Vec::new(),
        actors: (0..).zip(poses).map(|(id, pose)| Actor { id, pose }).collect(),
    }
}

/// The whole take of these moments.
pub fn record(header: Header, moments: impl IntoIterator<Item = Moment>, seconds: f64) -> Result<Vec<u8>, Error> {
    let mut writer = Writer::new(header);
    for moment in moments {
        writer.reach(moment.time)?;
        writer.moment(moment)?;
    }
    writer.end(Time::from_seconds(seconds), None)?;
    Ok(writer.drain())
}
