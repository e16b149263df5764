//! HashLife: a quadtree in which equal squares are one node, and each node remembers its future.
//!
//! A leaf is 16×16 cells in 32 bytes. A node is four 32-bit numbers of its quarters and one of its
//! future: 20 bytes (`node.rs`). Both are hash-consed (`table.rs`), and `future.rs` is the recursion.
//!
//! A run is a series of steps, each a power of two. A step only adds entries, and replaces the
//! root when it is complete, so it can be abandoned at any moment: for a cancel, a deadline or a
//! full table. What it had found is kept, which makes trying again cheap. A full table is grown;
//! at the memory limit garbage is collected instead; if the step still does not fit it is halved;
//! and only a single generation that does not fit is an error.

mod collect;
mod export;
mod future;
mod history;
mod import;
mod measure;
mod node;
mod root;
mod share;
mod slide;
mod states;
mod store;
mod streams;
mod table;
mod threads;
mod windows;

use std::sync::atomic::AtomicBool;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use export::{Exporter, Part};
pub(super) use future::Logic;
use future::{Plain, Task, WithStates};
use history::{CHANGED, LIVE, WithHistory};
use import::import_bits;
use node::{EMPTY, Id, Reader};
use root::Root;
pub(super) use states::ManyStates;
use states::{ZOOM, import_states};
use store::{Builder, Interrupt, Store};
use streams::{Layered, oncoming_share};

use super::history::{Fixed, Split};

use super::options::Engine;
use super::stepper::{Advance, Learner, Signs, Stepper, Stop, Summary, Watch};
use crate::grid::{Budget, HashMap, LimitError, Progress, StepError};
use crate::pattern::{CellMap, CellSet, PLANES, Quads, Stack};
use crate::sys::Threads;
use crate::sys::clock::Instant;

/// Steps start at 2^6 generations and grow, so that a cancelled run has got somewhere.
const FIRST_STRIDE: u32 = 6;

/// Every step walks the whole tree, which in a large machine costs more than the generations do. So one that
/// loads as this many new nodes, with this many for each new leaf, starts with longer steps.
const NODES_OF_LARGE_MACHINE: usize = 1 << 14;
const NODES_PER_LEAF_IN_MACHINE: usize = 4;
const FIRST_STRIDE_OF_LARGE_MACHINE: u32 = 12;

/// A step that has computed this many nodes is worth more threads, and so is the one after a step of
/// this length.
const NODES_FOR_THREADS: u64 = 1024;
const STEP_FOR_THREADS: Duration = Duration::from_micros(500);

/// The next step is expected to use up to this many times the room of the last.
const USAGE_MARGIN: f64 = 1.25;

/// A step twice as long needs about twice the room, so only one that used less than this doubles.
const MOST_USAGE_TO_DOUBLE: f64 = 0.25;

/// The memory that the engine could have is divided by this, for the exporter's old sets.
const EXPORT_CACHE_DIVISOR: usize = 8;

/// The number of the back layer; the front one shares that of the live cells.
const BACK: usize = 1;

pub(super) struct HashLife {
    store: Store,
    root: Root,
    logic: Logic,
    threads: Threads,
    /// The largest step to try, as a power of two.
    stride: u32,
    /// The share of the tables that the last step used up, once they can grow no more.
    last_usage: Option<f64>,
    underway: Underway,
    /// As the steps before this one left them.
    signs: Signs,
    /// Set by the first load under a History rule, and by every one after it.
    history: Option<Fixed>,
    /// Whether ships are sorted into layers, which is never so under a History rule.
    has_layers: bool,
    /// One for each plane or layer, and last one for all the cells of a tree of states.
    exporters: Mutex<[Exporter; PLANES + 1]>,
}

/// The step that is being taken, which may last over several calls.
#[derive(Default)]
struct Underway {
    time: Duration,
    collections: u32,
    /// How full the tables were when its work began.
    fullness: f64,
    /// The numbers of nodes and of leaves then.
    entries: (usize, usize),
    threaded: bool,
    has_passing: AtomicBool,
}

impl HashLife {
    /// An empty universe.
    pub(super) fn new(
        logic: impl Into<Logic>,
        threads: Threads,
        has_layers: bool,
        budget: &Budget,
    ) -> Result<Self, LimitError> {
        Ok(Self {
            store: Store::new(has_layers, budget)?,
            root: Root::EMPTY,
            logic: logic.into(),
            threads,
            stride: FIRST_STRIDE,
            last_usage: None,
            underway: Underway::default(),
            signs: Signs::default(),
            history: None,
            has_layers,
            exporters: Mutex::default(),
        })
    }

