//! The headings and the lanes of a plain square, found once and kept in its note.
//!
//! Both follow from those of its nine overlapping parts. A square with cells only at its edges is
//! steady under any heading, so the lanes are found later, for the axis that is asked about.
//! Threads may overwrite each other's notes, each of which is true.

use std::sync::atomic::Ordering::{Acquire, Release};

use super::heading::{Axis, Headings};
use super::lanes::Bands;
use super::windows::{FindHeadings, FindLanes};
use crate::engine::hashlife::future::Solver;
use crate::engine::hashlife::node::{EMPTY, Id, Layers, WINDOW_LEVEL};
use crate::engine::hashlife::store::Interrupt;

/// The lanes of larger squares do not fit their numbers.
const HIGHEST_LEVEL_WITH_LANES: u32 = 29;

// A note has the headings in its lowest byte, and then these.
const HAS_HEADINGS: u64 = 1 << 8;
/// One bit for each axis; at most one is set.
const LANES_AXIS_SHIFT: u32 = 9;
/// The leaf that holds the bands.
const LANES_SHIFT: u32 = 32;

/// The headings under which the square is steady.
pub(super) fn headings(solver: &mut Solver, square: Id, level: u32) -> Result<Headings, Interrupt> {
    if square == EMPTY {
        return Ok(Headings::ALL);
    }
    let note = solver.builder.note(square);
    let known = note.load(Acquire);
    if known & HAS_HEADINGS != 0 {
        return Ok(Headings(known as u8));
    }
    let reader = solver.builder.reader();
    let found = if level == WINDOW_LEVEL {
        solver.kernel().run(FindHeadings(reader, square))
    } else {
        solver.count_work(1)?;
        // The quarters cost no new nodes, and mostly settle the matter.
        match common_headings(solver, reader.quarters(square), level - 1)? {
            Headings::NONE => Headings::NONE,
            _ => {
                let parts = solver.builder.ninths_of(square)?;
                common_headings(solver, parts, level - 1)?
            }
        }
    };
    note.store(HAS_HEADINGS | u64::from(found.0), Release);
    Ok(found)
}

fn common_headings<const N: usize>(
    solver: &mut Solver,
    squares: [Id; N],
    level: u32,
) -> Result<Headings, Interrupt> {
    let mut common = Headings::ALL;
    for place in solver.in_own_order(N) {
        common = common.and(headings(solver, squares[place], level)?);
        if common == Headings::NONE {
            break;
        }
    }
    Ok(common)
}

/// The lanes of a square that is steady along this axis, counted from its corner.
fn lanes(solver: &mut Solver, square: Id, level: u32, axis: Axis) -> Result<Bands, Interrupt> {
    let (reader, note) = (solver.builder.reader(), solver.builder.note(square));
    let (known, has_lanes) = (note.load(Acquire), 1 << (LANES_AXIS_SHIFT + axis as u32));
    if known & has_lanes != 0 {
        return Ok(Bands::from_leaf(reader.leaf((known >> LANES_SHIFT) as Id)));
    }
    let mut bands = Bands::default();
    if level == WINDOW_LEVEL {
        bands = solver.kernel().run(FindLanes(reader, square, axis));
    } else {
        solver.count_work(1)?;
        let parts = solver.builder.ninths_of(square)?;
        for place in solver
            .in_own_order(9)
            .filter(|&place| parts[place] != EMPTY)
        {
            let offset = axis.lane(place as i32 % 3, place as i32 / 3) << (level - 2);
            bands.include(&lanes(solver, parts[place], level - 1, axis)?, offset);
        }
    }
    let leaf = u64::from(solver.builder.leaf(bands.to_leaf())?);
    let of_headings = known & ((1 << LANES_AXIS_SHIFT) - 1);
    note.store(of_headings | has_lanes | leaf << LANES_SHIFT, Release);
    Ok(bands)
}

/// Whether the two layers of a square are sure not to affect each other within its future.
pub(super) fn pass_each_other(
    solver: &mut Solver,
    Layers { front, back }: Layers,
    level: u32,
) -> Result<bool, Interrupt> {
    if level > HIGHEST_LEVEL_WITH_LANES {
        return Ok(false);
    }
    let of_front = headings(solver, front, level)?;
    if of_front == Headings::NONE {
        return Ok(false);
    }
    let Some(axis) = of_front.axis_shared_with(headings(solver, back, level)?) else {
        return Ok(false);
    };
    let front = lanes(solver, front, level, axis)?;
    Ok(front.is_clear_of(&lanes(solver, back, level, axis)?, axis.reach()))
}
