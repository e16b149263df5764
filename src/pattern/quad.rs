//! How a tree is read: as if it were only branches, down to 64×64 blocks.

use std::borrow::Cow;

use super::spots::{self, Spot};
use super::tree::{BLOCK_LEVEL, BLOCK_SIDE, Block, Body, Node, Tree, block_of, extent_of};

/// Tells a `Quad` from every other while their trees are alive; never 0.
pub(crate) type QuadId = u64;

/// A square of a tree that has a live cell: a node, or a smaller square within a list.
#[derive(Clone, Copy)]
pub(crate) struct Quad<'a> {
    node: &'a Node,
    level: u32,
    /// The cells of the list that are in the square. It means nothing for other nodes.
    first: u16,
    end: u16,
}

impl<'a> Quad<'a> {
    #[inline]
    pub(crate) fn of(node: &'a Node) -> Self {
        Self {
            node,
            level: node.level(),
            first: 0,
            end: node.population() as u16,
        }
    }

    #[inline]
    pub(crate) fn level(self) -> u32 {
        self.level
    }

    /// Whether it is 64×64, and so has rows and no quarters.
    #[inline]
    pub(crate) fn is_block(self) -> bool {
        self.level == BLOCK_LEVEL
    }

    /// Whether it is a whole node, and not a part of a list.
    #[inline]
    pub(crate) fn is_node(self) -> bool {
        self.level == self.node.level()
    }

    /// Its cells, if they are listed. They count from the corner of the whole list.
    #[inline]
    pub(super) fn listed(self) -> Option<&'a [Spot]> {
        match self.node.body() {
            Body::List(spots) => Some(&spots[self.first.into()..self.end.into()]),
            _ => None,
        }
    }

    #[inline]
    pub(crate) fn population(self) -> u128 {
        if self.is_node() {
            self.node.population()
        } else {
            (self.end - self.first).into()
        }
    }

    /// The first and last live column and row, from the square's corner: left, top, right, bottom.
    pub(crate) fn extent(self) -> [u64; 4] {
        match self.listed() {
            Some(spots) if !self.is_node() => extent_of(spots, self.level),
            _ => self.node.extent(),
        }
    }

    pub(super) fn is_full(self) -> bool {
        Some(self.population()) == 1_u128.checked_shl(2 * self.level)
    }

    #[inline]
    pub(crate) fn id(self) -> QuadId {
        /// Enough to tell apart the squares of all levels that start with one cell of a list.
        const LEVEL_BITS: u32 = 6;
        let address = match self.listed() {
            Some(spots) => spots.as_ptr().addr(),
            None => self.node.address(),
        };
        (address as u64) << LEVEL_BITS | u64::from(self.level - BLOCK_LEVEL)
    }

    /// False promises that a walk reaches this square only through one parent.
    #[inline]
    pub(crate) fn is_shared(self) -> bool {
        self.is_node() && self.node.is_shared()
    }

    /// North-west, north-east, south-west, south-east. A block has none.
    #[inline]
    pub(crate) fn quarters(self) -> [Option<Self>; 4] {
        match self.node.body() {
            Body::Quarters([a, b, c, d]) => [
                a.as_ref().map(Self::of),
                b.as_ref().map(Self::of),
                c.as_ref().map(Self::of),
                d.as_ref().map(Self::of),
            ],
            _ => self.listed_quarters(),
        }
    }

    fn listed_quarters(self) -> [Option<Self>; 4] {
        let spots = match self.listed() {
            Some(spots) if !self.is_block() => spots,
            _ => return [None; 4],
        };
        let starts = spots::quarter_starts(spots, self.level);
        std::array::from_fn(|place| {
            let part = Self {
                node: self.node,
                level: self.level - 1,
                first: self.first + starts[place] as u16,
                end: self.first + starts[place + 1] as u16,
            };
            (part.first < part.end).then_some(part)
        })
    }

    /// One of the `quarters`.
    #[inline]
    pub(crate) fn quarter(self, place: usize) -> Option<Self> {
        match self.node.body() {
            Body::Quarters(quarters) => quarters[place].as_ref().map(Self::of),
            _ => self.listed_quarters()[place],
        }
    }

    /// The quarters that have cells, each with its top-left cell if this square's is `(x, y)`.
    pub(crate) fn placed_quarters(
        self,
        (x, y): (i128, i128),
    ) -> impl DoubleEndedIterator<Item = (Self, (i128, i128))> {
        let half = 1 << (self.level - 1);
        let corners = [(x, y), (x + half, y), (x, y + half), (x + half, y + half)];
        let quarters = self.quarters().into_iter().zip(corners);
        quarters.filter_map(|(quarter, corner)| Some((quarter?, corner)))
    }

    /// The bitmap of a block.
    #[inline]
    pub(crate) fn rows(self) -> Cow<'a, Block> {
        debug_assert!(self.is_block());
        match self.node.body() {
            Body::Block(block) => Cow::Borrowed(block),
            _ => Cow::Owned(block_of(self.listed().unwrap_or_default())),
        }
    }

    /// One of the `rows`.
    #[inline]
    pub(crate) fn row(self, y: usize) -> u64 {
        if let Body::Block(block) = self.node.body() {
            return block[y];
        }
        let spots = self.listed().unwrap_or_default().iter();
        spots
            .filter(|spot| spot.y as usize % BLOCK_SIDE == y)
            .fold(0, |row, spot| row | 1 << (spot.x % 64))
    }

    /// Adds every cell to `out`, in no particular order, with the square's corner at `corner`.
    pub(super) fn list_into(self, corner: Spot, out: &mut Vec<Spot>) {
        let moved = |x: u64, y: u64| Spot {
            x: corner.x + x,
            y: corner.y + y,
        };
        if let Some(spots) = self.listed() {
            let own = spots.iter().map(|spot| spot.within(self.level));
            out.extend(own.map(|spot| moved(spot.x, spot.y)));
        } else if self.is_block() {
            out.extend(spots::of_rows(&self.rows()[..], corner));
        } else {
            for (quarter, (x, y)) in self.placed_quarters((0, 0)) {
                quarter.list_into(moved(x as u64, y as u64), out);
            }
        }
    }

    /// The square as a tree of its own. Only a part of a list needs a new node.
    pub(super) fn to_tree(self) -> Tree {
        match self.listed() {
            Some(spots) if !self.is_node() => Node::from_spots(spots, self.level),
            _ => Some(self.node.clone()),
        }
    }
}
