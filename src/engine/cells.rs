//! The plain engine: a hash set of live cells, and the definition of a generation.
//!
//! Only a live cell and its neighbours can be alive next, so a step never looks anywhere else.
//! The other engines are tested against this one.

use super::cell_states::CellStates;
use super::options::Engine;
use super::stepper::{Advance, Stepper, Summary, Watch};
use crate::grid::{
    Budget, BudgetMap, ByPatch, Cell, Rect, Reservation, StepError, Topology, table_bytes,
};
use crate::pattern::{CellMap, CellSet};
use crate::rule::{Binary, CENTRE, States};

type LiveCells = hashbrown::HashSet<Cell, ByPatch<0>>;
type Neighbourhoods = BudgetMap<Cell, u16, ByPatch<0x5555_5555_5555_5555>>;

pub(super) struct CellsEngine {
    live: LiveCells,
    /// Covers `live`.
    memory: Reservation,
    /// How many cells saw a live one in the last step. The next will be much the same.
    last_seen: usize,
    /// `None` under a two-state rule.
    states: Option<CellStates>,
    rule: Binary,
    topology: Topology,
    budget: Budget,
}

/// The 3×3 block around a cell in reading order, each with its bit in a rule's neighbourhood.
fn block_around(cell: Cell) -> impl Iterator<Item = (Cell, u16)> {
    (0..9).map(move |place| (cell.offset(place % 3 - 1, place / 3 - 1), 256 >> place))
}

/// A set of these cells, which are so many, and its memory.
fn collect(
    cells: impl Iterator<Item = Cell>,
    count: usize,
    budget: &Budget,
) -> Result<(LiveCells, Reservation), StepError> {
    let memory = budget.reserve(table_bytes::<Cell>(count))?;
    let mut set = LiveCells::default();
    set.try_reserve(count).map_err(|_| budget.out_of_memory())?;
    for cell in cells {
        budget.yield_point()?;
        set.insert(cell);
    }
    Ok((set, memory))
}

impl CellsEngine {
    pub(super) fn new(
        map: &CellMap,
        rule: Binary,
        states: States,
        topology: Topology,
        budget: &Budget,
    ) -> Result<Self, StepError> {
        let cells = map.live();
        let count = usize::try_from(cells.population()).unwrap_or(usize::MAX);
        // A step needs an entry for every live cell at least, so a hopeless set is not even loaded.
        let neighbourhoods = budget.reserve(table_bytes::<(Cell, u16)>(count))?;
        let (live, memory) = collect(cells.iter(), count, budget)?;
        drop(neighbourhoods);
        Ok(Self {
            live,
            memory,
            last_seen: count,
            states: (states != States::Two)
                .then(|| CellStates::new(map, rule, topology, budget))
                .transpose()?,
            rule,
            topology,
            budget: budget.clone(),
        })
    }

    /// For every cell that sees a live one, its 3×3 neighbourhood.
    fn neighbourhoods(&self, budget: &Budget) -> Result<Neighbourhoods, StepError> {
        let mut seen = Neighbourhoods::expecting(self.last_seen, budget);
        for &cell in &self.live {
            budget.yield_point()?;
            for (position, bit) in block_around(cell) {
                if self.topology.holds(position) {
                    // The live cell is on the opposite side of this neighbour's block.
                    *seen.entry(position)?.or_default() |= 256 / bit;
                } else if let Some(neighbour) = self.topology.resolve(position) {
                    // Across an edge, directions may be mirrored or turned: look from there.
                    for (position, bit) in block_around(neighbour) {
                        if self.topology.resolve(position) == Some(cell) {
                            *seen.entry(neighbour)?.or_default() |= bit;
                        }
                    }
                }
            }
        }
        Ok(seen)
    }

    /// On failure the cells are as they were.
    fn step(&mut self, budget: &Budget) -> Result<(), StepError> {
        let neighbourhoods = self.neighbourhoods(budget)?;
        let (rule, mut count, mut flips) = (self.rule, 0, 0);
        let is_flipped = |block: u16| rule.next(block) != (block & CENTRE != 0);
        for &block in neighbourhoods.values() {
            budget.yield_point()?;
            count += usize::from(rule.next(block));
            flips += usize::from(is_flipped(block));
        }
        let next = neighbourhoods
            .iter()
            .filter(|&(_, &block)| rule.next(block));
        let (mut live, memory) = collect(next.map(|(&cell, _)| cell), count, budget)?;
        if let Some(states) = &mut self.states {
            let flipped = (neighbourhoods
                .iter()
                .filter(|&(_, &block)| is_flipped(block)))
            .map(|(&cell, &block)| (cell, rule.next(block)));
            let changes = states.changes(flipped, flips, |cell| live.contains(&cell), budget)?;
            states.apply(&changes);
            for cell in &changes.overruled {
                live.remove(cell);
            }
        }
        (self.live, self.memory) = (live, memory);
        self.last_seen = neighbourhoods.len();
        Ok(())
    }
}

impl Stepper for CellsEngine {
    fn kind(&self) -> Engine {
        Engine::Cells
    }

    fn advance(&mut self, generations: u64, watch: &Watch) -> Advance {
        let budget = self.budget.with_progress(watch.progress);
        Advance::one_by_one(generations, watch, || self.step(&budget))
    }

    fn cells(&self, budget: &Budget) -> Result<CellMap, StepError> {
        match &self.states {
            Some(states) => states.to_map(budget),
            None => CellSet::try_from_cells(self.live.iter().copied(), budget).map(CellMap::from),
        }
    }

    fn summary(&self) -> Summary {
        let boxes = self.live.iter().map(|&cell| Rect::from_corners(cell, cell));
        Summary {
            population: self.live.len() as u128,
            bounds: boxes.reduce(Rect::union),
        }
    }
}
