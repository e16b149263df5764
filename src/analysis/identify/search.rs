//! The search for a verdict.
//!
//! The pattern is run in rounds of doubling length. Each round begins with a *window* in which
//! every generation is looked at, and the rest of it runs at the engine's full speed. If the
//! cells come back within the window, the pattern has entered a cycle. Otherwise the rhythm of
//! the population suggests what to test: a steady one, that the pattern has settled; a rising
//! one, that it is an emitter. Only those tests, which compare cells, give a verdict.

use crate::analysis::emitter::{Rhythm, mechanism, wick};
use crate::analysis::error::AnalysisError;
use crate::analysis::object::{
    Catalogue, Census, Object, Shape, Species, Velocity, cell_set, common_period, naming,
};
use crate::analysis::run::Run;
use crate::analysis::separate::{
    MOST_CELLS_IN_CYCLE, TRACING_WORK, bystanders, misses_walls, separate,
};
use crate::analysis::settler::lifespan;
use crate::analysis::verdict::{Attempt, Emitter, Growth, Identity, Obstacle, Transient, Trend};
use crate::grid::Rect;
use crate::pattern::Pattern;

const SHORTEST_WINDOW: u64 = 128;
/// Beyond this length, a window is only a part of its round.
const USUAL_WINDOW: u64 = 384;

/// The verdict, and the state from which it holds or at which the search ended.
type Finding = (Identity, Pattern);

enum Window {
    Recurrence(Velocity),
    /// Without those of the bystanders.
    Populations(Vec<i128>),
}

/// The verdict on a small pattern that soon settles or dies, by the way that soups are searched.
/// Without one, the run is left as it was.
pub(crate) fn shortcut(run: &mut Run) -> Result<Option<Finding>, AnalysisError> {
    let start = run.start().clone();
    if !run.physics.is_open() || run.obstacle().is_some() {
        return Ok(None);
    }
    let Some((objects, generations)) = lifespan::quick_end(run)? else {
        return Ok(None);
    };
    if lifespan::make_up(&objects, &start, run.budget())? {
        return Ok(None);
    }
    lifespan::approach(run, generations)?;
    let first = lifespan::first_state_of(&objects, run)?;
    let census = lifespan::census_of(objects, &first, run.budget())?;
    Ok(Some(transient(run, first, census, None)))
}

pub(crate) fn identify(run: &mut Run) -> Result<Finding, AnalysisError> {
    let (mut longest_period, mut rhythm) = (0, None::<Rhythm>);
    let mut last_population = u128::MAX;
    let (mut growth, mut stride) = (Growth::default(), None);
    let obstacle = loop {
        if !run.start().topology().is_bounded() {
            growth.record(run.elapsed(), run.universe().population());
        }
        if let Some(obstacle) = run.obstacle() {
            break obstacle;
        }
        if growth.is_surely_quadratic() && run.has_outgrown_its_start() {
            break Obstacle::Population;
        }
        let state = run.checkpoint()?;
        let allowance = (run.effort.spent() / 4 + 1_000_000).min(run.effort.left());
        // Running ahead only makes an emitter larger; a long window is what finds its period.
        let population = state.cells().population();
        let grows = last_population < population * 31 / 32;
        last_population = population;
        let has_grown_for_a_while = grows && run.elapsed() >= USUAL_WINDOW;
        if has_grown_for_a_while && run.bystanders.is_none() && !state.topology().is_bounded() {
            run.bystanders = Some(bystanders::find(&run.start().clone(), &mut run.effort)?);
        }
        let is_quadratic = growth.trend() == Some(Trend::Quadratic);
        let (share, for_window) = match (is_quadratic, grows) {
            (true, _) => (0, 0),
            // A rhythm that has been seen needs no longer window to be seen again.
            _ if let Some(Rhythm { period, .. }) = rhythm => {
                (3 * period, allowance.max(run.effort.left() / 4))
            }
            (_, true) => (run.elapsed() / 2, allowance.max(run.effort.left() / 4)),
            _ => (run.elapsed() / 4, allowance),
        };
        // Near the end of the budget, no longer window will follow.
        let longest = match run.generations_left() / 4 < run.elapsed() {
            true => run.elapsed(),
            false => run.elapsed().min(share + USUAL_WINDOW),
        };
        let populations = match watch(run, &state, longest, for_window)? {
            Window::Recurrence(velocity) => return cycle(run, velocity),
            Window::Populations(populations) => populations,
        };
        longest_period = longest_period.max(populations.len() as u64 - 1);
        rhythm = Rhythm::of(&populations);
        let rough = || Rhythm::roughly_of(&populations).filter(|_| !growth.is_gathering_pace());
        let hint = rhythm.or_else(rough);
        if !state.topology().is_bounded() && !run.is_too_large() && !is_quadratic {
            let mut finding = None;
            if let Some(rhythm) = hint.filter(|rhythm| rhythm.gain > 0) {
                finding = emission(run, rhythm)?;
            }
            if finding.is_none() && (rhythm.is_some() || !grows) {
                finding = settlement(run, rhythm, allowance)?;
            }
            if let Some(finding) = finding {
                return Ok(finding);
            }
        }
        let so_far = state.generation() - run.start().generation();
        let rest = so_far.saturating_mul(2).saturating_sub(run.elapsed());
        // The budget ends with a window, so that whatever happens within it is seen.
        let rest = rest.min(run.generations_left().saturating_sub(SHORTEST_WINDOW));
        // A rough rhythm is often a chance multiple of one that was seen before.
        let is_new = |period: &u64| stride.is_none_or(|old| !period.is_multiple_of(old));
        stride = hint.map(|rhythm| rhythm.period).filter(is_new).or(stride);
        if let Some(velocity) = run_on(run, &state, rest, stride.filter(|_| !grows))? {
            return cycle(run, velocity);
        }
    };
    let attempt = Attempt {
        generations: run.elapsed(),
        longest_period,
        population: run.universe().population(),
        growth: (rhythm.filter(|rhythm| rhythm.gain > 0 && obstacle != Obstacle::Population))
            .map(|rhythm| (rhythm.gain as u128, rhythm.period)),
        trend: growth.trend(),
        obstacle,
    };
    Ok((Identity::Unknown(attempt), run.present()?))
}

