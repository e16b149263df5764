//! A Larger than Life rule, made ready to run.

use std::hash::{Hash, Hasher};

use super::shape::Shape;
use crate::grid::{Cell, Topology};
use crate::rule::error::Refusal;
use crate::rule::near::aged;

/// The first and last number of each run, in order. No two runs touch.
pub(super) type Runs = Vec<(i64, i64)>;

/// What a rule means, in whatever notation.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct Terms {
    pub(super) shape: Shape,
    pub(super) highest: u8,
    /// What a neighbour in each state counts for.
    pub(super) values: Vec<i32>,
    pub(super) birth: Runs,
    pub(super) survival: Runs,
}

/// The totals at which a cell is in state 1 next, as first and last of each run.
pub(crate) struct Conditions {
    pub(crate) birth: Runs,
    pub(crate) survival: Runs,
}

pub(crate) struct Larger {
    terms: Terms,
    spelled: String,
    /// One, or under B0 perhaps one for even generations and one for odd.
    turns: Vec<Conditions>,
    /// The least and the greatest total.
    totals: (i64, i64),
}

impl PartialEq for Larger {
    fn eq(&self, other: &Self) -> bool {
        self.terms == other.terms
    }
}

impl Eq for Larger {}

impl Hash for Larger {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.terms.hash(hasher);
    }
}

fn holds(runs: &Runs, number: i64) -> bool {
    (runs.iter()).any(|&(first, last)| (first..=last).contains(&number))
}

/// The same numbers as runs that are in order and do not touch.
pub(super) fn merged(mut runs: Runs) -> Runs {
    runs.retain(|(first, last)| first <= last);
    runs.sort_unstable();
    runs.dedup_by(|later, earlier| {
        let touches = later.0 <= earlier.1 + 1;
        if touches {
            earlier.1 = earlier.1.max(later.1);
        }
        touches
    });
    runs
}

impl Larger {
    /// A birth may be written as high as `slack` above what can be, as when the centre is counted.
    pub(super) fn new(terms: Terms, spelled: String, slack: i64) -> Result<Self, Refusal> {
        let Terms { shape, values, .. } = &terms;
        let (mut positive, mut negative) = (0, 0);
        for y in -shape.range..=shape.range {
            for x in -shape.reach()..=shape.reach() {
                let weight = i64::from(shape.weight(x, y));
                (positive, negative) = (positive + weight.max(0), negative + weight.min(0));
            }
        }
        let [empty, full] = [0, 1].map(|state| i64::from(values[state]) * (positive + negative));
        let own = || values.iter().map(|value| i64::from(value - values[0]));
        let (lowest, highest) = (own().min().unwrap_or(0), own().max().unwrap_or(0));
        let least = positive * lowest + negative * highest;
        let most = positive * highest + negative * lowest;
        let passes = |runs: &Runs, limit: i64| runs.last().is_some_and(|&(_, last)| last > limit);
        if passes(&terms.birth, most + empty + slack) || passes(&terms.survival, most + empty) {
            return Err(format!("a cell has at most {} live neighbours", most + empty).into());
        }

        let clipped = |(first, last): (i64, i64)| (first.max(least), last.min(most));
        let seen = |runs: &Runs, is_inverted: bool| {
            let moved = |&(first, last): &(i64, i64)| match is_inverted {
                false => (first - empty, last - empty),
                true => (full - last, full - first),
            };
            merged(runs.iter().map(moved).map(clipped).collect())
        };
        let not = |runs: Runs| {
            let firsts = [least].into_iter().chain(runs.iter().map(|run| run.1 + 1));
            merged(
                firsts
                    .zip(runs.iter().map(|run| run.0 - 1).chain([most]))
                    .collect(),
            )
        };
        let (birth, survival) = (&terms.birth, &terms.survival);
        let turns = match (holds(birth, empty), holds(survival, full)) {
            (false, _) => vec![[seen(birth, false), seen(survival, false)]],
            _ if terms.highest > 1 => return Err("a rule with B0 can have only two states".into()),
            (true, true) => vec![[seen(survival, true), seen(birth, true)].map(not)],
            (true, false) => vec![
                [seen(birth, false), seen(survival, false)].map(not),
                [seen(survival, true), seen(birth, true)],
            ],
        };
        let conditions = |[birth, survival]: [Runs; 2]| Conditions { birth, survival };
        Ok(Self {
            turns: turns.into_iter().map(conditions).collect(),
            totals: (least, most),
            terms,
            spelled,
        })
    }

    pub(in crate::rule) fn spelled(&self) -> &str {
        &self.spelled
    }

    pub(crate) fn highest(&self) -> u8 {
        self.terms.highest
    }

    pub(crate) fn reach(&self) -> i32 {
        self.terms.shape.reach()
    }

    pub(crate) fn is_strobing(&self) -> bool {
        self.turns.len() == 2
    }

    pub(crate) fn is_triangular(&self) -> bool {
        self.terms.shape.is_triangular
    }

    /// Whether this cell has its neighbourhood upside down.
    pub(crate) fn is_flipped(&self, cell: Cell, grid: Topology) -> bool {
        let half = |side: Option<u64>| (side.unwrap_or(0) / 2) as i64;
        self.is_triangular()
            && (cell.x ^ cell.y ^ half(grid.width()) ^ half(grid.height())) & 1 == 1
    }

    /// The weight of the cell this far right and down from one that is not flipped.
    pub(crate) fn weight(&self, x: i32, y: i32) -> i32 {
        self.terms.shape.weight(x, y)
    }

    pub(crate) fn value(&self, state: u8) -> i32 {
        let state = if self.is_strobing() {
            state.min(1)
        } else {
            state
        };
        let values = &self.terms.values;
        values
            .get(usize::from(state))
            .map_or(0, |value| value - values[0])
    }

    /// The least and the greatest total.
    pub(crate) fn totals(&self) -> (i64, i64) {
        self.totals
    }

    pub(crate) fn conditions(&self, is_odd: bool) -> &Conditions {
        &self.turns[usize::from(is_odd && self.is_strobing())]
    }

    /// The next state of a cell with this total, in an odd or an even generation.
    pub(crate) fn next(&self, state: u8, total: i64, is_odd: bool) -> u8 {
        let Conditions { birth, survival } = self.conditions(is_odd);
        let lives = holds(if state == 0 { birth } else { survival }, total);
        match self.is_strobing() {
            true => u8::from(lives) << u8::from(!is_odd),
            false => aged(state, lives, self.highest()),
        }
    }

    /// The grid that a suffix stands for. As in Golly, no side is shorter than twice the range.
    pub(in crate::rule) fn fitted(&self, grid: Topology) -> Topology {
        let least = 2 * self.terms.shape.range as u64;
        let [width, height] =
            [grid.width(), grid.height()].map(|side| side.map_or(0, |side| side.max(least)));
        let fitted = grid
            .edges()
            .and_then(|edges| Topology::bounded(width, height, edges).ok());
        fitted.unwrap_or(grid)
    }
}
