//! What all parts of the model share: the time, the jobs and the notices.

use std::time::Duration;

use super::{Basis, Jobs, Notices, Severity, Task};
use crate::Options;
use crate::analysis::names::Names;
use crate::viewer::timeline::Checkpoints;

/// The most that undo, checkpoints or marks keep, however large the memory limit.
const MOST_BYTES_KEPT: usize = 256 << 20;

pub struct Context {
    /// The time of the latest tick, since the viewer started.
    pub now: Duration,
    pub options: Options,
    /// The memory that the hidden tabs' cells take.
    pub hidden_bytes: usize,
    pub jobs: Jobs,
    pub notices: Notices,
    pub checkpoints: Checkpoints,
    /// What the libraries call things, and a number that rises whenever that changes.
    pub names: Names,
    pub names_revision: u64,
}

impl Context {
    pub fn new(options: Options) -> Self {
        Self {
            now: Duration::ZERO,
            options,
            hidden_bytes: 0,
            jobs: Jobs::default(),
            notices: Notices::default(),
            checkpoints: Checkpoints::new(MOST_BYTES_KEPT.min(options.memory_limit() / 16)),
            names: Names::default(),
            names_revision: 0,
        }
    }

    /// The memory for the undo lists of all tabs.
    pub fn undo_budget(&self) -> usize {
        MOST_BYTES_KEPT.min(self.options.memory_limit() / 8)
    }

    /// The memory for the timelines of all tabs.
    pub fn mark_budget(&self) -> usize {
        MOST_BYTES_KEPT.min(self.options.memory_limit() / 16)
    }

    pub fn memory_for_shown_tab(&self) -> usize {
        let limit = self.options.memory_limit();
        limit.saturating_sub(self.hidden_bytes)
    }

    /// Starts a job that is of use whatever is on show.
    pub fn start(&mut self, task: impl Into<Task>) {
        self.start_on(Basis::Nothing, task);
    }

    pub fn start_on(&mut self, basis: Basis, task: impl Into<Task>) {
        self.jobs.start(basis, task.into(), self.now);
    }

    /// The work that has gone on long enough for the user to be told of it.
    pub fn slow_jobs(&self) -> impl Iterator<Item = &super::Job> {
        const DELAY: Duration = Duration::from_millis(300);
        let jobs = self.jobs.all().iter();
        jobs.filter(|job| job.policy.doing.is_some() && self.now >= job.began + DELAY)
    }

    pub fn info(&mut self, text: impl ToString) {
        self.notices.post(Severity::Info, text, self.now);
    }

    pub fn warn(&mut self, text: impl ToString) {
        self.notices.post(Severity::Warning, text, self.now);
    }

    pub fn error(&mut self, text: impl ToString) {
        self.notices.post(Severity::Error, text, self.now);
    }
}
