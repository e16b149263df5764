//! `search` and `collide`

use std::path::PathBuf;

use anyhow::Result;
use pyo3::exceptions::PyBaseException;
use pyo3::prelude::*;
use sparselife::commands::collide::{self as colliding, MOST_SHIPS, Report, are_all_named};
use sparselife::commands::search::{Outputs, Soups};
use sparselife::commands::values::{parse_plain_rule, parse_symmetry};
use sparselife::search::collide::Wanted;

use crate::arguments::{Integer, Keys, keys, optional};
use crate::errors::exception;
use crate::library::{Library, gathered};
use crate::pattern::Pattern;
use crate::work;

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct SoupChoice {
    soups: Option<Integer>,
    first: Option<Integer>,
    root: Option<String>,
    symmetry: Option<String>,
    rule: Option<String>,
}

/// What was found, and the exception that ended the search early, if any did.
#[pyfunction]
pub fn search(
    py: Python,
    choice: SoupChoice,
    outputs: Vec<PathBuf>,
    libraries: Vec<Bound<Library>>,
) -> PyResult<(Keys, Option<Py<PyBaseException>>)> {
    let soups = Soups {
        soups: choice.soups.map(|count| count.count("soups")).transpose()?,
        first: choice
            .first
            .map(|number| number.count("first"))
            .transpose()?,
        root: optional("root", choice.root.as_deref(), str::parse)?,
        symmetry: optional("symmetry", choice.symmetry.as_deref(), parse_symmetry)?,
        rule: optional("rule", choice.rule.as_deref(), parse_plain_rule)?,
    };
    let libraries = gathered(&libraries);
    let (outcome, interruption) = work::interruptibly(py, None, |budget, front| -> Result<_> {
        // The files are written even after Ctrl+C.
        let mut outputs =
            Outputs::new(&outputs, &budget.with_progress(&Default::default()), front)?;
        let names = libraries.names(|_| false, budget, front)?;
        let search = soups.plan(&mut outputs, budget, front)?;
        let (haul, outcome) = soups.run(search, &outputs, budget.progress(), front);
        Ok((haul.named(&names), outcome.err()))
    })?;
    match outcome {
        Ok((haul, failure)) => Ok((
            keys(py, &haul)?,
            interruption
                .or(failure.map(exception))
                .map(|error| error.into_value(py)),
        )),
        Err(error) => Err(interruption.unwrap_or_else(|| exception(error))),
    }
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct CollisionChoice<'py> {
    survives: bool,
    ships: Integer,
    makes: Option<Bound<'py, Pattern>>,
    among_others: bool,
}

#[pyfunction]
pub fn collide(
    py: Python,
    target: &Pattern,
    ship: &Pattern,
    choice: CollisionChoice,
    libraries: Vec<Bound<Library>>,
) -> PyResult<Keys> {
    let wanted = Wanted {
        survives: choice.survives,
        makes: None,
        among_others: choice.among_others,
        ships: choice.ships.within("ships", 1..=MOST_SHIPS.into())? as u32,
    };
    let (product, libraries) = (
        choice.makes.map(|pattern| pattern.get().value.clone()),
        gathered(&libraries),
    );
    let reports = work::long(py, |budget, front| {
        let (collisions, _) = colliding::collide(
            [&target.entry(), &ship.entry()],
            product,
            wanted,
            budget,
            front,
        )?;
        let names = libraries.names(|names| are_all_named(&collisions, names), budget, front)?;
        let reports = collisions
            .iter()
            .map(|collision| Report::of(collision, &names, budget));
        reports.collect::<Result<Vec<_>>>()
    })?;
    keys(py, &reports)
}
