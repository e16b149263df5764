//! HashLife under a History rule.
//!
//! A 16×16 square is then not a leaf but a node of four leaves, one for each plane: the live cells,
//! those that have changed, the walls, and the cells beside a wall. Everything above that level is
//! as in a plain tree, and a collection sees only nodes. One store never holds both kinds of tree.

use super::future::{Logic, Recursion, Solver};
use super::node::{
    EMPTY, Id, LEAF_LEVEL, Leaf, Quarters, Reader, WINDOW_STEP, middle_of_leaves, set_future,
};
use super::store::{Builder, Interrupt};
use super::windows::{Windows, leaf_of_window, window_of_leaves};
use crate::engine::kernel::{Circuit, Job, Lanes, Tracked, Walls};
use crate::pattern::columns_of;

pub(super) const LIVE: usize = 0;
pub(super) const CHANGED: usize = 1;
const WALLS: usize = 2;
const BESIDE: usize = 3;

/// The leaves of four 16×16 squares in each plane.
#[inline(always)]
fn planes_of(reader: Reader, squares: Quarters) -> [Quarters; 4] {
    let [a, b, c, d] = squares.map(|square| reader.quarters(square));
    std::array::from_fn(|plane| [a[plane], b[plane], c[plane], d[plane]])
}

fn middle_of_plane(builder: &mut Builder, leaves: Quarters) -> Result<Id, Interrupt> {
    if leaves == [EMPTY; 4] {
        return Ok(EMPTY);
    }
    let reader = builder.reader();
    builder.leaf(middle_of_leaves(leaves.map(|leaf| reader.leaf(leaf))))
}

/// As `Builder::middles`.
fn middles(builder: &mut Builder, square: Id, level: u32) -> Result<[Id; 9], Interrupt> {
    if level - 2 > LEAF_LEVEL {
        return builder.middles(square, level);
    }
    let (reader, mut middles) = (builder.reader(), [[EMPTY; 4]; 9]);
    for (middle, part) in middles.iter_mut().zip(reader.quarters_of_ninths(square)) {
        for (leaf, plane) in middle.iter_mut().zip(planes_of(reader, part)) {
            *leaf = middle_of_plane(builder, plane)?;
        }
    }
    builder.nodes(middles)
}

pub(super) struct WithHistory;

impl Recursion for WithHistory {
    fn compute(solver: &mut Solver, square: Id, level: u32) -> Result<Id, Interrupt> {
        solver.two_rounds::<Self>(square, level, middles)
    }

    fn run_windows(logic: &Logic, windows: Windows) -> Result<(), Interrupt> {
        logic.kernel().run(TrackedWindows(windows))
    }
}

struct TrackedWindows<'a, 'store>(Windows<'a, 'store>);

impl Job for TrackedWindows<'_, '_> {
    type Output = Result<(), Interrupt>;

    /// Each stage is done for every window before the next, so that their cache misses overlap.
    #[inline(always)]
    fn run<V: Lanes, C: Circuit>(self, circuit: &C) -> Self::Output {
        let Self(job) = self;
        let (reader, places) = (job.builder.reader(), columns_of(job.missing.into()));
        let mut planes = [[[EMPTY; 4]; 4]; 9];
        for place in places.clone().map(|place| place as usize) {
            planes[place] = planes_of(reader, reader.quarters(job.squares[place]));
        }
        let mut leaves = [[(Leaf::default(), 0); 2]; 9];
        for place in places.clone().map(|place| place as usize) {
            let planes = &planes[place];
            let mut walls = None;
            if planes[WALLS] != [EMPTY; 4] || planes[BESIDE] != [EMPTY; 4] {
                walls = Some(Walls {
                    cells: window_of_leaves(reader, planes[WALLS]),
                    beside: window_of_leaves(reader, planes[BESIDE]),
                });
            }
            let start = Tracked::<V> {
                live: window_of_leaves(reader, planes[LIVE]),
                changed: window_of_leaves(reader, planes[CHANGED]),
            };
            let end = start.advance(circuit, walls, job.generations, 1 << WINDOW_STEP);
            let (live, changed) = (leaf_of_window(end.live), leaf_of_window(end.changed));
            leaves[place] = [
                (live, job.builder.announce_leaf(live)),
                (changed, job.builder.announce_leaf(changed)),
            ];
        }
        let mut keys = [[EMPTY; 4]; 9];
        for place in places.clone().map(|place| place as usize) {
            let [live, changed] = leaves[place];
            keys[place] = [
                job.builder.announced_leaf(live.0, live.1)?,
                job.builder.announced_leaf(changed.0, changed.1)?,
                middle_of_plane(job.builder, planes[place][WALLS])?,
                middle_of_plane(job.builder, planes[place][BESIDE])?,
            ];
        }
        let futures = job.builder.nodes(keys)?;
        for place in places.map(|place| place as usize) {
            job.futures[place] = futures[place];
            set_future(&reader.nodes[job.holders[place] as usize], futures[place]);
        }
        Ok(())
    }
}
