//! Hands a pattern to the writer of a format.

use std::io::{self, Write};

use super::output::{OUTPUT_LIMIT, Output};
use super::{Format, FormatError, Warning, life, macrocell, plaintext, rle};
use crate::grid::Budget;
use crate::pattern::Pattern;

/// Writes a pattern, and tells what the format could not hold. `out` needs no buffer.
///
/// It fails rather than write more than [`INPUT_LIMIT`](super::INPUT_LIMIT), which could not be
/// read back, and the error names a format that would do. A far larger pattern is refused before
/// anything is written.
pub fn write(
    pattern: &Pattern,
    format: Format,
    out: &mut dyn Write,
) -> Result<Vec<Warning>, FormatError> {
    write_with(pattern, format, out, &Budget::default())
}

/// As [`write()`], stopping if the budget is cancelled.
pub(crate) fn write_with(
    pattern: &Pattern,
    format: Format,
    out: &mut dyn Write,
    budget: &Budget,
) -> Result<Vec<Warning>, FormatError> {
    write_within(pattern, format, out, OUTPUT_LIMIT, budget)
}

fn write_within(
    pattern: &Pattern,
    format: Format,
    out: &mut dyn Write,
    limit: u64,
    budget: &Budget,
) -> Result<Vec<Warning>, FormatError> {
    match write_to(pattern, Output::new(out, format, limit, budget)) {
        Err(FormatError::OutputTooLarge { cause, .. }) => {
            let cause = format!("{cause}; {}", advice(pattern, format, limit, budget)?);
            Err(FormatError::OutputTooLarge { format, cause })
        }
        outcome => outcome,
    }
}

/// What to do with a pattern that is too large for one format. Macrocell is the shortest for a
/// regular pattern and RLE for a random one, and only writing it shows which this is.
fn advice(
    pattern: &Pattern,
    refused: Format,
    limit: u64,
    budget: &Budget,
) -> Result<&'static str, FormatError> {
    for (format, advice) in [
        (Format::Macrocell, "macrocell (.mc) suits this pattern"),
        (Format::Rle, "RLE (.rle) suits this pattern"),
    ] {
        if format != refused
            && write_to(pattern, Output::new(&mut io::sink(), format, limit, budget)).is_ok()
        {
            return Ok(advice);
        }
        budget.yield_point()?;
    }
    Ok("it is too large for the other formats too, so save it in parts")
}

/// The text of a pattern, unless it is longer than `most_bytes`. A far larger pattern is refused
/// without being walked, so this is safe to call for a clipboard.
pub fn to_text(
    pattern: &Pattern,
    format: Format,
    most_bytes: usize,
) -> Result<String, FormatError> {
    to_text_with(pattern, format, most_bytes, &Budget::default())
}

/// As [`to_text`], stopping if the budget is cancelled.
pub(crate) fn to_text_with(
    pattern: &Pattern,
    format: Format,
    most_bytes: usize,
    budget: &Budget,
) -> Result<String, FormatError> {
    let mut text = Vec::new();
    let limit = most_bytes as u64;
    write_to(pattern, Output::new(&mut text, format, limit, budget))?;
    Ok(String::from_utf8(text).expect("every writer writes UTF-8"))
}

/// As [`to_text_with`], for RLE to post on a forum: in code tags, and with no `#CXRLE` line.
#[cfg(feature = "viewer")]
pub(crate) fn to_forum_text(
    pattern: &Pattern,
    most_bytes: usize,
    budget: &Budget,
) -> Result<String, FormatError> {
    let mut text = Vec::new();
    let mut out = Output::new(&mut text, Format::Rle, most_bytes as u64, budget);
    rle::write_for_forum(pattern, &mut out)?;
    out.finish()?;
    Ok(String::from_utf8(text).expect("every writer writes UTF-8"))
}

fn write_to(pattern: &Pattern, mut out: Output<'_>) -> Result<Vec<Warning>, FormatError> {
    let pattern = &out.held(pattern);
    match out.format() {
        Format::Rle => rle::write(pattern, &mut out),
        Format::Plaintext => plaintext::write(pattern, &mut out),
        Format::Life106 => life::write(pattern, &mut out),
        Format::Macrocell => macrocell::write(pattern, &mut out),
    }?;
    out.finish()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::Rect;
    use crate::pattern::CellSet;

    #[test]
    fn a_refusal_names_only_a_format_that_holds_the_pattern() {
        let square = |side| Rect::new(0, 0, side, side).unwrap();
        let soup = |side, density| CellSet::soup(square(side), density, 1).unwrap();
        for (cells, format, advice) in [
            (
                CellSet::filled(square(4096)),
                Format::Rle,
                "macrocell (.mc)",
            ),
            (soup(128, 0.5), Format::Life106, "RLE (.rle) suits"),
            (soup(4096, 0.0001), Format::Macrocell, "RLE (.rle) suits"),
            (soup(160, 0.5), Format::Rle, "save it in parts"),
        ] {
            let (pattern, mut text) = (Pattern::new(cells), Vec::new());
            let outcome = write_within(&pattern, format, &mut text, 16 << 10, &Budget::default());
            let message = outcome.unwrap_err().to_string();
            assert!(message.contains("limit of 16 KiB"), "{message}");
            assert!(message.contains(advice) && text.is_empty(), "{message}");
        }
    }
}
