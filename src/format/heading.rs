//! The size of the board, which many small programs write above a picture or a list of cells:
//! `5 4`, `5x4`, `rows: 4, columns: 5`, one number for a square, or a line for each number.
//!
//! Such a line may also be cells. This only says how it could be read, and each reader holds that
//! against what follows.

use super::preface::{is_marked, is_prose};
use super::text::{decode, filled_lines, offset_in, pair, split_line};

/// The width and height, and one more, such as the number of cells or of generations to run.
const MOST_NUMBERS: usize = 3;
const LONGEST_LINE: usize = 200;

const WIDTH_WORDS: [&str; 6] = ["width", "w", "columns", "column", "cols", "col"];
const HEIGHT_WORDS: [&str; 5] = ["height", "h", "rows", "row", "lines"];
const OTHER_WORDS: [&str; 13] = [
    "x",
    "y",
    "n",
    "m",
    "by",
    "size",
    "board",
    "grid",
    "world",
    "dim",
    "dims",
    "dimensions",
    "cells",
];

/// One way to read the opening lines of a text as its size.
#[derive(Clone)]
pub(super) struct Heading<'a> {
    /// The comments above it, and perhaps a title.
    pub(super) remarks: &'a [u8],
    pub(super) has_title: bool,
    /// Its own lines.
    pub(super) lines: &'a [u8],
    /// The text from the next line on.
    pub(super) rest: &'a [u8],
    numbers: Vec<u64>,
    /// `None` if no word tells.
    is_height_first: Option<bool>,
}

impl<'a> Heading<'a> {
    /// Each way to read the text, the one that takes the most lines first.
    pub(super) fn readings(text: &'a [u8]) -> Vec<Self> {
        let mut lines = filled_lines(text)
            .skip_while(|line| is_marked(line))
            .peekable();
        let title = lines.next_if(|line| is_prose(line) && words_of(line).is_none());
        let start = lines.peek().map_or(0, |line| offset_in(text, line));
        let mut heading = Self {
            remarks: &text[..start],
            has_title: title.is_some(),
            lines: &[],
            rest: &[],
            numbers: Vec::new(),
            is_height_first: None,
        };
        let mut readings = Vec::new();
        for line in lines {
            let Some((numbers, is_height_first)) = words_of(line) else {
                break;
            };
            // Below the first line, a pair of numbers is a cell.
            let room = if readings.is_empty() { MOST_NUMBERS } else { 1 };
            if numbers.len() > room || heading.numbers.len() == MOST_NUMBERS {
                break;
            }
            let end = offset_in(text, line) + line.len();
            heading.numbers.extend(numbers);
            heading.is_height_first = heading.is_height_first.or(is_height_first);
            (heading.lines, heading.rest) = (&text[start..end], split_line(&text[end..]).1);
            readings.insert(0, heading.clone());
        }
        readings
    }

    /// The cell that it could be instead, if it is one line with a pair of numbers.
    pub(super) fn as_cell(&self) -> Option<(i128, i128)> {
        pair(self.lines).filter(|_| filled_lines(self.lines).count() == 1)
    }

    /// Its number, if it has only one. That may be the side of a square, or count what follows.
    pub(super) fn lone_number(&self) -> Option<u64> {
        match self.numbers[..] {
            [number] => Some(number),
            _ => None,
        }
    }

    /// The widths and heights that it may mean.
    pub(super) fn sizes(&self) -> Vec<(u64, u64)> {
        let first = self.numbers[0];
        let second = self.numbers.get(1).copied().unwrap_or(first);
        match self.is_height_first {
            Some(false) => vec![(first, second)],
            Some(true) => vec![(second, first)],
            None => vec![(first, second), (second, first)],
        }
    }
}

/// The numbers of a line that has only those and the words for a size, and whether the first of
/// its words for a side means the height.
fn words_of(line: &[u8]) -> Option<(Vec<u64>, Option<bool>)> {
    if line.len() > LONGEST_LINE {
        return None;
    }
    let line = decode(line).to_lowercase();
    let is_gap = |symbol: char| symbol.is_whitespace() || ",;:=×*()\"_".contains(symbol);
    let words = (line.split(is_gap)).flat_map(|word| {
        (word.as_bytes()).chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit())
    });
    let (mut numbers, mut is_height_first) = (Vec::new(), None);
    for word in words {
        let word = str::from_utf8(word).ok()?;
        if word.starts_with(|first| matches!(first, '1'..='9')) {
            numbers.push(word.parse::<u32>().ok()?.into());
        } else if WIDTH_WORDS.contains(&word) || HEIGHT_WORDS.contains(&word) {
            is_height_first.get_or_insert(HEIGHT_WORDS.contains(&word));
        } else if !OTHER_WORDS.contains(&word) {
            return None;
        }
    }
    (!numbers.is_empty()).then_some((numbers, is_height_first))
}
