//! Decides what each recovery file should hold, and when to write it.
//!
//! A document with unsaved work has a file, which goes when the work is saved or undone. So does a
//! soup search, and so do the edits that a reset has dropped. Work that leaves the screen keeps its
//! file. What a document's file holds is taken from the timeline each time, so it does not depend
//! on what was on show in between. An update waits here until it has been written, so a failed
//! write is tried again, and the user is told that work is kept only once it is.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use super::moment::Dropped;
use super::{
    Board, Context, DRAWING, DocumentId, Documents, File, Finds, Io, Kept, Stage, Task, UnsavedWork,
};
use crate::number::grouped;
use crate::search::Root;
use crate::viewer::timeline::MarkId;

/// The least time between writes. A slow write is followed by this many times as long.
const PAUSE: Duration = Duration::from_millis(500);
const PAUSE_PER_WRITE: u32 = 10;
/// While a pattern runs, the generation that it has reached is written only this often.
const PAUSE_WHILE_RUNNING: Duration = Duration::from_secs(30);
const PAUSE_WHILE_SEARCHING: Duration = Duration::from_secs(5);
/// After so many failures in a row, the window no longer stays awake to try again.
const MOST_ATTEMPTS: u32 = 4;

/// Which work a file is to hold.
#[derive(PartialEq)]
enum Version {
    /// The stage on show, and the document's own file.
    Pattern(Stage, Option<File>),
    /// The edits of a document that were dropped, up to this one.
    Dropped(DocumentId, MarkId),
    /// After so many soups.
    Search(Root, u64),
}

/// How work has left the screen.
pub enum Leaving {
    /// Something else was opened, or the board was cleared.
    Replaced,
    Closed,
    /// With a sentence that says which edits.
    Dropped(String),
    Search,
}

impl Leaving {
    fn tell(self, is_kept: bool, cx: &mut Context) {
        let way_back = match self {
            Self::Closed => "Reopening the tab",
            _ => "Undo",
        };
        match (self, is_kept) {
            (Self::Search, true) => cx.info("The finds are kept. File > Recover brings them back."),
            (Self::Search, false) => cx.warn("The finds could not be kept for recovery."),
            (Self::Dropped(what), true) => cx.warn(format!(
                "{what} Undo brings them back, and so does File > Recover."
            )),
            (Self::Dropped(what), false) => cx.warn(format!("{what} Only Undo brings them back.")),
            (_, true) => cx.info(format!(
                "The unsaved work is kept. {way_back} brings it back, and so does File > Recover."
            )),
            (_, false) => cx.warn(format!(
                "The unsaved work could not be kept for recovery. {way_back} brings it back, so that you can save it."
            )),
        }
    }
}

#[derive(Default)]
struct Record {
    version: Option<Version>,
    /// What is still to be written. No work means that the file is to go.
    update: Option<Option<Kept>>,
    /// What the user is to be told once the update has been tried.
    leaving: Option<Leaving>,
    /// Whether the update is more than a later generation.
    is_urgent: bool,
    /// Whether the file may have been taken away.
    is_doubtful: bool,
    written_at: Duration,
    /// Whether the update has been tried since the user asked to quit.
    had_last_try: bool,
}

impl Record {
    /// With no work, the file is to go.
    fn change(&mut self, work: Option<(Version, Kept)>, is_urgent: bool) {
        let (version, kept) = work.unzip();
        self.leaving.take_if(|_| version.is_none());
        (self.version, self.update, self.had_last_try) = (version, Some(kept), false);
        self.is_urgent |= is_urgent;
    }

    /// Changes the file if it is to hold another version, or may have been taken away.
    fn follow(
        &mut self,
        version: Option<Version>,
        has_only_run: bool,
        work: impl FnOnce() -> Kept,
    ) {
        let is_lost = std::mem::take(&mut self.is_doubtful) && version.is_some();
        if self.version != version || is_lost {
            let is_urgent = is_lost || !has_only_run || self.version.is_none() || version.is_none();
            self.change(version.map(|version| (version, work())), is_urgent);
        }
    }
}

#[derive(Default)]
pub struct Recovery {
    records: BTreeMap<DocumentId, Record>,
    /// The update under way, and when it began.
    writing: Option<(DocumentId, Option<Kept>, Duration)>,
    next_write: Duration,
    failures: u32,
    /// Whether edits are written with no pause, since any job may hold up the program for good.
    pub is_eager: bool,
}

