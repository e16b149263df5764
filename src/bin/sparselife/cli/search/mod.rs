//! `sparselife search`

mod output;
mod report;

use std::io::IsTerminal;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, bail};
use sparselife::analysis::AnalysisError;
use sparselife::analysis::names::Names;
use sparselife::number::{counted, grouped, parse_count};
use sparselife::search::{Haul, Root, Search, SearchError, Symmetry};
use sparselife::{Budget, Progress, Rule, States, StepError};

use super::names::Libraries;
use super::setup::Resources;
use super::{terminal, watch};
use output::Outputs;

/// The time between looks at the progress bar and the clock.
const SLICE: Duration = Duration::from_millis(250);

/// A new search is saved soon, and then at doubling intervals up to this.
const MOST_TIME_BETWEEN_SAVES: Duration = Duration::from_secs(30);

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

fn parse_symmetry(text: &str) -> Result<Symmetry, String> {
    match text.parse()? {
        symmetry if Symmetry::ALL.contains(&symmetry) => Ok(symmetry),
        symmetry => Err(format!(
            "mirrored soups are only opened with --soup; use {}",
            symmetry.name()
        )),
    }
}

fn parse_plain_rule(text: &str) -> Result<Rule, String> {
    match Rule::parse_with_states(text).map_err(|error| error.to_string())? {
        (_, _, Some(grid)) if grid.is_bounded() => {
            Err("soups run on the unbounded plane; leave out the grid".into())
        }
        (rule, ..) if !rule.is_like_life() => {
            Err(AnalysisError::NeedsTwoStates(rule.family()).to_string())
        }
        (rule, States::Two, _) => Ok(rule),
        (rule, ..) => Err(format!("a search counts live cells only; use {rule}")),
    }
}

pub fn run(args: Args) -> Result<()> {
    let budget = args.resources.budget();
    let outputs = Outputs::new(&args.output, &budget)?;
    // Ctrl+C ends most searches, so the libraries are indexed first.
    let names = (args.libraries.open(args.resources.options())?).names(|_| false)?;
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
    let mut search = plan(args, &mut outputs, budget)?;
    let (left, started) = (search.soups_left(), Instant::now());
    if args.soups.is_none() {
        let root = search.root();
        terminal::say(
            "note",
            format_args!("searching {root} until Ctrl+C; --soups N sets an end"),
        );
    }
    let (done, outcome) = watch::interruptible(|progress| {
        let outcome = advance(&mut search, args.soups, &outputs, progress);
        let done = left - search.soups_left();
        // What has been found is kept, whatever ended the search.
        let (haul, measured) = search.finish();
        let saved = outputs
            .finish(&haul)
            .map_err(|error| outputs.rescue(&haul, error));
        let kept = report::print(&haul.named(names), args.json).and(saved);
        (done, kept.and(outcome).and(measured.map_err(Into::into)))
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
        Some(SearchError::Full(..)) => anyhow!("{error:#}; a larger --memory allows more"),
        _ => error,
    })
}

/// The search that the arguments ask for, going on from the saved one if there is any.
fn plan(args: &Args, outputs: &mut Outputs, budget: &Budget) -> Result<Search> {
    let saved = outputs.take_saved();
    let old = saved.as_ref().map(|(_, haul)| haul);
    let asked = Haul::new(
        args.rule.or(old.map(Haul::rule)).unwrap_or_default(),
        args.symmetry
            .or(old.map(Haul::symmetry))
            .unwrap_or_default(),
    );
    let root = (args
        .root
        .as_ref()
        .or(old.and_then(|haul| haul.roots().next()))
        .cloned())
    .unwrap_or_else(|| Root::from_entropy(sparselife::entropy()));
    let first = args
        .first
        .or(old.and_then(|haul| haul.first_soup(&root)))
        .unwrap_or(0);
    let Some(end) = args
        .soups
        .map_or(Some(u64::MAX), |soups| first.checked_add(soups))
    else {
        bail!("--first and --soups together go beyond 2^64");
    };
    let haul = match saved {
        None => asked,
        Some((path, haul)) => {
            let cannot = || format!("cannot go on from {}", path.display());
            haul.check_extensible().with_context(cannot)?;
            asked.check_like(&haul).with_context(cannot)?;
            match (haul.root(), &args.root) {
                (Some(own), _) if *own == root => {}
                (Some(own), _) => bail!("{}: its root is {own}, not {root}", cannot()),
                (None, _) => bail!("{}: it is merged from several roots", cannot()),
            }
            let soups = counted(haul.soups(), "soup");
            terminal::say(
                "note",
                format_args!("going on from {soups} in {}", path.display()),
            );
            haul
        }
    };
    Ok(Search::new(haul, root, first..end, budget)?)
}

/// Runs the search to its end, showing its progress and saving it now and then.
fn advance(
    search: &mut Search,
    total: Option<u64>,
    outputs: &Outputs,
    progress: &Progress,
) -> Result<()> {
    let (bar, left) = (watch::bar_of_soups(total), search.soups_left());
    let before = total.map_or(0, |total| total - left);
    let (started, mut next_save) = (Instant::now(), Duration::ZERO);
    while search.soups_left() > 0 {
        if started.elapsed() >= next_save && outputs.saves_as_it_goes() {
            outputs.save_so_far(search.haul(progress)?)?;
            let wait = started.elapsed().clamp(2 * SLICE, MOST_TIME_BETWEEN_SAVES);
            next_save = started.elapsed() + wait;
        }
        search.advance(SLICE, progress)?;
        let done = left - search.soups_left();
        let rate = grouped((done as f64 / started.elapsed().as_secs_f64()).round());
        bar.set_message(format!(
            "{rate} a second, {}",
            counted(search.kinds(), "kind")
        ));
        bar.set_position(before + done);
    }
    Ok(())
}
