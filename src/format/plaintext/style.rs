//! Finds out how a picture is drawn.
//!
//! A picture has at most one character for dead cells. If it has one, spaces are only layout: they
//! stand between every two cells or between none. If it has none, the spaces are the dead cells.
//! Commas, semicolons and tabs part the cells as in a spreadsheet, where an empty field is dead.

use crate::format::glyph::glyph_state;
use crate::format::text::{filled_lines, lines, offset_in, symbols, trim, trim_end, trim_start};
use crate::grid::Budget;

const DELIMITERS: [u8; 3] = *b",;\t";

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Layout {
    /// Each character is a cell, and indentation is ignored.
    Tight,
    /// There are blanks between the cells.
    Spaced,
    /// This byte stands between the cells.
    Delimited(u8),
    /// Blanks are dead cells, after this many that all rows share.
    BlanksAreDead { margin: usize },
}

pub(super) struct Style {
    pub(super) layout: Layout,
    pub(super) dead: Option<char>,
    /// Whether `#` is the live cell, and so starts no comment.
    pub(super) has_hashes: bool,
    /// As [`unusual_live`] gives it.
    unusual_live: Option<char>,
    /// Two live characters, if the picture has nothing else, so that either could be the dead one.
    pub(super) rivals: Option<(char, char)>,
}

impl Style {
    /// It reads only as many rows as it takes to be sure, which is usually one.
    pub(super) fn of(picture: &[u8], budget: &Budget) -> Self {
        let has_hashes = is_drawn_in_hashes(picture, budget);
        let unusual_live = unusual_live(picture, budget);
        let mut survey = Survey {
            unusual_live,
            ..Survey::default()
        };
        for line in lines(picture) {
            if !trim(line).is_empty() && !is_comment(trim(line), has_hashes) {
                survey.add(line);
            }
            if survey.is_settled() || budget.yield_point().is_err() {
                break;
            }
        }
        let layout = match (survey.gap, survey.dead) {
            (Some(gap), _) if DELIMITERS.contains(&gap) => Layout::Delimited(gap),
            (Some(b' '), Some(_)) => Layout::Spaced,
            (_, Some(_)) => Layout::Tight,
            (_, None) => Layout::BlanksAreDead {
                margin: survey.margin.unwrap_or(0),
            },
        };
        // A star is never a dead cell, so it settles that the others are marked live ones.
        let rivals = match survey.live[..] {
            _ if survey.dead.is_some() || survey.has_blanks || survey.live.contains(&'*') => None,
            [first, second, ..] => Some((first, second)),
            _ => None,
        };
        Self {
            layout,
            dead: survey.dead,
            has_hashes,
            unusual_live,
            rivals,
        }
    }

    /// Makes dead cells of the blanks that all rows start with, for a picture of a whole board.
    pub(super) fn keep_margin(&mut self) {
        if let Layout::BlanksAreDead { margin } = &mut self.layout {
            *margin = 0;
        }
    }

    /// The cells of a row, up to the last that is not blank.
    pub(super) fn width_of(&self, line: &[u8]) -> u64 {
        let width = match self.layout {
            Layout::Tight => symbols(trim(line)).count(),
            Layout::Spaced => symbols(trim(line)).filter(|&it| !is_blank(it)).count(),
            Layout::BlanksAreDead { .. } => symbols(trim_end(line)).count(),
            Layout::Delimited(delimiter) => {
                let fields = (1..).zip(line.split(|&byte| byte == delimiter));
                let filled = fields.filter(|(_, field)| !trim(field).is_empty());
                filled.last().map_or(0, |(number, _)| number)
            }
        };
        width as u64
    }

    /// Whether the character is a live or a dead cell of this picture, if it is either.
    pub(super) fn state(&self, symbol: char) -> Option<bool> {
        if self.unusual_live == Some(symbol) {
            return Some(true);
        }
        match glyph_state(symbol)? {
            true if symbol == '#' && !self.has_hashes => None,
            true => Some(true),
            false if is_blank(symbol) => self.dead.is_none().then_some(false),
            false => (Some(symbol) == self.dead).then_some(false),
        }
    }
}

/// What the rows so far show.
#[derive(Default)]
struct Survey {
    unusual_live: Option<char>,
    dead: Option<char>,
    /// The different live characters, in upper case.
    live: Vec<char>,
    /// What follows the first cell of the first row that has more than one character.
    gap: Option<u8>,
    has_blanks: bool,
    margin: Option<usize>,
}

impl Survey {
    fn add(&mut self, line: &[u8]) {
        let indentation = symbols(&line[..offset_in(line, trim_start(line))]).count();
        self.margin = Some(self.margin.unwrap_or(usize::MAX).min(indentation));
        let row = trim(line);
        if self.gap.is_none() {
            self.gap = gap_in(row);
        }
        for symbol in symbols(row) {
            let capital = symbol.to_ascii_uppercase();
            match glyph_state(symbol) {
                _ if self.unusual_live == Some(symbol) => {}
                Some(false) if is_blank(symbol) => self.has_blanks = true,
                Some(false) => {
                    self.dead.get_or_insert(symbol);
                    return;
                }
                Some(true) if !self.live.contains(&capital) => self.live.push(capital),
                _ => {}
            }
        }
        // A row that starts or ends with an empty field has a dead cell too.
        self.has_blanks |= row.split(is_delimiter).any(<[u8]>::is_empty);
    }

