//! Several RLE patterns in one text, as people paste them one after another.
//!
//! The next pattern's cells start at the first header or body after a `!`. The lines between are
//! remarks on the one before, up to the first blank line, `#N` or `#CXRLE`, and from there on the
//! preamble of the next. With none of those three, they are all preamble.

use super::body::{is_body, is_surely_body};
use super::header::is_header;
use super::read::{Given, read_cells, read_tail};
use crate::format::draft::Draft;
use crate::format::text::{
    after, after_keyword, filled_lines, line_starts, lines, offset_in, split_line, trim,
};
use crate::format::{FormatError, Parsed};
use crate::grid::Budget;
use crate::pattern::CellMap;
use crate::rule::Surroundings;

/// The patterns that are still to be read. A damaged one gives an error, and the rest follow.
pub(crate) struct Series<'a> {
    /// The text from the next pattern's preamble on.
    text: &'a [u8],
    preamble_length: usize,
    lines_before: usize,
    surroundings: Surroundings<'a>,
}

impl<'a> Series<'a> {
    pub(in crate::format) fn empty(budget: &'a Budget) -> Self {
        Self {
            text: &[],
            preamble_length: 0,
            lines_before: 0,
            surroundings: Surroundings::bare(budget),
        }
    }

    /// The first pattern of a text that is known to be RLE, and the others.
    pub(in crate::format) fn start(
        text: &'a [u8],
        surroundings: Surroundings<'a>,
    ) -> Result<(Parsed, Self), FormatError> {
        let mut series = Self {
            text,
            surroundings,
            ..Self::empty(surroundings.budget)
        };
        let (cells, draft) = series.read_one()?;
        Ok((draft.finish(cells)?, series))
    }

    pub(crate) fn has_more(&self) -> bool {
        !self.text.is_empty()
    }

    pub(crate) fn read_next(&mut self) -> Result<Parsed, FormatError> {
        let (cells, draft) = self.read_one().inspect_err(|_| self.skip_one())?;
        draft.finish(cells)
    }

    /// Reads the next pattern, and moves past it unless that fails.
    fn read_one(&mut self) -> Result<(CellMap, Draft<'a>), FormatError> {
        let mut draft = Draft::within(self.text, self.surroundings);
        draft.lines_before = self.lines_before;
        let (preamble, text) = self.text.split_at(self.preamble_length);
        let (cells, tail) = read_cells(preamble, text, Given::default(), &mut draft)?;
        let remarks = self.move_into(tail);
        read_tail(remarks, &mut draft)?;
        Ok((cells, draft))
    }

    /// Moves to the first pattern in `tail`, a slice of the text, and gives what comes before it.
    fn move_into(&mut self, tail: &'a [u8]) -> &'a [u8] {
        let Some(start) = start_of_cells(tail, self.surroundings.budget) else {
            self.text = &[];
            return tail;
        };
        let remarks = remarks_in(&tail[..start]);
        let (passed, rest) = self
            .text
            .split_at(offset_in(self.text, tail) + remarks.len());
        self.lines_before += line_starts(passed).count();
        self.preamble_length = start - remarks.len();
        self.text = rest;
        remarks
    }

    /// Moves past a pattern that cannot be read: to the line after its `!`, or the next header.
    fn skip_one(&mut self) {
        let mut rest = &self.text[self.preamble_length..];
        while self.surroundings.budget.yield_point().is_ok() {
            let (line, after_line) = split_line(rest);
            rest = after_line;
            if rest.is_empty() || line.contains(&b'!') || is_header(trim(split_line(rest).0)) {
                break;
            }
        }
        self.move_into(rest);
    }
}

/// Where the first header or body starts.
fn start_of_cells(tail: &[u8], budget: &Budget) -> Option<usize> {
    // The first lines of a body may lack the `$` or `!` that makes it sure.
    let mut likely_start = None;
    for line in filled_lines(tail) {
        budget.yield_point().ok()?;
        let line = after(line, "[code]").map_or(line, trim);
        if is_header(line) {
            return Some(offset_in(tail, line));
        }
        if !is_body(line) {
            likely_start = None;
            continue;
        }
        let start = *likely_start.get_or_insert(offset_in(tail, line));
        if is_surely_body(line) {
            return Some(start);
        }
    }
    None
}

/// The start of the text between two patterns that belongs to the first of them.
fn remarks_in(between: &[u8]) -> &[u8] {
    let opens_pattern = |line: &&[u8]| {
        let line = trim(line);
        let has_keyword = |keyword| after_keyword(line, keyword).is_some();
        line.is_empty() || has_keyword("#N") || has_keyword("#CXRLE")
    };
    let (_, later_lines) = split_line(between);
    let preamble = lines(later_lines)
        .find(opens_pattern)
        .unwrap_or(later_lines);
    &between[..offset_in(between, preamble)]
}
