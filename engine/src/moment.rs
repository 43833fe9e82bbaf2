//! What the stage tells the take: how the scene goes on from an instant until the next moment.

use std::sync::Arc;

use glam::Vec3Swizzles;

use crate::frame::{Camera, Frame, Look, Object};
use crate::geometry::{Bounds, Figure, Shape, Topology};
use crate::paint::Color;
use crate::space::Lens;
use crate::time::Time;
use crate::tween::{Motion, Tween};

#[derive(Clone, Debug, PartialEq)]
#[expect(clippy::large_enum_variant, reason = "most poses are still, and a box would cost each an allocation")]
pub enum Pose {
    Still(Look),
    Moving(Arc<Tween>),
}

impl Pose {
    pub fn at(&self, time: Time) -> Look {
        match self {
            Self::Still(look) => look.clone(),
            Self::Moving(tween) => tween.at(time),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Actor {
    /// Unique in a moment, and the same for as long as the actor stays.
    pub id: u32,
    pub pose: Pose,
}

impl Actor {
    /// The figure that it adds to the actor before it, and whether they meet, if it is a [`Motion::Sequel`].
    fn sequel(&self) -> Option<(&Figure, bool)> {
        let Pose::Moving(tween) = &self.pose else { return None };
        if let Motion::Sequel { meets } = tween.motion { Some((&tween.from.figure, meets)) } else { None }
    }

    fn object_at(&self, time: Time, sequels: &[Self]) -> Object {
        let mut look = self.pose.at(time);
        if !sequels.is_empty() {
            let mut points = look.figure.points();
            for (figure, meets) in sequels.iter().filter_map(Self::sequel) {
                let (joint, end) = (points.len(), points.last().copied());
                points.extend(figure.base.points());
                // Each piece has been rounded by itself.
                if let Some((end, start)) = end.zip(points.get(joint).copied()).filter(|_| meets) {
                    points[joint..].iter_mut().take_while(|point| **point == start).for_each(|point| *point = end);
                }
            }
            look.figure = Figure::new(Shape::new(Topology::Path, points));
        }
        look.fit_gradient();
        Object { id: self.id, look }
    }
}

/// A camera that sees the box around a figure, and so moves by the same tweens as any object.
#[derive(Clone, Debug, PartialEq)]
pub struct Rig {
    pub frame: Pose,
    pub background: Color,
    pub lens: Option<Lens>,
}

impl Rig {
    pub fn at(&self, time: Time) -> Camera {
        let bounds = Bounds::around(self.frame.at(time).figure.points());
        Camera {
            center: bounds.center(),
            size: bounds.size().xy(),
            background: self.background,
            lens: self.lens.clone(),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Moment {
    pub time: Time,
    /// The moment is one frame of a play that Python watches. Its tweens stand still at `time`,
    /// so that they keep in step with whatever follows them.
    pub stepped: bool,
    pub camera: Rig,
    pub insets: Vec<Rig>,
    /// From back to front.
    pub actors: Vec<Actor>,
}

impl Moment {
    pub fn frame_at(&self, time: Time) -> Frame {
        let time = if self.stepped { self.time } else { time };
        let mut objects = Vec::with_capacity(self.actors.len());
        let wholes = self.actors.chunk_by(|_, next| next.sequel().is_some());
        objects.extend(wholes.map(|pieces| pieces[0].object_at(time, &pieces[1..])));
        Frame { camera: self.camera.at(time), insets: self.insets.iter().map(|rig| rig.at(time)).collect(), objects }
    }
}
