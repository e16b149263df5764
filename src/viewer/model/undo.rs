//! Undo and redo.
//!
//! An entry is a whole state, not a difference: patterns and timelines are values that share
//! their unchanged parts. Each entry is charged for the memory that its change let go of, so the
//! charges add up to all that undo alone keeps alive, and nothing is ever walked to measure it.

use std::collections::VecDeque;

const MOST_ENTRIES: usize = 4096;

/// What a change is called after "Undo".
pub type Label = &'static str;

struct Entry<T> {
    label: Label,
    state: T,
    bytes: usize,
}

pub struct Undo<T> {
    past: VecDeque<Entry<T>>,
    future: Vec<Entry<T>>,
    /// The change that is still going on, whose further parts need no entry of their own.
    open: Option<Label>,
    bytes: usize,
}

impl<T: Clone> Undo<T> {
    pub fn new() -> Self {
        Self {
            past: VecDeque::new(),
            future: Vec::new(),
            open: None,
            bytes: 0,
        }
    }

    /// Keeps the state before a change. Until `close`, changes of the same label join it, and
    /// the result is false.
    pub fn record(&mut self, label: Label, before: &T) -> bool {
        if self.open.replace(label) == Some(label) {
            return false;
        }
        for entry in self.future.drain(..) {
            self.bytes -= entry.bytes;
        }
        self.past.push_back(Entry {
            label,
            state: before.clone(),
            bytes: 0,
        });
        if self.past.len() > MOST_ENTRIES {
            self.forget_oldest();
        }
        true
    }

    /// Counts memory that the latest change has left to undo.
    pub fn charge(&mut self, bytes: usize) {
        if let Some(latest) = self.past.back_mut() {
            latest.bytes += bytes;
            self.bytes += bytes;
        }
    }

    pub fn open_change(&self) -> Option<Label> {
        self.open
    }

    pub fn close(&mut self) {
        self.open = None;
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// The last change can always be undone.
    pub fn can_forget(&self) -> bool {
        self.past.len() > 1
    }

    pub fn forget_oldest(&mut self) {
        self.bytes -= self.past.pop_front().map_or(0, |entry| entry.bytes);
    }

    pub fn undo(&mut self, present: &mut T) {
        self.close();
        if let Some(mut entry) = self.past.pop_back() {
            std::mem::swap(present, &mut entry.state);
            self.future.push(entry);
        }
    }

    pub fn redo(&mut self, present: &mut T) {
        self.close();
        if let Some(mut entry) = self.future.pop() {
            std::mem::swap(present, &mut entry.state);
            self.past.push_back(entry);
        }
    }

    pub fn next_undo(&self) -> Option<Label> {
        self.past.back().map(|entry| entry.label)
    }

    pub fn next_redo(&self) -> Option<Label> {
        self.future.last().map(|entry| entry.label)
    }

    #[cfg(test)]
    pub fn states(&self) -> impl Iterator<Item = &T> {
        (self.past.iter().chain(&self.future)).map(|entry| &entry.state)
    }
}
