//! Lanes as one AVX2 register, with or without the instructions that AVX-512 adds at that width.
//!
//! `Avx2` is private to this file, and only the two proofs' `run` name it to a job. So its methods
//! run only after the CPU has been checked, which is all that the intrinsics here ask.

#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::ops::{BitAnd, BitOr, BitXor};

use super::any_rule::AnyRule;
use super::lanes::gate_by_cases;
use super::{Circuit, Job, Lanes, Loops};

/// Proof that this CPU has AVX2, and the bit instructions that came with it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Detected(());

impl Detected {
    pub(super) fn new() -> Option<Self> {
        let present = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt");
        present.then_some(Self(()))
    }

    #[inline]
    pub(super) fn run<J: Job, C: Circuit>(self, job: J, circuit: &C) -> J::Output {
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
        fn enabled<J: Job, C: Circuit>(job: J, circuit: &C) -> J::Output {
            job.run::<Avx2<false>, C>(circuit)
        }
        // SAFETY: `self` exists only if `new` found these features.
        unsafe { enabled(job, circuit) }
    }

    #[inline]
    pub(super) fn run_loops<L: Loops>(self, loops: L) -> L::Output {
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
        #[inline(never)]
        fn enabled<L: Loops>(loops: L) -> L::Output {
            loops.run()
        }
        // SAFETY: as above.
        unsafe { enabled(loops) }
    }
}

/// Proof that it also has AVX-512's gates of three inputs, and twice the registers.
#[derive(Clone, Copy, Debug)]
pub(crate) struct WithGates(Detected);

impl WithGates {
    pub(super) fn new() -> Option<Self> {
        let present = is_x86_feature_detected!("avx512f") && is_x86_feature_detected!("avx512vl");
        Detected::new().filter(|_| present).map(Self)
    }

    pub(super) fn without_gates(self) -> Detected {
        self.0
    }

    #[inline]
    pub(super) fn run<J: Job, C: Circuit>(self, job: J, circuit: &C) -> J::Output {
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt,avx512f,avx512vl")]
        fn enabled<J: Job, C: Circuit>(job: J, circuit: &C) -> J::Output {
            job.run::<Avx2<true>, C>(circuit)
        }
        // SAFETY: `self` exists only if `new` found these features.
        unsafe { enabled(job, circuit) }
    }
}

#[derive(Clone, Copy)]
struct Avx2<const HAS_GATES: bool>(__m256i);

/// Runs intrinsics that touch no memory.
macro_rules! intrinsics {
    ($($code:tt)*) => {
        // SAFETY: reached only through a proof's `run`, so the CPU has AVX2.
        unsafe { $($code)* }
    };
}

macro_rules! operator {
    ($name:ident, $method:ident, $intrinsic:ident) => {
        impl<const HAS_GATES: bool> $name for Avx2<HAS_GATES> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(intrinsics!($intrinsic(self.0, other.0)))
            }
        }
    };
}

operator!(BitAnd, bitand, _mm256_and_si256);
operator!(BitOr, bitor, _mm256_or_si256);
operator!(BitXor, bitxor, _mm256_xor_si256);

impl<const HAS_GATES: bool> Avx2<HAS_GATES> {
    /// Each byte of `self`, below 16, picks its entry of the table.
    #[inline(always)]
    fn pick(self, table: [u8; 16]) -> __m256i {
        let table = u128::from_le_bytes(table);
        let (low, high) = (table as i64, (table >> 64) as i64);
        intrinsics!(_mm256_shuffle_epi8(
            _mm256_set_epi64x(high, low, high, low),
            self.0
        ))
    }

    /// Moves bit `from` of every byte to bit `to`.
    #[inline(always)]
    fn move_bit(self, from: i32, to: i32) -> Self {
        Self(intrinsics! {
            if from > to {
                _mm256_srl_epi32(self.0, _mm_cvtsi32_si128(from - to))
            } else {
                _mm256_sll_epi32(self.0, _mm_cvtsi32_si128(to - from))
            }
        })
    }

    /// Shifts one more verdict into each byte: that on the columns from `first` within the byte.
    #[inline(always)]
    fn push_verdict(self, rule: &AnyRule, [above, middle, below]: [Self; 3], first: i32) -> Self {
        const BIT_AT: [u8; 16] = [1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0];
        let three_bits = Self::splat(0x0707_0707);
        let entry = (above.move_bit(first, 0) & three_bits)
            | (middle.move_bit(first, 3) & Self::splat(0x0808_0808));
        let centre = middle.move_bit(first + 1, 7).0;
        let east = middle.move_bit(first + 2, 7).0;
        let wanted = (below.move_bit(first, 0) & three_bits).pick(BIT_AT);
        let tables = rule.tables();
        Self(intrinsics! {
            let east_dead = _mm256_blendv_epi8(entry.pick(tables[0]), entry.pick(tables[1]), centre);
            let east_alive = _mm256_blendv_epi8(entry.pick(tables[2]), entry.pick(tables[3]), centre);
            let verdicts = _mm256_blendv_epi8(east_dead, east_alive, east);
            let minus_alive = _mm256_cmpeq_epi8(_mm256_and_si256(verdicts, wanted), wanted);
            _mm256_sub_epi8(_mm256_add_epi8(self.0, self.0), minus_alive)
        })
    }
}

