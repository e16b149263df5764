//! The immutable quadtree under every `CellSet`.
//!
//! A node of level k is a square of side 2^k, and an empty square is `None`, so every node has a
//! live cell. A node is one of three things:
//! - a *block*, which is a 64×64 bitmap at level 6;
//! - a *branch* above that level, with four children in reading order;
//! - a *list* of a few cells, at any level (`spots.rs`). It spares a scattered cell a block and a
//!   chain of branches of its own.
//!
//! The same cells may be held in any of these ways. Readers go through `Quad`, which hides lists.
//!
//! Nodes are reference counted and may appear many times in one tree or in many trees, which is
//! how a few kilobytes hold 10^11 cells. Work on whole trees must therefore remember the nodes it
//! has seen, by their ids, or it would visit every copy.
//!
//! Each node knows its population and the box around its cells, so those cost nothing to ask.

use std::sync::Arc;

use super::spots::{self, Spot};

pub(crate) const BLOCK_LEVEL: u32 = 6;
pub(crate) const BLOCK_SIDE: usize = 1 << BLOCK_LEVEL;

/// The longest list. Longer ones would save little more, and an edit copies one whole.
pub(crate) const MOST_LISTED: usize = 64;

/// A 64×64 square with more cells than this is quicker to work on as a block.
pub(super) const MOST_LISTED_IN_BLOCK: usize = 12;

/// What the allocator adds to each allocation, about.
const ALLOCATION_BYTES: usize = 16;

/// Rows from the top; bit i of a row is column i.
pub(crate) type Block = [u64; BLOCK_SIDE];

/// A square that may be empty.
pub(crate) type Tree = Option<Node>;

#[derive(Clone)]
pub(crate) struct Node(Arc<NodeData>);

struct NodeData {
    population: u128,
    extent: [u64; 4],
    level: u32,
    body: Body,
}

pub(super) enum Body {
    Block(Box<Block>),
    /// North-west, north-east, south-west, south-east.
    Quarters([Tree; 4]),
    /// In tree order.
    List(Box<[Spot]>),
}

impl Node {
    /// The heap memory of a branch, with its reference counts, and of a block.
    pub(crate) const BRANCH_BYTES: usize =
        size_of::<NodeData>() + 2 * size_of::<usize>() + ALLOCATION_BYTES;
    pub(crate) const BLOCK_BYTES: usize =
        Self::BRANCH_BYTES + size_of::<Block>() + ALLOCATION_BYTES;

    /// A square of level 6 with these cells.
    pub(crate) fn from_block(block: Box<Block>) -> Tree {
        let top = block.iter().position(|&row| row != 0)?;
        let bottom = block.iter().rposition(|&row| row != 0)?;
        let population: u32 = block.iter().map(|row| row.count_ones()).sum();
        if population as usize <= MOST_LISTED_IN_BLOCK {
            let mut few = Vec::with_capacity(population as usize);
            let corner = Spot {
                x: 0,
                y: top as u64,
            };
            few.extend(spots::of_rows(&block[top..=bottom], corner));
            spots::sort(&mut few);
            return Some(Self::list(few.into(), BLOCK_LEVEL));
        }
        let columns = block.iter().fold(0, |all, row| all | row);
        Some(Self(Arc::new(NodeData {
            population: population.into(),
            extent: [
                columns.trailing_zeros().into(),
                top as u64,
                columns.ilog2().into(),
                bottom as u64,
            ],
            level: BLOCK_LEVEL,
            body: Body::Block(block),
        })))
    }

