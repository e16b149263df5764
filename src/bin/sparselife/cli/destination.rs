//! Where a pattern goes: a file, or standard output.

use std::io;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use sparselife::format::{self, Format};
use sparselife::library::{self, Entry, Library, LibraryError, Warning};
use sparselife::{Budget, StepError};

use super::source::is_standard_stream;
use super::{terminal, watch};

/// Fails if a pattern could not be saved there, so that no long run is made for nothing.
pub fn check(path: &Path) -> Result<()> {
    if is_standard_stream(path) {
        return Ok(());
    }
    library::check_destination(path).with_context(|| cannot_write(path))?;
    check_writable(path)
}

/// Fails if no file of any kind could be saved there.
pub fn check_writable(path: &Path) -> Result<()> {
    try_saving(path).with_context(|| cannot_write(path))
}

/// Starts a real save, which follows links and makes its temporary file, and abandons it.
fn try_saving(path: &Path) -> Result<()> {
    if let Ok(metadata) = path.metadata() {
        ensure!(!metadata.is_dir(), "it is a folder");
        ensure!(!metadata.permissions().readonly(), "it is read-only");
        // Opening and closing a pipe would end its reader's input.
        if !metadata.is_file() {
            return Ok(());
        }
    }
    let mut has_started = false;
    let outcome = format::save_atomically(path, |_| {
        has_started = true;
        Err(io::Error::other("only a trial"))
    });
    if has_started { Ok(()) } else { Ok(outcome?) }
}

/// Saves the entry in the format of the path's extension, or prints it as RLE if that is `-`.
pub fn save(entry: &Entry, path: &Path) -> Result<()> {
    if is_standard_stream(path) {
        return terminal::print(|mut out| {
            terminal::warn(format::write(entry.pattern(), Format::Rle, &mut out)?);
            Ok(())
        });
    }
    terminal::warn(entry.save(path).with_context(|| cannot_write(path))?);
    Ok(())
}

/// Fails if the entry has text that could not be read, and the file at `path` may be its only copy.
pub fn check_keeps_text(entry: &Entry, path: &Path) -> Result<()> {
    let has_unread_text = |warnings: &[Warning]| warnings.iter().any(Warning::is_about_encoding);
    let is_source =
        || path.is_file() && Library::open(path).is_ok_and(|old| has_unread_text(old.warnings()));
    ensure!(
        !(has_unread_text(entry.warnings()) && is_source()),
        "{}: its text that is not UTF-8 would be lost; use another name",
        cannot_write(path)
    );
    Ok(())
}

/// Does a save that Ctrl+C cancels. That leaves the old file whole, and nothing beside it.
pub fn interruptibly<T>(
    path: &Path,
    budget: &Budget,
    save: impl FnOnce(&Budget) -> Result<T, LibraryError>,
) -> Result<T> {
    match watch::interruptible(|progress| save(&budget.with_progress(progress))) {
        Err(LibraryError::Cancelled) => {
            Err(StepError::Cancelled).context(format!("{} was not written", path.display()))
        }
        outcome => outcome.with_context(|| cannot_write(path)),
    }
}

/// The start of any message about failing to save.
pub fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}
