//! Things that repeat, and so can be found again at any generation without running anything.

use crate::Universe;
use crate::analysis::{AnalysisError, Emitter, Fan, Object, Velocity};
use crate::search::collide::Track;
use crate::{Budget, Cell, CellSet, Edges, Pattern, Rect, StepError, Topology};

use super::tools::Tools;

/// A mechanism's phases are recorded until they hold this many cells.
const MOST_CELLS_RECORDED: u128 = 200_000;
const MOST_PHASES_RECORDED: u64 = 2048;
/// An object's outline holds this many of its phases.
const PHASES_OUTLINED: u64 = 64;
/// Half the width of a lane whose ships were not measured, in cells: a glider's.
const USUAL_HALF_WIDTH: f64 = 2.0;

pub struct Body {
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

/// The strip along which ships fly.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lane {
    pub start: Cell,
    /// Cells right and down in each generation.
    pub drift: (f64, f64),
    /// In cells.
    pub half_width: f64,
    /// In cells, unless it has no end.
    pub length: Option<f64>,
}

impl Lane {
    /// The course of these cells, if they move.
    pub(super) fn of_ship(cells: &CellSet, velocity: Velocity) -> Option<Self> {
        let start = cells.bounds().filter(|_| velocity.is_moving())?.centre();
        let (dx, dy) = velocity.drift();
        let aside = |cell: Cell| {
            let [x, y] = [
                cell.x.saturating_sub(start.x),
                cell.y.saturating_sub(start.y),
            ];
            (x as f64 * dy - y as f64 * dx).abs()
        };
        let widest = (cells.iter().take(100_000).map(aside)).fold(0.0, f64::max);
        Some(Self {
            start,
            drift: (dx, dy),
            half_width: widest / dx.hypot(dy) + 0.7,
            length: None,
        })
    }

    /// The course of a ship from one time, until another if it ends.
    pub(super) fn along(ship: &Track, from: i64, until: Option<i64>) -> Option<Self> {
        let lane = Self::of_ship(&ship.cells(from, &Budget::default()).ok()?, ship.velocity())?;
        Some(until.map_or(lane, |until| lane.lasting((until - from) as f64)))
    }

    /// The lanes of what an emitter fires, as seen from it, and its own if it moves.
    pub(super) fn of_emitter(emitter: &Emitter, cells: &CellSet) -> Vec<Self> {
        let source = emitter.velocity().drift();
        let fired = emitter.streams().iter().map(|stream| {
            let ship = stream.species().velocity().drift();
            Self {
                start: stream.position(),
                drift: (ship.0 - source.0, ship.1 - source.1),
                half_width: USUAL_HALF_WIDTH,
                length: None,
            }
        });
        let own = Self::of_ship(&cells.inside(emitter.body()), emitter.velocity());
        let is_a_course = |lane: &Self| lane.drift != (0.0, 0.0);
        fired.filter(is_a_course).chain(own).collect()
    }

    /// The lane as far as the first wall on it.
    pub(super) fn up_to(self, walls: &CellSet, budget: &Budget) -> Result<Self, StepError> {
        /// The direction is kept to so many parts of a cell.
        const PARTS: f64 = 65_536.0;
        let direction = ((self.drift.0 * PARTS) as i64, (self.drift.1 * PARTS) as i64);
        let front = Rect::from_corners(self.start, self.start).grown(self.half_width as u64);
        let distance = |wall: Cell| {
            (wall.x.abs_diff(self.start.x) as f64).hypot(wall.y.abs_diff(self.start.y) as f64)
        };
        let to_wall = Fan::new(front, [direction])
            .nearest(walls, budget)?
            .map(distance);
        let length = self.length.into_iter().chain(to_wall).reduce(f64::min);
        Ok(Self { length, ..self })
    }

    /// The part that a ship flies in so many generations.
    pub(super) fn lasting(self, generations: f64) -> Self {
        let length = Some(generations * self.drift.0.hypot(self.drift.1));
        Self { length, ..self }
    }

    pub fn translated(self, dx: i64, dy: i64) -> Option<Self> {
        let start = Rect::from_corners(self.start, self.start).translated(dx, dy)?;
        let start = start.top_left();
        Some(Self { start, ..self })
    }
}

impl Body {
    pub(super) fn of_object(object: &Object, topology: Topology) -> Self {
        let mut body = Self {
            velocity: object.velocity(),
            generation: object.generation(),
            area: object.bounds(),
            topology,
            likeness: Likeness::Object(object.clone()),
        };
        let phases = (0..body.velocity.period().min(PHASES_OUTLINED)).filter_map(|phase| {
            let generation = body.generation.checked_add(phase)?;
            let ((dx, dy), _) = body.displacement(generation)?;
            object.at(generation)?.bounds().translated(-dx, -dy)
        });
        // Across a joined edge, its bounds are those of the whole grid.
        let is_whole = |area: &Rect| {
            let grid = topology.area();
            area.width() < grid.width() && area.height() < grid.height()
        };
        let area = phases.filter(is_whole).reduce(Rect::union);
        body.area = area.unwrap_or(body.area);
        body
    }

    /// The part of a pattern that is in `area` and repeats with this velocity.
    pub(super) fn of_mechanism(
        pattern: &Pattern,
        area: Rect,
        velocity: Velocity,
        tools: &Tools,
    ) -> Result<Self, AnalysisError> {
        let mut body = Self {
            velocity,
            generation: pattern.generation(),
            area,
            topology: pattern.topology(),
            likeness: Likeness::Phases(Vec::new()),
        };
        let mut universe = Universe::within(pattern, &tools.budget);
        let (mut phases, mut recorded) = (Vec::new(), 0);
        for _ in 0..velocity.period().min(MOST_PHASES_RECORDED) {
            recorded += universe.population();
            let Some(((dx, dy), _)) = body.displacement(universe.generation()) else {
                break;
            };
            if recorded > MOST_CELLS_RECORDED || universe.generation() == u64::MAX {
                break;
            }
            phases.push(universe.cells().translated(-dx, -dy)?.inside(area));
            universe.step(1)?;
        }
        body.likeness = Likeness::Phases(phases);
        Ok(body)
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
