//! A single node's points, and path arithmetic on plain arrays.

use manimgx_engine::geometry::{Figure, Portion, Shape, Topology, cubic};
use manimgx_engine::glam::DVec3;
use manimgx_engine::paint::Color;
use manimgx_engine::stage::{path, spline};
use numpy::{PyArray1, PyArray2};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use super::convert::{PointList, Vector, numbers, points_array, rows_array, scalar, vector_array};
use super::export;
use super::family::{Member, each};
use super::node::{PyFigure, with_body};

type Points<'py> = Bound<'py, PyArray2<f64>>;

/// Far above what can be drawn, and far below what would exhaust memory.
const MOST_CURVES: usize = 5_000_000;

fn no_points(node: &Member<'_>) -> PyErr {
    let name = node.get_type().name().map(|name| name.to_string()).unwrap_or_default();
    PyValueError::new_err(format!("this {name} has no points of its own"))
}

#[pyfunction]
fn point_count(node: &Member<'_>) -> usize {
    with_body(node, |body| body.point_count())
}

#[pyfunction]
fn point<'py>(node: &Member<'py>, index: isize) -> PyResult<Bound<'py, PyArray1<f64>>> {
    Ok(vector_array(node.py(), with_body(node, |body| body.point(index)).ok_or_else(|| no_points(node))?))
}

/// The x of the first point, where a ValueTracker keeps its value.
#[pyfunction]
fn first_x<'py>(node: &Member<'py>) -> PyResult<Bound<'py, PyAny>> {
    scalar(node.py(), with_body(node, |body| body.point(0)).ok_or_else(|| no_points(node))?.x)
}

#[pyfunction]
fn set_points(node: &Member<'_>, points: PointList) {
    with_body(node, |body| body.set_points(points.0));
}

#[pyfunction]
fn append_points(node: &Member<'_>, more: PointList) {
    with_body(node, |body| body.extend_path(|points| points.extend(more.0)));
}

/// `rgbas` has four numbers for each point.
#[pyfunction]
fn add_dots(node: &Member<'_>, points: PointList, rgbas: &Bound<'_, PyAny>) -> PyResult<()> {
    let (channels, _) = numbers(rgbas)?;
    let colors = channels.as_chunks().0.iter().map(|&[r, g, b, a]| Color::new(r, g, b, a));
    with_body(node, |body| body.add_dots(&points.0, colors));
    Ok(())
}

#[pyfunction]
fn set_corners(node: &Member<'_>, corners: PointList) {
    with_body(node, |body| body.set_points(path::through_corners(&corners.0)));
}

fn continue_path(node: &Member<'_>, edit: impl FnOnce(&mut Vec<DVec3>)) -> PyResult<()> {
    with_body(node, |body| body.has_points().then(|| body.extend_path(edit))).ok_or_else(|| no_points(node))
}

#[pyfunction]
fn add_corners(node: &Member<'_>, corners: PointList) -> PyResult<()> {
    continue_path(node, |points| path::continue_through(points, &corners.0))
}

#[pyfunction]
fn add_curve(node: &Member<'_>, first: Vector, second: Vector, end: Vector) -> PyResult<()> {
    continue_path(node, |points| path::continue_with(points, [first.0, second.0, end.0]))
}

#[pyfunction]
fn close_subpath(node: &Member<'_>) -> PyResult<()> {
    continue_path(node, path::close)
}

fn edit_paths(node: &Member<'_>, edit: impl Fn(&mut Vec<DVec3>)) -> PyResult<()> {
    each(node, |member| {
        with_body(member, |body| {
            if body.has_points() && body.is_path() {
                body.edit_points(&edit);
            }
        });
    })
}

#[pyfunction]
fn rejoin(node: &Member<'_>, smooth: bool) -> PyResult<()> {
    edit_paths(node, |points| *points = path::rejoin(points, smooth))
}

#[pyfunction]
fn scale_handles(node: &Member<'_>, factor: f64) -> PyResult<()> {
    edit_paths(node, |points| path::scale_handles(points, factor))
}

