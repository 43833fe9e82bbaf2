//! `manimgx._engine.window`.

use std::path::PathBuf;

use manimgx_engine::window::{self, Error, Options};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

/// Plays what arrives on standard input in a window, until it is closed.
#[pyfunction]
fn run(python: Python<'_>, title: String, size: (u32, u32), renderer: &str, fonts: PathBuf) -> PyResult<()> {
    let shown = python.detach(|| -> Result<(), Error> {
        let options = Options { title, size: size.into(), renderer: renderer.parse()?, fonts };
        window::run(options, std::io::stdin(), std::io::stdout())
    });
    shown.map_err(|error| PyRuntimeError::new_err(error.to_string()))
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_function(wrap_pyfunction!(run, module)?)
}
