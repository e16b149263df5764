//! `sparselife list`

use std::path::PathBuf;

use anyhow::{Result, bail};
use sparselife::analysis::Kind;
use sparselife::analysis::index::{Query, Speed, Summary};
use sparselife::commands::listing::{Filter, Listed, Row, size_of_pattern};
use sparselife::commands::values::{parse_axes, parse_job, parse_memory};
use sparselife::library::{Axes, Entry, Library, path_on_disk};
use sparselife::number::{grouped, parse_count};
use sparselife::{Options, Pattern};

use super::front::Terminal;
use super::{source, terminal, watch};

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

impl Args {
    fn options(&self) -> Options {
        let options = Options::new().with_threads(self.threads.map_or(0, usize::from));
        self.memory
            .map_or(options, |limit| options.with_memory_limit(limit))
    }
}

/// More unread files than this share their warnings, which may then not name them all.
const MANY_FILES: usize = 8;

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
    let budget = args.options().budget();
    let filter = Filter {
        search: args.search.unwrap_or_default(),
        identify: args.identify,
        kind: args.kind,
        period: args.period,
        speed: args.speed,
        does: args.does,
        gliders: args.gliders,
    };
    let own = args.library.is_some().then_some(library);
    let entries = watch::within(&budget, |budget| filter.list(own, budget, &Terminal))?;
    if args.json {
        terminal::print_json_array(entries.iter().map(Row::of))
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
                .any(|(_, summary, _)| !verdict(summary.as_ref())[column].is_empty());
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
    let rows = entries.iter().map(|(entry, summary, cost)| {
        let [kind, period, speed] = verdict(summary.as_ref());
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
