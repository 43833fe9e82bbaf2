use std::sync::Arc;

use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::Color;
use crate::space::Finish;

/// One colour or several. Along a path they are a gradient's evenly spaced stops; dots and meshes
/// take one for each dot, face or vertex.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Paint {
    Solid(Color),
    Stops(Arc<[Color]>),
    /// A stroke's colours at the anchors of its whole path, of which a stretch may be shown. No frame has
    /// these: see [`crate::frame::Look::fit_gradient`].
    Along(Arc<[Color]>),
}

impl Paint {
    pub fn new(stops: &[Color]) -> Self {
        match stops {
            [only] => Self::Solid(*only),
            _ => Self::Stops(stops.into()),
        }
    }

    /// Other colours, laid out as these are.
    pub fn with_stops(&self, stops: impl Iterator<Item = Color>) -> Self {
        if let Self::Along(_) = self { Self::Along(stops.collect()) } else { Self::Stops(stops.collect()) }
    }

    pub fn stops(&self) -> &[Color] {
        match self {
            Self::Solid(color) => std::slice::from_ref(color),
            Self::Stops(stops) | Self::Along(stops) => stops,
        }
    }

    pub fn is_visible(&self) -> bool {
        self.stops().iter().any(|stop| stop.alpha > 0.0)
    }

    /// Stop `index` when the stops are repeated to make `count` of them.
    pub fn stretched(&self, index: usize, count: usize) -> Color {
        let stops = self.stops();
        let stop = index as u64 * stops.len() as u64 / count as u64;
        stops.get(stop as usize).copied().unwrap_or(Color::CLEAR)
    }

    pub fn mix(&self, other: &Self, t: f64) -> Self {
        match (self, other) {
            _ if self == other => self.clone(),
            (Self::Solid(from), Self::Solid(to)) => Self::Solid(from.mix(*to, t)),
            _ => {
                let count = self.stops().len().max(other.stops().len());
                self.with_stops((0..count).map(|i| self.stretched(i, count).mix(other.stretched(i, count), t)))
            }
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stroke {
    pub paint: Paint,
    /// In Manim's measure, which no matrix scales: see [`Stroke::UNIT`].
    pub width: f64,
}

impl Stroke {
    /// Scene units for each unit of `width`.
    pub const UNIT: f64 = 0.01;
    pub const NONE: Self = Self { paint: Paint::Solid(Color::BLACK), width: 0.0 };

    pub fn is_visible(&self) -> bool {
        self.width > 0.0 && self.paint.is_visible()
    }

    fn mix(&self, other: &Self, t: f64) -> Self {
        Self { paint: self.paint.mix(&other.paint, t), width: (self.width + (other.width - self.width) * t).max(0.0) }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Joint {
    /// Bevelled where the point would be over ten widths long.
    #[default]
    Miter,
    Round,
    Bevel,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Cap {
    #[default]
    Butt,
    Round,
    Square,
}

/// An object's paint. A path is drawn as its back stroke, its fill (non-zero winding) and then its stroke.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Style {
    pub fill: Paint,
    pub stroke: Stroke,
    pub back_stroke: Stroke,
    /// Gradients run from `centre - half_size * direction` of the box around the anchors to the opposite point.
    pub gradient_direction: DVec3,
    pub joint: Joint,
    pub cap: Cap,
    pub finish: Finish,
}

impl Default for Style {
    fn default() -> Self {
        Self {
            fill: Paint::Solid(Color::WHITE.with_alpha(0.0)),
            stroke: Stroke::NONE,
            back_stroke: Stroke::NONE,
            gradient_direction: DVec3::new(-1.0, 1.0, 0.0),
            joint: Joint::default(),
            cap: Cap::default(),
            finish: Finish::default(),
        }
    }
}

impl Style {
    pub fn filled(color: Color) -> Self {
        Self { fill: Paint::Solid(color), ..Self::default() }
    }

    pub fn is_visible(&self) -> bool {
        self.fill.is_visible() || self.stroke.is_visible() || self.back_stroke.is_visible()
    }

    /// What cannot be mixed stays as in `self`.
    pub fn mix(&self, other: &Self, t: f64) -> Self {
        Self {
            fill: self.fill.mix(&other.fill, t),
            stroke: self.stroke.mix(&other.stroke, t),
            back_stroke: self.back_stroke.mix(&other.back_stroke, t),
            gradient_direction: self.gradient_direction + (other.gradient_direction - self.gradient_direction) * t,
            joint: self.joint,
            cap: self.cap,
            finish: self.finish.clone(),
        }
    }
}
