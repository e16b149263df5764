//! A rule of any family.

use super::binary::Binary;
use super::error::RuleFamily;
use super::file::RuleFile;
use super::larger::Larger;
use super::near::Near;
use super::states::States;
use crate::grid::{Edges, LimitError, Topology};

/// What becomes of each cell in a generation.
///
/// It is read from any of the usual notations and written in the simplest one that holds it.
/// Two spellings of one rule are equal. Any other name stands for a [rule file](Self::look_in).
///
/// ```
/// use sparselife::{Rule, RuleFamily};
///
/// let rule: Rule = "23/36".parse()?;
/// assert_eq!(rule, "HighLife".parse()?);
/// assert_eq!(rule.to_string(), "B36/S23");
/// assert_eq!("b2ceikn/s21".parse::<Rule>()?.to_string(), "B2-a/S12");
/// assert_eq!("Brian's Brain".parse::<Rule>()?.family(), RuleFamily::Generations);
/// # Ok::<(), sparselife::RuleError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Rule(pub(super) Law);

/// The three kinds of rule that engines tell apart.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Law {
    Binary(Binary),
    Near(Near),
    Larger(&'static Larger),
}

impl Rule {
    /// Conway's Life, B3/S23.
    pub const LIFE: Self = Self(Law::Binary(Binary::LIFE));

    /// The family that it belongs to.
    pub fn family(&self) -> RuleFamily {
        match self.0 {
            Law::Binary(rule) if rule.is_inverted => RuleFamily::B0,
            Law::Binary(_) | Law::Near(Near::Super(..)) => RuleFamily::TwoState,
            Law::Near(Near::Strobing(_)) => RuleFamily::B0,
            Law::Near(Near::Generations(..)) => RuleFamily::Generations,
            Law::Near(Near::Investigator(..)) => RuleFamily::Investigator,
            Law::Near(Near::File(_)) => RuleFamily::RuleTable,
            Law::Larger(_) => RuleFamily::LargerThanLife,
        }
    }

    /// Whether it has two states and one table for the 3×3 block. History, the census, searches and
    /// building need such a rule. Of those with B0, the ones with S8 are.
    pub fn is_like_life(&self) -> bool {
        self.binary().is_some()
    }

    pub(crate) fn law(&self) -> Law {
        self.0
    }

    /// The rule, if it has two states and one table for the 3×3 block.
    pub(crate) fn binary(&self) -> Option<Binary> {
        match self.0 {
            Law::Binary(rule) => Some(rule),
            _ => None,
        }
    }

    /// The states that it must have; `None` if they may be two, History's or Super's.
    pub(crate) fn own_states(&self) -> Option<States> {
        match self.0 {
            Law::Binary(_) => None,
            _ if self.is_strobing() => Some(States::Two),
            Law::Near(rule) => Some(States::up_to(rule.highest())),
            Law::Larger(rule) => Some(States::up_to(rule.highest())),
        }
    }

    /// Whether even and odd generations have different tables, as under B0 without S8.
    pub(crate) fn is_strobing(&self) -> bool {
        match self.0 {
            Law::Near(Near::Strobing(_)) => true,
            Law::Larger(rule) => rule.is_strobing(),
            _ => false,
        }
    }

    /// Whether cells are triangles, so that a move by an odd distance changes what they do.
    pub(crate) fn is_triangular(&self) -> bool {
        matches!(self.0, Law::Larger(rule) if rule.is_triangular())
    }

    /// How many cells away a neighbour may be.
    pub(crate) fn reach(&self) -> u64 {
        match self.0 {
            Law::Larger(rule) => rule.reach() as u64,
            _ => 1,
        }
    }

    /// Fails if it cannot run on this grid.
    pub(crate) fn check_grid(&self, grid: Topology) -> Result<(), LimitError> {
        match (self.0, grid.edges()) {
            (_, None | Some(Edges::Dead | Edges::Wrap)) => Ok(()),
            (Law::Larger(_), _) => Err(LimitError::TwistedGrid),
            _ => Ok(()),
        }
    }

    pub(super) fn file(&self) -> Option<&'static RuleFile> {
        match self.0 {
            Law::Near(Near::File(file)) => Some(file),
            _ => None,
        }
    }
}

impl From<Binary> for Rule {
    fn from(rule: Binary) -> Self {
        Self(Law::Binary(rule))
    }
}

impl From<Near> for Rule {
    fn from(rule: Near) -> Self {
        Self(Law::Near(rule))
    }
}

impl Default for Rule {
    fn default() -> Self {
        Self::LIFE
    }
}
