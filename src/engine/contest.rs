//! One call under `auto`: asks the policy what to do, does it, and records how it went.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use super::auto::{self, Decision, Demand, LONGEST_SLICE, Record, Round, Stint};
use super::loader::{Loader, Role};
use super::options::Engine;
use super::stepper::{Stepper, Stop, Watch};
use crate::grid::{Budget, Progress, StepError};
use crate::sys::clock::Instant;

/// What a tree learnt before it lost is kept only up to this size, or chaos would pile it up.
const LARGEST_IDLE_TREE: usize = 64 << 20;

/// The memory limit is divided by this, for the copy of the cells that a challenger gets.
const COPY_DIVISOR: usize = 4;

pub(super) struct Contest<'a> {
    pub(super) loader: &'a mut Loader,
    pub(super) record: &'a mut Record,
    pub(super) leader: &'a mut Box<dyn Stepper>,
    pub(super) challenger: Option<Box<dyn Stepper>>,
    /// Its `remaining` counts down as the leader goes on.
    pub(super) demand: Demand,
    pub(super) progress: &'a Progress,
}

impl Contest<'_> {
    pub(super) fn run(&mut self) -> Result<(), StepError> {
        let mut rescued = false;
        let mut outcome = Ok(());
        while self.demand.remaining > 0 && outcome.is_ok() {
            outcome = self.take_turn();
            if let Err(StepError::Limit(_)) = outcome {
                self.dismiss();
                if self.loader.free_idle()
                    || !std::mem::replace(&mut rescued, true) && self.rescue()
                {
                    outcome = Ok(());
                }
            }
        }
        self.dismiss();
        if let Err(StepError::Limit(_)) = outcome {
            self.loader.free_idle();
            self.progress.yield_point()?;
        }
        outcome
    }

    /// Only the leader's failures are errors. A challenger that fails has lost.
    fn take_turn(&mut self) -> Result<(), StepError> {
        self.progress.yield_point()?;
        match auto::decide(self.record, self.demand) {
            Decision::Lead(round) => {
                let (stint, outcome) = run(&mut **self.leader, round, None, self.progress);
                self.count(stint);
                return outcome;
            }
            Decision::Challenge(kind, most_blocks) => self.challenge(kind, most_blocks),
            Decision::Try(round) => self.try_alone(round),
            Decision::Race(round) => return self.race(round),
            Decision::Adopt => self.adopt(),
            Decision::Dismiss => self.dismiss(),
        }
        Ok(())
    }

    fn count(&mut self, stint: Stint) {
        self.record.leader_ran(stint);
        self.pass(stint.generations);
    }

    fn pass(&mut self, generations: u64) {
        self.demand.remaining -= generations;
        self.progress.add_generations(generations);
    }

    fn challenge(&mut self, kind: Engine, most_blocks: u128) {
        let started = Instant::now();
        let blocks = (most_blocks < u128::MAX).then(|| self.leader.blocks(self.progress));
        if let Some(Ok(blocks)) = blocks {
            self.record.blocks_counted(blocks);
        }
        if blocks.is_none_or(|blocks| blocks.is_ok_and(|blocks| blocks <= most_blocks)) {
            self.challenger = self.copy_into(kind).ok();
        }
        (self.record).challenger_loaded(kind, started.elapsed().as_secs_f64());
        if self.challenger.is_none() {
            self.dismiss();
        }
    }

    /// Another engine with the leader's cells.
    fn copy_into(&mut self, kind: Engine) -> Result<Box<dyn Stepper>, StepError> {
        let budget = Budget::new(self.loader.budget.memory_limit() / COPY_DIVISOR);
        let cells = self.leader.cells(&budget.with_progress(self.progress))?;
        let kind = self.loader.nearest_to(kind);
        let mut engine = (self.loader).load(kind, Role::Challenger, &cells, self.progress)?;
        engine.fall_in_with(self.leader.signs());
        Ok(engine)
    }

    fn try_alone(&mut self, round: Round) {
        if let Some(challenger) = &mut self.challenger {
            let (stint, outcome) = run(&mut **challenger, round, None, self.progress);
            self.judge(stint, outcome, false);
        }
    }

    fn race(&mut self, round: Round) -> Result<(), StepError> {
        let threads = self.loader.threads.clone();
        let (Some(pool), Some(challenger)) = (threads.pool(), &mut self.challenger) else {
            self.try_alone(round);
            return Ok(());
        };
        let (has_stopped, progress, mut theirs) = (&AtomicBool::new(false), self.progress, None);
        // The challenger ends the round, so that the leader never waits for it.
        let own_round = Round {
            generations: self.demand.remaining,
            seconds: 2.0 * LONGEST_SLICE,
        };
        let (own, outcome) = pool.in_place_scope(|scope| {
            scope.spawn(|_| {
                theirs = Some(run(&mut **challenger, round, Some(has_stopped), progress))
            });
            run(&mut **self.leader, own_round, Some(has_stopped), progress)
        });
        self.count(own);
        if let Some((stint, outcome)) = theirs {
            self.judge(stint, outcome, true);
        }
        outcome
    }

    fn judge(&mut self, stint: Stint, outcome: Result<(), StepError>, beside_leader: bool) {
        self.record.challenger_ran(stint, beside_leader);
        if outcome.is_err() {
            self.dismiss();
        }
    }

    /// A challenger that has run past the end of the call starts again from the leader's cells.
    fn adopt(&mut self) {
        let lead = self.record.lead().and_then(|lead| u64::try_from(lead).ok());
        let lead = lead.filter(|&lead| lead <= self.demand.remaining);
        if lead.is_none()
            && let Some(kind) = self.challenger.take().map(|engine| engine.kind())
        {
            self.challenger = self.copy_into(kind).ok();
        }
        let Some(mut challenger) = self.challenger.take() else {
            return self.dismiss();
        };
        challenger.set_overdraft(self.loader.budget.overdraft());
        let former = std::mem::replace(self.leader, challenger);
        self.retire(former);
        self.record.challenger_adopted();
        self.pass(lead.unwrap_or(0));
    }

    fn dismiss(&mut self) {
        if let Some(challenger) = self.challenger.take() {
            self.retire(challenger);
        }
        self.record.challenger_dismissed();
    }

    fn retire(&mut self, engine: Box<dyn Stepper>) {
        self.loader.retire(engine);
        (self.loader.idle).take_if(|idle| idle.bytes() > LARGEST_IDLE_TREE);
    }

    /// Tries another engine when the leader is out of memory. Returns whether that leads now.
    fn rescue(&mut self) -> bool {
        let (kind, seconds) = auto::last_resort(self.record);
        let started = Instant::now();
        self.challenge(kind, auto::blocks_within(seconds));
        while let Some(lead) = self.record.lead() {
            if auto::rescues(self.record, self.demand) {
                self.adopt();
                return true;
            }
            self.try_alone(Round {
                generations: self.demand.remaining - lead as u64,
                seconds: seconds / 8.0,
            });
            if started.elapsed().as_secs_f64() > seconds && !auto::rescues(self.record, self.demand)
            {
                self.dismiss();
            }
        }
        false
    }
}

/// Runs one round. In a race, the engine that stops first says so in `has_stopped`.
fn run(
    engine: &mut dyn Stepper,
    round: Round,
    has_stopped: Option<&AtomicBool>,
    progress: &Progress,
) -> (Stint, Result<(), StepError>) {
    let started = Instant::now();
    let watch = Watch {
        progress,
        deadline: Some(started + Duration::from_secs_f64(round.seconds)),
        race: has_stopped,
    };
    let advance = engine.advance(engine.next_step(round.generations), &watch);
    has_stopped.inspect(|flag| flag.store(true, Relaxed));
    let stint = Stint {
        generations: advance.generations,
        seconds: started.elapsed().as_secs_f64(),
        signs: engine.signs(),
    };
    match advance.outcome {
        Err(Stop::Failed(error)) => (stint, Err(error)),
        Ok(()) | Err(Stop::OutOfTime) => (stint, Ok(())),
    }
}
