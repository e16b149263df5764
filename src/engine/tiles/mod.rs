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
//! - The true generation is the current phase plus `pending` generations, at most a pass.
//!   Those are computed when the cells are read, so every pass is the same function and odd step
//!   sizes wake nothing.
//!
//! Bounded grids add work only along their edges (`rim.rs`), and `history.rs` has what a
//! History rule adds. `edits.rs` and `copies.rs` make changing and reading the cells cost only what
//! is new, and `tally.rs` counting them. `flights.rs` takes over the gliders that leave. `field/` puts the same tiles to use for many short runs.

mod arena;
mod copies;
mod edits;
mod field;
mod flights;
mod geometry;
mod glider;
mod history;
mod interior;
mod pass;
mod read;
mod rim;
mod tally;
mod wake;

use std::sync::{Mutex, PoisonError};

use arena::{Arena, BYTES_PER_TILE};
use copies::Copies;
use edits::{ApplyEdits, Edits};
#[cfg(all(feature = "commands", not(browser)))]
pub(crate) use field::dash;
pub(crate) use field::{Change, Field, Patch};
use flights::Flights;
use geometry::{GENERATIONS_PER_PASS, Phase};
use history::History;
use pass::{TILES_PER_THREAD, Worker};
use read::Present;
use rim::Rim;
use tally::Tallies;

use super::history::Split;
use super::kernel::Kernel;
use super::options::Engine;
use super::stepper::{Advance, Signs, Stepper, Stop, Summary, Watch};
use crate::grid::{Budget, Progress, StepError, Topology};
use crate::pattern::{CellMap, CellSet};
use crate::rule::Binary;
use crate::sys::Threads;

/// A full 64×64 block covers about six tiles, and patterns grow.
const TILES_PER_BLOCK: u128 = 8;

/// And a block of a usual pattern, which is far from full, has about this many.
const TILES_PER_LIVE_BLOCK: u128 = 4;

/// A pass of fewer tiles gains too little from a second thread to miss it.
const TILES_FOR_A_RACE: usize = 4 * TILES_PER_THREAD;

/// A tile of a dense soup has fewer live cells than this.
const MOST_CELLS_PER_TILE: u128 = 400;

/// Waiting edits are not counted in the memory, so they are kept to about a megabyte.
const MOST_EDITED_TILES: usize = 2048;

/// Tiles computed between looks at the clock and the cancel flag.
const TILES_PER_LOOK: usize = 4096;

/// Below this many tiles in a whole run, waking other threads costs more than it saves.
const TILES_PER_THREADED_RUN: u64 = 16_384;

pub(super) struct TileEngine {
    arena: Arena,
    kernel: Kernel,
    rim: Option<Rim>,
    edits: Edits,
    flights: Flights,
    copies: Mutex<Copies>,
    tallies: Tallies,
    phase: Phase,
    pending: u32,
    /// A pass has failed after recording its changes, so its generations have to count.
    has_run_ahead: bool,
    generations_per_pass: u32,
    /// The tiles that the last pass computed.
    last_computed: usize,
    workers: Vec<Worker>,
    threads: Threads,
}

impl TileEngine {
    /// The tiles may take `overdraft` bytes even from an empty pool.
    pub(super) fn new(
        cells: Split,
        topology: Topology,
        (rule, kernel): (Binary, Kernel),
        threads: Threads,
        overdraft: usize,
        budget: &Budget,
    ) -> Result<Self, StepError> {
        let history = (cells.history)
            .map(|(changed, fixed)| History::new(changed, fixed, budget))
            .transpose()?;
        let has_walls = (history.as_ref()).is_some_and(|history| !history.fixed.walls.is_empty());
        let rim = Rim::new(topology, has_walls);
        let is_plain = history.is_none() && rim.is_none();
        let mut engine = Self {
            flights: Flights::new(is_plain.then_some(rule)),
            arena: Arena::new(
                rim.as_ref().map(Rim::interior),
                history,
                budget.reserve_nothing(),
            ),
            generations_per_pass: rim
                .as_ref()
                .map_or(GENERATIONS_PER_PASS, Rim::generations_per_pass),
            kernel,
            rim,
            edits: Edits::default(),
            copies: Mutex::new(Copies::new(budget)),
            tallies: Tallies::new(budget),
            phase: Phase::Even,
            pending: 0,
            has_run_ahead: false,
            last_computed: 0,
            workers: vec![Worker::default()],
            threads,
        };
        engine.set_overdraft(overdraft);
        engine.fill(&cells.live, budget.progress())?;
        Ok(engine)
    }

