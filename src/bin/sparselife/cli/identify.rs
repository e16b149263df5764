//! `sparselife identify`

use anyhow::Result;
use serde::Serialize;
use sparselife::Pattern;
use sparselife::analysis::names::{Name, Names, Tag};
use sparselife::analysis::{
    Emitter, Emitters, Gain, Identity, Kind, Species, Statistics, Stream, Transient, Velocity,
};

use sparselife::words::{title, with_source};

use super::analysis::{Budget, NameKeys, are_all_named, describe_attempt, print_census};
use super::names::Libraries;
use super::setup::Setup;
use super::terminal::{self, print_line};
use sparselife::number::{counted, counted_in_parts, decimal, grouped, range};

/// Say what a pattern is: still life, oscillator, spaceship, gun, puffer, rake, or how it ends
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sparselife identify gosper-glider-gun
  sparselife identify acorn --json
  sparselife identify mystery.rle --budget 1e8
  sparselife identify mystery.rle --library all.zip
  sparselife identify glider --bounded 20x30 --edges wrap")]
pub struct Args {
    #[command(flatten)]
    budget: Budget,

    #[command(flatten)]
    libraries: Libraries,

    /// Report in JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    setup: Setup,
}

pub fn run(args: Args) -> Result<()> {
    let pattern = args.setup.pattern()?;
    let libraries = args.libraries.open(args.setup.options())?;
    let (identity, statistics) = args.budget.spend(&args.setup, |analyser| {
        let identity = analyser.identify(&pattern)?;
        let statistics = match &identity {
            Identity::Periodic(species) => analyser.statistics(&pattern, species.velocity()),
            _ => Ok(None),
        };
        // The verdict is worth having even if there is no memory for the figures.
        Ok((identity, statistics.ok().flatten()))
    })?;
    let names = libraries.names(|names| is_fully_named(&pattern, &identity, names))?;
    let name = names.of(Tag::of_pattern(&pattern, &identity));
    if args.json {
        if let Identity::Unknown(attempt) = &identity {
            terminal::say("note", describe_attempt(attempt));
        }
        return terminal::print_json(&Report {
            name: name.into(),
            statistics: statistics.as_ref().map(Figures::of),
            ..Report::of(&identity, &names)
        });
    }
    match &identity {
        Identity::Periodic(species) => print_species(name, species, statistics.as_ref()),
        Identity::Emitter(emitter) => print_emitter(name, emitter, &names),
        Identity::Emitters(emitters) => print_emitters(name, emitters, &names),
        Identity::Transient(_) if pattern.cells().is_empty() => print_line("The pattern is empty."),
        Identity::Transient(transient) => {
            print_verdict(name, &describe_fate(identity.kind(), transient, &pattern))?;
            match identity.kind() {
                Kind::Dies => Ok(()),
                _ if !pattern.rule().is_like_life() => Ok(()),
                _ => print_census(transient.census(), &names),
            }
        }
        Identity::Unknown(attempt) => {
            let subject = name.map_or("Unknown".into(), |name| with_source(name) + ", unknown");
            print_line(format!("{subject}: {}.", describe_attempt(attempt)))
        }
        _ => print_line(identity.kind().to_string()),
    }
}

fn is_fully_named(pattern: &Pattern, identity: &Identity, names: &Names) -> bool {
    let has_named_parts = match identity {
        Identity::Transient(transient) => are_all_named(transient.census(), names),
        _ => (identity.emitters().iter())
            .flat_map(|emitter| emitter.streams().iter().chain(emitter.debris()))
            .all(|stream| names.of(&stream.species()).is_some()),
    };
    has_named_parts && names.of(Tag::of_pattern(pattern, identity)).is_some()
}

