//! What edits do to the envelope, marks and walls.
//!
//! An edit first decides which cells are alive, just as under a two-state rule. A marked cell
//! keeps its mark through that, so a glider can be put back on the place that is marked for it. A
//! rule of many states has no marks, and a placed cell simply takes the place of the one under it.

use super::cell_map::CellMap;
use super::cell_set::CellSet;
use crate::grid::{Budget, StepError};
use crate::rule::State;

impl CellMap {
    /// The map after giving new states to the cells that have the old ones in `part`.
    pub(crate) fn try_changed(
        &self,
        part: &Self,
        changes: &[(State, State)],
        budget: &Budget,
    ) -> Result<Self, StepError> {
        let mut map = self.clone();
        for &(old, new) in changes {
            map = map.try_with_state(&part.try_cells_in(old, budget)?, new, budget)?;
        }
        Ok(map)
    }

    /// The map in which exactly these cells are alive. An unmarked cell that is born or killed
    /// becomes state 1 or 0.
    pub(crate) fn try_with_live(&self, live: CellSet, budget: &Budget) -> Result<Self, StepError> {
        if self.is_plain() {
            return Ok(live.into());
        }
        let flipped = self.live().try_symmetric_difference(&live, budget)?;
        let born = flipped.try_intersection(&live, budget)?;
        let after = self
            .try_with_state(&flipped, State::EMPTY, budget)?
            .try_with_state(&born, State::ALIVE, budget)?;
        if self.are_all_alive() {
            return Ok(after);
        }
        let before = self.try_each(|plane| plane.try_intersection(&flipped, budget))?;
        let marks = [
            (State::MARKED_DEAD, State::MARKED_ALIVE),
            (State::MARKED_ALIVE, State::MARKED_DEAD),
            (State::START, State::MARKED_DEAD),
        ];
        after.try_changed(&before, &marks, budget)
    }

    /// The map with the states above 1 of some placed cells. Their envelope covers only empty cells.
    pub(crate) fn try_with_states_of(
        &self,
        placed: &Self,
        budget: &Budget,
    ) -> Result<Self, StepError> {
        if self.are_all_alive() || placed.are_all_alive() {
            let covered = self.try_covered(placed.live(), placed, budget)?;
            let live = self.live().try_union(placed.live(), budget)?;
            return Ok(covered.with_all_alive(live));
        }
        let Some(area) = placed.bounds().filter(|_| !placed.is_plain()) else {
            return Ok(self.clone());
        };
        let taken = self.try_inside(area, budget)?.try_occupied(budget)?;
        let hidden = placed
            .try_cells_in(State::ENVELOPE, budget)?
            .try_intersection(&taken, budget)?;
        let covering = (placed.try_occupied(budget)?)
            .try_difference(&placed.try_cells_in(State::ALIVE, budget)?, budget)?
            .try_difference(&hidden, budget)?;
        self.try_covered(&covering, placed, budget)
    }

    /// The planes in which the `covering` cells have the states that they have in `placed`.
    fn try_covered(
        &self,
        covering: &CellSet,
        placed: &Self,
        budget: &Budget,
    ) -> Result<Self, StepError> {
        let mut planes = self.planes().map(CellSet::clone);
        for (plane, own) in planes.iter_mut().zip(placed.planes()) {
            let own = own.try_intersection(covering, budget)?;
            *plane = plane
                .try_difference(covering, budget)?
                .try_union(&own, budget)?;
        }
        Ok(Self::from_planes(planes))
    }

    /// The map with some placed cells added, and their states.
    pub(crate) fn try_overlaid(&self, placed: &Self, budget: &Budget) -> Result<Self, StepError> {
        let live = self.live().try_union(placed.live(), budget)?;
        self.try_with_states_of(placed, budget)?
            .try_with_live(live, budget)
    }
}
