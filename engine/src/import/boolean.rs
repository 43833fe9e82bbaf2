//! Unions, intersections and differences of filled paths, as curves.

use glam::DVec3;
use kurbo::{BezPath, Shape};
pub use linesweeper::BinaryOp as Operation;
use linesweeper::FillRule;
use linesweeper::topology::{Contours, Topology};

use super::curves;

/// How near two curves may pass before they count as one, as a share of the shapes' size.
/// Beside a level tangent, the result may be off by about its square root.
const TOLERANCE: f64 = 1e-9;

#[derive(Debug, thiserror::Error)]
#[error("a shape has a point that is infinite or not a number")]
pub struct NotFinite;

/// Folds `operation` over the operands, each of which is all that its paths fill in the xy plane.
/// In the result, outlines run anticlockwise and holes clockwise.
pub fn combine(operation: Operation, operands: &[Vec<Vec<DVec3>>]) -> Result<Vec<DVec3>, NotFinite> {
    Ok(curves::points(combined(operation, operands)?.segments()))
}

fn combined(operation: Operation, operands: &[Vec<Vec<DVec3>>]) -> Result<BezPath, NotFinite> {
    match operands {
        [] => Ok(BezPath::new()),
        [paths] if paths.len() == 1 => Ok(curves::region(&paths[0])),
        // Overlapping paths that wind opposite ways would cancel, so each is first wound one way.
        [paths] => paths.iter().try_fold(BezPath::new(), |mut all, path| {
            all.extend(select(&curves::region(path), |winding| winding != 0)?);
            Ok(all)
        }),
        _ => {
            // By halves, so that a long union does not sweep its growing outline once for each operand.
            let split = if operation == Operation::Difference { operands.len() - 1 } else { operands.len() / 2 };
            let (first, second) = operands.split_at(split);
            apply(operation, &combined(operation, first)?, &combined(operation, second)?)
        }
    }
}

/// Both paths must be closed.
pub(super) fn apply(operation: Operation, first: &BezPath, second: &BezPath) -> Result<BezPath, NotFinite> {
    let tolerance = tolerance(first)?.max(tolerance(second)?);
    let contours = linesweeper::binary_op_with_eps(first, second, FillRule::NonZero, operation, tolerance);
    contours.map(joined).map_err(|_| NotFinite)
}

/// The outline of where a closed path's winding number passes a test.
pub(super) fn select(path: &BezPath, is_inside: impl Fn(i32) -> bool) -> Result<BezPath, NotFinite> {
    let topology = Topology::<i32>::from_path(path, tolerance(path)?).map_err(|_| NotFinite)?;
    Ok(joined(topology.contours(|&winding| is_inside(winding))))
}

fn tolerance(path: &BezPath) -> Result<f64, NotFinite> {
    if !path.is_finite() {
        return Err(NotFinite);
    }
    let bounds = path.bounding_box();
    let reach = [bounds.x0, bounds.y0, bounds.x1, bounds.y1].into_iter().fold(1e-3, |most: f64, x| most.max(x.abs()));
    Ok((bounds.size().max_side() * TOLERANCE).max(reach * 1e-12))
}

fn joined(contours: Contours) -> BezPath {
    contours.into_contours().flat_map(|contour| contour.path).collect()
}

#[cfg(test)]
mod tests {
    use std::f64::consts::PI;

    use super::*;

    fn outline(shape: impl Shape) -> Vec<DVec3> {
        curves::points(shape.path_segments(1e-5))
    }

    fn area(operation: Operation, first: &[DVec3], second: &[DVec3]) -> f64 {
        curves::region(&combine(operation, &[vec![first.into()], vec![second.into()]]).unwrap()).area()
    }

    #[test]
    fn a_lens_has_its_known_area_and_few_curves() {
        let disks = [0.0, 1.0].map(|x| vec![outline(kurbo::Circle::new((x, 0.0), 1.0))]);
        let lens = combine(Operation::Intersection, &disks).unwrap();
        assert!((curves::region(&lens).area() - (2.0 * PI / 3.0 - 0.75f64.sqrt())).abs() < 1e-4);
        assert!(lens.len() / 4 <= 16, "{} curves", lens.len() / 4);
    }

    #[test]
    fn areas_add_up_even_when_edges_touch_or_coincide() {
        let mut random = fastrand::Rng::with_seed(5);
        for _ in 0..100 {
            let [a, b] = [(); 2].map(|()| {
                let center = (f64::from(random.i8(-2..=2)) / 2.0, f64::from(random.i8(-2..=2)) / 2.0);
                match random.bool() {
                    true => outline(kurbo::Circle::new(center, 1.0)),
                    false => outline(kurbo::Rect::from_center_size(center, (2.0, 2.0))),
                }
            });
            let (own, other) = (curves::region(&a).area(), curves::region(&b).area());
            let shared = area(Operation::Intersection, &a, &b);
            for (operation, expected) in [
                (Operation::Union, own + other - shared),
                (Operation::Difference, own - shared),
                (Operation::Xor, own + other - 2.0 * shared),
            ] {
                let found = area(operation, &a, &b);
                assert!((found - expected).abs() < 1e-4, "{operation:?} is {found}, not {expected}");
            }
        }
    }

    #[test]
    fn nothing_and_nonsense_are_told_apart() {
        let square = outline(kurbo::Rect::new(0.0, 0.0, 1.0, 1.0));
        assert_eq!(area(Operation::Union, &[], &square), 1.0);
        assert!(combine(Operation::Union, &[vec![square], vec![vec![DVec3::NAN; 4]]]).is_err());
    }
}
