//! A set of live cells: a quadtree and the place of its corner.

use std::fmt;

use super::{BLOCK_LEVEL, Block, Body, CellSetBuilder, Node, Tree};
use crate::grid::{Cell, HashSet, LimitError, Rect, StepError};

/// A set of live cells anywhere within the coordinate limit.
///
/// It is an immutable value. Clones and edited copies share their unchanged parts, and repeated
/// regions may be stored once, so operations cost what is distinct and not what is alive.
///
/// ```
/// use sparselife::{CellSet, Orientation};
///
/// let glider = CellSet::from_cells([(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)])?;
/// let pair = glider.union(&glider.oriented(Orientation::FlipX).translated(1 << 40, 0)?);
/// assert_eq!(pair.population(), 10);
/// assert!(pair.contains((1, 0)));
/// # Ok::<(), sparselife::LimitError>(())
/// ```
#[derive(Clone, Default)]
pub struct CellSet {
    root: Tree,
    /// The top-left cell of the root. Any place will do, so moving a set costs nothing.
    corner: (i128, i128),
}

impl CellSet {
    /// The empty set.
    pub fn new() -> Self {
        Self::default()
    }

    /// The set of these cells; repeats count once.
    pub fn from_cells<C: Into<Cell>>(
        cells: impl IntoIterator<Item = C>,
    ) -> Result<Self, LimitError> {
        let mut builder = CellSetBuilder::new();
        for cell in cells {
            builder
                .add_bits(cell.into(), 1)
                .map_err(StepError::into_limit)?;
        }
        builder.finish().map_err(StepError::into_limit)
    }

    /// The cells of `root` when its top-left cell is at `corner`.
    pub(crate) fn from_tree(root: Tree, corner: (i128, i128)) -> Result<Self, LimitError> {
        let set = Self::placed(root, corner);
        match (&set.root, set.bounds()) {
            (Some(_), None) => Err(LimitError::Coordinates),
            _ => Ok(set),
        }
    }

    /// As `from_tree`, for cells known to lie within the coordinate limit.
    pub(super) fn placed(root: Tree, corner: (i128, i128)) -> Self {
        Self { root, corner }
    }

    pub(crate) fn root(&self) -> Option<&Node> {
        self.root.as_ref()
    }

    /// The top-left cell of the root, which may lie beyond the coordinate limit.
    pub(crate) fn corner(&self) -> (i128, i128) {
        self.corner
    }

    /// The number of live cells.
    pub fn population(&self) -> u128 {
        self.root().map_or(0, Node::population)
    }

    /// Whether no cell is alive.
    pub fn is_empty(&self) -> bool {
        self.root.is_none()
    }

    /// The smallest rectangle around the live cells; `None` if there are none.
    pub fn bounds(&self) -> Option<Rect> {
        let [left, top, right, bottom] = self.root()?.extent().map(i128::from);
        let (x, y) = self.corner;
        Rect::from_sides(x + left, y + top, x + right, y + bottom)
    }

    /// Whether the cell is alive.
    pub fn contains(&self, cell: impl Into<Cell>) -> bool {
        let cell = cell.into();
        if !self.bounds().is_some_and(|bounds| bounds.contains(cell)) {
            return false;
        }
        let x = (i128::from(cell.x) - self.corner.0) as u64;
        let y = (i128::from(cell.y) - self.corner.1) as u64;
        let mut tree = self.root();
        while let Some(node) = tree.filter(|node| node.level() > BLOCK_LEVEL) {
            let half = node.level() - 1;
            tree = node.quarter(((y >> half & 1) * 2 + (x >> half & 1)) as usize);
        }
        Node::rows(tree)[(y % 64) as usize] >> (x % 64) & 1 == 1
    }

