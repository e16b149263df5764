//! Whether periodic objects will ever meet.
//!
//! Each object stays within a rectangle that moves at a constant velocity. Arithmetic gives the
//! span of time in which two rectangles are close, and only in that span are cells compared.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::object::Object;
use super::shape::Physics;
use super::velocity::{Velocity, common_period};
use crate::grid::Rect;

/// Two objects that are close for longer than this are taken to meet.
const LONGEST_COMPARISON: i128 = 20_000;

/// A rectangle in uniform motion.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sweep {
    pub(super) area: Rect,
    pub(super) velocity: Velocity,
}

impl Sweep {
    /// A sweep that holds every cell that can be affected by what stays within `hull` for one
    /// period, and then jumps by its displacement.
    pub(super) fn around(hull: Rect, velocity: Velocity) -> Self {
        let jump = velocity.dx.unsigned_abs().max(velocity.dy.unsigned_abs());
        Self {
            area: hull.grown(jump + 1),
            velocity: velocity.reduced(),
        }
    }

    pub(super) fn of(object: &Object) -> Self {
        Self::around(object.hull(), object.velocity())
    }

    /// The generations from now in which the two overlap.
    pub(super) fn overlap(self, other: Self) -> Option<RangeInclusive<i128>> {
        let (ours, theirs) = (self.velocity, other.velocity);
        let scale = i128::from(ours.period) * i128::from(theirs.period);
        let (mut first, mut last) = (0, i128::MAX);
        let (a, b) = (self.area, other.area);
        for ((low, high), (other_low, other_high), step, other_step) in [
            (
                (a.left(), a.right()),
                (b.left(), b.right()),
                ours.dx,
                theirs.dx,
            ),
            (
                (a.top(), a.bottom()),
                (b.top(), b.bottom()),
                ours.dy,
                theirs.dy,
            ),
        ] {
            let speed = i128::from(step) * i128::from(theirs.period)
                - i128::from(other_step) * i128::from(ours.period);
            let to_reach = i128::from(other_low) - i128::from(high);
            let to_leave = i128::from(other_high) - i128::from(low);
            let (to_reach, to_leave) = match speed {
                0.. => (to_reach, to_leave),
                _ => (-to_leave, -to_reach),
            };
            if to_leave < 0 || speed == 0 && to_reach > 0 {
                return None;
            }
            if speed != 0 {
                first = first.max(to_reach.saturating_mul(scale) / speed.abs());
                last = last.min(to_leave.saturating_mul(scale) / speed.abs());
            }
        }
        (first <= last).then_some(first..=last)
    }
}

/// In how many generations two objects of one generation meet. Those that pass each other meet
/// if any cell has both as neighbours; those that keep pace meet only if a cell changes by it.
pub(super) fn meeting(a: &Object, b: &Object) -> Option<i128> {
    let (ours, theirs) = (Sweep::of(a), Sweep::of(b));
    let close = ours.overlap(theirs)?;
    let keep_pace = ours.velocity == theirs.velocity;
    let (first, mut last) = close.into_inner();
    if keep_pace {
        if !ours.velocity.is_moving() && !a.envelope().touches(&b.envelope()) {
            return None;
        }
        let period = common_period([a.velocity().period, b.velocity().period]);
        last = period.map_or(last, |period| i128::from(period) - 1);
    }
    let shapes = |time| Some((a.advanced(time)?.shape(), b.advanced(time)?.shape()));
    let physics = Physics::plane(a.cycle.rule);
    for time in first..=last {
        let (ours, theirs) = shapes(time)?;
        let disturbed = || {
            let apart = shapes(time + 1).map(|(ours, theirs)| ours.union(&theirs));
            apart != Some(physics.step(&ours.union(&theirs)))
        };
        if time - first > LONGEST_COMPARISON || ours.touches(&theirs) && (!keep_pace || disturbed())
        {
            return Some(time);
        }
    }
    None
}

/// Objects of one generation, filed by velocity so that few pairs need a look.
pub(super) struct Traffic<'a> {
    flows: Vec<Flow<'a>>,
}

/// Objects that keep pace with each other, sorted by their left sides.
struct Flow<'a> {
    whole: Sweep,
    members: Vec<(Sweep, &'a Object)>,
}

impl<'a> Traffic<'a> {
    pub(super) fn new(objects: impl IntoIterator<Item = &'a Object>) -> Self {
        let mut flows = BTreeMap::new();
        for object in objects {
            let sweep = Sweep::of(object);
            let flow = flows.entry(sweep.velocity).or_insert(Flow {
                whole: sweep,
                members: Vec::new(),
            });
            flow.whole.area = flow.whole.area.union(sweep.area);
            flow.members.push((sweep, object));
        }
        let mut flows: Vec<Flow> = flows.into_values().collect();
        for flow in &mut flows {
            flow.members.sort_by_key(|(sweep, _)| sweep.area.left());
        }
        Self { flows }
    }

    /// In how many generations the object meets one of another velocity; not always the first.
    pub(super) fn collision(&self, object: &Object) -> Option<i128> {
        let sweep = Sweep::of(object);
        (self.flows.iter())
            .filter(|flow| flow.whole.velocity != sweep.velocity)
            .filter(|flow| sweep.overlap(flow.whole).is_some())
            .flat_map(|flow| &flow.members)
            .filter(|(other, _)| sweep.overlap(*other).is_some())
            .find_map(|(_, other)| meeting(object, other))
    }

    /// In how many generations some two objects meet; not always the first two. Pairs that
    /// repeat within `known_quiet` generations are taken not to. `give_up` is asked before each
    /// object is looked at, and if it agrees the answer is a meeting in the far future.
    pub(super) fn any_meeting(
        &self,
        known_quiet: u64,
        mut give_up: impl FnMut(usize) -> bool,
    ) -> Option<i128> {
        let count = self.flows.iter().map(|flow| flow.members.len()).sum();
        for flow in &self.flows {
            for (place, &(sweep, object)) in flow.members.iter().enumerate() {
                let moving = sweep.velocity.is_moving();
                if moving && give_up(count) {
                    return Some(i128::MAX);
                }
                let period = |other: &Object| {
                    common_period([object, other].map(|one| one.velocity().period))
                };
                let among_neighbours = || {
                    (flow.members[place + 1..].iter())
                        .take_while(|(other, _)| other.area.left() <= sweep.area.right())
                        .filter(|(other, _)| other.area.intersection(sweep.area).is_some())
                        .filter(|(_, other)| period(other).is_none_or(|all| all > known_quiet))
                        .find_map(|(_, other)| meeting(object, other))
                };
                let collision = moving.then(|| self.collision(object)).flatten();
                if let Some(time) = collision.or_else(among_neighbours) {
                    return Some(time);
                }
            }
        }
        None
    }
}
