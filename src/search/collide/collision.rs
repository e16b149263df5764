//! One way in which a ship hits a target, and what comes of it.

use serde::Serialize;

use super::track::{Move, Track};
use crate::grid::{Budget, Cell, StepError};
use crate::pattern::Pattern;
use crate::rule::Rule;
use crate::search::code::title;

/// A collision is shown, and run, from so many generations before the contact.
pub(super) const RUN_UP: i64 = 8;

/// Time 0 of its tracks is the last before ship and target affect each other.
#[derive(Clone, Debug)]
pub struct Collision {
    /// The target, as it would go on if it were not hit.
    pub target: Track,
    /// The ship that comes, likewise.
    pub ship: Track,
    /// The ships that leave, apart from a target that survives.
    pub leaving: Vec<Track>,
    /// What is left, the commonest first.
    pub objects: Vec<Count>,
    /// That of [`pattern`](Self::pattern), if it settles.
    pub lifespan: Option<u64>,
    /// Whether the target ends as if it had not been hit, with only ships besides.
    pub survives: bool,
    /// If a target that stays put survives: the least spacing of ships from which every multiple of
    /// its period does the same to any number of them.
    pub repeat_time: Option<u64>,
    pub(super) rule: Rule,
}

/// So many objects of one kind.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Count {
    /// As in a [`Find`](crate::search::Find).
    pub apgcode: String,
    /// The name of the preset that it is.
    pub name: Option<String>,
    /// How many.
    pub count: u64,
}

impl Collision {
    /// The two, shortly before they meet.
    pub fn pattern(&self, budget: &Budget) -> Result<Pattern, StepError> {
        (self.target).pattern_with(-RUN_UP, self.ship.at(-RUN_UP), self.rule, budget)
    }

    /// The time from which only what it leaves is there, if it settles.
    pub(super) fn end(&self) -> i64 {
        (self.lifespan.unwrap_or(0) as i64 - RUN_UP).max(1)
    }

    /// The cells of the ship before the contact, and of those that leave after the end.
    pub(super) fn ships_at(&self, time: i64) -> impl Iterator<Item = Cell> {
        let coming = (time <= 0).then_some(&self.ship);
        let leaving = if time >= self.end() {
            &self.leaving[..]
        } else {
            &[]
        };
        (coming.into_iter().chain(leaving)).flat_map(move |ship| ship.at(time))
    }

    /// The place that it is run around.
    pub(super) fn centre(&self) -> Cell {
        self.target.bounds(0).centre()
    }

    pub(super) fn centred(&self, cells: impl Iterator<Item = Cell>) -> Vec<Cell> {
        let centre = self.centre();
        Vec::from_iter(cells.map(|cell| cell.offset(-centre.x, -centre.y)))
    }

    /// The angle of each ship that leaves against the one that came, in whole degrees from 0 to 180.
    pub fn turns(&self) -> Vec<u32> {
        let from = self.ship.step();
        let angle = |ship: &Track| {
            let to = ship.step();
            let (across, along) = (from.x * to.y - from.y * to.x, from.x * to.x + from.y * to.y);
            (across.abs() as f64)
                .atan2(along as f64)
                .to_degrees()
                .round() as u32
        };
        let mut turns: Vec<u32> = self.leaving.iter().map(angle).collect();
        turns.sort_unstable();
        turns
    }

    /// If one glider comes and one leaves: whether they have the same colour.
    pub fn keeps_colour(&self) -> Option<bool> {
        let [only] = &self.leaving[..] else {
            return None;
        };
        Some(only.colour()? == self.ship.colour()?)
    }

    /// What a target that survives does to the ship, such as "eats it".
    pub fn effect(&self) -> String {
        let colour = match self.keeps_colour() {
            Some(true) => ", keeping its colour",
            Some(false) => ", changing its colour",
            None => "",
        };
        match self.turns()[..] {
            [] => "eats it".into(),
            [0] => format!("lets it go on{colour}"),
            [angle] => format!("turns it {angle}°{colour}"),
            ref angles => {
                let list: Vec<String> = angles.iter().map(|angle| format!("{angle}°")).collect();
                format!("makes {} of it, at {}", angles.len(), list.join(", "))
            }
        }
    }

    /// What it leaves, such as "4 × Beehive, Glider".
    pub fn result(&self) -> String {
        let words = |Count {
                         apgcode,
                         name,
                         count,
                     }: &Count| {
            let name = match name {
                None if apgcode.starts_with('x') && apgcode.len() <= 24 => apgcode.clone(),
                _ => title(apgcode, name.as_deref()),
            };
            if *count == 1 {
                name
            } else {
                format!("{count} × {name}")
            }
        };
        match &self.objects[..] {
            [] => "Nothing".into(),
            objects => objects.iter().map(words).collect::<Vec<_>>().join(", "),
        }
    }

    pub(super) fn moved(&self, by: Move) -> Self {
        Self {
            target: self.target.moved(by),
            ship: self.ship.moved(by),
            leaving: self.leaving.iter().map(|ship| ship.moved(by)).collect(),
            ..self.clone()
        }
    }
}
