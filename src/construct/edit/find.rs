//! Finds every copy of a part in a scene, and puts something else in their places.
//!
//! The copies are never listed. For each look of the part there is a set of the corners at which it
//! stands, and that set repeats wherever the scene does. So a gun's 10^11 gliders are found and
//! replaced at once.

use std::collections::BTreeMap;

use super::sought::{Look, Sought, side_of};
use crate::construct::cells::folded;
use crate::construct::error::BuildError;
use crate::grid::{Budget, Cell, Edges, Rect, StepError, Topology};
use crate::pattern::{CellMap, CellSet, Orientation, Pattern};
use crate::universe::advanced;

/// So few copies are made one by one, whatever their size.
const FEW_COPIES: u128 = 16;

/// The places at which a part stands with no other live cell touching it.
pub struct Copies {
    sought: Sought,
    /// The top-left corner of the part as it was given.
    origin: Cell,
    /// By the number of the look.
    corners: BTreeMap<usize, CellSet>,
    grid: Topology,
}

/// Where and how one copy lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    /// Around its cells. It may reach across a joined edge.
    pub bounds: Rect,
    pub orientation: Orientation,
    /// The generations by which it is ahead of the part.
    pub phase: u64,
    look: usize,
}

/// The copies of the part's live cells in the scene, in every phase and in every orientation that the
/// scene's rule has.
pub fn find(part: &CellSet, scene: &Pattern, budget: &Budget) -> Result<Copies, BuildError> {
    let origin = part
        .bounds()
        .ok_or(BuildError::Unsuitable(
            "there are no live cells to look for",
        ))?
        .top_left();
    let sought = Sought::new(
        &Pattern::new(part.moved_to((0, 0))?).with_rule(scene.rule()),
        budget,
    )?;
    let (grid, size) = (scene.topology(), sought.size);
    let cells = with_images(scene.cells(), grid, size + 1, budget)?;
    let mut corners = cells.try_map_locally(size as u16 + 1, budget, |patch, marks| {
        // The first cell of a look is in the top row of its box.
        let end = (patch.middle.right() + size as i64, patch.middle.bottom());
        for first in patch.cells_in(Rect::from_corners(patch.middle.top_left(), end)) {
            budget.yield_point()?;
            for (look, corner) in sought.starting_at(first, patch) {
                marks.add(look, corner)?;
            }
        }
        Ok(())
    })?;
    for corners in corners.values_mut() {
        *corners = corners.try_inside(grid.area(), budget)?;
    }
    Ok(Copies {
        sought,
        origin,
        corners,
        grid,
    })
}

/// The cells, with what is seen of them within `reach` beyond the joined edges of their grid.
fn with_images(
    cells: &CellSet,
    grid: Topology,
    reach: u64,
    budget: &Budget,
) -> Result<CellSet, StepError> {
    if matches!(grid.edges(), None | Some(Edges::Dead)) {
        return Ok(cells.clone());
    }
    let area = grid.area();
    let [dx, dy] = [grid.width(), grid.height()].map(|side| side.map_or(0, |_| i128::from(reach)));
    let [left, top, right, bottom] =
        [area.left(), area.top(), area.right(), area.bottom()].map(i128::from);
    let rim = match Rect::from_sides(left + dx, top + dy, right - dx, bottom - dy) {
        Some(inner) => cells.try_outside(inner, budget)?,
        None => cells.clone(),
    };
    let images = rim.iter().flat_map(|cell| grid.images(cell, reach));
    cells.try_union(&CellSet::try_from_cells(images, budget)?, budget)
}

impl Copies {
    pub fn count(&self) -> u128 {
        self.corners.values().map(CellSet::population).sum()
    }

    /// Those that have their corners in an area, in reading order. `None` if they are more than `most`.
    pub fn places(
        &self,
        area: Rect,
        most: usize,
        budget: &Budget,
    ) -> Result<Option<Vec<Place>>, StepError> {
        let (mut places, mut memory) = (Vec::new(), budget.reserve_nothing());
        for (&look, corners) in &self.corners {
            let corners = corners.try_inside(area, budget)?;
            if corners.population() > (most - places.len()) as u128 {
                return Ok(None);
            }
            memory.grow(corners.population() as usize * size_of::<Place>())?;
            let Look {
                orientation,
                phase,
                ref cells,
                ..
            } = self.sought.looks[look];
            let own = Rect::around(cells.iter().copied());
            for Cell { x, y } in corners.iter() {
                budget.yield_point()?;
                let bounds = own.and_then(|own| own.translated(x, y));
                places.extend(bounds.map(|bounds| Place {
                    bounds,
                    orientation,
                    phase,
                    look,
                }));
            }
        }
        places.sort_unstable_by_key(|place| (place.bounds.top(), place.bounds.left(), place.look));
        Ok(Some(places))
    }

