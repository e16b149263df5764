//! The engines that compute generations, and the choice between them.

mod arena;
mod auto;
mod bytes;
mod cell_states;
mod cells;
mod cells_of_any_rule;
mod contest;
mod hashlife;
mod history;
mod kernel;
mod loader;
mod options;
mod runner;
mod sheet;
mod stepper;
#[cfg(test)]
mod tests;
mod tiles;

pub(crate) use arena::{Arena, Board};
pub use options::{Engine, Options};
pub(crate) use runner::Runner;
pub(crate) use stepper::Summary;
#[cfg(all(feature = "commands", not(browser)))]
pub(crate) use tiles::dash;
pub(crate) use tiles::{Change, Field, Patch};
