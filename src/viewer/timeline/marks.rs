//! The start and the edits that together define every generation.

use std::fmt;
use std::ops::{Bound, RangeBounds};
use std::rc::Rc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::Pattern;

/// Drawing on a running pattern makes a mark every generation; the oldest go past this many.
const MOST_MARKS: usize = 1024;

/// A pattern, and about how much memory its cells take.
#[derive(Clone, Debug, Default)]
pub struct Snapshot {
    pub pattern: Pattern,
    pub bytes: usize,
}

impl Snapshot {
    /// This walks over the whole pattern, so it is not for the window's thread.
    pub fn measure(pattern: Pattern) -> Self {
        let bytes = pattern.map().memory_use();
        Self { pattern, bytes }
    }
}

/// Tells a mark from every other, and is greater for one made later. With a generation it names
/// one state of the cells for good.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct MarkId(u64);

impl fmt::Display for MarkId {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(out)
    }
}

/// Edits that a pattern does not follow from, though they were made. Each gap holds the marks made
/// after one and up to another, so it also holds those that a further edit had replaced.
#[derive(Clone, Debug, Default)]
pub struct Gaps(Vec<(Bound<MarkId>, Bound<MarkId>)>);

impl Gaps {
    pub fn contains(&self, mark: MarkId) -> bool {
        self.0.iter().any(|gap| gap.contains(&mark))
    }

    /// Adds the edits that came after this mark on the timeline.
    pub fn add_after(&mut self, mark: &Mark, timeline: &Timeline) {
        let last = timeline.last_mark().id;
        if mark.id < last {
            self.0
                .push((Bound::Excluded(mark.id), Bound::Included(last)));
        }
    }
}

/// A pattern that does not follow from the generation before it.
pub struct Mark {
    pub id: MarkId,
    pub snapshot: Snapshot,
}

impl Mark {
    fn new(snapshot: Snapshot) -> Rc<Self> {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        let id = MarkId(NEXT.fetch_add(1, Relaxed));
        Rc::new(Self { id, snapshot })
    }

    pub fn pattern(&self) -> &Pattern {
        &self.snapshot.pattern
    }

    pub fn generation(&self) -> u64 {
        self.pattern().generation()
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
    pub fn new(start: Snapshot) -> Self {
        Self::from_origin(Mark::new(start))
    }

    fn from_origin(origin: Rc<Mark>) -> Self {
        Self {
            marks: Rc::new([origin.clone()]),
            furthest: origin.generation(),
            origin,
        }
    }

    /// The timeline as it was before any generation was run.
    pub fn restarted(&self) -> Self {
        Self::from_origin(self.origin.clone())
    }

    /// Where it all began.
    pub fn origin(&self) -> &Mark {
        &self.origin
    }

    /// The earliest generation that can be gone back to.
    pub fn first_generation(&self) -> u64 {
        self.marks[0].generation()
    }

    /// The latest generation that has been seen.
    pub fn furthest_generation(&self) -> u64 {
        self.furthest
    }

    pub fn marks(&self) -> impl Iterator<Item = &Mark> {
        self.marks.iter().map(|mark| &**mark)
    }

    /// The generations after the first at which something was edited, in order.
    pub fn edits(&self) -> impl Iterator<Item = u64> {
        self.marks().skip(1).map(Mark::generation)
    }

    /// The mark from which a generation follows.
    pub fn mark_at(&self, generation: u64) -> &Mark {
        let after = (self.marks).partition_point(|mark| mark.generation() <= generation);
        &self.marks[after.saturating_sub(1)]
    }

    /// The latest edit, or the start if there has been none.
    pub fn last_mark(&self) -> &Mark {
        self.mark_at(u64::MAX)
    }

    /// Notes that a generation has been seen.
    pub fn reach(&mut self, generation: u64) {
        self.furthest = self.furthest.max(generation);
    }

    /// Starts a new future from an edited pattern. The marks before it take at most `budget`
    /// bytes; to keep to that, the timeline begins later. Returns the bytes of the marks that it
    /// lets go of at other generations.
    pub fn branch(&mut self, edited: Snapshot, budget: usize) -> usize {
        let present = edited.pattern.generation();
        let others = self.marks().filter(|mark| mark.generation() != present);
        let bytes_before: usize = others.map(|mark| mark.snapshot.bytes).sum();
        let end = (self.marks).partition_point(|mark| mark.generation() < present);
        let (mut start, mut bytes) = (end, 0);
        for mark in self.marks[..end].iter().rev().take(MOST_MARKS) {
            if bytes + mark.snapshot.bytes > budget {
                break;
            }
            (start, bytes) = (start - 1, bytes + mark.snapshot.bytes);
        }
        let mark = Mark::new(edited);
        if self.origin.generation() >= present {
            self.origin = mark.clone();
        }
        self.marks = (self.marks[start..end].iter().cloned().chain([mark])).collect();
        self.furthest = present;
        bytes_before - bytes
    }
}
