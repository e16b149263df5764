//! Everything about a board that undo brings back.

use std::rc::Rc;

use super::{DocumentId, Milestone, Opening, Selection, Source};
use crate::pattern::script;
use crate::viewer::timeline::{Gaps, Mark, MarkId, Snapshot, Timeline};
use crate::{Info, Pattern};

/// A change of the name, the comments or the labels. It holds for the whole timeline as that was
/// then. Later marks have their own, since an edit may move labels.
#[derive(Clone)]
pub(super) struct Description {
    /// Tells it from every other.
    pub number: u64,
    pub last_mark: MarkId,
    /// An empty pattern that holds it.
    pub pattern: Pattern,
}

#[derive(Clone)]
pub struct Moment {
    pub(super) document: DocumentId,
    source: Source,
    /// The mark that the document was opened with.
    opened: MarkId,
    milestones: Rc<[Milestone]>,

    pub(super) shown: Snapshot,
    pub(super) timeline: Timeline,
    /// The edits that a reset, or an edit in the past, has taken off the timeline.
    pub(super) dropped: Gaps,
    pub(super) selection: Option<Selection>,
    pub(super) description: Option<Description>,
}

impl Moment {
    pub(super) fn new(document: DocumentId, opening: &Opening) -> Self {
        let start = &opening.start;
        let shown = opening.reached.as_ref().unwrap_or(start);
        let mut timeline = Timeline::new(opening.origin.as_ref().unwrap_or(start).clone());
        if shown.pattern.generation() < start.pattern.generation() {
            timeline.branch(shown.clone(), usize::MAX);
        }
        timeline.branch(start.clone(), usize::MAX);
        timeline.reach(shown.pattern.generation());
        Self {
            document,
            source: opening.source,
            opened: timeline.last_mark().id,
            milestones: opening.milestones.as_slice().into(),
            shown: shown.clone(),
            timeline,
            dropped: Gaps::default(),
            selection: None,
            description: None,
        }
    }

    /// Those that no edit has come before.
    pub(super) fn milestones(&self) -> impl Iterator<Item = &Milestone> {
        self.milestones
            .iter()
            .filter(|it| self.timeline.mark_at(it.generation).id == self.opened)
    }

    /// The mark from which the generation on show follows.
    pub(super) fn mark(&self) -> &Mark {
        self.timeline.mark_at(self.shown.pattern.generation())
    }

    /// A pattern that follows from this mark, under the name and comments that belong to it.
    pub(super) fn described(&self, pattern: &Pattern, mark: &Mark) -> Pattern {
        let source = match &self.description {
            Some(description) if mark.id <= description.last_mark => &description.pattern,
            _ => mark.pattern(),
        };
        pattern.clone().with_info_of(source)
    }

    /// The start of the timeline, if it was edited again later and no file or library holds it.
    pub(super) fn own_origin(&self) -> Option<Pattern> {
        let origin = self.timeline.origin();
        let is_own = origin.id != self.opened || self.source == Source::Unsaved;
        let is_last = origin.id == self.timeline.last_mark().id;
        (is_own && !is_last && !origin.pattern().map().is_empty())
            .then(|| self.described(origin.pattern(), origin))
    }

    /// An edit ends the truth of a library entry's name, author and comments. What the user has
    /// changed of them stays, and so do its scripts, whose labels belong to the cells.
    pub(super) fn drop_borrowed_info(&self, edited: &mut Pattern) {
        if self.source != Source::Library || self.mark().id != self.opened {
            return;
        }
        let (borrowed, info) = (self.mark().pattern().info(), edited.info());
        let own = |text: &Option<String>, theirs| text.clone().filter(|_| text != theirs);
        let mut is_kept: Vec<bool> = (info.comments.iter())
            .map(|line| self.description.is_some() && !borrowed.comments.contains(line))
            .collect();
        for word in script::words(&info.comments) {
            is_kept[word.place.line] = true;
        }
        let comments = info.comments.iter().zip(is_kept).filter(|(_, kept)| *kept);
        *edited.info_mut() = Info {
            name: own(&info.name, &borrowed.name),
            author: own(&info.author, &borrowed.author),
            comments: comments.map(|(line, _)| line.clone()).collect(),
        };
    }

    /// What undo keeps alive if all of this is replaced.
    pub(super) fn bytes(&self) -> usize {
        let marks = self.timeline.marks().map(|mark| mark.snapshot.bytes);
        self.shown.bytes + marks.sum::<usize>()
    }

    /// The edits of this moment that the next has dropped.
    pub(super) fn dropped_in(&self, next: &Self) -> Option<Dropped> {
        let is_dropped = |mark: &&Mark| next.dropped.contains(mark.id);
        let marks: Vec<&Mark> = self.timeline.marks().filter(is_dropped).collect();
        let (first, last) = (marks.first()?, marks.last()?);
        let kept = self.timeline.marks().take_while(|mark| mark.id < first.id);
        let kept = kept.last().unwrap_or(self.timeline.origin()).pattern();
        let old = last.pattern();
        let work = marks.iter().rfind(|it| !it.pattern().map().is_empty());
        Some(Dropped {
            document: self.document,
            last_mark: last.id,
            is_reset: next.timeline.last_mark().id < first.id,
            generations: (first.generation(), last.generation()),
            has_rule: (old.rule(), old.states()) != (kept.rule(), kept.states()),
            has_grid: old.topology() != kept.topology(),
            work: work.map(|mark| self.described(mark.pattern(), mark)),
        })
    }
}

/// Edits that have just left the timeline, other than by undo.
pub struct Dropped {
    pub document: DocumentId,
    pub last_mark: MarkId,
    /// Otherwise an edit in the past has dropped them.
    pub is_reset: bool,
    /// Of the first and the last of them.
    pub generations: (u64, u64),
    /// Whether they changed the rule, and the grid.
    pub has_rule: bool,
    pub has_grid: bool,
    /// The last pattern with any cells that they made.
    pub work: Option<Pattern>,
}
