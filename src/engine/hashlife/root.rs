//! The square that holds the whole pattern, and how it is widened for a step and trimmed after it.

use super::node::{EMPTY, Id, LEAF_LEVEL, Layers, Reader, two_by_two};
use super::store::{Builder, Interrupt};
use crate::grid::Cell;
use crate::pattern::BLOCK_LEVEL;

#[derive(Clone, Copy)]
pub(super) struct Root {
    /// It may have layers.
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

    /// Its front and its back layer, as plain trees.
    pub(super) fn layers(self, reader: Reader) -> [Self; 2] {
        let Layers { front, back } = reader.layers(self.node);
        [front, back].map(|node| Self { node, ..self })
    }

    /// A square whose middle half holds all that can happen in 2^`step` generations.
    pub(super) fn widened(mut self, builder: &mut Builder, step: u32) -> Result<Self, Interrupt> {
        // After two doublings the margin inside the middle half is half the old side.
        let level = (self.level + 2).max(step + 3);
        while self.level < level {
            let half = 1 << (self.level - 1);
            self = Self {
                node: in_each_layer(builder, self.node, doubled)?,
                level: self.level + 1,
                corner: (self.corner.0 - half, self.corner.1 - half),
            };
        }
        Ok(self)
    }

    /// A plain tree with one cell flipped; `None` if that lies outside it.
    pub(super) fn flipped(
        self,
        builder: &mut Builder,
        cell: Cell,
    ) -> Result<Option<Self>, Interrupt> {
        let x = i128::from(cell.x) - self.corner.0;
        let y = i128::from(cell.y) - self.corner.1;
        if (x | y) >> self.level != 0 {
            return Ok(None);
        }
        let node = flipped(builder, self.node, self.level, (x, y))?;
        Ok(Some(Self { node, ..self }))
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
            let grid_of = |node: Id| reader.sixteenths(reader.quarters(node));
            let [mut grid, back] = self.layers(reader).map(|layer| grid_of(layer.node));
            // Only whether a square is empty matters.
            for (square, back) in grid.as_flattened_mut().iter_mut().zip(back.as_flattened()) {
                *square |= back;
            }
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
            let part = |builder: &mut Builder, node| builder.node(two_by_two(&grid_of(node), x, y));
            self = self.part(in_each_layer(builder, self.node, part)?, x, y);
        }
        Ok(self)
    }
}

fn in_each_layer(
    builder: &mut Builder,
    square: Id,
    change: impl Fn(&mut Builder, Id) -> Result<Id, Interrupt>,
) -> Result<Id, Interrupt> {
    let Layers { front, back } = builder.reader().layers(square);
    let (front, back) = (change(builder, front)?, change(builder, back)?);
    builder.layered(Layers { front, back })
}

/// The square of twice the side that has this one in its middle.
fn doubled(builder: &mut Builder, square: Id) -> Result<Id, Interrupt> {
    let [nw, ne, sw, se] = builder.reader().quarters(square);
    let keys = [
        [EMPTY, EMPTY, EMPTY, nw],
        [EMPTY, EMPTY, ne, EMPTY],
        [EMPTY, sw, EMPTY, EMPTY],
        [se, EMPTY, EMPTY, EMPTY],
    ];
    let mut quarters = [EMPTY; 4];
    builder.join(&keys, &mut quarters)?;
    builder.node(quarters)
}

/// Only the bits of the place below the square's level count.
fn flipped(
    builder: &mut Builder,
    square: Id,
    level: u32,
    (x, y): (i128, i128),
) -> Result<Id, Interrupt> {
    if level == LEAF_LEVEL {
        let mut leaf = builder.reader().leaf(square);
        let x = x as usize % 16;
        let y = y as usize % 16;
        leaf[y % 4] ^= 1 << (y / 4 * 16 + x);
        return builder.leaf(leaf);
    }
    let mut quarters = builder.reader().quarters(square);
    let quarter = &mut quarters[((y >> (level - 1) & 1) * 2 + (x >> (level - 1) & 1)) as usize];
    *quarter = flipped(builder, *quarter, level - 1, (x, y))?;
    builder.node(quarters)
}
