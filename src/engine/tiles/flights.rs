//! Gliders that have left the pattern, and are flown by arithmetic instead of taking tiles.
//!
//! After a sweep, the gliders that head away from all else are *lifted* out of the tiles. That is no
//! guess. Nothing spreads faster than a cell a generation, so the empty space around it tells how long it is sure to be
//! left alone. After that time it is looked at again, and if something has come near, it *lands* in the tiles.
//!
//! Invariants between passes:
//! - No two flights ever meet each other.
//! - No flight can be affected by the tiles until a pass after `clock`, which is as far as a reader looks ahead.

use super::arena::Arena;
use super::geometry::{GENERATIONS_PER_PASS, Key, Phase, SIDE};
use super::glider::Glider;
use crate::engine::stepper::Summary;
use crate::grid::{Budget, Cell, HashSet, Progress, Rect, StepError};
use crate::pattern::{CellSet, columns_of};
use crate::rule::Binary;

/// Each new flight is compared with all the others.
const MOST_FLIGHTS: usize = 2048;

/// A glider is lifted if no other cell is this near to one of its own, and lands once these tiles around it are not empty.
const CELLS_TO_LIFT: u64 = 14;
const TILES_TO_FLY: i64 = 2;

/// A gun's stream may land again and again. For so many landings, a chance to lift is let pass.
const LANDINGS_PER_REST: usize = 8;

const PASS: u64 = GENERATIONS_PER_PASS as u64;

struct Flight {
    /// As it was when the clock showed `lifted`.
    glider: Glider,
    lifted: u64,
    alone_until: u64,
}

pub(super) struct Flights {
    /// `None` where gliders cannot be lifted.
    rule: Option<Binary>,
    has_checked_rule: bool,
    flights: Vec<Flight>,
    /// The generation of the tiles' current phase, counted from when there was last no flight.
    clock: u64,
    /// The earliest `alone_until`.
    all_alone_until: u64,
    /// Those that have not yet been made up for by resting.
    landings: usize,
}

impl Flight {
    fn at(&self, time: u64) -> Glider {
        self.glider.after(time - self.lifted)
    }
}

impl Flights {
    /// The rule is given only for plain cells on the unbounded plane.
    pub(super) fn new(rule: Option<Binary>) -> Self {
        Self {
            rule,
            has_checked_rule: false,
            flights: Vec::new(),
            clock: 0,
            all_alone_until: u64::MAX,
            landings: 0,
        }
    }

    pub(super) fn len(&self) -> usize {
        self.flights.len()
    }

    pub(super) fn count_passes(&mut self, passes: u64) {
        self.clock = match self.flights.is_empty() {
            true => 0,
            false => self.clock + passes * PASS,
        };
    }

    /// The passes that may run before `land_where_disturbed` has to be called again.
    pub(super) fn safe_passes(&self) -> u64 {
        match self.flights.is_empty() {
            true => u64::MAX,
            false => (self.all_alone_until.saturating_sub(self.clock) / PASS).saturating_sub(1),
        }
    }

    /// The gliders, so many generations after the current phase.
    fn gliders(&self, pending: u32) -> impl Iterator<Item = Glider> {
        self.flights
            .iter()
            .map(move |flight| flight.at(self.clock + u64::from(pending)))
    }

    pub(super) fn summary(&self, pending: u32) -> Summary {
        let bounds = self
            .gliders(pending)
            .map(Glider::bounds)
            .reduce(Rect::union);
        Summary {
            population: self.population(),
            bounds,
        }
    }

    pub(super) fn population(&self) -> u128 {
        5 * self.len() as u128
    }

    pub(super) fn added_to(
        &self,
        cells: CellSet,
        pending: u32,
        budget: &Budget,
    ) -> Result<CellSet, StepError> {
        if self.flights.is_empty() {
            return Ok(cells);
        }
        cells.try_union(
            &CellSet::try_from_cells(self.gliders(pending).flat_map(Glider::cells), budget)?,
            budget,
        )
    }

    /// Lifts the gliders that head away from everything but gliders.
    pub(super) fn lift(
        &mut self,
        arena: &mut Arena,
        phase: Phase,
        progress: &Progress,
    ) -> Result<(), StepError> {
        if self.landings >= LANDINGS_PER_REST {
            self.landings -= LANDINGS_PER_REST;
            return Ok(());
        }
        if self.rule.is_none() || self.len() >= MOST_FLIGHTS {
            return Ok(());
        }
        let leaving = leaving_gliders(arena, phase, progress)?;
        if leaving.is_empty() || !self.has_gliders() {
            return Ok(());
        }
        for glider in leaving.into_iter().take(MOST_FLIGHTS - self.len()) {
            if self.gliders(0).all(|other| glider.never_meets(other)) {
                glider
                    .cells()
                    .into_iter()
                    .for_each(|cell| arena.flip(phase, cell));
                let now = self.clock;
                self.flights.push(Flight {
                    glider,
                    lifted: now,
                    alone_until: now,
                });
            }
        }
        self.land_where_disturbed(arena, phase);
        Ok(())
    }

    fn has_gliders(&mut self) -> bool {
        if !std::mem::replace(&mut self.has_checked_rule, true) {
            self.rule = self.rule.filter(|&rule| Glider::flies_in(rule));
        }
        self.rule.is_some()
    }

