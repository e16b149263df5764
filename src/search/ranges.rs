//! The numbers of the soups that have been run.

use std::ops::Range;

/// Ranges in rising order, none empty and no two touching.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Ranges(Vec<Range<u64>>);

impl Ranges {
    pub(super) fn iter(&self) -> impl Iterator<Item = Range<u64>> {
        self.0.iter().cloned()
    }

    pub(super) fn count(&self) -> u64 {
        self.iter().map(|range| range.end - range.start).sum()
    }

    pub(super) fn insert(&mut self, mut new: Range<u64>) {
        if new.is_empty() {
            return;
        }
        let first = self.0.partition_point(|range| range.end < new.start);
        let end = self.0.partition_point(|range| range.start <= new.end);
        for joined in &self.0[first..end] {
            new = new.start.min(joined.start)..new.end.max(joined.end);
        }
        self.0.splice(first..end, [new]);
    }

    /// The first of these numbers that it has.
    pub(super) fn first_in(&self, numbers: &Range<u64>) -> Option<u64> {
        let next = self.0.partition_point(|range| range.end <= numbers.start);
        Some(self.0.get(next)?.start.max(numbers.start)).filter(|first| numbers.contains(first))
    }

    /// The stretches of these numbers that it lacks.
    pub(super) fn gaps_in(&self, numbers: Range<u64>) -> impl Iterator<Item = Range<u64>> {
        let starts = [0].into_iter().chain(self.iter().map(|range| range.end));
        let ends = self.iter().map(|range| range.start).chain([u64::MAX]);
        (starts.zip(ends))
            .map(move |(start, end)| start.max(numbers.start)..end.min(numbers.end))
            .filter(|gap| !gap.is_empty())
    }

    /// The first number that it has and that is spelt as `prefix` followed by one of `tails`.
    pub(super) fn first_spelt_as(&self, prefix: &str, tails: &Range<u64>) -> Option<u64> {
        if prefix.starts_with(['0', '+']) {
            return None;
        }
        let prefix: u64 = prefix.parse().ok()?;
        (1..20).find_map(|digits| {
            let scale = 10_u64.pow(digits);
            let base = prefix.checked_mul(scale)?;
            let least = if digits == 1 { 0 } else { scale / 10 };
            let (start, end) = (tails.start.max(least), tails.end.min(scale));
            self.first_in(&(base.saturating_add(start)..base.saturating_add(end)))
        })
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: proptest::test_runner::RngSeed::Fixed(17),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn ranges_act_as_a_set_of_numbers(
            spans in prop::collection::vec((0..1500_u64, 0..60_u64), 0..12),
            (start, length, prefix) in (0..120_u64, 0..200_u64, 0..16_u64),
        ) {
            let mut ranges = Ranges::default();
            spans.iter().for_each(|&(first, count)| ranges.insert(first..first + count));
            let has = |n: &u64| spans.iter().any(|&(first, count)| (first..first + count).contains(n));
            let asked = start..start + length;
            prop_assert_eq!(ranges.count(), (0..1600).filter(has).count() as u64);
            prop_assert!(ranges.0.is_sorted_by(|a, b| a.end < b.start));
            prop_assert_eq!(ranges.first_in(&asked), asked.clone().find(has));
            prop_assert!(ranges.gaps_in(asked.clone()).flatten().eq(asked.clone().filter(|n| !has(n))));
            let spelt = asked.clone().map(|tail| format!("{prefix}{tail}").parse().unwrap());
            let expected = spelt.filter(|n| prefix != 0 && has(n)).min();
            prop_assert_eq!(ranges.first_spelt_as(&prefix.to_string(), &asked), expected);
        }
    }
}
