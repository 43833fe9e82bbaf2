//! Cubic splines: the curves through given anchors whose curvature is continuous.

use glam::DVec3;

use crate::geometry::cubic::{Cubic, coincide};

/// An anchor's pull on a tangent falls to 0.27 of itself at each step, so past this many it is below
/// rounding. A loop can therefore be solved as an open spline that runs on this far at both ends.
const REACH: usize = 32;

/// A spline whose ends coincide is smooth there too; otherwise it is straight at its ends.
pub fn through(anchors: &[DVec3]) -> Vec<Cubic> {
    let tangents = match anchors {
        [] | [_] => return Vec::new(),
        [first, _, .., last] if coincide(*first, *last) => {
            let period = anchors.len() - 1;
            let unrolled: Vec<_> =
                (0..anchors.len() + 2 * REACH).map(|i| anchors[(i + period * REACH - REACH) % period]).collect();
            open_tangents(&unrolled).split_off(REACH)
        }
        _ => open_tangents(anchors),
    };
    let curve =
        |i: usize| [anchors[i], anchors[i] + tangents[i] / 3.0, anchors[i + 1] - tangents[i + 1] / 3.0, anchors[i + 1]];
    (0..anchors.len() - 1).map(curve).collect()
}

/// Solves the spline's tridiagonal system by elimination.
fn open_tangents(anchors: &[DVec3]) -> Vec<DVec3> {
    let last = anchors.len() - 1;
    let (mut factors, mut tangents) = (Vec::with_capacity(last + 1), Vec::with_capacity(last + 1));
    let (mut factor, mut tangent) = (0.0, DVec3::ZERO);
    for i in 0..=last {
        let diagonal = if i == 0 || i == last { 2.0 } else { 4.0 };
        factor = 1.0 / (diagonal - factor);
        tangent = (3.0 * (anchors[(i + 1).min(last)] - anchors[i.saturating_sub(1)]) - tangent) * factor;
        factors.push(factor);
        tangents.push(tangent);
    }
    for i in (0..last).rev() {
        let next = tangents[i + 1];
        tangents[i] -= next * factors[i];
    }
    tangents
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn slope_and_curvature_are_continuous_around_a_loop() {
        let mut random = fastrand::Rng::with_seed(5);
        for count in 3..40 {
            let mut anchors: Vec<_> =
                (0..count).map(|_| DVec3::new(random.f64(), random.f64(), random.f64())).collect();
            anchors.push(anchors[0]);
            let curves = through(&anchors);
            for (i, [_, b, c, d]) in curves.iter().enumerate() {
                let [e, f, g, _] = curves[(i + 1) % count];
                assert!((d - c).abs_diff_eq(f - e, 1e-12));
                assert!((b - 2.0 * c + d).abs_diff_eq(e - 2.0 * f + g, 1e-12));
            }
        }
    }
}
