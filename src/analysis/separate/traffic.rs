//! Whether any two of many periodic objects will ever meet.
//!
//! Objects that keep pace with each other are a *flow*. Within a flow only neighbours can meet.
//! Seen from one flow, all of another moves in one direction, so only those in one lane can.

use std::collections::{BTreeMap, BTreeSet};

use super::ahead::Lanes;
use super::meeting::{Sweep, UNDECIDED, meeting};
use super::rect_tree::{RectTree, Split};
use crate::analysis::effort::Effort;
use crate::analysis::object::{Object, Velocity, common_period};
use crate::grid::{Budget, StepError};

/// However little work is left, a search may do this much for each live cell.
const LEAST_WORK_PER_CELL: u64 = 1024;

/// Objects of one generation.
pub(crate) struct Traffic<'a> {
    flows: Vec<Flow<'a>>,
    /// Many ships that graze many objects need a comparison for every pair, so it has a limit.
    effort: Effort,
}

struct Flow<'a> {
    velocity: Velocity,
    members: Vec<&'a Object>,
}

impl<'a> Traffic<'a> {
    /// Its searches may do as much work as `effort` has left, but are not counted in it.
    pub(crate) fn new(
        objects: impl IntoIterator<Item = &'a Object>,
        effort: &Effort,
    ) -> Result<Self, StepError> {
        let flows = flows_of(objects, &effort.budget)?;
        let members = flows.iter().flat_map(|flow| &flow.members);
        let cells: u64 = members.map(|object| object.population() as u64).sum();
        let work = effort.left().max(cells * LEAST_WORK_PER_CELL);
        Ok(Self {
            flows,
            effort: Effort::new(&effort.budget, work),
        })
    }

    /// In how many generations one of these meets an object of another velocity; not always the
    /// first to do so.
    pub(crate) fn collision(&mut self, objects: &[&Object]) -> Result<Option<i128>, StepError> {
        for ours in flows_of(objects.iter().copied(), &self.effort.budget)? {
            for theirs in self
                .flows
                .iter()
                .filter(|flow| flow.velocity != ours.velocity)
            {
                if let Some(time) = ours.collision(theirs, &mut self.effort)? {
                    return Ok(Some(time));
                }
            }
        }
        Ok(None)
    }

    /// In how many generations some two objects meet; not always the first two. Pairs that
    /// repeat within `known_quiet` generations are taken not to.
    pub(crate) fn any_meeting(&mut self, known_quiet: u64) -> Result<Option<i128>, StepError> {
        for flow in &self.flows {
            if let Some(time) = flow.disturbance(known_quiet, &mut self.effort)? {
                return Ok(Some(time));
            }
        }
        for (place, ours) in self.flows.iter().enumerate() {
            for theirs in &self.flows[place + 1..] {
                if let Some(time) = ours.collision(theirs, &mut self.effort)? {
                    return Ok(Some(time));
                }
            }
        }
        Ok(None)
    }
}

fn flows_of<'a>(
    objects: impl IntoIterator<Item = &'a Object>,
    budget: &Budget,
) -> Result<Vec<Flow<'a>>, StepError> {
    let mut by_velocity: BTreeMap<Velocity, Vec<&Object>> = BTreeMap::new();
    for object in objects {
        budget.yield_point()?;
        let velocity = object.velocity().reduced();
        by_velocity.entry(velocity).or_default().push(object);
    }
    let flow = |(velocity, members)| Flow { velocity, members };
    Ok(by_velocity.into_iter().map(flow).collect())
}

impl Flow<'_> {
    /// In how many generations two members meet.
    fn disturbance(
        &self,
        known_quiet: u64,
        effort: &mut Effort,
    ) -> Result<Option<i128>, StepError> {
        let period = |object: &Object| object.velocity().period;
        let are_quiet = |a, b| common_period([a, b]).is_some_and(|both| both <= known_quiet);
        let mut periods = BTreeSet::new();
        for object in &self.members {
            periods.insert(period(object));
        }
        let is_quiet_with_all = |one| periods.iter().all(|&other| are_quiet(one, other));
        if periods.iter().copied().all(is_quiet_with_all) {
            return Ok(None);
        }
        let areas = self.members.iter().map(|object| Sweep::of(object).area);
        let tree = RectTree::new(areas.zip(0..).collect(), Split::LongerSide, &effort.budget)?;
        for (place, &object) in self.members.iter().enumerate() {
            let area = Sweep::of(object).area;
            let near = tree.search(|other| other.intersection(area).is_some());
            let later = near
                .filter(|&&other| other > place)
                .map(|&other| self.members[other]);
            let doubtful = later.filter(|other| !are_quiet(period(object), period(other)));
            if let Some(time) = meeting_with_any(object, doubtful, effort)? {
                return Ok(Some(time));
            }
        }
        Ok(None)
    }

    /// In how many generations a member meets one of another flow.
    fn collision(&self, other: &Self, effort: &mut Effort) -> Result<Option<i128>, StepError> {
        // Filing an object costs more than a search for it does.
        if other.members.len() > self.members.len() {
            return other.collision(self, effort);
        }
        let areas = other
            .members
            .iter()
            .map(|&object| (Sweep::of(object).area, object));
        let direction = self.velocity.direction_past(other.velocity);
        let lanes = Lanes::new(areas, direction, &effort.budget)?;
        for object in &self.members {
            let ahead = lanes.ahead_of(Sweep::of(object).area).copied();
            if let Some(time) = meeting_with_any(object, ahead, effort)? {
                return Ok(Some(time));
            }
        }
        Ok(None)
    }
}

fn meeting_with_any<'a>(
    object: &Object,
    others: impl Iterator<Item = &'a Object>,
    effort: &mut Effort,
) -> Result<Option<i128>, StepError> {
    effort.budget.yield_point()?;
    for other in others {
        if effort.left() == 0 {
            return Ok(Some(UNDECIDED));
        }
        effort.spend(1)?;
        if let Some(time) = meeting(object, other, effort)? {
            return Ok(Some(time));
        }
    }
    Ok(None)
}