    /// What a tree of states adds to its levels and steps.
    fn zoom(&self) -> u32 {
        self.states().map_or(0, |_| ZOOM)
    }

    fn states(&self) -> Option<&ManyStates> {
        match &self.logic {
            Logic::Bytes(states) => Some(states),
            Logic::Bits(_) => None,
        }
    }

    fn import<const N: usize>(
        &mut self,
        planes: [&CellSet; N],
        import_block: impl Fn(&mut Builder, Quads<N>) -> Result<Id, Interrupt>,
        progress: &Progress,
    ) -> Result<(), StepError> {
        match self.try_import(planes, import_block, &Watch::patient(progress)) {
            Err(Stop::Failed(error)) => Err(error),
            // There is no deadline to miss.
            Ok(()) | Err(Stop::OutOfTime) => Ok(()),
        }
    }

    fn try_import<const N: usize>(
        &mut self,
        planes: [&CellSet; N],
        import_block: impl Fn(&mut Builder, Quads<N>) -> Result<Id, Interrupt>,
        watch: &Watch,
    ) -> Result<(), Stop> {
        (self.root, self.underway, self.signs) =
            (Root::EMPTY, Underway::default(), Signs::default());
        let copies = Budget::new(self.store.memory.most()).with_progress(watch.progress);
        let stack = Stack::of(planes, &copies)?;
        let Some(tree) = stack.root() else {
            return Ok(());
        };
        let mut known = HashMap::default();
        loop {
            self.store.reindex(None, watch)?;

            match import::import(
                &mut self.store.builder(),
                tree,
                &mut known,
                &import_block,
                watch,
            ) {
                Ok(node) => {
                    let ((x, y), zoom) = (stack.corner, self.zoom());
                    self.root = Root {
                        node,
                        level: tree.level() + zoom,
                        corner: (x << zoom, y << zoom),
                    };
                    return Ok(());
                }
                Err(Interrupt::Stopped(stop)) => return Err(stop),
                Err(full) if self.store.grow(full) => {}
                Err(_) if self.underway.collections > 0 => return Err(self.out_of_memory()),
                Err(_) => {
                    self.collect(false, watch)?;
                    known.clear();
                }
            }
        }
    }

    /// The new leaves for each new node in the step under way, once it has made enough to tell.
    fn novelty(&self) -> Option<f64> {
        const FEWEST_NODES: usize = 2048;
        let (nodes, leaves) = self.underway.entries;
        let nodes = self.store.nodes.len().saturating_sub(nodes);
        let leaves = self.store.leaves.len().saturating_sub(leaves);
        let has_begun = !self.underway.time.is_zero();
        (has_begun && nodes >= FEWEST_NODES).then(|| leaves as f64 / nodes as f64)
    }

    /// Notes what the step that has just ended has shown.
    fn end_step(&mut self) {
        /// A shorter step is not worth a look at the traffic.
        const LONG_STEP: Duration = Duration::from_millis(4);
        self.signs.novelty = self.novelty().or(self.signs.novelty);
        let step = std::mem::take(&mut self.underway);
        // The next step is seldom much shorter, so it need not show first that it is worth threads.
        self.underway.threaded = step.threaded && step.time >= STEP_FOR_THREADS;
        if step.time < LONG_STEP || !self.is_plain() {
            return;
        }
        let new_nodes = step.entries.0..self.store.nodes.len();
        self.signs.oncoming = match self.has_layers {
            false => Some(oncoming_share(
                self.store.reader(),
                new_nodes,
                self.logic.kernel(),
            )),
            // Layers hide what they save, unless that is nothing.
            true => (!step.has_passing.into_inner()).then_some(0.0),
        };
    }

    /// Whether it holds live cells and nothing else.
    fn is_plain(&self) -> bool {
        self.history.is_none() && self.states().is_none()
    }

    /// The number of the part that has the live cells, in a tree without layers.
    fn live_part(&self) -> usize {
        match self.states() {
            Some(rule) if rule.states.are_many() => PLANES,
            _ => LIVE,
        }
    }

    /// How a plane is asked for in this kind of tree.
    fn plane(&self, plane: usize) -> Option<usize> {
        self.history.is_some().then_some(plane)
    }

