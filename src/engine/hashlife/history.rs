//! HashLife under a History rule.
//!
//! A 16×16 square is then not a leaf but a node of four leaves, one for each plane: the live cells,
//! those that have changed, the walls, and the cells beside a wall. Everything above that level is
//! as in a plain tree, and a collection sees only nodes. One store never holds both kinds of tree.

use super::future::{Logic, Recursion, Solver};
use super::node::{
    BATCH, Batch, EMPTY, Id, LEAF_LEVEL, Quarters, Reader, WINDOW_STEP, middle_of_leaves,
};
use super::store::{Builder, Interrupt};
use super::windows::{Windows, leaf_of_window, window_of_leaves};
use crate::engine::kernel::{Circuit, Job, Lanes, Tracked, Walls};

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
fn middles(
    builder: &mut Builder,
    squares: &[Id],
    level: u32,
    middles: &mut Batch<[Id; 9]>,
) -> Result<(), Interrupt> {
    if level - 2 > LEAF_LEVEL {
        return builder.middles(squares, level, middles);
    }
    builder.leaf_middles(squares, middles, |builder, part| {
        let mut middle = [EMPTY; 4];
        for (leaf, plane) in middle.iter_mut().zip(planes_of(builder.reader(), part)) {
            *leaf = middle_of_plane(builder, plane)?;
        }
        builder.node(middle)
    })
}

pub(super) struct WithHistory;

impl Recursion for WithHistory {
    fn advance(solver: &mut Solver, squares: &mut [Id], level: u32) -> Result<(), Interrupt> {
        solver.two_rounds::<Self>(squares, level, middles)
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
        let (reader, mut planes) = (job.builder.reader(), Batch::new());
        for &square in &*job.squares {
            planes.push(planes_of(reader, reader.quarters(square)));
        }
        for (index, planes) in planes.iter().enumerate() {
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
            job.builder
                .ask_leaf(4 * index + LIVE, leaf_of_window(end.live));
            job.builder
                .ask_leaf(4 * index + CHANGED, leaf_of_window(end.changed));
        }
        let mut keys = [[EMPTY; 4]; BATCH];
        job.builder.answer_leaves(keys.as_flattened_mut())?;
        for (key, planes) in keys.iter_mut().zip(&planes) {
            key[WALLS] = middle_of_plane(job.builder, planes[WALLS])?;
            key[BESIDE] = middle_of_plane(job.builder, planes[BESIDE])?;
        }
        job.builder.join(&keys, job.squares)
    }
}