/// The verdict, if the present state is that of a gun, a puffer or a rake, or of several.
fn emission(run: &mut Run, rhythm: Rhythm) -> Result<Option<Finding>, AnalysisError> {
    let state = run.present()?;
    let found = match mechanism::find(run, rhythm)? {
        None if rhythm.is_exact => wick::find(run, rhythm)?,
        found => found,
    };
    let identity = match found {
        None if rhythm.is_exact => {
            mechanism::parting::find(run, rhythm, emitter)?.map(Identity::Emitters)
        }
        found => found.map(Identity::Emitter),
    };
    Ok(identity.map(|identity| (identity, state)))
}

fn emitter(run: &mut Run) -> Result<Option<Emitter>, AnalysisError> {
    Ok(match identify(run)?.0 {
        Identity::Emitter(emitter) => Some(emitter),
        _ => None,
    })
}

/// Steps one generation at a time from `state`, which is the present one.
fn watch(
    run: &mut Run,
    state: &Pattern,
    longest: u64,
    allowance: u64,
) -> Result<Window, AnalysisError> {
    let (cells, work) = (state.cells(), Run::work_of_watching(state));
    let length = (longest.min(allowance / work))
        .max(SHORTEST_WINDOW)
        .min(run.generations_left());
    let mut populations = vec![cells.population() as i128];
    for period in 1..=length {
        let population = run.step_and_count()?;
        run.effort.spend(work)?;
        if population == cells.population()
            && let Some(displacement) = displacement(state, run)?
        {
            return Ok(Window::Recurrence(Velocity::new(displacement, period)));
        }
        populations.push(population as i128);
        if population > run.most_cells() || run.effort.left() == 0 {
            break;
        }
    }
    for object in bystanders::in_state(run.bystanders.as_deref().unwrap_or_default(), state) {
        for (time, population) in (0..).zip(&mut populations) {
            *population -= object.population_after(time) as i128;
        }
    }
    Ok(Window::Populations(populations))
}

/// Advances at full speed. A period too long for a window is likely to be a multiple of the rhythm,
/// so after each multiple of `stride` it looks whether `state` has come back.
fn run_on(
    run: &mut Run,
    state: &Pattern,
    generations: u64,
    stride: Option<u64>,
) -> Result<Option<Velocity>, AnalysisError> {
    const SHORTEST_STRIDE: u64 = 48;
    let since = |run: &Run| run.universe().generation() - state.generation();
    let end = since(run) + generations;
    if let Some(stride) = stride.map(|stride| SHORTEST_STRIDE.next_multiple_of(stride)) {
        let mut time = (since(run) + 1).next_multiple_of(stride);
        while time <= end && run.advance(time - since(run))? {
            run.effort.spend(2 * Run::work_of_watching(state))?;
            if let Some(displacement) = displacement(state, run)? {
                return first_recurrence(run, state, Velocity::new(displacement, time)).map(Some);
            }
            time += stride;
        }
    }
    run.advance(end - since(run))?;
    Ok(None)
}

/// The true velocity of a state that is known to recur with this one.
fn first_recurrence(
    run: &mut Run,
    state: &Pattern,
    mut known: Velocity,
) -> Result<Velocity, AnalysisError> {
    let (mut untried, mut prime) = (known.period, 2);
    while untried > 1 {
        if !untried.is_multiple_of(prime) {
            prime = if prime * prime > untried {
                untried
            } else {
                prime + 1
            };
            continue;
        }
        untried /= prime;
        run.replay(state, known.period / prime)?;
        if let Some(displacement) = displacement(state, run)? {
            known = Velocity::new(displacement, known.period / prime);
        }
    }
    Ok(known)
}

