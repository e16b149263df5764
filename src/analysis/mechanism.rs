//! Recognises guns, puffers and rakes.
//!
//! Take two states one period apart, and move the earlier by the mechanism's displacement. They
//! then agree everywhere except at the *frontier*: the oldest of the output, and whatever the
//! start left lying about. If the frontier is made of periodic objects that never meet anything,
//! the rest goes on agreeing for ever, and what the later frontier has more than the earlier is
//! the output of one period.
//!
//! The loose cells of the earlier state are the mechanism's fingerprint. Finding them again gives
//! the period and the displacement, so the period is that of the mechanism and not of its stream.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::effort::Effort;
use super::emitter::{Emitter, Stream};
use super::error::AnalysisError;
use super::meeting::Sweep;
use super::naming;
use super::object::Object;
use super::run::Run;
use super::separate::{Parts, TRACING_WORK, separate};
use super::shape::{Shape, cell_set};
use super::traffic::Traffic;
use super::velocity::{Velocity, common_period};
use crate::grid::{Budget, Cell, HashSet, Rect, StepError};
use crate::pattern::{CellSet, Pattern};

/// Long enough to recognise common output; slow ships need a second, longer try.
const SHORT_TRACE: u64 = 40;

/// A mechanism may repeat this many times more slowly than its population.
const LARGEST_MULTIPLE: u64 = 12;

/// A state and its parts.
struct Snapshot {
    state: Pattern,
    parts: Parts,
}

/// Two states that agree but for their frontiers.
struct Repeat<'a> {
    velocity: Velocity,
    earlier: &'a Snapshot,
    later: &'a Snapshot,
    lost: Vec<&'a Object>,
    gained: Vec<&'a Object>,
}

/// What the objects of a stream share: velocity, apgcode and, for a gun, the sides of the lane.
type Lane = (Velocity, Option<String>, Option<(i128, i128)>);

/// Looks for a mechanism in the present state, whose population has a rhythm of this period.
/// If there is none, the run is left at that state.
pub(super) fn find(run: &mut Run, rhythm: u64) -> Result<Option<Emitter>, AnalysisError> {
    let present = run.present()?;
    let affordable = run.effort.left() / 6 / (present.cells().population() as u64 * TRACING_WORK);
    let long = (run.elapsed() / 8).min(affordable).min(2048);
    let mut horizons = vec![SHORT_TRACE];
    if long > 2 * SHORT_TRACE {
        horizons.push(long);
    }
    for horizon in horizons {
        if run.effort.left() == 0 {
            break;
        }
        if let Some(emitter) = search(run, rhythm, horizon)? {
            return Ok(Some(emitter));
        }
        run.load(&present);
    }
    Ok(None)
}

fn search(run: &mut Run, rhythm: u64, horizon: u64) -> Result<Option<Emitter>, AnalysisError> {
    // While a gun's signal is a glider between two reflectors, nothing is loose.
    const PHASES_TRIED: u64 = 16;
    let mut earlier = Snapshot::of(run.present()?, horizon, run)?;
    for _ in 0..PHASES_TRIED {
        if !earlier.parts.loose.is_empty() || !run.advance(rhythm.div_ceil(PHASES_TRIED))? {
            break;
        }
        earlier = Snapshot::of(run.present()?, horizon, run)?;
    }

    let mut reached = 0;
    for period in likely_periods(rhythm, run.elapsed()) {
        if run.effort.left() == 0 || !run.advance(period - reached)? {
            break;
        }
        reached = period;
        let state = run.present()?;
        run.effort.spend(state.cells().population() as u64)?;
        if !run.compare(|budget| reappears(&earlier.parts.loose, state.cells(), period, budget))? {
            continue;
        }
        let later = Snapshot::of(state, horizon, run)?;
        if let Some(repeat) = Repeat::between(&earlier, &later)
            && let Some(output) = repeat.output()
            && repeat.frontier_is_clear(&run.effort)?
        {
            if repeat.lasts(run)? {
                return repeat.describe(run, &output);
            }
            break;
        }
    }
    Ok(None)
}

