//! `sparselife list`

use std::path::PathBuf;

use anyhow::{Result, bail};
use serde::Serialize;
use sparselife::Pattern;
use sparselife::library::{Axes, Entry, Library};

use super::values::{parse_axes, parse_memory};
use super::{source, terminal, watch};
use sparselife::number::grouped;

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
    if args.json {
        terminal::print_json_array(entries.into_iter().map(Row::of))
    } else if entries.is_empty() {
        terminal::say("note", "there are no patterns to list");
        Ok(())
    } else {
        print_table(&entries)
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
        let (width, height) = size_of_pattern(entry.pattern());
        Self {
            name: entry.name(),
            category: entry.category(),
            population: entry.pattern().cells().population(),
            width,
            height,
            rule: entry.pattern().rule_string(),
            author: entry.author(),
            description: entry.description(),
            aliases: entry.aliases(),
        }
    }
}

/// Columns that would say nothing are left out.
fn print_table(entries: &[&Entry]) -> Result<()> {
    let life = Pattern::default();
    let all_life = entries.iter().all(|entry| {
        let pattern = entry.pattern();
        pattern.rule() == life.rule() && pattern.topology() == life.topology()
    });
    let title = |title: &str, text: fn(&Entry) -> Option<&str>| {
        let has_text = |entry: &&Entry| text(entry).is_some_and(|text| !text.is_empty());
        let is_used = entries.iter().any(has_text);
        if is_used { title.into() } else { String::new() }
    };
    let header = [
        "NAME".into(),
        title("CATEGORY", Entry::category),
        "CELLS".into(),
        "SIZE".into(),
        if all_life { "" } else { "RULE" }.into(),
        title("AUTHOR", Entry::author),
    ];
    let rows = entries.iter().map(|entry| {
        let (width, height) = size_of_pattern(entry.pattern());
        [
            entry.name().into(),
            entry.category().unwrap_or_default().into(),
            grouped(entry.pattern().cells().population()),
            format!("{width}×{height}"),
            match all_life {
                true => String::new(),
                false => entry.pattern().rule_string(),
            },
            entry.author().unwrap_or_default().into(),
        ]
    });
    terminal::print_rows(std::iter::once(header).chain(rows), &[2, 3])
}

fn size_of_pattern(pattern: &Pattern) -> (u64, u64) {
    let bounds = pattern.cells().bounds();
    bounds.map_or((0, 0), |bounds| (bounds.width(), bounds.height()))
}
