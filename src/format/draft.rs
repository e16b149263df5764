//! What every reader gathers besides the cells, and how it points at a fault.

use super::script::{RleStart, Scripts};
use super::text::{
    NO_BREAK_SPACE, after, after_keyword, decode, find_unreadable, line_starts, offset_in,
    printable, quoted, split_integer, split_line, trim, trim_end,
};
use super::{FormatError, Parsed, UNREADABLE_TEXT, Warning, embedded};
use crate::grid::{Budget, Cell, LimitError};
use crate::pattern::{CellMap, Info, Pattern};
use crate::rule::{RuleError, RuleFamily, Spelling, State, States, Surroundings};

/// The memory that a pattern's name, author and comments may take.
const COMMENT_BYTES: usize = 16 << 20;

/// A pattern while it is being read.
pub(super) struct Draft<'a> {
    source: &'a [u8],
    /// The lines of the file that come before the source.
    pub(super) lines_before: usize,
    pub(super) budget: &'a Budget,
    pub(super) surroundings: Surroundings<'a>,
    pub(super) spelling: Spelling,
    pub(super) generation: u64,
    pub(super) has_position: bool,
    /// The width and height that the file declares.
    pub(super) size: Option<(u64, u64)>,
    /// In RLE, this tells where the scripts count from.
    pub(super) rle_start: Option<RleStart>,
    /// Neither a header nor a rule was given, so the cells show which states there are.
    pub(super) lacks_rule: bool,
    info: Info,
    comment_room: usize,
    warnings: Vec<Warning>,
    dropped: Vec<&'static str>,
}

impl<'a> Draft<'a> {
    pub(super) fn new(source: &'a [u8], budget: &'a Budget) -> Self {
        Self::within(source, Surroundings::bare(budget))
    }

    pub(super) fn within(source: &'a [u8], surroundings: Surroundings<'a>) -> Self {
        Self {
            source,
            lines_before: 0,
            budget: surroundings.budget,
            surroundings,
            spelling: Spelling::default(),
            generation: 0,
            has_position: false,
            size: None,
            rle_start: None,
            lacks_rule: false,
            info: Info::default(),
            comment_room: COMMENT_BYTES,
            warnings: Vec::new(),
            dropped: Vec::new(),
        }
    }

