//! The labels on the board, and the view that a pattern asks to be opened in.
//!
//! Both are LifeViewer's script commands, and live nowhere but in the pattern's comments. So they
//! are saved, undone and recovered with those, and changing a label rewrites only its own words.

mod figures;
mod label;
mod scripted_view;

use super::{Board, Carry};
use crate::pattern::script;
use crate::{Cell, Pattern};
pub use figures::{Chosen, add, carry, place, remove, scripts_of, turned};
pub use label::{Label, MOST_LETTERS};
pub use scripted_view::ScriptedView;

#[derive(Clone, Debug, PartialEq)]
pub enum Labelling {
    /// Puts a text at a cell, sized for this many points per cell.
    Add(Cell, f64, String),
    /// Asks for another text for a label.
    Open(Label),
    Rewrite(Label, String),
    /// Moves a label right and down by whole cells.
    Move(Label, i64, i64),
    Delete(Label),
}

/// The labels of the pattern on show, which are read again when its comments change.
#[derive(Default)]
pub struct Labels {
    all: Vec<Label>,
    /// An empty pattern that shares the comments which they were read from.
    source: Pattern,
    moving: (Option<Carry>, Vec<String>),
}

impl Labels {
    pub fn all(&self) -> &[Label] {
        &self.all
    }

    /// With the selection that is being carried, and the scripts of the paste where it floats.
    pub fn keep_up(&mut self, board: &Board, moving: (Option<Carry>, Vec<String>)) {
        let pattern = board.pattern();
        if std::ptr::eq(self.source.info(), pattern.info()) && self.moving == moving {
            return;
        }
        self.source = Pattern::default().with_info_of(pattern);
        let mut shown = pattern.clone();
        if let Some(selection) = &moving.0 {
            carry(&mut shown, selection, pattern);
        }
        self.all = Label::all_in(&shown.info().comments);
        self.all.extend(Label::all_in(&moving.1));
        self.moving = moving;
    }

    /// A command about a label that is no longer there does nothing.
    pub fn apply(&self, command: Labelling, board: &mut Board) {
        let mut info = board.pattern().info().clone();
        let comments = &mut info.comments;
        let change = match command {
            Labelling::Add(cell, zoom, text) => {
                add(comments, &[label::script_for(cell, zoom, &text)]);
                "new label"
            }
            Labelling::Rewrite(label, text) if self.all.contains(&label) => {
                label.rewrite(comments, &text);
                "change of a label"
            }
            Labelling::Move(label, dx, dy) if self.all.contains(&label) => {
                let moved = |axis: usize, by: i64| {
                    let coordinate = label.position[axis].moved(by.into());
                    (label.places[1 + axis].clone(), coordinate.to_string())
                };
                script::replace(comments, &[moved(0, dx), moved(1, dy)]);
                "move of a label"
            }
            Labelling::Delete(label) if self.all.contains(&label) => {
                figures::remove_words(comments, &label.places);
                "deletion of a label"
            }
            _ => return,
        };
        board.describe(change, info);
    }
}
