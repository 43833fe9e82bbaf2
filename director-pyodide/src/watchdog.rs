//! Ends the process when Python has been told to stop and cannot.
//!
//! Python hears a signal only between its own instructions, and a call into the engine or numpy can
//! last minutes. But its handler in C at once writes the signal's number to a descriptor, from which
//! a thread that needs no interpreter can learn of it.

use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};

use pyo3::prelude::*;

static DRAFTS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

fn drafts() -> MutexGuard<'static, Vec<PathBuf>> {
    DRAFTS.lock().unwrap_or_else(PoisonError::into_inner)
}

#[pyfunction]
fn add_draft(folder: PathBuf) {
    drafts().push(folder);
}

#[pyfunction]
fn forget_draft(folder: PathBuf) {
    drafts().retain(|draft| *draft != folder);
}

#[cfg(unix)]
#[pyfunction]
fn start(signals: [u8; 2], seconds: f64, last_words: String, status: i32) -> PyResult<i32> {
    use std::io::{BufReader, Read, Write};
    use std::os::{fd::IntoRawFd, unix::net::UnixStream};
    use std::sync::mpsc::{RecvTimeoutError, channel};

    // Unlike `exit`, it runs no library's destructor, which could wait for the very work that is given up.
    unsafe extern "C" {
        safe fn _exit(status: i32) -> !;
    }

    let (mouth, ear) = UnixStream::pair()?;
    mouth.set_nonblocking(true)?;
    std::thread::Builder::new().spawn(move || {
        let mut heard = BufReader::new(&ear).bytes().map_while(Result::ok);
        if !heard.any(|signal| signals.contains(&signal)) {
            return;
        }
        let (closed, closing) = channel();
        std::thread::scope(|scope| {
            scope.spawn(move || closed.send(heard.count()));
            if closing.recv_timeout(std::time::Duration::from_secs_f64(seconds)) == Err(RecvTimeoutError::Timeout) {
                // The lock is kept, so that no draft is added meanwhile.
                let drafts = drafts();
                drafts.iter().for_each(|folder| drop(std::fs::remove_dir_all(folder)));
                drop(writeln!(std::io::stderr(), "{last_words}"));
                _exit(status);
            }
        });
    })?;
    Ok(mouth.into_raw_fd())
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    #[cfg(unix)]
    module.add_function(wrap_pyfunction!(start, module)?)?;
    module.add_function(wrap_pyfunction!(add_draft, module)?)?;
    module.add_function(wrap_pyfunction!(forget_draft, module)?)
}
