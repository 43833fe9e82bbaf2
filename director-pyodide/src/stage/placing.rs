//! Measuring and moving families.

use manimgx_engine::geometry::Bounds;
use manimgx_engine::glam::{DAffine3, DMat3, DVec3};
use manimgx_engine::stage::path;
use numpy::{PyArray1, PyArray2};
use pyo3::exceptions::PyIndexError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyComplex, PyFloat, PyInt};

use super::convert::{PointList, Vector, points_array, scalar, vector_array};
use super::export;
use super::family::{Member, children, each, family_with_points, member};
use super::node::{Node, with_body};
use super::wave::Wave;

fn bounds(node: &Member<'_>, anchors_only: bool) -> PyResult<Bounds> {
    let mut all = Bounds::EMPTY;
    each(node, |member| all = all.union(with_body(member, |body| body.bounds(anchors_only))))?;
    Ok(if all.is_empty() { Bounds::around([DVec3::ZERO]) } else { all })
}

/// On each axis, the low side, middle or high side of the family's box, by the sign of `direction`.
pub fn edge_of(node: &Member<'_>, direction: DVec3) -> PyResult<DVec3> {
    let is_vector = node.borrow().is_vector;
    let bounds = bounds(node, is_vector)?;
    let upper = DVec3::select(direction.cmpgt(DVec3::ZERO), bounds.max, bounds.center());
    Ok(DVec3::select(direction.cmplt(DVec3::ZERO), bounds.min, upper))
}

fn place_of(target: &Bound<'_, PyAny>, direction: DVec3) -> PyResult<DVec3> {
    match target.cast::<Node>() {
        Ok(node) => edge_of(node, direction),
        Err(_) => Ok(target.extract::<Vector>()?.0),
    }
}

fn shift_by(node: &Member<'_>, by: DVec3) -> PyResult<()> {
    each(node, |member| with_body(member, |body| body.shift(by)))
}

#[pyfunction]
fn edge<'py>(node: &Member<'py>, direction: Option<Vector>) -> PyResult<Bound<'py, PyArray1<f64>>> {
    Ok(vector_array(node.py(), edge_of(node, direction.map_or(DVec3::ZERO, |direction| direction.0))?))
}

/// The extent along an axis, handles included.
#[pyfunction]
fn length<'py>(node: &Member<'py>, axis: usize) -> PyResult<Bound<'py, PyAny>> {
    let size = bounds(node, false)?.size().to_array();
    let length = size.get(axis).ok_or_else(|| PyIndexError::new_err("dim must be 0, 1 or 2"))?;
    scalar(node.py(), *length)
}

#[pyfunction]
fn all_points<'py>(node: &Member<'py>) -> PyResult<Bound<'py, PyArray2<f64>>> {
    let mut points = Vec::new();
    each(node, |member| points.extend(with_body(member, |body| body.points())))?;
    Ok(points_array(node.py(), &points))
}

#[pyfunction]
fn shift(node: &Member<'_>, by: Vector) -> PyResult<()> {
    shift_by(node, by.0)
}

#[pyfunction]
fn move_to(node: &Member<'_>, target: &Bound<'_, PyAny>, edge: Option<Vector>, mask: Option<Vector>) -> PyResult<()> {
    let edge = edge.map_or(DVec3::ZERO, |edge| edge.0);
    let by = place_of(target, edge)? - edge_of(node, edge)?;
    shift_by(node, mask.map_or(by, |mask| by * mask.0))
}

/// Moves `node` so that `aligner`, which is it or one of its members, lies beside the target.
#[pyfunction]
fn next_to(
    node: &Member<'_>,
    aligner: &Member<'_>,
    target: &Bound<'_, PyAny>,
    direction: Vector,
    gap: f64,
    edge: Vector,
    mask: Option<Vector>,
) -> PyResult<()> {
    let by = place_of(target, edge.0 + direction.0)? - edge_of(aligner, edge.0 - direction.0)? + direction.0 * gap;
    shift_by(node, mask.map_or(by, |mask| by * mask.0))
}

#[pyfunction]
fn arrange(node: &Member<'_>, direction: Vector, gap: f64, edge: Vector, mask: Option<Vector>) -> PyResult<()> {
    let members = children(node).iter().map(member).collect::<PyResult<Vec<_>>>()?;
    members.windows(2).try_for_each(|pair| next_to(&pair[1], &pair[1], pair[0].as_any(), direction, gap, edge, mask))
}

