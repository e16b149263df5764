//! How long a tree may be slower than its rival.
//!
//! Tiles show their pace at once. A *tree*, which is HashLife or its form for streams, starts
//! slowly and may then become faster without bound. So a tree is not judged by its present pace. It
//! may fall behind its fastest rival by a share of the time that the rival would still need: its
//! *allowed loss*. The share is large if the tree mostly meets squares that it knows, and small in chaos,
//! and a tree whose pace is rising past the rival's goes on in any case. The generations of a tree
//! that is behind are kept, so it costs only what it is slower by.

use super::record::{Record, SHORTEST_SAMPLE, Showing};
use crate::engine::options::Engine;

/// A longer delay would stall a caller who takes short steps.
pub(super) const UNNOTICED: f64 = 0.03;

/// The share of the time spent that trials may always have.
pub(super) const LEAST_SHARE: f64 = 0.04;

/// Tiles must be this much faster, so that near ties do not switch back and forth.
const WINNING_MARGIN: f64 = 1.15;

/// Machines stay under the first of these novelties, and chaos is over the second: in a tree's first
/// step, and once it has run so many generations that it has met a machine's parts.
const FIRST_NOVELTIES: [f64; 2] = [0.42, 0.6];
const LATER_NOVELTIES: [f64; 2] = [0.24, 0.38];
const FIRST_GENERATIONS: f64 = 128.0;
const LATER_GENERATIONS: f64 = 1024.0;

/// The smoke of a puffer stays under this novelty.
const SMOKE: f64 = 0.52;

/// The promise of a tree that has yet to run.
pub(super) const FIRST_PROMISE: f64 = 0.15;

/// The allowance of a tree with no promise, and with the most.
const ALLOWANCE_IN_CHAOS: Allowance = Allowance {
    share_of_time_to_come: 0.03,
    most_per_second_worked: 0.3,
    most_at_first: 0.004,
};
const ALLOWANCE_IN_MACHINES: Allowance = Allowance {
    share_of_time_to_come: 0.25,
    most_per_second_worked: 8.0,
    most_at_first: 0.5,
};

/// The first step of all may lose this much whatever its novelty, which says little so early.
const FIRST_STEP: f64 = 0.005;

/// Chaos ends, so the time that a tree wasted in it takes at most this share of a later allowance.
const MOST_DEDUCTED_FOR_CHAOS: f64 = 0.6;

struct Allowance {
    share_of_time_to_come: f64,
    /// The time to come may be endless, so these cap the allowance.
    most_per_second_worked: f64,
    most_at_first: f64,
}

/// What the caller wants.
#[derive(Clone, Copy, Debug)]
pub(in crate::engine) struct Demand {
    /// The generations that are left of this call, and those that later calls will ask for.
    pub(in crate::engine) remaining: u64,
    pub(in crate::engine) later: u64,
    pub(in crate::engine) has_several_cores: bool,
}

pub(super) fn time_to_come(demand: Demand, pace: f64) -> f64 {
    (demand.remaining as f64 + demand.later as f64) / pace
}

/// From 0 in chaos to 1 in a machine.
pub(super) fn promise(record: &Record, tree: &Showing) -> f64 {
    let Some(novelty) = tree.signs.novelty else {
        return FIRST_PROMISE;
    };
    let doublings = (tree.generations as f64 / FIRST_GENERATIONS).log2();
    let age = match last_tree(record) {
        // What the last one learnt was kept.
        Some(_) => 1.0,
        None => (doublings / (LATER_GENERATIONS / FIRST_GENERATIONS).log2()).clamp(0.0, 1.0),
    };
    let [machine, chaos] = [0, 1].map(|end| blend(FIRST_NOVELTIES[end], LATER_NOVELTIES[end], age));
    ((chaos - novelty) / (chaos - machine)).clamp(0.0, 1.0)
}

/// Whether its novelty is that of a machine whose parts it has met.
pub(super) fn is_learning(tree: &Showing) -> bool {
    (tree.signs.novelty).is_some_and(|novelty| novelty < LATER_NOVELTIES[0])
}

