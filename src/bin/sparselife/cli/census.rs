//! `sparselife census`

use anyhow::Result;
use serde::Serialize;
use sparselife::analysis::names::Names;
use sparselife::analysis::{Analyser, AnalysisError, Census, Identity, Tally};
use sparselife::{Pattern, Universe};

use super::analysis::{
    Budget, NOT_PERIODIC, NameKeys, are_all_named, describe_attempt, print_census,
};
use super::names::Libraries;
use super::setup::Setup;
use super::{terminal, watch};
use sparselife::number::parse_count;

/// Separate a pattern into independent objects and count them
///
/// Without -g the pattern first runs until it has settled. Cells that are part of no still life,
/// oscillator or spaceship are counted as "not periodic".
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sparselife census r-pentomino
  sparselife census --random 256x256 --seed 7 --json
  sparselife census gosper-glider-gun -g 1000
  sparselife census collection.rle -g 0 --library all.zip")]
pub struct Args {
    /// Count after this many generations, settled or not: 1000000, 1_000_000, 1e6, 2^20 or 2**20
    #[arg(short, long, value_name = "N", value_parser = parse_count)]
    #[arg(allow_negative_numbers = true)]
    generations: Option<u64>,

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
    let (pattern, setup) = (args.setup.pattern()?, &args.setup);
    let libraries = args.libraries.open(setup.options())?;
    let census = match args.generations {
        Some(generations) => {
            let mut universe = Universe::with_options(&pattern, setup.options());
            // Each stage may need all the memory, so what the last one held is dropped first.
            drop(pattern);
            watch::watch(Some(generations), |progress| {
                Ok(universe.step_with(generations, progress)?)
            })?;
            args.budget.spend(setup, |analyser| {
                analyser.check_population(universe.population())?;
                let state = universe.to_pattern();
                drop(universe);
                analyser.census(&state)
            })?
        }
        None => {
            let (census, warning) = args
                .budget
                .spend(setup, |analyser| settle(analyser, pattern))?;
            terminal::warn(warning);
            census
        }
    };
    let names = libraries.names(|names| are_all_named(&census, names))?;
    match args.json {
        true => terminal::print_json(&Report::of(&census, &names)),
        false => print_census(&census, &names),
    }
}

/// The census once the pattern has settled, or another with a warning that it has not.
fn settle(
    analyser: &Analyser,
    pattern: Pattern,
) -> Result<(Census, Option<String>), AnalysisError> {
    let (identity, state) = analyser.settle(&pattern)?;
    drop(pattern);
    let warning = match identity {
        Identity::Transient(transient) => return Ok((transient.into_census(), None)),
        Identity::Emitter(emitter) => Some(format!(
            "a {} never settles; -g chooses the generation to count",
            emitter.kind()
        )),
        Identity::Emitters(_) => Some(
            "it grows for ever, and so never settles; -g chooses the generation to count".into(),
        ),
        Identity::Unknown(attempt) => Some(describe_attempt(&attempt)),
        _ => None,
    };
    Ok((analyser.census(&state)?, warning))
}

#[derive(Serialize)]
struct Report {
    generation: u64,
    objects: Vec<Count>,
}

#[derive(Serialize)]
struct Count {
    apgcode: Option<String>,
    #[serde(flatten)]
    name: NameKeys,
    count: u128,
}

impl Report {
    fn of(census: &Census, names: &Names) -> Self {
        let count = |tally: &Tally| Count {
            apgcode: tally.species().apgcode().map(String::from),
            name: names.of(&tally.species()).into(),
            count: tally.objects().len() as u128,
        };
        let remainder = (!census.remainder().is_empty()).then(|| Count {
            apgcode: None,
            name: NameKeys {
                name: Some(NOT_PERIODIC.into()),
                name_source: None,
            },
            count: census.remainder().population(),
        });
        Self {
            generation: census.generation(),
            objects: census
                .tallies()
                .iter()
                .map(count)
                .chain(remainder)
                .collect(),
        }
    }
}
