//! The convex hull of points in space. Each triangle in turn is pushed out to the furthest point beyond it.

use glam::DVec3;
use rustc_hash::FxHashSet;

struct Face {
    corners: [usize; 3],
    normal: DVec3,
    is_buried: bool,
}

impl Face {
    fn new(corners: [usize; 3], points: &[DVec3]) -> Self {
        let [a, b, c] = corners.map(|corner| points[corner]);
        Self { corners, normal: (b - a).cross(c - a).normalize_or_zero(), is_buried: false }
    }

    fn height_of(&self, point: DVec3, points: &[DVec3]) -> f64 {
        (point - points[self.corners[0]]).dot(self.normal)
    }
}

/// The first point that scores highest, and its score.
fn best(points: &[DVec3], score: impl Fn(DVec3) -> f64) -> (usize, f64) {
    let scores = points.iter().map(|&point| score(point)).enumerate();
    scores.fold((0, f64::NEG_INFINITY), |best, next| if next.1 > best.1 { next } else { best })
}

/// Triangles that are anticlockwise from outside. A point within `tolerance` of one counts as inside.
/// `None` if all lie in one plane.
pub fn hull(points: &[DVec3], tolerance: f64) -> Option<Vec<[usize; 3]>> {
    let a = best(points, |point| -point.x).0;
    let origin = *points.get(a)?;
    let (b, span) = best(points, |point| point.distance(origin));
    let c = best(points, |point| (point - origin).cross(points[b] - origin).length()).0;
    // Rounding alone must never raise a face, or the pushing would not end.
    let tolerance = tolerance.max(1e-10 * (span + origin.length()));
    let mut faces = vec![Face::new([a, b, c], points), Face::new([a, c, b], points)];
    if best(points, |point| faces[0].height_of(point, points).abs()).1 <= tolerance {
        return None;
    }
    let (mut peaks, mut next) = (FxHashSet::default(), 0);
    while let Some(face) = faces.get(next) {
        next += 1;
        if face.is_buried {
            continue;
        }
        let (peak, height) = best(points, |point| face.height_of(point, points));
        if height <= tolerance || !peaks.insert(peak) {
            continue;
        }
        let mut sides = Vec::new();
        for face in faces.iter_mut().filter(|face| !face.is_buried) {
            face.is_buried = face.height_of(points[peak], points) > tolerance / 2.0;
            if face.is_buried {
                sides.extend([0, 1, 2].map(|side| [face.corners[side], face.corners[(side + 1) % 3]]));
            }
        }
        let buried: FxHashSet<_> = sides.iter().copied().collect();
        let horizon = sides.into_iter().filter(|&[from, to]| !buried.contains(&[to, from]));
        faces.extend(horizon.map(|[from, to]| Face::new([from, to, peak], points)));
    }
    Some(faces.into_iter().filter(|face| !face.is_buried).map(|face| face.corners).collect())
}
