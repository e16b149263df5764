//! A rule as a table, for those that have no short circuit.

use crate::rule::Binary;

/// Any rule at all, as a table of its 512 verdicts.
#[derive(Clone)]
pub(in crate::engine) struct AnyRule {
    /// The centre and east cells choose the table. The row above, then the west cell, choose the
    /// byte, and the row below chooses the bit. In each row the west cell is the lowest bit.
    tables: [[u8; 16]; 4],
}

impl AnyRule {
    pub(super) fn new(rule: Binary) -> Self {
        let mut tables = [[0; 16]; 4];
        for index in 0..512_u16 {
            let (above, middle, below) = (index & 7, index >> 3 & 7, index >> 6);
            // A rule numbers the same nine cells from the other end.
            let lives = rule.next(index.reverse_bits() >> 7);
            tables.as_flattened_mut()[usize::from(middle << 3 | above)] |= u8::from(lives) << below;
        }
        Self { tables }
    }

    #[inline(always)]
    pub(super) fn tables(&self) -> &[[u8; 16]; 4] {
        &self.tables
    }

    /// The verdict on the first three columns of three rows.
    #[cfg(not(target_feature = "simd128"))]
    #[cfg(not(all(target_arch = "aarch64", target_feature = "neon")))]
    #[inline(always)]
    pub(super) fn verdict(&self, above: u32, middle: u32, below: u32) -> bool {
        self.tables().as_flattened()[((middle & 7) << 3 | above & 7) as usize] >> (below & 7) & 1
            == 1
    }
}
