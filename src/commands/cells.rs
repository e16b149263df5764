//! A pattern's cells one by one, as lists and as arrays, and when two patterns are the same.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use anyhow::{Context, Result, ensure};

use super::edits::placed;
use crate::number::grouped;
use crate::pattern::CellSetBuilder;
use crate::{Budget, Cell, CellMap, CellSet, LimitError, Pattern, Rect, State, StepError, words};

/// So few cells can be walked over without a way to cancel.
pub const FEW: u128 = 1 << 14;

/// Gives out a set of any size in reading order, a few cells at a time.
pub struct Reader {
    /// The next piece is the last.
    pieces: Vec<CellSet>,
}

impl Reader {
    /// Of the live cells.
    pub fn of_live(pattern: &Pattern) -> Self {
        Self {
            pieces: vec![pattern.cells().clone()],
        }
    }

    /// Of all that are not in state 0.
    pub fn of_occupied(pattern: &Pattern, budget: &Budget) -> Result<Self, StepError> {
        Ok(Self {
            pieces: vec![pattern.map().try_occupied(budget)?],
        })
    }

    /// Whether the next cells are at hand.
    pub fn is_ready(&self) -> bool {
        self.pieces
            .last()
            .is_none_or(|piece| piece.population() <= FEW)
    }

    /// The next cells, and none at the end.
    pub fn read(&mut self, budget: &Budget) -> Result<Vec<Cell>, StepError> {
        while !self.is_ready()
            && let Some(piece) = self.pieces.last()
            && let Some(all) = piece.bounds()
        {
            let middle = |first: i64, side: u64| first + (side / 2) as i64 - 1;
            let end = match all.height() {
                1 => (middle(all.left(), all.width()), all.top()),
                _ => (all.right(), middle(all.top(), all.height())),
            };
            let first_half = Rect::from_corners(all.top_left(), end);
            let halves = [
                piece.try_outside(first_half, budget)?,
                piece.try_inside(first_half, budget)?,
            ];
            self.pieces.pop();
            self.pieces.extend(halves);
        }
        let mut cells = Vec::from_iter(self.pieces.pop().unwrap_or_default().iter());
        cells.sort_unstable_by_key(|cell| (cell.y, cell.x));
        Ok(cells)
    }
}

/// The pattern with only these cells, each with the number of its state.
pub fn from_list(like: &Pattern, mut cells: Vec<(Cell, u8)>, budget: &Budget) -> Result<Pattern> {
    if cells.iter().any(|&(_, state)| state != 1) {
        // Of two states for one cell, the later counts.
        cells.reverse();
        cells.sort_by_key(|&(cell, _)| cell);
        cells.dedup_by_key(|&mut (cell, _)| cell);
    }
    cells
        .iter()
        .try_for_each(|&(cell, state)| check_state(like, cell, state))?;
    let states = cells
        .iter()
        .map(|&(cell, state)| (cell, State::from(state)));
    placed(like, CellMap::try_from_cells(states, budget)?, budget)
}

/// The pattern with only the cells of an array, which has a byte for each cell of the area in reading order.
pub fn from_array(like: &Pattern, states: &[u8], area: Rect, budget: &Budget) -> Result<Pattern> {
    let width = area.width() as usize;
    let cell_at = |place: usize| {
        area.top_left()
            .offset((place % width) as i64, (place / width) as i64)
    };
    let highest = states.iter().copied().max().unwrap_or(0);
    let place = states
        .iter()
        .position(|&state| state == highest)
        .unwrap_or(0);
    check_state(like, cell_at(place), highest)?;
    let map = CellMap::try_from_fn(budget, |plane| {
        let mut builder = CellSetBuilder::within(budget);
        let rows = states.chunks(width).take_while(|_| highest >> plane != 0);
        for (y, row) in (0..).zip(rows) {
            budget.yield_point()?;
            for (word, cells) in (0..).zip(row.chunks(64)) {
                let bits = cells
                    .iter()
                    .rev()
                    .fold(0, |bits, state| bits << 1 | u64::from(state >> plane & 1));
                builder.add_bits(area.top_left().offset(64 * word, y), bits)?;
            }
        }
        builder.finish()
    })?;
    placed(like, map, budget)
}

fn check_state(like: &Pattern, cell: Cell, state: u8) -> Result<()> {
    let highest = like.states().highest().number();
    ensure!(
        state <= highest,
        "the cell at {} has state {state}, and those of {} end at {highest}",
        words::place(cell),
        like.rule_string()
    );
    Ok(())
}

/// The bytes of an array for this area, unless they pass the memory limit.
pub fn array_size(area: Rect, budget: &Budget) -> Result<usize> {
    let limit = budget.memory_limit();
    let bytes = usize::try_from(area.area())
        .ok()
        .filter(|&bytes| bytes <= limit);
    let (width, height) = (grouped(area.width()), grouped(area.height()));
    (bytes.ok_or(LimitError::Memory { limit }))
        .with_context(|| format!("cannot make an array of {width} × {height}"))
}

/// Puts the states of the area into an array of zeroes, in reading order.
pub fn fill_array(
    pattern: &Pattern,
    area: Rect,
    states: &mut [u8],
    budget: &Budget,
) -> Result<(), StepError> {
    for (number, plane) in pattern.map().planes().into_iter().enumerate() {
        for cell in plane.try_inside(area, budget)?.iter() {
            budget.yield_point()?;
            let (column, row) = (cell.x.abs_diff(area.left()), cell.y.abs_diff(area.top()));
            states[(row * area.width() + column) as usize] |= 1 << number;
        }
    }
    Ok(())
}

/// The cells that any work on the pattern has to deal with, at most.
pub fn weight(pattern: &Pattern) -> u128 {
    match pattern.map().is_plain() {
        true => pattern.cells().population(),
        false => pattern
            .map()
            .planes()
            .into_iter()
            .map(CellSet::population)
            .fold(0, u128::saturating_add),
    }
}

/// Whether they have the same rule and grid, and every cell in the same state.
pub fn are_equal(first: &Pattern, second: &Pattern, budget: &Budget) -> Result<bool, StepError> {
    Ok(first.runs_like(second) && first.map().try_eq(second.map(), budget)?)
}

/// Equal patterns have the same hash. That of a large one goes by its population and bounds alone.
pub fn hash(pattern: &Pattern) -> u64 {
    let (hasher, cells) = (BuildHasherDefault::<DefaultHasher>::new(), pattern.cells());
    let whole = hasher.hash_one((cells.population(), cells.bounds()));
    match cells.population() {
        ..=FEW => cells
            .iter()
            .map(|cell| hasher.hash_one(cell))
            .fold(whole, u64::wrapping_add),
        _ => whole,
    }
}
