//! Unsaved work, kept on disk so that it outlives the window however that ends.
//!
//! Each document with unsaved work has a file `WINDOW.DOCUMENT.recovery`. A window holds a lock on
//! `WINDOW.lock` while it has any files. The system releases the lock when the process ends, which
//! is how others tell abandoned files from ones still in use.

mod file;
#[cfg(test)]
mod tests;

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;

use anyhow::Result;

use crate::Budget;
use crate::viewer::model::{DocumentId, Found, Work};
pub use file::read;

const EXTENSION: &str = "recovery";

/// One window's use of the recovery folder.
pub struct Store {
    folder: PathBuf,
    window: String,
    lock: Mutex<Option<File>>,
}

impl Store {
    pub fn new(folder: &Path) -> Self {
        let started = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
        Self {
            folder: folder.into(),
            window: format!("{}-{}", started.as_nanos(), std::process::id()),
            lock: Mutex::new(None),
        }
    }

    /// Writes a document's file, or with no work deletes it.
    pub fn keep(&self, document: DocumentId, work: Option<&Work>) -> Result<()> {
        let Some(work) = work else {
            return Ok(self.discard(&self.file_of(document))?);
        };
        self.hold_lock()?;
        file::write(work, &self.file_of(document))
    }

    /// Reads a file and makes it this document's, so that the work is never without one.
    pub fn adopt(&self, file: &Path, document: DocumentId, budget: &Budget) -> Result<Work> {
        let work = read(file, budget)?;
        self.hold_lock()?;
        fs::rename(file, self.file_of(document))?;
        self.tidy_up_after(file);
        Ok(work)
    }

    pub fn discard(&self, file: &Path) -> io::Result<()> {
        match fs::remove_file(file) {
            Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
            _ => self.tidy_up_after(file),
        }
        Ok(())
    }

    /// The work of windows that have gone, and what this one has put aside; the latest first.
    pub fn list(&self, on_show: &[DocumentId]) -> Vec<Found> {
        let in_use: Vec<_> = on_show.iter().map(|&id| self.file_of(id)).collect();
        let is_free = |window: &str| window == self.window || !self.is_open(window);
        let mut found: Vec<_> = (self.files())
            .filter(|file| !in_use.contains(file) && window_of(file).is_some_and(is_free))
            .map(|file| Found {
                summary: file::summary(&file).map_err(|error| format!("{error:#}")),
                file,
            })
            .collect();
        let age = |found: &Found| found.summary.as_ref().map_or(u64::MAX, |it| it.seconds_old);
        found.sort_by(|a, b| (age(a), &b.file).cmp(&(age(b), &a.file)));
        found
    }

    fn file_of(&self, DocumentId(number): DocumentId) -> PathBuf {
        self.folder
            .join(format!("{}.{number}.{EXTENSION}", self.window))
    }

    fn lock_file(&self, window: &str) -> PathBuf {
        self.folder.join(format!("{window}.lock"))
    }

    fn files(&self) -> impl Iterator<Item = PathBuf> {
        let entries = fs::read_dir(&self.folder).into_iter().flatten().flatten();
        (entries.map(|entry| entry.path())).filter(|file| window_of(file).is_some())
    }

    fn is_open(&self, window: &str) -> bool {
        File::open(self.lock_file(window))
            .is_ok_and(|lock| matches!(lock.try_lock_shared(), Err(TryLockError::WouldBlock)))
    }

    fn lock(&self) -> MutexGuard<'_, Option<File>> {
        self.lock.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn hold_lock(&self) -> io::Result<()> {
        fs::create_dir_all(&self.folder)?;
        if self.lock().is_none() {
            let lock = File::create(self.lock_file(&self.window))?;
            // Without locks, as on some network drives, another window may offer this work too.
            let _ = lock.try_lock();
            *self.lock() = Some(lock);
        }
        Ok(())
    }

    /// Deletes a window's lock file once its last recovery file has gone.
    fn tidy_up_after(&self, file: &Path) {
        let Some(window) = window_of(file) else {
            return;
        };
        if self.files().any(|other| window_of(&other) == Some(window)) {
            return;
        }
        self.lock().take_if(|_| window == self.window);
        if !self.is_open(window) {
            // An empty file that stays behind does no harm.
            let _ = fs::remove_file(self.lock_file(window));
        }
    }
}

fn window_of(file: &Path) -> Option<&str> {
    let name = file.file_name()?.to_str()?.strip_suffix(EXTENSION)?;
    Some(name.split_once('.')?.0)
}
