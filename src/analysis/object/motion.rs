//! Where an object is at other times, and the placements that lay it onto another, by arithmetic.
//!
//! Times count from the object's own generation, and may be negative. All of it is on the unbounded
//! plane, and the caller keeps well within the coordinate limit.

use std::sync::Arc;

use super::instance::Object;
use super::key::Key;
use super::shape::{Physics, Shape};
use super::species::Cycle;
use super::velocity::Velocity;
use super::walls::{walls_of, with_walls};
use crate::analysis::error::AnalysisError;
use crate::grid::{Budget, Cell, Rect, StepError, Topology};
use crate::pattern::{CellSet, Orientation, Pattern, Placement};
use crate::universe::Universe;

impl Object {
    /// All the cells of a small pattern, with its walls, as one object at generation 0. The pattern is
    /// on the unbounded plane, and must repeat with this velocity.
    pub(crate) fn of_pattern(
        pattern: &Pattern,
        velocity: Velocity,
        budget: &Budget,
    ) -> Result<Self, AnalysisError> {
        let rule = pattern.rule().try_binary()?;
        let (mut universe, mut phases) = (Universe::within(pattern, budget), Vec::new());
        for _ in 0..velocity.period() {
            phases.push(Shape::of(&universe.cells()));
            universe.step(1)?;
        }
        let walls = walls_of(pattern).iter().collect();
        let cycle = Cycle::of_phases(phases, velocity, rule, walls);
        Ok(Self::new(
            Arc::new(cycle),
            Placement::IDENTITY,
            0,
            Topology::UNBOUNDED,
        ))
    }

    /// All these cells as one object at generation 0, if they repeat within so many generations. The
    /// physics are those of the plane.
    pub(crate) fn of_cells(
        cells: impl IntoIterator<Item = Cell>,
        physics: &Physics,
        longest: u64,
        budget: &Budget,
    ) -> Result<Option<Self>, StepError> {
        let (mut phases, mut memory) = (
            vec![Shape::from_iter(cells)],
            budget.for_small_work().reserve_nothing(),
        );
        let most_cells = 4 * phases[0].len() + 200;
        for period in 1..=longest {
            let next = physics.step_while(&phases[phases.len() - 1], || budget.yield_point())?;
            if let Some(shift) = next.offset_from(&phases[0]) {
                let cycle = Cycle::of_phases(
                    phases,
                    Velocity::new(shift, period),
                    physics.rule,
                    Vec::new(),
                );
                return Ok(Some(Self::new(
                    Arc::new(cycle),
                    Placement::IDENTITY,
                    0,
                    Topology::UNBOUNDED,
                )));
            }
            // Most of what does not repeat soon settles into something else.
            if next.len() > most_cells || phases.iter().rev().take(2).any(|phase| *phase == next) {
                break;
            }
            memory.grow(size_of_val(&next[..]))?;
            phases.push(next);
        }
        Ok(None)
    }

    /// The same object on the plane, with its times counted from generation 0.
    pub(crate) fn counted_from_zero(&self) -> Self {
        let placement = (self.placement).then(Placement::delayed(self.generation() as i64));
        Self::new(self.cycle.clone(), placement, 0, Topology::UNBOUNDED)
    }

    /// The same for all objects of its kind. One that has no apgcode has a key for each phase.
    pub(crate) fn key(&self) -> Key {
        let of_phase = || Key::of_cells("", &self.list(), &[], [Orientation::Identity]);
        self.species().key().unwrap_or_else(of_phase)
    }

    pub(crate) fn period(&self) -> i64 {
        self.cycle.phases.len() as i64
    }

    /// How far it moves in a period.
    pub(crate) fn step(&self) -> Cell {
        let Velocity { dx, dy, .. } = self.velocity();
        Cell::new(dx, dy)
    }

    pub(crate) fn cells_after(&self, time: i64) -> impl Iterator<Item = Cell> {
        let (phase, placement) = self.pose(time);
        (self.cycle.phases[phase].iter()).map(move |&cell| placement.apply(cell))
    }

    #[doc(hidden)]
    pub fn set_after(&self, time: i64, budget: &Budget) -> Result<CellSet, StepError> {
        CellSet::try_from_cells(self.cells_after(time), budget)
    }

    #[doc(hidden)]
    pub fn bounds_after(&self, time: i64) -> Rect {
        let cells = self
            .cells_after(time)
            .map(|cell| Rect::from_corners(cell, cell));
        cells.reduce(Rect::union).unwrap_or(Rect::PLANE)
    }

    pub(crate) fn walls(&self) -> impl Iterator<Item = Cell> {
        (self.cycle.walls.iter()).map(|&cell| self.placement.apply(cell))
    }

    /// Its cells at this time and some others, among its walls.
    pub(crate) fn pattern_with(
        &self,
        time: i64,
        others: impl IntoIterator<Item = Cell>,
        budget: &Budget,
    ) -> Result<Pattern, StepError> {
        let cells = CellSet::try_from_cells(self.cells_after(time).chain(others), budget)?;
        let walls = CellSet::try_from_cells(self.walls(), budget)?;
        Ok(with_walls(
            &Pattern::default().with_rule(self.cycle.rule.into()),
            cells,
            &walls,
        ))
    }

    /// The rectangle around its walls and the period that begins at time 0.
    pub(crate) fn extent(&self) -> Rect {
        let walls = self.walls().map(|cell| Rect::from_corners(cell, cell));
        let phases = (1..self.period()).map(|time| self.bounds_after(time));
        phases.chain(walls).fold(self.bounds_after(0), Rect::union)
    }

    /// The longer side of that rectangle.
    pub(crate) fn size(&self) -> u64 {
        let extent = self.extent();
        extent.width().max(extent.height())
    }

    /// For a ship: a time at which it is farther from the area than its own size. The search goes
    /// from `time` on if `direction` is 1, and back if it is -1.
    pub(crate) fn time_clear_of(&self, area: Rect, mut time: i64, direction: i64) -> i64 {
        let size = self.size();
        while self.bounds_after(time).gap(area) <= size {
            time += direction * self.period();
        }
        time
    }

    /// The placements that make it the same as `other`, with delays of less than a period.
    /// `self_placement` gives all the others.
    pub(crate) fn placements_onto(
        &self,
        other: &Self,
        orientations: &[Orientation],
    ) -> Vec<Placement> {
        let wanted: Shape = other.cells_after(0).collect();
        let mut placements = Vec::new();
        for &orientation in orientations {
            if orientation.apply(self.step()) != other.step() || self.period() != other.period() {
                continue;
            }
            for delay in 0..self.period() {
                let shape = self
                    .cells_after(-delay)
                    .map(|cell| orientation.apply(cell))
                    .collect();
                let shift = wanted.offset_from(&shape);
                placements
                    .extend(shift.map(|shift| Placement::new(orientation, shift.into(), delay)));
            }
        }
        placements
    }

    /// The placement that takes it so many periods along its own path, and so leaves it as it is.
    pub(crate) fn self_placement(&self, periods: i64) -> Placement {
        let shift = Cell::new(self.step().x * periods, self.step().y * periods);
        Placement::new(Orientation::Identity, shift, self.period() * periods)
    }
}
