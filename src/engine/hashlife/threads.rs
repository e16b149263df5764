//! Takes one step on several threads.
//!
//! Every thread runs the whole recursion, on the tables that they share, and so finds much of its work
//! done by the others. The first to finish relieves the rest.

use rayon::ThreadPool;

use super::future::{Solver, Task};
use super::node::Id;
use super::store::{Interrupt, Store};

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
