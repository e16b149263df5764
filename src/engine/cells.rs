//! The plain engine: a hash set of live cells, and the definition of a generation.
//!
//! Only a live cell and its neighbours can be alive next, so a step never looks anywhere else.
//! The other engines are tested against this one.

use super::stepper::{Advance, Stepper, Summary, Watch};
use crate::grid::{Cell, HashMap, HashSet, LimitError, Rect, Topology};
use crate::pattern::{CellSet, CellSetBuilder};
use crate::rule::Rule;

/// A cell's entry in the set, and the entries of the neighbourhoods that it touches.
const BYTES_PER_CELL: usize = 400;

pub(super) struct CellsEngine {
    live: HashSet<Cell>,
    rule: Rule,
    topology: Topology,
    memory_limit: usize,
}

/// The 3×3 block around a cell in reading order, each with its bit in a rule's neighbourhood.
fn block_around(cell: Cell) -> impl Iterator<Item = (Cell, u16)> {
    (0..9).map(move |place| (cell.offset(place % 3 - 1, place / 3 - 1), 256 >> place))
}

impl CellsEngine {
    pub(super) fn new(
        cells: &CellSet,
        rule: Rule,
        topology: Topology,
        memory_limit: usize,
    ) -> Result<Self, LimitError> {
        let mut engine = Self {
            live: HashSet::default(),
            rule,
            topology,
            memory_limit,
        };
        engine.check_room(cells.population())?;
        engine.live.extend(cells.iter());
        Ok(engine)
    }

    fn check_room(&self, population: u128) -> Result<(), LimitError> {
        if population > (self.memory_limit / BYTES_PER_CELL) as u128 {
            return Err(LimitError::Memory {
                limit: self.memory_limit,
            });
        }
        Ok(())
    }

    /// For every cell that sees a live one, its 3×3 neighbourhood.
    fn neighbourhoods(&self) -> HashMap<Cell, u16> {
        let mut seen: HashMap<Cell, u16> = HashMap::default();
        for &cell in &self.live {
            for (position, bit) in block_around(cell) {
                if self.topology.holds(position) {
                    // The live cell is on the opposite side of this neighbour's block.
                    *seen.entry(position).or_default() |= 256 / bit;
                } else if let Some(neighbour) = self.topology.resolve(position) {
                    // Across an edge, directions may be mirrored or turned: look from there.
                    for (position, bit) in block_around(neighbour) {
                        if self.topology.resolve(position) == Some(cell) {
                            *seen.entry(neighbour).or_default() |= bit;
                        }
                    }
                }
            }
        }
        seen
    }

    fn step(&mut self) -> Result<(), LimitError> {
        let next: HashSet<Cell> = (self.neighbourhoods().into_iter())
            .filter_map(|(cell, block)| self.rule.next(block).then_some(cell))
            .collect();
        self.check_room(next.len() as u128)?;
        self.live = next;
        Ok(())
    }
}

impl Stepper for CellsEngine {
    fn advance(&mut self, generations: u64, watch: &Watch) -> Advance {
        let mut done = 0;
        let outcome = (0..generations).try_for_each(|_| {
            watch.check()?;
            self.step()?;
            done += 1;
            Ok(())
        });
        Advance {
            generations: done,
            outcome,
        }
    }

    fn cells(&self) -> Result<CellSet, LimitError> {
        let mut builder = CellSetBuilder::within(&crate::grid::Budget::unlimited());
        self.live
            .iter()
            .try_for_each(|&cell| builder.add_bits(cell, 1))
            .and_then(|()| builder.finish())
            .map_err(crate::grid::StepError::into_limit)
    }

    fn summary(&self) -> Summary {
        let boxes = self.live.iter().map(|&cell| Rect::from_corners(cell, cell));
        Summary {
            population: self.live.len() as u128,
            bounds: boxes.reduce(Rect::union),
        }
    }
}
