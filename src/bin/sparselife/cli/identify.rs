//! `sparselife identify`

use anyhow::Result;
use sparselife::Pattern;
use sparselife::analysis::names::{Name, Names};
use sparselife::analysis::{
    Emitter, Emitters, Gain, Identity, Kind, Species, Statistics, Stream, Transient, Velocity,
};
use sparselife::commands::census::describe_attempt;
use sparselife::commands::identify::Verdict;
use sparselife::number::{counted, counted_in_parts, decimal, grouped, range};
use sparselife::words::{title, with_source};

use super::analysis::{Budget, print_census};
use super::front::Terminal;
use super::names::{self, Libraries};
use super::setup::Setup;
use super::terminal::{self, print_line};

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
    let verdict = (args.budget).spend(&args.setup, |analyser| Verdict::of(&pattern, analyser))?;
    let names = names::look_up(&libraries, args.setup.options(), |names| {
        verdict.is_fully_named(names)
    })?;
    let (identity, name) = (&verdict.identity, verdict.name(&names));
    if args.json {
        if let Identity::Unknown(attempt) = identity {
            terminal::say("note", describe_attempt(attempt, &Terminal));
        }
        return terminal::print_json(&verdict.report(&names));
    }
    match identity {
        Identity::Periodic(species) => print_species(name, species, verdict.statistics.as_ref()),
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
            print_line(format!(
                "{subject}: {}.",
                describe_attempt(attempt, &Terminal)
            ))
        }
        _ => print_line(identity.kind().to_string()),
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
