//! Fruchterman and Reingold's layout of a graph: all vertices repel, edges attract, and steps shrink to nothing.
//!
//! A cluster that is far from a vertex repels it as one body, as Barnes and Hut have it, so a round costs n log n.

use glam::DVec2;

/// A cluster counts as one body from this many of its own diagonals away.
const FAR: f64 = 1.0;
/// Vertices that are nearer than this repel no harder.
const NEAREST: f64 = 0.01;

/// Clusters are listed parents first, so those within one follow it directly.
struct Cluster {
    mean: DVec2,
    count: usize,
    diagonal: f64,
}

fn gather(points: &mut [DVec2], clusters: &mut Vec<Cluster>) {
    let low = points.iter().copied().fold(DVec2::INFINITY, DVec2::min);
    let size = points.iter().copied().fold(DVec2::NEG_INFINITY, DVec2::max) - low;
    let count = points.len();
    clusters.push(Cluster { mean: points.iter().sum::<DVec2>() / count as f64, count, diagonal: size.length() });
    if count > 1 {
        let axis = usize::from(size.y > size.x);
        points.select_nth_unstable_by(count / 2, |a, b| a[axis].total_cmp(&b[axis]));
        let (first, second) = points.split_at_mut(count / 2);
        gather(first, clusters);
        gather(second, clusters);
    }
}

/// The sum, over all vertices, of the way from each to `point` over the square of its length.
fn repulsion(point: DVec2, clusters: &[Cluster]) -> DVec2 {
    let (mut sum, mut index) = (DVec2::ZERO, 0);
    while let Some(cluster) = clusters.get(index) {
        let (away, reach) = (point - cluster.mean, FAR * cluster.diagonal);
        if away.length_squared() < reach * reach {
            index += 1;
        } else {
            sum += away * (cluster.count as f64 / away.length_squared().max(NEAREST * NEAREST));
            index += 2 * cluster.count - 1;
        }
    }
    sum
}

/// Moves `points`, which start about a unit square, until edges are about `rest` long. `None` if an edge names no point.
pub fn spring(mut points: Vec<DVec2>, edges: &[[usize; 2]], rest: f64, rounds: u32) -> Option<Vec<DVec2>> {
    if points.is_empty() || edges.as_flattened().iter().any(|&end| end >= points.len()) {
        return None;
    }
    let mut clusters = Vec::new();
    for round in 0..rounds {
        clusters.clear();
        gather(&mut points.clone(), &mut clusters);
        let mut forces: Vec<_> = points.iter().map(|&point| repulsion(point, &clusters) * rest * rest).collect();
        for &[from, to] in edges {
            let along = points[to] - points[from];
            let pull = along * (along.length() / rest);
            forces[from] += pull;
            forces[to] -= pull;
        }
        let step = 0.1 * f64::from(rounds - round) / f64::from(rounds);
        for (point, force) in points.iter_mut().zip(forces) {
            *point += force * (step / force.length().max(NEAREST));
        }
    }
    Some(points)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn clusters_repel_nearly_as_their_vertices_would() {
        let mut random = fastrand::Rng::with_seed(4);
        let points: Vec<_> = (0..700).map(|_| DVec2::new(random.f64(), random.f64())).collect();
        let mut clusters = Vec::new();
        gather(&mut points.clone(), &mut clusters);
        for &point in &points {
            let push = |other: &DVec2| (point - *other) / point.distance_squared(*other).max(NEAREST * NEAREST);
            let effort: f64 = points.iter().map(|other| push(other).length()).sum();
            assert!(repulsion(point, &clusters).distance(points.iter().map(push).sum()) < 0.05 * effort);
        }
    }
}
