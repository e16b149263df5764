//! The population in one generation after another, at the cost of the tiles that are awake.
//!
//! A tile's window gives its cells in the three generations of a pass, and is as it was two passes ago unless
//! the tile is awake. So each phase keeps those three counts for every tile, and their sums.

use super::geometry::{GENERATIONS_PER_PASS, WHOLE_TILE};
use super::read::Present;
use crate::engine::kernel::{Circuit, Job, Lanes, Window};
use crate::grid::{Budget, Reservation};

type Counts<T> = [T; GENERATIONS_PER_PASS as usize];

#[derive(Default)]
struct Tally {
    /// The number of the pass after which it was made.
    pass: Option<u64>,
    tiles: Vec<Counts<u16>>,
    sums: Counts<u64>,
}

pub(super) struct Tallies {
    by_phase: [Tally; 2],
    passes: u64,
    memory: Reservation,
}

impl Tallies {
    pub(super) fn new(pool: &Budget) -> Self {
        Self {
            by_phase: Default::default(),
            passes: 0,
            memory: pool.reserve_nothing(),
        }
    }

    /// For when tiles are renumbered, or changed other than by a pass.
    pub(super) fn clear(&mut self) {
        self.by_phase = Default::default();
        self.memory.shrink(self.memory.bytes());
    }

    pub(super) fn begin_pass(&mut self) {
        self.passes += 1;
    }

    /// `None` if there is no room for the counts. There is no history, rim or edit.
    pub(super) fn population(&mut self, present: Present) -> Option<u64> {
        let (arena, tally) = (present.arena, &mut self.by_phase[present.phase as usize]);
        if tally.pass != Some(self.passes) {
            self.memory
                .resize(arena.len() * 2 * size_of::<Counts<u16>>())
                .ok()?;
            tally.tiles.resize(arena.len(), Counts::default());
            let tiles = match tally.pass.replace(self.passes) {
                Some(pass) if pass + 2 == self.passes => {
                    arena.layer(present.phase.other()).awake.tiles().collect()
                }
                _ => present.all_tiles().collect(),
            };
            present.kernel.run(Recount {
                present,
                tiles,
                tally,
            });
        }
        Some(tally.sums[present.pending as usize])
    }
}

struct Recount<'a> {
    present: Present<'a>,
    tiles: Vec<u32>,
    tally: &'a mut Tally,
}

impl Job for Recount<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes, C: Circuit>(self, circuit: &C) {
        let (
            phase,
            Tally {
                tiles: counts,
                sums,
                ..
            },
        ) = (self.present.phase.other(), self.tally);
        for tile in self.tiles {
            let mut window = phase.window::<V>(self.present.arena.sources(phase, tile));
            for (time, (count, sum)) in (0..).zip(counts[tile as usize].iter_mut().zip(&mut *sums))
            {
                if time > 0 {
                    window = window.next_generation(circuit);
                }
                let cells = window.advance(circuit, 0, GENERATIONS_PER_PASS - time)
                    & Window::load(&WHOLE_TILE);
                let population = cells.to_square().population();
                *sum = *sum + u64::from(population) - u64::from(*count);
                *count = population as u16;
            }
        }
    }
}
