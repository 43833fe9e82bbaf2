//! The native half of every mobject.
//!
//! Scenes write into `mobject.points` in place. So reading it lends an array, which the node keeps
//! and compares with what it lent before the body is next used. A native change ends the loan, as
//! Manim's own methods replace the array.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use manimgx_engine::geometry::{Figure, Shape, Topology};
use manimgx_engine::glam::{DAffine3, DVec3};
use manimgx_engine::paint::{Color, Image, Paint};
use manimgx_engine::stage::{Body, Layer};
use numpy::{PyArray2, PyUntypedArrayMethods};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyTuple};
use pyo3::{PyTraverseError, PyVisit};
use rustc_hash::FxHashSet;

use super::convert::{PointList, is_shared, numbers, read_array, rgba, rows_array};
use super::family;
use super::mirror::Mark;

/// Geometry that any number of mobjects can share.
#[pyclass(name = "Figure", module = "manimgx._engine.stage", frozen)]
pub struct PyFigure(pub Figure);

#[pymethods]
impl PyFigure {
    #[staticmethod]
    fn path(points: PointList) -> Self {
        Self(Figure::new(Shape::new(Topology::Path, points.0)))
    }

    /// The corners of a texture, about the origin.
    #[staticmethod]
    fn picture(width: f64, height: f64) -> Self {
        let corners = [(-0.5, 0.5), (0.5, 0.5), (-0.5, -0.5), (0.5, -0.5)].map(|(x, y)| DVec3::new(x, y, 0.0));
        Self(Figure::placed(
            Shape::new(Topology::Picture, corners),
            DAffine3::from_scale(DVec3::new(width, height, 1.0)),
        ))
    }

    fn placed(&self, a: f64, b: f64, c: f64, d: f64, e: f64, f: f64) -> Self {
        let mut figure = self.0.clone();
        figure.transform(&DAffine3::from_cols(
            DVec3::new(a, b, 0.0),
            DVec3::new(c, d, 0.0),
            DVec3::Z,
            DVec3::new(e, f, 0.0),
        ));
        Self(figure)
    }

    fn __deepcopy__<'py>(this: Bound<'py, Self>, _memo: &Bound<'py, PyAny>) -> Bound<'py, Self> {
        this
    }
}

#[pyclass(name = "Image", module = "manimgx._engine.stage", frozen)]
pub struct PyImage(pub Arc<Image>);

#[pymethods]
impl PyImage {
    fn __deepcopy__<'py>(this: Bound<'py, Self>, _memo: &Bound<'py, PyAny>) -> Bound<'py, Self> {
        this
    }
}

/// The colours of a layer, or the points if there is none.
type Channel = Option<Layer>;

struct Loan {
    channel: Channel,
    array: Py<PyArray2<f64>>,
    lent: Vec<f64>,
}

#[pyclass(subclass, module = "manimgx._engine.stage")]
pub struct Node {
    body: Body,
    loans: Vec<Loan>,
    pub(super) id: u32,
    /// The ids of a trail's pieces after the first.
    pub(super) piece_ids: Vec<u32>,
    /// Whoever lends or changes it sees to `census` and `mark`, as [`Node::expose_list`] does.
    pub(super) submobjects: Py<PyList>,
    /// The addresses in a long list of submobjects.
    pub(super) census: Option<Box<FxHashSet<usize>>>,
    pub(super) mark: Option<Mark>,
    pub(super) updaters: Option<Py<PyList>>,
    /// Which of the updaters last run take `dt`.
    pub(super) timed: Vec<(Py<PyAny>, bool)>,
    #[pyo3(get, set)]
    pub(super) updating_suspended: bool,
    #[pyo3(get, set)]
    pub(super) z_index: f64,
    /// Its class overrides `update`.
    #[pyo3(set, name = "_updates_itself")]
    pub(super) updates_itself: bool,
    /// A VMobject, whose edges are found from anchors alone.
    pub(super) is_vector: bool,
    /// It has been someone's submobject, or been in a scene. Until then no list is searched for it,
    /// so that adding n mobjects one by one does not cost n².
    pub(super) adopted: bool,
    pub(super) staged: bool,
    /// The last walk that met it.
    pub(super) visit: u64,
}

