//! A library while it is being read, within a budget.

use super::collection::{Library, Origin};
use super::entry::Entry;
use crate::grid::{Budget, Reservation, StepError};

/// Holds the memory of the entries so far, so that the next one gets only what is left.
pub(super) struct Collector {
    pub(super) library: Library,
    /// How many of the entries `memory` covers.
    measured: usize,
    memory: Reservation,
    budget: Budget,
}

impl Collector {
    pub(super) fn new(origin: Origin, budget: &Budget) -> Self {
        let mut library = Library::new();
        library.origin = origin;
        Self {
            library,
            measured: 0,
            memory: budget.reserve_nothing(),
            budget: budget.clone(),
        }
    }

    /// Call this before reading each entry. The last one is never measured, which would take a walk
    /// of its tree: its reader has already kept it within the budget.
    pub(super) fn make_room(&mut self) -> Result<(), StepError> {
        self.budget.yield_point()?;
        for entry in &self.library.entries[self.measured..] {
            self.budget.yield_point()?;
            self.memory.grow(entry.memory_use())?;
            self.measured += 1;
        }
        Ok(())
    }

    pub(super) fn push(&mut self, entry: Entry) {
        self.library.entries.push(entry);
    }
}
