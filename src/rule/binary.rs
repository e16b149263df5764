//! Two-state rules on the 3×3 block, which the kernel, analysis and search take.

use super::neighbours::{CENTRE, Neighbours};

/// A table of what becomes of a cell. In any that a `Rule` gives out, empty space stays empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Binary {
    /// One bit per neighbourhood: the 3×3 block in reading order, from NW = 256 to SE = 1.
    table: [u64; 8],
    /// The neighbourhood of a rule that looks at no neighbour, such as `B/SH`, which its table
    /// cannot show. It is Moore's for every other rule.
    unused_neighbours: Neighbours,
    /// Whether it was written with B0, so that the cells are the dead ones of a live plane.
    pub(super) is_inverted: bool,
}

impl Binary {
    pub(crate) const LIFE: Self = Self::from_counts(1 << 3, 1 << 2 | 1 << 3);

    /// Bit n of `birth` or `survival` stands for n live neighbours.
    pub(crate) const fn from_counts(birth: u16, survival: u16) -> Self {
        let mut table = [0; 8];
        let mut block: u16 = 1;
        while block < 512 {
            let counts = if block & CENTRE == 0 { birth } else { survival };
            let alive = counts >> (block & !CENTRE).count_ones() & 1;
            table[block as usize / 64] |= (alive as u64) << (block % 64);
            block += 1;
        }
        Self::from_table(table)
    }

    const fn from_table(table: [u64; 8]) -> Self {
        Self {
            table,
            unused_neighbours: Neighbours::Moore,
            is_inverted: false,
        }
    }

    /// The rule as it was written for this neighbourhood.
    pub(super) fn written_for(mut self, neighbours: Neighbours) -> Self {
        if (0..512).all(|block| self.next(block) == self.next(block & CENTRE)) {
            self.unused_neighbours = neighbours;
        }
        self
    }

    /// The rule that `alive` describes.
    pub(crate) fn from_fn(mut alive: impl FnMut(u16) -> bool) -> Self {
        let mut table = [0; 8];
        for block in (0..512).filter(|&block| alive(block)) {
            table[usize::from(block / 64)] |= 1 << (block % 64);
        }
        Self::from_table(table)
    }

    /// Whether the centre of this neighbourhood is alive in the next generation.
    #[inline]
    pub(crate) fn next(&self, block: u16) -> bool {
        self.table[usize::from(block / 64)] >> (block % 64) & 1 == 1
    }

    /// The same rule with dead and alive exchanged.
    pub(super) fn inverted(&self) -> Self {
        Self {
            unused_neighbours: self.unused_neighbours,
            is_inverted: !self.is_inverted,
            ..Self::from_fn(|block| !self.next(511 - block))
        }
    }

    /// The table that its notation gives.
    pub(super) fn as_written(&self) -> Self {
        if self.is_inverted {
            self.inverted()
        } else {
            *self
        }
    }

    /// The birth and survival counts, if only the number of live neighbours matters.
    pub(crate) fn counts(&self) -> Option<(u16, u16)> {
        let (mut birth, mut survival) = (0, 0);
        for (count, [dead, alive]) in BY_COUNT.iter().enumerate() {
            birth |= u16::from(self.has_all_or_none_of(dead)?) << count;
            survival |= u16::from(self.has_all_or_none_of(alive)?) << count;
        }
        // Counts cannot say that a cell is born of nothing.
        (birth & 1 == 0).then_some((birth, survival))
    }

    /// Whether the cell lives in these neighbourhoods, if that is the same in all.
    fn has_all_or_none_of(&self, blocks: &[u64; 8]) -> Option<bool> {
        let (mut living, mut dying) = (0, 0);
        for (own, blocks) in self.table.iter().zip(blocks) {
            (living, dying) = (living | own & blocks, dying | !own & blocks);
        }
        (living == 0 || dying == 0).then_some(living != 0)
    }
}

/// By the number of live neighbours, the neighbourhoods with a dead centre and those with a live one.
static BY_COUNT: [[[u64; 8]; 2]; 9] = {
    let mut all = [[[0; 8]; 2]; 9];
    let mut block: u16 = 0;
    while block < 512 {
        let count = (block & !CENTRE).count_ones() as usize;
        all[count][(block & CENTRE != 0) as usize][block as usize / 64] |= 1 << (block % 64);
        block += 1;
    }
    all
};
