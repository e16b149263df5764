//! The engines that compute generations, and the choice between them.

mod auto;
mod cells;
mod engines;
mod hashlife;
mod kernel;
mod options;
mod runner;
mod stepper;
#[cfg(test)]
mod tests;
mod threads;
mod tiles;

pub use options::{Engine, Options};
pub(crate) use runner::Runner;
pub(crate) use stepper::Summary;
