//! The engines that compute generations, and the choice between them.

mod cells;
mod options;
mod progress;

pub(crate) use cells::CellsEngine;
pub use options::{Engine, Options};
pub use progress::{Progress, StepError};
