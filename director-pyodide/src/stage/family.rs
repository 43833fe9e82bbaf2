//! Families: lists of submobjects that scenes change directly, and in which a member may stand twice.

use std::sync::atomic::{AtomicU64, Ordering};

use pyo3::exceptions::{PyRecursionError, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::{PyList, PyTuple};
use rustc_hash::FxHashMap;

use super::export;
use super::node::{Node, with_body};

pub type Member<'py> = Bound<'py, Node>;

const DEEPEST: usize = 400;

pub fn member(item: Bound<'_, PyAny>) -> PyResult<Member<'_>> {
    item.cast_into().or_else(|error| {
        let item = error.into_inner();
        let hint = if item.is_instance_of::<PyList>() { ". Put a * before the list to add what it holds" } else { "" };
        Err(PyTypeError::new_err(format!("expected a Mobject, but got {}{hint}", item.get_type().name()?)))
    })
}

pub fn children<'py>(node: &Member<'py>) -> Bound<'py, PyList> {
    node.borrow().submobjects.bind(node.py()).clone()
}

/// The depth one level further down, within the limit.
pub fn deeper(depth: usize) -> PyResult<usize> {
    if depth < DEEPEST {
        return Ok(depth + 1);
    }
    Err(PyRecursionError::new_err(format!("a mobject contains itself, or its groups nest over {DEEPEST} deep")))
}

/// A mark that no node bears yet.
pub fn new_visit() -> u64 {
    static VISITS: AtomicU64 = AtomicU64::new(1);
    VISITS.fetch_add(1, Ordering::Relaxed)
}

/// Walks backwards, so that a member that stands twice keeps its last place.
pub fn gather<'py>(node: Member<'py>, visit: u64, depth: usize, found: &mut Vec<Member<'py>>) -> PyResult<()> {
    let mut own = node.borrow_mut();
    if own.visit == visit {
        return Ok(());
    }
    // Most members are leaves, which one borrow serves.
    if !own.submobjects.bind(node.py()).is_empty() {
        drop(own);
        for child in children(&node).iter().rev() {
            gather(member(child)?, visit, deeper(depth)?, found)?;
        }
        own = node.borrow_mut();
    }
    own.visit = visit;
    drop(own);
    found.push(node);
    Ok(())
}

/// The node and all below it, each once, in drawing order.
#[pyfunction]
pub fn family<'py>(node: &Member<'py>) -> PyResult<Vec<Member<'py>>> {
    let mut found = Vec::new();
    gather(node.clone(), new_visit(), 0, &mut found)?;
    found.reverse();
    Ok(found)
}

pub fn each<'py>(node: &Member<'py>, mut act: impl FnMut(&Member<'py>)) -> PyResult<()> {
    if children(node).is_empty() {
        act(node);
    } else {
        family(node)?.iter().for_each(act);
    }
    Ok(())
}

#[pyfunction]
pub fn family_with_points<'py>(node: &Member<'py>) -> PyResult<Vec<Member<'py>>> {
    let mut members = family(node)?;
    members.retain(|member| with_body(member, |body| body.has_points()));
    Ok(members)
}

/// Records that `child` is, or is about to be, in `parent`'s list. Returns whether it was ever in one.
pub fn note_adoption(parent: &Member<'_>, child: &Member<'_>) -> PyResult<bool> {
    if parent.borrow().staged && !child.borrow().staged {
        each(child, |member| member.borrow_mut().staged = true)?;
    }
    Ok(std::mem::replace(&mut child.borrow_mut().adopted, true))
}

/// The mobjects among the items, each in its last place.
pub fn distinct<'py>(items: &Bound<'py, PyTuple>) -> PyResult<Vec<Member<'py>>> {
    let mut members = items.iter().map(member).collect::<PyResult<Vec<_>>>()?;
    let visit = new_visit();
    members.reverse();
    members.retain(|member| std::mem::replace(&mut member.borrow_mut().visit, visit) != visit);
    members.reverse();
    Ok(members)
}

pub fn families<'py>(members: &[Member<'py>]) -> PyResult<Vec<Member<'py>>> {
    let (visit, mut found) = (new_visit(), Vec::new());
    members.iter().try_for_each(|member| gather(member.clone(), visit, 0, &mut found))?;
    Ok(found)
}

/// For each list of mobjects, whether it has a member with points in common with another list.
#[pyfunction]
fn overlapping(casts: Vec<Vec<Member<'_>>>) -> PyResult<Vec<bool>> {
    let (mut owners, mut overlaps) = (FxHashMap::default(), vec![false; casts.len()]);
    for (index, cast) in casts.iter().enumerate() {
        for member in families(cast)?.iter().filter(|member| with_body(member, |body| body.has_points())) {
            if let Some(other) = owners.insert(member.as_ptr() as usize, index) {
                (overlaps[other], overlaps[index]) = (true, true);
            }
        }
    }
    Ok(overlaps)
}

#[pyfunction]
fn set_z_index(node: &Member<'_>, z_index: f64) -> PyResult<()> {
    each(node, |member| member.borrow_mut().z_index = z_index)
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    export!(module, family, family_with_points, overlapping, set_z_index)
}
