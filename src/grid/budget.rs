//! The memory and the threads that work may use, and the way to cancel it, as one value.
//!
//! The pool is only a count. Work takes a `Reservation` before it allocates, and the reservation
//! gives its bytes back when it is dropped. A pool may be a capped part of another: what is
//! reserved from the part is reserved from the whole too.
//!
//! Caches fill any pool in time, so short work that must not wait for room is given an
//! *overdraft*: a size that its reservation may reach though the pool is full. All overdrafts
//! together stop at the pool's *ceiling*, a little above its limit.

use std::num::NonZeroUsize;
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use super::limit::LimitError;
use super::progress::{Progress, StepError};
use crate::sys::{Threads, default_memory_limit};

/// A pool's ceiling is above its limit by the limit divided by this, and by `SMALL_WORK_BYTES`.
const OVERDRAFT_DIVISOR: usize = 4;

/// The overdraft of `Budget::for_small_work`.
const SMALL_WORK_BYTES: usize = 12 << 20;

/// The memory and the threads that work may use, and the [`Progress`] that cancels it.
///
/// Clones share one pool, so several jobs at once keep to one limit together. A job counts its
/// engines, tables and growing result for as long as it holds them. A finished
/// [`CellSet`](crate::CellSet) belongs to the caller, and no longer counts.
///
/// ```
/// use sparselife::{Budget, CellSet, LimitError, Progress, Rect, StepError};
///
/// let budget = Budget::new(1 << 20);
/// let area = Rect::from_corners((0, 0), (9_999, 9_999));
/// let too_large = LimitError::Memory { limit: 1 << 20 };
/// assert_eq!(CellSet::try_soup(area, 0.5, 1, &budget), Err(too_large.into()));
///
/// let progress = Progress::new();
/// progress.cancel();
/// assert_eq!(budget.with_progress(&progress).check(), Err(StepError::Cancelled));
/// ```
#[derive(Clone, Debug)]
pub struct Budget {
    pool: Arc<Pool>,
    progress: Progress,
    /// The overdraft that each reservation starts with.
    overdraft: usize,
    /// `None` is one per core.
    threads: Option<NonZeroUsize>,
}

#[derive(Debug)]
struct Pool {
    limit: usize,
    used: AtomicUsize,
    /// The pool that this one is a part of.
    whole: Option<Arc<Pool>>,
}

impl Default for Budget {
    /// A new pool of [`default_memory_limit`] bytes.
    fn default() -> Self {
        Self::new(default_memory_limit())
    }
}

impl Budget {
    /// A new pool of this many bytes, with a new [`Progress`].
    pub fn new(memory_limit: usize) -> Self {
        Self {
            pool: Pool::new(memory_limit, None),
            progress: Progress::new(),
            overdraft: 0,
            threads: None,
        }
    }

    /// For work that has no way to fail: it is never refused, and nobody else can cancel it.
    pub(crate) fn unlimited() -> Self {
        Self::new(usize::MAX)
    }

    /// Does work that only a budget could stop.
    pub(crate) fn without_limit<T>(work: impl FnOnce(&Self) -> Result<T, StepError>) -> T {
        work(&Self::unlimited()).expect("the system has the memory, and nobody can cancel")
    }

    /// The same pool, with another handle to watch and cancel the work.
    #[must_use]
    pub fn with_progress(&self, progress: &Progress) -> Self {
        Self {
            progress: progress.clone(),
            ..self.clone()
        }
    }

    /// The same budget, for work on at most this many threads. A new budget has 0, which means one per
    /// core.
    #[must_use]
    pub fn with_threads(&self, threads: usize) -> Self {
        Self {
            threads: NonZeroUsize::new(threads),
            ..self.clone()
        }
    }

    pub(crate) fn threads(&self) -> Threads {
        Threads::new(self.threads)
    }

    /// The same budget, for work that should go ahead in a full pool as long as it stays small.
    pub(crate) fn for_small_work(&self) -> Self {
        Self {
            overdraft: SMALL_WORK_BYTES,
            ..self.clone()
        }
    }

