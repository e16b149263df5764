//! Holds the engines, runs the one that leads, and changes leader when a trial says so.

use std::time::{Duration, Instant};

use super::cells::CellsEngine;
use super::hashlife::{HashLife, Size};
use super::kernel::{InstructionSet, Kernel};
use super::referee::{LONGEST_SLICE, Referee, WINNING_MARGIN};
use super::stepper::{Stepper, Stop, Summary, Watch};
use super::threads::Threads;
use super::tiles::TileEngine;
use super::{Engine, Options, Progress, StepError};
use crate::grid::{LimitError, Topology};
use crate::pattern::{CellSet, Node};
use crate::rule::Rule;

/// Roughly what it costs to hand a 64×64 block to the other engine and take a first step with it.
const HANDOVER_PER_BLOCK: Duration = Duration::from_micros(3);

/// The engine that holds the cells.
enum Leader {
    /// No engine does, until the next `load`.
    Nobody,
    Cells(CellsEngine),
    Tiles(Box<TileEngine>),
    /// The one in `Runner::hashlife`.
    HashLife,
}

pub(crate) struct Runner {
    rule: Rule,
    topology: Topology,
    options: Options,
    kernel: Kernel,
    threads: Threads,
    leader: Leader,
    /// The kind of engine that leads, or last led.
    engine: Engine,
    /// Kept while it does not lead, for the futures that it knows.
    hashlife: Option<Box<HashLife>>,
    /// Present if the engine is ours to choose.
    referee: Option<Referee>,
}

impl Runner {
    pub(crate) fn new(rule: Rule, topology: Topology, options: Options) -> Self {
        Self::with_instructions(rule, topology, options, InstructionSet::best())
    }

    pub(super) fn with_instructions(
        rule: Rule,
        topology: Topology,
        options: Options,
        instructions: InstructionSet,
    ) -> Self {
        // A quadtree has no edges, so bounded grids are always left to the tiles.
        let unbounded = !topology.is_bounded();
        Self {
            rule,
            topology,
            options,
            kernel: Kernel::new(rule, instructions),
            threads: Threads::new(options.threads()),
            leader: Leader::Nobody,
            engine: match options.engine {
                Engine::Cells => Engine::Cells,
                Engine::HashLife if unbounded => Engine::HashLife,
                _ => Engine::Tiles,
            },
            hashlife: None,
            referee: (options.engine == Engine::Auto && unbounded).then(Referee::new),
        }
    }

    pub(crate) fn engine(&self) -> Engine {
        self.engine
    }

    pub(crate) fn is_loaded(&self) -> bool {
        !matches!(self.leader, Leader::Nobody)
    }

    pub(crate) fn unload(&mut self) {
        self.leader = Leader::Nobody;
    }

    pub(crate) fn load(&mut self, cells: &CellSet, progress: &Progress) -> Result<(), StepError> {
        self.unload();
        let automatic = self.referee.is_some();
        if automatic && self.engine == Engine::Tiles && is_mostly_repeats(cells) {
            self.engine = Engine::HashLife;
        }
        match self.hand_to(self.engine, cells, progress) {
            Err(StepError::Limit(_)) if automatic => {
                self.hand_to(self.challenger(), cells, progress)
            }
            loaded => loaded,
        }
    }

    pub(crate) fn cells(&self) -> Result<CellSet, LimitError> {
        self.stepper().map_or(Ok(CellSet::new()), Stepper::cells)
    }

    pub(crate) fn summary(&self) -> Summary {
        self.stepper().map(Stepper::summary).unwrap_or_default()
    }

    /// Runs the loaded cells until `remaining` is 0, counting it down.
    pub(crate) fn advance(
        &mut self,
        remaining: &mut u64,
        progress: &Progress,
    ) -> Result<(), StepError> {
        let asked = *remaining;
        let mut rescued = false;
        while *remaining > 0 {
            match self.run_slice(remaining, progress) {
                Ok(()) | Err(Stop::OutOfTime) => {}
                Err(Stop::Failed(StepError::Limit(_))) if self.make_room() => continue,
                Err(Stop::Failed(StepError::Limit(_)))
                    if !rescued && self.rescue(*remaining, progress) =>
                {
                    rescued = true
                }
                Err(Stop::Failed(error)) => return Err(error),
            }
            let Some(referee) = &self.referee else {
                continue;
            };
            if let Some((budget, pace)) = referee.trial(asked).zip(referee.pace()) {
                self.hold_trial(budget, pace * WINNING_MARGIN, asked, progress);
            }
        }
        Ok(())
    }

