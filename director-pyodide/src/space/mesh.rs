//! Mobjects whose points are a mesh, and how they break up into faces.

use std::sync::Arc;

use manimgx_engine::frame::Look;
use manimgx_engine::geometry::{Figure, Shape, Topology};
use manimgx_engine::glam::{DAffine3, DMat3, DVec3};
use manimgx_engine::paint::{Paint, Style};
use manimgx_engine::space::{Lattice, Mesh};
use numpy::PyReadonlyArray2;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::stage::{Node, PointList, PyFigure, with_body};

fn figure(mesh: Mesh, points: PointList) -> PyResult<PyFigure> {
    if mesh.least_points() > points.0.len() as u64 {
        let count = points.0.len();
        return Err(PyValueError::new_err(format!("a triangle names a vertex beyond the {count} that the mesh has")));
    }
    Ok(PyFigure(Figure::new(Shape::new(Topology::Mesh(Arc::new(mesh)), points.0))))
}

#[pyfunction]
fn lattice(points: PointList, faces: [u16; 2], steps: [u8; 2]) -> PyResult<PyFigure> {
    figure(Mesh { lattice: Some(Lattice { faces, steps }), ..Mesh::default() }, points)
}

#[pyfunction]
fn triangles(
    points: PointList,
    triangles: PyReadonlyArray2<'_, u32>,
    uvs: PyReadonlyArray2<'_, f32>,
    colors_vertices: bool,
) -> PyResult<PyFigure> {
    let (triangles, uvs) = (triangles.as_slice()?.as_chunks().0.to_vec(), uvs.as_slice()?.as_chunks().0.to_vec());
    figure(Mesh { triangles, uvs, colors_vertices, ..Mesh::default() }, points)
}

fn mesh_of(node: &Bound<'_, Node>) -> Option<Arc<Mesh>> {
    with_body(
        node,
        |body| if let Topology::Mesh(mesh) = body.look().figure.topology() { Some(mesh.clone()) } else { None },
    )
}

/// Zero unless its points are a mesh.
#[pyfunction]
fn face_count(node: &Bound<'_, Node>) -> usize {
    mesh_of(node).map_or(0, |mesh| mesh.face_count())
}

/// The faces along u and v, and the steps in each, if its points are a lattice.
#[pyfunction]
fn lattice_of(node: &Bound<'_, Node>) -> Option<((u16, u16), (u8, u8))> {
    mesh_of(node)?.lattice.map(|lattice| (lattice.faces.into(), lattice.steps.into()))
}

/// Gives each of `faces` one face of a mesh, as a path in that face's paint.
#[pyfunction]
fn share_out(node: &Bound<'_, Node>, faces: Vec<Bound<'_, Node>>) {
    let Some(mesh) = mesh_of(node) else { return };
    let (whole, count) = (with_body(node, |body| body.look().clone()), mesh.face_count());
    let (points, shown) = (whole.figure.points(), whole.figure.shown.of(count));
    for (index, face) in faces.iter().enumerate().take(count) {
        let mut style = Style::clone(&whole.style);
        let corner = mesh.triangles.get(index).filter(|_| mesh.colors_vertices);
        let (place, places) = corner.map_or((index, count), |corners| (corners[0] as usize, points.len()));
        style.fill = Paint::Solid(style.fill.stretched(place, places));
        style.stroke.paint = Paint::Solid(style.stroke.paint.stretched(index, count));
        let mut path = mesh.face_path(index, &points);
        if !path.iter().all(|point| point.is_finite()) {
            path.clear();
        } else if !shown.contains(&index) {
            let start = path[0];
            path.fill(start);
        }
        with_body(face, |body| {
            body.style_mut().finish = style.finish.clone();
            body.set_look(Look::new(Figure::new(Shape::new(Topology::Path, path)), style));
        });
    }
}

/// Readies two mobjects to turn into each other. A mesh stays one only if the other has the same
/// faces, or is a mere point. Otherwise it breaks up into faces, which pair off as any members do.
pub fn align_meshes(first: &Bound<'_, Node>, second: &Bound<'_, Node>, by_points: bool) -> PyResult<()> {
    let meshes = [first, second].map(mesh_of);
    let counts = || [first, second].map(|node| with_body(node, |body| body.point_count()));
    let fit = match &meshes {
        [Some(first), Some(second)] => !by_points || (first == second && counts()[0] == counts()[1]),
        [first, second] => first.is_none() && second.is_none(),
    };
    if fit {
        return Ok(());
    }
    for (node, other) in [(first, second), (second, first)] {
        if mesh_of(node).is_none() {
            continue;
        }
        if let [point] = with_body(other, |body| body.points())[..] {
            let mut look = with_body(node, |body| body.plain_look());
            look.figure.transform(&DAffine3::from_mat3_translation(DMat3::from_diagonal(DVec3::ZERO), point));
            with_body(other, |body| {
                body.set_figure(look.figure);
                body.style_mut().finish = look.style.finish.clone();
            });
            break;
        }
        node.py().import("manimgx.three_d.faces")?.call_method1("break_up", (node,))?;
    }
    Ok(())
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_function(wrap_pyfunction!(lattice, module)?)?;
    module.add_function(wrap_pyfunction!(triangles, module)?)?;
    module.add_function(wrap_pyfunction!(face_count, module)?)?;
    module.add_function(wrap_pyfunction!(lattice_of, module)?)?;
    module.add_function(wrap_pyfunction!(share_out, module)?)
}
