//! A graph's edges, put between its vertices. This is done on each frame in which a vertex may move.

use manimgx_engine::geometry::Figure;
use manimgx_engine::glam::{DAffine3, DMat3, DVec3};
use manimgx_engine::stage::{Body, path};
use pyo3::intern;
use pyo3::prelude::*;

use super::convert::vector_array;
use super::export;
use super::family::{Member, children, each};
use super::node::{PyFigure, with_body};
use super::placing::edge_of;

/// A line, its two vertices, and how far short of them it stops.
type Edge<'py> = (Member<'py>, Member<'py>, Member<'py>, f64);

/// The first of the points that bound a family which lies furthest in a direction.
fn outermost(node: &Member<'_>, direction: DVec3) -> PyResult<Option<DVec3>> {
    let (anchors_only, mut best) = (node.borrow().is_vector, None::<DVec3>);
    each(node, |member| {
        for (index, point) in with_body(member, |body| body.points()).into_iter().enumerate() {
            let counts = !anchors_only || matches!(index % 4, 0 | 3);
            if counts && best.is_none_or(|best| point.dot(direction) > best.dot(direction)) {
                best = Some(point);
            }
        }
    })?;
    Ok(best)
}

/// Puts a level tip's point at `end`, aimed away from `start`. Gives its base.
fn aim(tip: &mut Body, start: DVec3, end: DVec3) -> Option<DVec3> {
    let points = tip.points();
    let (point, base) = (*points.first()?, path::point_along(&points, 0.5)?);
    if point.z != base.z {
        return None;
    }
    let angle = (point - base).truncate().try_normalize()?.angle_to((end - start).truncate().try_normalize()?);
    let turn = DMat3::from_rotation_z(angle);
    // Rounding must not keep a tip at rest in motion.
    if angle.abs() < 1e-12 && point.abs_diff_eq(end, 1e-12) {
        return Some(base);
    }
    tip.transform(&DAffine3::from_mat3_translation(turn, end - turn * point));
    tip.turn_gradients(turn);
    Some(end + turn * (base - point))
}

/// `None` if the edge leaves the plane or, being directed, has other parts than one plain tip.
fn join((line, from, to, buff): &Edge<'_>, segment: &Figure, directed: bool) -> PyResult<Option<()>> {
    let (py, mut first, mut last) = (line.py(), edge_of(from, DVec3::ZERO)?, edge_of(to, DVec3::ZERO)?);
    if directed {
        let toward = (last - first).normalize_or_zero();
        (first, last) = (outermost(from, toward)?.unwrap_or(first), outermost(to, -toward)?.unwrap_or(last));
    }
    if first.z != 0.0 || last.z != 0.0 {
        return Ok(None);
    }
    let has_room = *buff > 0.0 && first.distance(last) >= 2.0 * buff;
    let gap = if has_room { (last - first).normalize() * *buff } else { DVec3::ZERO };
    let (start, mut end) = (first + gap, last - gap);
    if directed {
        let parts = children(line);
        let tip = line.getattr_opt(intern!(py, "tip"))?.and_then(|tip| tip.cast_into().ok());
        let is_alone = |tip: &Member<'_>| parts.iter().map(|part| part.is(tip)).eq([true]) && children(tip).is_empty();
        match tip.filter(is_alone).and_then(|tip| with_body(&tip, |body| aim(body, start, end))) {
            Some(base) => end = base,
            None => return Ok(None),
        }
    }
    let (mut figure, along) = (segment.clone(), end - start);
    figure.transform(&DAffine3::from_cols(along, DVec3::Z.cross(along), DVec3::Z, start));
    with_body(line, |body| body.set_figure(figure));
    line.setattr(intern!(py, "start"), vector_array(py, first))?;
    line.setattr(intern!(py, "end"), vector_array(py, last)).map(Some)
}

/// Lays straight edges out as copies of the unit `segment`. Returns the indices of those that it leaves to Python.
#[pyfunction]
fn join_edges(edges: Vec<Edge<'_>>, segment: &PyFigure, directed: bool) -> PyResult<Vec<usize>> {
    let mut left = Vec::new();
    for (index, edge) in edges.iter().enumerate() {
        if join(edge, &segment.0, directed)?.is_none() {
            left.push(index);
        }
    }
    Ok(left)
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    export!(module, join_edges)
}
