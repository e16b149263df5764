//! When `auto` tries the other engine, and for how long.
//!
//! One engine, the leader, does the work while its pace is measured. As it runs it earns credit, a
//! share of its time, which is spent on *trials*: the other engine runs a copy of the cells, and
//! takes over if it proves faster. Each lost trial doubles the length of the next. So trials cost a
//! bounded share of any run, and an engine that needs a long run-up gets one in the end.
//!
//! Tiles show their pace at once. HashLife starts slowly and may then become faster without
//! bound, so its share rises, up to half of the time, when tiles are far from finishing.

use std::time::Duration;

use super::Engine;

const SHORTEST_TRIAL: Duration = Duration::from_millis(1);

/// A trial may always take this long; a longer one would stall a caller who takes short steps.
const UNNOTICED: Duration = Duration::from_millis(30);

/// Also how often progress is reported.
pub(super) const LONGEST_SLICE: Duration = Duration::from_millis(100);

/// A challenger must be this much faster, so that near ties do not switch back and forth.
pub(super) const WINNING_MARGIN: f64 = 1.25;

pub(super) struct Referee {
    elapsed: Duration,
    credit: Duration,
    next_trial: Duration,
    /// Generations and time not yet counted into `pace`.
    sample: (f64, Duration),
    pace: Option<f64>,
}

impl Referee {
    pub(super) fn new() -> Self {
        Self {
            elapsed: Duration::ZERO,
            credit: Duration::ZERO,
            next_trial: SHORTEST_TRIAL,
            sample: (0.0, Duration::ZERO),
            pace: None,
        }
    }

    /// How long the leader may run before the next decision.
    pub(super) fn slice(&self) -> Duration {
        (self.elapsed / 4).clamp(SHORTEST_TRIAL, LONGEST_SLICE)
    }

    /// The leader's generations a second, once it has run long enough to tell.
    pub(super) fn pace(&self) -> Option<f64> {
        self.pace
    }

    /// Counts a slice of the leader's. `own_pace` is the engine's word where it knows better.
    pub(super) fn record(
        &mut self,
        leader: Engine,
        generations: u64,
        time: Duration,
        own_pace: Option<f64>,
        remaining: u64,
    ) {
        self.elapsed += time;
        self.sample = (self.sample.0 + generations as f64, self.sample.1 + time);
        if self.sample.1 >= SHORTEST_TRIAL {
            let (generations, time) = std::mem::take(&mut self.sample);
            self.pace = Some(own_pace.unwrap_or(generations / time.as_secs_f64()));
        }
        let outlook = self.time_for(remaining) / self.elapsed.max(SHORTEST_TRIAL).as_secs_f64();
        let share = if leader == Engine::Tiles {
            (outlook / 40.0).clamp(0.08, 1.0)
        } else {
            0.04
        };
        self.credit += time.mul_f64(share);
    }

    fn time_for(&self, generations: u64) -> f64 {
        self.pace
            .filter(|&pace| pace > 0.0)
            .map_or(0.0, |pace| generations as f64 / pace)
    }

    /// The time that a trial may take now, in a call for this many generations, if one is due.
    pub(super) fn trial(&self, generations: u64) -> Option<Duration> {
        let unnoticed = (self.time_for(generations) / 4.0).max(UNNOTICED.as_secs_f64());
        let budget = Duration::from_secs_f64(self.next_trial.as_secs_f64().min(unnoticed));
        (self.pace.is_some() && self.credit >= self.next_trial).then_some(budget)
    }

    /// The leader stays, after a trial that took this long or was too costly to hold.
    pub(super) fn challenger_lost(&mut self, time: Duration) {
        const LONGEST_TRIAL: Duration = Duration::from_secs(60);
        self.credit = self.credit.saturating_sub(time);
        self.next_trial = (self.next_trial * 2).min(LONGEST_TRIAL);
    }

    pub(super) fn challenger_won(&mut self) {
        *self = Self {
            elapsed: self.elapsed,
            next_trial: self.next_trial,
            ..Self::new()
        };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The share of the time that lost trials take, in a run of 10,000 slices at a steady pace.
    fn share_of_trials(leader: Engine, generations_beyond: u64) -> f64 {
        let (mut referee, mut trials) = (Referee::new(), Duration::ZERO);
        for left in (0..10_000).rev() {
            referee.record(
                leader,
                1,
                Duration::from_millis(1),
                None,
                left + generations_beyond,
            );
            if let Some(budget) = referee.trial(10_000 + generations_beyond) {
                trials += budget;
                referee.challenger_lost(budget);
            }
        }
        trials.as_secs_f64() / 10.0
    }

    #[test]
    fn trials_take_a_small_share_unless_tiles_cannot_finish() {
        assert!((0.03..0.2).contains(&share_of_trials(Engine::Tiles, 0)));
        assert!((0.4..=1.0).contains(&share_of_trials(Engine::Tiles, 1 << 40)));
        assert!((0.01..=0.04).contains(&share_of_trials(Engine::HashLife, 1 << 40)));
    }

    #[test]
    fn short_calls_never_wait_long_for_a_trial() {
        let mut referee = Referee::new();
        for _ in 0..100_000 {
            referee.record(Engine::Tiles, 10, Duration::from_millis(10), None, 0);
            if let Some(budget) = referee.trial(10) {
                assert!(budget <= UNNOTICED);
                referee.challenger_lost(budget);
            }
        }
        assert!(referee.next_trial > UNNOTICED);
    }
}
