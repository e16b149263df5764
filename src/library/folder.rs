//! Reads a folder of pattern files as one library.

use std::path::{Path, PathBuf};
use std::{fs, io};

use super::error::Remark;
use super::open::without_extension;
use super::room::Room;
use super::{Entry, Library, LibraryError};
use crate::format::{Format, inner_extension};

impl Library {
    /// The patterns of every file but `except`, in the order of their paths. A subfolder is a
    /// category.
    pub(super) fn read_folder(root: &Path, except: Option<&Path>) -> Result<Self, LibraryError> {
        let except = except.and_then(|path| path.canonicalize().ok());
        let mut library = Self {
            name: root.file_name().map(|name| name.to_string_lossy().into()),
            is_foreign: true,
            ..Self::new()
        };
        let mut room = Room::new();
        // A stack, with the next path on top.
        let mut pending = paths_in(root)?;
        while let Some(path) = pending.pop() {
            if except.is_some() && path.canonicalize().ok() == except {
                continue;
            }
            let place = path.strip_prefix(root).unwrap_or(&path);
            let known = library.entries.len();
            // A link to a folder could lead in a circle.
            let outcome = if path.is_dir() && !path.is_symlink() {
                paths_in(&path)
                    .map(|paths| pending.extend(paths))
                    .map_err(Into::into)
            } else {
                library.add_file(&path, place)
            };
            if let Err(error) = outcome {
                let place = place.display().to_string();
                library
                    .skipped
                    .push(Remark::about(None, place, error.to_string()));
            }
            (library.entries[known..].iter()).try_for_each(|entry| room.take(entry))?;
        }
        Ok(library)
    }

    fn add_file(&mut self, path: &Path, place: &Path) -> Result<(), LibraryError> {
        if !path.is_file() {
            return Ok(());
        }
        let file = match inner_extension(path).as_deref() {
            _ if has_pattern_extension(path) => Self::read_file(path)?,
            // These are as likely to be notes as patterns.
            None | Some("txt") => Self::read_file(path).unwrap_or_default(),
            Some(_) => return Ok(()),
        };
        let category = place
            .parent()
            .map(|folder| folder.to_string_lossy().replace('\\', "/"));
        let category = category.filter(|category| !category.is_empty());
        let place = place.display();
        if file.is_foreign && file.entries.is_empty() && file.skipped.is_empty() {
            let cause = "it holds no pattern".into();
            self.skipped
                .push(Remark::about(None, place.to_string(), cause));
        }
        self.entries.extend(file.entries.into_iter().map(|entry| {
            let entry = plainly_named(entry);
            match &category {
                Some(category) if entry.category().is_none() => entry.with_category(category),
                _ => entry,
            }
        }));
        self.skipped
            .extend(file.skipped.into_iter().map(|remark| Remark {
                place: Some(place.to_string()),
                ..remark
            }));
        Ok(())
    }
}

/// The entry with the name that it goes by written into it. Many files give their own file name
/// as the pattern's.
fn plainly_named(entry: Entry) -> Entry {
    let name = match has_pattern_extension(Path::new(entry.name())) {
        true => without_extension(entry.name()).to_owned(),
        false => entry.name().to_owned(),
    };
    match entry.pattern().info().name.as_ref() == Some(&name) {
        true => entry,
        false => entry.with_name(name),
    }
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
