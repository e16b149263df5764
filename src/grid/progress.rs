//! Watching and cancelling long work from another thread.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use super::limit::LimitError;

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
    #[inline]
    pub fn is_cancelled(&self) -> bool {
        self.0.cancelled.load(Relaxed)
    }

    /// The same for all its clones, and for no other handle.
    #[cfg(browser)]
    pub(crate) fn address(&self) -> usize {
        Arc::as_ptr(&self.0).addr()
    }

    /// The generations run so far under this handle.
    pub fn generations(&self) -> u64 {
        self.0.generations.load(Relaxed)
    }

    pub(crate) fn add_generations(&self, generations: u64) {
        let add = |count: u64| Some(count.saturating_add(generations));
        // The closure never declines, so the update cannot fail.
        let _ = self.0.generations.fetch_update(Relaxed, Relaxed, add);
    }

    /// A place at which long work may be interrupted. In a browser the work pauses here when a frame is
    /// due. Then it fails if `cancel` was called.
    #[inline]
    pub(crate) fn yield_point(&self) -> Result<(), StepError> {
        #[cfg(browser)]
        crate::sys::slices::pause_at(self.address());
        self.check()
    }

    /// Fails if `cancel` was called.
    #[inline]
    pub(super) fn check(&self) -> Result<(), StepError> {
        if self.is_cancelled() {
            return Err(StepError::Cancelled);
        }
        Ok(())
    }
}

/// Why a step, or other long work, stopped early. A universe is left at a whole generation.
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

impl StepError {
    /// The limit that stopped work whose `Progress` nobody else holds.
    pub(crate) fn into_limit(self) -> LimitError {
        match self {
            Self::Limit(limit) => limit,
            Self::Cancelled => unreachable!("nobody holds the handle that cancels this work"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn threads_lose_no_generations() {
        let progress = Progress::new();
        std::thread::scope(|scope| {
            for _ in 0..4 {
                scope.spawn(|| (0..500_000).for_each(|_| progress.add_generations(1)));
            }
        });
        assert_eq!(progress.generations(), 2_000_000);
        progress.add_generations(u64::MAX);
        assert_eq!(progress.generations(), u64::MAX);
    }
}
