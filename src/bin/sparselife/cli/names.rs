//! The libraries that names are taken from, and their index.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use sparselife::analysis::index::{Index, Indexer, Summary};
use sparselife::analysis::names::Names;
use sparselife::analysis::{Analyser, Kind};
use sparselife::construct::{Book, Gatherer};
use sparselife::library::{Entry, Library, ReadOptions};
use sparselife::{Folders, Options, StepError, construct};

use super::{source, terminal, watch};

/// The cache is brought up to date this often, so that little is lost to a kill.
const SLICE: Duration = Duration::from_secs(20);

#[derive(clap::Args, Default)]
pub struct Libraries {
    /// Also take names, parts and recipes from this library, folder or zip archive; may be given more than once. Your
    /// own library folder is always used
    #[arg(long, value_name = "PATH", value_hint = clap::ValueHint::AnyPath)]
    library: Vec<PathBuf>,
}

/// The libraries that were asked for, each with its title.
pub struct OpenLibraries {
    libraries: Vec<(String, Library)>,
    reading: ReadOptions,
    options: Options,
}

impl Libraries {
    /// Reads them at once, so that a wrong path is found before any long work.
    pub fn open(&self, options: Options) -> Result<OpenLibraries> {
        let reading = source::read_options(None, options);
        let mut libraries = Vec::new();
        for path in &self.library {
            let (title, library) = (title_of(path), source::open(path, &reading)?);
            // A name is found in any orientation, so the order of pairs makes no difference to it.
            let warnings = library.warnings().iter().filter(|it| !it.is_about_axes());
            terminal::warn(warnings.map(|warning| format!("{title}: {warning}")));
            libraries.push((title, library));
        }
        Ok(OpenLibraries {
            libraries,
            reading,
            options,
        })
    }
}

fn title_of(path: &Path) -> String {
    let whole = path.canonicalize().unwrap_or_else(|_| path.into());
    whole
        .file_name()
        .unwrap_or(path.as_os_str())
        .to_string_lossy()
        .into()
}

impl OpenLibraries {
    /// Indexes the libraries in turn, until the names are enough.
    pub fn names(self, are_enough: impl Fn(&Names) -> bool) -> Result<Names> {
        let mut names = Names::default();
        let (options, mut libraries) = (self.options, self.all());
        while !are_enough(&names)
            && let Some((title, library)) = libraries.next()
        {
            let index = index(library.entries(), false, options)?;
            names.extend(&index.names(&title, &library));
        }
        Ok(names)
    }

    /// The entries that turn or split gliders.
    pub fn parts(self) -> Result<Vec<Entry>> {
        self.entries_that(true, construct::is_of_use)
    }

    pub fn guns(self, period: u64) -> Result<Vec<Entry>> {
        self.entries_that(false, |summary| {
            summary.kind() == Kind::Gun && summary.period() == Some(period)
        })
    }

    /// The built-in steps of recipes, and those of the libraries.
    pub fn book(self) -> Result<Book> {
        let (options, mut book) = (self.options, Book::clone(Book::built_in()));
        for (title, library) in self.all() {
            book.extend(&steps(&title, &library, options)?);
        }
        Ok(book)
    }

    fn entries_that(
        self,
        needs_roles: bool,
        is_wanted: impl Fn(&Summary) -> bool,
    ) -> Result<Vec<Entry>> {
        let (options, mut wanted) = (self.options, Vec::new());
        for (_, library) in self.all() {
            let index = index(library.entries(), needs_roles, options)?;
            let places =
                (0..index.total()).filter(|&place| index.get(place).is_some_and(&is_wanted));
            wanted.extend(places.map(|place| library.entries()[place].clone()));
        }
        Ok(wanted)
    }

    /// With the user's own at the end, which is read only if it is reached.
    fn all(self) -> impl Iterator<Item = (String, Library)> {
        let own =
            std::iter::once_with(move || Some(("My library".into(), own_library(&self.reading)?)));
        self.libraries.into_iter().chain(own.flatten())
    }
}

/// Nobody asked for it, so if it cannot be read, the work goes on without it.
fn own_library(reading: &ReadOptions) -> Option<Library> {
    let folder = Folders::find().library;
    folder.read_dir().ok()?.next()?.ok()?;
    let warn = |error: &anyhow::Error| terminal::say("warning", format_args!("{error:#}"));
    source::open(&folder, reading).inspect_err(warn).ok()
}

/// Identifies every entry that the cache does not know.
pub fn index<'a>(
    entries: impl IntoIterator<Item = &'a Entry>,
    needs_roles: bool,
    options: Options,
) -> Result<Index> {
    let mut indexer = Indexer::new(entries).with_cache(&Folders::find().cache);
    if needs_roles {
        indexer = indexer.with_roles(construct::roles_of);
    }
    let budget = options.budget();
    watch::expendable(|progress| {
        let analyser = Analyser::new().within(&budget.with_progress(progress));
        let bar = watch::bar_of_patterns(indexer.index().total(), "identified");
        while !indexer.is_done() {
            let report = |known: usize| bar.set_position(known as u64);
            (indexer.advance(&analyser, SLICE, &report)).map_err(|_| StepError::Cancelled)?;
        }
        Ok(indexer.index().clone())
    })
}

/// Finds the steps in every entry that the cache does not know.
pub fn steps(title: &str, library: &Library, options: Options) -> Result<Book> {
    let mut gatherer = Gatherer::new(title, library.entries(), Some(&Folders::find().cache));
    let budget = options.budget();
    watch::expendable(|progress| {
        let bar = watch::bar_of_patterns(gatherer.progress().1, "searched for recipes");
        while !gatherer.is_done() {
            let report = |read: usize| bar.set_position(read as u64);
            gatherer.advance(SLICE, &report, &budget.with_progress(progress))?;
        }
        Ok(gatherer.book())
    })
}
