//! Parts after a gun that let one glider of every few go on, and so multiply its period.

use super::device::{Device, Seat, bodies_of};
use super::ground::Flight;
use crate::construct::glider::Glider;

use crate::grid::{Budget, Rect, StepError};
use crate::pattern::{CellSet, Pattern};
use crate::search::collide::Timetable;

/// A loop of up to this period is small enough by itself.
const LONGEST_PLAIN_PERIOD: u64 = 1024;
/// The cells along a lane within which a place is looked for.
const LONGEST_FLIGHT: i64 = 256;

/// Periods for the loop, each with the factors that make the whole period of it. The first has the fewest.
pub(super) fn ways_to_make(period: u64, shortest: u64) -> Vec<(u64, Vec<u32>)> {
    let divided = |(base, factors): &(u64, Vec<u32>)| {
        let divides = |&factor: &u32| {
            base.is_multiple_of(factor.into()) && base / u64::from(factor) >= shortest
        };
        let factor = [4, 3, 2].into_iter().find(divides)?;
        Some((base / u64::from(factor), [&factors[..], &[factor]].concat()))
    };
    let mut ways = Vec::from_iter(std::iter::successors(Some((period, Vec::new())), divided));
    let first = ways
        .iter()
        .position(|&(base, _)| base <= LONGEST_PLAIN_PERIOD)
        .unwrap_or(ways.len() - 1);
    ways.drain(first..).take(2).collect()
}

/// Adds a device where the stream leaves, so that the box grows least, and returns what leaves that.
/// The new lanes cross none of the old, so their timing does not matter.
pub(super) fn add<'a>(
    device: &'a Device,
    stream: Glider,
    seats: &mut Vec<Seat<'a>>,
    flights: &mut Vec<Flight>,
) -> Option<Glider> {
    let bounds = seats.iter().map(|seat| seat.bounds()).reduce(Rect::union)?;
    let places = (0..LONGEST_FLIGHT)
        .flat_map(|length| [false, true].map(|it| (length, device.seat(stream.flown(length), it))));
    let fits = |&(_, seat): &(i64, Seat)| {
        let way_out = Flight::on_from(seat.output(0));
        seats
            .iter()
            .all(|other| !seat.overlaps(*other) && !other.blocks(way_out))
            && flights
                .iter()
                .all(|&flight| !seat.blocks(flight) && !way_out.clashes(flight, 1))
    };
    // The lane of a very long loop may lead out between its two sides.
    let beyond = stream.flown(bounds.width().max(bounds.height()) as i64 + 32);
    let far = [false, true].map(|it| ((beyond.time - stream.time) / 4, device.seat(beyond, it)));
    let (length, seat) = places
        .chain(far)
        .filter(fits)
        .min_by_key(|(_, seat)| bounds.union(seat.bounds()).area())?;
    flights.push(Flight {
        glider: stream,
        length,
    });
    seats.push(seat);
    Some(seat.output(0))
}

/// Whether the multiplier, among all the other parts, takes a round of gliders from the start of its
/// flight, sends one on as far as `next`, and leaves everything whole.
pub(super) fn is_proved(
    seat: Seat,
    [flight, next]: [Flight; 2],
    seats: &[Seat],
    budget: &Budget,
) -> Result<bool, StepError> {
    let (plan, bodies) = (&seat.device.plan, bodies_of(seats, 0, budget)?);
    let (start, spacing) = (flight.glider, plan.wide_spacing());
    let mut run = Timetable::new(&Pattern::new(bodies.clone()), budget);
    (0..plan.ships.0).for_each(|place| run.put_in(place * spacing, start.cells(start.time)));
    let end = next.glider.flown(next.length);
    let arrival = end.time - start.time + plan.ships.1 * spacing;
    run.take_out(arrival, end.cells(end.time));
    let cells: Option<CellSet> = run.cells_at(arrival + plan.ships.0 * spacing)?;
    Ok(cells == Some(bodies))
}
