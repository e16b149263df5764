//! The thread that owns the universe.
//!
//! A job is run in slices, each a power of two, and the generations between slices are reported
//! now and then. So the window has something to show during a long job, and the last slices,
//! which get ever shorter, leave checkpoints just before the target, ready for a step back.

use std::sync::mpsc::{self, Receiver, RecvError, Sender, SyncSender, TryRecvError};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use crate::{Engine, LimitError, Options, Pattern, Progress, StepError, Universe};

use super::MarkId;
use super::checkpoints::Snapshot;

/// The least work between reports: about a frame's worth, and in a replay much less.
const REPORT_INTERVAL: Duration = Duration::from_millis(14);
const REPLAY_REPORT_INTERVAL: Duration = Duration::from_millis(2);
/// Slices also last this many times as long as a report takes to make.
const WORK_PER_REPORT: u32 = 6;
/// Reports of passing generations are dropped while this many are unread.
const MOST_UNREAD: usize = 16;

pub struct Report {
    pub snapshot: Snapshot,
    /// The limit that ended the job early.
    pub limit: Option<LimitError>,
}

struct Order {
    mark: MarkId,
    source: Pattern,
    target: u64,
    is_replay: bool,
    progress: Progress,
    reports: SyncSender<Report>,
}

/// Work in progress. Dropping it cancels the work, and nothing more is heard of it.
pub struct Job {
    progress: Progress,
    reports: Receiver<Report>,
}

impl Job {
    /// The next report if there is one; an error if there will be no more.
    pub fn try_report(&self) -> Result<Option<Report>, RecvError> {
        match self.reports.try_recv() {
            Ok(report) => Ok(Some(report)),
            Err(TryRecvError::Empty) => Ok(None),
            Err(TryRecvError::Disconnected) => Err(RecvError),
        }
    }

    pub fn generations_run(&self) -> u64 {
        self.progress.generations()
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}

/// The handle on the thread, which ends when this is dropped.
pub struct Worker {
    orders: Sender<Order>,
    engine: Arc<Mutex<Option<Engine>>>,
}

impl Worker {
    pub fn spawn(options: Options) -> Self {
        let (orders, inbox) = mpsc::channel::<Order>();
        let engine = Arc::new(Mutex::new(None));
        let shared_engine = Arc::clone(&engine);
        std::thread::spawn(move || {
            let mut runner = Runner {
                universe: Universe::with_options(&Pattern::default(), options),
                mark: None,
                slice: 1,
                report_cost: Duration::ZERO,
                engine: shared_engine,
            };
            for order in inbox {
                if !order.progress.is_cancelled() {
                    runner.run(&order);
                }
            }
        });
        Self { orders, engine }
    }

    /// Runs `source`, which follows from `mark`, on to generation `target`.
    pub fn start(&self, mark: MarkId, source: &Pattern, target: u64, is_replay: bool) -> Job {
        let (sender, reports) = mpsc::sync_channel(MOST_UNREAD);
        let progress = Progress::new();
        // If the thread is dead the order is dropped, and the job finds its channel closed.
        let _ = self.orders.send(Order {
            mark,
            source: source.clone(),
            target,
            is_replay,
            progress: progress.clone(),
            reports: sender,
        });
        Job { progress, reports }
    }

    pub fn engine(&self) -> Option<Engine> {
        *self.engine.lock().ok()?
    }
}

struct Runner {
    universe: Universe,
    /// The mark from which the universe's present state follows.
    mark: Option<MarkId>,
    /// The most generations to run in one go: a power of two.
    slice: u64,
    report_cost: Duration,
    engine: Arc<Mutex<Option<Engine>>>,
}

impl Runner {
    fn run(&mut self, order: &Order) {
        self.take_up(order);
        let least = match order.is_replay {
            true => REPLAY_REPORT_INTERVAL,
            false => REPORT_INTERVAL,
        };
        let mut last_report = Instant::now();
        let limit = loop {
            let Some(remaining) = (order.target - self.universe.generation()).checked_ilog2()
            else {
                break None;
            };
            let interval = least.max(self.report_cost * WORK_PER_REPORT);
            if last_report.elapsed() >= interval {
                let _ = order.reports.try_send(self.report(None));
                last_report = Instant::now();
            }
            match self.run_slice(self.slice.min(1 << remaining), &order.progress) {
                Ok(()) => {}
                Err(StepError::Limit(limit)) => break Some(limit),
                Err(_) => return,
            }
        };
        let _ = order.reports.send(self.report(limit));
    }

    /// Loads the order's source, unless the universe is already on the way from it.
    fn take_up(&mut self, order: &Order) {
        let on_the_way = order.source.generation()..=order.target;
        if self.mark != Some(order.mark) {
            (self.slice, self.report_cost) = (1, Duration::ZERO);
        } else if on_the_way.contains(&self.universe.generation()) {
            return;
        }
        self.universe.load(&order.source);
        self.mark = Some(order.mark);
    }

    fn run_slice(&mut self, generations: u64, progress: &Progress) -> Result<(), StepError> {
        let started = Instant::now();
        self.universe.step_with(generations, progress)?;
        let (took, engine) = (started.elapsed(), self.universe.engine());
        let aim = REPORT_INTERVAL.max(self.report_cost * WORK_PER_REPORT);
        // HashLife goes twice as far in about the same time, however long that is.
        if took < aim || engine == Engine::HashLife {
            self.slice = self.slice.max(generations.saturating_mul(2).min(1 << 63));
        } else if took > aim * 4 {
            self.slice = generations.div_ceil(2);
        }
        if let Ok(mut shared) = self.engine.lock() {
            *shared = Some(engine);
        }
        Ok(())
    }

    fn report(&mut self, limit: Option<LimitError>) -> Report {
        let started = Instant::now();
        let snapshot = Snapshot::new(self.universe.to_pattern());
        self.report_cost = started.elapsed();
        Report { snapshot, limit }
    }
}
