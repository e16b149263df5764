//! An entry as it was found, before its cells are read.

use std::cmp::Ordering;

use super::cell::count;
use super::habits::{Habits, Reading};
use super::likeness::Votes;
use super::order::Order;
use super::scope::{Position, RuleSaid, Scope, label, texts};
use super::shape::{Cells, Doubt, Extent, Form, Pair, Shape, Sides};
use super::{keys, text};
use crate::format::{self, Given};
use crate::grid::{Budget, Cell};
use crate::library::entry::{Details, STRING_BYTES, comments_of};
use crate::library::json::Json;
use crate::library::remark::Remark;
use crate::library::{Axes, Entry, LibraryError};
use crate::pattern::{CellSet, CellSetBuilder, Info};

pub(super) struct Draft<'a> {
    /// The key of the cells.
    pub(super) key: Option<&'a str>,
    shape: Shape<'a>,
    /// Other members of the entry that look like cells.
    pub(super) rivals: Vec<(&'a str, Shape<'a>)>,
    path: String,
    pub(super) details: Details,
    rule: RuleSaid,
    position: Option<Position>,
    /// The population and size that the entry states.
    population: Option<u64>,
    sides: Sides,
    /// The size that its cells must fit in, which may be stated further out.
    board: Sides,
    /// As `board`, if its two numbers have no names.
    bare_size: Option<[u64; 2]>,
    stated_order: Option<Axes>,
}

/// Why a draft gave no entry.
pub(super) enum Failure {
    /// The entry is at fault, and the others can still be read.
    Skip(Remark),
    /// The budget ran out or was cancelled.
    Stop(LibraryError),
}

impl<'a> Draft<'a> {
    pub(super) fn new(scope: &Scope<'_, 'a>, key: Option<&'a str>, shape: Shape<'a>) -> Self {
        const MOST_ALIASES: usize = 1000;
        let description = scope.field(keys::DESCRIPTION, texts).into_iter().flatten();
        let comments = description.flat_map(|text| text.trim().lines());
        let aliases = (scope.field(keys::ALIASES, texts).into_iter().flatten())
            .take(MOST_ALIASES)
            .chain(scope.key().filter(|key| keys::cell_rank(key).is_none()))
            .chain(scope.field(keys::IDENTIFIER, Json::as_text));
        // Most shapes have no order to decide, and are spared the search for what shows it.
        let may_be_bare = matches!(shape.form(), Some(Form::Bare(_) | Form::Ambiguous { .. }));
        let position = scope.position();
        let of_pairs = (may_be_bare || position.is_some_and(|it| it.is_bare)).then_some(scope);
        Self {
            key,
            shape,
            rivals: Vec::new(),
            path: scope.path(),
            details: Details {
                info: Info {
                    name: scope.name(),
                    author: scope.field(keys::AUTHOR, label),
                    comments: comments_of(comments),
                },
                category: scope.category(),
                aliases: aliases.map(str::to_owned).collect(),
                generation: scope.field(keys::GENERATION, count),
            },
            rule: scope.rule(),
            position,
            population: scope.field(keys::POPULATION, count),
            sides: of_pairs.map(Scope::frame).unwrap_or_default(),
            board: of_pairs.map(Scope::board).unwrap_or_default(),
            bare_size: of_pairs.and_then(Scope::bare_size),
            stated_order: of_pairs.and_then(Scope::stated_order),
        }
    }

    /// Gives back the spare room of its lists, which [`memory_use`](Self::memory_use) leaves out.
    pub(super) fn shrink_to_fit(&mut self) {
        self.rivals.shrink_to_fit();
        self.details.aliases.shrink_to_fit();
        self.details.info.comments.shrink_to_fit();
    }

    /// Roughly the bytes that it takes, apart from what is only a copy of the file's text.
    pub(super) fn memory_use(&self) -> usize {
        let details = &self.details;
        let labels = [&details.info.name, &details.category];
        let labels = labels.into_iter().flatten().chain([&self.path]);
        let labels: usize = labels.map(|label| label.len() + STRING_BYTES).sum();
        let strings = STRING_BYTES * (details.info.comments.len() + details.aliases.len());
        let rivals = self.rivals.iter();
        let rivals: usize = rivals
            .map(|rival| size_of_val(rival) + rival.1.memory_use())
            .sum();
        size_of::<Self>() + labels + strings + self.shape.memory_use() + rivals
    }

    /// The ways of reading that this entry shows to be the only ones possible.
    pub(super) fn habits(&self) -> Habits {
        let by_size = match self.shape.form() {
            Some(Form::Bare(extent)) => self.order_by_size(extent),
            _ => None,
        };
        let order = by_size.or(self.stated_order);
        let mut habits = Habits {
            column_first: order == Some(Axes::Xy),
            row_first: order == Some(Axes::Yx),
            ..Habits::default()
        };
        let Shape::Cells(cells) = &self.shape else {
            return habits;
        };
        match cells.form {
            _ if cells.doubt.is_some() => {}
            Form::Named(_) | Form::Bare(_) => habits.pairs = true,
            Form::Drawn { .. } => habits.matrix = true,
            Form::Ambiguous { .. } => {}
        }
        habits
    }