    /// The live cells, in no particular order. Check the population before collecting them.
    pub fn iter(&self) -> impl Iterator<Item = Cell> + '_ {
        self.blocks().flat_map(|(corner, block)| {
            (0..).zip(block).flat_map(move |(y, &row)| {
                let rest = |bits: &u64| Some(bits & (bits - 1)).filter(|&rest| rest != 0);
                std::iter::successors(Some(row).filter(|&row| row != 0), rest)
                    .map(move |bits| corner.offset(bits.trailing_zeros().into(), y))
            })
        })
    }

    /// Every 64×64 block with a live cell, and its top-left cell. A shared block comes once for
    /// each place where it stands.
    pub(crate) fn blocks(&self) -> impl Iterator<Item = (Cell, &Block)> {
        let mut pending: Vec<_> = self
            .root()
            .map(|root| (root, self.corner))
            .into_iter()
            .collect();
        std::iter::from_fn(move || {
            loop {
                let (node, (x, y)) = pending.pop()?;
                match node.body() {
                    Body::Block(block) => return Some((Cell::new(x as i64, y as i64), &**block)),
                    Body::Quarters(quarters) => {
                        let half = node.level() - 1;
                        for (place, quarter) in quarters.iter().enumerate().rev() {
                            let corner = (
                                x + ((place as i128 % 2) << half),
                                y + ((place as i128 / 2) << half),
                            );
                            pending.extend(quarter.as_ref().map(|quarter| (quarter, corner)));
                        }
                    }
                }
            }
        })
    }

    /// How many items `blocks` would give, found without visiting each.
    pub(crate) fn block_count(&self) -> u128 {
        fn count(node: &Node, known: &mut crate::grid::HashMap<usize, u128>) -> u128 {
            let Body::Quarters(quarters) = node.body() else {
                return 1;
            };
            if let Some(&blocks) = known.get(&node.id()) {
                return blocks;
            }
            let blocks = quarters
                .iter()
                .flatten()
                .map(|quarter| count(quarter, known))
                .sum();
            if node.is_shared() {
                known.insert(node.id(), blocks);
            }
            blocks
        }
        self.root()
            .map_or(0, |root| count(root, &mut Default::default()))
    }

    /// The set moved right by `dx` and down by `dy`.
    pub fn translated(&self, dx: i64, dy: i64) -> Result<Self, LimitError> {
        let (x, y) = self.corner;
        Self::from_tree(self.root.clone(), (x + i128::from(dx), y + i128::from(dy)))
    }

    /// The set moved so that the top-left corner of its bounds is `corner`.
    pub fn moved_to(&self, corner: impl Into<Cell>) -> Result<Self, LimitError> {
        let Cell { x, y } = corner.into();
        let [left, top, ..] = self.root().map_or([0; 4], Node::extent).map(i128::from);
        Self::from_tree(
            self.root.clone(),
            (i128::from(x) - left, i128::from(y) - top),
        )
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

    /// The bytes of memory that these sets take together. What they share is counted once.
    pub fn memory_use<'a>(sets: impl IntoIterator<Item = &'a Self>) -> usize {
        let mut seen = HashSet::default();
        let mut pending: Vec<&Node> = sets.into_iter().filter_map(Self::root).collect();
        let mut bytes = 0;
        while let Some(node) = pending.pop() {
            if !seen.insert(node.id()) {
                continue;
            }
            bytes += match node.body() {
                Body::Block(_) => Node::BLOCK_BYTES,
                Body::Quarters(quarters) => {
                    pending.extend(quarters.iter().flatten());
                    Node::BRANCH_BYTES
                }
            };
        }
        bytes
    }

    /// The bytes of this set that it does not share with `other`. It may err high.
    #[allow(dead_code)]
    pub(crate) fn memory_beyond(&self, other: &Self) -> usize {
        Self::memory_use([self, other]) - Self::memory_use([other])
    }
}

impl PartialEq for CellSet {
    fn eq(&self, other: &Self) -> bool {
        self.population() == other.population()
            && self.bounds() == other.bounds()
            && self.symmetric_difference(other).is_empty()
    }
}

impl Eq for CellSet {}

impl fmt::Debug for CellSet {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        const MOST_LISTED: u128 = 40;
        if self.population() > MOST_LISTED {
            return write!(out, "{} cells in {:?}", self.population(), self.bounds());
        }
        out.debug_set()
            .entries(self.iter().map(|cell| (cell.x, cell.y)))
            .finish()
    }
}
