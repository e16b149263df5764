//! What a tab holds: the generation on show, its timeline, the selection, and their undo.
//!
//! The generation on show is the truth, and always lies on the timeline. Jobs are only ever asked
//! what follows from it, so an edit or a pause takes effect at once. Nothing here walks over the
//! cells: whoever makes a pattern also says what it takes.

use super::moment::{Description, Dropped, Moment};
use super::undo::{Label, Undo};
use super::{Carry, DocumentId, Edited, Edition, Lifted, Milestone, Opening, Selection, Stage};
use crate::viewer::timeline::{Gaps, Mark, Snapshot, Timeline};
use crate::{CellSet, Info, Pattern, Rect};

/// A stroke is undone as one, along with the generations that pass under it.
pub const DRAWING: Label = "drawing";

/// What must still be on show for a job's answer to be of use.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Basis {
    Nothing,
    Document(DocumentId),
    /// The document with no further edit, at any generation.
    Edition(DocumentId, Edition),
    /// The very cells.
    Revision(DocumentId, u64),
}

pub struct Board {
    present: Moment,
    undo: Undo<Moment>,
    revision: u64,
    /// It is of the pattern on show, and goes if that changes.
    lifted: Option<Lifted>,
    dropped: Option<Dropped>,
    /// The memory for the timeline's marks.
    pub mark_budget: usize,
}

impl Board {
    pub fn new(document: DocumentId, opening: &Opening) -> Self {
        Self {
            present: Moment::new(document, opening),
            undo: Undo::new(),
            revision: 0,
            lifted: None,
            dropped: None,
            mark_budget: 0,
        }
    }

    pub fn snapshot(&self) -> &Snapshot {
        &self.present.shown
    }

    pub fn pattern(&self) -> &Pattern {
        &self.present.shown.pattern
    }

    pub fn generation(&self) -> u64 {
        self.pattern().generation()
    }

    pub fn timeline(&self) -> &Timeline {
        &self.present.timeline
    }

    pub fn milestones(&self) -> impl Iterator<Item = &Milestone> {
        self.present.milestones()
    }

    pub fn has_past(&self) -> bool {
        self.generation() > self.timeline().first_generation()
    }

    /// The pattern just after its last edit, wherever on the timeline that was.
    pub fn last_edited(&self) -> Pattern {
        self.described(self.timeline().last_mark())
    }

    /// What a reset would go back to, if that is other work of the user's than the last edit.
    pub fn own_origin(&self) -> Option<Pattern> {
        self.present.own_origin()
    }

    /// The mark from which the generation on show follows.
    pub fn mark(&self) -> &Mark {
        self.present.mark()
    }

    /// A mark's pattern, under the name and comments that belong to it.
    pub fn described(&self, mark: &Mark) -> Pattern {
        self.present.described(mark.pattern(), mark)
    }

    /// The pattern from which the generation on show follows with no edit.
    pub fn origin(&self) -> Pattern {
        self.described(self.mark())
    }

    /// No cells, under the same rule and on the same grid.
    pub fn emptied(&self) -> Pattern {
        let empty = self.pattern().clone().with_cells(CellSet::new());
        empty.with_generation(0).with_info_of(&Pattern::default())
    }

    pub fn document(&self) -> DocumentId {
        self.present.document
    }

    pub fn edition(&self) -> Edition {
        Edition {
            last_mark: self.timeline().last_mark().id,
            description: (self.present.description.as_ref()).map_or(0, |it| it.number),
        }
    }

    pub fn stage(&self) -> Stage {
        Stage {
            edition: self.edition(),
            generation: self.generation(),
        }
    }

    /// Changes whenever the pattern on show does, and never comes back.
    pub fn revision(&self) -> Basis {
        Basis::Revision(self.document(), self.revision)
    }

    /// The one rule for whether an answer is still wanted.
    pub fn shows(&self, basis: Basis) -> bool {
        match basis {
            Basis::Nothing => true,
            Basis::Document(id) => id == self.document(),
            Basis::Edition(id, edition) => (id, edition) == (self.document(), self.edition()),
            Basis::Revision(..) => basis == self.revision(),
        }
    }

