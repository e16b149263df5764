//! Patterns from text, files and chance, and back to text and files.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use pyo3::prelude::*;
use sparselife::commands::saving::{cannot_write, check_keeps_text};
use sparselife::commands::text;
use sparselife::commands::values::{parse_axes, parse_density, parse_soup_area};
use sparselife::format::Format;
use sparselife::library::{Axes, Entry, Library, ReadOptions};
use sparselife::search::Soup;
use sparselife::{Budget, Rule};

use crate::arguments::{Integer, optional, parsed};
use crate::pattern::Pattern;
use crate::work;

#[pyfunction]
pub fn read(py: Python, content: Option<&[u8]>, rule: Option<&str>) -> PyResult<Pattern> {
    let is_short = rule.is_none() && content.is_none_or(text::is_quick_to_read);
    let entry = work::sized(py, is_short, |budget, front| match content {
        Some(content) => text::read(content, rule, budget, front),
        None => text::under_rule(Entry::new(Default::default()), rule, front),
    })?;
    Ok(entry.into())
}

pub fn open(path: &Path, axes: Option<Axes>, budget: &Budget) -> Result<Library> {
    let options = axes.into_iter().fold(
        ReadOptions::new().with_budget(budget),
        ReadOptions::with_axes,
    );
    Library::open_with(path, &options).with_context(|| format!("cannot read {}", path.display()))
}

#[pyfunction]
pub fn load(
    py: Python,
    path: PathBuf,
    name: Option<&str>,
    rule: Option<&str>,
    axes: Option<&str>,
) -> PyResult<Pattern> {
    let axes = optional("axes", axes, parse_axes)?;
    let entry = work::long(py, |budget, front| {
        let entry = text::pick(
            &open(&path, axes, budget)?,
            name,
            &path.to_string_lossy(),
            front,
        )?;
        text::under_rule(entry, rule, front)
    })?;
    Ok(entry.into())
}

#[pyfunction]
pub fn soup(seed: &str, symmetry: &str) -> PyResult<Pattern> {
    let (seed, symmetry) = (
        parsed("seed", seed, str::parse)?,
        parsed("symmetry", symmetry, str::parse)?,
    );
    Ok(Soup {
        seed,
        symmetry,
        rule: Rule::LIFE,
    }
    .pattern()
    .into())
}

#[pyfunction]
pub fn random(py: Python, size: &str, density: &str, seed: Integer) -> PyResult<Pattern> {
    const SMALL_AREA: u128 = 1 << 16;
    let (area, density) = (
        parsed("size", size, parse_soup_area)?,
        parsed("density", density, parse_density)?,
    );
    let (seed, is_short) = (
        seed.count("seed")?,
        u128::from(area.width()) * u128::from(area.height()) <= SMALL_AREA,
    );
    Ok(work::sized(py, is_short, |budget, _| {
        text::random_soup(area, density, seed, budget)
    })?
    .into())
}

#[pyfunction]
pub fn write(py: Python, pattern: &Pattern, format: &str) -> PyResult<String> {
    let of_extension =
        |text: &str| Format::from_path(format!("a.{text}")).filter(|_| !text.contains('.'));
    let format = parsed("format", format, |text| {
        of_extension(text).ok_or("expected rle, cells, lif or mc")
    })?;
    // A picture has all the dead cells too.
    let is_short = pattern.is_small() && format != Format::Plaintext;
    work::sized(py, is_short, |budget, _| {
        text::write(&pattern.value, format, budget)
    })
}

#[pyfunction]
pub fn save(py: Python, pattern: &Pattern, path: PathBuf) -> PyResult<()> {
    work::long(py, |budget, front| {
        let entry = pattern.entry();
        check_keeps_text(&entry, &path)?;
        let warnings = entry
            .save_with(&path, budget)
            .with_context(|| cannot_write(&path))?;
        warnings
            .iter()
            .for_each(|warning| front.warn(&warning.to_string()));
        Ok(())
    })
}
