//! `identify`

use serde::Serialize;

use super::census::{NameKeys, are_all_named};
use super::libraries::Libraries;
use crate::Pattern;
use crate::analysis::names::{Name, Names, Tag};
use crate::analysis::{
    Analyser, AnalysisError, Emitter, Gain, Identity, Kind, Statistics, Stream, Velocity,
};

/// What a pattern is.
pub struct Verdict {
    pub identity: Identity,
    /// Only for what repeats.
    pub statistics: Option<Statistics>,
    tag: Tag,
}

impl Verdict {
    pub fn of(pattern: &Pattern, analyser: &Analyser) -> Result<Self, AnalysisError> {
        Ok(Self::with_figures(
            analyser.identify(pattern)?,
            pattern,
            analyser,
        ))
    }

    fn with_figures(identity: Identity, pattern: &Pattern, analyser: &Analyser) -> Self {
        let statistics = match &identity {
            Identity::Periodic(species)
                if species.kind() == Kind::StillLife && species.apgcode().is_some() =>
            {
                Some(Statistics::of_still_life(pattern.cells()))
            }
            // The verdict is worth having even if there is no memory for the figures.
            Identity::Periodic(species) => analyser
                .statistics(pattern, species.velocity())
                .ok()
                .flatten(),
            _ => None,
        };
        Self {
            tag: Tag::of_pattern(pattern, &identity),
            identity,
            statistics,
        }
    }

    pub fn name(&self, names: &Names) -> Option<Name> {
        names.of(self.tag)
    }

    /// Whether it has a name, and so has all that it leaves or puts out.
    pub fn is_fully_named(&self, names: &Names) -> bool {
        let has_named_parts = match &self.identity {
            Identity::Transient(transient) => are_all_named(transient.census(), names),
            other => (other.emitters().iter())
                .flat_map(|emitter| emitter.streams().iter().chain(emitter.debris()))
                .all(|stream| names.of(&stream.species()).is_some()),
        };
        has_named_parts && self.name(names).is_some()
    }

    pub fn report(&self, names: &Names) -> Report {
        Report {
            name: self.name(names).into(),
            statistics: self.statistics.as_ref().map(Figures::of),
            ..Report::of(&self.identity, names)
        }
    }
}

/// The report, if the pattern is small, soon repeats, and needs no library to be read. That takes microseconds.
pub fn report_at_once(
    pattern: &Pattern,
    analyser: &Analyser,
    libraries: &Libraries,
) -> Option<Report> {
    let identity = analyser.identify_at_once(pattern).ok()??;
    let verdict = Verdict::with_figures(identity, pattern, analyser);
    Some(verdict.report(&libraries.names_at_hand(|names| verdict.is_fully_named(names))?))
}

#[derive(Default, Serialize)]
pub struct Report {
    kind: String,
    period: Option<u64>,
    dx: Option<i64>,
    dy: Option<i64>,
    apgcode: Option<String>,
    #[serde(flatten)]
    name: NameKeys,
    growth: Option<Growth>,
    emits: Option<Vec<Emission>>,
    lifespan: Option<u64>,
    statistics: Option<Figures>,
    trend: Option<String>,
    /// Only for several guns, puffers and rakes.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    parts: Vec<Report>,
}

/// A whole number is written as one.
#[derive(Serialize)]
#[serde(untagged)]
enum Growth {
    Whole(u128),
    Mean(f64),
}

impl From<Gain> for Growth {
    fn from(gain: Gain) -> Self {
        match gain.fraction() {
            (cells, 1) => Self::Whole(cells),
            _ => Self::Mean(gain.mean()),
        }
    }
}

#[derive(Serialize)]
struct Figures {
    min_population: u128,
    max_population: u128,
    heat: f64,
    #[serde(rename = "mod")]
    modulus: u64,
    rotor: Option<u128>,
    stator: Option<u128>,
    volatility: Option<f64>,
    strict_volatility: Option<f64>,
}

impl Figures {
    fn of(statistics: &Statistics) -> Self {
        Self {
            min_population: statistics.min_population(),
            max_population: statistics.max_population(),
            heat: statistics.heat(),
            modulus: statistics.modulus(),
            rotor: statistics.rotor(),
            stator: statistics.stator(),
            volatility: statistics.volatility(),
            strict_volatility: statistics.strict_volatility(),
        }
    }
}

#[derive(Serialize)]
struct Emission {
    #[serde(flatten)]
    name: NameKeys,
    apgcode: Option<String>,
    dx: i64,
    dy: i64,
    count: u64,
}

impl Report {
    fn of(identity: &Identity, names: &Names) -> Self {
        let velocity = identity.velocity();
        let mut report = Self {
            kind: identity.kind().to_string(),
            period: velocity.map(Velocity::period),
            dx: velocity.map(Velocity::dx),
            dy: velocity.map(Velocity::dy),
            ..Self::default()
        };
        match identity {
            Identity::Periodic(species) => report.apgcode = species.apgcode().map(String::from),
            Identity::Emitter(emitter) => {
                report.growth = Some(emitter.gain().into());
            }
            Identity::Emitters(emitters) => {
                let part = |emitter: &Emitter| Self {
                    name: names.of(emitter).into(),
                    ..Self::of(&Identity::Emitter(emitter.clone()), names)
                };
                report.period = Some(emitters.period());
                report.growth = Some(emitters.gain().into());
                report.parts = emitters.all().iter().map(part).collect();
            }
            Identity::Transient(transient) => {
                report.lifespan = Some(transient.lifespan());
                report.period = transient.cycle();
            }
            Identity::Unknown(attempt) => report.trend = attempt.trend.map(|it| it.to_string()),
        }
        let mut emissions = Vec::new();
        for emitter in identity.emitters() {
            let periods = report
                .period
                .map_or(1, |all| all / emitter.velocity().period());
            emissions.extend((emitter.streams().iter()).map(|it| Emission::of(it, periods, names)));
        }
        report.emits = (!emissions.is_empty()).then_some(emissions);
        report
    }
}

impl Emission {
    /// What a stream gains in so many periods of its mechanism.
    fn of(stream: &Stream, periods: u64, names: &Names) -> Self {
        let species = stream.species();
        Self {
            name: names.of(&species).into(),
            apgcode: species.apgcode().map(String::from),
            dx: species.velocity().dx(),
            dy: species.velocity().dy(),
            count: stream.count().saturating_mul(periods),
        }
    }
}