impl<const HAS_GATES: bool> Lanes for Avx2<HAS_GATES> {
    #[inline(always)]
    fn load(rows: &[u32; 8]) -> Self {
        // SAFETY: both types are 32 bytes for which every value is valid.
        Self(unsafe { std::mem::transmute::<[u32; 8], __m256i>(*rows) })
    }

    #[inline(always)]
    fn to_array(self) -> [u32; 8] {
        // SAFETY: both types are 32 bytes for which every value is valid.
        unsafe { std::mem::transmute::<__m256i, [u32; 8]>(self.0) }
    }

    #[inline(always)]
    fn splat(row: u32) -> Self {
        Self(intrinsics!(_mm256_set1_epi32(row as i32)))
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        Self(intrinsics!(_mm256_andnot_si256(other.0, self.0)))
    }

    #[inline(always)]
    fn gate<const TABLE: i32>(a: Self, b: Self, c: Self) -> Self {
        if !HAS_GATES {
            return gate_by_cases(TABLE, a, b, c);
        }
        // SAFETY: only `WithGates::run` names `Avx2<true>`, so the CPU has AVX-512.
        Self(unsafe { _mm256_ternarylogic_epi32::<TABLE>(a.0, b.0, c.0) })
    }

    #[inline(always)]
    fn toward_first_column<const COLUMNS: i32>(self) -> Self {
        Self(intrinsics!(_mm256_srli_epi32::<COLUMNS>(self.0)))
    }

    #[inline(always)]
    fn toward_last_column<const COLUMNS: i32>(self) -> Self {
        Self(intrinsics!(_mm256_slli_epi32::<COLUMNS>(self.0)))
    }

    #[inline(always)]
    fn rotate_lanes(self, by: u32) -> Self {
        let sources = Self::load(&[by, by + 1, by + 2, by + 3, by + 4, by + 5, by + 6, by + 7]);
        Self(intrinsics!(_mm256_permutevar8x32_epi32(self.0, sources.0)))
    }

    #[inline(always)]
    fn with_last_lane(self, row: u32) -> Self {
        Self(intrinsics!(_mm256_blend_epi32::<0b1000_0000>(
            self.0,
            Self::splat(row).0
        )))
    }

    #[inline(always)]
    fn with_last_lanes(self, rows: &[u32; 2]) -> Self {
        let pair = i64::from(rows[0]) | i64::from(rows[1]) << 32;
        Self(intrinsics!(_mm256_blend_epi32::<0b1100_0000>(
            self.0,
            _mm256_set1_epi64x(pair)
        )))
    }

    #[inline(always)]
    fn nonzero_bytes(self) -> u32 {
        !intrinsics!(_mm256_movemask_epi8(_mm256_cmpeq_epi8(
            self.0,
            _mm256_setzero_si256()
        ))) as u32
    }

    #[inline(always)]
    fn zero_lanes(self) -> u8 {
        intrinsics! {
            let are_zero = _mm256_cmpeq_epi32(self.0, _mm256_setzero_si256());
            _mm256_movemask_ps(_mm256_castsi256_ps(are_zero)) as u8
        }
    }

    #[inline(always)]
    fn from_half_rows([nw, ne, sw, se]: [u64; 4]) -> Self {
        Self(intrinsics! {
            let west = _mm256_set_epi64x(0, sw as i64, 0, nw as i64);
            _mm256_unpacklo_epi16(west, _mm256_set_epi64x(0, se as i64, 0, ne as i64))
        })
    }

    #[inline(always)]
    fn to_half_rows(self) -> u64 {
        intrinsics! {
            let low_halves = _mm_set_epi64x(-1, 0x0D0C_0908_0504_0100);
            _mm_cvtsi128_si64(_mm_shuffle_epi8(_mm256_castsi256_si128(self.0), low_halves)) as u64
        }
    }

    /// A byte shuffle is a table of 16 entries, so this decides one column of every byte at a time.
    #[inline(always)]
    fn look_up(rule: &AnyRule, rows: [Self; 3]) -> Self {
        let next = Self::splat(0)
            .push_verdict(rule, rows, 7)
            .push_verdict(rule, rows, 6);
        let next = next.push_verdict(rule, rows, 5).push_verdict(rule, rows, 4);
        let next = next.push_verdict(rule, rows, 3).push_verdict(rule, rows, 2);
        next.push_verdict(rule, rows, 1).push_verdict(rule, rows, 0)
    }
}
