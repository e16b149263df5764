//! Walks the live cells of a set in reading order, as runs.
//!
//! A strip is a row of equal squares of the tree, from the left. Its upper halves make one strip
//! of the level below and its lower halves another, down to strips of blocks, which are read row
//! by row. Only one strip of each level is held at a time, and never a list of cells.

use crate::grid::HashMap;
use crate::pattern::{BLOCK_LEVEL, CellSet, Quad, QuadId};

/// Live cells side by side. Coordinates count from the top-left corner of the set's bounds.
#[derive(Clone, Copy)]
pub(super) struct Run {
    pub(super) x: u64,
    pub(super) y: u64,
    pub(super) length: u64,
}

/// Gives every run, each as long as it can be, in reading order.
pub(super) fn for_each_run<E>(
    cells: &CellSet,
    visit: impl FnMut(Run) -> Result<(), E>,
) -> Result<(), E> {
    let Some(root) = cells.root() else {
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
        },
        visit,
    };
    walk.strip(&[(0, root)], root.level(), 0)?;
    (walk.visit)(walk.growing)
}

struct Walk<Visit> {
    left: u64,
    top: u64,
    /// The latest run, which the next block may lengthen.
    growing: Run,
    visit: Visit,
}

impl<E, Visit: FnMut(Run) -> Result<(), E>> Walk<Visit> {
    /// Walks squares of this level, given with their left edges, whose top row is `y`.
    fn strip(&mut self, squares: &[(u64, Quad)], level: u32, y: u64) -> Result<(), E> {
        if level == BLOCK_LEVEL {
            return self.strip_of_blocks(squares, y);
        }
        let half = 1 << (level - 1);
        for (row, y) in [(0, y), (2, y + half)] {
            let mut halves = Vec::with_capacity(2 * squares.len());
            for &(x, square) in squares {
                let quarters = square.quarters();
                halves.extend(quarters[row].map(|west| (x, west)));
                halves.extend(quarters[row + 1].map(|east| (x + half, east)));
            }
            if !halves.is_empty() {
                self.strip(&halves, level - 1, y)?;
            }
        }
        Ok(())
    }

    fn strip_of_blocks(&mut self, blocks: &[(u64, Quad)], y: u64) -> Result<(), E> {
        let (first, last) = blocks
            .iter()
            .fold((u64::MAX, 0), |(first, last), (_, block)| {
                let [_, top, _, bottom] = block.extent();
                (first.min(top), last.max(bottom))
            });
        for row in first..=last {
            for &(x, block) in blocks {
                let mut bits = block.row(row as usize);
                while bits != 0 {
                    let start = bits.trailing_zeros();
                    self.add(Run {
                        x: x + u64::from(start) - self.left,
                        y: y + row - self.top,
                        length: (bits >> start).trailing_ones().into(),
                    })?;
                    // The carry clears the lowest run.
                    bits &= bits.wrapping_add(1 << start);
                }
            }
        }
        Ok(())
    }

    #[inline]
    fn add(&mut self, run: Run) -> Result<(), E> {
        if run.y == self.growing.y && run.x == self.growing.x + self.growing.length {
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
    pub(super) fn of(cells: &CellSet) -> Self {
        match cells.root() {
            Some(root) => Self::of_node(root, &mut HashMap::default()),
            None => Self::default(),
        }
    }

    fn of_node(node: Quad, known: &mut HashMap<QuadId, Self>) -> Self {
        if let Some(&workload) = known.get(&node.id()) {
            return workload;
        }
        let mut workload = Self::default();
        if node.is_block() {
            let starts = |row: &u64| (row >> 1 & !row).count_ones();
            workload.blocks = 1;
            workload.runs = node.rows().iter().map(starts).sum::<u32>().into();
        }
        for quarter in node.quarters().into_iter().flatten() {
            let Self { blocks, runs } = Self::of_node(quarter, known);
            workload.blocks += blocks;
            workload.runs += runs;
        }
        if node.is_shared() {
            known.insert(node.id(), workload);
        }
        workload
    }
}
