//! A stroke has one straight gradient. This finds the one that best shows values given along a path.

use std::f64::consts::PI;

use glam::{DVec2, DVec3};

use crate::geometry::Bounds;

const DIRECTIONS: usize = 12;

pub struct Gradient {
    /// As a style has it: in half sizes of the box around the points.
    pub direction: DVec2,
    pub stops: Vec<f64>,
}

/// The stops along `reach` from the centre, each a mean of the values near it, and their squared error.
fn fit_along(offsets: &[DVec2], values: &[f64], reach: DVec2, count: usize) -> (Vec<f64>, f64) {
    let place = |offset: &DVec2| {
        let place = (offset.dot(reach) / reach.length_squared() + 1.0) / 2.0 * (count - 1) as f64;
        let index = (place as usize).min(count - 2);
        (index, place - index as f64)
    };
    let mut sums = vec![(0.0, 0.0); count];
    for ((index, share), value) in offsets.iter().map(place).zip(values) {
        for (sum, nearness) in sums[index..].iter_mut().zip([1.0 - share, share]) {
            let weight = nearness * nearness * nearness;
            *sum = (sum.0 + weight * value, sum.1 + weight);
        }
    }
    let mean = |(total, weight): (f64, f64)| (weight > 1e-9).then(|| total / weight);
    let mut last = sums.iter().copied().find_map(mean).unwrap_or(0.0);
    let stops: Vec<_> = sums
        .into_iter()
        .map(|sum| {
            last = mean(sum).unwrap_or(last);
            last
        })
        .collect();
    let miss =
        |((index, share), value): ((usize, f64), &f64)| stops[index] * (1.0 - share) + stops[index + 1] * share - value;
    let error = offsets.iter().map(place).zip(values).map(miss).map(|miss| miss * miss).sum();
    (stops, error)
}

/// The gradient of at most `most_stops` that comes nearest to having `values` at `points`.
pub fn fit_gradient(points: &[DVec3], values: &[f64], most_stops: usize) -> Gradient {
    let bounds = Bounds::around(points.iter().copied());
    let half = bounds.size().truncate() / 2.0;
    let offsets: Vec<_> = points.iter().map(|&point| (point - bounds.center()).truncate()).collect();
    let fits = (0..DIRECTIONS).filter_map(|step| {
        let (sin, cos) = libm::sincos(PI * step as f64 / DIRECTIONS as f64);
        let flat = half.cmple(DVec2::splat(1e-9));
        let unit = DVec2::select(flat, DVec2::ZERO, DVec2::new(cos, sin)).try_normalize()?;
        let reach = unit * offsets.iter().map(|offset| offset.dot(unit).abs()).fold(1e-9, f64::max);
        let (stops, error) = fit_along(&offsets, values, reach, most_stops.min(points.len()).max(2));
        Some((Gradient { direction: DVec2::select(flat, DVec2::ZERO, reach / half), stops }, error))
    });
    let plain = || Gradient { direction: DVec2::X, stops: values.first().copied().into_iter().collect() };
    fits.min_by(|a, b| a.1.total_cmp(&b.1)).map_or_else(plain, |best| best.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_that_rise_with_height_give_an_upright_gradient() {
        let points: Vec<_> =
            (0..200).map(|i| libm::sincos(f64::from(i) / 30.0)).map(|(y, x)| DVec3::new(x, y, 0.0)).collect();
        let heights: Vec<_> = points.iter().map(|point| point.y).collect();
        let gradient = fit_gradient(&points, &heights, 9);
        assert!(gradient.direction.abs_diff_eq(DVec2::Y, 1e-9));
        for (index, stop) in gradient.stops.iter().enumerate() {
            assert!((stop - (index as f64 / 4.0 - 1.0)).abs() < 0.05);
        }
    }
}
