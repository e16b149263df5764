//! Writes a tree as a macrocell file, each distinct square once.

use std::borrow::Cow;

use hashbrown::hash_map::Entry;

use super::{LEAF_LEVEL, quarter_corner, root_corner};
use crate::format::output::{Marks, Output, pool_for_copies};
use crate::format::script::description_in_place;
use crate::format::{FormatError, embedded};
use crate::grid::{Budget, HashMap, Rect, StepError};
use crate::pattern::{BLOCK_LEVEL, Block, CellSet, Frame, Pattern, QuadId, Quads, Stack};
use crate::rule::{State, States};

pub(in crate::format) fn write(pattern: &Pattern, out: &mut Output<'_>) -> Result<(), FormatError> {
    out.line("[M2] (sparselife)")?;
    out.line(format!("#R {}", pattern.rule_string()))?;
    if pattern.generation() > 0 {
        out.line(format!("#G {}", pattern.generation()))?;
    }
    out.describe(&description_in_place(pattern), &Marks::HASH)?;
    out.embed_rule(pattern, embedded::MARK)?;
    match pattern.states() {
        // Golly's algorithms for the other rules take no pictures, even of two states.
        States::Two if pattern.rule().is_like_life() => write_planes([pattern.cells()], out),
        _ => write_planes(pattern.map().planes(), out),
    }
}

/// One plane is written with 8×8 pictures, and more with 2×2 squares of states.
fn write_planes<const N: usize>(
    planes: [&CellSet; N],
    out: &mut Output<'_>,
) -> Result<(), FormatError> {
    let stack = centred(planes, out.budget())?;
    let mut writer = Writer {
        out,
        count: 0,
        leaves: HashMap::default(),
        smallest: HashMap::default(),
        branches: HashMap::default(),
        visited: HashMap::default(),
    };
    stack.root().map_or(Ok(0), |root| writer.node(root))?;
    Ok(())
}

/// The cells on the grid of squares that the format prescribes.
fn centred<const N: usize>(planes: [&CellSet; N], budget: &Budget) -> Result<Stack<N>, StepError> {
    let bounds = planes.into_iter().filter_map(CellSet::bounds);
    match bounds.reduce(Rect::union) {
        Some(bounds) => Stack::cut(planes, root_frame(bounds), &pool_for_copies(budget)),
        None => Stack::of(planes, budget),
    }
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
struct Writer<'a, 'o, const N: usize> {
    out: &'a mut Output<'o>,
    /// The output limit keeps this within 32 bits.
    count: u32,
    /// 8×8 squares, a byte to a row of each plane.
    leaves: HashMap<[u64; N], u32>,
    /// 2×2 squares, by their states.
    smallest: HashMap<[u32; 4], u32>,
    branches: HashMap<[u32; 4], u32>,
    visited: HashMap<[QuadId; N], u32>,
}

impl<const N: usize> Writer<'_, '_, N> {
    fn node(&mut self, node: Quads<N>) -> Result<u32, FormatError> {
        if let Some(&number) = self.visited.get(&node.id()) {
            return Ok(number);
        }
        self.out.budget().yield_point()?;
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
        blocks: &[Cow<Block>; N],
        level: u32,
        (x, y): (usize, usize),
    ) -> Result<u32, FormatError> {
        if level == LEAF_LEVEL {
            let part = |block: &Cow<Block>| std::array::from_fn(|row| (block[y + row] >> x) as u8);
            return self.leaf(blocks.each_ref().map(part).map(u64::from_le_bytes));
        }
        self.branch(level, |writer, place| {
            let (dx, dy) = quarter_corner(place, level);
            writer.part_of_block(blocks, level - 1, (x + dx, y + dy))
        })
    }

    fn leaf(&mut self, planes: [u64; N]) -> Result<u32, FormatError> {
        if planes == [0; N] {
            return Ok(0);
        }
        if let Some(&number) = self.leaves.get(&planes) {
            return Ok(number);
        }
        let number = match planes[..] {
            [cells] => self.picture(cells)?,
            _ => self.part_of_leaf(planes, LEAF_LEVEL, (0, 0))?,
        };
        self.leaves.insert(planes, number);
        Ok(number)
    }

    fn part_of_leaf(
        &mut self,
        planes: [u64; N],
        level: u32,
        (x, y): (usize, usize),
    ) -> Result<u32, FormatError> {
        if level == 0 {
            let bits = planes
                .into_iter()
                .map(|cells| cells >> (8 * y + x) & 1 == 1);
            return Ok(State::from_bits(bits).number().into());
        }
        self.branch(level, |writer, place| {
            let (dx, dy) = quarter_corner(place, level);
            writer.part_of_leaf(planes, level - 1, (x + dx, y + dy))
        })
    }

    fn picture(&mut self, cells: u64) -> Result<u32, FormatError> {
        for &row in &cells.to_le_bytes()[..=cells.ilog2() as usize / 8] {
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
        let known = match level {
            1 => &mut self.smallest,
            _ => &mut self.branches,
        };
        match known.entry(quarters) {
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
        assert!(centred([&off_grid], &budget).is_ok());
        budget.progress().cancel();
        let outcome = centred([&off_grid], &budget);
        assert!(matches!(outcome, Err(StepError::Cancelled)));
    }
}
