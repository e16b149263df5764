//! The libraries that the browser offers, which also lend their names to what is on the board.
//!
//! Nothing is read or indexed until the browser opens or a name is needed.

mod listed;
mod search;
mod steps;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use super::{Compute, Contents, Context, Film, Indexing, Io, Origin, PATIENCE, Purpose, Settings};
use crate::analysis::index::{Index, Query, Summary};
use crate::analysis::names::Names;
use crate::construct::Book;
use crate::library::Entry;
pub use listed::{Item, Listed};
use search::Found;
pub use search::{Filter, Order};

#[derive(Clone, Debug, PartialEq)]
pub enum Browse {
    Toggle,
    Filter(Filter),
    Select(usize),
    /// Takes the selected pattern, as soon as the libraries have been read.
    Take(Use),
    /// The pointer is on the row with this key, whose thumbnail plays.
    Point(Option<u64>),
    Reload(PathBuf),
    /// Stops identifying the entries, or goes on with it.
    ToggleIndexing,
    /// Opens the panel at the parts that fit the stream on the card.
    FitStream,
}

/// What the rest of the viewer wants of the user's libraries.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Needs {
    pub names: bool,
    /// What their entries do to gliders.
    pub parts: bool,
    /// The steps of recipes that they hold.
    pub steps: bool,

    /// The spacing that "this stream" stands for in a search.
    pub stream: Option<u64>,
}

pub const THIS_STREAM: &str = "this stream";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Use {
    Open,
    OpenInTab,
    Stamp,
}

#[derive(Default)]
pub struct Libraries {
    list: Vec<Listed>,
    last_number: u64,
    is_open: bool,
    toggles: u64,
    /// Whether the panel came up to show a library, and not because the user wants to search.
    is_revealed: bool,
    filter: Filter,
    /// Whether `found` is for the filter and the list as they are.
    is_searched: bool,
    found: Found,
    /// Whether the context has the names of the list as it is.
    has_gathered_names: bool,
    /// The built-in steps and those of the libraries with these numbers.
    book: Option<(Vec<u64>, Arc<Book>)>,
    has_stopped_indexing: bool,

    needs: Needs,
    /// Whether the user has moved the selection since the filter changed.
    has_selected: bool,
    selected: usize,
    /// What was asked for while libraries were still being read, and when.
    wanted: Option<(Use, Duration)>,
    /// The key of the row under the pointer, and its film once that is made.
    playing: Option<(u64, Option<Film>)>,
}

impl Libraries {
    pub fn is_open(&self) -> bool {
        self.is_open
    }

    /// It rises when the panel is opened or closed, even if both happen between two frames.
    pub fn toggles(&self) -> u64 {
        self.toggles
    }

    pub fn is_revealed(&self) -> bool {
        self.is_revealed
    }

    pub fn all(&self) -> &[Listed] {
        &self.list
    }

    /// Those that the filter lets through.
    pub fn in_view(&self) -> impl Iterator<Item = &Listed> {
        let chosen = self.filter.origin.as_ref();
        (self.list.iter()).filter(move |listed| chosen.is_none_or(|it| *it == listed.origin))
    }

    pub fn filter(&self) -> &Filter {
        &self.filter
    }

    pub fn items(&self) -> &[Item] {
        &self.found.items
    }

    pub fn categories(&self) -> &BTreeMap<String, usize> {
        &self.found.categories
    }

    pub fn selected(&self) -> usize {
        self.selected
    }

    /// The selected entry, if it is in the user's own library.
    pub fn own_entry(&self) -> Option<&Entry> {
        let item = self.items().get(self.selected)?;
        matches!(*item.origin, Origin::Own(_)).then(|| item.entry())
    }

    pub fn playing(&self) -> Option<&(u64, Option<Film>)> {
        self.playing.as_ref()
    }

    pub fn is_reading(&self, cx: &Context) -> bool {
        (self.list.iter()).any(|listed| cx.jobs.has(Purpose::Library(listed.number)))
    }

    /// How many entries have been identified and how many there are, while some are left.
    pub fn progress_of_index(&self) -> Option<(usize, usize)> {
        let all = self.list.iter().map(Listed::progress);
        let (known, total) = all.fold((0, 0), |sum, one| (sum.0 + one.0, sum.1 + one.1));
        (known < total).then_some((known, total))
    }

    pub fn has_stopped_indexing(&self) -> bool {
        self.has_stopped_indexing
    }

    pub fn holds_input(&self, now: Duration) -> bool {
        self.wanted.is_some_and(|(_, since)| now < since + PATIENCE)
    }

