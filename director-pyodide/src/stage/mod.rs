//! The stage as Python drives it. A mobject is a [`Node`], and each function here does one of its
//! methods for a whole family in one call.

mod convert;
mod copying;
mod family;
mod joining;
mod members;
mod mirror;
mod morphing;
mod node;
mod painting;
mod paths;
mod placing;
mod recorder;
mod roster;
mod updating;
mod wave;

pub use convert::{PointList, Vector, points_array};
pub use node::{Node, PyFigure, PyImage, with_body};
pub use recorder::PyLens;

use pyo3::prelude::*;

/// Adds functions to a module.
macro_rules! export {
    ($module:expr, $($function:ident),+ $(,)?) => {{
        $($module.add_function(wrap_pyfunction!($function, $module)?)?;)+
        Ok(())
    }};
}
use export;

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    let parts = [
        node::register,
        family::register,
        members::register,
        roster::register,
        copying::register,
        placing::register,
        painting::register,
        paths::register,
        joining::register,
        wave::register,
        morphing::register,
        updating::register,
        recorder::register,
    ];
    parts.into_iter().try_for_each(|register| register(module))
}
