//! A page's files, which `src/web/files.js` holds by their whole paths. A folder is there if a
//! file is in it.
//!
//! Those under [`STORED`] are in the browser's storage. Those under [`VISITING`] were opened or saved
//! since the page was, and to write one is to hand it to the user. One of those may be *kept*: it
//! then has a copy in storage too.
//!
//! A change is seen at once by this page, but is only an *errand* for the browser, which may yet
//! refuse it. [`slices::send_errands`](super::slices::send_errands) tells how that ends.

use std::collections::BTreeSet;
use std::io::{self, Cursor};
use std::path::{Path, PathBuf};

use super::page;

pub(crate) const STORED: &str = "/browser";
pub(crate) const VISITING: &str = "/files";

/// Whether `write` replaces a file all at once or not at all.
pub(crate) const WRITES_ATOMICALLY: bool = true;

fn ask(name: &str, path: &Path, body: &[u8]) -> io::Result<Vec<u8>> {
    page::ask_with(name, &path.to_string_lossy(), body)
}

pub(crate) fn read(path: impl AsRef<Path>) -> io::Result<Vec<u8>> {
    length(path.as_ref())?;
    ask("read", path.as_ref(), &[])
}

pub(crate) fn open(path: &Path) -> io::Result<Cursor<Vec<u8>>> {
    read(path).map(Cursor::new)
}

pub(crate) fn length(path: &Path) -> io::Result<u64> {
    let length: Option<u64> = page::ask("length", &path.to_string_lossy())?;
    length.ok_or_else(|| io::Error::new(io::ErrorKind::NotFound, "it is no longer in this browser"))
}

pub(crate) fn write(path: impl AsRef<Path>, bytes: Vec<u8>) -> io::Result<()> {
    ask("write", path.as_ref(), &bytes).map(drop)
}

/// Whether the browser has a dialog for where to save. Without one, files are downloaded.
pub(crate) fn chooses_destinations() -> bool {
    page::ask("chooses destinations", "").unwrap_or(false)
}

/// Gives a file, or all in a folder, a copy in storage.
pub(crate) fn keep(path: &Path) {
    page::tell("keep", &path.to_string_lossy());
}

/// Undoes `keep`.
pub(crate) fn forget(path: &Path) {
    page::tell("forget", &path.to_string_lossy());
}

/// Only from storage.
pub(crate) fn remove_file(path: impl AsRef<Path>) -> io::Result<()> {
    ask("remove", path.as_ref(), &[]).map(drop)
}

/// Only within storage.
pub(crate) fn rename(from: impl AsRef<Path>, to: impl AsRef<Path>) -> io::Result<()> {
    let to = to.as_ref().to_string_lossy();
    ask("rename", from.as_ref(), to.as_bytes()).map(drop)
}

pub(crate) fn create_dir_all(_: impl AsRef<Path>) -> io::Result<()> {
    Ok(())
}

pub(crate) fn is_file(path: &Path) -> bool {
    length(path).is_ok()
}

pub(crate) fn is_dir(path: &Path) -> bool {
    !is_file(path) && !files_at(path).is_empty()
}

/// What a folder holds, in any order.
pub(crate) fn list(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let child = |file: PathBuf| Some(folder.join(file.strip_prefix(folder).ok()?.iter().next()?));
    let children: BTreeSet<_> = files_at(folder).into_iter().filter_map(child).collect();
    Ok(children.into_iter().collect())
}

/// The file of this path, or those at any depth in its folder.
fn files_at(path: &Path) -> Vec<PathBuf> {
    page::ask("list", &path.to_string_lossy()).unwrap_or_default()
}
