//! A pattern, and the new ones that can be made of it.

use std::sync::Arc;

use anyhow::Result;
use pyo3::prelude::*;
use sparselife::commands::cells::{self, FEW};
use sparselife::commands::edits::{self, Combination};
use sparselife::commands::{building, text};
use sparselife::library::Entry;
use sparselife::{Budget, CellSet, Engine, Options, Orientation, words};

use crate::arguments::{Area, Integer, cell, choice, rect};
use crate::errors::exception;
use crate::{settings, work};

#[pyclass(frozen, module = "sparselife._native")]
pub struct Pattern {
    pub value: sparselife::Pattern,
    /// What its file said of it, without the cells. A save keeps that.
    origin: Option<Arc<Entry>>,
}

impl From<sparselife::Pattern> for Pattern {
    fn from(value: sparselife::Pattern) -> Self {
        Self {
            value,
            origin: None,
        }
    }
}

impl From<Entry> for Pattern {
    fn from(entry: Entry) -> Self {
        let value = entry.pattern().clone();
        let origin = entry.with_pattern(value.clone().with_cells(CellSet::new()));
        Self {
            value,
            origin: Some(origin.into()),
        }
    }
}

impl Pattern {
    pub fn entry(&self) -> Entry {
        match &self.origin {
            Some(origin) => Entry::clone(origin).with_pattern(self.value.clone()),
            None => Entry::new(self.value.clone()),
        }
    }

    /// Another state of the same thing.
    pub fn changed_to(&self, value: sparselife::Pattern) -> Self {
        Self {
            value,
            origin: self.origin.clone(),
        }
    }

    pub fn is_small(&self) -> bool {
        self.weight() <= FEW
    }

    fn edited(
        &self,
        py: Python,
        edit: impl FnOnce(&sparselife::Pattern, &Budget) -> Result<sparselife::Pattern> + Send,
    ) -> PyResult<Self> {
        let value = work::sized(py, self.is_small(), |budget, _| edit(&self.value, budget))?;
        Ok(self.changed_to(value))
    }
}

#[pymethods]
impl Pattern {
    fn population(&self) -> u128 {
        self.value.cells().population()
    }

    fn weight(&self) -> u128 {
        cells::weight(&self.value)
    }

    fn bounds(&self) -> Option<(i64, i64, u64, u64)> {
        let all = self.value.cells().bounds()?;
        Some((all.left(), all.top(), all.width(), all.height()))
    }

    fn generation(&self) -> u64 {
        self.value.generation()
    }

    fn rule(&self) -> String {
        self.value.rule_string()
    }

    fn description(&self) -> (Option<&str>, Option<&str>, Vec<&str>) {
        let info = self.value.info();
        let name = info
            .name
            .as_deref()
            .or_else(|| self.origin.as_ref()?.given_name());
        (
            name,
            info.author.as_deref(),
            info.comments.iter().map(String::as_str).collect(),
        )
    }

    fn state(&self, x: Integer, y: Integer) -> u8 {
        cell(x, y).map_or(0, |cell| self.value.map().state(cell).number())
    }

    fn is_alive(&self, x: Integer, y: Integer) -> bool {
        cell(x, y).is_some_and(|cell| self.value.cells().contains(cell))
    }

    fn digest(&self) -> u64 {
        cells::hash(&self.value)
    }

    fn equals(&self, py: Python, other: &Self) -> PyResult<bool> {
        let is_short = self.is_small() || other.is_small();
        work::sized(py, is_short, |budget, _| {
            Ok(cells::are_equal(&self.value, &other.value, budget)?)
        })
    }

    fn described(
        &self,
        name: Option<String>,
        author: Option<String>,
        comments: Vec<String>,
    ) -> Self {
        let mut value = self.value.clone();
        let info = value.info_mut();
        (info.name, info.author, info.comments) = (name, author, comments);
        self.changed_to(value)
    }

    fn with_generation(&self, generation: Integer) -> PyResult<Self> {
        Ok(self.changed_to(
            self.value
                .clone()
                .with_generation(generation.generations()?),
        ))
    }

    fn with_rule(&self, py: Python, rule: &str) -> PyResult<Self> {
        let entry = Entry::new(self.value.clone());
        let entry = work::long(py, |_, front| text::under_rule(entry, Some(rule), front))?;
        Ok(self.changed_to(entry.pattern().clone()))
    }

    fn shifted(&self, py: Python, dx: Integer, dy: Integer) -> PyResult<Self> {
        let (dx, dy) = (dx.distance()?, dy.distance()?);
        self.edited(py, |pattern, budget| {
            edits::shifted(pattern, dx, dy, budget)
        })
    }

    fn oriented(&self, py: Python, orientation: &str) -> PyResult<Self> {
        let orientation = choice(
            "orientation",
            orientation,
            &Orientation::ALL,
            words::orientation,
        )?;
        self.edited(py, |pattern, budget| {
            edits::oriented(pattern, orientation, budget)
        })
    }

    fn inside(&self, py: Python, area: Area) -> PyResult<Self> {
        let area = rect(area)?;
        self.edited(py, |pattern, budget| edits::inside(pattern, area, budget))
    }

    fn outside(&self, py: Python, area: Area) -> PyResult<Self> {
        let area = rect(area)?;
        self.edited(py, |pattern, budget| edits::outside(pattern, area, budget))
    }

    fn combined(&self, py: Python, operator: &str, other: &Self) -> PyResult<Self> {
        let how = choice("operator", operator, &Combination::ALL, Combination::symbol)?;
        let is_short = self.is_small() && other.is_small();
        let value = work::sized(py, is_short, |budget, _| {
            edits::combined(&self.value, &other.value, how, budget)
        })?;
        Ok(self.changed_to(value))
    }

    fn advanced(&self, py: Python, generations: Integer, engine: Option<&str>) -> PyResult<Self> {
        let generations = generations.generations()?;
        let engine = engine.map_or(Ok(Engine::Auto), |name| {
            choice("engine", name, Engine::ALL, |it| it.to_string())
        })?;
        let options = Options::new().with_engine(engine);
        let quickly = || match engine {
            Engine::Auto => edits::advanced_at_once(&self.value, generations),
            _ => None,
        };
        // Taking the interpreter back from a busy thread would take longer than a very short run.
        let effort = self.weight().saturating_mul(generations.into());
        let later = match if effort <= FEW {
            quickly()
        } else {
            py.detach(quickly)
        } {
            Some(later) => later,
            None if engine == Engine::Auto && edits::is_short_run(&self.value, generations) => {
                let budget = settings::budget(py).with_threads(1);
                py.detach(|| edits::advanced(&self.value, generations, options, &budget))
                    .map_err(exception)?
            }
            None => work::towards(py, Some(generations), |budget, _| {
                edits::advanced(&self.value, generations, options, budget)
            })?,
        };
        Ok(self.changed_to(later))
    }

    fn rewound(&self, py: Python, generations: Integer) -> PyResult<Self> {
        let generations = generations.generations()?;
        Ok(self.changed_to(work::long(py, |budget, _| {
            building::rewound(&self.value, generations, budget)
        })?))
    }
}