    /// A budget that takes at most this many bytes from this one's pool.
    pub(crate) fn capped(&self, bytes: usize) -> Self {
        Self {
            pool: Pool::new(bytes.min(self.pool.limit), Some(self.pool.clone())),
            ..self.clone()
        }
    }

    /// The handle that watches and cancels the work.
    pub fn progress(&self) -> &Progress {
        &self.progress
    }

    /// The size of the pool, in bytes.
    pub fn memory_limit(&self) -> usize {
        self.pool.limit
    }

    /// Fails if the work has been cancelled.
    #[inline]
    pub fn check(&self) -> Result<(), StepError> {
        self.progress.check()
    }

    /// Long work calls this often: see `Progress::yield_point`.
    #[inline]
    pub(crate) fn yield_point(&self) -> Result<(), StepError> {
        self.progress.yield_point()
    }

    /// The overdraft that each reservation starts with.
    pub(crate) fn overdraft(&self) -> usize {
        self.overdraft
    }

    /// The bytes that could be reserved just now.
    pub(crate) fn available(&self) -> usize {
        self.reserve_nothing().most()
    }

    /// The error for work that does not fit. It names the limit that the user set.
    pub(crate) fn out_of_memory(&self) -> LimitError {
        self.pool.out_of_memory()
    }

    /// Takes this many bytes from the pool until the reservation is dropped.
    pub(crate) fn reserve(&self, bytes: usize) -> Result<Reservation, LimitError> {
        let mut reservation = self.reserve_nothing();
        reservation.grow(bytes)?;
        Ok(reservation)
    }

    /// As `reserve`, for memory that is in use already. It may take the pool past its limit.
    pub(crate) fn reserve_anyway(&self, bytes: usize) -> Reservation {
        self.pool.take_anyway(bytes);
        let mut reservation = self.reserve_nothing();
        reservation.bytes = bytes;
        reservation
    }

    /// An empty reservation, to grow later.
    pub(crate) fn reserve_nothing(&self) -> Reservation {
        Reservation {
            pool: self.pool.clone(),
            bytes: 0,
            overdraft: self.overdraft,
        }
    }
}

/// How full a pool may get.
#[derive(Clone, Copy)]
enum Bound {
    Limit,
    Ceiling,
}

impl Pool {
    fn new(limit: usize, whole: Option<Arc<Self>>) -> Arc<Self> {
        Arc::new(Self {
            limit,
            used: AtomicUsize::new(0),
            whole,
        })
    }

    fn size(&self, bound: Bound) -> usize {
        match bound {
            Bound::Limit => self.limit,
            Bound::Ceiling => {
                let excess = self.limit / OVERDRAFT_DIVISOR + SMALL_WORK_BYTES;
                self.limit.saturating_add(excess)
            }
        }
    }

    fn available(&self, bound: Bound) -> usize {
        let own = self.size(bound).saturating_sub(self.used.load(Relaxed));
        match &self.whole {
            Some(whole) => own.min(whole.available(bound)),
            None => own,
        }
    }

    fn out_of_memory(&self) -> LimitError {
        match &self.whole {
            Some(whole) => whole.out_of_memory(),
            None => LimitError::Memory { limit: self.limit },
        }
    }

    /// Takes all the bytes or none, and says which.
    fn take(&self, bytes: usize, bound: Bound) -> bool {
        let size = self.size(bound);
        let add = |used: usize| used.checked_add(bytes).filter(|&sum| sum <= size);
        if self.used.fetch_update(Relaxed, Relaxed, add).is_err() {
            return false;
        }
        if let Some(whole) = &self.whole
            && !whole.take(bytes, bound)
        {
            self.used.fetch_sub(bytes, Relaxed);
            return false;
        }
        true
    }

    fn take_anyway(&self, bytes: usize) {
        self.used.fetch_add(bytes, Relaxed);
        if let Some(whole) = &self.whole {
            whole.take_anyway(bytes);
        }
    }

    fn give_back(&self, bytes: usize) {
        self.used.fetch_sub(bytes, Relaxed);
        if let Some(whole) = &self.whole {
            whole.give_back(bytes);
        }
    }
}