#[derive(Default, Serialize)]
struct Report {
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
            _ => {}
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

/// `Glider: a spaceship…`, or `A spaceship…` for what has no name.
fn print_verdict(name: Option<Name>, verdict: &str) -> Result<()> {
    let (first, rest) = verdict.split_at(1);
    print_line(match name.map(with_source) {
        Some(name) => format!("{name}: {verdict}."),
        None => format!("{}{rest}.", first.to_uppercase()),
    })
}

fn describe_mechanism(kind: Kind, velocity: Velocity) -> String {
    let period = grouped(velocity.period());
    match (kind, velocity.heading()) {
        (Kind::StillLife, _) => "a still life".into(),
        (Kind::Oscillator, _) => format!("an oscillator of period {period}"),
        (_, None) => format!("a {kind} of period {period}"),
        (_, Some(heading)) => {
            let (dx, dy) = (velocity.dx(), velocity.dy());
            format!(
                "a {kind} of period {period}. It heads {heading} at {velocity}, \
                 moving ({dx}, {dy}) each period"
            )
        }
    }
}

fn print_species(
    name: Option<Name>,
    species: &Species,
    statistics: Option<&Statistics>,
) -> Result<()> {
    print_verdict(
        name,
        &describe_mechanism(species.kind(), species.velocity()),
    )?;
    if let Some(code) = species.apgcode() {
        print_line(format!("Its apgcode is {code}."))?;
    }
    let Some(statistics) = statistics.filter(|_| species.kind() != Kind::StillLife) else {
        return Ok(());
    };
    let cells = range(statistics.min_population(), statistics.max_population());
    let mut rows = vec![
        ("Cells", cells),
        ("Heat", decimal(statistics.heat())),
        ("Mod", grouped(statistics.modulus())),
    ];
    rows.extend(statistics.rotor().map(|rotor| ("Rotor", grouped(rotor))));
    rows.extend(
        statistics
            .stator()
            .map(|stator| ("Stator", grouped(stator))),
    );
    rows.extend(
        statistics
            .volatility()
            .map(|share| ("Volatility", decimal(share))),
    );
    rows.extend(
        statistics
            .strict_volatility()
            .map(|share| ("Strict volatility", decimal(share))),
    );
    print_line("")?;
    terminal::print_rows(
        rows.iter()
            .map(|(name, value)| [name.to_string(), value.clone()]),
        &[],
    )
}

fn describe_gain(gain: Gain) -> String {
    let cells = counted_in_parts(gain.fraction(), "cell");
    match gain.is_even() {
        true => cells,
        false => format!("{cells} on average"),
    }
}

fn print_emitters(name: Option<Name>, emitters: &Emitters, names: &Names) -> Result<()> {
    print_verdict(name, &format!("it is {} that part", emitters.description()))?;
    let growth = describe_gain(emitters.gain());
    let period = counted(emitters.period(), "generation");
    print_line(format!("Together they gain {growth} in {period}."))?;
    for emitter in emitters.all() {
        print_line("")?;
        print_emitter(names.of(emitter), emitter, names)?;
    }
    Ok(())
}

fn print_emitter(name: Option<Name>, emitter: &Emitter, names: &Names) -> Result<()> {
    print_verdict(
        name,
        &describe_mechanism(emitter.kind(), emitter.velocity()),
    )?;
    let growth = describe_gain(emitter.gain());
    let output = || emitter.streams().iter().chain(emitter.debris());
    if output().next().is_none() {
        return print_line(format!("Each period it grows by {growth}."));
    }
    print_line(format!("Each period it grows by {growth} and puts out:"))?;
    print_line("")?;
    let row = |stream: &Stream| {
        let species = stream.species();
        let velocity = species.velocity();
        [
            grouped(stream.count()),
            title(&species, names),
            species.apgcode().unwrap_or_default().into(),
            velocity.to_string(),
            velocity.heading().unwrap_or_default(),
        ]
    };
    let header = ["Count", "Object", "Apgcode", "Speed", "Heading"].map(String::from);
    let rows: Vec<_> = [header].into_iter().chain(output().map(row)).collect();
    terminal::print_table(&rows, &[0])
}

fn describe_fate(kind: Kind, transient: &Transient, pattern: &Pattern) -> String {
    let mut when = format!("after {}", counted(transient.lifespan(), "generation"));
    if pattern.generation() > 0 {
        when += &format!(
            ", at generation {}",
            grouped(transient.census().generation())
        );
    }
    match (kind, transient.cycle()) {
        (Kind::Dies, _) => format!("it dies {when}"),
        (_, Some(period @ 2..)) => {
            format!("it enters a cycle of period {} {when}", grouped(period))
        }
        _ if transient.lifespan() == 0 => "it has settled already".into(),
        _ => format!("it settles {when}"),
    }
}
