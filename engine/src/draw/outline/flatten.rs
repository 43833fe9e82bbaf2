//! Paths in pen space, and their curves as runs of chords.

use glam::{DVec2, DVec3};

use super::MOST_CORNERS;
use crate::draw::view::{View, Window};
use crate::geometry::cubic;

/// How far, in pixels, a polygon may stray from the curve that it stands for.
pub const TOLERANCE: f64 = 1.0 / 32.0;

/// A curve that reaches further than this is not drawn, so that no square overflows.
const FARTHEST: f64 = 1e100;

#[derive(Clone, Copy, Debug)]
pub struct Curve(pub [DVec2; 4]);

impl Curve {
    /// The coefficients of t, t² and t³.
    #[inline]
    pub fn polynomial(&self) -> [DVec2; 3] {
        let [a, b, c, d] = self.0;
        [(b - a) * 3.0, ((c - b) - (b - a)) * 3.0, (d - a) - (c - b) * 3.0]
    }

    fn write_inner_points(&self, steps: u32, points: &mut Vec<DVec2>) {
        let ([linear, square, cube], step) = (self.polynomial(), 1.0 / f64::from(steps));
        let places = (1..steps).map(|index| f64::from(index) * step);
        points.extend(places.map(|t| self.0[0] + ((cube * t + square) * t + linear) * t));
    }

    fn halves(&self) -> [Self; 2] {
        let [a, b, c, d] = self.0;
        let (ab, bc, cd) = (a.midpoint(b), b.midpoint(c), c.midpoint(d));
        let (abc, bcd) = (ab.midpoint(bc), bc.midpoint(cd));
        let middle = abc.midpoint(bcd);
        [Self([a, ab, abc, middle]), Self([middle, bcd, cd, d])]
    }

    /// Hands on the curve's parts, each with the number of even steps that Wang's bound asks for,
    /// for as long as `take` returns true. Returns whether it always did.
    ///
    /// A part outside the window gets none: its chord winds round every point inside as it does.
    /// Long curves are halved to find such parts, so a deep zoom costs by what is seen.
    #[inline(always)]
    pub fn parts(&self, window: &Window, tolerance: f64, take: &mut impl FnMut(&Self, u32) -> bool) -> bool {
        let [a, b, c, d] = self.0;
        let bend = ((a - b) + (c - b)).length_squared().max(((b - c) + (d - c)).length_squared());
        let steps = if !window.holds(a) && window.misses(&self.0) {
            0
        } else if bend * (0.75 * 0.75) < tolerance * tolerance {
            1
        } else {
            ((bend.sqrt() * (0.75 / tolerance)).sqrt() as u32).saturating_add(1)
        };
        if steps <= 32 { take(self, steps) } else { self.parts_of_halves(window, tolerance, take) }
    }

    #[inline(never)]
    fn parts_of_halves(&self, window: &Window, tolerance: f64, take: &mut impl FnMut(&Self, u32) -> bool) -> bool {
        self.halves().iter().all(|half| half.parts(window, tolerance, take))
    }
}

#[derive(Default)]
pub struct Path {
    curves: Vec<Curve>,
    /// Where each subpath ends in `curves`, and whether it is closed.
    ends: Vec<(usize, bool)>,
}

impl Path {
    /// Becomes the path of these control points, less any curve that is not finite.
    pub fn project(&mut self, points: &[DVec3], view: &View) {
        // Manim's tolerance is in scene units, which a deep zoom would make a visible gap.
        let meet = |a: DVec3, b: DVec3| a == b || (cubic::coincide(a, b) && (a - b).length() * view.scale < 1.0);
        self.curves.clear();
        self.ends.clear();
        let mut open: Option<(DVec3, DVec3)> = None;
        for &[a, b, c, d] in cubic::curves(points) {
            let curve = [view.project(a), view.project(b), view.project(c), view.project(d)];
            if (curve[0].abs() + curve[1].abs() + curve[2].abs() + curve[3].abs()).element_sum() < FARTHEST {
                if let Some((first, last)) = open.take_if(|(_, last)| !meet(*last, a)) {
                    self.ends.push((self.curves.len(), meet(first, last)));
                }
                open = Some((open.map_or(a, |(first, _)| first), d));
                self.curves.push(Curve(curve));
            }
        }
        self.ends.extend(open.map(|(first, last)| (self.curves.len(), meet(first, last))));
    }

    /// Each subpath, and whether it is closed.
    pub fn subpaths(&self) -> impl Iterator<Item = (&[Curve], bool)> {
        self.ends
            .iter()
            .scan(0, |start, &(end, closed)| Some((&self.curves[std::mem::replace(start, end)..end], closed)))
    }

    /// The least and greatest corners of the box around the anchors.
    pub fn anchor_box(&self) -> (DVec2, DVec2) {
        let anchors = self.curves.iter().flat_map(|curve| [curve.0[0], curve.0[3]]);
        anchors.fold((DVec2::INFINITY, DVec2::NEG_INFINITY), |(min, max), anchor| (min.min(anchor), max.max(anchor)))
    }

    /// Hands on each subpath as a polygon, built in `polygon`. Returns false if one had too many
    /// corners, or `take` did.
    pub fn fill(&self, window: &Window, polygon: &mut Vec<DVec2>, mut take: impl FnMut(&[DVec2]) -> bool) -> bool {
        self.subpaths().all(|(curves, _)| {
            polygon.clear();
            polygon.push(curves[0].0[0]);
            let mut add = |part: &Curve, steps| {
                if steps > 1 {
                    part.write_inner_points(steps, polygon);
                }
                polygon.push(part.0[3]);
                polygon.len() <= MOST_CORNERS
            };
            curves.iter().all(|curve| curve.parts(window, TOLERANCE, &mut add)) && take(polygon)
        })
    }
}
