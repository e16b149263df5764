//! Holds the engines, runs the one that leads, and changes leader when a trial says so.

use super::cells::CellsEngine;
use super::hashlife::{HashLife, Size};
use super::kernel::{InstructionSet, Kernel};
use super::referee::{LONGEST_SLICE, Referee, Terms};
use super::stepper::{Stepper, Stop, Summary, Watch};
use super::threads::Threads;
use super::tiles::TileEngine;
use super::trial::{Trial, Verdict};
use super::{Engine, Options};
use crate::grid::{LimitError, Progress, StepError, Topology};
use crate::pattern::{CellSet, Node};
use crate::rule::Rule;
use crate::sys::clock::Instant;

/// What HashLife learnt in lost trials is kept only up to this size, or chaos would pile it up.
const LARGEST_IDLE_HASHLIFE: usize = 64 << 20;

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
        if automatic && self.engine == Engine::Tiles && has_many_repeats(cells) {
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
            let terms = self
                .referee
                .as_ref()
                .and_then(|referee| referee.trial(self.engine, *remaining));
            // The tail of a long call says nothing about the calls to come.
            if let Some(terms) = terms.filter(|terms| !terms.repeated || *remaining == asked) {
                self.hold_trial(terms, remaining, progress);
            }
            let Err(Stop::Failed(error)) = self.run_slice(remaining, progress) else {
                continue;
            };
            if error == StepError::Cancelled {
                return Err(error);
            }
            if !self.make_room() {
                let terms = self
                    .referee
                    .as_ref()
                    .filter(|_| !rescued)
                    .map(Referee::last_resort);
                rescued = terms.is_some_and(|terms| self.hold_trial(terms, remaining, progress));
                if !rescued {
                    return Err(error);
                }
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
        let round = self
            .referee
            .as_ref()
            .map_or(1, |referee| referee.round_number(slice));
        let (advance, own_pace) = match (&mut self.leader, &mut self.hashlife) {
            (Leader::Cells(engine), _) => (engine.advance(*remaining, &watch), None),
            (Leader::Tiles(engine), _) => {
                engine.set_memory_limit(spare_memory);
                let mut advance = engine.advance(*remaining, &watch);
                if advance.outcome == Err(Stop::OutOfTime) {
                    // HashLife takes a step for every bit of what is left, so leave it few.
                    let odd = (*remaining - advance.generations) % round;
                    advance.generations += engine
                        .advance(
                            odd,
                            &Watch {
                                deadline: Some(Instant::now() + 2 * slice),
                                progress,
                            },
                        )
                        .generations;
                }
                (advance, None)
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
            referee.record(advance.generations, started.elapsed(), own_pace);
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
        progress: &Progress,
    ) -> Result<Box<TileEngine>, StepError> {
        let engine = TileEngine::new(
            self.topology,
            self.kernel.clone(),
            self.threads.clone(),
            memory_limit,
        );
        engine.with_cells(cells, progress).map(Box::new)
    }

    fn load_hashlife(
        &mut self,
        cells: &CellSet,
        memory_limit: usize,
        progress: &Progress,
    ) -> Result<&mut HashLife, StepError> {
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
        match engine.load(
            cells,
            &Watch {
                progress,
                deadline: None,
            },
        ) {
            Err(Stop::Failed(error)) => Err(error),
            _ => Ok(engine),
        }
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
            Engine::HashLife => self
                .load_hashlife(cells, limit, progress)
                .map(|_| Leader::HashLife)?,
            _ => Leader::Tiles(self.new_tiles(cells, limit, progress)?),
        };
        self.engine = engine;
        Ok(())
    }

    /// Gives the tiles the memory that an idle HashLife holds. Returns whether there was any.
    fn make_room(&mut self) -> bool {
        self.engine == Engine::Tiles && self.hashlife.take().is_some()
    }

    /// Returns whether the challenger leads now. Its generations, if they count, come off `remaining`.
    fn hold_trial(&mut self, terms: Terms, remaining: &mut u64, progress: &Progress) -> bool {
        let trial = Trial {
            terms,
            started: Instant::now(),
            generations: *remaining,
            progress,
        };
        let verdict = if self.engine == Engine::Tiles {
            self.try_hashlife(&trial)
        } else {
            self.try_tiles(&trial)
        };
        let Verdict { won, generations } = verdict.unwrap_or_default();
        *remaining -= generations;
        progress.add_generations(generations);
        match &mut self.referee {
            Some(referee) if won => referee.challenger_won(),
            Some(referee) => referee.challenger_lost(trial.started.elapsed()),
            None => {}
        }
        if self.engine == Engine::Tiles {
            self.hashlife
                .take_if(|idle| idle.bytes() > LARGEST_IDLE_HASHLIFE);
        }
        won
    }

    /// Makes HashLife the leader if it is faster. `None` means that nothing has changed.
    fn try_hashlife(&mut self, trial: &Trial) -> Option<Verdict> {
        let Leader::Tiles(tiles) = &self.leader else {
            return None;
        };
        let limit = self.options.memory_limit();
        let memory = limit.saturating_sub(tiles.bytes()).max(limit / 4);
        let cells = trial
            .affords(tiles.rough_block_count())
            .then(|| tiles.cells().ok())??;
        let engine = self.load_hashlife(&cells, memory, trial.progress).ok()?;
        if trial.terms.repeated {
            let won = trial.hashlife_wins_short_calls(engine);
            return (won
                && self
                    .hand_to(Engine::HashLife, &cells, trial.progress)
                    .is_ok())
            .then_some(Verdict {
                won,
                generations: 0,
            });
        }
        drop(cells);
        let verdict = trial.race_hashlife(engine);
        if verdict.won {
            engine.set_memory_limit(limit);
            (self.leader, self.engine) = (Leader::HashLife, Engine::HashLife);
        } else {
            let worthwhile = verdict.generations > 0
                && trial.is_worth_keeping(verdict.generations, engine.size().blocks);
            let cells = worthwhile.then(|| engine.cells().ok())??;
            self.hand_to(Engine::Tiles, &cells, trial.progress).ok()?;
        }
        Some(verdict)
    }

    /// As `try_hashlife`. Tiles run only a few generations, which are not worth keeping.
    fn try_tiles(&mut self, trial: &Trial) -> Option<Verdict> {
        /// A pass over a single tile is slower than this many generations a second.
        const BEYOND_TILES: f64 = 1e8;
        let hashlife = self
            .hashlife
            .as_ref()
            .filter(|_| trial.terms.pace < BEYOND_TILES)?;
        let Size { population, blocks } = hashlife.size();
        // The cells exist twice more during the trial, which may pass the limit by a little.
        let memory = self
            .memory_beside_hashlife()
            .max(self.options.memory_limit() / 8)
            / 2;
        let fits = TileEngine::bytes_for(blocks, population) <= memory as u128;
        let cells = (fits && trial.affords(blocks)).then(|| hashlife.cells().ok())??;
        let won = trial.tiles_win(&mut *self.new_tiles(&cells, memory, trial.progress).ok()?);
        (won && self.hand_to(Engine::Tiles, &cells, trial.progress).is_ok()).then_some(Verdict {
            won,
            generations: 0,
        })
    }
}

/// Whether writing the tree out as tiles would take more than the tree itself.
fn has_many_repeats(cells: &CellSet) -> bool {
    let blocks = cells.block_count();
    blocks > 4096 && blocks > (CellSet::memory_use([cells]) / Node::BLOCK_BYTES) as u128
}
