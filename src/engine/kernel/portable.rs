//! Lanes as a plain array, which the compiler turns into the baseline vector instructions.

use std::ops::{BitAnd, BitOr, BitXor};

use super::circuit::AnyRule;
use super::{Circuit, Job, Lanes};

#[inline(never)]
pub(super) fn run<J: Job, C: Circuit>(job: J, circuit: &C) -> J::Output {
    job.run::<Portable, C>(circuit)
}

#[derive(Clone, Copy)]
struct Portable([u32; 8]);

impl Portable {
    #[inline(always)]
    fn from_fn(row: impl Fn(usize) -> u32) -> Self {
        Self([
            row(0),
            row(1),
            row(2),
            row(3),
            row(4),
            row(5),
            row(6),
            row(7),
        ])
    }
}

macro_rules! operator {
    ($name:ident, $method:ident) => {
        impl $name for Portable {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self::from_fn(|lane| self.0[lane].$method(other.0[lane]))
            }
        }
    };
}

operator!(BitAnd, bitand);
operator!(BitOr, bitor);
operator!(BitXor, bitxor);

impl Lanes for Portable {
    #[inline(always)]
    fn load(rows: &[u32; 8]) -> Self {
        Self(*rows)
    }

    #[inline(always)]
    fn to_array(self) -> [u32; 8] {
        self.0
    }

    #[inline(always)]
    fn splat(row: u32) -> Self {
        Self([row; 8])
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        Self::from_fn(|lane| self.0[lane] & !other.0[lane])
    }

    #[inline(always)]
    fn toward_first_column<const COLUMNS: i32>(self) -> Self {
        Self::from_fn(|lane| self.0[lane] >> COLUMNS)
    }

    #[inline(always)]
    fn toward_last_column<const COLUMNS: i32>(self) -> Self {
        Self::from_fn(|lane| self.0[lane] << COLUMNS)
    }

    #[inline(always)]
    fn rotate_lanes(self, by: u32) -> Self {
        Self::from_fn(|lane| self.0[(lane + by as usize) % 8])
    }

    #[inline(always)]
    fn with_last_lane(mut self, row: u32) -> Self {
        self.0[7] = row;
        self
    }

    #[inline(always)]
    fn with_last_lanes(mut self, rows: &[u32; 2]) -> Self {
        [self.0[6], self.0[7]] = *rows;
        self
    }

    #[inline(always)]
    fn nonzero_bytes(self) -> u32 {
        const LOW_BITS: u32 = 0x7F7F_7F7F;
        // Multiplying gathers the top bit of each byte into the top four bits.
        let flags = |row: u32| {
            ((((row & LOW_BITS) + LOW_BITS) | row) & !LOW_BITS).wrapping_mul(0x0020_4081) >> 28
        };
        (0..8).fold(0, |all, lane| all | flags(self.0[lane]) << (4 * lane))
    }

    #[inline(always)]
    fn from_half_rows(quarters: [u64; 4]) -> Self {
        let half =
            |quarter: usize, lane: usize| u32::from((quarters[quarter] >> (lane % 4 * 16)) as u16);
        Self::from_fn(|lane| half(lane / 4 * 2, lane) | half(lane / 4 * 2 + 1, lane) << 16)
    }

    #[inline(always)]
    fn to_half_rows(self) -> u64 {
        (0..4).fold(0, |all, lane| {
            all | u64::from(self.0[lane] as u16) << (16 * lane)
        })
    }

    fn look_up(rule: &AnyRule, [above, middle, below]: [Self; 3]) -> Self {
        Self::from_fn(|lane| {
            let (above, middle, below) = (above.0[lane], middle.0[lane], below.0[lane]);
            let any = above | middle | below;
            let mut columns = any | any >> 1 | any >> 2;
            let mut next = 0;
            while columns != 0 {
                let column = columns.trailing_zeros();
                next |= u32::from(rule.verdict(above >> column, middle >> column, below >> column))
                    << column;
                columns &= columns - 1;
            }
            next
        })
    }
}
