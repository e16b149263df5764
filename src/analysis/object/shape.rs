//! Short sorted lists of cells, and a way to step them.
//!
//! Analysis looks at thousands of objects of a few cells each, and must know which cells caused
//! a birth. The engines offer neither, so a `Shape` is stepped by a sweep (`sweep.rs`), which shows
//! every neighbourhood that holds a live cell and where those cells are in the list.

use std::convert::Infallible;
use std::ops::Deref;
use std::sync::Arc;

use super::sweep::{Neighbourhood, visit_blocks};
use super::walls::Walls;
use crate::analysis::error::AnalysisError;
use crate::grid::{Budget, Cell, HashMap, HashSet, Rect, StepError, Topology};
use crate::pattern::{CellSet, Pattern};
use crate::rule::{Binary, CENTRE};

/// Distinct cells, sorted by column and then by row.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Shape(Vec<Cell>);

impl Deref for Shape {
    type Target = [Cell];

    fn deref(&self) -> &[Cell] {
        &self.0
    }
}

impl FromIterator<Cell> for Shape {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        let mut cells: Vec<Cell> = cells.into_iter().collect();
        cells.sort_unstable();
        cells.dedup();
        Self(cells)
    }
}

impl Shape {
    /// The caller has checked that the population is small enough to list.
    pub(crate) fn of(cells: &CellSet) -> Self {
        cells.iter().collect()
    }

    /// As `of`, but it can be cancelled.
    pub(crate) fn try_of(cells: &CellSet, budget: &Budget) -> Result<Self, StepError> {
        let mut list = Vec::with_capacity(cells.population() as usize);
        for cell in cells.iter() {
            budget.yield_point()?;
            list.push(cell);
        }
        sort(&mut list, budget)?;
        Ok(Self(list))
    }

    pub(crate) fn with_capacity(cells: usize) -> Self {
        Self(Vec::with_capacity(cells))
    }

    /// Adds a cell that sorts after all the others.
    pub(crate) fn push(&mut self, cell: Cell) {
        debug_assert!(self.last() < Some(&cell));
        self.0.push(cell);
    }

    pub(crate) fn clear(&mut self) {
        self.0.clear();
    }

    pub(crate) fn has(&self, cell: Cell) -> bool {
        self.binary_search(&cell).is_ok()
    }

    pub(crate) fn bounds(&self) -> Option<Rect> {
        let rows = || self.iter().map(|cell| cell.y);
        Some(Rect::from_corners(
            (self.first()?.x, rows().min()?),
            (self.last()?.x, rows().max()?),
        ))
    }

    pub(crate) fn moved(&self, dx: i64, dy: i64) -> Self {
        let moved = |cell: &Cell| Cell::new(cell.x.wrapping_add(dx), cell.y.wrapping_add(dy));
        Self(self.iter().map(moved).collect())
    }

    pub(crate) fn union(&self, other: &Self) -> Self {
        self.iter().chain(other.iter()).copied().collect()
    }

    /// The move that turns `earlier` into this shape, if there is one.
    pub(crate) fn offset_from(&self, earlier: &Self) -> Option<(i64, i64)> {
        let between =
            |(to, from): (&Cell, &Cell)| (to.x.wrapping_sub(from.x), to.y.wrapping_sub(from.y));
        let mut offsets = self.iter().zip(earlier.iter()).map(between);
        let offset = offsets.next()?;
        (self.len() == earlier.len() && offsets.all(|other| other == offset)).then_some(offset)
    }

    /// Whether some 3×3 block holds a cell of each shape.
    pub(crate) fn touches(&self, other: &Self) -> bool {
        if self.len() > other.len() {
            return other.touches(self);
        }
        (self.iter()).any(|&cell| square(cell, 2).any(|near| other.has(near)))
    }
}

/// Sorts a long list by halves, so that it can be cancelled.
fn sort(cells: &mut [Cell], budget: &Budget) -> Result<(), StepError> {
    const MOST_AT_ONCE: usize = 1 << 18;
    budget.yield_point()?;
    if cells.len() <= MOST_AT_ONCE {
        cells.sort_unstable();
        return Ok(());
    }
    let (lower, _, upper) = cells.select_nth_unstable(cells.len() / 2);
    sort(lower, budget)?;
    sort(upper, budget)
}