    fn fill(&mut self, cells: &CellSet, progress: &Progress) -> Result<(), StepError> {
        let (blocks, most) = (cells.block_count(), self.arena.memory.most());
        if Self::bytes_for(blocks, cells.population()) > most as u128 {
            return Err(self.arena.memory.out_of_memory().into());
        }
        let likely_tiles = (blocks.saturating_mul(TILES_PER_BLOCK))
            .min(cells.population())
            .min((most / BYTES_PER_TILE) as u128);
        self.arena.reserve(likely_tiles as usize);
        for (corner, block) in cells.blocks() {
            self.arena.add_block(corner, &block.rows());
            self.arena.settle_memory()?;
            progress.yield_point()?;
        }
        if let Some(rim) = &mut self.rim {
            rim.add_ghosts(&mut self.arena, progress)?;
        }
        self.arena.wake_all(progress)
    }

    /// A low estimate of the memory for this many 64×64 blocks and cells.
    fn bytes_for(blocks: u128, population: u128) -> u128 {
        blocks
            .max(population / MOST_CELLS_PER_TILE)
            .saturating_mul(BYTES_PER_TILE as u128)
    }

    /// Frees the tiles that are not needed, and fails unless that leaves some room to spare.
    /// Without it, every pass would need a sweep.
    fn make_room(&mut self, progress: &Progress) -> Result<(), StepError> {
        self.sweep(progress)?;
        let memory = &self.arena.memory;
        if memory.bytes() > memory.most() - memory.most() / 16 {
            return Err(memory.out_of_memory().into());
        }
        Ok(())
    }

    fn forget_copies(&mut self) {
        self.tallies.clear();
        (self
            .copies
            .get_mut()
            .unwrap_or_else(PoisonError::into_inner))
        .clear();
    }

    fn sweep(&mut self, progress: &Progress) -> Result<(), StepError> {
        self.forget_copies();
        // Their buffers have the size of the arena, which may be about to shrink.
        self.workers[1..].fill_with(Worker::default);
        let outcome = self.arena.sweep(progress);
        for key in self.edits.keys() {
            self.arena.tile(key);
        }
        outcome
    }

    fn present(&self) -> Present<'_> {
        Present {
            arena: &self.arena,
            kernel: &self.kernel,
            rim: self.rim.as_ref(),
            edits: &self.edits,
            phase: self.phase,
            pending: self.pending,
        }
    }

    /// Whether these passes, each like the last, are worth more threads.
    fn is_busy(&self, passes: u64) -> bool {
        self.last_computed >= 2 * TILES_PER_THREAD
            && passes.saturating_mul(self.last_computed as u64) >= TILES_PER_THREADED_RUN
    }

    /// Runs until `passes` is 0, or on one worker until threads would help.
    fn run_passes(&mut self, passes: &mut u64, watch: &Watch, workers: usize) -> Result<(), Stop> {
        let mut since_look = TILES_PER_LOOK;
        while *passes > 0 {
            let may_share = workers == 1 && watch.race.is_none();
            if may_share && self.is_busy(*passes) && self.threads.pool().is_some() {
                break;
            }
            if since_look >= TILES_PER_LOOK {
                since_look = 0;
                watch.check()?;
            }
            if self.arena.is_due_for_sweep() {
                self.sweep(watch.progress)?;
                if self.edits.keys().len() == 0 {
                    self.flights
                        .lift(&mut self.arena, self.phase, watch.progress)?;
                }
            }
            if self.flights.safe_passes() == 0 {
                since_look += self.flights.len();
                if self
                    .flights
                    .land_where_disturbed(&mut self.arena, self.phase)
                {
                    self.forget_copies();
                }
            }
            let computed = match self.pass(workers, watch.progress) {
                Err(StepError::Limit(_)) => {
                    self.make_room(watch.progress)?;
                    self.pass(workers, watch.progress)?
                }
                outcome => outcome?,
            };
            *passes -= 1;
            self.flights.count_passes(1);
            self.last_computed = computed;
            since_look += computed + 8;
            if computed == 0 && self.arena.is_asleep() {
                // Everything repeats, so two passes change nothing.
                let skipped = self.flights.safe_passes().min(*passes) / 2 * 2;
                *passes -= skipped;
                self.flights.count_passes(skipped);
            }
        }
        Ok(())
    }

    /// Goes to the other phase, and returns the number of tiles that it had to compute. After an error
    /// it stays in this phase, which a pass does not change, and it can be tried again.
    fn pass(&mut self, workers: usize, progress: &Progress) -> Result<usize, StepError> {
        let phase = self.phase.other();
        let copies = self
            .copies
            .get_mut()
            .unwrap_or_else(PoisonError::into_inner);
        copies.outdate(&self.arena.layer(phase).awake, self.arena.len());
        self.tallies.begin_pass();
        let computed = pass::run(
            &mut self.arena,
            &mut self.workers[..workers],
            &self.kernel,
            phase,
            self.generations_per_pass,
        );
        if let Some(rim) = &mut self.rim {
            for worker in &mut self.workers[..workers] {
                rim.compute(
                    &mut self.arena,
                    &self.kernel,
                    phase,
                    worker.take_rim_tiles(),
                );
            }
            rim.update_ghosts(&mut self.arena, phase);
        }
        if self.edits.keys().len() > 0 {
            let (edits, arena) = (&self.edits, &mut self.arena);
            self.kernel.run(ApplyEdits {
                edits,
                arena,
                phase,
            });
        }
        self.has_run_ahead = self.arena.history.is_some();
        self.arena.add_missing_readers(phase, progress)?;
        (self.phase, self.has_run_ahead) = (phase, false);
        self.edits.clear();
        Ok(computed)
    }
}

