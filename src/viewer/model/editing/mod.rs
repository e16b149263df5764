//! The tools and the floating paste. They belong to the window, so a paste can go to another tab.

mod change;
mod finder;
mod paste;
mod pointer;
mod slider;
mod snapper;
mod wirer;

use super::{Board, Change, Compute, Context, Edit, Movement};
pub use change::start_change;
pub use finder::{Find, Finder};
pub use paste::{Paste, Paster};
pub use pointer::{Ending, Pointer, Tool, Toolbox};
pub use slider::{Rail, Slider};
pub use wirer::{Wire, Wirer};

pub const NO_SELECTION: &str =
    "Select something first: press F4 and click or drag, or Ctrl+A for everything";

pub fn edit_selection(mut edit: Edit, board: &Board, cx: &mut Context) {
    if let Edit::RandomFill(_, seed) = &mut edit {
        seed.get_or_insert(cx.now.as_nanos() as u64);
    }
    let Some(chosen) = board.chosen() else {
        return cx.info(NO_SELECTION);
    };
    match (edit, &chosen.picked) {
        (Edit::Invert | Edit::RandomFill(..), Some(_)) => {
            cx.info("That needs a rectangle: drag to select one")
        }
        (Edit::AdvanceInside, Some(_)) => move_selection(Movement::Advance(1), board, cx),
        _ => start_change(Change::Selection(chosen, edit), board, cx),
    }
}

/// Lifts the selection, or takes it further if it floats already.
pub fn move_selection(movement: Movement, board: &Board, cx: &mut Context) {
    let Some(carry) = board.carry() else {
        return cx.info(NO_SELECTION);
    };
    match carry.then(movement) {
        Ok(carry) => {
            let task = Compute::Lift(board.snapshot().clone(), carry);
            cx.start_on(board.revision(), task);
        }
        Err(limit) => cx.warn(format!("Nothing changed: {limit}")),
    }
}
