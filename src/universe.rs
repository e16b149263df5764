//! A pattern in motion.

use crate::engine::{CellsEngine, Engine, Options, Progress, StepError};
use crate::grid::{Cell, LimitError, Rect, Topology};
use crate::pattern::{CellSet, Pattern};
use crate::rule::Rule;

/// A pattern that can be advanced and edited.
pub struct Universe {
    pattern: Pattern,
    options: Options,
}

impl Universe {
    /// A universe that starts as the pattern, with the default [`Options`].
    pub fn new(pattern: &Pattern) -> Self {
        Self::with_options(pattern, Options::new())
    }

    /// A universe that starts as the pattern.
    pub fn with_options(pattern: &Pattern, options: Options) -> Self {
        Self {
            pattern: pattern.clone(),
            options,
        }
    }

    /// Advances by this many generations.
    pub fn step(&mut self, generations: u64) -> Result<(), StepError> {
        self.step_with(generations, &Progress::new())
    }

    /// Advances by this many generations, reporting to `progress` and stopping if it is cancelled.
    pub fn step_with(&mut self, generations: u64, progress: &Progress) -> Result<(), StepError> {
        let start = self.generation();
        start
            .checked_add(generations)
            .ok_or(LimitError::Generation)?;
        let mut engine = CellsEngine::new(
            self.pattern.cells(),
            self.rule(),
            self.topology(),
            self.options.memory_limit(),
        )?;
        let mut done = 0;
        let outcome = (0..generations).try_for_each(|_| {
            if progress.is_cancelled() {
                return Err(StepError::Cancelled);
            }
            engine.step()?;
            progress.add_generations(1);
            done += 1;
            Ok(())
        });
        self.pattern = self
            .pattern
            .clone()
            .with_cells(engine.cells()?)
            .with_generation(start + done);
        outcome
    }

    /// The present generation.
    pub fn generation(&self) -> u64 {
        self.pattern.generation()
    }

    /// The number of live cells.
    pub fn population(&self) -> u128 {
        self.pattern.cells().population()
    }

    /// The smallest rectangle around the live cells; `None` if there are none.
    pub fn bounds(&self) -> Option<Rect> {
        self.pattern.cells().bounds()
    }

    /// The rule.
    pub fn rule(&self) -> Rule {
        self.pattern.rule()
    }

    /// The grid.
    pub fn topology(&self) -> Topology {
        self.pattern.topology()
    }

    /// The engine in use; never [`Engine::Auto`].
    pub fn engine(&self) -> Engine {
        Engine::Cells
    }

    /// The live cells.
    pub fn cells(&self) -> CellSet {
        self.pattern.cells().clone()
    }

    /// The present state, with the name and comments that it started with.
    pub fn to_pattern(&self) -> Pattern {
        self.pattern.clone()
    }

    /// Replaces everything but the options. What the engine has learnt about the rule is kept,
    /// so this is the fast way to go back to an earlier state.
    pub fn load(&mut self, pattern: &Pattern) {
        self.pattern = pattern.clone();
    }

    /// Replaces the live cells. Those off the grid are left out.
    pub fn set_cells(&mut self, cells: CellSet) {
        self.pattern = self.pattern.clone().with_cells(cells);
    }

    /// Makes one cell alive or dead. A cell off the grid stays dead.
    pub fn set_cell(&mut self, cell: impl Into<Cell>, alive: bool) -> Result<(), LimitError> {
        self.set_cells(self.cells().with_cell(cell, alive)?);
        Ok(())
    }
}
