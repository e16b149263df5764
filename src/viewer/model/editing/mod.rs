//! The tools and the floating paste. They belong to the window, so a paste can go to another tab.

mod paste;
mod pointer;
mod snapper;

use super::{Board, Change, Compute, Context, Edit, Movement};
pub use paste::{Paste, Paster};
pub use pointer::{Pointer, Tool, Toolbox};

const NO_SELECTION: &str = "Select something first: press F4 and drag, or Ctrl+A for everything";

/// Starts a change of the generation on show, which stays as it is meanwhile.
pub fn start_change(change: Change, board: &Board, cx: &mut Context) {
    let task = Compute::Change(board.snapshot().clone(), change);
    cx.start_on(board.revision(), task);
}

pub fn edit_selection(mut edit: Edit, board: &Board, cx: &mut Context) {
    if let Edit::RandomFill(_, seed) = &mut edit {
        seed.get_or_insert(cx.now.as_nanos() as u64);
    }
    match board.selection() {
        Some(area) => start_change(Change::Selection(area, edit), board, cx),
        None => cx.info(NO_SELECTION),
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
