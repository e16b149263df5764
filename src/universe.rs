//! A pattern in motion.

use std::fmt;
use std::sync::OnceLock;

use crate::engine::{Engine, Options, Runner, Summary};
use crate::grid::{
    Budget, COORDINATE_LIMIT, Cell, LimitError, Progress, Rect, Reservation, StepError, Topology,
};
use crate::pattern::{CellMap, CellSet, Pattern};
use crate::rule::{Rule, State, States};

/// A pattern that can be advanced and edited.
///
/// Stepping costs only what changes. So do asking for the cells again and a small edit, as a rule.
/// Asking for the population or the bounds reads the whole pattern once per generation asked about.
///
/// ```
/// use sparselife::{CellSet, Pattern, Universe};
///
/// let r_pentomino = CellSet::from_cells([(1, 0), (2, 0), (0, 1), (1, 1), (1, 2)])?;
/// let mut universe = Universe::new(&Pattern::new(r_pentomino));
/// universe.step(1103)?;
/// assert_eq!(universe.population(), 116);
///
/// universe.step(1_000_000_000_000)?;
/// assert_eq!(universe.population(), 116);
/// # Ok::<(), sparselife::StepError>(())
/// ```
pub struct Universe {
    /// Everything but the cells.
    header: Pattern,
    options: Options,
    budget: Budget,
    runner: Runner,
    /// Always set while the runner is not loaded.
    cells: OnceLock<CellMap>,
    summary: OnceLock<Summary>,
    /// No cell can pass the coordinate limit within this many generations.
    safe_generations: u64,
    /// The generation that a series of steps is heading for.
    goal: u64,
}

/// The cells of a pattern so many generations on.
pub(crate) fn advanced(
    pattern: Pattern,
    generations: u64,
    budget: &Budget,
) -> Result<CellMap, StepError> {
    let turn = pattern.turn();
    let mut universe = Universe::within(&pattern.with_generation(turn), budget);
    universe.step(generations)?;
    Ok(universe.map())
}

impl Universe {
    /// A universe that starts as the pattern, with the default [`Options`].
    pub fn new(pattern: &Pattern) -> Self {
        Self::with_options(pattern, Options::new())
    }

    /// A universe that starts as the pattern.
    pub fn with_options(pattern: &Pattern, options: Options) -> Self {
        Self::with_budget(pattern, options, &options.budget())
    }

    /// A universe that keeps to a budget, which others may share.
    pub fn within(pattern: &Pattern, budget: &Budget) -> Self {
        Self::with_budget(pattern, Options::new(), budget)
    }

    /// As [`within`](Self::within), with options. A memory limit in them caps its share of the budget,
    /// and a number of threads takes the place of the budget's.
    pub fn with_budget(pattern: &Pattern, options: Options, budget: &Budget) -> Self {
        let budget = options.share_of(budget);
        Self {
            header: pattern.clone().with_cells(CellSet::new()),
            options,
            runner: Runner::new(pattern, options, &budget),
            budget,
            cells: pattern.map().clone().into(),
            summary: OnceLock::new(),
            safe_generations: 0,
            goal: 0,
        }
    }

    /// Advances by this many generations. The [`Progress`] of its budget, if it was given one,
    /// follows the work and can cancel it.
    pub fn step(&mut self, generations: u64) -> Result<(), StepError> {
        self.step_with(generations, &self.budget.progress().clone())
    }

    /// Advances by this many generations, reporting to `progress` and stopping if it is cancelled.
    /// It stands in for the handle of the budget.
    ///
    /// After an error the universe holds the last generation that it reached, and can go on.
    pub fn step_with(&mut self, generations: u64, progress: &Progress) -> Result<(), StepError> {
        let target = self
            .generation()
            .checked_add(generations)
            .ok_or(LimitError::Generation)?;
        // Cells near the coordinate limit may well stay put, so they run on in strides that grow.
        let mut stride = 1;
        while self.generation() < target {
            let remaining = target - self.generation();
            if self.safe_generations < remaining {
                self.safe_generations = self.distance_to_limit();
            }
            let length = remaining.min(stride);
            if self.safe_generations >= length {
                self.advance(remaining.min(self.safe_generations), progress)?;
            } else if self.advance_near_limit(length, progress)? {
                stride = (stride * 2).min(COORDINATE_LIMIT as u64 / 2);
            } else if length > 1 {
                stride = (length / 4).max(1);
            } else {
                return Err(LimitError::Coordinates.into());
            }
        }
        Ok(())
    }