    /// Makes sure of at least one more pass. Returns whether any glider had to land for that.
    pub(super) fn land_where_disturbed(&mut self, arena: &mut Arena, phase: Phase) -> bool {
        let (now, mut landing) = (self.clock, Vec::new());
        let reach = arena
            .reach()
            .map(|[first, last]| area_of(phase, first, last));
        self.flights.retain_mut(|flight| {
            let is_safe = |flight: &Flight| flight.alone_until >= now.saturating_add(2 * PASS);
            if !is_safe(flight) {
                flight.alone_until = alone_until(flight.at(now), now, reach, arena, phase);
            }
            if !is_safe(flight) {
                landing.push(flight.at(now));
            }
            is_safe(flight)
        });
        self.all_alone_until = self
            .flights
            .iter()
            .map(|flight| flight.alone_until)
            .min()
            .unwrap_or(u64::MAX);
        // Whatever they come to do is within the reach of the cells that the others were checked against.
        landing
            .iter()
            .flat_map(|glider| glider.cells())
            .for_each(|cell| arena.flip(phase, cell));
        self.landings += landing.len();
        !landing.is_empty()
    }

    /// Returns whether there were any.
    pub(super) fn land_all(&mut self, arena: &mut Arena, phase: Phase) -> bool {
        self.gliders(0)
            .flat_map(Glider::cells)
            .for_each(|cell| arena.flip(phase, cell));
        !std::mem::take(&mut self.flights).is_empty()
    }
}

fn keys_between(first: Key, last: Key) -> impl Iterator<Item = Key> {
    (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| Key { y, x }))
}

/// The cells of the tiles from one corner to the other.
fn area_of(phase: Phase, first: Key, last: Key) -> Rect {
    Rect::from_corners(
        phase.corner(first),
        phase.corner(last).offset(SIDE as i64 - 1, SIDE as i64 - 1),
    )
}

fn leaving_gliders(
    arena: &Arena,
    phase: Phase,
    progress: &Progress,
) -> Result<Vec<Glider>, StepError> {
    /// No more gliders than this fit into a tile.
    const MOST_CELLS: usize = 4 * 5;
    let (mut gliders, mut their_cells, mut rest) = (Vec::new(), HashSet::default(), None::<Rect>);
    let (mut own, mut near) = (Vec::new(), Vec::new());
    for tile in 1..arena.len() as u32 {
        progress.yield_point()?;
        let (key, square) = (arena.key(tile), &arena.layer(phase).cells[tile as usize]);
        if square.is_empty() {
            continue;
        }
        let area = area_of(phase, key, key);
        let is_of_glider = |&cell: &Cell| {
            if their_cells.contains(&cell) {
                return true;
            }
            let around = Rect::from_corners(cell, cell).grown(CELLS_TO_LIFT);
            let glider = list(arena, phase, around, 5, &mut near)
                .then(|| Glider::of(&near))
                .flatten();
            their_cells.extend(glider.into_iter().flat_map(Glider::cells));
            gliders.extend(glider);
            glider.is_some()
        };
        let is_awake = arena.layer(phase.other()).awake.contains(tile as usize);
        if !(is_awake
            && list(arena, phase, area, MOST_CELLS, &mut own)
            && own.iter().all(is_of_glider))
        {
            rest = Some(rest.map_or(area, |rest| rest.union(area)));
        }
    }
    gliders.retain(|&glider| rest.is_none_or(|rest| is_leaving(glider, rest)));
    Ok(gliders)
}

/// Lists the live cells of a small area, unless they are more than `most`.
fn list(arena: &Arena, phase: Phase, area: Rect, most: usize, cells: &mut Vec<Cell>) -> bool {
    let [first, last] =
        [area.top_left(), Cell::new(area.right(), area.bottom())].map(|cell| phase.locate(cell).0);
    cells.clear();
    for key in keys_between(first, last) {
        let Some(square) = arena.square(phase, key) else {
            continue;
        };
        for y in columns_of(square.rows_with(u32::MAX).into()) {
            let row = columns_of(square.row(y as usize).into())
                .map(|x| phase.corner(key).offset(x as i64, y as i64));
            cells.extend(row.filter(|&cell| area.contains(cell)));
            if cells.len() > most {
                return false;
            }
        }
    }
    true
}

fn is_leaving(glider: Glider, rest: Rect) -> bool {
    let (own, (dx, dy)) = (glider.bounds(), glider.heading);
    let across = if dx > 0 {
        own.left() > rest.right()
    } else {
        own.right() < rest.left()
    };
    let down = if dy > 0 {
        own.top() > rest.bottom()
    } else {
        own.bottom() < rest.top()
    };
    across || down
}

/// The last generation for which the tiles are sure not to affect it. `reach` is around all of them.
fn alone_until(glider: Glider, now: u64, reach: Option<Rect>, arena: &Arena, phase: Phase) -> u64 {
    /// For the glider's own width, and for the cells between it and what could affect it.
    const MARGIN: u64 = 8;
    const NEAR: u64 = TILES_TO_FLY as u64 * SIDE as u64;
    let bounds = glider.bounds();
    let mut gap = reach.map_or(u64::MAX, |reach| bounds.gap(reach));
    if gap < NEAR {
        let is_empty = |key: Key| {
            arena
                .square(phase, key)
                .is_none_or(|square| square.is_empty())
        };
        let Key { y, x } = phase.locate(bounds.top_left()).0;
        let [first, last] = [-TILES_TO_FLY, TILES_TO_FLY].map(|by| Key {
            y: y + by,
            x: x + by,
        });
        if keys_between(first, last).all(is_empty) {
            gap = NEAR;
        }
    }
    // The gap closes by at most five cells in four generations.
    let time = gap.saturating_sub(MARGIN) / 5 * 4;
    // Round times let many flights be looked at together.
    let round = (time / 2).checked_ilog2().unwrap_or(0);
    match now.checked_add(time) {
        Some(until) => until >> round << round,
        None => u64::MAX,
    }
}
