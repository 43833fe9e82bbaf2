//! The outline of a stroke.
//!
//! A stroke is what a *rib*, a stick as long as the pen is wide, sweeps while it is carried along
//! the path on the curve's exact normals. Ribs are placed close enough that straight lines between
//! their tips stay within tolerance, and the outline runs up one side of them and down the other.
//!
//! Every swept piece must wind the same way, or overlaps would cancel into holes. So where ribs
//! cross, inside a turn tighter than the pen, the backward triangle is traced forwards instead.
//! Inside a corner the two sides stop where they meet if there is room, which leaves no overlap.

use glam::DVec2;

use super::{Curve, MOST_CORNERS, TOLERANCE};
use crate::draw::view::Window;
use crate::paint::{Cap, Joint};

/// The longest point of a miter, in widths.
const MITER_LIMIT: f64 = 10.0;
/// Control points closer than this, in pixels, give no direction.
const SPECK: f64 = 1.0 / 512.0;
/// A pen of this radius, in pixels, needs hundreds of ribs for a full turn.
const WIDE: f64 = 256.0;

#[derive(Clone, Copy, Debug, Default)]
pub struct Pen {
    /// Half the width, in pen space.
    pub radius: f64,
    pub joint: Joint,
    pub cap: Cap,
}

impl Pen {
    /// How far from its path a stroke can get.
    pub fn reach(&self) -> f64 {
        self.radius * MITER_LIMIT
    }

    /// A third of the tolerance goes to the turning of the ribs, the rest to the curve.
    fn turn(&self, tolerance: f64) -> DVec2 {
        let cosine = (1.0 - tolerance * (4.0 / 3.0) / self.radius).max(0.8);
        DVec2::new(cosine, (1.0 - cosine * cosine).sqrt())
    }

    /// How far from the view the tips of a curve's ribs are sure to stay, if that is above zero.
    fn clearance(&self, curve: &Curve, window: &Window) -> f64 {
        let view = ((window.max - window.min) / 2.0 - self.reach()).length();
        let size = curve.0.iter().map(|point| point.distance(curve.0[0])).fold(0.0, f64::max);
        (curve.0[0].distance(window.min.midpoint(window.max)) - self.radius).abs() - size - view
    }
}

#[derive(Clone, Copy)]
struct Rib {
    at: DVec2,
    normal: DVec2,
    /// Two such ribs at one place have a joint between them.
    corner: bool,
}

#[derive(Default)]
pub struct Stroker {
    pen: Pen,
    tolerance: f64,
    /// The cosine and sine of the most that the normal may turn from one rib to the next: in joints
    /// and caps, and along the curve in hand.
    turn: DVec2,
    curve_turn: DVec2,
    ribs: Vec<Rib>,
    polygon: Vec<DVec2>,
}

impl Stroker {
    pub fn set_pen(&mut self, pen: Pen) {
        self.pen = pen;
        // A pen millions of pixels wide would otherwise take millions of ribs.
        self.tolerance = TOLERANCE.max(pen.radius * 1e-8);
        self.turn = pen.turn(self.tolerance);
    }

    /// Hands on the polygons of one subpath's stroke. `window` has a margin of the pen's reach.
    /// Returns false if they had too many corners, or `take` did.
    pub fn stroke(
        &mut self,
        curves: &[Curve],
        closed: bool,
        window: &Window,
        mut take: impl FnMut(&[DVec2]) -> bool,
    ) -> bool {
        self.ribs.clear();
        self.polygon.clear();
        for curve in curves {
            // A deep zoom makes pens enormous, and their edges need care only where they are seen.
            let slack = if self.pen.radius > WIDE {
                self.pen.clearance(curve, window).min(self.pen.radius) / 256.0
            } else {
                0.0
            };
            self.curve_turn = if slack > self.tolerance { self.pen.turn(slack) } else { self.turn };
            let before = self.ribs.len();
            let whole = curve.parts(window, self.tolerance.max(slack) * (2.0 / 3.0), &mut |part, steps| {
                self.follow(*part, steps, self.ribs.len() > before);
                2 * self.ribs.len() <= MOST_CORNERS
            });
            if !whole {
                return false;
            }
        }
        let Some(&first) = self.ribs.first() else {
            if self.pen.cap == Cap::Round && window.holds(curves[0].0[0]) {
                for normal in [DVec2::X, DVec2::NEG_X] {
                    self.polygon.push(curves[0].0[0] + normal * self.pen.radius);
                    self.arc(curves[0].0[0], normal, -normal);
                }
            }
            return take(&self.polygon);
        };
        if closed {
            self.join(first.normal);
            self.ribs[0] = self.ribs.pop().unwrap_or(first);
        }
        for _ in 0..2 {
            if !self.side(closed, window) || (closed && !take(&self.polygon)) {
                return false;
            }
            if closed {
                self.polygon.clear();
            }
            self.ribs.reverse();
            self.ribs.iter_mut().for_each(|rib| rib.normal = -rib.normal);
        }
        take(&self.polygon)
    }

