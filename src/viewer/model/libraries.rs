//! The libraries that the browser offers, and the search across them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use super::{Contents, Context, Film, Origin, PATIENCE, Purpose, Settings, Task};
use crate::library::Entry;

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
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Use {
    Open,
    OpenInTab,
    Stamp,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Filter {
    pub words: String,
    pub origin: Option<Origin>,
    /// In lower case.
    pub category: Option<String>,
}

/// A library on the browser's list.
pub struct Listed {
    pub origin: Origin,
    /// `None` until it has been read.
    pub contents: Option<Result<Arc<Contents>, String>>,
    /// Changes each time that it is read, and is never that of another.
    number: u64,
    is_stale: bool,
}

/// An entry that matches the filter.
#[derive(Clone)]
pub struct Item {
    /// Tells it from every other item, past or present.
    pub key: u64,
    pub origin: Arc<Origin>,
    pub contents: Arc<Contents>,
    pub index: usize,
}

impl Item {
    pub fn entry(&self) -> &Entry {
        &self.contents.library.entries()[self.index]
    }
}

#[derive(Default)]
pub struct Libraries {
    list: Vec<Listed>,
    last_number: u64,
    is_open: bool,
    /// Whether the panel came up to show a library, and not because the user wants to search.
    is_revealed: bool,
    filter: Filter,
    /// Whether `items` and `categories` are for the filter and the list as they are.
    is_searched: bool,
    items: Vec<Item>,
    /// How many entries each category has, before it is filtered by.
    categories: BTreeMap<String, usize>,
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
        &self.items
    }

    pub fn categories(&self) -> &BTreeMap<String, usize> {
        &self.categories
    }

    pub fn selected(&self) -> usize {
        self.selected
    }

    pub fn playing(&self) -> Option<&(u64, Option<Film>)> {
        self.playing.as_ref()
    }

    pub fn is_reading(&self, cx: &Context) -> bool {
        (self.list.iter()).any(|listed| cx.jobs.has(Purpose::Library(listed.number)))
    }

    pub fn holds_input(&self, now: Duration) -> bool {
        self.wanted.is_some_and(|(_, since)| now < since + PATIENCE)
    }

    pub fn apply(&mut self, command: Browse, cx: &mut Context) {
        match command {
            Browse::Toggle => {
                (self.is_open, self.is_revealed) = (!self.is_open, false);
                (self.wanted, self.playing) = (None, None);
            }
            Browse::Filter(filter) => self.set_filter(filter),
            Browse::Select(index) => self.selected = index.min(self.items.len().saturating_sub(1)),
            Browse::Take(wanted) => self.wanted = Some((wanted, cx.now)),
            Browse::Point(key) => {
                cx.jobs.cancel(Purpose::Thumbnail);
                self.playing = key.map(|key| (key, None));
                if let Some(item) = self.items.iter().find(|item| Some(item.key) == key) {
                    let task = Task::Film(item.entry().pattern().clone());
                    cx.start(Purpose::Thumbnail, task);
                }
            }
            Browse::Reload(path) => self.reload(|listed| listed == path),
        }
    }

    /// Adds a library, to be read when it is needed.
    pub fn add(&mut self, origin: Origin) -> &mut Listed {
        match (self.list.iter()).position(|listed| listed.origin.path() == origin.path()) {
            Some(place) => &mut self.list[place],
            None => self.list.push_mut(Listed {
                origin,
                contents: None,
                number: 0,
                is_stale: true,
            }),
        }
    }

    /// Adds or renews a library that has just been read.
    pub fn put(&mut self, path: PathBuf, contents: Arc<Contents>) {
        self.last_number += 1;
        let number = self.last_number;
        let listed = self.add(Origin::Path(path));
        (listed.contents, listed.number, listed.is_stale) = (Some(Ok(contents)), number, false);
        self.is_searched = false;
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
            (listed.contents, listed.number) = (Some(contents), self.last_number);
            self.is_searched = false;
        }
    }

    pub fn hear_film(&mut self, film: Film) {
        if let Some((_, playing)) = &mut self.playing {
            *playing = Some(film);
        }
    }

    /// Reads and searches what the open panel needs. The result is a pattern that the user has
    /// asked for, once nothing more is being read.
    pub fn keep_up(&mut self, settings: &Settings, cx: &mut Context) -> Option<(Use, Item)> {
        for listed in (self.list.iter_mut()).filter(|listed| self.is_open && listed.is_stale) {
            self.last_number += 1;
            (listed.number, listed.is_stale) = (self.last_number, false);
            let axes = listed.origin.path().and_then(|path| settings.axes(path));
            let task = Task::ReadLibrary(listed.origin.clone(), axes);
            cx.start(Purpose::Library(listed.number), task);
        }
        cx.jobs.cancel_if(|job| match job.purpose {
            Purpose::Library(number) => self.list.iter().all(|listed| listed.number != number),
            _ => false,
        });
        if self.is_open && !self.is_searched {
            self.search();
        }
        if self.is_reading(cx) {
            return None;
        }
        let (wanted, _) = self.wanted.take()?;
        Some((wanted, self.items.get(self.selected)?.clone()))
    }

    fn set_filter(&mut self, filter: Filter) {
        (self.filter, self.selected, self.is_searched) = (filter, 0, false);
    }

    /// Library by library, except that matches in a name come before all others.
    fn search(&mut self) {
        let (mut items, mut categories) = (Vec::new(), BTreeMap::new());
        for listed in self.in_view() {
            let Some(Ok(contents)) = &listed.contents else {
                continue;
            };
            let origin = Arc::new(listed.origin.clone());
            for entry in contents.library.search(&self.filter.words) {
                let category = entry.category().map(str::to_lowercase);
                if (self.filter.category.is_none() || category == self.filter.category)
                    && let Some(index) = contents.library.entries().element_offset(entry)
                {
                    items.push(Item {
                        key: listed.number << 32 | index as u64,
                        origin: origin.clone(),
                        contents: contents.clone(),
                        index,
                    });
                }
                if let Some(category) = category {
                    *categories.entry(category).or_default() += 1;
                }
            }
        }
        let words = self.filter.words.trim().to_lowercase();
        if !words.is_empty() {
            items.sort_by_cached_key(|item| {
                let name = item.entry().name().to_lowercase();
                let has_all = words.split_whitespace().all(|word| name.contains(word));
                (name != words, !has_all)
            });
        }
        if self.selected >= items.len() {
            self.selected = 0;
        }
        (self.items, self.categories, self.is_searched) = (items, categories, true);
    }
}
