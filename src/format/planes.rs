//! Collects runs of cells in any state, with a raster for each plane.
//!
//! Plain runs go straight to the raster of live cells, which keeps the cursor. Each of the others
//! catches up with it only when it has cells to add.

use crate::format::raster::Raster;
use crate::grid::{Budget, Cell, StepError};
use crate::pattern::{CellMap, CellSet};
use crate::rule::State;

pub(super) struct Planes<'a> {
    pub(super) live: Raster,
    /// From plane 1, as far as any state has needed.
    upper: Vec<Raster>,
    origin: Cell,
    budget: &'a Budget,
}

impl<'a> Planes<'a> {
    pub(super) fn new(origin: Cell, budget: &'a Budget) -> Self {
        Self {
            live: Raster::new(origin, budget),
            upper: Vec::new(),
            origin,
            budget,
        }
    }

    pub(super) fn push_run(&mut self, state: State, length: u64) -> Result<(), StepError> {
        while u32::from(state.number()) >> (self.upper.len() + 1) != 0 {
            self.upper.push(Raster::new(self.origin, self.budget));
        }
        for (plane, raster) in (1..).zip(&mut self.upper) {
            if state.has_bit(plane) {
                raster.catch_up_with(&self.live)?;
                raster.push_run(true, length)?;
            }
        }
        self.live.push_run(state.is_alive(), length)
    }

    pub(super) fn finish(self) -> Result<CellMap, StepError> {
        if self.upper.is_empty() {
            return self.live.finish().map(CellMap::from);
        }
        let mut rasters = std::iter::once(self.live).chain(self.upper);
        CellMap::try_from_fn(self.budget, |_| {
            rasters.next().map_or(Ok(CellSet::new()), Raster::finish)
        })
    }
}
