//! The few things that are done with files on every platform.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use super::files;

pub(crate) use std::fs::write;
#[cfg(feature = "viewer")]
pub(crate) use std::fs::{read, remove_file};

/// Whether `write` replaces a file all at once or not at all.
pub(crate) const WRITES_ATOMICALLY: bool = false;

pub(crate) fn open(path: &Path) -> io::Result<File> {
    File::open(path)
}

/// Renames a file so that it stays renamed after a power cut.
#[cfg(feature = "viewer")]
pub(crate) fn rename(from: impl AsRef<Path>, to: impl AsRef<Path>) -> io::Result<()> {
    files::replace(from.as_ref(), to.as_ref())
}

/// Makes a folder and those above it so that they, and so what is saved there, outlast a power cut.
pub(crate) fn create_dir_all(folder: impl AsRef<Path>) -> io::Result<()> {
    let above = folder.as_ref().ancestors();
    let missing: Vec<_> = above.take_while(|folder| !folder.exists()).collect();
    fs::create_dir_all(&folder)?;
    (missing.into_iter()).try_for_each(|made| files::sync_folder(files::folder_of(made)))
}

pub(crate) fn length(path: &Path) -> io::Result<u64> {
    Ok(path.metadata()?.len())
}

pub(crate) fn is_file(path: &Path) -> bool {
    path.is_file()
}

pub(crate) fn is_dir(path: &Path) -> bool {
    path.is_dir()
}

/// What a folder holds, in any order.
pub(crate) fn list(folder: &Path) -> io::Result<Vec<PathBuf>> {
    fs::read_dir(folder)?.map(|item| Ok(item?.path())).collect()
}
