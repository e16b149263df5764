//! Lanes in the instructions that every CPU of the target has: SSE2, NEON or plain words.

use bytemuck::cast;
use wide::{CmpEq, i8x32, i32x8, u32x8};

use super::any_rule::AnyRule;
use super::{Circuit, Job, Lanes};

#[inline(never)]
pub(super) fn run<J: Job, C: Circuit>(job: J, circuit: &C) -> J::Output {
    job.run::<u32x8, C>(circuit)
}

#[inline(always)]
fn from_fn(row: impl Fn(usize) -> u32) -> u32x8 {
    u32x8::new([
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

impl Lanes for u32x8 {
    #[inline(always)]
    fn load(rows: &[u32; 8]) -> Self {
        Self::new(*rows)
    }

    #[inline(always)]
    fn to_array(self) -> [u32; 8] {
        cast(self)
    }

    #[inline(always)]
    fn splat(row: u32) -> Self {
        Self::new([row; 8])
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        self & !other
    }

    #[inline(always)]
    fn toward_first_column<const COLUMNS: i32>(self) -> Self {
        self >> COLUMNS
    }

    #[inline(always)]
    fn toward_last_column<const COLUMNS: i32>(self) -> Self {
        self << COLUMNS
    }

    #[inline(always)]
    fn rotate_lanes(self, by: u32) -> Self {
        let rows = self.to_array();
        from_fn(|lane| rows[(lane + by as usize) % 8])
    }

    #[inline(always)]
    fn with_last_lane(self, row: u32) -> Self {
        let [a, b, c, d, e, f, g, _] = self.to_array();
        Self::new([a, b, c, d, e, f, g, row])
    }

    #[inline(always)]
    fn with_last_lanes(self, &[g, h]: &[u32; 2]) -> Self {
        let [a, b, c, d, e, f, ..] = self.to_array();
        Self::new([a, b, c, d, e, f, g, h])
    }

    #[inline(always)]
    fn nonzero_bytes(self) -> u32 {
        !cast::<_, i8x32>(self).cmp_eq(i8x32::ZERO).move_mask() as u32
    }

    #[inline(always)]
    fn zero_lanes(self) -> u8 {
        cast::<_, i32x8>(self.cmp_eq(Self::ZERO)).move_mask() as u8
    }

    fn from_half_rows(quarters: [u64; 4]) -> Self {
        let half =
            |quarter: usize, lane: usize| u32::from((quarters[quarter] >> (lane % 4 * 16)) as u16);
        from_fn(|lane| half(lane / 4 * 2, lane) | half(lane / 4 * 2 + 1, lane) << 16)
    }

    #[inline(always)]
    fn to_half_rows(self) -> u64 {
        let [a, b, c, d, ..] = self.to_array();
        let half = |row: u32| u64::from(row as u16);
        half(a) | half(b) << 16 | half(c) << 32 | half(d) << 48
    }

    #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
    #[inline(always)]
    fn look_up(rule: &AnyRule, rows: [Self; 3]) -> Self {
        super::neon::look_up(rule, rows)
    }

    #[cfg(not(all(target_arch = "aarch64", target_feature = "neon")))]
    #[inline(never)]
    fn look_up(rule: &AnyRule, rows: [Self; 3]) -> Self {
        let [above, middle, below] = rows.map(Self::to_array);
        from_fn(|lane| {
            let (above, middle, below) = (above[lane], middle[lane], below[lane]);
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
