//! Set algebra on quadtrees.
//!
//! Two trees can be walked side by side only if they cover the same square. So both are first
//! cut to one `Frame`, which is laid on the grid of the larger set: that set's nodes are reused
//! as they are, and only the other is rebuilt. Every walk remembers its results by node, so the
//! cost follows the number of distinct nodes.
//!
//! The result may have a node for every pair of nodes, which is why each operation has a form
//! that keeps to a `Budget`.

use super::cell_set::CellSet;
use super::frame::Frame;
use super::nodes::NodeMaker;
use super::quad::{Quad, QuadId};
use super::spots::{self, Spot};
use super::tree::{MOST_LISTED, Tree};
use crate::grid::{Budget, BudgetMap, COORDINATE_LIMIT, Cell, LimitError, Rect, StepError};

#[derive(Clone, Copy, PartialEq)]
enum Operation {
    Union,
    Intersection,
    Difference,
    SymmetricDifference,
}

impl CellSet {
    /// The cells that are in either set.
    #[must_use]
    pub fn union(&self, other: &Self) -> Self {
        Budget::without_limit(|budget| self.try_union(other, budget))
    }

    /// As [`union`](Self::union), within a budget.
    pub fn try_union(&self, other: &Self, budget: &Budget) -> Result<Self, StepError> {
        self.combine(other, Operation::Union, budget)
    }

    /// The cells that are in both sets.
    #[must_use]
    pub fn intersection(&self, other: &Self) -> Self {
        Budget::without_limit(|budget| self.try_intersection(other, budget))
    }

    /// As [`intersection`](Self::intersection), within a budget.
    pub fn try_intersection(&self, other: &Self, budget: &Budget) -> Result<Self, StepError> {
        self.combine(other, Operation::Intersection, budget)
    }

    /// The cells that are not in `other`.
    #[must_use]
    pub fn difference(&self, other: &Self) -> Self {
        Budget::without_limit(|budget| self.try_difference(other, budget))
    }

    /// As [`difference`](Self::difference), within a budget.
    pub fn try_difference(&self, other: &Self, budget: &Budget) -> Result<Self, StepError> {
        self.combine(other, Operation::Difference, budget)
    }

    /// The cells that are in exactly one of the sets.
    #[must_use]
    pub fn symmetric_difference(&self, other: &Self) -> Self {
        Budget::without_limit(|budget| self.try_symmetric_difference(other, budget))
    }

    /// As [`symmetric_difference`](Self::symmetric_difference), within a budget.
    pub fn try_symmetric_difference(
        &self,
        other: &Self,
        budget: &Budget,
    ) -> Result<Self, StepError> {
        self.combine(other, Operation::SymmetricDifference, budget)
    }

    /// The cells within the rectangle.
    #[must_use]
    pub fn inside(&self, area: Rect) -> Self {
        // Every new `Pattern` comes through here, and seldom loses a cell.
        if self.bounds().is_none_or(|bounds| area.encloses(bounds)) {
            return self.clone();
        }
        Budget::without_limit(|budget| self.try_inside(area, budget))
    }

    /// As [`inside`](Self::inside), within a budget.
    pub fn try_inside(&self, area: Rect, budget: &Budget) -> Result<Self, StepError> {
        budget.yield_point()?;
        match self.bounds().and_then(|bounds| bounds.intersection(area)) {
            None => Ok(Self::new()),
            kept if kept == self.bounds() => Ok(self.clone()),
            Some(kept) => self.mask(kept, kept, Operation::Intersection, budget),
        }
    }

    /// The cells that are not within the rectangle.
    #[must_use]
    pub fn outside(&self, area: Rect) -> Self {
        Budget::without_limit(|budget| self.try_outside(area, budget))
    }

    /// As [`outside`](Self::outside), within a budget.
    pub fn try_outside(&self, area: Rect, budget: &Budget) -> Result<Self, StepError> {
        budget.yield_point()?;
        if let Some(bounds) = self.bounds()
            && let Some(cleared) = bounds.intersection(area)
        {
            return self.mask(bounds, cleared, Operation::Difference, budget);
        }
        Ok(self.clone())
    }

    /// The set with one cell alive or dead.
    pub fn with_cell(&self, cell: impl Into<Cell>, alive: bool) -> Result<Self, LimitError> {
        let cell = Self::from_cells([cell])?;
        Ok(if alive {
            self.union(&cell)
        } else {
            self.difference(&cell)
        })
    }

    /// The cells that lie at any of these small offsets from one of the set, as far as the
    /// coordinate limit.
    pub(crate) fn try_spread(
        &self,
        offsets: &[(i64, i64)],
        budget: &Budget,
    ) -> Result<Self, StepError> {
        let mut all = Self::new();
        for &(dx, dy) in offsets {
            let last = |by: i64| COORDINATE_LIMIT - by.max(0);
            let staying = Rect::from_corners((-last(-dx), -last(-dy)), (last(dx), last(dy)));
            let moved = self.try_inside(staying, budget)?.translated(dx, dy)?;
            all = all.try_union(&moved, budget)?;
        }
        Ok(all)
    }

    /// As `==`, within a budget.
    pub(crate) fn try_eq(&self, other: &Self, budget: &Budget) -> Result<bool, StepError> {
        Ok(self.population() == other.population()
            && self.bounds() == other.bounds()
            && self.try_symmetric_difference(other, budget)?.is_empty())
    }

