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

/// Sliding cannot be cancelled, so futures are also dropped if that many nodes would take long.
const MOST_WITH_FUTURES: usize = 3 << 20;

struct Marks {
    words: Vec<u64>,
    len: usize,
    /// For each word, the marks in those before it. Filled by `number`.
    before: Vec<u32>,
}

impl Marks {
    /// Only the empty entry is marked.
    fn new(entries: usize) -> Self {
        let mut words = vec![0; entries.div_ceil(64)];
        words[0] = 1;
        Self {
            words,
            len: 1,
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
        self.len += usize::from(new);
        new
    }

    fn number(&mut self) {
        let mut total = 0;
        let running = |word: &u64| {
            total += word.count_ones();
            total - word.count_ones()
        };
        self.before = self.words.iter().map(running).collect();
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
    /// `None` if the futures were wanted and take too much room.
    fn find(
        store: &Store,
        root: Id,
        with_futures: bool,
        watch: &Watch,
    ) -> Result<Option<Self>, Stop> {
        let mut live = Self {
            nodes: Marks::new(store.nodes.len()),
            leaves: Marks::new(store.leaves.len()),
        };
        let room = |capacity: usize| {
            MOST_WITH_FUTURES.min((FULLEST_WITH_FUTURES * capacity as f64) as usize)
        };
        let (node_room, leaf_room) = (room(store.nodes.capacity()), room(store.leaves.capacity()));
        let mut pending = vec![root];
        while let Some(id) = pending.pop() {
            if id & LEAF_BIT != 0 {
                live.leaves.insert(id & !LEAF_BIT);
            } else if live.nodes.insert(id) {
                let node = &store.nodes.entries()[id as usize];
                pending.extend(node.key());
                pending.extend(Some(future(node)).filter(|&future| with_futures && future < BEGUN));
                if live.nodes.len.is_multiple_of(1 << 14) {
                    watch.check()?;
                }
            }
            if with_futures && (live.nodes.len > node_room || live.leaves.len > leaf_room) {
                return Ok(None);
            }
        }
        live.nodes.number();
        live.leaves.number();
        Ok(Some(live))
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
    let Some(live) = Live::find(store, root, spare_futures, watch)? else {
        return collect(store, root, false, watch);
    };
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
    store.nodes.truncate(live.nodes.len);
    store.leaves.truncate(live.leaves.len);
    store.claims.fill(Claims::default());
    Ok(live.new_id(root))
}
