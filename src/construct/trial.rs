//! Runs a scene with a part in it, to see that a collision happens there as it does alone.

use super::cells;
use super::part::{Ending, Exit};
use super::traffic::{Stream, Traffic};
use crate::analysis::{Fan, Object, among_walls, islands, stands_alone, walls_of, with_walls};
use crate::grid::{Cell, Rect};
use crate::pattern::{CellSet, Pattern, Placement};
use crate::search::SearchError;
use crate::search::collide::{Collider, Collision, RUN_UP, Timetable};
use crate::universe::Universe;

/// A ship that hits something within so many cells of a part has not got away from it at all.
const CLEARANCE: u64 = 4;

/// The ships that leave a part are run for at most so long. Beyond that their lanes are searched.
const LONGEST_FLIGHT: i64 = 4096;

/// The island that a ship hits is looked for within so many cells.
const LONGEST_ISLAND: u64 = 32;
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
pub(super) fn with_part(
    scene: &Pattern,
    part: &Object,
    others: impl IntoIterator<Item = Cell>,
    collider: &Collider,
) -> Result<Pattern, SearchError> {
    let budget = &collider.budget;
    let part = part.pattern_with(0, others, budget)?;
    let walls = walls_of(scene).try_union(&walls_of(&part), budget)?;
    let cells = (scene.cells().try_union(part.cells(), budget)?).try_difference(&walls, budget)?;
    Ok(with_walls(scene, cells, &walls))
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

/// A part at one place on a stream.
pub(super) struct Trial<'a> {
    pub(super) collision: Collision,
    /// That of the ship by which the stream is known.
    pub(super) contact: i64,
    pub(super) stream: &'a Stream,
    pub(super) traffic: &'a Traffic,
    pub(super) collider: &'a Collider,
}

