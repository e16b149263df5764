//! Writes the next generation of a part of a tile of bytes, and finds the bounds of what has changed.

use wide::u8x16;

use super::area::Area;
use super::tile::{Task, Tile};
use crate::engine::bytes::{LANES, lanes};
use crate::engine::kernel::{InstructionSet, Loops};

/// `LANES` columns. A lane is not 0 if it holds for any row.
struct Columns {
    on_grid: u8x16,
    changed: u8x16,
    occupied: u8x16,
}

pub(super) struct Sweeper {
    side: usize,
    instructions: InstructionSet,
    columns: Vec<Columns>,
}

impl Sweeper {
    pub(super) fn new(side: i32, instructions: InstructionSet) -> Self {
        Self {
            side: side as usize,
            instructions,
            columns: Vec::new(),
        }
    }

    /// The area is whole lanes. `next` takes the states from a place on, and gives their next ones.
    #[inline(always)]
    pub(super) fn sweep(
        &mut self,
        tile: &Tile,
        task: &mut Task,
        area: Area,
        next: impl Fn([u8; LANES], (i32, i32)) -> [u8; LANES],
    ) {
        let columns_from = |x: i32| {
            let from = |column: i32| u128::MAX.unbounded_shl(8 * (column - x).max(0) as u32);
            Columns {
                on_grid: u8x16::new(
                    (from(tile.on_grid.left) & !from(tile.on_grid.right)).to_le_bytes(),
                ),
                changed: u8x16::ZERO,
                occupied: u8x16::ZERO,
            }
        };
        self.columns.clear();
        (self.columns).extend((area.left..area.right).step_by(LANES).map(columns_from));
        // A function of its own has the registers to itself.
        let [changed, occupied] = self.instructions.run(Rows {
            front: bytemuck::cast_slice(&tile.front),
            back: bytemuck::cast_slice_mut(&mut task.back),
            side: self.side,
            area,
            columns: &mut self.columns,
            next,
        });
        if tile.occupied.within(area) != tile.occupied {
            task.occupied = tile.occupied;
        }
        for (x, columns) in (area.left..).step_by(LANES).zip(&self.columns) {
            task.changed = task.changed.union(changed.with_columns(columns.changed, x));
            task.occupied = task
                .occupied
                .union(occupied.with_columns(columns.occupied, x));
        }
    }
}

struct Rows<'a, Next> {
    front: &'a [u8],
    back: &'a mut [u8],
    side: usize,
    area: Area,
    columns: &'a mut [Columns],
    next: Next,
}

impl<Next: Fn([u8; LANES], (i32, i32)) -> [u8; LANES]> Loops for Rows<'_, Next> {
    /// The rows that have changed, and those that have cells.
    type Output = [Span; 2];

    #[inline(always)]
    fn run(self) -> [Span; 2] {
        let Self {
            front,
            back,
            side,
            area,
            columns,
            next,
        } = self;
        let mut spans = [Span(Area::NONE.top, Area::NONE.bottom); 2];
        for y in area.top..area.bottom {
            let row =
                y as usize * side + area.left as usize..y as usize * side + area.right as usize;
            let (front, back) = (&front[row.clone()], back[row].as_chunks_mut().0);
            let (mut changed, mut occupied) = (u8x16::ZERO, u8x16::ZERO);
            for (place, (columns, back)) in columns.iter_mut().zip(back).enumerate() {
                let (old, x) = (
                    lanes(front, place * LANES),
                    area.left + (place * LANES) as i32,
                );
                let flipped = (u8x16::new(old) ^ u8x16::new(next(old, (x, y)))) & columns.on_grid;
                let new = u8x16::new(old) ^ flipped;
                *back = new.to_array();
                (changed, occupied) = (changed | flipped, occupied | new);
                (columns.changed, columns.occupied) =
                    (columns.changed | flipped, columns.occupied | new);
            }
            spans = [
                spans[0].with_row(changed, y),
                spans[1].with_row(occupied, y),
            ];
        }
        spans
    }
}

/// A first row, and the one after the last.
#[derive(Clone, Copy)]
struct Span(i32, i32);

/// A bit for each lane that is not 0.
#[inline(always)]
fn filled(lanes: u8x16) -> u32 {
    lanes.cmp_eq(u8x16::ZERO).move_mask() as u32 ^ 0xFFFF
}

impl Span {
    #[inline(always)]
    fn with_row(self, lanes: u8x16, y: i32) -> Self {
        std::hint::select_unpredictable(filled(lanes) == 0, self, Self(self.0.min(y), y + 1))
    }

    /// These rows, in those columns from `x` on whose lanes are not 0.
    #[inline(always)]
    fn with_columns(self, lanes: u8x16, x: i32) -> Area {
        let Area { left, right, .. } = Area::of_bits(filled(lanes), 1);
        Area::new(left, self.0, right, self.1).moved(x, 0)
    }
}
