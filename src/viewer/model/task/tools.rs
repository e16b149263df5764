//! What a task computes with.

use crate::Budget;
use crate::analysis::Analyser;
use crate::analysis::names::Names;

pub struct Tools {
    /// The window's memory and threads, with this task's way to be cancelled.
    pub budget: Budget,
    pub names: Names,
}

impl Tools {
    /// For work beside a run, to which most of the machine is left.
    pub fn modest(&self) -> Self {
        Self {
            budget: (self.budget.capped(self.budget.memory_limit() / 4)).with_threads(1),
            names: self.names.clone(),
        }
    }

    pub fn analyser(&self) -> Analyser {
        Analyser::new().within(&self.budget)
    }
}