impl Trial<'_> {
    /// Those of the ships that are still to come.
    pub(super) fn lags(&self) -> &[i64] {
        self.stream.lags_from(self.contact)
    }

    fn scene(&self) -> Result<Pattern, SearchError> {
        with_part(
            &self.traffic.scene,
            &self.collision.target,
            [],
            self.collider,
        )
    }

    /// A run in which each signal is taken out as it comes.
    fn run(&self, start: &Pattern) -> Timetable {
        let mut run = Timetable::new(start, &self.collider.budget);
        if let Some(signal) = self.collision.signal {
            self.lags()
                .iter()
                .for_each(|lag| run.take_out(signal.time() + lag, signal.cells()));
        }
        run
    }

    /// If the target takes the stream in the scene as it would alone: when the first ship reaches it.
    pub(super) fn first_contact(&self) -> Result<Option<i64>, SearchError> {
        let (collider, coming, target, ship) = (
            self.collider,
            self.lags(),
            &self.collision.target,
            &self.stream.ship,
        );
        let ships = coming.iter().flat_map(|lag| ship.cells_after(-lag));
        let empty = Pattern::default().with_rule(collider.rule.into());
        let (mut real, mut alone) = (
            self.run(&self.scene()?),
            self.run(&with_part(&empty, target, ships, collider)?),
        );
        let zone = around(
            (0..target.period()).flat_map(|time| target.cells_after(time)),
            2,
            collider,
        )?;
        let first = self.contact + coming[0];
        let end = self.traffic.until.max(
            self.collision
                .signal
                .map_or(first, |signal| signal.time() + coming[0])
                + 1,
        );
        let arrivals = coming.iter().map(|&lag| (self.contact + lag, Some(lag)));
        for (place, (time, lag)) in arrivals
            .filter(|&(time, _)| time < end)
            .chain([(end, None)])
            .enumerate()
        {
            let Some(cells) = real.cells_at(time)? else {
                return Ok(None);
            };
            let lone = alone.cells_at(time)?.unwrap_or_default();
            // A semi-Snark may meet its second ship sooner than its first.
            let is_as_alone = |cell: Cell| cells.contains(cell) == lone.contains(cell);
            if lag.is_some_and(|lag| !ship.cells_after(time - lag).all(is_as_alone)) {
                return Ok(None);
            }
            // At first, ships that have already passed may still be flying by.
            let is_compared = lag.is_none() || place >= 3;
            if is_compared && cells.intersection(&zone) != lone.intersection(&zone) {
                return Ok(None);
            }
        }
        Ok(Some(first))
    }

    /// The first ship that leaves on each lane, and a time by which all those have got away from the part.
    fn leaders(&self) -> (Vec<Object>, Option<i64>) {
        let mut sent = self.collision.sent(self.lags());
        sent.truncate(self.collision.leaving.len());
        let near = self.collision.target.extent().grown(CLEARANCE);
        let away = sent
            .iter()
            .map(|(lag, ship)| {
                ship.time_clear_of(near, self.contact + lag + self.collision.end(), 1)
            })
            .max();
        (sent.into_iter().map(|(_, ship)| ship).collect(), away)
    }

    /// What the rest of the scene does to the ships that leave a target which takes the stream.
    pub(super) fn way_out(&self) -> Result<WayOut, SearchError> {
        let (collider, collision, scene) = (self.collider, &self.collision, &self.traffic.scene);
        let (leaders, Some(away)) = self.leaders() else {
            return Ok(WayOut::Clear);
        };
        // With nothing to take its signal yet, a converter cannot be run for long.
        if collision.signal.is_some() {
            let obstacle = leaders
                .iter()
                .find_map(|ship| first_on_lane(ship, away, scene, collider).transpose());
            return Ok(obstacle
                .transpose()?
                .map_or(WayOut::Clear, |_| WayOut::Blocked));
        }
        let (mut real, sent) = (
            universe(&self.scene()?, collider),
            collision.sent(self.lags()),
        );
        let mut are_whole_at = |time: i64| {
            let cells = cells_at(&mut real, time, collider)?;
            let out = sent
                .iter()
                .filter(|(lag, _)| self.contact + lag + collision.end() <= time);
            Ok::<_, SearchError>(
                out.flat_map(|(_, ship)| ship.cells_after(time))
                    .all(|cell| cells.contains(cell)),
            )
        };
        let (all, grid) = (
            scene.cells().bounds().unwrap_or(collision.target.extent()),
            scene.topology().area(),
        );
        // Every ship comes to an edge of a bounded grid in the end, and that is not held against the part.
        let is_at_edge = |time: i64| {
            leaders
                .iter()
                .any(|ship| !grid.encloses(ship.bounds_after(time).grown(2 * CLEARANCE)))
        };
        if !is_at_edge(away) && !are_whole_at(away)? {
            return Ok(WayOut::Shut);
        }
        let is_past_all = |time: i64| {
            time >= self.traffic.until
                && leaders
                    .iter()
                    .all(|ship| ship.bounds_after(time).gap(all) > CLEARANCE)
        };
        let last = away + LONGEST_FLIGHT;
        let end = (away..last)
            .find(|&time| is_at_edge(time) || is_past_all(time))
            .unwrap_or(last);
        let is_clear = is_at_edge(away)
            || are_whole_at(end)? && is_nothing_ahead(&leaders, &mut real, collider)?;
        Ok(if is_clear {
            WayOut::Clear
        } else {
            WayOut::Blocked
        })
    }

    /// Where the ships of each lane end up.
    pub(super) fn exits(&self, is_blocked: bool) -> Result<Vec<Exit>, SearchError> {
        let (leaders, away) = self.leaders();
        let free = if self.traffic.scene.topology().is_bounded() {
            Ending::Edge
        } else {
            Ending::Free
        };
        let mut exits = Vec::from_iter(leaders.into_iter().map(|ship| Exit { ship, ending: free }));
        for exit in exits.iter_mut().filter(|_| is_blocked) {
            exit.ending = self
                .ending_of(&exit.ship, away.unwrap_or(0))?
                .unwrap_or(free);
        }
        if is_blocked && exits.iter().all(|exit| exit.ending == free) {
            exits
                .iter_mut()
                .for_each(|exit| exit.ending = Ending::Crash(None));
        }
        Ok(exits)
    }

    /// What the first thing that stands on the ship's lane does to it, if anything stands there.
    fn ending_of(&self, ship: &Object, away: i64) -> Result<Option<Ending>, SearchError> {
        /// What takes a ship is whole again within so many generations.
        const RECOVERY: i64 = 400;
        let (collider, scene, budget) = (self.collider, &self.traffic.scene, &self.collider.budget);
        let Some(cell) = first_on_lane(ship, away, scene, collider)? else {
            return Ok(None);
        };
        let near = scene
            .cells()
            .try_inside(Rect::from_corners(cell, cell).grown(LONGEST_ISLAND), budget)?;
        let island = islands(&Vec::from_iter(near.iter()))
            .into_iter()
            .find(|island| island.contains(&cell));
        let speed = ship.step().x.abs().max(ship.step().y.abs());
        let flight = (ship
            .bounds_after(away)
            .gap(Rect::from_corners(cell, cell))
            .min(1 << 40) as i64)
            * ship.period()
            / speed;
        let (mut run, start) = (self.run(&self.scene()?), away + flight + RECOVERY);
        for time in (start..start + RECOVERY)
            .step_by(7)
            .take_while(|_| flight <= 4 * LONGEST_FLIGHT)
        {
            if island
                .as_ref()
                .zip(run.cells_at(time)?)
                .is_some_and(|(island, cells)| stands_alone(island, &cells))
            {
                return Ok(Some(Ending::Taken(cell)));
            }
        }
        Ok(Some(Ending::Crash(Some(cell))))
    }

    /// The generations after which the first ship comes to the part again, if it goes on doing so.
    pub(super) fn loop_period(&self) -> Result<Option<u64>, SearchError> {
        /// The generations between looks, in each of which that much of the lane before the part is searched.
        const LOOK: i64 = 32;
        /// A scene that has so many more cells is a wreck.
        const MOST_GROWTH: u128 = 300;
        let (collider, scene) = (self.collider, &self.traffic.scene);
        let (leaders, Some(away)) = self.leaders() else {
            return Ok(None);
        };
        if first_on_lane(&leaders[0], away, scene, collider)?.is_none() {
            return Ok(None);
        }
        let (first, start) = (self.contact + self.lags()[0] - RUN_UP, self.scene()?);
        let ship = self.stream.ship.placed(Placement::delayed(self.lags()[0]));
        let is_there = |cells: &CellSet, time: i64, lag: i64| {
            ship.cells_after(time - lag)
                .all(|cell| cells.contains(cell))
        };
        let size = start
            .cells()
            .bounds()
            .map_or(0, |all| all.width() + all.height())
            .min(1 << 12) as i64;
        let mut real = universe(&start, collider);
        for time in (away..away + 16 * size + 1024).step_by(LOOK as usize) {
            let cells = cells_at(&mut real, time, collider)?;
            if cells.population() > start.cells().population() + MOST_GROWTH {
                break;
            }
            let is_new = |lag: &i64| self.lags().binary_search(&(lag + self.lags()[0])).is_err();
            for lag in (time - first..time - first + LOOK)
                .filter(is_new)
                .filter(|&lag| is_there(&cells, time, lag))
            {
                let mut again = universe(&start, collider);
                let mut rounds = Vec::new();
                for time in (1..=3).map(|round| first + round * lag) {
                    rounds.push(cells_at(&mut again, time, collider)?);
                }
                let is_own = !is_there(
                    &cells_at(&mut universe(scene, collider), first + lag, collider)?,
                    first,
                    0,
                );
                let is_steady = rounds.iter().all(|cells| is_there(cells, first, 0));
                if is_own && is_steady {
                    return Ok(Some(lag as u64));
                }
            }
        }
        Ok(None)
    }
}

/// The nearest cell on the lane of the ship, from a time on, that is a wall or stays put.
fn first_on_lane(
    ship: &Object,
    time: i64,
    scene: &Pattern,
    collider: &Collider,
) -> Result<Option<Cell>, SearchError> {
    /// By then a ship has left all its own cells.
    const WAIT: i64 = 120;
    let budget = &collider.budget;
    let staying = cells_at(&mut universe(scene, collider), WAIT, collider)?
        .try_intersection(scene.cells(), budget)?;
    let phases = (time..=time + ship.period()).map(|time| ship.bounds_after(time));
    let lane = Fan::new(
        phases.fold(ship.bounds_after(time), Rect::union).grown(1),
        [(ship.step().x, ship.step().y)],
    );
    Ok(lane.nearest(&staying.try_union(&walls_of(scene), budget)?, budget)?)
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
    let mut real = universe(&with_part(scene, ship, [], collider)?, collider);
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
