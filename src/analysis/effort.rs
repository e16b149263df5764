//! Keeps count of work, so that analysis gives up at the same point on every machine.

use crate::grid::{Budget, StepError};

/// A meter of work. One unit is about what an engine does to step one glider once.
pub(super) struct Effort {
    /// The memory for the work, and the way to cancel it.
    pub(super) budget: Budget,
    spent: u64,
    allowed: u64,
    /// Past this much it counts as cancelled. Until then it goes just as it would have.
    patience: u64,
}

impl Effort {
    /// The work of the default budget.
    pub(super) const USUAL: u64 = 100_000_000;

    pub(super) fn new(budget: &Budget, allowed: u64) -> Self {
        Self {
            budget: budget.clone(),
            spent: 0,
            allowed,
            patience: u64::MAX,
        }
    }

    pub(super) fn with_patience(self, patience: u64) -> Self {
        Self { patience, ..self }
    }

    /// A meter for a part of what is left. Its work is to be counted here afterwards.
    pub(super) fn share(&self, divisor: u64) -> Self {
        let patience = self.patience.saturating_sub(self.spent);
        Self::new(&self.budget, self.left() / divisor).with_patience(patience)
    }

    /// Counts work that was done, and fails if it has been cancelled.
    pub(super) fn spend(&mut self, work: u64) -> Result<(), StepError> {
        self.spent = self.spent.saturating_add(work);
        if self.spent > self.patience {
            return Err(StepError::Cancelled);
        }
        self.budget.yield_point()
    }

    pub(super) fn spent(&self) -> u64 {
        self.spent
    }

    pub(super) fn left(&self) -> u64 {
        self.allowed.saturating_sub(self.spent)
    }
}
