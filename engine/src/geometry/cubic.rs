//! Paths as Manim stores them: four control points for each cubic Bézier.

use std::ops::Range;

use glam::DVec3;

pub type Cubic = [DVec3; 4];

pub fn curves(points: &[DVec3]) -> &[Cubic] {
    points.as_chunks().0
}

/// Whether two points count as one, by Manim's tolerance.
pub fn coincide(a: DVec3, b: DVec3) -> bool {
    (a - b).abs().cmple(1e-6 + 1e-5 * b.abs()).all()
}

/// The runs of curves that join end to start. A run is closed if its own ends [`coincide`].
pub fn subpaths(points: &[DVec3]) -> impl DoubleEndedIterator<Item = &[Cubic]> {
    curves(points).chunk_by(|before, after| coincide(before[3], after[0]))
}

pub fn line(from: DVec3, to: DVec3) -> Cubic {
    let third = (to - from) / 3.0;
    [from, from + third, to - third, to]
}

/// The curve's polar form, whose values at repeated parameters are its parts' control points.
fn blossom(&[a, b, c, d]: &Cubic, [u, v, w]: [f64; 3]) -> DVec3 {
    let mix = |from: DVec3, to: DVec3, t: f64| from * (1.0 - t) + to * t;
    let (ab, bc, cd) = (mix(a, b, u), mix(b, c, u), mix(c, d, u));
    mix(mix(ab, bc, v), mix(bc, cd, v), w)
}

pub fn point_at(curve: &Cubic, t: f64) -> DVec3 {
    blossom(curve, [t; 3])
}

/// The part of a curve between two parameters.
pub fn part(curve: &Cubic, from: f64, to: f64) -> Cubic {
    [[from, from, from], [from, from, to], [from, to, to], [to, to, to]].map(|at| blossom(curve, at))
}

/// The curve, of `count`, on which a share of the path falls, and the parameter on it.
pub fn locate(count: usize, share: f64) -> (usize, f64) {
    let place = share.clamp(0.0, 1.0) * count as f64;
    let index = (place as usize).min(count.saturating_sub(1));
    (index, place - index as f64)
}

/// The curves, of `count`, that lie between two shares, and the parameters at which the first starts and the last ends.
fn span(count: usize, from: f64, to: f64) -> (Range<usize>, f64, f64) {
    let (first, start) = locate(count, from);
    let (last, end) = locate(count, to.max(from));
    (first..count.min(last.max(first) + 1), start, end)
}

fn cut_ends(curves: &mut [Cubic], start: f64, end: f64) {
    match curves {
        [] => {}
        [only] => *only = part(only, start, end),
        [first, .., last] => (*first, *last) = (part(first, start, 1.0), part(last, 0.0, end)),
    }
}

/// The part of a path between two shares, where each curve counts the same.
pub fn stretch(curves: &[Cubic], from: f64, to: f64) -> Vec<Cubic> {
    let (kept, start, end) = span(curves.len(), from, to);
    let mut stretch = curves[kept].to_vec();
    cut_ends(&mut stretch, start, end);
    stretch
}

/// Keeps only a path's [`stretch`].
pub fn trim(points: &mut Vec<DVec3>, from: f64, to: f64) {
    let (kept, start, end) = span(points.len() / 4, from, to);
    if !kept.is_empty() {
        points.truncate(4 * kept.end);
        points.drain(..4 * kept.start);
        cut_ends(points.as_chunks_mut().0, start, end);
    }
}
