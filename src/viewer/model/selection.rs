//! What is selected: all that is in a rectangle, or some objects that have been picked.

use std::sync::Arc;

use crate::construct::{Difference, Piece, unfolded};
use crate::{Budget, Cell, CellMap, CellSet, Pattern, Rect, StepError};

#[derive(Clone, Debug)]
pub struct Selection {
    /// Around picked objects, it may reach across the edge of a torus.
    pub area: Rect,
    /// They are those of one generation, so they are let go of when another is shown.
    pub picked: Option<Arc<Picked>>,
}

#[derive(Debug)]
pub struct Picked {
    /// In the order in which they were picked.
    pub pieces: Vec<Piece>,
    /// Around each piece.
    pub boxes: Vec<Rect>,
    /// The cells of all the pieces, and those of them that are alive.
    cells: CellSet,
    pub live: CellSet,
    /// If they are two ships.
    pub difference: Option<Difference>,
}

impl From<Rect> for Selection {
    fn from(area: Rect) -> Self {
        Self { area, picked: None }
    }
}

impl PartialEq for Selection {
    fn eq(&self, other: &Self) -> bool {
        let address = |selection: &Self| selection.picked.as_ref().map(Arc::as_ptr);
        self.area == other.area && address(self) == address(other)
    }
}

impl Selection {
    /// These pieces of the scene, if there are any.
    pub fn of_pieces(
        mut pieces: Vec<Piece>,
        scene: &Pattern,
        budget: &Budget,
    ) -> Result<Option<Self>, StepError> {
        let bounds = |cells: &CellSet| {
            Ok::<_, StepError>(unfolded(&cells.clone().into(), scene.topology(), budget)?.bounds())
        };
        let (mut cells, mut boxes) = (CellSet::new(), Vec::new());
        pieces.retain(|piece| !piece.cells.is_empty());
        for piece in &pieces {
            cells = cells.try_union(&piece.cells, budget)?;
            boxes.extend(bounds(&piece.cells)?);
        }
        let Some(area) = bounds(&cells)? else {
            return Ok(None);
        };
        let live = cells.try_intersection(scene.cells(), budget)?;
        let difference = Difference::within(
            &scene.clone().with_cells(live.clone()),
            &pieces[0].cells,
            budget,
        );
        let picked = Some(Arc::new(Picked {
            pieces,
            boxes,
            cells,
            live,
            difference,
        }));
        Ok(Some(Self { area, picked }))
    }

    /// Whether a press on this cell takes hold of it.
    pub fn contains(&self, cell: Cell) -> bool {
        match &self.picked {
            Some(picked) => {
                picked.boxes.iter().any(|area| area.grown(1).contains(cell))
                    || picked.cells.contains(cell)
            }
            None => self.area.contains(cell),
        }
    }

    /// The rectangles that show it.
    pub fn boxes(&self) -> &[Rect] {
        self.picked
            .as_ref()
            .map_or(std::slice::from_ref(&self.area), |picked| &picked.boxes)
    }

    /// The cells that it takes.
    pub fn inside(&self, map: &CellMap, budget: &Budget) -> Result<CellMap, StepError> {
        match &self.picked {
            Some(picked) => map.try_each(|plane| plane.try_intersection(&picked.cells, budget)),
            None => map.try_inside(self.area, budget),
        }
    }

    /// The live cells of the selection, or with none those of the whole scene.
    pub fn live_cells(
        selection: Option<&Self>,
        scene: &Pattern,
        budget: &Budget,
    ) -> Result<CellSet, StepError> {
        let all = CellMap::from(scene.cells().clone());
        Ok(selection
            .map_or(Ok(all.clone()), |it| it.inside(&all, budget))?
            .live()
            .clone())
    }

    /// As `inside`, with picked objects in one piece.
    pub fn taken(&self, scene: &Pattern, budget: &Budget) -> Result<CellMap, StepError> {
        let inside = self.inside(scene.map(), budget)?;
        match self.picked {
            Some(_) => unfolded(&inside, scene.topology(), budget),
            None => Ok(inside),
        }
    }

    /// The cells that it leaves.
    pub fn outside(&self, map: &CellMap, budget: &Budget) -> Result<CellMap, StepError> {
        match &self.picked {
            Some(picked) => map.try_each(|plane| plane.try_difference(&picked.cells, budget)),
            None => map.try_outside(self.area, budget),
        }
    }
}
