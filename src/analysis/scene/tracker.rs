//! Finds something that repeats again, at any generation, without running anything.

use crate::analysis::error::AnalysisError;
use crate::analysis::object::{Object, Velocity};
use crate::grid::{Budget, Edges, Rect, Topology};
use crate::pattern::{CellSet, Pattern};
use crate::universe::Universe;

/// A mechanism's phases are recorded until they hold this many cells.
const MOST_CELLS_RECORDED: u128 = 200_000;
const MOST_PHASES_RECORDED: u64 = 2048;
/// An object's outline holds this many of its phases.
const PHASES_OUTLINED: u64 = 64;

/// Finds an object, or a mechanism such as a puffer, in other generations of its scene.
pub struct Tracker {
    /// That of the object, or of the mechanism.
    pub velocity: Velocity,
    /// The generation at which it is in `area`.
    generation: u64,
    area: Rect,
    topology: Topology,
    likeness: Likeness,
}

enum Likeness {
    Object(Object),
    /// The cells of the first phases.
    Phases(Vec<CellSet>),
}

impl Tracker {
    /// The object is in a scene on this grid.
    pub fn of_object(object: &Object, topology: Topology) -> Self {
        let mut tracker = Self {
            velocity: object.velocity(),
            generation: object.generation(),
            area: object.bounds(),
            topology,
            likeness: Likeness::Object(object.clone()),
        };
        let phases = (0..tracker.velocity.period().min(PHASES_OUTLINED)).filter_map(|phase| {
            let generation = tracker.generation.checked_add(phase)?;
            let ((dx, dy), _) = tracker.displacement(generation)?;
            object.at(generation)?.bounds().translated(-dx, -dy)
        });
        // Across a joined edge, its bounds are those of the whole grid.
        let is_whole = |area: &Rect| {
            let grid = topology.area();
            area.width() < grid.width() && area.height() < grid.height()
        };
        let area = phases.filter(is_whole).reduce(Rect::union);
        tracker.area = area.unwrap_or(tracker.area);
        tracker
    }

    /// What it follows, unless that is a mechanism.
    pub fn object(&self) -> Option<&Object> {
        match &self.likeness {
            Likeness::Object(object) => Some(object),
            Likeness::Phases(_) => None,
        }
    }

    /// The part of a pattern that is in `area` and repeats with this velocity.
    pub fn of_mechanism(
        pattern: &Pattern,
        area: Rect,
        velocity: Velocity,
        budget: &Budget,
    ) -> Result<Self, AnalysisError> {
        let mut tracker = Self {
            velocity,
            generation: pattern.generation(),
            area,
            topology: pattern.topology(),
            likeness: Likeness::Phases(Vec::new()),
        };
        let mut universe = Universe::within(pattern, budget);
        let (mut phases, mut recorded) = (Vec::new(), 0);
        for _ in 0..velocity.period().min(MOST_PHASES_RECORDED) {
            recorded += universe.population();
            let Some(((dx, dy), _)) = tracker.displacement(universe.generation()) else {
                break;
            };
            if recorded > MOST_CELLS_RECORDED || universe.generation() == u64::MAX {
                break;
            }
            phases.push(universe.cells().translated(-dx, -dy)?.inside(area));
            universe.step(1)?;
        }
        tracker.likeness = Likeness::Phases(phases);
        Ok(tracker)
    }

    /// How far it has come by a generation, in whole cells and the fractions left over. On a
    /// torus or a tube that is to where it has come back in.
    pub fn displacement(&self, generation: u64) -> Option<((i64, i64), (f64, f64))> {
        let time = i128::from(generation) - i128::from(self.generation);
        let period = i128::from(self.velocity.period());
        let along = |step: i64| {
            let distance = time.checked_mul(step.into())?;
            let fraction = distance.rem_euclid(period) as f64 / period as f64;
            Some((i64::try_from(distance.div_euclid(period)).ok()?, fraction))
        };
        let ((dx, right), (dy, down)) = (along(self.velocity.dx())?, along(self.velocity.dy())?);
        let (from, grid) = (self.area.centre(), self.topology.area());
        let wraps = self.topology.edges() == Some(Edges::Wrap);
        let fold = |step: i64, from: i64, first: i64, size: Option<u64>| {
            size.filter(|_| wraps).map_or(step, |size| {
                let start = i128::from(from) - i128::from(first);
                ((start + i128::from(step)).rem_euclid(size.into()) - start) as i64
            })
        };
        let whole = (
            fold(dx, from.x, grid.left(), self.topology.width()),
            fold(dy, from.y, grid.top(), self.topology.height()),
        );
        Some((whole, (right, down)))
    }

    /// Where it is in the scene, unless it has been disturbed or is not yet made.
    pub fn area_in(&self, scene: &Pattern) -> Option<Rect> {
        let ((dx, dy), _) = self.displacement(scene.generation())?;
        let area = self.area.translated(dx, dy)?;
        let is_there = match &self.likeness {
            Likeness::Object(object) => object.is_intact(scene),
            Likeness::Phases(phases) => {
                let time = i128::from(scene.generation()) - i128::from(self.generation);
                let phase = time.rem_euclid(self.velocity.period().into());
                let seen = scene.cells().inside(area).translated(-dx, -dy).ok()?;
                // A puffer's smoke depends on what lies behind it, so most of the cells will do.
                (phases.get(phase as usize)).map_or(!seen.is_empty(), |cells| {
                    cells.intersection(&seen).population() * 3 >= cells.population() * 2
                })
            }
        };
        let is_on_grid =
            scene.topology() == self.topology && area.intersection(self.topology.area()).is_some();
        (is_there && is_on_grid).then_some(area)
    }
}
