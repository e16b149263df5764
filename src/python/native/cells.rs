//! Cells as lists and arrays.

use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyIterator};
use sparselife::commands::cells::{self, FEW, Reader};
use sparselife::{Cell, LimitError};

use crate::arguments::{Area, Integer, cell, rect};
use crate::errors::{InputError, exception};
use crate::pattern::Pattern;
use crate::{settings, work};

#[pyclass(module = "sparselife._native")]
pub struct CellReader {
    reader: Reader,
}

#[pymethods]
impl CellReader {
    #[new]
    fn new(py: Python, pattern: &Pattern, only_live: bool) -> PyResult<Self> {
        let reader = match only_live {
            true => Reader::of_live(&pattern.value),
            false => work::sized(py, pattern.is_small(), |budget, _| {
                Ok(Reader::of_occupied(&pattern.value, budget)?)
            })?,
        };
        Ok(Self { reader })
    }

    fn read(&mut self, py: Python) -> PyResult<Vec<(i64, i64)>> {
        let cells = work::sized(py, self.reader.is_ready(), |budget, _| {
            Ok(self.reader.read(budget)?)
        })?;
        Ok(cells.into_iter().map(|Cell { x, y }| (x, y)).collect())
    }
}

#[pyfunction]
pub fn from_cells(py: Python, like: &Pattern, items: Bound<PyIterator>) -> PyResult<Pattern> {
    // The list doubles as it grows, and the iterator may have no end.
    let limit = settings::memory_limit();
    let most = limit / (3 * size_of::<(Cell, u8)>());
    let mut list = Vec::new();
    for item in items {
        py.check_signals()?;
        if list.len() >= most || list.try_reserve(1).is_err() {
            return Err(exception(LimitError::Memory { limit }));
        }
        list.push(cell_with_state(&item?, list.len())?);
    }
    let is_short = list.len() as u128 <= FEW;
    Ok(work::sized(py, is_short, |budget, _| {
        cells::from_list(&like.value, list, budget)
    })?
    .into())
}

fn cell_with_state(item: &Bound<PyAny>, place: usize) -> PyResult<(Cell, u8)> {
    let (x, y, state) = match item.extract::<Vec<Integer>>().as_deref() {
        Ok(&[x, y]) => (x, y, 1),
        Ok(&[x, y, state]) => (x, y, state.within("a state", 0..=u8::MAX.into())? as u8),
        _ => {
            let cause = format!(
                "item {place} is {}, and not whole numbers (x, y) or (x, y, state)",
                item.repr()?
            );
            return Err(InputError::new_err(cause));
        }
    };
    Ok((
        cell(x, y).ok_or_else(|| exception(LimitError::Coordinates))?,
        state,
    ))
}

#[pyfunction]
pub fn from_array(py: Python, like: &Pattern, states: &[u8], area: Area) -> PyResult<Pattern> {
    let (area, is_short) = (rect(area)?, states.len() as u128 <= 64 * FEW);
    Ok(work::sized(py, is_short, |budget, _| {
        cells::from_array(&like.value, states, area, budget)
    })?
    .into())
}

/// Fails if an array of this area would pass the memory limit.
#[pyfunction]
pub fn check_array(py: Python, area: Area) -> PyResult<()> {
    cells::array_size(rect(area)?, &settings::budget(py))
        .map(drop)
        .map_err(exception)
}

#[pyfunction]
pub fn to_array<'py>(
    py: Python<'py>,
    pattern: &Pattern,
    area: Area,
) -> PyResult<Bound<'py, PyByteArray>> {
    let area = rect(area)?;
    let bytes = cells::array_size(area, &settings::budget(py)).map_err(exception)?;
    PyByteArray::new_with(py, bytes, |states| {
        work::sized(py, pattern.is_small(), |budget, _| {
            Ok(cells::fill_array(&pattern.value, area, states, budget)?)
        })
    })
}
