//! What a user may choose about how a universe is run.

use std::fmt;
use std::num::NonZeroUsize;

use crate::grid::Budget;
use crate::sys::{Threads, default_memory_limit};

/// A way of computing generations. All give the same cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Engine {
    /// Whichever of `Tiles`, `HashLife` and `Streams` is measured to be faster as the run goes on.
    #[default]
    Auto,
    /// A hash set of live cells: the plain definition, and slow.
    Cells,
    /// Hashed bitmap tiles and vector instructions: best for chaos.
    Tiles,
    /// A quadtree that remembers futures: best for regular patterns over long times.
    HashLife,
    /// HashLife that keeps opposite streams of ships apart: best for self-constructing patterns.
    Streams,
}

impl Engine {
    /// Every engine, the automatic one first.
    pub const ALL: &[Self] = &[
        Self::Auto,
        Self::Cells,
        Self::Tiles,
        Self::HashLife,
        Self::Streams,
    ];
}

impl fmt::Display for Engine {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(match self {
            Self::Auto => "auto",
            Self::Cells => "cells",
            Self::Tiles => "tiles",
            Self::HashLife => "hashlife",
            Self::Streams => "streams",
        })
    }
}

/// The engine and the resources that a [`Universe`](crate::Universe) may use.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Options {
    pub(crate) engine: Engine,
    threads: Option<NonZeroUsize>,
    memory: Option<usize>,
}

impl Options {
    /// The automatic engine, every core, and [`default_memory_limit`].
    pub fn new() -> Self {
        Self::default()
    }

    /// Uses this engine.
    #[must_use]
    pub fn with_engine(self, engine: Engine) -> Self {
        Self { engine, ..self }
    }

    /// Uses at most this many threads; 0 means one per core. With 1, no thread is ever started.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        Self {
            threads: NonZeroUsize::new(threads),
            ..self
        }
    }

    /// Uses at most this many bytes for cells and caches.
    #[must_use]
    pub fn with_memory_limit(self, bytes: usize) -> Self {
        Self {
            memory: Some(bytes),
            ..self
        }
    }

    /// The memory limit in bytes, whether chosen or the default.
    pub fn memory_limit(&self) -> usize {
        self.memory.unwrap_or_else(default_memory_limit)
    }

    /// A new budget with this much memory and these threads.
    pub fn budget(&self) -> Budget {
        Budget::new(self.memory_limit()).with_threads(self.threads.map_or(0, usize::from))
    }

    /// The part of a shared budget that these options allow.
    pub(crate) fn share_of(&self, budget: &Budget) -> Budget {
        match self.memory {
            Some(bytes) => budget.capped(bytes),
            None => budget.clone(),
        }
    }

    /// Their own threads if they name a number, and otherwise those of the budget.
    pub(crate) fn threads_in(&self, budget: &Budget) -> Threads {
        self.threads
            .map_or_else(|| budget.threads(), |count| Threads::new(Some(count)))
    }
}
