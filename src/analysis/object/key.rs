//! Short stand-ins for things that may have names.

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_128;

use super::symmetry::Symmetry;
use crate::grid::{Budget, Cell, StepError};
use crate::pattern::{CellSet, Pattern};

/// Larger patterns are not recognised by their cells alone.
const MOST_CELLS: u128 = 100_000;

/// A hash that is the same on every machine, and long enough never to collide.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Key(u128);

impl Key {
    pub(crate) fn of_text(text: &str) -> Self {
        Self(xxh3_128(text.as_bytes()))
    }

    /// Of some words, and of numbers that come in any order.
    pub(crate) fn of_set<const N: usize>(words: &str, set: impl Iterator<Item = [i64; N]>) -> Self {
        let hash = |member: [i64; N]| xxh3_128(member.map(i64::to_le_bytes).as_flattened());
        Self(
            set.map(hash)
                .fold(Self::of_text(words).0, u128::wrapping_add),
        )
    }

    /// Of all that decides a pattern's future. Its position on the plane is no part of that.
    pub(crate) fn of_content(pattern: &Pattern, budget: &Budget) -> Result<Self, StepError> {
        let origin = match pattern.cells().bounds() {
            Some(bounds) if !pattern.topology().is_bounded() => bounds.top_left(),
            _ => Cell::default(),
        };
        let relative = |cell: Cell| [cell.x.wrapping_sub(origin.x), cell.y.wrapping_sub(origin.y)];
        let mut key = Self::of_text(&format!(
            "content {} {}",
            pattern.rule(),
            pattern.topology()
        ));
        for plane in deciding_planes(pattern) {
            let cells = plane.iter().take_while(|_| budget.yield_point().is_ok());
            key = Self::of_set(&key.0.to_string(), cells.map(relative));
        }
        budget.yield_point().map(|()| key)
    }

    /// Of the live cells in any place and orientation; `None` if they are too many or too far
    /// apart, or if there are walls, which make them something else.
    pub(crate) fn of_shape(pattern: &Pattern) -> Option<Self> {
        let bounds = pattern.cells().bounds()?;
        let is_modest = pattern.cells().population() <= MOST_CELLS
            && !pattern.map().has_walls()
            && bounds.width().max(bounds.height()) <= u32::MAX.into();
        let cells = pattern
            .cells()
            .moved_to((0, 0))
            .ok()
            .filter(|_| is_modest)?;
        let cells: Vec<Cell> = cells.iter().collect();
        let words = format!("shape {} {}", pattern.rule(), pattern.topology());
        let key = |turn: Symmetry| {
            let turned = turn.at_origin(&cells);
            Self::of_set(&words, turned.iter().map(|cell| [cell.x, cell.y]))
        };
        (Symmetry::all_of(pattern.rule()).into_iter().map(key)).min_by_key(|key| key.0)
    }
}

/// The live cells, and beside walls every other bit of the states, since those matter there.
pub(crate) fn deciding_planes(pattern: &Pattern) -> Vec<&CellSet> {
    match pattern.map().has_walls() {
        true => pattern.map().planes().into(),
        false => vec![pattern.cells()],
    }
}
