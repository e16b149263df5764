//! The field's inner loop.

use super::blocks::Queue;
use super::place::{COLUMNS, SHARED_PAIRS, sideways};
use super::planes::Rows;
use super::state::{Field, Item};
use crate::engine::kernel::{Circuit, Job, Lanes, Window};
use crate::engine::tiles::geometry::{GENERATIONS_PER_PASS, Phase, WHOLE_TILE};

/// Lane i of a window's first two vectors is pair 2i. By the lanes that have not changed, this has the
/// pairs that read the others.
const READERS: [u32; 256] = {
    let mut table = [0; 256];
    let mut bit = 0;
    while bit < 256 * 8 {
        let (lanes, lane) = (bit / 8, bit % 8);
        if lanes >> lane & 1 == 0 {
            table[lanes] |= ((2 << SHARED_PAIRS) - 1) << (2 * lane);
        }
        bit += 1;
    }
    table
};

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
            if field.has_overflowed {
                return beat;
            }
            if !field.edited.is_empty() {
                field.wake_edited();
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

    #[cold]
    fn wake_edited(&mut self) {
        for place in self.edited.drain(..) {
            self.blocks.change(|queue| queue.wake(place, 1, 0, 0));
        }
    }

    /// As in the engine's pass, each stage is done for every window before the next.
    #[inline(always)]
    fn pass<V: Lanes, C: Circuit>(&mut self, circuit: &C, phase: Phase) {
        let most = self.blocks.most_windows();
        if self.batch.len() < most {
            self.batch.resize(most, Item::default());
        }
        let (mut queue, batch) = (self.blocks.queue(), &mut self.batch[..]);
        let (mut rows, mut count) = (self.planes.rows_mut(), 0);
        let source = rows.source(phase);
        while count < queue.length {
            let (place, item) = (queue.take_window(count), &mut batch[count]);
            (item.place, item.source) = (place, rows.source_of(place, phase));
            let window = source.window::<V>(item.source);
            item.cells = window.next_generation_in_batch(circuit).to_square();
            count += 1;
        }
        let batch = &mut batch[..count];
        for _ in 2..GENERATIONS_PER_PASS {
            for item in &mut *batch {
                item.cells = Window::<V>::generation_after(&item.cells, circuit).to_square();
            }
        }
        queue.length = 0;

        for item in batch {
            let next = Window::<V>::generation_after(&item.cells, circuit);
            item.store(next, &mut rows, phase);
            item.wake_readers(&mut queue, phase);
        }
        self.blocks.queued = queue.length;
        (self.computed, self.work) = (count, self.work + count as u64);
        self.make_room();
    }
}

impl Item {
    #[inline(always)]
    pub(super) fn wake_readers(&self, queue: &mut Queue, phase: Phase) {
        let [own, beside] = self.readers;
        queue.wake(self.place.first_shared(phase), own, sideways(phase), beside);
    }

    /// Stores the window's result, and notes what that has changed.
    #[inline(always)]
    pub(super) fn store<V: Lanes>(
        &mut self,
        next: Window<V>,
        rows: &mut Rows<&mut [u32]>,
        phase: Phase,
    ) {
        const FIRST_SIX: u32 = (1 << (32 - COLUMNS)) - 1;
        let indices = rows.target_of(self.source, phase);
        let old = rows.load::<V>(indices);
        let changes = (next ^ old) & Window::load(&WHOLE_TILE);
        rows.store(indices, (old ^ changes).to_square());

        let [a, b, c, d] = changes.0;
        let (early, late) = (a | b, c | d);
        let shared = V::splat(match phase {
            Phase::Odd => FIRST_SIX << (2 * COLUMNS - 32),
            Phase::Even => FIRST_SIX,
        });
        self.readers = [readers(early, late), readers(early & shared, late & shared)];
        if phase == Phase::Even {
            self.cells.0[0] = (early | late).to_array();
        }
    }
}

/// From the changes in every other pair, and in those between.
#[inline(always)]
fn readers<V: Lanes>(early: V, late: V) -> u16 {
    (READERS[usize::from(early.zero_lanes())] | READERS[usize::from(late.zero_lanes())] << 1) as u16
}
