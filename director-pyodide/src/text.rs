//! Sets text for Python, and reads the font files that it wants.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

use manimgx_engine::text::{self, Fonts, Look, Page, Rule};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::stage::PyFigure;

#[derive(Default)]
struct Library {
    fonts: Fonts,
    files: Files,
    #[cfg(feature = "native")]
    installed: Option<text::system::Installed>,
}

/// Each font file is read once, and kept.
#[derive(Default)]
struct Files(BTreeMap<PathBuf, &'static [u8]>);

fn library() -> MutexGuard<'static, Library> {
    static LIBRARY: LazyLock<Mutex<Library>> = LazyLock::new(Mutex::default);
    LIBRARY.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Files {
    fn read(&mut self, file: &Path) -> io::Result<&'static [u8]> {
        if !self.0.contains_key(file) {
            self.0.insert(file.into(), std::fs::read(file)?.leak());
        }
        Ok(self.0[file])
    }

    /// Sets text, supplying each file that it wants and telling `note` whether that could be read.
    fn set(
        &mut self,
        fonts: &mut Fonts,
        folder: &Path,
        spans: &[(&str, &Look)],
        page: &Page,
        mut note: impl FnMut(&'static str, bool),
    ) -> text::Layout {
        loop {
            let layout = text::set(fonts, spans, page);
            if layout.wanted.is_empty() {
                return layout;
            }
            for file in layout.wanted {
                note(file, fonts.supply(file, self.read(&folder.join(file)).unwrap_or_default()).is_ok());
            }
        }
    }
}

/// `manimgx.text.look.Look`.
#[derive(FromPyObject)]
struct PyLook(Vec<String>, u16, bool, u16, f64, f64, f64, Vec<String>, Option<String>);

impl TryFrom<PyLook> for Look {
    type Error = PyErr;

    fn try_from(look: PyLook) -> PyResult<Self> {
        let PyLook(families, weight, italic, stretch, size, rise, letter_spacing, features, language) = look;
        let feature = |name: &String| {
            name.parse().map_err(|_| PyValueError::new_err(format!("{name:?} is not a font feature, such as 'smcp=1'")))
        };
        let features = features.iter().map(feature).collect::<PyResult<_>>()?;
        Ok(Self { families, weight, italic, stretch, size, rise, letter_spacing, features, language })
    }
}

#[pyclass(module = "manimgx._engine.text", frozen)]
struct Layout {
    layout: text::Layout,
    #[pyo3(get)]
    unreadable: Vec<&'static str>,
}

#[pymethods]
impl Layout {
    #[new]
    #[pyo3(signature = (folder, spans, line_pitch = None, width = None, justify = false, tab_stop = 8.0))]
    fn new(
        folder: PathBuf,
        spans: Vec<(String, PyLook)>,
        line_pitch: Option<f64>,
        width: Option<f64>,
        justify: bool,
        tab_stop: f64,
    ) -> PyResult<Self> {
        let spans = spans.into_iter().map(|(text, look)| Ok((text, look.try_into()?)));
        let spans: Vec<(String, Look)> = spans.collect::<PyResult<_>>()?;
        let spans: Vec<_> = spans.iter().map(|(text, look)| (text.as_str(), look)).collect();
        let page = Page { line_pitch, width, justify, tab_stop };
        let Library { fonts, files, .. } = &mut *library();
        let mut unreadable = Vec::new();
        let layout = files.set(fonts, &folder, &spans, &page, |file, read| unreadable.extend((!read).then_some(file)));
        Ok(Self { layout, unreadable })
    }

    #[getter]
    fn missing(&self) -> String {
        self.layout.missing.iter().collect()
    }

    fn letters(&self, with_spaces: bool) -> (Vec<usize>, Vec<PyFigure>) {
        self.layout.letters(with_spaces).into_iter().map(|letter| (letter.character, PyFigure(letter.figure))).unzip()
    }

    fn rule(&self, start: usize, end: usize, kind: &str) -> PyResult<Vec<PyFigure>> {
        let rule = match kind {
            "single" => Rule::Underline,
            "double" => Rule::DoubleUnderline,
            "low" => Rule::LowUnderline,
            "error" => Rule::WavyUnderline,
            "strikethrough" => Rule::Strikethrough,
            "overline" => Rule::Overline,
            "background" => Rule::Background,
            _ => return Err(PyValueError::new_err(format!("there is no rule {kind:?}"))),
        };
        Ok(self.layout.rule(start..end.max(start), rule).into_iter().map(PyFigure).collect())
    }
}

#[pyfunction]
fn files_for(folder: PathBuf, characters: &str) -> Vec<&'static str> {
    let (spans, mut used) = ([(characters, &Look::default())], Vec::new());
    let note = |file, read: bool| used.extend(read.then_some(file));
    library().files.set(&mut Fonts::default(), &folder, &spans, &Page::default(), note);
    used
}

#[pyfunction]
fn register_file(file: PathBuf) -> PyResult<()> {
    let Library { fonts, files, .. } = &mut *library();
    if !files.0.contains_key(&file)
        && let Err(error) = fonts.register(files.read(&file)?)
    {
        files.0.remove(&file);
        return Err(PyValueError::new_err(format!("cannot read the font {}: {error}", file.display())));
    }
    Ok(())
}

#[pyfunction]
fn has_family(family: &str) -> bool {
    library().fonts.has_family(family)
}

#[pyfunction]
fn families() -> Vec<String> {
    library().fonts.families().into_iter().map(String::from).collect()
}

#[cfg(feature = "native")]
#[pyfunction]
fn register_installed(family: &str, cache: PathBuf) {
    let Library { fonts, installed, .. } = &mut *library();
    for file in installed.get_or_insert_with(|| text::system::Installed::new(cache)).files(family) {
        // A family none of whose files can be read is reported as missing.
        let _ = text::system::map(&file).map(|bytes| fonts.register(bytes));
    }
}

#[cfg(feature = "native")]
#[pyfunction]
fn installed_families(cache: PathBuf) -> Vec<String> {
    library().installed.get_or_insert_with(|| text::system::Installed::new(cache)).families().cloned().collect()
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    #[cfg(feature = "native")]
    {
        module.add_function(wrap_pyfunction!(register_installed, module)?)?;
        module.add_function(wrap_pyfunction!(installed_families, module)?)?;
    }
    module.add_function(wrap_pyfunction!(files_for, module)?)?;
    module.add_function(wrap_pyfunction!(register_file, module)?)?;
    module.add_function(wrap_pyfunction!(has_family, module)?)?;
    module.add_function(wrap_pyfunction!(families, module)?)?;
    module.add_class::<Layout>()
}
