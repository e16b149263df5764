//! Ships that have been lifted out of the field, and are flown by arithmetic.
//!
//! Lifting is no guess. Nothing spreads faster than a cell a generation, so the empty space around
//! a fleet tells how long it is sure to be left alone. After that time it is looked at again, and if
//! something has come near, it is put back. No fleet is lifted that could ever meet an earlier one.

use super::shapes::{Fleet, Known, Shapes};
use crate::analysis::object::Velocity;
use crate::analysis::separate::Sweep;
use crate::engine::{Change, Field};
use crate::grid::{Budget, Cell, Rect, StepError};

/// The generations between looks for ships and for a cycle.
pub(super) const LOOK: u64 = 8 * Field::BEAT;

/// The most cells that are lifted together.
const MOST_CELLS: usize = 30;

/// Most groups that are not tiny are no ships. So they are looked for only at multiples of this
/// time, and only this far from the origin.
const TIME_FOR_LARGER_FLEETS: u64 = 384;
const DISTANCE_OF_LARGER_FLEETS: u64 = 64;

const MOST_CELLS_OF_TINY_FLEET: usize = 5;

/// What a tiny fleet changes in a beat is no wider or taller than this.
const SIDE_OF_TINY_CHANGE: u32 = 6;

/// A fleet is lifted if there is this much empty space around its cells.
const SPACE_AROUND_TINY_FLEET: u64 = 10;
const SPACE_AROUND_LARGER_FLEET: u64 = 15;

struct Flight {
    fleet: Fleet,
    /// Where and when it was lifted.
    origin: Cell,
    lifted: u64,
    alone_until: u64,
    /// For so many beats it will probably be found to be alone then.
    guess: u64,
}

#[derive(Default)]
pub(super) struct EscapedShips {
    flights: Vec<Flight>,
    cells: Vec<Cell>,
}

impl EscapedShips {
    pub(super) fn clear(&mut self) {
        self.flights.clear();
    }

    pub(super) fn len(&self) -> usize {
        self.flights.len()
    }

    /// Whether many fleets have followed each other down one lane, as those of a gun do.
    pub(super) fn has_stream(&self) -> bool {
        const FLEETS_IN_STREAM: usize = 8;
        let lane = |flight: &Flight| {
            let (Cell { x, y }, velocity) = (flight.origin, flight.fleet.sweep.velocity);
            (velocity, x * velocity.dy - y * velocity.dx)
        };
        let last = self
            .flights
            .last()
            .filter(|_| self.len() >= FLEETS_IN_STREAM)
            .map(lane);
        last.is_some_and(|last| {
            self.flights.iter().filter(|it| lane(it) == last).count() >= FLEETS_IN_STREAM
        })
    }

    /// Each fleet, with its origin at some generation.
    pub(super) fn fleets(&self) -> impl Iterator<Item = (Known, Cell, u64)> {
        (self.flights.iter()).map(|flight| (flight.fleet.ships, flight.origin, flight.lifted))
    }

    /// Puts back the fleets that may be disturbed within a beat. Returns the generation to which the
    /// field may then run.
    pub(super) fn watch(&mut self, now: u64, look: u64, field: &mut Field, shapes: &Shapes) -> u64 {
        let mut until = look;
        self.flights.retain_mut(|flight| {
            if flight.alone_until <= now {
                flight.look_around(now, look, field);
            }
            if flight.alone_until == now {
                flight.land(now, field, shapes);
                return false;
            }
            until = until.min(flight.alone_until);
            true
        });
        until
    }

    /// Whether no fleet ever comes near what the field can reach in so many generations.
    pub(super) fn stays_clear_of(&self, field: &Field, now: u64, generations: u64) -> bool {
        field.reach().is_none_or(|reach| {
            let area = reach.grown(generations + 1);
            let velocity = Velocity::STILL;
            self.never_meets(Sweep { area, velocity }, now)
        })
    }

