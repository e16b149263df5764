//! HashLife under a rule of many states.
//!
//! A leaf then holds 4×4 states, a row in the low bytes of each word. To the rest of the engine that is
//! a leaf of 16×16 like any other, as if the picture were magnified: its levels and steps are `ZOOM`
//! too high, and its coordinates four times too large. Larger leaves recur less, and are slower.

use super::node::{Batch, EMPTY, Id, LEAF_LEVEL, Leaf, Quarters, Reader};
use super::store::{Builder, Interrupt};
use super::windows::Windows;
use crate::engine::bytes::{LANES, Lookup, bits_of, bytes_of_block};
use crate::engine::kernel::{InstructionSet, Loops};
use crate::pattern::{BLOCK_LEVEL, BLOCK_SIDE, Block, PLANES, Quads};
use crate::rule::{Near, States};

pub(super) const ZOOM: u32 = 2;
const LEAF_SIDE: usize = 4;
const WINDOW_SIDE: usize = 2 * LEAF_SIDE;

/// Four leaves, a row in each word, and room for what a lookup reads beyond them.
type Window = [u64; WINDOW_SIDE + 1];

pub(in crate::engine) struct ManyStates {
    lookup: Lookup,
    pub(super) states: States,
    instructions: InstructionSet,
}

/// The leaf that starts at this place among rows of `stride` cells.
#[inline(always)]
fn leaf_at(cells: &[u8], corner: usize, stride: usize) -> Leaf {
    let row = |y: usize| bytemuck::pod_read_unaligned(&cells[corner + y * stride..][..LEAF_SIDE]);
    [row(0), row(1), row(2), row(3)].map(|row| u32::from_le(row).into())
}

#[inline(always)]
fn window(reader: Reader, leaves: Quarters) -> Window {
    let mut window = Window::default();
    for half in 0..2 {
        let (west, east) = (
            reader.leaf(leaves[2 * half]),
            reader.leaf(leaves[2 * half + 1]),
        );
        for y in 0..LEAF_SIDE {
            window[half * LEAF_SIDE + y] = (west[y] | east[y] << (8 * LEAF_SIDE)).to_le();
        }
    }
    window
}

/// What was the middle of a window so many generations ago.
#[inline(always)]
fn middle(window: &Window, generations: usize) -> Leaf {
    let corner = (LEAF_SIDE / 2 - generations) * (WINDOW_SIDE + 1);
    leaf_at(bytemuck::cast_slice(window), corner, WINDOW_SIDE)
}

impl ManyStates {
    pub(in crate::engine) fn new(rule: Near, states: States, instructions: InstructionSet) -> Self {
        let lookup = Lookup::new(rule);
        Self {
            lookup,
            states,
            instructions,
        }
    }

    /// Runs some windows. Each generation moves the picture up
    /// and left by a cell. It is taken in all windows before the next, so that none waits for its own stores.
    #[inline(always)]
    fn advance(&self, windows: &mut [Window], generations: usize) {
        for done in 1..=generations {
            for window in &mut *windows {
                let cells: &mut [u8] = bytemuck::cast_slice_mut(window);
                for corner in (0..WINDOW_SIDE * (WINDOW_SIDE - 2 * done)).step_by(LANES) {
                    let next = self.lookup.next(cells, (corner, WINDOW_SIDE));
                    cells[corner..corner + LANES].copy_from_slice(&next);
                }
            }
        }
    }

    pub(super) fn run_windows(&self, windows: Windows) -> Result<(), Interrupt> {
        self.instructions.run(StateWindows(self, windows))
    }
}

/// As `Builder::middles`.
pub(super) fn middles(
    builder: &mut Builder,
    squares: &[Id],
    level: u32,
    middles: &mut Batch<[Id; 9]>,
) -> Result<(), Interrupt> {
    if level - 2 > LEAF_LEVEL {
        return builder.middles(squares, level, middles);
    }
    builder.leaf_middles(squares, middles, |builder, part| {
        builder.leaf(middle(&window(builder.reader(), part), 0))
    })
}

/// The square of a 64×64 block.
pub(super) fn import_states(builder: &mut Builder, block: Quads<PLANES>) -> Result<Id, Interrupt> {
    import_part(builder, bytes_of_block(block).as_flattened(), 0, BLOCK_SIDE)
}

fn import_part(
    builder: &mut Builder,
    cells: &[u8],
    corner: usize,
    side: usize,
) -> Result<Id, Interrupt> {
    if side == LEAF_SIDE {
        return builder.leaf(leaf_at(cells, corner, BLOCK_SIDE));
    }
    let mut quarters = [EMPTY; 4];
    for (place, id) in quarters.iter_mut().enumerate() {
        let corner = corner + (place / 2 * BLOCK_SIDE + place % 2) * side / 2;
        *id = import_part(builder, cells, corner, side / 2)?;
    }
    builder.node(quarters)
}

/// The cells of a square whose states have any of these bits, if it is no larger than a block.
pub(super) fn block_with(bits: u8, reader: Reader, square: Id, level: u32) -> Option<Block> {
    (level <= BLOCK_LEVEL + ZOOM).then(|| {
        let mut block = [0; _];
        paint(reader, (square, level), (0, 0), bits, &mut block);
        block
    })
}

fn paint(
    reader: Reader,
    (square, level): (Id, u32),
    (x, y): (usize, usize),
    bits: u8,
    block: &mut Block,
) {
    if square == EMPTY {
        return;
    }
    if level == LEAF_LEVEL {
        for (row, states) in block[y..].iter_mut().zip(reader.leaf(square)) {
            *row |= bits_of(
                &states
                    .to_le_bytes()
                    .map(|state| u8::from(state & bits != 0)),
                0,
            ) << x;
        }
        return;
    }
    let half = 1 << (level - ZOOM - 1);
    for (place, quarter) in reader.quarters(square).into_iter().enumerate() {
        let corner = (x + place % 2 * half, y + place / 2 * half);
        paint(reader, (quarter, level - 1), corner, bits, block);
    }
}

struct StateWindows<'a, 'store>(&'a ManyStates, Windows<'a, 'store>);

impl Loops for StateWindows<'_, '_> {
    type Output = Result<(), Interrupt>;

    /// All the leaves are computed before any is looked up, so their slots arrive meanwhile.
    #[inline(always)]
    fn run(self) -> Self::Output {
        let Self(rule, job) = self;
        let (reader, generations) = (job.builder.reader(), (job.generations >> ZOOM) as usize);
        let mut windows = Batch::new();
        for square in &mut *job.squares {
            windows.push(window(reader, reader.quarters(std::mem::take(square))));
        }
        rule.advance(&mut windows, generations);
        for (place, window) in windows.iter().enumerate() {
            job.builder.ask_leaf(place, middle(window, generations));
        }
        job.builder.answer_leaves(job.squares)
    }
}
