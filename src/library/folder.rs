//! Reads a folder of pattern files as one library.

use std::path::{Path, PathBuf};
use std::{fs, io};

use super::collection::Origin;
use super::collector::Collector;
use super::drain::drain;
use super::read::{read_file, without_extension};
use super::remark::Remark;
use super::{Entry, Library, LibraryError, ReadOptions};
use crate::format::{Format, inner_extension};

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
        // A link to a folder could lead in a circle.
        if path.is_dir() && !path.is_symlink() {
            match paths_in(&path) {
                Ok(paths) => pending.extend(paths),
                Err(error) => skip(library, place, error),
            }
            continue;
        }
        match read_if_patterns(&path, options) {
            Ok(Some(file)) => add_file(library, file, place),
            Ok(None) => {}
            Err(error) if error.is_of_budget() => return Err(error),
            Err(error) => skip(library, place, error),
        }
    }
    Ok(collector.library)
}

/// What the file holds, unless it is not meant to hold patterns.
fn read_if_patterns(path: &Path, options: &ReadOptions) -> Result<Option<Library>, LibraryError> {
    let may_be_notes = matches!(inner_extension(path).as_deref(), None | Some("txt"));
    if !(path.is_file() && (may_be_notes || has_pattern_extension(path))) {
        return Ok(None);
    }
    match read_file(path, options) {
        Err(error) if may_be_notes && !error.is_of_budget() => Ok(None),
        outcome => outcome.map(Some),
    }
}

fn add_file(library: &mut Library, file: Library, place: &Path) {
    if file.origin != Origin::Own && file.entries.is_empty() && file.skipped.is_empty() {
        skip(library, place, "it holds no pattern");
    }
    let folder = place.parent().unwrap_or(Path::new(""));
    let category = folder.to_string_lossy().replace('\\', "/");
    for entry in drain(file.entries) {
        let mut entry = plainly_named(entry);
        if entry.category().is_none() && !category.is_empty() {
            entry = entry.with_category(&category);
        }
        library.entries.push(entry);
    }
    for remark in file.skipped.remarks {
        let place = Some(place.display().to_string());
        library.skipped.add(|| Remark { place, ..remark });
    }
    library.skipped.unlisted += file.skipped.unlisted;
    library.has_bare_pairs |= file.has_bare_pairs;
}

fn skip(library: &mut Library, place: &Path, cause: impl ToString) {
    let remark = || Remark::about(None, place.display().to_string(), cause.to_string());
    library.skipped.add(remark);
}

/// The entry with the name that it goes by written into it. Many files give their own file name
/// as the pattern's.
fn plainly_named(entry: Entry) -> Entry {
    let mut name = entry.name();
    if has_pattern_extension(Path::new(name)) {
        name = without_extension(name);
    }
    if entry.pattern().info().name.as_deref() == Some(name) {
        return entry;
    }
    let name = name.to_owned();
    entry.with_name(name)
}

fn has_pattern_extension(path: &Path) -> bool {
    Format::from_path(path).is_some()
        || matches!(
            inner_extension(path).as_deref(),
            Some("json" | "jsonl" | "mcl")
        )
}

/// What a folder holds that is not hidden, from last to first.
fn paths_in(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for item in fs::read_dir(folder)? {
        let item = item?;
        if !item.file_name().as_encoded_bytes().starts_with(b".") {
            paths.push(item.path());
        }
    }
    paths.sort_by(|a, b| b.cmp(a));
    Ok(paths)
}
