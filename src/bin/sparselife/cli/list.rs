//! `sparselife list`

use std::path::PathBuf;

use anyhow::{Result, bail};
use serde::Serialize;
use sparselife::analysis::Kind;
use sparselife::analysis::index::{Query, Speed, Summary};
use sparselife::construct::Book;
use sparselife::library::{Axes, Entry, Library, path_on_disk};
use sparselife::{Options, Pattern};

use super::values::{parse_axes, parse_memory};
use super::{names, source, terminal, watch};
use sparselife::number::{grouped, parse_count};

/// List the presets, or the patterns of a library
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sparselife list
  sparselife list --search gun
  sparselife list all.zip --kind gun --period 46
  sparselife list --speed c/5
  sparselife list all.zip --does splitter
    sparselife list --gliders 3
  sparselife list lexicon.json --json
  sparselife list ~/patterns/")]
pub struct Args {
    /// A JSON library, a list of apgcodes, a lexicon, a pattern file, a folder or zip archive of
    /// them, or `-` for standard input
    #[arg(value_hint = clap::ValueHint::AnyPath)]
    library: Option<PathBuf>,

    /// Only those with all these words in their name, file name, category, author or description
    #[arg(short, long, value_name = "WORDS")]
    search: Option<String>,

    /// Also say what each pattern is. That is worked out once and cached, and every filter needs it
    #[arg(long)]
    identify: bool,

    /// Only those of this kind: still-life, oscillator, spaceship, gun, puffer, rake, settles, dies
    /// or unknown
    #[arg(long, value_name = "K", help_heading = "Filters")]
    kind: Option<Kind>,

    /// Only those of this period
    #[arg(long, value_name = "N", value_parser = parse_count, help_heading = "Filters")]
    period: Option<u64>,

    /// Only those of this speed: c/5, 2c/5, "c/5 diagonal" or "(2,1)c/6"
    #[arg(long, help_heading = "Filters")]
    speed: Option<Speed>,

    /// Only the parts that do this to gliders: "reflector 90", eater, splitter, converter, multiplier,
    /// "repeat < 50" or "fits p30", or several of these
    #[arg(long, value_name = "JOB", value_parser = parse_job, help_heading = "Filters")]
    does: Option<Query>,

    /// Only those that we can make from at most this many gliders, with the recipes of this library and your own
    #[arg(long, value_name = "N", help_heading = "Filters")]
    gliders: Option<u32>,

    /// Identify with at most this many threads [default: one per core]
    #[arg(long, value_name = "N")]
    threads: Option<std::num::NonZeroUsize>,

    /// List in JSON, with descriptions
    #[arg(long)]
    json: bool,

    /// List instead the files of a folder or archive that were not read, each with the reason
    #[arg(long, requires = "library")]
    #[arg(conflicts_with_all = ["search", "identify", "kind", "period", "speed", "does", "gliders"])]
    skipped: bool,

    /// The order of bare pairs in another program's JSON: `yx` is row first [default: the one that
    /// the file shows, else xy]
    #[arg(long, value_name = "xy|yx", value_parser = parse_axes)]
    axes: Option<Axes>,

    /// Use at most this much memory for the patterns: 100M, 4G [default: half of what there is]
    #[arg(long, value_name = "SIZE", value_parser = parse_memory)]
    memory: Option<usize>,
}

fn parse_job(text: &str) -> Result<Query, &'static str> {
    Some(Query::new(text)).filter(Query::is_only_about_parts).ok_or("expected a job such as \"reflector 90\", eater, splitter, converter, multiplier, \"repeat < 50\" or \"fits p30\"")
}

impl Args {
    fn needs_an_index(&self) -> bool {
        self.identify
            || self.kind.is_some()
            || self.period.is_some()
            || self.speed.is_some()
            || self.does.is_some()
            || self.gliders.is_some()
    }

    fn lets_through(&self, summary: &Summary) -> bool {
        let has_speed = |speed: Speed| {
            summary
                .velocity()
                .is_some_and(|velocity| speed.fits(velocity))
        };
        self.kind.is_none_or(|kind| summary.kind() == kind)
            && self
                .period
                .is_none_or(|period| summary.period() == Some(period))
            && self.speed.is_none_or(has_speed)
            && self
                .does
                .as_ref()
                .is_none_or(|job| job.is_met_by(summary.roles()))
    }

    fn options(&self) -> Options {
        let options = Options::new().with_threads(self.threads.map_or(0, usize::from));
        self.memory
            .map_or(options, |limit| options.with_memory_limit(limit))
    }
}

/// More unread files than this share their warnings, which may then not name them all.
const MANY_FILES: usize = 8;

/// An entry, and if that was asked, what it is and how many gliders make it.
type Listed<'a> = (&'a Entry, Option<&'a Summary>, Option<u32>);

