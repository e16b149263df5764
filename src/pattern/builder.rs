//! Collects cells, a word at a time and in any order, into a `CellSet`.
//!
//! A 64×64 square gets a bitmap once it is seen to hold more than a few cells. Until then its
//! cells are *loose*: they wait in one unsorted list. A square shows that it is crowded when its
//! cells come one after another, or else when the list has doubled and is searched for crowds.
//! At the end the bitmaps and the loose cells are split by quarters, from the top down.

use super::cell_set::CellSet;
use super::nodes::NodeMaker;
use super::spots::{self, Spot, group_by_quarter};
use super::tree::{BLOCK_LEVEL, BLOCK_SIDE, Block, MOST_LISTED, MOST_LISTED_IN_BLOCK, Node, Tree};
use crate::grid::{Budget, BudgetMap, Cell, LimitError, Reservation, StepError};

/// The column and row of a 64×64 square, counted in such squares.
type BlockKey = (i64, i64);

/// A block, its place in the list, and its share of the branches to come.
const BYTES_PER_BLOCK: usize = Node::BLOCK_BYTES + Node::BRANCH_BYTES / 3;

/// Fewer loose cells than this are not worth a search for crowds.
const FIRST_SEARCH: usize = 1 << 14;

pub(crate) struct CellSetBuilder {
    blocks: Vec<(BlockKey, Box<Block>)>,
    places: BudgetMap<BlockKey, usize>,
    /// Most additions land in the block of the one before.
    latest: Option<(BlockKey, usize)>,
    loose: Vec<Cell>,
    /// The square of the last loose cells, and how many in a row it got.
    streak: (BlockKey, usize),
    /// The number of loose cells at which they are next searched for crowds.
    next_search: usize,
    block_memory: Reservation,
    loose_memory: Reservation,
    budget: Budget,
}

impl CellSetBuilder {
    /// A builder that reserves its memory from the budget, and stops if that is cancelled.
    pub(crate) fn within(budget: &Budget) -> Self {
        Self {
            blocks: Vec::new(),
            places: BudgetMap::new(budget),
            latest: None,
            loose: Vec::new(),
            streak: ((0, 0), 0),
            next_search: FIRST_SEARCH,
            block_memory: budget.reserve_nothing(),
            loose_memory: budget.reserve_nothing(),
            budget: budget.clone(),
        }
    }

    /// Adds the cell `start` and the 63 to its right, for each set bit from the lowest.
    #[inline]
    pub(crate) fn add_bits(&mut self, start: Cell, bits: u64) -> Result<(), StepError> {
        self.add_rows(start, &[bits])
    }

    /// Adds consecutive rows, each as in `add_bits`, downward from `corner`.
    #[inline]
    pub(crate) fn add_rows<Row: Copy + Into<u64>>(
        &mut self,
        corner: Cell,
        mut rows: &[Row],
    ) -> Result<(), StepError> {
        let (column, mut band) = key_of(corner);
        let (shift, mut first) = (corner.x as u32 % 64, corner.y as usize % BLOCK_SIDE);
        while !rows.is_empty() {
            let (part, rest) = rows.split_at(rows.len().min(BLOCK_SIDE - first));
            let columns = part.iter().fold(0, |all, &row| all | row.into());
            if columns << shift != 0 {
                let west = part.iter().map(|&row| row.into() << shift);
                self.add_to_square((column, band), first, west)?;
            }
            if columns.unbounded_shr(64 - shift) != 0 {
                let east = part.iter().map(|&row| row.into() >> (64 - shift));
                self.add_to_square((column + 1, band), first, east)?;
            }
            (rows, band, first) = (rest, band + 1, 0);
        }
        Ok(())
    }

    /// Fails at once if that many more blocks would not fit in memory.
    pub(crate) fn check_room(&self, more_blocks: u128) -> Result<(), LimitError> {
        if more_blocks > (self.budget.available() / BYTES_PER_BLOCK) as u128 {
            return Err(self.budget.out_of_memory());
        }
        Ok(())
    }

    /// Adds rows to one 64×64 square, from its row `first`.
    #[inline]
    fn add_to_square(
        &mut self,
        key: BlockKey,
        first: usize,
        rows: impl Iterator<Item = u64> + Clone,
    ) -> Result<(), StepError> {
        let place = match self.find_block(key) {
            Some(place) => place,
            None if self.is_crowded_by(key, rows.clone()) => self.new_block(key)?,
            None => return self.add_loose(key, first, rows),
        };
        for (into, row) in self.blocks[place].1[first..].iter_mut().zip(rows) {
            *into |= row;
        }
        Ok(())
    }

    #[inline]
    fn find_block(&mut self, key: BlockKey) -> Option<usize> {
        match self.latest {
            Some((latest, place)) if latest == key => Some(place),
            _ => {
                let place = *self.places.get(&key)?;
                self.latest = Some((key, place));
                Some(place)
            }
        }
    }

