//! Reads our own JSON format, strictly: any fault fails the whole file, with its line and path.

use std::fmt::Display;

use super::collection::Origin;
use super::collector::Collector;
use super::entry::{Details, STRING_BYTES, comments_of};
use super::json::{Document, Items, Json, Kind, Member, quoted};
use super::unknown::UnknownKeys;
use super::version::{FORMAT, VERSION};
use super::{Axes, Entry, Library, LibraryError};
use crate::format::{self, Given};
use crate::grid::{Cell, Rect};
use crate::pattern::CellSetBuilder;
use crate::rule::{Spelling, Surroundings, Text};

const PAIR: &str = "a pair [x, y] of whole numbers within ±2^62";
const TEXT: &str = "a string";

/// Whether the top-level object says that it is in our format.
pub(super) fn is_declared(root: Json) -> bool {
    let says_so =
        |(key, value): Member| key == "format" && value.to_text().as_deref() == Some(FORMAT);
    root.members().any(says_so)
}

/// The library of a document that [says](is_declared) it is ours.
pub(super) fn read_declared(document: &Document, root: Json) -> Result<Library, LibraryError> {
    read_and_collect(document, root, Collector::push)
}

/// Checks such a document and counts its entries, holding only one at a time.
pub(super) fn count_declared(document: &Document, root: Json) -> Result<usize, LibraryError> {
    let mut count = 0;
    read_and_collect(document, root, |_, _| count += 1)?;
    Ok(count)
}

fn read_and_collect(
    document: &Document,
    root: Json,
    mut collect: impl FnMut(&mut Collector, Entry),
) -> Result<Library, LibraryError> {
    let mut object = Object::new(root, "$".into())?;
    object.take("format");
    let positive = |value: Json| value.as_integer::<u64>().filter(|&version| version > 0);
    let version = match object.read("version", "a whole number from 1 up", positive)? {
        None => return Err(object.fault("\"version\" is missing")),
        Some(version) if version > VERSION => return Err(LibraryError::NewerVersion { version }),
        Some(version) => version,
    };
    document.check_strict()?;
    let mut collector = Collector::new(Origin::Own, root.budget());
    let Some(patterns) = object.array("patterns")? else {
        collect(&mut collector, object.into_entry(version)?);
        return Ok(collector.library);
    };
    for (place, item) in patterns.enumerate() {
        collector.make_room()?;
        let mut entry = Object::new(item, format!("$.patterns[{place}]"))?.into_entry(version)?;
        entry.verbatim = Some(current_text(item, version, &entry));
        collect(&mut collector, entry);
    }
    let mut library = collector.library;
    library.name = object.read("name", TEXT, owned_text)?;
    library.unknown = object.into_unknown();
    Ok(library)
}

/// The text of an entry as it may be saved under the current version: with its migrated scripts,
/// and all else as it was written.
fn current_text(item: Json, version: u64, entry: &Entry) -> String {
    let info = entry.pattern().info();
    if version == VERSION || !info.has_script() {
        return item.raw().into();
    }
    let description = quoted(&info.comments.join("\n"));
    let others = item.members().filter(|(key, _)| *key != "description");
    let others = others.map(|(key, value)| format!("{}: {}, ", quoted(key), value.raw()));
    format!(
        "{{{}\"description\": {description}}}",
        String::from_iter(others)
    )
}

/// The one entry of a document that is just a pattern object, if it follows our rules. It does not
/// say that it is ours, so its pairs are another program's if rows are said to come first.
pub(super) fn read_lone(
    document: &Document,
    root: Json,
    axes: Option<Axes>,
) -> Result<Option<Library>, LibraryError> {
    let member = |wanted| root.members().find(|(key, _)| *key == wanted);
    let has_cells = ["cells", "rows", "rle"]
        .into_iter()
        .any(|key| member(key).is_some());
    let has_bare_pairs = member("cells").or(member("position")).is_some();
    if !has_cells || document.check_strict().is_err() || has_bare_pairs && axes == Some(Axes::Yx) {
        return Ok(None);
    }
    let entry = match Object::new(root, "$".into()).and_then(|it| it.into_entry(VERSION)) {
        Ok(entry) => entry,
        Err(error) if error.is_of_budget() => return Err(error),
        Err(_) => return Ok(None),
    };
    // A list that repeats a cell, such as `[[1, 1], [1, 1]]`, is more likely the matrix of a block.
    let set = entry.pattern().cells();
    let is_small = |bounds: Rect| bounds.width() <= 2 && bounds.height() <= 2;
    if let Some((_, listed)) = member("cells")
        && set.bounds().is_some_and(is_small)
        && listed.items().count() as u128 > set.population()
    {
        return Ok(None);
    }
    let mut library = Library::new();
    library.entries.push(entry);
    library.has_bare_pairs = has_bare_pairs;
    Ok(Some(library))
}

