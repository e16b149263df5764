//! Makes sets in which each cell depends only on the cells of another set that lie near it.
//!
//! The tree is walked in *windows*: a square with the three to its right and below it. A window
//! decides one square of the results, which lies `margin` cells right and down from its own first square.
//! Results are remembered by the ids of the four, so a region that repeats is worked on once, and the
//! results share their nodes as the set does.
//!
//! The smallest squares are at least twice as wide as the margin. So a window that small holds all that
//! its results depend on.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::rc::Rc;

use super::cell_set::CellSet;
use super::nodes::NodeMaker;
use super::quad::{Quad, QuadId};
use super::spots::{self, Spot, columns_of};
use super::tree::{BLOCK_LEVEL, Block, MOST_LISTED, Node, Tree};
use crate::grid::{Budget, BudgetMap, Cell, HashMap, Rect, Reservation, StepError};

/// Four adjoining squares of one level, in reading order.
type Window<'a> = [Option<Quad<'a>>; 4];

/// One square of each result that has cells there, by the number of the result.
type Squares = Rc<[(usize, Node)]>;

/// The cells of a smallest window, counted from its corner.
pub(crate) struct Patch<'a> {
    blocks: HashMap<Cell, Cow<'a, Block>>,
    /// The square that it decides.
    pub(crate) middle: Rect,
}

/// The cells that a patch adds to the results.
pub(crate) struct Marks {
    middle: Rect,
    spots: Vec<(usize, Spot)>,
    memory: Reservation,
}

struct Walk<'a, F> {
    reach: u64,
    lowest_level: u32,
    patch: Patch<'a>,
    marks: Marks,
    work: F,
    known: BudgetMap<[QuadId; 4], Squares>,
    maker: NodeMaker,
    /// Covers the lists in `known`.
    memory: Reservation,
}

impl CellSet {
    /// Numbered sets, whose cells `work` finds patch by patch. Whether it marks a cell may depend only
    /// on the cells within `margin` of that one, and where there are none it marks nothing. Empty
    /// sets are left out.
    pub(crate) fn try_map_locally(
        &self,
        margin: u16,
        budget: &Budget,
        work: impl FnMut(&Patch, &mut Marks) -> Result<(), StepError>,
    ) -> Result<BTreeMap<usize, Self>, StepError> {
        let (margin, reach) = (i64::from(margin), 2 * u64::from(margin));
        let lowest_level = reach.next_power_of_two().ilog2().max(BLOCK_LEVEL);
        let mut tree = self.root_node().cloned();
        while tree
            .as_ref()
            .is_some_and(|root| root.level() < lowest_level)
        {
            tree = Node::from_quarters([tree, None, None, None]);
        }
        let mut results = BTreeMap::<usize, Self>::new();
        let Some(root) = tree.as_ref().map(Quad::of) else {
            return Ok(results);
        };
        let last = margin + (1 << lowest_level) - 1;
        let middle = Rect::from_corners((margin, margin), (last, last));
        let mut walk = Walk {
            reach,
            lowest_level,
            patch: Patch {
                blocks: HashMap::default(),
                middle,
            },
            marks: Marks {
                middle,
                spots: Vec::new(),
                memory: budget.reserve_nothing(),
            },
            work,
            known: BudgetMap::new(budget),
            maker: NodeMaker::new(budget),
            memory: budget.reserve_nothing(),
        };
        // The results may reach left of the root and above it, so the root takes each place of a window.
        for place in 0..4 {
            let window = std::array::from_fn(|own| (own == place).then_some(root));
            let start = |corner: i128, after: usize| {
                corner + i128::from(margin) - ((after as i128) << root.level())
            };
            let corner = (
                start(self.corner().0, place % 2),
                start(self.corner().1, place / 2),
            );
            for (number, node) in walk.visit(window, root.level())?.iter() {
                let all = results.entry(*number).or_default();
                *all = all.try_union(&Self::from_tree(Some(node.clone()), corner)?, budget)?;
            }
        }
        Ok(results)
    }
}

impl<'a, F: FnMut(&Patch, &mut Marks) -> Result<(), StepError>> Walk<'a, F> {
    fn visit(&mut self, mut window: Window<'a>, level: u32) -> Result<Squares, StepError> {
        self.maker.budget().yield_point()?;
        // Leaving out the squares whose cells are all too far away makes more windows alike.
        for (place, square) in window.iter_mut().enumerate() {
            square.take_if(|square| {
                let [left, top, ..] = square.extent();
                place % 2 == 1 && left >= self.reach || place / 2 == 1 && top >= self.reach
            });
        }
        let key = window.map(|square| square.map_or(0, Quad::id));
        if key == [0; 4] {
            return Ok(Squares::default());
        }
        // A scattered cell would otherwise take an entry on every level.
        let is_worth_keeping = window.iter().flatten().any(|square| square.is_node());
        if is_worth_keeping && let Some(squares) = self.known.get(&key) {
            return Ok(squares.clone());
        }
        let squares = match level == self.lowest_level {
            true => self.work_on(window)?,
            false => self.divide(window, level)?,
        };
        if is_worth_keeping {
            self.memory.grow(size_of_val(&*squares))?;
            self.known.insert(key, squares.clone())?;
        }
        Ok(squares)
    }

