//! The line that a ship flies along, and when.

use super::instance::Object;
use super::key::Key;
use super::shape::Shape;
use super::velocity::Velocity;
use crate::grid::Cell;
use crate::pattern::Orientation;

/// A ship's kind, heading, line and time. It is the same at whichever generation the ship is seen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Lane {
    /// The least key of the ship's phases as they lie. The line and the time are those of that phase.
    kind: Key,
    velocity: Velocity,
    /// Where the phase has its top-left corner as the ship passes the axis that it heads across.
    line: (i128, i128),
    /// The generation of that.
    time: i128,
}

impl Lane {
    /// The lane of an object on the unbounded plane, if it moves.
    pub fn of(ship: &Object) -> Option<Self> {
        let velocity = Some(ship.velocity()).filter(|velocity| velocity.is_moving())?;
        let key_after = |time| {
            let cells = Vec::from_iter(ship.cells_after(time));
            (
                Key::of_cells("", &cells, &[], [Orientation::Identity]),
                time,
            )
        };
        let (kind, phase) = (0..ship.period()).map(key_after).min()?;
        let corner = ship.bounds_after(phase).top_left();
        let [x, y, dx, dy] = [corner.x, corner.y, velocity.dx, velocity.dy].map(i128::from);
        let periods = if dx == 0 {
            y.div_euclid(dy)
        } else {
            x.div_euclid(dx)
        };
        let seen = i128::from(ship.generation()) + i128::from(phase);
        Some(Self {
            kind,
            velocity,
            line: (x - periods * dx, y - periods * dy),
            time: seen - periods * i128::from(velocity.period),
        })
    }

    /// The generations by which its ship follows another, if they are of one kind and on one line.
    pub fn lag_behind(self, leader: Self) -> Option<i128> {
        let is_same_line = leader
            == Self {
                time: leader.time,
                ..self
            };
        is_same_line.then_some(self.time - leader.time)
    }
}

impl Object {
    /// The colour of the squares that a glider flies on, as the Life Lexicon defines it: that of its
    /// leading cell in one phase.
    pub(crate) fn colour(&self) -> Option<bool> {
        use Orientation::{Anticlockwise, Clockwise, HalfTurn, Identity};
        const NORTH_EAST_GLIDER: [(i64, i64); 5] = [(0, 0), (-1, 0), (-2, 0), (0, 1), (-1, 2)];
        let rotation = [Identity, Clockwise, HalfTurn, Anticlockwise]
            .into_iter()
            .find(|rotation| rotation.apply((1, -1)) == self.step() && self.period() == 4)?;
        let glider = Shape::from_iter(NORTH_EAST_GLIDER.map(|cell| rotation.apply(cell)));
        let leading_cell = |time| Shape::from_iter(self.cells_after(time)).offset_from(&glider);
        let Cell { x, y } = (0..4).find_map(leading_cell)?.into();
        Some((x ^ y) & 1 == 1)
    }
}
