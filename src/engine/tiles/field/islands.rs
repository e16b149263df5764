//! The islands of a cycle, found 8×8 cells at a time.
//!
//! A *board* is such a square in one word, with a byte for each row. An island is grown from one cell
//! by shifts of the board, and most fit in one. A cell on the board's rim starts another board.

use super::place::{Place, Spot};
use super::planes::{Plane, Rows};
use super::state::Field;

use crate::grid::Cell;
use crate::pattern::columns_of;

const FIRST_COLUMN: u64 = 0x0101_0101_0101_0101;
const LAST_COLUMN: u64 = FIRST_COLUMN << 7;

/// A part of an island, in a board whose first row and column it touches.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Patch {
    /// From the corner of the island's first patch.
    offset: (i16, i16),
    cells: u64,
    live: u64,
}

impl Patch {
    /// Its cells, counted from the island's origin.
    pub(crate) fn cells(self) -> impl Iterator<Item = Cell> {
        self.place(self.cells)
    }

    /// Those that are alive now.
    pub(crate) fn live_cells(self) -> impl Iterator<Item = Cell> {
        self.place(self.live)
    }

    fn place(self, board: u64) -> impl Iterator<Item = Cell> {
        let corner = Cell::new(self.offset.0.into(), self.offset.1.into());
        columns_of(board).map(move |bit| corner.offset(bit as i64 % 8, bit as i64 / 8))
    }
}

impl Field {
    /// Visits the islands of the cells that live at some time in a cycle of so many beats, which the
    /// field has been seen to go through. Cells at most `REACH` apart are in one island. Each comes
    /// with its origin.
    pub(crate) fn islands<const REACH: u32>(
        &mut self,
        beats: u64,
        visit: impl FnMut(Cell, &[Patch]),
    ) {
        self.mark_envelope(beats);
        let (rows, cover) = (self.planes.rows_mut(), &self.cover);
        self.kernel.run_loops(
            #[inline(always)]
            || take_islands::<REACH>(rows, cover, visit),
        );
    }
}

#[inline(always)]
fn take_islands<const REACH: u32>(
    mut rows: Rows<&mut [u32]>,
    cover: &[Place],
    mut visit: impl FnMut(Cell, &[Patch]),
) {
    let (mut patches, mut seeds) = (Vec::new(), Vec::new());
    for &place in cover {
        loop {
            let square = rows.square(rows.indices(Plane::Envelope, place));
            if square.is_empty() {
                break;
            }
            let (row, Spot { x, y }) = (square.first_row(), place.spot());
            let first = Spot {
                x: x + square.row(row as usize).trailing_zeros(),
                y: y + row,
            };
            let origin = flood::<REACH>(first, &mut rows, &mut patches, &mut seeds);
            visit(origin.cell(), &patches);
        }
    }
}

/// Takes the island of a cell out of the envelope, and returns its origin.
#[inline(always)]
fn flood<const REACH: u32>(
    first: Spot,
    rows: &mut Rows<&mut [u32]>,
    patches: &mut Vec<Patch>,
    seeds: &mut Vec<Spot>,
) -> Spot {
    let rim = const { rim(REACH) };
    let (mut next, mut origin) = (Some(first), None);
    patches.clear();
    while let Some(Spot { x, y }) = next {
        let corner = Spot {
            x: x - 3,
            y: (y - 2) & !1,
        };
        let seed = 1 << (8 * (y - corner.y) + 3);
        let cells = connected::<REACH>(seed, rows.board(Plane::Envelope, corner));
        if cells != 0 {
            rows.unmark(corner, cells);
            seeds.extend(columns_of(cells & rim).map(|bit| corner.within_board(bit as u32)));
            let live = rows.board(Plane::Even, corner) & cells;
            let columns = cells
                .to_le_bytes()
                .into_iter()
                .fold(0, |all, row| all | row);
            let start = cells.trailing_zeros() / 8 * 8 + columns.trailing_zeros();
            let own = corner.within_board(start);
            let origin: Spot = *origin.get_or_insert(own);
            let along = |own: u32, origin: u32| own.wrapping_sub(origin) as i16;
            patches.push(Patch {
                offset: (along(own.x, origin.x), along(own.y, origin.y)),
                cells: cells >> start,
                live: live >> start,
            });
        }
        next = seeds.pop();
    }
    origin.unwrap_or(first)
}

impl Spot {
    fn within_board(self, bit: u32) -> Self {
        Self {
            x: self.x + bit % 8,
            y: self.y + bit / 8,
        }
    }
}

/// The cells of a board that have cells within this reach outside it.
const fn rim(reach: u32) -> u64 {
    let inner_columns = (0xFF >> (2 * reach) << reach) * FIRST_COLUMN;
    !(inner_columns >> (16 * reach) << (8 * reach))
}

/// The cells of the board that steps of at most `REACH` lead to from the seed.
#[inline(always)]
fn connected<const REACH: u32>(seed: u64, board: u64) -> u64 {
    let step = |mut cells: u64| {
        for _ in 0..REACH {
            cells |= cells << 1 & !FIRST_COLUMN | cells >> 1 & !LAST_COLUMN;
            cells |= cells << 8 | cells >> 8;
        }
        cells & board
    };
    // Three steps find most islands, and a loop whose length varies is costly.
    let mut cells = step(step(step(seed)));
    while step(cells) != cells {
        cells = step(cells);
    }
    cells
}
