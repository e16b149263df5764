//! From HashLife's tree to a `CellSet`'s, one distinct node at a time.

use super::node::{EMPTY, Id, LEAF_LEVEL, Reader};
use super::root::Root;
use super::states::{ZOOM, block_with};
use crate::grid::{Budget, HashMap, LimitError, StepError};
use crate::pattern::{BLOCK_LEVEL, Block, CellSet, MOST_LISTED, NodeMaker, Spot, Tree, columns_of};

/// Smaller squares are not searched for being thin, since they hold few nodes either way.
const LOWEST_LIST_LEVEL: u32 = BLOCK_LEVEL + 2;

/// This much may always be remembered of earlier sets.
const SMALL_CACHE: usize = 2 << 20;

pub(super) fn block_of(reader: Reader, node: Id, plane: Option<usize>) -> Block {
    let mut block = [0; _];
    for (rows, leaves) in block
        .chunks_exact_mut(16)
        .zip(reader.sixteenths(reader.quarters(node)))
    {
        for (x, leaf) in leaves
            .into_iter()
            .enumerate()
            .filter(|&(_, leaf)| leaf != EMPTY)
        {
            let leaf = reader.cells(leaf, plane);
            for (y, row) in rows.iter_mut().enumerate() {
                *row |= (leaf[y % 4] >> (y / 4 * 16) & 0xFFFF) << (16 * x);
            }
        }
    }
    block
}

/// Which cells of a tree make up a set.
#[derive(Clone, Copy)]
pub(super) enum Part {
    /// All, or those of one plane of a History tree.
    Bits(Option<usize>),
    /// Those whose states have any of these bits.
    States(u8),
}

/// Makes `CellSet`s. It remembers their nodes, so that the next one costs only what has changed
/// and shares the rest.
#[derive(Default)]
pub(super) struct Exporter {
    known: HashMap<Id, Tree>,
    /// The memory of the remembered nodes.
    bytes: usize,
    /// The memory of the last set that was made from nothing.
    fresh_bytes: usize,
}

impl Exporter {
    /// About `cache_limit` bytes may be kept besides one set.
    pub(super) fn export(
        &mut self,
        reader: Reader,
        root: Root,
        part: Part,
        cache_limit: usize,
        budget: &Budget,
    ) -> Result<CellSet, StepError> {
        let zoom = match part {
            Part::Bits(_) => 0,
            Part::States(_) => ZOOM,
        };
        if root.level - zoom > 64 {
            return Err(LimitError::Coordinates.into());
        }
        if self.bytes - self.fresh_bytes > SMALL_CACHE + cache_limit.min(2 * self.fresh_bytes) {
            *self = Self::default();
        }
        let mut walk = Walk {
            reader,
            part,
            known: &mut self.known,
        };
        let mut maker = NodeMaker::new(budget);
        let tree = walk.tree(root.node, root.level, &mut maker);
        if tree.is_err() {
            *self = Self::default();
        } else if self.bytes == 0 {
            (self.bytes, self.fresh_bytes) = (maker.bytes(), maker.bytes());
        } else {
            self.bytes += maker.bytes();
        }
        Ok(CellSet::from_tree(
            tree?,
            (root.corner.0 >> zoom, root.corner.1 >> zoom),
        )?)
    }
}

struct Walk<'a> {
    reader: Reader<'a>,
    part: Part,
    known: &'a mut HashMap<Id, Tree>,
}

impl Walk<'_> {
    fn tree(&mut self, node: Id, level: u32, maker: &mut NodeMaker) -> Result<Tree, StepError> {
        if node == EMPTY {
            return Ok(None);
        }
        if let Some(tree) = self.known.get(&node) {
            return Ok(tree.clone());
        }
        let tree = if let Some(block) = self.block(node, level) {
            maker.block(block)?
        } else if let Some(spots) = self.few_cells(node, level) {
            maker.list(spots, level)?
        } else {
            let quarters = self.reader.quarters(node);
            maker.branch(|maker, place| self.tree(quarters[place], level - 1, maker))?
        };
        self.known.insert(node, tree.clone());
        Ok(tree)
    }

    /// The cells of a square, if it is no larger than a block.
    fn block(&self, node: Id, level: u32) -> Option<Box<Block>> {
        match self.part {
            Part::Bits(plane) => {
                (level == BLOCK_LEVEL).then(|| block_of(self.reader, node, plane).into())
            }
            Part::States(bits) => block_with(bits, self.reader, node, level).map(Box::new),
        }
    }

    /// The cells of a large square, if they are few enough for a list.
    fn few_cells(&self, node: Id, level: u32) -> Option<Vec<Spot>> {
        // In any other tree the search would walk over every square that only other planes fill.
        if level < LOWEST_LIST_LEVEL || !matches!(self.part, Part::Bits(None)) {
            return None;
        }
        self.room_left(node, level, MOST_LISTED as u32)?;
        let mut spots = Vec::new();
        self.list(node, level, Spot { x: 0, y: 0 }, &mut spots);
        Some(spots)
    }

    /// What is left of `room` after the square's cells; `None` as soon as they are too many.
    fn room_left(&self, id: Id, level: u32, room: u32) -> Option<u32> {
        if id == EMPTY {
            return Some(room);
        }
        if level == LEAF_LEVEL {
            return room.checked_sub(self.reader.leaf(id).map(u64::count_ones).iter().sum());
        }
        let mut quarters = self.reader.quarters(id).into_iter();
        quarters.try_fold(room, |room, quarter| {
            self.room_left(quarter, level - 1, room)
        })
    }

    fn list(&self, id: Id, level: u32, corner: Spot, spots: &mut Vec<Spot>) {
        if id == EMPTY {
            return;
        }
        let at = |x: u64, y: u64| Spot {
            x: corner.x + x,
            y: corner.y + y,
        };
        if level == LEAF_LEVEL {
            for (word, bits) in (0..).zip(self.reader.leaf(id)) {
                spots.extend(columns_of(bits).map(|bit| at(bit % 16, bit / 16 * 4 + word)));
            }
            return;
        }
        let half = 1 << (level - 1);
        for (place, quarter) in (0..).zip(self.reader.quarters(id)) {
            self.list(
                quarter,
                level - 1,
                at(place % 2 * half, place / 2 * half),
                spots,
            );
        }
    }
}
