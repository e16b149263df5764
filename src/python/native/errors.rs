//! Which exception stands for each of the library's errors.

use std::io;

use pyo3::{PyErr, import_exception};
use sparselife::analysis::AnalysisError;
use sparselife::commands::Worded;
use sparselife::construct::BuildError as Refusal;
use sparselife::format::FormatError;
use sparselife::library::LibraryError;
use sparselife::link::LinkError;
use sparselife::render::PictureError;
use sparselife::search::SearchError;
use sparselife::{LimitError as Limit, StepError};

import_exception!(sparselife._errors, Error);
import_exception!(sparselife._errors, InputError);
import_exception!(sparselife._errors, UnknownNameError);
import_exception!(sparselife._errors, FileError);
import_exception!(sparselife._errors, MissingFileError);
import_exception!(sparselife._errors, LimitError);
import_exception!(sparselife._errors, OutOfMemoryError);
import_exception!(sparselife._errors, BuildError);

/// Makes an exception from its message.
type Kind = fn(String) -> PyErr;

pub fn exception(error: impl Into<anyhow::Error>) -> PyErr {
    let error = error.into();
    kind_of(&error).unwrap_or(InputError::new_err)(format!("{error:#}"))
}

/// With none, the input is at fault.
fn kind_of(error: &anyhow::Error) -> Option<Kind> {
    if let Some(Worded { error, .. }) = error.downcast_ref() {
        return kind_of(error);
    }
    (error.downcast_ref().and_then(of_limit))
        .or_else(|| error.downcast_ref().and_then(of_step))
        .or_else(|| error.downcast_ref().and_then(of_io))
        .or_else(|| error.downcast_ref().and_then(of_format))
        .or_else(|| error.downcast_ref().and_then(of_library))
        .or_else(|| error.downcast_ref().and_then(of_link))
        .or_else(|| error.downcast_ref().and_then(of_picture))
        .or_else(|| error.downcast_ref().and_then(of_analysis))
        .or_else(|| error.downcast_ref().and_then(of_search))
        .or_else(|| error.downcast_ref().and_then(of_refusal))
}

fn of_limit(limit: &Limit) -> Option<Kind> {
    Some(match limit {
        Limit::Memory { .. } => OutOfMemoryError::new_err,
        _ => LimitError::new_err,
    })
}

fn of_step(error: &StepError) -> Option<Kind> {
    match error {
        StepError::Limit(limit) => of_limit(limit),
        _ => Some(Error::new_err),
    }
}

fn of_io(error: &io::Error) -> Option<Kind> {
    Some(match error.kind() {
        io::ErrorKind::NotFound => MissingFileError::new_err,
        io::ErrorKind::OutOfMemory => OutOfMemoryError::new_err,
        _ => FileError::new_err,
    })
}

fn of_format(error: &FormatError) -> Option<Kind> {
    match error {
        FormatError::Limit(limit) => of_limit(limit),
        FormatError::Io(error) => of_io(error),
        FormatError::InputTooLarge | FormatError::OutputTooLarge { .. } => {
            Some(LimitError::new_err)
        }
        _ => None,
    }
}

fn of_library(error: &LibraryError) -> Option<Kind> {
    match error {
        LibraryError::Limit(limit) => of_limit(limit),
        LibraryError::Io(error) => of_io(error),
        LibraryError::Format(error) => of_format(error),
        LibraryError::UnknownName { .. } | LibraryError::Skipped { .. } => {
            Some(UnknownNameError::new_err)
        }
        LibraryError::WouldOverwrite { .. } => Some(FileError::new_err),
        LibraryError::TooLarge { .. } => Some(LimitError::new_err),
        _ => None,
    }
}

fn of_link(error: &LinkError) -> Option<Kind> {
    match error {
        LinkError::Stopped(error) => of_library(error),
        _ => None,
    }
}

fn of_picture(error: &PictureError) -> Option<Kind> {
    match error {
        PictureError::Io(error) => of_io(error),
        PictureError::Step(error) => of_step(error),
        _ => None,
    }
}

fn of_analysis(error: &AnalysisError) -> Option<Kind> {
    match error {
        AnalysisError::Limit(limit) => of_limit(limit),
        AnalysisError::TooLarge { .. } => Some(LimitError::new_err),
        _ => None,
    }
}

fn of_search(error: &SearchError) -> Option<Kind> {
    match error {
        SearchError::Analysis(error) => of_analysis(error),
        SearchError::Full(_, limit) => of_limit(limit),
        SearchError::Library(error) => of_library(error),
        SearchError::File(error) => of_format(error),
        SearchError::TooLarge | SearchError::LibraryTooLarge => Some(LimitError::new_err),
        SearchError::InUse => Some(FileError::new_err),
        _ => None,
    }
}

fn of_refusal(error: &Refusal) -> Option<Kind> {
    match error {
        Refusal::Stopped(error) => of_search(error),
        Refusal::Unsuitable(_) => None,
        _ => Some(BuildError::new_err),
    }
}