    fn divide(&mut self, window: Window<'a>, level: u32) -> Result<Squares, StepError> {
        let quarters = window.map(|square| square.map_or([None; 4], Quad::quarters));
        let mut results = BTreeMap::<usize, [Tree; 4]>::new();
        for place in 0..4 {
            let smaller = std::array::from_fn(|part| {
                let (column, row) = (place % 2 + part % 2, place / 2 + part / 2);
                quarters[row / 2 * 2 + column / 2][row % 2 * 2 + column % 2]
            });
            for (number, node) in self.visit(smaller, level - 1)?.iter() {
                results.entry(*number).or_default()[place] = Some(node.clone());
            }
        }
        let mut squares = Vec::new();
        for (number, quarters) in results {
            squares.extend(self.joined(quarters)?.map(|node| (number, node)));
        }
        Ok(squares.into())
    }

    fn joined(&mut self, mut quarters: [Tree; 4]) -> Result<Tree, StepError> {
        let is_thick = |node: &Node| node.population() > (MOST_LISTED / 4) as u128;
        if quarters.iter().flatten().any(is_thick) {
            return self.maker.branch(|_, place| Ok(quarters[place].take()));
        }
        let Some(branch) = Node::from_quarters(quarters) else {
            return Ok(None);
        };
        // This list only takes the place of those below it, which have been counted.
        let mut few = Vec::new();
        Quad::of(&branch).list_into(Spot::CORNER, &mut few);
        spots::sort(&mut few);
        Ok(Node::from_spots(&few, branch.level()))
    }

    fn work_on(&mut self, window: Window<'a>) -> Result<Squares, StepError> {
        let side = 1 << self.lowest_level;
        self.patch.blocks.clear();
        for (place, square) in (0..).zip(window) {
            if let Some(square) = square {
                self.patch.add(
                    square,
                    (place % 2 * side, place / 2 * side),
                    side + i128::from(self.reach),
                );
            }
        }
        self.marks.spots.clear();
        (self.work)(&self.patch, &mut self.marks)?;
        self.marks.spots.sort_unstable_by_key(|&(number, _)| number);
        let mut squares = Vec::new();
        for marks in self.marks.spots.chunk_by(|a, b| a.0 == b.0) {
            let tree = self.maker.list(
                marks.iter().map(|&(_, spot)| spot).collect(),
                self.lowest_level,
            )?;
            squares.extend(tree.map(|node| (marks[0].0, node)));
        }
        Ok(squares.into())
    }
}

impl<'a> Patch<'a> {
    /// Takes the blocks of a square that start before the column and the row `end`.
    fn add(&mut self, square: Quad<'a>, (x, y): (i128, i128), end: i128) {
        if x >= end || y >= end {
            return;
        }
        if square.is_block() {
            self.blocks
                .insert(Cell::new(x as i64, y as i64), square.rows());
            return;
        }
        for (quarter, corner) in square.placed_quarters((x, y)) {
            self.add(quarter, corner, end);
        }
    }

    /// Its live cells in an area, in no particular order.
    pub(crate) fn cells_in(&self, area: Rect) -> impl Iterator<Item = Cell> {
        self.blocks.iter().flat_map(move |(&corner, block)| {
            let rows = (area.top() - corner.y).max(0)..=(area.bottom() - corner.y).min(63);
            let cells = rows.flat_map(move |y| {
                columns_of(block[y as usize]).map(move |x| corner.offset(x as i64, y))
            });
            cells.filter(move |&cell| area.contains(cell))
        })
    }

    /// The 64 cells from this one to the right. The first is the lowest bit.
    pub(crate) fn bits_from(&self, Cell { x, y }: Cell) -> u64 {
        let row = |left| {
            self.blocks
                .get(&Cell::new(left, y & !63))
                .map_or(0, |block| block[(y & 63) as usize])
        };
        match x & 63 {
            0 => row(x),
            skipped => row(x - skipped) >> skipped | row(x - skipped + 64) << (64 - skipped),
        }
    }
}

impl Marks {
    /// Adds a cell to the result of this number, unless another patch decides that cell.
    pub(crate) fn add(&mut self, number: usize, cell: Cell) -> Result<(), StepError> {
        if self.middle.contains(cell) {
            let (x, y) = (
                cell.x.abs_diff(self.middle.left()),
                cell.y.abs_diff(self.middle.top()),
            );
            self.spots.push((number, Spot { x, y }));
            self.memory
                .resize(self.spots.capacity() * size_of::<(usize, Spot)>())?;
        }
        Ok(())
    }
}
