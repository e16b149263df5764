//! The part of the plane that lies ahead of something, whenever it may get there.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::grid::{Budget, Cell, Rect, StepError};
use crate::pattern::CellSet;

/// A search that has opened so many squares takes the next for a find.
const MOST_SQUARES: usize = 1 << 18;

/// All that a rectangle can cover by moving any distance in each of some directions. With one
/// direction it is a lane.
pub(crate) struct Fan {
    area: Rect,
    /// Each points out of one side.
    outwards: Vec<(i128, i128)>,
}

impl Fan {
    pub(crate) fn new(area: Rect, directions: impl IntoIterator<Item = (i64, i64)>) -> Self {
        let widen = |(dx, dy): (i64, i64)| (i128::from(dx), i128::from(dy));
        let directions: Vec<_> = directions.into_iter().map(widen).collect();
        let sides = directions.iter().chain(&[(1, 0), (0, 1)]);
        let outwards = (sides.flat_map(|&(dx, dy)| [(dy, -dx), (-dy, dx)]))
            .filter(|&(x, y)| directions.iter().all(|&(dx, dy)| x * dx + y * dy <= 0))
            .collect();
        Self { area, outwards }
    }

    pub(crate) fn reaches(&self, other: Rect) -> bool {
        let farthest = |area: Rect, (x, y): (i128, i128)| {
            let column = if x < 0 { area.left() } else { area.right() };
            let row = if y < 0 { area.top() } else { area.bottom() };
            x * i128::from(column) + y * i128::from(row)
        };
        (self.outwards.iter())
            .all(|&(x, y)| -farthest(other, (-x, -y)) <= farthest(self.area, (x, y)))
    }

    /// The nearest of the cells that it covers.
    pub(crate) fn nearest(
        &self,
        cells: &CellSet,
        budget: &Budget,
    ) -> Result<Option<Cell>, StepError> {
        self.find(cells, budget, |_| true)
    }

    /// The nearest of the cells that it covers and that pass the test.
    pub(crate) fn find(
        &self,
        cells: &CellSet,
        budget: &Budget,
        mut passes: impl FnMut(Cell) -> bool,
    ) -> Result<Option<Cell>, StepError> {
        // A single cell has no square.
        let (mut places, mut queue) = (Vec::new(), BinaryHeap::new());
        let mut squares = Vec::from_iter(cells.root().map(|root| (root, cells.corner())));
        let (mut spots, mut opened) = (Vec::new(), 0);
        loop {
            let squares_found = squares.drain(..).filter_map(|(square, (x, y))| {
                let [left, top, right, bottom] = square.extent().map(i128::from);
                let bounds = Rect::from_sides(x + left, y + top, x + right, y + bottom)?;
                Some((bounds, Some((square, (x, y)))))
            });
            let spots_found =
                (spots.drain(..)).map(|cell: Cell| (Rect::from_corners(cell, cell), None));
            for (bounds, square) in squares_found.chain(spots_found) {
                if self.reaches(bounds) {
                    queue.push((Reverse(bounds.gap(self.area)), places.len()));
                    places.push((bounds.top_left(), square));
                }
            }
            budget.yield_point()?;
            let Some((_, place)) = queue.pop() else {
                return Ok(None);
            };
            opened += 1;
            match places[place] {
                (cell, _) if opened > MOST_SQUARES => return Ok(Some(cell)),
                (cell, None) if passes(cell) => return Ok(Some(cell)),
                (_, None) => {}
                (_, Some((block, (x, y)))) if block.is_block() => {
                    for (row, &bits) in (0..).zip(block.rows().iter()) {
                        let columns = (0..u64::BITS).filter(|column| bits >> column & 1 == 1);
                        let cell =
                            |column| Cell::new((x + i128::from(column)) as i64, (y + row) as i64);
                        spots.extend(columns.map(cell));
                    }
                }
                (_, Some((square, corner))) => squares.extend(square.placed_quarters(corner)),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_finds_just_the_cells_that_moves_can_cover_and_the_nearest_first() {
        let cells = CellSet::soup(Rect::from_corners((-90, -90), (90, 90)), 0.02, 5).unwrap();
        let area = Rect::from_corners((3, -4), (6, -2));
        for [u, v] in [
            [(1, 1), (0, 0)],
            [(-1, 0), (0, 0)],
            [(1, 0), (-1, 1)],
            [(0, 1), (0, -1)],
        ] {
            let moves = (0..200).flat_map(|a| (0..200).map(move |b| (a, b)));
            let covered = |cell: &Cell| {
                (moves.clone()).any(|(a, b)| {
                    area.contains(cell.offset(-a * u.0 - b * v.0, -a * u.1 - b * v.1))
                })
            };
            let mut expected: Vec<Cell> = cells.iter().filter(covered).collect();
            let mut found = Vec::new();
            let none = Fan::new(area, [u, v]).find(&cells, &Budget::default(), |cell| {
                found.push(cell);
                false
            });
            assert_eq!(none, Ok(None));
            assert!(found.is_sorted_by_key(|&cell| Rect::from_corners(cell, cell).gap(area)));
            found.sort();
            expected.sort();
            assert!(!expected.is_empty());
            assert_eq!(found, expected);
        }
    }
}
