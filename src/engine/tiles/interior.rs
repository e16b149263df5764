//! The part of a bounded grid that lies at some distance from its edges.

use super::geometry::{ALL_OF_SIDE, SIDE};
use crate::engine::kernel::Square;
use crate::grid::{Cell, Topology};

/// A rectangle that may be empty, or infinite along an axis. Both ends are inclusive.
#[derive(Clone, Copy)]
pub(super) struct Interior {
    columns: (i64, i64),
    rows: (i64, i64),
}

impl Interior {
    /// The cells that are at least `margin` from every edge; a negative margin reaches outside.
    pub(super) fn new(topology: Topology, margin: i64) -> Self {
        let area = topology.area();
        let span = |size: Option<u64>, first: i64, last: i64| {
            size.map_or((i64::MIN, i64::MAX), |_| (first + margin, last - margin))
        };
        Self {
            columns: span(topology.width(), area.left(), area.right()),
            rows: span(topology.height(), area.top(), area.bottom()),
        }
    }

    pub(super) fn holds(self, Cell { x, y }: Cell) -> bool {
        (self.columns.0..=self.columns.1).contains(&x) && (self.rows.0..=self.rows.1).contains(&y)
    }

    pub(super) fn holds_tile(self, corner: Cell) -> bool {
        self.holds(corner) && self.holds(corner.offset(SIDE as i64 - 1, SIDE as i64 - 1))
    }

    /// Which of the 32 columns and rows from `corner` it holds, as bits.
    pub(super) fn lines(self, corner: Cell) -> (u32, u32) {
        let bits = |(first, last): (i64, i64), start: i64| {
            let before = |at: i64| (1_u64 << at.saturating_sub(start).clamp(0, 32)) - 1;
            (before(last.saturating_add(1)) & !before(first)) as u32
        };
        (bits(self.columns, corner.x), bits(self.rows, corner.y))
    }

    /// Its part of the tile at `corner`.
    #[inline(always)]
    pub(super) fn tile_mask(self, corner: Cell) -> Square {
        let (columns, rows) = self.lines(corner);
        Square::rectangle(columns & ALL_OF_SIDE, rows & ALL_OF_SIDE)
    }
}
