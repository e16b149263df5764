//! Lanes as two of WebAssembly's vectors. They take the place of the portable ones, for which the
//! compiler moves rows across lanes one at a time.

use std::arch::wasm32::*;
use std::ops::{BitAnd, BitOr, BitXor};

use bytemuck::cast;

use super::any_rule::AnyRule;
use super::{Circuit, Job, Lanes};

#[inline(never)]
pub(super) fn run<J: Job, C: Circuit>(job: J, circuit: &C) -> J::Output {
    job.run::<Pair, C>(circuit)
}

/// Lanes 0 to 3, and 4 to 7.
#[derive(Clone, Copy)]
struct Pair(v128, v128);

macro_rules! operator {
    ($name:ident, $method:ident, $instruction:ident) => {
        impl $name for Pair {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self($instruction(self.0, other.0), $instruction(self.1, other.1))
            }
        }
    };
}

operator!(BitAnd, bitand, v128_and);
operator!(BitOr, bitor, v128_or);
operator!(BitXor, bitxor, v128_xor);

/// The four lanes from `first` on, of the eight in `a` and `b`.
#[inline(always)]
fn lanes_from(first: u32, a: v128, b: v128) -> v128 {
    match first {
        0 => a,
        1 => u32x4_shuffle::<1, 2, 3, 4>(a, b),
        2 => u32x4_shuffle::<2, 3, 4, 5>(a, b),
        _ => u32x4_shuffle::<3, 4, 5, 6>(a, b),
    }
}

/// A swizzle is a table of 16 entries and gives 0 past them, so four make the rule's table. This
/// decides one column of every byte at a time.
#[inline(always)]
fn look_up_half(tables: [v128; 4], [above, middle, below]: [v128; 3]) -> v128 {
    let bit_at = u8x16(1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0);
    (0..8).rev().fold(u8x16_splat(0), |next, column| {
        let three_cells = |row| v128_and(u32x4_shr(row, column), u8x16_splat(7));
        let entry = v128_or(three_cells(above), u32x4_shl(three_cells(middle), 3));
        let part = |table: usize| {
            u8x16_swizzle(
                tables[table],
                v128_xor(entry, u8x16_splat(16 * table as u8)),
            )
        };
        let verdicts = v128_or(v128_or(part(0), part(1)), v128_or(part(2), part(3)));
        let wanted = u8x16_swizzle(bit_at, three_cells(below));
        let minus_alive = u8x16_eq(v128_and(verdicts, wanted), wanted);
        u8x16_sub(u8x16_add(next, next), minus_alive)
    })
}

impl Lanes for Pair {
    #[inline(always)]
    fn load(rows: &[u32; 8]) -> Self {
        let [low, high] = cast(*rows);
        Self(low, high)
    }

    #[inline(always)]
    fn to_array(self) -> [u32; 8] {
        cast([self.0, self.1])
    }

    #[inline(always)]
    fn splat(row: u32) -> Self {
        Self(u32x4_splat(row), u32x4_splat(row))
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        Self(v128_andnot(self.0, other.0), v128_andnot(self.1, other.1))
    }

    #[inline(always)]
    fn toward_first_column<const COLUMNS: i32>(self) -> Self {
        let columns = COLUMNS as u32;
        Self(u32x4_shr(self.0, columns), u32x4_shr(self.1, columns))
    }

    #[inline(always)]
    fn toward_last_column<const COLUMNS: i32>(self) -> Self {
        let columns = COLUMNS as u32;
        Self(u32x4_shl(self.0, columns), u32x4_shl(self.1, columns))
    }

    #[inline(always)]
    fn rotate_lanes(self, by: u32) -> Self {
        let (a, b) = if by % 8 < 4 {
            (self.0, self.1)
        } else {
            (self.1, self.0)
        };
        Self(lanes_from(by % 4, a, b), lanes_from(by % 4, b, a))
    }

    #[inline(always)]
    fn with_last_lane(self, row: u32) -> Self {
        Self(self.0, u32x4_replace_lane::<3>(self.1, row))
    }

    #[inline(always)]
    fn with_last_lanes(self, rows: &[u32; 2]) -> Self {
        Self(self.0, u64x2_replace_lane::<1>(self.1, cast(*rows)))
    }

    #[inline(always)]
    fn nonzero_bytes(self) -> u32 {
        let zeros = |half| u32::from(u8x16_bitmask(u8x16_eq(half, u8x16_splat(0))));
        !(zeros(self.0) | zeros(self.1) << 16)
    }

    #[inline(always)]
    fn zero_lanes(self) -> u8 {
        let zeros = |half| u32x4_bitmask(u32x4_eq(half, u32x4_splat(0)));
        zeros(self.0) | zeros(self.1) << 4
    }

    #[inline(always)]
    fn from_half_rows([nw, ne, sw, se]: [u64; 4]) -> Self {
        let joined = |west, east| {
            u16x8_shuffle::<0, 8, 1, 9, 2, 10, 3, 11>(u64x2_splat(west), u64x2_splat(east))
        };
        Self(joined(nw, ne), joined(sw, se))
    }

    #[inline(always)]
    fn to_half_rows(self) -> u64 {
        u64x2_extract_lane::<0>(u16x8_shuffle::<0, 2, 4, 6, 0, 2, 4, 6>(self.0, self.0))
    }

    #[inline(never)]
    fn look_up(rule: &AnyRule, [above, middle, below]: [Self; 3]) -> Self {
        let tables = cast(*rule.tables());
        Self(
            look_up_half(tables, [above.0, middle.0, below.0]),
            look_up_half(tables, [above.1, middle.1, below.1]),
        )
    }
}
