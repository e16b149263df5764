//! A run during which cells are put in and taken out, as the rest of a circuit would do.

use crate::analysis::stands_alone;
use crate::grid::{Budget, Cell, StepError};
use crate::pattern::{CellSet, Pattern};
use crate::universe::Universe;

/// Times count from the start of the run.
pub(crate) struct Timetable {
    universe: Universe,
    budget: Budget,
    /// The latest first. With `true` the cells are put in.
    changes: Vec<(i64, bool, Vec<Cell>)>,
}

impl Timetable {
    pub(crate) fn new(start: &Pattern, budget: &Budget) -> Self {
        let budget = budget.with_threads(1);
        Self {
            universe: Universe::within(&start.clone().with_generation(0), &budget),
            budget,
            changes: Vec::new(),
        }
    }

    pub(crate) fn put_in(&mut self, time: i64, cells: impl IntoIterator<Item = Cell>) {
        self.plan(time, true, cells);
    }

    /// They must be there at that time, with no other cell touching them.
    pub(crate) fn take_out(&mut self, time: i64, cells: impl IntoIterator<Item = Cell>) {
        self.plan(time, false, cells);
    }

    fn plan(&mut self, time: i64, is_added: bool, cells: impl IntoIterator<Item = Cell>) {
        let mut cells = Vec::from_iter(cells);
        cells.sort_unstable();
        let place = self.changes.partition_point(|&(later, ..)| later > time);
        self.changes.insert(place, (time, is_added, cells));
    }

    /// The live cells at a time that has not passed yet. `None` if something was not there to be taken out.
    pub(crate) fn cells_at(&mut self, time: i64) -> Result<Option<CellSet>, StepError> {
        while let Some((due, is_added, cells)) = self.changes.pop_if(|(due, ..)| *due <= time) {
            let now = self.pattern_at(due)?;
            if !is_added && !stands_alone(&cells, now.cells()) {
                return Ok(None);
            }
            let live = match (is_added, CellSet::try_from_cells(cells, &self.budget)?) {
                (true, cells) => now.cells().try_union(&cells, &self.budget)?,
                (false, cells) => now.cells().try_difference(&cells, &self.budget)?,
            };
            let map = now.map().try_with_live(live, &self.budget)?;
            self.universe.load(&now.with_fitting_map(map));
        }
        Ok(Some(self.pattern_at(time)?.cells().clone()))
    }

    fn pattern_at(&mut self, time: i64) -> Result<Pattern, StepError> {
        self.universe
            .step((time.max(0) as u64).saturating_sub(self.universe.generation()))?;
        self.universe.try_to_pattern(self.budget.progress())
    }
}
