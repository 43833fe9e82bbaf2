use std::sync::Arc;

use glam::{DAffine3, DMat3, DVec3};
use serde::{Deserialize, Serialize};

use crate::frame::Look;
use crate::geometry::{Figure, Placed, Portion, cubic};

/// The way from one look to another. Axes are unit vectors.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Motion {
    /// Each point goes along a line.
    Straight,
    /// Each point goes along an arc of this angle.
    Arc { angle: f64, axis: DVec3 },
    /// The first look turns about a point. The second is unused.
    Turn { angle: f64, axis: DVec3, about: DVec3 },
    /// The first look is drawn from its start, or only a passing stretch of this share is. The second is unused.
    Reveal { stretch: Option<f64> },
    /// The first look is revealed in the first half, and blends into the second in the other.
    Outline,
    /// Each point's way from its start turns by this angle as it grows.
    Spiral { angle: f64, axis: DVec3 },
    /// The first look is shifted by the point that lies a share of the way through the second's curves.
    Along,
    /// Nothing moves. The first look's curves go on from those of the actor before, as one path in that one's
    /// style, and with no gap if it `meets` them. The second is unused.
    Sequel { meets: bool },
}

impl Motion {
    /// Whether it pairs each point of one look with a point of the other.
    pub fn blends(self) -> bool {
        !matches!(self, Self::Turn { .. } | Self::Reveal { .. } | Self::Along | Self::Sequel { .. })
    }

    pub fn between(self, from: &Look, to: &Look, t: f64) -> Look {
        match self {
            Self::Straight | Self::Arc { .. } | Self::Spiral { .. } if t == 0.0 => from.clone(),
            Self::Straight | Self::Arc { .. } | Self::Spiral { .. } if t == 1.0 => to.clone(),
            Self::Straight => blend(from, to, t, DMat3::IDENTITY * t),
            Self::Arc { angle, axis } => blend(from, to, t, share_of_chord(angle, axis, t)),
            Self::Spiral { angle, axis } => blend(from, to, t, DMat3::from_axis_angle(axis, (t - 1.0) * angle) * t),
            Self::Turn { angle, axis, about } => {
                let turn = DMat3::from_axis_angle(axis, angle * t);
                let mut look = from.clone();
                look.figure.transform(&DAffine3::from_mat3_translation(turn, about - turn * about));
                look.turn_gradients(turn);
                look
            }
            Self::Reveal { stretch } => {
                let end = t * (1.0 + stretch.unwrap_or(0.0));
                let start = stretch.map_or(0.0, |stretch| end - stretch);
                let mut look = from.clone();
                look.figure.shown = Portion { start: start.clamp(0.0, 1.0), end: end.clamp(0.0, 1.0) };
                look
            }
            Self::Sequel { .. } => from.clone(),
            Self::Outline if t < 0.5 => Self::Reveal { stretch: None }.between(from, to, 2.0 * t),
            Self::Outline => Self::Straight.between(from, to, (2.0 * t - 1.0).min(1.0)),
            Self::Along => {
                let (mut look, Placed { shape, matrix }) = (from.clone(), &to.figure.base);
                let curves = cubic::curves(shape.points());
                let (index, within) = cubic::locate(curves.len(), t);
                if let Some(curve) = curves.get(index) {
                    look.figure.base.matrix.translation += matrix.transform_point3(cubic::point_at(curve, within));
                }
                look
            }
        }
    }
}

/// The linear map from a chord to the way travelled along its arc at progress `t`.
fn share_of_chord(angle: f64, axis: DVec3, t: f64) -> DMat3 {
    let along_axis = DMat3::from_cols(axis * axis.x, axis * axis.y, axis * axis.z);
    let length = libm::sin(t * angle / 2.0) / libm::sin(angle / 2.0);
    let in_plane = DMat3::from_axis_angle(axis, (t - 1.0) * angle / 2.0) * length;
    in_plane * (DMat3::IDENTITY - along_axis) + along_axis * t
}

/// Each point becomes `from + travelled * (to - from)`.
fn blend(from: &Look, to: &Look, t: f64, travelled: DMat3) -> Look {
    let (start, end) = (&from.figure.base, &to.figure.base);
    let figure = if start.shape == end.shape {
        let linear = start.matrix.matrix3 + travelled * (end.matrix.matrix3 - start.matrix.matrix3);
        let shift = start.matrix.translation + travelled * (end.matrix.translation - start.matrix.translation);
        let matrix = DAffine3::from_mat3_translation(linear, shift);
        Figure { shown: from.figure.shown, ..Figure::placed(start.shape.clone(), matrix) }
    } else {
        let weighted = |placed: &Placed, weight| Placed {
            shape: placed.shape.clone(),
            matrix: DAffine3::from_mat3(weight) * placed.matrix,
        };
        let morph = Some(weighted(end, travelled));
        Figure { base: weighted(start, DMat3::IDENTITY - travelled), morph, shown: Portion::WHOLE }
    };
    let style = if from.style == to.style { from.style.clone() } else { Arc::new(from.style.mix(&to.style, t)) };
    Look { figure, style, texture: if t < 0.5 { &from.texture } else { &to.texture }.clone() }
}
