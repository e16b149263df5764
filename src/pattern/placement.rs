//! Where, which way round and when something is.

use super::orientation::Orientation;
use crate::grid::Cell;

/// An orientation about the cell (0, 0), then a shift, and a delay.
///
/// Placements compose with [`then`](Self::then) and are undone by [`inverse`](Self::inverse). They
/// have no limits of their own: their numbers wrap around, far beyond the edge of the plane.
///
/// ```
/// use sparselife::{Cell, Orientation, Placement};
///
/// let placement = Placement::oriented(Orientation::Clockwise).then(Placement::shifted((10, 0)));
/// assert_eq!(placement.apply((1, 0)), Cell::new(10, 1));
/// assert_eq!(placement.inverse().apply((10, 1)), Cell::new(1, 0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Placement {
    orientation: Orientation,
    shift: Cell,
    delay: i64,
}

impl Placement {
    /// The placement that changes nothing.
    pub const IDENTITY: Self = Self::new(Orientation::Identity, Cell::new(0, 0), 0);

    /// The orientation comes first, and then the shift.
    pub const fn new(orientation: Orientation, shift: Cell, delay: i64) -> Self {
        Self {
            orientation,
            shift,
            delay,
        }
    }

    /// Only a rotation or a reflection.
    pub fn oriented(orientation: Orientation) -> Self {
        Self::new(orientation, Cell::default(), 0)
    }

    /// Only a move right and down.
    pub fn shifted(shift: impl Into<Cell>) -> Self {
        Self::new(Orientation::Identity, shift.into(), 0)
    }

    /// Only that everything happens so many generations later.
    pub fn delayed(delay: i64) -> Self {
        Self::new(Orientation::Identity, Cell::default(), delay)
    }

    /// Its rotation or reflection.
    pub fn orientation(self) -> Orientation {
        self.orientation
    }

    /// Where it takes the cell (0, 0).
    pub fn shift(self) -> Cell {
        self.shift
    }

    /// The generations by which it puts everything off.
    pub fn delay(self) -> i64 {
        self.delay
    }

    /// Where the cell goes.
    pub fn apply(self, cell: impl Into<Cell>) -> Cell {
        let Cell { x, y } = self.orientation.apply(cell);
        Cell::new(x.wrapping_add(self.shift.x), y.wrapping_add(self.shift.y))
    }

    /// This placement, and then the other.
    #[must_use]
    pub fn then(self, next: Self) -> Self {
        let orientation = self.orientation.then(next.orientation);
        Self::new(
            orientation,
            next.apply(self.shift),
            self.delay.wrapping_add(next.delay),
        )
    }

    /// The placement that undoes this one.
    #[must_use]
    pub fn inverse(self) -> Self {
        let back = self.orientation.inverse();
        let shift = Orientation::HalfTurn.apply(back.apply(self.shift));
        Self::new(back, shift, self.delay.wrapping_neg())
    }
}
