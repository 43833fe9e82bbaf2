//! `ApplyWave`'s map of points, which `apply_function` runs without a call to Python for each.

use manimgx_engine::glam::DVec3;
use manimgx_engine::tween::smooth;
use pyo3::prelude::*;

use super::convert::Vector;

/// A wave at one instant. It covers `length` to the right of `tail`, and moves points by at most `lift`.
#[pyclass(module = "manimgx._engine.stage", frozen)]
pub struct Wave {
    tail: f64,
    length: f64,
    lift: DVec3,
    ripples: f64,
    /// The shape of a flank, if it is not the usual one.
    flank: Option<Py<PyAny>>,
}

impl Wave {
    /// Rises to 1, swings between 1 and -1 for each further ripple, and falls back to 0.
    fn height(&self, py: Python<'_>, along: f64) -> PyResult<f64> {
        let flank =
            |t: f64| self.flank.as_ref().map_or(Ok(smooth(t, 10.0)), |flank| flank.bind(py).call1((t,))?.extract());
        let sign = |turns: f64| if turns % 2.0 == 0.0 { 1.0 } else { -1.0 };
        let place = (1.0 - along) * 2.0 * self.ripples;
        match place.floor() {
            _ if !(0.0 < along && along < 1.0) => Ok(0.0),
            0.0 => flank(place),
            phase if phase == 2.0 * self.ripples - 1.0 => Ok((flank(place - phase)? - 1.0) * sign(self.ripples)),
            _ => {
                let swings = (place - 1.0) / 2.0;
                Ok((1.0 - 2.0 * flank(swings.fract())?) * sign(swings.floor()))
            }
        }
    }

    pub fn image(&self, py: Python<'_>, point: DVec3) -> PyResult<DVec3> {
        Ok(point + self.lift * self.height(py, (point.x - self.tail) / self.length)?)
    }
}

#[pymethods]
impl Wave {
    #[new]
    fn new(tail: f64, length: f64, lift: Vector, ripples: f64, flank: Option<Py<PyAny>>) -> Self {
        Self { tail, length, lift: lift.0, ripples, flank }
    }

    fn __call__(&self, py: Python<'_>, point: Vector) -> PyResult<(f64, f64, f64)> {
        self.image(py, point.0).map(Into::into)
    }
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<Wave>()
}
