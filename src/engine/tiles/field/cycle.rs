//! The cycle of a field that has settled: every cell that lives in it, in islands.

use super::table::{Field, Place, ROW, corner, neighbours};
use crate::engine::kernel::{Circuit, Job, Lanes, Square, Tracked, Window};
use crate::engine::tiles::geometry::{GENERATIONS_PER_PASS, Phase, SIDE, WHOLE_TILE};
use crate::grid::Cell;

/// A cell of an island: its offset from the island's first cell, and whether it is alive now.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Spot(u32);

impl Spot {
    /// An offset is less than the side of the field, and is stored plus this.
    const BIAS: i32 = 1 << 13;

    fn new(dx: i32, dy: i32) -> Self {
        Self(((dy + Self::BIAS) << 16 | (dx + Self::BIAS) << 1) as u32)
    }

    fn parts(self) -> (i32, i32) {
        let (dx, dy) = (self.0 as u16 >> 1, self.0 >> 16);
        (i32::from(dx) - Self::BIAS, dy as i32 - Self::BIAS)
    }

    pub(crate) fn offset(self) -> Cell {
        let (dx, dy) = self.parts();
        Cell::new(dx.into(), dy.into())
    }

    pub(crate) fn is_alive(self) -> bool {
        self.0 & 1 == 1
    }
}

impl Field {
    /// Runs so many beats, and tells whether the cells are then as before. If so, `islands` can
    /// follow.
    pub(crate) fn repeats_after(&mut self, beats: u64) -> bool {
        let is_asleep = self.is_asleep();
        let before: Vec<Square> = match is_asleep {
            true => Vec::new(),
            false => self.tiles.iter().map(|tile| tile[0]).collect(),
        };
        self.envelopes.clear();
        let kernel = self.kernel.clone();
        for _ in 0..beats {
            kernel.run(Marking(self, Phase::Odd));
            self.run(1);
            kernel.run(Marking(self, Phase::Even));
        }
        let was = |slot: usize| before.get(slot).copied().unwrap_or_default();
        let is_same = |(slot, tile): (usize, &[Square; 2])| tile[0] == was(slot);
        !self.has_overflowed && (is_asleep || self.tiles.iter().enumerate().all(is_same))
    }

    /// Visits the islands of the cells that live at some time in the cycle, until a visit returns
    /// false. Cells at most `REACH` apart are in one island. Each comes with its first cell.
    pub(crate) fn islands<const REACH: usize>(
        &mut self,
        mut visit: impl FnMut(Cell, &[Spot]) -> bool,
    ) -> bool {
        // The odd phase is done with, and now holds the cells that are in no island yet.
        for [all, left] in &mut self.envelopes {
            *left = *all;
        }
        let mut spots = Vec::with_capacity(64);
        for slot in 1..self.envelopes.len() {
            if self.envelopes[slot][1].is_empty() {
                continue;
            }
            for row in 0..SIDE {
                while let bits @ 1.. = self.envelopes[slot][1].row(row) {
                    let (place, column) = (self.places[slot], bits.trailing_zeros() as usize);
                    *self.envelopes[slot][1].row_mut(row) = bits & (bits - 1);
                    let along = |tiles: Place, cells: usize| usize::from(tiles) * SIDE + cells;
                    let first = (along(place % ROW, column), along(place / ROW, row));
                    self.flood::<REACH>(first, &mut spots);
                    if !visit(corner(place).offset(column as i64, row as i64), &spots) {
                        return false;
                    }
                }
            }
        }
        true
    }

    /// Takes the rest of the island of a cell, which is counted from the corner of the table.
    fn flood<const REACH: usize>(&mut self, (left, top): (usize, usize), spots: &mut Vec<Spot>) {
        let place_of = |x: usize, y: usize| (y / SIDE) as Place * ROW + (x / SIDE) as Place;
        spots.clear();
        spots.push(Spot::new(0, 0));
        let mut done = 0;
        while let Some(spot) = spots.get_mut(done) {
            let (dx, dy) = spot.parts();
            let x = left.wrapping_add_signed(dx as isize);
            let y = top.wrapping_add_signed(dy as isize);
            spot.0 |= self.square(place_of(x, y)).row(y % SIDE) >> (x % SIDE) & 1;
            let (x, y, side) = (x - REACH, y - REACH, 2 * REACH + 1);
            let (wanted, mut found) = (((1_u64 << side) - 1) << (x % SIDE), 0);
            for line in 0..side {
                let (place, row) = (place_of(x, y + line), (y + line) % SIDE);
                let mut take = |place: Place, wanted: u64| {
                    let slot = self.slot(place);
                    let bits = self.envelopes[slot][1].row_mut(row);
                    let taken = *bits & wanted as u32;
                    *bits ^= taken;
                    u64::from(taken)
                };
                let taken = take(place, wanted) | take(place + 1, wanted >> SIDE) << SIDE;
                found |= taken >> (x % SIDE) << (8 * line);
            }
            while found != 0 {
                let (bit, reach) = (found.trailing_zeros() as i32, REACH as i32);
                spots.push(Spot::new(dx + bit % 8 - reach, dy + bit / 8 - reach));
                found &= found - 1;
            }
            done += 1;
        }
    }
}

/// Carries the envelopes over to this phase, and adds the generations of the pass that leads to it.
struct Marking<'a>(&'a mut Field, Phase);

impl Job for Marking<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes, C: Circuit>(self, circuit: &C) {
        let Self(field, phase) = self;
        for index in 0..field.awake.len() {
            field.slot_for(field.awake[index]);
        }
        field.work += field.tiles.len() as u64;
        for slot in 1..field.tiles.len() {
            field
                .envelopes
                .resize(field.tiles.len(), Default::default());
            let place = field.places[slot];
            let live = field.window::<V>(&field.tiles, place, phase);
            let changed = field.window::<V>(&field.envelopes, place, phase) | live;
            // Many tiles of an old field are empty. Envelopes only grow, so theirs is too.
            let [a, b, c, d] = changed.0;
            if (a | b | c | d).nonzero_bytes() == 0 {
                continue;
            }
            let passed = GENERATIONS_PER_PASS;
            let marked = Tracked { live, changed }.advance(circuit, None, passed - 1, passed);
            let envelope = marked.changed & Window::load(&WHOLE_TILE);
            field.envelopes[slot][phase as usize] = envelope.to_square();

            // A spark may reach a tile that no pass has had to compute.
            let [_, are_readers @ ..] = phase.readers(envelope);
            for (reader, is_reader) in neighbours(place, phase).into_iter().zip(are_readers) {
                if is_reader {
                    field.slot_for(reader);
                }
            }
        }
        field
            .envelopes
            .resize(field.tiles.len(), Default::default());
    }
}
