//! The process's fonts, and the files that they are read from.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

use manimgx_engine::text::{self, Fonts, Layout, Look, Page};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

#[derive(Default)]
struct Library {
    fonts: Fonts,
    bundled: Bundled,
    registered: BTreeSet<PathBuf>,
    #[cfg(feature = "native")]
    installed: Option<text::system::Installed>,
}

fn library() -> MutexGuard<'static, Library> {
    static LIBRARY: LazyLock<Mutex<Library>> = LazyLock::new(Mutex::default);
    LIBRARY.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Each of our own font files is read once, and kept.
#[derive(Default)]
struct Bundled(BTreeMap<PathBuf, &'static [u8]>);

impl Bundled {
    fn read(&mut self, file: &Path) -> io::Result<&'static [u8]> {
        if !self.0.contains_key(file) {
            self.0.insert(file.into(), text::read_installed(file)?);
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
    ) -> Layout {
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

/// The layout, and the files of `folder` that it needed and that could not be read.
pub fn set(folder: &Path, spans: &[(&str, &Look)], page: &Page) -> (Layout, Vec<&'static str>) {
    let (Library { fonts, bundled, .. }, mut unreadable) = (&mut *library(), Vec::new());
    (bundled.set(fonts, folder, spans, page, |file, read| unreadable.extend((!read).then_some(file))), unreadable)
}

#[pyfunction]
fn files_for(folder: PathBuf, characters: &str) -> Vec<&'static str> {
    let (spans, mut used) = ([(characters, &Look::default())], Vec::new());
    let note = |file, read: bool| used.extend(read.then_some(file));
    library().bundled.set(&mut Fonts::default(), &folder, &spans, &Page::default(), note);
    used
}

#[pyfunction]
fn register_file(file: PathBuf) -> PyResult<()> {
    let Library { fonts, registered, .. } = &mut *library();
    if !registered.contains(&file) {
        let refuse = |error| PyValueError::new_err(format!("cannot read the font {}: {error}", file.display()));
        fonts.register(std::fs::read(&file)?.leak()).map_err(refuse)?;
        registered.insert(file);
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
fn register_installed(family: &str, cache: PathBuf) -> Vec<PathBuf> {
    let Library { fonts, installed, .. } = &mut *library();
    let mut files = installed.get_or_insert_with(|| text::system::Installed::new(cache)).files(family);
    files.retain(|file| text::read_installed(file).is_ok_and(|bytes| fonts.register(bytes).is_ok()));
    files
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
    module.add_function(wrap_pyfunction!(families, module)?)
}
