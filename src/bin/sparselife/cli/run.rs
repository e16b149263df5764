//! `sparselife run`

use std::mem::ManuallyDrop;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use serde::Serialize;
use sparselife::commands::UsageError;
use sparselife::commands::building::rewound;
use sparselife::commands::saving;
use sparselife::commands::values::parse_step;
use sparselife::library::Entry;
use sparselife::{CellSet, Pattern, Progress, StepError, Universe, csv};

use super::setup::Setup;
use super::source::is_standard_stream;
use super::{building, destination, terminal, watch};
use sparselife::number::{grouped, parse_count};

/// The rows of a slow run reach their reader at least this often.
const FLUSH_INTERVAL: Duration = Duration::from_millis(100);

/// Advance a pattern, and report or save the result
///
/// If Ctrl+C or a limit stops the run early, the generation that was reached is reported and
/// saved. The run can go on from that file.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sparselife run r-pentomino -g 1103
  sparselife run gosper-glider-gun -g 1e18 --json
  sparselife run acorn -g 5206 --every 10 > acorn.csv
  sparselife run breeder.rle -g 1e6 -o later.mc
  sparselife run gliders.rle --back 200 -o earlier.rle
  sparselife run library.json --name pulsar -g 1 -o -
  sparselife run --random 256x256 --seed 7 --bounded 256x256 --edges wrap -g 10_000")]
pub struct Args {
    /// Advance by this many generations: 1000000, 1_000_000, 1e6, 2^20 or 2**20
    #[arg(short, long, value_name = "N", value_parser = parse_count, default_value = "0")]
    #[arg(allow_negative_numbers = true)]
    generations: u64,

    /// Rewind by this many generations instead: take each still life, oscillator and spaceship back
    /// along its own path
    #[arg(long, value_name = "N", value_parser = parse_count, conflicts_with_all = ["generations", "every"])]
    #[arg(allow_negative_numbers = true)]
    back: Option<u64>,

    /// Save the result as .rle, .cells, .lif, .mc or .json, each also with .gz; `-` prints RLE
    #[arg(short, long, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    output: Option<PathBuf>,

    /// Print the population and bounds as CSV: at the start, after every K generations, and at the end
    #[arg(long, value_name = "K", value_parser = parse_step, conflicts_with = "json")]
    #[arg(allow_negative_numbers = true)]
    every: Option<u64>,

    /// Report in JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    setup: Setup,
}

pub fn run(args: Args) -> Result<()> {
    if args.every.is_some() && args.output.as_deref().is_some_and(is_standard_stream) {
        return Err(UsageError("--every and `-o -` cannot share standard output".into()).into());
    }
    building::check_output(args.output.as_deref(), args.json)?;
    let mut entry = args.setup.entry()?;
    if let Some(path) = &args.output {
        saving::check_keeps_text(&entry, path)?;
    }
    if let Some(generations) = args.back {
        let rewind = |budget: &_| rewound(entry.pattern(), generations, budget);
        let earlier = building::build(&args.setup.resources.budget(), rewind)?;
        entry = entry.with_pattern(earlier);
    }
    // The process ends after this run, and that frees a large universe much sooner.
    let options = args.setup.options();
    let mut universe = ManuallyDrop::new(Universe::with_options(entry.pattern(), options));
    // The first cells would take up memory all through the run.
    let emptied = entry.pattern().clone().with_cells(CellSet::new());
    let entry = entry.with_pattern(emptied);
    if args.generations == 0 && args.every.is_none() {
        return args.deliver(&universe, entry);
    }
    let work = |progress: &Progress| args.advance(&mut universe, entry, progress);
    match args.output {
        // Saving is inside, so that Ctrl+C cannot cut it short.
        Some(_) => watch::interruptible(work),
        None => watch::expendable(work),
    }
}

