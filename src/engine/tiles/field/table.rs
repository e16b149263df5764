//! The field's tiles, and how their cells are read and edited.

use crate::engine::kernel::{InstructionSet, Kernel, Square};
use crate::engine::tiles::geometry::{ALL_OF_SIDE, GENERATIONS_PER_PASS, Phase, SIDE};
use crate::grid::{Cell, Rect};
use crate::rule::Binary;

/// A tile's row in the table times 256, plus its column.
pub(super) type Place = u16;

const PLACES: usize = 1 << 16;
pub(super) const ROW: Place = 256;

/// The cell (0, 0) is this far from the first cell of the table, along both axes. A small soup
/// that starts there lies within one tile.
const CENTRE: i64 = 128 * SIDE as i64 + 5;

/// A square of 6,600 cells around the origin, in which patterns run as on the unbounded plane.
pub(crate) struct Field {
    pub(super) kernel: Kernel,
    slots: Box<[u16; PLACES]>,
    /// By slot: the tile's place, and its cells in each phase.
    pub(super) places: Vec<Place>,
    pub(super) tiles: Vec<[Square; 2]>,
    /// The places that the next pass must compute.
    pub(super) awake: Vec<Place>,
    pub(super) is_awake: Box<[bool; PLACES]>,
    /// The places whose even phase was edited, and so has to be computed again.
    pub(super) edited: Vec<Place>,
    /// Around every tile that has a slot, in both phases.
    reach: Option<Rect>,
    pub(super) has_overflowed: bool,
    pub(super) work: u64,
    /// What a pass is working on.
    pub(super) batch: Vec<Item>,
    /// How much of it the last pass used.
    pub(super) computed: usize,
    /// By slot, the cells that live at some time in a cycle.
    pub(super) envelopes: Vec<[Square; 2]>,
}

/// A tile on its way through a pass.
#[derive(Clone, Copy, Default)]
pub(super) struct Item {
    pub(super) cells: Square,
    pub(super) place: Place,
    pub(super) slot: usize,
    pub(super) has_changed: bool,
}

/// A tile that has just changed.
#[derive(Clone, Copy)]
pub(crate) struct Glimpse {
    pub(super) place: Place,
    pub(crate) population: u32,
}

impl Glimpse {
    pub(crate) fn corner(self) -> Cell {
        corner(self.place)
    }
}

impl Field {
    /// The generations of a beat.
    pub(crate) const BEAT: u64 = 2 * GENERATIONS_PER_PASS as u64;

    /// The memory of an empty field.
    pub(crate) const LEAST_BYTES: usize = 3 * PLACES;

    pub(crate) fn new(rule: Binary) -> Self {
        Self::with_kernel(Kernel::new(rule, InstructionSet::best()))
    }

    pub(in crate::engine) fn with_kernel(kernel: Kernel) -> Self {
        Self {
            kernel,
            slots: table(),
            places: vec![0],
            tiles: vec![Default::default()],
            awake: Vec::new(),
            is_awake: table(),
            edited: Vec::new(),
            reach: None,
            has_overflowed: false,
            work: 0,
            batch: Vec::new(),
            computed: 0,
            envelopes: Vec::new(),
        }
    }

    /// Makes it as good as new.
    pub(crate) fn clear(&mut self) {
        for place in self.places.drain(1..) {
            self.slots[usize::from(place)] = 0;
        }
        for place in self.awake.drain(..) {
            self.is_awake[usize::from(place)] = false;
        }
        self.tiles.truncate(1);
        self.edited.clear();
        self.computed = 0;
        (self.reach, self.has_overflowed, self.work) = (None, false, 0);
    }

    /// Brings cells to life.
    pub(crate) fn add(&mut self, cells: impl IntoIterator<Item = Cell>) {
        let (mut last, mut slot) = (None, 0);
        for cell in cells {
            let Some((place, column, row)) = locate(cell) else {
                self.has_overflowed = true;
                return;
            };
            if last.replace(place) != Some(place) {
                slot = self.edit(place);
            }
            *self.tiles[slot][0].row_mut(row) |= 1 << column;
        }
    }

    /// Kills the cells in the area.
    pub(crate) fn erase(&mut self, area: Rect) {
        all_pieces(area, |piece| {
            if !self.square(piece.place).is_empty() {
                let slot = self.edit(piece.place);
                for row in piece.rows.0..piece.rows.1 {
                    *self.tiles[slot][0].row_mut(row) &= !piece.columns;
                }
            }
            true
        });
    }

    /// Whether the cells have come too near the border, and mean nothing any more.
    pub(crate) fn has_overflowed(&self) -> bool {
        self.has_overflowed
    }

    /// Whether every beat from now on leaves the cells as they are.
    pub(crate) fn is_asleep(&self) -> bool {
        self.awake.is_empty()
    }

    /// The tiles that have been computed since it was cleared.
    pub(crate) fn work(&self) -> u64 {
        self.work
    }

    /// A rectangle around every cell that has lived since it was cleared.
    pub(crate) fn reach(&self) -> Option<Rect> {
        self.reach
            .map(|tiles| tiles.grown(GENERATIONS_PER_PASS.into()))
    }

    /// The memory that it takes.
    pub(crate) fn bytes(&self) -> usize {
        Self::LEAST_BYTES
            + (self.tiles.capacity() + self.envelopes.capacity()) * size_of::<[Square; 2]>()
            + self.batch.capacity() * size_of::<Item>()
    }

    /// One of the tile's live cells.
    pub(crate) fn cell_in(&self, tile: Glimpse) -> Option<Cell> {
        let square = self.square(tile.place);
        let row = std::num::NonZero::new(square.rows_with(ALL_OF_SIDE))?.trailing_zeros() as usize;
        let column = square.row(row).trailing_zeros();
        Some(corner(tile.place).offset(column.into(), row as i64))
    }

