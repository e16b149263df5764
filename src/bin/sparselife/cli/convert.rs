//! `sparselife convert`

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::builder::Resettable;
use sparselife::commands::UsageError;
use sparselife::library::{self, Library};

use super::rules::Rules;
use super::source::{self, Source};
use super::{destination, terminal, watch};
use sparselife::commands::saving;
use sparselife::commands::values::parse_memory;
use sparselife::number::counted;

/// Save a pattern in another format, or many as one JSON library
///
/// If PATTERN is a library or a folder and FILE is JSON, all its patterns are saved, unless
/// --name picks one. The names of subfolders become categories.
#[derive(clap::Args)]
#[command(
    override_usage = "sparselife convert [OPTIONS] <PATTERN|--random <WxH>|--soup <SEED>> <FILE>",
    // After --random or --soup the only path is FILE, which arrives as PATTERN. clap's own
    // `allow_missing_positional` would refuse any option between the two paths.
    mut_group("source", |group| group.multiple(true)),
    mut_arg("density", |density| density.conflicts_with(Resettable::Reset).conflicts_with("soup")),
    mut_arg("seed", |seed| seed.conflicts_with(Resettable::Reset).conflicts_with("soup")),
    mut_arg("symmetry", |flag| flag.conflicts_with(Resettable::Reset).conflicts_with("random")),
    mut_arg("soup", |soup| soup.conflicts_with("random")),
    after_help = "\
Examples:
  sparselife convert gun.mc gun.rle
  sparselife convert xq4_153 -
  sparselife convert lexicon.json --name pulsar pulsar.cells
  sparselife convert ~/patterns/ all.json
  sparselife convert find.rle mine.json --add"
)]
pub struct Args {
    #[command(flatten)]
    source: Source,

    /// The file to write: .rle, .cells, .lif, .mc or .json, each also with .gz; `-` prints RLE
    #[arg(value_hint = clap::ValueHint::FilePath)]
    file: Option<PathBuf>,

    /// Add to the JSON library in FILE, replacing only entries of the same name
    #[arg(long)]
    add: bool,

    /// Use at most this much memory for the patterns that are read: 100M, 4G [default: half of what
    /// there is]
    #[arg(long, value_name = "SIZE", value_parser = parse_memory)]
    memory: Option<usize>,

    #[command(flatten)]
    rules: Rules,
}

pub fn run(mut args: Args) -> Result<()> {
    watch::exit_on_interrupt();
    let file = args.take_file()?;
    let to_library = library::is_library_path(&file);
    if args.add && !to_library {
        return Err(UsageError("--add needs a FILE that ends in .json".into()).into());
    }
    let is_whole = to_library && args.source.name.is_none();
    let options = source::options(args.memory);
    let found = if is_whole {
        args.source.gather(&file, &args.rules, options)?
    } else {
        args.source.find(&args.rules, options)?.library
    };
    if !args.add && (!is_whole || found.entries().len() == 1) {
        destination::check(&file)?;
    }
    if is_whole && !args.rules.are_given() {
        terminal::warn(found.warnings());
        return args.save_library(found, &file);
    }
    let entry = args.rules.apply(args.source.pick(&found)?)?;
    terminal::warn(entry.warnings());
    if args.add {
        let mut library = Library::new();
        library.insert(entry);
        return args.save_library(library, &file);
    }
    if source::is_standard_stream(&file) {
        return destination::save(&entry, &file);
    }
    saving::check_keeps_text(&entry, &file)?;
    let budget = options.budget();
    let warnings =
        destination::interruptibly(&file, &budget, |budget| entry.save_with(&file, budget))?;
    terminal::warn(warnings);
    Ok(())
}

impl Args {
    fn take_file(&mut self) -> Result<PathBuf, UsageError> {
        let file = match (self.source.is_made(), self.file.take()) {
            (true, Some(_)) if self.source.random.is_some() => {
                return Err(UsageError("give PATTERN or --random, not both".into()));
            }
            (true, Some(_)) => return Err(UsageError("give PATTERN or --soup, not both".into())),
            (true, None) => self.source.pattern.take(),
            (false, file) => file,
        };
        file.ok_or(UsageError(
            "name the FILE to write, or `-` to print RLE".into(),
        ))
    }

    fn save_library(&self, library: Library, path: &Path) -> Result<()> {
        saving::check_writable(path)?;
        let mut replaced = Vec::new();
        let count =
            destination::interruptibly(path, &source::options(self.memory).budget(), |budget| {
                if !self.add {
                    library.save_with(path, budget)?;
                    return Ok(library.entries().len());
                }
                library.add_to(path, budget, |old| replaced.push(old.name().to_owned()))
            })?;
        report_replaced(&replaced);
        if count != 1 {
            let count = counted(count, "pattern");
            terminal::say("note", format_args!("{} holds {count}", path.display()));
        }
        Ok(())
    }
}

fn report_replaced(names: &[String]) {
    const MOST_NAMED: usize = 20;
    for name in names.iter().take(MOST_NAMED) {
        terminal::say("note", format_args!("{name:?} is replaced"));
    }
    if names.len() > MOST_NAMED {
        let count = counted(names.len(), "pattern");
        terminal::say("note", format_args!("{count} are replaced in all"));
    }
}
