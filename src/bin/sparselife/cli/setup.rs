//! The arguments of every command that runs a pattern.

use std::path::Path;

use anyhow::Result;
use sparselife::library::Entry;
use sparselife::{Budget, Engine, Options, Pattern};

use super::rules::Rules;
use super::source::{self, Source};
use super::terminal;
use sparselife::commands::values::parse_memory;

/// A pattern, its rule and grid, and how to run it. Flatten it in after a command's own options.
#[derive(clap::Args)]
pub struct Setup {
    #[command(flatten)]
    pub source: Source,

    #[command(flatten)]
    pub rules: Rules,

    /// How generations are computed; all engines give the same cells
    #[arg(
        long,
        value_enum,
        ignore_case = true,
        default_value = "auto",
        help_heading = "Engine"
    )]
    engine: EngineName,

    #[command(flatten)]
    pub resources: Resources,
}

/// What a command may use of the machine.
#[derive(clap::Args)]
pub struct Resources {
    /// Use at most this many threads [default: one per core]
    #[arg(long, value_name = "N", help_heading = "Engine")]
    #[arg(value_parser = clap::value_parser!(u16).range(1..))]
    threads: Option<u16>,

    /// Use at most this much memory for cells and caches: 100M, 4G [default: half of what there is]
    #[arg(long, value_name = "SIZE", value_parser = parse_memory, help_heading = "Engine")]
    memory: Option<usize>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum EngineName {
    /// Whichever of tiles, hashlife and streams proves fastest during the run
    Auto,
    /// A hash set of live cells: the plain definition, and slow
    Cells,
    /// Bitmap tiles and vector instructions: best for chaos
    Tiles,
    /// A quadtree that remembers: best for regular patterns over long times
    Hashlife,
    /// HashLife that keeps opposite glider streams apart: best for self-constructing patterns
    Streams,
}

impl Setup {
    /// The pattern, under its rule and on its grid. Warnings go to standard error.
    pub fn pattern(&self) -> Result<Pattern> {
        Ok(self.entry()?.pattern().clone())
    }

    /// As `pattern`, with what its library says about it.
    pub fn entry(&self) -> Result<Entry> {
        let found = self.source.find(&self.rules, self.options())?;
        let entry = self.rules.apply(self.source.pick(&found.library)?)?;
        terminal::warn(entry.warnings());
        Ok(entry)
    }

    /// The one pattern that the value of an option names.
    pub fn entry_of(&self, value: &Path) -> Result<Entry> {
        source::single(value, &self.rules, self.options())
    }

    /// The engine and its resources.
    pub fn options(&self) -> Options {
        self.resources.options().with_engine(match self.engine {
            EngineName::Auto => Engine::Auto,
            EngineName::Cells => Engine::Cells,
            EngineName::Tiles => Engine::Tiles,
            EngineName::Hashlife => Engine::HashLife,
            EngineName::Streams => Engine::Streams,
        })
    }
}

impl Resources {
    pub fn budget(&self) -> Budget {
        self.options().budget()
    }

    pub fn options(&self) -> Options {
        source::options(self.memory).with_threads(self.threads.map_or(0, usize::from))
    }
}
