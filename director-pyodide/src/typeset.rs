//! Typesetting. In Pyodide this is an extension module of its own, so only plain values cross.

use std::path::PathBuf;

use manimgx_engine::geometry::Key;
use manimgx_engine::typeset::{self, Fault, Layout};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyBytes;
use rustc_hash::FxHashMap;

pyo3::create_exception!(
    typeset,
    SourceError,
    PyValueError,
    "Its arguments are a message, and a range of characters or None."
);

type Color = (u8, u8, u8, u8);
/// The outline's number, the matrix, the fill, the stroke, the range of characters, and the labels.
type Ink = (usize, [f64; 6], Option<Color>, Option<(Color, f64)>, (usize, usize), Vec<String>);
/// The outlines not seen before, the ink, the labels, the missing characters, and the warnings.
type Typeset<'py> = (Vec<Bound<'py, PyBytes>>, Vec<Ink>, Vec<String>, String, Vec<String>);

#[pyclass]
#[derive(Default)]
struct Typesetter {
    typesetter: typeset::Typesetter,
    /// Outlines are numbered as they first cross.
    numbers: FxHashMap<Key, usize>,
}

#[pymethods]
impl Typesetter {
    #[new]
    fn new() -> Self {
        Self::default()
    }

    fn add_font(&mut self, file: &[u8]) -> usize {
        self.typesetter.add_font(file.to_vec())
    }

    fn latex<'py>(&mut self, py: Python<'py>, document: &str, cuts: Vec<usize>) -> PyResult<Typeset<'py>> {
        let layout = self.typesetter.latex(document, &cuts);
        self.hand_over(py, layout)
    }

    fn typst<'py>(&mut self, py: Python<'py>, document: &str, folder: PathBuf) -> PyResult<Typeset<'py>> {
        let layout = self.typesetter.typst(document, &folder);
        self.hand_over(py, layout)
    }

    fn commands(&self) -> Vec<String> {
        self.typesetter.commands()
    }
}

impl Typesetter {
    fn hand_over<'py>(&mut self, py: Python<'py>, layout: Result<Layout, Fault>) -> PyResult<Typeset<'py>> {
        let raise = |fault: Fault| SourceError::new_err((fault.message, fault.place.map(|at| (at.start, at.end))));
        let Layout { ink, labels, missing, warnings } = layout.map_err(raise)?;
        let mut outlines = Vec::new();
        let ink = ink.into_iter().map(|ink| {
            let next = self.numbers.len();
            let number = *self.numbers.entry(ink.outline.key()).or_insert_with(|| {
                outlines.push(PyBytes::new(py, bytemuck::cast_slice(ink.outline.points())));
                next
            });
            let stroke = ink.stroke.map(|(color, width)| (color.into(), width));
            let place = (ink.place.start, ink.place.end);
            (number, ink.matrix.to_cols_array(), ink.fill.map(Into::into), stroke, place, ink.labels)
        });
        let ink = ink.collect();
        Ok((outlines, ink, labels.into_iter().collect(), missing.into_iter().collect(), warnings))
    }
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("SourceError", module.py().get_type::<SourceError>())?;
    module.add_class::<Typesetter>()
}
