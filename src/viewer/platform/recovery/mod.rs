//! Unsaved work, kept on disk so that it outlives the window however that ends.
//!
//! Each document with unsaved work has a file `WINDOW.DOCUMENT.recovery`, and a soup search has
//! `WINDOW.DOCUMENT.finds`. Those of a window that is no longer open are abandoned, and any other
//! may take them.

mod file;
mod search;
#[cfg(test)]
mod tests;

use std::io;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::system::Windows;
use crate::Budget;
use crate::sys::disk;
use crate::viewer::model::{DocumentId, Found, Kept, Summary};
pub use file::read;

/// The extensions of the two kinds of file.
const PATTERN: &str = "recovery";
const SEARCH: &str = "finds";

/// One window's use of the recovery folder.
pub struct Store {
    folder: PathBuf,
    windows: Windows,
}

impl Store {
    pub fn new(folder: &Path) -> Self {
        Self {
            folder: folder.into(),
            windows: Windows::new(folder),
        }
    }

    /// Writes a document's file, or with no work deletes it.
    pub fn keep(&self, document: DocumentId, work: Option<&Kept>, budget: &Budget) -> Result<()> {
        let Some(work) = work else {
            return Ok((self.files_of(document).iter()).try_for_each(|file| self.discard(file))?);
        };
        self.windows.announce()?;
        match work {
            Kept::Pattern(work) => file::write(work, &self.file_of(document, PATTERN), budget),
            Kept::Search(finds) => search::write(finds, &self.file_of(document, SEARCH)),
        }
    }

    /// Reads a file and makes it this document's, so that the work is never without one.
    pub fn adopt(&self, file: &Path, document: DocumentId, budget: &Budget) -> Result<Kept> {
        let (work, extension) = match is_search(file) {
            true => (Kept::Search(search::read(file, budget)?.into()), SEARCH),
            false => (Kept::Pattern(read(file, budget)?.into()), PATTERN),
        };
        self.windows.announce()?;
        disk::rename(file, self.file_of(document, extension))?;
        self.tidy_up_after(file);
        Ok(work)
    }

    pub fn discard(&self, file: &Path) -> io::Result<()> {
        match disk::remove_file(file) {
            Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
            _ => self.tidy_up_after(file),
        }
        Ok(())
    }

    /// The work of windows that have gone, and what this one has put aside; the latest first.
    pub fn list(&self, on_show: &[DocumentId]) -> Vec<Found> {
        let in_use: Vec<_> = on_show.iter().flat_map(|&id| self.files_of(id)).collect();
        let is_free = |window: &str| window == self.windows.own || !self.windows.is_open(window);
        let mut found: Vec<_> = (self.files())
            .filter(|file| !in_use.contains(file) && window_of(file).is_some_and(is_free))
            .map(|file| Found {
                summary: summary(&file).map_err(|error| format!("{error:#}")),
                file,
            })
            .collect();
        let age = |found: &Found| found.summary.as_ref().map_or(u64::MAX, |it| it.seconds_old);
        found.sort_by(|a, b| (age(a), &b.file).cmp(&(age(b), &a.file)));
        found
    }

    fn file_of(&self, DocumentId(number): DocumentId, extension: &str) -> PathBuf {
        self.folder
            .join(format!("{}.{number}.{extension}", self.windows.own))
    }

    /// A document has at most one of them.
    fn files_of(&self, document: DocumentId) -> [PathBuf; 2] {
        [PATTERN, SEARCH].map(|extension| self.file_of(document, extension))
    }

    fn files(&self) -> impl Iterator<Item = PathBuf> {
        let files = disk::list(&self.folder).unwrap_or_default().into_iter();
        files.filter(|file| window_of(file).is_some())
    }

    fn tidy_up_after(&self, file: &Path) {
        if let Some(window) = window_of(file)
            && !self.files().any(|other| window_of(&other) == Some(window))
        {
            self.windows.forget(window);
        }
    }
}

fn is_search(file: &Path) -> bool {
    file.extension().is_some_and(|ending| ending == SEARCH)
}

fn summary(file: &Path) -> Result<Summary> {
    match is_search(file) {
        true => search::summary(file),
        false => file::summary(file),
    }
}

fn window_of(file: &Path) -> Option<&str> {
    let (name, extension) = file.file_name()?.to_str()?.rsplit_once('.')?;
    let (window, _) = name.split_once('.')?;
    [PATTERN, SEARCH].contains(&extension).then_some(window)
}
