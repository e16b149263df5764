//! Libraries, and `list`.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Context;
use pyo3::prelude::*;
use sparselife::commands::listing::{Filter, Row};
use sparselife::commands::saving::cannot_write;
use sparselife::commands::values::{parse_axes, parse_job};
use sparselife::commands::{Libraries, OpenLibrary};
use sparselife::library::{self, Entry};

use crate::arguments::{Integer, Keys, keys, optional};
use crate::errors::{InputError, exception};
use crate::pattern::Pattern;
use crate::{reading, work};

#[pyclass(frozen, module = "sparselife._native")]
pub struct Library {
    /// `None` stands for the presets.
    open: Option<Arc<OpenLibrary>>,
}

/// The libraries of one call. The presets are always used anyway.
pub fn gathered(libraries: &[Bound<Library>]) -> Libraries {
    Libraries(
        libraries
            .iter()
            .filter_map(|library| library.get().open.clone())
            .collect(),
    )
}

impl Library {
    fn own(&self) -> Option<&library::Library> {
        self.open.as_deref().map(OpenLibrary::library)
    }

    fn all(&self) -> &library::Library {
        self.own().unwrap_or(library::Library::presets())
    }
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct Wanted {
    search: String,
    identify: bool,
    kind: Option<String>,
    period: Option<Integer>,
    speed: Option<String>,
    does: Option<String>,
    gliders: Option<Integer>,
}

#[pymethods]
impl Library {
    #[new]
    fn new(py: Python, path: Option<PathBuf>, axes: Option<&str>) -> PyResult<Self> {
        let axes = optional("axes", axes, parse_axes)?;
        let open = |path: PathBuf| {
            work::long(py, |budget, front| {
                let open = OpenLibrary::new(&path, reading::open(&path, axes, budget)?);
                (open.library().warnings().iter())
                    .for_each(|warning| front.warn(&format!("{}: {warning}", open.title())));
                Ok(Arc::new(open))
            })
        };
        Ok(Self {
            open: path.map(open).transpose()?,
        })
    }

    fn names(&self) -> Vec<&str> {
        self.all().entries().iter().map(Entry::name).collect()
    }

    fn get(&self, name: &str) -> PyResult<Pattern> {
        Ok(self.all().require(name).map_err(exception)?.clone().into())
    }

    fn rows(&self, py: Python, wanted: Wanted) -> PyResult<Keys> {
        let most = |count: Integer| {
            count
                .within("gliders", 0..=u32::MAX.into())
                .map(|count| count as u32)
        };
        let filter = Filter {
            search: wanted.search,
            identify: wanted.identify,
            kind: optional("kind", wanted.kind.as_deref(), str::parse)?,
            period: wanted
                .period
                .map(|period| period.count("period"))
                .transpose()?,
            speed: optional("speed", wanted.speed.as_deref(), str::parse)?,
            does: optional("does", wanted.does.as_deref(), parse_job)?,
            gliders: wanted.gliders.map(most).transpose()?,
        };
        let entries = work::long(py, |budget, front| filter.list(self.own(), budget, front))?;
        keys(py, &Vec::from_iter(entries.iter().map(Row::of)))
    }
}

#[pyfunction]
pub fn add_to_library(
    py: Python,
    path: PathBuf,
    patterns: Vec<(String, Bound<Pattern>)>,
) -> PyResult<()> {
    if !library::is_library_path(&path) {
        return Err(InputError::new_err(format!(
            "{}: a library's name ends in .json",
            cannot_write(&path)
        )));
    }
    let mut new = library::Library::new();
    for (name, pattern) in patterns {
        new.insert(pattern.get().entry().with_name(name));
    }
    work::long(py, |budget, front| {
        let warn =
            |old: &Entry| front.warn(&format!("the pattern named {:?} was replaced", old.name()));
        new.add_to(&path, budget, warn)
            .map(drop)
            .with_context(|| cannot_write(&path))
    })
}
