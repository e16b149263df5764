//! A haul as patterns.

use std::path::Path;

use super::error::SearchError;
use super::haul::{Find, Haul, LongLife};
use crate::format::{INPUT_LIMIT, from_apgcode};
use crate::grid::Budget;
use crate::library::{Entry, Library};
use crate::pattern::Pattern;

/// What an entry and its place in a library take, apart from its cells and its texts.
const ENTRY_BYTES: usize = 2 * size_of::<Entry>() + 512;

/// The keys and brackets of an entry in JSON.
const JSON_BYTES: usize = 160;

impl Haul {
    /// The object itself, or its first soup if its code spells no cells.
    pub fn pattern_of(&self, find: &Find) -> Option<Pattern> {
        match from_apgcode(&find.apgcode) {
            Ok(object) => Some(object.with_rule(self.rule)),
            Err(_) => Some(self.soup(find.seeds.first()?).pattern()),
        }
    }

    /// Adds each kind of object to the library at `path`, the rarest first, and then the soups that
    /// live longest. The haul, the entries and their text keep to the budget together.
    pub fn add_to_library(&self, path: &Path, budget: &Budget) -> Result<(), SearchError> {
        let mut memory = budget.reserve_nothing();
        let finds = self.finds().into_iter().rev();
        let objects = finds.filter_map(|find| self.entry_of_find(find));
        let soups = self.long_lives.iter().map(|life| self.entry_of_life(life));
        let _haul = budget.reserve_anyway(self.finds.bytes());
        Library::edit(path, budget, |library| {
            let mut bytes: usize = library.entries().iter().map(bytes_to_save).sum();
            for entry in objects.chain(soups) {
                budget.yield_point()?;
                bytes += bytes_to_save(&entry);
                (memory.resize(bytes)).map_err(|limit| SearchError::Full(self.kinds(), limit))?;
                library.insert(entry);
            }
            Ok(())
        })
    }

    fn entry_of_find(&self, find: &Find) -> Option<Entry> {
        let mut pattern = self.pattern_of(find)?;
        let (soups, symmetry) = (self.soups(), self.symmetry);
        let Find { apgcode, count, .. } = find;
        let seeds: Vec<&str> = find.seeds.iter().map(|seed| seed.as_str()).collect();
        pattern.info_mut().comments.extend([
            format!("{apgcode}: {count} in {soups} soups of symmetry {symmetry}."),
            format!("Seeds: {}", seeds.join(" ")),
        ]);
        let category = match apgcode.get(..2) {
            Some("xs") => "still life",
            Some("xp") => "oscillator",
            Some("xq") => "spaceship",
            _ => "soup",
        };
        let name = match &find.name {
            Some(name) if category == "soup" => format!("{name} ({apgcode})"),
            name => name.as_ref().unwrap_or(apgcode).clone(),
        };
        Some(Entry::new(pattern).with_name(name).with_category(category))
    }

    fn entry_of_life(&self, life: &LongLife) -> Entry {
        let mut pattern = self.soup(&life.seed).pattern();
        let remark = format!("It settles after {} generations.", life.lifespan);
        pattern.info_mut().comments.push(remark);
        Entry::new(pattern).with_category("methuselah")
    }
}

/// About the memory that an entry takes while its library is saved: itself, and its JSON.
fn bytes_to_save(entry: &Entry) -> usize {
    /// The indentation and quotes of a row of a picture.
    const ROW_BYTES: u64 = 12;
    /// A cell of RLE and the gap before it.
    const BYTES_PER_RUN: u128 = 8;
    const LARGEST_PICTURE: u64 = 64;
    let pattern = entry.pattern();
    let cells = match pattern.map().bounds() {
        Some(area) if area.width().max(area.height()) <= LARGEST_PICTURE => {
            ((area.width() + ROW_BYTES) * area.height()).into()
        }
        _ => pattern.cells().population().saturating_mul(BYTES_PER_RUN),
    };
    let comments: usize = pattern.info().comments.iter().map(String::len).sum();
    let texts = 4 * entry.name().len() + 2 * comments;
    let cells = cells.min(INPUT_LIMIT as u128) as usize;
    ENTRY_BYTES + JSON_BYTES + texts + cells + pattern.map().memory_use()
}
