//! Others' sources. Each is pinned by the SHA-256 of its files' paths and bytes, not of an archive,
//! which hosts regenerate: any copy of the same files passes.

use std::ffi::OsString;
use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use sha2::{Digest, Sha256};

pub type Result<T> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;

pub struct Source {
    pub name: &'static str,
    /// Where its makers publish it.
    pub url: &'static str,
    /// A source package and the Debian release that has the same files, for where `url` is out of reach.
    pub debian: (&'static str, &'static str),
    /// The files and folders that the hash covers.
    pub parts: &'static [&'static str],
    pub sha256: &'static str,
}

impl Source {
    /// Puts the archive in `MANIMGX_SOURCES`, if that is set.
    pub fn gather(&self) -> Result<()> {
        setting("MANIMGX_SOURCES").map_or(Ok(()), |_| self.archive().map(drop))
    }

    pub fn unpack(&self, folder: &Path) -> Result<PathBuf> {
        let archive = self.archive()?;
        self.unpack_checked(&archive, folder).map_err(|error| format!("{}: {error}", archive.display()))?;
        Ok(folder.into())
    }

    fn unpack_checked(&self, archive: &Path, folder: &Path) -> Result<()> {
        fs::create_dir_all(folder)?;
        run(Command::new("tar").arg("-xf").arg(archive).arg("--strip-components=1").arg("-C").arg(folder))?;
        let mut listing = Vec::new();
        for part in self.parts {
            list(folder, part, &mut listing)?;
        }
        listing.sort();
        let found = digest(listing.iter().map(String::as_bytes));
        if found == self.sha256 {
            Ok(())
        } else {
            Err(format!("its files hash to {found}, not {}", self.sha256).into())
        }
    }

    fn archive(&self) -> Result<PathBuf> {
        let folder = setting("MANIMGX_SOURCES").map_or_else(|| cache().join("archives"), PathBuf::from);
        if folder.is_relative() {
            return Err("MANIMGX_SOURCES must be an absolute path.".into());
        }
        let archive = folder.join(format!("{}.tar.{}", self.name, self.url.rsplit('.').next().unwrap_or("gz")));
        if archive.exists() {
            return Ok(archive);
        }
        let mut failures = String::new();
        for fetch in [Self::download, Self::ask_debian] {
            let scratch = Scratch::new(&folder)?;
            let checked = |file: PathBuf| self.unpack_checked(&file, &scratch.0.join("tree")).map(|()| file);
            match fetch(self, &scratch.0).and_then(checked) {
                Ok(file) => return Ok(fs::rename(file, &archive).map(|()| archive)?),
                Err(error) => failures += &format!("{error}\n"),
            }
        }
        Err(format!("{failures}To build offline, save {} as {}.", self.url, archive.display()).into())
    }

    fn download(&self, scratch: &Path) -> Result<PathBuf> {
        let file = scratch.join("archive");
        let limits = ["--connect-timeout", "20", "--max-time", "600"];
        run(Command::new("curl").args(["-fsSL", self.url]).args(limits).arg("-o").arg(&file))?;
        Ok(file)
    }

