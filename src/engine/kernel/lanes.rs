//! What the kernel needs from an instruction set.

use std::ops::{BitAnd, BitOr, BitXor};

use super::any_rule::AnyRule;

/// Eight rows of 32 cells, one to a lane. Bit i of a row is column i.
pub(in crate::engine) trait Lanes:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self>
{
    fn load(rows: &[u32; 8]) -> Self;

    fn to_array(self) -> [u32; 8];

    fn splat(row: u32) -> Self;

    /// `self & !other`.
    fn without(self, other: Self) -> Self;

    /// Any function of three bits: bit 4a + 2b + c of `TABLE` is its value. Only AVX-512 has an
    /// instruction for it.
    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    fn gate<const TABLE: i32>(a: Self, b: Self, c: Self) -> Self {
        gate_by_cases(TABLE, a, b, c)
    }

    /// Moves the cells of every row toward column 0.
    fn toward_first_column<const COLUMNS: i32>(self) -> Self;

    /// Moves the cells of every row toward column 31.
    fn toward_last_column<const COLUMNS: i32>(self) -> Self;

    /// Lane i takes lane (i + `by`) mod 8.
    fn rotate_lanes(self, by: u32) -> Self;

    /// Replaces lane 7.
    fn with_last_lane(self, row: u32) -> Self;

    /// Replaces lanes 6 and 7.
    fn with_last_lanes(self, rows: &[u32; 2]) -> Self;

    /// Bit i tells whether byte i is not zero; lane l holds bytes 4l to 4l + 3.
    fn nonzero_bytes(self) -> u32;

    /// Bit i tells whether lane i is zero.
    fn zero_lanes(self) -> u8;

    /// Joins four sets of four 16-cell rows, in reading order, into eight rows of 32.
    fn from_half_rows(quarters: [u64; 4]) -> Self;

    /// The first 16 columns of lanes 0 to 3.
    fn to_half_rows(self) -> u64;

    /// Column i of the result is the rule's verdict on columns i to i + 2 of three rows.
    fn look_up(rule: &AnyRule, rows: [Self; 3]) -> Self;
}

#[cfg(target_arch = "x86_64")]
#[inline(always)]
pub(super) fn gate_by_cases<V: Lanes>(table: i32, a: V, b: V, c: V) -> V {
    let bit = |word: i32, place: i32| V::splat((word >> place & 1).wrapping_neg() as u32);
    (0..8).fold(V::splat(0), |value, case| {
        let differs = (a ^ bit(case, 2)) | (b ^ bit(case, 1)) | (c ^ bit(case, 0));
        value | bit(table, case).without(differs)
    })
}
