//! Whether two periodic objects will ever meet.
//!
//! Each object stays within a rectangle that moves at a constant velocity. Arithmetic gives the
//! span of time in which two rectangles are close, and only in that span are cells compared.

use std::ops::RangeInclusive;

use super::effort::Effort;
use super::object::Object;
use super::shape::Physics;
use super::velocity::{Velocity, common_period};
use crate::grid::{Rect, StepError};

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
pub(super) fn meeting(
    a: &Object,
    b: &Object,
    effort: &mut Effort,
) -> Result<Option<i128>, StepError> {
    let (ours, theirs) = (Sweep::of(a), Sweep::of(b));
    let Some(close) = ours.overlap(theirs) else {
        return Ok(None);
    };
    let keep_pace = ours.velocity == theirs.velocity;
    let (first, mut last) = close.into_inner();
    if keep_pace {
        if !ours.velocity.is_moving() {
            let (ours, theirs) = (a.envelope(), b.envelope());
            effort.spend((ours.len() + theirs.len()) as u64)?;
            if !ours.touches(&theirs) {
                return Ok(None);
            }
        }
        if let Some(period) = common_period([a.velocity().period, b.velocity().period]) {
            last = i128::from(period) - 1;
        }
    }
    let shapes = |time| Some((a.advanced(time)?.shape(), b.advanced(time)?.shape()));
    let physics = Physics::plane(a.cycle.rule);
    for time in first..=last {
        let Some((ours, theirs)) = shapes(time) else {
            break;
        };
        effort.spend((ours.len() + theirs.len()) as u64)?;
        let disturbed = || {
            let apart = shapes(time + 1).map(|(ours, theirs)| ours.union(&theirs));
            apart != Some(physics.step(&ours.union(&theirs)))
        };
        if time - first > LONGEST_COMPARISON || ours.touches(&theirs) && (!keep_pace || disturbed())
        {
            return Ok(Some(time));
        }
    }
    Ok(None)
}
