//! Makes objects out of cells that repeat.

use std::sync::Arc;

use super::instance::Object;
use super::shape::{Physics, Shape};
use super::species::Cycle;
use super::velocity::Velocity;
use crate::grid::{Budget, Cell, HashMap, Rect, Reservation, StepError};
use crate::pattern::Placement;

/// Makes objects, and lets those of one shape share their cycle.
pub(crate) struct Catalogue {
    physics: Physics,
    cycles: HashMap<Shape, Arc<Cycle>>,
    budget: Budget,
    /// Covers the cycles.
    pub(crate) memory: Reservation,
}

impl Catalogue {
    pub(crate) fn new(physics: Physics, budget: &Budget) -> Self {
        Self {
            physics,
            cycles: HashMap::default(),
            budget: budget.clone(),
            memory: budget.reserve_nothing(),
        }
    }

    /// The object that has these cells at this generation, if they do recur with this velocity.
    pub(crate) fn object(
        &mut self,
        shape: &Shape,
        velocity: Velocity,
        generation: u64,
    ) -> Result<Option<Object>, StepError> {
        match self.free_object(shape, velocity, generation)? {
            None => self.object_in_place(shape, velocity, generation),
            free => Ok(free),
        }
    }

    /// As `object`, if it is one of the open plane. A ship may be about to hit a wall or an edge.
    pub(crate) fn free_object(
        &mut self,
        shape: &Shape,
        velocity: Velocity,
        generation: u64,
    ) -> Result<Option<Object>, StepError> {
        let Some((cycle, origin)) = self.free_cycle(shape, velocity)? else {
            return Ok(None);
        };
        let (object, grid) = (self.place(cycle, origin, generation), self.physics.topology);
        let is_in_the_open = self.physics.walls.is_none()
            && (!grid.is_bounded() || grid.area().encloses(object.hull().grown(1)));
        if !is_in_the_open && !velocity.is_moving() {
            // A wall or an edge may put out a spark and still leave the period as it was.
            for phase in (0..velocity.period).filter_map(|time| object.advanced(time.into())) {
                self.budget.yield_point()?;
                if !phase.can_step(&self.physics) {
                    return Ok(None);
                }
            }
        }
        Ok(Some(object))
    }

    /// As `object`, with the phases that it has where it lies. Walls cannot hold what moves on.
    pub(crate) fn object_in_place(
        &mut self,
        shape: &Shape,
        velocity: Velocity,
        generation: u64,
    ) -> Result<Option<Object>, StepError> {
        let physics = match velocity.is_moving() {
            true => self.physics.without_walls(),
            false => self.physics.clone(),
        };
        let cycle = self.confirm(shape, velocity, &physics)?;
        Ok(cycle.map(|cycle| self.place(cycle, Cell::default(), generation)))
    }

    fn place(&self, cycle: Arc<Cycle>, origin: Cell, generation: u64) -> Object {
        Object::new(
            cycle,
            Placement::shifted(origin),
            generation,
            self.physics.topology,
        )
    }

    /// The cycle, if the cells have the same one on the unbounded plane, and its origin.
    fn free_cycle(
        &mut self,
        shape: &Shape,
        velocity: Velocity,
    ) -> Result<Option<(Arc<Cycle>, Cell)>, StepError> {
        let flat = self.physics.unfold(shape, &self.budget)?;
        let Some(origin) = flat.bounds().map(Rect::centre) else {
            return Ok(None);
        };
        let centred = flat.moved(-origin.x, -origin.y);
        drop(flat);
        if let Some(cycle) = self.cycles.get(&centred) {
            return Ok((cycle.velocity == velocity).then(|| (cycle.clone(), origin)));
        }
        let plane = Physics::plane(self.physics.rule);
        let Some(cycle) = self.confirm(&centred, velocity, &plane)? else {
            return Ok(None);
        };
        self.memory.grow(size_of_val(&centred[..]))?;
        self.cycles.insert(centred, cycle.clone());
        Ok(Some((cycle, origin)))
    }

    fn confirm(
        &mut self,
        shape: &Shape,
        velocity: Velocity,
        physics: &Physics,
    ) -> Result<Option<Arc<Cycle>>, StepError> {
        let cycle = Cycle::confirm(shape, velocity, physics, &self.budget)?;
        self.memory.grow(cycle.as_ref().map_or(0, Cycle::bytes))?;
        Ok(cycle.map(Arc::new))
    }
}
