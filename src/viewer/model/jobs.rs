//! The one way to do background work.
//!
//! A job is a [`Task`] and the [`Basis`] that it was asked on, and its task's row in `task/policy.rs` says
//! how it is treated. It is on the list until its last answer comes. It is cancelled, and taken off the
//! list, when its basis is no longer on show or a new job replaces it; an answer to a job that is not on
//! the list is dropped. Writes of one purpose wait for each other instead, so the order in which the
//! platform finishes jobs does not matter.

use std::time::Duration;

use super::task::policy::{Need, Order, Policy};
use super::{Answer, Basis, Purpose, Task};
use crate::Progress;
use crate::analysis::names::Names;

/// The longest that keys and clicks wait for work to finish. Esc never waits.
pub const PATIENCE: Duration = Duration::from_secs(1);
/// Longer, for a click that overtook a paste would draw instead of placing it.
const CLIPBOARD_PATIENCE: Duration = Duration::from_secs(5);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct JobId(u64);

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
    pub policy: Policy,
    basis: Basis,
    progress: Progress,
    /// `None` once the platform has it.
    task: Option<Task>,
}

impl Job {
    /// Whether Esc and a button call it off.
    pub fn can_be_cancelled(&self) -> bool {
        self.policy.manner.can_be_cancelled
    }

    /// Only one of these can be under way, since each replaces the generation on show.
    pub fn changes_the_board(&self) -> bool {
        self.policy.manner.order == Order::ReplacesBoardJobs
    }

    /// These are finished even if the user quits.
    pub fn is_a_write(&self) -> bool {
        self.policy.manner.order == Order::Writes
    }

    /// For how long further input waits for it.
    fn patience(&self) -> Duration {
        match (self.policy.need, self.policy.manner.holds_input) {
            (Need::Clipboard, _) => CLIPBOARD_PATIENCE,
            (_, true) => PATIENCE,
            (_, false) => Duration::ZERO,
        }
    }

    /// How much of it is done, from 0 to 1.
    pub fn fraction_done(&self) -> Option<f64> {
        Some(self.progress.generations() as f64 / self.policy.length? as f64)
    }
}

#[derive(Default)]
pub struct Jobs {
    list: Vec<Job>,
    last_id: u64,
}

impl Jobs {
    pub fn start(&mut self, basis: Basis, task: Task, now: Duration) {
        let policy = task.policy();
        match policy.manner.order {
            Order::Replaces => self.cancel(policy.purpose),
            Order::ReplacesBoardJobs => self.cancel_if(Job::changes_the_board),
            Order::Waits | Order::Writes => {}
        }
        self.last_id += 1;
        self.list.push(Job {
            id: JobId(self.last_id),
            purpose: policy.purpose,
            began: now,
            policy,
            basis,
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
        Some(
            self.list
                .iter()
                .find(|job| job.changes_the_board())?
                .purpose,
        )
    }

    /// Whether there is work that further input should follow.
    pub fn hold_input(&self, now: Duration) -> bool {
        self.list.iter().any(|job| now < job.began + job.patience())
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

    /// Hands over the jobs that wait for no other.
    pub fn take_requests(&mut self, names: &Names) -> Vec<Request> {
        let (mut requests, mut taken) = (Vec::new(), Vec::new());
        for job in &mut self.list {
            if !taken.contains(&job.purpose)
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
            taken.push(job.purpose);
        }
        requests
    }

    /// Whether the job is still wanted.
    pub fn is_listed(&self, id: JobId) -> bool {
        self.list.iter().any(|job| job.id == id)
    }

    /// Takes the job off the list, and gives its last answer if that is still wanted.
    pub fn end(&mut self, id: JobId, outcome: Result<Answer, String>) -> Option<Answer> {
        let job = self
            .list
            .remove(self.list.iter().position(|job| job.id == id)?);
        Some(outcome.unwrap_or_else(job.policy.failure))
    }
}
