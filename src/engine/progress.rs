//! Watching and cancelling long work from another thread.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use crate::grid::LimitError;

/// A handle on long work. Its clones are the same handle, so one can go to another thread to
/// watch the work or cancel it.
#[derive(Clone, Debug, Default)]
pub struct Progress(Arc<Shared>);

#[derive(Debug, Default)]
struct Shared {
    cancelled: AtomicBool,
    generations: AtomicU64,
}

impl Progress {
    /// A handle on which nothing has happened yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Asks the work to stop soon. The handle stays cancelled.
    pub fn cancel(&self) {
        self.0.cancelled.store(true, Relaxed);
    }

    /// Whether `cancel` was called.
    pub fn is_cancelled(&self) -> bool {
        self.0.cancelled.load(Relaxed)
    }

    /// The generations run so far under this handle.
    pub fn generations(&self) -> u64 {
        self.0.generations.load(Relaxed)
    }

    pub(crate) fn add_generations(&self, generations: u64) {
        self.0
            .generations
            .store(self.generations().saturating_add(generations), Relaxed);
    }
}

/// Why a step stopped early. The universe is left at a whole, valid generation on the way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum StepError {
    /// [`Progress::cancel`] was called.
    #[error("the run was cancelled")]
    Cancelled,
    /// The next generation would pass a limit.
    #[error(transparent)]
    Limit(#[from] LimitError),
}
