//! A selection on the move: where it has got to, and the board as it would be with it there.

use super::undo::Label;
use super::{Edited, Selection};
use crate::{Cell, CellMap, LimitError, Orientation, Rect};

/// One move in space or time, or one turn, of the floating paste or else of the selection.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Movement {
    Shift(i64, i64),
    Turn(Orientation),
    /// By so many generations, and back if that is negative.
    Advance(i64),
    /// A shift, and then an advance.
    Slide(i64, i64, i64),
}

/// All that has been done to a selection since it was lifted. Its cells are turned about the origin,
/// shifted, and then advanced.
#[derive(Clone, Debug, PartialEq)]
pub struct Carry {
    pub from: Selection,
    pub orientation: Orientation,
    /// It may be twice the coordinate limit.
    pub shift: (i128, i128),
    pub generations: i64,
    /// Where it shows. Only running its cells can tell where advancing takes that.
    pub to: Rect,
}

impl Carry {
    pub fn of(from: Selection) -> Self {
        Self {
            to: from.area,
            from,
            orientation: Orientation::Identity,
            shift: (0, 0),
            generations: 0,
        }
    }

    pub fn then(mut self, movement: Movement) -> Result<Self, LimitError> {
        let (turn, to) = match movement {
            Movement::Shift(dx, dy) => (Orientation::Identity, self.to.translated(dx, dy)),
            Movement::Turn(turn) => (turn, turned_in_place(self.to, turn)),
            Movement::Slide(dx, dy, more) => {
                return self
                    .then(Movement::Shift(dx, dy))?
                    .then(Movement::Advance(more));
            }
            Movement::Advance(more) => {
                self.generations = self
                    .generations
                    .checked_add(more)
                    .ok_or(LimitError::Generation)?;
                return Ok(self);
            }
        };
        let to = to.ok_or(LimitError::Coordinates)?;
        let (further, (dx, dy)) = (
            way(turned(self.to, turn).top_left(), to.top_left()),
            self.shift,
        );
        let [right, down] = [(1, 0), (0, 1)].map(|axis| turn.apply(axis));
        let along = |of_x: i64, of_y: i64| i128::from(of_x) * dx + i128::from(of_y) * dy;
        self.shift = (
            along(right.x, down.x) + further.0,
            along(right.y, down.y) + further.1,
        );
        Ok(Self {
            orientation: self.orientation.then(turn),
            to,
            ..self
        })
    }

    /// Where it would be if it had not been advanced.
    pub fn base(&self) -> Option<Rect> {
        let (area, (dx, dy)) = (turned(self.from.area, self.orientation), self.shift);
        let [left, top, right, bottom] =
            [area.left(), area.top(), area.right(), area.bottom()].map(i128::from);
        Rect::from_sides(left + dx, top + dy, right + dx, bottom + dy)
    }

    /// How far its labels move after they are turned. They follow a ship that has flown away.
    pub fn shift_of_labels(&self) -> (i128, i128) {
        let start = self
            .base()
            .filter(|base| base.intersection(self.to).is_none());
        let (dx, dy) = start.map_or((0, 0), |start| way(start.centre(), self.to.centre()));
        (self.shift.0 + dx, self.shift.1 + dy)
    }

    /// How far its top-left corner has moved.
    pub fn offset(&self) -> (i128, i128) {
        way(self.from.area.top_left(), self.to.top_left())
    }

    pub fn label(&self) -> Label {
        match (self.orientation, self.generations) {
            (Orientation::Identity, _) if self.shift != (0, 0) => "move",
            (_, 1..) => "advance",
            (_, ..=-1) => "rewind",
            (Orientation::Identity, _) => "move",
            (Orientation::FlipX | Orientation::FlipY, _) => "flip",
            _ => "rotate",
        }
    }
}

/// From one cell to another.
pub fn way(from: Cell, to: Cell) -> (i128, i128) {
    (
        i128::from(to.x) - i128::from(from.x),
        i128::from(to.y) - i128::from(from.y),
    )
}

/// A selection that floats over the board.
pub struct Lifted {
    pub carry: Carry,
    /// Its cells, where they would land.
    pub cells: CellMap,
    /// The cells that stay behind.
    pub rest: CellMap,
    /// What is selected once it is put down.
    pub landed: Option<Selection>,
    /// The pattern once it is put down; `None` if that changes nothing.
    pub edited: Option<Edited>,
}

/// The area turned about the origin.
fn turned(area: Rect, orientation: Orientation) -> Rect {
    Rect::from_corners(
        orientation.apply(area.top_left()),
        orientation.apply((area.right(), area.bottom())),
    )
}

/// The area turned about its own middle. Halves round towards zero, so turning back restores the
/// place.
fn turned_in_place(area: Rect, orientation: Orientation) -> Option<Rect> {
    let start = |old_start: i64, old: u64, new: u64| {
        (i128::from(old_start) + (i128::from(old) - i128::from(new)) / 2) as i64
    };
    let turned = turned(area, orientation);
    let (width, height) = (turned.width(), turned.height());
    let left = start(area.left(), area.width(), width);
    let top = start(area.top(), area.height(), height);
    Rect::new(left, top, width, height)
}
