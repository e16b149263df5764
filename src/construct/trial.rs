//! Runs a scene with a part in it, to see that a collision happens there as it does alone.

use super::cells;
use super::traffic::{Stream, Traffic};
use crate::analysis::{Fan, Object, among_walls, walls_of, with_walls};
use crate::grid::{Cell, Rect};
use crate::pattern::{CellSet, Pattern, Placement};
use crate::search::SearchError;
use crate::search::collide::{Collider, Collision, RUN_UP};
use crate::universe::Universe;

/// A ship that hits something within so many cells of a part has not got away from it at all.
const CLEARANCE: u64 = 4;

/// The ships that leave a part are run for at most so long. Beyond that their lanes are searched.
const LONGEST_FLIGHT: i64 = 4096;

/// A collision that never settles is compared after so many generations.
const GLIMPSE: i64 = 600;

/// What becomes of the ships that a part sends on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum WayOut {
    /// They meet nothing, or there are none.
    Clear,
    /// They get away from the part, and then run into something.
    Blocked,
    /// They are lost at once.
    Shut,
}

/// The scene with the part in it as at time 0, and with some more cells.
fn running(
    scene: &Pattern,
    part: &Object,
    others: impl IntoIterator<Item = Cell>,
    collider: &Collider,
) -> Result<Universe, SearchError> {
    let budget = &collider.budget;
    let part = part.pattern_with(0, others, budget)?;
    let walls = walls_of(scene).try_union(&walls_of(&part), budget)?;
    let cells = (scene.cells().try_union(part.cells(), budget)?).try_difference(&walls, budget)?;
    Ok(universe(&with_walls(scene, cells, &walls), collider))
}

fn universe(pattern: &Pattern, collider: &Collider) -> Universe {
    Universe::within(pattern, &collider.budget)
}

fn cells_at(
    universe: &mut Universe,
    time: i64,
    collider: &Collider,
) -> Result<CellSet, SearchError> {
    let progress = collider.budget.progress();
    universe.step_with(
        (time as u64).saturating_sub(universe.generation()),
        progress,
    )?;
    Ok(universe.try_cells(progress)?)
}

/// If the target takes the stream in the scene as it would alone: when the first ship reaches it.
/// `contact` is that of the ship by which the stream is known.
pub(super) fn works_in(
    collision: &Collision,
    contact: i64,
    stream: &Stream,
    traffic: &Traffic,
    collider: &Collider,
) -> Result<Option<i64>, SearchError> {
    let coming = stream.lags_from(contact);
    let (target, ship) = (&collision.target, &stream.ship);
    let mut real = running(&traffic.scene, target, [], collider)?;
    let ships = coming.iter().flat_map(|lag| ship.cells_after(-lag));
    let empty = Pattern::default().with_rule(collider.rule);
    let mut alone = running(&empty, target, ships, collider)?;
    let phases = (0..target.period()).flat_map(|time| target.cells_after(time));
    let zone = around(phases, 2, collider)?;

    let first = contact + coming[0];
    let end = traffic.until.max(first + 1);
    let arrivals = coming
        .iter()
        .map(|&lag| ((contact + lag - RUN_UP).max(0), Some(lag)));
    for (place, (time, lag)) in arrivals
        .filter(|&(time, _)| time < end)
        .chain([(end, None)])
        .enumerate()
    {
        let cells = cells_at(&mut real, time, collider)?;
        if lag.is_some_and(|lag| {
            !ship
                .cells_after(time - lag)
                .all(|cell| cells.contains(cell))
        }) {
            return Ok(None);
        }
        // At first, ships that have already passed may still be flying by.
        let is_compared = lag.is_none() || place % 4 == 3;
        if is_compared
            && cells.intersection(&zone)
                != cells_at(&mut alone, time, collider)?.intersection(&zone)
        {
            return Ok(None);
        }
    }
    Ok(Some(first))
}

