//! `manimgx._engine.sound`.

use manimgx_engine::sound;
use manimgx_engine::take::Take;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

/// How many seconds a sound file lasts. Raises `ValueError` if it cannot be decoded.
#[pyfunction]
fn check(python: Python<'_>, file: &[u8]) -> PyResult<f64> {
    python.detach(|| sound::seconds(file.into())).map_err(|error| PyValueError::new_err(error.to_string()))
}

/// Whether a take has a sound.
#[pyfunction]
fn is_in(take: &[u8]) -> bool {
    Take::read(take).is_ok_and(|take| !take.sounds().is_empty())
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_function(wrap_pyfunction!(is_in, module)?)?;
    module.add_function(wrap_pyfunction!(check, module)?)
}