    /// The quarters share one level, at most 63.
    pub(crate) fn from_quarters(quarters: [Tree; 4]) -> Tree {
        let level = quarters.iter().flatten().next()?.level();
        let mut population: u128 = 0;
        let mut extent = [u64::MAX, u64::MAX, 0, 0];
        for (place, quarter) in (0_u64..).zip(&quarters) {
            let Some(quarter) = quarter else { continue };
            debug_assert_eq!(quarter.level(), level);
            let (x, y) = ((place % 2) << level, (place / 2) << level);
            let [left, top, right, bottom] = quarter.extent();
            extent = [
                extent[0].min(x + left),
                extent[1].min(y + top),
                extent[2].max(x + right),
                extent[3].max(y + bottom),
            ];
            population = population.saturating_add(quarter.population());
        }
        Some(Self(Arc::new(NodeData {
            population,
            extent,
            level: level + 1,
            body: Body::Quarters(quarters),
        })))
    }

    /// The square of this level that holds these cells, which are in tree order and at most
    /// `MOST_LISTED`. They may be counted from the corner of a larger square.
    pub(crate) fn from_spots(spots: &[Spot], level: u32) -> Tree {
        debug_assert!(spots.len() <= MOST_LISTED);
        debug_assert!(spots.is_sorted_by(|a, b| a.tree_order(b).is_lt()));
        if spots.is_empty() {
            return None;
        }
        if level == BLOCK_LEVEL && spots.len() > MOST_LISTED_IN_BLOCK {
            return Self::from_block(Box::new(block_of(spots)));
        }
        let own = spots.iter().map(|spot| spot.within(level)).collect();
        Some(Self::list(own, level))
    }

    fn list(spots: Box<[Spot]>, level: u32) -> Self {
        Self(Arc::new(NodeData {
            population: spots.len() as u128,
            extent: extent_of(&spots, level),
            level,
            body: Body::List(spots),
        }))
    }

    pub(crate) fn level(&self) -> u32 {
        self.0.level
    }

    pub(crate) fn population(&self) -> u128 {
        self.0.population
    }

    /// The first and last live column and row, from the square's corner: left, top, right, bottom.
    pub(crate) fn extent(&self) -> [u64; 4] {
        self.0.extent
    }

    pub(super) fn body(&self) -> &Body {
        &self.0.body
    }

    /// One of the children of a branch. Other nodes have none; `Quad` can open a list too.
    pub(crate) fn quarter(&self, place: usize) -> Option<&Self> {
        match self.body() {
            Body::Quarters(quarters) => quarters[place].as_ref(),
            _ => None,
        }
    }

    /// The nodes that a branch holds. Blocks and lists have none.
    pub(super) fn children(&self) -> impl Iterator<Item = &Self> {
        let quarters: &[Tree] = match self.body() {
            Body::Quarters(quarters) => quarters,
            _ => &[],
        };
        quarters.iter().flatten()
    }

    /// The heap memory of this node, without its children.
    pub(crate) fn bytes(&self) -> usize {
        match self.body() {
            Body::Block(_) => Self::BLOCK_BYTES,
            Body::Quarters(_) => Self::BRANCH_BYTES,
            Body::List(spots) => Self::BRANCH_BYTES + size_of_val(&**spots) + ALLOCATION_BYTES,
        }
    }

    /// Tells this node from every other that is alive at the same time; never 0.
    pub(super) fn address(&self) -> usize {
        Arc::as_ptr(&self.0).addr()
    }

    /// False promises that a walk reaches this node only through one parent.
    pub(super) fn is_shared(&self) -> bool {
        Arc::strong_count(&self.0) > 1
    }
}

/// The bitmap of cells that lie in one 64×64 square.
pub(super) fn block_of(spots: &[Spot]) -> Block {
    let mut block = [0; BLOCK_SIDE];
    for spot in spots {
        block[spot.y as usize % BLOCK_SIDE] |= 1 << (spot.x % 64);
    }
    block
}

/// As `Node::extent`, for cells that lie in one square of this level.
pub(super) fn extent_of(spots: &[Spot], level: u32) -> [u64; 4] {
    let [mut left, mut top, mut right, mut bottom] = [u64::MAX, u64::MAX, 0, 0];
    for spot in spots {
        let Spot { x, y } = spot.within(level);
        (left, top, right, bottom) = (left.min(x), top.min(y), right.max(x), bottom.max(y));
    }
    [left, top, right, bottom]
}