    #[inline]
    fn last(&self) -> Rib {
        self.ribs[self.ribs.len() - 1]
    }

    /// Adds the ribs along a curve. One that `continues` is a later part of the last, with no joint.
    fn follow(&mut self, mut curve: Curve, steps: u32, continues: bool) {
        if let Some(rib) = self.ribs.last() {
            curve.0[0] = rib.at;
        }
        let [a, b, c, d] = curve.0;
        let Some(first) = normal_of([b - a, c - a, d - a]) else { return };
        let last = normal_of([d - c, d - b, d - a]).unwrap_or(first);
        if self.ribs.is_empty() {
            self.ribs.push(Rib { at: a, normal: first, corner: false });
        } else if continues {
            self.fan(self.last().normal, first);
        } else {
            self.join(first);
        }
        let end = Rib { at: d, normal: last, corner: false };
        let (polynomial, step) = (curve.polynomial(), 1.0 / f64::from(steps));
        let mut before = first;
        for index in 1..steps + 1 {
            let t = f64::from(index) * step;
            let rib = if index == steps { end } else { rib_at(a, &polynomial, t, before) };
            if before.dot(rib.normal) >= self.curve_turn.x {
                self.ribs.push(rib);
            } else {
                self.refine(a, &polynomial, (t - step, before), (t, rib), 14);
            }
            before = rib.normal;
        }
        if steps == 0 {
            self.ribs.push(end);
        }
    }

    /// Adds ribs up to `to` where the curve turns quickly, and a fan of them at a cusp.
    fn refine(&mut self, origin: DVec2, polynomial: &[DVec2; 3], from: (f64, DVec2), to: (f64, Rib), depth: u32) {
        let ((start, normal), (end, rib)) = (from, to);
        let at = self.last().at;
        let sharp = normal.dot(rib.normal) < self.curve_turn.x;
        if sharp && depth > 0 && length(at - rib.at) > self.tolerance / 2.0 {
            let t = start.midpoint(end);
            let middle = rib_at(origin, polynomial, t, normal);
            self.refine(origin, polynomial, from, (t, middle), depth - 1);
            return self.refine(origin, polynomial, (t, middle.normal), to, depth - 1);
        }
        self.fan(normal, rib.normal);
        self.ribs.push(rib);
    }

    /// Turns on the spot, until one more rib can reach `to`.
    fn fan(&mut self, mut normal: DVec2, to: DVec2) {
        let turn = DVec2::new(self.curve_turn.x, self.curve_turn.y.copysign(normal.perp_dot(to)));
        while normal.dot(to) < turn.x {
            normal = turn.rotate(normal);
            self.ribs.push(Rib { at: self.last().at, normal, corner: false });
        }
    }

    /// Turns the last rib to `normal`: by a joint, unless one mitred rib will do for both sides.
    fn join(&mut self, normal: DVec2) {
        let Some(last) = self.ribs.last_mut() else { return };
        let cosine = last.normal.dot(normal);
        if cosine >= self.turn.x {
            last.normal = (last.normal + normal) / (1.0 + cosine);
        } else {
            last.corner = true;
            let at = last.at;
            self.ribs.push(Rib { at, normal, corner: true });
        }
    }

