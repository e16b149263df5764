//! A small board for millions of short runs. Nothing sleeps and nothing is looked up, so a generation
//! is a few hundred vector operations and no branch.
//!
//! The board is two *strips* of 32 columns, which overlap by two, and 64 rows. Row r of a strip is lane
//! r / 8 of vector r % 8, so rows that touch are mostly in one lane. The first and the last column are
//! always dead, and the rows wrap around. It is therefore like the plane only while its *rim* is empty.

use super::kernel::{Circuit, Digest, InstructionSet, Job, Kernel, Lanes};
use crate::rule::Binary;

const SIDE: usize = 64;
/// The first column of the second strip.
const SECOND: usize = 30;
/// The columns of a strip whose verdicts are right.
const VERDICTS: u32 = (1 << SECOND) - 1;

type Strip = [[u32; 8]; 8];

/// The cells of an arena, in the form in which they are run.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
#[repr(align(64))]
pub(crate) struct Board([Strip; 2]);

pub(crate) struct Arena {
    kernel: Kernel,
    pub(crate) board: Board,
}

impl Board {
    /// The columns and the rows that are not of the rim.
    pub(crate) const COLUMNS: std::ops::Range<usize> = 5..57;
    pub(crate) const ROWS: std::ops::Range<usize> = 4..60;

    const RIM: Self = {
        let mut rim = Self([[[0; 8]; 8]; 2]);
        let (mut row, inside) = (0, (1 << Self::COLUMNS.end) - (1 << Self::COLUMNS.start));
        while row < SIDE {
            let is_inside = Self::ROWS.start <= row && row < Self::ROWS.end;
            rim.flip(row, if is_inside { !inside } else { u64::MAX });
            row += 1;
        }
        rim
    };

    /// Changes these cells of a row. Bit i is column i.
    pub(crate) const fn flip(&mut self, row: usize, cells: u64) {
        self.0[0][row % 8][row / 8] ^= cells as u32;
        self.0[1][row % 8][row / 8] ^= (cells >> SECOND) as u32;
    }

    pub(crate) fn rows(&self) -> [u64; SIDE] {
        let [first, second] = &self.0;
        std::array::from_fn(|row| {
            u64::from(first[row % 8][row / 8]) | u64::from(second[row % 8][row / 8]) << SECOND
        })
    }
}

/// What a run has left.
pub(crate) struct Glance {
    pub(crate) has_changed: bool,
    pub(crate) is_on_rim: bool,
}

impl Arena {
    pub(crate) fn new(rule: Binary) -> Self {
        Self::with(rule, InstructionSet::best())
    }

    fn with(rule: Binary, instructions: InstructionSet) -> Self {
        Self {
            kernel: Kernel::new(rule, instructions),
            board: Board::default(),
        }
    }

    pub(crate) fn run(&mut self, generations: u32) -> Glance {
        self.kernel.run(Run(&mut self.board, generations))
    }
}

struct Run<'a>(&'a mut Board, u32);

impl Job for Run<'_> {
    type Output = Glance;

    #[inline(always)]
    fn run<V: Lanes, C: Circuit>(self, circuit: &C) -> Glance {
        let Self(board, generations) = self;
        let before = *board;
        for _ in 0..generations {
            let first = verdicts::<V, C>(&board.0[0], circuit);
            let second = verdicts::<V, C>(&board.0[1], circuit);
            for vector in 0..8 {
                let mask = V::splat(VERDICTS);
                let (left, right) = (first[vector] & mask, second[vector] & mask);
                board.0[0][vector] =
                    (left.toward_last_column::<1>() | right.toward_last_column::<31>()).to_array();
                board.0[1][vector] =
                    (left.toward_first_column::<29>() | right.toward_last_column::<1>()).to_array();
            }
        }
        let (mut changed, mut on_rim) = (V::splat(0), V::splat(0));
        for strip in 0..2 {
            for vector in 0..8 {
                let cells = V::load(&board.0[strip][vector]);
                changed = changed | (cells ^ V::load(&before.0[strip][vector]));
                on_rim = on_rim | (cells & V::load(&Board::RIM.0[strip][vector]));
            }
        }
        Glance {
            has_changed: changed.nonzero_bytes() != 0,
            is_on_rim: on_rim.nonzero_bytes() != 0,
        }
    }
}

/// The next generation of a strip, a column too far to the left.
#[inline(always)]
fn verdicts<V: Lanes, C: Circuit>(strip: &Strip, circuit: &C) -> [V; 8] {
    let first = C::Row::<V>::of(V::load(&strip[0]));
    let (mut above, mut upper) = (C::Row::of(V::load(&strip[7]).rotate_lanes(7)), first);
    let mut next = [V::splat(0); 8];
    for pair in 0..4 {
        let lower = C::Row::of(V::load(&strip[2 * pair + 1]));
        let below = match pair {
            3 => first.next_lane(),
            _ => C::Row::of(V::load(&strip[2 * pair + 2])),
        };
        [next[2 * pair], next[2 * pair + 1]] = circuit.two_rows([above, upper, lower, below]);
        (above, upper) = (lower, below);
    }
    next
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_runs_as_the_plain_cell_set_does_until_a_cell_is_on_the_rim() {
        use crate::{CellSet, Engine, Options, Pattern, Rect, Rule, Universe};
        let board_of = |cells: &CellSet| {
            let mut board = Board::default();
            cells
                .iter()
                .for_each(|cell| board.flip(cell.y as usize, 1 << cell.x));
            board
        };
        let inside = Rect::from_corners((5, 4), (56, 59));
        for (seed, rule) in (0..).zip(["B3/S23", "B36/S23", "B34kz5e7c/S23-a4ityz5k"].repeat(4)) {
            let rule: Rule = rule.parse().unwrap();
            let soup = CellSet::soup(Rect::from_corners((9, 8), (52, 55)), 0.35, seed).unwrap();
            for instructions in InstructionSet::all() {
                let mut arena = Arena::with(rule.binary().unwrap(), instructions);
                arena.board = board_of(&soup);
                let pattern = Pattern::new(soup.clone()).with_rule(rule);
                let mut plain =
                    Universe::with_options(&pattern, Options::new().with_engine(Engine::Cells));
                for _ in 0..50 {
                    let (before, glance) = (plain.cells(), arena.run(2));
                    plain.step(2).unwrap();
                    assert_eq!(arena.board.rows(), board_of(&plain.cells()).rows());
                    assert_eq!(glance.has_changed, plain.cells() != before);
                    assert_eq!(
                        glance.is_on_rim,
                        !inside.encloses(plain.cells().bounds().unwrap())
                    );
                    if glance.is_on_rim {
                        break;
                    }
                }
            }
        }
    }
}
