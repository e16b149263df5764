//! `sparselife list`

use std::path::PathBuf;

use anyhow::{Result, bail};
use serde::Serialize;
use sparselife::library::{Axes, Entry, Library};
use sparselife::{Pattern, Rect};

use super::values::{parse_axes, parse_memory};
use super::{source, terminal, watch};
use crate::number::grouped;

/// List the presets, or the patterns of a library
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sparselife list
  sparselife list --search gun
  sparselife list lexicon.json --json
  sparselife list ~/patterns/")]
pub struct Args {
    /// A JSON library, a pattern file, a folder of them, or `-` for standard input
    #[arg(value_hint = clap::ValueHint::AnyPath)]
    library: Option<PathBuf>,

    /// Only those with all these words in their name, category, author or description
    #[arg(short, long, value_name = "WORDS")]
    search: Option<String>,

    /// List in JSON, with descriptions
    #[arg(long)]
    json: bool,

    /// The order of bare pairs in another program's JSON: `yx` is row first [default: the one that
    /// fits a stated size, else xy]
    #[arg(long, value_name = "xy|yx", value_parser = parse_axes)]
    axes: Option<Axes>,

    /// Use at most this much memory for the patterns: 100M, 4G [default: half of what there is]
    #[arg(long, value_name = "SIZE", value_parser = parse_memory)]
    memory: Option<usize>,
}

pub fn run(args: Args) -> Result<()> {
    watch::exit_on_interrupt();
    if let Some(path) = &args.library
        && let Some(word) = path
            .to_str()
            .filter(|word| word.starts_with(char::is_alphabetic))
        && !path.exists()
        && !Library::presets().search(word).is_empty()
    {
        bail!("no file or folder is named {word:?}; --search {word:?} looks among the presets");
    }
    let library = match &args.library {
        Some(path) => &source::open(path, &source::read_options(args.axes, args.memory))?,
        None => Library::presets(),
    };
    terminal::warn(library.warnings());
    let entries = library.search(args.search.as_deref().unwrap_or_default());
    let rows: Vec<_> = entries.into_iter().map(Row::of).collect();
    if args.json {
        terminal::print_json(&rows)
    } else if rows.is_empty() {
        terminal::say("note", "there are no patterns to list");
        Ok(())
    } else {
        print_table(&rows)
    }
}

#[derive(Serialize)]
struct Row<'a> {
    name: &'a str,
    category: Option<&'a str>,
    population: u128,
    width: u64,
    height: u64,
    rule: String,
    author: Option<&'a str>,
    description: Option<&'a str>,
    aliases: &'a [String],
}

impl<'a> Row<'a> {
    fn of(entry: &'a Entry) -> Self {
        let cells = entry.pattern().cells();
        Self {
            name: entry.name(),
            category: entry.category(),
            population: cells.population(),
            width: cells.bounds().map_or(0, Rect::width),
            height: cells.bounds().map_or(0, Rect::height),
            rule: entry.pattern().rule_string(),
            author: entry.author(),
            description: entry.description(),
            aliases: entry.aliases(),
        }
    }
}

/// Columns that would say nothing are left out.
fn print_table(rows: &[Row]) -> Result<()> {
    let life = Pattern::default().rule_string();
    let all_life = rows.iter().all(|row| row.rule == life);
    let cells = rows.iter().map(|row| {
        [
            row.name.into(),
            row.category.unwrap_or_default().into(),
            grouped(row.population),
            format!("{}×{}", row.width, row.height),
            if all_life { "" } else { &row.rule }.into(),
            row.author.unwrap_or_default().into(),
        ]
    });
    let mut table: Vec<[String; 6]> = cells.collect();
    let titles = ["NAME", "CATEGORY", "CELLS", "SIZE", "RULE", "AUTHOR"];
    let is_used = |column: usize| table.iter().any(|row| !row[column].is_empty());
    let header = std::array::from_fn(|at| if is_used(at) { titles[at] } else { "" }.into());
    table.insert(0, header);
    terminal::print_table(&table, &[2, 3])
}
