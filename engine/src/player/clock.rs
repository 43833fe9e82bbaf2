//! The film's time as a function of the screen's. Both are in seconds.

use serde::{Deserialize, Serialize};

/// Sound further than this from the clock starts again from the clock.
const MOST_DRIFT: f64 = 0.030;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Clock {
    position: f64,
    /// The screen's time when the film was at `position`, if the clock runs.
    since: Option<f64>,
    rate: f64,
    /// The clock runs no further than this.
    limit: f64,
}

impl Default for Clock {
    fn default() -> Self {
        Self::stopped(0.0)
    }
}

impl Clock {
    pub(super) fn stopped(position: f64) -> Self {
        Self { position, since: None, rate: 0.0, limit: position }
    }

    pub(super) fn running(position: f64, since: f64, rate: f64, limit: f64) -> Self {
        Self { position, since: Some(since), rate, limit }
    }

    /// Film seconds in a second. Zero while the clock stands.
    pub fn rate(self) -> f64 {
        self.rate
    }

    pub fn limit(self) -> f64 {
        self.limit
    }

    pub fn at(self, now: f64) -> f64 {
        self.unlimited(now).min(self.limit)
    }

    pub(super) fn unlimited(self, now: f64) -> f64 {
        self.position + self.since.map_or(0.0, |since| (now - since).max(0.0) * self.rate)
    }

    /// When the clock gets to `position`, if it is running.
    pub(super) fn reaches(self, position: f64) -> Option<f64> {
        self.since.map(|since| since + (position - self.position) / self.rate)
    }

    /// Whether sound, heard at this place in the film at `now`, has lost the clock.
    pub fn has_lost(self, heard: f64, now: f64) -> bool {
        (heard - self.at(now)).abs() > MOST_DRIFT * self.rate
    }
}
