//! Cells that have been recognised, but not yet read.
//!
//! A list of cells can be far larger than the set that it makes. So a shape holds only a summary,
//! which is enough to decide how to read it, and a [`Stream`] that goes through its text again.

use std::borrow::Cow;

use crate::grid::StepError;

pub(super) type Pair = (i64, i64);

/// Cells as some value holds them.
pub(super) enum Shape<'a> {
    Cells(Cells<'a>),
    /// The text of a pattern file, such as RLE.
    File(Cow<'a, str>),
    /// Meant as cells, but unreadable for this reason.
    Broken(String),
}

pub(super) struct Cells<'a> {
    pub(super) form: Form,
    pub(super) doubt: Option<Doubt>,
    pub(super) stream: Stream<'a>,
}

/// What the pairs of a stream mean.
#[derive(Clone, Copy)]
pub(super) enum Form {
    /// The x and y of live cells, which the file names as such.
    Named(Extent),
    /// Live cells as bare pairs, in which either axis may come first.
    Bare(Extent),
    /// The x and y of the live cells in a picture of this size.
    Drawn { width: u64, height: u64 },
    /// Rows of two values, all 0 or 1, which could be bare pairs or a picture. `counts[a][b]` is
    /// the number of rows `[a, b]`.
    Ambiguous { counts: [[u64; 2]; 2] },
}

/// Another way in which the cells could have been meant.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Doubt {
    /// Coordinates in one long list could also be the numbers of cells.
    Flat,
    /// Rows `[x, y, state]` could also be a narrow picture of ages.
    Triples,
    /// The spaces in a picture of one line could also end its rows.
    Spaces,
}

impl Doubt {
    pub(super) fn warning(self) -> &'static str {
        match self {
            Self::Flat => "the flat list of numbers is ambiguous; it is read as x, y, x, y, …",
            Self::Triples => {
                "the rows of three numbers are ambiguous; they are read as [x, y, state]"
            }
            Self::Spaces => {
                "the spaces are ambiguous, since they could end rows; it is read as one row"
            }
        }
    }
}

/// The width and height that an object states.
#[derive(Clone, Copy, Default)]
pub(super) struct Sides {
    pub(super) width: Option<u64>,
    pub(super) height: Option<u64>,
}

/// How many pairs there are, and the range and sum of their first and of their second numbers.
#[derive(Clone, Copy, Default)]
pub(super) struct Extent {
    pub(super) count: u64,
    pub(super) least: [i64; 2],
    pub(super) greatest: [i64; 2],
    /// They wrap around.
    pub(super) sums: [i64; 2],
}

impl Extent {
    pub(super) fn add(&mut self, pair: Pair) {
        let pair = <[i64; 2]>::from(pair);
        if self.count == 0 {
            (self.least, self.greatest) = (pair, pair);
        }
        self.count += 1;
        self.least = [0, 1].map(|axis| self.least[axis].min(pair[axis]));
        self.greatest = [0, 1].map(|axis| self.greatest[axis].max(pair[axis]));
        self.sums = [0, 1].map(|axis| self.sums[axis].wrapping_add(pair[axis]));
    }

    /// How many whole numbers the range of the first or second numbers covers.
    pub(super) fn span(&self, axis: usize) -> u64 {
        self.greatest[axis]
            .abs_diff(self.least[axis])
            .saturating_add(1)
    }
}

impl FromIterator<Pair> for Extent {
    fn from_iter<I: IntoIterator<Item = Pair>>(pairs: I) -> Self {
        let mut extent = Self::default();
        pairs.into_iter().for_each(|pair| extent.add(pair));
        extent
    }
}

/// Takes the pairs of a stream one by one, and may stop it.
pub(super) type Sink<'s> = &'s mut dyn FnMut(Pair) -> Result<(), StepError>;

/// Gives some pairs to a sink, once.
pub(super) type Stream<'a> = Box<dyn FnOnce(Sink) -> Result<(), StepError> + 'a>;

impl<'a> Shape<'a> {
    pub(super) fn new(form: Form, mut pairs: impl Iterator<Item = Pair> + 'a) -> Self {
        Self::Cells(Cells {
            form,
            doubt: None,
            stream: Box::new(move |sink| pairs.try_for_each(sink)),
        })
    }

    /// A picture of this size, from its rows of live and dead cells.
    pub(super) fn drawn<Row: Iterator<Item = bool> + 'a>(
        (width, height): (u64, u64),
        rows: impl Iterator<Item = Row> + 'a,
    ) -> Self {
        let live_cells = |(y, row): (i64, Row)| {
            let cells = (0..).zip(row);
            cells.filter_map(move |(x, alive)| alive.then_some((x, y)))
        };
        Self::new(
            Form::Drawn { width, height },
            (0..).zip(rows).flat_map(live_cells),
        )
    }

    pub(super) fn with_doubt(mut self, doubt: Doubt) -> Self {
        if let Self::Cells(cells) = &mut self {
            cells.doubt = Some(doubt);
        }
        self
    }

    pub(super) fn form(&self) -> Option<Form> {
        match self {
            Self::Cells(cells) => Some(cells.form),
            _ => None,
        }
    }

    /// The bytes that it owns, apart from what is only a copy of the file's text.
    pub(super) fn memory_use(&self) -> usize {
        match self {
            Self::Cells(cells) => size_of_val(&*cells.stream),
            Self::File(_) => 0,
            Self::Broken(cause) => cause.len(),
        }
    }

    pub(super) fn is_broken(&self) -> bool {
        matches!(self, Self::Broken(_))
    }

    /// A picture in one line, cut into rows if it has as many cells as the sides say. Any other
    /// shape comes back as the error.
    pub(super) fn folded_by(self, sides: Sides) -> Result<Self, Self> {
        let Some(Form::Drawn {
            width: length,
            height: 1,
        }) = self.form()
        else {
            return Err(self);
        };
        let Some(width @ 1..) = sides.width else {
            return Err(self);
        };
        let height = sides.height.unwrap_or(length / width);
        match self {
            Self::Cells(Cells { stream, .. }) if width.checked_mul(height) == Some(length) => {
                let fold = move |(at, _): Pair| (at % width as i64, at / width as i64);
                Ok(Self::Cells(Cells {
                    form: Form::Drawn { width, height },
                    doubt: None,
                    stream: Box::new(move |sink| stream(&mut |pair| sink(fold(pair)))),
                }))
            }
            _ => Err(self),
        }
    }
}
