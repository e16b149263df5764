//! `sparselife find`

use std::path::PathBuf;

use anyhow::{Result, bail};
use sparselife::Rect;
use sparselife::commands::building::{PlaceReport, find, replaced};
use sparselife::commands::saving;
use sparselife::construct::Place;
use sparselife::number::{counted, grouped};

use super::rules::Rules;
use super::setup::Resources;
use super::terminal::{self, print_line};
use super::{building, destination, source};

const MOST_ROWS: usize = 40;
const MOST_IN_JSON: usize = 20_000_000;

/// Find every copy of a part in a scene, or replace them all
///
/// A copy may have any orientation and phase. No other live cell may touch it.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sparselife find glider gemini.mc --json
  sparselife find block ash.rle --replace boat -o boats.rle")]
pub struct Args {
    /// What to look for: a file, a preset's name, an apgcode or a link
    #[arg(value_hint = clap::ValueHint::AnyPath)]
    part: PathBuf,

    /// Where to look: the same, or `-` for standard input
    #[arg(value_hint = clap::ValueHint::AnyPath)]
    scene: PathBuf,

    /// Put this in the place of each copy. It is turned, moved and advanced as PART is
    #[arg(long, value_name = "OTHER", requires = "output", value_hint = clap::ValueHint::AnyPath)]
    replace: Option<PathBuf>,

    /// Save the scene with its replacements here; `-` prints RLE
    #[arg(short, long, value_name = "FILE", requires = "replace", value_hint = clap::ValueHint::FilePath)]
    output: Option<PathBuf>,

    /// List every copy in JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    rules: Rules,

    #[command(flatten)]
    resources: Resources,
}

pub fn run(args: Args) -> Result<()> {
    building::check_output(args.output.as_deref(), args.json)?;
    let (options, budget) = (args.resources.options(), args.resources.budget());
    let scene = source::under_rules(&args.scene, &args.rules, options)?;
    let part = source::with_warnings(&args.part, options)?;
    let other = args
        .replace
        .as_deref()
        .map(|path| source::with_warnings(path, options))
        .transpose()?;
    let copies = building::build(&budget, |budget| find(&part, scene.pattern(), budget))?;
    let places = building::build(&budget, |budget| {
        Ok(copies.places(Rect::PLANE, MOST_IN_JSON, budget)?)
    })?;
    if args.json && places.is_none() {
        bail!(
            "there are {} copies, and --json lists at most {}",
            grouped(copies.count()),
            grouped(MOST_IN_JSON)
        );
    }
    if let Some((other, path)) = other.zip(args.output.as_deref()) {
        saving::check_keeps_text(&scene, path)?;
        let new = building::build(&budget, |budget| {
            replaced(&copies, scene.pattern(), &other, budget)
        })?;
        destination::save(&scene.with_pattern(new), path)?;
        if source::is_standard_stream(path) {
            return Ok(());
        }
    }
    let places = places.unwrap_or_default();
    match args.json {
        true => terminal::print_json_array(places.into_iter().map(PlaceReport::of)),
        false => print(copies.count(), &places, args.replace.is_some()),
    }
}

fn print(count: u128, places: &[Place], is_replaced: bool) -> Result<()> {
    let verb = if is_replaced {
        "Replaced in"
    } else {
        "Found in"
    };
    print_line(format!("{verb} {}.", counted(count, "place")))?;
    if places.is_empty() || is_replaced {
        return Ok(());
    }
    let mut table = vec![["x", "y", "Orientation", "Phase"].map(String::from)];
    for PlaceReport {
        x,
        y,
        orientation,
        phase,
    } in places.iter().copied().take(MOST_ROWS).map(PlaceReport::of)
    {
        table.push([
            x.to_string(),
            y.to_string(),
            orientation.into(),
            phase.to_string(),
        ]);
    }
    print_line("")?;
    terminal::print_table(&table, &[0, 1, 3])?;
    match places.len().saturating_sub(MOST_ROWS) {
        0 => Ok(()),
        more => print_line("").and_then(|()| {
            print_line(format!(
                "{} more are left out. --json lists each.",
                grouped(more)
            ))
        }),
    }
}
