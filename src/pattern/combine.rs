//! Set algebra on quadtrees.
//!
//! Two trees can be walked side by side only if they cover the same square. So both are first
//! cut to one `Frame`, which is laid on the grid of the larger set: that set's nodes are reused
//! as they are, and only the other is rebuilt. Every walk remembers its results by node, so the
//! cost follows the number of distinct nodes.

use super::{BLOCK_LEVEL, BLOCK_SIDE, CellSet, Node, Tree};
use crate::grid::{Budget, HashMap, Rect, StepError};

/// A square of side 2^level.
#[derive(Clone, Copy)]
pub(crate) struct Frame {
    pub(crate) level: u32,
    pub(crate) corner: (i128, i128),
}

#[derive(Clone, Copy, PartialEq)]
enum Operation {
    Union,
    Intersection,
    Difference,
    SymmetricDifference,
}

impl CellSet {
    /// Every cell of the rectangle, however large.
    pub fn filled(area: Rect) -> Self {
        let corner = (area.left().into(), area.top().into());
        let frame = Frame::around(area, corner);
        Self::placed(frame.fill(area), frame.corner)
    }

    /// The cells that are in either set.
    #[must_use]
    pub fn union(&self, other: &Self) -> Self {
        self.combine(other, Operation::Union)
    }

    /// The cells that are in both sets.
    #[must_use]
    pub fn intersection(&self, other: &Self) -> Self {
        self.combine(other, Operation::Intersection)
    }

    /// The cells that are not in `other`.
    #[must_use]
    pub fn difference(&self, other: &Self) -> Self {
        self.combine(other, Operation::Difference)
    }

    /// The cells that are in exactly one of the sets.
    #[must_use]
    pub fn symmetric_difference(&self, other: &Self) -> Self {
        self.combine(other, Operation::SymmetricDifference)
    }

    /// The cells within the rectangle.
    #[must_use]
    pub fn inside(&self, area: Rect) -> Self {
        match self.bounds().and_then(|bounds| bounds.intersection(area)) {
            None => Self::new(),
            kept if kept == self.bounds() => self.clone(),
            Some(kept) => self.mask(kept, kept, Operation::Intersection),
        }
    }

    /// The cells that are not within the rectangle.
    #[must_use]
    pub fn outside(&self, area: Rect) -> Self {
        match self
            .bounds()
            .map(|bounds| (bounds, bounds.intersection(area)))
        {
            Some((bounds, Some(cleared))) => self.mask(bounds, cleared, Operation::Difference),
            _ => self.clone(),
        }
    }

    /// As [`union`](Self::union), within a budget.
    pub fn try_union(&self, other: &Self, budget: &Budget) -> Result<Self, StepError> {
        budget.check()?;
        Ok(self.union(other))
    }

    /// As [`intersection`](Self::intersection), within a budget.
    pub fn try_intersection(&self, other: &Self, budget: &Budget) -> Result<Self, StepError> {
        budget.check()?;
        Ok(self.intersection(other))
    }

    /// As [`difference`](Self::difference), within a budget.
    pub fn try_difference(&self, other: &Self, budget: &Budget) -> Result<Self, StepError> {
        budget.check()?;
        Ok(self.difference(other))
    }

    /// As [`symmetric_difference`](Self::symmetric_difference), within a budget.
    pub fn try_symmetric_difference(
        &self,
        other: &Self,
        budget: &Budget,
    ) -> Result<Self, StepError> {
        budget.check()?;
        Ok(self.symmetric_difference(other))
    }

    /// As [`inside`](Self::inside), within a budget.
    pub fn try_inside(&self, area: Rect, budget: &Budget) -> Result<Self, StepError> {
        budget.check()?;
        Ok(self.inside(area))
    }

    /// As [`outside`](Self::outside), within a budget.
    pub fn try_outside(&self, area: Rect, budget: &Budget) -> Result<Self, StepError> {
        budget.check()?;
        Ok(self.outside(area))
    }

    /// As [`oriented`](Self::oriented), within a budget.
    pub fn try_oriented(
        &self,
        orientation: super::Orientation,
        budget: &Budget,
    ) -> Result<Self, StepError> {
        budget.check()?;
        Ok(self.oriented(orientation))
    }

