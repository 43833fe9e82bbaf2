//! One family turning into another: aligning the two, and moving between them at once or over time.

use manimgx_engine::frame::Look;
use manimgx_engine::geometry::{Topology, cubic};
use manimgx_engine::glam::DVec3;
use manimgx_engine::stage::{align_paths, easing};
use manimgx_engine::time::Time;
use manimgx_engine::tween::{self, Motion, Step, Timing};
use pyo3::exceptions::PyValueError;
use pyo3::intern;
use pyo3::prelude::*;
use rustc_hash::FxHashSet;

use super::convert::Vector;
use super::export;
use super::family::{Member, children, deeper, family, member};
use super::node::with_body;
use super::placing::edge_of;
use super::recorder::Recorder;

#[pyclass(name = "Motion", module = "manimgx._engine.stage", frozen)]
struct PyMotion(Motion);

#[pymethods]
impl PyMotion {
    /// Below a hundredth of a radian an arc counts as a line, as in Manim. So does one of whole turns,
    /// whose circle would be infinitely large.
    #[staticmethod]
    fn arc(angle: f64, axis: Vector) -> Self {
        let turns = angle / std::f64::consts::TAU;
        Self(if angle.abs() < 0.01 || (turns - turns.round()).abs() < 1e-9 {
            Motion::Straight
        } else {
            Motion::Arc { angle, axis: axis.0.normalize_or(DVec3::Z) }
        })
    }

    #[staticmethod]
    fn spiral(angle: f64, axis: Vector) -> Self {
        Self(Motion::Spiral { angle, axis: axis.0.normalize_or(DVec3::Z) })
    }

    #[staticmethod]
    fn turn(angle: f64, axis: Vector, about: Vector) -> Self {
        Self(Motion::Turn { angle, axis: axis.0.normalize_or(DVec3::Z), about: about.0 })
    }

    #[staticmethod]
    fn reveal(stretch: Option<f64>) -> Self {
        Self(Motion::Reveal { stretch })
    }

    #[staticmethod]
    fn outline() -> Self {
        Self(Motion::Outline)
    }

    #[staticmethod]
    fn along() -> Self {
        Self(Motion::Along)
    }

    fn __deepcopy__<'py>(this: Bound<'py, Self>, _memo: &Bound<'py, PyAny>) -> Bound<'py, Self> {
        this
    }
}

/// A rate function as the take stores it.
#[pyclass(module = "manimgx._engine.stage", frozen)]
struct Easing(Vec<Step>);

#[pymethods]
impl Easing {
    #[classattr]
    const LINEAR: Self = Self(Vec::new());

    #[classattr]
    #[pyo3(name = "SMOOTH")]
    fn smooth() -> Self {
        Self(vec![Step::Smooth])
    }

    #[classattr]
    #[pyo3(name = "BACKWARDS")]
    fn backwards() -> Self {
        Self(vec![Step::Window { start: 1.0, end: 0.0 }])
    }

    #[staticmethod]
    fn table(function: &Bound<'_, PyAny>) -> Option<Self> {
        easing::tabulate(|t| function.call1((t,)).ok()?.extract().ok()).map(|table| Self(vec![table]))
    }

    #[staticmethod]
    fn by_length(path: &Member<'_>) -> Option<Self> {
        easing::by_length(cubic::curves(&with_body(path, |body| body.points()))).map(|table| Self(vec![table]))
    }

    #[staticmethod]
    fn pulse(start: f64, end: f64) -> Self {
        Self(vec![easing::pulse(start, end)])
    }
}

#[pyclass(name = "Timing", module = "manimgx._engine.stage", frozen)]
struct PyTiming(Timing);

#[pymethods]
impl PyTiming {
    #[new]
    fn new(start: u64, duration: u64) -> Self {
        Self(Timing { start: Time(start), duration: Time(duration), steps: Vec::new() })
    }

    fn window(&self, start: f64, end: f64) -> Self {
        Self(self.0.window(start, end))
    }

    fn eased(&self, easing: &Easing) -> Self {
        Self(self.0.then(&easing.0))
    }

    fn progress(&self, time: u64) -> f64 {
        self.0.progress(Time(time))
    }

    /// Its start and end, if it runs evenly between them.
    fn span(&self) -> Option<(u64, u64)> {
        self.0.steps.is_empty().then(|| (self.0.start.0, self.0.end().0))
    }
}

#[pyfunction]
fn align_points(first: &Member<'_>, second: &Member<'_>) -> PyResult<()> {
    let nodes = [first, second];
    let counts = nodes.map(|node| with_body(node, |body| body.point_count()));
    if counts[0] == counts[1] {
        return Ok(());
    }
    if !nodes.iter().all(|node| node.borrow().is_vector && with_body(node, |body| body.is_path())) {
        let (fewer, more) = if counts[0] < counts[1] { (first, second) } else { (second, first) };
        return fewer.call_method1(intern!(first.py(), "align_points_with_larger"), (more,)).map(drop);
    }
    let points = |node| match with_body(node, |body| body.points()) {
        points if points.is_empty() => edge_of(node, DVec3::ZERO).map(|center| vec![center]),
        points => Ok(points),
    };
    for (node, points) in nodes.into_iter().zip(align_paths(&points(first)?, &points(second)?)) {
        with_body(node, |body| body.set_points(points));
    }
    Ok(())
}

