//! The machine's own fonts, read only for a family that a scene names.
//!
//! Scanning them takes long, so the scan is kept in a file. It is made again when it lacks the
//! family asked for, or when a folder that holds the family has changed.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// Each family's files, with the time at which their folder last changed.
type Scan = BTreeMap<String, BTreeSet<(PathBuf, Option<SystemTime>)>>;

pub struct Installed {
    cache: PathBuf,
    scan: Scan,
    is_fresh: bool,
}

impl Installed {
    pub fn new(cache: PathBuf) -> Self {
        let scan = fs::read(&cache).ok().and_then(|bytes| serde_json::from_slice(&bytes).ok());
        Self { cache, scan: scan.unwrap_or_default(), is_fresh: false }
    }

    pub fn families(&mut self) -> impl Iterator<Item = &String> {
        self.refresh();
        self.scan.keys()
    }

    pub fn files(&mut self, family: &str) -> Vec<PathBuf> {
        let is_stale = |(file, changed): &(PathBuf, _)| folder_changed(file) != *changed;
        if self.find(family).is_none_or(|files| files.iter().any(is_stale)) {
            self.refresh();
        }
        self.find(family).into_iter().flatten().map(|(file, _)| file.clone()).collect()
    }

    fn find(&self, family: &str) -> Option<&BTreeSet<(PathBuf, Option<SystemTime>)>> {
        self.scan.iter().find(|(name, _)| name.eq_ignore_ascii_case(family)).map(|(_, files)| files)
    }

    fn refresh(&mut self) {
        if std::mem::replace(&mut self.is_fresh, true) {
            return;
        }
        let mut database = fontdb::Database::new();
        database.load_system_fonts();
        self.scan.clear();
        for face in database.faces() {
            let (fontdb::Source::File(file) | fontdb::Source::SharedFile(file, _)) = &face.source else { continue };
            for (family, _) in &face.families {
                self.scan.entry(family.clone()).or_default().insert((file.clone(), folder_changed(file)));
            }
        }
        // A cache that is lost or torn costs only another scan.
        let _ = self.save();
    }

    fn save(&self) -> io::Result<()> {
        self.cache.parent().map_or(Ok(()), fs::create_dir_all)?;
        fs::write(&self.cache, serde_json::to_vec(&self.scan)?)
    }
}

fn folder_changed(file: &Path) -> Option<SystemTime> {
    file.parent()?.metadata().ok()?.modified().ok()
}

/// Maps an installed font for the rest of the process, so that only the pages in use are read.
pub fn read_installed(file: &Path) -> io::Result<&'static [u8]> {
    // SAFETY: installed fonts are replaced whole, never rewritten in place, so the mapped bytes do not change.
    let mapping = unsafe { memmap2::Mmap::map(&File::open(file)?)? };
    Ok(Box::leak(Box::new(mapping)))
}
