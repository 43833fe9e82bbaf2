//! Typesetting. In Pyodide this is an extension module of its own, so only plain values cross.

use std::path::PathBuf;
use std::time::Instant;

use manimgx_engine::geometry::Key;
use manimgx_engine::text;
use manimgx_engine::typeset::{self, Fault, Layout, latex};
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

    fn add_font(&mut self, file: PathBuf, is_ours: bool) -> PyResult<usize> {
        Ok(match is_ours {
            true => self.typesetter.add_font(text::read_installed(&file)?),
            false => self.typesetter.add_font(std::fs::read(file)?),
        })
    }

    fn latex<'py>(&mut self, py: Python<'py>, document: &str, cuts: Vec<usize>) -> PyResult<Typeset<'py>> {
        let layout = self.typesetter.latex(document, &cuts);
        self.hand_over(py, layout)
    }

    fn typst<'py>(&mut self, py: Python<'py>, document: &str, folder: PathBuf, seconds: f64) -> PyResult<Typeset<'py>> {
        let (mut began, mut signal) = (None, Ok(()));
        let layout = self.typesetter.typst(document, &folder, || {
            signal = py.check_signals();
            if signal.is_ok() && began.get_or_insert_with(Instant::now).elapsed().as_secs_f64() < seconds {
                return Ok(());
            }
            Err(Fault { message: format!("Typst is over the limit of {seconds} seconds for one source"), place: None })
        });
        signal?;
        self.hand_over(py, layout)
    }

    fn drain_paths(&mut self) -> Vec<PathBuf> {
        self.typesetter.drain_paths()
    }

    #[staticmethod]
    fn commands() -> Vec<String> {
        latex::commands()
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
