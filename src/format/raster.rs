//! Collects cells that arrive in reading order, as runs or a few bits at a time.
//!
//! Cells gather in a word until the cursor leaves it. Words gather in a band of 64 rows, which
//! reaches the builder as whole blocks, so a dense pattern costs one table look-up per 4,096
//! cells. The band only grows by adjoining columns; a word further right goes straight to the
//! builder. That keeps the work in proportion to the input, however large its gaps. Very long runs
//! are not spelled out at all, but become trees of shared nodes.

use super::draft::cell_at;
use crate::grid::{Budget, Cell, LimitError, Rect, Reservation, StepError};
use crate::pattern::{BLOCK_SIDE, Block, CellSet, CellSetBuilder};

const MOST_BAND_COLUMNS: usize = 4096;
const LONG_RUN: u64 = 1 << 16;
/// The most memory that one long run adds to the tree of all of them.
const LONG_RUN_BYTES: usize = 48 << 10;
/// Further from any origin than the coordinate limit allows. The cursor stops here, so that it
/// cannot overflow, and a live cell here is an error.
const FAR: u64 = u64::MAX - (1 << 40);

pub(super) struct Raster {
    origin: Cell,
    /// The cursor, counted from the origin.
    x: u64,
    y: u64,
    /// As [`size`](Self::size), for the rows above the cursor.
    size_above: (u64, u64),
    /// The cells so far of the 64 among which the cursor stands.
    word: u64,
    /// The blocks of the 64 rows among which the cursor stands, from the left.
    band: Vec<Block>,
    builder: CellSetBuilder,
    long_runs: LongRuns,
}

impl Raster {
    /// A raster whose first cell is `origin`.
    pub(super) fn new(origin: Cell, budget: &Budget) -> Self {
        Self {
            origin,
            x: 0,
            y: 0,
            size_above: (0, 0),
            word: 0,
            band: Vec::new(),
            builder: CellSetBuilder::within(budget),
            long_runs: LongRuns {
                cells: CellSet::new(),
                unmeasured: 0,
                memory: budget.reserve_nothing(),
                budget: budget.clone(),
            },
        }
    }

    /// Adds up to 63 cells, from the lowest bit. The bits above them are zero.
    #[inline(always)]
    pub(super) fn push_bits(&mut self, bits: u64, length: u32) -> Result<(), StepError> {
        let filled = (self.x % 64) as u32;
        self.word |= bits << filled;
        if filled + length >= 64 {
            self.store_word()?;
            self.word = bits >> (64 - filled);
        }
        self.x += u64::from(length);
        Ok(())
    }

    /// Adds a run of live or dead cells.
    #[inline(always)]
    pub(super) fn push_run(&mut self, alive: bool, length: u64) -> Result<(), StepError> {
        match (alive, length) {
            (false, _) => self.skip(length),
            (true, ..64) => self.push_bits((1 << length) - 1, length as u32),
            (true, _) => self.push_live_words(length),
        }
    }

    #[inline(always)]
    fn skip(&mut self, length: u64) -> Result<(), StepError> {
        if length >= 64 - self.x % 64 {
            self.store_word()?;
        }
        self.x = self.x.saturating_add(length).min(FAR);
        Ok(())
    }

    fn push_live_words(&mut self, length: u64) -> Result<(), StepError> {
        if length >= LONG_RUN {
            self.add_long_run(length)?;
            return self.skip(length);
        }
        (0..length / 32).try_for_each(|_| self.push_bits(u32::MAX.into(), 32))?;
        self.push_bits((1 << (length % 32)) - 1, length as u32 % 32)
    }

    /// Moves down by this many rows, and back to the left edge.
    pub(super) fn end_rows(&mut self, rows: u64) -> Result<(), StepError> {
        self.store_word()?;
        self.size_above = self.size();
        let y = self.y.saturating_add(rows).min(FAR);
        if y / 64 != self.y / 64 {
            self.store_band()?;
        }
        (self.x, self.y) = (0, y);
        Ok(())
    }

