//! The HashLife recursion.
//!
//! The future of a node is its middle half some generations on. Nine overlapping half-size
//! squares are advanced, their futures are regrouped into four squares, and those are advanced
//! again. A node of level k goes 2^(k−2) generations that way. Where that is more than the step,
//! the first round takes middles without advancing them. At 32×32 the vector kernel takes over.
//!
//! The time goes to waiting for memory, so the squares of a level go through each stage in *batches*,
//! whose cache misses overlap. The missing parts of a whole batch make the batches of the level below.
//!
//! Threads need no queue. All run the same recursion from the root and share what they find. A
//! thread marks a node before it computes it; another that meets the mark does the siblings first
//! and then, if the node is still unfinished, descends into it to help. Nobody ever waits, and two
//! threads that compute the same node store the same future.

use std::hint::select_unpredictable;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use arrayvec::ArrayVec;

use super::node::{
    BATCH, BEGUN, Batch, EMPTY, Id, NodeEntry, UNKNOWN, WINDOW_LEVEL, WINDOW_STEP, future,
    set_future, short_step_key,
};
use super::states::{self, ManyStates};
use super::store::{Builder, Interrupt};
use super::windows::Windows;
use crate::engine::kernel::Kernel;
use crate::engine::stepper::Watch;

const NODES_PER_LOOK: u64 = 256;

/// At a level that has had less than one in so many of the nodes, each stands for much work.
const RARE_LEVEL: u64 = 32;

/// A thread that only helps with more than one in so many is mostly repeating the work of another.
const MUCH_HELP: u64 = 4;

/// The squares that `Solver::advance` takes: the ninths of a batch. Their places fit a byte.
const MOST_SQUARES: usize = 9 * BATCH;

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
    /// Replaces a batch of squares that are larger than a window by their futures, which it finds by
    /// `Solver::advance` on their parts.
    fn advance(solver: &mut Solver, squares: &mut [Id], level: u32) -> Result<(), Interrupt>;

    fn run_windows(logic: &Logic, windows: Windows) -> Result<(), Interrupt>;
}

/// As `Builder::middles`.
type Middles<'a> = fn(&mut Builder<'a>, &[Id], u32, &mut Batch<[Id; 9]>) -> Result<(), Interrupt>;

/// A tree of live cells and nothing else.
pub(super) struct Plain;

impl Recursion for Plain {
    fn advance(solver: &mut Solver, squares: &mut [Id], level: u32) -> Result<(), Interrupt> {
        solver.two_rounds::<Self>(squares, level, Builder::middles)
    }

    fn run_windows(logic: &Logic, windows: Windows) -> Result<(), Interrupt> {
        logic.kernel().run(windows)
    }
}

/// A tree of states, as `states.rs` keeps them.
pub(super) struct WithStates;

impl Recursion for WithStates {
    fn advance(solver: &mut Solver, squares: &mut [Id], level: u32) -> Result<(), Interrupt> {
        solver.two_rounds::<Self>(squares, level, states::middles)
    }

    fn run_windows(logic: &Logic, windows: Windows) -> Result<(), Interrupt> {
        logic.states().run_windows(windows)
    }
}

pub(super) struct Solver<'a> {
    pub(super) builder: Builder<'a>,
    task: &'a Task<'a>,
    threads: usize,
    /// Half of the threads take siblings in reverse, which keeps them apart.
    backward: bool,
    computed: u64,
    computed_by_level: [u64; i128::BITS as usize],
    /// The squares that it took on though they were marked.
    helped: u64,
    next_look: u64,
}

/// The entries that remember the futures of some squares.
struct Holders<'a> {
    nodes: &'a [NodeEntry],
    /// By place, where the step is too short for a square to be its own holder.
    of_short_step: ArrayVec<Id, MOST_SQUARES>,
}

impl<'a> Holders<'a> {
    #[inline(always)]
    fn of(&self, place: usize, square: Id) -> &'a NodeEntry {
        &self.nodes[*self.of_short_step.get(place).unwrap_or(&square) as usize]
    }
}

/// Puts each future in its square's place and in its holder, and empties both lists.
#[inline(always)]
fn hand_out(futures: &mut Batch<Id>, places: &mut Batch<(usize, &NodeEntry)>, squares: &mut [Id]) {
    for (&(place, holder), &future) in places.iter().zip(&*futures) {
        squares[place] = future;
        set_future(holder, future);
    }
    places.clear();
    futures.clear();
}

impl<'a> Solver<'a> {
    /// For one of so many threads.
    pub(super) fn new(
        builder: Builder<'a>,
        task: &'a Task<'a>,
        thread: usize,
        threads: usize,
    ) -> Self {
        Self {
            builder,
            task,
            threads,
            backward: thread % 2 == 1,
            computed: 0,
            computed_by_level: [0; _],
            helped: 0,
            next_look: NODES_PER_LOOK,
        }
    }

