//! How coarsely values may be rounded, if no point is to move by 1/32 of a pixel at 4K.
//!
//! A point is `linear × shape + shift`. Rounding each coordinate to a step moves it by at most
//! √3/2 of a step. The shift and the shape each take one step, and the linear part and the ties
//! of curves a tenth between them: 1.87 steps in all.

use glam::DVec2;

use super::grid::Grid;
use crate::frame::{Camera, Look};
use crate::geometry::{Bounds, Placed, Shape};
use crate::moment::{Moment, Pose, Rig};
use crate::time::Time;
use crate::tween::{Motion, Step, Tween};

const PICTURE: DVec2 = DVec2::new(3840.0, 2160.0);
const STEP_IN_PIXELS: f64 = 1.0 / 32.0 / 1.88;
/// Perspective magnifies without bound at the eye. This is as far as it is allowed for.
const MOST_PERSPECTIVE: f64 = 64.0;
const SAMPLES: u64 = 64;

/// What one look asks of the rounding.
#[derive(Clone, Copy)]
pub struct Need {
    /// In scene units.
    pub step: f64,
    /// The shape is also shown stretched by this much.
    pub least_stretch: f64,
    /// The actor's last look met the same need.
    pub as_before: bool,
}

impl Need {
    pub const EXACT: Self = Self { step: 0.0, least_stretch: 0.0, as_before: false };

    pub fn for_shape(self, stretch: f64) -> Grid {
        // A turn stretches by 1 and a rounding error, which should not cost a bit.
        Grid::within(self.step * 1.000_001 / stretch.max(self.least_stretch).max(1e-9))
    }

    pub fn for_linear(self, shape: &Shape) -> Grid {
        let hull = shape.hull();
        let radius = if hull.is_empty() { 0.0 } else { hull.min.abs().max(hull.max.abs()).max_element() };
        Grid::within(self.step / 32.0 / radius.max(self.step * 128.0))
    }

    /// For the ends of the stretch of a path that is shown, counted in curves. A curve's parameter moves a point
    /// at most three times as far as its box is wide.
    pub fn for_portion(self, placed: &Placed) -> Grid {
        Grid::within(self.step / 2.0 / (3.0 * placed.shape.hull().size().length() * stretch(placed)).max(self.step))
    }

    /// The need of both ends of a tween, which may magnify their errors on its way.
    pub fn for_tween(self, tween: &Tween) -> Self {
        let beyond = match tween.timing.steps.last() {
            Some(Step::Table(corners)) => {
                corners.iter().fold(0.5_f64, |most, corner| most.max((corner[1] - 0.5).abs()))
            }
            _ => 0.5,
        };
        let gain = match tween.motion {
            Motion::Turn { .. } | Motion::Reveal { .. } | Motion::Sequel { .. } => 1.0,
            Motion::Along => 2.0,
            Motion::Arc { angle, .. } if angle.abs() > std::f64::consts::PI => {
                4.0 * beyond / libm::sin(angle / 2.0).abs()
            }
            Motion::Arc { .. } => 4.0 * beyond,
            _ => 2.0 * beyond,
        };
        // Ends that share a shape must go on sharing it, or they would blend as two.
        let (from, to) = (&tween.from.figure.base, &tween.to.figure.base);
        let least_stretch = if from.shape == to.shape { stretch(from).max(stretch(to)) } else { 0.0 };
        Self { step: self.step / gain, least_stretch, as_before: false }
    }
}

/// No less than the most that the matrix lengthens anything, and just that if it keeps angles.
pub fn stretch(placed: &Placed) -> f64 {
    let square = placed.matrix.matrix3.transpose() * placed.matrix.matrix3;
    (square.x_axis.abs() + square.y_axis.abs() + square.z_axis.abs()).max_element().sqrt()
}

/// The grid, in scene units, that serves every camera for as long as the moment may last.
pub fn grid(moment: &Moment) -> Grid {
    let rigs = || moment.insets.iter().chain([&moment.camera]);
    let has_depth = rigs().any(|rig| rig.lens.is_some());
    let cast = if has_depth { cast_bounds(moment) } else { Bounds::EMPTY };
    let pixels = rigs().flat_map(|rig| cameras(rig, moment)).map(|camera| pixel(&camera, cast));
    Grid::within(
        pixels.fold(f64::INFINITY, |least, pixel| if pixel >= 0.0 { least.min(pixel) } else { 0.0 }) * STEP_IN_PIXELS,
    )
}

fn cameras<'a>(rig: &'a Rig, moment: &Moment) -> impl Iterator<Item = Camera> + 'a {
    let (start, part, count) = match &rig.frame {
        Pose::Moving(tween) if !moment.stepped => {
            (tween.timing.start, tween.timing.duration.0.div_ceil(SAMPLES), SAMPLES)
        }
        _ => (moment.time, 0, 0),
    };
    (0..=count).map(move |index| rig.at(start + Time(part.saturating_mul(index))))
}

/// The least that a pixel spans of anything in `cast`.
fn pixel(camera: &Camera, cast: Bounds) -> f64 {
    let flat = (camera.size / PICTURE).min_element();
    let Some(lens) = camera.lens.as_ref().filter(|_| !cast.is_empty()) else { return flat };
    let radius = (cast.min - lens.center).abs().max((cast.max - lens.center).abs()).length();
    flat / lens.zoom.abs().max(1.0) * (1.0 - radius / lens.focal_distance.abs()).max(1.0 / MOST_PERSPECTIVE)
}

fn cast_bounds(moment: &Moment) -> Bounds {
    let of = |look: &Look| look.figure.loose_bounds();
    moment.actors.iter().fold(Bounds::EMPTY, |bounds, actor| match &actor.pose {
        Pose::Still(look) => bounds.union(of(look)),
        Pose::Moving(tween) => bounds.union(of(&tween.from)).union(of(&tween.to)),
    })
}
