//! Whether a list of coordinates that names no format starts with the size of its board.

use super::heading::Heading;
use super::text::{filled_lines, pair};
use crate::grid::Budget;

/// A list below lines that are no pair of coordinates, and that agree with it.
pub(super) struct HeadedList<'a> {
    pub(super) heading: Heading<'a>,
    /// The width and height of the board, if the cells count from 0 within it.
    pub(super) size: Option<(u64, u64)>,
}

impl<'a> HeadedList<'a> {
    pub(super) fn of(text: &'a [u8], budget: &Budget) -> Option<Self> {
        let heading = Heading::readings(text).into_iter().next()?;
        if heading.as_cell().is_some() || cells(heading.rest, budget).next()?.is_none() {
            return None;
        }
        let is_count = |count| cells(heading.rest, budget).flatten().count() as u64 == count;
        let size = if heading.lone_number().is_some_and(is_count) {
            None
        } else if let Some(size) = size_around(&heading, 0, budget) {
            Some(size)
        } else {
            size_around(&heading, 1, budget)?;
            None
        };
        Some(Self { heading, size })
    }
}

/// The first pair, if all the others would lie on a board of that size.
pub(super) fn pair_that_may_be_size(text: &[u8], budget: &Budget) -> Option<(u64, u64)> {
    let heading = Heading::readings(text).pop()?;
    let first = heading.as_cell()?;
    cells(heading.rest, budget).next()?;
    size_around(&heading, 0, budget).or_else(|| size_around(&heading, 1, budget))?;
    // If it is listed again, the cells are the same whichever it is.
    let is_repeated = cells(heading.rest, budget).any(|cell| cell == Some(first));
    (!is_repeated).then(|| heading.sizes()[0])
}

/// The size of the heading that holds every cell, if coordinates count from `first`.
fn size_around(heading: &Heading<'_>, first: i128, budget: &Budget) -> Option<(u64, u64)> {
    let is_within = |at, side: u64| (first..first + i128::from(side)).contains(&at);
    heading.sizes().into_iter().find(|&(width, height)| {
        cells(heading.rest, budget)
            .all(|cell| cell.is_some_and(|(x, y)| is_within(x, width) && is_within(y, height)))
    })
}

/// `None` for a line that is no pair.
fn cells(text: &[u8], budget: &Budget) -> impl Iterator<Item = Option<(i128, i128)>> {
    filled_lines(text)
        .take_while(|_| budget.yield_point().is_ok())
        .filter(|line| line[0] != b'#')
        .map(pair)
}