    fn order_by_size(&self, pairs: Extent) -> Option<Axes> {
        let better_order = |[width, height]: [Option<u64>; 2]| match fit(pairs, [width, height])
            .cmp(&fit(pairs, [height, width]))
        {
            Ordering::Greater => Some(Axes::Xy),
            Ordering::Less => Some(Axes::Yx),
            Ordering::Equal => None,
        };
        // A bare size in the order of the pairs shows nothing, since it may be rows and columns too.
        let by_bare_size = || better_order(self.bare_size?.map(Some)).filter(|&it| it == Axes::Yx);
        better_order([self.board.width, self.board.height]).or_else(by_bare_size)
    }

    /// What it shows of the order of pairs by being a known pattern. `file_stem` is its name if it
    /// has none.
    pub(super) fn votes(&self, file_stem: Option<&str>) -> Votes {
        let Some(Form::Bare(pairs)) = self.shape.form() else {
            return Votes::default();
        };
        let name = self.details.info.name.as_deref().or(file_stem);
        let aliases = self.details.aliases.iter().map(String::as_str);
        Votes::of(name.into_iter().chain(aliases), pairs)
    }

    /// The entry, and whether the order of axes made a difference to it. Ambiguous cells are read
    /// by what the entry says of itself, or else as is `usual` in its file.
    pub(super) fn finish(
        self,
        usual: Option<Reading>,
        order: Order,
        budget: &Budget,
    ) -> Result<(Entry, bool), Failure> {
        let axes = order.axes;
        let (reading, guess) = match self.shape.form() {
            Some(Form::Ambiguous { counts }) => self.reading(counts, usual, axes),
            _ => (Reading::Matrix, None),
        };
        let (doubt, are_bare) = match &self.shape {
            Shape::Cells(cells) => (cells.doubt, are_bare(cells.form, reading)),
            _ => (None, false),
        };
        let skip = |cause| {
            let name = self.details.info.name.clone();
            Failure::Skip(Remark::about(name, self.path.clone(), cause))
        };
        let rule = match &self.rule {
            RuleSaid::Known(spelling) => Some(*spelling),
            RuleSaid::Refused(cause) => return Err(skip(cause.clone())),
            RuleSaid::Nothing | RuleSaid::Unclear(_) => None,
        };
        let position = self.position.map(|position| {
            ordered(
                position.pair,
                if position.is_bare { axes } else { Axes::Xy },
            )
        });
        let reader = Reader {
            reading,
            axes,
            budget,
        };
        let mut entry = match reader.read(self.shape, Given { rule, position }) {
            Ok(entry) if entry.pattern().map().is_empty() => {
                return Err(skip("there are no cells".into()));
            }
            Ok(entry) => entry,
            Err(LibraryError::NoPatterns { cause }) => return Err(skip(cause)),
            Err(error) if error.is_of_budget() => return Err(Failure::Stop(error)),
            Err(error) => return Err(skip(error.to_string())),
        };

        if let Some(warning) = guess.or(doubt.map(Doubt::warning)) {
            entry.warn(warning);
        }
        let chosen = self.key.unwrap_or_default();
        for (key, shape) in self.rivals {
            if let Shape::Broken(cause) = &shape
                && keys::promises_more(key, chosen)
            {
                entry.warn(format!(
                    "the cells of {chosen:?} are used, since {key:?} cannot be read: {cause}"
                ));
            } else if reader.differs(shape, entry.pattern().cells()) {
                entry.warn(format!(
                    "the cells of {chosen:?} are used, not those of {key:?}"
                ));
            }
        }
        if let RuleSaid::Unclear(text) = &self.rule {
            let start: String = text.chars().take(40).collect();
            let rule = entry.pattern().rule();
            entry.warn(format!("{start:?} is no known rule, so {rule} is used"));
        }
        if are_bare {
            order.warn_if_guessed(&mut entry, budget);
        }
        let has_bare_position = self.position.is_some_and(|position| position.is_bare);
        Ok((entry.described(self.details), are_bare || has_bare_position))
    }

    /// How to read rows of two bits, with a warning if that is only a guess.
    fn reading(
        &self,
        counts: [[u64; 2]; 2],
        usual: Option<Reading>,
        axes: Axes,
    ) -> (Reading, Option<&'static str>) {
        let [[dead_rows, second_only], [first_only, live_rows]] = counts;
        let rows = dead_rows + second_only + first_only + live_rows;
        let pairs = distinct_pairs(counts);
        let stated = [self.population, self.sides.width, self.sides.height];
        let fits = |measures: [u64; 3]| {
            let agrees =
                |(stated, actual): (Option<u64>, u64)| stated.is_none_or(|stated| stated == actual);
            stated.into_iter().zip(measures).all(agrees)
        };
        let fits_pairs = match axes {
            Axes::Xy => fits([pairs.count, pairs.span(0), pairs.span(1)]),
            Axes::Yx => fits([pairs.count, pairs.span(1), pairs.span(0)]),
        };
        let fits_matrix = fits([second_only + first_only + 2 * live_rows, 2, rows]);
        let by_measures = match (fits_pairs, fits_matrix) {
            (true, false) => Some(Reading::Pairs),
            (false, true) => Some(Reading::Matrix),
            _ => None,
        };
        let by_key = match self.key {
            Some(key) if keys::DRAWING.has(key) => Some(Reading::Matrix),
            Some(key) if keys::COORDINATES.has(key) => Some(Reading::Pairs),
            _ => None,
        };
        match by_measures.or(usual).or(by_key) {
            Some(reading) => (reading, None),
            // Nobody lists a cell twice.
            None if pairs.count < rows => (Reading::Matrix, Some(READ_AS_MATRIX)),
            None => (Reading::Pairs, Some(READ_AS_PAIRS)),
        }
    }
}

