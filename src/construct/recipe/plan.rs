//! The order, the places and the times of the steps of a recipe.
//!
//! A plan is made from its end. A step is placed onto what it has to make, and then moved back in time by
//! whole periods of that, until it is over before the gliders of the later steps come near.
//!
//! A constellation is taken apart in the same way: what can be made last, with all the rest standing, is
//! taken away. That never makes the rest harder, so no choice is undone.

use std::sync::Arc;
use std::time::Duration;

use super::book::{Book, Record, Source, Way};
use super::linkage::linkage;
use super::meeting::{meeting_of_gliders, meeting_with};
use super::step::{Prover, Reaction, Shot};
use crate::analysis::{Key, Object, Shape};
use crate::construct::error::BuildError;
use crate::construct::glider::Glider;
use crate::grid::{Cell, HashMap, Rect};
use crate::pattern::Orientation;
use crate::sys::clock::Instant;

/// The generations between the end of a step and the start of the next.
const PAUSE: i64 = 12;
/// A step is not moved back further than this for the sake of later gliders.
const LONGEST_WAIT: i64 = 16_000;
/// The placements that are tried for one thing, with all its earlier steps.
const MOST_TRIES: u32 = 4000;
/// Objects that are further apart are not looked up as a group, nor are more of them.
const WIDEST_GAP: u64 = 16;
const LARGEST_GROUP: usize = 8;
/// What counts as the cost of a thing that cannot be made.
const UNKNOWN: u32 = 10_000;

/// A step in its place.
#[derive(Clone)]
pub(super) struct Stage {
    pub(super) reaction: Reaction,
    pub(super) source: Arc<Source>,
}

impl Stage {
    pub(super) fn gliders(&self) -> impl Iterator<Item = Glider> {
        self.reaction.step.shot.gliders.iter().copied()
    }
}

pub(super) struct Planner<'a> {
    book: &'a Book,
    prover: &'a mut Prover,
    /// The latest first. All are over by time 0.
    pub(super) stages: Vec<Stage>,
    /// The steps that have been run, by the addresses of their records.
    reactions: HashMap<*const Record, Option<Reaction>>,
    /// Some parts as one thing, by their places.
    groups: HashMap<Vec<usize>, Option<(Object, Key)>>,
    tries: u32,
    /// It gives up when this long has passed since then.
    pub(super) time: Option<(Instant, Duration)>,
}

impl<'a> Planner<'a> {
    pub(super) fn new(book: &'a Book, prover: &'a mut Prover) -> Self {
        Self {
            book,
            prover,
            stages: Vec::new(),
            reactions: HashMap::default(),
            groups: HashMap::default(),
            tries: 0,
            time: None,
        }
    }

    /// Plans all the parts. Returns the places of those that it could not make.
    pub(super) fn make_all(&mut self, parts: &[Object]) -> Result<Vec<usize>, BuildError> {
        let mut left = Vec::from_iter(0..parts.len());
        while !left.is_empty() && self.make_last_of(parts, &mut left)? {}
        Ok(left)
    }

