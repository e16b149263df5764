//! The cells of the present generation, which may be a little ahead of what the tiles hold.

use super::TileEngine;
use super::geometry::{GENERATIONS_PER_PASS, SIDE, WHOLE_TILE};
use crate::engine::kernel::{Circuit, Job, Lanes, Square, Window};
use crate::engine::stepper::Summary;
use crate::grid::{Cell, LimitError, Rect};
use crate::pattern::{CellSet, CellSetBuilder};

pub(super) fn cells(engine: &TileEngine) -> Result<CellSet, LimitError> {
    // Cells that the engine can hold can always be handed over.
    let mut builder = CellSetBuilder::within(&crate::grid::Budget::unlimited());
    let mut added = Ok(());
    engine.kernel.run(Visit {
        engine,
        visit: |corner, square: &Square, _| {
            let rows: [u32; SIDE] = std::array::from_fn(|y| square.row(y));
            added = added.and(builder.add_rows(corner, &rows));
        },
    });
    added
        .and_then(|()| builder.finish())
        .map_err(crate::grid::StepError::into_limit)
}

pub(super) fn summary(engine: &TileEngine) -> Summary {
    let mut summary = Summary::default();
    engine.kernel.run(Visit {
        engine,
        visit: |corner: Cell, square: &Square, population: u32| {
            summary.population += u128::from(population);
            let last = SIDE as i64 - 1;
            let whole = Rect::from_corners(corner, corner.offset(last, last));
            if summary.bounds.is_some_and(|bounds| bounds.encloses(whole)) {
                return;
            }
            let rows = (0..SIDE).fold(0_u32, |rows, y| rows | u32::from(square.row(y) != 0) << y);
            let at =
                |end: fn(u32) -> u32| corner.offset(end(square.columns()).into(), end(rows).into());
            let live = Rect::from_corners(at(u32::trailing_zeros), at(u32::ilog2));
            summary.bounds = Some(summary.bounds.map_or(live, |bounds| bounds.union(live)));
        },
    });
    summary
}

/// Shows `visit` every tile with a live cell: its corner, its cells and their number.
struct Visit<'a, Visitor> {
    engine: &'a TileEngine,
    visit: Visitor,
}

impl<Visitor: FnMut(Cell, &Square, u32)> Job for Visit<'_, Visitor> {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes, C: Circuit>(mut self, circuit: &C) {
        let TileEngine {
            arena,
            rim,
            pending,
            ..
        } = self.engine;
        // A short pass, whose result is not stored.
        let phase = self.engine.phase.other();
        for tile in 1..arena.len() as u32 {
            let corner = phase.corner(arena.key(tile));
            let window = phase.window::<V>(arena.sources(phase, tile));
            let square = match rim {
                Some(rim) if arena.layer(phase).links[tile as usize].on_rim => {
                    rim.advance(window, circuit, corner, *pending)
                }
                _ => {
                    window.advance(circuit, *pending, GENERATIONS_PER_PASS)
                        & Window::load(&WHOLE_TILE)
                }
            }
            .to_square();
            if !square.is_empty() {
                let mut population = 0;
                for row in square.0.as_flattened() {
                    population += row.count_ones();
                }
                (self.visit)(corner, &square, population);
            }
        }
    }
}
