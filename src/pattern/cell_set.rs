//! A set of live cells: a quadtree and the place of its corner.

use std::fmt;

use super::quad::{Quad, QuadId};
use super::spots::Spot;
use super::tree::{BLOCK_LEVEL, Node, Tree};
use crate::grid::{Cell, HashMap, LimitError, Rect};

/// A set of live cells anywhere within the coordinate limit.
///
/// It is an immutable value. Clones and edited copies share their unchanged parts, and repeated
/// regions may be stored once, so operations cost what is distinct and not what is alive. A dense
/// region takes a little over a bit for each cell of its area, and a scattered cell about 25 bytes.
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

#[cfg(feature = "viewer")]
impl Drop for CellSet {
    fn drop(&mut self) {
        if let Some(root) = self.root.take() {
            super::garbage::let_go(root);
        }
    }
}

impl CellSet {
    /// The empty set.
    pub fn new() -> Self {
        Self::default()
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

    pub(crate) fn root(&self) -> Option<Quad<'_>> {
        self.root_node().map(Quad::of)
    }

    pub(super) fn root_node(&self) -> Option<&Node> {
        self.root.as_ref()
    }

    /// The top-left cell of the root, which may lie beyond the coordinate limit.
    pub(crate) fn corner(&self) -> (i128, i128) {
        self.corner
    }

    /// The number of live cells.
    pub fn population(&self) -> u128 {
        self.root().map_or(0, Quad::population)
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
        let spot = Spot {
            x: (i128::from(cell.x) - self.corner.0) as u64,
            y: (i128::from(cell.y) - self.corner.1) as u64,
        };
        let mut tree = self.root();
        while let Some(square) = tree {
            if let Some(spots) = square.listed() {
                return spots.contains(&spot.within(square.level()));
            }
            if square.is_block() {
                return square.row((spot.y % 64) as usize) >> (spot.x % 64) & 1 == 1;
            }
            tree = square.quarter(spot.quarter(square.level()));
        }
        false
    }

    /// The live cells, in no particular order. Check the population before collecting them.
    pub fn iter(&self) -> impl Iterator<Item = Cell> + '_ {
        let is_small = |square: Quad| square.is_block() || square.listed().is_some();
        self.squares(is_small).flat_map(|(square, (x, y))| {
            let mut spots = Vec::with_capacity(square.population() as usize);
            square.list_into(Spot::CORNER, &mut spots);
            let cell = move |spot: Spot| {
                Cell::new(
                    (x + i128::from(spot.x)) as i64,
                    (y + i128::from(spot.y)) as i64,
                )
            };
            spots.into_iter().map(cell)
        })
    }

    /// Every 64×64 block with a live cell, and its top-left cell. A shared block comes once for
    /// each place where it stands.
    pub(crate) fn blocks(&self) -> impl Iterator<Item = (Cell, Quad<'_>)> {
        let blocks = self.squares(Quad::is_block);
        blocks.map(|(block, (x, y))| (Cell::new(x as i64, y as i64), block))
    }

    /// The largest squares that pass the test, in tree order and each with its top-left cell.
    fn squares<'a>(
        &'a self,
        is_wanted: impl Fn(Quad<'a>) -> bool,
    ) -> impl Iterator<Item = (Quad<'a>, (i128, i128))> {
        let mut pending = Vec::from_iter(self.root().map(|root| (root, self.corner)));
        std::iter::from_fn(move || {
            loop {
                let (square, corner) = pending.pop()?;
                if is_wanted(square) {
                    return Some((square, corner));
                }
                pending.extend(square.placed_quarters(corner).rev());
            }
        })
    }

    /// How many items `blocks` would give, found without visiting each.
    pub(crate) fn block_count(&self) -> u128 {
        self.count_blocks().0
    }

    /// The `block_count`, and the bytes that the tree would take if it stored a bitmap for each
    /// distinct block.
    pub(crate) fn count_blocks(&self) -> (u128, usize) {
        fn count(square: Quad, stored: &mut usize, known: &mut HashMap<QuadId, u128>) -> u128 {
            let is_shared = square.is_shared();
            if is_shared && let Some(&blocks) = known.get(&square.id()) {
                return blocks;
            }
            let blocks = if square.is_block() || square.listed().is_some() {
                let block_of = |spot: &Spot| (spot.x >> BLOCK_LEVEL, spot.y >> BLOCK_LEVEL);
                let neighbours = square.listed().unwrap_or_default().windows(2);
                let blocks = 1 + neighbours
                    .filter(|pair| block_of(&pair[0]) != block_of(&pair[1]))
                    .count();
                *stored += blocks * Node::BLOCK_BYTES;
                blocks as u128
            } else {
                *stored += Node::BRANCH_BYTES;
                let quarters = square.quarters().into_iter().flatten();
                quarters.map(|quarter| count(quarter, stored, known)).sum()
            };
            if is_shared {
                known.insert(square.id(), blocks);
            }
            blocks
        }
        let mut stored = 0;
        let blocks =
            (self.root()).map_or(0, |root| count(root, &mut stored, &mut HashMap::default()));
        (blocks, stored)
    }

    /// The set moved right by `dx` and down by `dy`.
    pub fn translated(&self, dx: i64, dy: i64) -> Result<Self, LimitError> {
        let (x, y) = self.corner;
        Self::from_tree(self.root.clone(), (x + i128::from(dx), y + i128::from(dy)))
    }

    /// The set moved so that the top-left corner of its bounds is `corner`.
    pub fn moved_to(&self, corner: impl Into<Cell>) -> Result<Self, LimitError> {
        let Cell { x, y } = corner.into();
        let [left, top, ..] = self.root().map_or([0; 4], Quad::extent).map(i128::from);
        Self::from_tree(
            self.root.clone(),
            (i128::from(x) - left, i128::from(y) - top),
        )
    }
}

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
