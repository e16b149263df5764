//! From the planes of a `CellMap` to bytes, and back.

use crate::grid::{Budget, Cell, StepError};
use crate::pattern::{BLOCK_SIDE, CellMap, CellSetBuilder, PLANES, Quads};
use crate::rule::States;

const EACH_BYTE: u64 = u64::from_le_bytes([1; 8]);

/// Each bit as a byte of its own.
#[inline(always)]
pub(in crate::engine) fn spread(bits: u8) -> u64 {
    let own_bits = (u64::from(bits) * EACH_BYTE) & 0x8040_2010_0804_0201;
    (own_bits + 0x7F * EACH_BYTE) >> 7 & EACH_BYTE
}

/// One plane of up to 64 states.
#[inline(always)]
pub(in crate::engine) fn bits_of(states: &[u8], plane: usize) -> u64 {
    /// Multiplying by this gathers the lowest bit of each byte in the top byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    let (eights, rest) = states.as_chunks::<8>();
    let last = (rest.iter()).rfold(0, |bits, state| bits << 1 | u64::from(state >> plane & 1));
    eights.iter().rfold(last, |bits, &eight| {
        bits << 8 | (u64::from_le_bytes(eight) >> plane & EACH_BYTE).wrapping_mul(GATHER) >> 56
    })
}

/// The states of a 64×64 block, by row.
pub(in crate::engine) fn bytes_of_block(block: Quads<PLANES>) -> [[u8; BLOCK_SIDE]; BLOCK_SIDE] {
    let mut words = [[0_u64; BLOCK_SIDE / 8]; BLOCK_SIDE];
    for (plane, rows) in block.rows().iter().enumerate() {
        for (words, row) in words.iter_mut().zip(&**rows).filter(|(_, row)| **row != 0) {
            for (word, bits) in words.iter_mut().zip(row.to_le_bytes()) {
                *word |= spread(bits) << plane;
            }
        }
    }
    words.map(|row| bytemuck::cast(row.map(u64::to_le_bytes)))
}

/// Collects rows of states into a `CellMap`.
pub(in crate::engine) struct MapBuilder {
    planes: Vec<CellSetBuilder>,
    /// Present if every state but 0 is alive.
    occupied: Option<CellSetBuilder>,
}

impl MapBuilder {
    pub(in crate::engine) fn new(states: States, budget: &Budget) -> Self {
        let new = || CellSetBuilder::within(budget);
        Self {
            planes: (0..=states.highest().number().ilog2())
                .map(|_| new())
                .collect(),
            occupied: states.are_many().then(new),
        }
    }

    /// Adds up to 64 rows of up to 64 cells. `row` gives one of them in one plane.
    pub(in crate::engine) fn add(
        &mut self,
        corner: Cell,
        height: usize,
        row: impl Fn(usize, usize) -> u64,
    ) -> Result<(), StepError> {
        let (mut rows, mut occupied) = ([0; BLOCK_SIDE], [0; BLOCK_SIDE]);
        for (plane, builder) in self.planes.iter_mut().enumerate() {
            for y in 0..height {
                rows[y] = row(y, plane);
                occupied[y] |= rows[y];
            }
            builder.add_rows(corner, &rows[..height])?;
        }
        (self.occupied.iter_mut()).try_for_each(|all| all.add_rows(corner, &occupied[..height]))
    }

    pub(in crate::engine) fn finish(self) -> Result<CellMap, StepError> {
        let planes: Result<Vec<_>, _> = self
            .planes
            .into_iter()
            .map(CellSetBuilder::finish)
            .collect();
        let map = CellMap::from_planes(planes?);
        Ok(match self.occupied {
            Some(occupied) => map.with_all_alive(occupied.finish()?),
            None => map,
        })
    }
}
