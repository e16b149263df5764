//! The entry to analysis, and the limits that it works within.

use super::effort::Effort;
use super::error::AnalysisError;
use super::identify::{self, preset_emitters};
use super::object::{Census, cell_set, essentials};
use super::run::{Limits, Run};
use super::separate::{self, Separator};
use super::verdict::{Identity, Obstacle, Transient};
use crate::engine::Options;
use crate::grid::{Budget, Progress};
use crate::pattern::{CellSet, Pattern};
use crate::rule::States;
use crate::universe::Universe;

/// The population that may be looked at, for each generation of the budget.
const CELLS_PER_GENERATION: u128 = 4;

/// Answers questions about patterns, within a budget.
///
/// The budget counts generations and work, not time, so an answer is the same on every machine.
#[derive(Clone, Debug)]
pub struct Analyser {
    generations: u64,
    pub(super) options: Options,
    progress: Progress,
    /// A pool that is shared with other work. Without one, each question gets its own.
    pool: Option<Budget>,
}

impl Default for Analyser {
    fn default() -> Self {
        Self {
            generations: Self::DEFAULT_BUDGET,
            options: Options::new(),
            progress: Progress::new(),
            pool: None,
        }
    }
}

impl Analyser {
    /// The budget unless another is chosen.
    pub const DEFAULT_BUDGET: u64 = 1_000_000;

    /// An analyser with the default budget and [`Options`].
    pub fn new() -> Self {
        Self::default()
    }

    /// Searches at most this many generations. A budget above the default also raises, in
    /// proportion, the work that may be done and the population that may be looked at.
    #[must_use]
    pub fn with_budget(self, generations: u64) -> Self {
        Self {
            generations,
            ..self
        }
    }

    /// Runs patterns with these options.
    #[must_use]
    pub fn with_options(self, options: Options) -> Self {
        Self { options, ..self }
    }

    /// Reports the generations run to `progress`, and stops soon after it is cancelled.
    #[must_use]
    pub fn with_progress(self, progress: &Progress) -> Self {
        Self {
            progress: progress.clone(),
            ..self
        }
    }

    /// Uses the budget's threads and its [`Progress`], and takes its memory from the pool, which others
    /// may share. A memory limit in the options caps its share.
    #[must_use]
    pub fn within(self, budget: &Budget) -> Self {
        Self {
            progress: budget.progress().clone(),
            pool: Some(budget.clone()),
            ..self
        }
    }

    /// What the pattern is as a whole. Every verdict is confirmed by comparing cells. Under a rule
    /// that is not like Life's, it is seen only whether all of it repeats, comes to do so, or dies.
    pub fn identify(&self, pattern: &Pattern) -> Result<Identity, AnalysisError> {
        Ok(self.settle(pattern)?.0)
    }

    /// Runs the pattern until it has settled, and returns its identity with the state at the end
    /// of its lifespan. A periodic pattern comes back as it is, an emitter once its mechanism is
    /// running, and an unknown pattern as it was when the budget ran out. Of the states of a
    /// History or Super rule, only the walls are kept.
    pub fn settle(&self, pattern: &Pattern) -> Result<(Identity, Pattern), AnalysisError> {
        self.settle_with(pattern, self.effort())
    }

    pub(super) fn settle_with(
        &self,
        pattern: &Pattern,
        effort: Effort,
    ) -> Result<(Identity, Pattern), AnalysisError> {
        if !pattern.rule().is_like_life() {
            return identify::whole::identify(pattern, self.limits(), effort);
        }
        if let Some(identity) = self.identify_at_once(pattern)? {
            return Ok((identity, essentials(pattern)));
        }
        if let Some(next) = self.after_odd_step(pattern, &effort.budget)? {
            return self.settle_from_second(&next, effort);
        }
        let mut run = Run::new(pattern, self.limits(), effort)?;
        let mut finding = match identify::shortcut(&mut run)? {
            Some(finding) => finding,
            None => identify::identify(&mut run)?,
        };
        drop(run);
        for emitter in finding.0.emitters_mut() {
            preset_emitters::name(emitter, &self.progress)?;
        }
        Ok(finding)
    }

    /// As [`identify`](Self::identify), if the pattern is small and soon repeats. That takes microseconds.
    pub(crate) fn identify_at_once(
        &self,
        pattern: &Pattern,
    ) -> Result<Option<Identity>, AnalysisError> {
        Ok(identify::glance::identify(
            pattern,
            self.generations,
            &self.budget(),
        )?)
    }

    /// The next generation, if the live cells and the walls alone do not decide it. A wall wipes
    /// some of Super's dead states, and no cell is born in such a place until that is done.
    fn after_odd_step(
        &self,
        pattern: &Pattern,
        budget: &Budget,
    ) -> Result<Option<Pattern>, AnalysisError> {
        let may_be_odd = pattern.states() == States::Super
            && pattern.generation() < u64::MAX
            && pattern.cells().population() <= self.most_cells()
            && pattern.map().has_walls();
        if !may_be_odd {
            return Ok(None);
        }
        let next = |pattern: &Pattern| {
            let mut universe = Universe::with_budget(pattern, self.options, budget);
            universe.step(1)?;
            universe.try_to_pattern(budget.progress())
        };
        let (real, usual) = (next(pattern)?, next(&essentials(pattern))?);
        Ok((!real.cells().try_eq(usual.cells(), budget)?).then(|| essentials(&real)))
    }

