//! Finds the few rectangles of many that pass a test, without a look at each.
//!
//! The list is halved again and again, and each part knows the rectangle around its members. A
//! search skips a part if that rectangle fails the test. Part 1 is the whole list, and the halves
//! of part n are parts 2n and 2n + 1.

use crate::grid::{Budget, Rect, StepError};

/// A part with no more members than this is not halved.
const LARGEST_LEAF: usize = 8;

/// Which side of a part is halved.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Split {
    /// This suits searches for what is near a place.
    LongerSide,
    /// This suits searches along a tall strip.
    Width,
}

pub(crate) struct RectTree<T> {
    items: Vec<(Rect, T)>,
    /// By the number of the part; `None` where there is no such part.
    bounds: Vec<Option<Rect>>,
}

impl<T> RectTree<T> {
    pub(crate) fn new(
        mut items: Vec<(Rect, T)>,
        split: Split,
        budget: &Budget,
    ) -> Result<Self, StepError> {
        let leaves = items.len().div_ceil(LARGEST_LEAF).next_power_of_two();
        let mut bounds = vec![None; 2 * leaves];
        arrange(&mut items, 1, &mut bounds, split, budget)?;
        Ok(Self { items, bounds })
    }

    /// The items whose rectangles pass the test. If a rectangle passes, any around it must too.
    pub(crate) fn search(&self, passes: impl Fn(Rect) -> bool) -> impl Iterator<Item = &T> {
        let mut pending = vec![(1, &self.items[..])];
        let mut leaf = [].iter();
        std::iter::from_fn(move || {
            loop {
                if let Some((_, item)) = leaf.find(|(area, _): &&(Rect, T)| passes(*area)) {
                    return Some(item);
                }
                let (part, items) = pending.pop()?;
                if !self.bounds[part].is_some_and(&passes) {
                    continue;
                }
                if items.len() <= LARGEST_LEAF {
                    leaf = items.iter();
                } else {
                    let (first, second) = items.split_at(items.len() / 2);
                    pending.extend([(2 * part + 1, second), (2 * part, first)]);
                }
            }
        })
    }
}

fn arrange<T>(
    items: &mut [(Rect, T)],
    part: usize,
    bounds: &mut [Option<Rect>],
    split: Split,
    budget: &Budget,
) -> Result<(), StepError> {
    budget.yield_point()?;
    bounds[part] = items.iter().map(|(area, _)| *area).reduce(Rect::union);
    let Some(all) = bounds[part] else {
        return Ok(());
    };
    if items.len() <= LARGEST_LEAF {
        return Ok(());
    }
    let middle = items.len() / 2;
    if split == Split::Width || all.width() > all.height() {
        items.select_nth_unstable_by_key(middle, |(area, _)| (area.left(), area.top()));
    } else {
        items.select_nth_unstable_by_key(middle, |(area, _)| (area.top(), area.left()));
    }
    let (first, second) = items.split_at_mut(middle);
    arrange(first, 2 * part, bounds, split, budget)?;
    arrange(second, 2 * part + 1, bounds, split, budget)
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;

    #[test]
    fn a_search_finds_what_a_scan_does_with_few_looks() {
        let layouts: [fn(i64) -> (i64, i64); 4] = [
            |n| (0, 5 * n),
            |n| (5 * n, 0),
            |n| (-5 * n, 5 * n),
            |n| (n * 7919 % 701, n * n % 709),
        ];
        for layout in layouts {
            for count in [0, 1, 8, 9, 17, 5000] {
                let area = |n| Rect::from_corners(layout(n), layout(n)).grown(n as u64 % 5);
                let items = (0..count).map(|n| (area(n), n)).collect();
                let tree = RectTree::new(items, Split::LongerSide, &Budget::default()).unwrap();
                for wanted in (0..count).step_by(97).map(|n| area(n).grown(3)) {
                    let looks = Cell::new(0);
                    let overlaps = |other: Rect| other.intersection(wanted).is_some();
                    let test = |other| {
                        looks.set(looks.get() + 1);
                        overlaps(other)
                    };
                    let mut found: Vec<i64> = tree.search(test).copied().collect();
                    found.sort_unstable();
                    assert!(
                        found
                            .into_iter()
                            .eq((0..count).filter(|&n| overlaps(area(n))))
                    );
                    assert!(looks.get() < 200, "{} looks", looks.get());
                }
            }
        }
    }
}