    /// The source up to `part`, a slice of it.
    fn before(&self, part: &[u8]) -> &'a [u8] {
        &self.source[..offset_in(self.source, part)]
    }

    /// Whether only blanks come before `part`, a slice of the source, on its line.
    pub(super) fn starts_line(&self, part: &[u8]) -> bool {
        let before = self.before(part);
        let blanks = &before[trim_end(before).len()..];
        blanks.iter().any(|byte| b"\r\n".contains(byte))
    }

    /// The line and column where `part`, a slice of the source, starts. Readers do not count
    /// lines, so that only a faulty file pays for it.
    fn place_of(&self, part: &[u8]) -> (usize, usize) {
        let before = self.before(part);
        let (mut line, mut start) = (self.lines_before + 1, 0);
        for next in line_starts(before) {
            (line, start) = (line + 1, next);
        }
        let is_first_byte = |byte: &&u8| !(0x80..0xC0).contains(*byte);
        let column = before[start..].iter().filter(is_first_byte).count() + 1;
        (line, column)
    }

    /// An error at the start of `part`, a slice of the source.
    #[cold]
    pub(super) fn error(&self, part: &[u8], cause: impl ToString) -> FormatError {
        let (line, column) = self.place_of(part);
        let rest_of_line = split_line(&self.source[self.before(part).len()..]).0;
        let cause = match find_unreadable(rest_of_line) {
            Some(_) => format!("{}. The line {UNREADABLE_TEXT}", cause.to_string()),
            None => cause.to_string(),
        };
        FormatError::Syntax {
            line,
            column,
            cause,
        }
    }

    pub(super) fn warn(&mut self, warning: Warning) {
        if !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }

    /// Notes something that the file holds and the pattern will not, which needs no warning.
    pub(super) fn leave_out(&mut self, what: &'static str) {
        if !self.dropped.contains(&what) {
            self.dropped.push(what);
        }
    }

    /// Sets the rule and grid from `text`, a slice of the source.
    pub(super) fn set_rule(&mut self, text: &[u8]) -> Result<(), FormatError> {
        // Anything longer is refused as too long all the same.
        let start = &text[..text.len().min(4096)];
        self.set_rule_at(&decode(start), |draft| draft.place_of(text).0)
    }

    /// Sets the rule to that of the embedded file.
    pub(super) fn take_embedded_rule(&mut self) -> Result<(), FormatError> {
        let name = self.surroundings.embedded_name().unwrap_or_default();
        self.set_rule_at(name, |draft| line_starts(draft.source).count() + 1)
    }

    fn set_rule_at(
        &mut self,
        text: &str,
        line: impl FnOnce(&Self) -> usize,
    ) -> Result<(), FormatError> {
        self.spelling =
            Spelling::parse_in(text, self.surroundings).map_err(|cause| match cause {
                RuleError::Cancelled => FormatError::Cancelled,
                cause => FormatError::Rule {
                    line: line(self),
                    cause,
                },
            })?;
        Ok(())
    }

    /// Sets the generation from the number that starts `text`, and gives what follows it.
    pub(super) fn set_generation(&mut self, text: &'a [u8]) -> Result<&'a [u8], FormatError> {
        let Some((mut generation @ 0.., mut rest)) = split_integer(text) else {
            return Err(self.error(text, format!("{} is not a generation", quoted(text))));
        };
        // Golly shows generations with commas between the thousands, and reads them too.
        while let [b',', group @ ..] = rest
            && let Some((units @ 0.., more)) = split_integer(group)
            && group.len() - more.len() == 3
        {
            (generation, rest) = (generation.saturating_mul(1000).saturating_add(units), more);
        }
        self.generation = u64::try_from(generation).map_err(|_| LimitError::Generation)?;
        Ok(rest)
    }

    /// The state of this number, if the rule has it. `place` is a slice of the source.
    pub(super) fn state(&mut self, number: u32, place: &[u8]) -> Result<State, FormatError> {
        let state = u8::try_from(number).ok().map(State::from);
        if self.lacks_rule {
            let needed = state.map_or(States::Super, States::holding);
            self.spelling.states = self.spelling.states.max(needed);
            self.warn(Warning::StatesWithoutRule);
        }
        let highest = self.spelling.states.highest();
        state.filter(|&state| state <= highest).ok_or_else(|| {
            let cause = format!("a cell is in state {number}, but the rule's highest is {highest}");
            self.error(place, cause)
        })
    }

    /// The text as it is kept, if there is room for it.
    fn kept(&mut self, text: &[u8]) -> Option<String> {
        let needed = text.len() + size_of::<String>();
        if needed > self.comment_room {
            self.comment_room = 0;
            self.warn(Warning::CommentsCut);
            return None;
        }
        self.comment_room -= needed;
        Some(printable(&decode(trim_end(text))).replace(NO_BREAK_SPACE, " "))
    }

    /// Keeps a line of free text. One space after the comment mark belongs to the mark.
    pub(super) fn comment(&mut self, text: &[u8]) {
        let comment = self.kept(
            text.strip_prefix(b" ")
                .or(text.strip_prefix(NO_BREAK_SPACE.as_bytes()))
                .unwrap_or(text),
        );
        self.info.comments.extend(comment);
    }

    /// Keeps the first name or author, and any later ones as comments.
    fn fill(&mut self, field: fn(&mut Info) -> &mut Option<String>, text: &[u8]) {
        if field(&mut self.info).is_some() {
            self.comment(text);
        } else if !text.is_empty() {
            *field(&mut self.info) = self.kept(text);
        }
    }

    /// Keeps a line that starts with `#`: `#N` is the name, `#O` the author, the rest comments.
    pub(super) fn hash_comment(&mut self, line: &[u8]) {
        if self.surroundings.embedded.is_some() && line.starts_with(embedded::MARK.as_bytes()) {
            return;
        }
        if let Some(name) = after_keyword(line, "#N") {
            self.fill(|info| &mut info.name, name);
        } else if let Some(author) = after_keyword(line, "#O") {
            self.fill(|info| &mut info.author, author);
        } else if ["#C", "#D"]
            .iter()
            .any(|mark| after_keyword(line, mark).is_some())
        {
            self.comment(&line[2..]);
        } else {
            self.comment(&line[1..]);
        }
    }

    /// Keeps a comment of the formats where `Name:` and `Author:` label those two.
    pub(super) fn labelled_comment(&mut self, text: &[u8]) {
        match (after(trim(text), "Name:"), after(trim(text), "Author:")) {
            (Some(name), _) if self.info.name.is_none() => {
                self.fill(|info| &mut info.name, trim(name))
            }
            (_, Some(author)) if self.info.author.is_none() => {
                self.fill(|info| &mut info.author, trim(author))
            }
            _ => self.comment(text),
        }
    }

    /// The pattern with these cells, less those that lie off its grid.
    pub(super) fn finish(mut self, cells: impl Into<CellMap>) -> Result<Parsed, FormatError> {
        let Spelling { rule, states, .. } = self.spelling;
        let cells = cells.into().try_counted_as(states, self.budget)?;
        // A rule file that the pattern does not use is kept all the same.
        if let Some(unused) = self
            .surroundings
            .embedded
            .filter(|_| rule.family() != RuleFamily::RuleTable)
        {
            (unused.text.lines()).for_each(|line| self.comment(line.as_bytes()));
        }
        let topology = self.spelling.topology.unwrap_or_default();
        let size = match (self.size, cells.bounds()) {
            (Some(size), _) => size,
            (None, Some(bounds)) if !topology.is_bounded() => {
                let side = |last: i64| last.unsigned_abs() + 1;
                (side(bounds.right()), side(bounds.bottom()))
            }
            (None, _) => (0, 0),
        };
        let on_grid = cells.try_inside(topology.area(), self.budget)?;
        if let cells @ 1.. = cells.count_outside(topology.area(), self.budget)? {
            self.warn(Warning::OffGrid { cells, topology });
        }
        if self.info.has_editing_script() {
            self.warn(Warning::Script);
        }
        // A macrocell file may name its rule again after its cells, so they have the last word.
        let mut pattern = Pattern::default()
            .with_rule_and_states(rule, states)
            .with_map(on_grid)
            .with_topology(topology)
            .with_generation(self.generation);
        *pattern.info_mut() = self.info;
        Ok(Parsed {
            scripts: Scripts::settle(&mut pattern, self.rle_start),
            pattern,
            warnings: self.warnings,
            frame: (!self.has_position).then_some(size),
            dropped: self.dropped,
        })
    }
}

/// The cell at coordinates that a file gives. The limit itself is checked once a cell is alive.
pub(super) fn cell_at((x, y): (i128, i128)) -> Result<Cell, LimitError> {
    let narrowed = |at| i64::try_from(at).map_err(|_| LimitError::Coordinates);
    Ok(Cell::new(narrowed(x)?, narrowed(y)?))
}
