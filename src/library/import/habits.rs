//! What entries show of how their program writes cells, which settles the entries that do not.

use crate::library::Axes;

/// The two readings of a value such as `[[1, 1], [0, 1]]`.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Reading {
    Pairs,
    Matrix,
}

/// Each flag says that some entry can be read only in this way.
#[derive(Clone, Copy, Default)]
pub(super) struct Habits {
    pub(super) pairs: bool,
    pub(super) matrix: bool,
    pub(super) column_first: bool,
    pub(super) row_first: bool,
}

impl Habits {
    pub(super) fn add(&mut self, other: Self) {
        self.pairs |= other.pairs;
        self.matrix |= other.matrix;
        self.column_first |= other.column_first;
        self.row_first |= other.row_first;
    }

    /// The reading that the entries agree on.
    pub(super) fn reading(&self) -> Option<Reading> {
        match (self.pairs, self.matrix) {
            (true, false) => Some(Reading::Pairs),
            (false, true) => Some(Reading::Matrix),
            _ => None,
        }
    }

    /// The order of axes that the entries agree on.
    pub(super) fn axes(&self) -> Option<Axes> {
        match (self.column_first, self.row_first) {
            (true, false) => Some(Axes::Xy),
            (false, true) => Some(Axes::Yx),
            _ => None,
        }
    }
}
