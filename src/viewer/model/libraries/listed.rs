//! One library on the browser's list, and one entry of it.

use std::sync::Arc;

use crate::analysis::index::{Index, Summary};
use crate::analysis::names::Names;
use crate::construct::Book;
use crate::library::{Entry, Warning};
use crate::viewer::model::{Contents, Origin};

/// A library on the browser's list.
pub struct Listed {
    pub origin: Origin,
    /// `None` until it has been read.
    pub contents: Option<Result<Arc<Contents>, String>>,
    /// Changes each time that it is read, and is never that of another.
    pub(super) number: u64,
    pub(super) is_stale: bool,
    pub(super) index: Arc<Index>,
    /// Those from before a reload stand until the new index has begun.
    pub(super) names: Names,
    /// Its steps of recipes, once they have been found.
    pub(super) steps: Option<Book>,
}

impl Listed {
    pub(super) fn new(origin: Origin) -> Self {
        Self {
            origin,
            contents: None,
            number: 0,
            is_stale: true,
            index: Arc::default(),
            names: Names::default(),
            steps: None,
        }
    }

    pub(super) fn renew(&mut self, contents: Result<Arc<Contents>, String>, number: u64) {
        (self.contents, self.number, self.index) = (Some(contents), number, Arc::default());
        self.steps = None;
        if self.progress().1 == 0 {
            self.names = Names::default();
        }
    }

    /// Whether nothing showed the order of its pairs, where that makes a difference.
    pub fn has_guessed_axes(&self) -> bool {
        let warnings = self.readable().map(|contents| contents.library.warnings());
        warnings.is_some_and(|warnings| warnings.iter().any(Warning::is_about_axes))
    }

    pub fn unread_count(&self) -> usize {
        (self.readable()).map_or(0, |contents| contents.library.unread_count())
    }

    /// The files of its folder or archive that were not read, each with the reason.
    pub fn unread_files(&self) -> impl Iterator<Item = (&str, &str)> {
        (self.readable().into_iter()).flat_map(|contents| contents.library.unread_files())
    }

    /// What else was skipped or guessed, or why it could not be read at all.
    pub fn warnings(&self) -> Vec<String> {
        match &self.contents {
            Some(Ok(contents)) => {
                let warnings = contents.library.warnings_of_entries().iter();
                warnings.map(ToString::to_string).collect()
            }
            Some(Err(cause)) => vec![cause.clone()],
            None => Vec::new(),
        }
    }

    pub(super) fn readable(&self) -> Option<&Arc<Contents>> {
        self.contents.as_ref()?.as_ref().ok()
    }

    /// How many of its entries have been identified, and how many there are.
    pub(super) fn progress(&self) -> (usize, usize) {
        let total = self
            .readable()
            .map_or(0, |contents| contents.library.entries().len());
        (self.index.known(), total)
    }
}

/// An entry that matches the filter.
#[derive(Clone)]
pub struct Item {
    /// Tells it from every other item, past or present.
    pub key: u64,
    pub origin: Arc<Origin>,
    pub contents: Arc<Contents>,
    pub index: usize,
    pub(super) summaries: Arc<Index>,
}

impl Item {
    pub fn entry(&self) -> &Entry {
        &self.contents.library.entries()[self.index]
    }

    /// What it is, once that is known.
    pub fn summary(&self) -> Option<&Summary> {
        self.summaries.get(self.index)
    }
}
