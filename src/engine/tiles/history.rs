//! What tiles keep for a History rule, besides a square of changed cells beside each live one.
//!
//! A pass adds its changes to those squares. A sleeping tile would only repeat changes that are
//! there already, so history wakes nothing. When a sweep frees a tile, its changes move to a
//! `CellSet`, and the trail of a glider needs no tiles. The few tiles near a wall are left to `Rim`.

use super::geometry::{GENERATIONS_PER_PASS, Key, Phase, SIDE};
use crate::engine::history::Fixed;
use crate::engine::kernel::Square;
use crate::grid::{Budget, BudgetMap, Cell, Progress, Reservation, StepError};
use crate::pattern::{BLOCK_SIDE, Block, CellSet, CellSetBuilder};

const MARGIN: i64 = GENERATIONS_PER_PASS as i64;
const WINDOW_SIDE: i64 = SIDE as i64 + 2 * MARGIN;

/// The walls in a tile's window, and the cells beside a wall.
pub(super) type WallSquares = [Square; 2];

pub(super) struct History {
    pub(super) fixed: Fixed,
    /// The changes from before the load, and those of tiles that are gone.
    pub(super) earlier: CellSet,
    /// Covers `earlier`.
    memory: Reservation,
    walls: BudgetMap<(Phase, Key), WallSquares>,
    budget: Budget,
}

impl History {
    pub(super) fn new(changed: CellSet, fixed: Fixed, budget: &Budget) -> Result<Self, StepError> {
        let least = 2 * size_of::<WallSquares>() as u128 * fixed.walls.block_count();
        if least > budget.memory_limit() as u128 {
            return Err(budget.out_of_memory().into());
        }
        let mut walls = BudgetMap::new(budget);
        for (plane, cells) in [&fixed.walls, &fixed.beside].into_iter().enumerate() {
            for (corner, block) in cells.blocks() {
                budget.yield_point()?;
                for (tile, part) in parts_in_windows(corner, &block.rows()) {
                    let squares: &mut WallSquares = walls.entry(tile)?.or_default();
                    for y in 0..WINDOW_SIDE as usize {
                        *squares[plane].row_mut(y) |= part.row(y);
                    }
                }
            }
        }
        Ok(Self {
            fixed,
            memory: budget.reserve_anyway(CellSet::memory_use([&changed])),
            earlier: changed,
            walls,
            budget: budget.clone(),
        })
    }

    #[inline]
    pub(super) fn walls_of(&self, phase: Phase, key: Key) -> Option<&WallSquares> {
        self.walls.get(&(phase, key))
    }

    /// Keeps the changes of tiles that are about to be freed, each given with its corner.
    pub(super) fn keep<'a>(
        &mut self,
        squares: impl Iterator<Item = (Cell, &'a Square)>,
        progress: &Progress,
    ) -> Result<(), StepError> {
        // Freeing tiles must work when the pool is empty, and these take less than they do.
        let uncounted = Budget::unlimited().with_progress(progress);
        let mut builder = CellSetBuilder::within(&uncounted);
        for (corner, square) in squares {
            add_tile(&mut builder, corner, square)?;
        }
        let all = self.earlier.try_union(&builder.finish()?, &uncounted)?;
        let bytes = (self.memory.bytes() + all.memory_beyond(&self.earlier))
            .saturating_sub(self.earlier.memory_beyond(&all));
        (self.earlier, self.memory) = (all, self.budget.reserve_anyway(bytes));
        Ok(())
    }
}

pub(super) fn add_tile(
    builder: &mut CellSetBuilder,
    corner: Cell,
    square: &Square,
) -> Result<(), StepError> {
    let rows: [u32; SIDE] = std::array::from_fn(|y| square.row(y));
    builder.add_rows(corner, &rows)
}

/// The cells of a block as each window sees them, for the tiles of both phases that see any.
fn parts_in_windows(corner: Cell, block: &Block) -> impl Iterator<Item = ((Phase, Key), Square)> {
    let reach = BLOCK_SIDE as i64 - 1 + MARGIN;
    let tiles = Phase::BOTH.into_iter().flat_map(move |phase| {
        let (first, ..) = phase.locate(corner.offset(-MARGIN, -MARGIN));
        let (last, ..) = phase.locate(corner.offset(reach, reach));
        let row = move |y| (first.x..=last.x).map(move |x| (phase, Key { y, x }));
        (first.y..=last.y).flat_map(row)
    });
    tiles.filter_map(move |(phase, key)| {
        let start = phase.corner(key).offset(-MARGIN, -MARGIN);
        let (left, top) = (start.x - corner.x, start.y - corner.y);
        let mut part = Square::default();
        for y in top.max(0)..(top + WINDOW_SIDE).min(BLOCK_SIDE as i64) {
            let row = u128::from(block[y as usize]) << WINDOW_SIDE >> (left + WINDOW_SIDE);
            *part.row_mut((y - top) as usize) = row as u32;
        }
        (!part.is_empty()).then_some(((phase, key), part))
    })
}
