//! `sparselife synthesize`

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use sparselife::analysis::names::Names;
use sparselife::commands::building::{RecipeReport, synthesize};
use sparselife::construct::{Recipe, USUAL_SEARCH_TIME};
use sparselife::library::Entry;
use sparselife::number::grouped;
use sparselife::words;

use super::front::Terminal;
use super::names::Libraries;
use super::setup::Setup;
use super::{building, terminal, watch};

/// Make an object or a constellation from gliders
///
/// The result has only gliders, which can come from infinitely far and leave just PATTERN. Its steps are built in, or
/// come from your libraries. Without -o it is printed as RLE.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sparselife synthesize pulsar -o recipe.rle
  sparselife synthesize xs14_69bqic --json
  sparselife synthesize tumbler --library all.zip -o recipe.rle")]
pub struct Args {
    /// Save the gliders as .rle, .cells, .lif, .mc or .json
    #[arg(short, long, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    output: Option<PathBuf>,

    /// If no recipe is known, search collisions of three gliders for at most this long
    #[arg(long, value_name = "SECONDS", default_value_t = USUAL_SEARCH_TIME.as_secs() as u32)]
    search_time: u32,

    #[command(flatten)]
    libraries: Libraries,

    /// Report in JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    setup: Setup,
}

pub fn run(args: Args) -> Result<()> {
    building::check_output(args.output.as_deref(), args.json)?;
    let (pattern, libraries) = (
        args.setup.pattern()?,
        args.libraries.open(args.setup.options())?,
    );
    let time = Duration::from_secs(args.search_time.into());
    let (gliders, recipe) = watch::within(&args.setup.resources.budget(), |budget| {
        synthesize(&pattern, &libraries, time, budget, &Terminal)
    })?;
    let entry = Entry::new(gliders);
    if building::deliver(&entry, args.output.as_deref(), args.json)? {
        return Ok(());
    }
    match args.json {
        true => terminal::print_json(&RecipeReport::of(entry.pattern(), &recipe)?),
        false => print_table(&recipe, &Names::default()),
    }
}

fn print_table(recipe: &Recipe, names: &Names) -> Result<()> {
    let mut rows = vec![
        ["Makes".into(), words::recipes::product(recipe, names)],
        ["Gliders".into(), grouped(recipe.gliders())],
        ["Source".into(), words::recipes::sources(recipe)],
    ];
    for (place, step) in recipe.steps.iter().enumerate() {
        rows.push([
            format!("Generation {}", grouped(step.generation)),
            words::recipes::step(place, step, names),
        ]);
    }
    rows.push([
        format!("Generation {}", grouped(recipe.generations)),
        "Finished".into(),
    ]);
    terminal::print_table(&rows, &[])
}
