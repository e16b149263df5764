//! Between HashLife's tree and a `CellSet`'s, one distinct node at a time.

use super::node::{EMPTY, Id, Leaf, Reader};
use super::root::Root;
use super::store::{Builder, Interrupt};
use crate::engine::stepper::Summary;
use crate::grid::{HashMap, LimitError, Rect};
use crate::pattern::{BLOCK_LEVEL, Block, Body, CellSet, Node, Tree};

/// `known` maps the set's shared nodes to ours. It outlasts an interrupt, but not a collection.
pub(super) fn import(
    builder: &mut Builder,
    node: &Node,
    known: &mut HashMap<usize, Id>,
) -> Result<Id, Interrupt> {
    if let Some(&id) = known.get(&node.id()) {
        return Ok(id);
    }
    let mut quarters = [EMPTY; 4];
    for (place, id) in quarters.iter_mut().enumerate() {
        *id = match node.body() {
            Body::Block(block) => {
                let mut leaves = [EMPTY; 4];
                for (part, leaf) in leaves.iter_mut().enumerate() {
                    *leaf = builder.leaf(leaf_of(
                        block,
                        place % 2 * 2 + part % 2,
                        place / 2 * 2 + part / 2,
                    ))?;
                }
                builder.node(leaves)?
            }
            Body::Quarters(trees) => trees[place]
                .as_ref()
                .map_or(Ok(EMPTY), |tree| import(builder, tree, known))?,
        };
    }
    let id = builder.node(quarters)?;
    if node.is_shared() || node.level() > BLOCK_LEVEL {
        known.insert(node.id(), id);
    }
    Ok(id)
}

/// One of the 4×4 leaves of a block.
fn leaf_of(block: &Block, x: usize, y: usize) -> Leaf {
    let row = |row: usize| block[16 * y + row] >> (16 * x) & 0xFFFF;
    std::array::from_fn(|word| {
        (0..4).fold(0, |rows, place| {
            rows | row(4 * place + word) << (16 * place)
        })
    })
}

fn block_of(reader: Reader, node: Id) -> Block {
    let mut block = [0; _];
    for (rows, leaves) in block
        .chunks_exact_mut(16)
        .zip(reader.sixteenths(reader.quarters(node)))
    {
        for (x, leaf) in leaves
            .into_iter()
            .enumerate()
            .filter(|&(_, leaf)| leaf != EMPTY)
        {
            let leaf = reader.leaf(leaf);
            for (y, row) in rows.iter_mut().enumerate() {
                *row |= (leaf[y % 4] >> (y / 4 * 16) & 0xFFFF) << (16 * x);
            }
        }
    }
    block
}

/// Makes `CellSet`s. It remembers their nodes, so that the next one costs only what has changed
/// and shares the rest.
#[derive(Default)]
pub(super) struct Exporter {
    known: HashMap<Id, Tree>,
    /// The nodes of the last set that was made from nothing.
    fresh_len: usize,
}

impl Exporter {
    pub(super) fn export(&mut self, reader: Reader, root: Root) -> Result<CellSet, LimitError> {
        if root.level > 64 {
            return Err(LimitError::Coordinates);
        }
        if self.known.len() > 3 * self.fresh_len + 4096 {
            self.known.clear();
        }
        let fresh = self.known.is_empty();
        let tree = self.tree(reader, root.node, root.level);
        if fresh {
            self.fresh_len = self.known.len();
        }
        CellSet::from_tree(tree, root.corner)
    }

    fn tree(&mut self, reader: Reader, node: Id, level: u32) -> Tree {
        if node == EMPTY {
            return None;
        }
        if let Some(tree) = self.known.get(&node) {
            return tree.clone();
        }
        let tree = match level {
            BLOCK_LEVEL => Node::from_block(Box::new(block_of(reader, node))),
            _ => Node::from_quarters(
                reader
                    .quarters(node)
                    .map(|quarter| self.tree(reader, quarter, level - 1)),
            ),
        };
        self.known.insert(node, tree.clone());
        tree
    }
}

/// The size of a square's contents, as if every shared part were written out.
#[derive(Clone, Copy, Default)]
pub(in crate::engine) struct Size {
    pub(in crate::engine) population: u128,
    /// The 64×64 blocks that have a live cell.
    pub(in crate::engine) blocks: u128,
}

pub(super) fn size(reader: Reader, root: Root) -> Size {
    fn of(reader: Reader, node: Id, level: u32, known: &mut HashMap<Id, Size>) -> Size {
        if node == EMPTY {
            return Size::default();
        }
        if level == BLOCK_LEVEL {
            let leaves = reader.sixteenths(reader.quarters(node));
            let live = leaves.as_flattened().iter().filter(|&&leaf| leaf != EMPTY);
            let population: u32 = live
                .flat_map(|&leaf| reader.leaf(leaf))
                .map(u64::count_ones)
                .sum();
            return Size {
                population: population.into(),
                blocks: 1,
            };
        }
        if let Some(&size) = known.get(&node) {
            return size;
        }
        let size = reader
            .quarters(node)
            .into_iter()
            .fold(Size::default(), |sum, quarter| {
                let part = of(reader, quarter, level - 1, known);
                Size {
                    population: sum.population.saturating_add(part.population),
                    blocks: sum.blocks + part.blocks,
                }
            });
        known.insert(node, size);
        size
    }
    of(reader, root.node, root.level, &mut HashMap::default())
}

pub(super) fn summary(reader: Reader, root: Root) -> Summary {
    let [left, top, right, bottom] = [(0, false), (1, false), (0, true), (1, true)]
        .map(|(axis, last)| outermost(reader, root, axis, last));
    let (x, y) = root.corner;
    let bounds =
        Rect::from_sides(x + left, y + top, x + right, y + bottom).filter(|_| root.node != EMPTY);
    Summary {
        population: size(reader, root).population,
        bounds,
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
        let outer = half(last);
        let far = last != outer.is_empty();
        squares = if outer.is_empty() { half(far) } else { outer };
        squares.sort_unstable();
        squares.dedup();
        offset += i128::from(far) << level;
    }
    let rows = squares
        .iter()
        .flat_map(|&square| block_of(reader, square).into_iter().enumerate());
    let lines = rows.fold(0_u64, |lines, (y, row)| {
        lines
            | if axis == 0 {
                row
            } else {
                u64::from(row != 0) << y
            }
    });
    offset
        + i128::from(if last {
            lines.checked_ilog2().unwrap_or(0)
        } else {
            lines.trailing_zeros()
        })
}
