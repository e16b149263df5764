//! What `identify` and `census` share: the `--budget` option, and their words for results.

use anyhow::Result;
use sparselife::StepError;
use sparselife::analysis::names::{Name, Names};
use sparselife::analysis::{Analyser, AnalysisError, Attempt, Census, Obstacle, Tally, Trend};

use sparselife::words::title;

use super::setup::Setup;
use super::terminal::{self, print_line};
use super::watch;
use sparselife::number::{counted, grouped, parse_count};

pub const NOT_PERIODIC: &str = "not periodic";

#[derive(clap::Args)]
pub struct Budget {
    /// Give up after this many generations. More than the default also allows busier and larger
    /// patterns
    #[arg(long, value_name = "N", value_parser = parse_count)]
    #[arg(default_value_t = Analyser::DEFAULT_BUDGET, allow_negative_numbers = true)]
    budget: u64,
}

impl Budget {
    /// Does an analysis that shows its progress and that Ctrl+C cancels.
    pub fn spend<T>(
        &self,
        setup: &Setup,
        work: impl FnOnce(&Analyser) -> Result<T, AnalysisError>,
    ) -> Result<T> {
        let analyser = Analyser::new().with_budget(self.budget);
        let analyser = analyser.with_options(setup.options());
        watch::watch(None, |progress| {
            work(&analyser.with_progress(progress)).map_err(explain)
        })
    }
}

fn explain(error: AnalysisError) -> anyhow::Error {
    match error {
        AnalysisError::Cancelled => StepError::Cancelled.into(),
        AnalysisError::TooLarge { .. } => {
            anyhow::anyhow!("{error}; --budget and --memory set that limit")
        }
        error => error.into(),
    }
}

pub fn are_all_named(census: &Census, names: &Names) -> bool {
    (census.tallies().iter()).all(|tally| names.of(&tally.species()).is_some())
}

/// The two keys of a name in JSON.
#[derive(Default, serde::Serialize)]
pub struct NameKeys {
    pub name: Option<String>,
    /// Only for a name that is not a preset's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name_source: Option<String>,
}

impl From<Option<Name>> for NameKeys {
    fn from(name: Option<Name>) -> Self {
        let from_library = name.as_ref().filter(|name| !name.is_built_in());
        Self {
            name_source: from_library.map(|name| name.source.clone()),
            name: name.map(|name| name.text),
        }
    }
}

pub fn print_census(census: &Census, names: &Names) -> Result<()> {
    let loose = census.remainder().population();
    let cells = census.tallies().iter().map(Tally::population).sum::<u128>() + loose;
    let generation = grouped(census.generation());
    if cells == 0 {
        return print_line(format!("Generation {generation} is empty."));
    }
    let objects = counted(census.objects().count() as u128, "object");
    let cells = counted(cells, "cell");
    print_line(format!(
        "Generation {generation} has {cells} and {objects}:"
    ))?;
    print_line("")?;
    let mut rows = vec![["Count", "Object", "Cells", "Apgcode"].map(String::from)];
    rows.extend(census.tallies().iter().map(|tally| {
        [
            grouped(tally.objects().len() as u128),
            title(&tally.species(), names),
            grouped(tally.population()),
            tally.species().apgcode().unwrap_or_default().into(),
        ]
    }));
    if loose > 0 {
        rows.push([
            String::new(),
            format!("({NOT_PERIODIC})"),
            grouped(loose),
            String::new(),
        ]);
    }
    terminal::print_table(&rows, &[0, 2])
}

pub fn describe_attempt(attempt: &Attempt) -> String {
    let population = counted(attempt.population, "cell");
    if attempt.generations == 0 && attempt.obstacle == Obstacle::Population {
        return format!(
            "{population} are too many to analyse; --budget and --memory set the limit"
        );
    }
    let generations = counted(attempt.generations, "generation");
    if attempt.trend == Some(Trend::Quadratic) {
        return format!(
            "it grows quadratically, as a breeder does, to {population} in {generations}. That is \
             measured, not proved; a larger --budget looks further"
        );
    }
    let trend = match attempt.trend {
        Some(trend) => format!(" Its growth is {trend}, as measured and not proved."),
        None => String::new(),
    };
    let growth = attempt.growth.map_or(String::new(), |(cells, period)| {
        let (cells, period) = (counted(cells, "cell"), counted(period, "generation"));
        format!(", gaining {cells} every {period}")
    });
    let obstacle = match attempt.obstacle {
        Obstacle::Population => "It grew too large to go on",
        Obstacle::Work => "It is too busy to run for longer",
        _ => "That was the whole budget",
    };
    format!(
        "in {generations} it did not settle, repeat with a period up to {}, or prove to be one gun, puffer \
         or rake. By then it had {population}{growth}.{trend} {obstacle}; \
         a larger --budget looks further",
        grouped(attempt.longest_period),
    )
}
