//! How far something moves in a period, and the words for it.

use std::cmp::Ordering::{Equal, Greater, Less};
use std::fmt;

/// A period, and the displacement in that period.
///
/// It is displayed as a speed in the usual notation: `c/4 diagonal`, `2c/5 orthogonal`,
/// `(2,1)c/6`, or `stationary`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Velocity {
    pub(crate) dx: i64,
    pub(crate) dy: i64,
    pub(crate) period: u64,
}

impl Velocity {
    /// That of a still life.
    pub(crate) const STILL: Self = Self {
        dx: 0,
        dy: 0,
        period: 1,
    };

    pub(crate) fn new((dx, dy): (i64, i64), period: u64) -> Self {
        Self { dx, dy, period }
    }

    /// The columns moved to the right in a period.
    pub fn dx(self) -> i64 {
        self.dx
    }

    /// The rows moved down in a period.
    pub fn dy(self) -> i64 {
        self.dy
    }

    /// The period in generations; at least 1.
    pub fn period(self) -> u64 {
        self.period
    }

    /// Whether there is any displacement.
    pub fn is_moving(self) -> bool {
        (self.dx, self.dy) != (0, 0)
    }

    /// The point of the compass, such as `south-east`, with north at the top. An oblique course
    /// is one such as `south-south-east`. `None` for what stays put.
    pub fn heading(self) -> Option<String> {
        let side = |along: i64, back, forth| match along.cmp(&0) {
            Less => Some(back),
            Equal => None,
            Greater => Some(forth),
        };
        match (
            side(self.dy, "north", "south"),
            side(self.dx, "west", "east"),
        ) {
            (Some(vertical), Some(horizontal)) => {
                let between = format!("{vertical}-{horizontal}");
                Some(match self.dx.abs().cmp(&self.dy.abs()) {
                    Less => format!("{vertical}-{between}"),
                    Equal => between,
                    Greater => format!("{horizontal}-{between}"),
                })
            }
            (vertical, horizontal) => vertical.or(horizontal).map(String::from),
        }
    }

    /// The cells moved right and down in a generation, on average.
    pub(crate) fn drift(self) -> (f64, f64) {
        let period = self.period as f64;
        (self.dx as f64 / period, self.dy as f64 / period)
    }

    /// In lowest terms, so that things that keep pace with each other are equal.
    pub(crate) fn reduced(self) -> Self {
        let common = gcd(
            gcd(self.dx.unsigned_abs(), self.dy.unsigned_abs()),
            self.period,
        );
        let part = |along: i64| (i128::from(along) / i128::from(common)) as i64;
        Self::new((part(self.dx), part(self.dy)), self.period / common)
    }

    /// The way that this moves as seen from something of another velocity, in lowest terms. The
    /// periods of objects are too short for the products to overflow.
    pub(crate) fn direction_past(self, other: Self) -> (i64, i64) {
        let gain =
            |ours: i64, theirs: i64| ours * other.period as i64 - theirs * self.period as i64;
        let (dx, dy) = (gain(self.dx, other.dx), gain(self.dy, other.dy));
        let common = gcd(dx.unsigned_abs(), dy.unsigned_abs()).max(1) as i64;
        (dx / common, dy / common)
    }

    /// The displacement in this many generations, rounded down; `None` if it overflows.
    pub(crate) fn travel(self, generations: i128) -> Option<(i64, i64)> {
        let along = |step: i64| {
            let scaled = generations.checked_mul(step.into())?;
            match (i64::try_from(scaled), i64::try_from(self.period)) {
                // The wide division is many times slower.
                (Ok(scaled), Ok(period)) => Some(scaled.div_euclid(period)),
                _ => i64::try_from(scaled.div_euclid(self.period.into())).ok(),
            }
        };
        Some((along(self.dx)?, along(self.dy)?))
    }
}

impl fmt::Display for Velocity {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { dx, dy, period } = self.reduced();
        let (long, short) = (dx.abs().max(dy.abs()), dx.abs().min(dy.abs()));
        let (cells, course) = match (long, short) {
            (0, _) => return out.pad("stationary"),
            (1, 0) => (String::new(), " orthogonal"),
            (1, 1) => (String::new(), " diagonal"),
            (_, 0) => (long.to_string(), " orthogonal"),
            _ if long == short => (long.to_string(), " diagonal"),
            _ => (format!("({long},{short})"), ""),
        };
        match period {
            1 => out.pad(&format!("{cells}c{course}")),
            _ => out.pad(&format!("{cells}c/{period}{course}")),
        }
    }
}

pub(crate) fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

/// The period that several periods share; `None` if it overflows.
pub(crate) fn common_period(periods: impl IntoIterator<Item = u64>) -> Option<u64> {
    (periods.into_iter()).try_fold(1, |all: u64, period| {
        all.checked_mul(period / gcd(all, period))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn speeds_and_headings_read_as_usual() {
        for (displacement, period, speed, heading) in [
            ((1, 1), 4, "c/4 diagonal", Some("south-east")),
            ((-2, 0), 4, "c/2 orthogonal", Some("west")),
            ((0, -2), 5, "2c/5 orthogonal", Some("north")),
            ((-8, 8), 96, "c/12 diagonal", Some("south-west")),
            ((-1, -2), 6, "(2,1)c/6", Some("north-north-west")),
            ((4, -2), 12, "(2,1)c/6", Some("east-north-east")),
            ((0, 1), 1, "c orthogonal", Some("south")),
            ((0, 0), 3, "stationary", None),
        ] {
            let velocity = Velocity::new(displacement, period);
            assert_eq!(velocity.to_string(), speed);
            assert_eq!(velocity.heading().as_deref(), heading);
        }
    }
}
