//! Why a rule is refused.

use std::fmt;

use crate::grid::TopologyError;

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
    #[error("unsupported rule {rule:?}: {}", family.refusal())]
    #[non_exhaustive]
    Unsupported {
        /// The rule as it was written.
        rule: String,
        /// The family that it belongs to.
        family: RuleFamily,
    },
    /// The grid after the colon is wrong.
    #[error(transparent)]
    Topology(#[from] TopologyError),
}

/// A family of rules that is recognised only to be refused.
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
}

impl RuleFamily {
    fn refusal(self) -> String {
        let reason = match self {
            Self::B0 => "bring all of empty space to life",
            Self::Generations => "have more than two states",
            Self::LargerThanLife => "look beyond the eight nearest neighbours",
            Self::RuleTable => {
                return "it is neither a well-known name nor B/S notation such as B3/S23, \
                        and rule tables cannot be run"
                    .into();
            }
        };
        format!("{self} rules {reason}")
    }
}

impl fmt::Display for RuleFamily {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::B0 => "B0",
            Self::Generations => "Generations",
            Self::LargerThanLife => "Larger than Life",
            Self::RuleTable => "rule table",
        })
    }
}

/// A [`RuleError`] before the rule's text is put in.
pub(super) enum Refusal {
    Malformed(String),
    Unsupported(RuleFamily),
}

impl Refusal {
    pub(super) fn of(self, rule: &str) -> RuleError {
        let rule = rule.trim().into();
        match self {
            Self::Malformed(cause) => RuleError::Malformed { rule, cause },
            Self::Unsupported(family) => RuleError::Unsupported { rule, family },
        }
    }
}

impl<Cause: Into<String>> From<Cause> for Refusal {
    fn from(cause: Cause) -> Self {
        Self::Malformed(cause.into())
    }
}
