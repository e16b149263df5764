//! Makes entries from cells as files hold them: listed, drawn or as the text of a pattern file.

use super::{Entry, Warning};
use crate::format::{self, FormatError, Given, Parsed};
use crate::grid::{Cell, LimitError, StepError};
use crate::pattern::{CellSet, CellSetBuilder, Pattern};

impl Entry {
    pub(super) fn from_parsed(parsed: Parsed) -> Self {
        let mut entry = Self::new(parsed.pattern);
        entry.frame = parsed.frame;
        entry.warn(parsed.warnings.into_iter().map(Warning::from));
        entry
    }

    /// From the coordinates of the live cells, which count from the given position.
    pub(super) fn listed(
        cells: impl IntoIterator<Item = (i64, i64)>,
        given: Given,
    ) -> Result<Self, LimitError> {
        Self::new(Pattern::new(CellSet::from_cells(cells)?)).given(given)
    }

    /// From rows of live and dead cells, the first of which lies at the given position.
    pub(super) fn drawn(rows: &[Vec<bool>], given: Given) -> Result<Self, LimitError> {
        let mut builder = CellSetBuilder::new();
        for (y, row) in (0..).zip(rows) {
            for (x, cells) in (0..).step_by(64).zip(row.chunks(64)) {
                let bits =
                    (cells.iter().rev()).fold(0, |bits, &alive| bits << 1 | u64::from(alive));
                builder
                    .add_bits(Cell::new(x, y), bits)
                    .map_err(StepError::into_limit)?;
            }
        }
        let width = rows.iter().map(Vec::len).max().unwrap_or(0);
        let mut entry = Self::new(Pattern::new(
            builder.finish().map_err(StepError::into_limit)?,
        ));
        entry.frame = Some((width as u64, rows.len() as u64));
        entry.given(given)
    }

    /// From RLE in a JSON string, which needs no `!` to show that it is whole.
    pub(super) fn from_rle(text: &str, given: Given) -> Result<Self, FormatError> {
        let mut parsed = format::read_rle(text.as_bytes(), given)?;
        (parsed.warnings).retain(|warning| *warning != format::Warning::Unfinished);
        Ok(Self::from_parsed(parsed))
    }

    /// The entry at the position and under the rule that its JSON object gives.
    pub(super) fn given(mut self, given: Given) -> Result<Self, LimitError> {
        if let Some(position) = given.position {
            let origin = self.origin_on(self.pattern().topology());
            let cells = self.pattern().cells().translated(-origin.x, -origin.y)?;
            let cells = cells.translated(position.x, position.y)?;
            let pattern = self.pattern().clone().with_cells(cells);
            self = self.with_pattern(pattern);
        }
        let Some(spelling) = given.rule else {
            return Ok(self);
        };
        let entry = self.adjusted(|pattern| pattern.with_rule(spelling.rule));
        match spelling.topology {
            Some(topology) => entry.with_topology(topology),
            None => Ok(entry),
        }
    }
}
