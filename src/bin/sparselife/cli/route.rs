//! `sparselife route`

use std::path::PathBuf;

use anyhow::Result;
use sparselife::commands::building::{RouteReport, route};
use sparselife::commands::saving;
use sparselife::number::grouped;
use sparselife::words;

use super::front::Terminal;
use super::names::Libraries;
use super::setup::Setup;
use super::{building, terminal, watch};

/// Add parts to a scene, so that its glider or stream arrives at a given place and time
///
/// PATTERN is the scene. One glider or one stream of gliders must leave it. Without -o the scene with its new
/// parts is printed as RLE.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sparselife route scene.rle --to target.rle -o wired.rle
  sparselife route gosper-glider-gun --to target.rle --any-time -o wired.rle")]
pub struct Args {
    /// A file with one glider, whose position and generation say where it must be, and when
    #[arg(long, value_name = "GLIDER", value_hint = clap::ValueHint::AnyPath)]
    to: PathBuf,

    /// Ask only for that glider's lane
    #[arg(long)]
    any_time: bool,

    /// Save the scene with its new parts as .rle, .cells, .lif, .mc or .json
    #[arg(short, long, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    output: Option<PathBuf>,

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
    let (scene, target) = (args.setup.entry()?, args.setup.entry_of(&args.to)?);
    terminal::warn(target.warnings());
    args.output
        .iter()
        .try_for_each(|path| saving::check_keeps_text(&scene, path))?;
    let (libraries, budget) = (
        args.libraries.open(args.setup.options())?,
        args.setup.resources.budget(),
    );
    let stock = watch::within(&budget, |budget| libraries.parts(budget, &Terminal))?;
    let (wired, wiring) = building::build(&budget, |budget| {
        route(
            scene.pattern(),
            target.pattern(),
            args.any_time,
            &stock,
            budget,
        )
    })?;
    let entry = scene.with_pattern(wired);
    if building::deliver(&entry, args.output.as_deref(), args.json)? {
        return Ok(());
    }
    if args.json {
        return terminal::print_json(&RouteReport::of(entry.pattern(), &wiring)?);
    }
    let (arrival, cells) = (wiring.arrival, wiring.cells.population());
    let rows = [
        ("Parts", words::parts(&wiring.parts)),
        ("Cells added", grouped(cells)),
        ("First arrival", format!("generation {}", grouped(arrival))),
    ];
    terminal::print_table(&rows.map(|(label, value)| [label.into(), value]), &[])
}
