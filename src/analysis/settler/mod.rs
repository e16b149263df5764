//! Runs a small pattern until it has settled, and counts what is left: fast, and still exact.
//!
//! The pattern runs in a `Field`, where whatever has period 1, 2, 3 or 6 costs nothing. Ships that
//! are alone are lifted out of it and flown by arithmetic (`escaped.rs`). The pattern has settled when
//! the field's cells repeat and no ship will ever come near them. That is a proof; the hash that
//! suggests a longer period only says when to try it.
//!
//! The cells that live at some time in the cycle then fall into islands, each of which is looked up
//! in a table (`shapes.rs`). If one cannot live alone, as half of an aircraft carrier cannot, the
//! islands are taken again with those that are near each other joined.
//!
//! The tables only remember what the careful separation has said. So a result never depends on what
//! was run before, and neither does giving up.

mod classifier;
mod escaped;
mod growth_code;
pub(super) mod lifespan;
#[cfg(all(feature = "commands", not(browser)))]
pub(super) mod quick;
mod replicators;
mod shapes;
#[cfg(test)]
mod tests;

pub(crate) use classifier::Classifier;

use super::object::Object;
use crate::engine::{Change, Field};
use crate::grid::{Budget, Cell, Reservation, StepError};
use crate::rule::Binary;
use escaped::{EscapedShips, LOOK};
use replicators::Lookout;
use shapes::{Known, Shapes};

/// A cycle is found if it fits a whole number of times into at most this many looks.
const LONGEST_LAG: usize = 64;

/// How far a `Settler` goes with one pattern.
#[derive(Clone, Copy)]
pub(super) struct Patience {
    pub(super) generations: u64,
    /// The windows that may be computed, each for three generations.
    pub(super) work: u64,
    /// The windows that may be changing at once.
    pub(super) busy_windows: usize,
    /// The fleets that may be in flight. Each is compared with all others, and a gun never stops.
    pub(super) fleets: usize,
}

/// Why a pattern was given up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Unsettled {
    /// Too much of it was changing at once.
    Exploding,
    /// A replicator had got away by this generation.
    Replicating(u64),
    /// It needs a longer or a closer look.
    Doubtful,
}

/// One for each thread, to be used again and again.
pub(super) struct Settler {
    field: Field,
    escaped: EscapedShips,
    shapes: Shapes,
    budget: Budget,
    /// Covers the field.
    memory: Reservation,
    /// What the last beat changed.
    changes: Vec<Change>,
    /// What `Field::glimpse` gave at each look.
    hashes: Vec<u64>,
    /// The islands of the last ash, each with its origin.
    islands: Vec<(Known, Cell)>,
}

/// What a pattern has settled into.
pub(crate) struct Ash<'a> {
    settler: &'a Settler,
    generation: u64,
    quiet_from: u64,
}

impl Settler {
    pub(super) fn new(rule: Binary, budget: &Budget) -> Self {
        Self {
            field: Field::new(rule),
            escaped: EscapedShips::default(),
            shapes: Shapes::new(rule, budget),
            budget: budget.clone(),
            memory: budget.reserve_nothing(),
            changes: Vec::new(),
            hashes: Vec::new(),
            islands: Vec::new(),
        }
    }

    /// From now on the work is counted in this budget, and cancelled by it.
    pub(super) fn work_within(&mut self, budget: &Budget) {
        self.budget = budget.clone();
    }

