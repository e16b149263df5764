//! Reads a folder of pattern files as one library.

use std::io;
use std::path::{Path, PathBuf};

use super::archive::read_file;
use super::collection::Origin;
use super::collector::Collector;
use super::gather::{add_outcome, is_something_else, skip, skip_as_no_pattern, start_of};
use super::{Library, LibraryError, ReadOptions};
use crate::sys::disk;

/// The patterns of every file, in the order of their paths. A subfolder is a category.
pub(super) fn read_folder(root: &Path, options: &ReadOptions) -> Result<Library, LibraryError> {
    let excluded = options
        .excluded_file
        .as_ref()
        .and_then(|path| path.canonicalize().ok());
    let mut collector = Collector::new(Origin::Gathered, &options.budget);
    collector.library.name = root.file_name().map(|name| name.to_string_lossy().into());
    // A stack, with the next path on top.
    let mut pending = paths_in(root)?;
    while let Some(path) = pending.pop() {
        collector.make_room()?;
        if excluded.is_some() && path.canonicalize().ok() == excluded {
            continue;
        }
        let place = path.strip_prefix(root).unwrap_or(&path);
        let library = &mut collector.library;
        if disk::is_file(&path) {
            add_file(library, &path, place, options)?;
        } else if !disk::is_dir(&path) {
            skip(library, place, "it is a broken link, or no ordinary file");
        } else if path.is_symlink() {
            // It could lead in a circle.
            skip(library, place, "a link to a folder is not followed");
        } else {
            match paths_in(&path) {
                Ok(paths) => pending.extend(paths),
                Err(error) => skip(library, place, error),
            }
        }
    }
    Ok(collector.library)
}

fn add_file(
    library: &mut Library,
    path: &Path,
    place: &Path,
    options: &ReadOptions,
) -> Result<(), LibraryError> {
    let start = || start_of(disk::open(path)?);
    if start().is_ok_and(|start| is_something_else(place, &start, &options.budget)) {
        skip_as_no_pattern(library, place);
        return Ok(());
    }
    add_outcome(library, read_file(path, options), place)
}

/// What a folder holds that is not hidden, from last to first.
fn paths_in(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = disk::list(folder)?;
    let is_hidden = |name: &std::ffi::OsStr| name.as_encoded_bytes().starts_with(b".");
    paths.retain(|path| !path.file_name().is_some_and(is_hidden));
    paths.sort_by(|a, b| b.cmp(a));
    Ok(paths)
}
