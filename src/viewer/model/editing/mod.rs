//! The tools and the floating paste. They belong to the window, so a paste can go to another tab.

mod paste;
mod pointer;

use super::board::Board;
use super::context::Context;
use super::jobs::Purpose;
use super::task::Task;
use super::task::edit::{Change, Edit};
pub use paste::{Paste, Paster};
pub use pointer::{Pointer, Tool, Toolbox};

/// Starts a change of the generation on show, which stays as it is meanwhile.
pub fn change(change: Change, board: &Board, cx: &mut Context) {
    let task = Task::Change(board.snapshot().clone(), change);
    cx.start(Purpose::Edit, board.revision(), task);
}

pub fn edit_selection(mut edit: Edit, board: &Board, cx: &mut Context) {
    if let Edit::RandomFill(_, seed) = &mut edit {
        seed.get_or_insert(cx.now.as_nanos() as u64);
    }
    match board.selection() {
        Some(area) => change(Change::Selection(area, edit), board, cx),
        None => cx.info("Select something first: press F4 and drag, or Ctrl+A for everything"),
    }
}
