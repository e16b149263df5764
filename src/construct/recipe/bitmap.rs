//! The cells of an arena as rows of bits, and their islands.

use crate::engine::Board;
use crate::grid::Cell;
use crate::pattern::columns_of;

const SIDE: usize = 64;
/// The column and the row of the cell (0, 0).
const MIDDLE: Cell = Cell::new(31, 32);

#[derive(Clone, PartialEq)]
pub(super) struct Bitmap(pub(super) [u64; SIDE]);

/// The row and the bit of a cell, unless it is on the rim or beyond.
pub(super) fn place_of(cell: Cell) -> Option<(usize, u64)> {
    let (column, row) = ((cell.x + MIDDLE.x) as usize, (cell.y + MIDDLE.y) as usize);
    (Board::COLUMNS.contains(&column) && Board::ROWS.contains(&row)).then(|| (row, 1 << column))
}

impl Bitmap {
    const EMPTY: Self = Self([0; SIDE]);

    /// `None` if they do not fit.
    pub(super) fn of(cells: impl IntoIterator<Item = Cell>) -> Option<Self> {
        let mut bitmap = Self::EMPTY;
        for cell in cells {
            let (row, bit) = place_of(cell)?;
            bitmap.0[row] |= bit;
        }
        Some(bitmap)
    }

    pub(super) fn is_empty(&self) -> bool {
        *self == Self::EMPTY
    }

    pub(super) fn population(&self) -> u32 {
        let rows = self.0.iter().filter(|&&row| row != 0);
        rows.map(|row| row.count_ones()).sum()
    }

    pub(super) fn cells(&self) -> impl Iterator<Item = Cell> {
        (0..).zip(self.0).flat_map(|(y, row)| {
            columns_of(row).map(move |x| Cell::new(x as i64 - MIDDLE.x, y - MIDDLE.y))
        })
    }

    /// The same for the same cells, wherever they lie.
    pub(super) fn hash(&self) -> u64 {
        let left = self.0.iter().fold(0, |all, row| all | row).trailing_zeros();
        let top = self.0.iter().position(|&row| row != 0).unwrap_or(0);
        let bottom = self.0.iter().rposition(|&row| row != 0).unwrap_or(0);
        let rows = self.0.map(|row| row.wrapping_shr(left));
        xxhash_rust::xxh3::xxh3_64(bytemuck::cast_slice(&rows[top..=bottom]))
    }

    pub(super) fn within(&self, other: &Self) -> Self {
        Self(std::array::from_fn(|row| self.0[row] & other.0[row]))
    }

    /// Takes out the island that has the first cell.
    pub(super) fn take_island(&mut self) -> Option<Self> {
        let row = self.0.iter().position(|&row| row != 0)?;
        Some(self.take_island_at(row, self.0[row]))
    }

    /// Takes out an island that has a cell on the rim.
    pub(super) fn take_island_on_rim(&mut self) -> Option<Self> {
        let inside = (1 << Board::COLUMNS.end) - (1 << Board::COLUMNS.start);
        let on_rim = |row: usize| {
            self.0[row]
                & if Board::ROWS.contains(&row) {
                    !inside
                } else {
                    u64::MAX
                }
        };
        let row = (0..SIDE).find(|&row| on_rim(row) != 0)?;
        Some(self.take_island_at(row, on_rim(row)))
    }

    /// Cells that are at most two apart are in one island. It starts from the first of these.
    fn take_island_at(&mut self, row: usize, cells: u64) -> Self {
        let mut island = Self::EMPTY;
        island.0[row] = cells & cells.wrapping_neg();
        self.0[row] ^= island.0[row];
        // The rows that have gained a cell.
        let mut gainers = 1_u64 << row;
        while gainers != 0 {
            let row = gainers.trailing_zeros() as usize;
            gainers &= gainers - 1;
            let cells = island.0[row];
            let near = cells | cells << 1 | cells << 2 | cells >> 1 | cells >> 2;
            for other in row.saturating_sub(2)..SIDE.min(row + 3) {
                let gained = self.0[other] & near;
                self.0[other] ^= gained;
                island.0[other] |= gained;
                gainers |= u64::from(gained != 0) << other;
            }
        }
        island
    }
}