    /// Asks the machine's own Debian mirror, with lists of our own so that apt's stay as they are.
    fn ask_debian(&self, scratch: &Path) -> Result<PathBuf> {
        let targets = ["indextargets", "--no-release-info", "--format", "$(REPO_URI)"];
        let mirrors = run(Command::new("apt-get").args(targets))?;
        let mirror = mirrors.lines().find(|uri| uri.ends_with("/debian/")).ok_or("apt has no Debian mirror")?;
        let (package, release) = self.debian;
        fs::create_dir_all(scratch.join("lists/partial"))?;
        // The pinned hash is what we trust, and the machine may lack this release's keys.
        fs::write(scratch.join("sources.list"), format!("deb-src [trusted=yes] {mirror} {release} main\n"))?;
        let places = ["Dir::Etc::SourceList=/sources.list", "Dir::Etc::SourceParts=/none", "Dir::State::Lists=/lists"];
        let options = places.map(|place| format!("-o{}", place.replace('=', &format!("={}", scratch.display()))));
        for job in [&["update"][..], &["source", "--download-only", package]] {
            let no_cache = ["-oDir::Cache::pkgcache=", "-oDir::Cache::srcpkgcache="];
            run(Command::new("apt-get").args(&options).args(no_cache).args(job).current_dir(scratch))?;
        }
        let original =
            |file: &PathBuf| [".orig.tar.gz", ".orig.tar.xz"].iter().any(|end| file.to_string_lossy().ends_with(end));
        let files = fs::read_dir(scratch)?.flatten();
        Ok(files.map(|file| file.path()).find(original).ok_or("Debian's package has no upstream archive")?)
    }
}

fn list(root: &Path, part: &str, listing: &mut Vec<String>) -> Result<()> {
    let path = root.join(part);
    if path.is_dir() {
        for entry in fs::read_dir(path)? {
            list(root, &format!("{part}/{}", entry?.file_name().display()), listing)?;
        }
    } else {
        listing.push(format!("{part} {}\n", digest([&fs::read(path)?[..]])));
    }
    Ok(())
}

pub fn digest<'a>(pieces: impl IntoIterator<Item = &'a [u8]>) -> String {
    let hasher = pieces.into_iter().fold(Sha256::new(), Sha256::chain_update);
    hasher.finalize().iter().map(|byte| format!("{byte:02x}")).collect()
}

/// An environment variable that the build depends on.
pub fn setting(name: &str) -> Option<OsString> {
    println!("cargo::rerun-if-env-changed={name}");
    env::var_os(name).filter(|value| !value.is_empty())
}

/// The user's cache, or Cargo's folder for this build where that cannot be written.
fn cache() -> PathBuf {
    let variable = |name| env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
    let user = variable("XDG_CACHE_HOME").or_else(|| Some(env::home_dir()?.join(".cache")));
    let ours = variable("MANIMGX_CACHE").or_else(|| Some(user?.join("manimgx"))).map(|folder| folder.join("x264"));
    ours.filter(|folder| Scratch::new(folder).is_ok()).or_else(|| variable("OUT_DIR")).unwrap_or_default()
}

/// A folder for work under way, removed with whatever is left in it.
struct Scratch(PathBuf);

impl Scratch {
    fn new(parent: &Path) -> Result<Self> {
        let folder = parent.join(format!(".{:x}", RandomState::new().hash_one(0)));
        fs::create_dir_all(&folder)?;
        Ok(Self(folder))
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.0);
    }
}

/// A folder of the cache, which `fill` makes the first time. It appears whole or not at all.
pub fn cached(name: &str, fill: impl FnOnce(&Path) -> Result<()>) -> Result<PathBuf> {
    let folder = cache().join(name);
    if !folder.exists() {
        let scratch = Scratch::new(&cache())?;
        fill(&scratch.0)?;
        // Another build may have got there first.
        fs::rename(&scratch.0, &folder).or_else(|error| if folder.exists() { Ok(()) } else { Err(error) })?;
    }
    Ok(folder)
}

/// Runs a program, and gives its output.
pub fn run(command: &mut Command) -> Result<String> {
    let program = command.get_program().display().to_string();
    let output = command.output().map_err(|error| format!("{program}: {error}"))?;
    if output.status.success() {
        Ok(String::from_utf8_lossy(&output.stdout).into())
    } else {
        Err(format!("{program} failed: {}", String::from_utf8_lossy(&output.stderr).trim()).into())
    }
}

/// Fails the build with a readable message.
pub fn report(outcome: Result<()>) {
    if let Err(error) = outcome {
        format!("x264 cannot be built.\n{error}").lines().for_each(|line| println!("cargo::error={line}"));
    }
}
