//! What a set of soups has left.
//!
//! Everything in a haul is a sum, or the first few of a list in a fixed order. So hauls add up to
//! the same, however the soups were shared out.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::code::{code_of, is_spelt};
use super::error::SearchError;
use super::ranges::Ranges;
use super::seed::{Root, Seed};
use super::soup::{Soup, Symmetry};
use crate::analysis::Object;
use crate::analysis::names::{Names, Tag};
use crate::grid::{Budget, HashMap, Reservation};
use crate::rule::Rule;

/// The seeds that are kept for each kind of object, and the long-lived soups that are kept.
pub(super) const SAMPLES: usize = 10;

/// What the allocator adds to a short string.
const ALLOCATION_BYTES: usize = 32;

/// The counts of a set of soups of one rule and symmetry.
#[derive(Clone, Debug, PartialEq)]
pub struct Haul {
    pub(super) rule: Rule,
    pub(super) symmetry: Symmetry,
    pub(super) soups: BTreeMap<Root, Ranges>,
    pub(super) finds: Finds,
    /// The longest first.
    pub(super) long_lives: Vec<LongLife>,
}

/// All the objects that have one code.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Find {
    /// An apgcode, or one of Catagolue's codes for what is too large for one or does not settle.
    pub apgcode: String,
    /// The name of the preset that it is.
    pub name: Option<String>,
    /// How many were found.
    pub count: u64,
    /// The first few soups that leave one.
    pub seeds: Vec<Seed>,
}

/// A soup that takes long to settle.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LongLife {
    /// Which soup it is.
    pub seed: Seed,
    /// As `identify` gives it.
    pub lifespan: u64,
}

/// Finds by their codes.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Finds {
    by_code: HashMap<String, Find>,
    /// About the memory that they take.
    bytes: usize,
}

impl Haul {
    /// That of no soups.
    pub fn new(rule: Rule, symmetry: Symmetry) -> Self {
        Self {
            rule,
            symmetry,
            soups: BTreeMap::new(),
            finds: Finds::default(),
            long_lives: Vec::new(),
        }
    }

    /// The rule of its soups.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// The symmetry of its soups.
    pub fn symmetry(&self) -> Symmetry {
        self.symmetry
    }

    /// The roots of its soups.
    pub fn roots(&self) -> impl Iterator<Item = &Root> {
        self.soups.keys()
    }

    /// The root, if all its soups have the same.
    pub fn root(&self) -> Option<&Root> {
        self.roots().next().filter(|_| self.soups.len() == 1)
    }

    /// The number of soups.
    pub fn soups(&self) -> u64 {
        self.soups.values().map(Ranges::count).sum()
    }

    /// The lowest number of a soup of this root.
    pub fn first_soup(&self, root: &Root) -> Option<u64> {
        Some(self.soups.get(root)?.iter().next()?.start)
    }

    /// The stretches of soups that it lacks between those that it has, by root and number.
    pub fn gaps(&self) -> impl Iterator<Item = (&Root, Range<u64>)> {
        self.soups.iter().flat_map(|(root, ranges)| {
            let neighbours = ranges.iter().zip(ranges.iter().skip(1));
            neighbours.map(move |(before, after)| (root, before.end..after.start))
        })
    }

    /// The number of kinds of object.
    pub fn kinds(&self) -> usize {
        self.finds.len()
    }

    /// Does `work` while the haul's memory counts against the budget, as it does within a search.
    pub fn while_held<T>(&self, budget: &Budget, work: impl FnOnce() -> T) -> T {
        let _held = budget.reserve_anyway(self.finds.bytes);
        work()
    }

    /// Fails if today's soups cannot be added to its own.
    pub fn check_extensible(&self) -> Result<(), SearchError> {
        match self.symmetry.is_mirrored() {
            true => Err(SearchError::Mirrored(self.rule)),
            false => Ok(()),
        }
    }