/// An object whose members are taken out as they are understood.
struct Object<'a> {
    whole: Json<'a>,
    path: String,
    /// Its first members, which are usually all of them. Any others are found in the text again.
    first_members: Vec<Member<'a>>,
    taken: Vec<&'static str>,
}

impl<'a> Object<'a> {
    const MOST_AT_HAND: usize = 32;

    fn new(whole: Json<'a>, path: String) -> Result<Self, LibraryError> {
        let object = Self {
            whole,
            path,
            first_members: whole.members().take(Self::MOST_AT_HAND).collect(),
            taken: Vec::new(),
        };
        if whole.kind() != Kind::Object {
            return Err(object.fault("expected an object"));
        }
        let mut keys: Vec<&str> = object.members().map(|(key, _)| key).collect();
        keys.sort_unstable();
        if let Some(pair) = keys.windows(2).find(|pair| pair[0] == pair[1])
            && let Some((key, value)) = whole.members().filter(|(key, _)| *key == pair[0]).nth(1)
        {
            return Err(object.fault_in(key, value, "this key comes twice"));
        }
        Ok(object)
    }

    fn members(&self) -> impl Iterator<Item = Member<'a>> {
        let may_have_more = self.first_members.len() == Self::MOST_AT_HAND;
        let others = may_have_more.then(|| self.whole.members().skip(Self::MOST_AT_HAND));
        let first = self.first_members.iter().copied();
        first.chain(others.into_iter().flatten())
    }

    fn into_entry(mut self, version: u64) -> Result<Entry, LibraryError> {
        let mut given = Given::default();
        if let Some(value) = self.take("rule") {
            let text = self.expect("rule", value, TEXT, Json::to_text)?;
            let file = self.members().find(|(key, _)| *key == "rule_file");
            let file = file.and_then(|(_, file)| file.to_text());
            let surroundings = Surroundings {
                embedded: file.as_deref().map(Text::whole),
                ..Surroundings::bare(self.whole.budget())
            };
            let spelling = Spelling::parse_in(&text, surroundings)
                .map_err(|cause| self.fault_in("rule", value, cause))?;
            if spelling.rule.source().is_some() {
                self.take("rule_file");
            }
            given.rule = Some(spelling);
        }
        given.position = self.read("position", PAIR, pair)?;
        let entry = self.cells(given)?;

        let mut details = Details::default();
        details.info.name = self.read("name", TEXT, owned_text)?;
        details.info.author = self.read("author", TEXT, owned_text)?;
        if let Some(description) = self.read("description", TEXT, Json::to_text)? {
            details.info.comments = comments_of(description.split('\n'));
        }
        details.category = self.read("category", TEXT, owned_text)?;
        let mut memory = self.whole.budget().reserve_nothing();
        for (place, alias) in self.array("aliases")?.into_iter().flatten().enumerate() {
            let alias = self.expect(format_args!("aliases[{place}]"), alias, TEXT, owned_text)?;
            memory.grow(STRING_BYTES)?;
            details.aliases.push(alias);
        }
        let range = "a whole number from 0 to 2^64 − 1";
        details.generation = self.read("generation", range, Json::as_integer)?;
        if version == 1 {
            self.migrate_scripts(&mut details, &entry, given)?;
        }
        let mut entry = entry.described(details);
        entry.unknown = self.into_unknown();
        Ok(entry)
    }

    /// Migrates the scripts of version 1: those of the description, or else those of the RLE.
    fn migrate_scripts(
        &mut self,
        details: &mut Details,
        entry: &Entry,
        given: Given,
    ) -> Result<(), LibraryError> {
        let (pattern, info) = (entry.pattern(), &mut details.info);
        if !info.comments.is_empty() {
            info.migrate_scripts(pattern.map().bounds(), pattern.topology());
        } else if pattern.info().has_script()
            && let Some(rle) = self.take("rle").and_then(Json::to_text)
        {
            let parsed = format::read_rle(rle.as_bytes(), given, self.whole.budget())?;
            info.comments = (parsed.scripts).map_or_else(Vec::new, |it| it.of_version_1(pattern));
        }
        Ok(())
    }

    fn cells(&mut self, given: Given) -> Result<Entry, LibraryError> {
        let entry = match (self.array("rows")?, self.array("cells")?, self.take("rle")) {
            (Some(rows), None, None) => self.drawn(rows, given),
            (None, Some(cells), None) => self.listed(cells, given),
            (None, None, Some(rle)) => self.encoded(rle, given),
            _ => Err(self.fault("a pattern needs exactly one of \"rows\", \"cells\" and \"rle\"")),
        };
        entry.map_err(|error| match error {
            LibraryError::Limit(limit) if !error.is_of_budget() => self.fault(limit),
            other => other,
        })
    }

    fn drawn(&self, rows: Items<'a>, given: Given) -> Result<Entry, LibraryError> {
        let mut builder = CellSetBuilder::within(self.whole.budget());
        let (mut width, mut height) = (0, 0);
        for (y, row) in (0..).zip(rows) {
            let key = format_args!("rows[{y}]");
            let text = self.expect(key, row, TEXT, Json::to_text)?;
            if let Some(glyph) = text.chars().find(|glyph| !matches!(glyph, '.' | 'O')) {
                let cause = format!("{glyph:?} is not a cell; a row is made of '.' and 'O'");
                return Err(self.fault_in(key, row, cause));
            }
            for (x, glyphs) in (0..).step_by(64).zip(text.as_bytes().chunks(64)) {
                let add_cell = |bits: u64, glyph: &u8| bits << 1 | u64::from(*glyph == b'O');
                builder.add_bits(Cell::new(x, y), glyphs.iter().rfold(0, add_cell))?;
            }
            (width, height) = (width.max(text.len() as u64), height + 1);
        }
        Ok(Entry::from_cells(
            builder.finish()?,
            Some((width, height)),
            given,
        )?)
    }

    fn listed(&self, cells: Items<'a>, given: Given) -> Result<Entry, LibraryError> {
        let mut builder = CellSetBuilder::within(self.whole.budget());
        for (place, cell) in cells.enumerate() {
            let cell = self.expect(format_args!("cells[{place}]"), cell, PAIR, pair)?;
            builder.add_bits(cell, 1)?;
        }
        Ok(Entry::from_cells(builder.finish()?, None, given)?)
    }

    fn encoded(&self, rle: Json<'a>, given: Given) -> Result<Entry, LibraryError> {
        let text = self.expect("rle", rle, TEXT, Json::to_text)?;
        match Entry::from_rle(&text, given, rle.budget()) {
            Err(error) if !error.is_of_budget() => Err(self.fault_in("rle", rle, error)),
            outcome => outcome,
        }
    }

    fn into_unknown(self) -> UnknownKeys {
        let is_unknown = |(key, _): &Member| !self.taken.contains(key);
        self.members().filter(is_unknown).collect()
    }

    fn take(&mut self, key: &'static str) -> Option<Json<'a>> {
        let (_, value) = self.members().find(|(other, _)| *other == key)?;
        self.taken.push(key);
        Some(value)
    }

    /// Takes a member that may be missing, and converts it as [`expect`](Self::expect) does.
    fn read<T>(
        &mut self,
        key: &'static str,
        expected: &str,
        convert: impl FnOnce(Json<'a>) -> Option<T>,
    ) -> Result<Option<T>, LibraryError> {
        match self.take(key) {
            Some(value) => self.expect(key, value, expected, convert).map(Some),
            None => Ok(None),
        }
    }

    fn array(&mut self, key: &'static str) -> Result<Option<Items<'a>>, LibraryError> {
        self.read(key, "an array", Json::as_array)
    }

    /// What `convert` makes of the value under a key, or an error that says what was expected.
    fn expect<T>(
        &self,
        key: impl Display,
        value: Json<'a>,
        expected: &str,
        convert: impl FnOnce(Json<'a>) -> Option<T>,
    ) -> Result<T, LibraryError> {
        convert(value).ok_or_else(|| self.fault_in(key, value, format!("expected {expected}")))
    }

    fn fault(&self, cause: impl Display) -> LibraryError {
        invalid(self.path.clone(), self.whole, cause)
    }

    fn fault_in(&self, key: impl Display, value: Json, cause: impl Display) -> LibraryError {
        let path = format!("{}.{}", self.path, key.to_string().escape_debug());
        invalid(path, value, cause)
    }
}

fn invalid(path: String, value: Json, cause: impl Display) -> LibraryError {
    LibraryError::Invalid {
        line: value.line(),
        path,
        cause: cause.to_string(),
    }
}

fn owned_text(value: Json) -> Option<String> {
    value.to_text().map(String::from)
}

fn pair(value: Json) -> Option<Cell> {
    let [x, y] = value.items().exactly()?;
    Some(Cell::new(x.as_integer()?, y.as_integer()?))
}
