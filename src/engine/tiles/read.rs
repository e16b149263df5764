//! The cells of the present generation, which may be a little ahead of what the tiles hold.

use std::convert::Infallible;
use std::ops::Range;

use super::arena::Arena;
use super::edits::Edits;
use super::geometry::{GENERATIONS_PER_PASS, Phase, SIDE, WHOLE_TILE};
use super::history::{History, add_tile};
use super::rim::Rim;
use crate::engine::kernel::{Circuit, Job, Kernel, Lanes, Square, Tracked, Window};
use crate::engine::stepper::Summary;
use crate::grid::{Budget, Cell, Rect, StepError};
use crate::pattern::{CellMap, CellSet, CellSetBuilder};

/// The generation that comes `pending` after the tiles of `phase`.
#[derive(Clone, Copy)]
pub(super) struct Present<'a> {
    pub(super) arena: &'a Arena,
    pub(super) kernel: &'a Kernel,
    pub(super) rim: Option<&'a Rim>,
    pub(super) edits: &'a Edits,
    pub(super) phase: Phase,
    pub(super) pending: u32,
}

impl Present<'_> {
    pub(super) fn all_tiles(self) -> Range<u32> {
        1..self.arena.len() as u32
    }

    pub(super) fn live_cells(
        self,
        tiles: impl Iterator<Item = u32>,
        budget: &Budget,
    ) -> Result<CellSet, StepError> {
        self.collect(tiles, Plane::Live, budget)?.finish()
    }

    /// Every cell that `live_cells` could give for these tiles.
    pub(super) fn area_of(self, tiles: &[u32], budget: &Budget) -> Result<CellSet, StepError> {
        let mut area = CellSetBuilder::within(budget);
        for &tile in tiles {
            add_tile(
                &mut area,
                self.phase.other().corner(self.arena.key(tile)),
                &WHOLE_TILE,
            )?;
        }
        area.finish()
    }

    pub(super) fn states(self, history: &History, budget: &Budget) -> Result<CellMap, StepError> {
        let live = self.live_cells(self.all_tiles(), budget)?;
        let mut changed = self.collect(self.all_tiles(), Plane::Changed, budget)?;
        for (tile, square) in (0..).zip(&self.arena.layer(self.phase).changed) {
            add_tile(
                &mut changed,
                self.phase.corner(self.arena.key(tile)),
                square,
            )?;
        }
        let changed = changed.finish()?.try_union(&history.earlier, budget)?;
        history.fixed.join(live, &changed, budget)
    }

    fn collect(
        self,
        tiles: impl Iterator<Item = u32>,
        plane: Plane,
        budget: &Budget,
    ) -> Result<CellSetBuilder, StepError> {
        let mut builder = CellSetBuilder::within(budget);
        self.kernel.run(Visit {
            present: self,
            tiles,
            plane,
            visit: |corner, square: &Square, _| add_tile(&mut builder, corner, square),
        })?;
        Ok(builder)
    }

    pub(super) fn summary(self) -> Summary {
        let mut summary = Summary::default();
        let Ok(()) = self.kernel.run(Visit {
            present: self,
            tiles: self.all_tiles(),
            plane: Plane::Live,
            visit: |corner: Cell, square: &Square, population: u32| -> Result<(), Infallible> {
                summary.population += u128::from(population);
                let last = SIDE as i64 - 1;
                let whole = Rect::from_corners(corner, corner.offset(last, last));
                if summary.bounds.is_some_and(|bounds| bounds.encloses(whole)) {
                    return Ok(());
                }
                let (columns, rows) = (square.columns(), square.rows_with(u32::MAX));
                let at = |end: fn(u32) -> u32| corner.offset(end(columns).into(), end(rows).into());
                let live = Rect::from_corners(at(u32::trailing_zeros), at(u32::ilog2));
                summary.bounds = Some(summary.bounds.map_or(live, |bounds| bounds.union(live)));
                Ok(())
            },
        });
        summary
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Plane {
    Live,
    /// The cells that have changed in passes to the next phase, and since the last pass.
    Changed,
}

/// Shows `visit` each of the tiles that has a cell in the plane: its corner, its cells and their number.
struct Visit<'a, Tiles, Visitor> {
    present: Present<'a>,
    tiles: Tiles,
    plane: Plane,
    visit: Visitor,
}

impl<E, Tiles, Visitor> Job for Visit<'_, Tiles, Visitor>
where
    Tiles: Iterator<Item = u32>,
    Visitor: FnMut(Cell, &Square, u32) -> Result<(), E>,
{
    type Output = Result<(), E>;

    #[inline(always)]
    fn run<V: Lanes, C: Circuit>(mut self, circuit: &C) -> Result<(), E> {
        let Present {
            arena,
            rim,
            edits,
            pending,
            ..
        } = self.present;
        // A short pass, whose result is not stored.
        let phase = self.present.phase.other();
        let is_plain = arena.history.is_none() && edits.keys().len() == 0;
        for tile in self.tiles {
            let corner = phase.corner(arena.key(tile));
            let window = phase.window::<V>(arena.sources(phase, tile));
            // A ship leaves a trail of empty tiles, which stay until the next sweep.
            if is_plain && window.is_empty() {
                continue;
            }
            let rim = rim.filter(|_| arena.layer(phase).links[tile as usize].on_rim);
            let whole = Window::load(&WHOLE_TILE);
            let square = match (rim, arena.history.is_some()) {
                (Some(rim), false) => rim.advance(window, circuit, corner, pending),
                (None, false) => match edits.advance(arena.key(tile), window, circuit, pending) {
                    Some(edited) => edited,
                    None => window.advance(circuit, pending, GENERATIONS_PER_PASS) & whole,
                },
                (rim, true) => {
                    let next = match rim {
                        Some(rim) => rim.advance_tracked(arena, circuit, (phase, tile), pending),
                        None => Tracked::new(window)
                            .advance(circuit, None, pending, GENERATIONS_PER_PASS)
                            .within(whole),
                    };
                    let earlier = &arena.layer(phase).changed[tile as usize];
                    match self.plane {
                        Plane::Live => next.live,
                        Plane::Changed => next.changed | Window::load(earlier),
                    }
                }
            }
            .to_square();
            if !square.is_empty() {
                (self.visit)(corner, &square, square.population())?;
            }
        }
        Ok(())
    }
}
