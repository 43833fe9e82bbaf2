//! What Typst sees of the world: our fonts, one source, and at most one folder. No clock, no network.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use typst::diag::{FileError, FileResult, SourceDiagnostic};
use typst::foundations::{Bytes, Datetime, Duration};
use typst::syntax::{FileId, RootedPath, Source, VirtualPath, VirtualRoot};
use typst::text::{Font, FontBook};
use typst::utils::LazyHash;
use typst::{Library, LibraryExt, World, WorldExt};
use typst_layout::PagedDocument;

use super::Fault;

/// Each time this many bytes have been typeset, Typst forgets what they did not use.
const MEMORY: usize = 32_000;
/// Bytes of source since it last forgot. Its memory is the process's, not one press's.
static COMPILED: AtomicUsize = AtomicUsize::new(0);
static LIBRARY: LazyLock<LazyHash<Library>> = LazyLock::new(|| LazyHash::new(Library::default()));

pub fn source(path: &str, text: String) -> Source {
    let path = VirtualPath::new(path).expect("our own paths are valid");
    Source::new(RootedPath::new(VirtualRoot::Project, path).intern(), text)
}

/// What a source may read.
#[derive(Clone, Copy)]
pub enum Files<'a> {
    Scope(&'a Source),
    Folder(&'a Path),
}

/// A clone is cheap, and notes the files that it is asked for in the same list.
#[derive(Clone, Default)]
pub struct Press {
    book: Arc<LazyHash<FontBook>>,
    fonts: Vec<Font>,
    paths: Arc<Mutex<BTreeSet<PathBuf>>>,
}

impl Press {
    pub fn add_font(&mut self, file: impl AsRef<[u8]> + Send + Sync + 'static) -> usize {
        let before = self.fonts.len();
        self.fonts.extend(Font::iter(Bytes::new(file)));
        self.book = Arc::new(LazyHash::new(FontBook::from_fonts(&self.fonts)));
        self.fonts.len() - before
    }

    pub fn drain_paths(&self) -> Vec<PathBuf> {
        std::mem::take(&mut *self.paths.lock().unwrap_or_else(PoisonError::into_inner)).into_iter().collect()
    }

    /// The pages, and Typst's warnings.
    pub fn compile(&self, main: &Source, files: Files) -> Result<(PagedDocument, Vec<String>), Fault> {
        if COMPILED.fetch_add(main.text().len(), Relaxed) > MEMORY {
            comemo::evict(1);
            COMPILED.store(main.text().len(), Relaxed);
        }
        let job = Job { press: self, main, files };
        let result = typst::compile(&job);
        match result.output {
            Ok(pages) => Ok((pages, result.warnings.iter().map(|warning| job.fault(warning).message).collect())),
            Err(errors) => Err(job.fault(&errors[0])),
        }
    }
}

struct Job<'a> {
    press: &'a Press,
    main: &'a Source,
    files: Files<'a>,
}

impl Job<'_> {
    fn fault(&self, diagnostic: &SourceDiagnostic) -> Fault {
        let hints = diagnostic.hints.iter().map(|hint| format!("; {}", hint.v));
        let message = diagnostic.message.to_string() + &hints.collect::<String>();
        let calls = diagnostic.trace.iter().map(|call| call.span.into());
        let span = std::iter::once(diagnostic.span).chain(calls).find(|span| span.id() == Some(self.main.id()));
        let characters = |bytes: usize| self.main.text()[..bytes].chars().count();
        let place = span.and_then(|span| self.range(span)).map(|bytes| characters(bytes.start)..characters(bytes.end));
        Fault { message, place }
    }
}

impl World for Job<'_> {
    fn library(&self) -> &LazyHash<Library> {
        &LIBRARY
    }

    fn book(&self) -> &LazyHash<FontBook> {
        &self.press.book
    }

    fn main(&self) -> FileId {
        self.main.id()
    }

    fn source(&self, id: FileId) -> FileResult<Source> {
        match self.files {
            _ if id == self.main.id() => Ok(self.main.clone()),
            Files::Scope(scope) if id == scope.id() => Ok(scope.clone()),
            _ => Ok(Source::new(id, self.file(id)?.as_str()?.trim_start_matches('\u{feff}').into())),
        }
    }

    fn file(&self, id: FileId) -> FileResult<Bytes> {
        let refusal = |reason: &str| FileError::Other(Some(reason.into()));
        let (Files::Folder(folder), VirtualRoot::Project) = (self.files, id.root()) else {
            return Err(refusal("packages are not downloaded: copy the package into the scene's folder"));
        };
        let path = id.vpath().realize(folder).map_err(FileError::Realize)?;
        self.press.paths.lock().unwrap_or_else(PoisonError::into_inner).insert(path.clone());
        let failure = |error| FileError::from_io(error, &path);
        // Typst has refused `..` already; a link could still lead out.
        let real = path.canonicalize().map_err(failure)?;
        if !real.starts_with(folder.canonicalize().map_err(failure)?) {
            return Err(refusal("it lies outside the scene's folder"));
        }
        if !real.is_file() {
            return Err(refusal("it is not a plain file"));
        }
        std::fs::read(real).map(Bytes::new).map_err(failure)
    }

    fn font(&self, index: usize) -> Option<Font> {
        self.press.fonts.get(index).cloned()
    }

    fn today(&self, _offset: Option<Duration>) -> Option<Datetime> {
        None
    }
}
