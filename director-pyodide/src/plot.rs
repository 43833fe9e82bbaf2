//! The work for each point behind the catalogue's shapes, plots and graphs.

use manimgx_engine::geometry::Portion;
use manimgx_engine::glam::{DVec2, DVec3};
use manimgx_engine::paint::Paint;
use manimgx_engine::plot::{self, Region, polygon};
use numpy::PyArray2;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::stage::{Node, PointList, PyFigure, points_array, with_body};

type Points<'py> = Bound<'py, PyArray2<f64>>;
type Pair = (f64, f64);
type Xyz = (f64, f64, f64);

fn flat(points: PointList) -> PyResult<Vec<DVec2>> {
    if !points.0.iter().all(|point| point.is_finite()) {
        return Err(PyValueError::new_err("a polygon's vertices must be finite"));
    }
    Ok(points.0.into_iter().map(DVec3::truncate).collect())
}

/// A line's first and last points as plain numbers. A tip stands in for its end with its first point.
#[pyfunction]
fn ends(
    line: &Bound<'_, Node>,
    start_tip: Option<&Bound<'_, Node>>,
    end_tip: Option<&Bound<'_, Node>>,
) -> PyResult<(Xyz, Xyz)> {
    let start = with_body(start_tip.unwrap_or(line), |body| body.point(0));
    let end = with_body(end_tip.unwrap_or(line), |body| body.point(if end_tip.is_some() { 0 } else { -1 }));
    let (start, end) =
        start.zip(end).ok_or_else(|| PyValueError::new_err("this line has no points, and so no ends"))?;
    Ok((start.into(), end.into()))
}

/// Shows a stretch of each line's whole path.
#[pyfunction]
fn show_stretches(lines: Vec<Bound<'_, Node>>, starts: Vec<f64>, ends: Vec<f64>) {
    for ((line, start), end) in lines.iter().zip(starts).zip(ends) {
        with_body(line, |body| body.show(Portion { start: start.clamp(0.0, 1.0), end: end.clamp(0.0, 1.0) }));
    }
}

/// Takes a line's stroke colours as those of its anchors. If `at_rest`, fits them a gradient once and for all.
#[pyfunction]
fn color_anchors(line: &Bound<'_, Node>, at_rest: bool) {
    with_body(line, |body| {
        let paint = &mut body.style_mut().stroke.paint;
        *paint = Paint::Along(paint.stops().into());
        if at_rest {
            let mut look = body.look().clone();
            look.fit_gradient();
            body.set_style(look.style);
        }
    });
}

#[pyfunction]
fn arc(py: Python<'_>, radius: f64, start: f64, angle: f64, curves: usize) -> Points<'_> {
    points_array(py, plot::arc(radius, start, angle, curves).as_flattened())
}

#[pyfunction]
fn dashes(path: &PyFigure, count: usize, share: f64) -> Vec<PyFigure> {
    plot::dashes(&path.0, count, share).into_iter().map(PyFigure).collect()
}

#[pyfunction]
fn round_corners(
    py: Python<'_>,
    mut ring: PointList,
    radii: Vec<f64>,
    curves_per_corner: usize,
    even: bool,
) -> Points<'_> {
    ring.0.dedup();
    if ring.0.len() > 1 && ring.0.first() == ring.0.last() {
        ring.0.pop();
    }
    points_array(py, plot::round_corners(&ring.0, &radii, curves_per_corner, even).as_flattened())
}

#[pyfunction]
fn convex_hull(points: PointList, tolerance: f64) -> PyResult<Vec<Xyz>> {
    Ok(polygon::convex_hull(flat(points)?, tolerance).into_iter().map(|corner| corner.extend(0.0).into()).collect())
}

#[pyfunction]
fn hull(points: PointList, tolerance: f64) -> PyResult<Vec<[usize; 3]>> {
    if !points.0.iter().all(|point| point.is_finite()) {
        return Err(PyValueError::new_err("a hull's points must be finite"));
    }
    plot::hull(&points.0, tolerance)
        .ok_or_else(|| PyValueError::new_err("a hull in 3D needs four points that do not lie in one plane"))
}

#[pyfunction]
fn spring(py: Python<'_>, points: PointList, edges: Vec<[usize; 2]>, rest: f64, rounds: u32) -> PyResult<Points<'_>> {
    let points = plot::spring(flat(points)?, &edges, rest, rounds)
        .ok_or_else(|| PyValueError::new_err("a layout needs vertices, and edges between them"))?;
    Ok(points_array(py, &points.into_iter().map(|point| point.extend(0.0)).collect::<Vec<_>>()))
}

#[pyfunction]
fn deepest_point(rings: Vec<PointList>, precision: f64) -> PyResult<(Xyz, f64)> {
    let rings = rings.into_iter().map(flat).collect::<PyResult<Vec<_>>>()?;
    let (centre, radius) = polygon::deepest_point(&rings, precision);
    Ok((centre.extend(0.0).into(), radius))
}

#[pyfunction]
fn triangulate(vertices: PointList, ring_ends: Vec<usize>) -> PyResult<Vec<usize>> {
    polygon::triangulate(&flat(vertices)?, &ring_ends)
        .ok_or_else(|| PyValueError::new_err("ring_ends must rise, and stay within the vertices"))
}

#[pyfunction]
fn contour<'py>(
    function: &Bound<'py, PyAny>,
    low: Pair,
    high: Pair,
    depth: u32,
    most_cells: usize,
    smooth: bool,
) -> PyResult<Points<'py>> {
    if depth > 11 {
        return Err(PyValueError::new_err("a contour's grid has at most 2048 cells a side"));
    }
    let region = Region { low: low.into(), high: high.into(), depth, most_cells };
    let path = plot::contour(|at| function.call1((at.x, at.y))?.extract::<f64>(), &region, smooth)?;
    Ok(points_array(function.py(), path.as_flattened()))
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_function(wrap_pyfunction!(ends, module)?)?;
    module.add_function(wrap_pyfunction!(show_stretches, module)?)?;
    module.add_function(wrap_pyfunction!(color_anchors, module)?)?;
    module.add_function(wrap_pyfunction!(arc, module)?)?;
    module.add_function(wrap_pyfunction!(dashes, module)?)?;
    module.add_function(wrap_pyfunction!(hull, module)?)?;
    module.add_function(wrap_pyfunction!(spring, module)?)?;
    module.add_function(wrap_pyfunction!(round_corners, module)?)?;
    module.add_function(wrap_pyfunction!(convex_hull, module)?)?;
    module.add_function(wrap_pyfunction!(deepest_point, module)?)?;
    module.add_function(wrap_pyfunction!(triangulate, module)?)?;
    module.add_function(wrap_pyfunction!(contour, module)?)
}