    /// Counts the rows into the streak, and says whether the square now deserves a block.
    fn is_crowded_by(&mut self, key: BlockKey, rows: impl Iterator<Item = u64>) -> bool {
        if self.streak.0 != key {
            self.streak = (key, 0);
        }
        for row in rows.filter(|&row| row != 0) {
            self.streak.1 += row.count_ones() as usize;
            if self.streak.1 > MOST_LISTED_IN_BLOCK {
                return true;
            }
        }
        false
    }

    fn new_block(&mut self, key: BlockKey) -> Result<usize, StepError> {
        self.budget.yield_point()?;
        self.block_memory.grow(BYTES_PER_BLOCK)?;
        let place = self.blocks.len();
        self.places.insert(key, place)?;
        self.blocks.push((key, Box::new([0; BLOCK_SIDE])));
        self.latest = Some((key, place));
        Ok(place)
    }

    fn add_loose(
        &mut self,
        (column, band): BlockKey,
        first: usize,
        rows: impl Iterator<Item = u64>,
    ) -> Result<(), StepError> {
        self.budget.yield_point()?;
        if self.loose.capacity() - self.loose.len() < MOST_LISTED_IN_BLOCK {
            self.make_room_for_loose()?;
        }
        let left = column.checked_mul(64).ok_or(LimitError::Coordinates)?;
        let top = band.checked_mul(64).ok_or(LimitError::Coordinates)?;
        for (y, row) in (first as i64..).zip(rows) {
            for x in spots::columns_of(row) {
                self.loose.push(Cell::new(left + x as i64, top + y));
            }
        }
        Ok(())
    }

    #[cold]
    fn make_room_for_loose(&mut self) -> Result<(), StepError> {
        // Growing by a small share keeps the reservation close to what is used.
        let step = |len: usize| len / 8 + 4 * MOST_LISTED_IN_BLOCK;
        let fits = step(self.loose.len()) * size_of::<Cell>() <= self.budget.available();
        if self.loose.len() >= self.next_search || !fits {
            self.move_crowds_to_blocks()?;
            self.next_search = FIRST_SEARCH.max(2 * self.loose.len());
        }
        let more = step(self.loose.len());
        let capacity = self.loose.len() + more;
        self.loose_memory.resize(capacity * size_of::<Cell>())?;
        self.loose.shrink_to(capacity);
        let grown = self.loose.try_reserve_exact(more);
        Ok(grown.map_err(|_| self.budget.out_of_memory())?)
    }

    fn move_crowds_to_blocks(&mut self) -> Result<(), StepError> {
        let Some(root) = Root::around(self.loose.iter().map(|&cell| key_of(cell))) else {
            return Ok(());
        };
        // Squares are taken in the order of the list, so the cells that stay move only forward.
        let (mut pending, mut kept) = (vec![(0..self.loose.len(), root.level)], 0);
        while let Some((square, level)) = pending.pop() {
            self.budget.yield_point()?;
            if square.len() <= MOST_LISTED_IN_BLOCK {
                self.loose.copy_within(square.clone(), kept);
                kept += square.len();
            } else if level == BLOCK_LEVEL {
                let key = key_of(self.loose[square.start]);
                let place = match self.find_block(key) {
                    Some(place) => place,
                    None => self.new_block(key)?,
                };
                paint(&mut self.blocks[place].1, &self.loose[square]);
            } else {
                let starts = root.group_cells(&mut self.loose[square.clone()], level);
                let starts = starts.map(|start| square.start + start);
                for place in (0..4).rev() {
                    pending.push((starts[place]..starts[place + 1], level - 1));
                }
            }
        }
        self.loose.truncate(kept);
        Ok(())
    }

    pub(crate) fn finish(self) -> Result<CellSet, StepError> {
        drop(self.places);
        let block_keys = self.blocks.iter().map(|&(key, _)| key);
        let loose_keys = self.loose.iter().map(|&cell| key_of(cell));
        let Some(root) = Root::around(block_keys.chain(loose_keys)) else {
            return Ok(CellSet::new());
        };
        if root.level > 64 {
            return Err(LimitError::Coordinates.into());
        }
        let mut assembly = Assembly {
            root,
            blocks: self.blocks,
            loose: self.loose,
            block_memory: self.block_memory,
            loose_memory: self.loose_memory,
        };
        let tree = assembly.take(0, 0, root.level, &mut NodeMaker::new(&self.budget))?;
        let (left, top) = (i128::from(root.corner.0), i128::from(root.corner.1));
        let corner = (left << BLOCK_LEVEL, top << BLOCK_LEVEL);
        Ok(CellSet::from_tree(tree, corner)?)
    }
}

