//! Records a universe's frames for ages and trails, within its budget.
//!
//! Only what the camera sees is kept. Whole frames would take several times the memory of the cells.

use super::camera::Camera;
use super::history::History;
use crate::grid::{Budget, Progress, Rect, Reservation, StepError};
use crate::pattern::CellSet;
use crate::universe::Universe;

#[derive(Default)]
pub(super) struct Past {
    pub(super) history: History,
    /// Covers the frames before the latest.
    memory: Option<Reservation>,
}

impl Past {
    /// Adds this part of the universe's present cells.
    pub(super) fn record(
        &mut self,
        universe: &mut Universe,
        area: Rect,
        progress: &Progress,
    ) -> Result<(), StepError> {
        let uncounted = Budget::unlimited().with_progress(progress);
        let seen = universe.try_cells(progress)?.try_inside(area, &uncounted)?;
        self.history.record(universe.generation(), &seen);
        self.memory = None;
        let bytes = CellSet::memory_use(self.history.earlier());
        self.memory = Some(universe.reserve(bytes, progress)?);
        Ok(())
    }
}

impl History {
    /// Advances the universe, and records what the camera sees of each generation from the present
    /// one to the last. The frames count towards the universe's memory limit.
    pub fn of_run(
        universe: &mut Universe,
        generations: u64,
        camera: &Camera,
        progress: &Progress,
    ) -> Result<Self, StepError> {
        let (mut past, view) = (Past::default(), camera.visible().grown(1));
        past.record(universe, view, progress)?;
        for _ in 0..generations {
            universe.step_with(1, progress)?;
            past.record(universe, view, progress)?;
        }
        Ok(past.history)
    }
}
