//! A 32×32 square of cells in four vectors, and its next generation.
//!
//! Row r is lane r / 4 of vector r % 4. Rows that touch are then in the same lane of different
//! vectors, and only two of the six vectors that a generation reads have to cross lanes.
//!
//! A generation puts the verdict on a 3×3 block where the block's top-left cell was. The picture
//! therefore moves up and left by one cell, and the last two rows and columns become rubbish. After
//! g generations, position (x, y) holds the cell that began at (x + g, y + g), for x, y < 32 − 2g.

use std::ops::{BitAnd, BitOr, BitXor};

use wide::u32x8;

use super::circuit::Digest;
use super::{Circuit, Lanes};

/// A window's cells in memory.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
#[repr(align(64))]
pub(in crate::engine) struct Square(pub(in crate::engine) [[u32; 8]; 4]);

impl Square {
    pub(in crate::engine) fn row(&self, y: usize) -> u32 {
        self.0[y % 4][y / 4]
    }

    pub(in crate::engine) fn row_mut(&mut self, y: usize) -> &mut u32 {
        &mut self.0[y % 4][y / 4]
    }

    #[inline(always)]
    pub(in crate::engine) fn is_empty(&self) -> bool {
        self.columns() == 0
    }

    /// Within a job, this has the instruction that counts bits.
    #[inline(always)]
    pub(in crate::engine) fn population(&self) -> u32 {
        let mut population = 0;
        for rows in bytemuck::cast_ref::<_, [u64; 16]>(&self.0) {
            population += rows.count_ones();
        }
        population
    }

    /// The columns that have a live cell.
    #[inline(always)]
    pub(in crate::engine) fn columns(&self) -> u32 {
        self.0.as_flattened().iter().fold(0, |all, row| all | row)
    }

    /// The first row that has a live cell, or 32.
    #[inline(always)]
    pub(in crate::engine) fn first_row(&self) -> u32 {
        let mut firsts = [32; 8];
        for (vector, rows) in self.0.iter().enumerate().rev() {
            let row = |lane: usize| (4 * lane + vector) as u32;
            firsts = std::array::from_fn(|lane| {
                if rows[lane] == 0 {
                    firsts[lane]
                } else {
                    row(lane)
                }
            });
        }
        firsts.into_iter().fold(32, u32::min)
    }

    /// The rows that have a live cell in one of `columns`. Both are given as bits.
    #[inline]
    pub(in crate::engine) fn rows_with(&self, columns: u32) -> u32 {
        let first_rows = u32x8::new([0, 1, 2, 3, 4, 5, 6, 7].map(|lane| 1 << (4 * lane)));
        let rows = (0..4).fold(u32x8::ZERO, |rows, vector| {
            let is_dead = (u32x8::new(self.0[vector]) & u32x8::splat(columns)).cmp_eq(u32x8::ZERO);
            rows | (first_rows << vector as u32) & !is_dead
        });
        rows.to_array().into_iter().fold(0, BitOr::bitor)
    }

    /// The cells that are in one of `columns` and one of `rows`, both given as bits.
    #[inline(never)]
    pub(in crate::engine) const fn rectangle(columns: u32, rows: u32) -> Self {
        let mut square = Self([[0; 8]; 4]);
        let mut place = 0;
        while place < 32 {
            let (vector, lane) = (place / 8, place % 8);
            square.0[vector][lane] = if rows & 1 << (4 * lane + vector) == 0 {
                0
            } else {
                columns
            };
            place += 1;
        }
        square
    }
}

#[derive(Clone, Copy)]
pub(in crate::engine) struct Window<V>(pub(in crate::engine) [V; 4]);

impl<V: Lanes> Window<V> {
    #[inline(always)]
    pub(in crate::engine) fn load(Square([a, b, c, d]): &Square) -> Self {
        Self([V::load(a), V::load(b), V::load(c), V::load(d)])
    }

    #[inline(always)]
    pub(in crate::engine) fn to_square(self) -> Square {
        let [a, b, c, d] = self.0;
        Square([a.to_array(), b.to_array(), c.to_array(), d.to_array()])
    }