    /// Says how far the steps to come will go together, which helps in the choice of an engine.
    #[cfg(feature = "viewer")]
    pub(crate) fn head_for(&mut self, generation: u64) {
        self.goal = generation;
    }

    /// Whether an engine holds the cells.
    #[cfg(feature = "viewer")]
    pub(crate) fn is_loaded(&self) -> bool {
        self.runner.is_loaded()
    }

    /// Advances, and goes back if a cell has passed the coordinate limit. Returns whether the
    /// generations were kept.
    fn advance_near_limit(
        &mut self,
        generations: u64,
        progress: &Progress,
    ) -> Result<bool, StepError> {
        let before = self.try_to_pattern(progress)?;
        let outcome = self.advance(generations, progress);
        match self.try_map(progress) {
            Ok(_) => outcome.map(|()| true),
            Err(error) => {
                self.load(&before);
                match error {
                    StepError::Limit(LimitError::Coordinates) => Ok(false),
                    other => Err(other),
                }
            }
        }
    }

    /// The generations that the fastest signal needs to pass the coordinate limit.
    fn distance_to_limit(&self) -> u64 {
        let topology = self.topology();
        let Some(bounds) = self.bounds() else {
            return u64::MAX;
        };
        let distance = |size: Option<u64>, first: i64, last: i64| match size {
            Some(_) => u64::MAX,
            None => (COORDINATE_LIMIT - first.abs().max(last.abs())) as u64 / self.rule().reach(),
        };
        distance(topology.width(), bounds.left(), bounds.right()).min(distance(
            topology.height(),
            bounds.top(),
            bounds.bottom(),
        ))
    }

    fn advance(&mut self, generations: u64, progress: &Progress) -> Result<(), StepError> {
        if !self.runner.is_loaded() {
            self.runner
                .load(&self.map(), self.header.turn(), progress)?;
        }
        (self.cells, self.summary) = Default::default();
        let mut remaining = generations;
        let later = self.goal.saturating_sub(self.generation() + generations);
        let outcome = self.runner.advance(&mut remaining, later, progress);
        let done = generations - remaining;
        self.header = self
            .header
            .clone()
            .with_generation(self.generation() + done);
        self.safe_generations = self.safe_generations.saturating_sub(done);
        outcome
    }

    /// The present generation.
    pub fn generation(&self) -> u64 {
        self.header.generation()
    }

    /// The number of live cells.
    pub fn population(&self) -> u128 {
        self.summary().population
    }

    /// The smallest rectangle around the live cells; `None` if there are none.
    pub fn bounds(&self) -> Option<Rect> {
        self.summary().bounds
    }

    /// As `population`, and far quicker for one who asks in every generation and wants no bounds.
    pub(crate) fn count(&mut self) -> u128 {
        (self.runner.count()).unwrap_or_else(|| self.population())
    }

    fn summary(&self) -> Summary {
        *self.summary.get_or_init(|| {
            self.cells
                .get()
                .map_or_else(|| self.runner.summary(), |map| Summary::of(map.live()))
        })
    }

    /// The rule.
    pub fn rule(&self) -> Rule {
        self.header.rule()
    }

    /// The states that its cells may have.
    pub fn states(&self) -> States {
        self.header.states()
    }

    /// The grid.
    pub fn topology(&self) -> Topology {
        self.header.topology()
    }

    /// The engine in use; never [`Engine::Auto`]. A bounded grid runs on [`Engine::Tiles`] even
    /// if a quadtree was asked for, and so does Larger than Life. With more than two states,
    /// [`Engine::HashLife`] stands in for [`Engine::Streams`].
    pub fn engine(&self) -> Engine {
        self.runner.engine()
    }

    /// The live cells.
    pub fn cells(&self) -> CellSet {
        self.map().live().clone()
    }

    /// The state of every cell, alive or not.
    pub fn map(&self) -> CellMap {
        match self.cells.get() {
            Some(cells) => cells.clone(),
            None => (self.try_map(&Progress::new()))
                .expect("a step never leaves cells beyond the coordinate limit"),
        }
    }

    /// As `cells`, but it can be cancelled.
    pub(crate) fn try_cells(&self, progress: &Progress) -> Result<CellSet, StepError> {
        Ok(self.try_map(progress)?.live().clone())
    }

