//! Why an analysis fails.

use crate::grid::{LimitError, StepError};

/// Why an analysis has no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum AnalysisError {
    /// [`Progress::cancel`](crate::Progress::cancel) was called.
    #[error("the analysis was cancelled")]
    Cancelled,
    /// Running the pattern would pass a limit.
    #[error(transparent)]
    Limit(#[from] LimitError),
    /// The pattern has too many cells to look at each.
    #[error("the pattern has {population} cells, and at most {limit} can be analysed")]
    #[non_exhaustive]
    TooLarge {
        /// The number of live cells.
        population: u128,
        /// The most that the budget and the memory limit allow.
        limit: u128,
    },
}

impl From<StepError> for AnalysisError {
    fn from(error: StepError) -> Self {
        match error {
            StepError::Cancelled => Self::Cancelled,
            StepError::Limit(limit) => Self::Limit(limit),
        }
    }
}
