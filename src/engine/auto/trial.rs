//! A challenger's run against the clock.

use std::time::Duration;

use super::referee::Terms;
use crate::engine::hashlife::HashLife;
use crate::engine::stepper::{Stepper, Stop, Watch};
use crate::engine::tiles::TileEngine;
use crate::grid::Progress;
use crate::sys::clock::Instant;

/// Roughly what it costs to hand a 64×64 block to the other engine and begin a step with it.
const HANDOVER_PER_BLOCK: Duration = Duration::from_micros(3);

/// Novelty is the number of new leaves per new node. Machines, whose squares recur, stay under the
/// first of these; soups are near the second or over it.
const NOVELTY_WHILE_LEARNING: f64 = 0.42;
const NOVELTY_OF_CHAOS: f64 = 0.58;

/// Whether the challenger won, and how far it got.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::engine) struct Verdict {
    pub(in crate::engine) won: bool,
    pub(in crate::engine) generations: u64,
}

pub(super) struct Trial<'a> {
    pub(super) terms: Terms,
    pub(super) started: Instant,
    /// What is left of the call that the leader is serving.
    pub(super) generations: u64,
    pub(super) progress: &'a Progress,
}

impl Trial<'_> {
    pub(super) fn affords(&self, blocks: u128) -> bool {
        blocks.saturating_mul(HANDOVER_PER_BLOCK.as_nanos()) <= self.terms.budget.as_nanos()
    }

    /// Stops after this part of the budget.
    fn watch(&self, divisor: u32) -> Watch<'_> {
        Watch::until(Instant::now() + self.terms.budget / divisor, self.progress)
    }

    /// Whether a loser's generations save more time than it costs to take its cells back.
    pub(super) fn is_worth_keeping(&self, generations: u64, blocks: u128) -> bool {
        generations as f64 / self.terms.pace > blocks as f64 * HANDOVER_PER_BLOCK.as_secs_f64()
    }

    /// Runs the loaded engine until it has won or its time is up.
    pub(super) fn race_hashlife(&self, engine: &mut HashLife) -> Verdict {
        let (nodes_before, leaves_before) = engine.entries();
        let mut done = 0;
        loop {
            let advance = engine.advance(self.generations - done, &self.watch(4));
            done += advance.generations;
            match advance.outcome {
                Err(Stop::Failed(_)) => return Verdict::default(),
                Err(Stop::OutOfTime) if engine.pace() <= self.terms.pace => {}
                _ => {
                    return Verdict {
                        won: true,
                        generations: done,
                    };
                }
            }
            let (nodes, leaves) = engine.entries();
            let novelty = leaves.saturating_sub(leaves_before) as f64
                / nodes.saturating_sub(nodes_before).max(1) as f64;
            let promise =
                (NOVELTY_OF_CHAOS - novelty) / (NOVELTY_OF_CHAOS - NOVELTY_WHILE_LEARNING);
            let extended = self.terms.extended_budget.mul_f64(promise.clamp(0.0, 1.0));
            if self.started.elapsed() >= self.terms.budget.max(extended) {
                return Verdict {
                    won: false,
                    generations: done,
                };
            }
        }
    }

    /// Whether the loaded engine is faster at a series of calls like this one.
    pub(super) fn hashlife_wins_short_calls(&self, engine: &mut HashLife) -> bool {
        const CALLS_TO_JUDGE: u32 = 8;
        let watch = self.watch(1);
        while watch.check().is_ok() {
            let started = Instant::now();
            for _ in 0..CALLS_TO_JUDGE {
                if engine.advance(self.generations, &watch).outcome.is_err() {
                    return false;
                }
            }
            let generations = f64::from(CALLS_TO_JUDGE) * self.generations as f64;
            if generations / started.elapsed().as_secs_f64() > self.terms.pace {
                return true;
            }
        }
        false
    }

    pub(super) fn tiles_win(&self, engine: &mut TileEngine) -> bool {
        // The first passes compute every tile, settled or not.
        const WARM_UP: u64 = 12;
        if engine.advance(WARM_UP, &self.watch(1)).outcome.is_err() {
            return false;
        }
        let started = Instant::now();
        let advance = engine.advance(1 << 40, &self.watch(8));
        advance.generations as f64 / started.elapsed().as_secs_f64() > self.terms.pace
    }
}
