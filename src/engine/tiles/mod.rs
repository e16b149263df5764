//! The tile engine: hashed bitmaps, stepped by the vector kernel only where something changed.
//!
//! A tile is 26×26 cells. A *pass* reads a 32×32 window, runs three generations in registers, and
//! is left with 26×26 valid cells: one tile. The tile grid has two *phases*, three cells apart
//! along both axes, and each pass goes from one to the other. A window therefore overlaps four
//! tiles and not nine (`geometry.rs`).
//!
//! Each tile keeps a bitmap for each phase, so a pass overwrites what was there six generations
//! ago. If nothing differs, whatever reads the tile would repeat itself too and stays asleep: still
//! lifes, blinkers and pulsars cost nothing.
//!
//! Invariants between passes:
//! - A sleeping or missing tile already holds what computing it would give.
//! - Every tile whose next window has a live cell exists.
//! - The true generation is the current phase plus `pending` generations, fewer than a pass.
//!   Those are computed when the cells are read, so every pass is the same function and odd step
//!   sizes wake nothing.
//!
//! Bounded grids add work only along their edges (`rim.rs`).

mod arena;
mod geometry;
mod pass;
mod read;
mod rim;
mod wake;

use arena::Arena;
use geometry::{GENERATIONS_PER_PASS, Phase};
use pass::Worker;
use rim::Rim;

use super::kernel::Kernel;
use super::stepper::{Advance, Stepper, Stop, Summary, Watch};
use super::threads::Threads;
use crate::grid::{LimitError, Topology};
use crate::grid::{Progress, StepError};
use crate::pattern::CellSet;

/// A tile with its links and its entry in the map, and room to move it when the arena grows.
const BYTES_PER_TILE: usize = 512;

/// A full 64×64 block covers about six tiles, and patterns grow.
const TILES_PER_BLOCK: u128 = 8;

/// Tiles computed between looks at the clock and the cancel flag.
const TILES_PER_LOOK: usize = 4096;

/// Below this many tiles each, threads cost more than they save.
const TILES_PER_THREAD: usize = 128;

/// Below this many tiles in a whole run, waking other threads costs more than it saves.
const TILES_PER_THREADED_RUN: u64 = 16_384;

pub(super) struct TileEngine {
    arena: Arena,
    kernel: Kernel,
    rim: Option<Rim>,
    phase: Phase,
    pending: u32,
    generations_per_pass: u32,
    workers: Vec<Worker>,
    threads: Threads,
    memory_limit: usize,
}

impl TileEngine {
    /// An empty grid.
    pub(super) fn new(
        topology: Topology,
        kernel: Kernel,
        threads: Threads,
        memory_limit: usize,
    ) -> Self {
        let rim = Rim::new(topology);
        Self {
            arena: Arena::new(rim.as_ref().map(Rim::interior)),
            generations_per_pass: rim
                .as_ref()
                .map_or(GENERATIONS_PER_PASS, Rim::generations_per_pass),
            kernel,
            rim,
            phase: Phase::Even,
            pending: 0,
            workers: vec![Worker::default()],
            threads,
            memory_limit,
        }
    }

    /// Fills a new engine.
    pub(super) fn with_cells(
        mut self,
        cells: &CellSet,
        progress: &Progress,
    ) -> Result<Self, StepError> {
        let blocks = cells.block_count();
        if Self::bytes_for(blocks, cells.population()) > self.memory_limit as u128 {
            return Err(self.out_of_memory().into());
        }
        let likely_tiles = (blocks.saturating_mul(TILES_PER_BLOCK))
            .min(cells.population())
            .min((self.memory_limit / BYTES_PER_TILE) as u128);
        self.arena.reserve(likely_tiles as usize);
        for (corner, block) in cells.blocks() {
            self.arena.add_block(corner, block);
            if self.bytes() > self.memory_limit {
                return Err(self.out_of_memory().into());
            }
            if progress.is_cancelled() {
                return Err(StepError::Cancelled);
            }
        }
        if let Some(rim) = &mut self.rim {
            rim.add_ghosts(&mut self.arena);
        }
        self.arena.wake_all();
        Ok(self)
    }