    /// Whether it has counted every soup that `other` has.
    pub fn includes(&self, other: &Self) -> bool {
        let has_all = |(root, theirs): (&Root, &Ranges)| {
            let ours = self.soups.get(root).cloned().unwrap_or_default();
            theirs
                .iter()
                .all(|range| ours.gaps_in(range).next().is_none())
        };
        self.check_like(other).is_ok() && other.soups.iter().all(has_all)
    }

    /// A haul of the same soups with no finds, which is enough to ask what [`includes`](Self::includes) it.
    #[must_use]
    pub fn without_finds(self) -> Self {
        Self {
            finds: Finds::default(),
            ..self
        }
    }

    /// The number of objects.
    pub fn objects(&self) -> u128 {
        self.finds.iter().map(|find| u128::from(find.count)).sum()
    }

    /// Each kind of object, in apgsearch's order: by falling count, and then by falling code.
    pub fn finds(&self) -> Vec<&Find> {
        let mut finds: Vec<&Find> = self.finds.iter().collect();
        finds.sort_unstable_by_key(|find| Reverse((find.count, &find.apgcode)));
        finds
    }

    /// Gives the finds the names of libraries, for a report. A search's file has only the presets' names,
    /// so that it is the same whoever ran it.
    #[must_use]
    pub fn named(mut self, names: &Names) -> Self {
        let finds = self.finds.by_code.values_mut();
        finds.for_each(|find| find.look_for_a_name(self.rule, names));
        self
    }

    /// The soups that take longest to settle, the longest first.
    pub fn long_lives(&self) -> &[LongLife] {
        &self.long_lives
    }

    /// The soup of this seed, in the haul's rule and symmetry.
    pub fn soup(&self, seed: &Seed) -> Soup {
        Soup {
            seed: seed.clone(),
            symmetry: self.symmetry,
            rule: self.rule,
        }
    }

    /// Fails unless `other` is of the same rule and symmetry.
    pub fn check_like(&self, other: &Self) -> Result<(), SearchError> {
        if self.rule != other.rule {
            return Err(SearchError::MixedRules(Box::new([self.rule, other.rule])));
        }
        if self.symmetry.is_mirrored() != other.symmetry.is_mirrored() {
            return Err(SearchError::MixedMirrors(self.rule));
        }
        if self.symmetry != other.symmetry {
            return Err(SearchError::MixedSymmetries([
                self.symmetry,
                other.symmetry,
            ]));
        }
        Ok(())
    }

    /// Adds the haul of other soups. After an error nothing has changed.
    pub fn merge(&mut self, other: Self) -> Result<(), SearchError> {
        self.check_like(&other)?;
        for (root, ranges) in &other.soups {
            if let Some(seed) = ranges.iter().find_map(|range| self.overlap(root, range)) {
                return Err(SearchError::Overlap(seed));
            }
        }
        if self.soups().checked_add(other.soups()).is_none()
            || self.objects() + other.objects() > u64::MAX.into()
        {
            return Err(SearchError::Overflow);
        }
        for (root, ranges) in other.soups {
            let ours = self.soups.entry(root).or_default();
            ranges.iter().for_each(|range| ours.insert(range));
        }
        // A search that was stopped before its first soup does not bring its root in.
        if self.soups.len() > 1 {
            self.soups.retain(|_, ranges| ranges.count() > 0);
        }
        self.finds.absorb(other.finds);
        other
            .long_lives
            .into_iter()
            .for_each(|life| self.add_life(life));
        Ok(())
    }

    /// One of these soups that it has already. Soup 10 of `k_a` is also soup 0 of `k_a1`.
    pub(super) fn overlap(&self, root: &Root, numbers: Range<u64>) -> Option<Seed> {
        let mut theirs = Ranges::default();
        theirs.insert(numbers.clone());
        self.soups.iter().find_map(|(own_root, ours)| {
            let (own, other) = (own_root.as_str(), root.as_str());
            match (other.strip_prefix(own), own.strip_prefix(other)) {
                (Some(""), _) => Some(root.seed(ours.first_in(&numbers)?)),
                (Some(more), _) => Some(own_root.seed(ours.first_spelt_as(more, &numbers)?)),
                (_, Some(more)) => (ours.iter())
                    .find_map(|range| Some(root.seed(theirs.first_spelt_as(more, &range)?))),
                _ => None,
            }
        })
    }

