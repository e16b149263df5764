//! Runs a route to see that it works.

use super::device::{Seat, bodies_of};
use super::ground::Flight;
use super::layout::Layout;
use super::source::Source;
use crate::analysis::among_walls;
use crate::construct::error::BuildError;
use crate::grid::{Budget, Cell};
use crate::pattern::Pattern;
use crate::search::collide::Timetable;

/// So many gliders of a train are followed in a proof, and at least two periods of a gun.
const GLIDERS_PROVED: usize = 32;

/// Runs the scene with the parts, and takes each glider out as it comes to the goal. Nothing may be
/// otherwise than in the scene alone, but the parts at work and the gliders on their way.
pub(super) fn is_proved(
    layout: &Layout,
    scene: &Pattern,
    source: &Source,
    budget: &Budget,
) -> Result<bool, BuildError> {
    let train = &source.train;
    let (start, last) = (
        layout.flights[0].glider,
        layout.flights[layout.flights.len() - 1],
    );
    let (first, end) = (
        start.lag_behind(train.lead).unwrap_or(0),
        last.glider.flown(last.length),
    );
    let is_followed = |&(place, lag): &(usize, i64)| {
        train
            .period
            .map_or(place < GLIDERS_PROVED, |period| lag <= first + 2 * period)
    };
    let lags = Vec::from_iter(
        train
            .lags_from(first)
            .enumerate()
            .take_while(is_followed)
            .map(|(_, lag)| lag - first),
    );
    let whole = scene
        .cells()
        .try_union(&bodies_of(&layout.seats, 0, budget)?, budget)?;
    let mut run = Timetable::new(&among_walls(scene, whole), budget);
    lags.iter()
        .for_each(|&lag| run.take_out(end.time + lag, end.cells(end.time)));
    let mut changes_at = |time: i64| -> Result<Option<Vec<Cell>>, BuildError> {
        let Some(real) = run.cells_at(time)? else {
            return Ok(None);
        };
        let expected = source
            .undisturbed(time, budget)?
            .try_union(&bodies_of(&layout.seats, time, budget)?, budget)?;
        // Beyond the first part, the scene alone still has the gliders that the route has taken.
        let old_lane = Flight::on_from(start).slab();
        let changes = real.try_symmetric_difference(&expected, budget)?;
        let mut changes = Vec::from_iter(
            changes
                .iter()
                .filter(|&cell| real.contains(cell) || !old_lane.contains(cell)),
        );
        changes.sort_unstable();
        Ok(Some(changes))
    };
    let is_on_the_way = |&cell: &Cell| {
        layout.seats.iter().any(|seat| seat.is_near(cell))
            || layout
                .flights
                .iter()
                .any(|flight| flight.slab().contains(cell))
    };
    let time = end.time + lags[lags.len() - 1];
    Ok(match train.period {
        // What is the same after a period is so for ever.
        Some(period) => {
            let earlier =
                changes_at(time - period)?.filter(|changes| changes.iter().all(is_on_the_way));
            earlier.is_some() && earlier == changes_at(time)?
        }
        None if lags.len() < train.lags.len() => {
            changes_at(time)?.is_some_and(|changes| changes.iter().all(is_on_the_way))
        }
        None => {
            let longest = layout
                .seats
                .iter()
                .map(|seat: &Seat| seat.device.plan.duration)
                .max();
            changes_at(time + longest.unwrap_or(0))?.is_some_and(|changes| changes.is_empty())
        }
    })
}
