//! The field's inner loops.

use super::table::{Field, Glimpse, Item, Place, neighbours};
use crate::engine::kernel::{Circuit, Job, Lanes, Square, Window};
use crate::engine::tiles::geometry::{GENERATIONS_PER_PASS, Phase, WHOLE_TILE};

struct Beats<'a> {
    field: &'a mut Field,
    beats: u64,
}

impl Job for Beats<'_> {
    type Output = u64;

    #[inline(always)]
    fn run<V: Lanes, C: Circuit>(self, circuit: &C) -> u64 {
        let Self { field, beats } = self;
        for beat in 0..beats {
            if field.is_asleep() || field.has_overflowed {
                return beat;
            }
            field.pass::<V, C>(circuit, Phase::Odd);
            while let Some(place) = field.edited.pop() {
                field.wake(place);
            }
            field.pass::<V, C>(circuit, Phase::Even);
        }
        beats
    }
}

impl Field {
    /// Runs so many beats, or until the field overflows. Returns the beats in which it was awake.
    pub(crate) fn run(&mut self, beats: u64) -> u64 {
        self.kernel.clone().run(Beats { field: self, beats })
    }

    /// Lists the tiles that the last beat changed, and returns a hash of their cells.
    pub(crate) fn glimpse(&self, tiles: &mut Vec<Glimpse>) -> u64 {
        self.kernel.run(Glimpses { field: self, tiles })
    }

    /// The window from which the tile's cells in this phase are computed. `tiles` is by slot.
    #[inline(always)]
    pub(super) fn window<V: Lanes>(
        &self,
        tiles: &[[Square; 2]],
        place: Place,
        phase: Phase,
    ) -> Window<V> {
        let ([a, b, c], source) = (neighbours(place, phase), phase.other() as usize);
        phase.window([
            &tiles[self.slot(place)][source],
            &tiles[self.slot(a)][source],
            &tiles[self.slot(b)][source],
            &tiles[self.slot(c)][source],
        ])
    }

    /// As in the engine's pass, each stage is done for every tile before the next.
    #[inline(always)]
    fn pass<V: Lanes, C: Circuit>(&mut self, circuit: &C, phase: Phase) {
        let count = self.awake.len();
        (self.computed, self.work) = (count, self.work + count as u64);
        if self.batch.len() < count {
            self.batch.resize(count, Item::default());
        }
        for index in 0..count {
            let place = self.awake[index];
            self.is_awake[usize::from(place)] = false;
            let slot = self.slot_for(place);
            let next = (self.window::<V>(&self.tiles, place, phase)).next_generation(circuit);
            let item = &mut self.batch[index];
            (item.cells, item.place, item.slot) = (next.to_square(), place, slot);
        }
        let batch = &mut self.batch[..count];
        for _ in 2..GENERATIONS_PER_PASS {
            for item in &mut *batch {
                let next = Window::<V>::generation_after(&item.cells, circuit);
                item.cells = next.to_square();
            }
        }

        self.awake.resize(4 * count + 1, 0);
        let (awake, is_awake, mut woken) = (&mut self.awake[..], &mut *self.is_awake, 0);
        for item in batch {
            let Item {
                ref cells,
                place,
                slot,
                ..
            } = *item;
            let next = Window::<V>::generation_after(cells, circuit) & Window::load(&WHOLE_TILE);
            let target = &mut self.tiles[slot][phase as usize];
            let readers = phase.readers(next ^ Window::load(target));
            (*target, item.has_changed) = (next.to_square(), readers[0]);

            // Whether a tile changed is hard to predict, so nothing here branches on it.
            let [a, b, c] = neighbours(place, phase);
            let places = [place, a, b, c];
            for reader in 0..4 {
                let is_listed = &mut is_awake[usize::from(places[reader])];
                awake[woken] = places[reader];
                woken += usize::from(readers[reader] & !*is_listed);
                *is_listed |= readers[reader];
            }
        }
        self.awake.truncate(woken);
    }
}

struct Glimpses<'a> {
    field: &'a Field,
    tiles: &'a mut Vec<Glimpse>,
}

impl Job for Glimpses<'_> {
    type Output = u64;

    /// It is a job only to have the instruction that counts bits.
    #[inline(always)]
    fn run<V: Lanes, C: Circuit>(self, _: &C) -> u64 {
        self.tiles.clear();
        let mut hash = 0_u64;
        for &Item {
            place, has_changed, ..
        } in &self.field.batch[..self.field.computed]
        {
            if !has_changed {
                continue;
            }
            let square = self.field.square(place);
            let population = square.population();
            // The order of the list depends on the past, so the tiles' hashes are only added up.
            let bytes = bytemuck::bytes_of(&square.0);
            hash = hash.wrapping_add(xxhash_rust::xxh3::xxh3_64_with_seed(bytes, place.into()));
            self.tiles.push(Glimpse { place, population });
        }
        hash
    }
}
