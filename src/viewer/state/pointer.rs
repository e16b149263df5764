//! What the pointer does on the board: drawing, selecting and dragging the selection.

use crate::{Cell, CellSet, Rect};

use super::{Edit, Notice, Paste, State};

/// More cells than a drag across any screen covers.
const LONGEST_LINE: u64 = 100_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Draw,
    Pick,
    Select,
    Pan,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pointer {
    /// The pointer is over this cell, with the button down or not.
    Move(Cell),
    /// The pointer has left the board.
    Leave,
    /// With `shift`, a selection is resized and a paste stays afloat after it is placed.
    Press {
        cell: Cell,
        shift: bool,
    },
    Release,
}

pub(super) enum Gesture {
    Paint {
        alive: bool,
        last: Cell,
        has_changed: bool,
    },
    Select {
        anchor: Cell,
    },
    Move {
        from: Cell,
        offset: (i64, i64),
        lifted: CellSet,
        rest: CellSet,
    },
}

impl State {
    pub fn tool(&self) -> Tool {
        self.tool
    }

    /// The cell under the pointer.
    pub fn hover(&self) -> Option<Cell> {
        self.hover
    }

    /// Whether dragging with the main button pans: cells too small to see cannot be drawn.
    pub fn drag_pans(&self) -> bool {
        self.floating.is_none()
            && (self.tool == Tool::Pan || self.tool == Tool::Draw && self.camera().scale() < 1.0)
    }

    /// The cells to draw: those of the pattern, less any that are being dragged.
    pub fn resting_cells(&self) -> &CellSet {
        match &self.gesture {
            Some(Gesture::Move { rest, .. }) => rest,
            _ => self.pattern().cells(),
        }
    }

    /// The selection and its cells where they would land, while they are being dragged.
    pub fn dragged(&self) -> Option<(Rect, CellSet)> {
        let Some(Gesture::Move { offset, lifted, .. }) = &self.gesture else {
            return None;
        };
        let area = self.selection()?.translated(offset.0, offset.1)?;
        Some((area, lifted.translated(offset.0, offset.1).ok()?))
    }

    /// Whether the button is down for drawing, selecting or moving.
    pub fn is_dragging(&self) -> bool {
        self.gesture.is_some()
    }

    pub(super) fn is_painting(&self) -> bool {
        matches!(self.gesture, Some(Gesture::Paint { has_changed, .. }) if has_changed)
    }

    pub(super) fn is_moving_selection(&self) -> bool {
        matches!(self.gesture, Some(Gesture::Move { .. }))
    }

    pub(super) fn point(&mut self, command: Pointer) {
        match command {
            Pointer::Move(cell) => self.move_pointer(cell),
            Pointer::Leave => self.hover = None,
            Pointer::Press { cell, shift } => {
                self.drop_gesture();
                self.move_pointer(cell);
                self.press(cell, shift);
            }
            Pointer::Release => {
                if let Some(Gesture::Move { offset, .. }) = self.gesture
                    && offset != (0, 0)
                {
                    self.edit(Edit::Move(offset.0, offset.1));
                }
                self.drop_gesture();
            }
        }
    }

    /// Ends the gesture where it is. A selection being dragged falls back.
    pub(super) fn drop_gesture(&mut self) {
        if self.gesture.take().is_some() {
            self.history.close();
        }
    }

    fn press(&mut self, cell: Cell, shift: bool) {
        if self.floating.is_some() {
            return self.paste(if shift {
                Paste::PlaceCopy
            } else {
                Paste::Place
            });
        }
        match (self.tool, self.selection()) {
            (Tool::Pan, _) => {}
            (Tool::Pick, _) => self.pick(cell),
            (Tool::Draw, _) if self.drag_pans() => self.notify(Notice::info("Zoom in to draw")),
            (Tool::Draw, _) => {
                self.gesture = Some(Gesture::Paint {
                    alive: !self.pattern().cells().contains(cell),
                    last: cell,
                    has_changed: false,
                });
                self.paint_to(cell);
            }
            (Tool::Select, Some(area)) if shift => {
                let middle = area.centre();
                let anchor = Cell::new(
                    if cell.x < middle.x {
                        area.right()
                    } else {
                        area.left()
                    },
                    if cell.y < middle.y {
                        area.bottom()
                    } else {
                        area.top()
                    },
                );
                self.gesture = Some(Gesture::Select { anchor });
                self.select_between(anchor, cell);
            }
            (Tool::Select, Some(area)) if area.contains(cell) => {
                self.abandon_work();
                self.gesture = Some(Gesture::Move {
                    from: cell,
                    offset: (0, 0),
                    lifted: self.pattern().cells().inside(area),
                    rest: self.pattern().cells().outside(area),
                });
            }
            (Tool::Select, _) => {
                self.present.selection = None;
                self.gesture = Some(Gesture::Select { anchor: cell });
            }
        }
    }

    fn move_pointer(&mut self, cell: Cell) {
        if self.hover.replace(cell) == Some(cell) {
            return;
        }
        if let Some(floating) = &mut self.floating {
            floating.position = cell;
        }
        match &mut self.gesture {
            None => {}
            Some(Gesture::Paint { .. }) => self.paint_to(cell),
            Some(Gesture::Select { anchor }) => {
                let anchor = *anchor;
                self.select_between(anchor, cell);
            }
            Some(Gesture::Move { from, offset, .. }) => {
                *offset = (cell.x.saturating_sub(from.x), cell.y.saturating_sub(from.y));
            }
        }
    }

    fn select_between(&mut self, anchor: Cell, cell: Cell) {
        self.present.selection = Some(Rect::from_corners(anchor, cell));
    }

    fn paint_to(&mut self, cell: Cell) {
        let Some(Gesture::Paint {
            alive,
            last,
            has_changed,
        }) = &mut self.gesture
        else {
            return;
        };
        let stroke = CellSet::from_cells(line(std::mem::replace(last, cell), cell));
        let (before, stroke) = (&self.present.pattern, stroke.unwrap_or_default());
        let edited = before.clone().with_cells(match alive {
            true => before.cells().union(&stroke),
            false => before.cells().difference(&stroke),
        });
        if edited.cells().population() != before.cells().population() {
            if !std::mem::replace(has_changed, true) {
                self.record("drawing");
            }
            self.commit(edited);
        }
    }
}

/// The cells from one to the other with no gap; of an absurdly long line, only its end.
fn line(from: Cell, to: Cell) -> impl Iterator<Item = Cell> {
    let length = from.x.abs_diff(to.x).max(from.y.abs_diff(to.y));
    let first = if length > LONGEST_LINE { length } else { 0 };
    (first..=length).map(move |step| {
        let along = |from: i64, to: i64| {
            let (distance, length) = (i128::from(to) - i128::from(from), i128::from(length.max(1)));
            (i128::from(from) + (distance * i128::from(step) + length / 2).div_euclid(length))
                as i64
        };
        Cell::new(along(from.x, to.x), along(from.y, to.y))
    })
}
