//! One pattern of a library.

use std::sync::OnceLock;

use super::Warning;
use super::unknown::UnknownKeys;
use crate::format::{self, start_on_grid};
use crate::grid::{Budget, Cell, LimitError, Topology};
use crate::pattern::{Info, Pattern};
use crate::rule::{Rule, States};

/// The memory of a short string, with what the allocator adds to it.
pub(super) const STRING_BYTES: usize = size_of::<String>() + 32;

/// A pattern, and what its library says about it.
///
/// ```
/// use sparselife::library::{Entry, Library};
///
/// let glider = sparselife::format::from_apgcode("xq4_153")?;
/// let mut library = Library::new();
/// library.insert(Entry::new(glider).with_name("My glider").with_category("spaceship"));
/// assert_eq!(library.require("my-glider")?.category(), Some("spaceship"));
/// # Ok::<(), sparselife::library::LibraryError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Entry {
    pattern: Pattern,
    /// The pattern's own name, unless its library had to make one up.
    pub(super) name: Option<String>,
    /// Made from the comments when it is first asked for.
    description: OnceLock<Option<String>>,
    category: Option<String>,
    aliases: Vec<String>,
    /// The file that it was read from, unless that is the whole of a library of several.
    pub(super) file_name: Option<String>,
    warnings: Vec<Warning>,
    /// What its file holds and its pattern does not.
    dropped: Vec<&'static str>,
    /// Whether its file holds other patterns too.
    pub(super) has_siblings: bool,
    /// As in [`format::Parsed`]: the size of a picture that gave no position.
    pub(super) frame: Option<(u64, u64)>,
    pub(super) unknown: UnknownKeys,
    /// Its text in a library of our own format, for as long as it is unchanged.
    pub(super) verbatim: Option<String>,
}

impl Entry {
    /// An entry with the pattern's own name, author and comments.
    pub fn new(pattern: Pattern) -> Self {
        Self {
            name: pattern.info().name.clone(),
            description: OnceLock::new(),
            pattern,
            category: None,
            aliases: Vec::new(),
            file_name: None,
            warnings: Vec::new(),
            dropped: Vec::new(),
            has_siblings: false,
            frame: None,
            unknown: UnknownKeys::default(),
            verbatim: None,
        }
    }

    /// The pattern.
    pub fn pattern(&self) -> &Pattern {
        &self.pattern
    }

    /// The name, which no other entry of its library has.
    pub fn name(&self) -> &str {
        self.given_name().unwrap_or("Untitled")
    }

    /// The name, unless it has none.
    #[doc(hidden)]
    pub fn given_name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// Other names that find it.
    pub fn aliases(&self) -> &[String] {
        &self.aliases
    }

    /// The kind of pattern, such as `oscillator`.
    pub fn category(&self) -> Option<&str> {
        self.category.as_deref()
    }

    /// Who found or built it.
    pub fn author(&self) -> Option<&str> {
        self.pattern.info().author.as_deref()
    }

    /// The pattern's comments as one text, without the scripts that LifeViewer keeps there.
    pub fn description(&self) -> Option<&str> {
        let describe = || {
            let text = self.pattern.info().prose().join("\n").trim().to_owned();
            (!text.is_empty()).then_some(text)
        };
        self.description.get_or_init(describe).as_deref()
    }

    /// What was guessed or left out in reading this entry, or in moving it to another grid.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// Short phrases, such as "the other patterns", for all that its file holds and its pattern does not.
    /// Saving the pattern over that file would destroy these.
    #[cfg_attr(not(feature = "viewer"), allow(dead_code))]
    pub(crate) fn dropped(&self) -> Vec<String> {
        let mut phrases: Vec<String> = self.dropped.iter().map(|&what| what.into()).collect();
        if self.has_siblings {
            phrases.push("the other patterns".into());
        }
        phrases
    }

    /// The entry under another name.
    #[must_use]
    pub fn with_name(mut self, name: impl Into<String>) -> Self {
        self.name = Some(name.into());
        self.pattern.info_mut().name = self.name.clone();
        self.verbatim = None;
        self
    }

    /// The entry in another category.
    #[must_use]
    pub fn with_category(self, category: impl Into<String>) -> Self {
        Self {
            category: Some(category.into()),
            verbatim: None,
            ..self
        }
    }

    /// The entry with another pattern. Its category, its aliases and any JSON keys that we do
    /// not know stay, and so does its name unless the pattern brings a new one.
    #[must_use]
    pub fn with_pattern(self, pattern: Pattern) -> Self {
        let name = match &pattern.info().name {
            new @ Some(_) if *new != self.pattern.info().name => new.clone(),
            _ => self.name,
        };
        Self {
            name,
            description: OnceLock::new(),
            pattern,
            frame: None,
            verbatim: None,
            ..self
        }
    }

