use glam::DVec3;

use super::path::subdivide;
use crate::geometry::cubic::{self, Cubic, coincide};

/// The same two paths with equally many curves, subpath for subpath, so that one can blend into the
/// other. A subpath with no partner pairs with a point at the other path's end.
pub fn align_paths(first: &[DVec3], second: &[DVec3]) -> [Vec<DVec3>; 2] {
    let paths = [whole_curves(first, second), whole_curves(second, first)];
    let subpaths = paths.each_ref().map(|path| cubic::subpaths(path).map(without_idle_tail).collect::<Vec<_>>());
    let spares = paths.each_ref().map(|path| [[path.last().copied().unwrap_or_default(); 4]]);
    let mut aligned = [Vec::new(), Vec::new()];
    for index in 0..subpaths[0].len().max(subpaths[1].len()) {
        let pair = [0, 1].map(|side| subpaths[side].get(index).copied().unwrap_or(&spares[side]));
        let count = pair[0].len().max(pair[1].len());
        for (points, subpath) in aligned.iter_mut().zip(pair) {
            points.extend(subdivide(subpath, count).flatten());
        }
    }
    aligned
}

/// Completes an unfinished curve by repeating its last point. An empty path starts where `other` does.
fn whole_curves(points: &[DVec3], other: &[DVec3]) -> Vec<DVec3> {
    let mut whole = points.to_vec();
    whole.resize(points.len().max(1).next_multiple_of(4), points.last().or(other.first()).copied().unwrap_or_default());
    whole
}

/// Drops the point-like curves that an earlier alignment left, or they would pile up.
fn without_idle_tail(mut subpath: &[Cubic]) -> &[Cubic] {
    while let [.., before, last] = subpath
        && last.iter().all(|&point| coincide(point, before[3]))
    {
        subpath = &subpath[..subpath.len() - 1];
    }
    subpath
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::Bounds;
    use crate::stage::path::through_corners;

    #[test]
    fn aligned_paths_are_equally_long_and_stay_where_they_were() {
        let mut random = fastrand::Rng::with_seed(6);
        let mut path = || {
            let mut points = Vec::new();
            for _ in 0..random.usize(1..4) {
                let corners: Vec<_> =
                    (0..random.usize(2..9)).map(|_| DVec3::new(random.f64(), random.f64(), 0.0)).collect();
                points.extend(through_corners(&corners));
            }
            points
        };
        for _ in 0..200 {
            let paths = [path(), path()];
            let aligned = align_paths(&paths[0], &paths[1]);
            assert_eq!(aligned[0].len(), aligned[1].len());
            for (before, after) in paths.into_iter().zip(aligned) {
                let (before, after) = (Bounds::around(before), Bounds::around(after));
                assert!(before.min.abs_diff_eq(after.min, 1e-12) && before.max.abs_diff_eq(after.max, 1e-12));
            }
        }
    }
}