    /// Traces the tips that the normals point to, and the cap after them. Returns false if they are too many.
    fn side(&mut self, closed: bool, window: &Window) -> bool {
        let (count, radius, start) = (self.ribs.len(), self.pen.radius, self.polygon.len());
        // Where the piece that starts at this rib meets the piece before, inside a corner.
        let mut met = None;
        for index in 0..count - usize::from(!closed) {
            let (a, b) = (self.ribs[index], self.ribs[if index + 1 == count { 0 } else { index + 1 }]);
            let (from, to) = (a.at + a.normal * radius, b.at + b.normal * radius);
            if a.corner && b.corner && a.at == b.at {
                if self.polygon.len() > MOST_CORNERS {
                    return false;
                }
                met = self.joint(index, window);
                continue;
            }
            self.polygon.push(met.take().unwrap_or(from));
            if (to - from).perp_dot(a.normal + b.normal) < 0.0 {
                let along = (b.at - a.at).perp_dot(b.normal) / a.normal.perp_dot(b.normal);
                let crossing = a.at + a.normal * if along > 0.0 { along.min(radius) } else { 0.0 };
                self.polygon.extend([crossing, to, from, crossing]);
            }
        }
        if let Some(met) = met {
            self.polygon[start] = met;
        } else if !closed {
            self.cap(window);
        }
        true
    }

    /// Traces the joint after a rib, or returns the point where the sides meet inside it.
    fn joint(&mut self, index: usize, window: &Window) -> Option<DVec2> {
        let (count, radius) = (self.ribs.len(), self.pen.radius);
        let [before, a, b, after] = [count - 1, 0, 1, 2].map(|offset| self.ribs[(index + offset) % count]);
        let (cosine, sine) = (a.normal.dot(b.normal), a.normal.perp_dot(b.normal));
        let pointed = 1.0 + cosine >= 2.0 / (MITER_LIMIT * MITER_LIMIT);
        let point = a.at + (a.normal + b.normal) * (radius / (1.0 + cosine));
        if sine > 0.0 && pointed {
            let room = a.at.distance_squared(before.at).min(b.at.distance_squared(after.at)).sqrt() / 2.0;
            if radius * sine / (1.0 + cosine) <= room {
                return Some(point);
            }
        }
        self.polygon.push(a.at + a.normal * radius);
        match self.pen.joint {
            _ if sine > 0.0 => self.polygon.push(a.at),
            Joint::Miter if pointed => self.polygon.push(point),
            Joint::Round if window.holds(a.at) => self.arc(a.at, a.normal, b.normal),
            _ => {}
        }
        None
    }

    fn cap(&mut self, window: &Window) {
        let Rib { at, normal, .. } = self.last();
        let tip = normal * self.pen.radius;
        self.polygon.push(at + tip);
        match self.pen.cap {
            Cap::Square => self.polygon.extend([at + tip - tip.perp(), at - tip - tip.perp()]),
            Cap::Round if window.holds(at) => self.arc(at, normal, -normal),
            _ => {}
        }
    }

    /// Traces the outside of a turn, without its ends.
    fn arc(&mut self, center: DVec2, mut normal: DVec2, to: DVec2) {
        let turn = DVec2::new(self.turn.x, -self.turn.y);
        while normal.dot(to) < turn.x {
            normal = turn.rotate(normal);
            self.polygon.push(center + normal * self.pen.radius);
        }
    }
}

/// The same bits as glam's, whose square root is done in software in WebAssembly.
#[inline]
fn length(vector: DVec2) -> f64 {
    vector.length_squared().sqrt()
}

/// The unit normal of the first direction that is long enough to trust.
#[inline]
fn normal_of(directions: [DVec2; 3]) -> Option<DVec2> {
    let direction = directions.into_iter().find(|direction| direction.length_squared() > SPECK * SPECK)?;
    Some(direction.perp() * length(direction).recip())
}

/// Where the curve stands still, the rib keeps the normal from `before`.
#[inline]
fn rib_at(origin: DVec2, &[linear, square, cube]: &[DVec2; 3], t: f64, before: DVec2) -> Rib {
    let velocity = (cube * (3.0 * t) + square * 2.0) * t + linear;
    let speed = length(velocity);
    let normal = if speed > 1e-9 { velocity.perp() * (1.0 / speed) } else { before };
    Rib { at: origin + ((cube * t + square) * t + linear) * t, normal, corner: false }
}

#[test]
fn a_pen_that_covers_the_view_takes_few_points() {
    let pen = Pen { radius: 3e6, ..Pen::default() };
    let window = Window { min: DVec2::splat(-pen.reach()), max: DVec2::splat(1000.0 + pen.reach()) };
    let curve = Curve([DVec2::ZERO, DVec2::new(3e5, 3e5), DVec2::new(-3e5, 3e5), DVec2::ZERO]);
    let (mut stroker, mut points) = (Stroker::default(), 0);
    stroker.set_pen(pen);
    stroker.stroke(&[curve], true, &window, |polygon| {
        points += polygon.len();
        true
    });
    assert!((8..1000).contains(&points), "{points}");
}
