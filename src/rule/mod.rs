//! Rules: what becomes of a cell, given the 3×3 block around it.

use std::fmt;
use std::str::FromStr;

/// The bit of a neighbourhood that holds the cell itself.
pub(crate) const CENTRE: u16 = 16;

/// A two-state rule on the 3×3 neighbourhood in which empty space stays empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rule {
    /// One bit per neighbourhood: the 3×3 block in reading order, from NW = 256 to SE = 1.
    table: [u64; 8],
}

/// A rule that cannot be read or is not supported.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("bad rule {0:?}")]
pub struct RuleError(String);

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
        Self { table }
    }

    /// The rule that `alive` describes, except that an empty neighbourhood stays empty.
    pub(crate) fn from_fn(mut alive: impl FnMut(u16) -> bool) -> Self {
        let mut table = [0; 8];
        for block in (1..512).filter(|&block| alive(block)) {
            table[usize::from(block / 64)] |= 1 << (block % 64);
        }
        Self { table }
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
        (Self::from_counts(birth, survival) == *self).then_some((birth, survival))
    }
}

impl Default for Rule {
    fn default() -> Self {
        Self::LIFE
    }
}

impl FromStr for Rule {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        let counts = |digits: &str| {
            digits
                .chars()
                .try_fold(0, |set, digit| Some(set | 1 << digit.to_digit(9)?))
        };
        let parts = text
            .strip_prefix('B')
            .and_then(|rest| rest.split_once("/S"));
        parts
            .and_then(|(birth, survival)| Some((counts(birth)?, counts(survival)?)))
            .filter(|(birth, _)| birth & 1 == 0)
            .map(|(birth, survival)| Self::from_counts(birth, survival))
            .ok_or_else(|| RuleError(text.into()))
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits = |set: u16| {
            (0..9)
                .filter(|n| set >> n & 1 == 1)
                .map(|n| n.to_string())
                .collect::<String>()
        };
        let (birth, survival) = self.counts().unwrap_or_default();
        write!(out, "B{}/S{}", digits(birth), digits(survival))
    }
}
