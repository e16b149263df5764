//! Catagolue's codes for what grows for ever. They come from populations, and are no proofs.

use md5::{Digest, Md5};

/// The code for whatever is not understood.
pub(crate) const PATHOLOGICAL: &str = "PATHOLOGICAL";

/// The code for chaos that spreads.
pub(crate) const EXPLOSIVE: &str = "zz_EXPLOSIVE";

/// The code for what makes copies of itself.
pub(crate) const REPLICATOR: &str = "zz_REPLICATOR";

/// The `yl` code of a pattern that had these populations, one for each generation, if over the last
/// three quarters of them it gained the same in every period.
pub(crate) fn linear(populations: &[i64]) -> Option<String> {
    let steady = &populations[populations.len() / 4..];
    let gain = |time: usize, lag: usize| steady[time + lag] - steady[time];
    let repeats = |lag: usize, period: usize| {
        (0..steady.len() - lag - period).all(|time| gain(time, lag) == gain(time + period, lag))
    };
    let period = (1..steady.len() / 3).find(|&period| repeats(period, period))?;
    let lag = (1..=period).find(|&lag| repeats(period, lag))?;
    let sum_of = |power| (0..period).map(move |time| i128::from(gain(time, lag)).pow(power));
    let [sum, squares, cubes] = [1, 2, 3].map(|power| sum_of(power).sum::<i128>());
    let hash = Md5::digest(format!("{squares}#{cubes}"));
    (sum > 0).then(|| format!("yl{period}_{lag}_{sum}_{hash:x}"))
}

/// The code for other growth, from the power of time by which the running total of the population
/// rose. Each sample is a generation and its population.
pub(crate) fn irregular(samples: &[(u64, u128)]) -> &'static str {
    let total_until = |end: u64| {
        let stretches = samples
            .array_windows()
            .take_while(|[_, (to, _)]| *to <= end);
        stretches.fold((0.0, 0.0), |(_, total), &[(from, _), (to, population)]| {
            (to as f64, total + (to - from) as f64 * population as f64)
        })
    };
    let end = samples.last().map_or(0, |&(time, _)| time);
    let ((early, first), (late, last)) = (total_until(end / 4), total_until(end));
    match (last / first).log(late / early) {
        ..1.15 => PATHOLOGICAL,
        ..1.65 => REPLICATOR,
        ..2.1 => "zz_LINEAR",
        2.9.. => "zz_QUADRATIC",
        // So is what grew too large before it could be measured.
        _ => EXPLOSIVE,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::library::Library;
    use crate::universe::Universe;

    fn populations(preset: &str) -> Vec<i64> {
        let mut universe = Universe::new(Library::presets().require(preset).unwrap().pattern());
        let next = |_| {
            universe
                .step(1)
                .map(|()| universe.population() as i64)
                .unwrap()
        };
        (0..400).map(next).collect()
    }

    #[test]
    fn the_gosper_gun_has_its_published_code_and_an_oscillator_has_none() {
        let code = linear(&populations("Gosper glider gun"));
        assert_eq!(code.unwrap(), "yl30_1_5_74055a5f5e513fd2e62fb8d6117d3f03");
        assert_eq!(linear(&populations("Pulsar")), None);
        assert_eq!(linear(&populations("Acorn")), None);
    }

    #[test]
    fn the_power_of_time_names_other_growth() {
        let code = |power: f64| {
            let sample = |n: u64| (n * 128, (100.0 * (n as f64).powf(power)) as u128);
            irregular(&(0..500).map(sample).collect::<Vec<_>>())
        };
        assert_eq!(
            [0.0, 0.585, 1.0, 1.585, 2.0].map(code),
            [
                PATHOLOGICAL,
                "zz_REPLICATOR",
                "zz_LINEAR",
                EXPLOSIVE,
                "zz_QUADRATIC"
            ]
        );
        assert_eq!(irregular(&[(0, 100)]), EXPLOSIVE);
    }
}
