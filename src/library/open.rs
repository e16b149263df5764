//! Opens a library from a file, a folder or bytes, and makes it ready for use.

use std::io::Read;
use std::path::Path;

use super::archive::{read_file, read_input};
use super::collection::Origin;
use super::folder::read_folder;
use super::read::name_the_nameless;
use super::remark::{Remark, summarise_warnings};
use super::spelling::path_on_disk;
use super::{Library, LibraryError, ReadOptions, Warning};
use crate::format;
use crate::grid::{Budget, HashMap, HashSet, StepError};
use crate::sys::disk;

impl Library {
    /// Reads a JSON library of any shape, a list of apgcodes, a lexicon, a pattern file, or all of
    /// those in a zip archive or in a folder and its subfolders.
    /// Entries without a name are named after their file.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, LibraryError> {
        Self::open_with(path, &ReadOptions::new())
    }

    /// As [`open`](Self::open), with a budget or an order of axes.
    pub fn open_with(path: impl AsRef<Path>, options: &ReadOptions) -> Result<Self, LibraryError> {
        let path = &path_on_disk(path);
        let library = if disk::is_dir(path) {
            read_folder(path, options)?
        } else {
            read_file(path, options)?
        };
        library.completed(&options.budget)
    }

    /// Reads JSON of any shape, or a pattern file as a library of one. Either may be gzipped.
    /// Several RLE patterns in a row are an entry each, and so are the files of a zip archive.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, LibraryError> {
        Self::from_bytes_with(bytes, &ReadOptions::new())
    }

    /// As [`from_bytes`](Self::from_bytes), with a budget or an order of axes.
    pub fn from_bytes_with(bytes: &[u8], options: &ReadOptions) -> Result<Self, LibraryError> {
        read_input(bytes, options)?.completed(&options.budget)
    }

    /// As [`from_bytes`](Self::from_bytes), reading no more than [`format::INPUT_LIMIT`].
    pub fn from_reader(source: impl Read) -> Result<Self, LibraryError> {
        Self::from_reader_with(source, &ReadOptions::new())
    }

    /// As [`from_reader`](Self::from_reader), with a budget or an order of axes.
    pub fn from_reader_with(
        source: impl Read,
        options: &ReadOptions,
    ) -> Result<Self, LibraryError> {
        let bytes = format::read_limited(source, &options.budget)?;
        read_input(bytes, options)?.completed(&options.budget)
    }

    /// Gives every entry a name of its own and gathers the warnings; fails if there is nothing
    /// where there should have been something.
    fn completed(mut self, budget: &Budget) -> Result<Self, LibraryError> {
        if self.entries.len() > 1 {
            name_the_nameless(&mut self.entries, "Pattern");
            self.number_namesakes(budget)?;
        }
        self.warnings = self.unread.warnings_of_files();
        self.warnings_of_files = self.warnings.len();
        self.warnings.extend(self.skipped.warnings_of_entries());
        match &self.entries[..] {
            [] if self.origin != Origin::Own => return Err(self.no_patterns()),
            [only] => self.warnings.extend_from_slice(only.warnings()),
            entries => {
                let mut remarks = Vec::new();
                for entry in entries {
                    let remark = |warning: &Warning| {
                        Remark::about(None, entry.name().into(), warning.to_string())
                    };
                    remarks.extend(entry.warnings().iter().map(remark));
                }
                self.warnings.extend(summarise_warnings(remarks));
            }
        }
        Ok(self)
    }

    fn no_patterns(&self) -> LibraryError {
        let causes: Vec<_> = self.warnings.iter().map(ToString::to_string).collect();
        let cause = if causes.is_empty() {
            "nothing here looks like cells, a picture or RLE".into()
        } else {
            causes.join("; ")
        };
        LibraryError::NoPatterns { cause }
    }

    /// The second "Glider" becomes "Glider (2)".
    fn number_namesakes(&mut self, budget: &Budget) -> Result<(), StepError> {
        let mut taken = HashSet::<String>::default();
        let mut namesakes = Vec::new();
        for entry in &mut self.entries {
            budget.yield_point()?;
            if !taken.insert(entry.name().into()) {
                namesakes.push(entry);
            }
        }
        let mut latest_numbers = HashMap::<String, usize>::default();
        for entry in namesakes {
            budget.yield_point()?;
            let number = latest_numbers.entry_ref(entry.name()).or_insert(1);
            entry.name = loop {
                *number += 1;
                let name = format!("{} ({number})", entry.name());
                if taken.insert(name.clone()) {
                    break Some(name);
                }
            };
        }
        Ok(())
    }
}
