//! Reads a picture and its comments.

use super::board::Board;
use super::style::{Layout, Style, is_blank, is_comment, is_usual_live};
use crate::format::draft::Draft;
use crate::format::picture::finish_picture;
use crate::format::preface::keep_remarks;
use crate::format::raster::Raster;
use crate::format::text::{
    after, filled_lines, line_starts, lines, offset_in, quoted_symbol, split_symbol, split_while,
    symbols, trim, trim_end, trim_start,
};
use crate::format::{FormatError, Parsed, Warning};
use crate::grid::{Budget, Cell, StepError};

pub(in crate::format) fn read(text: &[u8], budget: &Budget) -> Result<Parsed, FormatError> {
    let mut draft = Draft::new(text, budget);
    let board = Board::of(text, budget);
    let mut style = Style::of(board.as_ref().map_or(text, |board| board.picture), budget);
    let (picture, stated_size) = match &board {
        Some(board) => (board.picture, board.size),
        None => padded_picture(text, &style, budget)
            .map_or((without_blank_lines(text), None), |(rows, size)| {
                (rows, Some(size))
            }),
    };
    if stated_size.is_some() {
        style.keep_margin();
    }
    for line in filled_lines(board.as_ref().map_or(&[], |board| board.heading.remarks)) {
        budget.yield_point()?;
        match line {
            [b'!', comment @ ..] => read_comment(comment, &mut draft)?,
            _ => keep_remarks(line, &mut draft)?,
        }
    }
    budget.yield_point()?;

    if let Some((first, second)) = style.rivals {
        let cause = format!(
            "it is ambiguous whether {first} or {second} is alive; write . for the dead cells"
        );
        return Err(draft.error(picture, cause));
    }
    let mut raster = Raster::new(Cell::default(), budget);
    for line in lines(picture) {
        budget.yield_point()?;
        match trim(line) {
            [] => raster.end_rows(1)?,
            [b'!', comment @ ..] => read_comment(comment, &mut draft)?,
            comment if is_comment(comment, style.has_hashes) => draft.hash_comment(comment),
            _ => {
                read_row(line, &style, &mut raster, &draft)?;
                raster.end_rows(1)?;
            }
        }
    }
    let drawn = raster.size();
    if board.is_some() && stated_size.is_none() {
        draft.warn(Warning::OtherSize { drawn });
    }
    let cells = raster.finish()?;
    if let Some(only) = style.dead
        && only != '.'
        && cells.is_empty()
    {
        let cause = format!("it is ambiguous whether {only} is alive; write O for the live cells");
        return Err(draft.error(picture, cause));
    }
    let mut parsed = finish_picture(draft, cells, stated_size.unwrap_or(drawn))?;
    // A bare `!` is there only to mark the format.
    if parsed.pattern.info().comments == [""] {
        parsed.pattern.info_mut().comments.clear();
    }
    Ok(parsed)
}

/// The text without the blank lines before and after it.
fn without_blank_lines(text: &[u8]) -> &[u8] {
    let (blanks, _) = split_while(text, |byte| byte.is_ascii_whitespace());
    trim_end(&text[line_starts(blanks).last().unwrap_or(0)..])
}

/// A whole board whose dead cells are spaces or the empty fields between tabs, with its width and
/// height. All its rows are filled out to one length, which sets blank ones apart from empty lines.
fn padded_picture<'a>(
    text: &'a [u8],
    style: &Style,
    budget: &Budget,
) -> Option<(&'a [u8], (u64, u64))> {
    let length: fn(&[u8]) -> usize = match style.layout {
        Layout::BlanksAreDead { .. } => |row| symbols(row).count(),
        Layout::Delimited(b'\t') => |row| row.split(|&byte| byte == b'\t').count(),
        _ => return None,
    };
    let start = lines(text).find(|line| !line.is_empty())?;
    let picture = &text[offset_in(text, start)..];
    let (mut width, mut height, mut empty_lines, mut is_padded) = (None, 0, 0, false);
    for row in lines(picture).filter(|line| !is_comment(trim(line), style.has_hashes)) {
        if row.is_empty() {
            empty_lines += 1;
            continue;
        }
        if *width.get_or_insert(length(row)) != length(row) || budget.yield_point().is_err() {
            return None;
        }
        height += std::mem::take(&mut empty_lines) + 1;
        is_padded |= trim_end(row).len() < row.len();
    }
    is_padded.then_some((picture, (width? as u64, height)))
}

