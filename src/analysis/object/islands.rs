//! The groups of cells that touch.

use super::shape::square;
use crate::grid::{Cell, HashSet};
use crate::pattern::CellSet;

/// Each is in order, and they come in the order of the cells.
pub(crate) fn islands(cells: &[Cell]) -> Vec<Vec<Cell>> {
    let (mut left, mut islands) = (HashSet::from_iter(cells.iter().copied()), Vec::new());
    for first in cells {
        let (mut island, mut done) = (Vec::from_iter(left.take(first)), 0);
        while let Some(&cell) = island.get(done) {
            island.extend(square(cell, 1).filter(|near| left.remove(near)));
            done += 1;
        }
        island.sort_unstable();
        islands.extend((!island.is_empty()).then_some(island));
    }
    islands
}

/// Whether the cells of the island, which is in order, are alive and no others touch them.
pub(crate) fn stands_alone(island: &[Cell], cells: &CellSet) -> bool {
    let mut near = island.iter().flat_map(|&cell| square(cell, 1));
    near.all(|cell| cells.contains(cell) == island.binary_search(&cell).is_ok())
}