    /// The part of the set that lies in the frame, as a tree of the frame's level.
    pub(crate) fn cut(&self, frame: Frame) -> Tree {
        let mut root = self.root()?.clone();
        while root.level() < frame.level {
            root = Node::from_quarters([Some(root), None, None, None])?;
        }
        let (x, y) = (
            frame.corner.0 - self.corner().0,
            frame.corner.1 - self.corner().1,
        );
        let square = |place: usize| {
            let column = (x >> frame.level) + place as i128 % 2;
            let row = (y >> frame.level) + place as i128 / 2;
            let depth = root.level() - frame.level;
            if column >> depth != 0 || row >> depth != 0 {
                return None;
            }
            (0..depth).rev().try_fold(&root, |node, bit| {
                node.quarter(((row >> bit & 1) * 2 + (column >> bit & 1)) as usize)
            })
        };
        let offset = (x as u64, y as u64);
        straddle(
            std::array::from_fn(square),
            frame.level,
            offset,
            &mut HashMap::default(),
        )
    }

    fn mask(&self, result_bounds: Rect, area: Rect, operation: Operation) -> Self {
        let frame = Frame::around(result_bounds, self.corner());
        let (cells, area) = (self.cut(frame), frame.fill(area));
        let root = operation.apply(cells.as_ref(), area.as_ref(), &mut HashMap::default());
        Self::placed(root, frame.corner)
    }

    fn combine(&self, other: &Self, operation: Operation) -> Self {
        let bounds = match (self.bounds(), other.bounds(), operation) {
            (Some(ours), Some(theirs), Operation::Intersection) => ours.intersection(theirs),
            (_, _, Operation::Intersection) => None,
            (ours, _, Operation::Difference) => ours,
            (Some(ours), Some(theirs), _) => Some(ours.union(theirs)),
            (ours, theirs, _) => ours.or(theirs),
        };
        let Some(bounds) = bounds else {
            return Self::new();
        };
        let larger = if self.population() >= other.population() {
            self
        } else {
            other
        };
        let frame = Frame::around(bounds, larger.corner());
        let (ours, theirs) = (self.cut(frame), other.cut(frame));
        let root = operation.apply(ours.as_ref(), theirs.as_ref(), &mut HashMap::default());
        Self::placed(root, frame.corner)
    }
}

impl Frame {
    /// A frame around `area` whose quarters lie on the grid of a tree with its corner at `grid`.
    pub(crate) fn around(area: Rect, grid: (i128, i128)) -> Self {
        let reach = area.width().max(area.height()) - 1;
        let half = reach.next_power_of_two().ilog2().max(BLOCK_LEVEL);
        let snapped = |at: i64, grid: i128| ((i128::from(at) - grid) >> half << half) + grid;
        Self {
            level: half + 1,
            corner: (snapped(area.left(), grid.0), snapped(area.top(), grid.1)),
        }
    }

    /// The part of `area` that lies in the frame, all alive.
    fn fill(self, area: Rect) -> Tree {
        let (x, y) = self.corner;
        let columns = (
            i128::from(area.left()) - x,
            i128::from(area.right()) + 1 - x,
        );
        let rows = (
            i128::from(area.top()) - y,
            i128::from(area.bottom()) + 1 - y,
        );
        fill(self.level, columns, rows, &mut HashMap::default())
    }
}

/// From a start to just before an end, counted from a square's corner.
type Span = (i128, i128);

