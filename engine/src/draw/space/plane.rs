//! Which paths lie in one plane.
//!
//! Text on a card, or a graph over its grid, must show in the order it was added, though rounding
//! leaves each a hair off the plane. So such paths are given the very same depths, and ties go to
//! the later. The largest define the planes, since a small shape's normal is too rough to go by.

use glam::{DVec3, IVec3};
use rustc_hash::FxHashMap;

use crate::geometry::Bounds;

/// Paths are tried against this many of the largest planes, and against those that hash as theirs does.
const LARGEST: usize = 32;

#[derive(Clone, Copy, Default)]
pub struct Plane {
    pub point: DVec3,
    pub normal: DVec3,
}

impl Plane {
    fn holds(&self, points: &[DVec3], tolerance: f64) -> bool {
        !points.iter().any(|point| (*point - self.point).dot(self.normal).abs() > tolerance)
    }

    fn hash_key(&self, tolerance: f64) -> (IVec3, i32) {
        let offset = self.normal.dot(self.point).abs() / (64.0 * tolerance);
        ((self.normal.abs() * 32.0 + 0.37).as_ivec3(), (offset + 0.37) as i32)
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Form {
    #[default]
    Straight,
    Flat,
    Twisted,
}

/// The plane that best fits a path. From the side that its normal points to, the path runs anticlockwise.
pub fn fit(points: &[DVec3], tolerance: f64) -> (Plane, Form) {
    let finite = || points.iter().copied().filter(|point| point.is_finite());
    let point = finite().next().unwrap_or_default();
    let longest = |measure: &dyn Fn(DVec3) -> DVec3| {
        let longer = |best: DVec3, next: DVec3| if next.length_squared() > best.length_squared() { next } else { best };
        finite().map(|other| measure(other - point)).fold(DVec3::ZERO, longer)
    };
    let along = longest(&|offset| offset).normalize_or_zero();
    let across = longest(&|offset| along.cross(offset));
    if across.length() <= tolerance {
        // Manim shades a line as if it faced up the y axis.
        return (Plane { point, normal: DVec3::Y }, Form::Straight);
    }
    let area: DVec3 = finite().zip(finite().skip(1)).map(|(from, to)| (from - point).cross(to - point)).sum();
    let plane = Plane { point, normal: across.normalize() * 1f64.copysign(area.dot(across)) };
    if plane.holds(points, tolerance) {
        return (plane, Form::Flat);
    }
    let middle = finite().sum::<DVec3>() / finite().count() as f64;
    (Plane { point: middle, normal: area.normalize_or(plane.normal) }, Form::Twisted)
}

/// The planes of a frame, each with the box around the fills that lie in it.
pub struct Planes {
    planes: Vec<(Plane, Bounds)>,
    by_hash: FxHashMap<(IVec3, i32), usize>,
    tolerance: f64,
}

impl Planes {
    pub fn new(tolerance: f64) -> Self {
        let floor = Plane { point: DVec3::ZERO, normal: DVec3::Z };
        Self { planes: vec![(floor, Bounds::EMPTY)], by_hash: FxHashMap::default(), tolerance }
    }

    /// The plane that a flat path shares with others. `fill` is its box if it is filled.
    pub fn share(&mut self, own: Plane, points: &[DVec3], fill: Bounds) -> Plane {
        let (key, count) = (own.hash_key(self.tolerance), self.planes.len());
        let mut candidates = (0..count.min(LARGEST)).chain(self.by_hash.get(&key).copied());
        let known = candidates.find(|&index| self.planes[index].0.holds(points, self.tolerance));
        if known.is_none() {
            self.by_hash.insert(key, count);
            self.planes.push((own, Bounds::EMPTY));
        }
        let (plane, fills) = &mut self.planes[known.unwrap_or(count)];
        *fills = fills.union(fill);
        *plane
    }

    /// The plane that a straight line belongs to, and whether it lies on fills. Where two of those
    /// meet it belongs to neither, or the other would hide half its width.
    pub fn host(&self, points: &[DVec3], bounds: Bounds) -> (Option<Plane>, bool) {
        let holding = self.planes.iter().take(LARGEST).filter(|(plane, _)| plane.holds(points, self.tolerance));
        let mut filled = holding.clone().filter(|(_, fills)| overlap(*fills, bounds, self.tolerance));
        match (filled.next(), filled.next()) {
            (None, _) => (holding.map(|(plane, _)| *plane).next(), false),
            (Some((plane, _)), other) => (other.is_none().then_some(*plane), true),
        }
    }
}

fn overlap(a: Bounds, b: Bounds, margin: f64) -> bool {
    a.min.cmple(b.max + margin).all() && b.min.cmple(a.max + margin).all()
}
