//! Cells that float under the pointer until they are placed.

use crate::{Cell, CellSet, LimitError, Orientation, Pattern, Rect};

use super::selection::advanced;
use super::{Direction, Notice, State, centred};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PasteMode {
    /// Adds the live cells.
    Or,
    /// Replaces everything in the paste's rectangle.
    Copy,
    /// Toggles the cells under the live ones.
    Xor,
}

impl PasteMode {
    pub const ALL: [Self; 3] = [Self::Or, Self::Copy, Self::Xor];

    /// The board with the cells placed on it.
    pub(super) fn combine(self, board: &CellSet, placed: &CellSet) -> CellSet {
        match (self, placed.bounds()) {
            (Self::Copy, Some(area)) => board.outside(area).union(placed),
            (Self::Xor, _) => board.symmetric_difference(placed),
            _ => board.union(placed),
        }
    }

    fn next(self) -> Self {
        Self::ALL[(self as usize + 1) % Self::ALL.len()]
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Paste {
    Place,
    /// Places the cells and keeps them afloat too.
    PlaceCopy,
    Discard,
    /// Shows the floating cells a generation later or earlier.
    Rephase(Direction),
    SetMode(PasteMode),
    NextMode,
}

/// Both sets of cells are placed so that (0, 0) is what the pointer holds.
pub struct Floating {
    at_phase_zero: CellSet,
    pub(super) cells: CellSet,
    phase: u64,
    pub(super) position: Cell,
}

impl Floating {
    /// How many generations the cells have been advanced.
    pub fn phase(&self) -> u64 {
        self.phase
    }

    /// The cells where they would land.
    pub fn placed(&self) -> Result<CellSet, LimitError> {
        self.cells.translated(self.position.x, self.position.y)
    }
}

impl State {
    pub fn floating(&self) -> Option<&Floating> {
        self.floating.as_ref()
    }

    pub fn paste_mode(&self) -> PasteMode {
        self.paste_mode
    }

    pub(super) fn float(&mut self, cells: &CellSet) {
        if cells.is_empty() {
            return self.notify(Notice::info("There are no live cells to place"));
        }
        self.floating = Some(Floating {
            at_phase_zero: centred(cells),
            cells: centred(cells),
            phase: 0,
            position: self.hover.unwrap_or(self.camera().centre()),
        });
    }

    pub(super) fn paste(&mut self, command: Paste) {
        match command {
            Paste::Place => {
                if self.place() {
                    self.floating = None;
                }
            }
            Paste::PlaceCopy => _ = self.place(),
            Paste::Discard => self.floating = None,
            Paste::Rephase(direction) => self.rephase(direction),
            Paste::SetMode(mode) => self.paste_mode = mode,
            Paste::NextMode => self.paste_mode = self.paste_mode.next(),
        }
    }

    /// Whether there was something to place, and room for it.
    fn place(&mut self) -> bool {
        let placed = match self.floating.as_ref().map(Floating::placed) {
            None => return false,
            Some(Ok(placed)) => placed,
            Some(Err(limit)) => {
                self.notify(Notice::warning(format!("Not placed: {limit}")));
                return false;
            }
        };
        let (pattern, mode) = (self.pattern().clone(), self.paste_mode);
        self.in_background(move |_| {
            let dropped = placed.outside(pattern.topology().area()).population();
            let cells = mode.combine(pattern.cells(), &placed);
            Ok(move |state: &mut Self| {
                state.change_cells("paste", cells);
                state.warn_of_dropped(dropped);
            })
        });
        true
    }

    pub(super) fn nudge_floating(&mut self, dx: i64, dy: i64) {
        if let Some(floating) = &mut self.floating {
            let spot = Rect::from_corners(floating.position, floating.position);
            floating.position = spot.translated(dx, dy).unwrap_or(spot).top_left();
        }
    }

    pub(super) fn orient_floating(&mut self, orientation: Orientation) {
        if let Some(floating) = &mut self.floating {
            floating.at_phase_zero = floating.at_phase_zero.oriented(orientation);
            floating.cells = floating.cells.oriented(orientation);
        }
    }

    fn rephase(&mut self, direction: Direction) {
        let Some(floating) = &self.floating else {
            return;
        };
        let phase = match direction {
            Direction::Forwards => floating.phase + 1,
            Direction::Backwards => floating.phase.saturating_sub(1),
        };
        let start = Pattern::new(floating.at_phase_zero.clone()).with_rule(self.pattern().rule());
        let options = self.options;
        self.in_background(move |progress| {
            let cells = advanced(&start, phase, options, progress).map_err(|e| e.to_string())?;
            if cells.is_empty() {
                return Err("the paste dies in its next phase".into());
            }
            Ok(move |state: &mut Self| {
                // It may have been turned or replaced meanwhile.
                let is_same = |floating: &&mut Floating| floating.at_phase_zero == *start.cells();
                if let Some(floating) = state.floating.as_mut().filter(is_same) {
                    (floating.cells, floating.phase) = (cells, phase);
                }
            })
        });
    }
}