pub(crate) fn cell_set(cells: &[Cell], budget: &Budget) -> Result<CellSet, StepError> {
    CellSet::try_from_cells(cells.iter().copied(), budget)
}

/// The cells at most `reach` columns and rows from `centre`.
pub(crate) fn square(centre: Cell, reach: i64) -> impl Iterator<Item = Cell> {
    (-reach..=reach).flat_map(move |dx| (-reach..=reach).map(move |dy| centre.offset(dx, dy)))
}

/// The square of 32 cells a side that holds a cell.
pub(crate) fn patch_of(cell: Cell) -> Cell {
    const SIDE_BITS: u32 = 5;
    Cell::new(cell.x >> SIDE_BITS, cell.y >> SIDE_BITS)
}

/// The cells in groups that lie far apart. Also the group of each patch that holds a cell or is
/// next to one that does.
pub(crate) fn clusters_with_patches(cells: &Shape) -> (Vec<Shape>, HashMap<Cell, usize>) {
    let near = |&cell: &Cell| square(patch_of(cell), 1);
    let mut left: HashSet<Cell> = cells.iter().flat_map(near).collect();
    let (mut group_of, mut groups) = (HashMap::default(), Vec::<Shape>::new());
    for &cell in cells.iter() {
        let mut found: Vec<Cell> = left.take(&patch_of(cell)).into_iter().collect();
        groups.extend(found.first().map(|_| Shape::default()));
        while let Some(patch) = found.pop() {
            group_of.insert(patch, groups.len() - 1);
            found.extend(square(patch, 1).filter(|near| left.remove(near)));
        }
        groups[group_of[&patch_of(cell)]].push(cell);
    }
    (groups, group_of)
}

/// Everything that decides the next generation.
#[derive(Clone, Debug)]
pub(crate) struct Physics {
    pub(crate) rule: Binary,
    pub(crate) topology: Topology,
    pub(crate) walls: Option<Arc<Walls>>,
}

impl Physics {
    pub(crate) fn of(pattern: &Pattern) -> Result<Self, AnalysisError> {
        let rule = pattern.rule().try_binary()?;
        Ok(Self {
            rule,
            topology: pattern.topology(),
            walls: Walls::of(pattern, rule).map(Arc::new),
        })
    }

    pub(crate) fn plane(rule: Binary) -> Self {
        Self {
            rule,
            topology: Topology::UNBOUNDED,
            walls: None,
        }
    }

    pub(crate) fn without_walls(&self) -> Self {
        Self {
            walls: None,
            ..self.clone()
        }
    }

    /// Whether there are neither edges nor walls.
    pub(crate) fn is_open(&self) -> bool {
        !self.topology.is_bounded() && self.walls.is_none()
    }

    /// Whether the centre is alive in the next generation.
    #[inline]
    pub(crate) fn lives(&self, around: &Neighbourhood) -> bool {
        let is_alive = around.block & CENTRE != 0;
        self.rule.next(around.block)
            && !(self.walls.as_ref()).is_some_and(|walls| walls.forbid(around.centre, is_alive))
    }

    pub(crate) fn step(&self, shape: &Shape) -> Shape {
        let Ok(next) = self.step_while::<Infallible>(shape, || Ok(()));
        next
    }

    /// As `step`. `go_on` is asked at each live cell, and may stop the step.
    pub(crate) fn step_while<E>(
        &self,
        shape: &Shape,
        go_on: impl Fn() -> Result<(), E>,
    ) -> Result<Shape, E> {
        let mut next = Shape(Vec::with_capacity(shape.len() + 4));
        self.sweep(shape, |around| {
            if self.lives(around) {
                go_on()?;
                next.push(around.centre);
            }
            Ok(())
        })?;
        Ok(next)
    }

    /// Visits every neighbourhood on the grid that has a live cell, in the order of a `Shape`,
    /// until a visit fails.
    pub(crate) fn sweep<E>(
        &self,
        shape: &Shape,
        mut visit: impl FnMut(&Neighbourhood) -> Result<(), E>,
    ) -> Result<(), E> {
        if !self.topology.is_bounded() {
            return visit_blocks(shape, None, visit);
        }
        let (cells, sources) = self.with_images(shape);
        visit_blocks(&cells, Some(&sources), |around| {
            if self.topology.holds(around.centre) {
                visit(around)?;
            }
            Ok(())
        })
    }

