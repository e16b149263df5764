//! Objects counted by kind.

use std::cmp::Reverse;
use std::sync::Arc;

use super::instance::Object;
use super::species::Species;
use crate::grid::{Budget, HashMap, StepError};
use crate::pattern::CellSet;

/// The independent objects of a pattern at one generation, counted by apgcode.
///
/// Every live cell is in exactly one object or in the [`remainder`](Self::remainder).
#[derive(Clone, Debug)]
pub struct Census {
    generation: u64,
    tallies: Vec<Tally>,
    remainder: CellSet,
}

/// All the objects of a census that have one apgcode.
#[derive(Clone, Debug)]
pub struct Tally {
    objects: Vec<Object>,
}

impl Census {
    pub(crate) fn new(
        generation: u64,
        objects: Vec<Object>,
        remainder: CellSet,
        budget: &Budget,
    ) -> Result<Self, StepError> {
        let mut tallies: Vec<Tally> = Vec::new();
        let (mut by_cycle, mut by_code) = (HashMap::default(), HashMap::default());
        for object in objects {
            budget.yield_point()?;
            let spelling = object.cycle.find_label(budget)?.apgcode.as_ref();
            let place =
                *by_cycle
                    .entry(Arc::as_ptr(&object.cycle))
                    .or_insert_with(|| match spelling {
                        Some(code) => *(by_code.entry((code.clone(), object.cycle.is_free)))
                            .or_insert(tallies.len()),
                        None => tallies.len(),
                    });
            match tallies.get_mut(place) {
                Some(tally) => tally.objects.push(object),
                None => tallies.push(Tally {
                    objects: vec![object],
                }),
            }
        }
        for tally in &mut tallies {
            budget.yield_point()?;
            tally.objects.sort_by_cached_key(|object| {
                let bounds = object.bounds();
                (bounds.top(), bounds.left())
            });
        }
        tallies.sort_by_cached_key(|tally| {
            let species = tally.species();
            let words = [species.name(), species.apgcode()].map(|word| word.map(String::from));
            (
                Reverse(tally.objects.len()),
                species.name().is_none(),
                words,
            )
        });
        Ok(Self {
            generation,
            tallies,
            remainder,
        })
    }

    /// The generation that was counted.
    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// Each kind of object, the most numerous first.
    pub fn tallies(&self) -> &[Tally] {
        &self.tallies
    }

    /// Every object.
    pub fn objects(&self) -> impl Iterator<Item = &Object> {
        self.tallies.iter().flat_map(Tally::objects)
    }

    /// The cells that were not found to be part of any periodic object.
    pub fn remainder(&self) -> &CellSet {
        &self.remainder
    }
}

impl Tally {
    /// What the objects are. Ships of every heading share a tally; this has that of the first.
    pub fn species(&self) -> Species {
        self.objects[0].species()
    }

    /// The objects, in reading order of their top-left corners; at least one.
    pub fn objects(&self) -> &[Object] {
        &self.objects
    }

    /// The live cells of all the objects together.
    pub fn population(&self) -> u128 {
        self.objects.iter().map(Object::population).sum()
    }
}
