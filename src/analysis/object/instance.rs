//! A periodic object at a place and a time.

use std::sync::Arc;

use super::shape::{Physics, Shape, square};
use super::species::{Cycle, Species};
use super::velocity::Velocity;
use super::walls::with_walls;
use crate::grid::{Cell, Edges, Rect, Topology};
use crate::pattern::{CellSet, Orientation, Pattern, Placement};
use crate::rule::State;

/// One still life, oscillator or spaceship, as it is at one generation: all its phases, under a
/// [`Placement`].
///
/// It can say at once where it will be at any other generation if
/// nothing disturbs it. It is cheap to clone.
#[derive(Clone, Debug)]
pub struct Object {
    pub(crate) cycle: Arc<Cycle>,
    /// Where the cycle lies. Its delay counts from `generation`. On a bounded grid, the cells are then
    /// folded onto the grid.
    pub(super) placement: Placement,
    generation: u64,
    topology: Topology,
}

impl Object {
    pub(super) fn new(
        cycle: Arc<Cycle>,
        placement: Placement,
        generation: u64,
        topology: Topology,
    ) -> Self {
        Self {
            cycle,
            placement,
            generation,
            topology,
        }
    }

    /// What kind of object it is.
    pub fn species(&self) -> Species {
        Species::new(self.velocity(), Some(self.cycle.clone()))
    }

    /// The period and the displacement.
    pub fn velocity(&self) -> Velocity {
        let Velocity { dx, dy, period } = self.cycle.velocity;
        let step = self.placement.orientation().apply((dx, dy));
        Velocity::new((step.x, step.y), period)
    }

    /// The same object, rotated or reflected, moved and delayed. Its rule must look the same in that
    /// orientation.
    #[must_use]
    pub fn placed(&self, by: Placement) -> Self {
        Self {
            placement: self.placement.then(by),
            ..self.clone()
        }
    }

    /// What has been done to it since it was first seen.
    pub(crate) fn placement(&self) -> Placement {
        self.placement
    }

    /// Which of its cycle's phases it has so many generations after its own, and where that lies.
    pub(crate) fn pose(&self, time: i64) -> (usize, Placement) {
        let age = time - self.placement.delay();
        let period = self.cycle.phases.len() as i64;
        let (periods, phase) = match (0..period).contains(&age) {
            true => (0, age),
            false => (age.div_euclid(period), age.rem_euclid(period)),
        };
        let Velocity { dx, dy, .. } = self.cycle.velocity;
        let shift = self.placement.apply((dx * periods, dy * periods));
        (
            phase as usize,
            Placement::new(self.placement.orientation(), shift, 0),
        )
    }

    /// The generation that its cells and bounds belong to.
    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// The number of live cells.
    pub fn population(&self) -> u128 {
        self.population_after(0)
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
            || Physics::of(&with_walls(scene, CellSet::new(), &walls))
                .is_ok_and(|physics| self.can_step(&physics))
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
        let time = generations - i128::from(self.placement.delay());
        let phase = time.rem_euclid(period);
        let (dx, dy) = self.velocity().travel(time - phase)?;
        let mut later = self.moved(dx, dy, self.generation.wrapping_add(generations as u64))?;
        let (orientation, shift) = (self.placement.orientation(), later.placement.shift());
        let bounds = self.cycle.phases[phase as usize].bounds()?;
        image_of(bounds, Placement::oriented(orientation)).translated(shift.x, shift.y)?;
        later.placement = Placement::new(orientation, shift, -phase as i64);
        Some(later)
    }

    /// The same phase, moved right and down, at another generation.
    pub(crate) fn moved(&self, dx: i64, dy: i64, generation: u64) -> Option<Self> {
        let (old, Cell { x, y }) = (self.placement, self.placement.shift());
        let shift = Cell::new(x.checked_add(dx)?, y.checked_add(dy)?);
        Some(Self {
            placement: Placement::new(old.orientation(), shift, old.delay()),
            generation,
            ..self.clone()
        })
    }

    pub(crate) fn population_after(&self, generations: u64) -> u128 {
        let (phase, _) = self.pose((generations % self.cycle.velocity.period) as i64);
        self.cycle.phases[phase].len() as u128
    }

    /// The live cells in one piece and anywhere, also if they lie across a joined edge.
    #[cfg(feature = "viewer")]
    pub(crate) fn unfolded_cells(&self) -> CellSet {
        let (phase, placement) = self.pose(0);
        let cells = self.cycle.phases[phase].iter();
        CellSet::from_cells(cells.map(|&cell| placement.orientation().apply(cell)))
            .unwrap_or_default()
    }

    /// The live cells, for a caller that has no use for a set.
    pub(crate) fn list(&self) -> Vec<Cell> {
        self.shape().to_vec()
    }

    pub(crate) fn shape(&self) -> Shape {
        let (phase, placement) = self.pose(0);
        let (cells, shift) = (&self.cycle.phases[phase], placement.shift());
        let flat = match placement.orientation() {
            // A shift keeps the cells in order.
            Orientation::Identity => cells.moved(shift.x, shift.y),
            _ => cells.iter().map(|&cell| placement.apply(cell)).collect(),
        };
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
        let (_, placement) = self.pose(0);
        cells.map(|&cell| placement.apply(cell)).collect()
    }

    /// The rectangle around the envelope.
    pub(crate) fn hull(&self) -> Rect {
        image_of(self.cycle.hull, self.pose(0).1)
    }
}

fn image_of(area: Rect, placement: Placement) -> Rect {
    let far_corner = (area.right(), area.bottom());
    Rect::from_corners(
        placement.apply(area.top_left()),
        placement.apply(far_corner),
    )
}
