//! Puts the files of a folder or an archive together as one library.
//!
//! A file is judged by what it holds, whatever its extension. Each one gives entries or is noted as
//! unread, so none is passed over in silence.

use std::io::Read;
use std::path::Path;

use super::collection::Origin;
use super::drain::drain;
use super::read::{name_the_nameless, without_extension};
use super::remark::Remark;
use super::{Entry, Library, LibraryError};
use crate::format::{self, Format, FormatError, inner_extension};
use crate::grid::Budget;

const NO_PATTERN: &str = "it holds no pattern";

/// How much of a file shows whether it is text.
const START_BYTES: u64 = 1024;

pub(super) fn is_archive(bytes: &[u8]) -> bool {
    matches!(bytes, [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..])
}

/// Enough of a file for [`is_something_else`].
pub(super) fn start_of(file: impl Read) -> Result<Vec<u8>, FormatError> {
    let mut start = Vec::new();
    file.take(START_BYTES).read_to_end(&mut start)?;
    Ok(start)
}

/// Whether a file is plainly a picture, a film or the like, which need not be read to its end.
pub(super) fn is_something_else(path: &Path, start: &[u8], budget: &Budget) -> bool {
    let is_binary = || format::unpack(start, budget).is_ok_and(|file| file.text().contains(&0));
    !promises_patterns(path) && !is_archive(start) && is_binary()
}

/// Names the entries that have no name after their file, by which they can also be found.
pub(super) fn name_after(mut file: Library, path: &Path) -> Library {
    let file_name = path.file_name().unwrap_or_default().to_string_lossy();
    name_the_nameless(&mut file.entries, without_extension(&file_name));
    if let [only] = &mut file.entries[..] {
        only.file_name.get_or_insert_with(|| file_name.into());
    }
    file
}

/// Adds what was read from the file at `place`, or notes why nothing was. Only the budget can make
/// it fail.
pub(super) fn add_outcome(
    library: &mut Library,
    file: Result<Library, LibraryError>,
    place: &Path,
) -> Result<(), LibraryError> {
    match file {
        Ok(file) if holds_nothing(&file, place) => skip_as_no_pattern(library, place),
        Ok(file) => add_file(library, file, place),
        Err(error) if error.is_of_budget() => return Err(error),
        Err(LibraryError::Format(FormatError::Unrecognised { .. }))
            if !promises_patterns(place) =>
        {
            skip_as_no_pattern(library, place);
        }
        Err(error) => skip(library, place, error),
    }
    Ok(())
}

/// Whether a file that could be read has neither a pattern nor anything that was meant as one.
fn holds_nothing(file: &Library, place: &Path) -> bool {
    if file.origin == Origin::Own {
        return false;
    }
    if promises_patterns(place) {
        return file.entries.is_empty() && file.skipped.is_empty() && file.unread.is_empty();
    }
    // A stray number reads as RLE without cells, and a document may be an archive of its parts.
    let mut patterns = file.entries.iter().map(Entry::pattern);
    file.skipped.is_empty() && patterns.all(|pattern| pattern.map().is_empty())
}

fn add_file(library: &mut Library, file: Library, place: &Path) {
    let folder = place.parent().unwrap_or(Path::new(""));
    let category = folder.to_string_lossy().replace('\\', "/");
    let file_name = place.file_name().unwrap_or_default().to_string_lossy();
    for entry in drain(file.entries) {
        let mut entry = plainly_named(entry);
        if entry.category().is_none() && !category.is_empty() {
            entry = entry.with_category(&category);
        }
        entry.file_name.get_or_insert_with(|| file_name.to_string());
        library.entries.push(entry);
    }
    for remark in file.skipped.remarks {
        let place = Some(place.display().to_string());
        library.skipped.add(|| Remark { place, ..remark });
    }
    for remark in file.unread.remarks {
        let inner_place = format!("{}/{}", place.display(), remark.subject);
        skip(library, Path::new(&inner_place), remark.cause);
    }
    library.skipped.unlisted += file.skipped.unlisted;
    library.unread.unlisted += file.unread.unlisted;
    library.has_bare_pairs |= file.has_bare_pairs;
}

/// Notes that the file at `place` was not read.
pub(super) fn skip(library: &mut Library, place: &Path, cause: impl ToString) {
    let remark = || Remark::about(None, place.display().to_string(), cause.to_string());
    library.unread.add(remark);
}

pub(super) fn skip_as_no_pattern(library: &mut Library, place: &Path) {
    skip(library, place, NO_PATTERN);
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

/// Whether a file of this name is surely meant for us, so that what is wrong with it is of interest.
fn promises_patterns(path: &Path) -> bool {
    has_pattern_extension(path) || inner_extension(path).as_deref() == Some("zip")
}

fn has_pattern_extension(path: &Path) -> bool {
    Format::from_path(path).is_some()
        || matches!(
            inner_extension(path).as_deref(),
            Some("json" | "jsonl" | "mcl")
        )
}