impl Stepper for TileEngine {
    fn kind(&self) -> Engine {
        Engine::Tiles
    }

    fn advance(&mut self, generations: u64, watch: &Watch) -> Advance {
        let per_pass = u128::from(self.generations_per_pass);
        let target = u128::from(generations) + u128::from(self.pending);
        let planned = (target / per_pass) as u64;
        let mut passes = planned;
        let mut outcome = self.run_passes(&mut passes, watch, 1);
        if outcome.is_ok()
            && passes > 0
            && let Some(pool) = self.threads.clone().pool()
        {
            let workers = pool.current_num_threads() * pass::SHARES_PER_THREAD;
            self.workers.resize_with(workers, Worker::default);
            outcome = pool.install(|| self.run_passes(&mut passes, watch, workers));
        }
        let before = u128::from(self.pending);
        let passed = u128::from(planned - passes) * per_pass;
        let reached = match outcome {
            Ok(()) => target,
            Err(_) if self.has_run_ahead => passed + per_pass,
            Err(_) => before.max(passed),
        };
        self.pending = (reached - passed) as u32;
        Advance {
            generations: (reached - before) as u64,
            outcome,
        }
    }

    fn cells(&self, budget: &Budget) -> Result<CellMap, StepError> {
        if let Some(history) = &self.arena.history {
            return self.present().states(history, budget);
        }
        let mut copies = self.copies.lock().unwrap_or_else(PoisonError::into_inner);
        let cells = copies.update(self.present(), budget)?;
        Ok(self.flights.added_to(cells, self.pending, budget)?.into())
    }

    fn flip(&mut self, cells: &CellSet) -> bool {
        let phase = self.phase.other();
        if self.arena.history.is_some() || self.generations_per_pass != GENERATIONS_PER_PASS {
            return false;
        }
        if self.flights.land_all(&mut self.arena, self.phase) {
            self.forget_copies();
        }
        self.tallies.clear();
        for cell in cells.iter() {
            self.edits.flip(cell, phase, self.pending);
        }
        for key in self.edits.keys() {
            let tile = self.arena.tile(key);
            let (layer, _) = self.arena.layers_mut(phase);
            if layer.links[tile as usize].on_rim {
                return false;
            }
            // That keeps it out of the earlier copies.
            layer.awake.wake(tile);
        }
        self.edits.keys().len() <= MOST_EDITED_TILES && self.arena.settle_memory().is_ok()
    }

    fn summary(&self) -> Summary {
        self.present()
            .summary()
            .plus(self.flights.summary(self.pending))
    }

    fn count(&mut self) -> u128 {
        let is_plain =
            self.arena.history.is_none() && self.rim.is_none() && self.edits.keys().len() == 0;
        let present = Present {
            arena: &self.arena,
            kernel: &self.kernel,
            rim: None,
            edits: &self.edits,
            phase: self.phase,
            pending: self.pending,
        };
        match (is_plain && self.pending < GENERATIONS_PER_PASS)
            .then(|| self.tallies.population(present))
            .flatten()
        {
            Some(in_tiles) => u128::from(in_tiles) + self.flights.population(),
            None => self.summary().population,
        }
    }

    fn signs(&self) -> Signs {
        Signs {
            blocks: Some(
                self.arena.len() as u128 / TILES_PER_LIVE_BLOCK + self.flights.len() as u128,
            ),
            needs_one_core: self.last_computed < TILES_FOR_A_RACE,
            ..Signs::default()
        }
    }

    fn set_overdraft(&mut self, bytes: usize) {
        self.arena.memory.set_overdraft(bytes);
    }
}
