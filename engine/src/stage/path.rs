//! Building, measuring and reshaping paths, in Manim's layout of four points a curve.

use glam::DVec3;

use super::spline;
use crate::geometry::cubic::{self, Cubic};

pub fn through_corners(corners: &[DVec3]) -> Vec<DVec3> {
    corners.windows(2).flat_map(|ends| cubic::line(ends[0], ends[1])).collect()
}

/// Adds a curve at the end of a path. A lone point left over there is the start of a new subpath.
pub fn continue_with(points: &mut Vec<DVec3>, rest: [DVec3; 3]) {
    if points.len() % 4 != 1 {
        points.extend(points.last().copied());
    }
    points.extend(rest);
}

pub fn continue_through(points: &mut Vec<DVec3>, corners: &[DVec3]) {
    for &corner in corners {
        let Some(&last) = points.last() else { return };
        let [_, rest @ ..] = cubic::line(last, corner);
        continue_with(points, rest);
    }
}

/// Goes straight back to the start of the last subpath.
pub fn close(points: &mut Vec<DVec3>) {
    let start = cubic::subpaths(points).next_back().map(|subpath| subpath[0][0]);
    continue_through(points, start.as_slice());
}

/// Sets each subpath's handles anew, to run smoothly or straight between the same anchors.
pub fn rejoin(points: &[DVec3], smooth: bool) -> Vec<DVec3> {
    let rejoined = |subpath: &[Cubic]| {
        let anchors: Vec<_> =
            subpath.iter().map(|curve| curve[0]).chain(subpath.last().map(|curve| curve[3])).collect();
        if smooth { spline::through(&anchors).into_flattened() } else { through_corners(&anchors) }
    };
    cubic::subpaths(points).flat_map(rejoined).collect()
}

pub fn scale_handles(points: &mut [DVec3], factor: f64) {
    for [start, first, second, end] in points.as_chunks_mut().0 {
        *first = *start + (*first - *start) * factor;
        *second = *end + (*second - *end) * factor;
    }
}

/// The same path in `count` curves, the extra ones spread evenly and early.
pub fn subdivide(curves: &[Cubic], count: usize) -> impl Iterator<Item = Cubic> {
    let first_piece = move |index: usize| (index as u64 * count as u64).div_ceil(curves.len() as u64);
    curves.iter().enumerate().flat_map(move |(index, curve)| {
        let pieces = first_piece(index + 1) - first_piece(index);
        (0..pieces)
            .map(move |piece| cubic::part(curve, piece as f64 / pieces as f64, (piece + 1) as f64 / pieces as f64))
    })
}

/// The chords between `samples` evenly spaced parameters of a curve.
pub fn chords(curve: &Cubic, samples: usize) -> impl Iterator<Item = f64> {
    let mut last = curve[0];
    (1..samples).map(move |i| {
        let next = cubic::point_at(curve, i as f64 / (samples - 1) as f64);
        std::mem::replace(&mut last, next).distance(next)
    })
}

/// As in Manim, a curve's length is that of nine chords.
pub fn lengths(curves: &[Cubic]) -> Vec<f64> {
    curves.iter().map(|curve| chords(curve, 10).sum()).collect()
}

/// The point at a share of a path's length. Within a curve the parameter stands for length.
pub fn point_along(points: &[DVec3], share: f64) -> Option<DVec3> {
    let curves = cubic::curves(points);
    let lengths = lengths(curves);
    let mut left = share * lengths.iter().sum::<f64>();
    for (curve, length) in curves.iter().zip(lengths).filter(|_| share < 1.0) {
        if left <= length {
            return Some(cubic::point_at(curve, if length > 0.0 { left / length } else { 0.0 }));
        }
        left -= length;
    }
    points.last().copied()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn subdividing_keeps_the_path_and_gives_the_count() {
        let corners = [DVec3::ZERO, DVec3::X, DVec3::ONE, DVec3::Y];
        let points = through_corners(&corners);
        for count in 3..40 {
            let finer: Vec<_> = subdivide(cubic::curves(&points), count).flatten().collect();
            assert_eq!(finer.len(), 4 * count);
            assert_eq!(cubic::subpaths(&finer).count(), 1);
            for share in [0.1, 0.5, 0.77] {
                assert!(point_along(&finer, share).unwrap().abs_diff_eq(point_along(&points, share).unwrap(), 1e-12));
            }
        }
    }
}
