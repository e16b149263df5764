//! `sparselife find`

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use serde::Serialize;
use sparselife::construct::{self, Copies, Place};
use sparselife::library::Entry;
use sparselife::number::{counted, grouped};
use sparselife::{Budget, Rect, words};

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

#[derive(Serialize)]
struct Report {
    x: i64,
    y: i64,
    orientation: &'static str,
    phase: u64,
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
    let copies = building::build(&budget, |budget| {
        construct::find(part.pattern().cells(), scene.pattern(), budget)
    })
    .with_context(|| format!("cannot look for {}", part.name()))?;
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
        save_replaced(&copies, scene, &other, path, &budget)?;
        if source::is_standard_stream(path) {
            return Ok(());
        }
    }
    let places = places.unwrap_or_default();
    match args.json {
        true => terminal::print_json_array(places.into_iter().map(Report::of)),
        false => print(copies.count(), &places, args.replace.is_some()),
    }
}

fn save_replaced(
    copies: &Copies,
    scene: Entry,
    other: &Entry,
    path: &Path,
    budget: &Budget,
) -> Result<()> {
    destination::check_keeps_text(&scene, path)?;
    let old = scene.pattern();
    let cells = building::build(budget, |budget| {
        copies.replaced(old, other.pattern().map(), budget)
    })
    .with_context(|| format!("cannot put in {}", other.name()))?;
    if let Some(beyond) = cells.outside(old.topology().area()).bounds() {
        bail!(
            "{} would reach beyond the edge of the grid, at {}",
            other.name(),
            words::place(beyond.top_left())
        );
    }
    let new = old.clone().with_map(cells);
    destination::save(&scene.with_pattern(new), path)
}

impl Report {
    fn of(
        Place {
            bounds,
            orientation,
            phase,
            ..
        }: Place,
    ) -> Self {
        Self {
            x: bounds.left(),
            y: bounds.top(),
            orientation: words::orientation(orientation),
            phase,
        }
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
    for Report {
        x,
        y,
        orientation,
        phase,
    } in places.iter().copied().take(MOST_ROWS).map(Report::of)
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