    pub(super) fn add_life(&mut self, life: LongLife) {
        self.long_lives.push(life);
        (self.long_lives).sort_by(|a, b| (b.lifespan, &a.seed).cmp(&(a.lifespan, &b.seed)));
        self.long_lives.truncate(SAMPLES);
    }
}

impl Find {
    /// Whether it is something that never settled.
    pub fn is_growth(&self) -> bool {
        !self.apgcode.starts_with('x') && !self.apgcode.starts_with("ov_")
    }

    /// Takes a library's name if it has none.
    pub fn look_for_a_name(&mut self, rule: Rule, names: &Names) {
        if self.name.is_none() {
            self.name = names
                .of(Tag::of_code(&self.apgcode, rule))
                .map(|name| name.text);
        }
    }

    /// About the memory that it takes without its seeds. The table that holds it may be half empty.
    fn bytes(&self) -> usize {
        let name = self.name.as_ref().map_or(0, String::len);
        2 * (size_of::<(String, Self)>() + self.apgcode.len() + ALLOCATION_BYTES) + name
    }

    /// Keeps `bytes`, a total of memory, up to date.
    fn add_seed(&mut self, seed: &Seed, bytes: &mut usize) {
        let bytes_of = |seed: &Seed| size_of::<Seed>() + seed.as_str().len() + ALLOCATION_BYTES;
        if self.seeds.get(SAMPLES - 1).is_none_or(|last| seed < last)
            && let Err(place) = self.seeds.binary_search(seed)
        {
            if self.seeds.len() == SAMPLES {
                *bytes -= self.seeds.pop().as_ref().map_or(0, bytes_of);
            }
            self.seeds.reserve_exact(1);
            self.seeds.insert(place, seed.clone());
            *bytes += bytes_of(seed);
        }
    }
}

impl Finds {
    pub(super) fn iter(&self) -> impl Iterator<Item = &Find> {
        self.by_code.values()
    }

    pub(super) fn len(&self) -> usize {
        self.by_code.len()
    }

    pub(super) fn bytes(&self) -> usize {
        self.bytes
    }

    /// Sizes the reservation for them and for this many more bytes.
    pub(super) fn cover(&self, memory: &mut Reservation, more: usize) -> Result<(), SearchError> {
        (memory.resize(self.bytes + more)).map_err(|limit| SearchError::Full(self.len(), limit))
    }

    pub(super) fn count_object(&mut self, object: &Object, seed: &Seed) {
        let species = object.species();
        match species.apgcode().filter(|code| is_spelt(code)) {
            Some(code) => self.count(code, species.name(), seed),
            None => self.count(&code_of(object), species.name(), seed),
        }
    }

    pub(super) fn count(&mut self, code: &str, name: Option<&str>, seed: &Seed) {
        let find = self.by_code.entry_ref(code).or_insert_with(|| {
            let find = Find {
                apgcode: code.into(),
                name: name.map(String::from),
                count: 0,
                seeds: Vec::new(),
            };
            self.bytes += find.bytes();
            find
        });
        find.count += 1;
        find.add_seed(seed, &mut self.bytes);
    }

    /// Returns whether the code was new.
    pub(super) fn add(&mut self, mut new: Find) -> bool {
        let count = std::mem::take(&mut new.count);
        let seeds = std::mem::take(&mut new.seeds);
        let (kinds, name) = (self.len(), new.name.take());
        let find = self.by_code.entry(new.apgcode.clone()).or_insert_with(|| {
            self.bytes += new.bytes();
            new
        });
        if let (None, Some(name)) = (&find.name, name) {
            self.bytes += name.len();
            find.name = Some(name);
        }
        find.count = find.count.saturating_add(count);
        for seed in &seeds {
            find.add_seed(seed, &mut self.bytes);
        }
        self.len() > kinds
    }

    pub(super) fn absorb(&mut self, other: Self) {
        for find in other.by_code.into_values() {
            self.add(find);
        }
    }
}
