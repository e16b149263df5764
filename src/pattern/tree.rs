//! The immutable quadtree under every `CellSet`.
//!
//! A node of level k is a square of side 2^k. Level 6 is a 64×64 bitmap and higher levels have
//! four children, in reading order. An empty square is `None`, so every node has a live cell.
//! Nodes are reference counted and may appear many times in one tree or in many trees, which is
//! how a few kilobytes hold 10^11 cells. Work on whole trees must therefore remember the nodes it
//! has seen, by `Node::id`, or it would visit every copy.
//!
//! Each node knows its population and the box around its cells, so those cost nothing to ask.

use std::sync::Arc;

pub(crate) const BLOCK_LEVEL: u32 = 6;
pub(crate) const BLOCK_SIDE: usize = 1 << BLOCK_LEVEL;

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

pub(crate) enum Body {
    Block(Box<Block>),
    /// North-west, north-east, south-west, south-east.
    Quarters([Tree; 4]),
}

impl Node {
    /// The heap memory of a node above the blocks, and of a block.
    pub(crate) const BRANCH_BYTES: usize = size_of::<NodeData>() + 32;
    pub(crate) const BLOCK_BYTES: usize = Self::BRANCH_BYTES + size_of::<Block>() + 16;

    pub(crate) fn from_block(block: Box<Block>) -> Tree {
        let top = block.iter().position(|&row| row != 0)?;
        let bottom = block.iter().rposition(|&row| row != 0)?;
        let columns = block.iter().fold(0, |all, row| all | row);
        Some(Self(Arc::new(NodeData {
            population: block.iter().map(|row| row.count_ones()).sum::<u32>().into(),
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

    pub(crate) fn body(&self) -> &Body {
        &self.0.body
    }

    /// Tells this node from every other that is alive at the same time; never 0.
    pub(crate) fn id(&self) -> usize {
        Arc::as_ptr(&self.0) as usize
    }

    /// False promises that a walk reaches this node only through one parent.
    pub(crate) fn is_shared(&self) -> bool {
        Arc::strong_count(&self.0) > 1
    }

    pub(crate) fn is_full(&self) -> bool {
        Some(self.population()) == 1_u128.checked_shl(2 * self.level())
    }

    /// One of the four children; a block has none.
    pub(crate) fn quarter(&self, place: usize) -> Option<&Self> {
        match self.body() {
            Body::Quarters(quarters) => quarters[place].as_ref(),
            Body::Block(_) => None,
        }
    }

    /// The bitmap of a block, and an empty one for an empty square or a higher node.
    pub(crate) fn rows(tree: Option<&Self>) -> &Block {
        match tree.map(Self::body) {
            Some(Body::Block(block)) => block,
            _ => &[0; BLOCK_SIDE],
        }
    }
}
