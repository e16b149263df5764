//! Saves patterns and libraries, without destroying a library that is already there.
//!
//! Every writer of JSON takes the [`FileLock`] before it looks at the old file, and keeps it until the
//! new one is in place.

use std::path::Path;

use super::collection::{Origin, check_at_most_one};
use super::drain::drain;
use super::json::{Document, Json};
use super::read::{json_in, read_json};
use super::write::json_of;
use super::{Entry, Library, LibraryError, ReadOptions, Warning, native};
use crate::format::{self, FileLock, Format};
use crate::grid::Budget;
use crate::rule::{Rule, States};
use crate::sys::disk;

/// Whether the file's name ends in `.json` or `.json.gz`.
pub fn is_library_path(path: impl AsRef<Path>) -> bool {
    format::inner_extension(path.as_ref()).is_some_and(|extension| extension == "json")
}

/// Fails if [`Entry::save`] would refuse this path: its extension names no format, or it holds
/// JSON of another program or a library of several patterns.
pub fn check_destination(path: impl AsRef<Path>) -> Result<(), LibraryError> {
    let path = path.as_ref();
    if is_library_path(path) {
        return check_holds_at_most_one(path, &Budget::default());
    }
    match Format::from_path(path) {
        Some(_) => Ok(()),
        None => Err(LibraryError::UnknownExtension),
    }
}

fn check_holds_at_most_one(path: &Path, budget: &Budget) -> Result<(), LibraryError> {
    check_at_most_one(count_entries(path, budget)?)
}

impl Entry {
    /// Saves the pattern alone, in the format that the extension names: `.rle`, `.cells`, `.lif`,
    /// `.mc` or `.json`, each with or without `.gz`. It tells what the format could not hold.
    ///
    /// The old file is replaced at once or not at all; see also [`check_destination`].
    pub fn save(&self, path: impl AsRef<Path>) -> Result<Vec<Warning>, LibraryError> {
        self.save_with(path, &Budget::default())
    }

    /// As [`save`](Self::save). If the budget is cancelled, the old file stays as it is.
    pub fn save_with(
        &self,
        path: impl AsRef<Path>,
        budget: &Budget,
    ) -> Result<Vec<Warning>, LibraryError> {
        let path = path.as_ref();
        if is_library_path(path) {
            let mut library = Library::new();
            library.insert(self.clone());
            let lock = FileLock::take(path, budget)?;
            check_holds_at_most_one(path, budget)?;
            library.write_file(path, lock, budget)?;
            return Ok(Vec::new());
        }
        let format = Format::from_path(path).ok_or(LibraryError::UnknownExtension)?;
        let warnings = format::save_packed(path, |out| {
            format::write_with(self.pattern(), format, out, budget)
        })?;
        Ok(warnings.into_iter().map(Warning::from).collect())
    }

    /// Short phrases, such as "the rule", for what a file of this name could not hold of the
    /// pattern. Nothing is written.
    #[cfg_attr(not(feature = "viewer"), allow(dead_code))]
    pub(crate) fn lost_in(&self, path: impl AsRef<Path>) -> Vec<String> {
        let mut lost = Vec::new();
        let Some(format) = Format::from_path(path) else {
            return lost;
        };
        let pattern = self.pattern();
        if !format.holds_rule() && (pattern.rule(), pattern.states()) != (Rule::LIFE, States::Two) {
            lost.push("the rule".into());
        }
        if !format.holds_rule() && pattern.topology().is_bounded() {
            lost.push("the grid".into());
        }
        if !format.holds_states() && !pattern.map().is_plain() {
            lost.push(match pattern.states() {
                States::Many(_) => "the states".into(),
                _ => "the envelope, marks and walls".into(),
            });
        }
        if !format.holds_generation() && pattern.generation() > 0 {
            lost.push("the generation".into());
        }
        lost
    }
}

impl Library {
    /// Reads the library at `path`, lets `change` change it, and saves it. If there is no file yet,
    /// the library is empty. A file that is not in our own format is refused.
    ///
    /// Writers take turns, within a process and between processes, so none loses what another adds.
    /// `change` must therefore not save a library itself. If it fails, or the budget is cancelled,
    /// the file stays as it is.
    ///
    /// ```
    /// use sparselife::Budget;
    /// use sparselife::library::{Library, LibraryError};
    ///
    /// # let folder = tempfile::tempdir()?;
    /// # let path = folder.path().join("mine.json");
    /// let acorn = Library::presets().require("acorn")?.clone();
    /// Library::edit(&path, &Budget::default(), |mine| {
    ///     Ok::<_, LibraryError>(mine.insert(acorn))
    /// })?;
    /// assert_eq!(Library::open(&path)?.entries()[0].name(), "Acorn");
    /// # Ok::<(), LibraryError>(())
    /// ```
    pub fn edit<T, E: From<LibraryError>>(
        path: impl AsRef<Path>,
        budget: &Budget,
        change: impl FnOnce(&mut Self) -> Result<T, E>,
    ) -> Result<T, E> {
        let path = path.as_ref();
        let lock = FileLock::take(path, budget).map_err(LibraryError::from)?;
        let mut library = library_to_edit(path, budget)?;
        let value = change(&mut library)?;
        library.write_file(path, lock, budget)?;
        Ok(value)
    }

