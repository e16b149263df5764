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
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result};

use super::system::Windows;
use crate::format::save_atomically;
use crate::sys::disk;
use crate::viewer::model::{DocumentId, Found, Kept};
use crate::viewer::words::file_name;
use crate::{Budget, Pattern};
pub use file::{read, versioned, write};

/// The extensions of the two kinds of file.
const PATTERN: &str = "recovery";
const SEARCH: &str = "finds";

/// One window's use of the recovery folder.
pub struct Store {
    folder: PathBuf,
    windows: Windows,
    /// What the user has discarded, the latest last. The files are gone, so the room is free.
    discards: Mutex<Vec<Discard>>,
}

/// Files, and what they held.
type Discard = Vec<(PathBuf, Vec<u8>)>;

/// The oldest discards can no longer be undone past this. The latest always can.
const MOST_BYTES_DISCARDED: usize = 256 << 20;

impl Store {
    pub fn new(folder: &Path) -> Self {
        Self {
            folder: folder.into(),
            windows: Windows::new(folder),
            discards: Mutex::default(),
        }
    }

    /// Writes a document's file, or with no work deletes it.
    pub fn keep(&self, document: DocumentId, work: Option<&Kept>, budget: &Budget) -> Result<()> {
        let Some(work) = work else {
            return Ok((self.files_of(document).iter()).try_for_each(|file| self.delete(file))?);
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

    /// Deletes the files, and returns how many discards can now be undone.
    pub fn discard(&self, files: &[PathBuf]) -> Result<usize> {
        // One that cannot be read has nothing to bring back.
        let contents = |file: &PathBuf| Some((file.clone(), disk::read(file).ok()?));
        let discard = files.iter().filter_map(contents).collect();
        let count = {
            let mut discards = self.discards();
            discards.push(discard);
            let bytes = |all: &[Discard]| all.iter().flatten().map(|it| it.1.len()).sum::<usize>();
            while discards.len() > 1 && bytes(&discards) > MOST_BYTES_DISCARDED {
                discards.remove(0);
            }
            discards.len()
        };
        for file in files {
            (self.delete(file)).with_context(|| format!("cannot delete {}", file_name(file)))?;
        }
        Ok(count)
    }

    /// Writes the files of the latest discard again, and returns them and how many discards are left.
    pub fn undo_discard(&self) -> Result<(Vec<Found>, usize)> {
        let latest = self.discards().last().cloned().unwrap_or_default();
        self.windows.announce()?;
        // A document that has come back by undo has written its own since.
        for (file, bytes) in latest.iter().filter(|(file, _)| !disk::is_file(file)) {
            save_atomically(file, |out| out.write_all(bytes)).context("cannot undo the discard")?;
        }
        let back = latest.into_iter().map(|(file, _)| found(file)).collect();
        let mut discards = self.discards();
        discards.pop();
        Ok((back, discards.len()))
    }

    fn discards(&self) -> MutexGuard<'_, Vec<Discard>> {
        self.discards.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The file that a document's pattern is kept in.
    pub fn pattern_file(&self, document: DocumentId) -> PathBuf {
        self.file_of(document, PATTERN)
    }

    fn delete(&self, file: &Path) -> io::Result<()> {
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
            .map(found)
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

fn found(file: PathBuf) -> Found {
    let summary = match is_search(&file) {
        true => search::summary(&file),
        false => file::summary(&file),
    };
    let summary = summary.map_err(|error| format!("{error:#}"));
    Found { file, summary }
}

/// What a file is pictured by: the pattern as it would be recovered, or the rarest find.
pub fn likeness(file: &Path, budget: &Budget) -> Result<Pattern> {
    if !is_search(file) {
        let work = read(file, budget)?;
        return Ok((work.reached.filter(|seen| !seen.map().is_empty())).unwrap_or(work.edited));
    }
    let finds = search::read(file, budget)?;
    let mut patterns = finds
        .rarest_first
        .iter()
        .filter_map(|find| finds.haul.pattern_of(find));
    Ok(patterns.next().unwrap_or_default())
}

fn window_of(file: &Path) -> Option<&str> {
    let (name, extension) = file.file_name()?.to_str()?.rsplit_once('.')?;
    let (window, _) = name.split_once('.')?;
    [PATTERN, SEARCH].contains(&extension).then_some(window)
}
