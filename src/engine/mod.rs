//! The engines that compute generations, and the choice between them.

mod cells;
mod hashlife;
mod kernel;
mod options;
mod referee;
mod runner;
mod stepper;
#[cfg(test)]
mod tests;
mod threads;
mod tiles;
mod trial;

pub use options::{Engine, Options};
pub(crate) use runner::Runner;
pub(crate) use stepper::Summary;