/// Adds a row that has only dots and the usual live cells, and moves to the next.
pub(in crate::format) fn read_dotted_row(
    row: &[u8],
    raster: &mut Raster,
    draft: &Draft<'_>,
) -> Result<(), FormatError> {
    match read_dots(row, raster)? {
        [] => Ok(raster.end_rows(1)?),
        rest => Err(unexpected(rest, Some('.'), draft)),
    }
}

/// Adds the dots and usual live cells that start the row, many at a time, and gives the rest.
fn read_dots<'a>(mut row: &'a [u8], raster: &mut Raster) -> Result<&'a [u8], StepError> {
    const AT_ONCE: usize = 32;
    loop {
        let start = &row[..row.len().min(AT_ONCE)];
        let (part, _) = split_while(start, |symbol| is_usual_live(symbol) | (symbol == b'.'));
        let add_cell = |cells: u64, symbol: &u8| cells << 1 | u64::from(*symbol != b'.');
        raster.push_bits(part.iter().rfold(0, add_cell), part.len() as u32)?;
        row = &row[part.len()..];
        if part.len() < AT_ONCE {
            return Ok(row);
        }
    }
}

fn read_row(
    line: &[u8],
    style: &Style,
    raster: &mut Raster,
    draft: &Draft<'_>,
) -> Result<(), FormatError> {
    let mut rest = match style.layout {
        Layout::Tight if style.dead == Some('.') => read_dots(trim(line), raster)?,
        Layout::Tight | Layout::Spaced => trim(line),
        Layout::BlanksAreDead { margin } => without_margin(trim_end(line), margin),
        Layout::Delimited(delimiter) => return read_fields(line, delimiter, style, raster, draft),
    };
    while !rest.is_empty() {
        rest = read_cell(rest, style, raster, draft)?;
        if style.layout == Layout::Spaced
            && let Some((next, _)) = split_symbol(rest)
        {
            if !is_blank(next) {
                let cause = "the first row has a space after each cell, but this one does not";
                return Err(draft.error(rest, cause));
            }
            rest = trim_start(rest);
        }
    }
    Ok(())
}

fn read_fields(
    line: &[u8],
    delimiter: u8,
    style: &Style,
    raster: &mut Raster,
    draft: &Draft<'_>,
) -> Result<(), FormatError> {
    for field in line.split(|&byte| byte == delimiter).map(trim) {
        if field.is_empty() {
            raster.push_bits(0, 1)?;
        } else if let rest @ [_, ..] = read_cell(field, style, raster, draft)? {
            let delimiter = char::from(delimiter);
            let cause =
                format!("the first row has {delimiter:?} after each cell, but this one does not");
            return Err(draft.error(rest, cause));
        }
    }
    Ok(())
}

/// Adds the cell that starts the text, and gives the rest.
fn read_cell<'a>(
    text: &'a [u8],
    style: &Style,
    raster: &mut Raster,
    draft: &Draft<'_>,
) -> Result<&'a [u8], FormatError> {
    draft.budget.yield_point()?;
    if let Some((symbol, rest)) = split_symbol(text)
        && let Some(alive) = style.state(symbol)
    {
        raster.push_bits(alive.into(), 1)?;
        return Ok(rest);
    }
    Err(unexpected(text, style.dead, draft))
}

fn without_margin(mut line: &[u8], margin: usize) -> &[u8] {
    for _ in 0..margin {
        line = split_symbol(line).map_or(line, |(_, rest)| rest);
    }
    line
}

fn unexpected(text: &[u8], dead: Option<char>, draft: &Draft<'_>) -> FormatError {
    let cause = format!(
        "unexpected {} in a picture, which has {} (dead) and O or * (alive)",
        quoted_symbol(text),
        dead.unwrap_or('.')
    );
    draft.error(text, cause)
}

/// What follows a `!`. The comments that we write start with a space, so none becomes a rule.
pub(super) fn read_comment(comment: &[u8], draft: &mut Draft<'_>) -> Result<(), FormatError> {
    if let Some(rule) = after(comment, "Rule:").map(trim) {
        let outcome = draft.set_rule(rule);
        // Anything else may be prose.
        if outcome.is_ok() || rule.contains(&b'/') && !rule.contains(&b' ') {
            return outcome;
        }
    }
    draft.labelled_comment(comment);
    Ok(())
}
