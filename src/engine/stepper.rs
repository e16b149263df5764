//! What every engine can do.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use super::history::Split;
use super::options::Engine;
use crate::grid::{Budget, Cell, LimitError, Progress, Rect, StepError};
use crate::pattern::{CellMap, CellSet};
use crate::sys::clock::Instant;

pub(super) trait Stepper: Send + Sync {
    fn kind(&self) -> Engine;

    /// Runs this many generations, or stops early at a whole one.
    fn advance(&mut self, generations: u64, watch: &Watch) -> Advance;

    /// A copy of the cells, made within `budget`. It also fails if a cell has passed the
    /// coordinate limit.
    fn cells(&self, budget: &Budget) -> Result<CellMap, StepError>;

    /// Costs less than `cells`. It is meaningless once a cell has passed the coordinate limit.
    fn summary(&self) -> Summary;

    /// The population, for a caller that asks in every generation.
    fn count(&mut self) -> u128 {
        self.summary().population
    }

    /// Makes those of these few cells that are alive dead, and the others alive. If it cannot, it says
    /// so and has to be loaded anew.
    fn flip(&mut self, _cells: &CellSet) -> bool {
        false
    }

    /// As many of these generations as it runs in one piece. A piece is lost if it is cut short.
    fn next_step(&self, generations: u64) -> u64 {
        generations
    }

    /// Lets a tree that takes over from another skip the short steps which that one began with.
    fn fall_in_with(&mut self, _leader: Signs) {}

    /// What it can tell about its work at next to no cost.
    fn signs(&self) -> Signs {
        Signs::default()
    }

    /// About how many 64×64 blocks have a live cell, with every copy counted.
    fn blocks(&self, progress: &Progress) -> Result<u128, StepError> {
        let cells = self.cells(&Budget::unlimited().with_progress(progress))?;
        Ok(cells.live().block_count())
    }

    /// Lets it grow to this many bytes even if the pool is empty.
    fn set_overdraft(&mut self, _bytes: usize) {}

    /// The engine, if it has learnt what would help it with other cells.
    fn into_learner(self: Box<Self>) -> Option<Box<dyn Learner>> {
        None
    }
}

/// An engine that is worth keeping for the next cells.
pub(super) trait Learner: Stepper {
    /// Replaces the cells and keeps what it knows. On failure the universe is empty.
    fn load(&mut self, cells: Split, progress: &Progress) -> Result<(), StepError>;

    /// The same, for an engine that was made for a rule of many states.
    fn load_states(&mut self, cells: &CellMap, progress: &Progress) -> Result<(), StepError>;

    fn bytes(&self) -> usize;
}

/// What `auto` goes by, besides the clock. An engine leaves out what it does not know.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Signs {
    /// As `Stepper::blocks`.
    pub(super) blocks: Option<u128>,
    /// Its work is too small to share between threads.
    pub(super) needs_one_core: bool,
    /// A tree's new leaves for each new node. It is low where the small squares recur.
    pub(super) novelty: Option<f64>,
    /// The share of a tree's work that goes to ships passing others that come the opposite way.
    pub(super) oncoming: Option<f64>,
    /// A tree's longest step, as a power of two.
    pub(super) stride: Option<u32>,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Summary {
    pub(crate) population: u128,
    pub(crate) bounds: Option<Rect>,
}

impl Summary {
    pub(crate) fn of(cells: &CellSet) -> Self {
        Self {
            population: cells.population(),
            bounds: cells.bounds(),
        }
    }

    /// That of the cell `start` and the 63 to its right, for each set bit from the lowest.
    pub(super) fn of_row(start: Cell, bits: u64) -> Self {
        let at = |column: u32| start.offset(column.into(), 0);
        Self {
            population: bits.count_ones().into(),
            bounds: (bits.checked_ilog2())
                .map(|last| Rect::from_corners(at(bits.trailing_zeros()), at(last))),
        }
    }

    /// That of both sets together, which share no cell.
    pub(super) fn plus(self, other: Self) -> Self {
        Self {
            population: self.population.saturating_add(other.population),
            bounds: self
                .bounds
                .into_iter()
                .chain(other.bounds)
                .reduce(Rect::union),
        }
    }
}

/// How far a call to `Stepper::advance` got, and why not further.
pub(super) struct Advance {
    pub(super) generations: u64,
    pub(super) outcome: Result<(), Stop>,
}

impl Advance {
    /// Takes so many steps of one generation, each of which changes nothing if it fails.
    pub(super) fn one_by_one(
        generations: u64,
        watch: &Watch,
        mut step: impl FnMut() -> Result<(), StepError>,
    ) -> Self {
        for done in 0..generations {
            let outcome = watch.check().and_then(|()| Ok(step()?));
            if outcome.is_err() {
                return Self {
                    generations: done,
                    outcome,
                };
            }
        }
        Self {
            generations,
            outcome: Ok(()),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stop {
    OutOfTime,
    Failed(StepError),
}

impl From<LimitError> for Stop {
    fn from(limit: LimitError) -> Self {
        Self::Failed(limit.into())
    }
}

impl From<StepError> for Stop {
    fn from(error: StepError) -> Self {
        Self::Failed(error)
    }
}

/// The reasons to stop that lie outside an engine.
#[derive(Clone, Copy)]
pub(super) struct Watch<'a> {
    pub(super) progress: &'a Progress,
    pub(super) deadline: Option<Instant>,
    /// Present in a race, where an engine keeps to one thread. Once it is set, the time is up.
    pub(super) race: Option<&'a AtomicBool>,
}

impl<'a> Watch<'a> {
    pub(super) fn until(deadline: Instant, progress: &'a Progress) -> Self {
        Self {
            progress,
            deadline: Some(deadline),
            race: None,
        }
    }

    /// Stops only for a cancel.
    pub(super) fn patient(progress: &'a Progress) -> Self {
        Self {
            progress,
            deadline: None,
            race: None,
        }
    }

    pub(super) fn check(&self) -> Result<(), Stop> {
        if self.progress.yield_point().is_err() {
            Err(Stop::Failed(StepError::Cancelled))
        } else if self
            .deadline
            .is_some_and(|deadline| Instant::now() >= deadline)
            || self.race.is_some_and(|is_over| is_over.load(Relaxed))
        {
            Err(Stop::OutOfTime)
        } else {
            Ok(())
        }
    }
}
