//! One pass over the tiles that are awake: the engine's inner loop.
//!
//! A pass reads one phase and writes the other, so tiles are independent of each other. The awake
//! tiles are cut into one run of consecutive numbers per worker, which gives each worker its own
//! slice to write. What would change the arena, adding a tile, is noted and done afterwards.

use super::TILES_PER_THREAD;
use super::arena::{Arena, Links, MISSING};
use super::geometry::{GENERATIONS_PER_PASS, Phase, WHOLE_TILE};
use super::wake::{Group, WakeSet};
use crate::engine::kernel::{Circuit, Job, Kernel, Lanes, Square, Window};

/// One thread's share of a pass. The buffers are kept from pass to pass.
#[derive(Default)]
#[repr(align(128))]
pub(super) struct Worker {
    groups: Vec<Group>,
    tiles: Vec<u32>,
    woken: WakeSet,
    /// Tiles whose change concerns a neighbour that does not exist yet, with their readers.
    outgrown: Vec<(u32, [bool; 4])>,
    rim_tiles: Vec<u32>,
}

impl Worker {
    /// The awake tiles that the pass left for `Rim`.
    pub(super) fn take_rim_tiles(&mut self) -> impl Iterator<Item = u32> {
        self.rim_tiles.drain(..)
    }
}

/// Computes the awake tiles of `phase`, other than those on the rim, and returns how many were awake.
pub(super) fn run(
    arena: &mut Arena,
    workers: &mut [Worker],
    kernel: &Kernel,
    phase: Phase,
    generations: u32,
) -> usize {
    let (layer, other) = arena.layers_mut(phase);
    let mut awake = 0;
    workers[0].groups.clear();
    layer.awake.drain(|group| {
        awake += group.awake.count_ones() as usize;
        workers[0].groups.push(group);
    });
    let employed = (awake / TILES_PER_THREAD).clamp(1, workers.len());
    let workers = &mut workers[..employed];
    share_out(workers, awake);

    // The first worker wakes tiles in the arena's own set, so one alone has nothing to merge.
    std::mem::swap(&mut workers[0].woken, &mut other.awake);
    let pass = Pass {
        sources: &other.cells,
        links: &layer.links,
        phase,
        generations,
    };
    pass.fork(kernel, workers, &mut layer.cells, 0);
    std::mem::swap(&mut workers[0].woken, &mut other.awake);
    for worker in &mut workers[1..] {
        other.awake.absorb(&mut worker.woken);
    }
    for worker in workers {
        for (tile, readers) in worker.outgrown.drain(..) {
            arena.wake_readers(phase, tile, readers);
        }
    }
    arena.count_computed(awake);
    awake
}

/// Moves equal shares of the first worker's groups to the others. Each gets at least one.
fn share_out(workers: &mut [Worker], mut tiles: usize) {
    for last in (1..workers.len()).rev() {
        let (share, mut taken) = (tiles / (last + 1), 0);
        let (first, rest) = workers.split_at_mut(1);
        let groups = &mut first[0].groups;
        let mut cut = groups.len();
        while taken < share && cut > last {
            cut -= 1;
            taken += groups[cut].awake.count_ones() as usize;
        }
        rest[last - 1].groups.clear();
        rest[last - 1].groups.extend(groups.drain(cut..));
        tiles -= taken;
    }
}

/// What all workers read.
#[derive(Clone, Copy)]
struct Pass<'a> {
    sources: &'a [Square],
    links: &'a [Links],
    phase: Phase,
    generations: u32,
}

impl Pass<'_> {
    /// `targets` starts at tile number `first`.
    fn fork(self, kernel: &Kernel, workers: &mut [Worker], targets: &mut [Square], first: usize) {
        if let [worker] = workers {
            worker.woken.make_room(self.links.len());
            return kernel.run(Share {
                pass: self,
                worker,
                targets,
                first,
            });
        }
        let (early, late) = workers.split_at_mut(workers.len() / 2);
        let middle = late[0].groups[0].first as usize;
        let (early_targets, late_targets) = targets.split_at_mut(middle - first);
        rayon::join(
            || self.fork(kernel, early, early_targets, first),
            || self.fork(kernel, late, late_targets, middle),
        );
    }
}

struct Share<'a> {
    pass: Pass<'a>,
    worker: &'a mut Worker,
    targets: &'a mut [Square],
    first: usize,
}

impl Job for Share<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes, C: Circuit>(self, circuit: &C) {
        let Worker { groups, tiles, .. } = &mut *self.worker;
        tiles.clear();
        for &Group { first, mut awake } in &*groups {
            tiles.extend((0..awake.count_ones()).map(|_| {
                let tile = first + awake.trailing_zeros();
                awake &= awake - 1;
                tile
            }));
        }
        // Constant arguments give the usual passes loops of their own, with nothing left to decide.
        match (self.pass.phase, self.pass.generations) {
            (Phase::Even, GENERATIONS_PER_PASS) => {
                self.compute::<V, C>(circuit, Phase::Even, GENERATIONS_PER_PASS)
            }
            (Phase::Odd, GENERATIONS_PER_PASS) => {
                self.compute::<V, C>(circuit, Phase::Odd, GENERATIONS_PER_PASS)
            }
            (phase, generations) => self.compute::<V, C>(circuit, phase, generations),
        }
    }
}

impl Share<'_> {
    #[inline(always)]
    fn compute<V: Lanes, C: Circuit>(self, circuit: &C, phase: Phase, generations: u32) {
        let Self {
            pass: Pass { sources, links, .. },
            worker,
            targets,
            first,
        } = self;
        let mut waker = worker.woken.waker();
        for &tile in &worker.tiles {
            let Links {
                neighbours: [a, b, c],
                on_rim,
            } = links[tile as usize];
            if on_rim {
                worker.rim_tiles.push(tile);
                continue;
            }
            let window = phase.window::<V>([
                &sources[tile as usize],
                &sources[a as usize],
                &sources[b as usize],
                &sources[c as usize],
            ]);
            let next = window.advance(circuit, generations, GENERATIONS_PER_PASS)
                & Window::load(&WHOLE_TILE);
            let target = &mut targets[tile as usize - first];
            let readers = phase.readers(next ^ Window::load(target));
            *target = next.to_square();

            let missing = [a == MISSING, b == MISSING, c == MISSING];
            if readers[1] & missing[0] | readers[2] & missing[1] | readers[3] & missing[2] {
                worker.outgrown.push((tile, readers));
                continue;
            }
            waker.wake_if(tile, readers[0]);
            waker.wake_if(a, readers[1]);
            waker.wake_if(b, readers[2]);
            waker.wake_if(c, readers[3]);
        }
    }
}
