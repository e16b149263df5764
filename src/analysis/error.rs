//! Why an analysis fails.

use crate::grid::{LimitError, StepError};
use crate::rule::{Binary, Rule, RuleFamily};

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
    /// The question has an answer only under rules like Life's, and the pattern's is of this family.
    #[error(
        "this needs a rule like Life's, with two states and the 3×3 neighbourhood, and not one of the {0} family"
    )]
    NeedsTwoStates(RuleFamily),
}

impl From<StepError> for AnalysisError {
    fn from(error: StepError) -> Self {
        match error {
            StepError::Cancelled => Self::Cancelled,
            StepError::Limit(limit) => Self::Limit(limit),
        }
    }
}

impl Rule {
    /// The rule as most of analysis takes it.
    pub(crate) fn try_binary(&self) -> Result<Binary, AnalysisError> {
        self.binary()
            .ok_or(AnalysisError::NeedsTwoStates(self.family()))
    }
}
