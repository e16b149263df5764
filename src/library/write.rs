//! Writes our own JSON format, laid out for people to read and edit.

use super::json::{Document, quoted};
use super::native::{FORMAT, VERSION};
use super::{Entry, Library, LibraryError, UnknownKeys};
use crate::format::{self, Format, FormatError, INPUT_LIMIT};
use crate::grid::{Cell, Rect};
use crate::pattern::{CellSet, Pattern};

/// Patterns up to this wide and high are drawn in rows, and larger ones written as RLE.
const LARGEST_DRAWING: u64 = 64;

impl Library {
    /// The library as JSON in our own format. Entries that were read from that format and have
    /// not been changed come out exactly as they went in.
    pub fn to_json(&self) -> Result<String, LibraryError> {
        let mut members = Object::default();
        members.text("format", Some(FORMAT));
        members.add("version", VERSION.to_string());
        members.text("name", self.name());
        members.unknown(&self.unknown);
        let mut room = INPUT_LIMIT;
        let mut entries = Vec::new();
        for entry in &self.entries {
            let text = (entry.verbatim.clone()).map_or_else(|| write_entry(entry, room), Ok)?;
            room = (room.checked_sub(text.len())).ok_or_else(|| too_large(entry))?;
            entries.push(text);
        }
        members.add("patterns", block(['[', ']'], &entries, 1));
        let json = block(['{', '}'], &members.0, 0) + "\n";
        // The unknown values of a pattern that stood alone now lie two levels deeper.
        let has_moved = |entry: &Entry| entry.verbatim.is_none() && !entry.unknown.is_empty();
        if self.entries.iter().any(has_moved) {
            Document::new(&json)?;
        }
        Ok(json)
    }
}

fn write_entry(entry: &Entry, room: usize) -> Result<String, LibraryError> {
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
    if pattern.rule_string() != Pattern::default().rule_string() {
        members.text("rule", Some(&pattern.rule_string()));
    }
    if pattern.generation() > 0 {
        members.add("generation", pattern.generation().to_string());
    }
    let Some(bounds) = pattern.cells().bounds() else {
        members.add("cells", "[]".into());
        return Ok(block(['{', '}'], &members.0, 2));
    };
    // Without a position, a pattern is centred on whatever grid it is put on.
    if pattern.topology().is_bounded() || bounds.top_left() != Cell::default() {
        members.add("position", format!("[{}, {}]", bounds.left(), bounds.top()));
    }
    if bounds.width().max(bounds.height()) <= LARGEST_DRAWING {
        members.add("rows", block(['[', ']'], &rows(pattern.cells(), bounds), 3));
    } else {
        let body = rle_body(pattern.cells(), room).or(Err(too_large(entry)))?;
        members.text("rle", Some(&body));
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

fn rle_body(cells: &CellSet, room: usize) -> Result<String, FormatError> {
    let file = format::to_text(&Pattern::new(cells.clone()), Format::Rle, room)?;
    Ok(file
        .lines()
        .skip_while(|line| line.starts_with(['#', 'x']))
        .collect())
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
        for (key, value) in members {
            self.add(key, value.clone());
        }
    }
}

/// Items between brackets, one to a line, for a value that stands `depth` levels deep.
fn block([open, close]: [char; 2], items: &[String], depth: usize) -> String {
    if items.is_empty() {
        return format!("{open}{close}");
    }
    let margin = "  ".repeat(depth);
    let items = items.join(&format!(",\n{margin}  "));
    format!("{open}\n{margin}  {items}\n{margin}{close}")
}
