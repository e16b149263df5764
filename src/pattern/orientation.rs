//! Rotations and reflections.

use super::{Block, Body, CellSet, Node, Tree};
use crate::grid::{Cell, HashMap};

/// One of the eight symmetries of the square, about the cell (0, 0).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Orientation {
    /// No change.
    Identity,
    /// A quarter turn clockwise.
    Clockwise,
    /// A half turn.
    HalfTurn,
    /// A quarter turn anticlockwise.
    Anticlockwise,
    /// Left and right change places.
    FlipX,
    /// Top and bottom change places.
    FlipY,
    /// x and y change places.
    Transpose,
    /// The reflection in the other diagonal.
    AntiTranspose,
}

/// An orientation as steps: swap the axes first, then negate.
#[derive(Clone, Copy)]
struct Steps {
    swap: bool,
    negate_x: bool,
    negate_y: bool,
}

impl Orientation {
    /// All eight, the identity first.
    pub const ALL: [Self; 8] = [
        Self::Identity,
        Self::Clockwise,
        Self::HalfTurn,
        Self::Anticlockwise,
        Self::FlipX,
        Self::FlipY,
        Self::Transpose,
        Self::AntiTranspose,
    ];

    /// Where the cell goes.
    pub fn apply(self, cell: impl Into<Cell>) -> Cell {
        let (Cell { x, y }, steps) = (cell.into(), self.steps());
        let (x, y) = if steps.swap { (y, x) } else { (x, y) };
        let signed = |at: i64, negate: bool| if negate { at.saturating_neg() } else { at };
        Cell::new(signed(x, steps.negate_x), signed(y, steps.negate_y))
    }

    fn steps(self) -> Steps {
        let (swap, negate_x, negate_y) = match self {
            Self::Identity => (false, false, false),
            Self::Clockwise => (true, true, false),
            Self::HalfTurn => (false, true, true),
            Self::Anticlockwise => (true, false, true),
            Self::FlipX => (false, true, false),
            Self::FlipY => (false, false, true),
            Self::Transpose => (true, false, false),
            Self::AntiTranspose => (true, true, true),
        };
        Steps {
            swap,
            negate_x,
            negate_y,
        }
    }
}

impl CellSet {
    /// The set rotated or reflected about the cell (0, 0).
    #[must_use]
    pub fn oriented(&self, orientation: Orientation) -> Self {
        let Some(root) = self.root().filter(|_| orientation != Orientation::Identity) else {
            return self.clone();
        };
        let (steps, (x, y)) = (orientation.steps(), self.corner());
        let (x, y) = if steps.swap { (y, x) } else { (x, y) };
        let start = |at: i128, negate: bool| {
            if negate {
                1 - at - (1 << root.level())
            } else {
                at
            }
        };
        let corner = (start(x, steps.negate_x), start(y, steps.negate_y));
        Self::placed(steps.turn(root, &mut HashMap::default()), corner)
    }
}

impl Steps {
    fn turn(self, node: &Node, known: &mut HashMap<usize, Tree>) -> Tree {
        if let Some(tree) = known.get(&node.id()) {
            return tree.clone();
        }
        let tree = match node.body() {
            Body::Block(block) => {
                let mut block = block.clone();
                if self.swap {
                    transpose(&mut block);
                }
                if self.negate_x {
                    *block = block.map(u64::reverse_bits);
                }
                if self.negate_y {
                    block.reverse();
                }
                Node::from_block(block)
            }
            Body::Quarters(quarters) => Node::from_quarters(std::array::from_fn(|place| {
                let x = (place % 2) ^ usize::from(self.negate_x);
                let y = (place / 2) ^ usize::from(self.negate_y);
                let source = if self.swap { x * 2 + y } else { y * 2 + x };
                self.turn(quarters[source].as_ref()?, known)
            })),
        };
        known.insert(node.id(), tree.clone());
        tree
    }
}

/// Swaps the off-diagonal quarters of the block, then of each quarter, down to single cells.
fn transpose(block: &mut Block) {
    let mut low_columns = u64::MAX;
    for side in [32, 16, 8, 4, 2, 1] {
        low_columns ^= low_columns << side;
        for y in (0..block.len()).filter(|y| y & side == 0) {
            let differing = (block[y] >> side ^ block[y + side]) & low_columns;
            block[y] ^= differing << side;
            block[y + side] ^= differing;
        }
    }
}
