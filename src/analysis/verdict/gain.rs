//! How many cells something gains in a period.

use crate::analysis::object::{common_period, gcd};

/// The cells gained in a period, which is a mean if they differ from period to period.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Gain {
    cells: u128,
    periods: u64,
    is_even: bool,
}

impl Gain {
    pub(crate) const fn even(cells: u128) -> Self {
        Self {
            cells,
            periods: 1,
            is_even: true,
        }
    }

    /// So many cells in so many periods, which do not all gain the same.
    pub(crate) fn uneven(cells: u128, periods: u64) -> Self {
        let common = gcd(periods, (cells % u128::from(periods)) as u64);
        Self {
            cells: cells / u128::from(common),
            periods: periods / common,
            is_even: false,
        }
    }

    /// The mean as a fraction in lowest terms: so many cells in so many periods.
    pub fn fraction(self) -> (u128, u64) {
        (self.cells, self.periods)
    }

    /// The mean.
    pub fn mean(self) -> f64 {
        self.cells as f64 / self.periods as f64
    }

    /// Whether every period gains the same.
    pub fn is_even(self) -> bool {
        self.is_even
    }

    pub(crate) fn rounded(self) -> u128 {
        (self.cells + u128::from(self.periods / 2)) / u128::from(self.periods)
    }

    /// This and so many periods of another; `None` if that overflows.
    pub(crate) fn plus(self, other: Self, times: u64) -> Option<Self> {
        let periods = common_period([self.periods, other.periods])?;
        let cells = |gain: Self| gain.cells.checked_mul((periods / gain.periods).into());
        let cells = cells(self)?.checked_add(cells(other)?.checked_mul(times.into())?)?;
        Some(Self {
            is_even: self.is_even && other.is_even,
            ..Self::uneven(cells, periods)
        })
    }
}
