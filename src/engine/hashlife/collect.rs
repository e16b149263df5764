//! Garbage collection: mark what a root needs, then slide it to the front of the tables.
//!
//! An entry's new number is the count of marked entries before it, so the marks are all the
//! forwarding table there is.

use super::node::{BEGUN, EMPTY, Id, LEAF_BIT, UNKNOWN, future, set_future};
use super::store::{Claims, Store};
use super::table::Entry;
use crate::engine::stepper::{Stop, Watch};

/// Futures are dropped too if keeping them would leave a table fuller than this.
const FULLEST_WITH_FUTURES: f64 = 0.4;

struct Marks {
    words: Vec<u64>,
    /// For each word, the marks in those before it. Filled by `count`.
    before: Vec<u32>,
}

impl Marks {
    /// Only the empty entry is marked.
    fn new(entries: usize) -> Self {
        let mut words = vec![0; entries.div_ceil(64)];
        words[0] = 1;
        Self {
            words,
            before: Vec::new(),
        }
    }

    fn contains(&self, number: u32) -> bool {
        self.words[number as usize / 64] >> (number % 64) & 1 == 1
    }

    /// Whether the mark is new.
    fn insert(&mut self, number: u32) -> bool {
        let new = !self.contains(number);
        self.words[number as usize / 64] |= 1 << (number % 64);
        new
    }

    fn count(&mut self) -> usize {
        let mut total = 0;
        let running = |word: &u64| {
            total += word.count_ones();
            total - word.count_ones()
        };
        self.before = self.words.iter().map(running).collect();
        total as usize
    }

    fn new_number(&self, number: u32) -> u32 {
        let word = number as usize / 64;
        self.before[word] + (self.words[word] & ((1 << (number % 64)) - 1)).count_ones()
    }

    fn iter(&self) -> impl Iterator<Item = usize> {
        let words = self
            .words
            .iter()
            .enumerate()
            .filter(|&(_, &word)| word != 0);
        words.flat_map(|(place, word)| {
            (0..64)
                .filter(move |bit| word >> bit & 1 == 1)
                .map(move |bit| place * 64 + bit)
        })
    }
}

struct Live {
    nodes: Marks,
    leaves: Marks,
}

impl Live {
    fn find(store: &Store, root: Id, with_futures: bool, watch: &Watch) -> Result<Self, Stop> {
        let mut live = Self {
            nodes: Marks::new(store.nodes.len()),
            leaves: Marks::new(store.leaves.len()),
        };
        let mut pending = vec![root];
        let mut visits = 0_u32;
        while let Some(id) = pending.pop() {
            if id & LEAF_BIT != 0 {
                live.leaves.insert(id & !LEAF_BIT);
            } else if live.nodes.insert(id) {
                let node = &store.nodes.entries()[id as usize];
                pending.extend(node.key());
                pending.extend(Some(future(node)).filter(|&future| with_futures && future < BEGUN));
                visits += 1;
                if visits.is_multiple_of(1 << 14) {
                    watch.check()?;
                }
            }
        }
        Ok(live)
    }

    /// `UNKNOWN` for what is not kept.
    fn new_id(&self, id: Id) -> Id {
        let (marks, number) = (
            if id & LEAF_BIT == 0 {
                &self.nodes
            } else {
                &self.leaves
            },
            id & !LEAF_BIT,
        );
        if id < BEGUN && marks.contains(number) {
            marks.new_number(number) | id & LEAF_BIT
        } else {
            UNKNOWN
        }
    }
}

/// Frees what `root` does not need and returns its new number. With `spare_futures`, the known
/// futures of its nodes are kept if there is room. If it is stopped, nothing has changed.
pub(super) fn collect(
    store: &mut Store,
    root: Id,
    spare_futures: bool,
    watch: &Watch,
) -> Result<Id, Stop> {
    let mut live = Live::find(store, root, spare_futures, watch)?;
    let crowded = |marks: &mut Marks, capacity: usize| {
        marks.count() as f64 > FULLEST_WITH_FUTURES * capacity as f64
    };
    if spare_futures
        && (crowded(&mut live.nodes, store.nodes.capacity())
            || crowded(&mut live.leaves, store.leaves.capacity()))
    {
        live = Live::find(store, root, false, watch)?;
    }
    let (node_count, leaf_count) = (live.nodes.count(), live.leaves.count());

    let (nodes, leaves) = (store.nodes.entries(), store.leaves.entries());
    for (new, old) in live.nodes.iter().enumerate() {
        let (quarters, future) = (nodes[old].key(), future(&nodes[old]));
        nodes[new].reset(quarters.map(|quarter| live.new_id(quarter)));
        set_future(&nodes[new], live.new_id(future));
    }
    for (new, old) in live.leaves.iter().enumerate() {
        leaves[new].reset(leaves[old].key());
    }
    debug_assert_eq!(future(&nodes[EMPTY as usize]), EMPTY);
    store.nodes.truncate(node_count);
    store.leaves.truncate(leaf_count);
    store.claims.fill(Claims::default());
    Ok(live.new_id(root))
}
