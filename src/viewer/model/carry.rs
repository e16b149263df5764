//! A selection on the move: where it has got to, and the board as it would be with it there.

use super::Edited;
use super::undo::Label;
use crate::{CellMap, LimitError, Orientation, Rect};

/// One move or turn, of the floating paste or else of the selection.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Movement {
    Shift(i64, i64),
    Turn(Orientation),
}

/// All that a selection has been moved and turned since it was lifted.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Carry {
    pub from: Rect,
    pub orientation: Orientation,
    pub to: Rect,
}

impl Carry {
    pub fn of(area: Rect) -> Self {
        let (from, orientation, to) = (area, Orientation::Identity, area);
        Self {
            from,
            orientation,
            to,
        }
    }

    pub fn then(self, movement: Movement) -> Result<Self, LimitError> {
        let (orientation, to) = match movement {
            Movement::Shift(dx, dy) => (self.orientation, self.to.translated(dx, dy)),
            Movement::Turn(turn) => (self.orientation.then(turn), turned_in_place(self.to, turn)),
        };
        Ok(Self {
            orientation,
            to: to.ok_or(LimitError::Coordinates)?,
            ..self
        })
    }

    /// How far a cell moves after it has been turned about the origin. That may be twice the
    /// coordinate limit.
    pub fn shift(self) -> (i128, i128) {
        let turned = turned(self.from, self.orientation);
        let between = |from: i64, to: i64| i128::from(to) - i128::from(from);
        (
            between(turned.left(), self.to.left()),
            between(turned.top(), self.to.top()),
        )
    }

    pub fn label(self) -> Label {
        match self.orientation {
            Orientation::Identity => "move",
            Orientation::FlipX | Orientation::FlipY => "flip",
            _ => "rotate",
        }
    }
}

/// A selection that floats over the board.
pub struct Lifted {
    pub carry: Carry,
    /// Its cells, where they would land.
    pub cells: CellMap,
    /// The cells that stay behind.
    pub rest: CellMap,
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