    /// [Inserts](Self::insert) all the entries into the library at `path`, in one
    /// [`edit`](Self::edit), and gives the number that it then holds. `on_replace` is shown each
    /// entry that loses its place. The two libraries keep to the budget together.
    pub fn add_to(
        self,
        path: impl AsRef<Path>,
        budget: &Budget,
        mut on_replace: impl FnMut(&Entry),
    ) -> Result<usize, LibraryError> {
        let mut bytes = 0;
        for entry in &self.entries {
            budget.yield_point()?;
            bytes += entry.memory_use();
        }
        let _held = budget.reserve_anyway(bytes);
        Self::edit(path, budget, |library| {
            for entry in drain(self.entries) {
                budget.yield_point()?;
                if let Some(old) = library.insert(entry) {
                    on_replace(&old);
                }
            }
            Ok(library.entries.len())
        })
    }

    /// Opens a library as [`edit`](Self::edit) does, to [`save`](Self::save) it later. What others
    /// add to the file in between is lost then, so prefer `edit`.
    pub fn open_to_edit(path: impl AsRef<Path>) -> Result<Self, LibraryError> {
        library_to_edit(path.as_ref(), &Budget::default())
    }

    /// Saves the library in our own JSON format, gzipped if the name ends in `.gz`.
    ///
    /// The old file is replaced at once or not at all, and never if it holds JSON that another
    /// program or a later version wrote, or that is damaged.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), LibraryError> {
        self.save_with(path, &Budget::default())
    }

    /// As [`save`](Self::save). If the budget is cancelled, the old file stays as it is.
    pub fn save_with(&self, path: impl AsRef<Path>, budget: &Budget) -> Result<(), LibraryError> {
        let path = path.as_ref();
        let lock = FileLock::take(path, budget)?;
        count_entries(path, budget)?;
        self.write_file(path, lock, budget)
    }

    fn write_file(
        &self,
        path: &Path,
        _lock: FileLock,
        budget: &Budget,
    ) -> Result<(), LibraryError> {
        // Packing a piece takes a few hundredths of a second.
        const PIECE_BYTES: usize = 1 << 18;
        let json = json_of(self, budget)?;
        format::save_packed(path, |out| {
            for piece in json.as_bytes().chunks(PIECE_BYTES) {
                budget.yield_point()?;
                out.write_all(piece)?;
            }
            Ok(())
        })
    }
}

fn library_to_edit(path: &Path, budget: &Budget) -> Result<Library, LibraryError> {
    match read_old_json(path, budget, own_library)? {
        Some(library) => Ok(library),
        None if disk::length(path).is_ok_and(|length| length > 0) => {
            let cause = "it is not a JSON library".into();
            Err(LibraryError::WouldOverwrite { cause })
        }
        None => Ok(Library::new()),
    }
}

/// How many entries a save at `path` would replace. It fails if the file must not be replaced.
fn count_entries(path: &Path, budget: &Budget) -> Result<usize, LibraryError> {
    let count = read_old_json(path, budget, |document| {
        let root = Json::root(document);
        if native::is_declared(root) {
            return native::count_declared(document, root);
        }
        Ok(own_library(document)?.entries.len())
    })?;
    Ok(count.unwrap_or(0))
}

fn own_library(document: &Document) -> Result<Library, LibraryError> {
    let library = read_json(document, &ReadOptions::new().with_budget(document.budget()))?;
    if library.origin != Origin::Own {
        let cause = "it holds JSON in another program's format; use another name".into();
        return Err(LibraryError::WouldOverwrite { cause });
    }
    Ok(library)
}

/// What `read` makes of the JSON at `path`, or `None` if none is there. A fault in the JSON
/// becomes a refusal to overwrite it.
fn read_old_json<T>(
    path: &Path,
    budget: &Budget,
    read: impl FnOnce(&Document) -> Result<T, LibraryError>,
) -> Result<Option<T>, LibraryError> {
    if !disk::is_file(path) {
        return Ok(None);
    }
    let bytes = format::FileBytes::read(path, budget)?;
    let file = format::unpack(&bytes, budget)?;
    let Some(json) = json_in(file.text()) else {
        return Ok(None);
    };
    if let Some(warning) = file.warning() {
        let cause = format!("its {warning}");
        return Err(LibraryError::WouldOverwrite { cause });
    }
    let outcome = Document::new(format::decode(json), budget).and_then(|document| read(&document));
    // A cancelled document seems to end early, so neither its entries nor its faults are real.
    budget.yield_point()?;
    match outcome {
        Ok(value) => Ok(Some(value)),
        Err(refusal @ LibraryError::WouldOverwrite { .. }) => Err(refusal),
        Err(error) if error.is_of_budget() => Err(error),
        Err(error) => {
            let cause = format!("it holds JSON that cannot be read ({error})");
            Err(LibraryError::WouldOverwrite { cause })
        }
    }
}