/// The periods, shortest first, that could give a population this rhythm and that are worth a try
/// after so many generations.
pub(super) fn likely_periods(rhythm: u64, elapsed: u64) -> impl Iterator<Item = u64> {
    (1..=(rhythm * LARGEST_MULTIPLE).min(elapsed * 2)).filter(move |&period| {
        common_period([period, rhythm]).is_some_and(|both| both / rhythm <= LARGEST_MULTIPLE)
    })
}

/// Whether the shape is among the cells, at most `reach` away from where it is.
fn reappears(
    shape: &Shape,
    cells: &CellSet,
    reach: u64,
    budget: &Budget,
) -> Result<bool, StepError> {
    let Some(&first) = shape.first() else {
        return Ok(false);
    };
    let places = cells.try_inside(Rect::from_corners(first, first).grown(reach), budget)?;
    for place in places.iter() {
        budget.check()?;
        let (dx, dy) = (place.x - first.x, place.y - first.y);
        let moved = |cell: &Cell| (cell.x.saturating_add(dx), cell.y.saturating_add(dy));
        if shape.iter().rev().all(|cell| cells.contains(moved(cell))) {
            return Ok(true);
        }
    }
    Ok(false)
}

impl Snapshot {
    fn of(state: Pattern, horizon: u64, run: &mut Run) -> Result<Self, AnalysisError> {
        run.make_room_to_separate(state.cells())?;
        let parts = separate(&state, horizon, run.effort.left(), &mut run.effort)?;
        Ok(Self { state, parts })
    }

    /// The objects that `other` does not have at this offset.
    fn unmatched(&self, other: &Self, (dx, dy): (i64, i64)) -> Vec<&Object> {
        let theirs: HashSet<Shape> = other.parts.objects.iter().map(Object::shape).collect();
        (self.parts.objects.iter())
            .filter(|object| !theirs.contains(&object.shape().moved(dx, dy)))
            .collect()
    }
}

impl<'a> Repeat<'a> {
    fn between(earlier: &'a Snapshot, later: &'a Snapshot) -> Option<Self> {
        let (dx, dy) = later.parts.loose.offset_from(&earlier.parts.loose)?;
        let period = later.state.generation() - earlier.state.generation();
        let repeat = Self {
            velocity: Velocity::new((dx, dy), period),
            earlier,
            later,
            lost: earlier.unmatched(later, (dx, dy)),
            gained: later.unmatched(earlier, (-dx, -dy)),
        };
        let left_behind = |object: &&Object| !repeat.carries(object);
        (repeat.lost.iter().chain(&repeat.gained).all(left_behind)).then_some(repeat)
    }

    /// Whether the object keeps pace with the mechanism, which makes it a part of it.
    fn carries(&self, object: &Object) -> bool {
        object.velocity().reduced() == self.velocity.reduced()
    }

    fn lane(&self, object: &Object) -> Lane {
        let Velocity { dx, dy, .. } = object.velocity();
        let sides = || {
            let envelope = object.envelope();
            let across = |cell: &Cell| {
                i128::from(cell.x) * i128::from(dy) - i128::from(cell.y) * i128::from(dx)
            };
            (envelope.iter().map(across).min()).zip(envelope.iter().map(across).max())
        };
        (
            object.velocity(),
            object.species().apgcode().map(String::from),
            (!self.velocity.is_moving()).then(sides).flatten(),
        )
    }

    /// How many objects each lane gains in a period; `None` if one loses or none gains.
    fn output(&self) -> Option<BTreeMap<Lane, u64>> {
        let mut counts: BTreeMap<Lane, u64> = BTreeMap::new();
        for object in &self.gained {
            *counts.entry(self.lane(object)).or_default() += 1;
        }
        for object in &self.lost {
            let count = counts.get_mut(&self.lane(object))?;
            *count = count.checked_sub(1)?;
        }
        counts.retain(|_, count| *count > 0);
        (!counts.is_empty()).then_some(counts)
    }

