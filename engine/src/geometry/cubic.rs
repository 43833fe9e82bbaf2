//! Paths as Manim stores them: four control points for each cubic Bézier.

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
pub fn subpaths(points: &[DVec3]) -> impl Iterator<Item = &[Cubic]> {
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

/// Keeps the part of a path between two shares, where each curve counts the same.
pub fn trim(points: &mut Vec<DVec3>, from: f64, to: f64) {
    let curves = points.as_chunks_mut::<4>().0;
    if curves.is_empty() {
        return;
    }
    let (first, start) = locate(curves.len(), from);
    let (last, end) = locate(curves.len(), to.max(from));
    if last <= first {
        curves[first] = part(&curves[first], start, end);
    } else {
        curves[first] = part(&curves[first], start, 1.0);
        curves[last] = part(&curves[last], 0.0, end);
    }
    points.truncate(4 * (last.max(first) + 1));
    points.drain(..4 * first);
}
