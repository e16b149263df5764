//! The tables of nodes and leaves, and how they share the memory limit.

use std::sync::atomic::AtomicU64;
use std::sync::{Mutex, PoisonError};

use rayon::ThreadPool;

use super::node::{
    Batch, EMPTY, Id, LEAF_BIT, LEAF_LEVEL, Layers, Leaf, LeafEntry, NodeEntry, Packed, Quarters,
    Reader, middle_of_leaves, packed, regrouped, set_future, two_by_two,
};
use super::slide::Slide;
use super::table::{Claim, Entry, Full, Questions, Table, View};
use crate::engine::stepper::{Stop, Watch};
use crate::grid::{Budget, LimitError, Progress, Reservation};

const FIRST_CAPACITY: usize = 1024;

/// A table with fewer entries than this grows fourfold, and a larger one doubles.
const SMALL_TABLE: usize = 1 << 16;

/// Why work on the tree was abandoned. Every future found until then is kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Interrupt {
    NodesFull,
    LeavesFull,
    /// The work is big enough to start again on more threads.
    WantsThreads,
    /// Another thread has finished or been interrupted.
    Relieved,
    Stopped(Stop),
}

/// What one thread keeps for its use of both tables.
#[derive(Clone, Default)]
#[repr(align(128))]
struct Claims {
    nodes: Claim,
    leaves: Claim,
    asked_nodes: Questions<Packed>,
    asked_leaves: Questions<Leaf>,
}

pub(super) struct Store {
    pub(super) nodes: Table<NodeEntry>,
    pub(super) leaves: Table<LeafEntry>,
    /// One for each thread.
    claims: Vec<Claims>,
    /// Covers the tables.
    pub(super) memory: Reservation,
    /// A collection that has yet to move the entries.
    slide: Mutex<Option<Slide>>,
}

impl Store {
    pub(super) fn new(nodes_have_notes: bool, budget: &Budget) -> Result<Self, LimitError> {
        let nodes = Table::new(FIRST_CAPACITY, nodes_have_notes);
        let (Ok(nodes), Ok(leaves)) = (nodes, Table::new(FIRST_CAPACITY, false)) else {
            return Err(budget.out_of_memory());
        };
        let bytes = FIRST_CAPACITY * (nodes.bytes_per_entry() + leaves.bytes_per_entry());
        let store = Self {
            nodes,
            leaves,
            claims: vec![Claims::default()],
            // The first tables are small, and no engine can do with less.
            memory: budget.reserve_anyway(bytes),
            slide: Mutex::new(None),
        };
        set_future(&store.nodes.entries()[EMPTY as usize], EMPTY);
        Ok(store)
    }

    pub(super) fn bytes(&self) -> usize {
        self.memory.bytes()
    }

    /// The share of the fuller table that is in use.
    pub(super) fn fullness(&self) -> f64 {
        let share = |len: usize, capacity: usize| len as f64 / capacity as f64;
        share(self.nodes.len(), self.nodes.capacity())
            .max(share(self.leaves.len(), self.leaves.capacity()))
    }

    /// The tree, after finishing any slide that was stopped.
    pub(super) fn reader(&self) -> Reader<'_> {
        // Nothing can stop this watch.
        let _ = self.finish_slide(&Watch::patient(&Progress::new()));
        self.entries()
    }

    /// Forgets what the slide does not keep. `reindex` must follow.
    pub(super) fn begin_slide(&mut self, slide: Slide) {
        let (nodes, leaves) = slide.kept();
        self.nodes.truncate(nodes);
        self.leaves.truncate(leaves);
        self.claims.fill(Claims::default());
        self.slide = Mutex::new(Some(slide));
    }

    pub(super) fn finish_slide(&self, watch: &Watch) -> Result<(), Stop> {
        let mut pending = self.slide.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(slide) = &mut *pending {
            slide.run(self.entries(), watch)?;
        }
        *pending = None;
        Ok(())
    }

    fn entries(&self) -> Reader<'_> {
        Reader {
            nodes: self.nodes.entries(),
            leaves: self.leaves.entries(),
        }
    }

    /// A builder for each of this many threads. `reindex` must have finished.
    pub(super) fn builders(&mut self, threads: usize) -> impl Iterator<Item = Builder<'_>> {
        if self.claims.len() < threads {
            self.claims.resize(threads, Claims::default());
        }
        let (nodes, leaves) = (&self.nodes, &self.leaves);
        self.claims[..threads].iter_mut().map(|claims| Builder {
            nodes: nodes.view(),
            leaves: leaves.view(),
            claims,
        })
    }

    pub(super) fn builder(&mut self) -> Builder<'_> {
        Builder {
            nodes: self.nodes.view(),
            leaves: self.leaves.view(),
            claims: &mut self.claims[0],
        }
    }

    pub(super) fn reindex(&mut self, pool: Option<&ThreadPool>, watch: &Watch) -> Result<(), Stop> {
        self.finish_slide(watch)?;
        self.nodes.reindex(pool, watch)?;
        self.leaves.reindex(pool, watch)
    }

    /// Enlarges the table that was full, if the memory limit and the system allow.
    pub(super) fn grow(&mut self, full: Interrupt) -> bool {
        let grown = if full == Interrupt::NodesFull {
            grow(&mut self.nodes, &mut self.memory)
        } else {
            grow(&mut self.leaves, &mut self.memory)
        };
        if grown {
            // Reindexing takes whatever is not blank for an entry.
            for claims in &self.claims {
                self.nodes.blank(&claims.nodes);
                self.leaves.blank(&claims.leaves);
            }
        }
        grown
    }
}

