//! Seeded random fills.

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{RngCore, SeedableRng};

use super::builder::CellSetBuilder;
use super::cell_set::CellSet;
use super::tree::{BLOCK_SIDE, Block, MOST_LISTED_IN_BLOCK, Node};
use crate::grid::{Budget, LimitError, Rect, StepError};

/// A density is rounded to this many binary places.
const DENSITY_BITS: u32 = 24;

impl CellSet {
    /// A random fill of `area` in which each cell is alive with probability `density` (0 to 1).
    ///
    /// A seed gives the same picture on every machine, wherever the area lies.
    pub fn soup(area: Rect, density: f64, seed: u64) -> Result<Self, LimitError> {
        Self::try_soup(area, density, seed, &Budget::default()).map_err(StepError::into_limit)
    }

    /// As [`soup`](Self::soup), within a budget.
    pub fn try_soup(
        area: Rect,
        density: f64,
        seed: u64,
        budget: &Budget,
    ) -> Result<Self, StepError> {
        budget.yield_point()?;
        let chance = (density.clamp(0.0, 1.0) * f64::from(1 << DENSITY_BITS)).round() as u32;
        if chance == 0 {
            return Ok(Self::new());
        }
        if chance == 1 << DENSITY_BITS {
            return Ok(Self::filled(area));
        }
        let mut builder = CellSetBuilder::within(budget);
        builder.check_room(room_in_blocks(area, density))?;
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        for y in (0..area.height()).step_by(BLOCK_SIDE) {
            let rows = (area.height() - y).min(BLOCK_SIDE as u64) as usize;
            for x in (0..area.width()).step_by(BLOCK_SIDE) {
                budget.yield_point()?;
                let columns = u64::MAX >> 64_u64.saturating_sub(area.width() - x);
                let mut block: Block = [0; BLOCK_SIDE];
                block[..rows].fill_with(|| random_word(&mut random, chance) & columns);
                builder.add_rows((x as i64, y as i64).into(), &block[..rows])?;
            }
        }
        Ok(builder.finish()?.translated(area.left(), area.top())?)
    }
}

/// About the memory that a soup needs, in blocks, so that a hopeless one is refused at once.
fn room_in_blocks(area: Rect, density: f64) -> u128 {
    const BYTES_PER_LISTED_CELL: f64 = 32.0;
    /// An empty row takes as long to make as any other, so none counts as thinner than this.
    const FEWEST_CELLS_PER_ROW: f64 = 1.0 / 16.0;
    let side = BLOCK_SIDE as u64;
    let blocks = area.width().div_ceil(side) as f64 * area.height().div_ceil(side) as f64;
    let fewest_cells = FEWEST_CELLS_PER_ROW * area.height().min(side) as f64;
    let cells_per_block = (area.area() as f64 * density / blocks).max(fewest_cells);
    if cells_per_block > MOST_LISTED_IN_BLOCK as f64 {
        return blocks as u128;
    }
    (blocks * cells_per_block * BYTES_PER_LISTED_CELL / Node::BLOCK_BYTES as f64) as u128
}

/// Each binary place of `chance`, from the last, halves the probability so far and adds its own.
fn random_word(random: &mut Xoshiro256PlusPlus, chance: u32) -> u64 {
    (chance.trailing_zeros()..DENSITY_BITS).fold(0, |word, place| match chance >> place & 1 {
        1 => word | random.next_u64(),
        _ => word & random.next_u64(),
    })
}
