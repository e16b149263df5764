//! The way in which every edit that may take long is started.

use crate::viewer::model::{Board, Change, Compute, Context};

/// Starts a change of the generation on show, which stays as it is meanwhile.
pub fn start_change(change: Change, board: &Board, cx: &mut Context) {
    let task = Compute::Change(board.snapshot().clone(), change);
    cx.start_on(board.revision(), task);
}
