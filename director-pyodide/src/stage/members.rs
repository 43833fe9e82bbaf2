//! Changing a group's list of submobjects, at a cost that suits a loop of such changes.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyTuple};
use rustc_hash::FxHashSet;

use super::convert::is_shared;
use super::export;
use super::family::{Member, children, distinct, note_adoption};
use super::node::Node;

/// A shorter list is quicker to look through again than to keep a census of.
const LONG_LIST: usize = 16;

fn address<T>(object: &Bound<'_, T>) -> usize {
    object.as_ptr() as usize
}

/// The node's list, to change. A loop of the scene's may be running over the old one, and must not see it grow.
pub fn own_list<'py>(node: &Member<'py>) -> Bound<'py, PyList> {
    if is_shared(&node.borrow().submobjects) {
        let copy = children(node).get_slice(0, usize::MAX >> 1).unbind();
        let _old = std::mem::replace(&mut node.borrow_mut().submobjects, copy);
    }
    node.borrow_mut().expose_list();
    children(node)
}

/// Looks from both ends, since loops mostly work through a list from one or the other.
fn find(list: &Bound<'_, PyList>, wanted: usize) -> Option<usize> {
    let length = list.len();
    (0..length.div_ceil(2))
        .flat_map(|index| [index, length - 1 - index])
        .find(|&index| list.get_item(index).is_ok_and(|item| address(&item) == wanted))
}

/// Puts `new` in place of `old`, which is likely to be at `index`, and takes it out of its `repeats` other places.
pub fn replace_in(
    list: &Bound<'_, PyList>,
    old: &Member<'_>,
    index: usize,
    new: &Member<'_>,
    repeats: usize,
) -> PyResult<()> {
    (0..repeats).try_for_each(|_| strike_out(list, &[address(new)]))?;
    let index =
        list.get_item(index).is_ok_and(|item| item.is(old)).then_some(index).or_else(|| find(list, address(old)));
    index.map_or(Ok(()), |index| list.set_item(index, new))
}

fn strike_out(list: &Bound<'_, PyList>, gone: &[usize]) -> PyResult<()> {
    match gone {
        [] => Ok(()),
        [only] => find(list, *only).map_or(Ok(()), |index| list.del_item(index)),
        _ => {
            let gone: FxHashSet<_> = gone.iter().copied().collect();
            let kept: Vec<_> = list.iter().filter(|item| !gone.contains(&address(item))).collect();
            list.set_slice(0, list.len(), PyList::new(list.py(), kept)?.as_any())
        }
    }
}

/// Puts mobjects at the end of a node's list, or at its start, moving those that it holds already.
#[pyfunction]
#[pyo3(signature = (node, items, behind = false))]
fn adopt(node: &Member<'_>, items: &Bound<'_, PyTuple>, behind: bool) -> PyResult<()> {
    let members = distinct(items)?;
    let mut known = false;
    for member in &members {
        if member.is(node) {
            return Err(PyValueError::new_err("a mobject cannot be added to itself"));
        }
        known |= note_adoption(node, member)?;
    }
    let mut census = node.borrow_mut().census.take();
    let list = own_list(node);
    if known && !list.is_empty() {
        census.get_or_insert_with(|| Box::new(list.iter().map(|item| address(&item)).collect()));
    }
    if let Some(census) = &mut census {
        let moved: Vec<_> = members.iter().map(address).filter(|&member| !census.insert(member)).collect();
        strike_out(&list, &moved)?;
    }
    if behind {
        list.set_slice(0, 0, PyList::new(node.py(), &members)?.as_any())?;
    } else {
        members.iter().try_for_each(|member| list.append(member))?;
    }
    node.borrow_mut().census = census.filter(|_| list.len() > LONG_LIST);
    Ok(())
}

/// Takes those of the items that are there out of a node's list.
#[pyfunction]
fn disown(node: &Member<'_>, items: &Bound<'_, PyTuple>) -> PyResult<()> {
    node.borrow_mut().census = None;
    if let Some(mark) = &node.borrow().mark {
        items.iter().filter_map(|item| item.cast_into::<Node>().ok()).for_each(|member| mark.lose(&member));
    }
    strike_out(&children(node), &items.iter().map(|item| address(&item)).collect::<Vec<_>>())
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    export!(module, adopt, disown)
}
