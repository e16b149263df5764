//! One short run of a small pattern, from cells to cells, with nothing to set up.
//!
//! Each thread keeps a field for it. The generations that are left after the last whole beat are run as a *short beat*,
//! in which the picture moves as far as usual though less time passes. That breaks the field's invariants, so it is
//! read and wiped at once.

use super::table::{Field, corner, neighbours};
use crate::engine::kernel::{Circuit, Job, Lanes, Window};
use crate::engine::tiles::geometry::{GENERATIONS_PER_PASS, Phase, SIDE, WHOLE_TILE};
use crate::grid::{Budget, Rect};
use crate::pattern::{CellSet, CellSetBuilder};
use crate::rule::Binary;

const MOST_CELLS: u128 = 4096;
const WIDEST: u64 = 2048;
const MOST_GENERATIONS: u64 = 4096;
/// In tiles. This much takes about two milliseconds.
const MOST_WORK: u64 = 50_000;
const BEATS_BETWEEN_LOOKS: u64 = 8;

thread_local! {
    static SPARE: std::cell::Cell<Option<(Binary, Field)>> = const { std::cell::Cell::new(None) };
}

/// The cells so many generations on, on the unbounded plane. `None` if they or the work are too much.
pub(crate) fn dash(cells: &CellSet, rule: Binary, generations: u64) -> Option<CellSet> {
    let spare = SPARE.take().filter(|(own, _)| *own == rule);
    let mut field = spare.map_or_else(|| Field::new(rule), |(_, field)| field);
    let later = field.dash(cells, generations);
    SPARE.set(Some((rule, field)));
    later
}

impl Field {
    pub(in crate::engine) fn dash(&mut self, cells: &CellSet, generations: u64) -> Option<CellSet> {
        let is_small = |all: &Rect| all.width().max(all.height()) <= WIDEST;
        let Some(all) = cells.bounds() else {
            return Some(CellSet::new());
        };
        if !is_small(&all) || cells.population() > MOST_CELLS || generations > MOST_GENERATIONS {
            return None;
        }
        let origin = all.top_left();
        self.clear();
        self.add(cells.iter().map(|cell| cell.offset(-origin.x, -origin.y)));
        let mut beats = generations / Self::BEAT;
        while beats > 0 && !self.is_asleep() {
            self.run(beats.min(BEATS_BETWEEN_LOOKS));
            beats = beats.saturating_sub(BEATS_BETWEEN_LOOKS);
            if self.work > MOST_WORK {
                return None;
            }
        }
        if let rest @ 1.. = generations % Self::BEAT {
            self.kernel.clone().run(ShortBeat(self, rest as u32));
        }
        if self.has_overflowed {
            return None;
        }
        let mut builder = CellSetBuilder::within(&Budget::unlimited());
        for (&place, [tile, _]) in self.places.iter().zip(&self.tiles) {
            if !tile.is_empty() {
                let rows: [u32; SIDE] = std::array::from_fn(|row| tile.row(row));
                builder.add_rows(corner(place), &rows).ok()?;
            }
        }
        builder.finish().ok()?.translated(origin.x, origin.y).ok()
    }
}

/// Runs fewer generations than a beat has, in every tile.
struct ShortBeat<'a>(&'a mut Field, u32);

impl Job for ShortBeat<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes, C: Circuit>(self, circuit: &C) {
        let Self(field, mut left) = self;
        for phase in [Phase::Odd, Phase::Even] {
            let (source, generations) = (phase.other(), left.min(GENERATIONS_PER_PASS));
            for slot in 1..field.tiles.len() {
                let [_, are_readers @ ..] =
                    source.readers(Window::<V>::load(&field.tiles[slot][source as usize]));
                for (reader, is_reader) in neighbours(field.places[slot], source)
                    .into_iter()
                    .zip(are_readers)
                {
                    if is_reader {
                        field.slot_for(reader);
                    }
                }
            }
            for slot in 1..field.tiles.len() {
                let window = field.window::<V>(&field.tiles, field.places[slot], phase);
                let next = window.advance(circuit, generations, GENERATIONS_PER_PASS)
                    & Window::load(&WHOLE_TILE);
                field.tiles[slot][phase as usize] = next.to_square();
            }
            left -= generations;
        }
    }
}
