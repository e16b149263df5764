//! One short run of a small pattern, from cells to cells, with nothing to set up.
//!
//! Each thread keeps a field for it. The generations that are left after the last whole beat are run as a *short beat*,
//! in which the picture moves as far as usual though less time passes. That breaks the field's invariants, so it is
//! read and wiped at once.

use super::place::Spot;
use super::state::{Field, Item};
use crate::engine::kernel::{Circuit, Job, Lanes};
use crate::engine::tiles::geometry::{GENERATIONS_PER_PASS, Phase, SIDE};
use crate::grid::{Budget, Rect};
use crate::pattern::{CellSet, CellSetBuilder};
use crate::rule::Binary;

const MOST_CELLS: u128 = 4096;
const WIDEST: u64 = 2048;
const MOST_GENERATIONS: u64 = 4096;
/// In windows. This much takes about two milliseconds.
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
        let origin = all.centre();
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
        let rest = (generations % Self::BEAT) as u32;
        if rest > 0 {
            let first = rest.min(GENERATIONS_PER_PASS);
            self.short_pass(Phase::Odd, first)?;
            self.short_pass(Phase::Even, rest - first)?;
        }
        if self.has_overflowed {
            return None;
        }
        let mut builder = CellSetBuilder::within(&Budget::unlimited());
        self.blocks.cover(&mut self.cover);
        for place in &self.cover {
            let Spot { x, y } = place.spot();
            let row = |row: usize| {
                self.planes.rows().row(Spot {
                    x,
                    y: y + row as u32,
                })
            };
            let rows: [u32; SIDE] = std::array::from_fn(row);
            builder.add_rows(place.spot().cell(), &rows).ok()?;
        }
        builder.finish().ok()?.translated(origin.x, origin.y).ok()
    }

    /// Computes every pair that has or reads a cell. `None` if the field has overflowed.
    fn short_pass(&mut self, phase: Phase, generations: u32) -> Option<()> {
        if self.has_overflowed {
            return None;
        }
        self.blocks.change(|queue| {
            let mut turn = 0;
            while turn < queue.length {
                queue.take_window(turn);
                turn += 1;
            }
            queue.length = 0;
        });
        self.make_room();
        self.blocks.cover(&mut self.cover);
        self.kernel.clone().run(ShortPass(self, phase, generations));
        Some(())
    }
}

/// Runs so many generations in each window of the cover.
struct ShortPass<'a>(&'a mut Field, Phase, u32);

impl Job for ShortPass<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes, C: Circuit>(self, circuit: &C) {
        let Self(field, phase, generations) = self;
        let mut queue = field.blocks.queue();
        let (mut rows, mut item) = (field.planes.rows_mut(), Item::default());
        for &place in &field.cover {
            (item.place, item.source) = (place, rows.source_of(place, phase));
            let window = rows.source(phase).window::<V>(item.source);
            let next = window.advance(circuit, generations, GENERATIONS_PER_PASS);
            item.store(next, &mut rows, phase);
            item.wake_readers(&mut queue, phase);
        }
        field.blocks.queued = queue.length;
    }
}
