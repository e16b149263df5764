//! Which engine runs next, and for how long: a pure function of the record.
//!
//! One engine, the *leader*, holds the cells. Now and then a *challenger* is given a copy and runs
//! in rounds, until it is adopted as the leader or dismissed. `allowed_loss.rs` says how long a tree may
//! be slower than its rival.
//!
//! Where tiles leave a core idle and may well finish first, the challenger runs on that core and the
//! tiles go on.

use super::allowed_loss::{
    Demand, FIRST_PROMISE, LEAST_SHARE, UNNOTICED, allowed_loss, forecast, is_hopeful, is_learning,
    is_worth_a_bet, last_tree, may_lose, promise, spare_time, time_to_come, trust_in,
};
use super::record::{COST_OF_IDLE_CORE, Challenger, Record, SHORTEST_SAMPLE, Showing, WARM_UP};
use crate::engine::options::Engine;

/// Also how often progress is reported.
pub(in crate::engine) const LONGEST_SLICE: f64 = 0.1;

/// A trial waits until the time spent is this many times what it was at the last.
const TRIAL_SPACING: f64 = 1.5;

/// Roughly what it costs to hand a 64×64 block to another engine and begin a step with it.
const HANDOVER_PER_BLOCK: f64 = 3e-6;

/// A pass over a single tile is slower than this many generations a second.
const BEYOND_TILES: f64 = 1e8;

/// A tree's steps double. If its pace rises by less than this, they take ever longer.
const RISE_WHILE_LEARNING: f64 = 1.5;

/// A tree takes about this many steps like its first to reach a long stride.
const STEPS_OF_RUN_UP: f64 = 10.0;

/// Layers make all else take up to twice as long, but a share of oncoming ships this large goes on
/// growing with the steps. Machines with loops of gliders stay near 0.2.
const HEAVY_TRAFFIC: f64 = 0.3;

/// An engine runs until it reaches either limit, or a tree until the end of a step.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::engine) struct Round {
    pub(in crate::engine) generations: u64,
    pub(in crate::engine) seconds: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::engine) enum Decision {
    Lead(Round),
    /// Give this engine a copy of the cells, unless they have more 64×64 blocks than this.
    Challenge(Engine, u128),
    /// Run the challenger, while the leader waits.
    Try(Round),
    /// Run both, on one thread each, until either stops.
    Race(Round),
    Adopt,
    Dismiss,
}

pub(in crate::engine) fn decide(record: &Record, demand: Demand) -> Decision {
    let decision = match &record.challenger {
        Some(challenger) if challenger.showing.engine == Engine::Tiles => {
            return judge_tiles(record, &challenger.showing, demand);
        }
        Some(challenger) => return judge_tree(record, challenger, demand),
        None if record.leader.engine == Engine::Tiles => challenge_tiles(record, demand),
        None => challenge_tree(record, demand),
    };
    decision.unwrap_or(Decision::Lead(Round {
        generations: demand.remaining,
        seconds: slice(record),
    }))
}

/// How long an engine may run before the next decision.
fn slice(record: &Record) -> f64 {
    (record.elapsed / 8.0).clamp(SHORTEST_SAMPLE, LONGEST_SLICE)
}

fn handover(record: &Record) -> f64 {
    record.blocks as f64 * HANDOVER_PER_BLOCK
}

fn is_trial_due(record: &Record) -> bool {
    record.elapsed >= record.last_trial * TRIAL_SPACING + 2.0 * SHORTEST_SAMPLE
}

/// The kind of tree that suits the traffic which the last one saw.
fn suitable_tree(last: &Showing) -> Engine {
    match last.signs.oncoming {
        Some(share) if share >= HEAVY_TRAFFIC => Engine::Streams,
        Some(_) => Engine::HashLife,
        None => last.engine,
    }
}

fn challenge_tiles(record: &Record, demand: Demand) -> Option<Decision> {
    let pace = record.leader.pace.filter(|_| is_trial_due(record))?;
    let last_tree = last_tree(record);
    let promise = last_tree
        .map_or(0.0, |tree| promise(record, tree))
        .max(FIRST_PROMISE);
    let mut allowance = allowed_loss(record, promise, 0.0, pace, demand);
    if can_race(record, demand) && last_tree.is_none() {
        allowance /= COST_OF_IDLE_CORE;
    }
    if allowance < 2.0 * (handover(record) + SHORTEST_SAMPLE) {
        return None;
    }
    // A tree takes a step for every bit of what is left, so the tiles leave it few.
    let soon = pace * slice(record).max(2.0 * handover(record));
    Some(
        match demand.remaining % (1 << (soon as u64).max(1).ilog2()) {
            odd if odd == 0 || odd == demand.remaining => {
                Decision::Challenge(last_tree.map_or(Engine::HashLife, suitable_tree), u128::MAX)
            }
            odd => Decision::Lead(Round {
                generations: odd,
                seconds: LONGEST_SLICE,
            }),
        },
    )
}

/// Whether the leader leaves a core idle, for long enough to wake it, and may finish before a tree.
fn can_race(record: &Record, demand: Demand) -> bool {
    let (leader, longest) = (&record.leader, UNNOTICED + 10.0 * record.elapsed);
    let is_close = |pace: f64| {
        demand.remaining as f64 / pace > 10.0 * SHORTEST_SAMPLE
            && time_to_come(demand, pace) < longest
    };
    demand.has_several_cores && leader.signs.needs_one_core && leader.pace.is_some_and(is_close)
}