    fn stepper(&self) -> Option<&dyn Stepper> {
        match &self.leader {
            Leader::Nobody => None,
            Leader::Cells(engine) => Some(engine),
            Leader::Tiles(engine) => Some(&**engine),
            Leader::HashLife => Some(self.hashlife.as_deref()?),
        }
    }

    fn challenger(&self) -> Engine {
        if self.engine == Engine::Tiles {
            Engine::HashLife
        } else {
            Engine::Tiles
        }
    }

    fn run_slice(&mut self, remaining: &mut u64, progress: &Progress) -> Result<(), Stop> {
        let started = Instant::now();
        let slice = self.referee.as_ref().map_or(LONGEST_SLICE, Referee::slice);
        let watch = Watch {
            progress,
            deadline: Some(started + slice),
        };
        let spare_memory = self.memory_beside_hashlife();
        let (advance, own_pace) = match (&mut self.leader, &mut self.hashlife) {
            (Leader::Cells(engine), _) => (engine.advance(*remaining, &watch), None),
            (Leader::Tiles(engine), _) => {
                engine.set_memory_limit(spare_memory);
                (engine.advance(*remaining, &watch), None)
            }
            (Leader::HashLife, Some(engine)) => {
                (engine.advance(*remaining, &watch), Some(engine.pace()))
            }
            _ => unreachable!("the universe loads its cells before it advances"),
        };
        *remaining -= advance.generations;
        progress.add_generations(advance.generations);
        if let Some(referee) = &mut self.referee {
            let own_pace = own_pace.filter(|_| *remaining > 0);
            referee.record(
                self.engine,
                advance.generations,
                started.elapsed(),
                own_pace,
                *remaining,
            );
        }
        advance.outcome
    }

    fn memory_beside_hashlife(&self) -> usize {
        self.options
            .memory_limit()
            .saturating_sub(self.hashlife.as_ref().map_or(0, |engine| engine.bytes()))
    }

    fn new_tiles(
        &self,
        cells: &CellSet,
        memory_limit: usize,
    ) -> Result<Box<TileEngine>, LimitError> {
        TileEngine::new(
            cells,
            self.topology,
            self.kernel.clone(),
            self.threads.clone(),
            memory_limit,
        )
        .map(Box::new)
    }

    fn load_hashlife(
        &mut self,
        cells: &CellSet,
        memory_limit: usize,
        watch: &Watch,
    ) -> Result<&mut HashLife, Stop> {
        let engine = match self.hashlife.take() {
            Some(engine) => engine,
            None => Box::new(HashLife::new(
                self.kernel.clone(),
                self.threads.clone(),
                memory_limit,
            )?),
        };
        let engine = self.hashlife.insert(engine);
        engine.set_memory_limit(memory_limit);
        engine.load(cells, watch)?;
        Ok(engine)
    }

    /// Makes `engine` the leader, with these cells. On failure the leader is as it was.
    fn hand_to(
        &mut self,
        engine: Engine,
        cells: &CellSet,
        progress: &Progress,
    ) -> Result<(), StepError> {
        let limit = self.options.memory_limit();
        self.leader = match engine {
            Engine::Cells => {
                Leader::Cells(CellsEngine::new(cells, self.rule, self.topology, limit)?)
            }
            Engine::HashLife => match self.load_hashlife(
                cells,
                limit,
                &Watch {
                    progress,
                    deadline: None,
                },
            ) {
                Ok(_) => Leader::HashLife,
                Err(Stop::Failed(error)) => return Err(error),
                Err(Stop::OutOfTime) => unreachable!("there was no deadline"),
            },
            _ => Leader::Tiles(self.new_tiles(cells, limit)?),
        };
        self.engine = engine;
        Ok(())
    }

    /// Gives the tiles the memory that an idle HashLife holds. Returns whether there was any.
    fn make_room(&mut self) -> bool {
        self.engine == Engine::Tiles && self.hashlife.take().is_some()
    }

    /// The leader is out of memory: hands over if the other engine can go on at a tolerable pace.
    fn rescue(&mut self, remaining: u64, progress: &Progress) -> bool {
        const BUDGET: Duration = Duration::from_millis(500);
        let Some(referee) = &self.referee else {
            return false;
        };
        self.hold_trial(
            BUDGET,
            referee.pace().unwrap_or(0.0) / 2.0,
            remaining,
            progress,
        )
    }

