//! Why a rule is refused.

use std::fmt;

use crate::grid::{LimitError, StepError, TopologyError, describe_size};

/// A rule that cannot be read or is not supported.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RuleError {
    /// The text is in no known notation.
    #[error("bad rule {rule:?}: {cause}")]
    #[non_exhaustive]
    Malformed {
        /// The rule as it was written.
        rule: String,
        /// What is wrong with it.
        cause: String,
    },
    /// The rule belongs to a family that this crate does not run.
    #[error("unsupported rule {rule:?}: {family} automata are programs, and have no rule file")]
    #[non_exhaustive]
    Unsupported {
        /// The rule as it was written.
        rule: String,
        /// The family that it belongs to.
        family: RuleFamily,
    },
    /// The rule is a name, and no file of that name was found.
    #[error("unknown rule {rule:?}: {cause}")]
    #[non_exhaustive]
    Missing {
        /// The name.
        rule: String,
        /// The places that were tried.
        cause: String,
    },
    /// A rule file cannot be used.
    #[error("bad rule {rule:?} in {place}: {cause}")]
    #[non_exhaustive]
    Faulty {
        /// The rule's name.
        rule: String,
        /// The file, and the line if one is at fault.
        place: String,
        /// What is wrong there.
        cause: String,
    },
    /// Reading a rule file was cancelled.
    #[error("the work was cancelled")]
    Cancelled,
    /// The grid after the colon is wrong.
    #[error(transparent)]
    Topology(#[from] TopologyError),
}

/// A family of rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RuleFamily {
    /// Empty space comes alive, as in `B03/S23`.
    B0,
    /// Cells age through several states before they die, as in `345/2/4`.
    Generations,
    /// The neighbourhood reaches beyond 3×3, as in `R5,C0,M1,S34..58,B34..45,NM`.
    LargerThanLife,
    /// The rule is a name that stands for a separate file, such as `WireWorld`.
    RuleTable,
    /// Cells are dead or alive and look at the 3×3 block, as in Life.
    TwoState,
    /// Such a rule among fixed cells that act on it, as in `LifeInvestigator`.
    Investigator,
    /// `JvN29`, `Nobili32` and `Hutton32`, which are refused.
    VonNeumann,
}

impl fmt::Display for RuleFamily {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::B0 => "B0",
            Self::Generations => "Generations",
            Self::LargerThanLife => "Larger than Life",
            Self::RuleTable => "rule table",
            Self::TwoState => "two-state",
            Self::Investigator => "Investigator",
            Self::VonNeumann => "von Neumann's",
        })
    }
}

/// A [`RuleError`] before the rule's text is put in.
pub(super) enum Refusal {
    Malformed(String),
    /// It is in no notation, and no well-known name.
    Unknown,
}

impl<Cause: Into<String>> From<Cause> for Refusal {
    fn from(cause: Cause) -> Self {
        Self::Malformed(cause.into())
    }
}

impl RuleError {
    pub(super) fn malformed(rule: &str, cause: impl Into<String>) -> Self {
        let (rule, cause) = (rule.trim().into(), cause.into());
        Self::Malformed { rule, cause }
    }
}

/// What is wrong in a rule file, before its name is put in.
pub(super) enum Fault {
    /// With the line's number.
    At(usize, String),
    Whole(String),
    Stopped(StepError),
}

impl From<StepError> for Fault {
    fn from(error: StepError) -> Self {
        Self::Stopped(error)
    }
}

/// A table that needs more is refused, so that a refusal never takes long.
pub(super) const MOST_TABLE_BYTES: usize = 256 << 20;

impl Fault {
    pub(super) fn of(self, rule: &str, file: &str) -> RuleError {
        let (place, cause) = match self {
            Self::At(line, cause) => (format!("{file}, line {line}"), cause),
            Self::Whole(cause) => (file.into(), cause),
            Self::Stopped(StepError::Cancelled) => return RuleError::Cancelled,
            Self::Stopped(StepError::Limit(LimitError::Memory { limit }))
                if limit > MOST_TABLE_BYTES =>
            {
                (
                    file.into(),
                    format!(
                        "it expands beyond {}, which is the most that a table may",
                        describe_size(MOST_TABLE_BYTES)
                    ),
                )
            }
            Self::Stopped(StepError::Limit(LimitError::Memory { limit })) => (
                file.into(),
                format!(
                    "it expands beyond the memory limit of {}",
                    describe_size(limit)
                ),
            ),
            Self::Stopped(error) => (file.into(), error.to_string()),
        };
        let rule = rule.into();
        RuleError::Faulty { rule, place, cause }
    }
}