    /// Whether the frontier is on course to miss everything that exists so far.
    fn frontier_is_clear(&self, effort: &Effort) -> Result<bool, StepError> {
        let parts = &self.later.parts;
        if let Some(bounds) = parts.loose.bounds() {
            let engine = Sweep::around(bounds, self.velocity);
            let hits_engine = |object: &&Object| engine.overlap(Sweep::of(object)).is_some();
            if self.gained.iter().any(hits_engine) {
                return Ok(false);
            }
        }
        let collision = Traffic::new(&parts.objects, effort)?.collision(&self.gained)?;
        Ok(collision.is_none())
    }

    /// Whether the states still agree after streams that cross have had time to collide.
    fn lasts(&self, run: &mut Run) -> Result<bool, AnalysisError> {
        let size = (run.start().cells().bounds()).map_or(0, |all| all.width().max(all.height()));
        let Velocity { dx, dy, period } = self.velocity;
        let wait = run.elapsed().max(size.min(2048) * 8);
        if !run.advance(wait.next_multiple_of(period))? {
            return Ok(false);
        }
        let earlier = without(run, &self.lost)?;
        run.step(period)?;
        let later = without(run, &self.gained)?;
        let (Some(earlier), Some(later)) = (earlier, later) else {
            return Ok(false);
        };
        let moved = earlier.translated(dx, dy)?;
        run.compare(|budget| moved.try_eq(&later, budget))
    }

    fn describe(
        &self,
        run: &mut Run,
        output: &BTreeMap<Lane, u64>,
    ) -> Result<Option<Emitter>, AnalysisError> {
        let (start, seen) = (run.start().generation(), self.earlier.state.generation());
        let parts = &self.earlier.parts;
        let carried = parts.objects.iter().filter(|object| self.carries(object));
        let Some(body) =
            (carried.map(Object::hull).chain(parts.loose.bounds())).reduce(Rect::union)
        else {
            return Ok(None);
        };
        let mut emitter = Emitter {
            velocity: self.velocity,
            growth: self.growth(start).unwrap_or(0),
            streams: Vec::new(),
            debris: Vec::new(),
            name: None,
            start,
            seen,
            body,
            frontier: (self.gained.iter().chain(&self.lost))
                .filter_map(|object| Some(Sweep::of(&object.at(seen)?)))
                .collect(),
        };

        let mut by_lane: BTreeMap<Lane, Vec<&Object>> = BTreeMap::new();
        for object in (self.later.parts.objects.iter()).filter(|object| !self.carries(object)) {
            by_lane.entry(self.lane(object)).or_default().push(object);
        }
        by_lane.retain(|lane, _| output.contains_key(lane));
        if !self.velocity.is_moving() {
            let ships = by_lane.values().flatten().chain(&self.gained);
            self.survey_gun(run, &ships.copied().collect::<Vec<_>>(), &mut emitter)?;
        }
        for (lane, objects) in &by_lane {
            let stream = self.stream(objects, output[lane], &emitter);
            match lane.0.is_moving() {
                true => emitter.streams.extend(stream),
                false => emitter.debris.extend(stream),
            }
        }
        emitter.debris.sort_by_key(|stream| Reverse(stream.count));
        Ok(Some(emitter))
    }

    /// The cells gained in the period that begins when everything is in the phase of `start`.
    fn growth(&self, start: u64) -> Option<u128> {
        let population = |objects: &[&Object], generations: u64| {
            let cells = |object: &&Object| {
                let since_start = i128::from(object.generation() - start);
                let wait = i128::from(generations) - since_start;
                let period = i128::from(object.velocity().period);
                Some(object.advanced(wait.rem_euclid(period))?.population())
            };
            objects.iter().map(cells).sum::<Option<u128>>()
        };
        population(&self.gained, self.velocity.period)?.checked_sub(population(&self.lost, 0)?)
    }

