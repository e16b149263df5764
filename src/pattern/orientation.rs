//! Rotations and reflections.

use super::cell_set::CellSet;
use super::nodes::NodeMaker;
use super::quad::{Quad, QuadId};
use super::spots::Spot;
use super::tree::{Block, Tree};
use crate::grid::{Budget, BudgetMap, Cell, StepError};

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

    /// This orientation, and then the other.
    #[must_use]
    pub fn then(self, next: Self) -> Self {
        // No two orientations take this cell to the same place.
        let probe = Cell::new(1, 2);
        let place = next.apply(self.apply(probe));
        let same = Self::ALL.into_iter().find(|it| it.apply(probe) == place);
        same.expect("the eight orientations are all that there are")
    }

    /// The orientation that undoes this one.
    #[must_use]
    pub fn inverse(self) -> Self {
        match self {
            Self::Clockwise => Self::Anticlockwise,
            Self::Anticlockwise => Self::Clockwise,
            its_own_inverse => its_own_inverse,
        }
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
        Budget::without_limit(|budget| self.try_oriented(orientation, budget))
    }

    /// As [`oriented`](Self::oriented), within a budget.
    pub fn try_oriented(
        &self,
        orientation: Orientation,
        budget: &Budget,
    ) -> Result<Self, StepError> {
        budget.yield_point()?;
        let Some(root) = self.root() else {
            return Ok(Self::new());
        };
        if orientation == Orientation::Identity {
            return Ok(self.clone());
        }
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
        let tree = steps.turn(
            root,
            &mut BudgetMap::new(budget),
            &mut NodeMaker::new(budget),
        )?;
        Ok(Self::placed(tree, corner))
    }
}

impl Steps {
    fn turn(
        self,
        square: Quad,
        known: &mut BudgetMap<QuadId, Tree>,
        maker: &mut NodeMaker,
    ) -> Result<Tree, StepError> {
        let is_shared = square.is_shared();
        if is_shared && let Some(tree) = known.get(&square.id()) {
            return Ok(tree.clone());
        }
        let tree = if let Some(spots) = square.listed() {
            let turned = spots
                .iter()
                .map(|&spot| self.turn_spot(spot, square.level()));
            maker.list(turned.collect(), square.level())?
        } else if square.is_block() {
            maker.block(self.turn_block(&square.rows()))?
        } else {
            maker.branch(|maker, place| {
                let x = (place % 2) ^ usize::from(self.negate_x);
                let y = (place / 2) ^ usize::from(self.negate_y);
                let source = if self.swap { x * 2 + y } else { y * 2 + x };
                match square.quarter(source) {
                    Some(quarter) => self.turn(quarter, known, maker),
                    None => Ok(None),
                }
            })?
        };
        if is_shared {
            known.insert(square.id(), tree.clone())?;
        }
        Ok(tree)
    }

    fn turn_spot(self, Spot { x, y }: Spot, level: u32) -> Spot {
        let (x, y) = if self.swap { (y, x) } else { (x, y) };
        let x = if self.negate_x { !x } else { x };
        let y = if self.negate_y { !y } else { y };
        Spot { x, y }.within(level)
    }

    fn turn_block(self, rows: &Block) -> Box<Block> {
        let mut block = Box::new(*rows);
        if self.swap {
            transpose(&mut block);
        }
        if self.negate_x {
            *block = block.map(u64::reverse_bits);
        }
        if self.negate_y {
            block.reverse();
        }
        block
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
