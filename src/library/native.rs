//! Reads our own JSON format, strictly: any fault fails the whole file, with its line and path.

use std::fmt::Display;

use super::entry::Details;
use super::json::{Document, Json, Members, Raw};
use super::room::Room;
use super::{Entry, Library, LibraryError, UnknownKeys};
use crate::format::Given;
use crate::grid::{Cell, Rect};

/// The value of `"format"`.
pub(super) const FORMAT: &str = "sparselife";

/// The version that is written, and the newest that is read.
pub(super) const VERSION: u64 = 1;

/// The library in a document whose top-level object says that it is in our format.
pub(super) fn read_declared(
    document: &Document,
    root: Raw,
) -> Result<Option<Library>, LibraryError> {
    let members = document.members(root)?.unwrap_or_default();
    let says_so = |value| {
        document
            .tree(value)
            .is_ok_and(|tree| tree.as_text() == Some(FORMAT))
    };
    if !(members.iter()).any(|(key, value)| key == "format" && says_so(*value)) {
        return Ok(None);
    }
    let mut object = Object::new(document, root, "$".into())?;
    object.take("format");
    let version = object.read("version", "a whole number from 1 up", |value| {
        value.as_integer::<u64>().filter(|&version| version > 0)
    })?;
    match version {
        None => return Err(object.fault("\"version\" is missing")),
        Some(version) if version > VERSION => return Err(LibraryError::NewerVersion { version }),
        Some(_) => document.check_strict()?,
    }
    let mut library = Library::new();
    let Some(patterns) = object.take("patterns") else {
        library.entries.push(object.into_entry()?);
        return Ok(Some(library));
    };
    let items = document.items(patterns)?;
    let items = items.ok_or_else(|| object.fault_in("patterns", patterns, "expected an array"))?;
    Room::check_count(items.len())?;
    let mut room = Room::new();
    for (place, item) in items.into_iter().enumerate() {
        let path = format!("$.patterns[{place}]");
        let mut entry = Object::new(document, item, path)?.into_entry()?;
        room.take(&entry)?;
        entry.verbatim = Some(item.get().into());
        library.entries.push(entry);
    }
    library.name = object.text("name")?;
    library.unknown = object.into_unknown();
    Ok(Some(library))
}

/// The entry in a document that is just one pattern object, if it follows our rules.
pub(super) fn read_lone(document: &Document, root: Raw) -> Option<Entry> {
    document.check_strict().ok()?;
    let object = Object::new(document, root, "$".into()).ok()?;
    let entry = object.clone().into_entry().ok()?;
    // With nothing to say that the file is ours, `[[1, 1], [1, 1]]` is more likely a block.
    let cells = object.members.iter().find(|(key, _)| key == "cells");
    let listed = cells.and_then(|&(_, cells)| document.items(cells).ok()?);
    let is_small = |bounds: Rect| bounds.width() <= 2 && bounds.height() <= 2;
    let set = entry.pattern().cells();
    let repeats = listed.is_some_and(|listed| listed.len() as u128 > set.population());
    (!(repeats && set.bounds().is_some_and(is_small))).then_some(entry)
}

/// An object whose members are taken out as they are understood.
#[derive(Clone)]
struct Object<'a> {
    document: &'a Document<'a>,
    whole: Raw<'a>,
    path: String,
    members: Members<'a, Raw<'a>>,
}

impl<'a> Object<'a> {
    fn new(document: &'a Document, whole: Raw<'a>, path: String) -> Result<Self, LibraryError> {
        let mut object = Self {
            document,
            whole,
            path,
            members: Vec::new(),
        };
        let members = document.members(whole)?;
        object.members = members.ok_or_else(|| object.fault("expected an object"))?;
        let mut sorted: Vec<_> = object.members.iter().collect();
        sorted.sort_by_key(|(key, _)| key);
        match sorted.windows(2).find(|pair| pair[0].0 == pair[1].0) {
            Some([_, (key, value)]) => Err(object.fault_in(key, value, "this key comes twice")),
            _ => Ok(object),
        }
    }

    fn into_entry(mut self) -> Result<Entry, LibraryError> {
        let rule = self.take_with("rule", |object, raw, value| {
            let text = value.as_text().ok_or("expected a string".to_owned());
            let rule = text.and_then(|text| text.parse().map_err(|error| format!("{error}")));
            rule.map_err(|cause| object.fault_in("rule", raw, cause))
        })?;
        let position = self.read("position", PAIR, pair)?.map(Cell::from);
        let entry = self.cells(Given { rule, position })?;
        let mut details = Details::default();
        details.info.name = self.text("name")?;
        details.info.author = self.text("author")?;
        if let Some(description) = self.text("description")? {
            details.info.comments = description.split('\n').map(str::to_owned).collect();
        }
        details.category = self.text("category")?;
        let aliases = self.list("aliases", |alias| owned_text(alias).ok_or(NOT_TEXT.into()))?;
        details.aliases = aliases.unwrap_or_default();
        let range = "a whole number from 0 to 2^64 − 1";
        details.generation = self.read("generation", range, |value| value.as_integer())?;
        let mut entry = entry.described(details);
        entry.unknown = self.into_unknown();
        Ok(entry)
    }