pub fn run(args: Args) -> Result<()> {
    watch::exit_on_interrupt();
    if let Some(path) = &args.library
        && let Some(word) = path
            .to_str()
            .filter(|word| word.starts_with(char::is_alphabetic))
        && !path_on_disk(path).exists()
        && !Library::presets().search(word).is_empty()
    {
        bail!("no file or folder is named {word:?}; --search {word:?} looks among the presets");
    }
    let library = match &args.library {
        Some(path) => &source::open(
            path,
            &source::read_options(args.axes, source::options(args.memory)),
        )?,
        None => Library::presets(),
    };
    if args.skipped {
        return print_skipped(library, args.json);
    }
    terminal::warn(library.warnings());
    if library.unread_count() > MANY_FILES {
        terminal::say(
            "note",
            "--skipped lists each of those files, with the reason",
        );
    }
    let found = library.search(args.search.as_deref().unwrap_or_default());
    let index = match args.needs_an_index() {
        true => names::index(found.iter().copied(), args.does.is_some(), args.options())?,
        false => Default::default(),
    };
    let mut book = Book::default();
    if args.gliders.is_some() {
        book = names::Libraries::default().open(args.options())?.book()?;
        if args.library.is_some() {
            book.extend(&names::steps("", library, args.options())?);
        }
    }
    let listed = |(place, entry)| {
        (
            entry,
            index.get(place),
            index.get(place).and_then(|it| book.cost(it)),
        )
    };
    let mut entries: Vec<Listed> = found.into_iter().enumerate().map(listed).collect();
    entries.retain(|&(_, summary, cost)| {
        summary.is_none_or(|summary| args.lets_through(summary))
            && args
                .gliders
                .is_none_or(|most| cost.is_some_and(|cost| cost <= most))
    });
    if args.json {
        terminal::print_json_array(entries.into_iter().map(Row::of))
    } else if entries.is_empty() {
        terminal::say("note", "there are no patterns to list");
        Ok(())
    } else {
        print_table(&entries)
    }
}

fn print_skipped(library: &Library, as_json: bool) -> Result<()> {
    let files = library.unread_files();
    if as_json {
        let object = |(file, reason)| serde_json::json!({"file": file, "reason": reason});
        return terminal::print_json_array(files.map(object));
    }
    if files.len() == 0 {
        terminal::say("note", "every file was read");
        return Ok(());
    }
    let rows = std::iter::once(("FILE", "REASON")).chain(files);
    let rows = Vec::from_iter(rows.map(|(file, reason)| [file.into(), reason.into()]));
    terminal::print_table(&rows, &[])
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
    #[serde(flatten)]
    verdict: Option<Verdict<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    gliders: Option<u32>,
}

#[derive(Serialize)]
struct Verdict<'a> {
    kind: Kind,
    period: Option<u64>,
    dx: Option<i64>,
    dy: Option<i64>,
    apgcode: Option<&'a str>,
}

impl<'a> Verdict<'a> {
    fn of(summary: &'a Summary) -> Self {
        Self {
            kind: summary.kind(),
            period: summary.period(),
            dx: summary.velocity().map(|velocity| velocity.dx()),
            dy: summary.velocity().map(|velocity| velocity.dy()),
            apgcode: summary.apgcode(),
        }
    }
}

impl<'a> Row<'a> {
    fn of((entry, summary, gliders): Listed<'a>) -> Self {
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
            verdict: summary.map(Verdict::of),
            gliders,
        }
    }
}

/// Columns that would say nothing are left out.
fn print_table(entries: &[Listed]) -> Result<()> {
    let life = Pattern::default();
    let all_life = entries.iter().all(|(entry, ..)| {
        let pattern = entry.pattern();
        pattern.rule() == life.rule() && pattern.topology() == life.topology()
    });
    let title = |title: &str, text: fn(&Entry) -> Option<&str>| {
        let has_text = |(entry, ..): &Listed| text(entry).is_some_and(|text| !text.is_empty());
        let is_used = entries.iter().any(has_text);
        if is_used { title.into() } else { String::new() }
    };
    let verdict = |summary: Option<&Summary>| {
        let speed = summary
            .and_then(Summary::velocity)
            .filter(|velocity| velocity.is_moving());
        let cells = [
            summary.map(|summary| summary.kind().to_string()),
            summary.and_then(Summary::period).map(grouped),
            speed.map(|speed| speed.to_string()),
        ];
        cells.map(Option::unwrap_or_default)
    };
    let [kind, period, speed] =
        [(0, "KIND"), (1, "PERIOD"), (2, "SPEED")].map(|(column, title)| {
            let is_used = entries
                .iter()
                .any(|&(_, summary, _)| !verdict(summary)[column].is_empty());
            if is_used { title.into() } else { String::new() }
        });
    // A category mostly repeats the kind.
    let shows_category = kind.is_empty();
    let header = [
        "NAME".into(),
        if shows_category {
            title("CATEGORY", Entry::category)
        } else {
            kind
        },
        period,
        speed,
        if entries.iter().any(|it| it.2.is_some()) {
            "GLIDERS"
        } else {
            ""
        }
        .into(),
        "CELLS".into(),
        "SIZE".into(),
        if all_life { "" } else { "RULE" }.into(),
        title("AUTHOR", Entry::author),
    ];
    let rows = entries.iter().map(|&(entry, summary, cost)| {
        let [kind, period, speed] = verdict(summary);
        let (width, height) = size_of_pattern(entry.pattern());
        [
            entry.name().into(),
            if shows_category {
                entry.category().unwrap_or_default().into()
            } else {
                kind
            },
            period,
            speed,
            cost.map(grouped).unwrap_or_default(),
            grouped(entry.pattern().cells().population()),
            format!("{width}×{height}"),
            match all_life {
                true => String::new(),
                false => entry.pattern().rule_string(),
            },
            entry.author().unwrap_or_default().into(),
        ]
    });
    terminal::print_rows(std::iter::once(header).chain(rows), &[2, 4, 5, 6])
}

fn size_of_pattern(pattern: &Pattern) -> (u64, u64) {
    let bounds = pattern.cells().bounds();
    bounds.map_or((0, 0), |bounds| (bounds.width(), bounds.height()))
}
