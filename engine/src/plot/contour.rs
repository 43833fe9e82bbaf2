//! The curves on which a function of the plane is zero.
//!
//! Calling the function is what costs. So a coarse grid only finds the curves, and each is then
//! followed, cell by cell, on a finer lattice whose values are asked for as they are needed. A walk
//! keeps the negative side on its left, so it meets each lattice edge at most once.

use glam::{DVec2, DVec3, IVec2};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::geometry::cubic::{self, Cubic};

/// Where to look, and how closely.
pub struct Region {
    pub low: DVec2,
    pub high: DVec2,
    /// The coarse grid has 2 to this power cells a side.
    pub depth: u32,
    /// The lattice is made finer while the curves would cross no more than this many of its cells.
    pub most_cells: usize,
}

/// Neighbours on the lattice: the function is negative at the first, and not at the second.
type Edge = (IVec2, IVec2);

/// The lattice is at most this many times as fine as the coarse grid.
const FINEST: i32 = 1 << 10;

struct Lattice<F> {
    function: F,
    low: DVec2,
    size: DVec2,
    /// Cells a side, at the finest.
    span: i32,
    values: FxHashMap<IVec2, f64>,
}

impl<E, F: FnMut(DVec2) -> Result<f64, E>> Lattice<F> {
    fn place(&self, at: DVec2) -> DVec2 {
        self.low + self.size * (at / f64::from(self.span))
    }

    fn value(&mut self, at: IVec2) -> Result<f64, E> {
        if let Some(&known) = self.values.get(&at) {
            return Ok(known);
        }
        let place = self.place(at.as_dvec2());
        let value = (self.function)(place)?;
        self.values.insert(at, value);
        Ok(value)
    }

    fn is_negative(&mut self, at: IVec2) -> Result<bool, E> {
        Ok(self.value(at)? < 0.0)
    }

    fn coarse_crossings(&mut self) -> Result<Vec<Edge>, E> {
        let (mut edges, span) = (Vec::new(), self.span);
        let lines = || (0..=span).step_by(FINEST as usize);
        for from in lines().flat_map(|y| lines().map(move |x| IVec2::new(x, y))) {
            for to in IVec2::AXES.map(|axis| from + axis * FINEST).into_iter().filter(|to| to.max_element() <= span) {
                match (self.is_negative(from)?, self.is_negative(to)?) {
                    (true, false) => edges.push((from, to)),
                    (false, true) => edges.push((to, from)),
                    _ => {}
                }
            }
        }
        Ok(edges)
    }

    fn narrow(&mut self, (mut inside, mut outside): Edge, step: i32) -> Result<Edge, E> {
        while (outside - inside).abs().max_element() > step {
            let middle = (inside + outside) / 2;
            *(if self.is_negative(middle)? { &mut inside } else { &mut outside }) = middle;
        }
        Ok((inside, outside))
    }

    /// The edge by which a curve leaves the cell ahead of this one (`way` 1) or behind it (-1).
    fn next(&mut self, (inside, outside): Edge, way: i32) -> Result<Option<Edge>, E> {
        let ahead = (outside - inside).perp() * way;
        let (far_inside, far_outside) = (inside + ahead, outside + ahead);
        if far_inside.min_element() < 0 || far_inside.max_element() > self.span {
            return Ok(None);
        }
        Ok(Some(if !self.is_negative(far_inside)? {
            (inside, far_inside)
        } else if self.is_negative(far_outside)? {
            (far_outside, outside)
        } else {
            (far_inside, far_outside)
        }))
    }

    /// The edges that one curve crosses. A closed one ends with its first.
    fn follow(&mut self, seed: Edge) -> Result<Vec<Edge>, E> {
        let mut edges = vec![seed];
        for way in [-1, 1] {
            let mut edge = seed;
            while let Some(next) = self.next(edge, way)? {
                edges.push(next);
                edge = next;
                if next == seed {
                    edges.reverse();
                    return Ok(edges);
                }
            }
            if way < 0 {
                edges.reverse();
            }
        }
        Ok(edges)
    }

    /// Where the function is zero on an edge, in lattice units; nowhere if it only jumps across zero.
    fn root(&mut self, (inside, outside): Edge) -> Result<Option<DVec2>, E> {
        let mut ends = [(inside.as_dvec2(), self.value(inside)?), (outside.as_dvec2(), self.value(outside)?)];
        let (rise, nearest) = (ends[1].1 - ends[0].1, ends[1].1.min(-ends[0].1));
        if !rise.is_finite() || nearest == 0.0 {
            return Ok((ends[1].1 == 0.0).then_some(ends[1].0));
        }
        // False position, with a halving at every other step so that neither end can stick.
        for step in 0..40 {
            let share = if step % 2 == 0 { ends[0].1 / (ends[0].1 - ends[1].1) } else { 0.5 };
            let at = ends[0].0.lerp(ends[1].0, share);
            let place = self.place(at);
            let value = (self.function)(place)?;
            if value.abs() <= (1e-4 * rise).min(nearest) {
                return Ok(Some(at));
            } else if !value.is_finite() {
                return Ok(None);
            }
            ends[usize::from(value >= 0.0)] = (at, value);
        }
        Ok((ends[1].1 - ends[0].1 < 0.1 * rise).then_some(ends[0].0))
    }
}