fn fill(
    level: u32,
    columns: Span,
    rows: Span,
    known: &mut HashMap<(u32, Span, Span), Tree>,
) -> Tree {
    let within = |(start, end): Span| (start.max(0), end.min(1 << level));
    let (columns, rows) = (within(columns), within(rows));
    if columns.0 >= columns.1 || rows.0 >= rows.1 {
        return None;
    }
    if let Some(tree) = known.get(&(level, columns, rows)) {
        return tree.clone();
    }
    let tree = if level == BLOCK_LEVEL {
        let mut block = Box::new([0; BLOCK_SIDE]);
        block[rows.0 as usize..rows.1 as usize]
            .fill(((1_i128 << columns.1) - (1 << columns.0)) as u64);
        Node::from_block(block)
    } else {
        let half = |(start, end): Span, which: usize| {
            let shift = (which as i128) << (level - 1);
            (start - shift, end - shift)
        };
        Node::from_quarters(std::array::from_fn(|place| {
            fill(
                level - 1,
                half(columns, place % 2),
                half(rows, place / 2),
                known,
            )
        }))
    };
    known.insert((level, columns, rows), tree.clone());
    tree
}

/// The square that starts `offset` (modulo the side) into the first of four adjoining squares.
fn straddle(
    mut squares: [Option<&Node>; 4],
    level: u32,
    offset: (u64, u64),
    known: &mut HashMap<[usize; 4], Tree>,
) -> Tree {
    let within = u64::MAX >> (64 - level);
    let (dx, dy) = (offset.0 & within, offset.1 & within);
    if dx == 0 && dy == 0 {
        return squares[0].cloned();
    }
    if dx == 0 {
        (squares[1], squares[3]) = (None, None);
    }
    if dy == 0 {
        (squares[2], squares[3]) = (None, None);
    }
    let key = squares.map(|square| square.map_or(0, Node::id));
    if key == [0; 4] {
        return None;
    }
    if let Some(tree) = known.get(&key) {
        return tree.clone();
    }
    let tree = if level == BLOCK_LEVEL {
        let rows = squares.map(Node::rows);
        Node::from_block(Box::new(std::array::from_fn(|y| {
            let (west, y) = (
                (y + dy as usize) / BLOCK_SIDE * 2,
                (y + dy as usize) % BLOCK_SIDE,
            );
            rows[west][y] >> dx | rows[west + 1][y].unbounded_shl(64 - dx as u32)
        })))
    } else {
        let (first_column, first_row) =
            ((dx >> (level - 1)) as usize, (dy >> (level - 1)) as usize);
        Node::from_quarters(std::array::from_fn(|place| {
            let smaller = std::array::from_fn(|part| {
                let column = first_column + place % 2 + part % 2;
                let row = first_row + place / 2 + part / 2;
                squares[row / 2 * 2 + column / 2]?.quarter(row % 2 * 2 + column % 2)
            });
            straddle(smaller, level - 1, offset, known)
        }))
    };
    known.insert(key, tree.clone());
    tree
}

impl Operation {
    fn on_words(self, a: u64, b: u64) -> u64 {
        match self {
            Self::Union => a | b,
            Self::Intersection => a & b,
            Self::Difference => a & !b,
            Self::SymmetricDifference => a ^ b,
        }
    }

    fn apply(
        self,
        a: Option<&Node>,
        b: Option<&Node>,
        known: &mut HashMap<(usize, usize), Tree>,
    ) -> Tree {
        let (a, b) = match (a, b) {
            (Some(a), Some(b)) if a.id() != b.id() => (a, b),
            _ => {
                let kept = self.on_words(a.is_some().into(), b.is_some().into()) == 1;
                return a.or(b).filter(|_| kept).cloned();
            }
        };
        match (self, a.is_full(), b.is_full()) {
            (Self::Union, true, _) | (Self::Intersection, _, true) => return Some(a.clone()),
            (Self::Union, _, true) | (Self::Intersection, true, _) => return Some(b.clone()),
            (Self::Difference, _, true) => return None,
            _ => {}
        }
        if let Some(tree) = known.get(&(a.id(), b.id())) {
            return tree.clone();
        }
        let tree = if a.level() == BLOCK_LEVEL {
            let (a, b) = (Node::rows(Some(a)), Node::rows(Some(b)));
            Node::from_block(Box::new(std::array::from_fn(|y| self.on_words(a[y], b[y]))))
        } else {
            Node::from_quarters(std::array::from_fn(|place| {
                self.apply(a.quarter(place), b.quarter(place), known)
            }))
        };
        known.insert((a.id(), b.id()), tree.clone());
        tree
    }
}
