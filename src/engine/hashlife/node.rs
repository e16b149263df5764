//! The two kinds of entry in the tree: leaves and nodes.

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU32, AtomicU64};

use arrayvec::ArrayVec;

use super::table::Entry;
use crate::sys::prefetch;

/// The number of a node, or of a leaf with `LEAF_BIT` added.
pub(super) type Id = u32;

/// The empty square of every level. It is entry 0 of both tables, so it can be read like any other.
pub(super) const EMPTY: Id = 0;

/// Keeps a node made of leaves from being equal to one made of nodes with the same numbers.
pub(super) const LEAF_BIT: Id = 1 << 31;

/// In place of a future: nobody has computed it.
pub(super) const UNKNOWN: Id = Id::MAX;

/// In place of a future: a thread has begun to compute it, and may have been interrupted.
pub(super) const BEGUN: Id = Id::MAX - 1;

/// A leaf is 16×16.
pub(super) const LEAF_LEVEL: u32 = 4;

/// The level of the kernel's window.
pub(super) const WINDOW_LEVEL: u32 = LEAF_LEVEL + 1;

/// The generations after which a window is down to a leaf, as a power of two.
pub(super) const WINDOW_STEP: u32 = WINDOW_LEVEL - 2;

/// North-west, north-east, south-west, south-east.
pub(super) type Quarters = [Id; 4];

/// The squares that go through the recursion together.
pub(super) const BATCH: usize = 16;

/// Something for each square of a batch.
pub(super) type Batch<T> = ArrayVec<T, BATCH>;

/// Row r is the 16 bits at place r / 4 of word r % 4, which is how the kernel orders rows.
pub(super) type Leaf = [u64; 4];

pub(super) type LeafEntry = [AtomicU64; 4];

/// The four quarters, and the future.
pub(super) type NodeEntry = [AtomicU32; 5];

#[inline(always)]
fn folded_product(a: u64, b: u64) -> u64 {
    let product = u128::from(a) * u128::from(b);
    (product >> 64) as u64 ^ product as u64
}

/// Arbitrary constants with about half their bits set: the fractions of square roots of primes.
const SALTS: [u64; 4] = [
    0x6A09_E667_F3BC_C909,
    0xBB67_AE85_84CA_A73B,
    0x3C6E_F372_FE94_F82B,
    0xA54F_F53A_5F1D_36F1,
];

impl Entry for LeafEntry {
    type Key = Leaf;

    #[inline(always)]
    fn hash([a, b, c, d]: Leaf) -> u64 {
        let halves =
            folded_product(a ^ SALTS[0], b ^ SALTS[1]) ^ folded_product(c ^ SALTS[2], d ^ SALTS[3]);
        folded_product(halves, SALTS[1])
    }

    #[inline(always)]
    fn is_same([a, b, c, d]: Leaf, [e, f, g, h]: Leaf) -> bool {
        (a ^ e) | (b ^ f) | (c ^ g) | (d ^ h) == 0
    }

    #[inline(always)]
    fn key(&self) -> Leaf {
        [
            self[0].load(Relaxed),
            self[1].load(Relaxed),
            self[2].load(Relaxed),
            self[3].load(Relaxed),
        ]
    }

    #[inline(always)]
    fn reset(&self, key: Leaf) {
        self.iter()
            .zip(key)
            .for_each(|(word, value)| word.store(value, Relaxed));
    }
}

/// Quarters as two words. A processor stalls when it reads a word that it has just written in
/// halves, so lookups pack them while they are still in registers.
pub(super) type Packed = [u64; 2];

#[inline(always)]
pub(super) fn packed([a, b, c, d]: Quarters) -> Packed {
    let pair = |low: Id, high: Id| u64::from(low) | u64::from(high) << 32;
    [pair(a, b), pair(c, d)]
}

#[inline(always)]
pub(super) fn quarters(node: &NodeEntry) -> Quarters {
    [
        node[0].load(Relaxed),
        node[1].load(Relaxed),
        node[2].load(Relaxed),
        node[3].load(Relaxed),
    ]
}

impl Entry for NodeEntry {
    type Key = Packed;

    #[inline(always)]
    fn hash([north, south]: Packed) -> u64 {
        folded_product(north ^ SALTS[0], south ^ SALTS[1]).wrapping_mul(SALTS[2])
    }

    #[inline(always)]
    fn is_same([a, b]: Packed, [c, d]: Packed) -> bool {
        (a ^ c) | (b ^ d) == 0
    }

    #[inline(always)]
    fn key(&self) -> Packed {
        packed(quarters(self))
    }

    #[inline(always)]
    fn reset(&self, [north, south]: Packed) {
        self.iter()
            .zip([north, north >> 32, south, south >> 32])
            .for_each(|(word, value)| word.store(value as Id, Relaxed));
        self[4].store(UNKNOWN, Relaxed);
    }
}

