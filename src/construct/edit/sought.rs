//! A part in each of its orientations and phases, as tests on rows of cells.

use std::collections::BTreeMap;

use crate::analysis::{Analyser, Identity, Kind, orientations_of, square};
use crate::construct::cells::cells_of;
use crate::construct::error::BuildError;
use crate::grid::{Budget, Cell, HashSet, Rect, Reservation};
use crate::pattern::{CellSet, Orientation, Patch, Pattern};
use crate::universe::Universe;

pub(super) const WIDEST: u64 = 4096;
/// In all its phases together.
const MOST_CELLS: u128 = 1 << 20;
/// The generations in which a part has to show that it repeats.
const PERIOD_BUDGET: u64 = 20_000;

/// One orientation of one phase.
pub(super) struct Look {
    pub(super) orientation: Orientation,
    pub(super) phase: u64,
    /// The top-left corner of its box, if the part's own is at (0, 0).
    pub(super) corner: Cell,
    /// From that corner, in reading order.
    pub(super) cells: Vec<Cell>,
    tests: Vec<Test>,
}

/// Of the 64 cells from `start` to the right, those in `mask` must be as in `live`.
struct Test {
    start: Cell,
    mask: u64,
    live: u64,
}

/// All the looks of a part. Of those that are alike it has the one of the lowest phase.
pub(super) struct Sought {
    pub(super) looks: Vec<Look>,
    /// The longest side of any.
    pub(super) size: u64,
    /// The numbers of the looks, by the nine cells around their first.
    by_start: Vec<Vec<usize>>,
    _memory: Reservation,
}

impl Sought {
    /// The part has its top-left corner at (0, 0) of the unbounded plane.
    pub(super) fn new(part: &Pattern, budget: &Budget) -> Result<Self, BuildError> {
        let (mut looks, mut seen, mut memory) =
            (Vec::new(), HashSet::default(), budget.reserve_nothing());
        let (mut by_start, mut size) = (vec![Vec::new(); 512], 0);
        let orientations = orientations_of(part.rule().try_binary()?);
        for (phase, cells) in (0..).zip(phases(part, budget)?) {
            size = size.max(side_of(&cells)?);
            for &orientation in &orientations {
                budget.yield_point()?;
                let mut cells = Vec::from_iter(cells.iter().map(|cell| orientation.apply(cell)));
                let corner = Rect::around(cells.iter().copied())
                    .map(Rect::top_left)
                    .unwrap_or_default();
                cells
                    .iter_mut()
                    .for_each(|cell| *cell = cell.offset(-corner.x, -corner.y));
                cells.sort_unstable_by_key(|cell| (cell.y, cell.x));
                if !seen.insert(cells.clone()) {
                    continue;
                }
                let tests = tests_for(&cells);
                memory.grow(2 * size_of_val(&cells[..]) + size_of_val(&tests[..]))?;
                let near = cells
                    .iter()
                    .map(|cell| cell.offset(1 - cells[0].x, 1))
                    .filter(|cell| (0..3).contains(&cell.x) && cell.y < 3);
                by_start[near.map(|cell| 1 << (3 * cell.y + cell.x)).sum::<usize>()]
                    .push(looks.len());
                looks.push(Look {
                    orientation,
                    phase,
                    corner,
                    cells,
                    tests,
                });
            }
        }
        Ok(Self {
            looks,
            size,
            by_start,
            _memory: memory,
        })
    }

    /// The number and the corner of each look whose first cell is this live one.
    pub(super) fn starting_at(
        &self,
        first: Cell,
        patch: &Patch,
    ) -> impl Iterator<Item = (usize, Cell)> {
        let start: u64 = (0..3)
            .map(|row| (patch.bits_from(first.offset(-1, row - 1)) & 7) << (3 * row))
            .sum();
        self.by_start[start as usize]
            .iter()
            .filter_map(move |&number| {
                let look = &self.looks[number];
                let corner = first.offset(-look.cells[0].x, 0);
                let passes = |test: &Test| {
                    patch.bits_from(corner.offset(test.start.x, test.start.y)) & test.mask
                        == test.live
                };
                (patch.middle.contains(corner) && look.tests.iter().all(passes))
                    .then_some((number, corner))
            })
    }
}

/// The cells must be alive, and all others that touch them dead.
fn tests_for(cells: &[Cell]) -> Vec<Test> {
    let mut words = BTreeMap::<(i64, i64), (u64, u64)>::new();
    for &cell in cells {
        for near in square(cell, 1) {
            let (mask, live) = words.entry((near.y, (near.x + 1) / 64)).or_default();
            let bit = 1 << ((near.x + 1) % 64);
            *mask |= bit;
            *live |= if near == cell { bit } else { 0 };
        }
    }
    let test = |((y, word), (mask, live))| Test {
        start: Cell::new(word * 64 - 1, y),
        mask,
        live,
    };
    let mut tests = Vec::from_iter(words.into_iter().map(test));
    // Most of a scene is dead, so the tests with live cells fail soonest.
    tests.sort_by_key(|test| test.live == 0);
    tests
}

pub(super) fn side_of(cells: &CellSet) -> Result<u64, BuildError> {
    let side = cells
        .bounds()
        .map_or(0, |all| all.width().max(all.height()));
    match side <= WIDEST && cells.population() <= MOST_CELLS {
        true => Ok(side),
        false => Err(BuildError::Unsuitable(
            "a part or its replacement may be at most 4,096 cells across, and have a million cells",
        )),
    }
}

/// What does not repeat has one phase. Those of a gun lack the ships that have left it.
fn phases(part: &Pattern, budget: &Budget) -> Result<Vec<CellSet>, BuildError> {
    let size = side_of(part.cells())?;
    let analyser = Analyser::new().within(budget).with_budget(PERIOD_BUDGET);
    let (period, is_gun) = match analyser.identify(part)? {
        Identity::Periodic(species) => (species.velocity().period(), false),
        Identity::Emitter(gun) if gun.kind() == Kind::Gun => (gun.velocity().period(), true),
        _ => (1, false),
    };
    if u128::from(period) * part.cells().population() > MOST_CELLS {
        return Err(BuildError::Unsuitable(
            "the part has more than a million cells in all its phases",
        ));
    }
    let (mut now, mut later) = (
        Universe::within(part, budget),
        Universe::within(part, budget),
    );
    // By then a ship that meets nothing has crossed the whole gun.
    later.step(if is_gun { 8 * size + 64 } else { 0 })?;
    let mut phases = Vec::new();
    for _ in 0..period {
        let mut cells = now.cells();
        if is_gun {
            let (ships, future) = (analyser.ships_in(&now.to_pattern())?, later.to_pattern());
            let gone = ships.iter().filter(|ship| ship.is_intact(&future));
            cells = cells.try_difference(&cells_of(gone, budget)?, budget)?;
            later.step(1)?;
        }
        phases.push(cells);
        now.step(1)?;
    }
    Ok(phases)
}
