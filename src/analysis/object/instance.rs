//! A periodic object at a place and a time.

use std::sync::Arc;

use super::shape::{Physics, Shape, square};
use super::species::{Cycle, Species};
use super::velocity::Velocity;
use super::walls::with_walls;
use crate::grid::{Budget, Cell, Edges, HashMap, Rect, Reservation, StepError, Topology};
use crate::pattern::{CellSet, Pattern};
use crate::rule::State;

/// One still life, oscillator or spaceship, as it is at one generation.
///
/// It knows all its phases, so it can say at once where it will be at any other generation if
/// nothing disturbs it. It is cheap to clone.
#[derive(Clone, Debug)]
pub struct Object {
    pub(crate) cycle: Arc<Cycle>,
    /// What is added to the cells of the phase. On a bounded grid, they are then folded onto it.
    origin: Cell,
    phase: usize,
    generation: u64,
    topology: Topology,
}

impl Object {
    /// What kind of object it is.
    pub fn species(&self) -> Species {
        Species::new(self.velocity(), Some(self.cycle.clone()))
    }

    /// The period and the displacement.
    pub fn velocity(&self) -> Velocity {
        self.cycle.velocity
    }

    /// The generation that its cells and bounds belong to.
    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// The number of live cells.
    pub fn population(&self) -> u128 {
        self.cycle.phases[self.phase].len() as u128
    }

    /// The live cells.
    pub fn cells(&self) -> CellSet {
        // They are few, and `advanced` keeps them within the coordinate limit.
        CellSet::from_cells(self.shape().iter().copied()).unwrap_or_default()
    }

    /// The smallest rectangle around the live cells.
    pub fn bounds(&self) -> Rect {
        self.shape().bounds().unwrap_or_else(|| self.hull())
    }

    /// The object at another generation, earlier or later, if nothing disturbs it. `None` if it
    /// would be beyond the coordinate limit.
    pub fn at(&self, generation: u64) -> Option<Self> {
        self.advanced(i128::from(generation) - i128::from(self.generation))
    }

    /// Whether the scene holds this object where it should be at the scene's generation, with no
    /// other cell next to it, and whether the walls let it take its next step. The cost depends on
    /// the object alone, however large the scene is.
    pub fn is_intact(&self, scene: &Pattern) -> bool {
        let Some(now) = self.at(scene.generation()) else {
            return false;
        };
        let shape = now.shape();
        let nearby: Shape = (shape.iter().flat_map(|&cell| square(cell, 1)))
            .filter_map(|near| self.topology.resolve(near))
            .collect();
        shape.len() as u128 == now.population()
            && (nearby.iter()).all(|&near| scene.cells().contains(near) == shape.has(near))
            && now.suits_walls(scene, &nearby)
    }

    /// Whether it has the walls that it needs among the cells next to it, and none that harm it.
    fn suits_walls(&self, scene: &Pattern, nearby: &Shape) -> bool {
        if scene.map().is_plain() && self.is_free() {
            return true;
        }
        let walls = (nearby.iter().copied()).filter(|&near| scene.map().state(near) == State::WALL);
        let walls = CellSet::from_cells(walls).unwrap_or_default();
        (walls.is_empty() && self.is_free())
            || self.can_step(&Physics::of(&with_walls(scene, CellSet::new(), &walls)))
    }

    /// Whether its next phase is what these physics make of the present one.
    pub(crate) fn can_step(&self, physics: &Physics) -> bool {
        self.advanced(1).is_none_or(|next| {
            let shape = physics.step(&self.shape());
            shape.len() as u128 == next.population() && shape == next.shape()
        })
    }

    /// Whether it would be the same on the open plane, with no walls or edges to hold it.
    pub(crate) fn is_free(&self) -> bool {
        self.cycle.is_free
    }

    pub(crate) fn advanced(&self, generations: i128) -> Option<Self> {
        let period = i128::from(self.velocity().period);
        let time = self.phase as i128 + generations;
        let phase = time.rem_euclid(period);
        let (dx, dy) = self.velocity().travel(time - phase)?;
        let origin = Cell::new(
            self.origin.x.checked_add(dx)?,
            self.origin.y.checked_add(dy)?,
        );
        let phase = phase as usize;
        (self.cycle.phases[phase].bounds()?).translated(origin.x, origin.y)?;
        Some(Self {
            origin,
            phase,
            generation: self.generation.wrapping_add(generations as u64),
            ..self.clone()
        })
    }

    /// The same phase, moved right and down, at another generation.
    pub(crate) fn placed(&self, dx: i64, dy: i64, generation: u64) -> Option<Self> {
        let origin = Cell::new(
            self.origin.x.checked_add(dx)?,
            self.origin.y.checked_add(dy)?,
        );
        Some(Self {
            origin,
            generation,
            ..self.clone()
        })
    }

    pub(crate) fn population_after(&self, generations: u64) -> u128 {
        let phase = (self.phase as u64 + generations) % self.velocity().period;
        self.cycle.phases[phase as usize].len() as u128
    }

    /// The live cells in one piece and anywhere, also if they lie across a joined edge.
    #[cfg(feature = "viewer")]
    pub(crate) fn unfolded_cells(&self) -> CellSet {
        CellSet::from_cells(self.cycle.phases[self.phase].iter().copied()).unwrap_or_default()
    }

    /// All its phases, each in one piece; what is added to their cells; and the present phase.
    pub(crate) fn phases(&self) -> (Vec<Vec<Cell>>, Cell, usize) {
        let phases = self.cycle.phases.iter().map(|phase| phase.to_vec());
        (phases.collect(), self.origin, self.phase)
    }

    /// The live cells, for a caller that has no use for a set.
    pub(crate) fn list(&self) -> Vec<Cell> {
        self.shape().to_vec()
    }

    pub(crate) fn shape(&self) -> Shape {
        let flat = self.cycle.phases[self.phase].moved(self.origin.x, self.origin.y);
        match self.topology.edges() {
            None => flat,
            Some(edges) => {
                // Only a plain torus can fold a cell from any distance.
                let reach = self.topology.area().grown(u32::MAX.into());
                (flat.iter())
                    .filter(|&&cell| edges == Edges::Wrap || reach.contains(cell))
                    .filter_map(|&cell| self.topology.resolve(cell))
                    .collect()
            }
        }
    }

    /// Every cell that is alive at some time in the present period.
    pub(crate) fn envelope(&self) -> Shape {
        let cells = self.cycle.phases.iter().flat_map(|phase| phase.iter());
        (cells.map(|cell| cell.offset(self.origin.x, self.origin.y))).collect()
    }

    /// The rectangle around the envelope.
    pub(crate) fn hull(&self) -> Rect {
        let (hull, Cell { x, y }) = (self.cycle.hull, self.origin);
        Rect::from_corners(
            (hull.left() + x, hull.top() + y),
            (hull.right() + x, hull.bottom() + y),
        )
    }
}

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
        Object {
            cycle,
            origin,
            phase: 0,
            generation,
            topology: self.physics.topology,
        }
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
