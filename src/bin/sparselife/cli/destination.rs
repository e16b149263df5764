//! Where a pattern goes: a file, or standard output.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use sparselife::format::{self, Format};
use sparselife::library::{self, Entry};

use super::source::is_standard_stream;
use super::terminal;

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
    let attempt = || {
        if let Ok(metadata) = path.metadata() {
            ensure!(!metadata.is_dir(), "it is a folder");
            ensure!(!metadata.permissions().readonly(), "it is read-only");
        }
        let folder = path.parent().filter(|folder| *folder != Path::new(""));
        let folder = folder.unwrap_or(Path::new("."));
        ensure!(folder.is_dir(), "there is no folder {}", folder.display());
        Ok(tempfile::tempfile_in(folder).map(drop)?)
    };
    attempt().with_context(|| cannot_write(path))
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

/// The start of any message about failing to save.
pub fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}
