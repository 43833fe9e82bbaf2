//! Any rate function can be stored in a take as a polyline that follows it closely.

use super::path;
use crate::geometry::cubic::Cubic;
use crate::tween::Step;

/// Across the frame's whole width, this is 1/32 pixel at 4K.
const TOLERANCE: f64 = 8e-6;
/// Outputs are multiples of this, so that the table compresses well.
const GRAIN: f64 = 1.0 / (1 << 22) as f64;
const FIRST_PIECES: u32 = 128;
/// Where the function jumps, pieces stop halving at this width.
const NARROWEST: f64 = 1.0 / (1u64 << 36) as f64;
const MOST_CORNERS: usize = 8192;

/// `None` if the function fails, is not finite, or is too wild to follow.
pub fn tabulate(mut function: impl FnMut(f64) -> Option<f64>) -> Option<Step> {
    let mut sample = |t: f64| function(t).filter(|y| y.is_finite()).map(|y| [t, (y / GRAIN).round() * GRAIN]);
    let mut corners = vec![sample(0.0)?];
    let mut ahead =
        (1..=FIRST_PIECES).rev().map(|i| sample(f64::from(i) / f64::from(FIRST_PIECES))).collect::<Option<Vec<_>>>()?;
    while let Some(&end) = ahead.last() {
        let start = *corners.last()?;
        let middle = sample((start[0] + end[0]) / 2.0)?;
        if (middle[1] - (start[1] + end[1]) / 2.0).abs() > TOLERANCE && end[0] - start[0] > NARROWEST {
            ahead.push(middle);
        } else {
            corners.extend(ahead.pop());
        }
        if corners.len() > MOST_CORNERS {
            return None;
        }
    }
    Some(Step::Table(corners.into()))
}

/// From a share of a path's length to the share of its curves. `None` if it has no length, or no finite one.
pub fn by_length(curves: &[Cubic]) -> Option<Step> {
    let mut total = 0.0;
    let mut corners = vec![[0.0; 2]];
    for (index, length) in path::lengths(curves).into_iter().enumerate() {
        total += length;
        corners.push([total, (index + 1) as f64 / curves.len() as f64]);
    }
    total.is_normal().then(|| Step::Table(corners.into_iter().map(|[gone, share]| [gone / total, share]).collect()))
}

/// 1 from `start` until `end`, and 0 otherwise.
pub fn pulse(start: f64, end: f64) -> Step {
    if end > 1.0 {
        return Step::Window { start, end: start };
    }
    Step::Table([[start, 0.0], [start, 1.0], [end, 1.0], [end, 0.0]].into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_table_follows_curves_and_jumps() {
        let functions: [fn(f64) -> f64; 3] = [|t| libm::sin(9.0 * t), libm::sqrt, |t| (t * 7.0).floor()];
        let mut random = fastrand::Rng::with_seed(3);
        for function in functions {
            let table = tabulate(|t| Some(function(t))).unwrap();
            for t in (0..2000).map(|_| random.f64()) {
                assert!((table.apply(t) - function(t)).abs() < 2.0 * TOLERANCE);
            }
        }
    }

    #[test]
    fn noise_has_no_table() {
        let mut random = fastrand::Rng::with_seed(4);
        assert_eq!(tabulate(|_| Some(random.f64())), None);
    }
}
