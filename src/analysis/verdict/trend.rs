//! How a population grows in the long run, as far as a few measurements tell.

use std::fmt;

/// The growth of a pattern that has no verdict. It is measured, not proved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Trend {
    /// It gains cells at a steady rate.
    Linear,
    /// The rate itself rises steadily, as a breeder's does.
    Quadratic,
}

impl fmt::Display for Trend {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(match self {
            Self::Linear => "linear",
            Self::Quadratic => "quadratic",
        })
    }
}

/// A value at a time.
type Sample = (f64, f64);

/// Populations at times that about double.
#[derive(Default)]
pub(crate) struct Growth(Vec<Sample>);

impl Growth {
    /// A time too soon after the last is passed over, since noise would swamp the difference.
    pub(crate) fn record(&mut self, time: u64, population: u128) {
        if self.0.last().is_none_or(|last| time as f64 > 1.4 * last.0) {
            self.0.push((time as f64, population as f64));
        }
    }

    pub(crate) fn trend(&self) -> Option<Trend> {
        let rates = slopes(&self.0);
        if ends_steady(&slopes(&rates), 2, 1.5)
            && last_rise(&rates) > 1.2
            && ends_steady(&rates, 4, f64::MAX)
        {
            return Some(Trend::Quadratic);
        }
        (ends_steady(&rates, 3, 1.18) && last_rise(&self.0) > 1.1).then_some(Trend::Linear)
    }

    /// Whether it gained cells at the last two measurements, and far faster at the second.
    pub(crate) fn is_gathering_pace(&self) -> bool {
        let rates = slopes(&self.0);
        ends_steady(&rates, 2, f64::MAX) && last_rise(&rates) > 1.7
    }

    /// Whether it has been quadratic for so long that running on is a waste.
    pub(crate) fn is_surely_quadratic(&self) -> bool {
        let rates = slopes(&self.0);
        ends_steady(&slopes(&rates), 3, 1.3) && last_rise(&rates) > 1.6
    }
}

fn slopes(samples: &[Sample]) -> Vec<Sample> {
    let slope =
        |&[(from, low), (to, high)]: &[Sample; 2]| ((from + to) / 2.0, (high - low) / (to - from));
    samples.array_windows().map(slope).collect()
}

/// Whether the last so many values are positive, and within this factor of each other.
fn ends_steady(samples: &[Sample], count: usize, factor: f64) -> bool {
    let values = || samples.iter().rev().take(count).map(|sample| sample.1);
    let (least, most) = (
        values().fold(f64::MAX, f64::min),
        values().fold(0.0, f64::max),
    );
    samples.len() >= count && least > 0.0 && most <= least * factor
}

/// The last value over the one before.
fn last_rise(samples: &[Sample]) -> f64 {
    samples
        .last_chunk()
        .map_or(0.0, |[before, last]| last.1 / before.1)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn trend(population: fn(f64) -> f64) -> Option<Trend> {
        let mut growth = Growth::default();
        for time in (7..16).map(|doublings| 1 << doublings) {
            growth.record(time, population(time as f64) as u128);
        }
        growth.trend()
    }

    #[test]
    fn only_lines_and_parabolas_have_a_trend() {
        assert_eq!(trend(|t| 4000.0 + t / 6.0), Some(Trend::Linear));
        assert_eq!(
            trend(|t| 4000.0 + 5.0 * t + t * t / 800.0),
            Some(Trend::Quadratic)
        );
        assert_eq!(trend(|_| 4000.0), None);
        assert_eq!(trend(|t| 100.0 * t.sqrt()), None);
        assert_eq!(trend(|t| 100.0 * t.ln()), None);
        assert_eq!(trend(|t| t * (t.ln() - 4.0)), None);
    }
}