    /// Lifts the fleets that are alone where these changes are.
    pub(super) fn lift(
        &mut self,
        changes: &[Change],
        now: u64,
        field: &mut Field,
        shapes: &mut Shapes,
        budget: &Budget,
    ) -> Result<(), StepError> {
        let is_time_for_larger = now.is_multiple_of(TIME_FOR_LARGER_FLEETS);
        for &change in changes {
            let is_far = || distance(change.corner()) >= DISTANCE_OF_LARGER_FLEETS;
            let (most, space) = match is_time_for_larger && is_far() {
                true => (MOST_CELLS, SPACE_AROUND_LARGER_FLEET),
                false if change.side() <= SIDE_OF_TINY_CHANGE => {
                    (MOST_CELLS_OF_TINY_FLEET, SPACE_AROUND_TINY_FLEET)
                }
                false => continue,
            };
            if let Some(origin) = lone_group(change.area(), space, most, field, &mut self.cells)
                && let Some(fleet) = shapes.fleet(&self.cells, budget)?
                && let flight = Flight::new(fleet, origin, now)
                && self.never_meets(flight.sweep_from(now), now)
            {
                field.remove(self.cells.iter().map(|it| it.offset(origin.x, origin.y)));
                self.flights.push(flight);
            }
        }
        Ok(())
    }

    /// The sweep starts now.
    fn never_meets(&self, sweep: Sweep, now: u64) -> bool {
        (self.flights.iter()).all(|flight| flight.sweep_from(now).overlap(sweep).is_none())
    }
}

/// From the origin, as a king moves.
pub(super) fn distance(Cell { x, y }: Cell) -> u64 {
    x.unsigned_abs().max(y.unsigned_abs())
}

/// If the cells near the area are few, and have this much space around them: their top-left corner.
/// `cells` then has them in reading order, counted from there.
pub(super) fn lone_group(
    area: Rect,
    space: u64,
    most: usize,
    field: &Field,
    cells: &mut Vec<Cell>,
) -> Option<Cell> {
    let mut searched = area;
    let corner = loop {
        if !field.list(searched.grown(space), most, cells) {
            return None;
        }
        let bounds = Rect::around(cells.iter().copied())?;
        if searched.encloses(bounds) {
            break bounds.top_left();
        }
        searched = searched.union(bounds);
    };
    for cell in cells {
        *cell = cell.offset(-corner.x, -corner.y);
    }
    Some(corner)
}

impl Flight {
    fn new(fleet: Fleet, origin: Cell, now: u64) -> Self {
        Self {
            fleet,
            origin,
            lifted: now,
            alone_until: now,
            guess: 2,
        }
    }

    /// An area of the fleet's, moved to where the last of its periods began by that generation.
    fn carry(&self, area: Rect, generation: u64) -> Rect {
        let Velocity { dx, dy, period } = self.fleet.velocity;
        let periods = ((generation - self.lifted) / period) as i64;
        let (x, y) = (self.origin.x + periods * dx, self.origin.y + periods * dy);
        Rect::from_corners(
            (area.left() + x, area.top() + y),
            (area.right() + x, area.bottom() + y),
        )
    }

    fn sweep_from(&self, now: u64) -> Sweep {
        let Sweep { area, velocity } = self.fleet.sweep;
        let area = self.carry(area, now);
        Sweep { area, velocity }
    }

    /// Finds the generation until which nothing in the field can affect it.
    fn look_around(&mut self, now: u64, look: u64, field: &Field) {
        let Velocity { dx, dy, .. } = self.fleet.velocity;
        let jump = dx.unsigned_abs().max(dy.unsigned_abs());
        // No ship outruns light, so what can touch it earlier can also reach where it is at the end.
        let is_alone = |time: u64| {
            let hull = self.carry(self.fleet.hull, now + time - 1);
            field.is_clear(hull.grown(time + jump))
        };
        let mut beats = self.guess;
        while beats > 0 && !is_alone(beats * Field::BEAT) {
            beats = beats * 3 / 4;
        }
        // The field stops at each look in any case.
        let end = now + beats * Field::BEAT;
        self.alone_until = if end < look {
            end
        } else {
            end - (end - look) % LOOK
        };
        // A fleet that flees gains room as it goes.
        self.guess = beats + (self.alone_until - now).div_ceil(4 * Field::BEAT);
    }

    fn land(&self, now: u64, field: &mut Field, shapes: &Shapes) {
        for ship in shapes.objects(self.fleet.ships) {
            let placed = ship.moved(self.origin.x, self.origin.y, self.lifted);
            if let Some(ship) = placed.and_then(|ship| ship.at(now)) {
                field.add(ship.shape().iter().copied());
            }
        }
    }
}