    /// The cells and their images in one sorted list, and the place in the shape of each.
    fn with_images(&self, shape: &Shape) -> (Vec<Cell>, Vec<u32>) {
        let area = self.topology.area();
        let mut images = Vec::new();
        for (place, &cell) in (0..).zip(shape.iter()) {
            if !area.encloses(Rect::from_corners(cell, cell).grown(1)) {
                images.extend(
                    self.topology
                        .images(cell, 1)
                        .into_iter()
                        .map(|image| (image, place)),
                );
            }
        }
        images.sort_unstable();
        images.dedup();
        let count = shape.len() + images.len();
        let mut merged = (Vec::with_capacity(count), Vec::with_capacity(count));
        let mut images = images.into_iter().peekable();
        for (place, &cell) in (0..).zip(shape.iter()) {
            while let Some(image) = images.next_if(|&(image, _)| image < cell) {
                merged.extend([image]);
            }
            merged.extend([(cell, place)]);
        }
        merged.extend(images);
        merged
    }

    /// The shape in one piece, if it lies across a joined edge.
    pub(crate) fn unfold(&self, shape: &Shape, budget: &Budget) -> Result<Shape, StepError> {
        const WIDEST_GAP: i64 = 4;
        if shape.is_empty() || !self.topology.is_bounded() {
            return Ok(shape.clone());
        }
        let mut taken = vec![false; shape.len()];
        taken[0] = true;
        let (mut flat, mut done) = (vec![shape[0]], 0);
        while let Some(&cell) = flat.get(done) {
            budget.yield_point()?;
            for near in square(cell, WIDEST_GAP) {
                if let Some(seen) = self.topology.resolve(near)
                    && let Ok(place) = shape.binary_search(&seen)
                    && !taken[place]
                {
                    taken[place] = true;
                    flat.push(near);
                }
            }
            done += 1;
        }
        if flat.len() < shape.len() {
            return Ok(shape.clone());
        }
        sort(&mut flat, budget)?;
        Ok(Shape(flat))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rule::State;
    use crate::universe::Universe;

    #[test]
    fn a_long_list_is_sorted_by_halves() {
        let soup = CellSet::soup(Rect::from_corners((0, 0), (800, 800)), 0.5, 1).unwrap();
        assert!(Shape::try_of(&soup, &Budget::default()).unwrap() == Shape::of(&soup));
    }

    #[test]
    fn shapes_step_as_universes_do_on_every_grid_and_among_walls() {
        let lopsided =
            Binary::from_fn(|block| block != 0 && block.wrapping_mul(40_503) >> 7 & 3 == 0);
        let grids = [
            "", "P9,7", "T9,7", "T9+2,7", "K8*+1,7", "K9,7*", "C9,7", "S8", "T0,5", "T2,1",
        ];
        for (seed, grid) in (0..).zip(grids) {
            let rules = [
                Binary::LIFE,
                lopsided,
                "B2/S34H".parse::<crate::Rule>().unwrap().binary().unwrap(),
            ];
            for (rule, density) in rules.into_iter().flat_map(|it| [(it, 0.0), (it, 0.06)]) {
                let soup = CellSet::soup(Rect::from_corners((-6, -6), (6, 6)), 0.4, seed).unwrap();
                let pattern = Pattern::new(soup)
                    .with_rule(rule.into())
                    .with_topology(grid.parse().unwrap());
                let walls = CellSet::soup(Rect::from_corners((-8, -8), (8, 8)), density, seed + 50);
                let map = pattern.map().with_state(&walls.unwrap(), State::WALL);
                let pattern = pattern.with_map(map);
                let mut universe = Universe::new(&pattern);
                let mut shape = Shape::of(pattern.cells());
                for _ in 0..12 {
                    universe.step(1).unwrap();
                    shape = Physics::of(&pattern).unwrap().step(&shape);
                    assert_eq!(shape, Shape::of(&universe.cells()), "on {grid:?}");
                }
            }
        }
    }
}