    /// The verdict on the generation before this one, which never comes back.
    fn settle_from_second(
        &self,
        second: &Pattern,
        effort: Effort,
    ) -> Result<(Identity, Pattern), AnalysisError> {
        let (mut identity, end) = self.settle_with(second, effort)?;
        for emitter in identity.emitters_mut() {
            *emitter = emitter.clone().counted_from(second.generation() - 1);
        }
        match &mut identity {
            Identity::Periodic(species) => {
                let period = species.velocity().period();
                identity = Identity::Transient(Transient {
                    lifespan: 1,
                    cycle: end.topology().is_bounded().then_some(period),
                    census: self.census(&end)?,
                    name: None,
                });
            }
            Identity::Transient(transient) => transient.lifespan += 1,
            Identity::Unknown(attempt) => attempt.generations += 1,
            Identity::Emitter(_) | Identity::Emitters(_) => {}
        }
        Ok((identity, end))
    }

    /// Separates the pattern, as it is now, into independent objects and counts them. An object
    /// counts even if something is about to hit it.
    pub fn census(&self, pattern: &Pattern) -> Result<Census, AnalysisError> {
        self.count(pattern, self.scale() / 128, self.effort().left() / 8)
    }

    /// As [`census`](Self::census), but quick enough to repeat while a pattern runs. It looks
    /// ahead by 256 generations, and by fewer in a large and busy pattern, so objects of long
    /// period may be left in the remainder.
    pub fn quick_census(&self, pattern: &Pattern) -> Result<Census, AnalysisError> {
        const LEAST_WORK: u64 = 400_000;
        const MOST_WORK: u64 = 3_000_000;
        let population = u64::try_from(pattern.cells().population()).unwrap_or(u64::MAX);
        let work = population.saturating_mul(32 * separate::TRACING_WORK);
        self.count(pattern, 256, work.clamp(LEAST_WORK, MOST_WORK))
    }

    /// Fails if [`census`](Self::census) would refuse this many cells. A caller can ask before it
    /// copies them out of a universe.
    pub fn check_population(&self, population: u128) -> Result<(), AnalysisError> {
        let limit = self.most_cells();
        if population > limit {
            return Err(AnalysisError::TooLarge { population, limit });
        }
        Ok(())
    }

    /// Whether more memory might have led to a verdict.
    pub(super) fn was_short_of_memory(&self, identity: &Identity) -> bool {
        matches!(identity, Identity::Unknown(attempt) if attempt.obstacle == Obstacle::Population)
            && self.most_cells() < u128::from(self.scale()) * CELLS_PER_GENERATION
    }

    fn count(&self, pattern: &Pattern, horizon: u64, work: u64) -> Result<Census, AnalysisError> {
        self.check_population(pattern.cells().population())?;
        let mut effort = self.effort();
        let budget = effort.budget.clone();
        let _pattern = budget.reserve_anyway(CellSet::memory_use([pattern.cells()]));
        let mut separator = Separator::new(pattern, &budget)?;
        separator.trace(horizon, work, &mut effort)?;
        // Large slow ships take longest to recognise, and a big quiet machine eats up the work.
        if separator.tracer.time() < horizon && separator.tracer.narrow()? {
            separator.trace(horizon, work, &mut effort)?;
        }
        let parts = separator.finish(&effort)?;
        let remainder = cell_set(&parts.loose, &budget)?;
        Ok(Census::new(
            pattern.generation(),
            parts.objects,
            remainder,
            &budget,
        )?)
    }

    /// The memory for one question, and the way to cancel it.
    pub(super) fn budget(&self) -> Budget {
        let pool = match &self.pool {
            Some(shared) => self.options.share_of(shared),
            None => Budget::new(self.options.memory_limit()),
        };
        pool.with_progress(&self.progress).for_small_work()
    }

    fn scale(&self) -> u64 {
        self.generations.max(Self::DEFAULT_BUDGET)
    }

    pub(super) fn limits(&self) -> Limits {
        Limits {
            options: self.options,
            most_generations: self.generations,
            most_cells: self.most_cells(),
        }
    }

    pub(super) fn effort(&self) -> Effort {
        const WORK_PER_GENERATION: u64 = Effort::USUAL / Analyser::DEFAULT_BUDGET;
        let work = self.scale().saturating_mul(WORK_PER_GENERATION);
        Effort::new(&self.budget(), work)
    }

    fn most_cells(&self) -> u128 {
        (u128::from(self.scale()) * CELLS_PER_GENERATION)
            .min((self.budget().memory_limit() / separate::USUAL_BYTES_PER_CELL) as u128)
            .min(u32::MAX.into())
    }
}
