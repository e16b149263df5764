//! The lines of a list.

use std::borrow::Cow;

use crate::format;
use crate::grid::Budget;

/// Each line with its number, until the budget is cancelled.
pub(super) fn numbered<'a>(
    text: &'a [u8],
    budget: &'a Budget,
) -> impl Iterator<Item = (usize, Cow<'a, str>)> {
    let lines = format::lines(text).take_while(|_| budget.yield_point().is_ok());
    (1..).zip(lines.map(format::decode))
}

/// The start of a text, as a name or a comment. A list may hold anything, and at any length.
pub(super) fn label(text: &str) -> String {
    const LONGEST: usize = 4000;
    let text = text.trim();
    format::printable(&text[..text.floor_char_boundary(LONGEST)]).replace('\t', " ")
}
