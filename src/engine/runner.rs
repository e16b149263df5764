//! Holds the engine that has a universe's cells, and runs it. It knows engines only by their trait.

use std::time::Duration;

use super::auto::{Demand, LONGEST_SLICE, Record};
use super::contest::Contest;
use super::kernel::InstructionSet;
use super::loader::{Loader, Role};
use super::options::{Engine, Options};
use super::stepper::{Stepper, Stop, Summary, Watch};
use crate::grid::{Budget, Progress, StepError};
use crate::pattern::{CellMap, CellSet, Pattern};
use crate::sys::clock::Instant;

/// The memory limit is divided by this, for the part of the cells being loaded that is not
/// counted. They are freed after the load, and an engine that just fits should not be refused.
const UNCOUNTED_INPUT_DIVISOR: usize = 4;

pub(crate) struct Runner {
    loader: Loader,
    leader: Option<Box<dyn Stepper>>,
    /// The kind of engine that the options start with, and the one that was last loaded or led.
    first: Engine,
    last: Engine,
    /// Present if the engine is ours to choose.
    record: Option<Record>,
    /// Whether engines keep the cells of odd generations in state 2.
    is_strobing: bool,
}

impl Runner {
    /// A runner for the pattern's rule, states and grid, with no cells. The memory comes from the
    /// budget, whatever the options say.
    pub(crate) fn new(like: &Pattern, options: Options, budget: &Budget) -> Self {
        Self::with_instructions(like, options, budget, InstructionSet::best())
    }

    pub(super) fn with_instructions(
        like: &Pattern,
        options: Options,
        budget: &Budget,
        instructions: InstructionSet,
    ) -> Self {
        let loader = Loader::new(like, instructions, options.threads_in(budget), budget);
        let first = loader.nearest_to(options.engine);
        let has_choice = options.engine == Engine::Auto && loader.has_trees();
        Self {
            loader,
            leader: None,
            first,
            last: first,
            record: has_choice.then(|| Record::new(first)),
            is_strobing: like.rule().is_strobing(),
        }
    }

    /// The kind of engine that leads, or last led.
    pub(crate) fn engine(&self) -> Engine {
        self.last
    }

    pub(crate) fn is_loaded(&self) -> bool {
        self.leader.is_some()
    }

    /// Forgets the cells, and keeps what the engine has learnt.
    pub(crate) fn unload(&mut self) {
        if let Some(leader) = self.leader.take() {
            self.loader.retire(leader);
        }
    }

    /// Forgets the cells, and gives all memory back.
    pub(crate) fn release(&mut self) {
        self.unload();
        self.loader.free_idle();
    }

    /// `turn` is as `Pattern::turn` gives it.
    pub(crate) fn load(
        &mut self,
        cells: &CellMap,
        turn: u64,
        progress: &Progress,
    ) -> Result<(), StepError> {
        self.unload();
        let live = cells.live();
        let cells = match turn {
            0 => cells,
            _ => &CellMap::from_planes([CellSet::new(), live.clone()]).with_all_alive(live.clone()),
        };
        let loader = &mut self.loader;
        loader.prepare_for(cells)?;
        let kinds = match self.record {
            Some(_) => &loader.choices(self.last, cells)[..],
            None => &[self.first],
        };
        let uncounted = loader.budget.memory_limit() / UNCOUNTED_INPUT_DIVISOR;
        let _input = (loader.budget).reserve_anyway(cells.memory_use().saturating_sub(uncounted));

        let is_full = |loaded: &Result<_, _>| matches!(loaded, Err(StepError::Limit(_)));
        let mut loaded = loader.load(kinds[0], Role::Leader, cells, progress);
        if is_full(&loaded) && loader.free_idle() {
            loaded = loader.load(kinds[0], Role::Leader, cells, progress);
        }
        if is_full(&loaded)
            && let Some(&other) = kinds.get(1)
        {
            loaded = loader.load(other, Role::Leader, cells, progress);
        }
        self.last = self.leader.insert(loaded?).kind();
        if let Some(record) = &mut self.record {
            record.loaded(self.last);
        }
        Ok(())
    }

    /// Flips these few cells if the engine can do that in place, and otherwise unloads it.
    pub(crate) fn flip(&mut self, cells: &CellSet) {
        if !self
            .leader
            .as_mut()
            .is_some_and(|engine| engine.flip(cells))
        {
            self.unload();
        }
    }

    /// A copy of the cells, made within `budget`.
    pub(crate) fn cells(&self, budget: &Budget) -> Result<CellMap, StepError> {
        match &self.leader {
            Some(engine) if self.is_strobing => Ok(engine.cells(budget)?.live().clone().into()),
            Some(engine) => engine.cells(budget),
            None => Ok(CellMap::new()),
        }
    }

    pub(crate) fn summary(&self) -> Summary {
        self.leader
            .as_deref()
            .map(Stepper::summary)
            .unwrap_or_default()
    }

    /// As `Stepper::count`.
    pub(crate) fn count(&mut self) -> Option<u128> {
        Some(self.leader.as_mut()?.count())
    }

    /// Runs the loaded cells until `remaining` is 0, counting it down. The caller expects to ask
    /// for `later` more generations after these.
    pub(crate) fn advance(
        &mut self,
        remaining: &mut u64,
        later: u64,
        progress: &Progress,
    ) -> Result<(), StepError> {
        let Some(leader) = &mut self.leader else {
            // Without cells, every generation is the same.
            *remaining = 0;
            return Ok(());
        };
        let Some(record) = &mut self.record else {
            return run_alone(&mut **leader, &mut self.loader, remaining, progress);
        };
        let mut contest = Contest {
            demand: Demand {
                remaining: *remaining,
                later,
                has_several_cores: self.loader.threads.are_several(),
            },
            loader: &mut self.loader,
            record,
            leader,
            challenger: None,
            progress,
        };
        let outcome = contest.run();
        *remaining = contest.demand.remaining;
        self.last = leader.kind();
        outcome
    }
}

/// Runs in slices of time, so that progress is reported.
fn run_alone(
    engine: &mut dyn Stepper,
    loader: &mut Loader,
    remaining: &mut u64,
    progress: &Progress,
) -> Result<(), StepError> {
    while *remaining > 0 {
        let deadline = Instant::now() + Duration::from_secs_f64(LONGEST_SLICE);
        let advance = engine.advance(*remaining, &Watch::until(deadline, progress));
        *remaining -= advance.generations;
        progress.add_generations(advance.generations);
        match advance.outcome {
            Err(Stop::Failed(StepError::Limit(_))) if loader.free_idle() => {}
            Err(Stop::Failed(error)) => return progress.yield_point().and(Err(error)),
            Ok(()) | Err(Stop::OutOfTime) => {}
        }
    }
    Ok(())
}
