//! `render`

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Context;
use pyo3::prelude::*;
use pyo3::types::PyBytes;
use sparselife::commands::pictures::{Framing, Picture, Target, Timing};
use sparselife::commands::saving::cannot_write;
use sparselife::commands::values::{
    parse_cell_size, parse_frames, parse_picture_size, parse_rate, parse_step,
};
use sparselife::format::save_atomically;
use sparselife::render::Theme;
use sparselife::{LimitError, Universe};

use crate::arguments::{Area, choice, optional, rect};
use crate::pattern::Pattern;
use crate::work;

/// Numbers come as text, and are read as the command line reads them.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Look {
    region: Option<Area>,
    cell_size: Option<String>,
    size: Option<String>,
    theme: String,
    grid: bool,
    ages: bool,
    trails: bool,
    activity: bool,
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Film {
    frames: Option<String>,
    step: Option<String>,
    fps: Option<String>,
    camera: Option<String>,
}

impl Film {
    fn timing(self) -> PyResult<Timing> {
        let follows = |text: String| {
            choice("camera", &text, &[true, false], |it| {
                if it { "follow" } else { "still" }
            })
        };
        Ok(Timing {
            frames: optional("frames", self.frames.as_deref(), parse_frames)?,
            step: optional("step", self.step.as_deref(), parse_step)?,
            fps: optional("fps", self.fps.as_deref(), parse_rate)?,
            follows: self.camera.map(follows).transpose()?,
        })
    }
}

/// A PNG, or with `film` a GIF.
#[pyfunction]
pub fn draw<'py>(
    py: Python<'py>,
    pattern: &Pattern,
    look: Look,
    film: Option<Film>,
) -> PyResult<Bound<'py, PyBytes>> {
    let picture = Picture {
        generations: 0,
        framing: Framing {
            region: look.region.map(rect).transpose()?,
            cell_size: optional("cell_size", look.cell_size.as_deref(), parse_cell_size)?,
            size: optional("size", look.size.as_deref(), parse_picture_size)?,
        },
        theme: Theme::from_name(&look.theme)
            .map_or_else(|| choice("theme", &look.theme, Theme::ALL, Theme::name), Ok)?,
        grid_lines: look.grid,
        ages: look.ages,
        trails: look.trails,
        activity: look.activity,
    };
    let timing = film.map(Film::timing).transpose()?;
    let bytes = work::long(py, |budget, front| {
        let mut file = Buffer {
            bytes: Vec::new(),
            limit: budget.memory_limit(),
        };
        let (mut universe, to) = (
            Universe::within(&pattern.value, budget),
            Target::Stream(&mut file),
        );
        match timing {
            Some(timing) => picture.film(&timing, &mut universe, to, budget.progress(), front),
            None => picture.draw(&mut universe, to, budget.progress(), front),
        }?;
        Ok(file.bytes)
    })?;
    Ok(PyBytes::new(py, &bytes))
}

/// A file in memory. It keeps to a quarter of the limit, since it doubles as it grows and is then copied.
struct Buffer {
    bytes: Vec<u8>,
    limit: usize,
}

impl Write for Buffer {
    fn write(&mut self, more: &[u8]) -> io::Result<usize> {
        if self.bytes.len() + more.len() > self.limit / 4 {
            return Err(io::Error::new(
                io::ErrorKind::OutOfMemory,
                LimitError::Memory { limit: self.limit },
            ));
        }
        self.bytes.write(more)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[pyfunction]
pub fn save_bytes(py: Python, content: &[u8], path: PathBuf) -> PyResult<()> {
    work::long(py, |_, _| {
        save_atomically(&path, |out| out.write_all(content)).with_context(|| cannot_write(&path))
    })
}