    pub fn apply(&mut self, command: Browse, cx: &mut Context) {
        match command {
            Browse::Toggle => {
                (self.is_open, self.is_revealed) = (!self.is_open, false);
                self.toggles += 1;
                (self.wanted, self.playing) = (None, None);
            }
            Browse::FitStream => {
                self.set_filter(Filter {
                    words: format!("fits {THIS_STREAM}"),
                    ..Filter::default()
                });
                (self.is_open, self.is_revealed) = (true, true);
            }
            Browse::Filter(filter) => self.set_filter(filter),
            Browse::Select(index) => {
                self.selected = index.min(self.items().len().saturating_sub(1));
                self.has_selected = true;
            }
            Browse::ToggleIndexing => self.has_stopped_indexing ^= true,
            Browse::Take(wanted) => self.wanted = Some((wanted, cx.now)),
            Browse::Point(key) => {
                cx.jobs.cancel(Purpose::Thumbnail);
                self.playing = key.map(|key| (key, None));
                if let Some(item) = self.items().iter().find(|item| Some(item.key) == key) {
                    let task = Compute::Film(item.entry().pattern().clone());
                    cx.start(task);
                }
            }
            Browse::Reload(path) => self.reload(|listed| listed == path),
        }
    }

    /// Adds a library, to be read when it is needed.
    pub fn add(&mut self, origin: Origin) -> &mut Listed {
        match (self.list.iter()).position(|listed| listed.origin.path() == origin.path()) {
            Some(place) => &mut self.list[place],
            None => self.list.push_mut(Listed::new(origin)),
        }
    }

    /// Adds or renews a library that has just been read.
    pub fn put(&mut self, path: PathBuf, contents: Arc<Contents>) {
        self.last_number += 1;
        let number = self.last_number;
        let listed = self.add(Origin::Path(path));
        listed.renew(Ok(contents), number);
        listed.is_stale = false;
        (self.is_searched, self.has_gathered_names) = (false, false);
    }

    /// Opens the panel on all of one library, or on all libraries.
    pub fn reveal(&mut self, path: Option<PathBuf>) {
        let origin = path.map(|path| self.add(Origin::Path(path)).origin.clone());
        (self.is_open, self.is_revealed) = (true, true);
        self.set_filter(Filter::default());
        self.filter.origin = origin;
    }

    pub fn remove(&mut self, path: &Path) {
        let origin = Origin::Path(path.into());
        self.list.retain(|listed| listed.origin != origin);
        self.has_gathered_names = false;
        self.set_filter(Filter::default());
    }

    /// Reads again the libraries whose path is picked, showing what they held until then.
    pub fn reload(&mut self, is_stale: impl Fn(&Path) -> bool) {
        for listed in &mut self.list {
            listed.is_stale |= listed.origin.path().is_some_and(&is_stale);
        }
    }

    pub fn hear(&mut self, number: u64, contents: Result<Arc<Contents>, String>) {
        if let Some(listed) = self.list.iter_mut().find(|listed| listed.number == number) {
            self.last_number += 1;
            listed.renew(contents, self.last_number);
            (self.is_searched, self.has_gathered_names) = (false, false);
        }
    }

    pub fn hear_index(&mut self, number: u64, index: Index, names: Names) {
        if let Some(listed) = self.list.iter_mut().find(|listed| listed.number == number) {
            (listed.index, listed.names) = (Arc::new(index), names);
            self.is_searched = false;
            // The analysis knows the presets' names by itself.
            self.has_gathered_names &= listed.origin == Origin::Presets;
        }
    }

    pub fn hear_film(&mut self, film: Film) {
        if let Some((_, playing)) = &mut self.playing {
            *playing = Some(film);
        }
    }

    /// Reads and searches what the open panel needs. The result is a pattern that the user has
    /// asked for, once nothing more is being read.
    pub fn keep_up(
        &mut self,
        settings: &Settings,
        needs: Needs,
        cx: &mut Context,
    ) -> Option<(Use, Item)> {
        let is_open = self.is_open;
        self.is_searched &= std::mem::replace(&mut self.needs, needs).stream == needs.stream;
        let is_needed =
            |listed: &Listed| is_open || needs.names && listed.origin != Origin::Presets;
        for listed in (self.list.iter_mut()).filter(|listed| listed.is_stale && is_needed(listed)) {
            self.last_number += 1;
            (listed.number, listed.is_stale) = (self.last_number, false);
            let axes = listed.origin.path().and_then(|path| settings.axes(path));
            let task = Io::ReadLibrary(listed.number, listed.origin.clone(), axes);
            cx.start(task);
        }
        cx.jobs.cancel_if(|job| match job.purpose {
            Purpose::Library(number) => self.list.iter().all(|listed| listed.number != number),
            Purpose::Index(number) | Purpose::Steps(number) => {
                self.has_stopped_indexing || self.list.iter().all(|listed| listed.number != number)
            }
            _ => false,
        });
        self.start_indexing(is_needed, cx);
        self.gather_names(cx);
        self.gather_steps(cx);

        if self.is_open && !self.is_searched {
            self.search();
        }
        let may_match_later =
            self.items().is_empty() && self.is_indexing(cx) && self.holds_input(cx.now);
        if self.is_reading(cx) || may_match_later {
            return None;
        }
        let (wanted, _) = self.wanted.take()?;
        Some((wanted, self.items().get(self.selected)?.clone()))
    }

