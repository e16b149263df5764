//! The libraries that the browser offers, and the search across them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::library::{Entry, Library};

use crate::viewer::desk::folders::file_name;
use crate::viewer::task::Task;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Origin {
    Presets,
    /// The user's own library folder.
    Own(PathBuf),
    /// Any other file or folder.
    Path(PathBuf),
}

impl Origin {
    pub fn title(&self) -> String {
        match self {
            Self::Presets => "Presets".into(),
            Self::Own(_) => "My library".into(),
            Self::Path(path) => file_name(path),
        }
    }

    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::Presets => None,
            Self::Own(path) | Self::Path(path) => Some(path),
        }
    }

    fn read(&self) -> Result<Library, String> {
        match self {
            Self::Presets => Ok(Library::presets().clone()),
            Self::Own(folder)
                if !folder
                    .read_dir()
                    .is_ok_and(|mut files| files.next().is_some()) =>
            {
                Ok(Library::new())
            }
            Self::Own(path) | Self::Path(path) => {
                Library::open(path).map_err(|error| error.to_string())
            }
        }
    }
}

pub struct Shelf {
    pub origin: Origin,
    /// `None` until it has been read.
    pub contents: Option<Result<Arc<Library>, String>>,
    /// Changes with the contents, and is never that of another shelf.
    serial: u64,
    reading: Option<Task<Result<Library, String>>>,
}

impl Shelf {
    pub fn library(&self) -> Option<&Arc<Library>> {
        self.contents.as_ref()?.as_ref().ok()
    }
}

/// An entry of a shelf.
#[derive(Clone)]
pub struct Item {
    /// Tells it from every other item, past or present.
    pub key: u64,
    pub origin: Arc<Origin>,
    library: Arc<Library>,
    index: usize,
}

impl Item {
    pub fn entry(&self) -> &Entry {
        &self.library.entries()[self.index]
    }

