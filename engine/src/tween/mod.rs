//! An object's change over a play, written once and evaluated at any instant, by the stage and by
//! a take's reader alike.

mod motion;
mod timing;

pub use motion::Motion;
pub use timing::{Step, Timing, smooth};

use crate::frame::Look;
use crate::time::Time;

/// Where the motion blends them, the two ends have the same number of points and no morph. They are wholly shown,
/// or show the same stretch of one shape.
#[derive(Clone, Debug, PartialEq)]
pub struct Tween {
    pub from: Look,
    pub to: Look,
    pub motion: Motion,
    pub timing: Timing,
}

impl Tween {
    pub fn at(&self, time: Time) -> Look {
        self.motion.between(&self.from, &self.to, self.timing.progress(time))
    }
}