    /// The part of the selection that is on the grid, which differs along the timeline.
    pub fn selection(&self) -> Option<Rect> {
        (self.present.selection.as_ref()?.area).intersection(self.pattern().topology().area())
    }

    /// As `selection`, but where it floats, if it does.
    pub fn shown_selection(&self) -> Option<Rect> {
        match &self.lifted {
            Some(lifted) => (lifted.carry.to).intersection(self.pattern().topology().area()),
            None => self.selection(),
        }
    }

    /// The selection where it lies on the board, with any objects that were picked.
    pub fn chosen(&self) -> Option<Selection> {
        let picked = self
            .present
            .selection
            .clone()
            .filter(|selection| selection.picked.is_some());
        picked.or(self.selection().map(Selection::from))
    }

    /// As `chosen`, but where it floats, if it does.
    pub fn shown_choice(&self) -> Option<Selection> {
        self.lifted
            .as_ref()
            .map_or_else(|| self.chosen(), |lifted| lifted.landed.clone())
    }

    pub fn select(&mut self, area: Option<Rect>) {
        self.choose(area.map(Selection::from));
    }

    pub fn choose(&mut self, selection: Option<Selection>) {
        (self.present.selection, self.lifted) = (selection, None);
    }

    pub fn undo_list(&self) -> &Undo<Moment> {
        &self.undo
    }

    /// What undo would take back. That may be the move of a selection that still floats.
    pub fn next_undo(&self) -> Option<Label> {
        let moved = self.lifted().filter(|lifted| lifted.edited.is_some());
        (moved.map(|lifted| lifted.carry.label())).or(self.undo.next_undo())
    }

    pub fn forget_oldest_change(&mut self) {
        self.undo.forget_oldest();
    }

    /// Ends the stroke, run or drag along the timeline that is going on.
    pub fn end_change(&mut self) {
        self.undo.close();
    }

    pub fn undo(&mut self) {
        self.undo.undo(&mut self.present);
        self.revise();
    }

    pub fn redo(&mut self) {
        let before = self.present.clone();
        self.undo.redo(&mut self.present);
        self.revise();
        self.note_dropped(&before);
    }

    pub fn open(&mut self, label: Label, document: DocumentId, opening: &Opening) {
        self.record_alone(label);
        self.undo.charge(self.present.bytes());
        self.present = Moment::new(document, opening);
        self.revise();
    }

    /// Puts an edited pattern in place of the one on show, which starts a new future.
    pub fn edit(&mut self, label: Label, mut edited: Edited) {
        match label {
            DRAWING => _ = self.undo.record(label, &self.present),
            _ => self.record_alone(label),
        }
        let before = self.present.clone();
        before.drop_borrowed_info(&mut edited.after.pattern);
        (self.present.dropped).add_after(before.mark(), &before.timeline);
        let timeline = &mut self.present.timeline;
        let bytes_of_lost_marks = timeline.branch(edited.after.clone(), self.mark_budget);
        self.undo.charge(edited.bytes_freed + bytes_of_lost_marks);
        self.show(edited.after);
        self.note_dropped(&before);
    }

    /// The selection as it floats, once it has been moved or turned.
    pub fn lifted(&self) -> Option<&Lifted> {
        self.lifted.as_ref()
    }

    /// The selection, and how it has been moved if it floats.
    pub fn carry(&self) -> Option<Carry> {
        (self.lifted.as_ref().map(|lifted| lifted.carry.clone())).or(self.chosen().map(Carry::of))
    }

    /// Floats the selection. The pattern stays as it is until that is put down.
    pub fn lift(&mut self, lifted: Lifted) {
        self.lifted = Some(lifted);
    }

    /// Makes the one edit that all the moves and turns of a floating selection add up to.
    pub fn put_down(&mut self) {
        let Some(lifted) = self.lifted.take() else {
            return;
        };
        if let Some(edited) = lifted.edited {
            self.edit(lifted.carry.label(), edited);
        }
        self.choose(lifted.landed);
    }

