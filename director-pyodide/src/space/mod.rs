//! `manimgx._engine.space`: lenses, meshes, and how objects behave in a 3D view.

mod lens;
mod mesh;
mod model;

pub use mesh::align_meshes;
use pyo3::prelude::*;

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    [lens::register, mesh::register, model::register].into_iter().try_for_each(|register| register(module))
}
