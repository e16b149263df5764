//! What a proven mechanism is: its body, its streams and its growth.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::repeat::{Output, Repeat, StreamKey};
use crate::analysis::emitter::pulse;
use crate::analysis::error::AnalysisError;
use crate::analysis::object::{Object, Shape, common_period, gcd};
use crate::analysis::run::Run;
use crate::analysis::separate::Sweep;
use crate::analysis::verdict::{Emitter, Gain, Stream};
use crate::grid::{Cell, Rect};

pub(super) fn describe(
    repeat: &Repeat,
    output: &Output,
    run: &mut Run,
) -> Result<Option<Emitter>, AnalysisError> {
    let (start, seen) = (run.start().generation(), repeat.earlier.state.generation());
    let parts = &repeat.earlier.parts;
    let carried = parts.objects.iter().filter(|object| repeat.carries(object));
    let Some(body) = (carried.map(Object::hull).chain(parts.loose.bounds())).reduce(Rect::union)
    else {
        return Ok(None);
    };
    let frontier = repeat.gained.iter().chain(&repeat.lost);
    let others = (repeat.bystanders().into_iter()).map(|object| object.velocity().period);
    let period = repeat.velocity.period;
    let mut emitter = Emitter {
        velocity: repeat.velocity,
        gain: gain(repeat, output, start).unwrap_or(Gain::even(0)),
        streams: Vec::new(),
        debris: Vec::new(),
        key: None,
        name: None,
        start,
        seen,
        body,
        engine: (repeat.engine(output).unwrap_or(body)).grown(2 * period),
        frontier: (frontier.filter(|object| !repeat.keeps_pace(object)))
            .filter_map(|object| Some(Sweep::of(&object.at(seen)?)))
            .collect(),
        film_period: common_period(others.chain([period])).unwrap_or(period),
    };

    let mut by_lane: BTreeMap<StreamKey, Vec<&Object>> = BTreeMap::new();
    for object in &repeat.later.parts.objects {
        if !repeat.keeps_pace(object) {
            by_lane.entry(repeat.lane(object)).or_default().push(object);
        }
    }
    by_lane.retain(|lane, _| output.contains_key(lane));
    if !repeat.velocity.is_moving() {
        let others = by_lane.values().flatten().chain(&repeat.gained);
        emitter.body = body_of_gun(repeat, body, &others.copied().collect::<Vec<_>>(), run)?;
        emitter.engine = emitter.body.grown(2);
    }
    for (lane, objects) in &by_lane {
        let stream = stream(objects, output[lane], &emitter);
        match lane.0.is_moving() {
            true => emitter.streams.extend(stream),
            false => emitter.debris.extend(stream),
        }
    }
    emitter.debris.sort_by_key(|stream| Reverse(stream.count));
    emitter.key = pulse::key(&emitter, &repeat.later.state, &repeat.gained, run)?;
    Ok(Some(emitter))
}

/// The cells that the output gains in a period, when the mechanism is in the phase of `start`. Other
/// objects have no part in it, however their own populations swing.
fn gain(repeat: &Repeat, output: &Output, start: u64) -> Option<Gain> {
    const MOST_PERIODS_COMPARED: u64 = 1 << 12;
    let (mut vanished, mut new) = repeat.changes();
    for objects in [&mut vanished, &mut new] {
        objects.retain(|object| output.contains_key(&repeat.lane(object)));
    }
    let period = repeat.velocity.period;
    let cells = |object: &Object, periods: u64| {
        let own = object.velocity().period;
        let time = periods * period + own - (object.generation() - start) % own;
        object.population_after(time) as i128
    };
    // The periods after which an object is in the same phase again.
    let periods_of =
        |object: &Object| object.velocity().period / gcd(object.velocity().period, period);
    let cycle = common_period(new.iter().chain(&vanished).map(|object| periods_of(object)))?;

    let population = |objects: &[&Object], periods| -> i128 {
        objects.iter().map(|object| cells(object, periods)).sum()
    };
    let gain = |periods| population(&new, periods + 1) - population(&vanished, periods);
    if cycle <= MOST_PERIODS_COMPARED && (1..cycle).all(|periods| gain(periods) == gain(0)) {
        return Some(Gain::even(gain(0).try_into().ok()?));
    }
    let over_cycle = |object: &&Object| {
        let once: i128 = (0..periods_of(object))
            .map(|periods| cells(object, periods))
            .sum();
        once * i128::from(cycle / periods_of(object))
    };
    let [gained, lost] = [new, vanished].map(|all| all.iter().map(over_cycle).sum::<i128>());
    Some(Gain::uneven((gained - lost).try_into().ok()?, cycle))
}

fn stream(objects: &[&Object], count: u64, emitter: &Emitter) -> Option<Stream> {
    let (now, at_start) = (emitter.body.centre(), emitter.body().centre());
    let distance = |cell: Cell| cell.x.abs_diff(now.x).max(cell.y.abs_diff(now.y));
    let nearest = (objects.iter()).min_by_key(|object| distance(object.hull().centre()))?;
    // A ship that left long ago is wound back to the side of the body.
    let period = i128::from(nearest.velocity().period);
    let outside = |object: &Object| object.hull().intersection(emitter.body).is_none();
    let mut nearest = nearest.at(emitter.seen)?;
    while let Some(before) = nearest.advanced(-period).filter(outside)
        && !emitter.velocity.is_moving()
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

/// Goes through a gun's phases without its ships, to find the rectangle around them.
fn body_of_gun(
    repeat: &Repeat,
    body: Rect,
    ships: &[&Object],
    run: &mut Run,
) -> Result<Rect, AnalysisError> {
    const MOST_CELLS_SEEN: u64 = 200_000;
    let period = repeat.velocity.period;
    let surroundings = body.grown(period.min(64));
    let population = repeat
        .earlier
        .state
        .cells()
        .inside(surroundings)
        .population() as u64;
    let stride = (period * population).div_ceil(MOST_CELLS_SEEN).max(1);
    // If some phases are skipped, the loose cells stand in for what those would add.
    let mut bounds = if stride > 1 {
        repeat.earlier.parts.loose.bounds()
    } else {
        None
    };
    run.load(&repeat.earlier.state);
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
        let rest: Shape = (cells.iter().copied().filter(|&cell| !emitted.has(cell))).collect();
        bounds = bounds.into_iter().chain(rest.bounds()).reduce(Rect::union);
        run.step(stride)?;
    }
    Ok(bounds.unwrap_or(body))
}
