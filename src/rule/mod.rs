//! Rules: what becomes of a cell, given the 3×3 block around it.

mod error;
mod hensel;
mod map;
mod names;
mod neighbours;
mod notation;
mod spelling;
mod states;
mod wolfram;

use neighbours::Neighbours;

pub use error::{RuleError, RuleFamily};
pub(crate) use neighbours::CENTRE;
pub(crate) use spelling::Spelling;
pub(crate) use states::StateSet;
pub use states::{State, States};

/// A two-state rule on the 3×3 neighbourhood in which empty space stays empty.
///
/// It is read from any of the usual notations and written in the simplest one that holds it.
/// Two spellings of one rule are equal.
///
/// ```
/// use sparselife::Rule;
///
/// let rule: Rule = "23/36".parse()?;
/// assert_eq!(rule, "HighLife".parse()?);
/// assert_eq!(rule.to_string(), "B36/S23");
/// assert_eq!("b2ceikn/s21".parse::<Rule>()?.to_string(), "B2-a/S12");
/// # Ok::<(), sparselife::RuleError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Rule {
    /// One bit per neighbourhood: the 3×3 block in reading order, from NW = 256 to SE = 1.
    table: [u64; 8],
    /// The neighbourhood of a rule that looks at no neighbour, such as `B/SH`, which its table
    /// cannot show. It is Moore's for every other rule.
    unused_neighbours: Neighbours,
}

impl Rule {
    /// Conway's Life, B3/S23.
    pub const LIFE: Self = Self::from_counts(1 << 3, 1 << 2 | 1 << 3);

    /// Bit n of `birth` or `survival` stands for n live neighbours.
    pub(crate) const fn from_counts(birth: u16, survival: u16) -> Self {
        let mut table = [0; 8];
        let mut block: u16 = 1;
        while block < 512 {
            let counts = if block & CENTRE == 0 { birth } else { survival };
            let alive = counts >> (block & !CENTRE).count_ones() & 1;
            table[block as usize / 64] |= (alive as u64) << (block % 64);
            block += 1;
        }
        Self::from_table(table)
    }

    const fn from_table(table: [u64; 8]) -> Self {
        Self {
            table,
            unused_neighbours: Neighbours::Moore,
        }
    }

    /// The rule as it was written for this neighbourhood.
    fn written_for(mut self, neighbours: Neighbours) -> Self {
        if (0..512).all(|block| self.next(block) == self.next(block & CENTRE)) {
            self.unused_neighbours = neighbours;
        }
        self
    }

    /// The rule that `alive` describes, except that an empty neighbourhood stays empty.
    pub(crate) fn from_fn(mut alive: impl FnMut(u16) -> bool) -> Self {
        let mut table = [0; 8];
        for block in (1..512).filter(|&block| alive(block)) {
            table[usize::from(block / 64)] |= 1 << (block % 64);
        }
        Self::from_table(table)
    }

    /// Whether the centre of this neighbourhood is alive in the next generation.
    pub(crate) fn next(&self, block: u16) -> bool {
        self.table[usize::from(block / 64)] >> (block % 64) & 1 == 1
    }

    /// The birth and survival counts, if only the number of live neighbours matters.
    pub(crate) fn counts(&self) -> Option<(u16, u16)> {
        let (mut birth, mut survival) = (0, 0);
        for block in (0..512).filter(|&block| self.next(block)) {
            let counts = if block & CENTRE == 0 {
                &mut birth
            } else {
                &mut survival
            };
            *counts |= 1 << (block & !CENTRE).count_ones();
        }
        (Self::from_counts(birth, survival).table == self.table).then_some((birth, survival))
    }
}

impl Default for Rule {
    fn default() -> Self {
        Self::LIFE
    }
}

impl std::fmt::Debug for Rule {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "Rule({self})")
    }
}
