//! Families: lists of submobjects that scenes change directly, and in which a member may stand twice.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicU64, Ordering};

use pyo3::exceptions::{PyRecursionError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyList, PyTuple};
use rustc_hash::{FxHashMap, FxHashSet};

use super::convert::is_shared;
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
fn gather<'py>(node: Member<'py>, visit: u64, depth: usize, found: &mut Vec<Member<'py>>) -> PyResult<()> {
    if node.borrow().visit == visit {
        return Ok(());
    }
    for child in children(&node).iter().rev() {
        gather(member(child)?, visit, deeper(depth)?, found)?;
    }
    node.borrow_mut().visit = visit;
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

fn addresses<'a, 'py: 'a>(members: impl IntoIterator<Item = &'a Member<'py>>) -> FxHashSet<usize> {
    members.into_iter().map(|member| member.as_ptr() as usize).collect()
}

fn distinct<'py>(items: &Bound<'py, PyTuple>) -> PyResult<Vec<Member<'py>>> {
    let mut members = items.iter().map(member).collect::<PyResult<Vec<_>>>()?;
    let visit = new_visit();
    members.reverse();
    members.retain(|member| std::mem::replace(&mut member.borrow_mut().visit, visit) != visit);
    members.reverse();
    Ok(members)
}

fn replace_children(node: &Member<'_>, list: Bound<'_, PyList>) {
    let _old = std::mem::replace(&mut node.borrow_mut().submobjects, list.unbind());
}

fn append(node: &Member<'_>, members: &[Member<'_>]) -> PyResult<()> {
    // A loop of the scene's may be running over the list, and must not see it grow.
    if is_shared(&node.borrow().submobjects) {
        replace_children(node, children(node).get_slice(0, usize::MAX >> 1));
    }
    let list = children(node);
    members.iter().try_for_each(|member| list.append(member))
}

/// Puts mobjects at the end of a node's list, moving those that it holds already.
#[pyfunction]
fn adopt(node: &Member<'_>, items: &Bound<'_, PyTuple>) -> PyResult<()> {
    let members = distinct(items)?;
    let mut known = false;
    for member in &members {
        if member.is(node) {
            return Err(PyValueError::new_err("a mobject cannot be added to itself"));
        }
        known |= note_adoption(node, member)?;
    }
    let list = children(node);
    if known && !list.is_empty() {
        let moved = addresses(&members);
        let stays = |child: &Bound<'_, PyAny>| !moved.contains(&(child.as_ptr() as usize));
        if !list.iter().all(|child| stays(&child)) {
            replace_children(node, PyList::new(node.py(), list.iter().filter(stays).collect::<Vec<_>>())?);
        }
    }
    drop(list);
    append(node, &members)
}

/// Adds what is left of `node` without `gone` to `kept`: itself if it is whole, or else its parts.
fn keep_rest<'py>(
    node: Member<'py>,
    gone: &FxHashSet<usize>,
    depth: usize,
    kept: &mut Vec<Member<'py>>,
) -> PyResult<bool> {
    if gone.contains(&(node.as_ptr() as usize)) {
        return Ok(false);
    }
    let (start, mut whole) = (kept.len(), true);
    for child in children(&node) {
        whole &= keep_rest(member(child)?, gone, deeper(depth)?, kept)?;
    }
    if whole {
        kept.truncate(start);
        kept.push(node);
    }
    Ok(whole)
}

fn take_out(root: &Member<'_>, gone: &[Member<'_>]) -> PyResult<()> {
    let (gone, mut kept) = (addresses(gone), Vec::new());
    for child in children(root) {
        keep_rest(member(child)?, &gone, 0, &mut kept)?;
    }
    replace_children(root, PyList::new(root.py(), kept)?);
    Ok(())
}

fn families<'py>(members: &[Member<'py>]) -> PyResult<Vec<Member<'py>>> {
    let (visit, mut found) = (new_visit(), Vec::new());
    members.iter().try_for_each(|member| gather(member.clone(), visit, 0, &mut found))?;
    Ok(found)
}

/// Puts mobjects in front in a scene. Groups there that hold any of their members are split.
#[pyfunction]
fn enter(root: &Member<'_>, items: &Bound<'_, PyTuple>) -> PyResult<()> {
    let members = distinct(items)?;
    let everyone = families(&members)?;
    root.borrow_mut().staged = true;
    if everyone.iter().filter(|member| std::mem::replace(&mut member.borrow_mut().staged, true)).count() > 0 {
        take_out(root, &everyone)?;
    }
    append(root, &members)
}

/// Takes mobjects out of a scene, splitting the groups that hold them.
#[pyfunction]
fn leave(root: &Member<'_>, items: &Bound<'_, PyTuple>) -> PyResult<()> {
    take_out(root, &distinct(items)?)
}

/// Puts each new mobject where its old one stands in a scene, nearest the top. Returns the pairs left over.
#[pyfunction]
fn swap<'py>(root: &Member<'py>, pairs: Vec<(Member<'py>, Member<'py>)>) -> PyResult<Vec<(Member<'py>, Member<'py>)>> {
    let address = |member: &Member<'_>| member.as_ptr() as usize;
    let mut waiting: FxHashMap<_, _> = pairs.iter().map(|(old, new)| (address(old), new)).collect();
    let mut placed = FxHashSet::default();
    let (visit, mut parents) = (new_visit(), VecDeque::from([root.clone()]));
    while let Some(parent) = parents.pop_front().filter(|_| !waiting.is_empty()) {
        let members = children(&parent).iter().map(member).collect::<PyResult<Vec<_>>>()?;
        let heirs: Vec<_> = members.iter().map(|member| waiting.remove(&address(member))).collect();
        if heirs.iter().any(Option::is_some) {
            let (arriving, mut list) = (addresses(heirs.iter().flatten().copied()), Vec::new());
            for (member, heir) in members.iter().zip(heirs) {
                match heir {
                    Some(heir) if placed.insert(address(heir)) => list.push(heir),
                    None if !arriving.contains(&address(member)) => list.push(member),
                    _ => {}
                }
            }
            list.iter().try_for_each(|member| note_adoption(&parent, member).map(drop))?;
            replace_children(&parent, PyList::new(root.py(), list)?);
        }
        parents.extend(
            members.into_iter().filter(|member| std::mem::replace(&mut member.borrow_mut().visit, visit) != visit),
        );
    }
    Ok(pairs.iter().filter(|(_, new)| !placed.contains(&address(new))).cloned().collect())
}

/// Those mobjects that are neither in a scene nor members of an absent one before them.
#[pyfunction]
fn absent<'py>(root: &Member<'py>, mobjects: Vec<Member<'py>>) -> PyResult<Vec<Member<'py>>> {
    let (visit, mut shown, mut absent) = (new_visit(), Vec::new(), Vec::new());
    if mobjects.iter().any(|mobject| mobject.borrow().staged) {
        gather(root.clone(), visit, 0, &mut shown)?;
    }
    for mobject in mobjects {
        if mobject.borrow().visit != visit {
            gather(mobject.clone(), visit, 0, &mut shown)?;
            absent.push(mobject);
        }
    }
    Ok(absent)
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
    export!(module, family, family_with_points, adopt, enter, leave, swap, absent, overlapping, set_z_index)
}
