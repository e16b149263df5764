//! Where a call does its work.
//!
//! Python hears Ctrl+C only on its main thread, and only when that asks. So long work gets a thread of its own, while the
//! caller's lets go of the interpreter, and wakes now and then to ask for signals and to show progress. No thread outlives its
//! call, so a process can fork. Work that is known to be short is done in place.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;
use pyo3::prelude::*;
use sparselife::commands::{Front, Meter, Stage};
use sparselife::number::grouped;
use sparselife::{Budget, Progress};

use crate::errors::{Error, exception};
use crate::settings;

const TICK: Duration = Duration::from_millis(50);
/// Progress shows only after this long.
const PATIENCE: Duration = Duration::from_millis(500);
/// As much as a program's main thread has.
const STACK_BYTES: usize = 8 << 20;

/// Does work that may take long.
pub fn long<T: Send>(
    py: Python,
    work: impl FnOnce(&Budget, &dyn Front) -> Result<T> + Send,
) -> PyResult<T> {
    towards(py, None, work)
}

/// As `long`, for work that runs so many generations.
pub fn towards<T: Send>(
    py: Python,
    generations: Option<u64>,
    work: impl FnOnce(&Budget, &dyn Front) -> Result<T> + Send,
) -> PyResult<T> {
    let (outcome, interruption) = interruptibly(py, generations, work)?;
    interruption.map_or_else(|| outcome.map_err(exception), Err)
}

/// As `towards`, for work that has something to give even after Ctrl+C. The exception for that comes beside it.
pub fn interruptibly<T: Send>(
    py: Python,
    generations: Option<u64>,
    work: impl FnOnce(&Budget, &dyn Front) -> T + Send,
) -> PyResult<(T, Option<PyErr>)> {
    let mut outcome = None;
    let interruption = on_a_thread(
        py,
        generations,
        Box::new(|budget, front| outcome = Some(work(budget, front))),
    )?;
    let fault =
        || Error::new_err("a fault in sparselife stopped the work; standard error says where");
    Ok((outcome.ok_or_else(fault)?, interruption))
}

/// Does work in place if it is short, and otherwise as `long`.
pub fn sized<T: Send>(
    py: Python,
    is_short: bool,
    work: impl FnOnce(&Budget, &dyn Front) -> Result<T> + Send,
) -> PyResult<T> {
    if !is_short {
        return long(py, work);
    }
    let listener = Listener::default();
    let outcome = work(&settings::budget(py), &listener);
    listener.pass_on(py)?;
    outcome.map_err(exception)
}

type Work<'a> = Box<dyn FnOnce(&Budget, &dyn Front) + Send + 'a>;

/// Returns what interrupted the work, if anything did.
fn on_a_thread(py: Python, generations: Option<u64>, work: Work) -> PyResult<Option<PyErr>> {
    let (budget, listener) = (&settings::budget(py), &Listener::default());
    let interruption = thread::scope(|scope| {
        let (working, mut finished) = mpsc::channel::<()>();
        let worker =
            thread::Builder::new()
                .stack_size(STACK_BYTES)
                .spawn_scoped(scope, move || {
                    work(budget, listener);
                    drop(working);
                });
        let worker =
            worker.map_err(|error| Error::new_err(format!("cannot start a thread: {error}")))?;
        let is_working = || {
            let finished = &mut finished;
            py.detach(move || finished.recv_timeout(TICK)) == Err(RecvTimeoutError::Timeout)
        };
        let interruption = watch(py, is_working, || {
            listener.status(budget.progress(), generations)
        })
        .err();
        budget.progress().cancel();
        // A panic has left no outcome, which the caller reports.
        let _ = py.detach(|| worker.join());
        PyResult::Ok(interruption)
    })?;
    listener.pass_on(py)?;
    Ok(interruption)
}

fn watch(
    py: Python,
    mut is_working: impl FnMut() -> bool,
    status: impl Fn() -> Status,
) -> PyResult<()> {
    let (started, mut bar) = (Instant::now(), None);
    let mut follow = || {
        while is_working() {
            py.check_signals()?;
            if bar.is_none() && started.elapsed() >= PATIENCE {
                bar = Some(py.import("sparselife._front")?.call_method0("new_bar")?);
            }
            if let Some(bar) = &bar {
                bar.call_method1("show", status())?;
            }
        }
        Ok(())
    };
    let outcome = follow();
    outcome.and(bar.map_or(Ok(()), |bar| bar.call_method0("close").map(drop)))
}

/// How far the work has got: in words, and as a share if its end is known.
type Status = (String, Option<f64>);

/// Keeps what the work says until Python can be told.
#[derive(Default)]
struct Listener(Mutex<Heard>);

#[derive(Default)]
struct Heard {
    /// Each with the function of `_front` that takes it.
    remarks: Vec<(&'static str, String)>,
    status: Option<Status>,
}

impl Listener {
    fn heard(&self) -> MutexGuard<'_, Heard> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn status(&self, progress: &Progress, generations: Option<u64>) -> Status {
        let stage = self.heard().status.clone();
        stage.unwrap_or_else(|| counting(progress.generations(), generations, "generations"))
    }

    fn pass_on(&self, py: Python) -> PyResult<()> {
        let remarks = std::mem::take(&mut self.heard().remarks);
        for (function, text) in remarks {
            py.import("sparselife._front")?
                .call_method1(function, (text,))?;
        }
        Ok(())
    }
}

fn counting(done: u64, total: Option<u64>, things: &str) -> Status {
    let of = total
        .map(|total| format!(" of {}", grouped(total)))
        .unwrap_or_default();
    (
        format!("{}{of} {things}", grouped(done)),
        total.map(|total| done as f64 / total.max(1) as f64),
    )
}

/// A stage is shown until this is dropped.
struct Showing<'a>(&'a Listener);

impl Showing<'_> {
    fn show(&self, status: Status) {
        self.0.heard().status = Some(status);
    }
}

impl Drop for Showing<'_> {
    fn drop(&mut self) {
        self.0.heard().status = None;
    }
}

impl Front for Listener {
    fn warn(&self, text: &str) {
        self.heard().remarks.push(("warn", text.into()));
    }

    fn note(&self, text: &str) {
        self.heard().remarks.push(("note", text.into()));
    }

    fn option(&self, flag: &'static str) -> &'static str {
        match flag {
            "-g" => "generations=",
            "-o" => "output=",
            "--bounded none" => ":P0,0 to the rule, with with_rule()",
            "--budget" => "budget=",
            "--first" => "first=",
            "--memory" => "set_memory_limit()",
            "--name" => "name=",
            "--soups" => "soups=",
            "--with" => "ship=",
            "PATTERN" => "load()",
            "`sparselife list`" => "Library()",
            other => other,
        }
    }

    fn meter(&self, stage: Stage) -> Meter<'_> {
        let showing = Showing(self);
        Box::new(move |position, remark| {
            showing.show(match stage {
                Stage::Patterns(total, done) => {
                    counting(position, Some(total as u64), &format!("patterns {done}"))
                }
                Stage::Soups(total) => counting(position, total, &format!("soups, {remark}")),
                Stage::Collisions(time) => (
                    format!("{remark} collisions tried"),
                    Some(position as f64 / time.as_millis().max(1) as f64),
                ),
            });
        })
    }
}