fn subdivided(points: &[DVec3], count: usize) -> PyResult<Vec<DVec3>> {
    match points {
        _ if count > MOST_CURVES => Err(PyValueError::new_err(format!("a path may have at most {MOST_CURVES} curves"))),
        [only] => Ok(vec![*only; 4 * count]),
        _ => Ok(path::subdivide(cubic::curves(points), count).flatten().collect()),
    }
}

#[pyfunction]
fn insert_curves(node: &Member<'_>, extra: usize) -> PyResult<()> {
    let old = with_body(node, |body| body.points());
    let mut points = subdivided(&old, extra.saturating_add(old.len() / 4))?;
    points.extend(old.as_chunks::<4>().1);
    set_points(node, PointList(points));
    Ok(())
}

#[pyfunction]
fn point_along<'py>(node: &Member<'py>, share: f64) -> PyResult<Bound<'py, PyArray1<f64>>> {
    let point = path::point_along(&with_body(node, |body| body.points()), share);
    Ok(vector_array(node.py(), point.ok_or_else(|| no_points(node))?))
}

/// For each curve, the chords between `samples` points on it.
#[pyfunction]
fn chords<'py>(node: &Member<'py>, samples: usize) -> PyResult<Points<'py>> {
    if !(2..=100_000).contains(&samples) {
        return Err(PyValueError::new_err("a curve is measured at 2 to 100000 points"));
    }
    let points = with_body(node, |body| body.points());
    let chords: Vec<_> = cubic::curves(&points).iter().flat_map(|curve| path::chords(curve, samples)).collect();
    Ok(rows_array(node.py(), &chords, samples - 1))
}

#[pyfunction]
fn become_partial(node: &Member<'_>, whole: &Member<'_>, start: f64, end: f64) {
    let figure = with_body(whole, |body| body.plain_look().figure);
    if !figure.base.shape.points().is_empty() {
        let shown = Portion { start: start.clamp(0.0, 1.0), end: end.clamp(0.0, 1.0) };
        with_body(node, |body| body.set_figure(Figure { shown, ..figure }));
    }
}

/// Stretches of a path, each a shape of its own. One that ends before it starts passes the path's end.
#[pyfunction]
fn stretches(node: &Member<'_>, shares: Vec<(f64, f64)>) -> Vec<PyFigure> {
    let whole = with_body(node, |body| body.points());
    let part = |start, end| cubic::stretch(cubic::curves(&whole), start, end).into_flattened();
    let stretch =
        |(start, end)| if start <= end { part(start, end) } else { [part(start, 1.0), part(0.0, end)].concat() };
    shares.into_iter().map(|shares| PyFigure(Figure::new(Shape::new(Topology::Path, stretch(shares))))).collect()
}

#[pyfunction]
fn subpaths(py: Python<'_>, points: PointList) -> Vec<Points<'_>> {
    cubic::subpaths(&points.0).map(|subpath| points_array(py, subpath.as_flattened())).collect()
}

#[pyfunction]
fn smooth_handles(py: Python<'_>, anchors: PointList) -> (Points<'_>, Points<'_>) {
    let curves = spline::through(&anchors.0);
    let handles = |index: usize| points_array(py, &curves.iter().map(|curve| curve[index]).collect::<Vec<_>>());
    (handles(1), handles(2))
}

#[pyfunction]
fn remap_curves(py: Python<'_>, points: PointList, count: usize) -> PyResult<Points<'_>> {
    Ok(points_array(py, &subdivided(&points.0, count)?))
}

#[pyfunction]
fn curve_part(py: Python<'_>, curve: PointList, start: f64, end: f64) -> PyResult<Points<'_>> {
    let curve = curve.0.try_into().map_err(|_| PyValueError::new_err("a cubic curve has four points"))?;
    Ok(points_array(py, &cubic::part(&curve, start, end)))
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    export!(
        module,
        point_count,
        point,
        first_x,
        set_points,
        append_points,
        add_dots,
        set_corners,
        add_corners,
        add_curve,
        close_subpath,
        rejoin,
        scale_handles,
        insert_curves,
        point_along,
        chords,
        become_partial,
        stretches,
        subpaths,
        smooth_handles,
        remap_curves,
        curve_part,
    )
}