/// How many entries to add to a table when this many bytes are free.
fn growth<E: Entry>(
    capacity: usize,
    entry_bytes: usize,
    free: usize,
    copies: bool,
) -> Option<usize> {
    let mut wanted = if capacity < SMALL_TABLE {
        3 * capacity
    } else {
        capacity
    };
    if copies {
        // The new pages are still untouched while the old entries are held twice.
        let copy_of = |capacity: usize| capacity.saturating_mul(size_of::<E>());
        if copy_of(capacity) > free {
            return None;
        }
        // If there would be no room to copy again, this is the last chance to use the memory.
        if copy_of(capacity + wanted) > free.saturating_sub(wanted.saturating_mul(entry_bytes)) {
            wanted = usize::MAX;
        }
    }
    // A third of what is free is left for the other table.
    let more = (wanted.min(free / 3 * 2 / entry_bytes)).min(Table::<E>::MOST_ENTRIES - capacity);
    // Growing by less would not pay for the new index.
    (more >= capacity / 16).then_some(more)
}

fn grow<E: Entry>(table: &mut Table<E>, memory: &mut Reservation) -> bool {
    let (capacity, entry_bytes) = (table.capacity(), table.bytes_per_entry());
    let free = memory.most() - memory.bytes();
    let Some(more) = growth::<E>(capacity, entry_bytes, free, crate::sys::GROWING_COPIES) else {
        return false;
    };
    if memory.grow(more * entry_bytes).is_err() {
        return false;
    }
    let grown = table.grow(capacity + more).is_ok();
    if !grown {
        memory.shrink(more * entry_bytes);
    }
    grown
}

/// One thread's means of making nodes and leaves.
pub(super) struct Builder<'a> {
    nodes: View<'a, NodeEntry>,
    leaves: View<'a, LeafEntry>,
    claims: &'a mut Claims,
}

