//! Python's values as the library takes them, and reports as Python does.

use std::fmt::Display;
use std::ops::RangeInclusive;

use pyo3::exceptions::PyOverflowError;
use pyo3::prelude::*;
use sparselife::{COORDINATE_LIMIT, Cell, LimitError, Rect};

use crate::errors::{InputError, exception};

/// An integer of any size. One that passes 128 bits is past every limit, and counts as the last that fits.
#[derive(Clone, Copy)]
pub struct Integer(i128);

impl FromPyObject<'_, '_> for Integer {
    type Error = PyErr;

    fn extract(value: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let number = value
            .extract::<i64>()
            .map(i128::from)
            .or_else(|_| value.extract());
        match number {
            Err(error) if error.is_instance_of::<PyOverflowError>(value.py()) => {
                Ok(Self(if value.lt(0)? { i128::MIN } else { i128::MAX }))
            }
            number => number.map(Self),
        }
    }
}

impl Integer {
    pub fn generations(self) -> PyResult<u64> {
        match self.0 {
            ..0 => Err(InputError::new_err(
                "generations cannot be negative; advanced() goes on, and rewound() goes back",
            )),
            count => u64::try_from(count).map_err(|_| exception(LimitError::Generation)),
        }
    }

    pub fn distance(self) -> PyResult<i64> {
        i64::try_from(self.0).map_err(|_| exception(LimitError::Coordinates))
    }

    pub fn count(self, name: &str) -> PyResult<u64> {
        self.within(name, 0..=u64::MAX)
    }

    pub fn within(self, name: &str, range: RangeInclusive<u64>) -> PyResult<u64> {
        let number = u64::try_from(self.0)
            .ok()
            .filter(|number| range.contains(number));
        number.ok_or_else(|| {
            InputError::new_err(format!(
                "{name} must be from {} to {}",
                range.start(),
                range.end()
            ))
        })
    }
}

/// `None` beyond the coordinate limit.
pub fn cell(x: Integer, y: Integer) -> Option<Cell> {
    let coordinate =
        |at: Integer| (at.0.unsigned_abs() <= COORDINATE_LIMIT as u128).then_some(at.0 as i64);
    Some(Cell::new(coordinate(x)?, coordinate(y)?))
}

/// x, y, width and height.
pub type Area = [Integer; 4];

pub fn rect([x, y, width, height]: Area) -> PyResult<Rect> {
    let (width, height) = (
        width.within("width", 1..=u64::MAX)?,
        height.within("height", 1..=u64::MAX)?,
    );
    Rect::new(x.distance()?, y.distance()?, width, height)
        .ok_or_else(|| exception(LimitError::Coordinates))
}

/// An argument as the command line reads it, with the same complaint.
pub fn parsed<T, E: Display>(
    name: &str,
    text: &str,
    parse: impl FnOnce(&str) -> Result<T, E>,
) -> PyResult<T> {
    parse(text)
        .map_err(|cause| InputError::new_err(format!("invalid value {text:?} for {name}: {cause}")))
}

/// As `parsed`, for one that may not have been given.
pub fn optional<T, E: Display>(
    name: &str,
    text: Option<&str>,
    parse: impl FnOnce(&str) -> Result<T, E>,
) -> PyResult<Option<T>> {
    text.map(|text| parsed(name, text, parse)).transpose()
}

/// The one of `all` that has this name.
pub fn choice<T: Copy, S: AsRef<str>>(
    name: &str,
    text: &str,
    all: &[T],
    name_of: impl Fn(T) -> S,
) -> PyResult<T> {
    parsed(name, text, |text| {
        let found = all
            .iter()
            .find(|&&it| name_of(it).as_ref().eq_ignore_ascii_case(text));
        let names =
            || Vec::from_iter(all.iter().map(|&it| name_of(it).as_ref().to_owned())).join(", ");
        found
            .copied()
            .ok_or_else(|| format!("expected one of {}", names()))
    })
}

/// The dictionaries and lists that the report's JSON would give.
pub fn keys(py: Python, report: &impl serde::Serialize) -> PyResult<Keys> {
    Ok(pythonize::pythonize(py, report)?.unbind())
}

pub type Keys = Py<PyAny>;