    /// The cells of a layer of a plain tree, or else of a plane. Part `PLANES` is all planes together.
    fn export(&self, part: usize, budget: &Budget) -> Result<CellSet, StepError> {
        let reader = self.reader(budget.progress())?;
        let cache_limit = self.store.memory.most() / EXPORT_CACHE_DIVISOR;
        let mut exporters = self
            .exporters
            .lock()
            .unwrap_or_else(PoisonError::into_inner);
        let root = match self.is_plain() {
            true => self.root.layers(reader)[part],
            false => self.root,
        };
        let cells = match self.states() {
            Some(_) => Part::States(1_u8.checked_shl(part as u32).unwrap_or(u8::MAX)),
            None => Part::Bits(self.plane(part)),
        };
        exporters[part].export(reader, root, cells, cache_limit, budget)
    }

    /// The tree, once a collection that was stopped has been finished.
    fn reader(&self, progress: &Progress) -> Result<Reader<'_>, StepError> {
        let finished = self.store.finish_slide(&Watch::patient(progress));
        finished.map_err(|_| StepError::Cancelled)?;
        Ok(self.store.reader())
    }

    fn out_of_memory(&self) -> Stop {
        self.store.memory.out_of_memory().into()
    }

    fn collect(&mut self, spare_futures: bool, watch: &Watch) -> Result<(), Stop> {
        // Marking cannot be resumed, so a deadline must not stop it.
        let watch = Watch::patient(watch.progress);
        self.store.finish_slide(&watch)?;
        self.root.node = collect::collect(&mut self.store, self.root.node, spare_futures, &watch)?;
        self.underway.collections += 1;
        self.begin_work();
        self.exporters = Mutex::default();
        Ok(())
    }

    fn begin_work(&mut self) {
        self.underway.fullness = self.store.fullness();
        self.underway.entries = (self.store.nodes.len(), self.store.leaves.len());
    }

    /// Takes one step of at most 2^`step` generations, and returns the power that it took.
    fn step(&mut self, mut step: u32, watch: &Watch) -> Result<u32, Stop> {
        watch.check()?;
        if self.underway.time.is_zero() {
            self.begin_work();
            // Whoever held the rest of the pool may have given it back.
            if self.store.memory.most() / 2 > self.store.bytes() {
                self.last_usage = None;
            }
            // A collection in the middle of the step would throw the step's work away.
            if self
                .last_usage
                .is_some_and(|usage| self.store.fullness() + USAGE_MARGIN * usage > 1.0)
            {
                self.collect(true, watch)?;
            }
        }
        loop {
            let pool = self.underway.pool(&self.threads, watch);
            self.store.reindex(pool, watch)?;
            let collections = self.underway.collections;
            match self.attempt(step, watch) {
                Ok(root) => {
                    self.root = root;
                    self.adjust_stride(step);
                    return Ok(step);
                }
                Err(Interrupt::Stopped(stop)) => return Err(stop),
                Err(Interrupt::WantsThreads | Interrupt::Relieved) => self.underway.threaded = true,
                Err(full) if self.store.grow(full) => {}
                Err(_) if step == 0 && collections >= 2 => return Err(self.out_of_memory()),
                Err(_) => {
                    if collections > 0 {
                        step = step.saturating_sub(1);
                        self.stride = step;
                    }
                    self.collect(collections == 0, watch)?;
                    self.last_usage = Some(0.0);
                }
            }
        }
    }

    fn adjust_stride(&mut self, step: u32) {
        if let Some(usage) = &mut self.last_usage {
            *usage = self.store.fullness() - self.underway.fullness;
        }
        if step == self.stride
            && self
                .last_usage
                .is_none_or(|usage| usage < MOST_USAGE_TO_DOUBLE)
        {
            self.stride = (step + 1).min(u64::BITS - 1);
        }
    }

    fn attempt(&mut self, step: u32, watch: &Watch) -> Result<Root, Interrupt> {
        let step = step + self.zoom();
        let root = self.root.widened(&mut self.store.builder(), step)?;
        let patience = if self.underway.threaded {
            u64::MAX
        } else {
            NODES_FOR_THREADS
        };
        let task = Task {
            logic: &self.logic,
            step,
            watch,
            patience,
            relieved: AtomicBool::new(false),
            has_passing: &self.underway.has_passing,
        };
        let pool = self.underway.pool(&self.threads, watch);
        let kind = (self.history.is_some(), self.has_layers);
        let middle = threads::solve(pool, &mut self.store, &task, |solver| match kind {
            _ if matches!(self.logic, Logic::Bytes(_)) => {
                solver.solve::<WithStates>(root.node, root.level)
            }
            (true, _) => solver.solve::<WithHistory>(root.node, root.level),
            (false, true) => solver.solve::<Layered>(root.node, root.level),
            (false, false) => solver.solve::<Plain>(root.node, root.level),
        })?;
        root.part(middle, 1, 1).trimmed(&mut self.store.builder())
    }
}