    /// Lets a floating selection fall back to where it came from. Redo moves it again.
    pub fn put_back(&mut self) {
        let Some(lifted) = &self.lifted else { return };
        if lifted.edited.is_some() {
            self.put_down();
            self.undo();
            self.dropped = None;
        }
        self.lifted = None;
    }

    /// Shows another generation of the timeline.
    pub fn go_to(&mut self, label: Label, snapshot: Snapshot) {
        let is_drawing = self.undo.open_change() == Some(DRAWING);
        if !is_drawing && self.undo.record(label, &self.present) {
            self.undo.charge(self.snapshot().bytes);
        }
        self.present.timeline.reach(snapshot.pattern.generation());
        self.show(snapshot);
    }

    /// Goes back to the pattern as it was before it ran, and drops the edits made since.
    pub fn reset(&mut self) {
        let timeline = self.timeline().restarted();
        if self.timeline().furthest_generation() > timeline.furthest_generation() {
            self.record_alone("reset");
            self.undo.charge(self.present.bytes());
            let before = self.present.clone();
            (self.present.dropped).add_after(timeline.origin(), &before.timeline);
            self.present.timeline = timeline;
            self.show(self.timeline().last_mark().snapshot.clone());
            self.note_dropped(&before);
        }
    }

    /// Makes the generation on show the start of the timeline, and numbers it 0, or 1 if the rule
    /// needs to know that it is odd.
    pub fn start_here(&mut self) {
        let first = self.pattern().turn();
        let mut renumbered = self.pattern().clone().with_generation(first);
        (renumbered.info_mut()).delay_labels(-i128::from(self.generation() - first));
        self.edit("new generation 0", Edited::new(self.snapshot(), renumbered));
    }

    pub fn describe(&mut self, label: Label, info: Info) {
        if info != *self.pattern().info() {
            self.record_alone(label);
            let mut pattern = Pattern::default();
            *pattern.info_mut() = info;
            self.present.description = Some(Description {
                number: self.revision + 1,
                last_mark: self.timeline().last_mark().id,
                pattern,
            });
            self.show(self.snapshot().clone());
        }
    }

    /// The edits that a reset, or an edit in the past, has dropped.
    pub fn dropped_edits(&self) -> &Gaps {
        &self.present.dropped
    }

    /// The edits that the generation on show lacks: those dropped, and those still to come.
    pub fn missing_edits(&self) -> Gaps {
        let mut gaps = self.present.dropped.clone();
        gaps.add_after(self.mark(), self.timeline());
        gaps
    }

    /// The edits that were dropped since this was last asked.
    pub fn take_dropped(&mut self) -> Option<Dropped> {
        self.dropped.take()
    }

    fn note_dropped(&mut self, before: &Moment) {
        self.dropped = before.dropped_in(&self.present).or(self.dropped.take());
    }

    fn record_alone(&mut self, label: Label) {
        self.undo.close();
        self.undo.record(label, &self.present);
        self.undo.close();
    }

    fn show(&mut self, Snapshot { pattern, bytes }: Snapshot) {
        let mark = self.timeline().mark_at(pattern.generation());
        let pattern = self.present.described(&pattern, mark);
        self.present.shown = Snapshot { pattern, bytes };
        self.present
            .selection
            .take_if(|selection| selection.picked.is_some());
        self.revise();
    }

    fn revise(&mut self) {
        self.revision += 1;
        self.lifted = None;
    }

    /// The memory that undo and the board take together, by walking over all of it.
    #[cfg(test)]
    pub fn measured_bytes(&self) -> usize {
        let moments = self.undo.states().chain([&self.present]);
        let snapshots = moments.flat_map(|moment| {
            let marks = moment.timeline.marks().map(|mark| &mark.snapshot);
            marks.chain([&moment.shown])
        });
        CellSet::memory_use(snapshots.flat_map(|snapshot| snapshot.pattern.map().sets()))
    }
}
