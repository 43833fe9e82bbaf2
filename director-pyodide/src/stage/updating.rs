//! Running a family's updaters.

use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyFloat, PyTuple};
use rustc_hash::FxHashSet;

use super::export;
use super::family::{Member, children, deeper, each, family, member};

/// Whether an updater has a parameter named `dt`.
#[pyfunction]
fn takes_dt(updater: &Bound<'_, PyAny>) -> PyResult<bool> {
    let py = updater.py();
    if updater.hasattr(intern!(py, "__code__"))? && !updater.hasattr(intern!(py, "__wrapped__"))? {
        // The quick way, and one that spares most scenes the import of `inspect`.
        let code = updater.getattr(intern!(py, "__code__"))?;
        let names = code.getattr(intern!(py, "co_varnames"))?.cast_into::<PyTuple>()?;
        return names.get_slice(0, code.getattr(intern!(py, "co_argcount"))?.extract()?).contains("dt");
    }
    py.import("inspect")?.call_method1("signature", (updater,))?.getattr("parameters")?.contains("dt")
}

fn run_updaters(node: &Member<'_>, dt: &Bound<'_, PyAny>) -> PyResult<()> {
    let Some(updaters) = node.borrow().updaters.as_ref().map(|list| list.bind(node.py()).clone()) else {
        return Ok(());
    };
    for (index, updater) in updaters.iter().enumerate() {
        let known = node.borrow().timed.get(index).filter(|(known, _)| known.is(&updater)).map(|(_, timed)| *timed);
        let timed = known.map_or_else(|| takes_dt(&updater), Ok)?;
        if known.is_none() {
            let _outdated: Vec<_> = {
                let timed_updaters = &mut node.borrow_mut().timed;
                let outdated = timed_updaters.split_off(index.min(timed_updaters.len()));
                timed_updaters.push((updater.clone().unbind(), timed));
                outdated
            };
        }
        if timed { updater.call1((node, dt)) } else { updater.call1((node,)) }?;
    }
    Ok(())
}

/// `seen` holds the groups and updated members met so far: one that stands in two groups must not get `dt` twice.
fn update_below(node: &Member<'_>, dt: &Bound<'_, PyAny>, depth: usize, seen: &mut FxHashSet<u32>) -> PyResult<()> {
    for child in children(node) {
        let child = member(child)?;
        let (id, has_updaters, updates_itself, is_group) = {
            let (child, py) = (child.borrow(), node.py());
            let has_updaters = child.updaters.is_some() && !child.updating_suspended;
            (child.id, has_updaters, child.updates_itself, !child.submobjects.bind(py).is_empty())
        };
        if !(has_updaters || updates_itself || is_group) || !seen.insert(id) {
            continue;
        }
        if updates_itself {
            child.call_method1(intern!(node.py(), "update"), (dt,))?;
            continue;
        }
        if has_updaters {
            run_updaters(&child, dt)?;
        }
        update_below(&child, dt, deeper(depth)?, seen)?;
    }
    Ok(())
}

#[pyfunction]
fn update(node: &Member<'_>, dt: &Bound<'_, PyAny>, recursive: bool) -> PyResult<()> {
    if !node.borrow().updating_suspended {
        run_updaters(node, dt)?;
    }
    if recursive { update_below(node, dt, 0, &mut FxHashSet::default()) } else { Ok(()) }
}

/// Whether any member has an updater that is not suspended, or one that takes `dt` if `timed`.
#[pyfunction]
fn has_updaters(node: &Member<'_>, timed: bool) -> PyResult<bool> {
    any_updater(node, |updater| Ok(!timed || takes_dt(updater)?))
}

/// Whether any member updates itself, or has an updater that `counts` and is not suspended.
fn any_updater(node: &Member<'_>, mut counts: impl FnMut(&Bound<'_, PyAny>) -> PyResult<bool>) -> PyResult<bool> {
    for member in family(node)? {
        let node = member.borrow();
        if node.updates_itself {
            return Ok(true);
        }
        let updaters =
            node.updaters.as_ref().filter(|_| !node.updating_suspended).map(|list| list.bind(member.py()).clone());
        drop(node);
        for updater in updaters.into_iter().flatten() {
            if counts(&updater)? {
                return Ok(true);
            }
        }
    }
    Ok(false)
}

/// Runs a family's updaters, if each has a `_settles` mark: it reads only that family, and a second run changes
/// nothing. Returns whether the family then stays as it is for as long as nothing else changes it.
#[pyfunction]
fn settle(node: &Member<'_>) -> PyResult<bool> {
    let (py, mut any) = (node.py(), false);
    let is_at_rest = !any_updater(node, |updater| {
        any = true;
        Ok(!updater.hasattr(intern!(py, "_settles"))?)
    })?;
    if is_at_rest && any {
        update(node, &PyFloat::new(py, 0.0), true)?;
    }
    Ok(is_at_rest)
}

#[pyfunction]
fn suspend(node: &Member<'_>, suspended: bool) -> PyResult<()> {
    each(node, |member| member.borrow_mut().updating_suspended = suspended)
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    export!(module, takes_dt, update, has_updaters, settle, suspend)
}