impl Underway {
    /// The threads, if the step has asked for them and no race needs a core.
    fn pool<'a>(&self, threads: &'a Threads, watch: &Watch) -> Option<&'a rayon::ThreadPool> {
        (self.threaded && watch.race.is_none()).then(|| threads.pool())?
    }
}

impl Learner for HashLife {
    fn load(&mut self, cells: Split, progress: &Progress) -> Result<(), StepError> {
        let Some((changed, fixed)) = cells.history else {
            let before = (self.store.nodes.len(), self.store.leaves.len());
            self.import([&cells.live], import_bits, progress)?;
            let nodes = self.store.nodes.len().saturating_sub(before.0);
            let leaves = self.store.leaves.len().saturating_sub(before.1);
            if nodes >= NODES_OF_LARGE_MACHINE.max(NODES_PER_LEAF_IN_MACHINE * leaves) {
                self.stride = self.stride.max(FIRST_STRIDE_OF_LARGE_MACHINE);
            }
            return Ok(());
        };
        let planes = [&cells.live, &changed, &fixed.walls, &fixed.beside];
        let outcome = self.import(planes, import_bits, progress);
        self.history = Some(fixed);
        outcome
    }

    fn load_states(&mut self, cells: &CellMap, progress: &Progress) -> Result<(), StepError> {
        self.import(cells.planes(), import_states, progress)
    }

    fn bytes(&self) -> usize {
        self.store.bytes()
    }
}

impl Stepper for HashLife {
    fn kind(&self) -> Engine {
        match self.has_layers {
            true => Engine::Streams,
            false => Engine::HashLife,
        }
    }

    /// The low bits go first, so that all later steps start at multiples of their size and meet
    /// the same squares again.
    fn next_step(&self, generations: u64) -> u64 {
        match self.root.node {
            EMPTY => generations,
            _ => generations.min(1 << generations.trailing_zeros().min(self.stride)),
        }
    }

    fn advance(&mut self, generations: u64, watch: &Watch) -> Advance {
        let mut remaining = generations;
        while remaining > 0 && self.root.node != EMPTY {
            let started = Instant::now();
            let outcome = self.step(self.next_step(remaining).ilog2(), watch);
            self.underway.time += started.elapsed();
            let step = match outcome {
                Ok(step) => step,
                Err(stop) => {
                    return Advance {
                        generations: generations - remaining,
                        outcome: Err(stop),
                    };
                }
            };
            remaining -= 1 << step;
            self.end_step();
        }
        Advance {
            generations,
            outcome: Ok(()),
        }
    }

    fn cells(&self, budget: &Budget) -> Result<CellMap, StepError> {
        let live = self.export(self.live_part(), budget)?;
        if let Some(ManyStates { states, .. }) = self.states() {
            let planes = 0..=states.highest().number().ilog2() as usize;
            let planes: Result<Vec<_>, _> =
                planes.map(|plane| self.export(plane, budget)).collect();
            let map = CellMap::from_planes(planes?);
            return Ok(if states.are_many() {
                map.with_all_alive(live)
            } else {
                map
            });
        }
        match &self.history {
            Some(fixed) => fixed.join(live, &self.export(CHANGED, budget)?, budget),
            None if self.has_layers => {
                Ok(live.try_union(&self.export(BACK, budget)?, budget)?.into())
            }
            None => Ok(live.into()),
        }
    }

    fn summary(&self) -> Summary {
        if !self.is_plain() {
            let live = self.export(self.live_part(), &Budget::unlimited());
            return Summary::of(&live.unwrap_or_default());
        }
        let reader = self.store.reader();
        let [front, back] = self.root.layers(reader);
        measure::summary(reader, front).plus(measure::summary(reader, back))
    }

