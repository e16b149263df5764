//! Reads one RLE pattern: its opening, its body, and the remarks after it.

use super::body::{self, is_surely_body};
use super::header::{Opening, is_header};
use super::pieces;
use crate::format::draft::Draft;
use crate::format::planes::Planes;
use crate::format::script::RleStart;
use crate::format::text::{decode, filled_lines};
use crate::format::{FormatError, Parsed, Warning, embedded};
use crate::grid::{Budget, Cell, Topology};
use crate::pattern::CellMap;
use crate::rule::{Spelling, Surroundings};

/// What the surroundings of an RLE text say about it, which overrides what it says itself.
#[derive(Clone, Copy, Default)]
pub(crate) struct Given {
    pub(crate) rule: Option<Spelling>,
    /// The first cell of the body, dead or alive.
    pub(crate) position: Option<Cell>,
}

/// Reads unpacked text that is known to be RLE. Any further patterns become comments.
pub(crate) fn read_rle(text: &[u8], given: Given, budget: &Budget) -> Result<Parsed, FormatError> {
    let (text, embedded) = embedded::split_off(text);
    let surroundings = Surroundings {
        embedded,
        ..Surroundings::bare(budget)
    };
    read_into(text, given, Draft::within(text, surroundings))
}

pub(in crate::format) fn read_into<'a>(
    text: &'a [u8],
    given: Given,
    mut draft: Draft<'a>,
) -> Result<Parsed, FormatError> {
    let (cells, tail) = read_cells(&[], text, given, &mut draft)?;
    read_tail(tail, &mut draft)?;
    draft.finish(cells)
}

/// Reads up to the closing `!`, and gives the cells and what follows it.
pub(super) fn read_cells<'a>(
    preamble: &'a [u8],
    text: &'a [u8],
    given: Given,
    draft: &mut Draft<'a>,
) -> Result<(CellMap, &'a [u8]), FormatError> {
    let (opening, body) = Opening::read(preamble, text, draft)?;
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

    draft.rle_start = Some(start_of(&opening, origin));
    draft.lacks_rule = given.rule.is_none() && opening.rule().is_none() && opening.size.is_none();
    if !draft.spelling.states.are_many()
        && let Some((cells, tail)) = pieces::read(body, origin, draft.budget)
    {
        return Ok((cells.into(), tail));
    }
    let mut planes = Planes::new(origin, draft.budget);
    let tail = body::read(body, &mut planes, draft)?;
    if tail.is_none() {
        draft.warn(Warning::Unfinished);
    }
    Ok((planes.finish()?, tail.unwrap_or_default()))
}

/// The start of a body whose first cell is put at `cell`, whatever its own text says.
fn start_of(opening: &Opening, cell: Cell) -> RleStart {
    let own_grid = opening
        .rule()
        .and_then(|rule| decode(rule).split_once(':')?.1.parse().ok());
    let own_grid: Topology = own_grid.unwrap_or_default();
    RleStart {
        cell,
        stated: opening.position(),
        is_stated_first: opening.is_position_first,
        unplaced: start_on_grid(opening.size.unwrap_or_default(), own_grid),
        is_on_grid: own_grid.is_bounded(),
    }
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
pub(super) fn read_tail(tail: &[u8], draft: &mut Draft<'_>) -> Result<(), FormatError> {
    for line in filled_lines(tail) {
        draft.budget.yield_point()?;
        if is_header(line) || is_surely_body(line) {
            draft.warn(Warning::SecondPattern);
        }
        match line {
            [b'#', ..] => draft.hash_comment(line),
            _ => draft.comment(line),
        }
    }
    Ok(())
}
