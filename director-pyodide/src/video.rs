//! Takes become files. Everything that draws or encodes lets other Python threads run.

use std::path::PathBuf;
use std::sync::Mutex;
use std::time::Duration;

use manimgx_engine::draw::{Choice, Renderer};
use manimgx_engine::take::{self, Note, Take};
use manimgx_engine::time::Time;
use manimgx_engine::video::{self, Error, Format, Plan, h264};
use numpy::{PyArray3, PyArrayMethods};
use pyo3::exceptions::{PyOSError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyDict;

pyo3::create_exception!(manimgx, ExportError, PyValueError, "A film cannot be exported as asked.");
pyo3::create_exception!(manimgx, TakeError, ExportError, "A take cannot be read.");

fn raise(error: impl Into<Error>) -> PyErr {
    match error.into() {
        Error::Io(error) => match error.raw_os_error() {
            Some(number) if cfg!(unix) => PyOSError::new_err((number, error.to_string())),
            _ => error.into(),
        },
        Error::Take(error) => TakeError::new_err(error.to_string()),
        other => ExportError::new_err(other.to_string()),
    }
}

#[derive(FromPyObject)]
struct Cut {
    size: Option<(u32, u32)>,
    fps: Option<f64>,
    start: f64,
    end: Option<f64>,
    transparent: bool,
    constant_rate: bool,
    renderer: String,
}

impl Cut {
    fn engine(&self) -> video::Cut {
        video::Cut {
            size: self.size.map(Into::into),
            fps: self.fps,
            start: Time::from_seconds(self.start),
            end: self.end.map(Time::from_seconds),
            transparent: self.transparent,
            constant_rate: self.constant_rate,
        }
    }
}

/// A take, read as it arrives, and single pictures of it.
#[pyclass]
#[derive(Default)]
struct Film(Mutex<Reading>);

#[derive(Default)]
struct Reading {
    take: Take,
    renderer: Option<(Choice, Renderer)>,
}

impl Reading {
    fn plan(&self, cut: &Cut) -> Result<Plan, Error> {
        Plan::new(cut.engine(), self.take.header().ok_or(take::Error::Empty)?)
    }

    fn draw(&mut self, cut: &Cut, seconds: f64) -> Result<(Plan, &mut Renderer), Error> {
        let plan = self.plan(cut)?;
        let frame = plan.frame_at(&mut self.take, Time::from_seconds(seconds))?;
        let choice = cut.renderer.parse()?;
        let kept = self.renderer.take().filter(|(chosen, _)| *chosen == choice).map(|(_, renderer)| renderer);
        let (_, renderer) = self.renderer.insert((choice, kept.map_or_else(|| Renderer::new(choice), Ok)?));
        renderer.draw(&frame, plan.size)?;
        Ok((plan, renderer))
    }
}

impl Film {
    fn with<T: Send>(&self, py: Python, act: impl Send + FnOnce(&mut Reading) -> Result<T, Error>) -> PyResult<T> {
        py.detach(|| act(&mut self.0.lock().unwrap_or_else(std::sync::PoisonError::into_inner))).map_err(raise)
    }
}

#[pymethods]
impl Film {
    #[new]
    fn new() -> Self {
        Self::default()
    }

    fn feed(&self, py: Python, bytes: &[u8]) -> PyResult<()> {
        self.with(py, |film| Ok(film.take.feed(bytes)?))
    }

    fn finish(&self, py: Python) -> PyResult<()> {
        self.with(py, |film| Ok(film.take.finish()?))
    }

    #[getter]
    fn duration(&self, py: Python) -> PyResult<f64> {
        self.with(py, |film| Ok(film.take.duration().seconds()))
    }

    fn outline<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let (header, ending, notes, sounds) = self.with(py, |Reading { take, .. }| {
            let sounds: Vec<f64> = take.sounds().iter().map(|sound| sound.start.seconds()).collect();
            Ok((take.header().ok_or(take::Error::Empty)?, take.ending().cloned(), take.notes().to_vec(), sounds))
        })?;
        let (mut scene, mut plays, mut sections, mut captions) = (None, Vec::new(), Vec::new(), Vec::new());
        for note in notes {
            match note {
                Note::Play { start, end, label, line } => plays.push((start.seconds(), end.seconds(), label, line)),
                Note::Section { start, name } => sections.push((start.seconds(), name)),
                Note::Caption { start, end, text } => captions.push((start.seconds(), end.seconds(), text)),
                Note::Scene { name, .. } => scene = Some(name),
                _ => {}
            }
        }
        let failure = ending.and_then(|ending| ending.failure);
        let outline = PyDict::new(py);
        outline.set_item("scene", scene)?;
        outline.set_item("size", (header.width, header.height))?;
        outline.set_item("fps", header.fps)?;
        outline.set_item("plays", plays)?;
        outline.set_item("sections", sections)?;
        outline.set_item("captions", captions)?;
        outline.set_item("sounds", sounds)?;
        outline.set_item("failure", failure.map(|failure| (failure.message, failure.file, failure.line)))?;
        Ok(outline)
    }

    fn frames(&self, py: Python, cut: Cut) -> PyResult<(f64, u64)> {
        self.with(py, |film| {
            let plan = film.plan(&cut)?;
            Ok((plan.time(0).seconds(), plan.length(&film.take)?.ok_or(take::Error::CutShort)?))
        })
    }

    fn pixels<'py>(&self, py: Python<'py>, cut: Cut, seconds: f64) -> PyResult<Bound<'py, PyArray3<u8>>> {
        let size = self.with(py, |film| film.plan(&cut))?.size;
        // Clearing it first would take longer than drawing most frames.
        let empty = py.import("numpy")?.call_method1("empty", ((size.y, size.x, 4), "uint8"))?;
        let picture = empty.cast_into::<PyArray3<u8>>()?;
        let mut lent = picture.readwrite();
        let bytes = lent.as_slice_mut()?;
        self.with(py, |film| Ok(film.draw(&cut, seconds)?.1.read(bytes, video::write_straight)?))?;
        Ok(picture)
    }

    fn png(&self, py: Python, cut: Cut, seconds: f64) -> PyResult<Vec<u8>> {
        self.with(py, |film| {
            let (plan, renderer) = film.draw(&cut, seconds)?;
            video::png(renderer.pixels()?, plan.size)
        })
    }

    fn svg(&self, py: Python, cut: Cut, seconds: f64) -> PyResult<String> {
        self.with(py, |film| {
            let plan = film.plan(&cut)?;
            video::svg(&plan.frame_at(&mut film.take, Time::from_seconds(seconds))?, plan.size)
        })
    }
}

