//! The tables of nodes and leaves, and how they share the memory limit.

use super::node::{EMPTY, Id, LEAF_BIT, Leaf, LeafEntry, NodeEntry, Quarters, Reader, set_future};
use super::table::{Claim, Entry, Full, Table, View};
use crate::engine::stepper::{Stop, Watch};
use crate::grid::LimitError;

const FIRST_CAPACITY: usize = 1024;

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

/// One thread's claims on both tables.
#[derive(Clone, Default)]
#[repr(align(128))]
pub(super) struct Claims {
    nodes: Claim,
    leaves: Claim,
}

pub(super) struct Store {
    pub(super) nodes: Table<NodeEntry>,
    pub(super) leaves: Table<LeafEntry>,
    /// One for each thread.
    pub(super) claims: Vec<Claims>,
    pub(super) memory_limit: usize,
}

impl Store {
    pub(super) fn new(memory_limit: usize) -> Result<Self, LimitError> {
        let (Ok(nodes), Ok(leaves)) = (Table::new(FIRST_CAPACITY), Table::new(FIRST_CAPACITY))
        else {
            return Err(LimitError::Memory {
                limit: memory_limit,
            });
        };
        let store = Self {
            nodes,
            leaves,
            claims: vec![Claims::default()],
            memory_limit,
        };
        set_future(&store.nodes.entries()[EMPTY as usize], EMPTY);
        Ok(store)
    }

    pub(super) fn bytes(&self) -> usize {
        self.nodes.capacity() * Table::<NodeEntry>::BYTES_PER_ENTRY
            + self.leaves.capacity() * Table::<LeafEntry>::BYTES_PER_ENTRY
    }

    /// The share of the fuller table that is in use.
    pub(super) fn fullness(&self) -> f64 {
        let share = |len: usize, capacity: usize| len as f64 / capacity as f64;
        share(self.nodes.len(), self.nodes.capacity())
            .max(share(self.leaves.len(), self.leaves.capacity()))
    }

    pub(super) fn reader(&self) -> Reader<'_> {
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

    pub(super) fn reindex(&mut self, watch: &Watch) -> Result<(), Stop> {
        self.nodes.reindex(watch)?;
        self.leaves.reindex(watch)
    }

    /// Enlarges the table that was full, if the memory limit and the system allow.
    pub(super) fn grow(&mut self, full: Interrupt) -> bool {
        let spare = self.memory_limit.saturating_sub(self.bytes());
        let grown = if full == Interrupt::NodesFull {
            grow(&mut self.nodes, spare)
        } else {
            grow(&mut self.leaves, spare)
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

fn grow<E: Entry>(table: &mut Table<E>, spare_bytes: usize) -> bool {
    let capacity = table.capacity();
    let wanted = if capacity < 1 << 16 {
        3 * capacity
    } else {
        capacity
    };
    // A third of what is spare is left for the other table.
    let allowed = (spare_bytes / 3 * 2 / Table::<E>::BYTES_PER_ENTRY)
        .min(Table::<E>::MOST_ENTRIES - capacity);
    let more = wanted.min(allowed);
    more >= capacity / 16 && table.grow(capacity + more).is_ok()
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
        Ok(self.nodes([quarters])?[0])
    }

    /// Making several at once lets their cache misses overlap.
    #[inline(always)]
    pub(super) fn nodes<const N: usize>(
        &mut self,
        keys: [Quarters; N],
    ) -> Result<[Id; N], Interrupt> {
        let mut hashes = [0; N];
        for (hash, key) in hashes.iter_mut().zip(keys) {
            *hash = self.nodes.announce(key);
        }
        let mut ids = [EMPTY; N];
        for (id, (key, hash)) in ids.iter_mut().zip(keys.into_iter().zip(hashes)) {
            if key[0] | key[1] | key[2] | key[3] != EMPTY {
                *id = self
                    .nodes
                    .intern(key, hash, &mut self.claims.nodes)
                    .map_err(|Full| Interrupt::NodesFull)?;
            }
        }
        Ok(ids)
    }

    /// The hash for `announced_leaf`, whose slot is fetched meanwhile.
    #[inline(always)]
    pub(super) fn announce_leaf(&self, leaf: Leaf) -> u64 {
        self.leaves.announce(leaf)
    }

    #[inline(always)]
    pub(super) fn announced_leaf(&mut self, leaf: Leaf, hash: u64) -> Result<Id, Interrupt> {
        if leaf[0] | leaf[1] | leaf[2] | leaf[3] == 0 {
            return Ok(EMPTY);
        }
        let number = self.leaves.intern(leaf, hash, &mut self.claims.leaves);
        Ok(number.map_err(|Full| Interrupt::LeavesFull)? | LEAF_BIT)
    }

    pub(super) fn leaf(&mut self, leaf: Leaf) -> Result<Id, Interrupt> {
        self.announced_leaf(leaf, self.announce_leaf(leaf))
    }
}