    fn is_settled(&self) -> bool {
        self.dead.is_some() && self.gap.is_some()
    }
}

/// What stands between the first two cells of a trimmed row: a delimiter, a space, or 0 for nothing.
fn gap_in(row: &[u8]) -> Option<u8> {
    const ENOUGH: usize = 64;
    let start = &row[..row.len().min(ENOUGH)];
    if let Some(delimiter) = start.iter().find(|byte| is_delimiter(byte)) {
        return Some(*delimiter);
    }
    let second = symbols(start).nth(1)?;
    Some(if is_blank(second) { b' ' } else { 0 })
}

fn is_delimiter(byte: &u8) -> bool {
    DELIMITERS.contains(byte)
}

pub(super) fn is_blank(symbol: char) -> bool {
    matches!(symbol, ' ' | '\u{a0}')
}

/// Whether a trimmed line is a comment. A row that starts with `#` in a picture of other live
/// cells is a mistake, and must not vanish as one.
pub(super) fn is_comment(line: &[u8], has_hashes: bool) -> bool {
    match line {
        [b'!', ..] => true,
        [b'#', ..] if has_hashes => false,
        [b'#'] => true,
        [b'#', rest @ ..] => !rest.iter().all(|byte| b".#".contains(byte)),
        _ => false,
    }
}

/// The live cells of Life 1.05 and of most plaintext.
pub(super) fn is_usual_live(symbol: u8) -> bool {
    matches!(symbol, b'O' | b'o' | b'*' | b'X' | b'x')
}

/// Whether a trimmed line has only dots, spaces and the usual live cells.
pub(in crate::format) fn is_dotted_row(line: &[u8]) -> bool {
    line.iter()
        .all(|&symbol| is_usual_live(symbol) || b". ".contains(&symbol))
}

/// Whether the character can stand in a row of some picture.
fn is_in_pictures(symbol: char) -> bool {
    glyph_state(symbol).is_some() || u8::try_from(symbol).is_ok_and(|byte| is_delimiter(&byte))
}

/// Whether a trimmed line could be a row of some picture.
pub(super) fn is_row(line: &[u8]) -> bool {
    symbols(line).all(is_in_pictures)
}

/// Whether the text is a picture whose live cell is a digit or capital such as `2` or `A`.
pub(super) fn is_unusually_drawn(text: &[u8], budget: &Budget) -> bool {
    unusual_live(text, budget).is_some()
}

/// A digit or capital, such as `2`, `A` or even `0`, that is the live cell because the rows have
/// nothing else but dots or spaces.
fn unusual_live(text: &[u8], budget: &Budget) -> Option<char> {
    let (mut live, mut has_dot, mut has_space) = (None, false, false);
    let rows = lines(text).filter(|line| !is_comment(trim(line), false));
    for &symbol in rows.flat_map(trim_end) {
        budget.yield_point().ok()?;
        match symbol {
            b'.' => has_dot = true,
            b' ' => has_space = true,
            b'1' | b'O' | b'X' => return None,
            b'0'..=b'9' | b'A'..=b'Z' if *live.get_or_insert(symbol) == symbol => {}
            _ => return None,
        }
    }
    match live? {
        // Zeros with spaces between them are an empty matrix.
        b'0' if !has_dot => None,
        symbol => (has_dot || has_space).then_some(symbol.into()),
    }
}

/// Whether the text starts with two rows of cells, and is not just a rule of dashes or the like.
pub(in crate::format) fn starts_picture(text: &[u8], budget: &Budget) -> bool {
    let rows = filled_lines(text)
        .take_while(|_| budget.yield_point().is_ok())
        .filter(|line| !is_comment(line, false));
    if rows.clone().nth(1).is_some() && is_unusually_drawn(text, budget) {
        return true;
    }
    let is_row = |line: &&[u8]| is_row(line);
    let has_life = |row| symbols(row).any(|symbol| glyph_state(symbol) == Some(true));
    rows.clone().take(2).filter(is_row).count() == 2 && rows.take_while(is_row).any(has_life)
}

/// Whether the text is a picture whose live cells are all `#`, and not just empty comments.
pub(in crate::format) fn is_drawn_in_hashes(text: &[u8], budget: &Budget) -> bool {
    if memchr::memchr(b'#', text).is_none() {
        return false;
    }
    let (mut has_hash, mut has_wide_row) = (false, false);
    for row in filled_lines(text).filter(|line| line[0] != b'!') {
        let fits =
            |symbol| symbol == '#' || is_in_pictures(symbol) && glyph_state(symbol) != Some(true);
        if budget.yield_point().is_err() || !symbols(row).all(fits) {
            return false;
        }
        has_hash |= row.contains(&b'#');
        has_wide_row |= row != b"#";
    }
    has_hash && has_wide_row
}
