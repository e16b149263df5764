//! What is checked before anything is saved.

use std::io;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::format;
use crate::library::{Entry, Library, Warning};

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

/// The start of any message about failing to save.
pub fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}