pub(super) fn new_id() -> u32 {
    static NEXT_ID: AtomicU32 = AtomicU32::new(0);
    NEXT_ID.fetch_add(1, Ordering::Relaxed)
}

/// Uses a node's body. `act` must not run Python code.
pub fn with_body<T>(node: &Bound<'_, Node>, act: impl FnOnce(&mut Body) -> T) -> T {
    node.borrow_mut().with_body(node.py(), act)
}

fn read(body: &mut Body, channel: Channel) -> Vec<f64> {
    match channel {
        None => body.points().into_iter().flat_map(|point| point.to_array()).collect(),
        Some(layer) => layer.of(&body.look().style).stops().iter().flat_map(|&stop| rgba(stop).to_array()).collect(),
    }
}

fn write(body: &mut Body, channel: Channel, numbers: &[f64]) {
    match channel {
        None => body.set_points(numbers.as_chunks().0.iter().map(|&xyz| DVec3::from(xyz)).collect()),
        Some(layer) => {
            let stops: Vec<_> = numbers.as_chunks().0.iter().map(|&[r, g, b, a]| Color::new(r, g, b, a)).collect();
            *layer.of_mut(body.style_mut()) = Paint::new(&stops);
        }
    }
}

/// Compares bits, so that NaN equals itself.
fn same(a: &[f64], b: &[f64]) -> bool {
    bytemuck::cast_slice::<_, u8>(a) == bytemuck::cast_slice::<_, u8>(b)
}

impl Node {
    pub(super) fn with_body<T>(&mut self, py: Python<'_>, act: impl FnOnce(&mut Body) -> T) -> T {
        if self.loans.is_empty() {
            return act(&mut self.body);
        }
        for loan in &mut self.loans {
            read_array(loan.array.bind(py), |numbers| {
                if !same(numbers, &loan.lent) {
                    write(&mut self.body, loan.channel, numbers);
                    loan.lent = numbers.to_vec();
                }
            });
        }
        self.loans.retain(|loan| is_shared(&loan.array));
        let before = self.body.look().clone();
        let result = act(&mut self.body);
        let after = self.body.look();
        self.loans.retain(|loan| match loan.channel {
            None => before.figure == after.figure,
            Some(layer) => layer.of(&before.style) == layer.of(&after.style),
        });
        result
    }

    /// Stops relying on what is known of the list of submobjects.
    pub(super) fn expose_list(&mut self) {
        self.census = None;
        if let Some(mark) = &self.mark {
            mark.doubt();
        }
    }

    pub(super) fn replace_body(&mut self, body: Body) {
        self.loans.clear();
        self.body = body;
    }

    fn lend<'py>(&mut self, py: Python<'py>, channel: Channel) -> Bound<'py, PyArray2<f64>> {
        if self.body.is_playing() {
            self.with_body(py, |_| ());
            self.loans.clear();
        }
        if let Some(loan) = self.loans.iter().find(|loan| loan.channel == channel) {
            return loan.array.bind(py).clone();
        }
        let lent = read(&mut self.body, channel);
        let array = rows_array(py, &lent, if channel.is_none() { 3 } else { 4 });
        self.loans.push(Loan { channel, array: array.clone().unbind(), lent });
        array
    }

    /// Sets a channel from an array, and goes on watching the array if it can be read in place.
    fn assign(this: &Bound<'_, Self>, channel: Channel, value: &Bound<'_, PyAny>) -> PyResult<()> {
        let (lent, width) = match channel {
            None => (bytemuck::cast_slice(&value.extract::<PointList>()?.0).to_vec(), 3),
            Some(_) => numbers(value)?,
        };
        if channel.is_some() && width != 4 && !lent.is_empty() {
            return Err(PyValueError::new_err(format!("a colour has four channels, but these have {width}")));
        }
        let mut node = this.borrow_mut();
        node.loans.retain(|loan| loan.channel != channel);
        node.with_body(this.py(), |body| write(body, channel, &lent));
        if let Ok(array) = value.cast::<PyArray2<f64>>()
            && array.shape()[1] == width
        {
            node.loans.push(Loan { channel, array: array.clone().unbind(), lent });
        }
        Ok(())
    }

    pub(super) fn blank(py: Python<'_>) -> Self {
        Self {
            body: Body::default(),
            loans: Vec::new(),
            id: new_id(),
            piece_ids: Vec::new(),
            census: None,
            mark: None,
            submobjects: PyList::empty(py).unbind(),
            updaters: None,
            timed: Vec::new(),
            updating_suspended: false,
            z_index: 0.0,
            updates_itself: false,
            is_vector: false,
            adopted: false,
            staged: false,
            visit: 0,
        }
    }
}