    fn stream(&self, objects: &[&Object], count: u64, emitter: &Emitter) -> Option<Stream> {
        let (now, at_start) = (emitter.body.centre(), emitter.body().centre());
        let distance = |cell: Cell| cell.x.abs_diff(now.x).max(cell.y.abs_diff(now.y));
        let nearest = (objects.iter()).min_by_key(|object| distance(object.hull().centre()))?;
        // A ship that left long ago is wound back to the side of the body.
        let period = i128::from(nearest.velocity().period);
        let outside = |object: &Object| object.hull().intersection(emitter.body).is_none();
        let mut nearest = nearest.at(emitter.seen)?;
        while let Some(before) = nearest.advanced(-period).filter(outside)
            && !self.velocity.is_moving()
            && distance(before.hull().centre()) < distance(nearest.hull().centre())
        {
            nearest = before;
        }
        let middle = nearest.hull().centre();
        Some(Stream {
            species: nearest.species(),
            position: middle.offset(at_start.x - now.x, at_start.y - now.y),
            count,
        })
    }

    /// Goes through a gun's phases without its ships, to find their bounds and a name.
    fn survey_gun(
        &self,
        run: &mut Run,
        ships: &[&Object],
        gun: &mut Emitter,
    ) -> Result<(), AnalysisError> {
        const MOST_CELLS_SEEN: u64 = 200_000;
        let period = self.velocity.period;
        let surroundings = gun.body.grown(period.min(64));
        let population = self.earlier.state.cells().inside(surroundings).population() as u64;
        let stride = (period * population).div_ceil(MOST_CELLS_SEEN).max(1);
        // If some phases are skipped, the loose cells stand in for what those would add.
        let mut bounds = if stride > 1 {
            self.earlier.parts.loose.bounds()
        } else {
            None
        };
        run.load(&self.earlier.state);
        for _ in 0..period.div_ceil(stride) {
            let generation = run.universe().generation();
            let cells = Shape::try_of(&run.cells()?.inside(surroundings), run.budget())?;
            // The streams look the same a period later, when one more ship is known in each.
            let times = [generation, generation.saturating_add(period)];
            let emitted: Shape = (ships.iter())
                .flat_map(|ship| times.map(|time| ship.at(time)))
                .flatten()
                .filter(|ship| ship.hull().intersection(surroundings).is_some())
                .map(|ship| ship.shape())
                .filter(|ship| (ship.iter()).all(|&at| cells.has(at) || !surroundings.contains(at)))
                .flat_map(|ship| ship.to_vec())
                .collect();
            let body: Shape = (cells.iter().copied().filter(|&cell| !emitted.has(cell))).collect();
            bounds = bounds.into_iter().chain(body.bounds()).reduce(Rect::union);
            if gun.name.is_none() {
                gun.name = naming::preset_name(&body, run.universe().rule());
            }
            run.step(stride)?;
        }
        gun.body = bounds.unwrap_or(gun.body);
        Ok(())
    }
}

/// The present cells other than those of the objects; `None` if it lacks any of those.
fn without(run: &mut Run, objects: &[&Object]) -> Result<Option<CellSet>, AnalysisError> {
    let state = run.present()?;
    let shapes = objects
        .iter()
        .map(|object| Some(object.at(state.generation())?.shape().to_vec()));
    let Some(shapes) = shapes.collect::<Option<Vec<_>>>() else {
        return Ok(None);
    };
    run.compare(|budget| {
        let cells = cell_set(&shapes.concat(), budget)?;
        if !cells.try_difference(state.cells(), budget)?.is_empty() {
            return Ok(None);
        }
        state.cells().try_difference(&cells, budget).map(Some)
    })
}