    /// The future of the root. Whatever the outcome, the other threads are then told to stop.
    pub(super) fn solve<R: Recursion>(mut self, root: Id, level: u32) -> Result<Id, Interrupt> {
        let mut squares = [root];
        let outcome = self.advance::<R>(&mut squares, level);
        self.task.relieved.store(true, Relaxed);
        outcome.map(|()| squares[0])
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

    /// Replaces squares of one level by their futures, from memory where possible.
    #[inline(always)]
    pub(super) fn advance<R: Recursion>(
        &mut self,
        squares: &mut [Id],
        level: u32,
    ) -> Result<(), Interrupt> {
        let mut holders = Holders {
            nodes: self.builder.reader().nodes,
            of_short_step: ArrayVec::new(),
        };
        if !self.goes_all_the_way(level) {
            self.find_short_step_holders(squares, &mut holders.of_short_step)?;
        }
        let (mut missing, mut count) = ([0; MOST_SQUARES], 0);
        for (place, square) in squares.iter_mut().enumerate() {
            let known = future(holders.of(place, *square));
            *square = select_unpredictable(known >= BEGUN, *square, known);
            missing[count] = place as u8;
            count += usize::from(known >= BEGUN);
        }
        match count {
            0 => Ok(()),
            _ => self.compute_missing::<R>(squares, &holders, &mut missing[..count], level),
        }
    }

    #[inline(never)]
    fn find_short_step_holders(
        &mut self,
        squares: &[Id],
        holders: &mut ArrayVec<Id, MOST_SQUARES>,
    ) -> Result<(), Interrupt> {
        for (place, &square) in squares.iter().enumerate() {
            holders.push(EMPTY);
            if square != EMPTY {
                self.builder
                    .ask(place, short_step_key(square, self.task.step));
            }
        }
        self.builder.answer(holders)
    }

    /// `missing` has the places of the squares whose futures are still to be found. Those that are marked
    /// are put off: they are another thread's, or come twice.
    #[inline(never)]
    fn compute_missing<R: Recursion>(
        &mut self,
        squares: &mut [Id],
        holders: &Holders,
        mut missing: &mut [u8],
        level: u32,
    ) -> Result<(), Interrupt> {
        if self.backward {
            missing.reverse();
        }
        let most = match self.should_share(level) {
            true => missing.len().div_ceil(self.threads).min(BATCH),
            false => BATCH,
        };
        for is_helping in [false, true] {
            let (mut places, mut batch, mut put_off) = (Batch::new(), Batch::new(), 0);
            for index in 0..missing.len() {
                let place = usize::from(missing[index]);
                let holder = holders.of(place, squares[place]);
                match future(holder) {
                    BEGUN if !is_helping => {
                        missing[put_off] = place as u8;
                        put_off += 1;
                    }
                    known @ (UNKNOWN | BEGUN) => {
                        if known == UNKNOWN {
                            set_future(holder, BEGUN);
                        }
                        places.push((place, holder));
                        batch.push(squares[place]);
                    }
                    known => squares[place] = known,
                }
                if batch.len() == most || index + 1 == missing.len() && !batch.is_empty() {
                    self.helped += if is_helping { batch.len() as u64 } else { 0 };
                    self.compute::<R>(&mut batch, level)?;
                    hand_out(&mut batch, &mut places, squares);
                }
            }
            missing = &mut missing[..put_off];
        }
        Ok(())
    }

    /// Whether to leave some squares to the other threads, rather than fill a batch.
    fn should_share(&self, level: u32) -> bool {
        self.computed_by_level[level as usize] * RARE_LEVEL <= self.computed
            || self.helped * MUCH_HELP > self.computed
    }

    #[inline(always)]
    fn compute<R: Recursion>(&mut self, squares: &mut [Id], level: u32) -> Result<(), Interrupt> {
        self.computed_by_level[level as usize] += squares.len() as u64;
        if level > WINDOW_LEVEL {
            self.count_work(squares.len())?;
            return R::advance(self, squares, level);
        }
        let windows = Windows {
            builder: &mut self.builder,
            squares,
            generations: 1 << self.task.step.min(WINDOW_STEP),
        };
        R::run_windows(self.task.logic, windows)
    }

    /// `middles` takes the place of the first round where the step is too short for it.
    #[inline(always)]
    pub(super) fn two_rounds<R: Recursion>(
        &mut self,
        squares: &mut [Id],
        level: u32,
        middles: Middles<'a>,
    ) -> Result<(), Interrupt> {
        let (mut ninths, mut quarters) = (Batch::new(), Batch::new());
        if self.goes_all_the_way(level) {
            self.builder.ninths(squares, &mut ninths)?;
            self.advance::<R>(ninths.as_flattened_mut(), level - 1)?;
        } else {
            middles(&mut self.builder, squares, level, &mut ninths)?;
        }
        self.builder.regroup(&ninths, &mut quarters)?;
        self.advance::<R>(quarters.as_flattened_mut(), level - 1)?;
        self.builder.join(&quarters, squares)
    }

    /// Counts the work on so many nodes, and now and then looks for a reason to stop.
    #[inline(always)]
    pub(super) fn count_work(&mut self, nodes: usize) -> Result<(), Interrupt> {
        self.computed += nodes as u64;
        if self.computed >= self.next_look {
            self.next_look = self.computed + NODES_PER_LOOK;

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
