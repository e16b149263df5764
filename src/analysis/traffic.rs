//! Whether any two of many periodic objects will ever meet.
//!
//! Objects that keep pace with each other are a *flow*. Within a flow nothing moves, so one tree
//! of rectangles says which of its members any other object ever comes close to.

use std::collections::{BTreeMap, BTreeSet};

use super::effort::Effort;
use super::meeting::{Sweep, meeting};
use super::object::Object;
use super::rect_tree::RectTree;
use super::velocity::{Velocity, common_period};
use crate::grid::{Rect, StepError};

/// The answer of a search that ran out of work: a meeting in the far future.
const UNDECIDED: i128 = i128::MAX;

/// However little work is left, a search may do this much for each live cell.
const LEAST_WORK_PER_CELL: u64 = 1024;

/// Objects of one generation.
pub(super) struct Traffic<'a> {
    flows: Vec<Flow<'a>>,
    /// Many ships that graze many objects need a comparison for every pair, so it has a limit.
    effort: Effort,
}

struct Flow<'a> {
    velocity: Velocity,
    periods: BTreeSet<u64>,
    /// Each with the area of its sweep, and its place among all the objects.
    members: RectTree<(usize, &'a Object)>,
}

impl<'a> Traffic<'a> {
    /// Its searches may do as much work as `effort` has left, but are not counted in it.
    pub(super) fn new(
        objects: impl IntoIterator<Item = &'a Object>,
        effort: &Effort,
    ) -> Result<Self, StepError> {
        let mut by_velocity: BTreeMap<Velocity, (BTreeSet<u64>, Vec<_>)> = BTreeMap::new();
        let mut cells = 0;
        for (place, object) in objects.into_iter().enumerate() {
            effort.budget.check()?;
            let sweep = Sweep::of(object);
            let (periods, members) = by_velocity.entry(sweep.velocity).or_default();
            periods.insert(object.velocity().period);
            members.push((sweep.area, (place, object)));
            cells += object.population() as u64;
        }
        let mut flows = Vec::new();
        for (velocity, (periods, members)) in by_velocity {
            flows.push(Flow {
                velocity,
                periods,
                members: RectTree::new(members, &effort.budget)?,
            });
        }
        let work = effort.left().max(cells * LEAST_WORK_PER_CELL);
        Ok(Self {
            flows,
            effort: Effort::new(&effort.budget, work),
        })
    }

    /// In how many generations the object meets one of another velocity; not always the first.
    pub(super) fn collision(&mut self, object: &Object) -> Result<Option<i128>, StepError> {
        collision(object, &self.flows, &mut self.effort)
    }

    /// In how many generations some two objects meet; not always the first two. Pairs that
    /// repeat within `known_quiet` generations are taken not to.
    pub(super) fn any_meeting(&mut self, known_quiet: u64) -> Result<Option<i128>, StepError> {
        for flow in &self.flows {
            for &(area, member @ (_, object)) in flow.members.items() {
                self.effort.budget.check()?;
                let mut time = None;
                if flow.velocity.is_moving() {
                    time = collision(object, &self.flows, &mut self.effort)?;
                }
                if time.is_none() {
                    time = flow.disturbance(area, member, known_quiet, &mut self.effort)?;
                }
                if time.is_some() {
                    return Ok(time);
                }
            }
        }
        Ok(None)
    }
}

impl Flow<'_> {
    /// In how many generations a member meets a later one.
    fn disturbance(
        &self,
        area: Rect,
        (place, object): (usize, &Object),
        known_quiet: u64,
        effort: &mut Effort,
    ) -> Result<Option<i128>, StepError> {
        let is_quiet_with = |period: u64| {
            common_period([object.velocity().period, period])
                .is_some_and(|both| both <= known_quiet)
        };
        if self.periods.iter().copied().all(is_quiet_with) {
            return Ok(None);
        }
        let near = self
            .members
            .search(|other| other.intersection(area).is_some());
        let doubtful = near.filter(|(other_place, other)| {
            *other_place > place && !is_quiet_with(other.velocity().period)
        });
        meeting_with_any(object, doubtful.map(|&(_, other)| other), effort)
    }
}

fn collision(
    object: &Object,
    flows: &[Flow],
    effort: &mut Effort,
) -> Result<Option<i128>, StepError> {
    let sweep = Sweep::of(object);
    let crossing = flows.iter().filter(|flow| flow.velocity != sweep.velocity);
    let in_the_way = crossing.flat_map(
        |Flow {
             velocity, members, ..
         }| {
            let velocity = *velocity;
            members.search(move |area| sweep.overlap(Sweep { area, velocity }).is_some())
        },
    );
    meeting_with_any(object, in_the_way.map(|&(_, other)| other), effort)
}

fn meeting_with_any<'a>(
    object: &Object,
    others: impl Iterator<Item = &'a Object>,
    effort: &mut Effort,
) -> Result<Option<i128>, StepError> {
    for other in others {
        if effort.left() == 0 {
            return Ok(Some(UNDECIDED));
        }
        if let Some(time) = meeting(object, other, effort)? {
            return Ok(Some(time));
        }
    }
    Ok(None)
}
