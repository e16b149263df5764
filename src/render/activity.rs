//! Finds where a pattern is still active.

use crate::engine::Options;
use crate::grid::{Budget, Edges, Rect, StepError};
use crate::pattern::{CellSet, Pattern};
use crate::rule::States;
use crate::universe::Universe;

/// Nearly all ash has a period that divides this.
const PERIOD: u64 = 6;
/// The cells that differ are widened by this much, to take in the whole of a small object.
const MARGIN: i64 = 2;

/// The places within an area, for [`Scene::with_activity`](super::Scene::with_activity), that will
/// not be the same in six generations. So still lifes, blinkers and pulsars are calm, and ships,
/// guns and chaos are active.
///
/// ```
/// use sparselife::render::active_cells;
/// use sparselife::{Budget, Options, Rect, format};
///
/// let blinker_and_glider = format::read(b"3o20bo$24bo$22b3o!")?.pattern;
/// let active = active_cells(&blinker_and_glider, Rect::PLANE, Options::new(), &Budget::default())?;
/// assert!(active.contains((23, 0)) && !active.contains((1, 0)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn active_cells(
    pattern: &Pattern,
    area: Rect,
    options: Options,
    budget: &Budget,
) -> Result<CellSet, StepError> {
    let (mut part, area) = (pattern.clone(), area.grown(MARGIN as u64));
    if matches!(pattern.topology().edges(), None | Some(Edges::Dead)) {
        part = part.with_fitting_map(
            pattern
                .map()
                .try_inside(area.grown(PERIOD * pattern.rule().reach()), budget)?,
        );
    }
    if !part.map().has_walls() {
        part = part.with_states(States::Two);
    }
    let mut universe =
        Universe::with_budget(&part.clone().with_generation(part.turn()), options, budget);
    universe.step(PERIOD)?;
    let later = universe.try_cells(budget.progress())?;
    drop(universe);
    let steps = || -MARGIN..=MARGIN;
    (later.try_symmetric_difference(part.cells(), budget)?)
        .try_inside(area, budget)?
        .try_spread(&Vec::from_iter(steps().map(|dx| (dx, 0))), budget)?
        .try_spread(&Vec::from_iter(steps().map(|dy| (0, dy))), budget)
}
