//! The square that holds the whole pattern, and how it is widened for a step and trimmed after it.

use super::node::{EMPTY, Id, two_by_two};
use super::store::{Builder, Interrupt};
use crate::pattern::BLOCK_LEVEL;

#[derive(Clone, Copy)]
pub(super) struct Root {
    pub(super) node: Id,
    /// At least `BLOCK_LEVEL`.
    pub(super) level: u32,
    pub(super) corner: (i128, i128),
}

impl Root {
    pub(super) const EMPTY: Self = Self {
        node: EMPTY,
        level: BLOCK_LEVEL,
        corner: (0, 0),
    };

    /// A square whose middle half holds all that can happen in 2^`step` generations.
    pub(super) fn widened(mut self, builder: &mut Builder, step: u32) -> Result<Self, Interrupt> {
        // After two doublings the margin inside the middle half is half the old side.
        let level = (self.level + 2).max(step + 3);
        while self.level < level {
            let [nw, ne, sw, se] = builder.reader().quarters(self.node);
            let quarters = builder.nodes([
                [EMPTY, EMPTY, EMPTY, nw],
                [EMPTY, EMPTY, ne, EMPTY],
                [EMPTY, sw, EMPTY, EMPTY],
                [se, EMPTY, EMPTY, EMPTY],
            ])?;
            let half = 1 << (self.level - 1);
            self = Self {
                node: builder.node(quarters)?,
                level: self.level + 1,
                corner: (self.corner.0 - half, self.corner.1 - half),
            };
        }
        Ok(self)
    }

    /// The half-size square `node`, which starts this many quarters of the side into this one.
    pub(super) fn part(self, node: Id, x: usize, y: usize) -> Self {
        let quarter = |count: usize| (count as i128) << (self.level - 2);
        Self {
            node,
            level: self.level - 1,
            corner: (self.corner.0 + quarter(x), self.corner.1 + quarter(y)),
        }
    }

    /// The same cells in a square that is as small as its grid allows.
    pub(super) fn trimmed(mut self, builder: &mut Builder) -> Result<Self, Interrupt> {
        while self.level > BLOCK_LEVEL {
            let reader = builder.reader();
            let grid = reader.sixteenths(reader.quarters(self.node));
            let live = |squares: &[Id]| squares.iter().filter(|&&square| square != EMPTY).count();
            // The middle comes first, since staying there keeps the grid of the larger squares.
            let mut places = [4, 0, 1, 2, 3, 5, 6, 7, 8]
                .into_iter()
                .map(|place| (place % 3, place / 3));
            let Some((x, y)) =
                places.find(|&(x, y)| live(&two_by_two(&grid, x, y)) == live(grid.as_flattened()))
            else {
                break;
            };
            self = self.part(builder.node(two_by_two(&grid, x, y))?, x, y);
        }
        Ok(self)
    }
}
