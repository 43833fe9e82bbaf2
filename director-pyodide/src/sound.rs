//! `manimgx._engine.sound`.

use manimgx_engine::sound;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

/// How many seconds a sound file lasts. Raises `ValueError` if it cannot be decoded.
#[pyfunction]
fn check(python: Python<'_>, file: &[u8]) -> PyResult<f64> {
    python.detach(|| sound::seconds(file.into())).map_err(|error| PyValueError::new_err(error.to_string()))
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_function(wrap_pyfunction!(check, module)?)
}
