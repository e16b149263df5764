//! The search for a verdict.
//!
//! The pattern is run in rounds of doubling length. Each round begins with a *window* in which
//! every generation is looked at, and the rest of it runs at the engine's full speed. If the
//! cells come back within the window, the pattern has entered a cycle. Otherwise the rhythm of
//! the population suggests what to test: a steady one, that the pattern has settled; a rising
//! one, that it is an emitter. Only those tests, which compare cells, give a verdict.

use super::census::Census;
use super::error::AnalysisError;
use super::identity::{Attempt, Identity, Obstacle, Transient};
use super::object::{Catalogue, Object};
use super::run::Run;
use super::separate::{TRACING_WORK, separate};
use super::shape::{Physics, Shape, cell_set};
use super::species::Species;
use super::velocity::{Velocity, common_period};
use super::{mechanism, naming, wick};
use crate::pattern::{CellSet, Pattern};

const SHORTEST_WINDOW: u64 = 128;

/// The work of stepping one 64×64 block a single generation and counting its cells. A dense
/// block counts as several, and each step has the overhead of some more.
const WATCHING_WORK: u64 = 4;

/// A cycle with more cells than this in all its phases gets no apgcode.
const MOST_CELLS_IN_CYCLE: u128 = 1 << 21;

/// The verdict, and the state from which it holds or at which the search ended.
type Finding = (Identity, Pattern);

enum Window {
    Recurrence(Velocity),
    Populations(Vec<i128>),
}

/// A population that gains the same in each period, though the gain may depend on the phase.
#[derive(Clone, Copy)]
struct Rhythm {
    period: u64,
    gain: i128,
}

pub(super) fn identify(run: &mut Run) -> Result<Finding, AnalysisError> {
    let (mut longest_period, mut rhythm) = (0, None);
    let mut last_population = u128::MAX;
    let obstacle = loop {
        if let Some(obstacle) = run.obstacle() {
            break obstacle;
        }
        let state = run.checkpoint();
        let allowance = (run.effort.spent() / 4 + 1_000_000).min(run.effort.left());
        // Running ahead only makes an emitter larger; a long window is what finds its period.
        let population = state.cells().population();
        let grows = std::mem::replace(&mut last_population, population) < population * 31 / 32;
        let for_window = allowance.max(if grows { run.effort.left() / 2 } else { 0 });
        let populations = match watch(run, &state, for_window)? {
            Window::Recurrence(velocity) => return cycle(run, velocity),
            Window::Populations(populations) => populations,
        };
        longest_period = longest_period.max(populations.len() as u64 - 1);
        rhythm = Rhythm::of(&populations);
        if !state.topology().is_bounded() && !run.is_too_large() {
            let finding = match rhythm {
                Some(Rhythm { period, gain: 1.. }) => {
                    let state = run.universe().to_pattern();
                    let found = match mechanism::find(run, period)? {
                        None => wick::find(run, period)?,
                        found => found,
                    };
                    found.map(|found| (Identity::Emitter(found), state))
                }
                _ => settlement(run, rhythm, allowance)?,
            };
            if let Some(finding) = finding {
                return Ok(finding);
            }
        }
        let so_far = state.generation() - run.start().generation();
        let rest = so_far.saturating_mul(2).saturating_sub(run.elapsed());
        // The budget ends with a window, so that whatever happens within it is seen.
        run.advance(rest.min(run.generations_left().saturating_sub(SHORTEST_WINDOW)))?;
    };
    let attempt = Attempt {
        generations: run.elapsed(),
        longest_period,
        population: run.universe().population(),
        growth: (rhythm.filter(|rhythm| rhythm.gain > 0 && obstacle != Obstacle::Population))
            .map(|rhythm| (rhythm.gain as u128, rhythm.period)),
        obstacle,
    };
    Ok((Identity::Unknown(attempt), run.universe().to_pattern()))
}

/// Steps one generation at a time from `state`, which is the present one.
fn watch(run: &mut Run, state: &Pattern, allowance: u64) -> Result<Window, AnalysisError> {
    let cells = state.cells();
    let blocks = cells.block_count() + cells.population() / 128;
    let work = (blocks as u64 + 32) * WATCHING_WORK;
    let length = (run.elapsed().min(allowance / work))
        .max(SHORTEST_WINDOW)
        .min(run.generations_left());
    let mut populations = vec![cells.population() as i128];
    for period in 1..=length {
        run.step(1)?;
        run.effort.spend(work)?;
        let population = run.universe().population();
        if population == cells.population()
            && let Some(displacement) = displacement(state, run)
        {
            return Ok(Window::Recurrence(Velocity::new(displacement, period)));
        }
        populations.push(population as i128);
        if run.is_too_large() || run.effort.left() == 0 {
            break;
        }
    }
    Ok(Window::Populations(populations))
}

