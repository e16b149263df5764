//! `sparselife gun`

use std::path::PathBuf;

use anyhow::Result;
use serde::Serialize;
use sparselife::construct::{self, Gun, SHORTEST_PERIOD};
use sparselife::library::Entry;
use sparselife::number::{grouped, parse_count};
use sparselife::{Rect, words};

use super::building::{self, PartCount};
use super::names::Libraries;
use super::setup::Resources;
use super::terminal;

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

#[derive(Serialize)]
struct Report<'a> {
    period: u64,
    name: &'a str,
    population: u128,
    width: u64,
    height: u64,
    parts: Vec<PartCount<'a>>,
    rle: String,
}

pub fn run(args: Args) -> Result<()> {
    building::check_output(args.output.as_deref(), args.json)?;
    let (period, libraries) = (args.period, args.libraries.open(args.resources.options())?);
    let own = match period < SHORTEST_PERIOD {
        true => libraries.guns(period)?,
        false => libraries.parts()?,
    };
    let Gun { mut pattern, parts } = building::build(&args.resources.budget(), |budget| {
        construct::gun(period, &own, budget)
    })?;
    if !parts.is_empty() {
        pattern
            .info_mut()
            .comments
            .push(format!("Made of: {}.", words::parts(&parts)));
    }
    let entry = Entry::new(pattern);
    if building::deliver(&entry, args.output.as_deref(), args.json)? {
        return Ok(());
    }
    let (cells, name) = (entry.pattern().cells(), entry.name());
    let [width, height] = [Rect::width, Rect::height].map(|side| cells.bounds().map_or(0, side));
    if args.json {
        let (parts, rle) = (PartCount::all(&parts), building::rle(entry.pattern())?);
        return terminal::print_json(&Report {
            period,
            name,
            population: cells.population(),
            width,
            height,
            parts,
            rle,
        });
    }
    let size = format!("{} × {}", grouped(width), grouped(height));
    let rows = [
        ("Name", name.into()),
        ("Cells", grouped(cells.population())),
        ("Size", size),
        ("Parts", words::parts(&parts)),
    ];
    let shown = rows.len() - usize::from(parts.is_empty());
    terminal::print_table(
        &rows.map(|(label, value)| [label.into(), value])[..shown],
        &[],
    )
}