/// The list itself if it is one, so that its owner's later changes count.
fn as_list<'py>(items: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyList>> {
    Ok(match items.cast::<PyList>() {
        Ok(list) => list.clone(),
        Err(_) => items.py().get_type::<PyList>().call1((items,))?.cast_into()?,
    })
}

#[pymethods]
impl Node {
    #[new]
    #[pyo3(signature = (*_args, **_kwargs))]
    fn new(py: Python<'_>, _args: &Bound<'_, PyTuple>, _kwargs: Option<&Bound<'_, PyDict>>) -> Self {
        Self::blank(py)
    }

    #[getter]
    fn get_submobjects(&mut self, py: Python<'_>) -> Py<PyList> {
        self.expose_list();
        self.submobjects.clone_ref(py)
    }

    #[setter]
    fn set_submobjects(this: &Bound<'_, Self>, members: &Bound<'_, PyAny>) -> PyResult<()> {
        let list = as_list(members)?;
        for member in &list {
            family::note_adoption(this, &family::member(member)?)?;
        }
        this.borrow_mut().expose_list();
        let _old = std::mem::replace(&mut this.borrow_mut().submobjects, list.unbind());
        Ok(())
    }

    #[getter]
    fn get_updaters(&mut self, py: Python<'_>) -> Py<PyList> {
        self.updaters.get_or_insert_with(|| PyList::empty(py).unbind()).clone_ref(py)
    }

    #[setter]
    fn set_updaters(this: &Bound<'_, Self>, updaters: &Bound<'_, PyAny>) -> PyResult<()> {
        let list = as_list(updaters)?.unbind();
        let _old = this.borrow_mut().updaters.replace(list);
        Ok(())
    }

    #[getter]
    fn get_points<'py>(&mut self, py: Python<'py>) -> Bound<'py, PyArray2<f64>> {
        self.lend(py, None)
    }

    #[setter]
    fn set_points(this: &Bound<'_, Self>, points: &Bound<'_, PyAny>) -> PyResult<()> {
        Self::assign(this, None, points)
    }

    fn _lend_rgbas<'py>(&mut self, py: Python<'py>, layer: usize) -> Bound<'py, PyArray2<f64>> {
        self.lend(py, Some(Layer::ALL[layer]))
    }

    fn _assign_rgbas(this: &Bound<'_, Self>, layer: usize, rgbas: &Bound<'_, PyAny>) -> PyResult<()> {
        Self::assign(this, Some(Layer::ALL[layer]), rgbas)
    }

    #[getter(_stage_figure)]
    fn get_figure(&mut self, py: Python<'_>) -> PyFigure {
        PyFigure(self.with_body(py, |body| body.look().figure.clone()))
    }

    #[setter(_stage_figure)]
    fn set_figure(&mut self, py: Python<'_>, figure: &PyFigure) {
        self.with_body(py, |body| body.set_figure(figure.0.clone()));
    }

    #[getter]
    fn get_sheen_factor(&self) -> f64 {
        self.body.sheen
    }

    #[setter]
    fn set_sheen_factor(&mut self, factor: f64) {
        self.body.sheen = factor;
    }

    fn __traverse__(&self, visit: PyVisit<'_>) -> Result<(), PyTraverseError> {
        visit.call(&self.submobjects)?;
        visit.call(&self.updaters)?;
        self.timed.iter().try_for_each(|(updater, _)| visit.call(updater))
    }

    fn __clear__(&mut self) {
        self.timed.clear();
    }
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<Node>()?;
    module.add_class::<PyFigure>()?;
    module.add_class::<PyImage>()
}
