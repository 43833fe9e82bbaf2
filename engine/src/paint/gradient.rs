//! A stroke is drawn with one straight gradient. This finds the one that best shows colours given along a path.

use std::f64::consts::PI;

use glam::{DVec2, DVec3, DVec4};

use super::{Color, Paint};
use crate::geometry::{Bounds, Figure, Portion, cubic};

const DIRECTIONS: usize = 12;
/// For a whole path. A stretch of it has fewer.
const MOST_STOPS: usize = 16;

pub struct Gradient {
    /// As a style has it: in half sizes of the box around the anchors.
    pub direction: DVec3,
    pub paint: Paint,
}

/// An anchor, from the centre of the box around all, and its colour.
type Sample = (DVec2, DVec4);

/// The stops along `reach` from the centre, each a mean of the colours near it, and their squared error.
fn fit_along(samples: &[Sample], reach: DVec2, count: usize) -> ([DVec4; MOST_STOPS], f64) {
    let (half, axis) = ((count - 1) as f64 / 2.0, reach / reach.length_squared());
    let placed = samples.iter().map(|&(offset, color)| {
        let place = (offset.dot(axis) + 1.0) * half;
        let index = (place as usize).min(count - 2);
        (index, place - index as f64, color)
    });
    let (mut stops, mut weights) = ([DVec4::ZERO; MOST_STOPS], [0.0; MOST_STOPS]);
    for (index, share, color) in placed.clone() {
        for (index, nearness) in [(index, 1.0 - share), (index + 1, share)] {
            let weight = nearness * nearness * nearness;
            stops[index] += color * weight;
            weights[index] += weight;
        }
    }
    let mean = |stop: DVec4, weight: f64| (weight > 1e-9).then(|| stop / weight);
    let mut last = (0..count).find_map(|index| mean(stops[index], weights[index])).unwrap_or_default();
    for (stop, weight) in stops[..count].iter_mut().zip(weights) {
        last = mean(*stop, weight).unwrap_or(last);
        *stop = last;
    }
    let error = placed.map(|(index, share, color)| stops[index].lerp(stops[index + 1], share).distance_squared(color));
    let error = error.sum();
    (stops, error)
}

/// The anchors of the stretch that is shown, each with its colour.
fn samples(figure: &Figure, colors: &Paint) -> Vec<Sample> {
    let (count, Portion { start, end }) = (figure.base.shape.points().len() / 4, figure.shown);
    let at_anchor = |index: usize| {
        let color = colors.stretched(index, count + 1);
        color.rgb.extend(color.alpha)
    };
    let within = |(index, t): (usize, f64)| at_anchor(index).lerp(at_anchor(index + 1), t);
    let (points, first) = (figure.points(), cubic::locate(count, start));
    let curves = cubic::curves(&points);
    let color = |step: usize| if step == 0 { within(first) } else { at_anchor(first.0 + step) };
    let starts = curves.iter().enumerate().map(|(step, curve)| (curve[0].truncate(), color(step)));
    starts.chain(curves.last().map(|curve| (curve[3].truncate(), within(cubic::locate(count, end))))).collect()
}

impl Gradient {
    /// The gradient that comes nearest to `colors`, which are spread over the anchors of the figure's whole path.
    pub fn fit(figure: &Figure, colors: &Paint) -> Self {
        let mut samples = samples(figure, colors);
        let (Some(&(start, first_color)), Some(&(end, _))) = (samples.first(), samples.last()) else {
            return Self { direction: DVec3::X, paint: Paint::Solid(colors.stretched(0, 1)) };
        };
        let bounds = Bounds::around(samples.iter().map(|sample| sample.0.extend(0.0)));
        samples.iter_mut().for_each(|sample| sample.0 -= bounds.center().truncate());
        let half = bounds.size().truncate() / 2.0;
        let (flat, share) = (half.cmple(DVec2::splat(1e-9)), figure.shown.end - figure.shown.start);
        let count = ((2.5 + (MOST_STOPS - 2) as f64 * share) as usize).min(samples.len()).clamp(2, MOST_STOPS);

        // A path that keeps within 60° of its chord passes each stop once, so no other direction need be tried.
        let chord = (end - start).normalize_or_zero();
        let advances = |step: DVec2| 2.0 * step.dot(chord) >= step.length();
        let is_direct = samples.windows(2).all(|pair| advances(pair[1].0 - pair[0].0));
        let mut best = (f64::INFINITY, DVec2::X, [first_color; MOST_STOPS]);
        for step in 0..if is_direct { 1 } else { DIRECTIONS } {
            let way = if is_direct { chord } else { DVec2::from_angle(PI * step as f64 / DIRECTIONS as f64) };
            let Some(unit) = DVec2::select(flat, DVec2::ZERO, way).try_normalize() else { continue };
            let reach = unit * samples.iter().map(|sample| sample.0.dot(unit).abs()).fold(1e-9, f64::max);
            let (stops, error) = fit_along(&samples, reach, count);
            if error < best.0 {
                best = (error, DVec2::select(flat, DVec2::ZERO, reach / half), stops);
            }
        }
        let stops = best.2[..count].iter().map(|stop| Color { rgb: stop.truncate(), alpha: stop.w.min(1.0) });
        Self { direction: best.1.extend(0.0), paint: Paint::Stops(stops.collect()) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::{Shape, Topology};

    /// A path through corners, each as grey as `level` says.
    fn fit(corners: &[DVec3], level: impl Fn(DVec3) -> f64, shown: Portion) -> (DVec3, Vec<f64>) {
        let points: Vec<_> = corners.windows(2).flat_map(|ends| cubic::line(ends[0], ends[1])).collect();
        let colors = corners.iter().map(|&corner| Color { rgb: DVec3::splat(level(corner)), alpha: 1.0 });
        let figure = Figure { shown, ..Figure::new(Shape::new(Topology::Path, points)) };
        let Gradient { direction, paint } = Gradient::fit(&figure, &Paint::Along(colors.collect()));
        (direction, paint.stops().iter().map(|stop| stop.rgb.x).collect())
    }

    #[test]
    fn colours_that_rise_with_height_give_an_upright_gradient() {
        let ring: Vec<_> = (0..200).map(|i| DVec2::from_angle(f64::from(i) / 30.0).extend(0.0)).collect();
        let (direction, stops) = fit(&ring, |corner| (corner.y + 1.0) / 2.0, Portion::WHOLE);
        assert!(direction.abs_diff_eq(DVec3::Y, 1e-9));
        assert!((0..16).all(|index| (stops[index] - index as f64 / 15.0).abs() < 0.02));
    }

    #[test]
    fn a_stretch_has_the_colours_of_its_place() {
        let line: Vec<_> = (0..=100).map(|i| DVec3::NEG_X * f64::from(i)).collect();
        let (direction, stops) = fit(&line, |corner| corner.x / -100.0, Portion { start: 0.605, end: 0.805 });
        assert!(direction.abs_diff_eq(DVec3::NEG_X, 1e-9));
        assert!((0..5).all(|index| (stops[index] - (0.605 + 0.05 * index as f64)).abs() < 0.01));
    }

    #[test]
    fn a_path_of_no_length_has_a_colour() {
        assert_eq!(fit(&[DVec3::ONE; 2], |_| 0.25, Portion::WHOLE).1, [0.25; 2]);
    }
}
