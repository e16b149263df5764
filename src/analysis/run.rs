//! A universe that is run on a budget and can be taken back to earlier generations.

use super::effort::Effort;
use super::error::AnalysisError;
use super::object::{Object, Physics, essentials, with_walls};
use super::separate::USUAL_BYTES_PER_CELL;
use super::verdict::Obstacle;
use crate::engine::Options;
use crate::grid::{Budget, Reservation, StepError};
use crate::pattern::{CellSet, Pattern};
use crate::universe::Universe;

/// Whatever repeats within this many generations costs the engines next to nothing.
const IDLE_PERIOD: u64 = 6;

/// The changing cells that make one unit of work.
const CELLS_PER_UNIT: u128 = 64;

/// The memory limit is divided by this, for the checkpoints after the first.
const CHECKPOINT_DIVISOR: usize = 8;

/// Walls need a History rule, whose envelope costs time. It is wiped after so many generations.
const LIFE_OF_ENVELOPE: u64 = 1024;

/// A part of the pattern that is run by itself gets the work that is left, divided by this.
const ASIDE_DIVISOR: u64 = 8;

/// How a pattern is run, and how far.
pub(super) struct Limits {
    pub(super) options: Options,
    pub(super) most_generations: u64,
    pub(super) most_cells: u128,
}

/// The work of a generation, which is trusted until so many have elapsed.
#[derive(Clone, Copy, Default)]
struct Rate {
    work: u64,
    until: u64,
}

pub(super) struct Run {
    pub(super) effort: Effort,
    /// `None` until they have been looked for.
    pub(super) bystanders: Option<Vec<Object>>,
    pub(super) physics: Physics,
    universe: Universe,
    /// The generation at which the universe last had no envelope.
    wiped_at: u64,
    rate: Rate,
    /// Earlier states in order of time. The first is the pattern that was given.
    checkpoints: Vec<Pattern>,
    /// These cover the first checkpoint, and the others.
    _start_memory: Reservation,
    checkpoint_memory: Reservation,
    most_generations: u64,
    most_cells: u128,
}

impl Run {
    pub(super) fn new(
        pattern: &Pattern,
        limits: Limits,
        effort: Effort,
    ) -> Result<Self, AnalysisError> {
        let pattern = &essentials(pattern);
        let budget = effort.budget.clone();
        Ok(Self {
            effort,
            bystanders: None,
            physics: Physics::of(pattern)?,
            wiped_at: pattern.generation(),
            rate: Rate::default(),
            universe: Universe::with_budget(pattern, limits.options, &budget),
            _start_memory: budget.reserve_anyway(CellSet::memory_use([pattern.cells()])),
            checkpoint_memory: budget.reserve_nothing(),
            checkpoints: vec![pattern.clone()],
            most_generations: limits.most_generations.min(u64::MAX - pattern.generation()),
            most_cells: limits.most_cells,
        })
    }

    /// Does something with a run of another pattern, on a share of this one's work.
    pub(super) fn aside<T>(
        &mut self,
        pattern: &Pattern,
        work: impl FnOnce(&mut Self) -> Result<T, AnalysisError>,
    ) -> Result<T, AnalysisError> {
        let limits = Limits {
            options: self.universe.resources().0,
            most_generations: self.generations_left(),
            most_cells: self.most_cells,
        };
        let mut other = Self::new(pattern, limits, self.effort.share(ASIDE_DIVISOR))?;
        let outcome = work(&mut other)?;
        self.effort.spend(other.effort.spent())?;
        Ok(outcome)
    }

    /// The work of stepping a state by a single generation and counting its cells.
    pub(super) fn work_of_watching(state: &Pattern) -> u64 {
        const WORK_PER_BLOCK: u128 = 18;
        const WORK_PER_STEP: u128 = 40;
        let cells = state.cells();
        let [_, walls, ..] = state.map().planes();
        let blocks = cells.block_count().saturating_add(walls.block_count());
        let [blocks, population] = [blocks, cells.population()].map(|count| count.min(1 << 40));
        (blocks * WORK_PER_BLOCK + population / 32 + WORK_PER_STEP) as u64
    }

