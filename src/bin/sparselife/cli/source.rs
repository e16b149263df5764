//! Where a pattern comes from: a file, standard input, a preset, an apgcode, a link or chance.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use clap::builder::{PathBufValueParser, TypedValueParser};
use sparselife::library::{Axes, Entry, Library, LibraryError, ReadOptions};
use sparselife::link::Link;
use sparselife::search::{Seed, Soup, Symmetry};
use sparselife::{Budget, Options, Rect, Rule, Universe};

use super::front::Terminal;
use super::rules::Rules;
use super::{terminal, watch};
use sparselife::commands::text;
use sparselife::commands::values::{parse_axes, parse_density, parse_soup_area};
use sparselife::number::{grouped, parse_count};

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("source").args(["pattern", "random", "soup"]).required(true))]
pub struct Source {
    /// A file, `-` for standard input, a preset's name, an apgcode or a link
    #[arg(value_hint = clap::ValueHint::AnyPath)]
    #[arg(value_parser = PathBufValueParser::new().map(sparselife::library::path_on_disk))]
    pub pattern: Option<PathBuf>,

    /// Pick the pattern of this name from a library
    #[arg(long, conflicts_with_all = ["random", "soup"], help_heading = "Pattern")]
    pub name: Option<String>,

    /// The order of bare pairs in another program's JSON: `yx` is row first [default: the one that
    /// the file shows, else xy]
    #[arg(long, value_name = "xy|yx", value_parser = parse_axes)]
    #[arg(conflicts_with_all = ["random", "soup"], help_heading = "Pattern")]
    pub axes: Option<Axes>,

    /// Use a random soup of this size instead of PATTERN
    #[arg(long, value_name = "WxH", value_parser = parse_soup_area, help_heading = "Pattern")]
    pub random: Option<Rect>,

    /// The share of the soup's cells that are alive: 0.3 or 30% [default: 0.5]
    #[arg(long, value_name = "D", value_parser = parse_density, help_heading = "Pattern")]
    #[arg(requires = "random", conflicts_with_all = ["pattern", "soup"])]
    density: Option<f64>,

    /// Make the same soup each time [default: a new seed, which is printed]
    #[arg(long, value_name = "S", value_parser = parse_count, help_heading = "Pattern")]
    #[arg(requires = "random", conflicts_with_all = ["pattern", "soup"])]
    seed: Option<u64>,

    /// Use the soup that has this seed in `search` and in Catagolue instead of PATTERN
    #[arg(long, value_name = "SEED", help_heading = "Pattern")]
    soup: Option<Seed>,

    /// The symmetry of --soup, such as C2_4, D4_+1 or D8_1 [default: C1]
    #[arg(long, value_name = "S", help_heading = "Pattern")]
    #[arg(requires = "soup", conflicts_with_all = ["pattern", "random"])]
    symmetry: Option<Symmetry>,
}

/// The patterns that the arguments point to.
pub struct Found {
    pub library: Library,
    /// The file or folder that they came from.
    #[cfg_attr(
        not(feature = "viewer"),
        expect(dead_code, reason = "only the viewer saves back")
    )]
    pub path: Option<PathBuf>,
}

impl Source {
    /// Whether a soup stands in for PATTERN.
    pub fn is_made(&self) -> bool {
        self.random.is_some() || self.soup.is_some()
    }

    /// PATTERN, if that is a link.
    pub fn link(&self) -> Option<&str> {
        as_link(self.pattern.as_deref()?)
    }

    /// Reads or makes the patterns. Only a link is put under the rules here, since it has to be run.
    pub fn find(&self, rules: &Rules, options: Options) -> Result<Found> {
        let entry = match (&self.pattern, self.random) {
            (_, Some(area)) => self.random_soup(area, &options.budget())?,
            (None, None) => {
                let soup = Soup {
                    seed: self.soup.clone().context("no pattern was given")?,
                    symmetry: self.symmetry.unwrap_or_default(),
                    rule: Rule::LIFE,
                };
                Entry::new(soup.pattern())
            }
            _ if let Some(link) = self.link() => followed(link, rules, options)?,
            (Some(path), None) => match built_in(path)? {
                Some(entry) => entry,
                None => {
                    let library = open(path, &read_options(self.axes, options))?;
                    let path = (!is_standard_stream(path)).then(|| path.clone());
                    return Ok(Found { library, path });
                }
            },
        };
        let mut library = Library::new();
        library.insert(entry);
        Ok(Found {
            library,
            path: None,
        })
    }

    /// As `find`, for patterns that will be gathered in `output`. What an earlier run left there is
    /// no part of the folder that it lies in.
    pub fn gather(&self, output: &Path, rules: &Rules, options: Options) -> Result<Library> {
        match &self.pattern {
            Some(path)
                if path.is_dir() && !is_standard_stream(path) && built_in(path)?.is_none() =>
            {
                let options = read_options(self.axes, options);
                open(path, &options.with_excluded_file(output))
            }
            _ => Ok(self.find(rules, options)?.library),
        }
    }

    /// The entry that `--name` picks, or else the one that the library stands for.
    pub fn pick(&self, library: &Library) -> Result<Entry> {
        let subject = self.pattern.as_deref().map(describe).unwrap_or_default();
        text::pick(library, self.name.as_deref(), &subject, &Terminal)
    }