/// A video under way on threads of its own.
#[pyclass]
struct Export(Mutex<Option<video::Export>>);

impl Export {
    fn with<T: Send>(&self, py: Python, act: impl Send + FnOnce(&video::Export) -> Result<T, Error>) -> PyResult<T> {
        py.detach(|| act(self.0.lock().map_err(|_| Error::Cancelled)?.as_ref().ok_or(Error::Cancelled)?)).map_err(raise)
    }
}

#[pymethods]
impl Export {
    #[new]
    #[pyo3(signature = (path, format, cut, preset=None, crf=None, x264=String::new(), analyse_all=false))]
    fn new(
        path: PathBuf,
        format: &str,
        cut: Cut,
        preset: Option<String>,
        crf: Option<f64>,
        x264: String,
        analyse_all: bool,
    ) -> PyResult<Self> {
        let settings = h264::Settings { preset, crf, options: x264, analyse_all };
        let format = match format {
            "mov" if cut.transparent => Format::Animation,
            "mp4" | "mov" => Format::H264 { settings, quicktime: format == "mov" },
            "gif" => Format::Gif,
            "pictures" => Format::Pictures,
            _ => return Err(ExportError::new_err(format!("There is no format {format:?}."))),
        };
        let export = video::Export::start(path, format, cut.engine(), cut.renderer.parse().map_err(raise)?);
        Ok(Self(Mutex::new(Some(export.map_err(raise)?))))
    }

    fn feed(&self, py: Python, bytes: &[u8]) -> PyResult<()> {
        self.with(py, |export| export.feed(bytes))
    }

    fn close(&self, py: Python) -> PyResult<Film> {
        Ok(Film(Mutex::new(Reading { take: self.with(py, video::Export::close)?, renderer: None })))
    }

    fn progress(&self, py: Python) -> PyResult<(f64, f64)> {
        self.with(py, |export| Ok(export.progress()))
    }

    fn wait<'py>(&self, py: Python<'py>, seconds: f64) -> PyResult<Option<Bound<'py, PyDict>>> {
        let patience = Duration::try_from_secs_f64(seconds).unwrap_or_default();
        let Some(report) = self.with(py, |export| export.wait(patience))? else { return Ok(None) };
        let fields = PyDict::new(py);
        fields.set_item("resolution", (report.plan.size.x, report.plan.size.y))?;
        fields.set_item("fps", report.plan.fps)?;
        fields.set_item("frames", report.frames)?;
        fields.set_item("samples", report.samples)?;
        fields.set_item("encoder_seconds", report.encoder_time.as_secs_f64())?;
        fields.set_item("converted_share", report.changed_share)?;
        fields.set_item("renderer", report.renderer)?;
        Ok(Some(fields))
    }

    fn cancel(&self, py: Python) {
        py.detach(|| drop(self.0.lock().map(|mut export| export.take())));
    }
}

#[pyfunction]
fn png(py: Python, pixels: &[u8], size: (u32, u32)) -> PyResult<Vec<u8>> {
    py.detach(|| video::png(pixels, size.into())).map_err(raise)
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("ExportError", module.py().get_type::<ExportError>())?;
    module.add("TakeError", module.py().get_type::<TakeError>())?;
    module.add_class::<Film>()?;
    module.add_class::<Export>()?;
    module.add_function(wrap_pyfunction!(png, module)?)
}
