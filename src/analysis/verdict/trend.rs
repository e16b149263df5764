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

/// A sample is kept only if its time is this many times the last one's. Noise would swamp less.
const LEAST_SPACING: f64 = 1.4;

/// Growth is linear if its last three rates are within this factor, and the population still rises.
const LINEAR_TOLERANCE: f64 = 1.18;
const RISE_OF_LINEAR_POPULATION: f64 = 1.1;

/// It is quadratic if its last two accelerations are within this factor, and the rate still rises.
const QUADRATIC_TOLERANCE: f64 = 1.5;
const RISE_OF_QUADRATIC_RATE: f64 = 1.2;

/// The same two figures for ending a run early. A true parabola doubles its rate with each sample.
const SURE_TOLERANCE: f64 = 1.3;
const SURE_RISE: f64 = 1.6;

/// A rate that rises by this factor from one sample to the next is gathering pace.
const STEEP_RISE: f64 = 1.7;

/// Times that about double, each with a value.
#[derive(Default)]
struct Series(Vec<(f64, f64)>);

/// How a population has grown.
#[derive(Default)]
pub(crate) struct Growth(Series);

impl Growth {
    pub(crate) fn record(&mut self, time: u64, population: u128) {
        let (Series(samples), time) = (&mut self.0, time as f64);
        if (samples.last()).is_none_or(|last| time > LEAST_SPACING * last.0) {
            samples.push((time, population as f64));
        }
    }

    pub(crate) fn trend(&self) -> Option<Trend> {
        let (population, rate) = (&self.0, self.0.slopes());
        let is_quadratic = rate.slopes().is_steady(2, QUADRATIC_TOLERANCE)
            && rate.rises_by(RISE_OF_QUADRATIC_RATE)
            && rate.is_positive(4);
        if is_quadratic {
            return Some(Trend::Quadratic);
        }
        (rate.is_steady(3, LINEAR_TOLERANCE) && population.rises_by(RISE_OF_LINEAR_POPULATION))
            .then_some(Trend::Linear)
    }

    /// Whether it gained cells at the last two measurements, and far faster at the second.
    pub(crate) fn is_gathering_pace(&self) -> bool {
        let rate = self.0.slopes();
        rate.is_positive(2) && rate.rises_by(STEEP_RISE)
    }

    /// Whether it has been quadratic for so long that running on is a waste.
    pub(crate) fn is_surely_quadratic(&self) -> bool {
        let rate = self.0.slopes();
        rate.slopes().is_steady(3, SURE_TOLERANCE) && rate.rises_by(SURE_RISE)
    }
}

impl Series {
    fn slopes(&self) -> Self {
        let slope = |&[(from, low), (to, high)]: &[(f64, f64); 2]| {
            ((from + to) / 2.0, (high - low) / (to - from))
        };
        Self(self.0.array_windows().map(slope).collect())
    }

    fn last_values(&self, count: usize) -> impl Iterator<Item = f64> {
        self.0.iter().rev().take(count).map(|sample| sample.1)
    }

    /// Whether the last so many values are all positive.
    fn is_positive(&self, count: usize) -> bool {
        self.0.len() >= count && self.last_values(count).all(|value| value > 0.0)
    }

    /// Whether they are also within this factor of each other.
    fn is_steady(&self, count: usize, tolerance: f64) -> bool {
        let most = self.last_values(count).fold(0.0, f64::max);
        self.is_positive(count) && (self.last_values(count)).all(|value| most <= value * tolerance)
    }

    /// Whether the last value is more than this many times the one before.
    fn rises_by(&self, factor: f64) -> bool {
        (self.0.last_chunk()).is_some_and(|[before, last]| last.1 / before.1 > factor)
    }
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
