//! The cycle of a field that has settled: the proof of it, and every cell that lives in it.

use super::state::Field;
use crate::engine::kernel::{Circuit, Job, Lanes, Tracked, Window};
use crate::engine::tiles::geometry::{GENERATIONS_PER_PASS, Phase, WHOLE_TILE};

impl Field {
    /// Runs so many beats, and tells whether the cells are then as before.
    pub(crate) fn repeats_after(&mut self, beats: u64) -> bool {
        if self.is_asleep() {
            return true;
        }
        let mut before = self.words();
        self.run(beats);
        let after = self.words();
        before.resize(after.len(), 0);
        !self.has_overflowed && before == after
    }

    /// The cells, by the order in which their blocks came into use.
    fn words(&self) -> Vec<u32> {
        let (blocks, rows) = (self.blocks.in_use().iter(), self.planes.rows());
        let words = blocks.flat_map(|block| rows.block(block.place(0)));
        words.flatten().copied().collect()
    }

    /// Marks the envelope of a cycle of so many beats, which the field has been seen to go through.
    /// It also lists the `cover`.
    pub(super) fn mark_envelope(&mut self, beats: u64) {
        self.blocks.cover(&mut self.cover);
        let kernel = self.kernel.clone();
        for _ in 0..beats {
            let has_period_two = kernel.run(Marking(self, Phase::Odd));
            if has_period_two {
                break;
            }
            self.run(1);
            kernel.run(Marking(self, Phase::Even));
        }
    }
}

/// Adds to the envelope the three generations from which a pass leads to this phase. Tells whether
/// the third is the same as the first.
struct Marking<'a>(&'a mut Field, Phase);

impl Job for Marking<'_> {
    type Output = bool;

    #[inline(always)]
    fn run<V: Lanes, C: Circuit>(self, circuit: &C) -> bool {
        const STEPS: u32 = GENERATIONS_PER_PASS - 1;
        let Self(field, phase) = self;
        let mut rows = field.planes.rows_mut();
        let (whole, mut are_same) = (Window::<V>::load(&WHOLE_TILE), true);
        // The envelope lies as the even phase does. A picture that starts there moves by a whole pair.
        let (distance, offset) = match phase {
            Phase::Odd => (STEPS, STEPS),
            Phase::Even => (GENERATIONS_PER_PASS, 0),
        };
        for &place in &field.cover {
            let live = rows.source(phase).window::<V>(rows.source_of(place, phase));
            if live.is_empty() {
                continue;
            }
            let start = Tracked {
                live,
                changed: live,
            };
            let end = start.advance(circuit, None, STEPS, distance);
            are_same &= ((end.live ^ live.advance(circuit, 0, distance)) & whole).is_empty();
            let (corner, cells) = (place.moved(0, offset as i32 / 2), end.changed & whole);
            rows.mark(corner, offset, &cells.to_square());
        }
        are_same
    }
}