    /// Returns whether the challenger beat `pace`, in calls for this many generations, and leads now.
    fn hold_trial(
        &mut self,
        budget: Duration,
        pace: f64,
        generations: u64,
        progress: &Progress,
    ) -> bool {
        let started = Instant::now();
        let trial = Trial {
            started,
            budget,
            pace,
            generations,
            progress,
        };
        let winner = if self.engine == Engine::Tiles {
            self.try_hashlife(&trial)
        } else {
            self.try_tiles(&trial)
        };
        let won =
            winner.is_some_and(|cells| self.hand_to(self.challenger(), &cells, progress).is_ok());
        match &mut self.referee {
            Some(referee) if won => referee.challenger_won(),
            Some(referee) => referee.challenger_lost(started.elapsed()),
            None => {}
        }
        won
    }

    /// The present cells, if HashLife is faster with them.
    fn try_hashlife(&mut self, trial: &Trial) -> Option<CellSet> {
        let Leader::Tiles(tiles) = &self.leader else {
            return None;
        };
        let limit = self.options.memory_limit();
        let memory = limit.saturating_sub(tiles.bytes()).max(limit / 4);
        let cells = trial
            .affords(tiles.rough_block_count())
            .then(|| tiles.cells().ok())??;
        let engine = self.load_hashlife(&cells, memory, &trial.watch(1.0)).ok()?;
        let mut remaining = trial.generations;
        let mut call_started = Instant::now();
        // Look often, since a winner need not use up its time.
        for eighth in 1..=8 {
            let watch = trial.watch(f64::from(eighth) / 8.0);
            let mut paces = Vec::new();
            let stop = loop {
                let advance = engine.advance(remaining, &watch);
                remaining -= advance.generations;
                if let Err(stop) = advance.outcome {
                    break stop;
                }
                paces.push(trial.generations as f64 / call_started.elapsed().as_secs_f64());
                (remaining, call_started) = (trial.generations, Instant::now());
                if paces.len() == 15 {
                    break Stop::OutOfTime;
                }
            };
            paces.sort_by(f64::total_cmp);
            let pace = paces
                .get(paces.len() / 2)
                .copied()
                .unwrap_or_else(|| engine.pace());
            if stop != Stop::OutOfTime || pace > trial.pace {
                return (stop == Stop::OutOfTime).then_some(cells);
            }
        }
        None
    }

    /// The present cells, if tiles are faster with them.
    fn try_tiles(&self, trial: &Trial) -> Option<CellSet> {
        /// A pass over a single tile is slower than this many generations a second.
        const BEYOND_TILES: f64 = 1e8;
        let hashlife = self
            .hashlife
            .as_ref()
            .filter(|_| trial.pace < BEYOND_TILES)?;
        let Size { population, blocks } = hashlife.size();
        // The cells exist twice more during the trial, which may pass the limit by a little.
        let memory = self
            .memory_beside_hashlife()
            .max(self.options.memory_limit() / 8)
            / 2;
        let fits = TileEngine::bytes_for(blocks, population) <= memory as u128;
        let cells = (fits && trial.affords(blocks)).then(|| hashlife.cells().ok())??;
        let mut engine = self.new_tiles(&cells, memory).ok()?;
        // The first passes compute every tile, settled or not.
        engine.advance(12, &trial.watch(1.0)).outcome.ok()?;
        let started = Instant::now();
        let watch = Watch {
            deadline: Some(started + trial.budget / 8),
            progress: trial.progress,
        };
        let advance = engine.advance(1 << 40, &watch);
        (advance.generations as f64 / started.elapsed().as_secs_f64() > trial.pace).then_some(cells)
    }
}

struct Trial<'a> {
    started: Instant,
    budget: Duration,
    /// The generations a second to beat.
    pace: f64,
    /// The length of the call that the leader is serving.
    generations: u64,
    progress: &'a Progress,
}

impl Trial<'_> {
    fn affords(&self, blocks: u128) -> bool {
        blocks.saturating_mul(HANDOVER_PER_BLOCK.as_nanos()) <= self.budget.as_nanos()
    }

    /// Stops at this share of the budget.
    fn watch(&self, share: f64) -> Watch<'_> {
        Watch {
            progress: self.progress,
            deadline: Some(self.started + self.budget.mul_f64(share)),
        }
    }
}

/// Whether writing the tree out as tiles would take far more than the tree itself.
fn is_mostly_repeats(cells: &CellSet) -> bool {
    let blocks = cells.block_count();
    blocks > 4096 && blocks > 4 * (CellSet::memory_use([cells]) / Node::BLOCK_BYTES) as u128
}
