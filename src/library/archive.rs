//! Reads a zip archive as a folder is read, without unpacking it to disk.

use std::io::{Cursor, Read};
use std::ops::Deref;
use std::path::{Component, Path, PathBuf};

use zip::ZipReadOptions;
use zip::read::{Config, ZipFileEntry};
use zip::result::ZipError;
// `ZipArchive` files its members by name, and so loses one of two that share a name.
use zip::unstable::read::ZipIterable;

use super::collection::Origin;
use super::collector::Collector;
use super::gather::{
    add_outcome, is_archive, is_something_else, name_after, skip, skip_as_no_pattern, start_of,
};
use super::read::read_bytes;
use super::{Library, LibraryError, ReadOptions};
use crate::format::{self, FormatError, INPUT_LIMIT};
use crate::grid::{Budget, Reservation};

/// How many archives may lie within one another. An archive can be made to hold itself.
const MOST_LEVELS: usize = 4;

/// Reads an archive or any other file. Entries without a name are named after the file.
pub(super) fn read_file(path: &Path, options: &ReadOptions) -> Result<Library, LibraryError> {
    let bytes = format::FileBytes::read(path, &options.budget)?;
    let library = read_input(bytes, &options.for_file(path))?;
    Ok(name_after(library, path))
}

/// Reads the bytes of an archive or of any other file.
pub(super) fn read_input(
    bytes: impl Deref<Target = [u8]>,
    options: &ReadOptions,
) -> Result<Library, LibraryError> {
    if !is_archive(&bytes) {
        return read_bytes(bytes, options);
    }
    let room = INPUT_LIMIT;
    Unpacker { room, options }.read_archive(&bytes, 1)
}

/// A file in an archive.
struct Member {
    path: PathBuf,
    header: ZipFileEntry<'static>,
}

/// Reads an archive and those within it. All their files together keep to the limit on input.
struct Unpacker<'a> {
    /// What may still be unpacked.
    room: usize,
    options: &'a ReadOptions,
}

impl Unpacker<'_> {
    fn read_archive(&mut self, bytes: &[u8], level: usize) -> Result<Library, LibraryError> {
        let budget = &self.options.budget;
        let (members, _memory) = members_of(bytes, budget)?;
        let top = common_folder(&members);
        let mut collector = Collector::new(Origin::Gathered, budget);
        for Member { path, header } in members {
            collector.make_room()?;
            let place = path.strip_prefix(&top).unwrap_or(&path);
            let library = &mut collector.library;
            match header.with_reader(&mut Cursor::new(bytes), ZipReadOptions::new()) {
                Ok(file) => self.add_member(library, file, place, level)?,
                Err(cause) => skip(library, place, cause),
            }
        }
        Ok(collector.library)
    }

    fn add_member(
        &mut self,
        library: &mut Library,
        file: impl Read,
        place: &Path,
        level: usize,
    ) -> Result<(), LibraryError> {
        let outcome = match self.unpacked(file, place) {
            Ok(None) => {
                skip_as_no_pattern(library, place);
                return Ok(());
            }
            Ok(Some(bytes)) if !is_archive(&bytes) => {
                read_bytes(bytes, &self.options.for_file(place))
            }
            Ok(Some(bytes)) if level < MOST_LEVELS => self.read_archive(&bytes, level + 1),
            Ok(Some(_)) => {
                let cause = format!("archives are read only {MOST_LEVELS} levels deep");
                skip(library, place, cause);
                return Ok(());
            }
            Err(error) => Err(error.into()),
        };
        match outcome {
            Err(error @ LibraryError::Format(FormatError::InputTooLarge)) => Err(error),
            file => add_outcome(library, file.map(|file| name_after(file, place)), place),
        }
    }

    /// The bytes of a file, which may itself be gzipped, unless it is plainly no pattern.
    fn unpacked(&mut self, file: impl Read, place: &Path) -> Result<Option<Vec<u8>>, FormatError> {
        let budget = &self.options.budget;
        let mut file = file.take(self.room as u64 + 1);
        let bytes = start_of(&mut file).and_then(|start| {
            if is_something_else(place, &start, budget) {
                return Ok(None);
            }
            format::read_limited(start.chain(&mut file), budget).map(Some)
        });
        // What turns out to be damaged has been unpacked all the same.
        self.take_room(self.room + 1 - file.limit() as usize)?;
        let Some(bytes) = bytes? else {
            return Ok(None);
        };
        let length = match format::unpack(&bytes, budget) {
            Ok(file) => file.text().len(),
            Err(error @ (FormatError::InputTooLarge | FormatError::Cancelled)) => {
                return Err(error);
            }
            Err(_) => 0,
        };
        self.take_room(length.saturating_sub(bytes.len()))?;
        Ok(Some(bytes))
    }

    fn take_room(&mut self, bytes: usize) -> Result<(), FormatError> {
        self.room = (self.room.checked_sub(bytes)).ok_or(FormatError::InputTooLarge)?;
        Ok(())
    }
}

/// The files that are not hidden, in the order of their paths, and the memory of that list.
fn members_of(bytes: &[u8], budget: &Budget) -> Result<(Vec<Member>, Reservation), LibraryError> {
    let damaged = |error: ZipError| LibraryError::NoPatterns {
        cause: format!("the zip archive is damaged or cut short ({error})"),
    };
    let archive = ZipIterable::try_new(Cursor::new(bytes), Config::default());
    let (mut members, mut memory) = (Vec::new(), budget.reserve_nothing());
    for header in archive.map_err(damaged)?.files().map_err(damaged)? {
        budget.yield_point()?;
        let header = header.map_err(damaged)?;
        // Some programs on Windows write their own separator.
        let name = header.name().map_err(damaged)?.replace('\\', "/");
        let path = PathBuf::from(&name);
        if !name.ends_with('/') && !is_hidden(&path) {
            memory.grow(size_of::<Member>() + 2 * name.len())?;
            members.push(Member { path, header });
        }
    }
    members.sort_by(|a, b| a.path.cmp(&b.path));
    Ok((members, memory))
}

/// macOS adds a folder of its own to the archives that it makes.
fn is_hidden(path: &Path) -> bool {
    path.components().any(|part| match part {
        Component::Normal(name) => name == "__MACOSX" || name.as_encoded_bytes().starts_with(b"."),
        _ => false,
    })
}

/// The folder that holds all the files, which is no category.
fn common_folder(members: &[Member]) -> PathBuf {
    let first = members.iter().take(1);
    let mut folders = first.flat_map(|first| first.path.ancestors().skip(1));
    let holds_all = |folder: &&Path| members.iter().all(|one| one.path.starts_with(folder));
    folders
        .find(holds_all)
        .map(Path::to_owned)
        .unwrap_or_default()
}
