//! Sets text and markup for Python.

mod fonts;

use std::path::PathBuf;

use manimgx_engine::text::markup::{self, words};
use manimgx_engine::text::{self, Look, Page, Rule};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::stage::PyFigure;

/// `manimgx.text.lettering.Look`: families, weight, slant and size.
#[derive(FromPyObject)]
struct PyLook(Vec<String>, String, String, f64);

impl TryFrom<PyLook> for Look {
    type Error = PyErr;

    fn try_from(PyLook(families, weight, slant, size): PyLook) -> PyResult<Self> {
        let weight = words::weight(&weight).map_err(PyValueError::new_err)?;
        let italic = words::is_italic(&slant).map_err(PyValueError::new_err)?;
        Ok(Self { families, weight, italic, size, ..Self::default() })
    }
}

/// Characters from and to, a colour's name and an opacity; and if it is of a rule, whether that lies behind
/// the letters, and its figures.
type Stretch = (usize, usize, Option<String>, Option<f64>, Option<(bool, Vec<PyFigure>)>);

#[pyclass(module = "manimgx._engine.text", frozen)]
struct Markup(markup::Markup);

#[pymethods]
impl Markup {
    #[new]
    fn new(source: &str, base: PyLook, families_of: &Bound<'_, PyAny>) -> PyResult<Self> {
        let read = markup::Markup::read(source, &base.try_into()?);
        let mut markup = read.map_err(|error| PyValueError::new_err(error.0))?;
        markup.resolve_fonts(|font| families_of.call1((font,))?.extract::<Vec<String>>())?;
        Ok(Self(markup))
    }

    #[getter]
    fn warnings(&self) -> Vec<String> {
        self.0.warnings.iter().cloned().collect()
    }

    #[getter]
    fn washes(&self) -> Vec<(usize, usize, Vec<String>)> {
        self.0.washes.iter().map(|wash| (wash.characters.start, wash.characters.end, wash.colors.clone())).collect()
    }

    fn lay_out(&self, folder: PathBuf, line_pitch: Option<f64>, width: f64, justify: bool, tab_stop: f64) -> Layout {
        Layout::set(folder, &self.0.spans(), &Page { line_pitch, width: Some(width), justify, tab_stop })
    }

    fn stretches(&self, layout: PyRef<'_, Layout>) -> Vec<Stretch> {
        let cross = |markup::Stretch { characters, rule, color, alpha }| {
            let figures = |rule| layout.layout.rule(characters.clone(), rule).into_iter().map(PyFigure).collect();
            let rule = rule.map(|rule| (rule == Rule::Background, figures(rule)));
            (characters.start, characters.end, color.as_deref().map(String::from), alpha, rule)
        };
        self.0.stretches().into_iter().map(cross).collect()
    }
}

#[pyclass(module = "manimgx._engine.text", frozen)]
struct Layout {
    layout: text::Layout,
    #[pyo3(get)]
    unreadable: Vec<&'static str>,
    #[pyo3(get)]
    text: String,
}

impl Layout {
    fn set(folder: PathBuf, spans: &[(&str, &Look)], page: &Page) -> Self {
        let (layout, unreadable) = fonts::set(&folder, spans, page);
        Self { layout, unreadable, text: spans.iter().map(|&(text, _)| text).collect() }
    }
}

#[pymethods]
impl Layout {
    #[new]
    fn new(folder: PathBuf, spans: Vec<(String, PyLook)>, line_pitch: f64) -> PyResult<Self> {
        let spans = spans.into_iter().map(|(text, look)| Ok((text, look.try_into()?)));
        let spans: Vec<(String, Look)> = spans.collect::<PyResult<_>>()?;
        let spans: Vec<_> = spans.iter().map(|(text, look)| (text.as_str(), look)).collect();
        Ok(Self::set(folder, &spans, &Page { line_pitch: Some(line_pitch), ..Page::default() }))
    }

    #[getter]
    fn missing(&self) -> String {
        self.layout.missing.iter().collect()
    }

    fn letters(&self, with_spaces: bool) -> (Vec<usize>, Vec<PyFigure>) {
        self.layout.letters(with_spaces).into_iter().map(|letter| (letter.character, PyFigure(letter.figure))).unzip()
    }
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    fonts::register(module)?;
    module.add_class::<Markup>()?;
    module.add_class::<Layout>()
}