/// What the rest of the scene does to the ships that leave a target which `works_in` it.
pub(super) fn way_out(
    collision: &Collision,
    contact: i64,
    stream: &Stream,
    traffic: &Traffic,
    collider: &Collider,
) -> Result<WayOut, SearchError> {
    let (scene, lags) = (&traffic.scene, stream.lags_from(contact));
    let leaders = Vec::from_iter(
        collision
            .leaving
            .iter()
            .map(|ship| ship.placed(Placement::delayed(lags[0]))),
    );
    let made = contact + lags[0] + collision.end();
    let near = collision.target.extent().grown(CLEARANCE);
    let Some(away) = (leaders.iter().map(|ship| ship.time_clear_of(near, made, 1))).max() else {
        return Ok(WayOut::Clear);
    };
    let mut real = running(scene, &collision.target, [], collider)?;
    let mut are_whole_at = |time: i64| {
        let cells = cells_at(&mut real, time, collider)?;
        let sent = lags
            .iter()
            .filter(|&lag| contact + lag + collision.end() <= time);
        let left = |lag| {
            collision
                .leaving
                .iter()
                .flat_map(move |ship| ship.cells_after(time - lag))
        };
        Ok::<_, SearchError>(sent.flat_map(left).all(|cell| cells.contains(cell)))
    };
    if !are_whole_at(away)? {
        return Ok(WayOut::Shut);
    }

    // Every ship comes to an edge of a bounded grid in the end, and that is not held against the part.
    let all = scene.cells().bounds().unwrap_or(near);
    let grid = scene.topology().area();
    let is_far_enough = |&time: &i64| {
        let mut places = leaders.iter().map(|ship| ship.bounds_after(time));
        places
            .clone()
            .any(|place| !grid.encloses(place.grown(2 * CLEARANCE)))
            || time >= traffic.until && places.all(|place| place.gap(all) > CLEARANCE)
    };
    let last = away + LONGEST_FLIGHT;
    let end = (away..last).find(is_far_enough).unwrap_or(last);
    let is_clear = are_whole_at(end)? && is_nothing_ahead(&leaders, &mut real, collider)?;
    Ok(if is_clear {
        WayOut::Clear
    } else {
        WayOut::Blocked
    })
}

/// Whether the lanes of the ships hold nothing from now on but what flies along with them.
fn is_nothing_ahead(
    ships: &[Object],
    scene: &mut Universe,
    collider: &Collider,
) -> Result<bool, SearchError> {
    let budget = &collider.budget;
    for ship in ships {
        let now = scene.try_to_pattern(budget.progress())?;
        let (time, step) = (now.generation() as i64, ship.step());
        let later =
            cells_at(scene, time + ship.period(), collider)?.translated(-step.x, -step.y)?;
        let others =
            (now.cells().try_difference(&later, budget)?).try_union(&walls_of(&now), budget)?;
        let phases = (time..=time + ship.period()).map(|time| ship.bounds_after(time));
        let lane = Fan::new(
            phases.fold(ship.bounds_after(time), Rect::union).grown(2),
            [(step.x, step.y)],
        );
        if lane.nearest(&others, budget)?.is_some() {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Whether the ship hits the target in the scene, and all goes on as if the two were alone on the
/// plane and the rest of the scene had neither.
pub(super) fn happens(
    collision: &Collision,
    contact: i64,
    scene: &Pattern,
    collider: &Collider,
) -> Result<bool, SearchError> {
    let (budget, target, ship) = (&collider.budget, &collision.target, &collision.ship);
    let mut real = running(scene, ship, [], collider)?;
    let both = target.pattern_with(contact, ship.cells_after(contact), budget)?;
    let near = around(both.cells().iter(), 1, collider)?;
    if cells_at(&mut real, contact, collider)?.intersection(&near) != *both.cells() {
        return Ok(false);
    }
    let end = contact + collision.lifespan.map_or(GLIMPSE, |_| collision.end());
    let result = cells_at(
        &mut universe(&both.with_generation(contact as u64), collider),
        end,
        collider,
    )?;
    let others = scene
        .cells()
        .try_difference(&target.set_after(0, budget)?, budget)?;
    let mut rest = universe(&among_walls(scene, others), collider);
    let expected = cells_at(&mut rest, end, collider)?.try_symmetric_difference(&result, budget)?;
    let surroundings = around(result.iter(), 1, collider)?;
    Ok(
        cells_at(&mut real, end, collider)?.try_eq(&expected, budget)?
            && expected.intersection(&surroundings) == result
            && is_nothing_ahead(&collision.leaving, &mut rest, collider)?,
    )
}

/// Whether these walls change nothing in a collision, from so many generations before the
/// contact until its end.
pub(super) fn is_untouched_by(
    collision: &Collision,
    walls: &CellSet,
    lead_in: i64,
    collider: &Collider,
) -> Result<bool, SearchError> {
    if walls.is_empty() {
        return Ok(true);
    }
    let start = (collision.target).pattern_with(
        -lead_in,
        collision.ship.cells_after(-lead_in),
        &collider.budget,
    )?;
    let mut walled = universe(&with_walls(&start, start.cells().clone(), walls), collider);
    let mut free = universe(&start, collider);
    for time in 0..=lead_in + collision.end() + collision.target.period() {
        if cells_at(&mut walled, time, collider)? != cells_at(&mut free, time, collider)? {
            return Ok(false);
        }
    }
    Ok(true)
}

/// The cells that are at most `reach` from one of these.
fn around(
    cells: impl Iterator<Item = Cell>,
    reach: i64,
    collider: &Collider,
) -> Result<CellSet, SearchError> {
    let budget = &collider.budget;
    Ok(cells::around(
        &CellSet::try_from_cells(cells, budget)?,
        reach,
        budget,
    )?)
}
