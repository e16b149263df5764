//! Plaintext (`.cells`): comments that start with `!`, and a picture of `.` and `O`.

use super::draft::Draft;
use super::output::{Marks, Output};
use super::raster::Raster;
use super::rows::for_each_run;
use super::text::{after, filled_lines, lines, quoted_symbol, split_while, trim, trim_end};
use super::{Format, FormatError, Parsed, Warning};
use crate::grid::Cell;
use crate::pattern::{Info, Pattern};
use crate::rule::Rule;

const MARKS: Marks = Marks {
    name: "!Name: ",
    author: "!Author: ",
    comment: "! ",
};

/// Golly breaks a line of this length in two.
const GOLLY_LINE_BYTES: u64 = 20_000;

pub(super) fn is_alive(symbol: u8) -> bool {
    matches!(symbol, b'O' | b'o' | b'*' | b'X' | b'x')
}

/// Whether a trimmed line could be a row of a picture.
pub(super) fn is_picture_row(line: &[u8]) -> bool {
    line.iter()
        .all(|&symbol| is_alive(symbol) || b". ".contains(&symbol))
}

/// Whether the text is a picture of `.` and `#`, in which a `#` starts no comment.
pub(super) fn is_drawn_in_hashes(text: &[u8]) -> bool {
    let rows = || filled_lines(text).filter(|line| line[0] != b'!');
    rows().all(|row| row.iter().all(|symbol| b".#".contains(symbol)))
        && b".#"
            .iter()
            .all(|symbol| rows().any(|row| row.contains(symbol)))
}

/// Whether the picture has only `X` and `O`, either of which could be the dead cell.
fn is_noughts_and_crosses(text: &[u8]) -> bool {
    let rows = || filled_lines(text).filter(|line| !b"!#".contains(&line[0]));
    let symbols = || rows().flatten().map(u8::to_ascii_uppercase);
    symbols().all(|symbol| b"XO".contains(&symbol))
        && b"XO"
            .iter()
            .all(|&mark| symbols().any(|symbol| symbol == mark))
}

/// Adds one row of a picture in which `dead` is a dead cell, and moves to the next.
pub(super) fn read_row(
    row: &[u8],
    dead: u8,
    is_alive: impl Fn(u8) -> bool,
    raster: &mut Raster,
    draft: &Draft<'_>,
) -> Result<(), FormatError> {
    for part in row.chunks(32) {
        if let Some(at) = part
            .iter()
            .position(|&symbol| !(is_alive(symbol) | (symbol == dead)))
        {
            let cause = format!(
                "unexpected {} in a picture, which has . (dead) and O or * (alive)",
                quoted_symbol(&part[at..])
            );
            return Err(draft.error(&part[at..], cause));
        }
        let cells = part
            .iter()
            .rev()
            .fold(0, |cells, &symbol| cells << 1 | u64::from(symbol != dead));
        raster.push_bits(cells, part.len() as u32)?;
    }
    Ok(raster.end_rows(1)?)
}

/// The indentation that all rows share, if the picture has spaces for its dead cells.
fn margin_of_spaces<'a>(lines: impl Iterator<Item = &'a [u8]>) -> Option<usize> {
    let mut margin = usize::MAX;
    for line in lines.filter(|line| !matches!(trim(line), [] | [b'!' | b'#', ..])) {
        if line.contains(&b'.') {
            return None;
        }
        margin = margin.min(trim_end(line).len() - trim(line).len());
    }
    Some(margin)
}

pub(super) fn read(text: &[u8]) -> Result<Parsed, FormatError> {
    let blanks = split_while(text, |byte| byte.is_ascii_whitespace()).0;
    let first_line = blanks
        .iter()
        .rposition(|byte| b"\r\n".contains(byte))
        .map_or(0, |at| at + 1);
    let picture = trim_end(&text[first_line..]);
    let lines = lines(picture);
    let has_hashes = is_drawn_in_hashes(picture);
    let margin = margin_of_spaces(lines.clone());

    let mut draft = Draft::new(text);
    if is_noughts_and_crosses(picture) {
        let cause = "it is ambiguous whether X or O is alive; write . for the dead cells";
        return Err(draft.error(picture, cause));
    }
    let mut raster = Raster::new(Cell::default());
    for line in lines {
        match (trim(line), margin) {
            ([], _) => raster.end_rows(1)?,
            ([b'!', comment @ ..], _) => read_comment(comment, &mut draft)?,
            (row, _) if has_hashes => {
                read_row(row, b'.', |symbol| symbol == b'#', &mut raster, &draft)?
            }
            (row @ [b'#', rest @ ..], _)
                if rest.is_empty() || !rest.iter().all(|byte| b".#".contains(byte)) =>
            {
                draft.hash_comment(row)
            }
            (_, Some(margin)) if margin < trim_end(line).len() => read_row(
                &trim_end(line)[margin..],
                b' ',
                is_alive,
                &mut raster,
                &draft,
            )?,
            (row, _) => read_row(row, b'.', is_alive, &mut raster, &draft)?,
        }
    }
    let mut parsed = draft.finish(raster.finish()?);
    // A bare `!` is there only to mark the format.
    if parsed.pattern.info().comments == [""] {
        parsed.pattern.info_mut().comments.clear();
    }
    Ok(parsed)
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

pub(super) fn write(pattern: &Pattern, out: &mut Output<'_>) -> Result<(), FormatError> {
    let bounds = pattern.cells().bounds();
    let (width, height) = bounds.map_or((0, 0), |bounds| (bounds.width(), bounds.height()));
    out.check_size((u128::from(width) + 1) * u128::from(height))?;
    if pattern.rule() != Rule::LIFE || pattern.topology().is_bounded() {
        out.warn(Warning::RuleNotSaved {
            format: Format::Plaintext,
            rule: pattern.rule_string(),
        });
    }
    if width >= GOLLY_LINE_BYTES {
        out.warn(Warning::WideRows);
    }
    if *pattern.info() == Info::default() {
        out.line("!")?;
    }
    out.describe(pattern.info(), &MARKS)?;

    let end_row = |out: &mut Output<'_>, x: u64| {
        out.repeat(b'.', width - x)?;
        out.end_line()
    };
    let (mut x, mut y) = (0, 0);
    for_each_run(pattern.cells(), |run| {
        while y < run.y {
            end_row(out, x)?;
            (x, y) = (0, y + 1);
        }
        out.repeat(b'.', run.x - x)?;
        x = run.x + run.length;
        out.repeat(b'O', run.length)
    })?;
    bounds.map_or(Ok(()), |_| end_row(out, x))
}