    /// The entry on another grid. Cells whose file gave their position stay where they are.
    /// Others are placed as Golly places them: centred if they fit, and otherwise in the top-left
    /// corner. Cells off the grid are left out, with a [warning](Self::warnings).
    pub fn with_topology(mut self, topology: Topology) -> Result<Self, LimitError> {
        let old = self.origin_on(self.pattern.topology());
        let new = self.origin_on(topology);
        let (dx, dy) = (new.x - old.x, new.y - old.y);
        let moved = self.pattern.map().translated(dx, dy)?;
        let cells = Budget::without_limit(|budget| moved.count_outside(topology.area(), budget));
        self.pattern = self.pattern.moved_onto(topology, (dx, dy))?;
        if cells > 0 {
            self.warn_of_format(format::Warning::OffGrid { cells, topology });
        }
        self.verbatim = None;
        Ok(self)
    }

    /// The entry under another rule, and on the grid if one is given. Its walls go if the new rule has
    /// none, with a [warning](Self::warnings).
    pub fn with_rule(
        mut self,
        rule: Rule,
        states: States,
        grid: Option<Topology>,
    ) -> Result<Self, LimitError> {
        if let Some(grid) = grid {
            self = self.with_topology(grid)?;
        }
        let has_history = rule.is_like_life() && matches!(states, States::History | States::Super);
        if !has_history && self.pattern.map().has_walls() {
            self.warn_of_format(format::Warning::Walls);
        }
        let pattern = self.pattern.clone().with_rule_and_states(rule, states);
        Ok(self.with_pattern(pattern))
    }

    /// Where the cell that its file calls (0, 0) lies on a grid.
    pub(super) fn origin_on(&self, topology: Topology) -> Cell {
        (self.frame).map_or(Cell::default(), |frame| start_on_grid(frame, topology))
    }

    /// The name, and then the aliases.
    pub(super) fn names(&self) -> impl Iterator<Item = &str> + Clone {
        std::iter::once(self.name()).chain(self.aliases.iter().map(String::as_str))
    }

    pub(crate) fn warn(&mut self, warning: impl Into<String>) {
        self.warnings.push(Warning(warning.into()));
    }

    pub(super) fn warn_of_format(&mut self, warning: format::Warning) {
        if let Some(what) = warning.dropped() {
            self.leave_out(what);
        }
        self.warnings.push(warning.into());
    }

    /// Notes something that its file holds and its pattern does not.
    pub(super) fn leave_out(&mut self, what: &'static str) {
        if !self.dropped.contains(&what) {
            self.dropped.push(what);
        }
    }

    /// Roughly the bytes that it takes, apart from what is only a copy of its file's text.
    pub(super) fn memory_use(&self) -> usize {
        let info = self.pattern.info();
        let strings = info.comments.len() + self.aliases.len();
        let labels = [&self.name, &info.name, &info.author, &self.category];
        let labels = labels.into_iter().chain([&self.file_name]);
        let labels = labels.flatten().map(String::len);
        let warnings = self.warnings.iter().map(|warning| warning.0.len());
        let texts: usize = labels
            .chain(warnings)
            .map(|length| length + STRING_BYTES)
            .sum();
        let cells = self.pattern.map().memory_use();
        size_of::<Self>() + size_of::<Info>() + strings * STRING_BYTES + texts + cells
    }

    /// The entry with its pattern changed in a way that moves no cell.
    pub(super) fn adjusted(self, change: impl FnOnce(Pattern) -> Pattern) -> Self {
        let (frame, pattern) = (self.frame, change(self.pattern.clone()));
        Self {
            frame,
            ..self.with_pattern(pattern)
        }
    }

    /// The entry with what its JSON object says, which overrides the comments of embedded RLE.
    pub(super) fn described(self, details: Details) -> Self {
        let mut entry = self.adjusted(|mut pattern| {
            let generation = details.generation.unwrap_or(pattern.generation());
            let delay = i128::from(generation) - i128::from(pattern.generation());
            let info = pattern.info_mut();
            info.delay_labels(delay);
            info.name = details.info.name.or(info.name.take());
            info.author = details.info.author.or(info.author.take());
            if !details.info.comments.is_empty() {
                info.comments = details.info.comments;
            }
            pattern.with_generation(generation)
        });
        entry.category = details.category;
        entry.aliases = details.aliases;
        entry
            .aliases
            .retain(|alias| Some(alias) != entry.name.as_ref());
        entry
    }
}

/// What a JSON object says about its pattern, apart from where the cells are.
#[derive(Default)]
pub(super) struct Details {
    pub(super) info: Info,
    pub(super) category: Option<String>,
    pub(super) aliases: Vec<String>,
    pub(super) generation: Option<u64>,
}

/// A comment for each line of a description. A string takes far more memory than a short line, so
/// the last comment of a very long one holds all the remaining lines.
pub(super) fn comments_of<'a>(mut lines: impl Iterator<Item = &'a str>) -> Vec<String> {
    const MOST_COMMENTS: usize = 10_000;
    let mut comments: Vec<String> = lines.by_ref().take(MOST_COMMENTS).map(Into::into).collect();
    if let Some(last) = comments.last_mut() {
        last.extend(lines.flat_map(|line| ["\n", line]));
    }
    comments
}
