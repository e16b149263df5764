//! The HashLife recursion.
//!
//! The future of a node is its middle half some generations on. Nine overlapping half-size
//! squares are advanced, their futures are regrouped into four squares, and those are advanced
//! again. A node of level k goes 2^(k−2) generations that way. Where that is more than the step,
//! the first round takes middles without advancing them. At 32×32 the vector kernel takes over.
//!
//! Threads need no queue. All run the same recursion from the root and share what they find. A
//! thread marks a node before it computes it; another that meets the mark does the siblings first
//! and then, if the node is still unfinished, descends into it to help. Nobody ever waits, and two
//! threads that compute the same node store the same future.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::node::{
    BEGUN, EMPTY, Id, UNKNOWN, WINDOW_LEVEL, WINDOW_STEP, future, regrouped, set_future,
    short_step_key,
};
use super::states::{self, ManyStates};
use super::store::{Builder, Interrupt};
use super::windows::Windows;
use crate::engine::kernel::Kernel;
use crate::engine::stepper::Watch;

const NODES_PER_LOOK: u64 = 256;

/// What steps the leaves.
pub(in crate::engine) enum Logic {
    Bits(Kernel),
    Bytes(ManyStates),
}

impl From<Kernel> for Logic {
    fn from(kernel: Kernel) -> Self {
        Self::Bits(kernel)
    }
}

impl Logic {
    #[inline(always)]
    pub(super) fn kernel(&self) -> &Kernel {
        match self {
            Self::Bits(kernel) => kernel,
            Self::Bytes(_) => unreachable!("only a tree of bits asks for the kernel"),
        }
    }

    #[inline(always)]
    fn states(&self) -> &ManyStates {
        match self {
            Self::Bytes(states) => states,
            Self::Bits(_) => unreachable!("only a tree of states asks for them"),
        }
    }
}

/// What the threads of one step have in common.
pub(super) struct Task<'a> {
    pub(super) logic: &'a Logic,
    /// The step is 2^`step` generations.
    pub(super) step: u32,
    pub(super) watch: &'a Watch<'a>,
    /// After computing this many nodes, a thread gives up with `WantsThreads`.
    pub(super) patience: u64,
    pub(super) relieved: AtomicBool,
    /// Set once two layers have passed each other.
    pub(super) has_passing: &'a AtomicBool,
}

/// What differs between the kinds of tree.
pub(super) trait Recursion {
    /// The future of a square that is larger than a window, from `Solver::futures` of its parts.
    fn compute(solver: &mut Solver, square: Id, level: u32) -> Result<Id, Interrupt>;

    fn run_windows(logic: &Logic, windows: Windows) -> Result<(), Interrupt>;
}

/// A tree of live cells and nothing else.
pub(super) struct Plain;

impl Recursion for Plain {
    fn compute(solver: &mut Solver, square: Id, level: u32) -> Result<Id, Interrupt> {
        solver.two_rounds::<Self>(square, level, Builder::middles)
    }

    fn run_windows(logic: &Logic, windows: Windows) -> Result<(), Interrupt> {
        logic.kernel().run(windows)
    }
}

/// A tree of states, as `states.rs` keeps them.
pub(super) struct WithStates;

impl Recursion for WithStates {
    fn compute(solver: &mut Solver, square: Id, level: u32) -> Result<Id, Interrupt> {
        solver.two_rounds::<Self>(square, level, states::middles)
    }

    fn run_windows(logic: &Logic, windows: Windows) -> Result<(), Interrupt> {
        logic.states().run_windows(windows)
    }
}

pub(super) struct Solver<'a> {
    pub(super) builder: Builder<'a>,
    task: &'a Task<'a>,
    /// Half of the threads take siblings in reverse, which keeps them apart.
    backward: bool,
    computed: u64,
}

impl<'a> Solver<'a> {
    pub(super) fn new(builder: Builder<'a>, task: &'a Task<'a>, thread: usize) -> Self {
        Self {
            builder,
            task,
            backward: thread % 2 == 1,
            computed: 0,
        }
    }

    /// The future of the root. Whatever the outcome, the other threads are then told to stop.
    pub(super) fn solve<R: Recursion>(mut self, root: Id, level: u32) -> Result<Id, Interrupt> {
        let outcome = self.futures::<R, 1>([root], level);
        self.task.relieved.store(true, Relaxed);
        outcome.map(|[future]| future)
    }

