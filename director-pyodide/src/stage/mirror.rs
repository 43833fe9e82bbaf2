//! A scene's families with the links turned round, so that a member is found or taken out without a search.
//!
//! The Python lists are the truth, and scenes change them directly. So a node that is mirrored bears a [`Mark`], and
//! raises a doubt whenever its list is lent or changed. A mirror is used again only if each doubted list is still as
//! it was. Even a mirror that is out of date can say what the scene's own list has become.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use pyo3::prelude::*;
use rustc_hash::FxHashSet;

use super::convert::is_shared;
use super::family::{Member, children, deeper, member, note_adoption};
use super::members::replace_in;
use super::node::Node;

/// What has happened to the mirrored lists.
#[derive(Default)]
struct News {
    /// The entries whose lists may have changed in any way.
    doubted: FxHashSet<usize>,
    /// Groups, each with a member that it has been told to remove.
    losses: Vec<(usize, usize)>,
}

#[derive(Clone, Default)]
struct Inbox(Arc<Mutex<News>>);

impl Inbox {
    fn news(&self) -> MutexGuard<'_, News> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn entry_of(&self, node: &Member<'_>) -> Option<usize> {
        node.borrow().mark.as_ref().filter(|mark| Arc::ptr_eq(&mark.inbox.0, &self.0)).map(|mark| mark.entry)
    }
}

/// A shown node's entry in a mirror.
pub struct Mark {
    inbox: Inbox,
    entry: usize,
}

impl Mark {
    pub fn doubt(&self) {
        self.inbox.news().doubted.insert(self.entry);
    }

    pub fn lose(&self, member: &Member<'_>) {
        match self.inbox.entry_of(member) {
            Some(member) => self.inbox.news().losses.push((self.entry, member)),
            None => self.doubt(),
        }
    }
}

enum State {
    Whole(Py<Node>),
    /// It has lost a member, so its other parts stand in the scene in its place.
    Split,
    Gone,
}

struct Entry {
    state: State,
    depth: usize,
    /// The links to its submobjects.
    below: Range<usize>,
    /// The links that lead to it, or once did.
    above: Vec<usize>,
    /// How many of those still do.
    holders: usize,
}

/// A place in a list: in the scene's own if it has no parent.
#[derive(Clone, Copy)]
struct Link {
    parent: Option<usize>,
    child: Option<usize>,
}

#[derive(Default)]
pub struct Mirror {
    entries: Vec<Entry>,
    links: Vec<Link>,
    /// The links of the scene's own list, from back to front.
    order: VecDeque<usize>,
    /// How many entries are no longer whole.
    spent: usize,
    inbox: Inbox,
}

impl Mirror {
    fn entry_of(&self, node: &Member<'_>) -> Option<usize> {
        self.inbox.entry_of(node)
    }

    fn node_at(&self, entry: usize) -> Option<&Py<Node>> {
        if let State::Whole(node) = &self.entries[entry].state { Some(node) } else { None }
    }

    pub fn nodes(&self) -> impl Iterator<Item = &Py<Node>> {
        (0..self.entries.len()).filter_map(|entry| self.node_at(entry))
    }

    pub fn shows(&self, node: &Member<'_>) -> bool {
        self.entry_of(node).is_some()
    }

    pub fn has_news(&self) -> bool {
        let news = self.inbox.news();
        !(news.doubted.is_empty() && news.losses.is_empty())
    }

    /// Whether a node has more than one place in the scene's list, as a member of two split groups does.
    pub fn repeats(&self, node: &Member<'_>) -> bool {
        self.entry_of(node).is_some_and(|entry| self.links_between(None, entry).len() > 1)
    }

    /// Takes in the news. False if it is then untrue to the lists, or mostly made of what has left.
    pub fn catch_up(&mut self, py: Python<'_>) -> bool {
        let losses = std::mem::take(&mut self.inbox.news().losses);
        for (group, member) in losses {
            match self.links_between(Some(group), member)[..] {
                [link] => self.cut(py, link),
                _ => _ = self.inbox.news().doubted.insert(group),
            }
        }
        let mut usable = 2 * self.spent < self.entries.len() + 1024;
        self.inbox.news().doubted.retain(|&entry| {
            let Some(node) = self.node_at(entry).map(|node| node.bind(py)) else { return false };
            let mirrored = self.links[self.entries[entry].below.clone()].iter();
            let mirrored = mirrored.filter_map(|link| link.child).map(|child| Some(self.node_at(child)?.as_ptr()));
            usable &= self.entry_of(node) == Some(entry)
                && children(node).iter().map(|child| Some(child.as_ptr())).eq(mirrored);
            is_shared(&node.borrow().submobjects)
        });
        usable
    }

