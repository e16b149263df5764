//! Where a pattern goes: a file, or standard output.

use std::path::Path;

use anyhow::{Context, Result};
use sparselife::commands::saving::{cannot_write, check_writable};
use sparselife::format::{self, Format};
use sparselife::library::{self, Entry, LibraryError};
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
