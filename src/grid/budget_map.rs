//! A hash map that reserves its table from a `Budget`, and can be cancelled while it grows.

use std::hash::{self, Hash};
use std::ops::Deref;

use hashbrown::HashMap;
use hashbrown::hash_map::Entry;

use super::budget::{Budget, Reservation};
use super::hash::{BuildHasher, table_bytes};
use super::progress::StepError;

const FIRST_CAPACITY: usize = 14;

/// After an error it may have lost entries, so it suits work that is then given up.
pub(crate) struct BudgetMap<K, V, S = BuildHasher> {
    map: HashMap<K, V, S>,
    memory: Reservation,
    budget: Budget,
}

impl<K: Hash + Eq, V, S: hash::BuildHasher + Default> BudgetMap<K, V, S> {
    pub(crate) fn new(budget: &Budget) -> Self {
        Self {
            map: HashMap::default(),
            memory: budget.reserve_nothing(),
            budget: budget.clone(),
        }
    }

    /// A map with room for this many entries, if the budget has it.
    pub(crate) fn expecting(entries: usize, budget: &Budget) -> Self {
        let mut map = Self::new(budget);
        match map.grow_to(entries) {
            Ok(()) => map,
            // Fewer entries may come than were expected.
            Err(_) => Self::new(budget),
        }
    }

    #[inline]
    pub(crate) fn entry(&mut self, key: K) -> Result<Entry<'_, K, V, S>, StepError> {
        if self.map.len() == self.map.capacity() {
            self.grow_to(FIRST_CAPACITY.max(2 * self.map.len()))?;
        }
        Ok(self.map.entry(key))
    }

    #[inline]
    pub(crate) fn insert(&mut self, key: K, value: V) -> Result<(), StepError> {
        self.entry(key)?.insert(value);
        Ok(())
    }

    /// The entries are moved here, since the map's own growth takes seconds and cannot be stopped.
    #[cold]
    fn grow_to(&mut self, capacity: usize) -> Result<(), StepError> {
        let bytes = table_bytes::<(K, V)>(capacity);
        self.memory.grow(bytes)?;
        let mut larger = HashMap::default();
        (larger.try_reserve(capacity)).map_err(|_| self.budget.out_of_memory())?;
        for (key, value) in std::mem::replace(&mut self.map, larger) {
            self.budget.yield_point()?;
            self.map.insert(key, value);
        }
        Ok(self.memory.resize(bytes)?)
    }
}

impl<K, V, S> Deref for BudgetMap<K, V, S> {
    type Target = HashMap<K, V, S>;

    fn deref(&self) -> &HashMap<K, V, S> {
        &self.map
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_reservation_follows_the_table() {
        let budget = Budget::new(1 << 20);
        let mut map: BudgetMap<u64, u64> = BudgetMap::new(&budget);
        let refused = (0_u64..).find(|&key| map.insert(key, key).is_err());
        assert_eq!(refused, Some(map.len() as u64));
        assert!((0..map.len() as u64).all(|key| map[&key] == key));
        let reserved = budget.memory_limit() - budget.available();
        assert!(reserved.abs_diff(map.allocation_size()) < 64);
        drop(map);
        assert_eq!(budget.available(), budget.memory_limit());
    }
}
