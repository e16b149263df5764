//! `sparselife search`

mod report;

use std::io::IsTerminal;
use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Context, Result};
use sparselife::analysis::names::Names;
use sparselife::commands::search::{Outputs, Soups};
use sparselife::commands::values::{parse_plain_rule, parse_symmetry};
use sparselife::number::{counted, grouped, parse_count};
use sparselife::search::{Haul, Root, SearchError, Symmetry};
use sparselife::{Budget, Rule, StepError};

use super::front::Terminal;
use super::names::{self, Libraries};
use super::setup::Resources;
use super::{terminal, watch};

/// Run random soups and count the objects that they leave
///
/// The soups are Catagolue's: soup 7 of the root k_mine has the seed k_mine7, and `--soup k_mine7`
/// opens it in any other command. Nothing is sent anywhere.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sparselife search --soups 100000
  sparselife search -o haul.json                 Search until Ctrl+C; run it again to resume
  sparselife search --rule HighLife --symmetry D8_1 --soups 1e5 -o finds.library.json
  sparselife search --root k_mine --first 1e6 --soups 1e6 -o second.json
  sparselife search --merge first.json second.json -o both.json")]
pub struct Args {
    /// The start of every seed [default: that of the -o file, or a new one]
    #[arg(long, value_name = "TEXT")]
    root: Option<Root>,

    /// The number of the first soup [default: 0]
    #[arg(long, value_name = "I", value_parser = parse_count, allow_negative_numbers = true)]
    first: Option<u64>,

    /// How many soups to count, with those that the -o file has already: 1000000, 1e6 or 2^20
    /// [default: until Ctrl+C]
    #[arg(long, value_name = "N", value_parser = parse_count, allow_negative_numbers = true)]
    soups: Option<u64>,

    /// C1, C2_1, C2_2, C2_4, C4_1, C4_4, D2_+1, D2_+2, D2_x, D4_+1, D4_+2, D4_+4, D4_x1, D4_x4,
    /// D8_1, D8_4, 8x32, 4x64, 2x128 or 1x256 [default: that of the -o file, or C1]
    #[arg(long, value_name = "S", value_parser = parse_symmetry)]
    symmetry: Option<Symmetry>,

    /// A two-state rule: B36/S23, HighLife [default: that of the -o file, or Life]
    #[arg(long, value_parser = parse_plain_rule)]
    rule: Option<Rule>,

    /// Search nothing, but add up the files of other searches
    #[arg(long, value_name = "FILE", num_args = 1.., value_hint = clap::ValueHint::FilePath)]
    #[arg(conflicts_with_all = ["root", "first", "soups", "symmetry", "rule"])]
    merge: Vec<PathBuf>,

    /// Save to this file; may be repeated. NAME.json is saved as the search goes, and a search goes
    /// on from it. NAME.library.json gets the finds as patterns, and NAME.txt apgsearch's haul text
    #[arg(short, long, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    output: Vec<PathBuf>,

    #[command(flatten)]
    libraries: Libraries,

    /// Report in JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    resources: Resources,
}

pub fn run(args: Args) -> Result<()> {
    let budget = args.resources.budget();
    let outputs = Outputs::new(&args.output, &budget, &Terminal)?;
    // Ctrl+C ends most searches, so the libraries are indexed first.
    let options = args.resources.options();
    let names = names::look_up(&args.libraries.open(options)?, options, |_| false)?;
    match args.merge.is_empty() {
        true => search(&args, outputs, &names, &budget),
        false => merge(&args, outputs, &names, &budget),
    }
}

fn merge(args: &Args, mut outputs: Outputs, names: &Names, budget: &Budget) -> Result<()> {
    let mut total = None::<Haul>;
    outputs.keep_only_numbers();
    for path in &args.merge {
        let name = path.display();
        let open = || Haul::open(path, budget);
        let haul = match &total {
            Some(total) => total.while_held(budget, open),
            None => open(),
        };
        let haul = haul.with_context(|| format!("cannot read {name}"))?;
        match &mut total {
            Some(total) => total
                .merge(haul)
                .with_context(|| format!("cannot add {name}"))?,
            None => total = Some(haul),
        }
    }
    let total = total.context("no file was given")?;
    outputs.check_nothing_is_lost(&total)?;
    report::warn_of_gaps(&total);
    watch::interruptible(|_| outputs.finish(&total))?;
    report::print(&total.named(names), args.json)
}

fn search(args: &Args, mut outputs: Outputs, names: &Names, budget: &Budget) -> Result<()> {
    let soups = Soups {
        root: args.root.clone(),
        first: args.first,
        soups: args.soups,
        symmetry: args.symmetry,
        rule: args.rule,
    };
    let search = soups.plan(&mut outputs, budget, &Terminal)?;
    let (before, started) = (search.soups_done(), Instant::now());
    if args.soups.is_none() {
        let root = search.root();
        terminal::say(
            "note",
            format_args!("searching {root} until Ctrl+C; --soups N sets an end"),
        );
    }
    let (done, outcome) = watch::interruptible(|progress| {
        let (haul, outcome) = soups.run(search, &outputs, progress, &Terminal);
        let done = haul.soups() - before;
        (
            done,
            report::print(&haul.named(names), args.json).and(outcome),
        )
    });
    if done > 0 && std::io::stderr().is_terminal() {
        let rate = grouped((done as f64 / started.elapsed().as_secs_f64()).round());
        terminal::say("note", format_args!("{rate} soups a second"));
    }
    outcome.map_err(|error| match error.downcast_ref() {
        Some(SearchError::Cancelled) => {
            let after = format!("stopped after {}{}", counted(done, "soup"), outputs.hint());
            anyhow::Error::new(StepError::Cancelled).context(after)
        }

        _ => error,
    })
}
