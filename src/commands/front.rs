//! What a command needs of whoever called it.

use std::time::Duration;

/// The command line, or Python.
pub trait Front: Sync {
    /// Says that something was guessed or left out.
    fn warn(&self, text: &str);

    /// Says something that does not put the result in doubt.
    fn note(&self, text: &str);

    /// How its user spells what the command line calls `flag`.
    fn option(&self, flag: &'static str) -> &'static str;

    /// Shows how far a stage has got, from when the meter is first called until it is dropped.
    fn meter(&self, stage: Stage) -> Meter<'_>;
}

/// Takes a position, and a remark that may be empty.
pub type Meter<'a> = Box<dyn Fn(u64, &str) + Sync + 'a>;

/// A long part of a command.
#[derive(Clone, Copy)]
pub enum Stage {
    /// So many patterns, and what is done to each.
    Patterns(usize, &'static str),
    /// A search for this long. Its position is in milliseconds, and its remark the number of collisions.
    Collisions(Duration),
    /// So many soups, or soups without end.
    Soups(Option<u64>),
}

/// Arguments that are each valid but make no sense together.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct UsageError(pub String);

/// An error in fuller words than its own, which a front end can still tell by its kind.
#[derive(Debug, thiserror::Error)]
#[error("{text}")]
pub struct Worded {
    text: String,
    pub error: anyhow::Error,
}

impl Worded {
    pub(super) fn new(text: String, error: impl Into<anyhow::Error>) -> Self {
        Self {
            text,
            error: error.into(),
        }
    }
}
