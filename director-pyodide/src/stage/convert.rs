//! Numbers between Python and the engine. The usual types have quick paths, and numpy reads the rest.

use manimgx_engine::glam::{DVec3, DVec4};
use manimgx_engine::paint::Color;
use numpy::{PyArray1, PyArray2, PyArrayDyn, PyArrayMethods, PyUntypedArrayMethods};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyList, PyTuple};

/// A point or direction: three numbers, two (z is 0), or one for all three.
#[derive(Clone, Copy)]
pub struct Vector(pub DVec3);

/// Anything shaped (n, 3).
pub struct PointList(pub Vec<DVec3>);

/// Red, green, blue and opacity.
pub struct Rgba(pub Color);

/// Reads a C-ordered array's numbers. `read` must not run Python code.
pub fn read_array<D: numpy::ndarray::Dimension, T>(
    array: &Bound<'_, numpy::PyArray<f64, D>>,
    read: impl FnOnce(&[f64]) -> T,
) -> Option<T> {
    // SAFETY: the GIL is held, and no Python code runs while the slice lives, so nothing writes to it.
    array.is_c_contiguous().then(|| unsafe { array.as_slice() }.ok().map(read)).flatten()
}

/// The numbers in any array-like, and the length of its last axis.
pub fn numbers(value: &Bound<'_, PyAny>) -> PyResult<(Vec<f64>, usize)> {
    static CONVERT: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    let read = |value: &Bound<'_, PyAny>| {
        let array = value.cast::<PyArrayDyn<f64>>().ok()?;
        read_array(array, |numbers| (numbers.to_vec(), array.shape().last().copied().unwrap_or(1)))
    };
    if let Some(found) = read(value) {
        return Ok(found);
    }
    // numpy would read None as NaN, and a mobject as nested lists.
    if !value.is_none() && !value.is_instance_of::<super::Node>() {
        let converted = CONVERT.import(value.py(), "numpy", "array")?.call1((value, "float64"))?;
        if let Some(found) = read(&converted).or_else(|| read(&converted.call_method0("copy").ok()?)) {
            return Ok(found);
        }
    }
    Err(PyTypeError::new_err(format!("expected coordinates, but got {}", value.repr()?)))
}

impl FromPyObject<'_, '_> for Vector {
    type Error = PyErr;

    fn extract(value: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        if let Ok(list) = value.cast_exact::<PyList>() {
            if list.len() == 3
                && let [Ok(x), Ok(y), Ok(z)] = [0, 1, 2].map(|i| list.get_item(i)?.extract::<f64>())
            {
                return Ok(Self(DVec3::new(x, y, z)));
            }
        } else if let Ok(tuple) = value.cast_exact::<PyTuple>() {
            if let Ok(xyz) = tuple.extract::<(f64, f64, f64)>() {
                return Ok(Self(xyz.into()));
            }
        } else if let Ok(array) = value.cast::<PyArray1<f64>>()
            && let Some(Ok(xyz)) = read_array(&array, |numbers| <[f64; 3]>::try_from(numbers))
        {
            return Ok(Self(xyz.into()));
        }
        match numbers(&value)?.0[..] {
            [x, y, z] => Ok(Self(DVec3::new(x, y, z))),
            [x, y] => Ok(Self(DVec3::new(x, y, 0.0))),
            [all] => Ok(Self(DVec3::splat(all))),
            _ => Err(PyValueError::new_err(format!("a point has three coordinates, but got {}", value.repr()?))),
        }
    }
}

impl FromPyObject<'_, '_> for PointList {
    type Error = PyErr;

    fn extract(value: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        if value.is_exact_instance_of::<PyList>() || value.is_exact_instance_of::<PyTuple>() {
            let rows = value.try_iter()?.map(|row| {
                let row = row.ok().filter(|row| row.len().is_ok_and(|length| length == 3))?;
                Some(row.extract::<Vector>().ok()?.0)
            });
            if let Some(points) = rows.collect() {
                return Ok(Self(points));
            }
        }
        match numbers(&value)? {
            (numbers, width) if width == 3 || numbers.is_empty() => Ok(Self(bytemuck::cast_slice(&numbers).to_vec())),
            (numbers, 2) => Ok(Self(numbers.as_chunks().0.iter().map(|&[x, y]| DVec3::new(x, y, 0.0)).collect())),
            (_, width) => Err(PyValueError::new_err(format!("a point has three coordinates, but these have {width}"))),
        }
    }
}

impl FromPyObject<'_, '_> for Rgba {
    type Error = PyErr;

    fn extract(value: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let (red, green, blue, alpha) = value.extract()?;
        Ok(Self(Color::new(red, green, blue, alpha)))
    }
}

pub fn rgba(color: Color) -> DVec4 {
    color.rgb.extend(color.alpha)
}

pub fn vector_array(py: Python<'_>, vector: DVec3) -> Bound<'_, PyArray1<f64>> {
    PyArray1::from_slice(py, &vector.to_array())
}

pub fn rows_array<'py>(py: Python<'py>, numbers: &[f64], width: usize) -> Bound<'py, PyArray2<f64>> {
    let array = PyArray2::zeros(py, [numbers.len() / width, width], false);
    // SAFETY: the array is new, so nothing else refers to its data.
    if let Ok(data) = unsafe { array.as_slice_mut() } {
        data.copy_from_slice(numbers);
    }
    array
}

pub fn points_array<'py>(py: Python<'py>, points: &[DVec3]) -> Bound<'py, PyArray2<f64>> {
    rows_array(py, bytemuck::cast_slice(points), 3)
}

/// A `numpy.float64`. Scenes count on getting one: dividing by it when it is zero does not raise.
pub fn scalar(py: Python<'_>, value: f64) -> PyResult<Bound<'_, PyAny>> {
    static FLOAT64: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    FLOAT64.import(py, "numpy", "float64")?.call1((value,))
}

/// Whether anything but `object`'s one known owner refers to it.
pub fn is_shared<T>(object: &Py<T>) -> bool {
    // SAFETY: the pointer is that of a live object, and callers hold the GIL.
    unsafe { pyo3::ffi::Py_REFCNT(object.as_ptr()) > 1 }
}
