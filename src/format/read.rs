//! Hands a text to the reader of its format.

use std::path::Path;

use super::detect::{Kind, kind_of};
use super::draft::Draft;
use super::preface::is_marked;
use super::rle::{self, Given, Series};
use super::text::{filled_lines, unfenced};
use super::unpack::unpack;
use super::{FormatError, Parsed, apgcode, embedded, life, macrocell, mcell, plaintext};
use crate::grid::Budget;
use crate::pattern::CellSet;
use crate::rule::{Surroundings, Text};

/// Reads a pattern file of any format, gzipped or not, in UTF-8 or in UTF-16 with a byte-order mark.
///
/// A rule file gives an empty pattern under that rule. JSON is read by [`library`](crate::library),
/// which also takes all of these.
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
    let (text, surroundings) = surrounded(text, None, budget);
    read_as(kind_in(text, surroundings)?, text, surroundings)
}

/// The first pattern of unpacked text, and those that follow it. Only RLE can have any. `folder` is
/// where the file lies.
pub(crate) fn read_first<'a>(
    text: &'a [u8],
    folder: Option<&'a Path>,
    budget: &'a Budget,
) -> Result<(Parsed, Series<'a>), FormatError> {
    let (text, surroundings) = surrounded(text, folder, budget);
    match kind_in(text, surroundings)? {
        Some(Kind::Rle) => Series::start(text, surroundings),
        kind => Ok((read_as(kind, text, surroundings)?, Series::empty(budget))),
    }
}

/// The text without a fence around it or a rule file after it, and where its rule may be found.
fn surrounded<'a>(
    text: &'a [u8],
    folder: Option<&'a Path>,
    budget: &'a Budget,
) -> (&'a [u8], Surroundings<'a>) {
    let (text, embedded) = embedded::split_off(unfenced(text));
    (
        text,
        Surroundings {
            embedded,
            folder,
            budget,
        },
    )
}

/// `None` if there is a rule file and nothing else.
fn kind_in(text: &[u8], surroundings: Surroundings) -> Result<Option<Kind>, FormatError> {
    match surroundings.embedded.is_some() && filled_lines(text).all(is_marked) {
        true => Ok(None),
        false => kind_of(text, surroundings.budget).map(Some),
    }
}

fn read_as(
    kind: Option<Kind>,
    text: &[u8],
    surroundings: Surroundings,
) -> Result<Parsed, FormatError> {
    let (budget, commented) = (surroundings.budget, embedded::in_comments(text));
    let commented = (commented.as_ref()).map(|(text, lines_before)| Text {
        text,
        lines_before: *lines_before,
    });
    let embedded = surroundings.embedded.or(commented);
    let mut draft = Draft::within(
        text,
        Surroundings {
            embedded,
            ..surroundings
        },
    );
    match kind {
        Some(Kind::Rle) => rle::read_into(text, Given::default(), draft),
        Some(Kind::Plaintext) => plaintext::read(text, budget),
        Some(Kind::Dblife) => plaintext::dblife::read(text, budget),
        Some(Kind::Life) => life::read(text, draft),
        Some(Kind::Macrocell) => macrocell::read(text, draft),
        Some(Kind::MCell) => mcell::read(text, draft),
        Some(Kind::Apgcode) => apgcode::read(text, budget),
        None => {
            draft.take_embedded_rule()?;
            draft.finish(CellSet::new())
        }
    }
}
