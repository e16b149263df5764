//! One way in which a ship hits a target, and what comes of it.

use serde::Serialize;

use super::signal::Signal;
use crate::analysis::Object;
use crate::analysis::names::{Names, Tag};
use crate::grid::{Budget, Cell, HashSet, StepError};
use crate::pattern::{Pattern, Placement};
use crate::rule::Binary;

/// A collision is shown, and run, from so many generations before the contact.
pub(crate) const RUN_UP: i64 = 8;

/// Time 0 of its objects is the last before ship and target affect each other.
#[derive(Clone, Debug)]
pub struct Collision {
    /// The target, as it would go on if it were not hit.
    pub target: Object,
    /// The ship that comes, likewise.
    pub ship: Object,
    /// The ships that leave, apart from a target that survives.
    pub leaving: Vec<Object>,
    /// The ships that come down the lane before the target is whole again.
    pub ships: u32,
    /// The signal that comes out, which something else has to take.
    pub signal: Option<Signal>,
    /// For each ship that leaves, the number of the one that sends it. Its times count from the contact of that.
    pub(crate) senders: Vec<u32>,
    /// The generations between the ships, if there are several.
    pub(crate) spacing: i64,
    /// Whether it is their times that tell them apart, and not their order.
    pub(crate) is_filter: bool,
    /// What is left, the commonest first.
    pub objects: Vec<Count>,
    /// That of [`pattern`](Self::pattern), if it settles.
    pub lifespan: Option<u64>,
    /// Whether the target ends as if it had not been hit, with only ships besides.
    pub survives: bool,
    /// If a target that stays put survives: the least spacing of ships from which every multiple of
    /// its period does the same to any number of them.
    pub repeat_time: Option<u64>,
    pub(crate) rule: Binary,
}

/// So many objects of one kind.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Count {
    /// As in a [`Find`](crate::search::Find).
    pub apgcode: String,
    /// What it is called.
    pub name: Option<String>,
    /// How many.
    pub count: u64,
}

impl Collision {
    /// The target and the ships, shortly before the first meets it.
    pub fn pattern(&self, budget: &Budget) -> Result<Pattern, StepError> {
        let ships = (0..i64::from(self.ships))
            .flat_map(|place| self.ship.cells_after(-RUN_UP - place * self.spacing));
        self.target.pattern_with(-RUN_UP, ships, budget)
    }

    /// The ships that leave if some come with these lags, each with the lag of its sender.
    pub(crate) fn sent(&self, lags: &[i64]) -> Vec<(i64, Object)> {
        let mut sent = Vec::new();
        for (place, &lag) in (0..).zip(lags) {
            let number = if self.is_filter {
                lag / self.spacing
            } else {
                place
            }
            .rem_euclid(self.ships.into());
            let own = self
                .leaving
                .iter()
                .zip(&self.senders)
                .filter(|&(_, &sender)| i64::from(sender) == number);
            sent.extend(own.map(|(ship, _)| (lag, ship.placed(Placement::delayed(lag)))));
        }
        sent
    }

    /// The time from which only what one ship leaves is there, if it settles.
    pub(crate) fn end(&self) -> i64 {
        match self.ships > 1 && !self.is_filter {
            true => self.spacing,
            false => (self.lifespan.unwrap_or(0) as i64 - RUN_UP).max(1),
        }
    }

    /// The cells of the ship before the contact, and of those that leave after the end.
    pub(crate) fn ships_at(&self, time: i64) -> impl Iterator<Item = Cell> {
        let coming = (time <= 0).then_some(&self.ship);
        let leaving = if time >= self.end() {
            &self.leaving[..]
        } else {
            &[]
        };
        (coming.into_iter().chain(leaving)).flat_map(move |ship| ship.cells_after(time))
    }

    /// The place that it is run around.
    pub(crate) fn centre(&self) -> Cell {
        self.target.bounds_after(0).centre()
    }

    pub(crate) fn centred(&self, cells: impl Iterator<Item = Cell>) -> Vec<Cell> {
        let centre = self.centre();
        Vec::from_iter(cells.map(|cell| cell.offset(-centre.x, -centre.y)))
    }

    /// Whether any ship or signal comes out.
    pub fn sends_on(&self) -> bool {
        !self.leaving.is_empty() || self.signal.is_some()
    }

    /// The angle of each ship that leaves against the one that came, in whole degrees from 0 to 180.
    pub fn angles(&self) -> Vec<u32> {
        let from = self.ship.step();
        let angle = |ship: &Object| {
            let to = ship.step();
            let (across, along) = (from.x * to.y - from.y * to.x, from.x * to.x + from.y * to.y);
            (across.abs() as f64)
                .atan2(along as f64)
                .to_degrees()
                .round() as u32
        };
        let mut angles: Vec<u32> = self.leaving.iter().map(angle).collect();
        angles.sort_unstable();
        angles
    }

    /// If one glider comes and one leaves: whether they have the same colour.
    pub fn keeps_colour(&self) -> Option<bool> {
        let [only] = &self.leaving[..] else {
            return None;
        };
        Some(only.colour()? == self.ship.colour()?)
    }

    /// What is left, with names for what the presets do not know.
    pub fn named_objects(&self, names: &Names) -> Vec<Count> {
        let mut objects = self.objects.clone();
        for count in objects.iter_mut().filter(|count| count.name.is_none()) {
            count.name =
                (names.of(Tag::of_code(&count.apgcode, self.rule.into()))).map(|name| name.text);
        }
        objects
    }

    pub(crate) fn placed(&self, by: Placement) -> Self {
        Self {
            target: self.target.placed(by),
            ship: self.ship.placed(by),
            leaving: self.leaving.iter().map(|ship| ship.placed(by)).collect(),
            signal: self.signal.map(|signal| signal.placed(by)),
            ..self.clone()
        }
    }
}

/// If the objects are the target and some ships: those ships. They have settled by the time `end`.
pub(super) fn besides(target: &Object, objects: &[Object], end: i64) -> Option<Vec<Object>> {
    let (mut missing, mut ships) = (HashSet::from_iter(target.cells_after(end)), Vec::new());
    for object in objects {
        if object.cells_after(end).all(|cell| missing.contains(&cell)) {
            object
                .cells_after(end)
                .for_each(|cell| _ = missing.remove(&cell));
        } else if object.velocity().is_moving() {
            ships.push(object.clone());
        } else {
            return None;
        }
    }
    missing.is_empty().then_some(ships)
}
