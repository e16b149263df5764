//! Shares plain work between threads, in pieces, so that it can be stopped and taken up again.

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use rayon::ThreadPool;

use crate::engine::stepper::{Stop, Watch};

/// Has the threads of the pool, or this one alone, work through a range in pieces of this length. If they
/// are stopped, the range is what is left of it, and is shorter than it was.
pub(super) fn share_out(
    range: &mut Range<usize>,
    piece: usize,
    pool: Option<&ThreadPool>,
    watch: &Watch,
    work: impl Fn(Range<usize>) + Sync,
) -> Result<(), Stop> {
    let (next, end) = (AtomicUsize::new(range.start), range.end);
    let take_pieces = || loop {
        let start = next.fetch_add(piece, Relaxed);
        if start >= end {
            return Ok(());
        }
        work(start..end.min(start + piece));
        watch.check()?;
    };
    let outcome = match pool.filter(|_| range.len() > piece) {
        Some(pool) => pool.in_place_scope(|scope| {
            for _ in 1..pool.current_num_threads() {
                // This thread is stopped by the same watch, and gives the reason.
                scope.spawn(|_| _ = take_pieces());
            }
            take_pieces()
        }),
        None => take_pieces(),
    };
    range.start = next.into_inner().min(end);
    outcome
}