    /// The file that holds this pattern and nothing else, if there is one.
    pub fn own_file(&self) -> Option<PathBuf> {
        let is_alone = |path: &&Path| self.library.entries().len() == 1 && path.is_file();
        self.origin.path().filter(is_alone).map(PathBuf::from)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Filter {
    pub words: String,
    pub origin: Option<Origin>,
    /// In lower case.
    pub category: Option<String>,
}

#[derive(Default)]
pub struct Matches {
    pub items: Vec<Item>,
    /// How many entries each category has, before it is filtered by.
    pub categories: BTreeMap<String, usize>,
}

#[derive(Default)]
pub struct Shelves {
    shelves: Vec<Shelf>,
    revision: u64,
}

impl Shelves {
    pub fn iter(&self) -> impl Iterator<Item = &Shelf> {
        self.shelves.iter()
    }

    /// Changes whenever a search might give something else.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Adds a shelf, to be read when it is needed.
    pub fn add(&mut self, origin: Origin) -> &mut Shelf {
        let known = self
            .shelves
            .iter()
            .position(|shelf| shelf.origin.path() == origin.path());
        let at = known.unwrap_or_else(|| {
            self.shelves.push(Shelf {
                origin,
                contents: None,
                serial: 0,
                reading: None,
            });
            self.shelves.len() - 1
        });
        &mut self.shelves[at]
    }

    /// Adds or renews a shelf that has just been read.
    pub fn put(&mut self, origin: Origin, library: Library) {
        self.revision += 1;
        let serial = self.revision;
        let shelf = self.add(origin);
        (shelf.contents, shelf.serial, shelf.reading) = (Some(Ok(Arc::new(library))), serial, None);
    }

    pub fn remove(&mut self, origin: &Origin) {
        self.shelves.retain(|shelf| shelf.origin != *origin);
        self.revision += 1;
    }

    /// Reads again the shelves whose path is picked, showing what they held until then.
    pub fn refresh(&mut self, is_stale: impl Fn(&Path) -> bool) {
        let has_been_read = |shelf: &Shelf| shelf.contents.is_some() || shelf.reading.is_some();
        (self.shelves.iter_mut())
            .filter(|shelf| has_been_read(shelf) && shelf.origin.path().is_some_and(&is_stale))
            .for_each(start_reading);
    }

    /// Starts reading what is unread and takes in what is ready. True while there is more to come.
    pub fn keep_reading(&mut self) -> bool {
        for shelf in &mut self.shelves {
            if let Some(outcome) = shelf.reading.as_mut().and_then(Task::poll) {
                self.revision += 1;
                (shelf.contents, shelf.serial, shelf.reading) =
                    (Some(outcome.map(Arc::new)), self.revision, None);
            } else if shelf.contents.is_none() && shelf.reading.is_none() {
                start_reading(shelf);
            }
        }
        self.shelves.iter().any(|shelf| shelf.reading.is_some())
    }

    /// Shelf by shelf, except that matches in a name come before all others.
    pub fn search(&self, filter: &Filter) -> Matches {
        let mut matches = Matches::default();
        let is_wanted = |shelf: &&Shelf| {
            filter
                .origin
                .as_ref()
                .is_none_or(|origin| *origin == shelf.origin)
        };
        for shelf in self.shelves.iter().filter(is_wanted) {
            let Some(library) = shelf.library() else {
                continue;
            };
            let origin = Arc::new(shelf.origin.clone());
            for entry in library.search(&filter.words) {
                let category = entry.category().map(str::to_lowercase);
                if (filter.category.is_none() || category == filter.category)
                    && let Some(index) = library.entries().element_offset(entry)
                {
                    let (origin, library) = (origin.clone(), library.clone());
                    let key = shelf.serial << 32 | index as u64;
                    matches.items.push(Item {
                        key,
                        origin,
                        library,
                        index,
                    });
                }
                if let Some(category) = category {
                    *matches.categories.entry(category).or_default() += 1;
                }
            }
        }
        let words = filter.words.trim().to_lowercase();
        if !words.is_empty() {
            matches.items.sort_by_cached_key(|item| {
                let name = item.entry().name().to_lowercase();
                (
                    name != words,
                    !words.split_whitespace().all(|word| name.contains(word)),
                )
            });
        }
        matches
    }
}

fn start_reading(shelf: &mut Shelf) {
    let origin = shelf.origin.clone();
    shelf.reading = Some(Task::spawn(move |_| origin.read()));
}

#[cfg(test)]
mod tests {
    use super::*;

    fn names(shelves: &Shelves, filter: &Filter) -> Vec<String> {
        let items = shelves.search(filter).items;
        items
            .iter()
            .map(|item| item.entry().name().into())
            .collect()
    }

    #[test]
    fn a_search_spans_the_shelves_and_can_be_narrowed() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("mine.json");
        let text = r#"{"format": "sparselife", "version": 1, "patterns": [
            {"name": "Dot", "description": "Not a gun.", "category": "Joke", "rows": ["O"]},
            {"name": "Gun", "category": "gun", "rows": ["OO"]}]}"#;
        std::fs::write(&file, text).unwrap();
        let mut shelves = Shelves::default();
        shelves.add(Origin::Presets);
        shelves.add(Origin::Own(folder.path().join("not yet made")));
        shelves.add(Origin::Path(file.clone()));
        shelves.add(Origin::Path(folder.path().join("gone.json")));
        while shelves.keep_reading() {
            std::thread::yield_now();
        }
        let read: Vec<_> = shelves
            .iter()
            .map(|shelf| shelf.library().is_some())
            .collect();
        assert_eq!(read, [true, true, true, false]);

        let mut filter = Filter {
            words: "gun".into(),
            ..Filter::default()
        };
        let all = names(&shelves, &filter);
        assert!(
            all[0] == "Gun" && all.contains(&"Gosper glider gun".into()),
            "{all:?}"
        );
        filter.origin = Some(Origin::Path(file));
        assert_eq!(names(&shelves, &filter), ["Gun", "Dot"]);
        filter.category = Some("joke".into());
        assert_eq!(names(&shelves, &filter), ["Dot"]);
        assert_eq!(shelves.search(&filter).categories.len(), 2);
        assert_eq!(shelves.search(&filter).items[0].own_file(), None);
    }
}