    fn cells(&mut self, given: Given) -> Result<Entry, LibraryError> {
        let rows = self.list("rows", row)?;
        let cells = self.list("cells", |cell| {
            pair(cell).ok_or_else(|| format!("expected {PAIR}"))
        })?;
        let rle = self.take_with("rle", |object, raw, value| {
            let text = value.as_text().ok_or(NOT_TEXT.to_owned());
            let entry =
                text.and_then(|text| Entry::from_rle(text, given).map_err(|e| e.to_string()));
            entry.map_err(|cause| object.fault_in("rle", raw, cause))
        })?;
        let entry = match (rows, cells, rle) {
            (Some(rows), None, None) => Entry::drawn(&rows, given),
            (None, Some(cells), None) => Entry::listed(cells, given),
            (None, None, Some(entry)) => Ok(entry),
            _ => {
                let cause = "a pattern needs exactly one of \"rows\", \"cells\" and \"rle\"";
                return Err(self.fault(cause));
            }
        };
        entry.map_err(|limit| self.fault(limit))
    }

    fn into_unknown(self) -> UnknownKeys {
        let members = self.members.into_iter();
        members
            .map(|(key, value)| (key.into(), value.get().into()))
            .collect()
    }

    fn take(&mut self, key: &str) -> Option<Raw<'a>> {
        let place = self.members.iter().position(|(other, _)| other == key)?;
        Some(self.members.remove(place).1)
    }

    fn take_with<T>(
        &mut self,
        key: &str,
        convert: impl FnOnce(&Self, Raw<'a>, Json<'a>) -> Result<T, LibraryError>,
    ) -> Result<Option<T>, LibraryError> {
        let raw = self.take(key);
        raw.map(|raw| convert(self, raw, self.document.tree(raw)?))
            .transpose()
    }

    fn read<T>(
        &mut self,
        key: &str,
        expected: &str,
        convert: impl FnOnce(&Json) -> Option<T>,
    ) -> Result<Option<T>, LibraryError> {
        self.take_with(key, |object, raw, value| {
            convert(&value).ok_or_else(|| object.fault_in(key, raw, format!("expected {expected}")))
        })
    }

    fn text(&mut self, key: &str) -> Result<Option<String>, LibraryError> {
        self.read(key, "a string", owned_text)
    }

    /// An array, read an item at a time so that a long one never becomes a tree.
    fn list<T>(
        &mut self,
        key: &str,
        convert: impl Fn(&Json) -> Result<T, String>,
    ) -> Result<Option<Vec<T>>, LibraryError> {
        let Some(raw) = self.take(key) else {
            return Ok(None);
        };
        let items = self.document.items(raw)?;
        let items = items.ok_or_else(|| self.fault_in(key, raw, "expected an array"))?;
        let values = items.into_iter().enumerate().map(|(place, item)| {
            convert(&self.document.parse(item)?)
                .map_err(|cause| self.fault_in(&format!("{key}[{place}]"), item, cause))
        });
        values.collect::<Result<_, _>>().map(Some)
    }

    fn fault(&self, cause: impl Display) -> LibraryError {
        self.invalid(self.path.clone(), self.whole, cause)
    }

    fn fault_in(&self, key: &str, value: Raw, cause: impl Display) -> LibraryError {
        self.invalid(
            format!("{}.{}", self.path, key.escape_debug()),
            value,
            cause,
        )
    }

    fn invalid(&self, path: String, value: Raw, cause: impl Display) -> LibraryError {
        LibraryError::Invalid {
            line: self.document.line_of(value),
            path,
            cause: cause.to_string(),
        }
    }
}

const PAIR: &str = "a pair [x, y] of whole numbers within ±2^62";
const NOT_TEXT: &str = "expected a string";

fn owned_text(value: &Json) -> Option<String> {
    value.as_text().map(str::to_owned)
}

fn pair(value: &Json) -> Option<(i64, i64)> {
    match value.as_array()? {
        [x, y] => x.as_integer().zip(y.as_integer()),
        _ => None,
    }
}

fn row(value: &Json) -> Result<Vec<bool>, String> {
    let cell = |glyph| match glyph {
        'O' => Ok(true),
        '.' => Ok(false),
        _ => Err(format!(
            "{glyph:?} is not a cell; a row is made of '.' and 'O'"
        )),
    };
    value.as_text().ok_or(NOT_TEXT)?.chars().map(cell).collect()
}