impl Args {
    fn advance(&self, universe: &mut Universe, entry: Entry, progress: &Progress) -> Result<()> {
        let start = universe.generation();
        let outcome = match self.every {
            Some(stride) => self.tabulate(universe, stride, progress)?,
            None => watch::with_bar(progress, Some(self.generations), || {
                universe.step_with(self.generations, progress)
            }),
        };
        let Err(stop) = outcome else {
            return self.deliver(universe, entry);
        };
        let reached = grouped(universe.generation());
        if universe.generation() == start && stop != StepError::Cancelled {
            return Err(stop).context(format!("cannot run on from generation {reached}"));
        }
        self.deliver(universe, entry)
            .with_context(|| format!("stopped at generation {reached} ({stop})"))?;
        let saved = match &self.output {
            Some(path) if !is_standard_stream(path) => {
                format!(", which is saved in {}", path.display())
            }
            _ => String::new(),
        };
        Err(stop).context(format!("stopped at generation {reached}{saved}"))
    }

    /// Runs, and prints a row at each stride. The rows show the progress.
    fn tabulate(
        &self,
        universe: &mut Universe,
        stride: u64,
        progress: &Progress,
    ) -> Result<Result<(), StepError>> {
        let (mut left, mut outcome) = (self.generations, Ok(()));
        terminal::print(|out| {
            writeln!(out, "{}", csv::HEADER)?;
            let mut flushed = Instant::now();
            while outcome.is_ok() {
                let row = csv::row(
                    universe.generation(),
                    universe.population(),
                    universe.bounds(),
                );
                writeln!(out, "{row}")?;
                if left == 0 {
                    break;
                }
                if flushed.elapsed() > FLUSH_INTERVAL {
                    flushed = out.flush().map(|()| Instant::now())?;
                }
                outcome = universe.step_with(stride.min(left), progress);
                left -= stride.min(left);
            }
            Ok(())
        })?;
        // The reader has gone away early, but the file is still wanted.
        if outcome.is_ok() && self.output.is_some() {
            outcome = universe.step_with(left, progress);
        }
        Ok(outcome)
    }

    fn deliver(&self, universe: &Universe, entry: Entry) -> Result<()> {
        let report = Report::of(universe);
        if let Some(path) = &self.output {
            let entry = ManuallyDrop::new(entry.with_pattern(universe.to_pattern()));
            destination::save(&entry, path)?;
            if is_standard_stream(path) {
                return Ok(());
            }
        }
        match self.json {
            _ if self.every.is_some() => Ok(()),
            true => terminal::print_json(&report),
            false => report.print(),
        }
    }
}

#[derive(Serialize)]
struct Report {
    generation: u64,
    population: u128,
    bounds: Option<Bounds>,
    rule: String,
    engine: String,
}

#[derive(Serialize)]
struct Bounds {
    x: i64,
    y: i64,
    width: u64,
    height: u64,
}

impl Report {
    fn of(universe: &Universe) -> Self {
        let rules = (Pattern::default().with_rule(universe.rule())).with_states(universe.states());
        Self {
            generation: universe.generation(),
            population: universe.population(),
            bounds: universe.bounds().map(|bounds| Bounds {
                x: bounds.left(),
                y: bounds.top(),
                width: bounds.width(),
                height: bounds.height(),
            }),
            rule: rules.with_topology(universe.topology()).rule_string(),
            engine: universe.engine().to_string(),
        }
    }

    fn print(self) -> Result<()> {
        let bounds = self.bounds.map_or("none".into(), |bounds| {
            let (width, height) = (grouped(bounds.width), grouped(bounds.height));
            format!("{width} × {height} at ({}, {})", bounds.x, bounds.y)
        });
        let rows = [
            ("Generation", grouped(self.generation)),
            ("Population", grouped(self.population)),
            ("Bounds", bounds),
            ("Rule", self.rule),
            ("Engine", self.engine),
        ];
        terminal::print_table(&rows.map(|(label, value)| [label.into(), value]), &[])
    }
}
