//! `sparselife census`

use anyhow::Result;
use sparselife::Universe;
use sparselife::commands::census::{Report, are_all_named, settle};
use sparselife::number::parse_count;

use super::analysis::{Budget, print_census};
use super::front::Terminal;
use super::names::{self, Libraries};
use super::setup::Setup;
use super::{terminal, watch};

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
        None => (args.budget).spend(setup, |analyser| settle(analyser, pattern, &Terminal))?,
    };
    let names = names::look_up(&libraries, setup.options(), |names| {
        are_all_named(&census, names)
    })?;
    match args.json {
        true => terminal::print_json(&Report::of(&census, &names)),
        false => print_census(&census, &names),
    }
}