fn judge_tree(record: &Record, challenger: &Challenger, demand: Demand) -> Decision {
    let (tree, lead) = (&challenger.showing, challenger.lead);
    let pace = record.leader.pace.unwrap_or(f64::MIN_POSITIVE);
    let lost = challenger.loss();
    // A tree that is likely to win gets every core.
    let is_favourite = is_learning(tree) || is_worth_a_bet(record, tree, pace, demand);
    let races = can_race(record, demand) && !is_favourite;
    let left = i128::from(demand.remaining) - lead;
    let is_hopeful = match lead {
        0.. => is_hopeful(record, tree, lost, pace, demand),
        // The tree has nothing to lose, and has to make up its lag.
        _ => {
            may_lose(record, tree, lost, pace, demand)
                || left as f64 / tree.pace.unwrap_or(0.0) < demand.remaining as f64 / pace
        }
    };
    let is_worth_keeping = lead as f64 / pace > 2.0 * handover(record);
    if lead > 0 && is_hopeful && (!races || left == 0 || forecast(tree) > 2.0 * pace) {
        return Decision::Adopt;
    }
    if !is_hopeful {
        return if is_worth_keeping {
            Decision::Adopt
        } else {
            Decision::Dismiss
        };
    }
    let round = Round {
        generations: left.try_into().unwrap_or(u64::MAX),
        seconds: slice(record),
    };
    if races {
        Decision::Race(round)
    } else {
        Decision::Try(round)
    }
}

fn challenge_tree(record: &Record, demand: Demand) -> Option<Decision> {
    let tree = &record.leader;
    if let Some((rival, pace)) = record.fastest_rival()
        && !is_hopeful(record, tree, tree.loss(), pace, demand)
        && record.elapsed - record.last_trial > 2.0 * handover(record).min(tree.loss())
    {
        // The rival must win back what it costs to load.
        let gain = time_to_come(demand, pace).max(UNNOTICED);
        return Some(Decision::Challenge(rival, blocks_within(gain / 4.0)));
    }
    let pace = tree.pace.filter(|_| is_trial_due(record))?;
    if tree.unfinished() >= SHORTEST_SAMPLE || tree.rise >= RISE_WHILE_LEARNING {
        return None;
    }
    let suitable = suitable_tree(tree);
    // Another tree needs to get going as this one did, and layers make that slower.
    let run_up = 2.0 * tree.seconds.min(STEPS_OF_RUN_UP * tree.start_up);
    if suitable != tree.engine
        && trust_in(suitable) * allowed_loss(record, 1.0, 0.0, pace, demand) > run_up
    {
        return Some(Decision::Challenge(suitable, u128::MAX));
    }
    // The pattern may have settled, so the tiles' pace is measured again.
    let spare = spare_time(record).min(time_to_come(demand, pace).max(UNNOTICED) / 8.0);
    let is_affordable = spare > 2.0 * (handover(record) + SHORTEST_SAMPLE);
    (is_affordable && pace < BEYOND_TILES)
        .then(|| Decision::Challenge(Engine::Tiles, blocks_within(spare / 2.0)))
}

/// The blocks that can be handed over in this time.
pub(in crate::engine) fn blocks_within(seconds: f64) -> u128 {
    (seconds / HANDOVER_PER_BLOCK) as u128
}

fn judge_tiles(record: &Record, tiles: &Showing, demand: Demand) -> Decision {
    /// Tiles that fall asleep run any number of generations at once.
    const ENOUGH: u64 = 1 << 40;
    if let generations @ 1.. = WARM_UP.saturating_sub(tiles.generations) {
        let seconds = LONGEST_SLICE;
        return Decision::Try(Round {
            generations,
            seconds,
        });
    }
    // They take a few milliseconds to reach their pace, as threads wake and tiles are sorted.
    let length = (record.elapsed * LEAST_SHARE / 4.0)
        .min(UNNOTICED)
        .max(2.0 * handover(record));
    let pace = tiles.pace.or(tiles.early_pace());
    let Some(pace) = pace.filter(|_| tiles.seconds >= length || tiles.generations >= ENOUGH) else {
        return Decision::Try(Round {
            generations: ENOUGH,
            seconds: (length / 3.0).clamp(SHORTEST_SAMPLE, LONGEST_SLICE),
        });
    };
    match is_hopeful(record, &record.leader, record.leader.loss(), pace, demand) {
        true => Decision::Dismiss,
        false => Decision::Adopt,
    }
}

/// Who is to challenge a leader that is out of memory, and for how long.
pub(in crate::engine) fn last_resort(record: &Record) -> (Engine, f64) {
    match record.leader.engine {
        Engine::Tiles => (Engine::HashLife, 0.5),
        _ => (Engine::Tiles, 0.5),
    }
}

/// Whether that challenger has been tolerably fast.
pub(in crate::engine) fn rescues(record: &Record, demand: Demand) -> bool {
    record
        .challenger
        .is_some_and(|Challenger { showing, lead, .. }| {
            let least = record.leader.pace.unwrap_or(0.0) / 2.0;
            lead == i128::from(demand.remaining) || showing.pace.is_some_and(|pace| pace > least)
        })
}
