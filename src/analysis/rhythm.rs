//! The rhythm of a population, which suggests what to test a pattern for.

/// A population that gains the same in each period, though the gain may depend on the phase.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Rhythm {
    pub(super) period: u64,
    pub(super) gain: i128,
}

impl Rhythm {
    /// The shortest rhythm that the populations keep for two and a half periods or more, right
    /// from soon after they begin.
    pub(super) fn of(populations: &[i128]) -> Option<Self> {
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
                    });
                }
            }
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_event_anywhere_breaks_the_rhythm() {
        let steady: Vec<i128> = (0..160).map(|time| time / 6 * 5 + time % 2).collect();
        assert_eq!(Rhythm::of(&steady), Some(Rhythm { period: 6, gain: 5 }));
        for time in 10..160 {
            let mut broken = steady.clone();
            broken[time] += 1000;
            assert!(Rhythm::of(&broken).is_none_or(|rhythm| rhythm.period > 50));
        }
    }
}
