//! Looks up a rule's table with NEON, for which the portable lanes have no operation.

#![allow(unsafe_code)]

use std::arch::aarch64::*;

use bytemuck::cast;
use wide::u32x8;

use super::any_rule::AnyRule;

/// Column i of the result is the rule's verdict on columns i to i + 2 of three rows.
#[inline(always)]
pub(super) fn look_up(rule: &AnyRule, rows: [u32x8; 3]) -> u32x8 {
    let table = rule.tables().map(cast::<_, uint8x16_t>);
    let table = uint8x16x4_t(table[0], table[1], table[2], table[3]);
    let [above, middle, below] = rows.map(cast::<_, [uint32x4_t; 2]>);
    // SAFETY: this file is compiled only for targets that have NEON.
    let half = |half: usize| unsafe { four_rows(table, [above[half], middle[half], below[half]]) };
    cast([half(0), half(1)])
}

/// One instruction looks 16 bytes up in the table's 64, so this decides one column of every byte
/// at a time.
#[inline]
#[target_feature(enable = "neon")]
fn four_rows(table: uint8x16x4_t, rows: [uint32x4_t; 3]) -> uint8x16_t {
    let mut next = vdupq_n_u8(0);
    for column in 0..8 {
        let three_cells = |row| {
            let moved = vshlq_u32(row, vdupq_n_s32(-column));
            vandq_u8(vreinterpretq_u8_u32(moved), vdupq_n_u8(7))
        };
        let [above, middle, below] = [
            three_cells(rows[0]),
            three_cells(rows[1]),
            three_cells(rows[2]),
        ];
        let verdicts = vqtbl4q_u8(table, vsliq_n_u8::<3>(above, middle));
        // The row below picks one of the eight verdicts, which is moved to this column.
        let distance = vsubq_s8(vdupq_n_s8(column as i8), vreinterpretq_s8_u8(below));
        next = vbslq_u8(vdupq_n_u8(1 << column), vshlq_u8(verdicts, distance), next);
    }
    next
}