/// Whether the first tree is given some time on trust. A pattern that keeps growing mostly has a puffer in
/// it, whose smoke looks like chaos until the tree has seen a whole period.
pub(super) fn is_worth_a_bet(
    record: &Record,
    tree: &Showing,
    rival_pace: f64,
    demand: Demand,
) -> bool {
    tree.saw_growth
        && last_tree(record).is_none()
        && tree.signs.novelty.is_some_and(|novelty| novelty < SMOKE)
        && tree.seconds < UNNOTICED
        && time_to_come(demand, rival_pace) > UNNOTICED / 2.0
}

/// The number that lies this share of the way from one to the other.
fn blend(from: f64, to: f64, share: f64) -> f64 {
    from + (to - from) * share
}

/// The pace of the next step, if it rises as the last did. A step twice as long is never faster.
pub(super) fn forecast(tree: &Showing) -> f64 {
    tree.pace.unwrap_or(0.0) * tree.rise.clamp(1.0, 2.0)
}

/// The seconds that a tree may lose against a rival of this pace, of which it has lost `deficit`.
pub(super) fn allowed_loss(
    record: &Record,
    promise: f64,
    deficit: f64,
    rival_pace: f64,
    demand: Demand,
) -> f64 {
    let worked = (record.elapsed - record.wasted - deficit).max(0.0);
    let seconds = |allowance: Allowance| {
        let most = allowance.most_at_first + allowance.most_per_second_worked * worked;
        most.min(allowance.share_of_time_to_come * time_to_come(demand, rival_pace))
    };
    let trusted = blend(
        seconds(ALLOWANCE_IN_CHAOS),
        seconds(ALLOWANCE_IN_MACHINES),
        promise,
    );
    let Some(last_tree) = last_tree(record) else {
        return trusted + spare_time(record).min(UNNOTICED);
    };
    let most_deducted = blend(
        MOST_DEDUCTED_FOR_CHAOS,
        1.0,
        self::promise(record, last_tree),
    );
    trusted + spare_time(record).clamp(-most_deducted * trusted, UNNOTICED)
}

/// Layers are tried only where they are seen to be needed, so they may lose more.
pub(super) fn trust_in(tree: Engine) -> f64 {
    if tree == Engine::Streams { 3.0 } else { 1.0 }
}

pub(super) fn last_tree(record: &Record) -> Option<&Showing> {
    (record.former.iter()).rfind(|former| former.engine != Engine::Tiles)
}

/// What is left of the time that trials may always have. It is negative after costly ones.
pub(super) fn spare_time(record: &Record) -> f64 {
    LEAST_SHARE * record.elapsed - record.wasted
}

/// Whether a tree may lose this many seconds against a rival of this pace.
pub(super) fn may_lose(
    record: &Record,
    tree: &Showing,
    lost: f64,
    rival_pace: f64,
    demand: Demand,
) -> bool {
    let allowance = trust_in(tree.engine)
        * allowed_loss(record, promise(record, tree), lost, rival_pace, demand);
    let is_first_step = tree.pace.is_none() && last_tree(record).is_none();
    lost < allowance
        || is_worth_a_bet(record, tree, rival_pace, demand)
        || is_first_step && lost < FIRST_STEP.min(time_to_come(demand, rival_pace) / 4.0)
}

/// Whether a tree may go on, with the same arguments.
pub(super) fn is_hopeful(
    record: &Record,
    tree: &Showing,
    lost: f64,
    rival_pace: f64,
    demand: Demand,
) -> bool {
    // A step that has begun is finished, unless it takes far longer than all before it.
    if tree.unfinished() >= SHORTEST_SAMPLE || tree.pace.is_none() {
        let is_overdue = tree.unfinished() > 3.0 * (tree.seconds - tree.unfinished());
        return tree.pace.is_some() && !is_overdue
            || may_lose(record, tree, lost, rival_pace, demand);
    }
    // So the next one is begun only if about half of what it will lose is covered.
    let next = tree.next_step().min(demand.remaining) as f64;
    let loss = next / forecast(tree) - next * WINNING_MARGIN / rival_pace;
    loss <= 0.0 || may_lose(record, tree, lost + loss / 2.0, rival_pace, demand)
}
