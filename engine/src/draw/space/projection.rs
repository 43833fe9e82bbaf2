//! A path as the eye sees it.
//!
//! Perspective makes a cubic rational. Curves are halved until projecting their control points will do,
//! and until what lies beyond the near plane can be left out.

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::eye::{Eye, NEAR};
use crate::draw::budget::Meter;
use crate::geometry::cubic::{self, Cubic};

/// What one more curve costs of the budget, for the copies that are made of it.
const HALVING_STEPS: u64 = 64;

#[derive(Default)]
pub struct Projection {
    pub curves: Vec<Cubic>,
    /// Whether the near plane has taken some away.
    pub is_cut: bool,
    /// Where each subpath ends among the curves.
    ends: Vec<usize>,
}

impl Projection {
    /// `points` are in view space. `None` if the budget runs out.
    pub fn of(points: &[DVec3], eye: &Eye, meter: &mut Meter) -> Option<Self> {
        let mut projection = Self::default();
        for subpath in cubic::subpaths(points) {
            for curve in subpath.iter().filter(|curve| curve.iter().all(|point| point.is_finite())) {
                projection.add(curve, 24, eye, meter)?;
            }
            projection.ends.push(projection.curves.len());
        }
        Some(projection)
    }

    /// The curves' points, with lines across the gaps that the near plane leaves.
    pub fn bridged(&self) -> Vec<DVec3> {
        let (mut points, mut start) = (Vec::new(), 0);
        for &end in &self.ends {
            for index in start..end {
                if index > start {
                    points.extend(cubic::line(self.curves[index - 1][3], self.curves[index][0]));
                }
                points.extend(self.curves[index]);
            }
            start = end;
        }
        points
    }

    fn add(&mut self, curve: &Cubic, halvings: u32, eye: &Eye, meter: &mut Meter) -> Option<()> {
        let weights = curve.map(|point| eye.weight(point.z));
        let (least, most) = weights.iter().fold((f64::MAX, f64::MIN), |(least, most), &w| (least.min(w), most.max(w)));
        if most < NEAR || (least < NEAR && halvings == 0) {
            self.is_cut = true;
            return Some(());
        }
        let projected @ [a, b, c, d] = curve.map(|point| eye.project(point));
        // glam takes its roots in software on a page, where `sqrt` is one instruction with the same result.
        let per_length = (d - a).xy().length_squared().sqrt().recip();
        let chord = if per_length.is_finite() && per_length > 0.0 { (d - a).xy() * per_length } else { DVec2::ZERO };
        let bulge = |handle: DVec3| ((handle - a).xy() - chord * chord.dot((handle - a).xy())).length_squared();
        let error = bulge(b).max(bulge(c)).sqrt() * eye.view.scale * (most - least) / least;
        // Past a few halvings, only a crossing of the near plane is worth following.
        if least < NEAR || (error > 0.125 && halvings > 16) {
            meter.spend(HALVING_STEPS).then_some(())?;
            self.add(&cubic::part(curve, 0.0, 0.5), halvings - 1, eye, meter)?;
            return self.add(&cubic::part(curve, 0.5, 1.0), halvings - 1, eye, meter);
        }
        self.curves.push(projected);
        Some(())
    }
}
