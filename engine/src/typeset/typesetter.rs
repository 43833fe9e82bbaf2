//! The way from a source to its ink.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use typst::syntax::Source;

use super::arrange::arrange;
use super::ink::{self, Layout, Outlines};
use super::world::{self, Files, Press};
use super::{Fault, latex};
use crate::take::Limit;

static SCOPE: LazyLock<Source> = LazyLock::new(|| world::source("/scope.typ", latex::SCOPE.into()));

/// Holds fonts and outlines from one source to the next.
#[derive(Default)]
pub struct Typesetter {
    press: Press,
    outlines: Outlines,
}

impl Typesetter {
    /// Adds the faces in a font file, and says how many there were. LaTeX needs `fonts/tex/formula.ttc`.
    pub fn add_font(&mut self, file: impl AsRef<[u8]> + Send + Sync + 'static) -> usize {
        self.press.add_font(file)
    }

    /// Typesets a LaTeX document. No ligature forms across the characters at `cuts`.
    pub fn latex(&mut self, document: &str, cuts: &[usize]) -> Result<Layout, Fault> {
        let (code, warnings) = latex::translate(document, cuts)?;
        let main = world::source("/formula.typ", code.text().into());
        // A place in the translation would mean nothing to the author.
        let placeless = |fault| Fault { place: None, ..fault };
        let (pages, _) = self.press.compile(&main, Files::Scope(&SCOPE)).map_err(placeless)?;
        let layout = ink::read(&pages, &mut self.outlines);
        if layout.ink.len() as u64 > Limit::OBJECTS.most {
            return Err(Fault {
                message: format!("this is over the limit of {} glyphs", Limit::OBJECTS.most),
                place: None,
            });
        }
        Ok(Layout { ink: arrange(layout.ink, &code, &main, self.outlines.square()), warnings, ..layout })
    }

    /// Typesets a Typst document, which may read the files in `folder` and no others.
    ///
    /// A document is a program, and may run for very long. Where there are threads, `go_on` is asked
    /// now and then whether to keep waiting for it.
    pub fn typst(
        &mut self,
        document: &str,
        folder: &Path,
        go_on: impl FnMut() -> Result<(), Fault>,
    ) -> Result<Layout, Fault> {
        let (main, folder, press) =
            (world::source("/<source>", document.into()), folder.to_owned(), self.press.clone());
        let (pages, warnings) = apart(move || press.compile(&main, Files::Folder(&folder)), go_on)?;
        let mut layout = ink::read(&pages, &mut self.outlines);
        layout.warnings.extend(warnings);
        Ok(layout)
    }

    /// The files that documents have asked for since the last call, found or not.
    pub fn drain_paths(&mut self) -> Vec<PathBuf> {
        self.press.drain_paths()
    }
}

/// Does a job on a thread of its own. Typst cannot be stopped, so one that is given up runs on, unheard.
#[cfg(not(target_family = "wasm"))]
fn apart<T: Send + 'static>(
    job: impl FnOnce() -> Result<T, Fault> + Send + 'static,
    mut go_on: impl FnMut() -> Result<(), Fault>,
) -> Result<T, Fault> {
    use std::sync::mpsc::{RecvTimeoutError, channel};

    let failed =
        |cause: &dyn std::fmt::Display| Fault { message: format!("Typst could not run: {cause}"), place: None };
    let (sender, outcome) = channel();
    let thread = std::thread::Builder::new().stack_size(8 << 20);
    thread.spawn(move || drop(sender.send(job()))).map_err(|error| failed(&error))?;
    loop {
        match outcome.recv_timeout(std::time::Duration::from_millis(50)) {
            Ok(outcome) => return outcome,
            Err(RecvTimeoutError::Timeout) => go_on()?,
            Err(RecvTimeoutError::Disconnected) => return Err(failed(&"it crashed")),
        }
    }
}

#[cfg(target_family = "wasm")]
fn apart<T>(job: impl FnOnce() -> Result<T, Fault>, _go_on: impl FnMut() -> Result<(), Fault>) -> Result<T, Fault> {
    job()
}
