use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::time::Time;

/// One link in the chain from the share of a play gone by to a tween's progress.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Step {
    /// Goes from 0 to 1 between two values, and holds outside them. `start > end` reverses.
    Window {
        start: f64,
        end: f64,
    },
    Smooth,
    /// Any other easing, as the corners `[input, output]` of a polyline, by rising input.
    Table(Arc<[[f64; 2]]>),
}

impl Step {
    pub fn apply(&self, t: f64) -> f64 {
        match self {
            Self::Window { start, end } if start == end => f64::from(t >= *end),
            Self::Window { start, end } => ((t - start) / (end - start)).clamp(0.0, 1.0),
            Self::Smooth => smooth(t, 10.0),
            Self::Table(corners) => {
                let after = corners.partition_point(|corner| corner[0] <= t);
                match (after.checked_sub(1).map(|before| corners[before]), corners.get(after)) {
                    (Some([t0, y0]), Some([t1, y1])) => y0 + (y1 - y0) * (t - t0) / (t1 - t0),
                    (Some([_, y]), None) | (None, Some(&[_, y])) => y,
                    (None, None) => t,
                }
            }
        }
    }
}

/// Manim's default easing: a logistic curve, scaled to pass through 0 and 1.
pub fn smooth(t: f64, inflection: f64) -> f64 {
    if t <= 0.0 || t >= 1.0 {
        return t.clamp(0.0, 1.0);
    }
    let logistic = |x: f64| 1.0 / (1.0 + libm::exp(-x));
    let floor = logistic(-inflection / 2.0);
    (logistic(inflection * (t - 0.5)) - floor) / (1.0 - 2.0 * floor)
}

/// When a tween runs. Groups, lags and rate functions each add steps.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Timing {
    pub start: Time,
    pub duration: Time,
    pub steps: Vec<Step>,
}

impl Timing {
    pub fn progress(&self, time: Time) -> f64 {
        let gone = time - self.start;
        let share = if time >= self.end() { 1.0 } else { gone.0 as f64 / self.duration.0.max(1) as f64 };
        self.steps.iter().fold(share, |t, step| step.apply(t))
    }

    pub fn end(&self) -> Time {
        self.start + self.duration
    }

    pub fn then(&self, steps: &[Step]) -> Self {
        Self { steps: [&self.steps, steps].concat(), ..*self }
    }

    /// The timing of what runs between two shares of this one's progress.
    pub fn window(&self, start: f64, end: f64) -> Self {
        if start == 0.0 && end == 1.0 {
            self.clone()
        } else if self.steps.is_empty() && 0.0 <= start && start <= end {
            let at = |share: f64| self.start + Time((self.duration.0 as f64 * share).round() as u64);
            Self { start: at(start), duration: at(end) - at(start), steps: Vec::new() }
        } else {
            self.then(&[Step::Window { start, end }])
        }
    }

    /// The window that spans some of `count` places, each starting `lag` of its own length after the last.
    pub fn lagged(&self, places: Range<usize>, count: usize, lag: f64) -> Self {
        let end_of = |places: usize| places.saturating_sub(1) as f64 * lag + 1.0;
        self.window(places.start as f64 * lag / end_of(count), end_of(places.end) / end_of(count))
    }
}