/// The move that turns `earlier` into the present state, along the grid's infinite sides.
fn displacement(earlier: &Pattern, run: &Run) -> Option<(i64, i64)> {
    let (Some(from), Some(to)) = (earlier.cells().bounds(), run.universe().bounds()) else {
        return (earlier.cells().bounds() == run.universe().bounds()).then_some((0, 0));
    };
    let dx = to.left().checked_sub(from.left())?;
    let dy = to.top().checked_sub(from.top())?;
    let grid = earlier.topology();
    let possible = from.translated(dx, dy) == Some(to)
        && (dx == 0 || grid.width().is_none())
        && (dy == 0 || grid.height().is_none());
    (possible && earlier.cells().translated(dx, dy).ok()? == run.universe().cells())
        .then_some((dx, dy))
}

impl Rhythm {
    /// The shortest rhythm that the populations keep for two and a half periods or more, right
    /// from soon after they begin.
    fn of(populations: &[i128]) -> Option<Self> {
        let recent = &populations[populations.len() / 16..];
        let gain = |time: usize, period: usize| recent[time + period] - recent[time];
        let period = (1..=recent.len() * 2 / 5).find(|&period| {
            (0..recent.len() - 2 * period)
                .all(|time| gain(time, period) == gain(time + period, period))
        })?;
        Some(Self {
            period: period as u64,
            gain: gain(0, period),
        })
    }
}

/// The verdict on a pattern whose last checkpoint recurs with this velocity.
fn cycle(run: &mut Run, velocity: Velocity) -> Result<Finding, AnalysisError> {
    let first = run.first_state_that(|run, state| {
        run.replay(state, velocity.period)?;
        Ok(displacement(state, run) == Some((velocity.dx, velocity.dy)))
    })?;
    if first.generation() == run.start().generation() && !first.cells().is_empty() {
        return Ok(periodic(first, velocity));
    }
    let horizon = velocity.period.saturating_mul(8).max(64);
    let work = run.effort.left().max(run.effort.spent()) / 4;
    let parts = separate(&first, horizon, work, &mut run.effort)?;
    let census = Census::new(first.generation(), parts.objects, cell_set(&parts.loose)?);
    let cycles = first.topology().is_bounded() && !first.cells().is_empty();
    Ok(transient(
        run,
        first,
        census,
        cycles.then_some(velocity.period),
    ))
}

fn periodic(pattern: Pattern, velocity: Velocity) -> Finding {
    let cells = pattern.cells();
    let cycle = (cells.population() * u128::from(velocity.period) <= MOST_CELLS_IN_CYCLE)
        .then(|| Catalogue::new(Physics::of(&pattern)).free_cycle(&Shape::of(cells), velocity))
        .flatten();
    let species = Species::new(velocity, cycle.map(|(cycle, _)| cycle));
    (Identity::Periodic(species), pattern)
}

fn transient(run: &Run, end: Pattern, census: Census, cycle: Option<u64>) -> Finding {
    let start = run.start();
    let name = (!start.topology().is_bounded())
        .then(|| naming::preset_name(&Shape::of(start.cells()), start.rule()));
    let transient = Transient {
        lifespan: end.generation() - start.generation(),
        cycle,
        census,
        name: name.flatten(),
    };
    (Identity::Transient(transient), end)
}

/// The verdict, if the present state is made of periodic objects that never meet.
fn settlement(
    run: &mut Run,
    rhythm: Option<Rhythm>,
    allowance: u64,
) -> Result<Option<Finding>, AnalysisError> {
    const SHORTEST_USEFUL_TRACE: u64 = 48;
    let least = run.universe().population() as u64 * TRACING_WORK * SHORTEST_USEFUL_TRACE;
    // Objects of many periods may share no rhythm that fits in a window.
    let work = match rhythm {
        Some(Rhythm { gain: 0, .. }) => allowance.max(least),
        None if least <= allowance / 2 => allowance / 2,
        _ => return Ok(None),
    };
    let state = run.checkpoint();
    let parts = separate(&state, run.elapsed() / 2, work, &mut run.effort)?;
    if !parts.settled {
        return Ok(None);
    }

    let objects_at = |generation| -> Option<Vec<Object>> {
        (parts.objects.iter().map(|object| object.at(generation))).collect()
    };
    let first = run.first_state_that(|_, state| {
        Ok(objects_at(state.generation()).is_some_and(|objects| make_up(&objects, state.cells())))
    })?;
    if first.generation() == run.start().generation()
        && let Some(velocity) = common_velocity(&parts.objects)
    {
        return Ok(Some(periodic(first, velocity)));
    }
    let objects = objects_at(first.generation()).unwrap_or_default();
    let census = Census::new(first.generation(), objects, CellSet::new());
    Ok(Some(transient(run, first, census, None)))
}

fn make_up(objects: &[Object], cells: &CellSet) -> bool {
    let expected = || objects.iter().flat_map(|object| object.shape().to_vec());
    objects.iter().map(Object::population).sum::<u128>() == cells.population()
        && CellSet::from_cells(expected()).is_ok_and(|expected| expected == *cells)
}

/// The velocity of all the objects taken as one, if they keep pace.
fn common_velocity(objects: &[Object]) -> Option<Velocity> {
    let pace = objects.first()?.velocity().reduced();
    let period = common_period(objects.iter().map(|object| object.velocity().period))?;
    (objects
        .iter()
        .all(|object| object.velocity().reduced() == pace))
    .then_some(Velocity::new(pace.travel(period.into())?, period))
}
