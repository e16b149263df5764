//! The files of David Bell's dblife: plaintext in which a count may come before a cell, as in
//! `6.4O`, below a line of commands such as `3k2h@!`.
//!
//! The commands only move dblife's cursor to the picture's corner. As in Golly, they are not
//! followed, and their line is an empty row.

use super::read::read_comment;
use super::style::is_usual_live;
use crate::format::draft::Draft;
use crate::format::picture::finish_picture;
use crate::format::preface::is_marked;
use crate::format::raster::Raster;
use crate::format::text::{
    filled_lines, lines, quoted_symbol, split_integer, split_while, trim, trim_start,
};
use crate::format::{FormatError, Parsed};
use crate::grid::{Budget, Cell};

/// Whether the text has dblife's commands, or else plaintext's comments and rows with counts.
pub(in crate::format) fn is_dblife(text: &[u8], budget: &Budget) -> bool {
    let mut rows = filled_lines(text)
        .take_while(|_| budget.yield_point().is_ok())
        .filter(|line| !is_marked(line));
    if rows.clone().next().is_some_and(is_commands) {
        return true;
    }
    let first = filled_lines(text).find(|line| line[0] != b'#');
    // Without a branch, this passes quickly over the rows of a large plain picture.
    let has_digit = |row: &&[u8]| (row.iter()).fold(false, |has, byte| has | byte.is_ascii_digit());
    first.is_some_and(|line| line[0] == b'!')
        && rows.clone().find(has_digit).is_some_and(has_counts)
        // Among dots alone, a digit is the live cell.
        && rows.any(|row| row.contains(&b'O'))
}

/// Whether a trimmed line is moves of the cursor, and then the `@!` that marks its place.
fn is_commands(line: &[u8]) -> bool {
    let is_move = |byte: &u8| byte.is_ascii_digit() || b"hjkl".contains(byte);
    (line.strip_suffix(b"@!")).is_some_and(|moves| moves.iter().all(is_move))
}

/// Zeros and ones may be cells, and are never written as counts.
fn has_counts(row: &[u8]) -> bool {
    let (_, from_count) = split_while(row, |byte| !byte.is_ascii_digit());
    matches!(split_integer(from_count), Some((2.., [b'.' | b'O', ..])))
}

pub(in crate::format) fn read(text: &[u8], budget: &Budget) -> Result<Parsed, FormatError> {
    let mut draft = Draft::new(text, budget);
    let mut raster = Raster::new(Cell::default(), budget);
    for line in lines(trim_start(text)).map(trim) {
        budget.yield_point()?;
        match line {
            [b'!', comment @ ..] => read_comment(comment, &mut draft)?,
            [b'#', ..] => draft.hash_comment(line),
            _ if !is_commands(line) => read_row(line, &mut raster, &draft)?,
            _ if raster.size() == (0, 0) => raster.end_rows(1)?,
            _ => {
                let cause = "dblife's commands start a second picture here, and a file may have \
                             only one";
                return Err(draft.error(line, cause));
            }
        }
    }
    let size = raster.size();
    finish_picture(draft, raster.finish()?, size)
}

fn read_row(mut row: &[u8], raster: &mut Raster, draft: &Draft<'_>) -> Result<(), FormatError> {
    while !row.is_empty() {
        draft.budget.yield_point()?;
        let (digits, tag) = split_while(row, |byte| byte.is_ascii_digit());
        let count = split_integer(digits).map_or(1, |(count, _)| count);
        let count = u64::try_from(count).unwrap_or(u64::MAX);
        row = match tag {
            _ if count == 0 => return Err(draft.error(row, "a count cannot be 0")),
            [] => return Err(draft.error(row, "a count needs . or O after it")),
            [cell, rest @ ..] if *cell == b'.' || is_usual_live(*cell) => {
                raster.push_run(*cell != b'.', count)?;
                rest
            }
            _ => {
                let cause = format!(
                    "unexpected {} in dblife's rows, which have counts, . (dead) and O (alive)",
                    quoted_symbol(tag)
                );
                return Err(draft.error(tag, cause));
            }
        };
    }
    Ok(raster.end_rows(1)?)
}
