//! The cells of the present generation, which may be a little ahead of what the tiles hold.

use std::convert::Infallible;

use super::arena::Arena;
use super::geometry::{GENERATIONS_PER_PASS, Phase, SIDE, WHOLE_TILE};
use super::rim::Rim;
use crate::engine::kernel::{Circuit, Job, Kernel, Lanes, Square, Window};
use crate::engine::stepper::Summary;
use crate::grid::{Budget, Cell, Rect, StepError};
use crate::pattern::{CellSet, CellSetBuilder};

/// The generation that comes `pending` after the tiles of `phase`.
#[derive(Clone, Copy)]
pub(super) struct Present<'a> {
    pub(super) arena: &'a Arena,
    pub(super) kernel: &'a Kernel,
    pub(super) rim: Option<&'a Rim>,
    pub(super) phase: Phase,
    pub(super) pending: u32,
}

impl Present<'_> {
    pub(super) fn cells(self, budget: &Budget) -> Result<CellSet, StepError> {
        let mut builder = CellSetBuilder::within(budget);
        self.kernel.run(Visit {
            present: self,
            visit: |corner, square: &Square, _| {
                let rows: [u32; SIDE] = std::array::from_fn(|y| square.row(y));
                builder.add_rows(corner, &rows)
            },
        })?;
        builder.finish()
    }

    pub(super) fn summary(self) -> Summary {
        let mut summary = Summary::default();
        let Ok(()) = self.kernel.run(Visit {
            present: self,
            visit: |corner: Cell, square: &Square, population: u32| -> Result<(), Infallible> {
                summary.population += u128::from(population);
                let last = SIDE as i64 - 1;
                let whole = Rect::from_corners(corner, corner.offset(last, last));
                if summary.bounds.is_some_and(|bounds| bounds.encloses(whole)) {
                    return Ok(());
                }
                let rows =
                    (0..SIDE).fold(0_u32, |rows, y| rows | u32::from(square.row(y) != 0) << y);
                let at = |end: fn(u32) -> u32| {
                    corner.offset(end(square.columns()).into(), end(rows).into())
                };
                let live = Rect::from_corners(at(u32::trailing_zeros), at(u32::ilog2));
                summary.bounds = Some(summary.bounds.map_or(live, |bounds| bounds.union(live)));
                Ok(())
            },
        });
        summary
    }
}

/// Shows `visit` every tile with a live cell: its corner, its cells and their number.
struct Visit<'a, Visitor> {
    present: Present<'a>,
    visit: Visitor,
}

impl<E, Visitor: FnMut(Cell, &Square, u32) -> Result<(), E>> Job for Visit<'_, Visitor> {
    type Output = Result<(), E>;

    #[inline(always)]
    fn run<V: Lanes, C: Circuit>(mut self, circuit: &C) -> Result<(), E> {
        let Present {
            arena,
            rim,
            pending,
            ..
        } = self.present;
        // A short pass, whose result is not stored.
        let phase = self.present.phase.other();
        for tile in 1..arena.len() as u32 {
            let corner = phase.corner(arena.key(tile));
            let window = phase.window::<V>(arena.sources(phase, tile));
            let square = match rim {
                Some(rim) if arena.layer(phase).links[tile as usize].on_rim => {
                    rim.advance(window, circuit, corner, pending)
                }
                _ => {
                    window.advance(circuit, pending, GENERATIONS_PER_PASS)
                        & Window::load(&WHOLE_TILE)
                }
            }
            .to_square();
            if !square.is_empty() {
                let mut population = 0;
                for row in square.0.as_flattened() {
                    population += row.count_ones();
                }
                (self.visit)(corner, &square, population)?;
            }
        }
        Ok(())
    }
}
