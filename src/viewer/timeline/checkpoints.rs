//! Generations already computed, kept to shorten replays.
//!
//! When there are too many, the one goes whose loss leaves the smallest gap for its distance from
//! the newest. So they lie densely around the present and ever more thinly away from it, and the
//! cost of going back is in proportion to how far one goes.

use std::collections::BTreeMap;

use super::marks::{MarkId, Snapshot, Timeline};

const MOST_CHECKPOINTS: usize = 512;

type Key = (MarkId, u64);

pub struct Checkpoints {
    kept: BTreeMap<Key, Snapshot>,
    bytes: usize,
    budget: usize,
}

impl Checkpoints {
    pub fn new(budget: usize) -> Self {
        Self {
            kept: BTreeMap::new(),
            bytes: 0,
            budget,
        }
    }

    /// The last known generation of the timeline that `target` can be run from.
    pub fn nearest<'a>(&'a self, timeline: &'a Timeline, target: u64) -> &'a Snapshot {
        let mark = timeline.mark_at(target);
        let mut known = self.kept.range((mark.id, 0)..=(mark.id, target));
        known.next_back().map_or(&mark.snapshot, |(_, kept)| kept)
    }

    pub fn insert(&mut self, mark: MarkId, snapshot: Snapshot) {
        let key = (mark, snapshot.pattern.generation());
        self.remove(key);
        self.bytes += snapshot.bytes;
        self.kept.insert(key, snapshot);
        while self.bytes > self.budget || self.kept.len() > MOST_CHECKPOINTS {
            self.remove(self.least_useful(key).unwrap_or(key));
        }
    }

    fn remove(&mut self, key: Key) {
        self.bytes -= self.kept.remove(&key).map_or(0, |snapshot| snapshot.bytes);
    }

    fn least_useful(&self, newest: Key) -> Option<Key> {
        /// A checkpoint of another mark may belong to an abandoned future.
        const DISCOUNT_ELSEWHERE: f64 = 0.1;
        let keys: Vec<Key> = self.kept.keys().copied().collect();
        let worth = |index: usize| {
            let (mark, generation) = keys[index];
            let neighbour = |index: usize| keys.get(index).filter(|key| key.0 == mark);
            let before = neighbour(index.wrapping_sub(1)).map_or(0, |key| key.1);
            let after = neighbour(index + 1).map_or(generation, |key| key.1);
            let worth = (after - before) as f64 / (generation.abs_diff(newest.1) as f64 + 1.0);
            if mark == newest.0 {
                worth
            } else {
                worth.min(1.0) * DISCOUNT_ELSEWHERE
            }
        };
        (0..keys.len())
            .filter(|&index| keys[index] != newest)
            .map(|index| (worth(index), keys[index]))
            .min_by(|a, b| a.0.total_cmp(&b.0))
            .map(|(_, key)| key)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Pattern;

    #[test]
    fn a_long_run_keeps_to_the_budget_and_is_densest_near_the_present() {
        let mut checkpoints = Checkpoints::new(100);
        let timeline = Timeline::new(Snapshot::default());
        for generation in 1..=10_000 {
            let pattern = Pattern::default().with_generation(generation);
            checkpoints.insert(timeline.last_mark().id, Snapshot { pattern, bytes: 1 });
        }
        assert_eq!(checkpoints.kept.len(), 100);
        for back in [1, 5, 50, 500, 5_000] {
            let target = 10_000 - back;
            let replay = target - checkpoints.nearest(&timeline, target).pattern.generation();
            assert!(replay <= back / 4, "going back {back} replays {replay}");
        }
    }
}
