//! Where the field's pairs of rows lie.

use crate::engine::tiles::geometry::{GENERATIONS_PER_PASS, Phase, SIDE};
use crate::grid::{Cell, Rect};

pub(super) const COLUMNS: u32 = SIDE as u32;
pub(super) const PAIRS_IN_BLOCK: u32 = 64;
const PAIRS_IN_STRIP: u32 = 32 * PAIRS_IN_BLOCK;
pub(super) const BLOCKS: usize = 256 * 32;

/// The pairs that a window computes.
pub(super) const PAIRS_IN_WINDOW: u32 = COLUMNS / 2;

/// It reads so many more.
pub(super) const SHARED_PAIRS: i32 = GENERATIONS_PER_PASS as i32;

/// The cell (0, 0), counted from the field's corner. A small soup that starts there lies in the
/// middle of a block.
const ORIGIN: Cell = Cell::new(128 * SIDE as i64 + 5, 16 * 128 + 56);

/// The blocks in which patterns run as on the unbounded plane, as `Block::position` counts them.
pub(super) fn safe_blocks() -> Rect {
    Rect::from_corners((128 - 72, 2), (128 + 72, 30))
}

/// A pair of rows of one strip. The pairs are numbered down each strip in turn.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Place(pub(super) u32);

/// 64 pairs of a strip, numbered likewise.
#[derive(Clone, Copy, Default)]
pub(super) struct Block(u32);

/// A cell's column and row, counted from the field's corner.
#[derive(Clone, Copy)]
pub(super) struct Spot {
    pub(super) x: u32,
    pub(super) y: u32,
}

impl Place {
    #[inline(always)]
    pub(super) fn new(strip: u32, pair: u32) -> Self {
        Self(strip * PAIRS_IN_STRIP + pair)
    }

    #[inline(always)]
    pub(super) fn strip(self) -> u32 {
        self.0 / PAIRS_IN_STRIP
    }

    #[inline(always)]
    pub(super) fn pair(self) -> u32 {
        self.0 % PAIRS_IN_STRIP
    }

    #[inline(always)]
    pub(super) fn block(self) -> Block {
        Block(self.0 / PAIRS_IN_BLOCK)
    }

    /// Its bit in the words of its block.
    #[inline(always)]
    pub(super) fn bit(self) -> u32 {
        self.0 % PAIRS_IN_BLOCK
    }

    #[inline(always)]
    pub(super) fn moved(self, strips: i32, pairs: i32) -> Self {
        Self((self.0).wrapping_add_signed(strips * PAIRS_IN_STRIP as i32 + pairs))
    }

    /// The first pair of the other phase that this one is computed from, which is also the first
    /// that reads it.
    #[inline(always)]
    pub(super) fn first_shared(self, phase: Phase) -> Self {
        match phase {
            Phase::Odd => self,
            Phase::Even => self.moved(0, -SHARED_PAIRS),
        }
    }

    /// Its first cell in the even phase.
    #[inline(always)]
    pub(super) fn spot(self) -> Spot {
        Spot {
            x: self.strip() * COLUMNS,
            y: 2 * self.pair(),
        }
    }
}

/// The way to the strip with which one of this phase shares six columns.
#[inline(always)]
pub(super) fn sideways(phase: Phase) -> i32 {
    if phase == Phase::Odd { 1 } else { -1 }
}

impl Block {
    #[inline(always)]
    pub(super) fn index(self) -> usize {
        self.0 as usize % BLOCKS
    }

    #[inline(always)]
    pub(super) fn moved(self, strips: i32, blocks: i32) -> Self {
        let step = strips * (PAIRS_IN_STRIP / PAIRS_IN_BLOCK) as i32 + blocks;
        Self(self.0.wrapping_add_signed(step))
    }

    #[inline(always)]
    pub(super) fn place(self, bit: u32) -> Place {
        Place(self.0 * PAIRS_IN_BLOCK + bit)
    }

    /// Its strip, and its number within that.
    pub(super) fn position(self) -> Cell {
        let first = self.place(0);
        Cell::new(first.strip().into(), (first.pair() / PAIRS_IN_BLOCK).into())
    }

    /// Its cells in the even phase.
    pub(super) fn area(self) -> Rect {
        let corner = self.place(0).spot().cell();
        let far = corner.offset(SIDE as i64 - 1, 2 * i64::from(PAIRS_IN_BLOCK) - 1);
        Rect::from_corners(corner, far)
    }
}

impl Spot {
    /// `None` outside the safe blocks.
    #[inline]
    pub(super) fn of(cell: Cell) -> Option<Self> {
        let (safe, rows) = (safe_blocks(), 2 * i64::from(PAIRS_IN_BLOCK));
        let columns = safe.left() * SIDE as i64..(safe.right() + 1) * SIDE as i64;
        let is_safe = columns.contains(&(cell.x + ORIGIN.x))
            && (safe.top() * rows..(safe.bottom() + 1) * rows).contains(&(cell.y + ORIGIN.y));
        is_safe.then(|| Self::near(cell))
    }

    /// For a cell that is known to lie in the field.
    #[inline(always)]
    pub(super) fn near(cell: Cell) -> Self {
        Self {
            x: (cell.x + ORIGIN.x) as u32,
            y: (cell.y + ORIGIN.y) as u32,
        }
    }

    #[inline(always)]
    pub(super) fn cell(self) -> Cell {
        Cell::new(i64::from(self.x) - ORIGIN.x, i64::from(self.y) - ORIGIN.y)
    }

    #[inline(always)]
    pub(super) fn place(self) -> Place {
        Place::new(self.x / COLUMNS, self.y / 2)
    }

    /// Its column in its strip.
    #[inline(always)]
    pub(super) fn column(self) -> u32 {
        self.x % COLUMNS
    }
}
