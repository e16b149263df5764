//! The one way to do background work.
//!
//! A job is a [`Task`], its [`Purpose`], and the [`Basis`] that it was asked on. It is on the
//! list until its last answer comes. It is cancelled, and taken off the list, when its basis is no
//! longer on show or a new job has its purpose; an answer to a job that is not on the list is
//! dropped. Writes are never cancelled: those of one purpose wait their turn instead, so the order
//! in which the platform finishes jobs does not matter.

use std::time::Duration;

use super::{Basis, Task};
use crate::Progress;
use crate::analysis::names::Names;

/// The longest that keys and clicks wait for work to finish. Esc never waits.
pub const PATIENCE: Duration = Duration::from_secs(1);
/// Longer, for a click that overtook a paste would draw instead of placing it.
const CLIPBOARD_PATIENCE: Duration = Duration::from_secs(5);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct JobId(u64);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// A step of a run.
    Run,
    /// A generation that the user asked for.
    Jump,
    Scrub,
    Edit,
    /// Makes or changes the floating paste.
    Paste,
    Open,
    /// Reads the library with this number.
    Library(u64),
    /// Identifies the entries of the library with this number.
    Index(u64),
    Search,
    Question,
    Statistics,
    Reactions,
    Markers,
    Census,
    Graph,
    Activity,
    Lanes,
    Snap,
    Preview,
    Thumbnail,
    /// The picture of a piece of unsaved work.
    Portrait,
    Font,
    Copy,
    PasteText,
    Gif,
    Save,
    /// A picture or an entry of a library, or the name to write anything under.
    Write,
    Settings,
    Autosave,
    /// Notes which tabs are open.
    Session,
    /// Lists, opens or deletes recovery files.
    Recovery,
}

impl Purpose {
    /// Only one of these can be under way, since each replaces the generation on show.
    pub fn changes_the_board(self) -> bool {
        matches!(self, Self::Run | Self::Jump | Self::Scrub | Self::Edit)
    }

    /// These are always finished, even if the user quits.
    pub fn is_a_write(self) -> bool {
        use Purpose::*;
        matches!(
            self,
            Save | Write | Settings | Autosave | Session | Recovery
        )
    }

    /// Jobs in one line go one after another. Others have none, and replace each other.
    fn line(self) -> Option<Self> {
        match self {
            Self::Autosave => Some(Self::Recovery),
            _ => (self.is_a_write() || self == Self::Gif).then_some(self),
        }
    }
}

/// A job as the platform gets it.
pub struct Request {
    pub id: JobId,
    pub task: Task,
    pub progress: Progress,
    /// What the libraries call things.
    pub names: Names,
}

pub struct Job {
    pub id: JobId,
    pub purpose: Purpose,
    pub began: Duration,
    pub doing: Option<String>,
    basis: Basis,
    length: Option<u64>,
    /// For how long further input waits for it.
    patience: Duration,
    progress: Progress,
    /// `None` once the platform has it.
    task: Option<Task>,
}

impl Job {
    /// Whether Esc and a button call it off.
    pub fn can_be_cancelled(&self) -> bool {
        use Purpose::*;
        let is_reading = matches!(self.purpose, Open | Library(_) | Paste);
        is_reading || matches!(self.purpose, Jump | Scrub | Edit | Question | Copy | Gif)
    }
    /// How much of it is done, from 0 to 1.
    pub fn fraction_done(&self) -> Option<f64> {
        Some(self.progress.generations() as f64 / self.length? as f64)
    }
}

#[derive(Default)]
pub struct Jobs {
    list: Vec<Job>,
    last_id: u64,
}

impl Jobs {
    pub fn start(&mut self, purpose: Purpose, basis: Basis, task: Task, now: Duration) {
        use Purpose::*;
        if purpose.changes_the_board() {
            self.cancel_if(|job| job.purpose.changes_the_board());
        } else if purpose.line().is_none() {
            self.cancel(purpose);
        }
        let patience = match (purpose, &task) {
            (_, Task::Paste(_) | Task::OpenClipboard(_) | Task::PasteText) => CLIPBOARD_PATIENCE,
            (Jump | Edit | Paste | Open | Copy | Save | Write | Recovery, _) => PATIENCE,
            _ => Duration::ZERO,
        };
        self.last_id += 1;
        self.list.push(Job {
            id: JobId(self.last_id),
            purpose,
            began: now,
            doing: task.doing().filter(|_| purpose != Run),
            basis,
            length: task.length(),
            patience,
            progress: Progress::new(),
            task: Some(task),
        });
    }

    /// The oldest first.
    pub fn all(&self) -> &[Job] {
        &self.list
    }

    pub fn find(&self, purpose: Purpose) -> Option<&Job> {
        self.list.iter().find(|job| job.purpose == purpose)
    }

    pub fn has(&self, purpose: Purpose) -> bool {
        self.find(purpose).is_some()
    }

    /// The purpose of the job that is to replace the generation on show.
    pub fn board_job(&self) -> Option<Purpose> {
        let mut purposes = self.list.iter().map(|job| job.purpose);
        purposes.find(|purpose| purpose.changes_the_board())
    }

    /// Whether there is work that further input should follow.
    pub fn hold_input(&self, now: Duration) -> bool {
        self.list.iter().any(|job| now < job.began + job.patience)
    }

    pub fn cancel(&mut self, purpose: Purpose) {
        self.cancel_if(|job| job.purpose == purpose);
    }

    pub fn cancel_stale(&mut self, is_on_show: impl Fn(Basis) -> bool) {
        self.cancel_if(|job| !is_on_show(job.basis));
    }

    pub fn cancel_if(&mut self, is_unwanted: impl Fn(&Job) -> bool) {
        for job in self.list.extract_if(.., |job| is_unwanted(job)) {
            job.progress.cancel();
        }
    }

    /// Hands over the jobs whose turn has come.
    pub fn take_requests(&mut self, names: &Names) -> Vec<Request> {
        let (mut requests, mut taken) = (Vec::new(), Vec::new());
        for job in &mut self.list {
            if !job.purpose.line().is_some_and(|line| taken.contains(&line))
                && let Some(task) = job.task.take()
            {
                let (id, progress) = (job.id, job.progress.clone());
                requests.push(Request {
                    id,
                    task,
                    progress,
                    names: names.clone(),
                });
            }
            taken.extend(job.purpose.line());
        }
        requests
    }

    /// The purpose of the job that has answered, if that is still wanted.
    pub fn hear(&mut self, id: JobId, is_last: bool) -> Option<Purpose> {
        let place = self.list.iter().position(|job| job.id == id)?;
        let purpose = self.list[place].purpose;
        if is_last {
            self.list.remove(place);
        }
        Some(purpose)
    }
}
