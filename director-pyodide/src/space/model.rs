//! glTF models.

use manimgx_engine::glam::DAffine3;
use manimgx_engine::space::model;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::stage::{Node, PointList, with_body};

#[pyclass(module = "manimgx._engine.space", frozen)]
struct Model(model::Model);

#[pymethods]
impl Model {
    /// `fetch` gives the bytes that a URI stands for.
    #[new]
    fn new(file: &[u8], fetch: &Bound<'_, PyAny>) -> PyResult<Self> {
        let fetch = |uri: &str| {
            let bytes = fetch.call1((uri,)).and_then(|bytes| Ok(bytes.extract::<&[u8]>()?.to_vec()));
            bytes.map_err(|error| error.value(fetch.py()).to_string())
        };
        model::Model::read(file, &fetch).map(Self).map_err(|error| PyValueError::new_err(error.to_string()))
    }

    fn part_names(&self) -> Vec<Option<String>> {
        self.0.parts.iter().map(|part| part.name.clone()).collect()
    }

    /// Whether it also has points or lines, which are left out.
    fn has_lines(&self) -> bool {
        self.0.has_lines
    }

    /// Each one's name and seconds.
    fn clips(&self) -> Vec<(Option<String>, f64)> {
        self.0.clips.iter().map(|clip| (clip.name.clone(), clip.seconds)).collect()
    }

    /// Gives each node its part's colours, texture and material.
    fn dress(&self, nodes: Vec<Bound<'_, Node>>) {
        for (node, part) in nodes.iter().zip(&self.0.parts) {
            with_body(node, |body| {
                body.set_texture(part.texture.clone());
                let style = body.style_mut();
                style.fill = part.fill.clone();
                (style.finish.material, style.finish.shaded) = (part.material, part.material.is_some());
            });
        }
    }

    /// Gives each node its part's figure. `columns` are those of the matrix that places the model.
    fn pose(&self, nodes: Vec<Bound<'_, Node>>, clip: Option<usize>, seconds: f64, columns: PointList) -> PyResult<()> {
        let &[x, y, z, shift] = &columns.0[..] else { return Err(PyValueError::new_err("a matrix has four columns")) };
        for (node, mut figure) in nodes.iter().zip(self.0.pose(clip.and_then(|clip| self.0.clips.get(clip)), seconds)) {
            figure.transform(&DAffine3::from_cols(x, y, z, shift));
            with_body(node, |body| body.set_figure(figure));
        }
        Ok(())
    }

    fn __deepcopy__<'py>(this: Bound<'py, Self>, _memo: &Bound<'py, PyAny>) -> Bound<'py, Self> {
        this
    }
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<Model>()
}
