//! Run-length encoding: `#` lines, a header such as `x = 3, y = 3, rule = B3/S23`, and a body
//! such as `bo$2bo$3o!`.

mod body;
mod header;
mod write;

pub(super) use body::is_body;
pub(super) use header::has_header;
pub(super) use write::write;

use super::draft::Draft;
use super::raster::Raster;
use super::text::filled_lines;
use super::{FormatError, Parsed, Warning};
use crate::grid::{Cell, Topology};
use crate::rule::Spelling;
use header::{Opening, is_header};

/// What the surroundings of an RLE text say about it, which overrides what it says itself.
#[derive(Clone, Copy, Default)]
pub(crate) struct Given {
    pub(crate) rule: Option<Spelling>,
    /// The first cell of the body, dead or alive.
    pub(crate) position: Option<Cell>,
}

/// Reads unpacked text that is known to be RLE.
pub(crate) fn read_rle(text: &[u8], given: Given) -> Result<Parsed, FormatError> {
    let mut draft = Draft::new(text);
    let (opening, body) = Opening::read(text, &mut draft)?;
    match (given.rule, opening.rule()) {
        (Some(spelling), _) => draft.spelling = spelling,
        (None, Some(rule)) => draft.set_rule(rule)?,
        (None, None) => {}
    }
    let position = given.position.or(opening.position());
    draft.has_position = position.is_some();
    draft.size = opening.size;
    let topology = draft.spelling.topology.unwrap_or_default();
    let origin =
        position.unwrap_or_else(|| start_on_grid(opening.size.unwrap_or_default(), topology));

    let rule_unknown = given.rule.is_none() && opening.rule().is_none() && opening.size.is_none();
    let mut raster = Raster::new(origin);
    match body::read(body, rule_unknown, &mut raster, &mut draft)? {
        Some(tail) => read_tail(tail, &mut draft),
        None => draft.warn(Warning::Unfinished),
    }
    Ok(draft.finish(raster.finish()?))
}

/// Where Golly puts the first cell of a picture of this width and height that has no position:
/// centred on a bounded grid if it fits, and otherwise in the grid's corner.
pub(crate) fn start_on_grid((width, height): (u64, u64), topology: Topology) -> Cell {
    let fits = |size: u64, side: Option<u64>| (1..=side.unwrap_or(i64::MAX as u64)).contains(&size);
    let (width, height) = if topology.is_bounded()
        && fits(width, topology.width())
        && fits(height, topology.height())
    {
        (width, height)
    } else {
        (
            topology.width().unwrap_or(0),
            topology.height().unwrap_or(0),
        )
    };
    Cell::new(-((width / 2) as i64), -((height / 2) as i64))
}

/// Keeps what follows the `!` as comments.
fn read_tail(tail: &[u8], draft: &mut Draft<'_>) {
    for line in filled_lines(tail) {
        if is_header(line) || body::is_surely_body(line) {
            draft.warn(Warning::SecondPattern);
        }
        match line {
            [b'#', ..] => draft.hash_comment(line),
            _ => draft.comment(line),
        }
    }
}
