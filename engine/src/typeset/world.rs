//! What Typst sees of the world: our fonts, one source, and at most one folder. No clock, no network.

use std::path::Path;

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

pub struct Press {
    library: LazyHash<Library>,
    book: LazyHash<FontBook>,
    fonts: Vec<Font>,
    /// Bytes of source since Typst last forgot.
    compiled: usize,
}

impl Default for Press {
    fn default() -> Self {
        let library = LazyHash::new(Library::default());
        Self { library, book: LazyHash::new(FontBook::new()), fonts: Vec::new(), compiled: 0 }
    }
}

impl Press {
    pub fn add_font(&mut self, file: Vec<u8>) -> usize {
        let before = self.fonts.len();
        self.fonts.extend(Font::iter(Bytes::new(file)));
        self.book = LazyHash::new(FontBook::from_fonts(&self.fonts));
        self.fonts.len() - before
    }

    /// The pages, and Typst's warnings.
    pub fn compile(&mut self, main: &Source, files: Files) -> Result<(PagedDocument, Vec<String>), Fault> {
        if self.compiled > MEMORY {
            comemo::evict(1);
            self.compiled = 0;
        }
        self.compiled += main.text().len();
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
        &self.press.library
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
