//! Changes of the envelope and the marks that leave the same cells alive.

use crate::viewer::model::undo::Label;
use crate::{Budget, CellMap, State, StepError};

/// A change of states that leaves the same cells alive.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Marking {
    ClearEnvelope,
    MarkLive,
    ClearMarks,
}

impl Marking {
    pub fn label(self) -> Label {
        match self {
            Self::ClearEnvelope => "clearing of the envelope",
            Self::MarkLive => "marking",
            Self::ClearMarks => "clearing of the marks",
        }
    }

    /// Each state that it changes, and the one that it gives.
    fn changes(self) -> Vec<(State, State)> {
        match self {
            // The last three are the envelopes of Super's colours.
            Self::ClearEnvelope => ([2, 8, 10, 12].into_iter().filter_map(State::new))
                .map(|envelope| (envelope, State::EMPTY))
                .collect(),
            Self::MarkLive => vec![(State::ALIVE, State::MARKED_ALIVE)],
            Self::ClearMarks => vec![
                (State::MARKED_ALIVE, State::ALIVE),
                (State::START, State::ALIVE),
                (State::MARKED_DEAD, State::EMPTY),
            ],
        }
    }

    /// The map with the change made to a part of it.
    pub fn apply(
        self,
        map: &CellMap,
        part: &CellMap,
        budget: &Budget,
    ) -> Result<CellMap, StepError> {
        map.try_changed(part, &self.changes(), budget)
    }
}
