//! The steps that are known, filed by what they make, and the fewest gliders for each thing.
//!
//! Keys tell rules apart, so one book serves them all.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::{Arc, LazyLock};

use serde::{Deserialize, Serialize};

use super::step::Step;
use crate::analysis::names::Tag;
use crate::analysis::{Key, Object, orientations_of};
use crate::format::from_apgcode;
use crate::grid::{Budget, Cell, HashMap, StepError};
use crate::library::Library;
use crate::rule::Binary;

const GLIDER: &str = "xq4_153";

/// A step as it is kept.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Record {
    pub(super) from: Option<Key>,
    pub(super) makes: Key,
    /// The apgcode of what it makes.
    pub(super) code: String,
    pub(super) gliders: u32,
    pub(super) picture: Vec<(i32, i32)>,
}

/// Where a step comes from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Source {
    /// `patterns/steps.json`.
    BuiltIn,
    /// The search for this recipe.
    Search,
    /// An entry of a library.
    Library {
        /// The library's title.
        library: String,
        /// The name of the entry's file, or else its own.
        file: String,
        /// Whom the entry credits.
        author: Option<String>,
    },
}

/// One way to make something.
#[derive(Clone, Debug)]
pub(super) struct Way {
    pub(super) record: Arc<Record>,
    pub(super) source: Arc<Source>,
}

/// Steps, and what each thing costs by them.
#[derive(Clone, Debug, Default)]
pub struct Book {
    ways: Vec<Way>,
    by_product: HashMap<Key, Vec<usize>>,
    costs: HashMap<Key, u32>,
}

impl Record {
    pub(super) fn of(step: &Step) -> Option<Self> {
        let picture = step.picture();
        let corner = *picture.first()?;
        let relative = |cell: &Cell| ((cell.x - corner.x) as i32, (cell.y - corner.y) as i32);
        Some(Self {
            from: step.shot.before.as_ref().map(Object::key),
            makes: step.after.key(),
            code: step.after.species().apgcode()?.into(),
            gliders: step.shot.gliders.len() as u32,
            picture: picture.iter().map(relative).collect(),
        })
    }

    pub(super) fn cells(&self) -> Vec<Cell> {
        let cell = |&(x, y): &(i32, i32)| Cell::new(x.into(), y.into());
        self.picture.iter().map(cell).collect()
    }
}

