//! When `auto` tries the other engine, and for how long.
//!
//! One engine, the leader, does the work while its pace is measured. Now and then there is a
//! *trial*: the other engine runs a copy of the cells, and takes over if it proves faster. All
//! trials together get an allowance, a small share of the time spent so far, and each lost trial
//! doubles the length of the next. So they cost little, and an engine that needs a long run-up
//! gets one in the end.
//!
//! Tiles show their pace at once. HashLife starts slowly and may then become faster without
//! bound, so its allowance also grows with the time that tiles still need.

use std::time::Duration;

use crate::engine::options::Engine;

const SHORTEST_TRIAL: Duration = Duration::from_millis(1);

/// A trial may always take this long; a longer one would stall a caller who takes short steps.
const UNNOTICED: Duration = Duration::from_millis(30);

/// Also how often progress is reported.
pub(in crate::engine) const LONGEST_SLICE: Duration = Duration::from_millis(100);

/// A challenger must be this much faster, so that near ties do not switch back and forth.
const WINNING_MARGIN: f64 = 1.25;

/// The share of the time spent that trials may always have.
const LEAST_SHARE: f64 = 0.05;

/// The share of the time still to come that HashLife may have on trust.
const TRUSTED: Outlook = Outlook {
    share: 0.02,
    most_per_second_spent: 2.0,
    head_start: 0.05,
};

/// The share that it may have while it is learning.
const LEARNING: Outlook = Outlook {
    share: 0.17,
    most_per_second_spent: 4.0,
    head_start: 0.2,
};

/// A trial takes at most this share of what is left of the call, unless it goes unnoticed.
const LARGEST_SHARE_OF_CALL: f64 = 0.25;

/// An allowance that follows the time still to come. That may be endless, so the time spent so
/// far caps it.
struct Outlook {
    share: f64,
    most_per_second_spent: f64,
    /// The seconds that are allowed before any have been spent.
    head_start: f64,
}

impl Outlook {
    fn seconds(&self, to_come: f64, spent: f64) -> f64 {
        let most = self.head_start + self.most_per_second_spent * spent;
        most.min(self.share * to_come)
    }
}

/// What a challenger is given and must achieve.
#[derive(Clone, Copy)]
pub(in crate::engine) struct Terms {
    pub(in crate::engine) budget: Duration,
    /// How long HashLife may go on if it mostly meets what it has seen before.
    pub(in crate::engine) extended_budget: Duration,
    /// The generations a second to beat.
    pub(in crate::engine) pace: f64,
    /// The rest of the call is too short to judge by, so the challenger runs it repeatedly.
    pub(in crate::engine) repeated: bool,
}

pub(in crate::engine) struct Referee {
    /// The time that leaders have worked, and that lost trials have taken.
    elapsed: Duration,
    spent: Duration,
    next_trial: Duration,
    /// Generations and time not yet counted into `pace`.
    sample: (f64, Duration),
    /// The first sample is thrown away: it is mostly the cost of starting.
    warmed_up: bool,
    pace: Option<f64>,
}

impl Referee {
    pub(in crate::engine) fn new() -> Self {
        Self {
            elapsed: Duration::ZERO,
            spent: Duration::ZERO,
            next_trial: SHORTEST_TRIAL,
            sample: (0.0, Duration::ZERO),
            warmed_up: false,
            pace: None,
        }
    }

    /// How long the leader may run before the next decision.
    pub(in crate::engine) fn slice(&self) -> Duration {
        (self.elapsed / 8).clamp(SHORTEST_TRIAL / 2, LONGEST_SLICE)
    }

    /// A power of two of generations that the leader runs well within this time.
    pub(in crate::engine) fn round_number(&self, time: Duration) -> u64 {
        let generations = (self.pace.unwrap_or(0.0) * time.as_secs_f64()) as u64;
        1 << generations.max(1).ilog2()
    }