    /// The cells should lie around the origin. They are those of generation 0.
    pub(super) fn settle(
        &mut self,
        cells: impl IntoIterator<Item = Cell>,
        patience: Patience,
    ) -> Result<Result<Ash<'_>, Unsettled>, StepError> {
        self.field.clear();
        self.escaped.clear();
        self.hashes.clear();
        self.shapes.forget_if_full();
        self.field.add(cells);
        let (mut now, mut quiet_from, mut lookout) = (0_u64, 0, Lookout::new(&self.field));
        let beats = loop {
            self.budget.yield_point()?;
            let look = (now + 1).next_multiple_of(LOOK);
            while now < look {
                let next = self.escaped.watch(now, look, &mut self.field, &self.shapes);
                if let awake @ 1.. = self.field.run((next - now) / Field::BEAT) {
                    quiet_from = now + awake * Field::BEAT;
                }
                now = next;
            }
            self.memory.resize(self.field.bytes())?;
            if self.field.has_overflowed()
                || self.field.work() > patience.work
                || now > patience.generations
            {
                return Ok(Err(Unsettled::Doubtful));
            }

            let hash = self.field.glimpse(&mut self.changes);
            if self.changes.len() > patience.busy_windows {
                return Ok(Err(Unsettled::Exploding));
            }
            if lookout.sees_escape(&self.changes, now, &self.field, &self.shapes.physics) {
                return Ok(Err(Unsettled::Replicating(now)));
            }
            if let Some(period) = self.likely_period(hash)
                && self.escaped.stays_clear_of(&self.field, now, period)
            {
                if !self.field.is_asleep() {
                    quiet_from = now.saturating_sub(period.max(self.repeated_for(period)));
                }
                now += period;
                if self.field.repeats_after(period / Field::BEAT) {
                    break period / Field::BEAT;
                }
                self.hashes.clear();
                continue;
            }
            let (field, shapes) = (&mut self.field, &mut self.shapes);
            self.escaped
                .lift(&self.changes, now, field, shapes, &self.budget)?;
            if self.escaped.len() > patience.fleets || self.escaped.has_stream() {
                return Ok(Err(Unsettled::Doubtful));
            }
        };
        if !self.find_islands::<1>(beats)? && !self.find_islands::<2>(beats)? {
            return Ok(Err(Unsettled::Doubtful));
        }
        Ok(Ok(Ash {
            settler: self,
            generation: now,
            quiet_from,
        }))
    }

    /// Notes the hash of this look, and returns the generations since it was last the same.
    fn likely_period(&mut self, hash: u64) -> Option<u64> {
        let mut recent = self.hashes.iter().rev().take(LONGEST_LAG);
        let lag = recent.position(|&earlier| earlier == hash);
        self.hashes.push(hash);
        match self.field.is_asleep() {
            true => Some(Field::BEAT),
            false => lag.map(|lag| (lag as u64 + 1) * LOOK),
        }
    }

    /// The generations since the hashes began to repeat with this period.
    fn repeated_for(&self, period: u64) -> u64 {
        let latest_first = || self.hashes.iter().rev();
        let pairs = latest_first().zip(latest_first().skip((period / LOOK) as usize));
        let repeats = pairs
            .take_while(|(later, earlier)| later == earlier)
            .count();
        period + (repeats as u64).saturating_sub(1) * LOOK
    }

    /// Whether every island at this reach is made of objects that stay within it.
    fn find_islands<const REACH: u32>(&mut self, beats: u64) -> Result<bool, StepError> {
        self.islands.clear();
        let mut are_known = Ok(true);
        self.field.islands::<REACH>(beats, |origin, patches| {
            if matches!(are_known, Ok(true)) {
                let known = self.shapes.island(patches, &self.budget);
                are_known = known.map(|known| {
                    self.islands.extend(known.map(|known| (known, origin)));
                    known.is_some()
                });
            }
        });
        are_known
    }
}

impl Ash<'_> {
    /// A generation by which it had settled, seldom more than a few hundred too late.
    pub(super) fn quiet_from(&self) -> u64 {
        self.quiet_from
    }

    /// A generation by which it has been proved to have settled.
    pub(super) fn generation(&self) -> u64 {
        self.generation
    }

    /// For each object, one that is just like it but lies elsewhere.
    pub(super) fn likenesses(&self) -> impl Iterator<Item = &Object> {
        self.groups().flat_map(|(objects, ..)| objects)
    }

    /// The objects, each at some generation of its own.
    pub(super) fn objects(&self) -> impl Iterator<Item = Object> {
        self.groups().flat_map(|(objects, origin, generation)| {
            let placed = move |object: &Object| object.moved(origin.x, origin.y, generation);
            objects.iter().filter_map(placed)
        })
    }

    fn groups(&self) -> impl Iterator<Item = (&[Object], Cell, u64)> {
        let Settler {
            escaped,
            shapes,
            islands,
            ..
        } = self.settler;
        let islands = (islands.iter()).map(|&(known, first)| (known, first, self.generation));
        let groups = islands.chain(escaped.fleets());
        groups.map(|(known, origin, generation)| (shapes.objects(known), origin, generation))
    }
}
