//! Hands a text to the reader of its format.

use super::detect::{Kind, kind_of};
use super::rle::{self, Given, Series};
use super::text::unfenced;
use super::unpack::unpack;
use super::{FormatError, Parsed, apgcode, life, macrocell, mcell, plaintext};
use crate::grid::Budget;

/// Reads a pattern file of any format, gzipped or not, in UTF-8 or in UTF-16 with a byte-order mark.
///
/// JSON is read by [`library`](crate::library), which also takes all of these.
pub fn read(bytes: &[u8]) -> Result<Parsed, FormatError> {
    read_with(bytes, &Budget::default())
}

/// As [`read`], keeping the cells within the budget's memory and stopping if it is cancelled.
/// The unpacked text does not count against it.
pub fn read_with(bytes: &[u8], budget: &Budget) -> Result<Parsed, FormatError> {
    let file = unpack(bytes, budget)?;
    let mut parsed = read_unpacked(file.text(), budget)?;
    parsed.warnings.extend(file.warning());
    Ok(parsed)
}

/// As [`read_with`], for what [`unpack`] gave.
pub(crate) fn read_unpacked(text: &[u8], budget: &Budget) -> Result<Parsed, FormatError> {
    let text = unfenced(text);
    read_as(kind_of(text, budget)?, text, budget)
}

/// The first pattern of unpacked text, and those that follow it. Only RLE can have any.
pub(crate) fn read_first<'a>(
    text: &'a [u8],
    budget: &'a Budget,
) -> Result<(Parsed, Series<'a>), FormatError> {
    let text = unfenced(text);
    match kind_of(text, budget)? {
        Kind::Rle => Series::start(text, budget),
        kind => Ok((read_as(kind, text, budget)?, Series::empty(budget))),
    }
}

fn read_as(kind: Kind, text: &[u8], budget: &Budget) -> Result<Parsed, FormatError> {
    match kind {
        Kind::Rle => rle::read_rle(text, Given::default(), budget),
        Kind::Plaintext => plaintext::read(text, budget),
        Kind::Dblife => plaintext::dblife::read(text, budget),
        Kind::Life => life::read(text, budget),
        Kind::Macrocell => macrocell::read(text, budget),
        Kind::MCell => mcell::read(text, budget),
        Kind::Apgcode => apgcode::read(text, budget),
    }
}
