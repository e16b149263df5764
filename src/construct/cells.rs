//! Small things that are done with the cells of parts and scenes.

use crate::analysis::Object;
use crate::grid::{Budget, Cell, Edges, Rect, StepError, Topology};
use crate::pattern::{CellMap, CellSet};

/// Things count as neighbours if their cells are no further apart than this.
pub(super) const NEIGHBOURLY: i64 = 12;

/// The cells that are at most `reach` from one of these.
pub(super) fn around(cells: &CellSet, reach: i64, budget: &Budget) -> Result<CellSet, StepError> {
    let (row, column): (Vec<_>, Vec<_>) = (-reach..=reach).map(|by| ((by, 0), (0, by))).unzip();
    cells.try_spread(&row, budget)?.try_spread(&column, budget)
}

/// The cells of all the objects.
pub(super) fn cells_of<'a>(
    objects: impl IntoIterator<Item = &'a Object>,
    budget: &Budget,
) -> Result<CellSet, StepError> {
    CellSet::try_from_cells(objects.into_iter().flat_map(Object::list), budget)
}

/// The map with what lies beyond a joined edge brought back onto the grid. What lies beyond any other
/// edge stays where it is.
pub fn folded(map: &CellMap, grid: Topology, budget: &Budget) -> Result<CellMap, StepError> {
    if matches!(grid.edges(), None | Some(Edges::Dead | Edges::Sphere)) {
        return Ok(map.clone());
    }
    // Only a plain torus can fold a cell from any distance.
    let can_fold = |cell| {
        grid.edges() == Some(Edges::Wrap) || grid.area().grown(u32::MAX.into()).contains(cell)
    };
    let fold = |cell| {
        can_fold(cell)
            .then(|| grid.resolve(cell))
            .flatten()
            .unwrap_or(cell)
    };
    map.try_each(|plane| {
        let beyond = CellSet::try_from_cells(
            plane.try_outside(grid.area(), budget)?.iter().map(fold),
            budget,
        )?;
        plane
            .try_inside(grid.area(), budget)?
            .try_union(&beyond, budget)
    })
}

/// The map in one piece, if it lies across the edges of a torus.
pub fn unfolded(map: &CellMap, grid: Topology, budget: &Budget) -> Result<CellMap, StepError> {
    let (area, mut map) = (grid.area(), map.clone());
    let left = Rect::from_corners(Rect::PLANE.top_left(), (-1, Rect::PLANE.bottom()));
    let top = Rect::from_corners(Rect::PLANE.top_left(), (Rect::PLANE.right(), -1));
    let laps = [
        (left, grid.width().map(|side| (side as i64, 0))),
        (top, grid.height().map(|side| (0, side as i64))),
    ];
    for (half, lap) in laps {
        let Some((dx, dy)) = lap.filter(|_| grid.edges() == Some(Edges::Wrap)) else {
            continue;
        };
        let moved = map.try_inside(half, budget)?.translated(dx, dy)?;
        let other = map
            .try_outside(half, budget)?
            .try_overlaid(&moved, budget)?;
        // What merely lies near both edges, such as a row right across, is left as it is.
        let size = |map: &CellMap| map.bounds().unwrap_or(area).area();
        if size(&other) < size(&map) / 2 {
            map = other;
        }
    }
    Ok(map)
}

/// The cells that a chain of neighbours joins to the target.
pub(super) fn cluster_around(
    target: Cell,
    cells: &CellSet,
    budget: &Budget,
) -> Result<CellSet, StepError> {
    let mut cluster = CellSet::try_from_cells([target], budget)?;
    loop {
        let larger = around(&cluster, NEIGHBOURLY, budget)?.try_intersection(cells, budget)?;
        if larger.population() <= cluster.population() {
            return Ok(larger);
        }
        cluster = larger;
    }
}
