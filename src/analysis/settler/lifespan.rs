//! The generation at which a pattern has become the objects that it ends as.

use super::{Patience, Settler};
use crate::analysis::error::AnalysisError;
use crate::analysis::object::{Census, Object};
use crate::analysis::run::Run;
use crate::analysis::separate::any_meeting_with_wall;
use crate::grid::{Budget, LimitError, Rect, StepError};
use crate::pattern::{CellSet, CellSetBuilder, Pattern};

/// The first state that is made of just these objects, with no wall ahead of them. The last
/// checkpoint is such a one.
pub(crate) fn first_state_of(objects: &[Object], run: &mut Run) -> Result<Pattern, AnalysisError> {
    run.first_state_that(|run, state| {
        let is_made_up = run.compare(|budget| make_up(objects, state, budget))?;
        if !is_made_up || run.physics.walls.is_none() {
            return Ok(is_made_up);
        }
        let then = Vec::from_iter(objects.iter().filter_map(|it| it.at(state.generation())));
        Ok(any_meeting_with_wall(&then, &run.physics, run.budget())?.is_none())
    })
}

/// The census of a state that is made of just these objects.
pub(crate) fn census_of(
    objects: Vec<Object>,
    state: &Pattern,
    budget: &Budget,
) -> Result<Census, StepError> {
    let objects = (objects.into_iter()).filter_map(|object| object.at(state.generation()));
    Census::new(
        state.generation(),
        objects.collect(),
        CellSet::new(),
        budget,
    )
}

/// Takes the run from its start to a checkpoint after so many generations, with a few just before,
/// where a lifespan is likely to end.
pub(crate) fn approach(run: &mut Run, generations: u64) -> Result<(), AnalysisError> {
    for left in [2048, 256, 0] {
        run.step(generations.saturating_sub(left) - run.elapsed())?;
        run.checkpoint()?;
    }
    Ok(())
}

/// What the run's pattern ends as, if a `Settler` can tell, and the generations within which it does.
pub(crate) fn quick_end(run: &Run) -> Result<Option<(Vec<Object>, u64)>, StepError> {
    const WIDEST: u64 = 2048;
    /// All of this is wasted on a small pattern that never settles, which is some milliseconds.
    const WORK: u64 = 200_000;
    const WORK_PER_CELL: u64 = 128;
    const FLEETS: u64 = 64;
    const CELLS_PER_FLEET: u64 = 256;
    let (start, budget) = (run.start(), run.budget());
    let is_small = |bounds: &Rect| bounds.width().max(bounds.height()) <= WIDEST;
    let Some(centre) = (start.cells().bounds().filter(is_small)).map(|bounds| bounds.centre())
    else {
        return Ok(None);
    };
    let population = start.cells().population() as u64;
    let patience = Patience {
        generations: run.generations_left(),
        work: WORK + WORK_PER_CELL * population.min(100_000),
        busy_windows: usize::MAX,
        fleets: (FLEETS + population / CELLS_PER_FLEET) as usize,
    };
    let cells = (start.cells().iter()).map(|cell| cell.offset(-centre.x, -centre.y));
    let mut settler = Settler::new(run.physics.rule, budget);
    let ash = match settler.settle(cells, patience) {
        Ok(Ok(ash)) if ash.generation() <= patience.generations => ash,
        Ok(_) | Err(StepError::Limit(LimitError::Memory { .. })) => return Ok(None),
        Err(error) => return Err(error),
    };
    let placed =
        |object: Object| object.moved(centre.x, centre.y, start.generation() + object.generation());
    let objects: Option<Vec<Object>> = ash.objects().map(placed).collect();
    Ok(objects.map(|objects| (objects, ash.generation())))
}

/// Whether the objects, taken to the state's generation, are exactly its cells.
pub(crate) fn make_up(
    objects: &[Object],
    state: &Pattern,
    budget: &Budget,
) -> Result<bool, StepError> {
    let (mut expected, mut population) = (CellSetBuilder::within(budget), 0);
    for object in objects {
        budget.yield_point()?;
        let Some(object) = object.at(state.generation()) else {
            return Ok(false);
        };
        population += object.population();
        for &cell in object.shape().iter() {
            expected.add_bits(cell, 1)?;
        }
    }
    Ok(population == state.cells().population()
        && expected.finish()?.try_eq(state.cells(), budget)?)
}