impl Recovery {
    pub fn watch(&mut self, board: &Board, documents: &Documents) {
        let (id, stage) = (board.document(), board.stage());
        for record in self.records.values_mut() {
            if let Some(Version::Dropped(owner, mark)) = record.version
                && owner == id
                && !board.dropped_edits().contains(mark)
            {
                record.change(None, true);
            }
        }
        let is_saved = documents.is_saved(id, stage);
        let is_empty = board.timeline().last_mark().pattern().map().is_empty();
        // After a cut, say, the file keeps what there was. Cells erased by hand are not missed.
        if is_empty && !is_saved && board.undo_list().next_undo() != Some(DRAWING) {
            return;
        }
        let origin = board.own_origin();
        let file = documents.file_without(id, board.dropped_edits());
        let is_work = !is_saved && (!is_empty || origin.is_some());
        let record = self.records.entry(id).or_default();
        let has_only_run = matches!(&record.version,
            Some(Version::Pattern(old, old_file)) if old.edition == stage.edition && *old_file == file);
        let version = is_work.then(|| Version::Pattern(stage, file.clone()));
        record.follow(version, has_only_run, || {
            let edited = board.last_edited();
            Kept::Pattern(Box::new(UnsavedWork {
                reached: (stage.generation != edited.generation()).then(|| board.pattern().clone()),
                edited,
                origin,
                file,
            }))
        });
    }

    /// With the finds, unless they are saved.
    pub fn watch_search(&mut self, id: DocumentId, unsaved: Option<&Arc<Finds>>) {
        let record = self.records.entry(id).or_default();
        match unsaved {
            Some(finds) => {
                let version = Some(Version::Search(finds.root.clone(), finds.haul.soups()));
                record.follow(version, true, || Kept::Search(finds.clone()));
            }
            None if record.version.is_some() => record.change(None, true),
            None => {}
        }
    }

    /// Gives dropped edits a file of their own, until undo brings them back.
    pub fn set_aside(&mut self, dropped: Dropped, documents: &mut Documents, cx: &mut Context) {
        let what = describe(&dropped);
        let Some(edited) = dropped.work else {
            return Leaving::Dropped(what).tell(false, cx);
        };
        let work = UnsavedWork {
            edited,
            origin: None,
            reached: None,
            file: documents.file(dropped.document).cloned(),
        };
        let id = documents.new_id();
        let version = Version::Dropped(dropped.document, dropped.last_mark);
        let record = self.records.entry(id).or_default();
        record.change(Some((version, Kept::Pattern(Box::new(work)))), true);
        self.tell_of(id, Leaving::Dropped(what), cx);
    }

    /// Tells the user what has become of work that has left the screen, as soon as that is known.
    pub fn tell_of(&mut self, id: DocumentId, leaving: Leaving, cx: &mut Context) {
        let is_writing = matches!(self.writing, Some((written, ..)) if written == id);
        match self.records.get_mut(&id) {
            None | Some(Record { version: None, .. }) => {}
            Some(record) if is_writing || record.update.is_some() => record.leaving = Some(leaving),
            Some(_) => leaving.tell(true, cx),
        }
    }

    /// Notes a save, which may be of a document that is no longer on show.
    pub fn saved(&mut self, id: DocumentId, stage: Stage) {
        if let Some(record) = self.records.get_mut(&id)
            && matches!(record.version, Some(Version::Pattern(kept, _)) if stage.leads_to(kept))
        {
            record.change(None, true);
        }
    }

    /// Notes that a search was saved, which may no longer be on show.
    pub fn saved_search(&mut self, saved: &Finds) {
        for record in self.records.values_mut() {
            if matches!(&record.version, Some(Version::Search(root, soups)) if *root == saved.root && *soups <= saved.haul.soups())
            {
                record.change(None, true);
            }
        }
    }

    /// Call when the work has become another document's.
    pub fn forget(&mut self, id: DocumentId) {
        self.records.entry(id).or_default().change(None, true);
    }

    /// Call when files are recovered or discarded, since they may be this window's own.
    pub fn doubt_all(&mut self) {
        for record in self.records.values_mut() {
            record.is_doubtful = true;
        }
    }

