//! The text form of the Life Lexicon.
//!
//! ```text
//! :block: (p1)  The most common {still life}.
//!     **
//!     **
//! ```
//!
//! A term runs from its `:name:` to the next, or to a line of dashes at the margin. Each picture
//! in it is an entry. A term without one is only a definition, and loses no pattern.

use super::lines::{label, numbered};
use crate::format::Given;
use crate::grid::{Budget, Cell};
use crate::library::collection::Origin;
use crate::library::collector::Collector;
use crate::library::entry::Details;
use crate::library::remark::Remark;
use crate::library::{Entry, Library, LibraryError};
use crate::pattern::{CellSetBuilder, Info};

/// Lines of a term's text beyond these are left out of its description.
const MOST_COMMENTS: usize = 1000;

pub(super) fn read(text: &[u8], budget: &Budget) -> Result<Library, LibraryError> {
    let mut collector = Collector::new(Origin::Gathered, budget);
    let mut term: Option<Term> = None;
    let mut stray_row = None;
    for (number, line) in numbered(text, budget) {
        let heading = heading_in(&line);
        if (heading.is_some() || line.starts_with("-----"))
            && let Some(ended) = term.take()
        {
            ended.finish(&mut collector)?;
        }
        if let Some((name, definition)) = heading {
            term.insert(Term::new(name)).add_words(definition);
        } else if let Some(term) = &mut term {
            term.add_line(number, line.trim(), &mut collector, budget)?;
        } else if line.starts_with(char::is_whitespace) && is_row(line.trim()) {
            stray_row.get_or_insert(number);
        }
    }
    if let Some(last) = term {
        last.finish(&mut collector)?;
    }
    let mut library = collector.library;
    if let Some(number) = stray_row {
        let cause = "the picture here has no :name: before it";
        (library.skipped).add(|| Remark::about(None, format!("line {number}"), cause.into()));
    }
    Ok(library)
}

/// The name and the rest of a line that starts a term.
fn heading_in(line: &str) -> Option<(&str, &str)> {
    let line = line.trim_start().strip_prefix(':')?;
    // The name may have a colon of its own, but none before a space.
    let (name, rest) = line.split_once(": ").or_else(|| line.split_once(':'))?;
    (!name.trim().is_empty()).then_some((name, rest))
}

fn is_cell(symbol: char) -> bool {
    matches!(symbol, '.' | '*' | 'O' | 'o')
}

/// Whether a trimmed line is meant as a row, though it may have a mistake in it.
fn is_row(line: &str) -> bool {
    // A word such as "too." is mostly cells, unless its o's are left out of the count.
    let sure_cells = line.matches(['.', '*', 'O']).count();
    let is_mostly_cells = 3 * sure_cells >= 2 * line.chars().count();
    !line.is_empty() && (line.chars().all(is_cell) || is_mostly_cells)
}

/// A term while it is being read. Each picture is described by the words since the one before, and
/// the last also by those after it.
struct Term {
    name: String,
    words: Vec<String>,
    /// The picture that the last line belongs to.
    drawing: Option<Picture>,
    /// The last whole picture, and the words that came before it.
    drawn: Option<(Entry, Vec<String>)>,
}

impl Term {
    fn new(name: &str) -> Self {
        Self {
            name: label(name),
            words: Vec::new(),
            drawing: None,
            drawn: None,
        }
    }

    fn add_words(&mut self, line: &str) {
        if !line.trim().is_empty() && self.words.len() < MOST_COMMENTS {
            // Braces mark the words that are terms themselves.
            self.words.push(label(line).replace(['{', '}'], ""));
        }
    }

    fn add_line(
        &mut self,
        number: usize,
        line: &str,
        collector: &mut Collector,
        budget: &Budget,
    ) -> Result<(), LibraryError> {
        // Within a picture even a short row with a mistake must not pass for a word.
        let has_cells = line.contains('*') || line.starts_with('.');
        let goes_on = self.drawing.is_some() && has_cells && !line.contains(' ');
        if is_row(line) || goes_on {
            let picture = self.drawing.get_or_insert_with(|| Picture::new(budget));
            return picture.add_row(number, line, budget);
        }
        self.end_picture(collector)?;
        self.add_words(line);
        Ok(())
    }

    fn end_picture(&mut self, collector: &mut Collector) -> Result<(), LibraryError> {
        let Some(picture) = self.drawing.take() else {
            return Ok(());
        };
        if let Some((number, symbol)) = picture.mistake {
            let place = format!("line {number}");
            let cause = format!("{symbol:?} is not a cell");
            let remark = || Remark::about(Some(self.name.clone()), place, cause);
            collector.library.skipped.add(remark);
            return Ok(());
        }
        let cells = picture.cells.finish()?;
        if !cells.is_empty() {
            self.hand_over(collector)?;
            let mut entry = Entry::from_cells(cells, Some(picture.size), Given::default())?;
            if picture.has_letters {
                entry.warn("some cells are drawn as letters, which are read as alive");
            }
            self.drawn = Some((entry, std::mem::take(&mut self.words)));
        }
        Ok(())
    }

    fn hand_over(&mut self, collector: &mut Collector) -> Result<(), LibraryError> {
        if let Some((entry, comments)) = self.drawn.take() {
            let info = Info {
                name: Some(self.name.clone()),
                comments,
                ..Info::default()
            };
            collector.make_room()?;
            collector.push(entry.described(Details {
                info,
                ..Details::default()
            }));
        }
        Ok(())
    }

    fn finish(mut self, collector: &mut Collector) -> Result<(), LibraryError> {
        self.end_picture(collector)?;
        if let Some((_, comments)) = &mut self.drawn {
            comments.append(&mut self.words);
        }
        self.hand_over(collector)
    }
}

struct Picture {
    cells: CellSetBuilder,
    size: (u64, u64),
    /// Whether some cells are small letters, by which the text can speak of them.
    has_letters: bool,
    /// The first character that is no cell, and its line.
    mistake: Option<(usize, char)>,
}

impl Picture {
    fn new(budget: &Budget) -> Self {
        Self {
            cells: CellSetBuilder::within(budget),
            size: (0, 0),
            has_letters: false,
            mistake: None,
        }
    }

    fn add_row(&mut self, number: usize, row: &str, budget: &Budget) -> Result<(), LibraryError> {
        let (width, y) = self.size;
        for (x, symbol) in (0..).zip(row.chars()) {
            budget.yield_point()?;
            let is_letter = symbol.is_ascii_lowercase() && !is_cell(symbol);
            self.has_letters |= is_letter;
            if !is_cell(symbol) && !is_letter {
                self.mistake.get_or_insert((number, symbol));
            } else if symbol != '.' {
                self.cells.add_bits(Cell::new(x, y as i64), 1)?;
            }
        }
        self.size = (width.max(row.len() as u64), y + 1);
        Ok(())
    }
}
