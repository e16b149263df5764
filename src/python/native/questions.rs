//! `identify` and `census`

use pyo3::prelude::*;
use sparselife::analysis::{Analyser, Identity};
use sparselife::commands::census::{self as counting, describe_attempt, explain};
use sparselife::commands::edits;
use sparselife::commands::identify::{Verdict, report_at_once};
use sparselife::{Budget, Options};

use crate::arguments::{Integer, Keys, keys};

use crate::library::{Library, gathered};
use crate::pattern::Pattern;
use crate::{settings, work};

fn analyser(generations: u64, budget: &Budget) -> Analyser {
    Analyser::new().with_budget(generations).within(budget)
}

fn most_generations(budget: Option<Integer>) -> PyResult<u64> {
    budget.map_or(Ok(Analyser::DEFAULT_BUDGET), |generations| {
        generations.count("budget")
    })
}

#[pyfunction]
pub fn identify(
    py: Python,
    pattern: &Pattern,
    budget: Option<Integer>,
    libraries: Vec<Bound<Library>>,
) -> PyResult<Keys> {
    let (pattern, most, libraries) = (
        &pattern.value,
        most_generations(budget)?,
        gathered(&libraries),
    );
    let quick = analyser(most, &settings::budget(py));
    if let Some(report) = report_at_once(pattern, &quick, &libraries) {
        return keys(py, &report);
    }
    let report = work::long(py, |budget, front| {
        let verdict =
            Verdict::of(pattern, &analyser(most, budget)).map_err(|error| explain(error, front))?;
        if let Identity::Unknown(attempt) = &verdict.identity {
            front.note(&describe_attempt(attempt, front));
        }
        Ok(verdict.report(&libraries.names(
            |names| verdict.is_fully_named(names),
            budget,
            front,
        )?))
    })?;
    keys(py, &report)
}

#[pyfunction]
pub fn census(
    py: Python,
    pattern: &Pattern,
    generations: Option<Integer>,
    budget: Option<Integer>,
) -> PyResult<Vec<(String, u128)>> {
    let (pattern, most) = (&pattern.value, most_generations(budget)?);
    let generations = generations.map(Integer::generations).transpose()?;
    if generations.is_none()
        && most >= Analyser::DEFAULT_BUDGET
        && let Some(counts) = py.detach(|| counting::counts_at_once(pattern))
    {
        return Ok(counts);
    }
    work::towards(py, generations, |budget, front| {
        let analyser = analyser(most, budget);
        let census = match generations {
            Some(generations) => analyser.census(&edits::advanced(
                pattern,
                generations,
                Options::new(),
                budget,
            )?),
            None => counting::settle(&analyser, pattern.clone(), front),
        };
        Ok(counting::counts(
            &census.map_err(|error| explain(error, front))?,
        ))
    })
}

#[pyfunction]
pub fn objects(py: Python, pattern: &Pattern, budget: Option<Integer>) -> PyResult<Vec<Pattern>> {
    let (pattern, most) = (&pattern.value, most_generations(budget)?);
    let objects = work::long(py, |budget, front| {
        let census = analyser(most, budget)
            .census(pattern)
            .map_err(|error| explain(error, front))?;
        Ok(counting::objects(&census, pattern, budget)?)
    })?;
    Ok(objects.into_iter().map(Pattern::from).collect())
}