/// The move that turns `earlier` into the present state, along the grid's infinite sides, if no
/// wall keeps it from being made again and again.
fn displacement(earlier: &Pattern, run: &mut Run) -> Result<Option<(i64, i64)>, AnalysisError> {
    let Some((dx, dy)) = displacement_of_bounds(earlier, run.universe().bounds()) else {
        return Ok(None);
    };
    if earlier.cells().population() != run.universe().population() {
        return Ok(None);
    }
    let (moved, present) = (earlier.cells().translated(dx, dy)?, run.cells()?);
    let is_same = run.compare(|budget| moved.try_eq(&present, budget))?;
    let velocity = Velocity::new((dx, dy), run.universe().generation() - earlier.generation());
    let recurs = is_same && misses_walls(earlier, velocity, &run.physics, run.budget())?;
    Ok(recurs.then_some((dx, dy)))
}

fn displacement_of_bounds(earlier: &Pattern, present: Option<Rect>) -> Option<(i64, i64)> {
    let (Some(from), Some(to)) = (earlier.cells().bounds(), present) else {
        return (earlier.cells().bounds() == present).then_some((0, 0));
    };
    let dx = to.left().checked_sub(from.left())?;
    let dy = to.top().checked_sub(from.top())?;
    let grid = earlier.topology();
    let possible = from.translated(dx, dy) == Some(to)
        && (dx == 0 || grid.width().is_none())
        && (dy == 0 || grid.height().is_none());
    possible.then_some((dx, dy))
}

/// The verdict on a pattern whose last checkpoint recurs with this velocity.
fn cycle(run: &mut Run, velocity: Velocity) -> Result<Finding, AnalysisError> {
    let first = run.first_state_that(|run, state| {
        run.replay(state, velocity.period)?;
        Ok(displacement(state, run)? == Some((velocity.dx, velocity.dy)))
    })?;
    if first.generation() == run.start().generation() && !first.cells().is_empty() {
        return periodic(run, first, velocity);
    }
    let work = run.effort.left().max(run.effort.spent()) / 4;
    run.make_room_to_separate(first.cells())?;
    let mut parts = separate(
        &first,
        velocity.period.saturating_mul(8).max(64),
        work,
        &mut run.effort,
    )?;
    // A gun is seen to repeat only once a ship has flown all the way to what eats it. Each period of
    // that flight has a ship in the air.
    if !parts.loose.is_empty() {
        let population = u64::try_from(first.cells().population()).unwrap_or(u64::MAX);
        let horizon = velocity
            .period
            .saturating_mul(population.max(8))
            .saturating_mul(2);
        parts = separate(&first, horizon, work, &mut run.effort)?;
    }
    let remainder = cell_set(&parts.loose, run.budget())?;
    let census = Census::new(first.generation(), parts.objects, remainder, run.budget())?;
    let cycles = first.topology().is_bounded() && !first.cells().is_empty();
    Ok(transient(
        run,
        first,
        census,
        cycles.then_some(velocity.period),
    ))
}

fn periodic(run: &mut Run, pattern: Pattern, velocity: Velocity) -> Result<Finding, AnalysisError> {
    let (cells, mut cycle) = (pattern.cells(), None);
    if cells.population() * u128::from(velocity.period) <= MOST_CELLS_IN_CYCLE {
        run.release_engines()?;
        let shape = Shape::try_of(cells, run.budget())?;
        let mut catalogue = Catalogue::new(run.physics.clone(), run.budget());
        if let Some(found) = catalogue.free_object(&shape, velocity, pattern.generation())? {
            found.cycle.find_label(run.budget())?;
            cycle = Some(found.cycle);
        }
    }
    Ok((Identity::Periodic(Species::new(velocity, cycle)), pattern))
}

fn transient(run: &Run, end: Pattern, census: Census, cycle: Option<u64>) -> Finding {
    let start = run.start();
    let may_be_preset =
        run.physics.is_open() && start.cells().population() <= naming::MOST_PRESET_CELLS;
    let name = match may_be_preset {
        true => naming::preset_name(&Shape::of(start.cells()), run.physics.rule),
        false => None,
    };
    let transient = Transient {
        lifespan: end.generation() - start.generation(),
        cycle,
        census,
        name,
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
    let state = run.checkpoint()?;
    run.make_room_to_separate(state.cells())?;
    let parts = separate(&state, run.elapsed() / 2, work, &mut run.effort)?;
    if !parts.settled {
        return Ok(None);
    }

    let first = lifespan::first_state_of(&parts.objects, run)?;
    if first.generation() == run.start().generation()
        && let Some(velocity) = common_velocity(&parts.objects)
    {
        return periodic(run, first, velocity).map(Some);
    }
    let census = lifespan::census_of(parts.objects, &first, run.budget())?;
    Ok(Some(transient(run, first, census, None)))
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