    pub(super) fn start(&self) -> &Pattern {
        &self.checkpoints[0]
    }

    pub(super) fn universe(&self) -> &Universe {
        &self.universe
    }

    pub(super) fn budget(&self) -> &Budget {
        &self.effort.budget
    }

    /// The present state.
    pub(super) fn present(&self) -> Result<Pattern, AnalysisError> {
        Ok(self.among_walls(&self.universe.try_to_pattern(self.budget().progress())?))
    }

    /// The live cells of the state among the walls of this run, with no other states.
    fn among_walls(&self, state: &Pattern) -> Pattern {
        match &self.physics.walls {
            Some(walls) => with_walls(state, state.cells().clone(), &walls.cells),
            None => state.clone(),
        }
    }

    /// The present cells.
    pub(super) fn cells(&self) -> Result<CellSet, AnalysisError> {
        Ok(self.universe.try_cells(self.budget().progress())?)
    }

    /// Steps without counting the work, and returns the cells that differ afterwards.
    pub(super) fn changes_in(&mut self, generations: u64) -> Result<CellSet, AnalysisError> {
        let before = self.cells()?;
        self.step(generations)?;
        let after = self.cells()?;
        self.compare(|budget| after.try_symmetric_difference(&before, budget))
    }

    /// Does set algebra. If memory runs out, it frees the engines and tries once more.
    pub(super) fn compare<T>(
        &mut self,
        algebra: impl Fn(&Budget) -> Result<T, StepError>,
    ) -> Result<T, AnalysisError> {
        if let Ok(result) = algebra(self.budget()) {
            return Ok(result);
        }
        self.budget().yield_point()?;
        self.release_engines()?;
        Ok(algebra(self.budget())?)
    }

    /// Frees the engines and their caches if they leave too little memory for a close look at
    /// these cells.
    pub(super) fn make_room_to_separate(&mut self, cells: &CellSet) -> Result<(), AnalysisError> {
        let generous = cells
            .population()
            .saturating_mul(2 * USUAL_BYTES_PER_CELL as u128);
        if generous > self.budget().available() as u128 {
            self.release_engines()?;
        }
        Ok(())
    }

    /// Gives the engines' memory back. The next step loads them again.
    pub(super) fn release_engines(&mut self) -> Result<(), AnalysisError> {
        Ok(self
            .universe
            .release_engines(self.effort.budget.progress())?)
    }

    pub(super) fn elapsed(&self) -> u64 {
        self.universe.generation() - self.start().generation()
    }

    pub(super) fn generations_left(&self) -> u64 {
        self.most_generations.saturating_sub(self.elapsed())
    }

    pub(super) fn is_too_large(&self) -> bool {
        self.universe.population() > self.most_cells
    }

    /// Whether it has so many cells that a sure trend is reason enough to stop.
    pub(super) fn has_outgrown_its_start(&self) -> bool {
        let least = (self.most_cells / 200).max(4 * self.start().cells().population());
        self.universe.population() > least
    }

    /// What keeps the run from going on, if anything.
    pub(super) fn obstacle(&self) -> Option<Obstacle> {
        if self.is_too_large() {
            Some(Obstacle::Population)
        } else if self.generations_left() == 0 {
            Some(Obstacle::Generations)
        } else {
            (self.effort.left() == 0).then_some(Obstacle::Work)
        }
    }

    /// Remembers the present state for `first_state_that`, and returns it.
    /// Other checkpoints only save time, so they give way if memory is short.
    pub(super) fn checkpoint(&mut self) -> Result<Pattern, AnalysisError> {
        let present = self.present()?;
        if self.checkpoints.last().map(Pattern::generation) < Some(present.generation()) {
            let mut bytes = CellSet::memory_use([present.cells()]);
            let most = self.budget().memory_limit() / CHECKPOINT_DIVISOR;
            if self.checkpoint_memory.bytes() + bytes > most {
                self.checkpoints.truncate(1);
            } else {
                bytes += self.checkpoint_memory.bytes();
            }
            self.checkpoint_memory = self.budget().reserve_anyway(bytes);
            self.checkpoints.push(present.clone());
        }
        Ok(present)
    }