/// Bytes taken from a [`Budget`]'s pool. They go back when this is dropped.
#[derive(Debug)]
pub(crate) struct Reservation {
    pool: Arc<Pool>,
    bytes: usize,
    overdraft: usize,
}

impl Reservation {
    pub(crate) fn bytes(&self) -> usize {
        self.bytes
    }

    /// The size that this could grow to just now.
    pub(crate) fn most(&self) -> usize {
        let up_to = |bound| self.bytes + self.pool.available(bound);
        up_to(Bound::Limit).max(self.overdraft.min(up_to(Bound::Ceiling)))
    }

    /// Lets it grow to this size even if that takes the pool past its limit, up to the ceiling.
    pub(crate) fn set_overdraft(&mut self, bytes: usize) {
        self.overdraft = bytes;
    }

    /// As `Budget::out_of_memory`.
    pub(crate) fn out_of_memory(&self) -> LimitError {
        self.pool.out_of_memory()
    }

    /// Takes this many more bytes. On failure nothing changes.
    pub(crate) fn grow(&mut self, bytes: usize) -> Result<(), LimitError> {
        let is_covered = bytes <= self.overdraft.saturating_sub(self.bytes);
        let bound = if is_covered {
            Bound::Ceiling
        } else {
            Bound::Limit
        };
        if bytes > 0 && !self.pool.take(bytes, bound) {
            return Err(self.out_of_memory());
        }
        self.bytes += bytes;
        Ok(())
    }

    /// Gives this many bytes back, or all that it has.
    pub(crate) fn shrink(&mut self, bytes: usize) {
        let bytes = bytes.min(self.bytes);
        self.pool.give_back(bytes);
        self.bytes -= bytes;
    }

    /// Grows or shrinks to this size. On failure nothing changes.
    pub(crate) fn resize(&mut self, bytes: usize) -> Result<(), LimitError> {
        if bytes > self.bytes {
            self.grow(bytes - self.bytes)?;
        } else if bytes < self.bytes {
            self.shrink(self.bytes - bytes);
        }
        Ok(())
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        self.shrink(self.bytes);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn clones_share_one_pool_and_a_drop_gives_back() {
        let budget = Budget::new(100);
        let other = budget.with_progress(&Progress::new());
        let mut held = budget.reserve(70).unwrap();
        let refusal = LimitError::Memory { limit: 100 };
        assert_eq!(other.reserve(31).unwrap_err(), refusal);
        assert_eq!(held.resize(101), Err(refusal));
        assert_eq!((held.bytes(), held.most()), (70, 100));
        held.shrink(20);
        assert_eq!(other.available(), 50);
        drop(held);
        assert_eq!(other.available(), 100);
    }

    #[test]
    fn an_overdraft_passes_the_limit_and_is_paid_back() {
        let budget = Budget::new(100);
        let full = budget.reserve(100).unwrap();
        let mut extra = budget.reserve_nothing();
        extra.set_overdraft(25);
        assert!(extra.resize(25).is_ok() && extra.grow(1).is_err());
        drop(full);
        assert_eq!(budget.available(), 75);
    }

    #[test]
    fn overdrafts_together_stop_at_the_ceiling() {
        let budget = Budget::new(SMALL_WORK_BYTES * OVERDRAFT_DIVISOR);
        let _full = budget.reserve(budget.memory_limit()).unwrap();
        let small = budget.for_small_work();
        assert!(small.reserve(SMALL_WORK_BYTES + 1).is_err());
        let _two = [(); 2].map(|()| small.reserve(SMALL_WORK_BYTES).unwrap());
        assert!(small.reserve(1).is_err());
        assert_eq!(small.available(), 0);
    }

    #[test]
    fn a_capped_part_keeps_to_both_limits_and_names_the_whole() {
        let whole = Budget::new(100);
        let part = whole.capped(40);
        let refusal = LimitError::Memory { limit: 100 };
        assert_eq!(part.reserve(41).unwrap_err(), refusal);
        let _elsewhere = whole.reserve(80).unwrap();
        assert_eq!(part.reserve(30).unwrap_err(), refusal);
        let _in_part = part.reserve(20).unwrap();
        assert_eq!(whole.available(), 0);
    }
}