    /// Plans whichever of the parts that are left are best made last, and takes those from the list.
    pub(super) fn make_last_of(
        &mut self,
        parts: &[Object],
        left: &mut Vec<usize>,
    ) -> Result<bool, BuildError> {
        let choices = self.choices(parts, left)?;
        // A dearer way to the same thing is taken only if no order does without.
        for spare_gliders in [0, UNKNOWN] {
            for (group, thing, cost) in &choices {
                let others = Vec::from_iter(
                    left.iter()
                        .filter(|it| !group.contains(it))
                        .map(|&place| &parts[place]),
                );
                self.tries = 0;
                if self.make(thing, cost + spare_gliders, &others)? {
                    left.retain(|place| !group.contains(place));
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    /// The parts and the groups of them that can be made, each with its cost. Those that leave the cheapest
    /// whole come first, and among them the outermost.
    fn choices(
        &mut self,
        parts: &[Object],
        left: &[usize],
    ) -> Result<Vec<(Vec<usize>, Object, u32)>, BuildError> {
        let areas = Vec::from_iter(left.iter().map(|&place| parts[place].hull()));
        let middle = areas.iter().copied().reduce(Rect::union).map(Rect::centre);
        let near = linkage(&areas, WIDEST_GAP)
            .into_iter()
            .map(|group| Vec::from_iter(group.into_iter().map(|it| left[it])));
        let groups = (left.iter().map(|&place| vec![place]))
            .chain(near)
            .chain([left.to_vec()]);
        let mut choices = Vec::new();
        for group in groups.collect::<Vec<_>>() {
            let book = self.book;
            let known = self
                .group(parts, &group)?
                .and_then(|(thing, key)| Some((thing.clone(), book.cost_of(*key)?)));
            let Some((thing, cost)) = known else {
                continue;
            };
            let rest = Vec::from_iter(left.iter().copied().filter(|it| !group.contains(it)));
            let mut apart = 0;
            for &place in &rest {
                apart += self.cost_of(parts, &[place])?.unwrap_or(UNKNOWN);
            }
            let (total, centre) = (
                cost + self
                    .cost_of(parts, &rest)?
                    .map_or(apart, |it| it.min(apart)),
                thing.hull().centre(),
            );
            let distance = middle.map_or(0, |middle| {
                (centre.x - middle.x).abs() + (centre.y - middle.y).abs()
            });
            choices.push(((total, -distance), (group, thing, cost)));
        }
        choices.sort_by_key(|&(rank, _)| rank);
        choices.dedup_by(|(_, one), (_, other)| one.0 == other.0);
        Ok(choices.into_iter().map(|(_, choice)| choice).collect())
    }

    /// A thing that is made from something unknown is dear, but less so than one that no step makes.
    fn cost_of(&mut self, parts: &[Object], places: &[usize]) -> Result<Option<u32>, BuildError> {
        let book = self.book;
        let cost = |&(_, key): &(Object, Key)| {
            book.cost_of(key)
                .or(book.has_step_to(key).then_some(UNKNOWN / 2))
        };
        Ok(self.group(parts, places)?.and_then(cost))
    }

    /// Some parts as one thing, unless they are too many.
    fn group(
        &mut self,
        parts: &[Object],
        places: &[usize],
    ) -> Result<Option<&(Object, Key)>, BuildError> {
        if places.len() > LARGEST_GROUP {
            return Ok(None);
        }
        if !self.groups.contains_key(places) {
            let thing = self
                .prover
                .together(places.iter().map(|&place| &parts[place]))?;
            self.groups.insert(
                places.into(),
                thing.map(|thing| (thing.clone(), thing.key())),
            );
        }
        Ok(self.groups[places].as_ref())
    }

    /// Plans one thing for at most so many gliders, while the others stand.
    pub(super) fn make(
        &mut self,
        thing: &Object,
        most_gliders: u32,
        others: &[&Object],
    ) -> Result<bool, BuildError> {
        // Beside an oscillator, another moment may do.
        let moments = if others.iter().all(|other| other.period() == 1) {
            1
        } else {
            2
        };
        let ways = self.book.ways_to(thing.key()).into_iter();
        for (_, way) in ways.take_while(|&(cost, _)| cost <= most_gliders) {
            let Some(reaction) = self.reaction(way)? else {
                continue;
            };
            for placement in reaction
                .step
                .after
                .placements_onto(thing, &Orientation::ALL)
            {
                for moment in 0..moments {
                    self.prover.budget.yield_point()?;
                    self.tries += 1;
                    if self.tries > MOST_TRIES
                        || self
                            .time
                            .is_some_and(|(started, time)| started.elapsed() > time)
                    {
                        return Ok(false);
                    }
                    let reaction = self.timed(&reaction.placed(placement), moment);
                    let Some(reaction) = reaction.filter(|it| self.spares(it, others)) else {
                        continue;
                    };
                    let Shot { before, gliders } = reaction.step.shot.clone();
                    self.stages.push(Stage {
                        reaction,
                        source: way.source.clone(),
                    });
                    let left = most_gliders - gliders.len() as u32;
                    if before.map_or(Ok(true), |before| self.make(&before, left, others))? {
                        return Ok(true);
                    }
                    self.stages.pop();
                }
            }
        }
        Ok(false)
    }

    fn reaction(&mut self, way: &Way) -> Result<Option<Reaction>, BuildError> {
        let address = Arc::as_ptr(&way.record);
        if !self.reactions.contains_key(&address) {
            let step = self.prover.step_in(&way.record.cells())?;
            let reaction = step.map_or(Ok(None), |step| self.prover.reaction(step))?;
            self.reactions.insert(address, reaction);
        }
        Ok(self.reactions[&address].clone())
    }

    /// The reaction at the latest time that suits the later stages, or so many periods before.
    fn timed(&self, reaction: &Reaction, periods_before: i64) -> Option<Reaction> {
        let (product, period) = (&reaction.step.after, reaction.step.after.period());
        let deadline = self
            .stages
            .last()
            .map_or(0, |next| next.reaction.step.start - PAUSE);
        let latest = (deadline - reaction.end).div_euclid(period) - periods_before;
        // An even stride keeps the moments apart.
        let stride = (8 / period).max(2);
        let earlier = (0..=LONGEST_WAIT / period / stride).map(|count| latest - count * stride);
        earlier
            .map(|periods| reaction.placed(product.self_placement(periods)))
            .find(|reaction| {
                let mut later = self.stages.iter().rev().flat_map(Stage::gliders);
                later.all(|glider| self.keeps_clear_of(glider, reaction))
            })
    }

    /// Whether a later glider touches neither the reaction nor the gliders that go into it.
    fn keeps_clear_of(&self, glider: Glider, reaction: &Reaction) -> bool {
        /// In half diagonals, with the glider's own size.
        const ROOM: i64 = 12;
        let Reaction { step, end, reach } = reaction;
        let corners = [reach.left(), reach.right()]
            .map(|x| [reach.top(), reach.bottom()].map(|y| Cell::new(x, y)));
        let all =
            |test: &dyn Fn(Cell) -> bool| corners.as_flattened().iter().all(|&corner| test(corner));
        let is_behind =
            all(&|corner| glider.along(corner) > glider.along(glider.near(*end).at) + ROOM);
        let misses = || {
            all(&|corner| glider.aside(corner) > ROOM / 2)
                || all(&|corner| glider.aside(corner) < -1 - ROOM / 2)
        };
        let is_met = |&own: &Glider| {
            meeting_of_gliders(glider, own, &self.prover.physics)
                .is_some_and(|time| time < step.start)
        };
        is_behind || misses() && !step.shot.gliders.iter().any(is_met)
    }

    /// Whether the reaction happens among the others as it does alone, and leaves them as they are.
    fn spares(&self, Reaction { step, end, reach }: &Reaction, others: &[&Object]) -> bool {
        let physics = &self.prover.physics;
        let first = step.start - step.shot.before.as_ref().map_or(0, Object::period);
        let is_in_the_way = |other: &&Object| {
            let is_hit = |&glider: &Glider| {
                meeting_with(glider, other, physics).is_some_and(|time| time < step.start)
            };
            step.shot.gliders.iter().any(is_hit)
        };
        if others.iter().any(is_in_the_way) {
            return false;
        }
        let is_near =
            |other: &&&Object| other.velocity().is_moving() || other.hull().gap(*reach) <= 2;
        let near = Vec::from_iter(others.iter().filter(is_near));
        let among_them = |time: i64, cells: Vec<Cell>| {
            Shape::from_iter(
                near.iter()
                    .flat_map(|other| other.cells_after(time))
                    .chain(cells),
            )
        };
        let last = end + step.after.period();
        near.is_empty() || {
            let start = among_them(first, step.shot.cells(first).collect());
            let left = (first..last).fold(start, |cells, _| physics.step(&cells));
            left == among_them(last, step.after.cells_after(last).collect())
        }
    }
}