impl<'a> Builder<'a> {
    #[inline(always)]
    pub(super) fn reader(&self) -> Reader<'a> {
        Reader {
            nodes: self.nodes.entries,
            leaves: self.leaves.entries,
        }
    }

    #[inline(always)]
    pub(super) fn node(&mut self, quarters: Quarters) -> Result<Id, Interrupt> {
        let key = packed(quarters);
        if NodeEntry::is_same(key, Default::default()) {
            return Ok(EMPTY);
        }
        let number = (self.nodes).intern(key, NodeEntry::hash(key), &mut self.claims.nodes);
        number.map_err(|Full| Interrupt::NodesFull)
    }

    /// Asks for a node, which `answer` will put in this place. Asking for many at once is far quicker
    /// than making them one by one.
    #[inline(always)]
    pub(super) fn ask(&mut self, place: usize, quarters: Quarters) {
        (self.nodes).ask(&mut self.claims.asked_nodes, place, packed(quarters));
    }

    /// Puts the nodes that were asked for in their places. Those of empty nodes are left as they are.
    #[inline(always)]
    pub(super) fn answer(&mut self, ids: &mut [Id]) -> Result<(), Interrupt> {
        let Claims {
            nodes: claim,
            asked_nodes: asked,
            ..
        } = self.claims;
        (self.nodes.answer(asked, ids, 0, claim)).map_err(|Full| Interrupt::NodesFull)
    }

    /// Replaces each square by the node that has these quarters.
    #[inline(always)]
    pub(super) fn join(
        &mut self,
        quarters: &[Quarters],
        squares: &mut [Id],
    ) -> Result<(), Interrupt> {
        for (place, (square, &key)) in squares.iter_mut().zip(quarters).enumerate() {
            *square = EMPTY;
            self.ask(place, key);
        }
        self.answer(squares)
    }

    /// Gives `parts` the four overlapping 2×2 parts of each set of 3×3 squares.
    #[inline(always)]
    pub(super) fn regroup(
        &mut self,
        ninths: &[[Id; 9]],
        parts: &mut Batch<[Id; 4]>,
    ) -> Result<(), Interrupt> {
        for (index, &ninths) in ninths.iter().enumerate() {
            parts.push([EMPTY; 4]);
            for (part, key) in regrouped(ninths).into_iter().enumerate() {
                self.ask(4 * index + part, key);
            }
        }
        self.answer(parts.as_flattened_mut())
    }

    /// Gives `ninths` the nine overlapping half-size parts of each square, in reading order.
    #[inline(never)]
    pub(super) fn ninths(
        &mut self,
        squares: &[Id],
        ninths: &mut Batch<[Id; 9]>,
    ) -> Result<(), Interrupt> {
        let reader = self.reader();
        reader.prefetch_quarters(squares);
        for (index, &square) in squares.iter().enumerate() {
            let quarters @ [nw, ne, sw, se] = reader.quarters(square);
            ninths.push([nw, EMPTY, ne, EMPTY, EMPTY, EMPTY, sw, EMPTY, se]);
            let grid = reader.sixteenths(quarters);
            for (x, y) in [(1, 0), (0, 1), (1, 1), (2, 1), (1, 2)] {
                self.ask(9 * index + 3 * y + x, two_by_two(&grid, x, y));
            }
        }
        self.answer(ninths.as_flattened_mut())
    }

    pub(super) fn ninths_of(&mut self, square: Id) -> Result<[Id; 9], Interrupt> {
        let mut ninths = Batch::new();
        self.ninths(&[square], &mut ninths)?;
        Ok(ninths[0])
    }

    /// Gives `middles` the middle half of each of the `ninths` of squares of this level.
    #[inline(never)]
    pub(super) fn middles(
        &mut self,
        squares: &[Id],
        level: u32,
        middles: &mut Batch<[Id; 9]>,
    ) -> Result<(), Interrupt> {
        let reader = self.reader();
        if level - 2 == LEAF_LEVEL {
            return self.leaf_middles(squares, middles, |builder, part| {
                builder.leaf(middle_of_leaves(part.map(|leaf| reader.leaf(leaf))))
            });
        }
        reader.prefetch_quarters(squares);
        for (index, &square) in squares.iter().enumerate() {
            middles.push([EMPTY; 9]);
            for (place, part) in reader.quarters_of_ninths(square).into_iter().enumerate() {
                self.ask(
                    9 * index + place,
                    two_by_two(&reader.sixteenths(part), 1, 1),
                );
            }
        }
        self.answer(middles.as_flattened_mut())
    }

    /// The same where the middles are 16×16. `middle_of` makes one from the four squares around it.
    pub(super) fn leaf_middles(
        &mut self,
        squares: &[Id],
        middles: &mut Batch<[Id; 9]>,
        middle_of: impl Fn(&mut Self, Quarters) -> Result<Id, Interrupt>,
    ) -> Result<(), Interrupt> {
        for &square in squares {
            let mut nine = [EMPTY; 9];
            for (middle, part) in nine
                .iter_mut()
                .zip(self.reader().quarters_of_ninths(square))
            {
                *middle = middle_of(self, part)?;
            }
            middles.push(nine);
        }
        Ok(())
    }

    #[inline(always)]
    pub(super) fn layered(&mut self, layers: Layers) -> Result<Id, Interrupt> {
        match layers.back {
            EMPTY => Ok(layers.front),
            _ => self.node(layers.key()),
        }
    }

    /// Only for a store whose nodes have notes.
    #[inline(always)]
    pub(super) fn note(&self, node: Id) -> &'a AtomicU64 {
        &self.nodes.notes[node as usize]
    }

    /// As `ask`.
    #[inline(always)]
    pub(super) fn ask_leaf(&mut self, place: usize, leaf: Leaf) {
        self.leaves.ask(&mut self.claims.asked_leaves, place, leaf);
    }

    /// As `answer`.
    #[inline(always)]
    pub(super) fn answer_leaves(&mut self, ids: &mut [Id]) -> Result<(), Interrupt> {
        let Claims {
            leaves: claim,
            asked_leaves: asked,
            ..
        } = self.claims;
        (self.leaves.answer(asked, ids, LEAF_BIT, claim)).map_err(|Full| Interrupt::LeavesFull)
    }

    pub(super) fn leaf(&mut self, leaf: Leaf) -> Result<Id, Interrupt> {
        if LeafEntry::is_same(leaf, Default::default()) {
            return Ok(EMPTY);
        }
        let number = (self.leaves).intern(leaf, LeafEntry::hash(leaf), &mut self.claims.leaves);
        Ok(number.map_err(|Full| Interrupt::LeavesFull)? | LEAF_BIT)
    }
}

#[test]
fn tables_that_grow_by_copying_stay_within_the_limit_and_use_most_of_it() {
    let entry_bytes = Table::<NodeEntry>::new(1, false).unwrap().bytes_per_entry();
    for limit in (50..2000)
        .step_by(37)
        .map(|mebibytes: usize| mebibytes << 20)
    {
        let mut capacity = 1 << 12;
        while let Some(more) =
            growth::<NodeEntry>(capacity, entry_bytes, limit - capacity * entry_bytes, true)
        {
            assert!(capacity * (entry_bytes + size_of::<NodeEntry>()) <= limit);
            capacity += more;
        }
        assert!(capacity * entry_bytes > limit / 2, "{limit}");
    }
}
