//! Takes a whole pattern as one object, to fire it or to fire at it.

use crate::analysis::{
    Analyser, Identity, Object, Velocity, among_walls, common_period, walls_of, with_walls,
};
use crate::grid::{Budget, Rect};
use crate::pattern::{CellSet, Pattern};
use crate::search::error::SearchError;

/// It holds at most so many cells in all its phases, and they lie so close together.
const MOST_CELLS: u128 = 1 << 20;
const WIDEST: u64 = 2000;

/// The pattern must repeat with this velocity. Its own generation becomes generation 0.
pub fn object_of(
    pattern: &Pattern,
    velocity: Velocity,
    budget: &Budget,
) -> Result<Object, SearchError> {
    if pattern.cells().is_empty() {
        return Err(SearchError::NotPeriodic("is empty"));
    }
    let (plain, walls) = (on_the_plane(pattern), walls_of(pattern));
    if velocity.is_moving() && !walls.is_empty() {
        return Err(SearchError::NotPeriodic("moves, and its walls do not"));
    }
    let cells = (pattern.cells().population()).saturating_mul(velocity.period().into());
    let is_too_wide = |all: Rect| all.width().max(all.height()) > WIDEST;
    if cells.max(walls.population()) > MOST_CELLS || plain.map().bounds().is_some_and(is_too_wide) {
        return Err(SearchError::TooLarge);
    }
    Ok(Object::of_pattern(&plain, velocity, budget)?)
}

/// What is seen to repeat in a pattern within so many generations, and whether ships had to be run out
/// first, as they do in a file that shows a reflector at work.
pub fn object_in(
    pattern: &Pattern,
    generations: u64,
    budget: &Budget,
) -> Result<(Object, bool), SearchError> {
    let plain = on_the_plane(pattern);
    let census = match Analyser::new()
        .within(budget)
        .with_budget(generations)
        .identify(&plain)?
    {
        Identity::Periodic(species) => {
            return Ok((object_of(&plain, species.velocity(), budget)?, false));
        }
        Identity::Transient(transient) => transient.into_census(),
        Identity::Emitter(_) | Identity::Emitters(_) => {
            return Err(SearchError::NotPeriodic("grows for ever"));
        }
        _ => return Err(SearchError::NotPeriodic("was not seen to repeat")),
    };
    let staying = || {
        census
            .objects()
            .filter(|object| !object.velocity().is_moving())
    };
    let cells = staying()
        .filter_map(|object| object.at(0))
        .flat_map(|object| object.list());
    let cells = CellSet::try_from_cells(cells, budget)?;
    // A reaction that is under way hides a few cells, but what a methuselah leaves is all new.
    let kept = cells.try_intersection(plain.cells(), budget)?.population();
    if kept * 4 <= cells.population() * 3 {
        return Err(SearchError::NotPeriodic(
            "does not repeat, but turns into something else",
        ));
    }
    let period = common_period(staying().map(|object| object.velocity().period()));
    let velocity = Velocity::new((0, 0), period.ok_or(SearchError::TooLarge)?);
    Ok((
        object_of(&among_walls(&plain, cells), velocity, budget)?,
        true,
    ))
}

/// The live cells and the walls, at generation 0 of the unbounded plane.
fn on_the_plane(pattern: &Pattern) -> Pattern {
    let plane = Pattern::default().with_rule(pattern.rule());
    with_walls(&plane, pattern.cells().clone(), &walls_of(pattern))
}
