//! Moving freely through time.
//!
//! A [`Timeline`] is a starting pattern and the edits made since, each a *mark* that holds the
//! whole pattern as it was just after the edit. The cells of any generation follow from the last
//! mark at or before it by running forwards, so going back needs no recording: it is a replay.
//!
//! A [`Traveller`] does the running, on a worker thread. It keeps what it sees on the way as
//! checkpoints, which only make replays shorter and may be forgotten at any time.
//!
//! This module uses nothing else of the viewer, so the benchmarks can include it.

mod checkpoints;
mod marks;
mod worker;

use crate::{LimitError, Options, Pattern};

use checkpoints::Checkpoints;
pub use marks::{MarkId, Timeline};
use worker::{Job, Report, Worker};

/// What has become of a trip.
pub enum News {
    /// A generation on the way.
    Passing(Pattern),
    /// The generation that was asked for.
    Arrived(Pattern),
    /// The last generation before a limit.
    Stopped(Pattern, LimitError),
    /// The worker thread died.
    Lost,
}

struct Trip {
    mark: MarkId,
    source: u64,
    target: u64,
    job: Job,
}

/// Finds the cells of any generation of a timeline, one trip at a time.
pub struct Traveller {
    options: Options,
    worker: Worker,
    checkpoints: Checkpoints,
    trip: Option<Trip>,
}

impl Traveller {
    /// A traveller whose checkpoints take at most `budget` bytes.
    pub fn new(options: Options, budget: usize) -> Self {
        Self {
            options,
            worker: Worker::spawn(options),
            checkpoints: Checkpoints::new(budget),
            trip: None,
        }
    }

    /// Sets out from `present`, a generation of `timeline`, for `target`, and gives up any trip
    /// under way. If the target's cells are known already they are returned, and there is no trip.
    pub fn depart(
        &mut self,
        timeline: &Timeline,
        present: &Pattern,
        target: u64,
    ) -> Option<Pattern> {
        self.cancel();
        let target = target.max(timeline.first_generation());
        let mark = timeline.mark_for(target);
        let known = [
            Some(mark.pattern()),
            self.checkpoints.latest(mark.id(), target),
            Some(present).filter(|present| present.generation() <= target),
        ];
        // Of equals the first wins, and a present from before the mark never does.
        let source = (known.into_iter().flatten().rev()).max_by_key(|known| known.generation())?;
        if source.generation() == target {
            return Some(source.clone());
        }
        let is_replay = target < present.generation();
        self.trip = Some(Trip {
            mark: mark.id(),
            source: source.generation(),
            target,
            job: self.worker.start(mark.id(), source, target, is_replay),
        });
        None
    }

    /// Gives up the trip under way, without waiting for the worker.
    pub fn cancel(&mut self) {
        self.trip = None;
    }

    /// The generation that the trip under way is for.
    pub fn target(&self) -> Option<u64> {
        self.trip.as_ref().map(|trip| trip.target)
    }

    /// How much of the trip under way is done, from 0 to 1.
    pub fn fraction_done(&self) -> Option<f64> {
        let trip = self.trip.as_ref()?;
        Some(trip.job.generations_run() as f64 / (trip.target - trip.source) as f64)
    }

    /// The latest news of the trip under way, if there is any. It does not wait.
    pub fn poll(&mut self) -> Option<News> {
        let mut latest = None;
        while let Some(trip) = &self.trip {
            let Ok(report) = trip.job.try_report() else {
                (self.trip, self.worker) = (None, Worker::spawn(self.options));
                return Some(News::Lost);
            };
            let Some(Report { snapshot, limit }) = report else {
                break;
            };
            let pattern = snapshot.pattern.clone();
            self.checkpoints.insert(trip.mark, snapshot);
            latest = Some(match limit {
                Some(limit) => News::Stopped(pattern, limit),
                None if pattern.generation() == trip.target => News::Arrived(pattern),
                None => News::Passing(pattern),
            });
            if !matches!(latest, Some(News::Passing(_))) {
                self.trip = None;
            }
        }
        latest
    }

    /// The engine that did the latest work.
    pub fn engine(&self) -> Option<crate::Engine> {
        self.worker.engine()
    }
}
