//! Which pairs of rows the next pass must compute, and which have been computed before.
//!
//! Whether a pair changes is hard to predict. So a block is always written after the end of the queue,
//! which is then made longer by 0 or 1, with no branch.

use super::place::{BLOCKS, Block, PAIRS_IN_BLOCK, PAIRS_IN_WINDOW, Place};

const WINDOWS_IN_BLOCK: usize = PAIRS_IN_BLOCK.div_ceil(PAIRS_IN_WINDOW) as usize;

/// Enough for every window of the blocks that can come into use.
const LONGEST_QUEUE: usize = 4 * BLOCKS;

/// A load waits for an earlier store whose address differs from its own by a multiple of 4,096. So
/// the tables are a little longer than that.
const SKEW: usize = 24;

/// All in one place, so that a pass needs one register for them, and no check of an index.
struct Tables {
    /// By block, a bit for each pair.
    awake: [u64; BLOCKS + SKEW],
    /// Those that have been computed or edited.
    used: [u64; BLOCKS + SKEW],
    /// The blocks with an awake pair, each once.
    queue: [Block; LONGEST_QUEUE],
    /// The blocks with a used pair.
    list: [Block; BLOCKS],
    listed: usize,
}

pub(super) struct Blocks {
    tables: Box<Tables>,
    pub(super) queued: usize,
}

/// The blocks, borrowed in a form that stays in registers. Its length is to be put back.
pub(super) struct Queue<'a> {
    tables: &'a mut Tables,
    pub(super) length: usize,
}

impl Blocks {
    pub(super) const BYTES: usize = size_of::<Tables>();

    pub(super) fn new() -> Self {
        Self {
            tables: Box::new(Tables {
                awake: [0; BLOCKS + SKEW],
                used: [0; BLOCKS + SKEW],
                queue: [Block::default(); LONGEST_QUEUE],
                list: [Block::default(); BLOCKS],
                listed: 0,
            }),
            queued: 0,
        }
    }

    pub(super) fn clear(&mut self) {
        let tables = &mut *self.tables;
        for block in &tables.queue[..std::mem::take(&mut self.queued)] {
            tables.awake[block.index()] = 0;
        }
        for block in &tables.list[..std::mem::take(&mut tables.listed)] {
            tables.used[block.index()] = 0;
        }
    }

    /// The most windows that the next pass can have.
    #[inline(always)]
    pub(super) fn most_windows(&self) -> usize {
        WINDOWS_IN_BLOCK * self.queued
    }

    /// In the order in which they came into use.
    #[inline(always)]
    pub(super) fn in_use(&self) -> &[Block] {
        &self.tables.list[..self.tables.listed]
    }

    /// Lists windows that cover every pair that has been used.
    pub(super) fn cover(&self, windows: &mut Vec<Place>) {
        windows.clear();
        for &block in self.in_use() {
            let mut pairs = self.tables.used[block.index()];
            while pairs != 0 {
                windows.push(first_window(block, &mut pairs));
            }
        }
    }

    #[inline(always)]
    pub(super) fn queue(&mut self) -> Queue<'_> {
        Queue {
            tables: &mut self.tables,
            length: self.queued,
        }
    }

    #[inline(always)]
    pub(super) fn change(&mut self, change: impl FnOnce(&mut Queue)) {
        let mut queue = self.queue();
        change(&mut queue);
        self.queued = queue.length;
    }
}

impl Queue<'_> {
    /// Wakes pairs of a strip and of one beside it. Bit i stands for the pair i below `first`.
    #[inline(always)]
    pub(super) fn wake(&mut self, first: Place, own: u16, strips: i32, beside: u16) {
        let (bit, own, beside) = (first.bit(), u64::from(own), u64::from(beside));
        self.wake_in(first.block(), own << bit);
        self.wake_in(first.block().moved(strips, 0), beside << bit);
        if bit > PAIRS_IN_BLOCK - u16::BITS {
            let before = PAIRS_IN_BLOCK - bit;
            self.wake_in(first.block().moved(0, 1), own >> before);
            self.wake_in(first.block().moved(strips, 1), beside >> before);
        }
    }

    #[inline(always)]
    fn wake_in(&mut self, block: Block, pairs: u64) {
        let (before, length) = (self.tables.awake[block.index()], self.length);
        self.tables.awake[block.index()] = before | pairs;
        self.tables.queue[length % LONGEST_QUEUE] = block;
        self.length = length + usize::from(before < pairs.min(1));
    }

    /// Takes the first window of the block that is so far into the queue. If the block needs
    /// another, it joins the queue again.
    #[inline(always)]
    pub(super) fn take_window(&mut self, turn: usize) -> Place {
        let block = self.tables.queue[turn % LONGEST_QUEUE];
        let mut pairs = self.tables.awake[block.index()];
        self.mark_used(block, pairs);
        let place = first_window(block, &mut pairs);
        self.tables.awake[block.index()] = pairs;
        self.tables.queue[self.length % LONGEST_QUEUE] = block;
        self.length += usize::from(pairs != 0);
        place
    }

    /// There must be some pairs.
    #[inline(always)]
    pub(super) fn mark_used(&mut self, block: Block, pairs: u64) {
        let before = self.tables.used[block.index()];
        self.tables.used[block.index()] = before | pairs;
        if before == 0 {
            std::hint::cold_path();
            self.tables.list[self.tables.listed] = block;
            self.tables.listed += 1;
        }
    }
}

/// The window on the first of these pairs. Those that it covers are taken out.
#[inline(always)]
fn first_window(block: Block, pairs: &mut u64) -> Place {
    let first = pairs.trailing_zeros();
    *pairs &= (u64::MAX << PAIRS_IN_WINDOW).wrapping_shl(first);
    block.place(first)
}
