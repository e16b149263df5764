//! Whether two periodic objects will ever meet, and whether a ship will meet a wall.
//!
//! Each object stays within a rectangle that moves at a constant velocity. Arithmetic gives the
//! span of time in which two rectangles are close, and only in that span are cells compared.

use std::ops::RangeInclusive;

use super::fan::Fan;
use crate::analysis::effort::Effort;
use crate::analysis::object::{Catalogue, Object, Physics, Shape, Velocity, common_period};
use crate::grid::{Budget, HashSet, Rect, StepError, Topology};
use crate::pattern::Pattern;

/// Two objects that are close for longer than this are taken to meet.
const LONGEST_COMPARISON: i128 = 20_000;

/// The answer of a search that ran out of work: a meeting in the far future.
pub(crate) const UNDECIDED: i128 = i128::MAX;

/// A cycle with more cells than this in all its phases is not listed.
pub(crate) const MOST_CELLS_IN_CYCLE: u128 = 1 << 21;

/// A rectangle in uniform motion.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sweep {
    pub(crate) area: Rect,
    pub(crate) velocity: Velocity,
}

impl Sweep {
    /// A sweep that holds every cell that can be affected by what stays within `hull` for one
    /// period, and then jumps by its displacement.
    pub(crate) fn around(hull: Rect, velocity: Velocity) -> Self {
        let jump = velocity.dx.unsigned_abs().max(velocity.dy.unsigned_abs());
        Self {
            area: hull.grown(jump + 1),
            velocity: velocity.reduced(),
        }
    }

    pub(crate) fn of(object: &Object) -> Self {
        Self::around(object.hull(), object.velocity())
    }

    /// The generations from now in which the two overlap.
    pub(crate) fn overlap(self, other: Self) -> Option<RangeInclusive<i128>> {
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
pub(crate) fn meeting(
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

/// In how many generations a wall changes the object. One that stays put has been seen to repeat
/// among the walls, so only a ship can meet one.
pub(crate) fn meeting_with_wall(
    object: &Object,
    physics: &Physics,
    budget: &Budget,
) -> Result<Option<i128>, StepError> {
    let velocity = object.velocity();
    let Some(walls) = physics.walls.as_ref().filter(|_| velocity.is_moving()) else {
        return Ok(None);
    };
    let mut sweep = Sweep::of(object);
    sweep.area = across_grid(sweep.area, physics.topology);
    let (mut tried, mut meeting) = (HashSet::default(), None);
    let is_hit = |wall| {
        let wall = Sweep {
            area: Rect::from_corners(wall, wall),
            velocity: Velocity::STILL,
        };
        let mut close = sweep.overlap(wall).into_iter().flatten();
        meeting = close.find(|&time| {
            tried.insert(time)
                && object
                    .advanced(time)
                    .is_some_and(|it| !it.can_step(physics))
        });
        meeting.is_some()
    };
    let lane = Fan::new(sweep.area, [(velocity.dx, velocity.dy)]);
    let wall = lane.find(&walls.cells, budget, is_hit)?;
    Ok(wall.map(|_| meeting.unwrap_or(UNDECIDED)))
}

/// In how many generations a wall of the scene changes a ship, if nothing else does before.
#[cfg(feature = "viewer")]
pub(crate) fn time_to_wall(ship: &Object, scene: &Pattern) -> Option<i128> {
    let physics = Physics::of(scene).ok()?;
    Budget::without_limit(|budget| meeting_with_wall(ship, &physics, budget))
}

/// In how many generations one of the objects meets a wall; not always the first to do so.
pub(crate) fn any_meeting_with_wall<'a>(
    objects: impl IntoIterator<Item = &'a Object>,
    physics: &Physics,
    budget: &Budget,
) -> Result<Option<i128>, StepError> {
    if physics.walls.is_none() {
        return Ok(None);
    }
    let meeting = |object| meeting_with_wall(object, physics, budget).transpose();
    objects.into_iter().find_map(meeting).transpose()
}

/// Whether a state that has come back with this velocity always will, as it misses every wall.
pub(crate) fn misses_walls(
    state: &Pattern,
    velocity: Velocity,
    physics: &Physics,
    budget: &Budget,
) -> Result<bool, StepError> {
    let bounds = state.cells().bounds().filter(|_| velocity.is_moving());
    let Some(bounds) = bounds.filter(|_| physics.walls.is_some()) else {
        return Ok(true);
    };
    // No phase is farther from this one than light goes in a period.
    let area = across_grid(bounds.grown(velocity.period + 1), physics.topology);
    if !has_wall_ahead(area, &[velocity], physics, budget)? {
        return Ok(true);
    }
    if state.cells().population() * u128::from(velocity.period) > MOST_CELLS_IN_CYCLE {
        return Ok(false);
    }
    let shape = Shape::try_of(state.cells(), budget)?;
    let ship = Catalogue::new(physics.clone(), budget).object_in_place(&shape, velocity, 0)?;
    ship.map_or(Ok(false), |ship| {
        Ok(meeting_with_wall(&ship, physics, budget)?.is_none())
    })
}

/// Whether what starts in the area may come to a wall, if it moves with these velocities in turn.
pub(crate) fn has_wall_ahead(
    area: Rect,
    velocities: &[Velocity],
    physics: &Physics,
    budget: &Budget,
) -> Result<bool, StepError> {
    let Some(walls) = &physics.walls else {
        return Ok(false);
    };
    let directions = velocities.iter().map(|velocity| (velocity.dx, velocity.dy));
    Ok(Fan::new(area, directions)
        .nearest(&walls.cells, budget)?
        .is_some())
}

/// The area, stretched over each finite side of the grid, since a wall acts across joined edges.
fn across_grid(area: Rect, grid: Topology) -> Rect {
    let columns = grid.width().map_or(area, |_| grid.area());
    let rows = grid.height().map_or(area, |_| grid.area());
    Rect::from_corners(
        (columns.left(), rows.top()),
        (columns.right(), rows.bottom()),
    )
}
