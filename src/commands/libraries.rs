//! The libraries that names, parts and recipes are taken from, and their index.

use std::path::Path;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use anyhow::{Context, Result};

use super::front::{Front, Stage};
use crate::analysis::index::{Index, Indexer, Summary};
use crate::analysis::names::Names;
use crate::analysis::{Analyser, Kind};
use crate::construct::{self, Book, Gatherer};
use crate::library::{Entry, Library, ReadOptions};
use crate::{Budget, Folders, StepError};

/// The cache is brought up to date this often, so that little is lost to a kill.
const SLICE: Duration = Duration::from_secs(20);

/// The user's own folder, which a process reads once, and only if it is needed.
static OWN: OnceLock<Option<OpenLibrary>> = OnceLock::new();

/// A library with its title, and its names once they have been asked for.
pub struct OpenLibrary {
    title: String,
    library: Library,
    names: OnceLock<Names>,
}

/// The libraries that were asked for. The user's own comes after them.
#[derive(Default)]
pub struct Libraries(pub Vec<Arc<OpenLibrary>>);

impl OpenLibrary {
    /// It is titled after the file or folder that it was read from.
    pub fn new(path: &Path, library: Library) -> Self {
        let whole = path.canonicalize().unwrap_or_else(|_| path.into());
        let title = whole.file_name().unwrap_or(path.as_os_str());
        Self::titled(&title.to_string_lossy(), library)
    }

    fn titled(title: &str, library: Library) -> Self {
        Self {
            title: title.into(),
            library,
            names: OnceLock::new(),
        }
    }

    pub fn title(&self) -> &str {
        &self.title
    }

    pub fn library(&self) -> &Library {
        &self.library
    }

    fn names(&self, budget: &Budget, front: &dyn Front) -> Result<&Names> {
        if let Some(names) = self.names.get() {
            return Ok(names);
        }
        let index = index(self.library.entries(), false, budget, front)?;
        Ok(self
            .names
            .get_or_init(|| index.names(&self.title, &self.library)))
    }
}

impl Libraries {
    /// Indexes the libraries in turn, until the names are enough.
    pub fn names(
        &self,
        are_enough: impl Fn(&Names) -> bool,
        budget: &Budget,
        front: &dyn Front,
    ) -> Result<Names> {
        let (mut names, mut libraries) = (Names::default(), self.all(budget, front));
        while !are_enough(&names)
            && let Some(library) = libraries.next()
        {
            names.extend(library.names(budget, front)?);
        }
        Ok(names)
    }

    /// As `names`, if that needs no library to be read or indexed.
    pub(super) fn names_at_hand(&self, are_enough: impl Fn(&Names) -> bool) -> Option<Names> {
        let mut names = Names::default();
        for library in &self.0 {
            if are_enough(&names) {
                return Some(names);
            }
            names.extend(library.names.get()?);
        }
        if !are_enough(&names)
            && let Some(own) = OWN.get()?
        {
            names.extend(own.names.get()?);
        }
        Some(names)
    }

    /// The entries that turn or split gliders.
    pub fn parts(&self, budget: &Budget, front: &dyn Front) -> Result<Vec<Entry>> {
        self.entries_that(true, construct::is_of_use, budget, front)
    }

    pub(super) fn guns(
        &self,
        period: u64,
        budget: &Budget,
        front: &dyn Front,
    ) -> Result<Vec<Entry>> {
        let is_wanted =
            |summary: &Summary| summary.kind() == Kind::Gun && summary.period() == Some(period);
        self.entries_that(false, is_wanted, budget, front)
    }

    /// The built-in steps of recipes, and those of the libraries.
    pub(super) fn book(&self, budget: &Budget, front: &dyn Front) -> Result<Book> {
        let mut book = Book::clone(Book::built_in());
        for OpenLibrary { title, library, .. } in self.all(budget, front) {
            book.extend(&steps(title, library, budget, front)?);
        }
        Ok(book)
    }

    fn entries_that(
        &self,
        needs_roles: bool,
        is_wanted: impl Fn(&Summary) -> bool,
        budget: &Budget,
        front: &dyn Front,
    ) -> Result<Vec<Entry>> {
        let mut wanted = Vec::new();
        for OpenLibrary { library, .. } in self.all(budget, front) {
            let index = index(library.entries(), needs_roles, budget, front)?;
            let places =
                (0..index.total()).filter(|&place| index.get(place).is_some_and(&is_wanted));
            wanted.extend(places.map(|place| library.entries()[place].clone()));
        }
        Ok(wanted)
    }

    /// With the user's own at the end, which is read only if it is reached.
    fn all(&self, budget: &Budget, front: &dyn Front) -> impl Iterator<Item = &OpenLibrary> {
        let own = std::iter::once_with(|| own_library(budget, front));
        self.0.iter().map(|library| &**library).chain(own.flatten())
    }
}

/// Nobody asked for it, so if it cannot be read, the work goes on without it.
fn own_library<'a>(budget: &Budget, front: &dyn Front) -> Option<&'a OpenLibrary> {
    if let Some(own) = OWN.get() {
        return own.as_ref();
    }
    let folder = Folders::find().library;
    let read = || {
        folder.read_dir().ok()?.next()?.ok()?;
        let library = Library::open_with(&folder, &ReadOptions::new().with_budget(budget));
        Some(library.with_context(|| format!("cannot read {}", folder.display())))
    };
    let own = read().transpose();
    budget.check().ok()?;
    let own = own
        .inspect_err(|error| front.warn(&format!("{error:#}")))
        .unwrap_or_default();
    OWN.get_or_init(|| own.map(|library| OpenLibrary::titled("My library", library)))
        .as_ref()
}

/// Identifies every entry that the cache does not know.
pub(super) fn index<'a>(
    entries: impl IntoIterator<Item = &'a Entry>,
    needs_roles: bool,
    budget: &Budget,
    front: &dyn Front,
) -> Result<Index> {
    let mut indexer = Indexer::new(entries).with_cache(&Folders::find().cache);
    if needs_roles {
        indexer = indexer.with_roles(construct::roles_of);
    }
    let analyser = Analyser::new().within(budget);
    let meter = front.meter(Stage::Patterns(indexer.index().total(), "identified"));
    while !indexer.is_done() {
        let report = |known: usize| meter(known as u64, "");
        (indexer.advance(&analyser, SLICE, &report)).map_err(|_| StepError::Cancelled)?;
    }
    Ok(indexer.index().clone())
}

/// Finds the steps in every entry that the cache does not know.
pub(super) fn steps(
    title: &str,
    library: &Library,
    budget: &Budget,
    front: &dyn Front,
) -> Result<Book> {
    let mut gatherer = Gatherer::new(title, library.entries(), Some(&Folders::find().cache));
    let meter = front.meter(Stage::Patterns(
        gatherer.progress().1,
        "searched for recipes",
    ));
    while !gatherer.is_done() {
        gatherer.advance(SLICE, &|read: usize| meter(read as u64, ""), budget)?;
    }
    Ok(gatherer.book())
}
