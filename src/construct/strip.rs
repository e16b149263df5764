//! The strips of the board along which ships fly, for showing their lanes.

use crate::analysis::{Emitter, Fan, Object, Velocity};
use crate::grid::{Budget, Cell, Edges, Rect, StepError, Topology};
use crate::pattern::CellSet;

/// Half the width of a lane whose ships were not measured, in cells: a glider's.
const USUAL_HALF_WIDTH: f64 = 2.0;

/// The strip along which ships fly.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Strip {
    pub start: Cell,
    /// Cells right and down in each generation.
    pub drift: (f64, f64),
    /// In cells.
    pub half_width: f64,
    /// In cells, unless it has no end.
    pub length: Option<f64>,
}

impl Strip {
    /// The course of these cells, if they move.
    pub fn of_ship(cells: &CellSet, velocity: Velocity) -> Option<Self> {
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
    pub fn along(ship: &Object, from: i64, until: Option<i64>) -> Option<Self> {
        let lane = Self::of_ship(
            &ship.set_after(from, &Budget::default()).ok()?,
            ship.velocity(),
        )?;
        Some(until.map_or(lane, |until| lane.lasting((until - from) as f64)))
    }

    /// The lanes of what an emitter fires, as seen from it, and its own if it moves.
    pub fn of_emitter(emitter: &Emitter, cells: &CellSet) -> Vec<Self> {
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
    pub fn up_to(self, walls: &CellSet, budget: &Budget) -> Result<Self, StepError> {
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

    /// The pieces in which it lies on a grid. It goes round a torus a few times, and ends at any other edge.
    pub fn on(self, grid: Topology) -> Vec<Self> {
        const MOST_PIECES: usize = 12;
        let (area, speed) = (grid.area(), self.drift.0.hypot(self.drift.1));
        let (mut pieces, mut rest) = (Vec::new(), self);
        while grid.is_bounded() && pieces.len() < MOST_PIECES {
            if grid.edges() == Some(Edges::Wrap) {
                rest.start = grid.resolve(rest.start).unwrap_or(rest.start);
            }
            let to_edge = |at: i64, first: i64, last: i64, drift: f64| match drift {
                0.0 => f64::INFINITY,
                ..0.0 => (at as f64 - first as f64 + 1.0) / -drift,
                _ => (last as f64 - at as f64 + 1.0) / drift,
            };
            let Cell { x, y } = rest.start;
            let time = to_edge(x, area.left(), area.right(), rest.drift.0).min(to_edge(
                y,
                area.top(),
                area.bottom(),
                rest.drift.1,
            ));
            if rest.length.is_some_and(|length| length <= time * speed) || time > 1e15 {
                break;
            }
            pieces.push(rest.lasting(time));
            let next = rest.translated(
                (rest.drift.0 * time).round() as i64,
                (rest.drift.1 * time).round() as i64,
            );
            let Some(next) =
                next.filter(|_| grid.edges() == Some(Edges::Wrap) && pieces.len() < MOST_PIECES)
            else {
                return pieces;
            };
            // A lane that has closed on itself would only be drawn darker.
            if grid.resolve(next.start) == pieces.get(1).map(|second: &Self| second.start) {
                return pieces;
            }
            rest = Self {
                length: rest.length.map(|length| length - time * speed),
                ..next
            };
        }
        pieces.push(rest);
        pieces
    }

    /// The part that a ship flies in so many generations.
    pub fn lasting(self, generations: f64) -> Self {
        let length = Some(generations * self.drift.0.hypot(self.drift.1));
        Self { length, ..self }
    }

    pub fn translated(self, dx: i64, dy: i64) -> Option<Self> {
        let start = Rect::from_corners(self.start, self.start).translated(dx, dy)?;
        let start = start.top_left();
        Some(Self { start, ..self })
    }
}

#[test]
fn a_lane_goes_round_a_torus_and_ends_at_a_dead_edge() {
    let lane = Strip {
        start: Cell::new(0, 5),
        drift: (0.25, 0.25),
        half_width: 2.0,
        length: None,
    };
    let starts = |grid: &str| {
        Vec::from_iter(
            lane.on(grid.parse().unwrap())
                .iter()
                .map(|piece| (piece.start.x, piece.start.y)),
        )
    };
    assert_eq!(starts("T20,20"), [(0, 5), (5, -10), (-10, -5)]);
    assert_eq!(starts("P20,20"), [(0, 5)]);
    assert_eq!(lane.on(Topology::UNBOUNDED), [lane]);
}