    fn flip(&mut self, cells: &CellSet) -> bool {
        if !self.is_plain() || self.has_layers {
            return false;
        }
        self.underway = Underway::default();
        // An index that is still to be rebuilt is left to the next load, which can be cancelled.
        if self
            .store
            .reindex(None, &Watch::until(Instant::now(), &Progress::new()))
            .is_err()
        {
            return false;
        }
        let mut builder = self.store.builder();
        let flipped = |root: Root, cell| root.flipped(&mut builder, cell).ok().flatten();
        let root = cells.iter().try_fold(self.root, flipped);
        root.map(|root| self.root = root).is_some()
    }

    fn fall_in_with(&mut self, leader: Signs) {
        /// Its first steps find nothing known, so they are shorter by this power of two.
        const CAUTION: u32 = 3;
        self.stride = self
            .stride
            .max(leader.stride.unwrap_or(0).saturating_sub(CAUTION));
    }

    fn signs(&self) -> Signs {
        Signs {
            novelty: self.novelty().or(self.signs.novelty),
            stride: Some(self.stride),
            ..self.signs
        }
    }

    fn blocks(&self, progress: &Progress) -> Result<u128, StepError> {
        if self.states().is_some() {
            let budget = Budget::unlimited().with_progress(progress);
            return Ok(self.export(self.live_part(), &budget)?.block_count());
        }
        let reader = self.reader(progress)?;
        let size = |layer| measure::size(reader, layer, self.plane(LIVE), progress);
        let [front, back] = self.root.layers(reader);
        Ok(size(front)?.plus(size(back)?).blocks)
    }

    fn set_overdraft(&mut self, bytes: usize) {
        self.store.memory.set_overdraft(bytes);
    }

    fn into_learner(self: Box<Self>) -> Option<Box<dyn Learner>> {
        Some(self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::kernel::{InstructionSet, Kernel};
    use crate::grid::Rect;
    use crate::rule::Binary;

    #[test]
    fn only_a_large_machine_starts_with_long_steps() {
        let glider = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];
        let corners = (0..8000_i64).map(|n| (n * 1009, n * n % 100_003 * 97));
        let fleet = corners.flat_map(|(x, y)| glider.map(|(dx, dy)| (x + dx, y + dy)));
        let fleet = CellSet::from_cells(fleet).unwrap();
        let soup = CellSet::soup(Rect::new(0, 0, 4000, 4000).unwrap(), 0.4, 1).unwrap();
        let budget = Budget::default();
        let loaded = |cells: &CellSet| {
            let kernel = Kernel::new(Binary::LIFE, InstructionSet::best());
            let mut engine = HashLife::new(kernel, Threads::new(None), false, &budget).unwrap();
            engine
                .load(cells.clone().into(), budget.progress())
                .unwrap();
            engine
        };
        assert_eq!(loaded(&soup).next_step(1 << 20), 64);
        // One that joins a run starts nearer to the leader's steps, and is never held back by them.
        for (stride, step) in [(None, 64), (Some(4), 64), (Some(13), 1024)] {
            let mut follower = loaded(&CellSet::from_cells(glider).unwrap());
            follower.fall_in_with(Signs {
                stride,
                ..Signs::default()
            });
            assert_eq!(follower.next_step(1 << 20), step);
        }
        let mut engine = loaded(&fleet);
        assert_eq!(engine.next_step(1 << 20), 4096);
        engine.advance(4096, &Watch::patient(budget.progress()));
        assert_eq!(
            engine.cells(&budget).unwrap(),
            fleet.translated(1024, 1024).unwrap().into()
        );
    }

    #[test]
    fn a_collection_can_be_cancelled_in_either_half_and_loses_nothing() {
        let soup = CellSet::soup(Rect::new(0, 0, 4000, 4000).unwrap(), 0.4, 1).unwrap();
        let (budget, cancelled) = (Budget::default(), Progress::new());
        cancelled.cancel();
        let (patient, stopped) = (
            Watch::patient(budget.progress()),
            Watch::patient(&cancelled),
        );
        let kernel = Kernel::new(Binary::LIFE, InstructionSet::best());
        let mut engine = HashLife::new(kernel, Threads::new(None), false, &budget).unwrap();
        engine.load(soup.into(), budget.progress()).unwrap();
        assert_eq!(engine.advance(1, &patient).generations, 1);
        let before = engine.cells(&budget).unwrap();

        let heard = Err(StepError::Cancelled.into());
        assert_eq!(engine.collect(false, &stopped), heard);
        engine.collect(false, &patient).unwrap();
        assert_eq!(engine.store.finish_slide(&stopped), heard);
        assert_eq!(engine.cells(&budget).unwrap(), before);
    }
}