    /// Whether no cell in the area is alive.
    pub(crate) fn is_clear(&self, area: Rect) -> bool {
        all_pieces(area, |piece| self.live_rows(piece) == 0)
    }

    /// Lists the live cells in the area, unless they are more than `most`.
    pub(crate) fn list(&self, area: Rect, most: usize, cells: &mut Vec<Cell>) -> bool {
        cells.clear();
        all_pieces(area, |piece| {
            let mut rows = self.live_rows(piece);
            while rows != 0 && cells.len() <= most {
                let (row, corner) = (rows.trailing_zeros(), corner(piece.place));
                let mut bits = self.square(piece.place).row(row as usize) & piece.columns;
                while bits != 0 {
                    cells.push(corner.offset(bits.trailing_zeros().into(), row.into()));
                    bits &= bits - 1;
                }
                rows &= rows - 1;
            }
            cells.len() <= most
        })
    }

    /// The rows of the piece that have a live cell, as bits.
    #[inline]
    fn live_rows(&self, piece: Piece) -> u32 {
        let rows = (1 << piece.rows.1) - (1 << piece.rows.0);
        self.square(piece.place).rows_with(piece.columns) & rows
    }

    #[inline(always)]
    pub(super) fn slot(&self, place: Place) -> usize {
        self.slots[usize::from(place)].into()
    }

    #[inline(always)]
    pub(super) fn square(&self, place: Place) -> &Square {
        &self.tiles[self.slot(place)][0]
    }

    /// The slot of a tile whose even phase is about to be changed.
    fn edit(&mut self, place: Place) -> usize {
        self.edited.push(place);
        self.wake(place);
        for reader in neighbours(place, Phase::Even) {
            self.wake(reader);
        }
        self.slot_for(place)
    }

    /// Gives the tile a slot if it has none.
    #[inline(always)]
    pub(super) fn slot_for(&mut self, place: Place) -> usize {
        match self.slot(place) {
            0 => self.add_tile(place),
            slot => slot,
        }
    }

    #[inline(always)]
    pub(super) fn wake(&mut self, place: Place) {
        if !std::mem::replace(&mut self.is_awake[usize::from(place)], true) {
            self.awake.push(place);
        }
    }

    #[cold]
    fn add_tile(&mut self, place: Place) -> usize {
        let slot = self.tiles.len();
        self.has_overflowed |= [place % ROW, place / ROW]
            .iter()
            .any(|&at| !(2..ROW - 2).contains(&at));
        self.slots[usize::from(place)] = slot as u16;
        self.places.push(place);
        self.tiles.push(Default::default());
        let far_side = SIDE as i64 + 2;
        let tile = Rect::from_corners(corner(place), corner(place).offset(far_side, far_side));
        self.reach = Some(self.reach.map_or(tile, |reach| reach.union(tile)));
        slot
    }
}

/// The allocator hands out zeroed memory without touching it.
fn table<T: Clone + Default + std::fmt::Debug>() -> Box<[T; PLACES]> {
    (vec![T::default(); PLACES].try_into()).expect("the lengths are equal")
}

/// As `Phase::neighbours`.
#[inline(always)]
pub(super) fn neighbours(place: Place, phase: Phase) -> [Place; 3] {
    let step: Place = if phase == Phase::Odd { 1 } else { Place::MAX };
    let vertical = place.wrapping_add(step.wrapping_mul(ROW));
    [
        place.wrapping_add(step),
        vertical,
        vertical.wrapping_add(step),
    ]
}

/// The top-left cell of the tile's even phase.
#[inline(always)]
pub(super) fn corner(place: Place) -> Cell {
    let along = |tiles: Place| i64::from(tiles) * SIDE as i64 - CENTRE;
    Cell::new(along(place % ROW), along(place / ROW))
}

/// The tile that holds the cell, and the cell's column and row in it.
#[inline(always)]
fn locate(cell: Cell) -> Option<(Place, usize, usize)> {
    let along = |at: i64| {
        let at = usize::try_from(at + CENTRE).ok()?;
        Some((Place::from(u8::try_from(at / SIDE).ok()?), at % SIDE))
    };
    let ((x, column), (y, row)) = (along(cell.x)?, along(cell.y)?);
    Some((y * ROW + x, column, row))
}

/// The part of a rectangle that lies in one tile.
#[derive(Clone, Copy)]
struct Piece {
    place: Place,
    columns: u32,
    /// The first, and the one after the last.
    rows: (usize, usize),
}

/// Visits the pieces of the area until a visit returns false. What lies beyond the table counts as
/// its border, which is empty.
#[inline]
fn all_pieces(area: Rect, mut visit: impl FnMut(Piece) -> bool) -> bool {
    let within = |at: i64| (at + CENTRE).clamp(0, i64::from(ROW) * SIDE as i64 - 1) as usize;
    let [left, right] = [within(area.left()), within(area.right()) + 1];
    let [top, bottom] = [within(area.top()), within(area.bottom()) + 1];
    let part = |tile: usize, start: usize, end: usize| {
        (
            start.saturating_sub(tile * SIDE),
            (end - tile * SIDE).min(SIDE),
        )
    };
    for y in top / SIDE..bottom.div_ceil(SIDE) {
        for x in left / SIDE..right.div_ceil(SIDE) {
            let (first, end) = part(x, left, right);
            let piece = Piece {
                place: y as Place * ROW + x as Place,
                columns: (1 << end) - (1 << first),
                rows: part(y, top, bottom),
            };
            if !visit(piece) {
                return false;
            }
        }
    }
    true
}
