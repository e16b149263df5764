//! What the commands that build or edit a pattern share.

use std::path::Path;

use anyhow::{Result, ensure};
use sparselife::Budget;
use sparselife::commands::UsageError;
use sparselife::library::Entry;

use super::source::is_standard_stream;
use super::{destination, watch};

/// Does work that shows its progress and that Ctrl+C cancels.
pub fn build<T>(budget: &Budget, work: impl FnOnce(&Budget) -> Result<T>) -> Result<T> {
    watch::watch(None, |progress| work(&budget.with_progress(progress)))
}

/// Fails if the result could not go there, so that no work is done for nothing.
pub fn check_output(output: Option<&Path>, is_json: bool) -> Result<()> {
    let Some(path) = output else { return Ok(()) };
    ensure!(
        !(is_json && is_standard_stream(path)),
        UsageError("--json and `-o -` cannot share standard output".into())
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
