//! Where writers put their text: a buffer with a limit on the total size.

use std::io::Write;

use super::text::printable;
use super::{Format, FormatError, INPUT_LIMIT, Warning};
use crate::grid::{Budget, Rect};
use crate::pattern::{Info, Pattern};
use crate::rule::States;
use crate::sys::default_memory_limit;

/// Nothing is written that could not be read back.
pub(super) const OUTPUT_LIMIT: u64 = INPUT_LIMIT as u64;
const BUFFER_BYTES: usize = 1 << 16;
/// Golly reads the tail of a comment as cells once its line passes 10,000 bytes.
const MOST_COMMENT_BYTES: usize = 8000;

/// What starts the lines of a pattern's name, author and comments.
pub(super) struct Marks {
    pub(super) name: &'static str,
    pub(super) author: &'static str,
    pub(super) comment: &'static str,
}

impl Marks {
    /// As in RLE and macrocell.
    pub(super) const HASH: Self = Self {
        name: "#N ",
        author: "#O ",
        comment: "#C ",
    };
}

/// A pool for the copy of cells that a writer moves onto another grid of squares, which may be far
/// larger. It is apart from the budget's, so that cells that fit can be saved.
pub(super) fn pool_for_copies(budget: &Budget) -> Budget {
    Budget::new(budget.memory_limit().max(default_memory_limit())).with_progress(budget.progress())
}

pub(super) struct Output<'a> {
    sink: &'a mut dyn Write,
    format: Format,
    budget: &'a Budget,
    buffer: Vec<u8>,
    written: u64,
    limit: u64,
    warnings: Vec<Warning>,
}

impl<'a> Output<'a> {
    pub(super) fn new(
        sink: &'a mut dyn Write,
        format: Format,
        limit: u64,
        budget: &'a Budget,
    ) -> Self {
        Self {
            sink,
            format,
            budget,
            buffer: Vec::new(),
            written: 0,
            limit: limit.min(OUTPUT_LIMIT),
            warnings: Vec::new(),
        }
    }

    pub(super) fn format(&self) -> Format {
        self.format
    }

    pub(super) fn warn(&mut self, warning: Warning) {
        self.warnings.push(warning);
    }

    /// What cancels the work. A writer takes none of its memory, so cells that fit can be saved.
    pub(super) fn budget(&self) -> &'a Budget {
        self.budget
    }

    /// The pattern as the format can hold it, with a warning if that is without its states.
    pub(super) fn held(&mut self, pattern: &Pattern) -> Pattern {
        let format = self.format;
        if format.holds_rule() && !format.holds_generation() && pattern.turn() == 1 {
            self.warn(Warning::OddGeneration { format });
        }
        if format.holds_states() || pattern.map().is_plain() {
            return pattern.clone();
        }
        self.warn(Warning::StatesNotSaved { format });
        match format.holds_rule() {
            true => pattern.clone().with_cells(pattern.cells().clone()),
            false => pattern.clone().with_states(States::Two),
        }
    }

    /// Warns if a cell lies too far out for the 32-bit coordinates that Golly reads text with.
    pub(super) fn check_reach(&mut self, bounds: Option<Rect>) {
        const GOLLY_REACH: i64 = i32::MAX as i64;
        let Some(bounds) = bounds else {
            return;
        };
        let sides = [bounds.left(), bounds.top(), bounds.right(), bounds.bottom()];
        if sides.iter().any(|side| side.abs() > GOLLY_REACH) {
            let format = self.format;
            self.warn(Warning::TooFarForGolly { format });
        }
    }

    /// Fails if this many bytes would pass the limit.
    pub(super) fn check_size(&self, bytes: u128) -> Result<(), FormatError> {
        if bytes > self.limit.into() {
            let (shift, unit) = [(20, "MiB"), (10, "KiB")]
                .into_iter()
                .find(|&(shift, _)| self.limit.trailing_zeros() >= shift)
                .unwrap_or((0, "bytes"));
            return Err(self.too_large(&format!("{} {unit}", self.limit >> shift)));
        }
        Ok(())
    }

    /// The error for a pattern that passes this limit.
    pub(super) fn too_large(&self, limit: &str) -> FormatError {
        FormatError::OutputTooLarge {
            format: self.format,
            cause: format!("it passes the limit of {limit}"),
        }
    }

    /// Adds to the current line.
    #[inline]
    pub(super) fn push(&mut self, text: impl AsRef<[u8]>) {
        self.buffer.extend_from_slice(text.as_ref());
    }

    /// Adds a number to the current line.
    #[inline]
    pub(super) fn push_number(&mut self, number: u64) {
        if number >= 10 {
            self.push_number(number / 10);
        }
        self.buffer.push(b'0' + (number % 10) as u8);
    }

    pub(super) fn end_line(&mut self) -> Result<(), FormatError> {
        self.buffer.push(b'\n');
        self.drain_if_full()
    }

    pub(super) fn line(&mut self, text: impl AsRef<[u8]>) -> Result<(), FormatError> {
        self.push(text);
        self.end_line()
    }

    /// Adds any number of copies of a byte to the current line.
    pub(super) fn repeat(&mut self, byte: u8, mut count: u64) -> Result<(), FormatError> {
        while count > 0 {
            let part = count.min(BUFFER_BYTES as u64);
            self.buffer.resize(self.buffer.len() + part as usize, byte);
            self.drain_if_full()?;
            count -= part;
        }
        Ok(())
    }

    /// Writes the name, author and comments so that no part of them can be read as anything else.
    pub(super) fn describe(&mut self, info: &Info, marks: &Marks) -> Result<(), FormatError> {
        let labelled = [(marks.name, &info.name), (marks.author, &info.author)];
        let labelled = labelled
            .into_iter()
            .filter_map(|(mark, text)| Some((mark, text.as_deref()?)));
        let comments = (info.comments.iter())
            .flat_map(|comment| comment.split("\r\n"))
            .flat_map(|comment| comment.split(['\n', '\r']));
        for (mut mark, text) in labelled.chain(comments.map(|line| (marks.comment, line))) {
            let text = printable(text);
            let mut rest = text.as_str();
            loop {
                let line;
                (line, rest) = rest.split_at(rest.floor_char_boundary(MOST_COMMENT_BYTES));
                self.line(format!("{mark}{line}").trim_end())?;
                if rest.is_empty() {
                    break;
                }
                mark = marks.comment;
            }
        }
        Ok(())
    }

    /// Writes the pattern's rule file, if it has one, with this mark before each line.
    pub(super) fn embed_rule(&mut self, pattern: &Pattern, mark: &str) -> Result<(), FormatError> {
        let gap = if mark.is_empty() { "" } else { " " };
        let mut lines = pattern.rule().source().unwrap_or_default().lines();
        lines.try_for_each(|line| self.line(format!("{mark}{gap}{line}").trim_end()))
    }

    pub(super) fn finish(mut self) -> Result<Vec<Warning>, FormatError> {
        self.drain()?;
        self.sink.flush()?;
        Ok(self.warnings)
    }

    fn drain_if_full(&mut self) -> Result<(), FormatError> {
        if self.buffer.len() < BUFFER_BYTES {
            return Ok(());
        }
        self.drain()
    }

    fn drain(&mut self) -> Result<(), FormatError> {
        self.budget.yield_point()?;
        self.written += self.buffer.len() as u64;
        self.check_size(self.written.into())?;
        self.sink.write_all(&self.buffer)?;
        self.buffer.clear();
        Ok(())
    }
}