    /// Counts a slice of the leader's. `own_pace` is the engine's word where it knows better.
    pub(in crate::engine) fn record(
        &mut self,
        generations: u64,
        time: Duration,
        own_pace: Option<f64>,
    ) {
        self.elapsed += time;
        self.sample = (self.sample.0 + generations as f64, self.sample.1 + time);
        if self.sample.1 >= SHORTEST_TRIAL / 2 {
            let (generations, time) = std::mem::take(&mut self.sample);
            let pace = own_pace.unwrap_or(generations / time.as_secs_f64());
            if self.warmed_up {
                self.pace = Some(pace);
            }
            self.warmed_up = true;
        }
    }

    /// The terms of a trial, if one is due with this many generations of the call to go.
    pub(in crate::engine) fn trial(&self, leader: Engine, remaining: u64) -> Option<Terms> {
        let pace = self.pace.filter(|&pace| pace > 0.0)?;
        let (elapsed, spent, length) = (
            self.elapsed.as_secs_f64(),
            self.spent.as_secs_f64(),
            self.next_trial.as_secs_f64(),
        );
        let to_come = remaining as f64 / pace;
        let outlook = if leader == Engine::Tiles {
            to_come
        } else {
            0.0
        };
        let allowance = TRUSTED.seconds(outlook, elapsed).max(LEAST_SHARE * elapsed);
        let extended = LEARNING.seconds(outlook, elapsed) - spent;
        let budget = length.min((to_come * LARGEST_SHARE_OF_CALL).max(UNNOTICED.as_secs_f64()));
        (spent + budget <= allowance).then(|| Terms {
            budget: Duration::from_secs_f64(budget),
            extended_budget: Duration::from_secs_f64(extended.max(budget)),
            pace: pace * WINNING_MARGIN,
            repeated: to_come < budget,
        })
    }

    /// The leader is out of memory, so the challenger need only be tolerably fast.
    pub(in crate::engine) fn last_resort(&self) -> Terms {
        let budget = Duration::from_millis(500);
        Terms {
            budget,
            extended_budget: budget,
            pace: self.pace.unwrap_or(0.0) / 2.0,
            repeated: false,
        }
    }

    /// The leader stays, after a trial that took this long or was too costly to hold.
    pub(in crate::engine) fn challenger_lost(&mut self, time: Duration) {
        const LONGEST_TRIAL: Duration = Duration::from_secs(60);
        self.spent += time;
        self.next_trial = (self.next_trial * 2).min(LONGEST_TRIAL);
    }

    pub(in crate::engine) fn challenger_won(&mut self) {
        *self = Self {
            elapsed: self.elapsed,
            spent: self.elapsed.mul_f64(LEAST_SHARE),
            next_trial: self.next_trial,
            ..Self::new()
        };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The seconds that lost trials take during ten seconds at a steady pace.
    fn cost_of_trials(
        leader: Engine,
        generations_beyond: u64,
        length: fn(Terms) -> Duration,
    ) -> f64 {
        let mut referee = Referee::new();
        for left in (0..10_000).rev() {
            referee.record(1, Duration::from_millis(1), None);
            if let Some(terms) = referee.trial(leader, left + generations_beyond) {
                referee.challenger_lost(length(terms));
            }
        }
        referee.spent.as_secs_f64()
    }

    #[test]
    fn trials_take_a_small_share_unless_tiles_cannot_finish() {
        let plain = |terms: Terms| terms.budget;
        assert!((0.1..=0.5).contains(&cost_of_trials(Engine::Tiles, 0, plain)));
        assert!(
            (0.1..=2.5).contains(&cost_of_trials(Engine::Tiles, 0, |terms| terms.extended_budget))
        );
        assert!((5.0..=21.0).contains(&cost_of_trials(Engine::Tiles, 1 << 40, plain)));
        assert!((0.1..=0.5).contains(&cost_of_trials(Engine::HashLife, 1 << 40, plain)));
    }

    #[test]
    fn short_calls_never_wait_long_for_a_trial() {
        let mut referee = Referee::new();
        for _ in 0..100_000 {
            referee.record(10, Duration::from_millis(10), None);
            if let Some(terms) = referee.trial(Engine::Tiles, 10) {
                assert!(terms.extended_budget <= UNNOTICED);
                referee.challenger_lost(terms.budget);
            }
        }
        assert!(referee.next_trial > UNNOTICED);
    }
}
