//! Questions about polygons in the plane.

use std::collections::BinaryHeap;
use std::f64::consts::SQRT_2;

use glam::DVec2;

/// The corners of the points' convex hull, clockwise. One within `tolerance` of a side is no corner.
pub fn convex_hull(mut points: Vec<DVec2>, tolerance: f64) -> Vec<DVec2> {
    points.sort_by(|a, b| b.x.total_cmp(&a.x).then(b.y.total_cmp(&a.y)));
    let mut hull = Vec::new();
    for _ in 0..2 {
        let kept = hull.len();
        for &point in &points {
            while let [.., before, last] = hull[kept..]
                && DVec2::perp_dot(point - before, last - before) <= 0.0
            {
                hull.pop();
            }
            hull.push(point);
        }
        hull.pop();
        points.reverse();
    }
    let mut corners: Vec<DVec2> = Vec::new();
    for (index, &point) in hull.iter().enumerate() {
        let before = corners.last().unwrap_or(&hull[hull.len() - 1]);
        let after = if index + 1 == hull.len() { corners.first().unwrap_or(&point) } else { &hull[index + 1] };
        if distance_to_side(point, *before, *after) > tolerance {
            corners.push(point);
        }
    }
    corners
}

fn distance_to_side(point: DVec2, from: DVec2, to: DVec2) -> f64 {
    let share = (point - from).dot(to - from) / (to - from).length_squared().max(f64::MIN_POSITIVE);
    point.distance(from.lerp(to, share.clamp(0.0, 1.0)))
}

/// The distance to the nearest side, negative outside. A ring within a ring is a hole.
fn depth(rings: &[Vec<DVec2>], point: DVec2) -> f64 {
    let (mut nearest, mut sign) = (f64::INFINITY, -1.0);
    for (&from, &to) in rings.iter().flat_map(|ring| ring.iter().zip(ring.iter().cycle().skip(1))) {
        nearest = nearest.min(distance_to_side(point, from, to));
        if (from.y > point.y) != (to.y > point.y) && ((to - from).perp_dot(point - from) > 0.0) == (to.y > from.y) {
            sign = -sign;
        }
    }
    sign * nearest
}

/// The centre and radius of the largest circle in a polygon, its radius right to within `precision`.
/// Square cells are searched in the order of the greatest depth that they could hold.
pub fn deepest_point(rings: &[Vec<DVec2>], precision: f64) -> (DVec2, f64) {
    /// A strip has a whole line of deepest points, among which the search would go on and on.
    const MOST_CELLS: usize = 100_000;
    let corners = || rings.iter().flatten().copied();
    let (low, high) = (corners().fold(DVec2::INFINITY, DVec2::min), corners().fold(DVec2::NEG_INFINITY, DVec2::max));
    let mut best = (low.midpoint(high), depth(rings, low.midpoint(high)));
    let mut cells = vec![(best.0, (high - low).max_element() / 2.0)];
    // Floats that are not negative are in the order of their bits.
    let mut queue = BinaryHeap::from([(f64::INFINITY.to_bits(), 0)]);
    while let Some((hope, index)) = queue.pop()
        && f64::from_bits(hope) > best.1 + precision
        && cells.len() < MOST_CELLS
    {
        let (centre, half) = (cells[index].0, cells[index].1 / 2.0);
        for side in [[-1.0, -1.0], [1.0, -1.0], [-1.0, 1.0], [1.0, 1.0]] {
            let centre = centre + DVec2::from(side) * half;
            let found = depth(rings, centre);
            if found > best.1 + 1e-12 {
                best = (centre, found);
            }
            if found + half * SQRT_2 > 0.0 {
                queue.push(((found + half * SQRT_2).to_bits(), cells.len()));
                cells.push((centre, half));
            }
        }
    }
    best
}

/// Three indices for each triangle. Each ring ends before one of `ring_ends`; all but the first are holes.
pub fn triangulate(vertices: &[DVec2], ring_ends: &[usize]) -> Option<Vec<usize>> {
    let (&count, holes) = ring_ends.split_last().filter(|_| ring_ends.is_sorted())?;
    let mut triangles = Vec::new();
    earcut::Earcut::new().earcut(vertices.get(..count)?.iter().map(DVec2::to_array), holes, &mut triangles);
    Some(triangles)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hull_is_convex_and_holds_every_point() {
        let mut random = fastrand::Rng::with_seed(3);
        for _ in 0..50 {
            let points: Vec<_> = (0..40).map(|_| DVec2::new(random.u8(..8).into(), random.u8(..8).into())).collect();
            let hull = convex_hull(points.clone(), 1e-5);
            for (index, &from) in hull.iter().enumerate() {
                let [to, next] = [1, 2].map(|offset| hull[(index + offset) % hull.len()]);
                assert!((to - from).perp_dot(next - to) < 0.0);
                assert!(points.iter().all(|&point| (to - from).perp_dot(point - from) <= 0.0));
            }
        }
    }

    #[test]
    fn a_triangle_is_deepest_at_its_incentre() {
        let (centre, radius) = deepest_point(&[vec![DVec2::ZERO, DVec2::X * 4.0, DVec2::Y * 3.0]], 1e-6);
        assert!(centre.abs_diff_eq(DVec2::ONE, 1e-4) && (radius - 1.0).abs() < 1e-6);
    }
}
