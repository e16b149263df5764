//! What the commands that build or edit a pattern share.

use std::path::Path;

use anyhow::{Result, anyhow, ensure};
use sparselife::analysis::names::Names;
use sparselife::construct::BuildError;
use sparselife::{Budget, words};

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
