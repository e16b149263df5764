//! A library in memory.

use super::entry::Entry;
use super::error::LibraryError;
use super::remark::{Skipped, Warning};
use super::unknown::UnknownKeys;
use crate::grid::HashMap;

/// Patterns in order, each under a name of its own.
#[derive(Clone, Debug, Default)]
pub struct Library {
    pub(super) name: Option<String>,
    pub(super) entries: Vec<Entry>,
    pub(super) unknown: UnknownKeys,
    /// The entries that could not be read.
    pub(super) skipped: Skipped,
    /// The files of a folder or an archive that gave nothing.
    pub(super) unread: Skipped,
    pub(super) warnings: Vec<Warning>,
    /// How many of the warnings, from the first, are about the unread files.
    pub(super) warnings_of_files: usize,
    pub(super) origin: Origin,
    pub(super) has_bare_pairs: bool,
    /// Where the first entry of each name stands. It is empty until `insert` needs it.
    places: HashMap<String, usize>,
}

/// What a library was read from.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Origin {
    /// Our own JSON format, or nothing.
    #[default]
    Own,
    PatternFile,
    /// Another program's JSON, or a folder.
    Gathered,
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

    /// The path of each file of a folder or an archive that was not read, and why not. Only the
    /// first 10,000 are kept.
    pub fn unread_files(&self) -> impl ExactSizeIterator<Item = (&str, &str)> {
        (self.unread.remarks.iter()).map(|remark| (remark.subject.as_str(), remark.cause.as_str()))
    }

    /// How many files of a folder or an archive were not read.
    pub fn unread_count(&self) -> usize {
        self.unread.count()
    }

    /// The warnings that are not about those files.
    #[cfg_attr(not(feature = "viewer"), allow(dead_code))]
    pub(crate) fn warnings_of_entries(&self) -> &[Warning] {
        &self.warnings[self.warnings_of_files..]
    }

    /// The entry that the library stands for when no name is given: its only one, or the first of
    /// a file that holds several RLE patterns.
    pub fn main_entry(&self) -> Option<&Entry> {
        match &self.entries[..] {
            [only] => Some(only),
            [first, ..] if self.origin == Origin::PatternFile => Some(first),
            _ => None,
        }
    }

    /// Whether any of it was read from pairs whose axes have no names, so that
    /// [`ReadOptions::with_axes`](super::ReadOptions::with_axes) makes a difference.
    pub fn has_bare_pairs(&self) -> bool {
        self.has_bare_pairs
    }

    /// Adds an entry at the end, or puts it in the place of the one with exactly the same name and
    /// returns that.
    pub fn insert(&mut self, entry: Entry) -> Option<Entry> {
        if self.places.is_empty() {
            for (place, old) in self.entries.iter().enumerate() {
                self.places.entry_ref(old.name()).or_insert(place);
            }
        }
        let end = self.entries.len();
        let place = *self.places.entry_ref(entry.name()).or_insert(end);
        if place == end {
            self.entries.push(entry);
            return None;
        }
        Some(std::mem::replace(&mut self.entries[place], entry))
    }

    /// Takes out the entry with exactly this name.
    pub fn remove(&mut self, name: &str) -> Option<Entry> {
        let place = self.entries.iter().position(|entry| entry.name() == name)?;
        self.places.clear();
        Some(self.entries.remove(place))
    }

    /// Makes this the only entry. The keys that we do not know stay, both the library's and the
    /// old entry's. It fails if there are several entries, which one pattern must not destroy.
    #[cfg_attr(not(feature = "viewer"), allow(dead_code))]
    pub(crate) fn replace_entries(&mut self, mut entry: Entry) -> Result<(), LibraryError> {
        check_at_most_one(self.entries.len())?;
        if let Some(old) = self.entries.pop()
            && !old.unknown.is_empty()
        {
            entry.unknown = entry.unknown.union(&old.unknown);
            entry.verbatim = None;
        }
        self.places.clear();
        self.entries.push(entry);
        Ok(())
    }
}

/// Fails if a library of this many entries must not be replaced by a single pattern.
pub(super) fn check_at_most_one(count: usize) -> Result<(), LibraryError> {
    if count <= 1 {
        return Ok(());
    }
    let cause = format!("it is a library of {count} patterns; add to it, or use another name");
    Err(LibraryError::WouldOverwrite { cause })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Library {
        Library::from_bytes(text.as_bytes()).unwrap()
    }

    #[test]
    fn replacing_the_entry_keeps_the_unknown_keys_of_both_levels() {
        let mut library = read(
            r#"{"format": "sparselife", "version": 1, "curator": "Ann",
                "patterns": [{"name": "Old", "stars": 5, "rle": "o!"}]}"#,
        );
        let new = read(r#"{"name": "New", "rle": "3o!"}"#).entries.remove(0);
        library.replace_entries(new.clone()).unwrap();
        let saved: serde_json::Value = serde_json::from_str(&library.to_json().unwrap()).unwrap();
        assert_eq!(saved["curator"], "Ann");
        let expected = serde_json::json!([{"name": "New", "stars": 5, "rows": ["OOO"]}]);
        assert_eq!(saved["patterns"], expected);

        library.insert(new.clone().with_name("Second"));
        assert!(library.replace_entries(new).is_err());
        assert_eq!(library.entries().len(), 2);
    }

    #[test]
    fn what_a_file_holds_beyond_its_pattern_is_named() {
        let dropped = |text| read(text).entries[0].dropped();
        assert!(dropped("x = 1, y = 1\no!").is_empty());
        assert_eq!(dropped("3o!\n2o$2o!"), ["the other patterns"]);
        assert!(dropped("x = 2, y = 1, rule = LifeHistory\nAF!").is_empty());
    }

    #[test]
    fn what_a_format_cannot_hold_is_named() {
        let library = read("#CXRLE Gen=4\nx = 1, y = 1, rule = B36/S23:T8,8\no!");
        let entry = &library.entries()[0];
        let all = ["the rule", "the grid", "the generation"];
        assert_eq!(entry.lost_in("a.cells"), all);
        assert_eq!(entry.lost_in("a.lif.gz"), ["the generation"]);
        assert!(entry.lost_in("a.rle").is_empty() && entry.lost_in("a.json").is_empty());
    }
}
