//! Looks at the field's cells.

use super::place::{COLUMNS, Place, Spot};
use super::planes::Plane;
use super::state::Field;
use crate::engine::kernel::Square;
use crate::grid::{Cell, Rect};
use crate::pattern::columns_of;

impl Field {
    /// Whether no cell in the area is alive.
    #[inline]
    pub(crate) fn is_clear(&self, area: Rect) -> bool {
        self.corners_of(area).is_none_or(|corners| {
            self.kernel.run_loops(
                #[inline(always)]
                || self.all_bands(corners, |_, sum| sum.is_empty()),
            )
        })
    }

    /// Lists the live cells in the area in reading order, unless they are more than `most`.
    pub(crate) fn list(&self, area: Rect, most: usize, cells: &mut Vec<Cell>) -> bool {
        cells.clear();
        self.corners_of(area).is_none_or(|corners| {
            self.kernel.run_loops(
                #[inline(always)]
                || {
                    self.all_bands(
                        corners,
                        // Counting is much quicker than listing.
                        #[inline(always)]
                        |band, sum| {
                            let are_few = cells.len() + sum.population() as usize <= most;
                            are_few && self.list_band(band, sum, cells) <= most
                        },
                    )
                },
            )
        })
    }

    /// Returns the length of the list.
    #[inline(always)]
    fn list_band(&self, band: Band, sum: &Square, cells: &mut Vec<Cell>) -> usize {
        for row in columns_of(sum.rows_with(u32::MAX).into()) {
            for (strip, columns) in band.strips() {
                let mut spot = Place::new(strip, band.pair).spot();
                spot.y += row as u32;
                let live = self.planes.rows().row(spot) & columns;
                cells.extend(columns_of(live.into()).map(|x| spot.cell().offset(x as i64, 0)));
            }
        }
        cells.len()
    }

    /// The first and the last cell of the part of the area that may have live cells.
    #[inline(always)]
    fn corners_of(&self, area: Rect) -> Option<[Spot; 2]> {
        let used = self.area?;
        let first = Cell::new(area.left().max(used.left()), area.top().max(used.top()));
        let last = Cell::new(
            area.right().min(used.right()),
            area.bottom().min(used.bottom()),
        );
        (first.x <= last.x && first.y <= last.y).then(|| [first, last].map(Spot::near))
    }

    /// Visits an area 32 rows at a time, until a visit returns false. A band comes with the live cells
    /// of its strips, laid on top of each other.
    #[inline(always)]
    fn all_bands(
        &self,
        [first, last]: [Spot; 2],
        mut visit: impl FnMut(Band, &Square) -> bool,
    ) -> bool {
        let (plane, mut top) = (self.planes.rows(), first.y & !1);
        while top <= last.y {
            let band = Band {
                pair: top / 2,
                left: first.x,
                right: last.x,
            };
            let mut sum = Square::default();
            for (strip, columns) in band.strips() {
                let vectors =
                    plane.vectors(plane.indices(Plane::Even, Place::new(strip, band.pair)));
                for (sum, rows) in sum.0.iter_mut().zip(vectors) {
                    *sum = std::array::from_fn(|lane| sum[lane] | rows[lane] & columns);
                }
            }
            // A row above the area gives a very large number.
            let (start, height) = (top.wrapping_sub(first.y), last.y - first.y);
            for (vector, sum) in (0..).zip(&mut sum.0) {
                let is_inside =
                    |lane: usize| start.wrapping_add(4 * lane as u32 + vector) <= height;
                *sum = std::array::from_fn(|lane| if is_inside(lane) { sum[lane] } else { 0 });
            }
            if !visit(band, &sum) {
                return false;
            }
            top += 32;
        }
        true
    }
}

/// 32 rows, between two columns of the field.
#[derive(Clone, Copy)]
struct Band {
    pair: u32,
    left: u32,
    right: u32,
}

impl Band {
    /// Each with its columns that are in the band, as bits.
    #[inline(always)]
    fn strips(self) -> impl Iterator<Item = (u32, u32)> {
        (self.left / COLUMNS..self.right / COLUMNS + 1).map(move |strip| {
            let (before, last) = (
                self.left.saturating_sub(strip * COLUMNS),
                self.right - strip * COLUMNS,
            );
            (
                strip,
                u32::MAX << before & u32::MAX >> 31_u32.saturating_sub(last),
            )
        })
    }
}
