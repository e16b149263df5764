//! The states of the plain engine's cells, under a History or Super rule.
//!
//! A state can change only where a cell is born or dies, beside a wall, or if it is one of Super's
//! restless ones. A step gives those cells to `State::next`, which is the definition.

use super::history::cells_beside;
use crate::grid::{Budget, ByPatch, Cell, Reservation, StepError, Topology, table_bytes};
use crate::pattern::CellMap;
use crate::rule::{Binary, State, StateSet, States};

type Table = hashbrown::HashMap<Cell, State, ByPatch<0>>;

pub(super) struct CellStates {
    /// Every cell that is not in state 0.
    table: Table,
    beside_walls: Vec<Cell>,
    restless: Vec<Cell>,
    /// Empty if no state depends on those around it, as in a History pattern with no wall.
    neighbour_offsets: Vec<(i64, i64)>,
    topology: Topology,
    /// These cover the table, and the lists.
    table_memory: Reservation,
    _list_memory: Reservation,
}

/// The cells that may change in a step, and their next states. A cell may come twice.
pub(super) struct Changes {
    list: Vec<(Cell, State)>,
    /// The cells that would be alive next if it were not for a wall.
    pub(super) overruled: Vec<Cell>,
    _memory: Reservation,
}

impl CellStates {
    pub(super) fn new(
        map: &CellMap,
        rule: Binary,
        topology: Topology,
        budget: &Budget,
    ) -> Result<Self, StepError> {
        let beside = cells_beside(
            &map.try_cells_in(State::WALL, budget)?,
            rule,
            topology,
            budget,
        )?;
        let count = |cells: u128| usize::try_from(cells).unwrap_or(usize::MAX);
        let occupied = count(map.try_occupied(budget)?.population());
        // No step makes a cell restless, and each of them has one of the two highest bits.
        let [_, _, _, eights, sixteens, ..] = map.planes().map(|plane| plane.population());
        let listed = count(beside.population() + eights + sixteens);
        let looks_around = !beside.is_empty() || map.states_needed() == States::Super;
        let mut states = Self {
            _list_memory: budget.reserve(listed.saturating_mul(size_of::<Cell>()))?,
            table: Table::default(),
            beside_walls: beside.iter().collect(),
            restless: Vec::new(),
            neighbour_offsets: match looks_around {
                true => rule.neighbour_offsets(),
                false => Vec::new(),
            },
            topology,
            table_memory: budget.reserve_nothing(),
        };
        states.make_room(occupied, budget)?;
        for state in States::Super.all() {
            for cell in map.try_cells_in(state, budget)?.iter() {
                budget.yield_point()?;
                states.table.insert(cell, state);
                states.restless.extend(state.is_restless().then_some(cell));
            }
        }
        Ok(states)
    }

    /// The entries are copied here, so that a cancel is heard and loses nothing.
    fn make_room(&mut self, more: usize, budget: &Budget) -> Result<(), StepError> {
        let needed = self.table.len().saturating_add(more);
        if needed <= self.table.capacity() {
            return Ok(());
        }
        let capacity = needed.max(self.table.len() / 2 * 3);
        let memory = budget.reserve(table_bytes::<(Cell, State)>(capacity))?;
        let mut larger = Table::default();
        (larger.try_reserve(capacity)).map_err(|_| budget.out_of_memory())?;
        for (&cell, &state) in &self.table {
            budget.yield_point()?;
            larger.insert(cell, state);
        }
        (self.table, self.table_memory) = (larger, memory);
        Ok(())
    }

    fn state(&self, cell: Cell) -> State {
        self.table.get(&cell).copied().unwrap_or_default()
    }

    fn near(&self, cell: Cell) -> StateSet {
        (self.neighbour_offsets.iter())
            .filter_map(|&(dx, dy)| self.topology.resolve(cell.offset(dx, dy)))
            .map(|neighbour| self.state(neighbour))
            .collect()
    }

    /// Works out a step, and makes room for it. `flipped` gives the `count` cells that the
    /// two-state rule would bring to life or kill, each with its verdict. `lives` gives any cell's.
    pub(super) fn changes(
        &mut self,
        flipped: impl Iterator<Item = (Cell, bool)>,
        count: usize,
        lives: impl Fn(Cell) -> bool,
        budget: &Budget,
    ) -> Result<Changes, StepError> {
        let most = count + self.beside_walls.len() + self.restless.len();
        let memory = budget.reserve(most * size_of::<(Cell, State)>())?;
        let (mut list, mut overruled, mut new_entries) = (Vec::with_capacity(most), Vec::new(), 0);
        let others = self.beside_walls.iter().chain(&self.restless);
        for (cell, lives) in flipped.chain(others.map(|&cell| (cell, lives(cell)))) {
            budget.yield_point()?;
            let state = self.state(cell);
            new_entries += usize::from(state == State::EMPTY);
            let next = state.next(lives, self.near(cell));
            list.push((cell, next));
            overruled.extend((lives && !next.is_alive()).then_some(cell));
        }
        self.make_room(new_entries, budget)?;
        Ok(Changes {
            list,
            overruled,
            _memory: memory,
        })
    }

    pub(super) fn apply(&mut self, changes: &Changes) {
        for &(cell, state) in &changes.list {
            match state {
                State::EMPTY => self.table.remove(&cell),
                _ => self.table.insert(cell, state),
            };
        }
        let mut restless = std::mem::take(&mut self.restless);
        restless.retain(|&cell| self.state(cell).is_restless());
        self.restless = restless;
    }

    pub(super) fn to_map(&self, budget: &Budget) -> Result<CellMap, StepError> {
        let cells = self.table.iter().map(|(&cell, &state)| (cell, state));
        CellMap::try_from_cells(cells, budget)
    }
}
