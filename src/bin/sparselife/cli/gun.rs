//! `sparselife gun`

use std::path::PathBuf;

use anyhow::Result;
use sparselife::commands::building::{GunReport, gun, stock_for_gun};
use sparselife::library::Entry;
use sparselife::number::{grouped, parse_count};
use sparselife::words;

use super::front::Terminal;
use super::names::Libraries;
use super::setup::Resources;
use super::{building, terminal, watch};

/// Build a glider gun of any period from 78 to 10^12
///
/// A shorter period is looked for among the presets and your libraries. Without -o the gun is printed as RLE.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sparselife gun --period 97 -o p97.rle
  sparselife gun --period 1e12 -o slow.mc --json
  sparselife gun --period 59 --library all.zip")]
pub struct Args {
    /// The generations from each glider to the next
    #[arg(long, value_name = "N", value_parser = parse_count, allow_negative_numbers = true)]
    period: u64,

    /// Save the gun as .rle, .cells, .lif, .mc or .json
    #[arg(short, long, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    output: Option<PathBuf>,

    #[command(flatten)]
    libraries: Libraries,

    /// Report in JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    resources: Resources,
}

pub fn run(args: Args) -> Result<()> {
    building::check_output(args.output.as_deref(), args.json)?;
    let (period, libraries) = (args.period, args.libraries.open(args.resources.options())?);
    let budget = args.resources.budget();
    let stock = watch::within(&budget, |budget| {
        stock_for_gun(period, &libraries, budget, &Terminal)
    })?;
    let gun = building::build(&budget, |budget| gun(period, &stock, budget))?;
    if building::deliver(
        &Entry::new(gun.pattern.clone()),
        args.output.as_deref(),
        args.json,
    )? {
        return Ok(());
    }
    let report = GunReport::of(period, &gun)?;
    if args.json {
        return terminal::print_json(&report);
    }
    let size = format!("{} × {}", grouped(report.width), grouped(report.height));
    let rows = [
        ("Name", report.name.into()),
        ("Cells", grouped(report.population)),
        ("Size", size),
        ("Parts", words::parts(&gun.parts)),
    ];
    let shown = rows.len() - usize::from(gun.parts.is_empty());
    terminal::print_table(
        &rows.map(|(label, value)| [label.into(), value])[..shown],
        &[],
    )
}
