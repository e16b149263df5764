//! Collects cells, a word at a time and in any order, into a `CellSet`.

use super::{BLOCK_LEVEL, BLOCK_SIDE, Block, CellSet, Node, Tree};
use crate::grid::{Budget, Cell, HashMap, LimitError, Reservation, StepError};

type BlockKey = (i64, i64);

pub(crate) struct CellSetBuilder {
    #[expect(
        clippy::vec_box,
        reason = "the boxes move into the tree without a copy"
    )]
    blocks: Vec<Box<Block>>,
    places: HashMap<BlockKey, usize>,
    /// Most additions land in the block of the one before.
    latest: Option<(BlockKey, usize)>,
    budget: Budget,
    memory: Reservation,
}

impl CellSetBuilder {
    pub(crate) fn new() -> Self {
        Self::within(&Budget::default())
    }

    /// A builder that reserves its memory from the budget, and stops if that is cancelled.
    pub(crate) fn within(budget: &Budget) -> Self {
        Self {
            blocks: Vec::new(),
            places: HashMap::default(),
            latest: None,
            budget: budget.clone(),
            memory: budget.reserve_nothing(),
        }
    }

    /// Adds the cell `start` and the 63 to its right, for each set bit from the lowest.
    pub(crate) fn add_bits(&mut self, start: Cell, bits: u64) -> Result<(), StepError> {
        self.add_rows(start, &[bits])
    }

    /// Adds consecutive rows, each as in `add_bits`, downward from `corner`.
    pub(crate) fn add_rows<Row: Copy + Into<u64>>(
        &mut self,
        corner: Cell,
        mut rows: &[Row],
    ) -> Result<(), StepError> {
        let (column, shift) = (corner.x >> BLOCK_LEVEL, corner.x as u32 % 64);
        let (mut band, mut first) = (corner.y >> BLOCK_LEVEL, corner.y as usize % BLOCK_SIDE);
        while !rows.is_empty() {
            let (part, rest) = rows.split_at(rows.len().min(BLOCK_SIDE - first));
            let columns = part.iter().fold(0, |all, &row| all | row.into());
            if columns << shift != 0 {
                let block = self.block((column, band))?;
                block[first..]
                    .iter_mut()
                    .zip(part)
                    .for_each(|(into, &row)| *into |= row.into() << shift);
            }
            if columns.unbounded_shr(64 - shift) != 0 {
                let block = self.block((column + 1, band))?;
                block[first..]
                    .iter_mut()
                    .zip(part)
                    .for_each(|(into, &row)| *into |= row.into() >> (64 - shift));
            }
            (rows, band, first) = (rest, band + 1, 0);
        }
        Ok(())
    }

    /// Fails at once if that many more blocks would not fit in memory.
    pub(crate) fn check_room(&self, more_blocks: u128) -> Result<(), LimitError> {
        // A block also takes its share of the branches above it and of the table here.
        let most = self.budget.available() / (Node::BLOCK_BYTES + Node::BRANCH_BYTES);
        if more_blocks > most as u128 {
            return Err(self.budget.out_of_memory());
        }
        Ok(())
    }

    fn block(&mut self, key: BlockKey) -> Result<&mut Block, StepError> {
        let place = match self.latest {
            Some((latest, place)) if latest == key => place,
            _ => match self.places.get(&key) {
                Some(&place) => place,
                None => {
                    self.budget.check()?;
                    self.memory.grow(Node::BLOCK_BYTES + Node::BRANCH_BYTES)?;
                    self.places.insert(key, self.blocks.len());
                    self.blocks.push(Box::new([0; BLOCK_SIDE]));
                    self.blocks.len() - 1
                }
            },
        };
        self.latest = Some((key, place));
        Ok(&mut self.blocks[place])
    }

    pub(crate) fn finish(mut self) -> Result<CellSet, StepError> {
        let left = self.places.keys().map(|key| key.0).min().unwrap_or(0);
        let top = self.places.keys().map(|key| key.1).min().unwrap_or(0);
        self.memory.resize(self.blocks.len() * Node::BLOCK_BYTES)?;
        let mut blocks: Vec<Tree> = self.blocks.into_iter().map(Node::from_block).collect();
        let mut nodes: Vec<(BlockKey, Tree)> = (self.places.into_iter())
            .map(|((x, y), place)| ((x - left, y - top), blocks[place].take()))
            .collect();
        while nodes.len() > 1 {
            let mut parents: HashMap<BlockKey, [Tree; 4]> = HashMap::default();
            for ((x, y), node) in nodes {
                parents.entry((x / 2, y / 2)).or_default()[(y % 2 * 2 + x % 2) as usize] = node;
            }
            // Cells far apart each have a long chain of branches to themselves.
            self.memory.grow(parents.len() * Node::BRANCH_BYTES)?;
            self.budget.check()?;
            if parents
                .values()
                .flatten()
                .flatten()
                .next()
                .is_some_and(|node| node.level() == 64)
            {
                return Err(LimitError::Coordinates.into());
            }
            nodes = parents
                .into_iter()
                .map(|(key, quarters)| (key, Node::from_quarters(quarters)))
                .collect();
        }
        let corner = (
            i128::from(left) << BLOCK_LEVEL,
            i128::from(top) << BLOCK_LEVEL,
        );
        Ok(CellSet::from_tree(
            nodes.pop().and_then(|(_, root)| root),
            corner,
        )?)
    }
}