    fn mask(
        &self,
        result_bounds: Rect,
        area: Rect,
        operation: Operation,
        budget: &Budget,
    ) -> Result<Self, StepError> {
        let frame = Frame::around(result_bounds, self.corner());
        let mut maker = NodeMaker::new(budget);
        let cells = self.cut_with(frame, &mut maker)?;
        let root = operation.on_trees(&cells, &frame.fill(area), &mut maker)?;
        Ok(Self::placed(root, frame.corner))
    }

    fn combine(
        &self,
        other: &Self,
        operation: Operation,
        budget: &Budget,
    ) -> Result<Self, StepError> {
        budget.yield_point()?;
        let bounds = match (self.bounds(), other.bounds(), operation) {
            (Some(ours), Some(theirs), Operation::Intersection) => ours.intersection(theirs),
            (_, _, Operation::Intersection) => None,
            (ours, _, Operation::Difference) => ours,
            (Some(ours), Some(theirs), _) => Some(ours.union(theirs)),
            (ours, theirs, _) => ours.or(theirs),
        };
        let Some(bounds) = bounds else {
            return Ok(Self::new());
        };
        let frame = Frame::around(bounds, self.costlier_to_move(other).corner());
        let mut maker = NodeMaker::new(budget);
        let ours = self.cut_with(frame, &mut maker)?;
        let theirs = other.cut_with(frame, &mut maker)?;
        let root = operation.on_trees(&ours, &theirs, &mut maker)?;
        Ok(Self::placed(root, frame.corner))
    }

    /// The set whose grid the other should be moved to. That is the more populous one, unless it
    /// is a solid rectangle, which has few nodes on any grid.
    fn costlier_to_move<'a>(&'a self, other: &'a Self) -> &'a Self {
        let cost = |set: &Self| {
            let is_solid = set.bounds().map(Rect::area) == Some(set.population());
            (!set.is_empty() && !is_solid, set.population())
        };
        if cost(self) >= cost(other) {
            self
        } else {
            other
        }
    }
}

impl PartialEq for CellSet {
    fn eq(&self, other: &Self) -> bool {
        Budget::without_limit(|budget| self.try_eq(other, budget))
    }
}

impl Eq for CellSet {}

type Results = BudgetMap<(QuadId, QuadId), Tree>;

impl Operation {
    fn on_words(self, a: u64, b: u64) -> u64 {
        match self {
            Self::Union => a | b,
            Self::Intersection => a & b,
            Self::Difference => a & !b,
            Self::SymmetricDifference => a ^ b,
        }
    }

    fn keeps(self, in_a: bool, in_b: bool) -> bool {
        self.on_words(in_a.into(), in_b.into()) == 1
    }

    fn on_trees(self, a: &Tree, b: &Tree, maker: &mut NodeMaker) -> Result<Tree, StepError> {
        let mut known = Results::new(maker.budget());
        let (a, b) = (a.as_ref().map(Quad::of), b.as_ref().map(Quad::of));
        self.on_squares(a, b, &mut known, maker)
    }

    fn on_squares(
        self,
        a: Option<Quad>,
        b: Option<Quad>,
        known: &mut Results,
        maker: &mut NodeMaker,
    ) -> Result<Tree, StepError> {
        let (a, b) = match (a, b) {
            (Some(a), Some(b)) if a.id() != b.id() => (a, b),
            _ if self.keeps(a.is_some(), b.is_some()) => return maker.reuse(a.or(b)),
            _ => return Ok(None),
        };
        match (self, a.is_full(), b.is_full()) {
            (Self::Union, true, _) | (Self::Intersection, _, true) => return maker.reuse(Some(a)),
            (Self::Union, _, true) | (Self::Intersection, true, _) => return maker.reuse(Some(b)),
            (Self::Difference, _, true) => return Ok(None),
            _ => {}
        }
        // Two squares with one parent each meet only when their parents do.
        let may_recur = a.is_shared() || b.is_shared();
        if may_recur && let Some(tree) = known.get(&(a.id(), b.id())) {
            maker.share_equal_nodes();
            return Ok(tree.clone());
        }
        let tree = if a.is_block() {
            let (a, b) = (&*a.rows(), &*b.rows());
            maker.block(Box::new(std::array::from_fn(|y| self.on_words(a[y], b[y]))))?
        } else if a.population().max(b.population()) <= MOST_LISTED as u128 {
            maker.list(self.on_few(a, b), a.level())?
        } else {
            let (a, b) = (a.quarters(), b.quarters());
            maker.branch(|maker, place| self.on_squares(a[place], b[place], known, maker))?
        };
        if may_recur {
            known.insert((a.id(), b.id()), tree.clone())?;
        }
        Ok(tree)
    }

    /// The result for two thinly filled squares, cell by cell.
    fn on_few(self, a: Quad, b: Quad) -> Vec<Spot> {
        let [a, b] = [a, b].map(|square| {
            let mut cells = Vec::with_capacity(square.population() as usize);
            square.list_into(Spot::CORNER, &mut cells);
            spots::sort(&mut cells);
            cells
        });
        let has = |cells: &[Spot], spot: &Spot| {
            cells.binary_search_by(|cell| cell.tree_order(spot)).is_ok()
        };
        let from_a = a.iter().filter(|spot| self.keeps(true, has(&b, spot)));
        let from_b = b
            .iter()
            .filter(|spot| self.keeps(false, true) && !has(&a, spot));
        from_a.chain(from_b).copied().collect()
    }
}