    /// The cells of one copy, in one piece even if it lies across a joined edge.
    pub fn cells_at(&self, place: Place) -> CellSet {
        let Cell { x, y } = place.bounds.top_left();
        let cells = self.sought.looks[place.look]
            .cells
            .iter()
            .map(|cell| cell.offset(x, y));
        // They lie within `place.bounds`, and so within the coordinate limit.
        CellSet::from_cells(cells).unwrap_or_default()
    }

    /// Only the copy that has these cells, as `cells_at` gives them.
    pub fn only(mut self, cells: &CellSet, budget: &Budget) -> Result<Self, StepError> {
        let corner = cells.bounds().map(Rect::top_left).unwrap_or_default();
        let here = self
            .places(Rect::from_corners(corner, corner), usize::MAX, budget)?
            .unwrap_or_default();
        let place = here
            .into_iter()
            .find(|&place| self.cells_at(place) == *cells);
        let corners = CellSet::try_from_cells([corner], budget)?;
        self.corners = BTreeMap::from_iter(place.map(|place| (place.look, corners)));
        Ok(self)
    }

    /// The cells of all the copies.
    pub fn cells(&self, budget: &Budget) -> Result<CellSet, BuildError> {
        let own =
            |look: &Look| Ok(CellSet::try_from_cells(look.cells.iter().copied(), budget)?.into());
        Ok(self.stamped(own, budget)?.live().clone())
    }

    /// The scene's cells with `other` in the place of each copy. That lies in the frame of the part as it
    /// was given, and is turned, moved and advanced as the part was. It may reach beyond a dead edge.
    pub fn replaced(
        &self,
        scene: &Pattern,
        other: &CellMap,
        budget: &Budget,
    ) -> Result<CellMap, BuildError> {
        let other = other.translated(-self.origin.x, -self.origin.y)?;
        let plain = Pattern::new(other.live().clone()).with_rule(scene.rule());
        let placed = |look: &Look| {
            let later = other.try_with_live(
                advanced(plain.clone(), look.phase, budget)?.live().clone(),
                budget,
            )?;
            Ok(later
                .try_oriented(look.orientation, budget)?
                .translated(-look.corner.x, -look.corner.y)?)
        };
        let staying = scene.cells().try_difference(&self.cells(budget)?, budget)?;
        let rest = scene.map().try_with_live(staying, budget)?;
        Ok(rest.try_overlaid(&self.stamped(placed, budget)?, budget)?)
    }

    /// What `stamp` gives for each look, with its (0, 0) at every corner at which that look stands.
    fn stamped(
        &self,
        stamp: impl Fn(&Look) -> Result<CellMap, StepError>,
        budget: &Budget,
    ) -> Result<CellMap, BuildError> {
        let mut all = CellMap::new();
        for (&look, corners) in &self.corners {
            let _all = budget.reserve(all.memory_use())?;
            let stamps = stamp(&self.sought.looks[look])?
                .try_each(|plane| stamped(plane, corners, budget))?;
            all = all.try_overlaid(&stamps, budget)?;
        }
        Ok(folded(&all, self.grid, budget)?)
    }
}

/// The stamp, with its (0, 0) at each of the places.
fn stamped(stamp: &CellSet, places: &CellSet, budget: &Budget) -> Result<CellSet, BuildError> {
    let Some(middle) = stamp.bounds().map(Rect::centre) else {
        return Ok(CellSet::new());
    };
    if places.population() <= FEW_COPIES {
        let add = |all: CellSet, Cell { x, y }| all.try_union(&stamp.translated(x, y)?, budget);
        return Ok(places.iter().try_fold(CellSet::new(), add)?);
    }
    let margin = side_of(stamp)?.div_ceil(2);
    let offsets = Vec::from_iter(stamp.iter().map(|cell| cell.offset(-middle.x, -middle.y)));
    let mut sets = places.translated(middle.x, middle.y)?.try_map_locally(
        margin as u16,
        budget,
        |patch, marks| {
            for place in patch.cells_in(patch.middle.grown(margin)) {
                budget.yield_point()?;
                offsets
                    .iter()
                    .try_for_each(|offset| marks.add(0, place.offset(offset.x, offset.y)))?;
            }
            Ok(())
        },
    )?;
    Ok(sets.remove(&0).unwrap_or_default())
}
