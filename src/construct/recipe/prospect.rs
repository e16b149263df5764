//! What the long search looks for in the ash of a shot: an object that it has no cheaper way to.

use std::collections::BTreeMap;
use std::sync::{PoisonError, RwLock};

use super::bitmap::Bitmap;
use super::book::Book;
use super::range::Range;
use super::step::{Prover, Shot};
use crate::analysis::{Key, Object};
use crate::construct::error::BuildError;
use crate::construct::glider::Glider;
use crate::grid::{Budget, HashMap};
use crate::rule::Binary;

/// Nothing is looked for that costs more.
const MOST_GLIDERS: u32 = 9;
/// More than this beside an object, in islands and gliders, takes too many gliders to remove.
const MOST_JUNK: usize = 3;
const MOST_CELLS: u32 = 80;
/// Objects that touch are worth a step of their own if they are as few cells as this, or have a name.
const MOST_CELLS_OF_PAIR: u128 = 13;

/// A shot that leaves something new.
#[derive(Clone)]
pub(super) struct Lead {
    pub(super) shot: Shot,
    /// With the gliders that make what it is aimed at.
    pub(super) cost: u32,
    pub(super) junk: usize,
    /// Tells it from leads that end the same way.
    ash: u64,
}

impl Lead {
    /// What it will cost at least when the junk has been removed.
    pub(super) fn promise(&self) -> u32 {
        self.cost + self.junk.div_ceil(2) as u32
    }
}

/// The best leads to each thing, in an order that is the same on every machine.
#[derive(Default)]
pub(super) struct Leads(pub(super) BTreeMap<Key, Vec<Lead>>);

impl Leads {
    fn add(&mut self, key: Key, lead: Lead) {
        let leads = self.0.entry(key).or_default();
        let rank = |lead: &Lead| (lead.cost + lead.junk as u32, lead.junk);
        let most = if lead.cost <= 3 { 12 } else { 2 };
        let place = leads.partition_point(|other| rank(other) <= rank(&lead));
        // The look was only quick, so a clean lead has a spare.
        let is_known = lead.junk > 0
            && leads
                .iter()
                .any(|other| other.ash == lead.ash && other.cost <= lead.cost);
        if place < most && !is_known {
            leads.insert(place, lead);
            leads.truncate(most);
        }
    }

    pub(super) fn has_clean(&self, key: Key) -> bool {
        self.0
            .get(&key)
            .is_some_and(|leads| leads.iter().any(|lead| lead.junk == 0))
    }

    pub(super) fn extend(&mut self, others: Self) {
        for (key, leads) in others.0 {
            leads.into_iter().for_each(|lead| self.add(key, lead));
        }
    }
}

/// The key of each island that is worth making, by its hash.
#[derive(Default)]
pub(super) struct Islands(RwLock<HashMap<u64, Option<Key>>>);

/// One for each piece of work.
pub(super) struct Prospector<'a> {
    book: &'a Book,
    islands: &'a Islands,
    range: Range,
    prover: Prover,
    pub(super) leads: Leads,
}

impl<'a> Prospector<'a> {
    pub(super) fn new(book: &'a Book, islands: &'a Islands, budget: &Budget) -> Self {
        Self {
            book,
            islands,
            range: Range::new(Binary::LIFE),
            prover: Prover::new(Binary::LIFE, budget),
            leads: Leads::default(),
        }
    }

    /// `cost` counts these gliders, and those that make `before`.
    pub(super) fn fire(
        &mut self,
        before: Option<&Object>,
        gliders: &[Glider],
        cost: u32,
    ) -> Result<(), BuildError> {
        self.prover.budget.yield_point()?;
        let ash = self.range.fire(before, gliders, 2);
        let Some(ash) = ash.filter(|ash| (4..=MOST_CELLS).contains(&ash.cells.population())) else {
            return Ok(());
        };
        let mut envelope = self.range.envelope(&ash);
        let islands =
            Vec::from_iter(std::iter::from_fn(|| envelope.take_island()).take(MOST_JUNK + 2));
        let junk = islands.len() - 1 + ash.escapees;
        let promise = cost + junk.div_ceil(2) as u32;
        if junk > MOST_JUNK || promise > MOST_GLIDERS {
            return Ok(());
        }
        for island in islands {
            if let Some(key) = self.key_of(&island.within(&ash.cells))?
                && self.book.cost_of(key).is_none_or(|known| promise < known)
            {
                let (before, gliders, ash) = (before.cloned(), gliders.into(), ash.cells.hash());
                self.leads.add(
                    key,
                    Lead {
                        shot: Shot { before, gliders },
                        cost,
                        junk,
                        ash,
                    },
                );
            }
        }
        Ok(())
    }

    fn key_of(&mut self, island: &Bitmap) -> Result<Option<Key>, BuildError> {
        let (hash, known) = (island.hash(), &self.islands.0);
        if let Some(&key) = known
            .read()
            .unwrap_or_else(PoisonError::into_inner)
            .get(&hash)
        {
            return Ok(key);
        }
        let mut key = None;
        if let Some(object) = Object::of_cells(
            island.cells(),
            &self.prover.physics,
            30,
            &self.prover.budget,
        )? {
            let is_worth_it = object.population() <= MOST_CELLS_OF_PAIR && object.period() == 1
                || object.species().name().is_some()
                || self.prover.parts(&object)?.len() == 1;
            key = (is_worth_it && Glider::of(&object).is_none()).then(|| object.key());
        }
        // Most of what may be a ship is none, and is never seen again.
        let mut known = known.write().unwrap_or_else(PoisonError::into_inner);
        if known.len() > 1 << 22 {
            known.clear();
        }
        known.insert(hash, key);
        Ok(key)
    }
}
