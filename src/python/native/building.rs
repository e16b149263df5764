//! `find`, `gun`, `route` and `synthesize`. What is built comes with its report.

use std::time::Duration;

use anyhow::Context;
use pyo3::prelude::*;
use sparselife::commands::building::{self, GunReport, PlaceReport, RecipeReport, RouteReport};
use sparselife::construct::USUAL_SEARCH_TIME;
use sparselife::number::{grouped, parse_count};
use sparselife::{LimitError, Rect};

use crate::arguments::{Keys, keys, parsed};
use crate::errors::{InputError, exception};
use crate::library::{Library, gathered};
use crate::pattern::Pattern;
use crate::work;

/// What a place takes in Python, and on its way there.
const BYTES_PER_PLACE: usize = 512;

#[pyfunction]
pub fn find(
    py: Python,
    scene: &Pattern,
    part: &Pattern,
) -> PyResult<Vec<(i64, i64, &'static str, u64)>> {
    work::long(py, |budget, _| {
        let (copies, limit) = (
            building::find(&part.entry(), &scene.value, budget)?,
            budget.memory_limit(),
        );
        let places = copies.places(Rect::PLANE, limit / BYTES_PER_PLACE, budget)?;
        let places = places.ok_or(LimitError::Memory { limit });
        let places = places.with_context(|| {
            format!(
                "cannot list {} copies, though count() counts them",
                grouped(copies.count())
            )
        })?;
        // There may be millions, and tuples are the quickest to make.
        Ok(places
            .into_iter()
            .map(PlaceReport::of)
            .map(|it| (it.x, it.y, it.orientation, it.phase))
            .collect())
    })
}

#[pyfunction]
pub fn count(py: Python, scene: &Pattern, part: &Pattern) -> PyResult<u128> {
    work::long(py, |budget, _| {
        Ok(building::find(&part.entry(), &scene.value, budget)?.count())
    })
}

#[pyfunction]
pub fn replace(py: Python, scene: &Pattern, old: &Pattern, new: &Pattern) -> PyResult<Pattern> {
    let replaced = work::long(py, |budget, _| {
        let copies = building::find(&old.entry(), &scene.value, budget)?;
        building::replaced(&copies, &scene.value, &new.entry(), budget)
    })?;
    Ok(scene.changed_to(replaced))
}

#[pyfunction]
pub fn gun(py: Python, period: &str, libraries: Vec<Bound<Library>>) -> PyResult<(Pattern, Keys)> {
    let (period, libraries) = (parsed("period", period, parse_count)?, gathered(&libraries));
    let gun = work::long(py, |budget, front| {
        building::gun(
            period,
            &building::stock_for_gun(period, &libraries, budget, front)?,
            budget,
        )
    })?;
    let report = keys(py, &GunReport::of(period, &gun).map_err(exception)?)?;
    Ok((gun.pattern.into(), report))
}

#[pyfunction]
pub fn route(
    py: Python,
    scene: &Pattern,
    to: &Pattern,
    any_time: bool,
    libraries: Vec<Bound<Library>>,
) -> PyResult<(Pattern, Keys)> {
    let libraries = gathered(&libraries);
    let (wired, wiring) = work::long(py, |budget, front| {
        let stock = libraries.parts(budget, front)?;
        building::route(&scene.value, &to.value, any_time, &stock, budget)
    })?;
    let report = keys(py, &RouteReport::of(&wired, &wiring).map_err(exception)?)?;
    Ok((scene.changed_to(wired), report))
}

#[pyfunction]
pub fn synthesize(
    py: Python,
    pattern: &Pattern,
    search_time: Option<f64>,
    libraries: Vec<Bound<Library>>,
) -> PyResult<(Pattern, Keys)> {
    const MOST_SECONDS: f64 = u32::MAX as f64;
    let time = match search_time {
        None => USUAL_SEARCH_TIME,
        Some(seconds @ 0.0..) => Duration::from_secs_f64(seconds.min(MOST_SECONDS)),
        Some(_) => {
            return Err(InputError::new_err(
                "search_time must be a number of seconds from 0 up",
            ));
        }
    };
    let libraries = gathered(&libraries);
    let (gliders, recipe) = work::long(py, |budget, front| {
        building::synthesize(&pattern.value, &libraries, time, budget, front)
    })?;
    let report = keys(py, &RecipeReport::of(&gliders, &recipe).map_err(exception)?)?;
    Ok((gliders.into(), report))
}