    /// The node's entry, which is made if it has none.
    fn reflect(&mut self, node: &Member<'_>, depth: usize) -> PyResult<usize> {
        if let Some(entry) = self.entry_of(node) {
            return Ok(entry);
        }
        let is_lent = is_shared(&node.borrow().submobjects);
        let (list, entry) = (children(node), self.entries.len());
        let below = self.links.len()..self.links.len() + list.len();
        self.links.resize(below.end, Link { parent: Some(entry), child: None });
        let state = State::Whole(node.clone().unbind());
        self.entries.push(Entry { state, depth, below: below.clone(), above: Vec::new(), holders: 0 });
        for (link, child) in below.zip(list) {
            let child = self.reflect(&member(child)?, deeper(depth)?)?;
            self.tie(link, child);
        }
        let mark = Mark { inbox: self.inbox.clone(), entry };
        if is_lent {
            mark.doubt();
        }
        let mut node = node.borrow_mut();
        node.staged = true;
        if let Some(of_another_scene) = node.mark.replace(mark) {
            of_another_scene.doubt();
        }
        Ok(entry)
    }

    fn tie(&mut self, link: usize, child: usize) {
        self.links[link].child = Some(child);
        self.entries[child].above.push(link);
        self.entries[child].holders += 1;
    }

    /// Lets go of an entry, which leaves the scene if nothing else holds it.
    fn release(&mut self, py: Python<'_>, entry: usize) {
        self.entries[entry].holders -= 1;
        if self.entries[entry].holders == 0 {
            self.retire(py, entry, State::Gone);
            self.entries[entry].below.clone().for_each(|link| self.cut(py, link));
        }
    }

    fn cut(&mut self, py: Python<'_>, link: usize) {
        if let Some(child) = self.links[link].child.take() {
            self.release(py, child);
        }
    }

    fn retire(&mut self, py: Python<'_>, entry: usize, state: State) {
        if let State::Whole(node) = std::mem::replace(&mut self.entries[entry].state, state) {
            self.spent += 1;
            if self.entry_of(node.bind(py)) == Some(entry) {
                node.borrow_mut(py).mark = None;
            }
        }
    }

    fn links_to(&self, entry: usize) -> Vec<usize> {
        self.entries[entry].above.iter().copied().filter(|&link| self.links[link].child == Some(entry)).collect()
    }

    /// The group whose list a link is in. `None` means the scene's, which the parts of a split group have joined.
    fn group_of(&self, link: usize) -> Option<usize> {
        self.links[link].parent.filter(|&parent| self.node_at(parent).is_some())
    }

    fn links_between(&self, group: Option<usize>, entry: usize) -> Vec<usize> {
        self.links_to(entry).into_iter().filter(|&link| self.group_of(link) == group).collect()
    }

    fn split_groups_over(&mut self, py: Python<'_>, entry: usize) {
        for link in self.links_to(entry) {
            if let Some(group) = self.group_of(link) {
                self.retire(py, group, State::Split);
                self.split_groups_over(py, group);
            }
        }
    }

    /// Puts a node at the front of the scene's list, or at its back.
    pub fn put(&mut self, node: &Member<'_>, behind: bool) -> PyResult<()> {
        let (entry, link) = (self.reflect(node, 0)?, self.links.len());
        self.links.push(Link { parent: None, child: None });
        self.tie(link, entry);
        if behind {
            self.order.push_front(link);
        } else {
            self.order.push_back(link);
        }
        Ok(())
    }

    /// Takes nodes out from wherever they stand, splitting the groups that hold them.
    pub fn take_out(&mut self, py: Python<'_>, nodes: &[Member<'_>]) {
        let entries: Vec<_> = nodes.iter().filter_map(|node| self.entry_of(node)).collect();
        for entry in entries {
            self.split_groups_over(py, entry);
            self.links_to(entry).into_iter().for_each(|link| self.cut(py, link));
        }
    }

    /// Puts `new` where `old` stands nearest the top, and nowhere else in that list. False if `old` is not shown.
    pub fn swap(&mut self, old: &Member<'_>, new: &Member<'_>) -> PyResult<bool> {
        let py = old.py();
        let Some(leaving) = self.entry_of(old) else { return Ok(false) };
        let depth = |link| self.group_of(link).map_or(0, |group| self.entries[group].depth + 1);
        let Some(link) = self.links_to(leaving).into_iter().min_by_key(|&link| depth(link)) else { return Ok(false) };
        if old.is(new) {
            return Ok(true);
        }
        let (group, depth) = (self.group_of(link), depth(link));
        let arriving = self.reflect(new, depth)?;
        let repeats = self.links_between(group, arriving);
        self.tie(link, arriving);
        if let Some((group, node)) = group.and_then(|group| Some((group, self.node_at(group)?.bind(py)))) {
            note_adoption(node, new)?;
            node.borrow_mut().census = None;
            replace_in(&children(node), old, link - self.entries[group].below.start, new, repeats.len())?;
        }
        repeats.into_iter().for_each(|repeat| self.cut(py, repeat));
        self.release(py, leaving);
        Ok(true)
    }

    /// The scene's own list. What would stand in it twice keeps its last place, where it is drawn.
    pub fn top_level(&self) -> Vec<&Py<Node>> {
        let (mut found, mut met) = (Vec::new(), vec![false; self.entries.len()]);
        let mut ahead: Vec<usize> = self.order.iter().copied().collect();
        while let Some(link) = ahead.pop() {
            let Some(entry) = self.links[link].child.filter(|&entry| !std::mem::replace(&mut met[entry], true)) else {
                continue;
            };
            match self.node_at(entry) {
                Some(node) => found.push(node),
                None => ahead.extend(self.entries[entry].below.clone()),
            }
        }
        found.reverse();
        found
    }
}
