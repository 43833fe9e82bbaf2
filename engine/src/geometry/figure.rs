use std::sync::Arc;

use glam::{DAffine3, DVec3};
use serde::{Deserialize, Serialize};

use super::{Bounds, Shape, Topology, cubic};

/// A shape under a matrix.
#[derive(Clone, Debug)]
pub struct Placed {
    pub shape: Arc<Shape>,
    pub matrix: DAffine3,
}

impl Placed {
    pub fn points(&self) -> impl ExactSizeIterator<Item = DVec3> {
        self.shape.points().iter().map(|&point| self.matrix.transform_point3(point))
    }
}

impl PartialEq for Placed {
    fn eq(&self, other: &Self) -> bool {
        self.matrix == other.matrix && self.shape == other.shape
    }
}

/// A stretch of a path's curves, of a cloud's dots or of a mesh's faces, in shares from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Portion {
    pub start: f64,
    pub end: f64,
}

impl Portion {
    pub const WHOLE: Self = Self { start: 0.0, end: 1.0 };

    /// The items, of `count`, that lie in this portion.
    pub fn of(self, count: usize) -> std::ops::Range<usize> {
        let index = |share: f64| ((share * count as f64) as usize).min(count);
        index(self.start).min(index(self.end))..index(self.end)
    }
}

/// An object's geometry. Point i is `base`'s plus `morph`'s, which covers every blend of two
/// shapes along a line or an arc without making a third shape.
#[derive(Clone, Debug, PartialEq)]
pub struct Figure {
    pub base: Placed,
    /// Has as many points as `base`.
    pub morph: Option<Placed>,
    pub shown: Portion,
}

impl Figure {
    pub fn new(shape: Arc<Shape>) -> Self {
        Self::placed(shape, DAffine3::IDENTITY)
    }

    pub fn placed(shape: Arc<Shape>, matrix: DAffine3) -> Self {
        Self { base: Placed { shape, matrix }, morph: None, shown: Portion::WHOLE }
    }

    pub fn topology(&self) -> &Topology {
        self.base.shape.topology()
    }

    /// Replaces `points` with this figure's, in scene units. Paths and dots are cut to `shown`.
    pub fn write_points(&self, points: &mut Vec<DVec3>) {
        points.clear();
        points.extend(self.base.points());
        if let Some(morph) = &self.morph {
            points.iter_mut().zip(morph.points()).for_each(|(point, added)| *point += added);
        }
        match self.topology() {
            _ if self.shown == Portion::WHOLE => {}
            Topology::Path => cubic::trim(points, self.shown.start, self.shown.end),
            Topology::Dots => {
                let kept = self.shown.of(points.len());
                points.truncate(kept.end);
                points.drain(..kept.start);
            }
            Topology::Picture | Topology::Mesh(_) => {}
        }
    }

    pub fn points(&self) -> Vec<DVec3> {
        let mut points = Vec::new();
        self.write_points(&mut points);
        points
    }

    /// A box that holds the figure, found without visiting its points.
    pub fn loose_bounds(&self) -> Bounds {
        let base = self.base.shape.hull().under(&self.base.matrix);
        let Some(morph) = &self.morph else { return base };
        let added = morph.shape.hull().under(&morph.matrix);
        Bounds { min: base.min + added.min, max: base.max + added.max }
    }

    /// Moves every point by `matrix`.
    pub fn transform(&mut self, matrix: &DAffine3) {
        self.base.matrix = *matrix * self.base.matrix;
        if let Some(morph) = &mut self.morph {
            morph.matrix = DAffine3::from_mat3(matrix.matrix3) * morph.matrix;
        }
    }
}
