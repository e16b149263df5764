//! A rectangle in or near a tile.

/// In cells from the tile's corner. The right and bottom sides are just outside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::engine) struct Area {
    pub(super) left: i32,
    pub(super) top: i32,
    pub(super) right: i32,
    pub(super) bottom: i32,
}

impl Area {
    /// Every empty area is this one. It is far inside out, so that it adds nothing to a union.
    pub(super) const NONE: Self = Self::new(1 << 20, 1 << 20, -(1 << 20), -(1 << 20));

    #[inline(always)]
    pub(super) const fn new(left: i32, top: i32, right: i32, bottom: i32) -> Self {
        Self {
            left,
            top,
            right,
            bottom,
        }
    }

    /// Around the columns and the rows whose bits are set.
    #[inline(always)]
    pub(super) fn of_bits(columns: u32, rows: u32) -> Self {
        let span = |bits: u32| {
            (
                bits.trailing_zeros() as i32,
                32 - bits.leading_zeros() as i32,
            )
        };
        let ((left, right), (top, bottom)) = (span(columns), span(rows));
        Self::new(left, top, right, bottom).or_none()
    }

    #[inline(always)]
    fn or_none(self) -> Self {
        if self.is_empty() { Self::NONE } else { self }
    }

    #[inline(always)]
    pub(super) fn is_empty(self) -> bool {
        self.left >= self.right || self.top >= self.bottom
    }

    #[inline(always)]
    pub(super) fn union(self, other: Self) -> Self {
        Self::new(
            self.left.min(other.left),
            self.top.min(other.top),
            self.right.max(other.right),
            self.bottom.max(other.bottom),
        )
    }

    #[inline(always)]
    pub(super) fn within(self, other: Self) -> Self {
        Self::new(
            self.left.max(other.left),
            self.top.max(other.top),
            self.right.min(other.right),
            self.bottom.min(other.bottom),
        )
        .or_none()
    }

    #[inline(always)]
    pub(super) fn grown(self, by: i32) -> Self {
        Self::new(
            self.left - by,
            self.top - by,
            self.right + by,
            self.bottom + by,
        )
        .or_none()
    }

    /// With its sides at multiples of a power of two.
    #[inline(always)]
    pub(super) fn widened_to(self, columns: i32) -> Self {
        Self::new(
            self.left & -columns,
            self.top,
            (self.right + columns - 1) & -columns,
            self.bottom,
        )
    }

    #[inline(always)]
    pub(super) fn width(self) -> usize {
        (self.right - self.left) as usize
    }

    /// The place of a cell among the area's, in reading order.
    #[inline(always)]
    pub(super) fn offset_of(self, x: i32, y: i32) -> usize {
        (y - self.top) as usize * self.width() + (x - self.left) as usize
    }

    #[inline(always)]
    pub(super) fn moved(self, x: i32, y: i32) -> Self {
        Self::new(self.left + x, self.top + y, self.right + x, self.bottom + y).or_none()
    }
}
