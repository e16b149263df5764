//! What the last beat has changed.

use super::place::{Place, SHARED_PAIRS};
use super::planes::Plane;
use super::state::Field;
use crate::grid::{Cell, Rect};

/// The changes in one window.
#[derive(Clone, Copy, Default)]
pub(crate) struct Change {
    place: Place,
    /// As bits, like the pairs that read them.
    columns: u32,
    readers: u16,
}

impl Change {
    /// The width or the height of its area, whichever is more.
    #[inline]
    pub(crate) fn side(self) -> u32 {
        let span = |bits: u32| 32 - bits.leading_zeros() - bits.trailing_zeros();
        span(self.columns).max(2 * (span(self.readers.into()) - SHARED_PAIRS as u32))
    }

    /// A cell at most 26 above and to the left of it.
    #[inline]
    pub(crate) fn corner(self) -> Cell {
        self.place.spot().cell()
    }

    /// Around the cells that have changed, in whole pairs of rows.
    #[inline]
    pub(crate) fn area(self) -> Rect {
        let (first, last) = (self.readers.trailing_zeros(), self.readers.ilog2());
        let bottom = 2 * (i64::from(last) - i64::from(SHARED_PAIRS)) + 1;
        Rect::from_corners(
            (self.corner()).offset(self.columns.trailing_zeros().into(), (2 * first).into()),
            self.corner().offset(self.columns.ilog2().into(), bottom),
        )
    }
}

impl Field {
    /// Lists what the last beat changed, and returns a hash of the windows in which it did.
    pub(crate) fn glimpse(&self, changes: &mut Vec<Change>) -> u64 {
        changes.clear();
        let (rows, mut hash) = (self.planes.rows(), 0_u64);
        for item in &self.batch[..self.computed] {
            let (place, lanes, [readers, _]) = (item.place, &item.cells.0[0], item.readers);
            if readers == 0 {
                continue;
            }
            // The order of the list depends on the past, so the windows' hashes are only added up.
            let cells = rows.square(rows.indices(Plane::Even, place));
            let bytes = bytemuck::bytes_of(&cells.0);
            hash = hash.wrapping_add(xxhash_rust::xxh3::xxh3_64_with_seed(bytes, place.0.into()));
            changes.push(Change {
                place,
                columns: lanes.iter().fold(0, |all, columns| all | columns),
                readers,
            });
        }
        hash
    }
}
