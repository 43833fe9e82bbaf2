//! What the stage tells the take: how the scene goes on from an instant until the next moment.

use std::sync::Arc;

use glam::Vec3Swizzles;

use crate::frame::{Camera, Frame, Look, Object};
use crate::geometry::Bounds;
use crate::paint::Color;
use crate::space::Lens;
use crate::time::Time;
use crate::tween::Tween;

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
        Frame {
            camera: self.camera.at(time),
            insets: self.insets.iter().map(|rig| rig.at(time)).collect(),
            objects: self.actors.iter().map(|actor| Object { id: actor.id, look: actor.pose.at(time) }).collect(),
        }
    }
}