    /// A low estimate of the memory for this many 64×64 blocks and cells.
    pub(super) fn bytes_for(blocks: u128, population: u128) -> u128 {
        blocks
            .max(population / 400)
            .saturating_mul(BYTES_PER_TILE as u128)
    }

    pub(super) fn bytes(&self) -> usize {
        self.arena.len() * BYTES_PER_TILE
    }

    /// About how many 64×64 blocks `cells` would make.
    pub(super) fn rough_block_count(&self) -> u128 {
        self.arena.len() as u128 / 4
    }

    pub(super) fn set_memory_limit(&mut self, bytes: usize) {
        self.memory_limit = bytes;
    }

    fn out_of_memory(&self) -> LimitError {
        LimitError::Memory {
            limit: self.memory_limit,
        }
    }

    /// Runs until `passes` is 0, or with `until_busy` until threads would help.
    fn run_passes(
        &mut self,
        passes: &mut u64,
        watch: &Watch,
        until_busy: bool,
    ) -> Result<(), Stop> {
        let mut since_look = TILES_PER_LOOK;
        while *passes > 0 {
            if since_look >= TILES_PER_LOOK {
                since_look = 0;
                watch.check()?;
            }
            if self.arena.is_due_for_sweep() || self.bytes() > self.memory_limit {
                self.arena.sweep();
                // Without some room to spare, every pass would need a sweep.
                if self.bytes() > self.memory_limit - self.memory_limit / 16 {
                    return Err(self.out_of_memory().into());
                }
            }
            let computed = self.pass();
            *passes -= 1;
            since_look += computed + 8;
            if computed == 0 && self.arena.is_asleep() {
                // Everything repeats, so two passes change nothing.
                *passes %= 2;
            }
            let busy = computed >= 2 * TILES_PER_THREAD
                && passes.saturating_mul(computed as u64) >= TILES_PER_THREADED_RUN;
            if until_busy && busy && self.threads.pool().is_some() {
                break;
            }
        }
        Ok(())
    }

    /// Goes to the other phase, and returns the number of tiles that it had to compute.
    fn pass(&mut self) -> usize {
        let phase = self.phase.other();
        let computed = pass::run(
            &mut self.arena,
            &mut self.workers,
            &self.kernel,
            phase,
            self.generations_per_pass,
        );
        if let Some(rim) = &mut self.rim {
            for worker in &mut self.workers {
                rim.compute(
                    &mut self.arena,
                    &self.kernel,
                    phase,
                    worker.take_rim_tiles(),
                );
            }
            rim.update_ghosts(&mut self.arena, phase);
        }
        self.phase = phase;
        computed
    }
}

impl Stepper for TileEngine {
    fn advance(&mut self, generations: u64, watch: &Watch) -> Advance {
        let per_pass = u128::from(self.generations_per_pass);
        let target = u128::from(generations) + u128::from(self.pending);
        let planned = (target / per_pass) as u64;
        let mut passes = planned;
        let mut outcome = self.run_passes(&mut passes, watch, true);
        if outcome.is_ok()
            && passes > 0
            && let Some(pool) = self.threads.clone().pool()
        {
            self.workers.resize_with(
                pool.current_num_threads() * pass::SHARES_PER_THREAD,
                Worker::default,
            );
            outcome = pool.install(|| self.run_passes(&mut passes, watch, false));
            self.workers.truncate(1);
        }
        let before = u128::from(self.pending);
        let reached = match outcome {
            Ok(()) => target,
            Err(_) => before.max(u128::from(planned - passes) * per_pass),
        };
        self.pending = (reached % per_pass) as u32;
        Advance {
            generations: (reached - before) as u64,
            outcome,
        }
    }

    fn cells(&self) -> Result<CellSet, LimitError> {
        read::cells(self)
    }

    fn summary(&self) -> Summary {
        read::summary(self)
    }
}
