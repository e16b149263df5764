//! Undo and redo.
//!
//! An entry is a whole [`Moment`], not a difference: patterns and timelines are values that share
//! their unchanged parts, so an entry costs about what its change touched.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::path::PathBuf;
use std::rc::Rc;

use crate::{CellSet, Pattern, Rect};

use crate::viewer::timeline::Timeline;

const MOST_ENTRIES: usize = 4096;

/// The file that a pattern came from or went to.
pub struct Document {
    pub path: Option<PathBuf>,
    pub first_edition: u64,
    /// The edition that can be had again from the file or the library.
    pub saved_edition: Option<u64>,
}

/// Everything that undo brings back.
#[derive(Clone)]
pub struct Moment {
    /// The generation shown, which always lies on the timeline.
    pub pattern: Pattern,
    pub timeline: Timeline,
    pub selection: Option<Rect>,
    /// Changes with every edit, but not with the passing of generations.
    pub edition: u64,
    /// Shared by the moments of one document, so undoing an edit does not undo "Save as", while
    /// undoing a load does go back to the earlier file.
    pub document: Rc<RefCell<Document>>,
}

impl Moment {
    fn held_cells(&self) -> impl Iterator<Item = &CellSet> {
        self.timeline.held_cells().chain([self.pattern.cells()])
    }
}

/// What a change is called after "Undo".
pub type Label = &'static str;

pub struct History {
    undo: VecDeque<(Label, Moment)>,
    redo: Vec<(Label, Moment)>,
    /// The change that is still going on, whose further parts need no entry of their own.
    open: Option<Label>,
    budget: usize,
    /// What the entries took when last measured, plus all that was added since.
    estimate: usize,
}

impl History {
    /// A history that forgets its oldest entries rather than take more than `budget` bytes. The
    /// last change can always be undone.
    pub fn new(budget: usize) -> Self {
        Self {
            undo: VecDeque::new(),
            redo: Vec::new(),
            open: None,
            budget,
            estimate: 0,
        }
    }

    /// Keeps the moment before a change. Until `close`, changes of the same label join it.
    pub fn record(&mut self, label: Label, before: &Moment) {
        if self.open.replace(label) == Some(label) {
            return;
        }
        self.redo.clear();
        self.undo.push_back((label, before.clone()));
        if self.undo.len() > MOST_ENTRIES {
            self.undo.pop_front();
        }
        self.estimate += CellSet::memory_use(before.held_cells());
        if self.estimate > self.budget {
            self.trim();
        }
    }

    /// Ends the change that is going on.
    pub fn close(&mut self) {
        self.open = None;
    }

    /// Trims to well under the budget, because measuring walks over everything.
    fn trim(&mut self) {
        loop {
            self.estimate = self.memory_use();
            if self.estimate <= self.budget / 4 * 3 || self.undo.len() <= 1 {
                return;
            }
            self.undo.drain(..self.undo.len().div_ceil(4));
        }
    }

    pub fn memory_use(&self) -> usize {
        let entries = self.undo.iter().chain(&self.redo);
        CellSet::memory_use(entries.flat_map(|(_, moment)| moment.held_cells()))
    }

    pub fn undo(&mut self, present: &mut Moment) {
        self.close();
        if let Some((label, moment)) = self.undo.pop_back() {
            self.redo.push((label, std::mem::replace(present, moment)));
        }
    }

    pub fn redo(&mut self, present: &mut Moment) {
        self.close();
        if let Some((label, moment)) = self.redo.pop() {
            self.undo
                .push_back((label, std::mem::replace(present, moment)));
        }
    }

    pub fn next_undo(&self) -> Option<Label> {
        self.undo.back().map(|(label, _)| *label)
    }

    pub fn next_redo(&self) -> Option<Label> {
        self.redo.last().map(|(label, _)| *label)
    }
}
