//! The paths of arcs and dashes.

use glam::{DAffine3, DMat3, DVec3};

use crate::geometry::cubic::{self, Cubic};
use crate::geometry::{Figure, Shape, Topology};

/// A part of a circle about the origin, anticlockwise through `angle` from `start`.
pub fn arc(radius: f64, start: f64, angle: f64, curves: usize) -> Vec<Cubic> {
    let step = angle / curves as f64;
    let reach = 4.0 / 3.0 * libm::tan(step / 4.0);
    let anchor_and_pull = |index: usize| {
        let (sin, cos) = libm::sincos(start + index as f64 * step);
        (DVec3::new(radius * cos, radius * sin, 0.0), DVec3::new(-radius * sin * reach, radius * cos * reach, 0.0))
    };
    let curve = |index| {
        let ((from, push), (to, pull)) = (anchor_and_pull(index), anchor_and_pull(index + 1));
        [from, from + push, to - pull, to]
    };
    (0..curves).map(curve).collect()
}

/// At least two dashes that together cover `share` of a path, with one at each end.
/// Those of a path that is one straight curve all keep its shape, so a take stores no more.
pub fn dashes(path: &Figure, count: usize, share: f64) -> Vec<Figure> {
    let (points, count) = (path.points(), count.max(2));
    let length = share / count as f64;
    let starts = (0..count).map(|index| index as f64 * (1.0 - length) / (count - 1) as f64);
    match points[..] {
        [from, first, second, to] if is_even_line([from, first, second, to]) => {
            let shrink = DMat3::from_diagonal(DVec3::splat(length));
            let dash = |start: f64| {
                let mut dash = path.clone();
                dash.transform(&DAffine3::from_mat3_translation(shrink, from.lerp(to, start) - from * length));
                dash
            };
            starts.map(dash).collect()
        }
        _ => {
            let dash = |start: f64| {
                let mut dash = points.clone();
                cubic::trim(&mut dash, start, start + length);
                dash.shrink_to_fit();
                Figure::new(Shape::new(Topology::Path, dash))
            };
            starts.map(dash).collect()
        }
    }
}

fn is_even_line(curve: Cubic) -> bool {
    let slack = 1e-9 * curve[0].distance(curve[3]);
    curve.into_iter().zip(cubic::line(curve[0], curve[3])).all(|(point, even)| point.distance(even) <= slack)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lines_dashes_share_its_shape_and_reach_both_ends() {
        let (from, to) = (DVec3::new(1.0, 2.0, 3.0), DVec3::new(7.0, 2.0, -3.0));
        let line = Figure::new(Shape::new(Topology::Path, cubic::line(from, to)));
        let dashes = dashes(&line, 3, 0.5);
        assert!(dashes.iter().all(|dash| dash.base.shape == line.base.shape));
        let xs: Vec<_> = dashes.iter().flat_map(|dash| [0, 3].map(|end| dash.points()[end].x)).collect();
        assert!(xs.iter().zip([1.0, 2.0, 3.5, 4.5, 6.0, 7.0]).all(|(x, wanted)| (x - wanted).abs() < 1e-12), "{xs:?}");
    }
}
