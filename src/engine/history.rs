//! How the fast engines see the seven states of a History rule.
//!
//! Marks and walls never move, so only two bits of a cell change with time: whether it is alive,
//! and whether it has ever changed. The second is one more logic operation beside the rule's.
//!
//! |          | dead, unchanged | dead, changed | alive, unchanged | alive, changed |
//! |----------|-----------------|---------------|------------------|----------------|
//! | unmarked | 0               | 2             | 1                | 1              |
//! | marked   | never           | 4             | 5                | 3              |
//!
//! An engine takes a `Split` of the states, and gives the two bits back to its `Fixed` part.

use crate::grid::{Budget, Cell, Edges, Rect, Reservation, StepError, Topology};
use crate::pattern::{CellMap, CellSet, CellSetBuilder};
use crate::rule::Binary;

/// The cells for an engine to start from.
pub(super) struct Split {
    pub(super) live: CellSet,
    /// Under a History rule: the cells that have changed, and what never will.
    pub(super) history: Option<(CellSet, Fixed)>,
}

pub(super) struct Fixed {
    marked: CellSet,
    pub(super) walls: CellSet,
    /// The cells that have a wall among their neighbours.
    pub(super) beside: CellSet,
    _memory: Reservation,
}

impl From<CellSet> for Split {
    fn from(live: CellSet) -> Self {
        let history = None;
        Self { live, history }
    }
}

impl Split {
    /// The map has no state above 6.
    pub(super) fn of_history(
        map: &CellMap,
        rule: Binary,
        topology: Topology,
        pool: &Budget,
    ) -> Result<Self, StepError> {
        // The pool may be full of the engine that these cells come from.
        let budget = &Budget::new(pool.memory_limit()).with_progress(pool.progress());
        let [live, twos, fours, ..] = map.planes();
        let walls = twos.try_intersection(fours, budget)?;
        let four_and_five = fours.try_difference(&walls, budget)?;
        let three = twos.try_intersection(live, budget)?;
        let marked = four_and_five.try_union(&three, budget)?;
        // State 1 counts as changed, so that a still life looks the same however it came about.
        let changed = (live.try_symmetric_difference(&four_and_five, budget)?)
            .try_union(&twos.try_difference(&walls, budget)?, budget)?;
        let beside = cells_beside(&walls, rule, topology, budget)?;
        let fixed = Fixed {
            _memory: pool.reserve_anyway(CellSet::memory_use([&marked, &walls, &beside])),
            marked,
            walls,
            beside,
        };
        Ok(Self {
            live: live.clone(),
            history: Some((changed, fixed)),
        })
    }
}

impl Fixed {
    /// The states that an engine's two planes stand for.
    pub(super) fn join(
        &self,
        live: CellSet,
        changed: &CellSet,
        budget: &Budget,
    ) -> Result<CellMap, StepError> {
        let three =
            (self.marked.try_intersection(&live, budget)?).try_intersection(changed, budget)?;
        let twos = (changed.try_difference(&live, budget)?)
            .try_difference(&self.marked, budget)?
            .try_union(&three.try_union(&self.walls, budget)?, budget)?;
        let fours = (self.marked.try_difference(&three, budget)?).try_union(&self.walls, budget)?;
        Ok(CellMap::from_planes([live, twos, fours]))
    }
}

/// The cells that have one of these among their neighbours.
pub(super) fn cells_beside(
    walls: &CellSet,
    rule: Binary,
    topology: Topology,
    budget: &Budget,
) -> Result<CellSet, StepError> {
    if walls.is_empty() {
        return Ok(CellSet::new());
    }
    let (offsets, area) = (rule.neighbour_offsets(), topology.area());
    let beside = walls
        .try_spread(&offsets, budget)?
        .try_inside(area, budget)?;
    if matches!(topology.edges(), None | Some(Edges::Dead)) {
        return Ok(beside);
    }
    let [left, top, right, bottom] =
        [area.left(), area.top(), area.right(), area.bottom()].map(i128::from);
    let at_edges = match Rect::from_sides(left + 1, top + 1, right - 1, bottom - 1) {
        Some(inner) => walls.try_outside(inner, budget)?,
        None => walls.clone(),
    };
    // Across an edge, directions may be mirrored or turned: look from there.
    let sees = |cell: Cell, wall: Cell| {
        (offsets.iter()).any(|&(dx, dy)| topology.resolve(cell.offset(dx, dy)) == Some(wall))
    };
    let mut across = CellSetBuilder::within(budget);
    for wall in at_edges.iter() {
        budget.yield_point()?;
        let around = (0..9).map(|place| wall.offset(place % 3 - 1, place / 3 - 1));
        for cell in around.filter_map(|position| topology.resolve(position)) {
            if area.contains(cell) && sees(cell, wall) {
                across.add_bits(cell, 1)?;
            }
        }
    }
    beside.try_union(&across.finish()?, budget)
}