/// The node's middle half, a quarter of its side in generations later; or `UNKNOWN` or `BEGUN`.
#[inline(always)]
pub(super) fn future(node: &NodeEntry) -> Id {
    node[4].load(Acquire)
}

#[inline(always)]
pub(super) fn set_future(node: &NodeEntry, future: Id) {
    node[4].store(future, Release);
}

/// The key of the entry that remembers a node's middle half after only 2^`step` generations.
/// It is no square: it borrows the table so that futures of every step size last side by side.
#[inline(always)]
pub(super) fn short_step_key(node: Id, step: u32) -> Quarters {
    [node, step, UNKNOWN, UNKNOWN]
}

/// A square whose cells are divided between two plain ones, as `streams/` keeps them. With an empty
/// back it goes by the number of its front, and otherwise by that of an entry of its own.
#[derive(Clone, Copy)]
pub(super) struct Layers {
    pub(super) front: Id,
    pub(super) back: Id,
}

impl Layers {
    #[inline(always)]
    pub(super) fn key(self) -> Quarters {
        [self.front, UNKNOWN, self.back, UNKNOWN]
    }
}

/// Reads the tree, for which the indexes are not needed.
#[derive(Clone, Copy)]
pub(super) struct Reader<'a> {
    pub(super) nodes: &'a [NodeEntry],
    pub(super) leaves: &'a [LeafEntry],
}

impl Reader<'_> {
    #[inline(always)]
    pub(super) fn quarters(self, node: Id) -> Quarters {
        quarters(&self.nodes[node as usize])
    }

    #[inline(always)]
    pub(super) fn leaf(self, leaf: Id) -> Leaf {
        self.leaves[(leaf & !LEAF_BIT) as usize].key()
    }

    /// Starts fetching the entries of these nodes' quarters, which are nodes too.
    #[inline(always)]
    pub(super) fn prefetch_quarters(self, nodes: &[Id]) {
        for &node in nodes {
            for quarter in self.quarters(node) {
                prefetch(self.nodes, quarter as usize);
            }
        }
    }

    /// The same where the quarters are leaves.
    #[inline(always)]
    pub(super) fn prefetch_leaves(self, nodes: &[Id]) {
        for &node in nodes {
            for quarter in self.quarters(node) {
                prefetch(self.leaves, (quarter & !LEAF_BIT) as usize);
            }
        }
    }

    #[inline(always)]
    pub(super) fn layers(self, square: Id) -> Layers {
        if square & LEAF_BIT == 0
            && let [front, UNKNOWN, back, _] = self.quarters(square)
        {
            return Layers { front, back };
        }
        Layers {
            front: square,
            back: EMPTY,
        }
    }

    /// The cells of a 16×16 square: those of its one leaf, or in a History tree of one plane.
    pub(super) fn cells(self, square: Id, plane: Option<usize>) -> Leaf {
        self.leaf(plane.map_or(square, |plane| self.quarters(square)[plane]))
    }

    /// The quarters of each of the nine overlapping half-size parts of a square.
    pub(super) fn quarters_of_ninths(self, square: Id) -> [Quarters; 9] {
        let grid = self.sixteenths(self.quarters(square));
        std::array::from_fn(|place| two_by_two(&grid, place % 3, place / 3))
    }

    /// The 4×4 quarters of a node's quarters, by row.
    #[inline(always)]
    pub(super) fn sixteenths(self, [nw, ne, sw, se]: Quarters) -> [[Id; 4]; 4] {
        let nw = self.quarters(nw);
        let ne = self.quarters(ne);
        let sw = self.quarters(sw);
        let se = self.quarters(se);
        [
            [nw[0], nw[1], ne[0], ne[1]],
            [nw[2], nw[3], ne[2], ne[3]],
            [sw[0], sw[1], se[0], se[1]],
            [sw[2], sw[3], se[2], se[3]],
        ]
    }
}

/// The 2×2 part of a grid that starts at this column and row.
#[inline(always)]
pub(super) fn two_by_two<const N: usize>(grid: &[[Id; N]; N], x: usize, y: usize) -> Quarters {
    [
        grid[y][x],
        grid[y][x + 1],
        grid[y + 1][x],
        grid[y + 1][x + 1],
    ]
}

/// The four overlapping 2×2 parts of 3×3 squares.
#[inline(always)]
pub(super) fn regrouped([a, b, c, d, e, f, g, h, i]: [Id; 9]) -> [Quarters; 4] {
    [[a, b, d, e], [b, c, e, f], [d, e, g, h], [e, f, h, i]]
}

pub(super) fn middle_of_leaves([nw, ne, sw, se]: [Leaf; 4]) -> Leaf {
    const LEFT_HALVES: u64 = 0x00FF_00FF_00FF_00FF;
    let across = |west: u64, east: u64| west >> 8 & LEFT_HALVES | (east & LEFT_HALVES) << 8;
    std::array::from_fn(|word| across(nw[word], ne[word]) >> 32 | across(sw[word], se[word]) << 32)
}
