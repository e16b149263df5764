//! Makes entries from cells as files hold them: listed, drawn or as the text of a pattern file.

use super::{Entry, LibraryError};
use crate::format::{self, Given, Parsed};
use crate::grid::{Budget, LimitError, Topology};
use crate::pattern::{CellSet, Pattern};

impl Entry {
    pub(super) fn from_parsed(parsed: Parsed) -> Self {
        let mut entry = Self::new(parsed.pattern);
        entry.frame = parsed.frame;
        for what in parsed.dropped {
            entry.leave_out(what);
        }
        for warning in parsed.warnings {
            entry.warn_of_format(warning);
        }
        entry
    }

    /// From cells that count from the given position. `frame` is the width and height of their
    /// picture, or `None` if they were listed by their coordinates.
    pub(super) fn from_cells(
        cells: CellSet,
        frame: Option<(u64, u64)>,
        given: Given,
    ) -> Result<Self, LimitError> {
        let mut entry = Self::new(Pattern::new(cells));
        entry.frame = frame;
        entry.given(given)
    }

    /// From RLE in a JSON string, which needs no `!` to show that it is whole.
    pub(super) fn from_rle(
        text: &str,
        given: Given,
        budget: &Budget,
    ) -> Result<Self, LibraryError> {
        let mut parsed = format::read_rle(text.as_bytes(), given, budget)?;
        (parsed.warnings).retain(|warning| *warning != format::Warning::Unfinished);
        Ok(Self::from_parsed(parsed))
    }

    /// The entry at the position and under the rule that its JSON object gives.
    pub(super) fn given(mut self, given: Given) -> Result<Self, LimitError> {
        if let Some(position) = given.position {
            let topology = self.pattern().topology();
            let (origin, pattern) = (self.origin_on(topology), self.pattern().clone());
            let pattern = (pattern.moved_onto(Topology::UNBOUNDED, (-origin.x, -origin.y))?)
                .moved_onto(topology, (position.x, position.y))?;
            self = self.with_pattern(pattern);
        }
        let Some(spelling) = given.rule else {
            return Ok(self);
        };
        // States that the cells came with are not given up to a rule that leaves them unsaid.
        let states = spelling.states.max(self.pattern().states());
        let entry = self.adjusted(|pattern| pattern.with_rule_and_states(spelling.rule, states));
        match spelling.topology {
            Some(topology) => entry.with_topology(topology),
            None => Ok(entry),
        }
    }
}
