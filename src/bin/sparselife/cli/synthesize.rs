//! `sparselife synthesize`

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, anyhow};
use serde::Serialize;
use sparselife::analysis::names::Names;
use sparselife::construct::{self, BuildError, Recipe, USUAL_SEARCH_TIME};
use sparselife::library::Entry;
use sparselife::number::grouped;
use sparselife::{StepError, words};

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

#[derive(Serialize)]
struct Report<'a> {
    apgcode: Option<&'a str>,
    gliders: usize,
    generations: u64,
    source: String,
    steps: Vec<Step<'a>>,
    rle: String,
}

#[derive(Serialize)]
struct Step<'a> {
    generation: u64,
    gliders: usize,
    apgcode: Option<&'a str>,
    source: String,
}

pub fn run(args: Args) -> Result<()> {
    building::check_output(args.output.as_deref(), args.json)?;
    let (pattern, names) = (args.setup.pattern()?, Names::default());
    let book = args.libraries.open(args.setup.options())?.book()?;
    let (budget, time) = (
        args.setup.resources.budget(),
        Duration::from_secs(args.search_time.into()),
    );
    let recipe = watch::expendable(|progress| {
        let bar = watch::bar_of_collisions(time);
        let report = |collisions: u64, time: Duration| {
            bar.set_message(grouped(collisions));
            bar.set_position(time.as_millis() as u64);
        };
        let recipe = construct::synthesize(
            &pattern,
            &book,
            time,
            &report,
            &budget.with_progress(progress),
        );
        recipe.map_err(|error: BuildError| match progress.is_cancelled() {
            true => StepError::Cancelled.into(),
            false => anyhow!(words::refusal(&error, &names)),
        })
    })?;
    let entry = Entry::new(words::recipes::described(&recipe, &names));
    if building::deliver(&entry, args.output.as_deref(), args.json)? {
        return Ok(());
    }
    match args.json {
        true => terminal::print_json(&report(&recipe, building::rle(entry.pattern())?)),
        false => print_table(&recipe, &names),
    }
}

fn report(recipe: &Recipe, rle: String) -> Report<'_> {
    let steps = recipe.steps.iter().map(|step| Step {
        generation: step.generation,
        gliders: step.gliders,
        apgcode: step.makes.apgcode(),
        source: words::recipes::source(&step.source),
    });
    Report {
        apgcode: recipe.makes.apgcode(),
        gliders: recipe.gliders(),
        generations: recipe.generations,
        source: words::recipes::sources(recipe),
        steps: steps.collect(),
        rle,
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
