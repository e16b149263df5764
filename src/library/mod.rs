//! Collections of named patterns: JSON libraries, folders of files, and the built-in presets.
//!
//! Our own JSON format is read strictly and written back without loss. JSON that other programs
//! wrote is imported by its shape. Any pattern file is a library of one.
//!
//! ```
//! use sparselife::library::Library;
//!
//! let gun = Library::presets().require("gosper-glider-gun")?;
//! assert_eq!(gun.pattern().cells().population(), 36);
//!
//! let theirs = Library::from_bytes(br#"{"blinker": [[0, 0], [1, 0], [2, 0]], "tub": ".O.\nO.O\n.O."}"#)?;
//! let names: Vec<_> = theirs.entries().iter().map(|entry| entry.name()).collect();
//! assert_eq!(names, ["blinker", "tub"]);
//! # Ok::<(), sparselife::library::LibraryError>(())
//! ```

mod build;
mod entry;
mod error;
mod folder;
mod import;
mod json;
mod native;
mod open;
mod presets;
mod room;
mod save;
mod search;
mod write;

pub use entry::Entry;
pub use error::{LibraryError, Warning};
pub use save::{check_destination, is_library_path};

use error::Remark;

/// Members of a JSON object that mean nothing to us: each key, and its value as it was written.
type UnknownKeys = Vec<(String, String)>;

/// Patterns in order, each under a name of its own.
#[derive(Clone, Debug, Default)]
pub struct Library {
    name: Option<String>,
    entries: Vec<Entry>,
    unknown: UnknownKeys,
    skipped: Vec<Remark>,
    warnings: Vec<Warning>,
    /// Whether it was read from anything but our own JSON format.
    is_foreign: bool,
}

impl Library {
    /// A library without patterns.
    pub fn new() -> Self {
        Self::default()
    }

    /// The title that the library gives itself.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// The patterns, in the order of the file.
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// What was skipped or guessed in reading it, summarised if that is a lot.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// Adds an entry at the end, or puts it in the place of the one with exactly the same name and
    /// returns that.
    pub fn insert(&mut self, entry: Entry) -> Option<Entry> {
        match (self.entries.iter()).position(|old| old.name() == entry.name()) {
            Some(place) => Some(std::mem::replace(&mut self.entries[place], entry)),
            None => {
                self.entries.push(entry);
                None
            }
        }
    }
}
