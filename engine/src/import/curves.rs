//! Between Manim's points and kurbo's paths.

use glam::DVec3;
use kurbo::{BezPath, ParamCurve, PathSeg, Point};

use crate::geometry::cubic;

/// The points' shadow on the xy plane, with each subpath closed as a fill closes it.
pub fn region(points: &[DVec3]) -> BezPath {
    let flat = |point: DVec3| Point::new(point.x, point.y);
    let mut path = BezPath::new();
    for subpath in cubic::subpaths(points) {
        path.move_to(flat(subpath[0][0]));
        for (index, &[start, first, second, end]) in subpath.iter().enumerate() {
            let chord = end - start;
            let is_on_chord = |handle: DVec3| (handle - start).cross(chord).length() < 1e-9 * chord.length_squared();
            // A rounding error's gap at the close would become a side of its own.
            let closes = index + 1 == subpath.len() && cubic::coincide(end, subpath[0][0]);
            let end = flat(if closes { subpath[0][0] } else { end });
            if is_on_chord(first) && is_on_chord(second) {
                path.line_to(end);
            } else {
                path.curve_to(flat(first), flat(second), end);
            }
        }
        path.close_path();
    }
    path
}

pub fn points(segments: impl IntoIterator<Item = PathSeg>) -> Vec<DVec3> {
    let lift = |point: Point| DVec3::new(point.x, point.y, 0.0);
    let as_cubic = |segment: PathSeg| match segment {
        PathSeg::Line(_) => cubic::line(lift(segment.start()), lift(segment.end())),
        _ => {
            let curve = segment.to_cubic();
            [curve.p0, curve.p1, curve.p2, curve.p3].map(lift)
        }
    };
    segments.into_iter().flat_map(as_cubic).collect()
}