const READ_AS_MATRIX: &str =
    "the cells are ambiguous, since they could be pairs or rows; they are read as rows of 0 and 1";
const READ_AS_PAIRS: &str =
    "the cells are ambiguous, since they could be pairs or rows; they are read as pairs";

/// The different pairs among rows of two bits.
fn distinct_pairs(counts: [[u64; 2]; 2]) -> Extent {
    let occurs = |&(first, second): &Pair| counts[first as usize][second as usize] > 0;
    [(0, 0), (0, 1), (1, 0), (1, 1)]
        .into_iter()
        .filter(occurs)
        .collect()
}

/// How well pairs fit a stated size, from worst to best.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    TooLarge,
    /// They would fit if they were moved.
    Moved,
    /// They lie on a board of that size, whose cells count from 0 or from 1.
    OnBoard,
}

/// `sides` are for the first and the second numbers.
fn fit(extent: Extent, sides: [Option<u64>; 2]) -> Fit {
    let spans = |axis: usize| sides[axis].is_none_or(|side| extent.span(axis) <= side);
    // A board may count from 1, unless a cell has a 0.
    let start = i64::from(!extent.least.contains(&0));
    let lies_within = |axis: usize| {
        let place = extent.greatest[axis].abs_diff(start);
        extent.least[axis] >= 0 && sides[axis].is_none_or(|side| place < side)
    };
    if !(spans(0) && spans(1)) {
        Fit::TooLarge
    } else if lies_within(0) && lies_within(1) {
        Fit::OnBoard
    } else {
        Fit::Moved
    }
}

fn are_bare(form: Form, reading: Reading) -> bool {
    match form {
        Form::Bare(_) => true,
        Form::Ambiguous { .. } => reading == Reading::Pairs,
        Form::Named(_) | Form::Drawn { .. } => false,
    }
}

fn ordered((first, second): Pair, axes: Axes) -> Cell {
    match axes {
        Axes::Xy => Cell::new(first, second),
        Axes::Yx => Cell::new(second, first),
    }
}

/// Reads shapes, once all that was open about them is decided.
struct Reader<'b> {
    reading: Reading,
    axes: Axes,
    budget: &'b Budget,
}

impl Reader<'_> {
    /// A broken shape gives its cause as `NoPatterns`.
    fn read(&self, shape: Shape, mut given: Given) -> Result<Entry, LibraryError> {
        match shape {
            Shape::Cells(cells) => self.read_cells(cells, given),
            Shape::File(text) if text::is_rle(&text) => {
                // The header is nearer to the cells than a rule that may be meant for the whole file.
                if text::has_rule(&text) {
                    given.rule = None;
                }
                Entry::from_rle(&text, given, self.budget)
            }
            Shape::File(text) => {
                let parsed = format::read_unpacked(text.as_bytes(), self.budget)?;
                Ok(Entry::from_parsed(parsed).given(given)?)
            }
            Shape::Broken(cause) => Err(LibraryError::NoPatterns { cause }),
        }
    }

    fn read_cells(&self, cells: Cells, given: Given) -> Result<Entry, LibraryError> {
        let mut builder = CellSetBuilder::within(self.budget);
        let frame = match cells.form {
            form if are_bare(form, self.reading) => {
                (cells.stream)(&mut |pair| builder.add_bits(ordered(pair, self.axes), 1))?;
                None
            }
            Form::Ambiguous { .. } => {
                let mut y = 0;
                (cells.stream)(&mut |(left, right)| {
                    y += 1;
                    builder.add_bits(Cell::new(0, y - 1), (right << 1 | left) as u64)
                })?;
                Some((2, y as u64))
            }
            form => {
                (cells.stream)(&mut |pair| builder.add_bits(pair.into(), 1))?;
                match form {
                    Form::Drawn { width, height } => Some((width, height)),
                    _ => None,
                }
            }
        };
        Ok(Entry::from_cells(builder.finish()?, frame, given)?)
    }

    /// Whether a shape can be read, and gives other cells than these wherever they lie.
    fn differs(&self, shape: Shape, cells: &CellSet) -> bool {
        let Ok(_held) = self.budget.reserve(CellSet::memory_use([cells])) else {
            return false;
        };
        let at_origin = |cells: &CellSet| cells.moved_to((0, 0));
        match self.read(shape, Given::default()) {
            Ok(rival) => at_origin(rival.pattern().cells()) != at_origin(cells),
            Err(_) => false,
        }
    }
}
