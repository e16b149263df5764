//! Writes a tree as a macrocell file, each distinct square once.

use hashbrown::hash_map::Entry;

use super::{LEAF_LEVEL, quarter_corner, root_corner};
use crate::format::FormatError;
use crate::format::output::{Marks, Output};
use crate::grid::{Budget, HashMap, Rect, StepError};
use crate::pattern::{BLOCK_LEVEL, Block, CellSet, Frame, Pattern, Quad, QuadId, Tree};
use crate::sys::default_memory_limit;

pub(in crate::format) fn write(pattern: &Pattern, out: &mut Output<'_>) -> Result<(), FormatError> {
    out.line("[M2] (sparselife)")?;
    out.line(format!("#R {}", pattern.rule_string()))?;
    if pattern.generation() > 0 {
        out.line(format!("#G {}", pattern.generation()))?;
    }
    out.describe(pattern.info(), &Marks::HASH)?;
    if let Some(root) = centred_tree(pattern.cells(), out.budget())? {
        let mut writer = Writer {
            out,
            count: 0,
            leaves: HashMap::default(),
            branches: HashMap::default(),
            visited: HashMap::default(),
        };
        writer.node(Quad::of(&root))?;
    }
    Ok(())
}

/// The cells on the grid of squares that the format prescribes. If theirs is another, this is a
/// copy, and may be far larger. It gets a pool of its own, so that cells that fit can be saved.
fn centred_tree(cells: &CellSet, budget: &Budget) -> Result<Tree, StepError> {
    let Some(bounds) = cells.bounds() else {
        return Ok(None);
    };
    let pool = Budget::new(budget.memory_limit().max(default_memory_limit()));
    cells.try_cut(root_frame(bounds), &pool.with_progress(budget.progress()))
}

/// The smallest root, of a block or more, that holds these cells.
fn root_frame(bounds: Rect) -> Frame {
    // Each is the distance from the centre to the far side of an outermost cell.
    let reach = [
        -bounds.left(),
        bounds.right() + 1,
        1 - bounds.top(),
        bounds.bottom(),
    ];
    let half = reach
        .into_iter()
        .fold(1, i64::max)
        .unsigned_abs()
        .next_power_of_two();
    let level = (half.ilog2() + 1).max(BLOCK_LEVEL);
    Frame {
        level,
        corner: root_corner(level),
    }
}

/// Each method writes a square unless an equal one has been written, and gives its number.
struct Writer<'a, 'o> {
    out: &'a mut Output<'o>,
    /// The output limit keeps this within 32 bits.
    count: u32,
    leaves: HashMap<u64, u32>,
    branches: HashMap<[u32; 4], u32>,
    visited: HashMap<QuadId, u32>,
}

impl Writer<'_, '_> {
    fn node(&mut self, node: Quad) -> Result<u32, FormatError> {
        if let Some(&number) = self.visited.get(&node.id()) {
            return Ok(number);
        }
        self.out.budget().check()?;
        let number = if node.is_block() {
            self.part_of_block(&node.rows(), BLOCK_LEVEL, (0, 0))?
        } else {
            let quarters = node.quarters();
            self.branch(node.level(), |writer, place| {
                quarters[place].map_or(Ok(0), |quarter| writer.node(quarter))
            })?
        };
        if node.is_shared() {
            self.visited.insert(node.id(), number);
        }
        Ok(number)
    }

    fn part_of_block(
        &mut self,
        block: &Block,
        level: u32,
        (x, y): (usize, usize),
    ) -> Result<u32, FormatError> {
        if level == LEAF_LEVEL {
            return self.leaf(std::array::from_fn(|row| (block[y + row] >> x) as u8));
        }
        self.branch(level, |writer, place| {
            let (dx, dy) = quarter_corner(place, level);
            writer.part_of_block(block, level - 1, (x + dx, y + dy))
        })
    }

    fn leaf(&mut self, rows: [u8; 8]) -> Result<u32, FormatError> {
        let Some(last) = rows.iter().rposition(|&row| row != 0) else {
            return Ok(0);
        };
        match self.leaves.entry(u64::from_le_bytes(rows)) {
            Entry::Occupied(known) => return Ok(*known.get()),
            Entry::Vacant(place) => place.insert(self.count + 1),
        };
        for &row in &rows[..=last] {
            let symbols: [u8; 8] = std::array::from_fn(|x| b".*"[usize::from(row >> x & 1)]);
            self.out.push(&symbols[..8 - row.leading_zeros() as usize]);
            self.out.push("$");
        }
        self.end_node()
    }

    fn branch(
        &mut self,
        level: u32,
        mut quarter: impl FnMut(&mut Self, usize) -> Result<u32, FormatError>,
    ) -> Result<u32, FormatError> {
        let mut quarters = [0; 4];
        for (place, number) in quarters.iter_mut().enumerate() {
            *number = quarter(self, place)?;
        }
        if quarters == [0; 4] {
            return Ok(0);
        }
        match self.branches.entry(quarters) {
            Entry::Occupied(known) => return Ok(*known.get()),
            Entry::Vacant(place) => place.insert(self.count + 1),
        };
        self.out.push_number(level.into());
        for number in quarters {
            self.out.push(" ");
            self.out.push_number(number.into());
        }
        self.end_node()
    }

    fn end_node(&mut self) -> Result<u32, FormatError> {
        self.out.end_line()?;
        self.count += 1;
        Ok(self.count)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_copy_for_saving_can_be_cancelled_but_takes_nothing_from_the_budget() {
        let soup = CellSet::soup(Rect::new(0, 0, 512, 512).unwrap(), 0.5, 1).unwrap();
        let off_grid = soup.translated(3, 5).unwrap();
        let budget = Budget::new(1);
        assert!(centred_tree(&off_grid, &budget).is_ok());
        budget.progress().cancel();
        let outcome = centred_tree(&off_grid, &budget);
        assert!(matches!(outcome, Err(StepError::Cancelled)));
    }
}