/// Gives two families the same tree and, if asked, equally many points member for member. New members
/// are made by the mobjects' own methods, which subclasses override.
#[pyfunction]
fn align_families(first: &Member<'_>, second: &Member<'_>, points: bool) -> PyResult<()> {
    align_members(first, second, points, 0, &mut FxHashSet::default())
}

/// A group that is shared in one family may need a counterpart in the other for each way down to it.
const MOST_ALIGNED: usize = 4_000_000;

fn align_members(
    first: &Member<'_>,
    second: &Member<'_>,
    points: bool,
    depth: usize,
    done: &mut FxHashSet<[u32; 2]>,
) -> PyResult<()> {
    if !done.insert([first, second].map(|node| node.borrow().id)) {
        return Ok(());
    }
    if done.len() > MOST_ALIGNED {
        return Err(PyValueError::new_err("aligning these families is over the limit of 4,000,000 pairs of members"));
    }
    let py = first.py();
    crate::space::align_meshes(first, second, points)?;
    match [first, second].map(|node| with_body(node, |body| body.has_points())) {
        [true, false] => drop(first.call_method0(intern!(py, "push_self_into_submobjects"))?),
        [false, true] => drop(second.call_method0(intern!(py, "push_self_into_submobjects"))?),
        _ => {}
    }
    for (node, other) in [(first, second), (second, first)] {
        if let missing @ 1.. = children(other).len().saturating_sub(children(node).len()) {
            node.call_method1(intern!(py, "add_n_more_submobjects"), (missing,))?;
        }
    }
    if points {
        align_points(first, second)?;
    }
    for (first, second) in children(first).iter().zip(children(second)) {
        align_members(&member(first)?, &member(second)?, points, deeper(depth)?, done)?;
    }
    Ok(())
}

/// Gives each member of a family the look of its counterpart in an aligned one.
#[pyfunction]
fn take_looks(node: &Member<'_>, model: &Member<'_>) -> PyResult<()> {
    for (member, model) in family(node)?.iter().zip(family(model)?) {
        let (look, sheen) = with_body(&model, |body| (body.look().clone(), body.sheen));
        with_body(member, |body| {
            body.take_look(look);
            body.sheen = sheen;
        });
    }
    Ok(())
}

fn ends(from: &Member<'_>, to: &Member<'_>, motion: &PyMotion) -> (Look, Look) {
    let target = with_body(to, |body| body.end_look());
    with_body(from, |body| body.ends(target, motion.0))
}

#[pyfunction]
fn strike(node: &Member<'_>, from: &Member<'_>, to: &Member<'_>, motion: &PyMotion, t: f64) {
    let (from, to) = ends(from, to, motion);
    with_body(node, |body| body.strike(&from, &to, motion.0, t));
}

/// A member, and the two that it moves between.
type Trio<'py> = (Member<'py>, Member<'py>, Member<'py>);

#[pyfunction]
fn strike_all(trios: Vec<Trio<'_>>, motion: &PyMotion, t: f64) {
    trios.iter().for_each(|(node, from, to)| strike(node, from, to, motion, t));
}

/// How many places a member takes in a lag: a surface has one for each face, as if they were its submobjects.
#[pyfunction]
fn places(node: &Member<'_>) -> usize {
    with_body(node, |body| match body.look().figure.topology() {
        Topology::Mesh(mesh) if mesh.lattice.is_some() => mesh.face_count().max(1),
        _ => 1,
    })
}

/// Has each member follow the recorder's clock, lagging behind the one before it.
#[pyfunction]
fn play(
    recorder: &Recorder,
    trios: Vec<Trio<'_>>,
    motion: &PyMotion,
    timing: &PyTiming,
    lag: f64,
    easings: Vec<PyRef<'_, Easing>>,
) {
    let steps: Vec<_> = easings.iter().flat_map(|easing| easing.0.iter().cloned()).collect();
    let (count, mut first) = (trios.iter().map(|(node, ..)| places(node)).sum(), 0);
    for (node, from, to) in &trios {
        let (from, to) = ends(from, to, motion);
        let own = places(node);
        let mut timing = timing.0.lagged(first..first + own, count, lag);
        // Manim eases each face, so many that follow one another go at an even pace.
        let is_even = (own - 1) as f64 * lag > 1.0;
        timing.steps.extend(steps.iter().filter(|&step| !(is_even && *step == Step::Smooth)).cloned());
        first += own;
        with_body(node, |body| body.play(from, to, motion.0, timing, &recorder.clock));
    }
}

#[pyfunction]
fn stop(trios: Vec<Trio<'_>>) {
    trios.iter().for_each(|(node, ..)| with_body(node, |body| body.stop()));
}

#[pyfunction]
fn is_playing(node: &Member<'_>) -> bool {
    with_body(node, |body| body.is_playing())
}

#[pyfunction]
#[pyo3(signature = (t, inflection = 10.0))]
fn smooth(t: f64, inflection: f64) -> f64 {
    tween::smooth(t, inflection)
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<PyMotion>()?;
    module.add_class::<Easing>()?;
    module.add_class::<PyTiming>()?;
    export!(
        module,
        align_points,
        align_families,
        take_looks,
        strike,
        strike_all,
        places,
        play,
        stop,
        is_playing,
        smooth
    )
}
