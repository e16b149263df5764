//! Rows and grids of copies.

use super::rewind::retimed;
use crate::construct::error::BuildError;
use crate::grid::{Budget, Cell, LimitError, StepError};
use crate::pattern::{CellMap, Pattern};

/// Copies with a delay are made one by one.
const MOST_DELAYED_COPIES: u64 = 10_000;

/// How to repeat a pattern. The first copy is the pattern itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tiling {
    /// The copies in a row, and the rows.
    pub counts: [u64; 2],
    /// From one copy of a row to the next, and from one row to the next.
    pub steps: [Cell; 2],
    /// The generations by which each copy is later than the one before it, in reading order.
    pub delay: i64,
}

impl Tiling {
    /// Says what is wrong with the numbers, if anything is.
    pub fn check(self) -> Result<(), BuildError> {
        let [across, down] = self.counts;
        if across == 0 || down == 0 {
            return Err(BuildError::Unsuitable(
                "there must be at least one copy each way",
            ));
        }
        if self.delay != 0 && across.saturating_mul(down) > MOST_DELAYED_COPIES {
            return Err(BuildError::Unsuitable(
                "with a delay, there may be at most 10,000 copies",
            ));
        }
        times(self.steps[0], across - 1)?;
        times(self.steps[1], down - 1)?;
        self.delay
            .checked_mul(across.saturating_mul(down).min(MOST_DELAYED_COPIES) as i64)
            .ok_or(LimitError::Generation)?;
        Ok(())
    }

    /// All the copies together, on the unbounded plane.
    pub fn apply(self, pattern: &Pattern, budget: &Budget) -> Result<CellMap, BuildError> {
        self.check()?;
        let ([across, down], [along, between]) = (self.counts, self.steps);
        if self.delay == 0 {
            let row = repeated(pattern.map(), across, along, budget)?;
            return Ok(repeated(&row, down, between, budget)?);
        }
        let (mut all, mut memory) = (CellMap::new(), budget.reserve_nothing());
        for number in 0..across * down {
            let copy = retimed(pattern, -self.delay * number as i64, true, budget)?;
            memory.grow(copy.memory_use())?;
            let copy = moved(
                &moved(&copy, along, number % across)?,
                between,
                number / across,
            )?;
            all = all.try_overlaid(&copy, budget)?;
        }
        Ok(all)
    }
}

/// The row doubles at each turn, so that copies which lie alike in the tree are stored once.
fn repeated(
    first: &CellMap,
    count: u64,
    step: Cell,
    budget: &Budget,
) -> Result<CellMap, StepError> {
    let (mut row, mut length) = (first.clone(), 1);
    while length < count {
        let _row = budget.reserve(row.memory_use())?;
        let more = length.min(count - length);
        row = row.try_overlaid(&moved(&row, step, more)?, budget)?;
        length += more;
    }
    Ok(row)
}

fn moved(map: &CellMap, step: Cell, count: u64) -> Result<CellMap, LimitError> {
    let Cell { x, y } = times(step, count)?;
    map.translated(x, y)
}

fn times(step: Cell, count: u64) -> Result<Cell, LimitError> {
    let along = |step: i64| {
        i64::try_from(i128::from(step) * i128::from(count)).or(Err(LimitError::Coordinates))
    };
    Ok(Cell::new(along(step.x)?, along(step.y)?))
}
