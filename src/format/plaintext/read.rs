//! Reads a picture and its comments.

use super::style::{Layout, Style, is_blank, is_comment, is_usual_live};
use crate::format::draft::Draft;
use crate::format::raster::Raster;
use crate::format::text::{
    after, line_starts, lines, quoted_symbol, split_symbol, split_while, trim, trim_end, trim_start,
};
use crate::format::{FormatError, Parsed};
use crate::grid::{Budget, Cell, StepError};

pub(in crate::format) fn read(text: &[u8], budget: &Budget) -> Result<Parsed, FormatError> {
    let (blanks, _) = split_while(text, |byte| byte.is_ascii_whitespace());
    let first_line = line_starts(blanks).last().unwrap_or(0);
    let picture = trim_end(&text[first_line..]);
    let style = Style::of(picture, budget);
    budget.check()?;

    let mut draft = Draft::new(text, budget);
    if let Some((first, second)) = style.rivals {
        let cause = format!(
            "it is ambiguous whether {first} or {second} is alive; write . for the dead cells"
        );
        return Err(draft.error(picture, cause));
    }
    let mut raster = Raster::new(Cell::default(), budget);
    for line in lines(picture) {
        budget.check()?;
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
    let cells = raster.finish()?;
    if let Some(only) = style.dead
        && only != '.'
        && cells.is_empty()
    {
        let cause = format!("it is ambiguous whether {only} is alive; write O for the live cells");
        return Err(draft.error(picture, cause));
    }
    let mut parsed = draft.finish(cells)?;
    // A bare `!` is there only to mark the format.
    if parsed.pattern.info().comments == [""] {
        parsed.pattern.info_mut().comments.clear();
    }
    Ok(parsed)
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
    draft.budget.check()?;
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
fn read_comment(comment: &[u8], draft: &mut Draft<'_>) -> Result<(), FormatError> {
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
