//! A state, separated into objects and loose cells.

use crate::analysis::error::AnalysisError;
use crate::analysis::object::{Object, Shape, among_walls, cell_set};
use crate::analysis::run::Run;
use crate::analysis::separate::{Parts, TRACING_WORK, bystanders, separate};
use crate::grid::{Budget, Cell, HashSet, Rect, StepError};
use crate::pattern::{CellSet, Pattern};

/// Long enough to recognise common objects.
pub(super) const SHORT_TRACE: u64 = 40;

/// Long enough to recognise the slow ships that are built on switch engines.
const TRACE_OF_OUTPUT: u64 = 1024;

pub(super) struct Snapshot {
    pub(super) state: Pattern,
    pub(super) parts: Parts,
}

impl Snapshot {
    pub(super) fn of(state: Pattern, horizon: u64, run: &mut Run) -> Result<Self, AnalysisError> {
        run.make_room_to_separate(state.cells())?;
        let known = bystanders::in_state(run.bystanders.as_deref().unwrap_or_default(), &state);
        let theirs = Vec::from_iter(known.iter().flat_map(|object| object.shape().to_vec()));
        let rest =
            (state.cells()).try_difference(&cell_set(&theirs, run.budget())?, run.budget())?;
        let rest = among_walls(&state, rest);
        let mut parts = separate(&rest, horizon, run.effort.left(), &mut run.effort)?;
        parts.objects.extend(known);
        Ok(Self { state, parts })
    }

    /// The objects that `other` does not have at this offset.
    pub(super) fn unmatched(&self, other: &Self, (dx, dy): (i64, i64)) -> Vec<&Object> {
        let theirs: HashSet<Shape> = other.parts.objects.iter().map(Object::shape).collect();
        (self.parts.objects.iter())
            .filter(|object| !theirs.contains(&object.shape().moved(dx, dy)))
            .collect()
    }

    /// The objects among the cells that `earlier` lacks at this offset, and that are still loose
    /// here. Those cells are few, so they can be traced for far longer than the whole.
    pub(super) fn objects_beyond(
        &self,
        earlier: &Self,
        (dx, dy): (i64, i64),
        run: &mut Run,
    ) -> Result<Vec<Object>, AnalysisError> {
        let moved = earlier.state.cells().translated(dx, dy)?;
        let mut cells = self.parts.loose.to_vec();
        cells.retain(|&cell| !moved.contains(cell));
        for object in self.unmatched(earlier, (-dx, -dy)) {
            cells.extend(object.shape().iter());
        }
        let frontier = among_walls(&self.state, cell_set(&cells, run.budget())?);
        let work = run.effort.left() / 24;
        let mut objects = separate(&frontier, TRACE_OF_OUTPUT, work, &mut run.effort)?.objects;
        objects.retain(|object| object.shape().iter().any(|&at| self.parts.loose.has(at)));
        let mut seen = HashSet::default();
        objects.retain(|object| seen.insert((object.species().key(), object.velocity())));
        Ok(objects)
    }

    /// Takes every copy of the object, in any phase, for one object.
    pub(super) fn adopt(&mut self, model: &Object, run: &mut Run) -> Result<(), AnalysisError> {
        let _memory = run
            .budget()
            .reserve(self.state.cells().population() as usize * 48)?;
        let all: HashSet<Cell> = self.state.cells().iter().collect();
        let (mut copies, mut taken) = (Vec::new(), HashSet::<Cell>::default());
        let phases = (0..model.velocity().period).filter_map(|phase| model.advanced(phase.into()));
        for phase in phases {
            let shape = phase.shape();
            run.effort.spend(all.len() as u64)?;
            if run.effort.left() == 0 {
                return Ok(());
            }
            for anchor in &all {
                let dx = anchor.x.wrapping_sub(shape[0].x);
                let dy = anchor.y.wrapping_sub(shape[0].y);
                let moved =
                    |cell: &Cell| Cell::new(cell.x.wrapping_add(dx), cell.y.wrapping_add(dy));
                if shape.iter().rev().all(|cell| all.contains(&moved(cell)))
                    && let Some(copy) = phase.moved(dx, dy, self.state.generation())
                    && shape.iter().any(|cell| self.parts.loose.has(moved(cell)))
                    && shape.iter().all(|cell| !taken.contains(&moved(cell)))
                    && copy.is_intact(&self.state)
                {
                    taken.extend(shape.iter().map(moved));
                    copies.push(copy);
                }
            }
        }
        let cells_taken = |object: &Object| {
            let shape = object.shape();
            shape.iter().filter(|&cell| taken.contains(cell)).count() as u128
        };
        let is_split = |object: &Object| (1..object.population()).contains(&cells_taken(object));
        if !self.parts.objects.iter().any(is_split) {
            self.parts.objects.retain(|object| cells_taken(object) == 0);
            self.parts.objects.extend(copies);
            let loose = self.parts.loose.iter().copied();
            self.parts.loose = loose.filter(|cell| !taken.contains(cell)).collect();
        }
        Ok(())
    }
}

/// For one generation.
pub(super) fn work_of_tracing(state: &Pattern) -> u64 {
    (state.cells().population() as u64 + 1) * TRACING_WORK
}

/// The shortest move, of at most `reach`, that puts the shape among the cells.
pub(super) fn reappearance(
    shape: &Shape,
    cells: &CellSet,
    reach: u64,
    budget: &Budget,
) -> Result<Option<(i64, i64)>, StepError> {
    let Some(&first) = shape.first() else {
        return Ok(None);
    };
    let places = cells.try_inside(Rect::from_corners(first, first).grown(reach), budget)?;
    let mut moves = Vec::new();
    for place in places.iter() {
        budget.yield_point()?;
        let (dx, dy) = (place.x - first.x, place.y - first.y);
        let moved = |cell: &Cell| (cell.x.saturating_add(dx), cell.y.saturating_add(dy));
        if shape.iter().rev().all(|cell| cells.contains(moved(cell))) {
            moves.push((dx, dy));
        }
    }
    Ok((moves.into_iter()).min_by_key(|(dx, dy)| dx.abs() + dy.abs()))
}
