//! The film's clock, which counts whole ticks so that sums of durations never drift.

use std::ops::{Add, Sub};

use serde::{Deserialize, Serialize};

/// An instant since the film began, or a duration.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Time(pub u64);

impl Time {
    pub const ZERO: Self = Self(0);
    /// Divisible by every common frame rate and sample rate, and by 1000.
    pub const TICKS_PER_SECOND: u64 = 705_600_000;

    /// The nearest tick. Negative times and NaN give zero.
    pub fn from_seconds(seconds: f64) -> Self {
        Self((seconds * Self::TICKS_PER_SECOND as f64).round() as u64)
    }

    pub fn seconds(self) -> f64 {
        self.0 as f64 / Self::TICKS_PER_SECOND as f64
    }

    /// The instant that frame `index` shows.
    pub fn of_frame(index: u64, fps: f64) -> Self {
        Self::from_seconds(index as f64 / fps)
    }

    /// The first frame that shows this instant or a later one.
    pub fn next_frame(self, fps: f64) -> u64 {
        let before = (self.seconds() * fps) as u64;
        before.saturating_add(u64::from(Self::of_frame(before, fps) < self))
    }
}

impl Add for Time {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl Sub for Time {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_thousand_short_waits_end_on_a_frame() {
        let end = (0..1000).fold(Time::ZERO, |time, _| time + Time::from_seconds(0.1));
        assert_eq!(end, Time::of_frame(6000, 60.0));
    }

    #[test]
    fn next_frame_inverts_of_frame() {
        for fps in [10.0, 15.0, 29.97, 60.0, 144.0] {
            for index in 0..2000 {
                let time = Time::of_frame(index, fps);
                assert_eq!(time.next_frame(fps), index);
                assert_eq!((time + Time(1)).next_frame(fps), index + 1);
            }
        }
    }
}
