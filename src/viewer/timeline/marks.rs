//! The start and the edits that together define every generation.

use std::cell::OnceCell;
use std::rc::Rc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::{CellSet, Pattern};

/// Drawing on a running pattern makes a mark every generation; the oldest go past this many.
const MOST_MARKS: usize = 1024;

/// Tells a mark from every other. With a generation it names one state of the cells for good.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct MarkId(u64);

impl MarkId {
    pub(super) fn fresh() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Relaxed))
    }
}

/// A pattern that does not follow from the generation before it.
pub(super) struct Mark {
    id: MarkId,
    pattern: Pattern,
    bytes: OnceCell<usize>,
}

impl Mark {
    fn new(pattern: &Pattern) -> Rc<Self> {
        Rc::new(Self {
            id: MarkId::fresh(),
            pattern: pattern.clone(),
            bytes: OnceCell::new(),
        })
    }

    pub(super) fn id(&self) -> MarkId {
        self.id
    }

    pub(super) fn pattern(&self) -> &Pattern {
        &self.pattern
    }

    fn bytes(&self) -> usize {
        *(self.bytes).get_or_init(|| CellSet::memory_use([self.pattern.cells()]))
    }
}

/// One history of the universe. It is a value, cheap to clone, so undo can keep old futures.
#[derive(Clone)]
pub struct Timeline {
    /// Where it all began, kept even when the oldest marks are forgotten.
    origin: Rc<Mark>,
    /// Never empty, and in order of generation with no two alike.
    marks: Rc<[Rc<Mark>]>,
    furthest: u64,
}

impl Timeline {
    /// A timeline that begins with this pattern.
    pub fn new(start: &Pattern) -> Self {
        Self::from_origin(Mark::new(start))
    }

    fn from_origin(origin: Rc<Mark>) -> Self {
        Self {
            marks: Rc::new([origin.clone()]),
            furthest: origin.pattern.generation(),
            origin,
        }
    }

    /// The timeline as it was before any generation was run.
    pub fn restarted(&self) -> Self {
        Self::from_origin(self.origin.clone())
    }

    /// The pattern as it was before any generation was run.
    pub fn origin(&self) -> &Pattern {
        &self.origin.pattern
    }

    /// The earliest generation that can be gone back to.
    pub fn first_generation(&self) -> u64 {
        self.marks[0].pattern.generation()
    }

    /// The latest generation that has been seen.
    pub fn furthest_generation(&self) -> u64 {
        self.furthest
    }

    /// The generations after the first at which something was edited, in order.
    pub fn edits(&self) -> impl Iterator<Item = u64> + '_ {
        self.marks[1..].iter().map(|mark| mark.pattern.generation())
    }

    /// Notes that a generation has been seen.
    pub fn reach(&mut self, generation: u64) {
        self.furthest = self.furthest.max(generation);
    }

    /// Starts a new future from an edited pattern. The marks before it take at most `budget`
    /// bytes; to keep to that, the timeline begins later.
    pub fn branch(&mut self, edited: &Pattern, budget: usize) {
        self.furthest = edited.generation();
        let is_past = |mark: &Rc<Mark>| mark.pattern.generation() < self.furthest;
        let past = &self.marks[..self.marks.partition_point(is_past)];
        let mut bytes = 0;
        let fits = |mark: &&Rc<Mark>| {
            bytes += mark.bytes();
            bytes <= budget
        };
        let kept = past.iter().rev().take(MOST_MARKS).take_while(fits).count();
        let mark = Mark::new(edited);
        if !is_past(&self.origin) {
            self.origin = mark.clone();
        }
        let kept = past[past.len() - kept..].iter().cloned();
        self.marks = kept.chain([mark]).collect();
    }

    /// Every set of cells that the timeline keeps in memory.
    pub fn held_cells(&self) -> impl Iterator<Item = &CellSet> {
        (self.marks.iter().chain([&self.origin])).map(|mark| mark.pattern.cells())
    }

    /// Names the start or the edit from which a generation follows.
    pub fn mark_at(&self, generation: u64) -> MarkId {
        self.mark_for(generation).id
    }

    /// The marks from which the generations in this range follow, each with its pattern.
    pub fn marks_between(&self, first: u64, last: u64) -> Vec<(MarkId, Pattern)> {
        let range = self.mark_for(first).pattern.generation()..=last;
        (self.marks.iter())
            .filter(|mark| range.contains(&mark.pattern.generation()))
            .map(|mark| (mark.id, mark.pattern.clone()))
            .collect()
    }

    /// The mark from which a generation follows.
    pub(super) fn mark_for(&self, generation: u64) -> &Mark {
        let after = (self.marks).partition_point(|mark| mark.pattern.generation() <= generation);
        &self.marks[after.saturating_sub(1)]
    }
}
