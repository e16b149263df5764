//! `sparselife convert`

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::builder::Resettable;
use sparselife::library::{self, Library};

use super::destination::{self, cannot_write};
use super::rules::Rules;
use super::source::Source;
use super::{UsageError, terminal};
use crate::number::counted;

/// Save a pattern in another format, or many as one JSON library
///
/// If PATTERN is a library or a folder and FILE is JSON, all its patterns are saved, unless
/// --name picks one. The names of subfolders become categories.
#[derive(clap::Args)]
#[command(
    override_usage = "sparselife convert [OPTIONS] <PATTERN|--random <WxH>> <FILE>",
    // After --random the only path is FILE, which arrives as PATTERN. clap's own
    // `allow_missing_positional` would refuse any option between the two paths.
    mut_group("source", |group| group.multiple(true)),
    mut_arg("density", |density| density.conflicts_with(Resettable::Reset)),
    mut_arg("seed", |seed| seed.conflicts_with(Resettable::Reset)),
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

    #[command(flatten)]
    rules: Rules,
}

pub fn run(mut args: Args) -> Result<()> {
    let file = args.take_file()?;
    let to_library = library::is_library_path(&file);
    if args.add && !to_library {
        return Err(UsageError("--add needs a FILE that ends in .json").into());
    }
    let is_whole = to_library && args.source.name.is_none();
    let found = match is_whole {
        true => args.source.gather(&file)?,
        false => args.source.find(None)?.library,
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
    destination::save(&entry, &file)
}

impl Args {
    fn take_file(&mut self) -> Result<PathBuf, UsageError> {
        let file = match (self.source.random, self.file.take()) {
            (Some(_), Some(_)) => return Err(UsageError("give PATTERN or --random, not both")),
            (Some(_), None) => self.source.pattern.take(),
            (None, file) => file,
        };
        file.ok_or(UsageError("name the FILE to write, or `-` to print RLE"))
    }

    fn save_library(&self, mut library: Library, path: &Path) -> Result<()> {
        destination::check_writable(path)?;
        if self.add {
            let existing = Library::open_to_edit(path).with_context(|| cannot_write(path))?;
            let additions = std::mem::replace(&mut library, existing);
            for entry in additions.entries() {
                if let Some(old) = library.insert(entry.clone()) {
                    terminal::say("note", format_args!("{:?} is replaced", old.name()));
                }
            }
        }
        library.save(path).with_context(|| cannot_write(path))?;
        if library.entries().len() != 1 {
            let count = counted(library.entries().len(), "pattern");
            terminal::say("note", format_args!("{} holds {count}", path.display()));
        }
        Ok(())
    }
}
