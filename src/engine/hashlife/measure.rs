//! The population and the bounds of a tree, without a copy of its cells.

use super::export::block_of;
use super::node::{EMPTY, Id, Reader};
use super::root::Root;
use crate::engine::stepper::Summary;
use crate::grid::{Budget, HashMap, Progress, Rect, StepError};
use crate::pattern::BLOCK_LEVEL;

/// A remembered size takes more memory than its node. So beyond this many, only those are
/// remembered that took `COSTLY_VISITS` to find.
const ALWAYS_REMEMBERED: usize = 1 << 17;
const COSTLY_VISITS: u64 = 48;

/// The size of a square's contents, as if every shared part were written out.
#[derive(Clone, Copy, Default)]
pub(super) struct Size {
    pub(super) population: u128,
    /// The 64×64 blocks that have a live cell.
    pub(super) blocks: u128,
}

impl Size {
    pub(super) fn plus(self, other: Self) -> Self {
        Self {
            population: self.population.saturating_add(other.population),
            blocks: self.blocks.saturating_add(other.blocks),
        }
    }
}

pub(super) fn size(
    reader: Reader,
    root: Root,
    plane: Option<usize>,
    progress: &Progress,
) -> Result<Size, StepError> {
    let mut count = Count {
        reader,
        plane,
        progress,
        known: HashMap::default(),
        visits: 0,
    };
    count.size_of(root.node, root.level)
}

struct Count<'a> {
    reader: Reader<'a>,
    plane: Option<usize>,
    progress: &'a Progress,
    known: HashMap<Id, Size>,
    /// The squares visited so far, but for those below a remembered one.
    visits: u64,
}

impl Count<'_> {
    fn size_of(&mut self, node: Id, level: u32) -> Result<Size, StepError> {
        if node == EMPTY {
            return Ok(Size::default());
        }
        self.visits += 1;
        if level == BLOCK_LEVEL {
            return Ok(self.size_of_block(node));
        }
        if let Some(&size) = self.known.get(&node) {
            return Ok(size);
        }
        self.progress.yield_point()?;
        let (mut size, visits_before) = (Size::default(), self.visits);
        for quarter in self.reader.quarters(node) {
            size = size.plus(self.size_of(quarter, level - 1)?);
        }
        if self.known.len() < ALWAYS_REMEMBERED || self.visits - visits_before >= COSTLY_VISITS {
            self.known.insert(node, size);
            self.visits = visits_before;
        }
        Ok(size)
    }

    fn size_of_block(&self, node: Id) -> Size {
        let leaves = self.reader.sixteenths(self.reader.quarters(node));
        let live = leaves.as_flattened().iter().filter(|&&leaf| leaf != EMPTY);
        let words = live.flat_map(|&leaf| self.reader.cells(leaf, self.plane));
        let population: u32 = words.map(u64::count_ones).sum();
        Size {
            population: population.into(),
            blocks: population.min(1).into(),
        }
    }
}

/// Only for a plain tree, in which every square that is not empty has a live cell.
pub(super) fn summary(reader: Reader, root: Root) -> Summary {
    if root.node == EMPTY {
        return Summary::default();
    }
    let [left, top, right, bottom] = [(0, false), (1, false), (0, true), (1, true)]
        .map(|(axis, last)| outermost(reader, root, axis, last));
    let (x, y) = root.corner;
    let size = Budget::without_limit(|budget| size(reader, root, None, budget.progress()));
    Summary {
        population: size.population,
        bounds: Rect::from_sides(x + left, y + top, x + right, y + bottom),
    }
}

/// The first or last live column (axis 0) or row (axis 1), found by following that side down.
fn outermost(reader: Reader, root: Root, axis: usize, last: bool) -> i128 {
    let (mut squares, mut offset) = (vec![root.node], 0);
    for level in (BLOCK_LEVEL..root.level).rev() {
        let half = |far: bool| -> Vec<Id> {
            let quarters = squares
                .iter()
                .flat_map(|&square| reader.quarters(square).into_iter().enumerate());
            quarters
                .filter(|&(place, id)| id != EMPTY && (place >> axis & 1 == 1) == far)
                .map(|(_, id)| id)
                .collect()
        };
        let (mut far, mut live) = (last, half(last));
        if live.is_empty() {
            // Nothing is in the outer half, so the side runs through the inner one.
            (far, live) = (!last, half(!last));
        }
        squares = live;
        squares.sort_unstable();
        squares.dedup();
        offset += i128::from(far) << level;
    }
    let mut lines = 0;
    for square in squares {
        for (y, row) in block_of(reader, square, None).into_iter().enumerate() {
            lines |= if axis == 0 {
                row
            } else {
                u64::from(row != 0) << y
            };
        }
    }
    let line = if last {
        lines.checked_ilog2().unwrap_or(0)
    } else {
        lines.trailing_zeros()
    };
    offset + i128::from(line)
}