    /// Whether there is work that no file holds yet.
    pub fn is_behind(&self) -> bool {
        self.unwritten().next().is_some()
    }

    /// The work that no file holds yet.
    pub fn unwritten(&self) -> impl Iterator<Item = (DocumentId, &Kept)> {
        (self.records.iter())
            .filter_map(|(&id, record)| Some((id, record.update.as_ref()?.as_ref()?)))
    }

    /// Every update that is not known to be written, the one under way included.
    pub fn unconfirmed(&self) -> impl Iterator<Item = Task> {
        let writing = self.writing.iter().map(|(id, work, _)| (id, work));
        let waiting = (self.records.iter()).filter_map(|(id, it)| Some((id, it.update.as_ref()?)));
        let latest = BTreeMap::from_iter(writing.chain(waiting));
        (latest.into_iter()).map(|(&id, work)| Io::Autosave(id, work.clone()).into())
    }

    /// Whether there is work that the last attempt has failed to write.
    pub fn is_failing(&self) -> bool {
        self.failures > 0 && (self.is_behind() || self.writing.is_some())
    }

    pub fn is_waiting(&self) -> bool {
        self.records.values().any(|record| record.update.is_some()) && self.failures < MOST_ATTEMPTS
    }

    /// Gives every update one more chance in a hurry.
    pub fn try_again(&mut self) {
        for record in self.records.values_mut() {
            record.had_last_try = false;
        }
    }

    /// Starts a write if one is due. In a hurry, each update gets one try at once.
    pub fn keep_up(&mut self, running: &[Option<DocumentId>], is_hurried: bool, cx: &mut Context) {
        if self.writing.is_some() {
            return;
        }
        let is_due = |id: DocumentId, record: &Record| {
            let pause = match record.version {
                _ if record.is_urgent || !running.contains(&Some(id)) => Duration::ZERO,
                Some(Version::Search(..)) => PAUSE_WHILE_SEARCHING,
                _ => PAUSE_WHILE_RUNNING,
            };
            match is_hurried {
                true => !record.had_last_try,
                false if record.leaving.is_some() => true,
                false if self.is_eager && record.is_urgent && self.failures == 0 => true,
                false => cx.now >= self.next_write.max(record.written_at + pause),
            }
        };
        let due = (self.records.iter_mut())
            .filter(|(id, record)| record.update.is_some() && is_due(**id, record))
            .min_by_key(|(_, record)| record.written_at);
        if let Some((&id, record)) = due
            && let Some(work) = record.update.take()
        {
            (record.is_urgent, record.written_at) = (false, cx.now);
            record.had_last_try = is_hurried;
            self.writing = Some((id, work.clone(), cx.now));
            cx.start(Io::Autosave(id, work));
        }
    }

    pub fn hear(&mut self, outcome: Result<(), String>, cx: &mut Context) {
        // A file that could not be deleted holds nothing that would be missed.
        let Some((id, Some(work), began)) = self.writing.take() else {
            return;
        };
        let record = self.records.entry(id).or_default();
        if (outcome.is_err() || record.update.is_none())
            && let Some(leaving) = record.leaving.take()
        {
            leaving.tell(outcome.is_ok(), cx);
        }
        let Err(cause) = outcome else {
            self.next_write = cx.now + PAUSE.max((cx.now - began) * PAUSE_PER_WRITE);
            return self.failures = 0;
        };
        if self.failures == 0 {
            cx.error(format!("Your work cannot be autosaved: {cause}"));
        }
        self.failures += 1;
        self.next_write = cx.now + PAUSE * self.failures.min(60);
        record.update.get_or_insert(Some(work));
        record.is_urgent = true;
    }
}

fn describe(dropped: &Dropped) -> String {
    let when = match dropped.generations {
        (first, last) if first == last => format!("at generation {}", grouped(first)),
        (first, last) => format!("from generation {} to {}", grouped(first), grouped(last)),
    };
    let among_them = match (dropped.has_rule, dropped.has_grid) {
        (true, true) => ", with the change of rule and grid",
        (true, false) => ", with the change of rule",
        (false, true) => ", with the change of grid",
        (false, false) => "",
    };
    let cause = match dropped.is_reset {
        true => "Reset",
        false => "Editing the past",
    };
    format!("{cause} has dropped the edits made {when}{among_them}.")
}