    /// The width and height, from the origin, of all the cells that were given, dead or alive.
    pub(super) fn size(&self) -> (u64, u64) {
        match self.x {
            0 => self.size_above,
            x => (self.size_above.0.max(x), self.size_above.1.max(self.y + 1)),
        }
    }

    /// The row of the cursor, counted from the origin.
    pub(super) fn row(&self) -> u64 {
        self.y
    }

    /// Moves the cursor forward to where that of another raster with this origin is.
    pub(super) fn catch_up_with(&mut self, other: &Self) -> Result<(), StepError> {
        if other.y > self.y {
            self.end_rows(other.y - self.y)?;
        }
        // Far off the plane the rows no longer advance, and any cell there is refused.
        self.skip(other.x.saturating_sub(self.x))
    }

    /// Starts again with `origin` as the first cell, keeping the cells so far.
    pub(super) fn restart_at(&mut self, origin: Cell) -> Result<(), StepError> {
        self.store_word()?;
        self.store_band()?;
        self.size_above = self.size();
        (self.origin, self.x, self.y) = (origin, 0, 0);
        Ok(())
    }

    /// Adds one cell anywhere, without moving the cursor.
    pub(super) fn add_cell(&mut self, cell: Cell) -> Result<(), StepError> {
        self.builder.add_bits(cell, 1)
    }

    pub(super) fn finish(mut self) -> Result<CellSet, StepError> {
        self.restart_at(self.origin)?;
        let cells = self.builder.finish()?;
        if self.long_runs.cells.is_empty() {
            return Ok(cells);
        }
        let budget = &self.long_runs.budget;
        let _held = budget.reserve(CellSet::memory_use([&cells]))?;
        cells.try_union(&self.long_runs.cells, budget)
    }

    fn cell(&self, x: u64, y: u64) -> Result<Cell, LimitError> {
        if x.max(y) >= FAR - 64 {
            return Err(LimitError::Coordinates);
        }
        cell_at((
            i128::from(self.origin.x) + i128::from(x),
            i128::from(self.origin.y) + i128::from(y),
        ))
    }

    fn store_word(&mut self) -> Result<(), StepError> {
        let word = std::mem::take(&mut self.word);
        if word == 0 {
            return Ok(());
        }
        let column = usize::try_from(self.x / 64).unwrap_or(usize::MAX);
        if column == self.band.len() && column < MOST_BAND_COLUMNS {
            self.band.push([0; BLOCK_SIDE]);
        }
        match self.band.get_mut(column) {
            Some(block) => block[self.y as usize % BLOCK_SIDE] |= word,
            None => self
                .builder
                .add_bits(self.cell(self.x / 64 * 64, self.y)?, word)?,
        }
        Ok(())
    }

    fn store_band(&mut self) -> Result<(), StepError> {
        let rows = self.y as usize % BLOCK_SIDE + 1;
        for (column, block) in (0..).zip(&self.band) {
            let corner = self.cell(column * 64, self.y / 64 * 64)?;
            self.builder.add_rows(corner, &block[..rows])?;
        }
        self.band.clear();
        Ok(())
    }

    fn add_long_run(&mut self, length: u64) -> Result<(), StepError> {
        let Cell { x, y } = self.cell(self.x, self.y)?;
        let run = Rect::new(x, y, length, 1).ok_or(LimitError::Coordinates)?;
        self.long_runs.add(run)
    }
}

/// The very long runs so far, as one tree.
struct LongRuns {
    cells: CellSet,
    /// How many were added since the tree was last measured.
    unmeasured: usize,
    memory: Reservation,
    budget: Budget,
}

impl LongRuns {
    fn add(&mut self, run: Rect) -> Result<(), StepError> {
        self.cells = self.cells.try_union(&CellSet::filled(run), &self.budget)?;
        self.unmeasured += 1;
        // Measuring walks the whole tree, so it waits until the tree may have grown by a quarter.
        if self.unmeasured * LONG_RUN_BYTES > self.memory.bytes() / 4 {
            self.unmeasured = 0;
            self.memory.resize(CellSet::memory_use([&self.cells]))?;
        }
        Ok(())
    }
}