    fn random_soup(&self, area: Rect, budget: &Budget) -> Result<Entry> {
        let density = self.density.unwrap_or(0.5);
        let seed = (self.seed).unwrap_or_else(|| sparselife::entropy() >> 32);
        let pattern = text::random_soup(area, density, seed, budget)?;
        if self.seed.is_none() {
            terminal::say("note", format_args!("--seed {seed} makes this soup again"));
        }
        Ok(Entry::new(pattern))
    }
}

/// The argument as a link or another address, unless a file has that name.
fn as_link(path: &Path) -> Option<&str> {
    (path.to_str()).filter(|text| Link::is_meant_by(text) && !path.exists())
}

/// The pattern of a link, run to the generation that the link names under the rule that was asked for.
fn followed(link: &str, rules: &Rules, options: Options) -> Result<Entry> {
    let link = Link::parse(link, &options.budget())?;
    let (entry, generation) = (rules.apply(link.entry)?, link.generation);
    let mut universe = Universe::with_options(entry.pattern(), options);
    let way = generation - universe.generation();
    watch::watch(Some(way), |progress| Ok(universe.step_with(way, progress)?))
        .with_context(|| format!("cannot run the link to generation {}", grouped(generation)))?;
    Ok(entry.with_pattern(universe.to_pattern()))
}

/// The one pattern that the value of an option names, as PATTERN would.
pub fn single(path: &Path, rules: &Rules, options: Options) -> Result<Entry> {
    if let Some(link) = as_link(path) {
        return followed(link, rules, options);
    }
    if let Some(entry) = built_in(path)? {
        return Ok(entry);
    }
    let library = open(path, &read_options(None, options))?;
    let count = grouped(library.entries().len());
    let entry = library.main_entry().cloned();
    entry.with_context(|| format!("{} holds {count} patterns, not one", describe(path)))
}

/// As `single`, under the rule and on the grid that were asked for. Warnings go to standard error.
pub fn under_rules(path: &Path, rules: &Rules, options: Options) -> Result<Entry> {
    let entry = single(path, rules, options)?;
    let entry = if as_link(path).is_some() {
        entry
    } else {
        rules.apply(entry)?
    };
    terminal::warn(entry.warnings());
    Ok(entry)
}

/// As `under_rules`, for a pattern whose cells are all that matters.
pub fn with_warnings(path: &Path, options: Options) -> Result<Entry> {
    under_rules(path, &Rules::default(), options)
}

/// The preset or apgcode that the argument names, unless a file has that name.
fn built_in(path: &Path) -> Result<Option<Entry>> {
    let metadata = path.metadata();
    if is_standard_stream(path) || metadata.as_ref().is_ok_and(|file| !file.is_dir()) {
        return Ok(None);
    }
    let name = path.to_string_lossy();
    let preset = Library::presets().require(&name);
    match preset {
        Ok(entry) => Ok(Some(entry.clone())),
        _ if metadata.is_ok() || name.contains('.') => Ok(None),
        _ if sparselife::format::is_code_of_object(&name) => {
            let library = Library::from_bytes(name.as_bytes()).with_context(|| name.to_string())?;
            Ok(library
                .entries()
                .first()
                .map(|entry| entry.clone().with_name(name)))
        }
        _ if name.contains(std::path::is_separator) => Ok(None),
        Err(LibraryError::UnknownName { suggestions, .. }) if !suggestions.is_empty() => {
            Err(anyhow!(
                "no file or preset is named {name:?}; close presets: {}",
                suggestions.join(", ")
            ))
        }
        Err(_) => bail!("no file or preset is named {name:?}; `sparselife list` shows the presets"),
    }
}

/// The options for a `--memory` that may not have been given.
pub fn options(memory_limit: Option<usize>) -> Options {
    memory_limit.map_or_else(Options::new, |bytes| {
        Options::new().with_memory_limit(bytes)
    })
}

/// The options for an `--axes` that may not have been given.
pub fn read_options(axes: Option<Axes>, options: Options) -> ReadOptions {
    let options = ReadOptions::new().with_budget(&options.budget());
    match axes {
        Some(axes) => options.with_axes(axes),
        None => options,
    }
}

/// Opens a file, a folder, standard input, or the pattern that a link starts with.
pub fn open(path: &Path, options: &ReadOptions) -> Result<Library> {
    if let Some(link) = as_link(path) {
        let mut library = Library::new();
        library.insert(Link::parse(link, &Budget::default())?.entry);
        return Ok(library);
    }
    let library = if is_standard_stream(path) {
        if io::stdin().is_terminal() {
            let end = if cfg!(windows) {
                "Ctrl+Z and Enter"
            } else {
                "Ctrl+D"
            };
            terminal::say("note", format!("paste a pattern, then press {end}"));
        }
        Library::from_reader_with(io::stdin().lock(), options)
    } else {
        Library::open_with(path, options)
    };
    library.with_context(|| format!("cannot read {}", describe(path)))
}

/// Whether the path is `-`.
pub fn is_standard_stream(path: &Path) -> bool {
    path.as_os_str() == "-"
}

fn describe(path: &Path) -> String {
    match is_standard_stream(path) {
        true => "standard input".into(),
        false => path.display().to_string(),
    }
}
