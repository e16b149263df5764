//! Writes our own JSON format, laid out for people to read and edit.

use super::json::{Document, quoted};
use super::unknown::UnknownKeys;
use super::version::{FORMAT, VERSION};
use super::{Entry, Library, LibraryError};
use crate::format::{self, Format, FormatError, INPUT_LIMIT};
use crate::grid::{Budget, Cell, Rect};
use crate::pattern::{CellSet, Pattern};

/// Plain patterns up to this wide and high are drawn in rows, and others written as RLE.
const LARGEST_DRAWING: u64 = 64;

impl Library {
    /// The library as JSON in our own format. Entries that were read from that format and have
    /// not been changed come out exactly as they went in.
    pub fn to_json(&self) -> Result<String, LibraryError> {
        json_of(self, &Budget::default())
    }
}

/// As [`Library::to_json`], stopping if the budget is cancelled.
pub(super) fn json_of(library: &Library, budget: &Budget) -> Result<String, LibraryError> {
    let mut members = Object::default();
    members.text("format", Some(FORMAT));
    members.add("version", VERSION.to_string());
    members.text("name", library.name());
    members.unknown(&library.unknown);
    // The entries may be most of the memory in use, so they go straight into the one text.
    let mut json = format!("{{\n  {},\n  \"patterns\": [", members.0.join(",\n  "));
    let end = if library.entries.is_empty() {
        "]\n}\n"
    } else {
        "\n  ]\n}\n"
    };
    for (place, entry) in library.entries.iter().enumerate() {
        budget.yield_point()?;
        json.push_str(if place == 0 { "\n    " } else { ",\n    " });
        let room = INPUT_LIMIT.saturating_sub(json.len());
        match &entry.verbatim {
            Some(text) => json.push_str(text),
            None => json.push_str(&write_entry(entry, room, budget)?),
        }
        if json.len() + end.len() > INPUT_LIMIT {
            return Err(too_large(entry));
        }
    }
    json.push_str(end);
    // The unknown values of a pattern that stood alone now lie two levels deeper.
    let has_moved = |entry: &Entry| entry.verbatim.is_none() && !entry.unknown.is_empty();
    if library.entries.iter().any(has_moved) {
        Document::new(json.as_str().into(), budget)?;
    }
    Ok(json)
}

fn write_entry(entry: &Entry, room: usize, budget: &Budget) -> Result<String, LibraryError> {
    let pattern = entry.pattern();
    let mut members = Object::default();
    members.text("name", entry.name.as_deref());
    if !entry.aliases().is_empty() {
        let aliases: Vec<_> = entry.aliases().iter().map(|alias| quoted(alias)).collect();
        members.add("aliases", format!("[{}]", aliases.join(", ")));
    }
    members.text("category", entry.category());
    members.text("author", entry.author());
    if let comments @ [_, ..] = &pattern.info().comments[..] {
        members.text("description", Some(&comments.join("\n")));
    }
    members.unknown(&entry.unknown);
    if !pattern.has_default_rule() {
        members.text("rule", Some(&pattern.rule_string()));
        members.text("rule_file", pattern.rule().source());
    }
    if pattern.generation() > 0 {
        members.add("generation", pattern.generation().to_string());
    }
    let Some(bounds) = pattern.map().bounds() else {
        members.add("cells", "[]".into());
        return Ok(block(['{', '}'], &members.0, 2));
    };
    // Without a position, a pattern is centred on whatever grid it is put on.
    if pattern.topology().is_bounded() || bounds.top_left() != Cell::default() {
        members.add("position", format!("[{}, {}]", bounds.left(), bounds.top()));
    }
    if pattern.map().is_plain() && bounds.width().max(bounds.height()) <= LARGEST_DRAWING {
        members.add("rows", block(['[', ']'], &rows(pattern.cells(), bounds), 3));
    } else {
        match rle_body(pattern, room, budget) {
            Ok(body) => members.text("rle", Some(&body)),
            Err(FormatError::OutputTooLarge { .. }) => return Err(too_large(entry)),
            Err(error) => return Err(error.into()),
        }
    }
    Ok(block(['{', '}'], &members.0, 2))
}

fn too_large(entry: &Entry) -> LibraryError {
    LibraryError::TooLarge {
        name: entry.name().into(),
    }
}

fn rows(cells: &CellSet, bounds: Rect) -> Vec<String> {
    let mut rows = vec![vec!['.'; bounds.width() as usize]; bounds.height() as usize];
    for Cell { x, y } in cells.iter() {
        rows[(y - bounds.top()) as usize][(x - bounds.left()) as usize] = 'O';
    }
    rows.iter()
        .map(|row| quoted(&String::from_iter(row)))
        .collect()
}

fn rle_body(pattern: &Pattern, room: usize, budget: &Budget) -> Result<String, FormatError> {
    let bare = match pattern.states().are_many() {
        true => pattern.blank(),
        false => Pattern::default(),
    };
    let file = format::to_text_with(
        &bare.with_map(pattern.map().clone()),
        Format::Rle,
        room,
        budget,
    )?;
    let lines = file
        .lines()
        .skip_while(|line| line.starts_with('#') || line.starts_with("x ="));
    Ok(lines.take_while(|line| !line.starts_with('@')).collect())
}

/// The members of an object, each as `"key": value`.
#[derive(Default)]
struct Object(Vec<String>);

impl Object {
    fn add(&mut self, key: &str, value: String) {
        self.0.push(format!("{}: {value}", quoted(key)));
    }

    fn text(&mut self, key: &str, text: Option<&str>) {
        if let Some(text) = text {
            self.add(key, quoted(text));
        }
    }

    fn unknown(&mut self, members: &UnknownKeys) {
        for (quoted_key, value) in members.iter() {
            self.0.push(format!("{quoted_key}: {value}"));
        }
    }
}

/// Items between brackets, one to a line, for a value that stands `depth` levels deep.
fn block([open, close]: [char; 2], items: &[String], depth: usize) -> String {
    let margin = "  ".repeat(depth);
    let items = items.join(&format!(",\n{margin}  "));
    format!("{open}\n{margin}  {items}\n{margin}{close}")
}
