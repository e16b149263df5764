//! The plain engine for B0, Generations, Larger than Life, Investigator and rule files: a hash table
//! of the cells that are not in state 0, and the definition of a generation under those rules.
//!
//! Only those cells and the ones that see them can be anything but 0 next.

use super::options::Engine;
use super::stepper::{Advance, Stepper, Summary, Watch};
use crate::grid::{Budget, BudgetMap, ByPatch, Cell, Rect, StepError, Topology};
use crate::pattern::CellMap;
use crate::rule::{Larger, Near, State, States};

type Table = BudgetMap<Cell, u8, ByPatch<0>>;
type Seen<T> = BudgetMap<Cell, T, ByPatch<0x5555_5555_5555_5555>>;

/// A rule whose cells engines hold as numbers.
#[derive(Clone, Copy)]
pub(super) enum StateRule {
    Near(Near),
    Larger(&'static Larger),
}

impl StateRule {
    /// The states that engines see, which under B0 are one more than the rule's.
    pub(super) fn states(&self) -> States {
        match self {
            Self::Near(Near::Super(..)) => States::Super,
            Self::Near(rule) => States::up_to(rule.highest()),
            Self::Larger(rule) => States::up_to(rule.highest() + u8::from(rule.is_strobing())),
        }
    }
}

pub(super) struct AnyCellsEngine {
    table: Table,
    rule: StateRule,
    topology: Topology,
    budget: Budget,
}

impl AnyCellsEngine {
    pub(super) fn new(
        map: &CellMap,
        rule: StateRule,
        topology: Topology,
        budget: &Budget,
    ) -> Result<Self, StepError> {
        let count = usize::try_from(map.live().population()).unwrap_or(usize::MAX);
        // A hopeless set is not even loaded.
        drop(budget.reserve(count.saturating_mul(size_of::<(Cell, u8)>()))?);
        let mut table = Table::new(budget);
        for (plane, cells) in map.planes().into_iter().enumerate() {
            for cell in cells.iter() {
                budget.yield_point()?;
                *table.entry(cell)?.or_default() |= 1 << plane;
            }
        }
        let budget = budget.clone();
        Ok(Self {
            table,
            rule,
            topology,
            budget,
        })
    }

    fn state_at(&self, position: Cell) -> u8 {
        let cell = self.topology.resolve(position);
        cell.and_then(|cell| self.table.get(&cell).copied())
            .unwrap_or(0)
    }

    fn after_near(&self, rule: &Near, budget: &Budget) -> Result<Table, StepError> {
        let around =
            |cell: Cell, place: usize| cell.offset(place as i64 % 3 - 1, place as i64 / 3 - 1);
        let (mut seen, mut next) = (Seen::new(budget), Table::new(budget));
        for &cell in self.table.keys() {
            budget.yield_point()?;
            for neighbour in (0..9).filter_map(|place| self.topology.resolve(around(cell, place))) {
                seen.insert(neighbour, ())?;
            }
        }
        for &cell in seen.keys() {
            budget.yield_point()?;
            let block = std::array::from_fn(|place| self.state_at(around(cell, place)));
            if let state @ 1.. = rule.next(block) {
                next.insert(cell, state)?;
            }
        }
        Ok(next)
    }

    fn after_larger(&self, rule: &Larger, budget: &Budget) -> Result<Table, StepError> {
        let (mut totals, mut next) = (Seen::<i64>::new(budget), Table::new(budget));
        let span = || -rule.reach()..=rule.reach();
        for (&cell, &state) in self.table.iter() {
            totals.entry(cell)?.or_default();
            let value = rule.value(state);
            for down in span().filter(|_| value != 0) {
                budget.yield_point()?;
                for right in span() {
                    // The cell that sees this one so far right and down.
                    let position = cell.offset((-right).into(), (-down).into());
                    let Some(other) = self.topology.resolve(position) else {
                        continue;
                    };
                    let is_flipped = rule.is_flipped(other, self.topology);
                    let weight = rule.weight(right, if is_flipped { -down } else { down });
                    if weight != 0 {
                        *totals.entry(other)?.or_default() += i64::from(weight * value);
                    }
                }
            }
        }
        let is_odd = self.table.values().next() == Some(&2);
        for (&cell, &total) in totals.iter() {
            budget.yield_point()?;
            if let state @ 1.. = rule.next(self.state_at(cell), total, is_odd) {
                next.insert(cell, state)?;
            }
        }
        Ok(next)
    }
}

impl Stepper for AnyCellsEngine {
    fn kind(&self) -> Engine {
        Engine::Cells
    }

    fn advance(&mut self, generations: u64, watch: &Watch) -> Advance {
        let budget = self.budget.with_progress(watch.progress);
        Advance::one_by_one(generations, watch, || {
            self.table = match &self.rule {
                StateRule::Near(rule) => self.after_near(rule, &budget)?,
                StateRule::Larger(rule) => self.after_larger(rule, &budget)?,
            };
            Ok(())
        })
    }

    fn cells(&self, budget: &Budget) -> Result<CellMap, StepError> {
        let cells = (self.table.iter()).map(|(&cell, &state)| (cell, State::from(state)));
        CellMap::try_from_cells(cells, budget)?.try_counted_as(self.rule.states(), budget)
    }

    fn summary(&self) -> Summary {
        Summary {
            population: self.table.len() as u128,
            bounds: Rect::around(self.table.keys().copied()),
        }
    }
}
