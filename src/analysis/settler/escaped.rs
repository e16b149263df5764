//! Ships that have been lifted out of the field, and are flown by arithmetic.
//!
//! Lifting is no guess. Nothing spreads faster than a cell a generation, so the empty space around
//! a fleet tells how long it is sure to be left alone. After that time it is looked at again, and if
//! something has come near, it is put back. No fleet is lifted that could ever meet an earlier one.

use super::shapes::{Fleet, Known, Shapes};
use crate::analysis::object::Velocity;
use crate::analysis::separate::Sweep;
use crate::engine::{Field, Glimpse};
use crate::grid::{Budget, Cell, Rect, StepError};

/// The most cells that are lifted together.
const MOST_CELLS: usize = 30;

/// Most groups that are not tiny are no ships, so they are looked for only at multiples of this.
const TIME_FOR_LARGER_FLEETS: u64 = 384;
const MOST_CELLS_OF_TINY_FLEET: usize = 5;

/// A fleet is lifted if there is this much empty space around its cells.
const SPACE_TO_LIFT: u64 = 15;

struct Flight {
    ships: Known,
    /// Where and when they were lifted.
    origin: Cell,
    lifted: u64,
    /// As if they had flown since generation 0.
    sweep: Sweep,
    alone_until: u64,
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
            let Sweep { area, velocity } = flight.sweep;
            (
                velocity,
                area.left() * velocity.dy - area.top() * velocity.dx,
            )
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
        (self.flights.iter()).map(|flight| (flight.ships, flight.origin, flight.lifted))
    }

    /// Puts back the fleets that may be disturbed within a beat. Returns the generation to which the
    /// field may then run.
    pub(super) fn watch(&mut self, now: u64, field: &mut Field, shapes: &Shapes) -> u64 {
        let mut until = u64::MAX;
        self.flights.retain_mut(|flight| {
            if flight.alone_until <= now {
                flight.alone_until = now + flight.time_alone(now, field);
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
            let velocity = Velocity::new((0, 0), 1);
            self.never_meets(Sweep { area, velocity }, now)
        })
    }

    /// Lifts the fleets that are alone in these tiles.
    pub(super) fn lift(
        &mut self,
        tiles: &[Glimpse],
        now: u64,
        field: &mut Field,
        shapes: &mut Shapes,
        budget: &Budget,
    ) -> Result<(), StepError> {
        let most = match now.is_multiple_of(TIME_FOR_LARGER_FLEETS) {
            true => MOST_CELLS,
            false => MOST_CELLS_OF_TINY_FLEET,
        };
        for &tile in tiles {
            if (1..=most as u32).contains(&tile.population)
                && let Some(cell) = field.cell_in(tile)
                && let Some(bounds) = lone_group(cell, most, field, &mut self.cells)
                && let Some(fleet) = shapes.fleet(&self.cells, budget)?
                && let Some(flight) = Flight::new(fleet, bounds.top_left(), now)
                && self.never_meets(flight.sweep, now)
            {
                field.erase(bounds);
                self.flights.push(flight);
            }
        }
        Ok(())
    }

    fn never_meets(&self, sweep: Sweep, now: u64) -> bool {
        // The end is rounded down, and is the greatest number for two that fly side by side.
        let is_past =
            |meeting: std::ops::RangeInclusive<i128>| *meeting.end() < i128::from(now) - 1;
        (self.flights.iter()).all(|flight| flight.sweep.overlap(sweep).is_none_or(is_past))
    }
}

/// If the cell is one of a few that are far from all others: their bounds. `cells` then
/// has them in order, counted from the top-left corner.
pub(super) fn lone_group(
    cell: Cell,
    most: usize,
    field: &Field,
    cells: &mut Vec<Cell>,
) -> Option<Rect> {
    let mut bounds = Rect::from_corners(cell, cell);
    loop {
        if !field.list(bounds.grown(SPACE_TO_LIFT), most, cells) {
            return None;
        }
        let each = cells.iter().map(|&cell| Rect::from_corners(cell, cell));
        let wider = each.fold(bounds, Rect::union);
        if std::mem::replace(&mut bounds, wider) == wider {
            break;
        }
    }
    for cell in &mut *cells {
        *cell = cell.offset(-bounds.left(), -bounds.top());
    }
    cells.sort_unstable();
    Some(bounds)
}

impl Flight {
    fn new(Fleet { ships, sweep }: Fleet, origin: Cell, now: u64) -> Option<Self> {
        let (dx, dy) = sweep.velocity.travel(now.into())?;
        // The way back is rounded.
        let area = (sweep.area.translated(origin.x - dx, origin.y - dy)?).grown(1);
        Some(Self {
            ships,
            origin,
            lifted: now,
            sweep: Sweep { area, ..sweep },
            alone_until: now,
        })
    }

    /// The generations, in whole beats, for which nothing in the field can affect it.
    fn time_alone(&self, now: u64, field: &Field) -> u64 {
        let velocity = self.sweep.velocity;
        let travel = velocity.travel(now.into());
        let Some((area, reach)) =
            (travel.and_then(|(dx, dy)| self.sweep.area.translated(dx, dy))).zip(field.reach())
        else {
            return 0;
        };
        // A gap closes by so many cells in a period.
        let closing = velocity.period + velocity.dx.unsigned_abs().max(velocity.dy.unsigned_abs());
        let far = area.gap(reach).saturating_sub(1) * velocity.period / closing;
        let is_alone = |&time: &u64| {
            time <= far || field.is_clear(area.grown((time * closing).div_ceil(velocity.period)))
        };
        let near = [4, 2, 1]
            .map(|beats| beats * Field::BEAT)
            .into_iter()
            .find(is_alone);
        (far - far % Field::BEAT).max(near.unwrap_or(0))
    }

    fn land(&self, now: u64, field: &mut Field, shapes: &Shapes) {
        for ship in shapes.objects(self.ships) {
            let placed = ship.moved(self.origin.x, self.origin.y, self.lifted);
            if let Some(ship) = placed.and_then(|ship| ship.at(now)) {
                field.add(ship.shape().iter().copied());
            }
        }
    }
}
