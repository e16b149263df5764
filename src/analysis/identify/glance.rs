//! The verdict on a small pattern that soon repeats, found without an engine.

use crate::analysis::object::{Object, Physics};
use crate::analysis::verdict::Identity;
use crate::grid::{Budget, COORDINATE_LIMIT, Rect, StepError};
use crate::pattern::Pattern;

const MOST_CELLS: u128 = 256;
const WIDEST: u64 = 256;
const LONGEST_PERIOD: u64 = 32;

/// `None` if it is not seen to repeat within so many generations.
pub(crate) fn identify(
    pattern: &Pattern,
    generations: u64,
    budget: &Budget,
) -> Result<Option<Identity>, StepError> {
    let is_modest = |all: &Rect| {
        all.width().max(all.height()) <= WIDEST
            && all.left().abs().max(all.top().abs()) < COORDINATE_LIMIT / 2
            && pattern.cells().population() <= MOST_CELLS
    };
    let is_open = pattern.map().is_plain() && !pattern.topology().is_bounded();
    let (Some(all), Some(rule), true) = (
        pattern.cells().bounds().filter(is_modest),
        pattern.rule().binary(),
        is_open,
    ) else {
        return Ok(None);
    };
    let centre = all.centre();
    let cells = pattern
        .cells()
        .iter()
        .map(|cell| cell.offset(-centre.x, -centre.y));
    let longest = LONGEST_PERIOD
        .min(generations)
        .min(u64::MAX - pattern.generation());
    let Some(object) = Object::of_cells(cells, &Physics::plane(rule), longest, budget)? else {
        return Ok(None);
    };
    object.cycle.find_label(budget)?;
    Ok(Some(Identity::Periodic(object.species())))
}
