//! Where the stage meets the take.

use manimgx_engine::moment::{Actor, Moment, Rig};
use manimgx_engine::space::Lens;
use manimgx_engine::stage::Clock;
use manimgx_engine::take::{self, Failure, Header, Note, Sound, Writer};
use manimgx_engine::time::Time;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use super::convert::Rgba;
use super::family::{Member, family};
use super::node::{Node, new_id, with_body};

#[pyclass(name = "Lens", module = "manimgx._engine.stage", frozen)]
pub struct PyLens(pub Lens);

/// A camera's frame, background and lens.
type Camera<'py> = (Member<'py>, Rgba, Option<PyRef<'py, PyLens>>);

fn rig((frame, background, lens): Camera<'_>) -> Rig {
    Rig {
        frame: with_body(&frame, |body| body.pose()),
        background: background.0,
        lens: lens.map(|lens| lens.0.clone()),
    }
}

/// Adds the actors that show a node's own body: none, one, or a trail's pieces.
fn enlist(py: Python<'_>, node: &mut Node, actors: &mut Vec<Actor>) {
    let id = node.id;
    let pieces = node.with_body(py, |body| {
        let pieces = body.is_visible().then(|| body.show_in_pieces())?;
        if pieces.is_none() {
            actors.push(Actor { id, pose: body.pose() });
        }
        pieces
    });
    if let Some(pieces) = pieces {
        node.piece_ids.resize_with(pieces.len() - 1, new_id);
        let ids = [id].into_iter().chain(node.piece_ids.iter().copied());
        actors.extend(ids.zip(pieces).map(|(id, pose)| Actor { id, pose }));
    }
}

fn refusal(error: take::Error) -> PyErr {
    PyValueError::new_err(error.to_string())
}

/// Times are in ticks.
#[pyclass(module = "manimgx._engine.stage")]
pub struct Recorder {
    writer: Writer,
    fps: f64,
    pub(super) clock: Clock,
}

#[pymethods]
impl Recorder {
    #[classattr]
    const TICKS_PER_SECOND: u64 = Time::TICKS_PER_SECOND;

    #[new]
    fn new(width: u32, height: u32, fps: f64) -> Self {
        Self { writer: Writer::new(Header { width, height, fps }), fps, clock: Clock::default() }
    }

    /// The time of the first frame at or after `time`.
    fn next_frame(&self, time: u64) -> u64 {
        Time::of_frame(Time(time).next_frame(self.fps), self.fps).0
    }

    fn set_clock(&self, time: u64) {
        self.clock.set(Time(time));
    }

    /// Writes how the scene under `root` goes on from the clock's time.
    fn moment(
        &mut self,
        root: &Member<'_>,
        stepped: bool,
        by_z_index: bool,
        camera: Camera<'_>,
        insets: Vec<Camera<'_>>,
    ) -> PyResult<()> {
        let members = family(root)?;
        let (mut actors, mut depths) = (Vec::with_capacity(members.len()), Vec::with_capacity(members.len()));
        for member in &members {
            let mut node = member.borrow_mut();
            node.staged = true;
            enlist(root.py(), &mut node, &mut actors);
            // Adding zero turns -0 into 0, which `total_cmp` tells apart.
            depths.resize(actors.len(), node.z_index + 0.0);
        }
        if by_z_index && !depths.is_sorted() {
            let mut layered: Vec<_> = depths.into_iter().zip(actors).collect();
            layered.sort_by(|a, b| a.0.total_cmp(&b.0));
            actors = layered.into_iter().map(|(_, actor)| actor).collect();
        }
        let insets = insets.into_iter().map(rig).collect();
        self.writer
            .moment(Moment { time: self.clock.now(), stepped, camera: rig(camera), insets, actors })
            .map_err(refusal)
    }

    /// Says that the film is known up to `time`, and returns the bytes that are ready.
    fn reach<'py>(&mut self, py: Python<'py>, time: u64) -> PyResult<Bound<'py, PyBytes>> {
        self.writer.reach(Time(time)).map_err(refusal)?;
        Ok(PyBytes::new(py, &self.writer.drain()))
    }

    fn note_play(&mut self, start: u64, end: u64, label: String, line: Option<u32>) {
        self.writer.note(Note::Play { start: Time(start), end: Time(end), label, line });
    }

    fn note_section(&mut self, start: u64, name: String) {
        self.writer.note(Note::Section { start: Time(start), name });
    }

    fn note_caption(&mut self, start: u64, end: u64, text: String) {
        self.writer.note(Note::Caption { start: Time(start), end: Time(end), text });
    }

    fn note_scene(&mut self, name: String, others: Vec<String>) {
        self.writer.note(Note::Scene { name, others });
    }

    fn note(&mut self, kind: String, text: String) {
        self.writer.note(Note::Other { kind, text });
    }

    fn sound(&mut self, start: u64, gain: f64, file: &[u8]) -> PyResult<()> {
        self.writer.sound(Sound { start: Time(start), gain, file: file.into() }).map_err(refusal)
    }

    /// Returns the last bytes. A message says that the scene failed.
    #[pyo3(signature = (duration, message = None, file = None, line = None, source_line = None))]
    fn end<'py>(
        &mut self,
        py: Python<'py>,
        duration: u64,
        message: Option<String>,
        file: Option<String>,
        line: Option<u32>,
        source_line: Option<String>,
    ) -> PyResult<Bound<'py, PyBytes>> {
        let failure = message.map(|message| Failure { message, file, line, source_line });
        self.writer.end(Time(duration), failure).map_err(refusal)?;
        Ok(PyBytes::new(py, &self.writer.drain()))
    }
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<Recorder>()?;
    module.add_class::<PyLens>()
}