    #[inline(always)]
    pub(in crate::engine) fn toward_first_column<const COLUMNS: i32>(self) -> Self {
        let [a, b, c, d] = self.0;
        let moved = V::toward_first_column::<COLUMNS>;
        Self([moved(a), moved(b), moved(c), moved(d)])
    }

    #[inline(always)]
    pub(in crate::engine) fn toward_last_column<const COLUMNS: i32>(self) -> Self {
        let [a, b, c, d] = self.0;
        let moved = V::toward_last_column::<COLUMNS>;
        Self([moved(a), moved(b), moved(c), moved(d)])
    }

    #[inline(always)]
    pub(in crate::engine) fn next_generation<C: Circuit>(self, circuit: &C) -> Self {
        let [a, b, c, d] = self.0;
        let (a, b, c, d) = (C::Row::of(a), C::Row::of(b), C::Row::of(c), C::Row::of(d));
        let [first, second] = circuit.two_rows([a, b, c, d]);
        let [third, fourth] = circuit.two_rows([c, d, a.next_lane(), b.next_lane()]);
        Self([first, second, third, fourth])
    }

    /// As `next_generation`, but it moves two vectors across lanes and digests them again. That is quicker
    /// where other windows are computed meanwhile.
    #[inline(always)]
    pub(in crate::engine) fn next_generation_in_batch<C: Circuit>(self, circuit: &C) -> Self {
        let [a, b, ..] = self.0;
        self.generation_above([a.rotate_lanes(1), b.rotate_lanes(1)], circuit)
    }

    /// As `load` and then `next_generation`, but for the rubbish. The rows of the next lane come
    /// from a load that starts one lane on, which costs less than moving them across lanes.
    #[inline(always)]
    pub(in crate::engine) fn generation_after<C: Circuit>(square: &Square, circuit: &C) -> Self {
        let (shifted, _) = square.0.as_flattened()[1..].as_chunks();
        Self::load(square).generation_above([V::load(&shifted[0]), V::load(&shifted[1])], circuit)
    }

    /// `e` and `f` are the two rows below the four of each lane.
    #[inline(always)]
    fn generation_above<C: Circuit>(self, [e, f]: [V; 2], circuit: &C) -> Self {
        let [a, b, c, d] = self.0;
        let (a, b, c, d) = (C::Row::of(a), C::Row::of(b), C::Row::of(c), C::Row::of(d));
        let [first, second] = circuit.two_rows([a, b, c, d]);
        let [third, fourth] = circuit.two_rows([c, d, C::Row::of(e), C::Row::of(f)]);
        Self([first, second, third, fourth])
    }

    /// Moves the picture as a generation does, without any time passing.
    #[inline(always)]
    pub(in crate::engine) fn drift(self) -> Self {
        self.toward_first_column::<1>().toward_first_row()
    }

    /// Moves the picture up by a row. The first row comes round to the last.
    #[inline(always)]
    pub(in crate::engine) fn toward_first_row(self) -> Self {
        let [a, b, c, d] = self.0;
        Self([b, c, d, a.rotate_lanes(1)])
    }

    #[inline(always)]
    pub(in crate::engine) fn is_empty(self) -> bool {
        let [a, b, c, d] = self.0;
        (a | b | c | d).nonzero_bytes() == 0
    }

    /// Runs `generations`, and moves the picture as far as `distance` generations would.
    #[inline(always)]
    pub(in crate::engine) fn advance<C: Circuit>(
        mut self,
        circuit: &C,
        generations: u32,
        distance: u32,
    ) -> Self {
        for _ in 0..generations {
            self = self.next_generation(circuit);
        }
        for _ in generations..distance {
            self = self.drift();
        }
        self
    }
}

macro_rules! operator {
    ($name:ident, $method:ident) => {
        impl<V: Lanes> $name for Window<V> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, Self([e, f, g, h]): Self) -> Self {
                let [a, b, c, d] = self.0;
                Self([a.$method(e), b.$method(f), c.$method(g), d.$method(h)])
            }
        }
    };
}

operator!(BitAnd, bitand);
operator!(BitOr, bitor);
operator!(BitXor, bitxor);