    /// Steps without counting the work, for replays and for callers that count it themselves.
    pub(super) fn step(&mut self, generations: u64) -> Result<(), AnalysisError> {
        self.universe.step(generations)?;
        let age = self.universe.generation() - self.wiped_at;
        if self.physics.walls.is_some() && age >= LIFE_OF_ENVELOPE {
            self.wipe_envelope(&self.present()?);
        }
        Ok(())
    }

    /// Takes one such step, and returns the population.
    pub(super) fn step_and_count(&mut self) -> Result<u128, AnalysisError> {
        self.step(1)?;
        Ok(self.universe.count())
    }

    pub(super) fn most_cells(&self) -> u128 {
        self.most_cells
    }

    /// The walls stay, whether or not the state has them.
    pub(super) fn load(&mut self, state: &Pattern) {
        self.wipe_envelope(state);
        self.rate = Rate::default();
    }

    fn wipe_envelope(&mut self, state: &Pattern) {
        self.universe.load(&self.among_walls(state));
        self.wiped_at = state.generation();
    }

    /// The state so many generations after `state`, without counting the work.
    pub(super) fn replay(
        &mut self,
        state: &Pattern,
        generations: u64,
    ) -> Result<Pattern, AnalysisError> {
        self.load(state);
        self.step(generations)?;
        self.present()
    }

    /// Steps as far as the work and the population allow, and tells whether that was all the
    /// way. The work is estimated from the cells that change.
    pub(super) fn advance(&mut self, mut generations: u64) -> Result<bool, AnalysisError> {
        while generations > IDLE_PERIOD {
            if self.effort.left() == 0 || self.is_too_large() {
                return Ok(false);
            }
            if self.elapsed() >= self.rate.until {
                self.measure_rate()?;
                generations -= IDLE_PERIOD;
            }
            let Rate { work, until } = self.rate;
            let stretch = (until - self.elapsed())
                .min(generations)
                .min(self.effort.left().div_ceil(work));
            self.step(stretch)?;
            self.effort.spend(work.saturating_mul(stretch))?;
            generations -= stretch;
        }
        self.step(generations)?;
        Ok(!self.is_too_large())
    }

    /// Steps by `IDLE_PERIOD`, to see how much changes.
    fn measure_rate(&mut self) -> Result<(), AnalysisError> {
        // Edges need attention in every generation.
        let overhead = if self.universe.topology().is_bounded() {
            128
        } else {
            1
        };
        let changes = self.changes_in(IDLE_PERIOD)?;
        let work = overhead + changes.block_count() * 5 / 2 + changes.population() / CELLS_PER_UNIT;
        self.rate = Rate {
            work: u64::try_from(work).unwrap_or(u64::MAX),
            until: self.elapsed().saturating_add((self.elapsed() / 4).max(256)),
        };
        Ok(self
            .effort
            .spend(self.rate.work.saturating_mul(IDLE_PERIOD))?)
    }

    /// The earliest state that passes a test which the last checkpoint passes, and which, once
    /// passed, is passed for ever.
    pub(super) fn first_state_that(
        &mut self,
        mut passes: impl FnMut(&mut Self, &Pattern) -> Result<bool, AnalysisError>,
    ) -> Result<Pattern, AnalysisError> {
        let mut earlier = self.checkpoints.clone();
        let mut good = earlier.pop().unwrap_or_default();
        let mut bad = loop {
            match earlier.pop() {
                None => return Ok(good),
                Some(state) if passes(self, &state)? => good = state,
                Some(state) => break state,
            }
        };
        while good.generation() - bad.generation() > 1 {
            let middle = self.replay(&bad, (good.generation() - bad.generation()) / 2)?;
            if passes(self, &middle)? {
                good = middle;
            } else {
                bad = middle;
            }
        }
        Ok(good)
    }
}