impl Book {
    /// The steps that are built in, which are for Life.
    pub fn built_in() -> &'static Arc<Self> {
        static BOOK: LazyLock<Arc<Book>> = LazyLock::new(|| {
            let records = Library::steps().into_iter().map(|(entry, claims)| {
                let key = |code: &str| Key::of_code(code, Binary::LIFE);
                // Further ways to the same thing have a number after its code.
                let code = entry.name().split(' ').next().unwrap_or_default();
                let cells = entry.pattern().cells().iter();
                Arc::new(Record {
                    from: claims.from.as_deref().map(key),
                    makes: key(code),
                    code: code.into(),
                    gliders: claims.gliders,
                    picture: cells.map(|cell| (cell.x as i32, cell.y as i32)).collect(),
                })
            });
            let mut book = Book::default();
            book.add(records, &Arc::new(Source::BuiltIn));
            book.costs.insert(Key::of_code(GLIDER, Binary::LIFE), 1);
            Arc::new(book)
        });
        &BOOK
    }

    /// Whether it has no steps.
    pub fn is_empty(&self) -> bool {
        self.ways.is_empty()
    }

    /// Adds the steps of another.
    pub fn extend(&mut self, other: &Self) {
        self.add_ways(other.ways.iter().cloned());
    }

    /// The fewest gliders that make a thing, if there are steps all the way to it.
    pub fn cost(&self, thing: impl Into<Tag>) -> Option<u32> {
        self.cost_of(thing.into().key()?)
    }

    /// The apgcode and the cost of everything that can be made, once each.
    pub fn products(&self) -> impl Iterator<Item = (&str, u32)> {
        self.firsts()
            .filter_map(|record| Some((record.code.as_str(), self.cost_of(record.makes)?)))
    }

    /// One record for each thing that some step makes.
    fn firsts(&self) -> impl Iterator<Item = &Record> {
        let is_first =
            |&(place, way): &(usize, &Way)| self.by_product[&way.record.makes][0] == place;
        self.ways
            .iter()
            .enumerate()
            .filter(is_first)
            .map(|(_, way)| &*way.record)
    }

    pub(super) fn cost_of(&self, key: Key) -> Option<u32> {
        self.costs.get(&key).copied()
    }

    /// Whether some step makes it, even from something that cannot be made.
    pub(super) fn has_step_to(&self, key: Key) -> bool {
        self.by_product.contains_key(&key)
    }

    /// The fewest gliders of a recipe that ends with this step.
    pub(super) fn cost_through(&self, record: &Record) -> Option<u32> {
        Some(record.from.map_or(Some(0), |from| self.cost_of(from))? + record.gliders)
    }

    /// The last steps to a thing, the cheapest first, each with its cost. All start from something cheaper.
    pub(super) fn ways_to(&self, key: Key) -> Vec<(u32, &Way)> {
        let ways = self
            .by_product
            .get(&key)
            .into_iter()
            .flatten()
            .map(|&place| &self.ways[place]);
        let mut ways =
            Vec::from_iter(ways.filter_map(|way| Some((self.cost_through(&way.record)?, way))));
        ways.retain(|(cost, way)| Some(cost - way.record.gliders) < self.cost_of(key));
        ways.sort_by_key(|&(cost, _)| cost);
        ways
    }

    pub(super) fn add(
        &mut self,
        records: impl IntoIterator<Item = Arc<Record>>,
        source: &Arc<Source>,
    ) {
        self.add_ways(records.into_iter().map(|record| Way {
            record,
            source: source.clone(),
        }));
    }

    pub(super) fn add_ways(&mut self, ways: impl IntoIterator<Item = Way>) {
        for way in ways {
            self.by_product
                .entry(way.record.makes)
                .or_default()
                .push(self.ways.len());
            self.ways.push(way);
        }
        self.find_costs();
    }

    /// Dijkstra's algorithm, from nothing.
    fn find_costs(&mut self) {
        let mut onward = HashMap::<Option<Key>, Vec<&Record>>::default();
        for Way { record, .. } in &self.ways {
            onward.entry(record.from).or_default().push(record);
        }
        let mut queue = BinaryHeap::from([(Reverse(0), None)]);
        self.costs.retain(|_, &mut cost| cost == 1);
        while let Some((Reverse(cost), key)) = queue.pop() {
            if key.is_none_or(|key| *self.costs.entry(key).or_insert(cost) == cost) {
                let next = onward.remove(&key).into_iter().flatten();
                queue.extend(
                    next.map(|record| (Reverse(cost + record.gliders), Some(record.makes))),
                );
            }
        }
    }

    /// The cells and the cost of what can be made and differs from the thing in the fewest cells. One
    /// of the same period is preferred.
    pub(super) fn nearest(
        &self,
        thing: &Object,
        rule: Binary,
        budget: &Budget,
    ) -> Result<Option<(Vec<Cell>, u32)>, StepError> {
        /// No more pairs of cells are compared for one candidate.
        const MOST_PAIRS: usize = 20_000;
        let (wanted, orientations) = (thing.list(), orientations_of(rule));
        let kind_of = |code: &str| {
            code.split('_')
                .next()
                .filter(|it| !it.starts_with("xs"))
                .map(String::from)
        };
        let kind = thing.species().apgcode().and_then(kind_of);
        let (mut best, mut overlaps) = (None, HashMap::<Cell, usize>::default());
        for Record { code, makes, .. } in self
            .firsts()
            .filter(|it| it.makes == Key::of_code(&it.code, rule))
        {
            budget.yield_point()?;
            let (Some(cost), Ok(pattern)) = (self.cost_of(*makes), from_apgcode(code)) else {
                continue;
            };
            let (cells, is_other_kind) = (
                Vec::from_iter(pattern.cells().iter()),
                kind_of(code) != kind,
            );
            let mut difference = cells.len().abs_diff(wanted.len());
            if best
                .as_ref()
                .is_some_and(|&(kind, least, _, _)| (kind, least) < (is_other_kind, difference))
            {
                continue;
            }
            let mut shared = 0;
            for orientation in orientations
                .iter()
                .filter(|_| cells.len() * wanted.len() <= MOST_PAIRS)
            {
                overlaps.clear();
                for cell in cells.iter().map(|&cell| orientation.apply(cell)) {
                    for other in &wanted {
                        let overlap = overlaps.entry(other.offset(-cell.x, -cell.y)).or_default();
                        *overlap += 1;
                        shared = shared.max(*overlap);
                    }
                }
            }
            difference = cells.len() + wanted.len() - 2 * shared;
            best = best
                .into_iter()
                .chain([(is_other_kind, difference, cost, cells)])
                .min();
        }
        Ok(best.map(|(_, _, cost, cells)| (cells, cost)))
    }
}
