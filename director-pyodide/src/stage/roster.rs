//! Who is in a scene. A change costs by the mobjects that it names, however many others there are: it is made in a
//! [`Mirror`], and the scene's list is written anew only when someone needs it.

use pyo3::prelude::*;
use pyo3::types::{PyList, PyTuple};
use pyo3::{PyTraverseError, PyVisit};

use super::convert::is_shared;
use super::family::{Member, children, distinct, families, gather, member, new_visit};
use super::members::own_list;
use super::mirror::Mirror;
use super::node::Node;

#[pyclass(module = "manimgx._engine.stage")]
struct Roster {
    /// The node whose submobjects are the scene's.
    root: Py<Node>,
    mirror: Option<Mirror>,
    /// The mirror has changes that the root's list lacks.
    is_ahead: bool,
}

impl Roster {
    fn mirror(&mut self, py: Python<'_>) -> PyResult<&mut Mirror> {
        if self.mirror.as_mut().is_some_and(|mirror| !mirror.catch_up(py)) {
            self.drop_mirror(py)?;
        }
        let mirror = match self.mirror.take() {
            Some(mirror) => mirror,
            None => {
                // Whoever still holds the list keeps it as it is, and no longer changes the scene through it.
                self.is_ahead = is_shared(&self.root.borrow(py).submobjects);
                let mut mirror = Mirror::default();
                children(self.root.bind(py)).iter().try_for_each(|node| mirror.put(&member(node)?, false))?;
                mirror
            }
        };
        Ok(self.mirror.insert(mirror))
    }

    fn mirror_to_change(&mut self, py: Python<'_>) -> PyResult<&mut Mirror> {
        self.mirror(py)?;
        self.is_ahead = true;
        Ok(self.mirror.get_or_insert_default())
    }

    fn drop_mirror(&mut self, py: Python<'_>) -> PyResult<()> {
        self.settled(py)?;
        self.mirror = None;
        Ok(())
    }
}

#[pymethods]
impl Roster {
    #[new]
    fn new(root: Member<'_>) -> Self {
        root.borrow_mut().staged = true;
        Self { root: root.unbind(), mirror: None, is_ahead: false }
    }

    /// The root, up to date. Its list is for reading only.
    fn settled(&mut self, py: Python<'_>) -> PyResult<Py<Node>> {
        if let Some(mirror) = self.mirror.as_ref().filter(|_| self.is_ahead) {
            let list = PyList::new(py, mirror.top_level())?.unbind();
            let _old = std::mem::replace(&mut self.root.borrow_mut(py).submobjects, list);
        }
        self.is_ahead = false;
        Ok(self.root.clone_ref(py))
    }

    /// The root, whose list the scene's code may now change.
    fn lent(&mut self, py: Python<'_>) -> PyResult<Py<Node>> {
        self.drop_mirror(py)?;
        Ok(self.root.clone_ref(py))
    }

    /// Puts mobjects in front. Groups that hold any of their members are split.
    fn enter(&mut self, items: &Bound<'_, PyTuple>) -> PyResult<()> {
        let (py, members) = (items.py(), distinct(items)?);
        let everyone = families(&members)?;
        let are_new = !everyone.iter().any(|member| member.borrow().staged);
        if are_new && self.mirror.as_ref().is_none_or(Mirror::has_news) {
            self.drop_mirror(py)?;
            everyone.iter().for_each(|member| member.borrow_mut().staged = true);
            let list = own_list(self.root.bind(py));
            return members.iter().try_for_each(|member| list.append(member));
        }
        let mirror = self.mirror_to_change(py)?;
        mirror.take_out(py, &everyone);
        members.iter().try_for_each(|member| mirror.put(member, false))
    }

    /// Puts mobjects behind all others.
    fn enter_behind(&mut self, items: &Bound<'_, PyTuple>) -> PyResult<()> {
        let (py, members) = (items.py(), distinct(items)?);
        // A family that cannot be walked must fail before the mirror has taken in half of it.
        families(&members)?;
        let mirror = self.mirror_to_change(py)?;
        mirror.take_out(py, &members);
        members.iter().rev().try_for_each(|member| mirror.put(member, true))
    }

    /// Takes mobjects out, splitting the groups that hold them.
    fn leave(&mut self, items: &Bound<'_, PyTuple>) -> PyResult<()> {
        let members = distinct(items)?;
        self.mirror_to_change(items.py())?.take_out(items.py(), &members);
        Ok(())
    }

    /// Puts `new` where `old` stands, in the scene's list or in a group's. False if `old` is not shown.
    fn swap(&mut self, old: &Member<'_>, new: &Member<'_>) -> PyResult<bool> {
        families(std::slice::from_ref(new))?;
        if self.mirror(old.py())?.repeats(old) {
            self.is_ahead = true;
            self.drop_mirror(old.py())?;
        }
        self.mirror_to_change(old.py())?.swap(old, new)
    }

    /// Those mobjects that are neither shown nor members of an absent one before them.
    fn absent<'py>(&mut self, py: Python<'py>, mut mobjects: Vec<Member<'py>>) -> PyResult<Vec<Member<'py>>> {
        if mobjects.iter().any(|mobject| mobject.borrow().staged) {
            let mirror = self.mirror(py)?;
            mobjects.retain(|mobject| !mirror.shows(mobject));
        }
        let (visit, mut met, mut absent) = (new_visit(), Vec::new(), Vec::new());
        for mobject in mobjects {
            if mobject.borrow().visit != visit {
                gather(mobject.clone(), visit, 0, &mut met)?;
                absent.push(mobject);
            }
        }
        Ok(absent)
    }

    fn __traverse__(&self, visit: PyVisit<'_>) -> Result<(), PyTraverseError> {
        visit.call(&self.root)?;
        self.mirror.iter().flat_map(Mirror::nodes).try_for_each(|node| visit.call(node))
    }

    fn __clear__(&mut self) {
        self.mirror = None;
    }
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<Roster>()
}
