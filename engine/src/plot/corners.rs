//! Rounding a polygon's corners.

use glam::DVec3;

use crate::geometry::cubic::{self, Cubic};

/// The arc that replaces `corner`, and its length. It takes at most half of either side.
fn fillet([before, corner, after]: [DVec3; 3], radius: f64, curves: usize) -> (Vec<Cubic>, f64) {
    let (inward, outward) = ((corner - before).normalize_or_zero(), (after - corner).normalize_or_zero());
    let half = libm::atan2(inward.cross(outward).length(), inward.dot(outward)) / 2.0;
    let cut = (radius.abs() * libm::tan(half)).min(corner.distance(before).min(corner.distance(after)) / 2.0);
    let (start, end) = (corner - inward * cut, corner + outward * cut);
    if half < 1e-9 || cut == 0.0 {
        return (vec![cubic::line(start, end)], 0.0);
    }
    let reach = start.distance(end) / (2.0 * libm::sin(half));
    let along = (end - start).normalize_or_zero() * reach;
    let bulge = (inward - outward).normalize_or_zero() * reach * radius.signum();
    let step = 2.0 * half / curves as f64;
    let anchor_and_pull = |index: usize| {
        let (sin, cos) = libm::sincos(index as f64 * step - half);
        let anchor = start.midpoint(end) + along * sin + bulge * (cos - libm::cos(half));
        (anchor, (along * cos - bulge * sin) * (4.0 / 3.0 * libm::tan(step / 4.0)))
    };
    let curve = |index| {
        let ((from, push), (to, pull)) = (anchor_and_pull(index), anchor_and_pull(index + 1));
        [from, from + push, to - pull, to]
    };
    ((0..curves).map(curve).collect(), 2.0 * half * reach)
}

/// A closed path that begins with the first vertex's arc. `radii` are used in turn from the second
/// vertex on, and a negative one hollows its corner. If `even`, sides are cut as finely as the arcs.
pub fn round_corners(ring: &[DVec3], radii: &[f64], curves_per_corner: usize, even: bool) -> Vec<Cubic> {
    /// However small the arcs, a side is cut into no more curves.
    const FINEST: f64 = 10_000.0;
    let corner = |index: usize| [0, 1, 2].map(|offset| ring[(index + offset) % ring.len()]);
    let fillets = (0..ring.len()).zip(radii.iter().cycle());
    let mut arcs: Vec<_> =
        fillets.map(|(index, &radius)| fillet(corner(index), radius, curves_per_corner.max(1))).collect();
    if arcs.is_empty() {
        return Vec::new();
    }
    arcs.rotate_right(1);
    let curve_length =
        arcs.iter().map(|arc| arc.1).sum::<f64>() / arcs.iter().map(|arc| arc.0.len()).sum::<usize>() as f64;
    let mut path = Vec::new();
    for (index, (arc, _)) in arcs.iter().enumerate() {
        path.extend(arc);
        let (from, to) = (arc[arc.len() - 1][3], arcs[(index + 1) % arcs.len()].0[0][0]);
        let extra =
            if even && curve_length > 0.0 { (from.distance(to) / curve_length).ceil().min(FINEST) } else { 0.0 };
        let at = |piece: usize| from.lerp(to, piece as f64 / (extra + 1.0));
        path.extend((0..=extra as usize).map(|piece| cubic::line(at(piece), at(piece + 1))));
    }
    path
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_largest_radius_makes_a_tilted_square_a_circle() {
        let (right, up) = (DVec3::new(0.6, 0.0, 0.8), DVec3::Y);
        let path = round_corners(&[right + up, up - right, -right - up, right - up], &[9.0], 3, false);
        assert_eq!(cubic::subpaths(path.as_flattened()).count(), 1);
        for curve in path {
            assert!((cubic::point_at(&curve, 0.3).length() - 1.0).abs() < 1e-6);
        }
    }
}