    fn query(&self) -> Query {
        let words = self.filter.words.to_lowercase();
        Query::new(&self.needs.stream.map_or(words.clone(), |spacing| {
            words.replace(THIS_STREAM, &spacing.to_string())
        }))
    }

    /// Those of the user's libraries, as far as they have been identified.
    pub fn entries_that(&self, is_wanted: impl Fn(&Summary) -> bool) -> Vec<Entry> {
        let own = self
            .list
            .iter()
            .filter(|listed| listed.origin != Origin::Presets);
        let entries = own
            .filter_map(|listed| Some((listed, listed.readable()?)))
            .flat_map(|(listed, contents)| {
                contents
                    .library
                    .entries()
                    .iter()
                    .enumerate()
                    .map(|(place, entry)| (entry, listed.index.get(place)))
            });
        entries
            .filter(|(_, summary)| summary.is_some_and(&is_wanted))
            .map(|(entry, _)| entry.clone())
            .collect()
    }

    fn set_filter(&mut self, filter: Filter) {
        (self.filter, self.selected, self.is_searched) = (filter, 0, false);
        self.has_selected = false;
    }

    fn is_indexing(&self, cx: &Context) -> bool {
        (cx.jobs.all().iter()).any(|job| matches!(job.purpose, Purpose::Index(_)))
    }

    /// One library at a time, since each takes every core. The one on show comes first, and then the
    /// smallest.
    fn start_indexing(&self, is_needed: impl Fn(&Listed) -> bool, cx: &mut Context) {
        if self.has_stopped_indexing || self.is_indexing(cx) {
            return;
        }
        let is_asked = self.is_open && self.query().is_about_parts();
        let needs_roles =
            |listed: &Listed| is_asked || self.needs.parts && listed.origin != Origin::Presets;
        let is_due = |listed: &&Listed| {
            let (known, total) = listed.progress();
            (known < total || total > 0 && needs_roles(listed) && !listed.index.has_roles())
                && is_needed(listed)
                && !cx.jobs.has(Purpose::Library(listed.number))
        };
        let is_hidden = |listed: &Listed| self.filter.origin.as_ref() != Some(&listed.origin);
        let order = |listed: &&Listed| (is_hidden(listed), listed.progress().1);
        let next = self.list.iter().filter(is_due).min_by_key(order);
        if let Some((listed, contents)) = next.and_then(|listed| Some((listed, listed.readable()?)))
        {
            let indexing =
                Indexing::new(listed.origin.title(), contents.clone(), needs_roles(listed));
            cx.start(Io::Index(listed.number, Box::new(indexing)));
        }
    }

    fn gather_names(&mut self, cx: &mut Context) {
        if std::mem::replace(&mut self.has_gathered_names, true) {
            return;
        }
        let mut names = Names::default();
        for listed in self
            .list
            .iter()
            .filter(|listed| listed.origin != Origin::Presets)
        {
            names.extend(&listed.names);
        }
        if !(names.is_empty() && cx.names.is_empty()) {
            (cx.names, cx.names_revision) = (names, cx.names_revision + 1);
        }
    }

    /// A row that the user chose stays chosen while others come and go.
    fn search(&mut self) {
        let chosen = self
            .items()
            .get(self.selected)
            .filter(|_| self.has_selected);
        let chosen = chosen.map(|item| item.key);
        (self.found, self.is_searched) = (
            search::search(self.in_view(), &self.filter, &self.query(), &|summary| {
                self.book().cost(summary)
            }),
            true,
        );
        let moved = self
            .items()
            .iter()
            .position(|item| Some(item.key) == chosen);
        let kept = Some(self.selected).filter(|&place| place < self.items().len());
        self.selected = moved.or(kept).unwrap_or(0);
    }
}
