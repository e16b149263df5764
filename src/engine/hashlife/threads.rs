//! Takes one step on several threads.
//!
//! Every thread runs the whole recursion, on the tables that they share, and so finds much of its work
//! done by the others. The first to finish relieves the rest.

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use rayon::ThreadPool;

use super::future::{Solver, Task};
use super::node::Id;
use super::store::{Interrupt, Store};
use crate::engine::stepper::{Stop, Watch};

type Outcome = Result<Id, Interrupt>;

/// Gives `work` a solver on each thread of the pool, or with no pool on this thread alone.
pub(super) fn solve(
    pool: Option<&ThreadPool>,
    store: &mut Store,
    task: &Task,
    work: impl Fn(Solver) -> Outcome + Sync,
) -> Outcome {
    let Some(pool) = pool else {
        return work(Solver::new(store.builder(), task, 0, 1));
    };
    let threads = pool.current_num_threads();
    let mut outcomes = vec![Err(Interrupt::Relieved); threads];
    let mut solvers = (store.builders(threads).enumerate())
        .map(|(thread, builder)| Solver::new(builder, task, thread, threads))
        .zip(&mut outcomes);
    let work = &work;
    pool.in_place_scope(|scope| {
        let own = solvers.next();
        for (solver, outcome) in solvers {
            scope.spawn(move |_| *outcome = work(solver));
        }
        if let Some((solver, outcome)) = own {
            *outcome = work(solver);
        }
    });
    most_telling(&outcomes)
}

/// A thread's answer, or else the interrupt that stopped the others.
fn most_telling(outcomes: &[Outcome]) -> Outcome {
    let rank = |outcome: &Outcome| (outcome.is_ok(), *outcome != Err(Interrupt::Relieved));
    (outcomes.iter().copied().max_by_key(rank)).unwrap_or(Err(Interrupt::Relieved))
}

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
