//! The work of each command, and its report. The command line and the Python package both call this, so they
//! give the same results with the same words and keys.
//!
//! A report is written as JSON. An error is a chain of phrases whose last link is one of the library's errors. Whatever
//! is said on the way goes to the caller's [`Front`].

pub mod building;
pub mod cells;
pub mod census;
pub mod collide;
pub mod edits;
mod front;
pub mod identify;
mod libraries;
pub mod listing;
pub mod pictures;
pub mod saving;
pub mod search;
pub mod text;
pub mod values;

pub use front::{Front, Meter, Stage, UsageError, Worded};
pub use libraries::{Libraries, OpenLibrary};