impl CellSet {
    /// The set of these cells; repeats count once.
    pub fn from_cells<C: Into<Cell>>(
        cells: impl IntoIterator<Item = C>,
    ) -> Result<Self, LimitError> {
        Self::try_from_cells(cells, &Budget::default()).map_err(StepError::into_limit)
    }

    /// As `from_cells`, within a budget.
    pub(crate) fn try_from_cells<C: Into<Cell>>(
        cells: impl IntoIterator<Item = C>,
        budget: &Budget,
    ) -> Result<Self, StepError> {
        let mut builder = CellSetBuilder::within(budget);
        for cell in cells {
            builder.add_bits(cell.into(), 1)?;
        }
        builder.finish()
    }
}

fn key_of(cell: Cell) -> BlockKey {
    (cell.x >> BLOCK_LEVEL, cell.y >> BLOCK_LEVEL)
}

fn paint(block: &mut Block, cells: &[Cell]) {
    for cell in cells {
        block[cell.y as usize % BLOCK_SIDE] |= 1 << (cell.x as u64 % 64);
    }
}

/// The square that is split into quarters.
#[derive(Clone, Copy)]
struct Root {
    corner: BlockKey,
    level: u32,
}

impl Root {
    fn around(mut keys: impl Iterator<Item = BlockKey>) -> Option<Self> {
        let (mut left, mut top) = keys.next()?;
        let (mut right, mut bottom) = (left, top);
        for (x, y) in keys {
            (left, top, right, bottom) = (left.min(x), top.min(y), right.max(x), bottom.max(y));
        }
        let side = right.abs_diff(left).max(bottom.abs_diff(top)) + 1;
        Some(Self {
            corner: (left, top),
            level: BLOCK_LEVEL + side.next_power_of_two().ilog2(),
        })
    }

    #[inline]
    fn spot_of(self, cell: Cell) -> Spot {
        Spot {
            x: cell.x.wrapping_sub(self.corner.0 << BLOCK_LEVEL) as u64,
            y: cell.y.wrapping_sub(self.corner.1 << BLOCK_LEVEL) as u64,
        }
    }

    fn group_cells(self, cells: &mut [Cell], level: u32) -> [usize; 5] {
        group_by_quarter(cells, level, |&cell| self.spot_of(cell))
    }

    fn group_blocks(self, blocks: &mut [(BlockKey, Box<Block>)], level: u32) -> [usize; 5] {
        group_by_quarter(blocks, level, |&((x, y), _)| {
            self.spot_of(Cell::new(x << BLOCK_LEVEL, y << BLOCK_LEVEL))
        })
    }
}

/// Turns a builder's lists into a tree. It works from their ends, so they shrink as the tree grows.
struct Assembly {
    root: Root,
    blocks: Vec<(BlockKey, Box<Block>)>,
    loose: Vec<Cell>,
    block_memory: Reservation,
    loose_memory: Reservation,
}

impl Assembly {
    /// The square of this level that holds the blocks and the loose cells from these places on.
    fn take(
        &mut self,
        first_block: usize,
        first_loose: usize,
        level: u32,
        maker: &mut NodeMaker,
    ) -> Result<Tree, StepError> {
        let loose = &self.loose[first_loose..];
        let has_blocks = self.blocks.len() > first_block;
        if !has_blocks && loose.is_empty() {
            return Ok(None);
        }
        if !has_blocks && loose.len() <= MOST_LISTED {
            let spots = loose.iter().map(|&cell| self.root.spot_of(cell)).collect();
            self.drop_loose(first_loose);
            return maker.list(spots, level);
        }
        if level == BLOCK_LEVEL {
            let mut block = match self.blocks.drain(first_block..).next() {
                Some((_, block)) => {
                    self.block_memory.shrink(BYTES_PER_BLOCK);
                    block
                }
                None => Box::new([0; BLOCK_SIDE]),
            };
            paint(&mut block, loose);
            self.drop_loose(first_loose);
            return maker.block(block);
        }
        maker.budget().yield_point()?;
        let blocks = (self.root).group_blocks(&mut self.blocks[first_block..], level);
        let loose = (self.root).group_cells(&mut self.loose[first_loose..], level);
        let mut quarters = [None, None, None, None];
        for place in (0..4).rev() {
            let first_block = first_block + blocks[place];
            let first_loose = first_loose + loose[place];
            quarters[place] = self.take(first_block, first_loose, level - 1, maker)?;
        }
        maker.branch(|_, place| Ok(quarters[place].take()))
    }

    fn drop_loose(&mut self, first: usize) {
        self.loose.truncate(first);
        let unused = self.loose.capacity() - first;
        if unused > FIRST_SEARCH.max(first / 8) {
            self.loose.shrink_to_fit();
            self.loose_memory.shrink(unused * size_of::<Cell>());
        }
    }
}
