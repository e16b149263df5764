//! What holds for every call in this process.

use std::path::PathBuf;
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

use pyo3::prelude::*;
use sparselife::commands::values::parse_memory;
use sparselife::{Budget, Folders, Progress, Rule, default_memory_limit};

use crate::arguments::{Integer, parsed};
use crate::errors::MissingFileError;

struct Settings {
    /// Calls that run at once share it.
    pool: Budget,
    threads: usize,
}

/// It is locked only while the interpreter is held, so a fork never finds it locked.
static SETTINGS: LazyLock<Mutex<Settings>> = LazyLock::new(|| {
    Mutex::new(Settings {
        pool: Budget::default(),
        threads: 0,
    })
});

fn settings() -> MutexGuard<'static, Settings> {
    SETTINGS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The budget for one call, with a handle of its own.
pub fn budget(_: Python) -> Budget {
    settings().pool.with_progress(&Progress::new())
}

#[pyfunction]
pub fn memory_limit() -> usize {
    settings().pool.memory_limit()
}

#[pyfunction]
pub fn set_memory(size: Option<&str>) -> PyResult<()> {
    let bytes = size
        .map(|text| parsed("memory", text, parse_memory))
        .transpose()?;
    let mut settings = settings();
    settings.pool =
        Budget::new(bytes.unwrap_or_else(default_memory_limit)).with_threads(settings.threads);
    Ok(())
}

#[pyfunction]
pub fn set_threads(count: Option<Integer>) -> PyResult<()> {
    let count = count.map_or(Ok(0), |count| count.within("threads", 1..=u16::MAX.into()))?;
    let mut settings = settings();
    settings.threads = count as usize;
    settings.pool = settings.pool.with_threads(settings.threads);
    Ok(())
}

#[pyfunction]
pub fn set_rule_folders(mut folders: Vec<PathBuf>) -> PyResult<()> {
    if let Some(missing) = folders.iter().find(|folder| !folder.is_dir()) {
        return Err(MissingFileError::new_err(format!(
            "there is no folder {}",
            missing.display()
        )));
    }
    folders.push(Folders::find().rules);
    Rule::look_in(folders, Folders::of_golly());
    Ok(())
}
