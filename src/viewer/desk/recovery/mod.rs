//! Unsaved work, kept on disk so that it outlives the window however that ends.
//!
//! Each document with unsaved work has a file `WINDOW.DOCUMENT.recovery`, which goes when the
//! work is saved or undone. Opening something else leaves the file, so that work is kept too.
//! A window holds a lock on `WINDOW.lock` while it has any files. The system releases the lock
//! when the process ends, which is how others tell abandoned files from ones still in use.

mod autosave;
mod file;
mod panel;

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

pub use autosave::{Autosave, Watched};
pub use file::{Header, Work};
pub use panel::{Choice, Panel};

const EXTENSION: &str = "recovery";

/// A recovery file that no other window is using.
#[derive(Clone, Debug)]
pub struct Found {
    pub file: PathBuf,
    /// Or why the file cannot be recovered.
    pub header: Result<Header, String>,
}

fn lock_file(folder: &Path, window: &str) -> PathBuf {
    folder.join(format!("{window}.lock"))
}

fn window_of(file: &Path) -> Option<&str> {
    let name = file.file_name()?.to_str()?.strip_suffix(EXTENSION)?;
    Some(name.split_once('.')?.0)
}

fn recovery_files(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries
        .map(|entry| entry.path())
        .filter(|file| window_of(file).is_some())
}

fn is_open(folder: &Path, window: &str) -> bool {
    File::open(lock_file(folder, window))
        .is_ok_and(|lock| matches!(lock.try_lock_shared(), Err(TryLockError::WouldBlock)))
}

/// The work of windows that have gone, and what `this_window` has put aside; the latest first.
pub fn find(folder: &Path, this_window: &str, in_use: &Path) -> Vec<Found> {
    let is_free = |window: &str| window == this_window || !is_open(folder, window);
    let mut found: Vec<_> = recovery_files(folder)
        .filter(|file| file != in_use && window_of(file).is_some_and(is_free))
        .map(|file| Found {
            header: Header::read(&file).map_err(|error| format!("{error:#}")),
            file,
        })
        .collect();
    let time = |found: &Found| found.header.as_ref().map_or(0, |header| header.saved_at);
    found.sort_by(|a, b| (time(b), &b.file).cmp(&(time(a), &a.file)));
    found
}

/// Deletes a recovery file, and with a closed window's last one, its lock file.
pub fn discard(file: &Path) -> std::io::Result<()> {
    match fs::remove_file(file) {
        Err(error) if error.kind() != std::io::ErrorKind::NotFound => return Err(error),
        _ => {}
    }
    if let (Some(folder), Some(window)) = (file.parent(), window_of(file))
        && !is_open(folder, window)
        && !recovery_files(folder).any(|other| window_of(&other) == Some(window))
    {
        // An empty file that stays behind does no harm.
        let _ = fs::remove_file(lock_file(folder, window));
    }
    Ok(())
}

#[cfg(test)]
mod tests;
