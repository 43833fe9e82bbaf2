use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use crate::frame::Look;
use crate::time::Time;
use crate::tween::Tween;

/// A scene's present instant, shared with the bodies that it moves. Advancing it visits none of them.
#[derive(Clone, Debug, Default)]
pub struct Clock(Arc<AtomicU64>);

impl Clock {
    pub fn now(&self) -> Time {
        Time(self.0.load(Ordering::Relaxed))
    }

    pub fn set(&self, time: Time) {
        self.0.store(time.0, Ordering::Relaxed);
    }
}

/// A tween that a body follows.
#[derive(Debug)]
pub(super) struct Playing {
    tween: Arc<Tween>,
    clock: Clock,
    evaluated: Option<Time>,
    overruled: Option<Time>,
}

impl Playing {
    pub fn new(tween: Tween, clock: Clock) -> Self {
        Self { tween: Arc::new(tween), clock, evaluated: None, overruled: None }
    }

    /// The present look, unless it has been given already.
    pub fn catch_up(&mut self) -> Option<Look> {
        let now = self.clock.now();
        (self.evaluated.replace(now) != Some(now)).then(|| self.tween.at(now))
    }

    /// The scene's code has changed the body, which holds until the clock moves.
    pub fn overrule(&mut self) {
        self.overruled = self.evaluated;
    }

    /// The tween, if it describes the present.
    pub fn tween(&self) -> Option<&Arc<Tween>> {
        (self.overruled != Some(self.clock.now())).then_some(&self.tween)
    }
}