    /// As `map`, but it can be cancelled. The copy is not counted in the budget, so that the
    /// cells can be saved however full the memory is.
    pub(crate) fn try_map(&self, progress: &Progress) -> Result<CellMap, StepError> {
        if let Some(cells) = self.cells.get() {
            return Ok(cells.clone());
        }
        let cells = self
            .runner
            .cells(&Budget::unlimited().with_progress(progress))?;
        Ok(self.cells.get_or_init(|| cells).clone())
    }

    /// As `to_pattern`, but it can be cancelled.
    pub(crate) fn try_to_pattern(&self, progress: &Progress) -> Result<Pattern, StepError> {
        Ok(self
            .header
            .clone()
            .with_fitting_map(self.try_map(progress)?))
    }

    /// As `to_pattern`, with the copy of the cells made within a budget.
    #[cfg(all(feature = "commands", not(browser)))]
    pub(crate) fn into_pattern(mut self, budget: &Budget) -> Result<Pattern, StepError> {
        let map = self
            .cells
            .take()
            .map_or_else(|| self.runner.cells(budget), Ok)?;
        Ok(self.header.with_fitting_map(map))
    }

    /// The options and the budget, for other work that is to share them.
    pub(crate) fn resources(&self) -> (Options, &Budget) {
        (self.options, &self.budget)
    }

    /// Gives the engines' memory back to the budget, and keeps the cells. The next step loads them.
    pub(crate) fn release_engines(&mut self, progress: &Progress) -> Result<(), StepError> {
        self.try_map(progress)?;
        self.runner.release();
        Ok(())
    }

    /// Takes memory from the budget for something that is kept beside the engines. Their caches
    /// give way if it does not fit.
    pub(crate) fn reserve(
        &mut self,
        bytes: usize,
        progress: &Progress,
    ) -> Result<Reservation, StepError> {
        let budget = self.budget.for_small_work();
        if let Ok(memory) = budget.reserve(bytes) {
            return Ok(memory);
        }
        self.release_engines(progress)?;
        Ok(budget.reserve(bytes)?)
    }

    /// The present state, with the name and comments that it started with.
    pub fn to_pattern(&self) -> Pattern {
        self.header.clone().with_fitting_map(self.map())
    }

    /// Replaces everything but the options. What the engines have learnt is kept if the rule,
    /// states and grid are the same, so this is the fast way to go back to an earlier state.
    pub fn load(&mut self, pattern: &Pattern) {
        if !pattern.runs_like(&self.header) {
            self.runner = Runner::new(pattern, self.options, &self.budget);
        }
        self.header = pattern.clone().with_cells(CellSet::new());
        self.set_map(pattern.map());
    }

    /// Replaces all the cells, in whatever state, with these live ones. Those off the grid are
    /// left out.
    pub fn set_cells(&mut self, cells: CellSet) {
        self.set_map(&cells.into());
    }

    fn set_map(&mut self, map: &CellMap) {
        let map = map.inside(self.topology().area());
        match self.few_differences(&map) {
            Some(cells) => self.runner.flip(&cells),
            None => self.runner.unload(),
        }
        self.cells = map.into();
        (self.summary, self.safe_generations) = Default::default();
    }

    /// The cells in which the map differs from the present ones, if those are far fewer than all.
    fn few_differences(&self, map: &CellMap) -> Option<CellSet> {
        const MOST_CELLS: u128 = 4096;
        const MOST_BYTES: usize = 128 << 10;
        let old = self.cells.get()?.live();
        let most = MOST_CELLS.min(old.population() / 64);
        let is_close = old.population().abs_diff(map.live().population()) < most;
        let is_plain = self.states() == States::Two && self.rule().is_like_life();
        if !is_close || !self.runner.is_loaded() || !is_plain {
            return None;
        }
        let differences = old.try_symmetric_difference(map.live(), &Budget::new(MOST_BYTES));
        differences.ok().filter(|cells| cells.population() < most)
    }

    /// Puts one cell in state 1 or 0. A cell off the grid stays dead.
    pub fn set_cell(&mut self, cell: impl Into<Cell>, alive: bool) -> Result<(), LimitError> {
        let state = if alive { State::ALIVE } else { State::EMPTY };
        self.set_map(&self.map().with_state(&CellSet::from_cells([cell])?, state));
        Ok(())
    }
}

impl fmt::Debug for Universe {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        (out.debug_struct("Universe"))
            .field("rule", &self.header.rule_string())
            .field("generation", &self.generation())
            .field("engine", &self.engine())
            .finish_non_exhaustive()
    }
}