/// Drops points that crowd the one before, since they would bend the curve to no purpose. Ends stay.
fn thin(points: &mut Vec<DVec2>, gap: f64) {
    let last = points.last().copied();
    points.dedup_by(|point, kept| point.distance(*kept) < gap);
    if let ([_, .., end], Some(last)) = (&mut points[..], last) {
        *end = last;
    }
}

/// Curves through unevenly spaced points, with the slope at each of a parabola through it and its neighbours.
fn join(points: &[DVec3], smooth: bool) -> impl Iterator<Item = Cubic> {
    let last = points.len().saturating_sub(1);
    let closed = points.first() == points.last();
    let tangent = move |index: usize| {
        let before = if index == 0 && closed { last - 1 } else { index.saturating_sub(1) };
        let after = if index == last && closed { 1 } else { last.min(index + 1) };
        let (inward, outward) = (points[index] - points[before], points[after] - points[index]);
        (inward * outward.length_squared() + outward * inward.length_squared())
            .normalize_or((inward + outward).normalize_or_zero())
    };
    (0..last).map(move |index| {
        let (from, to) = (points[index], points[index + 1]);
        let third = (to - from) / 3.0;
        // A sharp turn is a corner, and rounding it would make its sides bulge.
        let pull = |index: usize| {
            let pull = tangent(index) * third.length();
            if pull.dot(third) > 0.9 * third.length_squared() { pull } else { third }
        };
        if smooth { [from, from + pull(index), to - pull(index + 1), to] } else { cubic::line(from, to) }
    })
}

/// The path of the zeros of `function`. Poles, jumps and places where it is NaN leave gaps.
pub fn contour<E>(
    function: impl FnMut(DVec2) -> Result<f64, E>,
    region: &Region,
    smooth: bool,
) -> Result<Vec<Cubic>, E> {
    let (low, size, span) = (region.low, region.high - region.low, FINEST << region.depth);
    let mut lattice = Lattice { function, low, size, span, values: FxHashMap::default() };
    let seeds = lattice.coarse_crossings()?;
    let step = FINEST >> (region.most_cells / seeds.len().max(1)).clamp(1, FINEST as usize).ilog2();
    let (mut path, mut seen) = (Vec::new(), FxHashSet::default());
    for seed in seeds {
        let seed = lattice.narrow(seed, step)?;
        if seen.contains(&seed) {
            continue;
        }
        let edges = lattice.follow(seed)?;
        seen.extend(edges.iter().copied());
        let roots = edges.into_iter().map(|edge| lattice.root(edge)).collect::<Result<Vec<_>, E>>()?;
        for run in roots.split(Option::is_none) {
            let mut points: Vec<_> = run.iter().flatten().copied().collect();
            thin(&mut points, 0.2 * f64::from(step));
            let points: Vec<_> = points.into_iter().map(|at| lattice.place(at).extend(0.0)).collect();
            path.extend(join(&points, smooth));
        }
    }
    Ok(path)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn zeros(function: impl Fn(f64, f64) -> f64) -> Vec<Cubic> {
        let region = Region { low: DVec2::new(-7.0, -4.0), high: DVec2::new(7.0, 4.0), depth: 6, most_cells: 400 };
        contour(|at| Ok::<_, ()>(function(at.x, at.y)), &region, true).unwrap()
    }

    #[test]
    fn a_circle_is_one_closed_path_within_a_tenth_of_a_pixel() {
        let path = zeros(|x, y| x * x + y * y - 4.0);
        assert_eq!(cubic::subpaths(path.as_flattened()).count(), 1);
        assert_eq!(path[0][0], path[path.len() - 1][3]);
        assert!(path.iter().all(|curve| (cubic::point_at(curve, 0.4).length() - 2.0).abs() < 1e-4));
    }

    #[test]
    fn corners_stay_sharp() {
        let height = |at: DVec3| at.x.abs() + at.y.abs() - 2.7;
        let path = zeros(|x, y| height(DVec3::new(x, y, 0.0)));
        assert!(path.iter().all(|curve| height(cubic::point_at(curve, 0.5)).abs() < 1e-3));
    }

    #[test]
    fn a_pole_is_no_curve() {
        let path = zeros(|x, y| y - 1.0 / (x - 0.01));
        assert_eq!(cubic::subpaths(path.as_flattened()).count(), 2);
        assert!(path.iter().all(|[at, ..]| ((at.x - 0.01) * at.y - 1.0).abs() < 1e-3));
    }

    #[test]
    fn noise_is_followed_to_an_end() {
        let noise = |x: f64, y: f64| fastrand::Rng::with_seed(x.to_bits() ^ y.to_bits().rotate_left(17)).f64() - 0.5;
        assert!(zeros(noise).as_flattened().iter().all(|point| point.is_finite()));
    }
}
