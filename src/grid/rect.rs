//! Cells and rectangles of the plane.

/// The largest distance of a live cell from the origin along either axis.
pub const COORDINATE_LIMIT: i64 = 1 << 62;

/// A position on the plane.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Cell {
    /// The column; it grows rightward.
    pub x: i64,
    /// The row; it grows downward.
    pub y: i64,
}

impl Cell {
    /// The cell in column `x` and row `y`.
    pub const fn new(x: i64, y: i64) -> Self {
        Self { x, y }
    }

    /// The cell `dx` to the right and `dy` below. The caller keeps the sum within `i64`.
    pub(crate) const fn offset(self, dx: i64, dy: i64) -> Self {
        Self::new(self.x + dx, self.y + dy)
    }
}

impl From<(i64, i64)> for Cell {
    fn from((x, y): (i64, i64)) -> Self {
        Self { x, y }
    }
}

/// A rectangle of at least one cell, wholly within the coordinate limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rect {
    left: i64,
    top: i64,
    right: i64,
    bottom: i64,
}

impl Rect {
    /// Every cell within the coordinate limit.
    pub const PLANE: Self = Self {
        left: -COORDINATE_LIMIT,
        top: -COORDINATE_LIMIT,
        right: COORDINATE_LIMIT,
        bottom: COORDINATE_LIMIT,
    };

    /// The rectangle whose top-left cell is (`x`, `y`); `None` if it is empty or passes the
    /// coordinate limit.
    pub fn new(x: i64, y: i64, width: u64, height: u64) -> Option<Self> {
        let (left, top) = (i128::from(x), i128::from(y));
        Self::from_sides(
            left,
            top,
            left + i128::from(width) - 1,
            top + i128::from(height) - 1,
        )
    }

    /// The rectangle with two opposite corners, each moved within the coordinate limit.
    pub fn from_corners(a: impl Into<Cell>, b: impl Into<Cell>) -> Self {
        let (a, b) = (a.into(), b.into());
        let limited = |value: i64| value.clamp(-COORDINATE_LIMIT, COORDINATE_LIMIT);
        Self {
            left: limited(a.x.min(b.x)),
            top: limited(a.y.min(b.y)),
            right: limited(a.x.max(b.x)),
            bottom: limited(a.y.max(b.y)),
        }
    }

    /// From inclusive sides; `None` if it is empty or passes the coordinate limit.
    pub(crate) fn from_sides(left: i128, top: i128, right: i128, bottom: i128) -> Option<Self> {
        let limit = i128::from(COORDINATE_LIMIT);
        let fits = |low: i128, high: i128| -limit <= low && low <= high && high <= limit;
        (fits(left, right) && fits(top, bottom)).then_some(Self {
            left: left as i64,
            top: top as i64,
            right: right as i64,
            bottom: bottom as i64,
        })
    }

    /// The smallest rectangle around the cells, if there are any.
    pub(crate) fn around(cells: impl IntoIterator<Item = Cell>) -> Option<Self> {
        cells
            .into_iter()
            .map(|cell| Self::from_corners(cell, cell))
            .reduce(Self::union)
    }

    /// The first column.
    pub const fn left(self) -> i64 {
        self.left
    }

    /// The first row.
    pub const fn top(self) -> i64 {
        self.top
    }

    /// The last column, which is part of the rectangle.
    pub const fn right(self) -> i64 {
        self.right
    }

    /// The last row, which is part of the rectangle.
    pub const fn bottom(self) -> i64 {
        self.bottom
    }

    /// The number of columns.
    pub const fn width(self) -> u64 {
        self.right.abs_diff(self.left) + 1
    }

    /// The number of rows.
    pub const fn height(self) -> u64 {
        self.bottom.abs_diff(self.top) + 1
    }

    /// The number of cells.
    pub const fn area(self) -> u128 {
        self.width() as u128 * self.height() as u128
    }

    /// The first cell of the first row.
    pub const fn top_left(self) -> Cell {
        Cell::new(self.left, self.top)
    }

    /// The middle cell; of two, the one to the right or below.
    pub const fn centre(self) -> Cell {
        self.top_left()
            .offset((self.width() / 2) as i64, (self.height() / 2) as i64)
    }

    /// Whether the cell lies in the rectangle.
    pub fn contains(self, cell: impl Into<Cell>) -> bool {
        let Cell { x, y } = cell.into();
        (self.left..=self.right).contains(&x) && (self.top..=self.bottom).contains(&y)
    }

    /// Whether all of `other` lies in the rectangle.
    pub fn encloses(self, other: Self) -> bool {
        self.union(other) == self
    }

    /// The smallest rectangle around both.
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    /// The cells that both have, if any.
    pub fn intersection(self, other: Self) -> Option<Self> {
        Self::from_sides(
            self.left.max(other.left).into(),
            self.top.max(other.top).into(),
            self.right.min(other.right).into(),
            self.bottom.min(other.bottom).into(),
        )
    }

    /// The columns or the rows from one rectangle to the other, whichever are more.
    pub(crate) fn gap(self, other: Self) -> u64 {
        let beyond = |low: i64, high: i64| if low > high { low.abs_diff(high) } else { 0 };
        let columns = beyond(self.left(), other.right()).max(beyond(other.left(), self.right()));
        let rows = beyond(self.top(), other.bottom()).max(beyond(other.top(), self.bottom()));
        columns.max(rows)
    }

    /// The rectangle with a margin on every side, as far as the coordinate limit allows.
    #[must_use]
    pub fn grown(self, margin: u64) -> Self {
        let before = |side: i64| side.saturating_sub_unsigned(margin);
        let after = |side: i64| side.saturating_add_unsigned(margin);
        Self::from_corners(
            (before(self.left), before(self.top)),
            (after(self.right), after(self.bottom)),
        )
    }

    /// The rectangle moved right by `dx` and down by `dy`; `None` past the coordinate limit.
    pub fn translated(self, dx: i64, dy: i64) -> Option<Self> {
        let (x, y) = (self.left.checked_add(dx)?, self.top.checked_add(dy)?);
        Self::new(x, y, self.width(), self.height())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_whole_plane_has_an_exact_size_and_centre() {
        assert_eq!(Rect::PLANE.width(), (1 << 63) + 1);
        assert_eq!(Rect::PLANE.centre(), Cell::new(0, 0));
        assert_eq!(Rect::PLANE.grown(u64::MAX), Rect::PLANE);
        assert_eq!(Rect::PLANE.translated(1, 0), None);
    }

    #[test]
    fn empty_and_distant_rectangles_do_not_exist() {
        assert_eq!(Rect::new(0, 0, 0, 5), None);
        assert_eq!(Rect::new(COORDINATE_LIMIT, 0, 2, 1), None);
        let a = Rect::from_corners((0, 0), (3, 3));
        let b = Rect::from_corners((4, 0), (5, 3));
        assert_eq!(a.intersection(b), None);
        assert_eq!(a.grown(1).intersection(b), Rect::new(4, 0, 1, 4));
    }
}
