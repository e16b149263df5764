//! Sees that a replicator has got away from a soup, which then grows for ever.
//!
//! A replicator's copies add up modulo 2. So any few of them, in any phase, later become two copies of
//! all those few, and after as long again two that lie twice as far apart. That is seen here, and like
//! the other codes for growth it is no proof that nothing will ever stop them.

use super::escaped::{distance, lone_group};
use crate::analysis::object::{Physics, Shape};
use crate::engine::{Change, Field};
use crate::grid::Cell;

/// One must be seen this far beyond the soup, and later so much further on.
const FIRST_DISTANCE: u64 = 128;
const FURTHER: u64 = 96;

/// What has taken more generations than this for each cell of its distance is ordinary spreading.
const SLOWEST_PACE: u64 = 12;

/// The empty space around it.
const SPACE: u64 = 15;

/// A glider changes no more columns or rows in a beat.
const SIDE_OF_GLIDER: u32 = 6;
const MOST_CELLS: usize = 96;
const LONGEST_DOUBLING: u64 = 128;

/// The groups of one soup that may turn out to be something else.
const MOST_FAILURES: u32 = 12;

/// What has been seen of one soup.
pub(super) struct Lookout {
    /// The distance from the origin at which the next sighting counts.
    least: u64,
    has_seen_one: bool,
    failures: u32,
}

impl Lookout {
    /// For the soup that has just been put into the field.
    pub(super) fn new(field: &Field) -> Self {
        let corners = field
            .reach()
            .map(|all| [all.top_left(), Cell::new(all.right(), all.bottom())]);
        Self {
            least: FIRST_DISTANCE + corners.map_or(0, |[a, b]| distance(a).max(distance(b))),
            has_seen_one: false,
            failures: 0,
        }
    }

    /// Looks at the farthest of the latest changes.
    pub(super) fn sees_escape(
        &mut self,
        changes: &[Change],
        now: u64,
        field: &Field,
        physics: &Physics,
    ) -> bool {
        if now < 2 * FIRST_DISTANCE {
            return false;
        }
        let least = self.least.max(now / SLOWEST_PACE);
        let mut cells = Vec::new();
        let candidates = (changes
            .iter()
            .map(|change| (distance(change.corner()), change)))
        .filter(|&(distance, change)| distance >= least && change.side() > SIDE_OF_GLIDER);
        let farthest = candidates.max_by_key(|&(distance, change)| (distance, change.corner()));
        let Some((distance, change)) = farthest.filter(|_| self.failures < MOST_FAILURES) else {
            return false;
        };
        if lone_group(change.area(), SPACE, MOST_CELLS, field, &mut cells).is_none() {
            return false;
        }
        if !replicates(&cells.into_iter().collect(), physics) {
            self.failures += 1;
            return false;
        }
        self.least = distance + FURTHER;
        std::mem::replace(&mut self.has_seen_one, true)
    }
}

fn replicates(first: &Shape, physics: &Physics) -> bool {
    let (mut shape, mut doubled_at) = (first.clone(), None);
    for time in 1..=2 * LONGEST_DOUBLING {
        shape = physics.step(&shape);
        let is_too_late = doubled_at.is_none() && time > LONGEST_DOUBLING;
        if is_too_late || shape.len() > 8 * MOST_CELLS || shape.offset_from(first).is_some() {
            return false;
        }
        match (span_of_twins(&shape, first), doubled_at) {
            (Some((x, y)), Some(first)) if first == (time / 2, (x / 2, y / 2)) => return true,
            (Some(span), _) => doubled_at = Some((time, span)),
            (None, _) => {}
        }
    }
    false
}

/// If the shape is two copies of `one`: the move from the first to the second.
fn span_of_twins(shape: &Shape, one: &Shape) -> Option<(i64, i64)> {
    if shape.len() != 2 * one.len() {
        return None;
    }
    let move_of = |end: fn(&[Cell]) -> Option<&Cell>| {
        let (to, from) = (end(shape)?, end(one)?);
        Some((to.x - from.x, to.y - from.y))
    };
    let (a, b) = (move_of(<[Cell]>::first)?, move_of(<[Cell]>::last)?);
    (one.moved(a.0, a.1).union(&one.moved(b.0, b.1)) == *shape).then_some((b.0 - a.0, b.1 - a.1))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rule::Rule;

    #[test]
    fn a_row_of_replicators_is_one_in_every_phase_and_only_under_its_rule() {
        let physics = |rule: &str| Physics::plane(rule.parse::<Rule>().unwrap().binary().unwrap());
        let (highlife, life) = (physics("B36/S23"), physics("B3/S23"));
        let half = [(2, 0), (3, 0), (4, 0), (1, 1), (4, 1), (4, 2)];
        let cells = half
            .into_iter()
            .flat_map(|(x, y)| [Cell::new(x, y), Cell::new(4 - x, 4 - y)]);
        let mut shape: Shape = cells.collect();
        for time in 0..48 {
            assert!(replicates(&shape, &highlife), "at {time}");
            assert!(!replicates(&shape, &life), "at {time}");
            shape = highlife.step(&shape);
        }
        let blinker = [0, 1, 2].map(|x| Cell::new(x, 0));
        assert!(!replicates(&blinker.into_iter().collect(), &highlife));
    }
}
