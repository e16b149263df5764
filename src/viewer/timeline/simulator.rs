//! The one universe that runs whichever tab is on show.
//!
//! It runs towards its target for about a frame's time, and returns the generation that it has
//! reached. So the window has something to show during a long jump. It runs in slices, each a
//! power of two, and the last ones get ever shorter, which leaves checkpoints just before the
//! target, ready for a step back.

use std::time::Duration;

use super::marks::{MarkId, Snapshot};
use crate::{Budget, Engine, LimitError, Options, Pattern, Progress, StepError, Universe};

/// The least work between reports: about a frame's worth, and in a replay much less.
const REPORT_INTERVAL: Duration = Duration::from_millis(14);
const REPLAY_REPORT_INTERVAL: Duration = Duration::from_millis(2);
/// The work also lasts this many times as long as a report takes to make.
const WORK_PER_REPORT: u32 = 14;
/// After a stretch is wrapped up, the engine waits up to a frame for the next. So it works this long
/// first.
const WRAP_UP_INTERVAL: Duration = Duration::from_millis(120);
/// A slice is halved when it takes this many times as long as it should.
const SLOW_SLICE: u32 = 4;

/// A stretch of a timeline to run, with no edit in it.
pub struct Stretch {
    pub mark: MarkId,
    /// A generation that follows from the mark.
    pub source: Pattern,
    pub target: u64,
    /// Whether the target is before the generation on show.
    pub is_replay: bool,
    pub options: Options,
    /// Cancelling this ends the stretch with its next report, which leaves the universe at that generation.
    pub wrap_up: Progress,
}

pub struct Report {
    pub mark: MarkId,
    pub snapshot: Snapshot,
    pub engine: Engine,
    /// The limit that the next generation would pass.
    pub limit: Option<LimitError>,
}

pub struct Simulator {
    universe: Universe,
    options: Options,
    /// The mark from which the universe's present state follows.
    mark: Option<MarkId>,
    /// The most generations to run in one go: a power of two.
    slice: u64,
    report_cost: Duration,
}

impl Simulator {
    pub fn new(options: Options, budget: &Budget) -> Self {
        Self {
            universe: Universe::with_budget(&Pattern::default(), options, budget),
            options,
            mark: None,
            slice: 1,
            report_cost: Duration::ZERO,
        }
    }

    pub fn options(&self) -> Options {
        self.options
    }

    /// Runs for a while by the clock. Call it again with the same stretch to go on.
    pub fn run(
        &mut self,
        stretch: &Stretch,
        progress: &Progress,
        clock: impl Fn() -> Duration,
    ) -> Result<Report, StepError> {
        self.load(stretch);
        self.universe.head_for(stretch.target);
        let least = match stretch.is_replay {
            true => REPLAY_REPORT_INTERVAL,
            false => REPORT_INTERVAL,
        };
        let begun = clock();
        let deadline = begun + least.max(self.report_cost * WORK_PER_REPORT);
        let mut limit = None;
        while let Some(log2) = (stretch.target - self.universe.generation()).checked_ilog2() {
            let (generations, started) = (self.slice.min(1 << log2), clock());
            match self.universe.step_with(generations, progress) {
                Ok(()) => self.resize_slice(generations, clock() - started),
                Err(StepError::Limit(reached)) => limit = Some(reached),
                Err(cancelled) => return Err(cancelled),
            }
            let is_early = stretch.wrap_up.is_cancelled() && clock() < begun + WRAP_UP_INTERVAL;
            if limit.is_some() || (clock() >= deadline && !is_early) {
                break;
            }
        }
        let started = clock();
        let snapshot = Snapshot::measure(self.universe.to_pattern());
        self.report_cost = clock() - started;
        Ok(Report {
            mark: stretch.mark,
            snapshot,
            engine: self.universe.engine(),
            limit,
        })
    }

    /// Loads the stretch's source, unless the universe is already on the way from it.
    fn load(&mut self, stretch: &Stretch) {
        let on_the_way = stretch.source.generation()..=stretch.target;
        let is_same_mark = self.mark == Some(stretch.mark);
        if is_same_mark && on_the_way.contains(&self.universe.generation()) {
            return;
        }
        self.universe.load(&stretch.source);
        // An engine that has taken the change in place will go on at its old pace.
        if !is_same_mark && !self.universe.is_loaded() {
            (self.slice, self.report_cost) = (1, Duration::ZERO);
        }
        self.mark = Some(stretch.mark);
    }

    fn resize_slice(&mut self, generations: u64, took: Duration) {
        let aim = REPORT_INTERVAL.max(self.report_cost * WORK_PER_REPORT);
        // A tree goes twice as far in about the same time, however long that is.
        if took < aim || matches!(self.universe.engine(), Engine::HashLife | Engine::Streams) {
            self.slice = self.slice.max(generations.saturating_mul(2).min(1 << 63));
        } else if took > aim * SLOW_SLICE {
            self.slice = generations.div_ceil(2);
        }
    }
}