    pub(super) fn kernel(&self) -> &'a Kernel {
        self.task.logic.kernel()
    }

    pub(super) fn note_passing(&self) {
        // A write would take the cache line from the other threads.
        if !self.task.has_passing.load(Relaxed) {
            self.task.has_passing.store(true, Relaxed);
        }
    }

    /// Whether the step is long enough for a square of this level to take both its rounds.
    #[inline(always)]
    pub(super) fn goes_all_the_way(&self, level: u32) -> bool {
        level - 2 <= self.task.step
    }

    /// The places of this many siblings, in this thread's order.
    pub(super) fn in_own_order(&self, count: usize) -> impl Iterator<Item = usize> + use<> {
        let backward = self.backward;
        (0..count).map(move |index| if backward { count - 1 - index } else { index })
    }

    /// The futures of squares of one level, from memory where possible.
    #[inline(always)]
    pub(super) fn futures<R: Recursion, const N: usize>(
        &mut self,
        squares: [Id; N],
        level: u32,
    ) -> Result<[Id; N], Interrupt> {
        let holders = if self.goes_all_the_way(level) {
            squares
        } else {
            self.short_step_holders(squares)?
        };
        let nodes = self.builder.reader().nodes;
        let (mut futures, mut missing) = ([EMPTY; N], 0_u32);
        for (place, (known, holder)) in futures.iter_mut().zip(holders).enumerate() {
            *known = future(&nodes[holder as usize]);
            missing |= u32::from(*known >= BEGUN) << place;
        }
        if missing != 0 && level == WINDOW_LEVEL {
            let windows = Windows {
                builder: &mut self.builder,
                squares: &squares,
                holders: &holders,
                futures: &mut futures,
                missing,
                generations: 1 << self.task.step.min(WINDOW_STEP),
            };
            R::run_windows(self.task.logic, windows)?;
        } else if missing != 0 {
            self.compute_missing::<R>(&squares, &holders, &mut futures, missing, level)?;
        }
        Ok(futures)
    }

    #[inline(never)]
    fn short_step_holders<const N: usize>(
        &mut self,
        squares: [Id; N],
    ) -> Result<[Id; N], Interrupt> {
        let key = |square| {
            if square == EMPTY {
                [EMPTY; 4]
            } else {
                short_step_key(square, self.task.step)
            }
        };
        self.builder.nodes(squares.map(key))
    }

    /// `missing` has a bit for each square whose future is still to be found.
    #[inline(always)]
    fn compute_missing<R: Recursion>(
        &mut self,
        squares: &[Id],
        holders: &[Id],
        futures: &mut [Id],
        mut missing: u32,
        level: u32,
    ) -> Result<(), Interrupt> {
        let nodes = self.builder.reader().nodes;
        let mut put_off = 0_u32;
        while missing | put_off != 0 {
            let choices = if missing != 0 { missing } else { put_off };
            let place = if self.backward {
                choices.ilog2()
            } else {
                choices.trailing_zeros()
            } as usize;
            let holder = &nodes[holders[place] as usize];
            futures[place] = future(holder);
            if futures[place] == BEGUN && missing != 0 {
                (missing, put_off) = (missing & !(1 << place), put_off | 1 << place);
                continue;
            }
            if futures[place] == UNKNOWN {
                set_future(holder, BEGUN);
            }
            if futures[place] >= BEGUN {
                self.count_work()?;
                futures[place] = R::compute(self, squares[place], level)?;
                set_future(holder, futures[place]);
            }
            (missing, put_off) = (missing & !(1 << place), put_off & !(1 << place));
        }
        Ok(())
    }

    /// `middles` takes the place of the first round where the step is too short for it.
    #[inline(always)]
    pub(super) fn two_rounds<R: Recursion>(
        &mut self,
        square: Id,
        level: u32,
        middles: fn(&mut Builder<'a>, Id, u32) -> Result<[Id; 9], Interrupt>,
    ) -> Result<Id, Interrupt> {
        let ninths = if self.goes_all_the_way(level) {
            let ninths = self.builder.ninths(square)?;
            self.futures::<R, 9>(ninths, level - 1)?
        } else {
            middles(&mut self.builder, square, level)?
        };
        let squares = self.builder.nodes(regrouped(ninths))?;
        let quarters = self.futures::<R, 4>(squares, level - 1)?;
        self.builder.node(quarters)
    }

    /// Counts the work on one node, and now and then looks for a reason to stop.
    #[inline(always)]
    pub(super) fn count_work(&mut self) -> Result<(), Interrupt> {
        self.computed += 1;
        if self.computed.is_multiple_of(NODES_PER_LOOK) {
            self.look_up_from_work()?;
        }
        Ok(())
    }

    #[cold]
    fn look_up_from_work(&self) -> Result<(), Interrupt> {
        if self.task.relieved.load(Relaxed) {
            return Err(Interrupt::Relieved);
        }
        if self.computed >= self.task.patience {
            return Err(Interrupt::WantsThreads);
        }
        self.task.watch.check().map_err(Interrupt::Stopped)
    }
}
