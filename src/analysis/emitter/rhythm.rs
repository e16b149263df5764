//! The rhythm of a population, which suggests what to test a pattern for.

use crate::analysis::object::common_period;

/// A mechanism may repeat this many times more slowly than its population.
const LARGEST_MULTIPLE: u64 = 12;

/// The most generations that a rough rhythm is compared over.
const PROBE: usize = 96;

/// A population that gains the same in each period, though the gain may depend on the phase.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Rhythm {
    pub(crate) period: u64,
    pub(crate) gain: i128,
    /// If not, only the ups and downs are much alike from one period to the next.
    pub(crate) is_exact: bool,
}

impl Rhythm {
    /// The shortest rhythm that the populations keep for two and a half periods or more, right
    /// from soon after they begin.
    pub(crate) fn of(populations: &[i128]) -> Option<Self> {
        let recent = &populations[populations.len() / 16..];
        let mut last_break: usize = 0;
        for period in 1..=recent.len() * 2 / 5 {
            let gain = |time: usize| recent[time + period] - recent[time];
            // One event breaks every period, at nearly the same time. Looking there first spares
            // a scan of the quiet stretch before it for each period.
            let end = recent.len() - 2 * period;
            let likely = last_break.saturating_sub(2).min(end);
            let mut times = (likely..end).chain(0..likely);
            match times.find(|&time| gain(time) != gain(time + period)) {
                Some(time) => last_break = time,
                None => {
                    return Some(Self {
                        period: period as u64,
                        gain: gain(0),
                        is_exact: true,
                    });
                }
            }
        }
        None
    }

    /// The one period, if there is one, after which the last ups and downs of a population
    /// match far better than after any other. Ships whose own population varies, such as
    /// Corderships, make the exact rhythm many times as long as that of their gun.
    pub(crate) fn roughly_of(populations: &[i128]) -> Option<Self> {
        let step = |[before, after]: &[i128; 2]| (after - before).clamp(-1 << 20, 1 << 20) as i32;
        let steps: Vec<i32> = populations.array_windows().map(step).collect();
        let longest = steps.len().checked_sub(PROBE)?;
        let mismatch = |period: usize| -> u32 {
            let pairs = steps[longest..].iter().zip(&steps[longest - period..]);
            pairs.map(|(now, then)| now.abs_diff(*then)).sum()
        };
        let mismatches: Vec<(usize, u32)> = (1..=longest)
            .map(|period| (period, mismatch(period)))
            .collect();
        let least = mismatches.iter().map(|&(_, mismatch)| mismatch).min()?;
        let &(period, best) = mismatches
            .iter()
            .find(|(_, mismatch)| *mismatch <= least / 2 * 3 + 1)?;
        let others = mismatches.iter().filter(|(other, _)| other % period != 0);
        let rival = others.map(|&(_, mismatch)| mismatch).min()?;
        let gains =
            (longest..steps.len()).map(|time| populations[time] - populations[time - period]);
        let gain = gains.sum::<i128>() / PROBE as i128;
        (best < rival / 3 * 2).then_some(Self {
            period: period as u64,
            gain,
            is_exact: false,
        })
    }

    /// The periods of a mechanism, shortest first, that could give a population this rhythm and
    /// that are worth a try after so many generations.
    pub(crate) fn likely_periods(self, elapsed: u64) -> Vec<u64> {
        let multiple = if self.is_exact { LARGEST_MULTIPLE } else { 3 };
        let fits = |&period: &u64| {
            common_period([period, self.period]).is_some_and(|both| both / self.period <= multiple)
        };
        (1..=(self.period * multiple).min(elapsed * 2))
            .filter(fits)
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_event_anywhere_breaks_the_rhythm() {
        let steady: Vec<i128> = (0..160).map(|time| time / 6 * 5 + time % 2).collect();
        assert_eq!(
            Rhythm::of(&steady),
            Some(Rhythm {
                period: 6,
                gain: 5,
                is_exact: true
            })
        );
        for time in 10..160 {
            let mut broken = steady.clone();
            broken[time] += 1000;
            assert!(Rhythm::of(&broken).is_none_or(|rhythm| rhythm.period > 50));
        }
    }
}
