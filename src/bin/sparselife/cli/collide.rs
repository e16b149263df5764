//! `sparselife collide`

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use sparselife::analysis::names::Names;
use sparselife::commands::collide::{MOST_SHIPS, Report, are_all_named, collide};
use sparselife::commands::{UsageError, saving};
use sparselife::library::{self, Entry, Library};
use sparselife::number::{counted, grouped};
use sparselife::search::collide::{Collision, Wanted};
use sparselife::{Budget, Pattern, words};

use super::front::Terminal;
use super::names::{self, Libraries};
use super::setup::Setup;
use super::terminal::{self, print_line};
use super::{destination, watch};

/// The report lists no more results than this.
const MOST_ROWS: usize = 60;

/// Fire a ship at a pattern in every way, and list what comes of it
///
/// PATTERN is the target: a still life, an oscillator, a spaceship or a group of them. Ships that
/// are in its file to show it at work are run out first.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sparselife collide glider
  sparselife collide block --with lwss
  sparselife collide glider --makes pond -o ponds.json
  sparselife collide snark --survives
  sparselife collide semi-snark --survives --ships 2")]
pub struct Args {
    /// The ship to fire: a preset's name, an apgcode or a file
    #[arg(long, value_name = "SHIP", default_value = "glider")]
    with: PathBuf,

    /// Only those that leave the target as it was, and nothing else but ships
    #[arg(long)]
    survives: bool,

    /// Count the target as surviving if it is whole again after up to this many ships on one lane
    #[arg(long, value_name = "N", default_value = "1", value_parser = clap::value_parser!(u32).range(1..=i64::from(MOST_SHIPS)))]
    ships: u32,

    /// Only those that leave just this: a preset's name, an apgcode, a file, or `nothing`
    #[arg(long, value_name = "OBJECT")]
    makes: Option<PathBuf>,

    /// With --makes, also those that leave other objects besides
    #[arg(long, requires = "makes")]
    among_others: bool,

    /// Add the collisions to this JSON library, which is made if need be
    #[arg(short, long, value_name = "LIBRARY", value_hint = clap::ValueHint::FilePath)]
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
    if let Some(path) = &args.output {
        ensure!(
            library::is_library_path(path),
            UsageError("the name after -o ends in .json".into())
        );
        saving::check_writable(path)?;
        Library::open_to_edit(path).with_context(|| saving::cannot_write(path))?;
    }
    let (target, ship) = (args.setup.entry()?, args.setup.entry_of(&args.with)?);
    let product = args
        .makes
        .as_deref()
        .map(|path| product(path, &args.setup))
        .transpose()?;
    let libraries = args.libraries.open(args.setup.options())?;
    let budget = args.setup.resources.budget();
    let wanted = Wanted {
        survives: args.survives,
        makes: None,
        among_others: args.among_others,
        ships: args.ships,
    };
    let (collisions, total) = watch::watch(None, |progress| {
        collide(
            [&target, &ship],
            product,
            wanted,
            &budget.with_progress(progress),
            &Terminal,
        )
    })?;
    let names = names::look_up(&libraries, args.setup.options(), |names| {
        are_all_named(&collisions, names)
    })?;
    let title = format!("{} and {}", ship.name(), target.name());
    if let Some(path) = &args.output {
        let library = to_library(&collisions, &title, &names, &budget)?;
        destination::interruptibly(path, &budget, |budget| library.add_to(path, budget, |_| {}))?;
    }
    if args.json {
        let reports = collisions
            .iter()
            .map(|collision| Report::of(collision, &names, &budget));
        return terminal::print_json_array(reports.collect::<Result<Vec<_>>>()?.into_iter());
    }
    let wanted = match args.survives || args.makes.is_some() {
        true => format!(", {} of them as asked for", grouped(collisions.len())),
        false => String::new(),
    };
    print_line(format!(
        "{title} have {}{wanted}.",
        counted(total, "collision")
    ))?;
    print_results(&collisions, &names)
}

fn product(path: &Path, setup: &Setup) -> Result<Pattern> {
    match path.as_os_str().eq_ignore_ascii_case("nothing") {
        true => Ok(Pattern::default()),
        false => Ok(setup.entry_of(path)?.pattern().clone()),
    }
}

fn to_library(
    collisions: &[Collision],
    title: &str,
    names: &Names,
    budget: &Budget,
) -> Result<Library> {
    let mut library = Library::new();
    // Different results may have the same words, and an entry would replace its namesake.
    let mut counts = HashMap::<String, usize>::new();
    for collision in collisions {
        let (mut pattern, result) = (collision.pattern(budget)?, words::result(collision, names));
        let remark = (collision.lifespan)
            .map(|lifespan| format!("It settles after {}.", counted(lifespan, "generation")));
        let effect =
            (collision.survives).then(|| format!("The target {}.", effect(collision, names)));
        (pattern.info_mut().comments).extend(remark.into_iter().chain(effect));
        let number = counts.entry(result.clone()).or_default();
        *number += 1;
        let name = format!("{title} to {result} ({number})");
        library.insert(
            Entry::new(pattern)
                .with_name(name)
                .with_category("collision"),
        );
    }
    Ok(library)
}

fn effect(collision: &Collision, names: &Names) -> String {
    let repeat = collision
        .repeat_time
        .map(|time| format!("; repeat time {}", grouped(time)));
    format!(
        "survives and {}{}",
        words::effect(collision, "it", names),
        repeat.unwrap_or_default()
    )
}

fn print_results(collisions: &[Collision], names: &Names) -> Result<()> {
    let words = |collision: &Collision| match collision.survives {
        true => format!("The target {}", effect(collision, names)),
        false => words::result(collision, names),
    };
    let mut rows: Vec<(String, Vec<&Collision>)> = Vec::new();
    for alike in collisions.chunk_by(|a, b| a.objects == b.objects) {
        let first = rows.len();
        for collision in alike {
            let words = words(collision);
            match rows[first..].iter_mut().find(|(known, _)| *known == words) {
                Some((_, row)) => row.push(collision),
                None => rows.push((words, vec![collision])),
            }
        }
    }
    if rows.is_empty() {
        return Ok(());
    }
    // What the target survives is rare, and is never left out.
    rows.sort_by_key(|(_, row)| !row[0].survives);
    let mut table = vec![["Count", "Quickest", "Result"].map(String::from)];
    table.extend(rows.iter().take(MOST_ROWS).map(|(words, row)| {
        [
            grouped(row.len()),
            row[0].lifespan.map_or("never".into(), grouped),
            words.clone(),
        ]
    }));
    print_line("")?;
    terminal::print_table(&table, &[0, 1])?;
    print_line("")?;
    let more = match rows.len().saturating_sub(MOST_ROWS) {
        0 => String::new(),
        more => format!("{} left out. ", counted(more, "larger result")),
    };
    print_line(format!(
        "{more}-o FILE.json saves the collisions as patterns, and --json lists each."
    ))
}
