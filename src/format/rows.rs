//! Walks the cells of one or more planes in reading order, as runs.
//!
//! A strip is a row of equal squares of the tree, from the left. Its upper halves make one strip
//! of the level below and its lower halves another, down to strips of blocks, which are read row
//! by row. A strip is dropped once it is split, so the strips at hand never overlap.

use super::FormatError;
use super::output::pool_for_copies;
use crate::grid::{Budget, HashMap, StepError};
use crate::pattern::{BLOCK_LEVEL, CellSet, Quad, QuadId, Quads, Stack};
use crate::rule::State;

/// Cells of one state, not 0, side by side. Coordinates count from the top-left corner of the bounds.
#[derive(Clone, Copy)]
pub(super) struct Run {
    pub(super) x: u64,
    pub(super) y: u64,
    pub(super) length: u64,
    pub(super) state: State,
}

/// Gives every run, each as long as it can be, in reading order, unless the budget is cancelled.
pub(super) fn for_each_run<const N: usize>(
    planes: [&CellSet; N],
    budget: &Budget,
    visit: impl FnMut(Run) -> Result<(), FormatError>,
) -> Result<(), FormatError> {
    let stack = Stack::of(planes, &pool_for_copies(budget))?;
    let Some(root) = stack.root() else {
        return Ok(());
    };
    let [left, top, ..] = root.extent();
    let mut walk = Walk {
        left,
        top,
        growing: Run {
            x: 0,
            y: 0,
            length: 0,
            state: State::EMPTY,
        },
        visit,
        budget,
    };
    walk.strip(vec![(0, root)], root.level(), 0)?;
    (walk.visit)(walk.growing)
}

struct Walk<'a, Visit> {
    left: u64,
    top: u64,
    /// The latest run, which the next block may lengthen.
    growing: Run,
    visit: Visit,
    budget: &'a Budget,
}

impl<Visit: FnMut(Run) -> Result<(), FormatError>> Walk<'_, Visit> {
    /// Walks squares of this level, given with their left edges, whose top row is `y`.
    fn strip<const N: usize>(
        &mut self,
        squares: Vec<(u64, Quads<N>)>,
        level: u32,
        y: u64,
    ) -> Result<(), FormatError> {
        if squares.is_empty() {
            return Ok(());
        }
        if level == BLOCK_LEVEL {
            return self.strip_of_blocks(&squares, y);
        }
        let half = 1 << (level - 1);
        let (mut upper, mut lower) = (Vec::new(), Vec::new());
        for (x, square) in squares {
            self.budget.yield_point()?;
            let [north_west, north_east, south_west, south_east] = square.quarters();
            upper.extend(north_west.map(|west| (x, west)));
            upper.extend(north_east.map(|east| (x + half, east)));
            lower.extend(south_west.map(|west| (x, west)));
            lower.extend(south_east.map(|east| (x + half, east)));
        }
        self.strip(upper, level - 1, y)?;
        self.strip(lower, level - 1, y + half)
    }

    fn strip_of_blocks<const N: usize>(
        &mut self,
        blocks: &[(u64, Quads<N>)],
        y: u64,
    ) -> Result<(), FormatError> {
        let (first, last) = blocks
            .iter()
            .fold((u64::MAX, 0), |(first, last), (_, block)| {
                let [_, top, _, bottom] = block.extent();
                (first.min(top), last.max(bottom))
            });
        for row in first..=last {
            self.budget.yield_point()?;
            for &(x, block) in blocks {
                let words = block.row(row as usize);
                let mut bits = words.into_iter().fold(0, |any, word| any | word);
                while bits != 0 {
                    let start = bits.trailing_zeros();
                    let has_first = |word: u64| word >> start & 1 == 1;
                    let alike = words.into_iter().fold(bits, |alike, word| {
                        alike & if has_first(word) { word } else { !word }
                    });
                    let length = (alike >> start).trailing_ones();
                    self.add(Run {
                        x: x + u64::from(start) - self.left,
                        y: y + row - self.top,
                        length: length.into(),
                        state: State::from_bits(words.into_iter().map(has_first)),
                    })?;
                    bits &= u64::MAX.unbounded_shl(start + length);
                }
            }
        }
        Ok(())
    }

    #[inline]
    fn add(&mut self, run: Run) -> Result<(), FormatError> {
        let Run {
            x,
            y,
            length,
            state,
        } = self.growing;
        if (run.x, run.y, run.state) == (x + length, y, state) {
            self.growing.length += run.length;
            return Ok(());
        }
        match std::mem::replace(&mut self.growing, run) {
            Run { length: 0, .. } => Ok(()),
            whole => (self.visit)(whole),
        }
    }
}

/// What a walk would meet, found without visiting each copy of a shared node.
#[derive(Clone, Copy, Default)]
pub(super) struct Workload {
    pub(super) blocks: u128,
    /// At most the number of runs: those that start at a block's left edge are not counted.
    pub(super) runs: u128,
}

impl Workload {
    pub(super) fn of(cells: &CellSet, budget: &Budget) -> Result<Self, StepError> {
        match cells.root() {
            Some(root) => Self::of_node(root, &mut HashMap::default(), budget),
            None => Ok(Self::default()),
        }
    }

    fn of_node(
        node: Quad,
        known: &mut HashMap<QuadId, Self>,
        budget: &Budget,
    ) -> Result<Self, StepError> {
        if node.is_shared()
            && let Some(&workload) = known.get(&node.id())
        {
            return Ok(workload);
        }
        budget.yield_point()?;
        let mut workload = Self::default();
        if node.is_block() {
            let starts = |row: &u64| (row >> 1 & !row).count_ones();
            workload.blocks = 1;
            workload.runs = node.rows().iter().map(starts).sum::<u32>().into();
        }
        for quarter in node.quarters().into_iter().flatten() {
            let Self { blocks, runs } = Self::of_node(quarter, known, budget)?;
            workload.blocks += blocks;
            workload.runs += runs;
        }
        if node.is_shared() {
            known.insert(node.id(), workload);
        }
        Ok(workload)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cancel_is_heard_before_the_first_run_is_found() {
        let row = CellSet::from_cells((0..1000).map(|place| (200 * place, 0))).unwrap();
        let budget = Budget::default();
        budget.progress().cancel();
        let outcome = for_each_run([&row], &budget, |_| panic!("the walk went on"));
        assert!(matches!(outcome, Err(FormatError::Cancelled)));
        assert!(Workload::of(&row, &budget).is_err());
    }
}
