//! The HashLife recursion on squares that have two layers.

use super::heading::Heading;
use super::tags::{headings, pass_each_other};
use super::windows::SortedWindows;
use crate::engine::hashlife::future::{Logic, Recursion, Solver};
use crate::engine::hashlife::node::{
    BATCH, Batch, EMPTY, Id, LEAF_LEVEL, Layers, Quarters, two_by_two,
};
use crate::engine::hashlife::store::{Builder, Interrupt};
use crate::engine::hashlife::windows::Windows;

/// During a square's future its ships travel one or two sixteenths of its side.
const TRAVEL_LEVELS: u32 = 4;

pub(in crate::engine::hashlife) struct Layered;

/// Some squares of a batch: their places in it, and their front and their back layers.
#[derive(Default)]
struct Chosen {
    places: Batch<usize>,
    layers: [Batch<Id>; 2],
}

impl Chosen {
    fn push(&mut self, place: usize, Layers { front, back }: Layers) {
        self.places.push(place);
        self.layers[0].push(front);
        self.layers[1].push(back);
    }
}

impl Recursion for Layered {
    fn advance(solver: &mut Solver, squares: &mut [Id], level: u32) -> Result<(), Interrupt> {
        let (reader, mut futures) = (solver.builder.reader(), [None; BATCH]);
        let mut passing = Chosen::default();
        for (place, &square) in squares.iter().enumerate() {
            let layers = reader.layers(square);
            if layers.back == EMPTY {
                futures[place] = flown(solver, square, level)?;
            } else if pass_each_other(solver, layers, level)? {
                passing.push(place, layers);
            }
        }
        advance_apart(solver, &mut passing, level, &mut futures)?;
        let mut mixed = Chosen::default();
        for (place, &square) in squares.iter().enumerate() {
            if futures[place].is_none() {
                mixed.push(place, reader.layers(square));
            }
        }
        advance_together(solver, &mut mixed, level, &mut futures)?;
        for (square, future) in squares.iter_mut().zip(futures.into_iter().flatten()) {
            *square = solver.builder.layered(future)?;
        }
        Ok(())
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

/// Finds the futures of squares whose layers pass each other, where the ships stay in their layers.
fn advance_apart(
    solver: &mut Solver,
    Chosen { places, layers }: &mut Chosen,
    level: u32,
    futures: &mut [Option<Layers>],
) -> Result<(), Interrupt> {
    if places.is_empty() {
        return Ok(());
    }
    solver.note_passing();
    for layer in &mut *layers {
        solver.advance::<Layered>(layer, level)?;
    }
    let reader = solver.builder.reader();
    for (index, &place) in places.iter().enumerate() {
        let [a, b] = [0, 1].map(|layer| reader.layers(layers[layer][index]));
        let either = |a: Id, b: Id| (a == EMPTY || b == EMPTY).then_some(a | b);
        let both = either(a.front, b.front).zip(either(a.back, b.back));
        futures[place] = both.map(|(front, back)| Layers { front, back });
    }
    Ok(())
}

/// The usual two rounds, on both layers in step.
fn advance_together(
    solver: &mut Solver,
    Chosen { places, layers }: &mut Chosen,
    level: u32,
    futures: &mut [Option<Layers>],
) -> Result<(), Interrupt> {
    if places.is_empty() {
        return Ok(());
    }
    let goes_all_the_way = solver.goes_all_the_way(level);
    let mut ninths = [Batch::new(), Batch::new()];
    for (ninths, squares) in ninths.iter_mut().zip(&*layers) {
        if is_blank(squares) {
            ninths.extend(squares.iter().map(|_| [EMPTY; 9]));
        } else if goes_all_the_way {
            solver.builder.ninths(squares, ninths)?;
        } else {
            solver.builder.middles(squares, level, ninths)?;
        }
    }
    if goes_all_the_way {
        advance_layers(solver, &mut ninths, level - 1)?;
    }
    let mut quarters = [Batch::new(), Batch::new()];
    for (quarters, ninths) in quarters.iter_mut().zip(&ninths) {
        match is_blank(ninths.as_flattened()) {
            true => quarters.extend(ninths.iter().map(|_| [EMPTY; 4])),
            false => solver.builder.regroup(ninths, quarters)?,
        }
    }
    advance_layers(solver, &mut quarters, level - 1)?;
    for (squares, quarters) in layers.iter_mut().zip(&quarters) {
        solver.builder.join(quarters, squares)?;
    }
    for (index, &place) in places.iter().enumerate() {
        let [front, back] = [layers[0][index], layers[1][index]];
        futures[place] = Some(Layers { front, back });
    }
    Ok(())
}

#[inline(always)]
fn is_blank(squares: &[Id]) -> bool {
    squares.iter().fold(EMPTY, |all, square| all | square) == EMPTY
}

/// Replaces the front and the back layers of squares by those of their futures.
#[inline(always)]
fn advance_layers<const N: usize>(
    solver: &mut Solver,
    [fronts, backs]: &mut [Batch<[Id; N]>; 2],
    level: u32,
) -> Result<(), Interrupt> {
    let (squares, backs) = (fronts.as_flattened_mut(), backs.as_flattened_mut());
    pair_up(&mut solver.builder, squares, backs)?;
    solver.advance::<Layered>(squares, level)?;
    let reader = solver.builder.reader();
    for (square, back) in squares.iter_mut().zip(backs) {
        Layers {
            front: *square,
            back: *back,
        } = reader.layers(*square);
    }
    Ok(())
}

/// Replaces each front layer by the square that it makes with its back layer.
#[inline(never)]
fn pair_up(builder: &mut Builder, squares: &mut [Id], backs: &[Id]) -> Result<(), Interrupt> {
    if is_blank(backs) {
        return Ok(());
    }
    for (place, (square, &back)) in squares.iter_mut().zip(backs).enumerate() {
        let front = *square;
        // A future depends only on the cells, so a layer that is alone stands for its square.
        *square = front | back;
        if (front != EMPTY) & (back != EMPTY) {
            builder.ask(place, Layers { front, back }.key());
        }
    }
    builder.answer(squares)
}
