//! Keeps count of work, so that analysis gives up at the same point on every machine.

use super::error::AnalysisError;
use crate::grid::Progress;

/// A meter of work. One unit is about what an engine does to step one glider once.
pub(super) struct Effort {
    pub(super) progress: Progress,
    spent: u64,
    allowed: u64,
}

impl Effort {
    pub(super) fn new(progress: &Progress, allowed: u64) -> Self {
        Self {
            progress: progress.clone(),
            spent: 0,
            allowed,
        }
    }

    /// Counts work that was done, and fails if it has been cancelled.
    pub(super) fn spend(&mut self, work: u64) -> Result<(), AnalysisError> {
        self.spent = self.spent.saturating_add(work);
        if self.progress.is_cancelled() {
            return Err(AnalysisError::Cancelled);
        }
        Ok(())
    }

    pub(super) fn spent(&self) -> u64 {
        self.spent
    }

    pub(super) fn left(&self) -> u64 {
        self.allowed.saturating_sub(self.spent)
    }
}
