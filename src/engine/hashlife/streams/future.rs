//! The HashLife recursion on squares that have two layers.

use super::heading::Heading;
use super::tags::{headings, pass_each_other};
use super::windows::SortedWindows;
use crate::engine::hashlife::future::{Logic, Recursion, Solver};
use crate::engine::hashlife::node::{
    EMPTY, Id, LEAF_LEVEL, Layers, Quarters, regrouped, two_by_two,
};
use crate::engine::hashlife::store::{Builder, Interrupt};
use crate::engine::hashlife::windows::Windows;

/// During a square's future its ships travel one or two sixteenths of its side.
const TRAVEL_LEVELS: u32 = 4;

pub(in crate::engine::hashlife) struct Layered;

impl Recursion for Layered {
    fn compute(solver: &mut Solver, square: Id, level: u32) -> Result<Id, Interrupt> {
        let layers = solver.builder.reader().layers(square);
        let shortcut = match layers.back {
            EMPTY => flown(solver, square, level)?,
            _ => advanced_apart(solver, layers, level)?,
        };
        let future = match shortcut {
            Some(future) => future,
            None => advanced_together(solver, layers, level)?,
        };
        solver.builder.layered(future)
    }

    fn run_windows(logic: &Logic, windows: Windows) -> Result<(), Interrupt> {
        logic.kernel().run(SortedWindows(windows))
    }
}

/// The future of a plain square, if it is steady and its ships travel by whole leaves.
fn flown(solver: &mut Solver, square: Id, level: u32) -> Result<Option<Layers>, Interrupt> {
    if level < LEAF_LEVEL + TRAVEL_LEVELS || !solver.goes_all_the_way(level) {
        return Ok(None);
    }
    let Some(heading @ Heading { is_back, .. }) = headings(solver, square, level)?.first() else {
        return Ok(None);
    };
    let (quarters, (x, y)) = (solver.builder.reader().quarters(square), heading.travel());
    let upstream = ((4 - x) as usize, (4 - y) as usize);
    let ships = half_at(&mut solver.builder, quarters, upstream, 1 << TRAVEL_LEVELS)?;
    let (front, back) = if is_back {
        (EMPTY, ships)
    } else {
        (ships, EMPTY)
    };
    Ok(Some(Layers { front, back }))
}

/// The half-size square that starts at this place in the first quarter, in units of which the whole
/// has `side` along each edge.
fn half_at(
    builder: &mut Builder,
    quarters: Quarters,
    (x, y): (usize, usize),
    side: usize,
) -> Result<Id, Interrupt> {
    if (x, y) == (0, 0) || quarters == [EMPTY; 4] {
        return Ok(quarters[0]);
    }
    let (grid, unit) = (builder.reader().sixteenths(quarters), side / 4);
    let mut parts = [EMPTY; 4];
    for (place, part) in parts.iter_mut().enumerate() {
        let around = two_by_two(&grid, x / unit + place % 2, y / unit + place / 2);
        *part = half_at(builder, around, (x % unit, y % unit), side / 2)?;
    }
    builder.node(parts)
}

/// The future of a square whose layers pass each other, if they do and stay in their layers.
fn advanced_apart(
    solver: &mut Solver,
    layers: Layers,
    level: u32,
) -> Result<Option<Layers>, Interrupt> {
    if !pass_each_other(solver, layers, level)? {
        return Ok(None);
    }
    solver.note_passing();
    let reader = solver.builder.reader();
    let futures = solver.futures::<Layered, 2>([layers.front, layers.back], level)?;
    let [a, b] = futures.map(|future| reader.layers(future));
    let either = |a: Id, b: Id| (a == EMPTY || b == EMPTY).then_some(a | b);
    let both = either(a.front, b.front).zip(either(a.back, b.back));
    Ok(both.map(|(front, back)| Layers { front, back }))
}

/// The usual two rounds, on both layers in step.
fn advanced_together(solver: &mut Solver, layers: Layers, level: u32) -> Result<Layers, Interrupt> {
    let mut ninths = [[EMPTY; 9]; 2];
    for (ninths, square) in ninths.iter_mut().zip([layers.front, layers.back]) {
        if square != EMPTY && solver.goes_all_the_way(level) {
            *ninths = solver.builder.ninths(square)?;
        } else if square != EMPTY {
            *ninths = solver.builder.middles(square, level)?;
        }
    }
    if solver.goes_all_the_way(level) {
        ninths = futures(solver, ninths, level - 1)?;
    }
    let mut squares = [[EMPTY; 4]; 2];
    for (squares, ninths) in squares.iter_mut().zip(ninths) {
        if ninths != [EMPTY; 9] {
            *squares = solver.builder.nodes(regrouped(ninths))?;
        }
    }
    let quarters = futures(solver, squares, level - 1)?;
    let [front, back] = solver.builder.nodes(quarters)?;
    Ok(Layers { front, back })
}

/// The front and the back layers of the futures of squares, from theirs.
#[inline(always)]
fn futures<const N: usize>(
    solver: &mut Solver,
    [mut squares, backs]: [[Id; N]; 2],
    level: u32,
) -> Result<[[Id; N]; 2], Interrupt> {
    if backs != [EMPTY; N] {
        // A future depends only on the cells, so a layer that is alone stands for its square.
        let mut keys = [[EMPTY; 4]; N];
        for ((key, square), back) in keys.iter_mut().zip(&mut squares).zip(backs) {
            match *square {
                EMPTY => *square = back,
                front if back != EMPTY => (*key, *square) = (Layers { front, back }.key(), EMPTY),
                _ => {}
            }
        }
        for (square, pair) in squares.iter_mut().zip(solver.builder.nodes(keys)?) {
            *square |= pair;
        }
    }
    let (reader, mut layers) = (solver.builder.reader(), [[EMPTY; N]; 2]);
    let futures = solver.futures::<Layered, N>(squares, level)?;
    for (place, future) in futures.into_iter().enumerate() {
        Layers {
            front: layers[0][place],
            back: layers[1][place],
        } = reader.layers(future);
    }
    Ok(layers)
}
