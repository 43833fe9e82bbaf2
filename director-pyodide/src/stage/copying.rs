//! `copy.deepcopy` for mobjects, without Python's cost for each attribute. Shapes stay shared.

use pyo3::intern;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyBool, PyDict, PyFloat, PyInt, PyList, PyString, PyTuple, PyType};

use super::export;
use super::family::{Member, deeper};
use super::node::{Node, PyFigure, with_body};

struct Copier<'py> {
    /// `deepcopy`'s own: copies by the address of their originals.
    memo: Bound<'py, PyDict>,
    /// Types whose values copies may share.
    atoms: Bound<'py, PyAny>,
    /// The `__deepcopy__` of mobjects that have none of their own.
    usual: Bound<'py, PyAny>,
}

/// A node of the same class and state, with no attributes, members or updaters.
#[pyfunction]
fn bare_twin<'py>(node: &Member<'py>) -> PyResult<Member<'py>> {
    static NEW: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    let py = node.py();
    let new = NEW.get_or_try_init(py, || py.get_type::<Node>().getattr("__new__").map(Bound::unbind))?;
    let twin: Member<'py> = new.bind(py).call1((node.get_type(),))?.cast_into()?;
    let (mut old, mut new) = (node.borrow_mut(), twin.borrow_mut());
    new.replace_body(old.with_body(py, |body| body.snapshot()));
    (new.z_index, new.updating_suspended) = (old.z_index, old.updating_suspended);
    (new.is_vector, new.updates_itself) = (old.is_vector, old.updates_itself);
    drop(new);
    Ok(twin)
}

impl<'py> Copier<'py> {
    fn node(&self, node: &Member<'py>, depth: usize) -> PyResult<Member<'py>> {
        let py = node.py();
        let twin = bare_twin(node)?;
        self.memo.set_item(node.as_ptr() as usize, &twin)?;
        let (members, updaters) = {
            let node = node.borrow();
            (node.submobjects.bind(py).clone(), node.updaters.as_ref().map(|list| list.bind(py).clone()))
        };
        if !members.is_empty() {
            let members = self.list(&members, depth)?;
            members
                .iter()
                .filter_map(|member| member.cast_into::<Node>().ok())
                .for_each(|member| member.borrow_mut().adopted = true);
            twin.borrow_mut().submobjects = members.unbind();
        }
        if let Some(updaters) = updaters.filter(|list| !list.is_empty()) {
            let updaters = self.list(&updaters, depth)?.unbind();
            twin.borrow_mut().updaters = Some(updaters);
        }
        let attributes = node.getattr(intern!(py, "__dict__"))?.cast_into::<PyDict>()?;
        if !attributes.is_empty() {
            let copies = attributes.copy()?;
            for (name, value) in &attributes {
                let copy = self.value(&value, depth)?;
                if !copy.is(&value) {
                    copies.set_item(name, copy)?;
                }
            }
            twin.setattr(intern!(py, "__dict__"), copies)?;
        }
        Ok(twin)
    }

    fn list(&self, list: &Bound<'py, PyList>, depth: usize) -> PyResult<Bound<'py, PyList>> {
        if let Some(copy) = self.memo.get_item(list.as_ptr() as usize)? {
            return Ok(copy.cast_into()?);
        }
        let copy = PyList::empty(list.py());
        self.memo.set_item(list.as_ptr() as usize, &copy)?;
        list.iter().try_for_each(|item| copy.append(self.value(&item, depth)?))?;
        Ok(copy)
    }

    fn value(&self, value: &Bound<'py, PyAny>, depth: usize) -> PyResult<Bound<'py, PyAny>> {
        static DEEPCOPY: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
        let py = value.py();
        let plain = value.is_none()
            || value.is_exact_instance_of::<PyFloat>()
            || value.is_exact_instance_of::<PyInt>()
            || value.is_exact_instance_of::<PyBool>()
            || value.is_exact_instance_of::<PyString>();
        if plain || self.atoms.contains(value.get_type())? {
            return Ok(value.clone());
        }
        if let Some(copy) = self.memo.get_item(value.as_ptr() as usize)? {
            return Ok(copy);
        }
        if let Ok(node) = value.cast::<Node>()
            && node.get_type().getattr(intern!(py, "__deepcopy__"))?.is(&self.usual)
        {
            return Ok(self.node(node, deeper(depth)?)?.into_any());
        }
        if let Ok(list) = value.cast_exact::<PyList>() {
            return Ok(self.list(list, deeper(depth)?)?.into_any());
        }
        if let Ok(array) = value.cast_exact::<numpy::PyArrayDyn<f64>>() {
            let copy = array.call_method0(intern!(py, "copy"))?;
            self.memo.set_item(value.as_ptr() as usize, &copy)?;
            return Ok(copy);
        }
        if let Ok(tuple) = value.cast_exact::<PyTuple>() {
            let items = tuple.iter().map(|item| self.value(&item, deeper(depth)?)).collect::<PyResult<Vec<_>>>()?;
            return Ok(PyTuple::new(py, items)?.into_any());
        }
        DEEPCOPY.import(py, "copy", "deepcopy")?.call1((value, &self.memo))
    }
}

/// `base` is the class that defines the usual `__deepcopy__`, and lists the `_shared_types`.
fn copier<'py>(base: &Bound<'py, PyType>, memo: Bound<'py, PyDict>) -> PyResult<Copier<'py>> {
    let py = base.py();
    Ok(Copier {
        memo,
        atoms: base.getattr(intern!(py, "_shared_types"))?,
        usual: base.getattr(intern!(py, "__deepcopy__"))?,
    })
}

#[pyfunction]
fn deep_copy<'py>(node: &Member<'py>, base: &Bound<'py, PyType>, memo: Bound<'py, PyDict>) -> PyResult<Member<'py>> {
    copier(base, memo)?.node(node, 0)
}

/// One copy of `node` for each figure.
#[pyfunction]
fn stamp<'py>(
    node: &Member<'py>,
    base: &Bound<'py, PyType>,
    figures: &Bound<'py, PyAny>,
) -> PyResult<Vec<Member<'py>>> {
    let copier = copier(base, PyDict::new(node.py()))?;
    let stamped = |figure: PyResult<Bound<'py, PyAny>>| {
        let figure = figure?.cast_into::<PyFigure>()?;
        copier.memo.clear();
        let copy = copier.node(node, 0)?;
        with_body(&copy, |body| body.set_figure(figure.get().0.clone()));
        Ok(copy)
    };
    figures.try_iter()?.map(stamped).collect()
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    export!(module, bare_twin, deep_copy, stamp)
}
