//! What `identify` and `census` share: the `--budget` option, and the table of a census.

use anyhow::Result;
use sparselife::analysis::names::Names;
use sparselife::analysis::{Analyser, AnalysisError, Census, Tally};
use sparselife::commands::census::{NOT_PERIODIC, explain};
use sparselife::number::{counted, grouped, parse_count};
use sparselife::words::title;

use super::front::Terminal;
use super::setup::Setup;
use super::terminal::{self, print_line};
use super::watch;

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
            work(&analyser.with_progress(progress)).map_err(|error| explain(error, &Terminal))
        })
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
