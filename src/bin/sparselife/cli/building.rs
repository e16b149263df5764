//! What the commands that build or edit a pattern share.

use std::path::Path;

use anyhow::{Result, anyhow, ensure};
use serde::Serialize;
use sparselife::analysis::names::Names;
use sparselife::construct::BuildError;
use sparselife::format::{self, Format};
use sparselife::library::Entry;
use sparselife::{Budget, Pattern, words};

use super::source::is_standard_stream;
use super::{UsageError, destination, watch};

/// Does work that shows its progress and that Ctrl+C cancels.
pub fn build<T>(budget: &Budget, work: impl FnOnce(&Budget) -> Result<T, BuildError>) -> Result<T> {
    watch::watch(None, |progress| {
        work(&budget.with_progress(progress))
            .map_err(|error| anyhow!(words::refusal(&error, &Names::default())))
    })
}

/// Fails if the result could not go there, so that no work is done for nothing.
pub fn check_output(output: Option<&Path>, is_json: bool) -> Result<()> {
    let Some(path) = output else { return Ok(()) };
    ensure!(
        !(is_json && is_standard_stream(path)),
        UsageError("--json and `-o -` cannot share standard output")
    );
    destination::check(path)
}

/// Saves what was built, or prints it if nothing else is asked for. Returns whether it was printed.
pub fn deliver(entry: &Entry, output: Option<&Path>, is_json: bool) -> Result<bool> {
    let Some(path) = output.or((!is_json).then_some(Path::new("-"))) else {
        return Ok(false);
    };
    destination::save(entry, path)?;
    Ok(is_standard_stream(path))
}

pub fn rle(pattern: &Pattern) -> Result<String> {
    Ok(format::to_text(pattern, Format::Rle, usize::MAX)?)
}

/// So many parts of one kind, in JSON.
#[derive(Serialize)]
pub struct PartCount<'a> {
    name: &'a str,
    count: usize,
}

impl<'a> PartCount<'a> {
    pub fn all(parts: &'a [(String, usize)]) -> Vec<Self> {
        parts
            .iter()
            .map(|(name, count)| Self {
                name,
                count: *count,
            })
            .collect()
    }
}