/// On the axes where `direction` is not zero, puts that edge at the target's, less a gap.
#[pyfunction]
fn align_to(node: &Member<'_>, target: &Bound<'_, PyAny>, direction: Vector, gap: f64) -> PyResult<()> {
    let by = place_of(target, direction.0)? - edge_of(node, direction.0)? - direction.0 * gap;
    shift_by(node, DVec3::select(direction.0.cmpeq(DVec3::ZERO), DVec3::ZERO, by))
}

fn pivot(node: &Member<'_>, point: Option<Vector>, edge: Option<Vector>) -> PyResult<DVec3> {
    point.map_or_else(|| edge_of(node, edge.map_or(DVec3::ZERO, |edge| edge.0)), |point| Ok(point.0))
}

fn apply(node: &Member<'_>, linear: DMat3, about: DVec3) -> PyResult<()> {
    let matrix = DAffine3::from_mat3_translation(linear, about - linear * about);
    each(node, |member| with_body(member, |body| body.transform(&matrix)))
}

#[pyfunction]
fn scale(node: &Member<'_>, factor: &Bound<'_, PyAny>, point: Option<Vector>, edge: Option<Vector>) -> PyResult<()> {
    let is_number = factor.is_instance_of::<PyFloat>() || factor.is_instance_of::<PyInt>();
    let factors = if is_number { DVec3::splat(factor.extract()?) } else { factor.extract::<Vector>()?.0 };
    apply(node, DMat3::from_diagonal(factors), pivot(node, point, edge)?)
}

#[pyfunction]
fn rotate(node: &Member<'_>, angle: f64, axis: Vector, point: Option<Vector>, edge: Option<Vector>) -> PyResult<()> {
    let turn = axis.0.try_normalize().map_or(DMat3::IDENTITY, |axis| DMat3::from_axis_angle(axis, angle));
    apply(node, turn, pivot(node, point, edge)?)
}

#[pyfunction]
fn apply_matrix(node: &Member<'_>, rows: PointList, point: Option<Vector>, edge: Option<Vector>) -> PyResult<()> {
    let row = |index: usize| rows.0.get(index).copied().unwrap_or(DVec3::AXES[index]);
    apply(node, DMat3::from_cols(row(0), row(1), row(2)).transpose(), pivot(node, point, edge)?)
}

/// Maps each point by a function of a point or of a complex number. A path's handles are drawn in by
/// `handle_scale` first and let out after, so that they follow the function's slope at their anchors.
#[pyfunction]
fn apply_function(
    node: &Member<'_>,
    function: &Bound<'_, PyAny>,
    of_complex: bool,
    handle_scale: f64,
    point: Option<Vector>,
    edge: Option<Vector>,
) -> PyResult<()> {
    let (py, about) = (node.py(), pivot(node, point, edge)?);
    let wave = function.cast::<Wave>().ok();
    let image = |point: DVec3| -> PyResult<DVec3> {
        if let Some(wave) = wave {
            return wave.get().image(py, point);
        }
        if !of_complex {
            return Ok(function.call1((vector_array(py, point),))?.extract::<Vector>()?.0);
        }
        let value = function.call1((PyComplex::from_doubles(py, point.x, point.y),))?;
        let part = |name| value.getattr(name)?.extract::<f64>();
        Ok(DVec3::new(part(intern!(py, "real"))?, part(intern!(py, "imag"))?, point.z))
    };
    for member in family_with_points(node)? {
        let (mut points, is_path) = with_body(&member, |body| (body.points(), body.is_path()));
        let scale_handles = |points: &mut [DVec3], factor| {
            if is_path && handle_scale != 1.0 {
                path::scale_handles(points, factor);
            }
        };
        scale_handles(&mut points, handle_scale);
        let mut last = (DVec3::NAN, DVec3::NAN);
        for point in &mut points {
            if *point != last.0 {
                last = (*point, image(*point - about)? + about);
            }
            *point = last.1;
        }
        scale_handles(&mut points, handle_scale.recip());
        with_body(&member, |body| body.set_points(points));
    }
    Ok(())
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    export!(
        module,
        edge,
        length,
        all_points,
        shift,
        move_to,
        next_to,
        arrange,
        align_to,
        scale,
        rotate,
        apply_matrix,
        apply_function
    )
}
