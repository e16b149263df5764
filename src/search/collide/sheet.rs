//! A small square of Life, for runs that are looked at in every generation.
//!
//! An engine hands its cells over as a tree, which costs far more than a generation of a few cells
//! does. Here each row is one number, and only the rows that have cells are stepped. All beyond the square is dead.

use std::ops::{Range, RangeInclusive};

use crate::grid::Cell;

const SIDE: usize = u128::BITS as usize;

/// The cell (0, 0) is in the middle.
#[derive(Clone, PartialEq)]
pub(super) struct Sheet {
    rows: [u128; SIDE],
    /// All other rows are empty. The first and the last always are.
    used: Range<usize>,
}

impl Sheet {
    /// `None` if a cell does not fit.
    pub(super) fn of(cells: impl IntoIterator<Item = Cell>) -> Option<Self> {
        Self {
            rows: [0; SIDE],
            used: SIDE / 2..SIDE / 2,
        }
        .with(cells)
    }

    pub(super) fn with(mut self, cells: impl IntoIterator<Item = Cell>) -> Option<Self> {
        let place = |at: i64| {
            usize::try_from(at + SIDE as i64 / 2)
                .ok()
                .filter(|at| (1..SIDE - 1).contains(at))
        };
        for cell in cells {
            let (x, y) = (place(cell.x)?, place(cell.y)?);
            self.rows[y] |= 1 << x;
            self.used = if self.used.is_empty() {
                y..y + 1
            } else {
                self.used.start.min(y)..self.used.end.max(y + 1)
            };
        }
        Some(self)
    }

    /// Advances by a generation, and returns whether anything changed.
    pub(super) fn step(&mut self) -> bool {
        let add = |a: u128, b: u128, c: u128| (a ^ b ^ c, a & b | c & (a ^ b));
        let across = |row: u128| add(row << 1, row, row >> 1);
        let (first, end) = (
            (self.used.start - 1).max(1),
            (self.used.end + 1).min(SIDE - 1),
        );
        let (mut above, mut own, mut changes) = ((0, 0), across(self.rows[first]), 0);
        for y in first..end {
            let below = across(self.rows[y + 1]);
            // The nine cells are `ones` and twice the sum of `carry`, `twos` and twice `fours`.
            let ((ones, carry), (twos, fours)) =
                (add(above.0, own.0, below.0), add(above.1, own.1, below.1));
            let is_three = ones & (carry ^ twos) & !fours;
            let is_four = !ones & !(carry ^ twos) & (carry ^ fours);
            let next = is_three | is_four & self.rows[y];
            changes |= std::mem::replace(&mut self.rows[y], next) ^ next;
            (above, own) = (own, below);
        }
        let start = (first..end).find(|&y| self.rows[y] != 0).unwrap_or(first);
        self.used = start
            ..(start..end)
                .rfind(|&y| self.rows[y] != 0)
                .map_or(start, |last| last + 1);
        changes != 0
    }

    /// Whether all the cells of the other are alive here.
    pub(super) fn holds(&self, other: &Self) -> bool {
        other
            .used
            .clone()
            .all(|y| other.rows[y] & !self.rows[y] == 0)
    }

    /// How many of its cells the other lacks.
    pub(super) fn count_beyond(&self, other: &Self) -> u32 {
        self.used
            .clone()
            .map(|y| (self.rows[y] & !other.rows[y]).count_ones())
            .sum()
    }

    /// Each island of those cells that has a number of them in this range. Its cells are row by row.
    pub(super) fn islands_beyond(
        &self,
        other: &Self,
        sizes: RangeInclusive<u32>,
    ) -> Vec<Vec<Cell>> {
        let (mut rest, mut island, mut islands) = (self.rows, [0_u128; SIDE], Vec::new());
        self.used.clone().for_each(|y| rest[y] &= !other.rows[y]);
        for top in self.used.clone() {
            while rest[top] != 0 {
                island[top] = 1 << rest[top].trailing_zeros();
                let (mut bottom, mut has_grown) = (top, true);
                while std::mem::take(&mut has_grown) {
                    for y in top..=(bottom + 1).min(SIDE - 2) {
                        let near = island[y - 1] | island[y] | island[y + 1];
                        let row = (near << 1 | near | near >> 1) & rest[y];
                        if row != std::mem::replace(&mut island[y], row) {
                            (bottom, has_grown) = (bottom.max(y), true);
                        }
                    }
                }
                if sizes.contains(
                    &island[top..=bottom]
                        .iter()
                        .map(|row| row.count_ones())
                        .sum(),
                ) {
                    islands.push(
                        (top..=bottom)
                            .flat_map(|y| cells_in(island[y], y))
                            .collect(),
                    );
                }
                (top..=bottom).for_each(|y| rest[y] &= !std::mem::take(&mut island[y]));
            }
        }
        islands
    }
}

fn cells_in(mut row: u128, y: usize) -> impl Iterator<Item = Cell> {
    std::iter::from_fn(move || {
        let x = (row != 0).then(|| row.trailing_zeros())?;
        row &= row - 1;
        Some(Cell::new(
            i64::from(x) - SIDE as i64 / 2,
            y as i64 - SIDE as i64 / 2,
        ))
    })
}

#[test]
fn a_sheet_runs_as_the_plain_cell_set_does_with_dead_edges() {
    use crate::{CellSet, Engine, Options, Pattern, Rect, Universe};
    for seed in 0..8 {
        let soup = CellSet::soup(Rect::from_corners((-20, 30), (10, 62)), 0.4, seed).unwrap();
        let pattern = Pattern::new(soup.clone()).with_topology("P0,126".parse().unwrap());
        let mut universe =
            Universe::with_options(&pattern, Options::new().with_engine(Engine::Cells));
        let mut sheet = Sheet::of(soup.iter()).unwrap();
        for _ in 0..60 {
            sheet.step();
            universe.step(1).unwrap();
            let islands = sheet.islands_beyond(&Sheet::of([]).unwrap(), 0..=u32::MAX);
            assert_eq!(
                CellSet::from_cells(islands.concat()).unwrap(),
                universe.cells()
            );
            assert_eq!(
                islands.len(),
                crate::analysis::islands(&islands.concat()).len()
            );
        }
    }
}
