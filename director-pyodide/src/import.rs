//! SVG files, images, point clouds and Boolean shapes, for Python.

use std::fmt::Display;
use std::sync::Arc;

use manimgx_engine::geometry::{Figure, Shape, Topology};
use manimgx_engine::import::boolean::{self, Operation};
use manimgx_engine::import::{picture, svg};
use manimgx_engine::paint::{Color, Image, Texture};
use numpy::{
    PyArray1, PyArray2, PyArray3, PyArrayMethods, PyReadonlyArray1, PyReadonlyArray2, PyReadonlyArray3,
    PyUntypedArrayMethods,
};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::stage::{Node, PointList, PyFigure, PyImage, with_body};

fn refusal(error: impl Display) -> PyErr {
    PyValueError::new_err(error.to_string())
}

fn figure(topology: Topology, points: PointList) -> PyFigure {
    PyFigure(Figure::new(Shape::new(topology, points.0)))
}

#[pyclass(module = "manimgx._engine.files", frozen)]
struct Drawing(svg::Drawing);

#[pymethods]
impl Drawing {
    #[classattr]
    const MOST_BYTES: usize = svg::MOST_BYTES;

    #[new]
    fn new(text: &str, defaults: Vec<(String, String)>) -> PyResult<Self> {
        svg::read(text, &defaults).map(Self).map_err(refusal)
    }

    #[getter]
    fn figures(&self) -> Vec<PyFigure> {
        self.0.parts.iter().map(|(figure, _)| PyFigure(figure.clone())).collect()
    }

    #[getter]
    fn named(&self) -> Vec<(&str, usize, usize)> {
        self.0.named.iter().map(|(name, parts)| (name.as_str(), parts.start, parts.end)).collect()
    }

    #[getter]
    fn lost(&self) -> Vec<&'static str> {
        self.0.lost.iter().copied().collect()
    }

    fn paint(&self, parts: Vec<Bound<'_, Node>>) {
        for (node, (_, style)) in parts.iter().zip(&self.0.parts) {
            with_body(node, |body| body.set_style(Arc::new(style.clone())));
        }
    }
}

#[pyfunction]
fn svg_path(data: &str) -> PyResult<PyFigure> {
    Ok(figure(Topology::Path, PointList(svg::path_points(data).map_err(refusal)?)))
}

#[pyfunction]
fn combine(operation: &str, operands: Vec<Vec<PyRef<'_, PyFigure>>>) -> PyResult<PyFigure> {
    let operation = match operation {
        "union" => Operation::Union,
        "intersection" => Operation::Intersection,
        "difference" => Operation::Difference,
        "exclusion" => Operation::Xor,
        _ => return Err(refusal(format!("there is no operation {operation:?}"))),
    };
    let operands: Vec<Vec<_>> =
        operands.iter().map(|paths| paths.iter().map(|path| path.0.points()).collect()).collect();
    Ok(figure(Topology::Path, PointList(boolean::combine(operation, &operands).map_err(refusal)?)))
}

fn new_image(width: usize, height: usize, rgba: Vec<u8>) -> PyResult<PyImage> {
    let image = Image::new(width.try_into()?, height.try_into()?, rgba);
    image.map(PyImage).ok_or_else(|| refusal("an image needs at least one pixel"))
}

#[pyfunction]
fn check_size(width: u64, height: u64) -> PyResult<()> {
    picture::check_size(width, height).map_err(|error| refusal(format!("an image is too large: {error}")))
}

#[pyfunction]
fn decode(file: &[u8]) -> PyResult<PyImage> {
    let picture = picture::decode(file).map_err(refusal)?;
    new_image(picture.width() as usize, picture.height() as usize, picture.into_raw())
}

#[pyfunction]
fn image(pixels: PyReadonlyArray3<'_, u8>) -> PyResult<PyImage> {
    new_image(pixels.shape()[1], pixels.shape()[0], pixels.to_vec()?)
}

#[pyfunction]
fn picture_of(node: &Bound<'_, Node>) -> PyResult<PyImage> {
    match with_body(node, |body| body.look().texture.clone()) {
        Some(Texture::Image(image, _)) => Ok(PyImage(image)),
        _ => Err(refusal("this mobject has become one that shows no picture")),
    }
}

#[pyfunction]
fn pixels<'py>(py: Python<'py>, image: &PyImage) -> PyResult<Bound<'py, PyArray3<u8>>> {
    PyArray1::from_slice(py, image.0.rgba()).reshape([image.0.height() as usize, image.0.width() as usize, 4])
}

#[pyfunction]
fn size(image: &PyImage) -> (u32, u32) {
    (image.0.width(), image.0.height())
}

#[pyfunction]
fn same_pixels(first: &PyImage, second: &PyImage) -> bool {
    first.0 == second.0
}

#[pyfunction]
fn frame(corners: PointList) -> PyFigure {
    figure(Topology::Picture, corners)
}

#[pyfunction]
fn dots(points: PointList) -> PyFigure {
    figure(Topology::Dots, points)
}

#[pyfunction]
fn mix_rows<'py>(
    from: PyReadonlyArray2<'py, f64>,
    to: PyReadonlyArray2<'py, f64>,
    shares: PyReadonlyArray1<'py, f64>,
) -> PyResult<Bound<'py, PyArray2<f64>>> {
    let color = |&[red, green, blue, alpha]: &[f64; 4]| Color::new(red, green, blue, alpha);
    let [starts, ends] = [from.as_slice()?, to.as_slice()?].map(|rows| rows.as_chunks().0.iter().map(color).cycle());
    let mixed = starts.zip(ends).zip(shares.as_slice()?).map(|((start, end), &share)| start.mix(end, share));
    let channels: Vec<f64> = mixed.flat_map(|color| color.rgb.extend(color.alpha).to_array()).collect();
    let rows = channels.len() / 4;
    PyArray1::from_vec(from.py(), channels).reshape([rows, 4])
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_function(wrap_pyfunction!(svg_path, module)?)?;
    module.add_function(wrap_pyfunction!(combine, module)?)?;
    module.add_function(wrap_pyfunction!(check_size, module)?)?;
    module.add_function(wrap_pyfunction!(decode, module)?)?;
    module.add_function(wrap_pyfunction!(image, module)?)?;
    module.add_function(wrap_pyfunction!(picture_of, module)?)?;
    module.add_function(wrap_pyfunction!(pixels, module)?)?;
    module.add_function(wrap_pyfunction!(size, module)?)?;
    module.add_function(wrap_pyfunction!(same_pixels, module)?)?;
    module.add_function(wrap_pyfunction!(frame, module)?)?;
    module.add_function(wrap_pyfunction!(dots, module)?)?;
    module.add_function(wrap_pyfunction!(mix_rows, module)?)?;
    module.add_class::<Drawing>()
}
