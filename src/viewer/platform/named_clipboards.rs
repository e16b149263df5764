//! The named clipboards, which are the entries of one library file that all windows share.

use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::library::{Entry, Library, ReadOptions};
use crate::sys::disk;
use crate::viewer::words;
use crate::{Budget, Pattern};

/// More than these belong in a library.
const MOST_CLIPBOARDS: usize = 20;

pub fn list(file: &Path, budget: &Budget) -> Result<Vec<Entry>> {
    if !disk::is_file(file) {
        return Ok(Vec::new());
    }
    let library = Library::open_with(file, &ReadOptions::new().with_budget(budget));
    Ok(library
        .with_context(|| file.display().to_string())?
        .entries()
        .to_vec())
}

/// Returns what to tell the user.
pub fn keep(file: &Path, name: &str, pattern: &Pattern, budget: &Budget) -> Result<String> {
    let add = || {
        ensure!(!pattern.map().is_empty(), "there are no live cells");
        file.parent().map_or(Ok(()), disk::create_dir_all)?;
        Library::edit(file, budget, |library| {
            let is_new = library
                .insert(Entry::new(pattern.clone()).with_name(name))
                .is_none();
            ensure!(
                !is_new || library.entries().len() <= MOST_CLIPBOARDS,
                "there are {MOST_CLIPBOARDS} named clipboards already; use one of their names, or save to a library"
            );
            Ok(())
        })
    };
    add().context("nothing copied")?;
    Ok(format!(
        "Copied {} to “{name}”",
        words::cells(pattern.cells().population())
    ))
}

pub fn take(file: &Path, name: &str, budget: &Budget) -> Result<Entry> {
    let entry = list(file, budget)?
        .into_iter()
        .find(|entry| entry.name() == name);
    entry.with_context(|| format!("there is no clipboard named “{name}”"))
}

/// Returns those that are left.
pub fn forget(file: &Path, name: &str, budget: &Budget) -> Result<Vec<Entry>> {
    Library::edit(file, budget, |library| {
        library.remove(name);
        Ok(library.entries().to_vec())
    })
}
